//! The publisher's fillable sheets, which a player fills in by hand. The fields go by their names of 2014.

use super::form::{Field, Form};
use super::front_page::{self, MOST_ATTACKS, add_belonging, attack_name};
use crate::core::model::{Edition, EntryKind, Score};
use crate::library::import::characters::character::{Character, Feature, Format, Origin, Readiness, Spell};
use crate::library::import::characters::names;
use crate::library::import::pattern::{Groups, pattern};

/// The field for the slots of level 1. The other levels follow it.
pub const FIRST_SLOTS: usize = 19;
/// A longer line is a sentence, and may be the player's own notes.
const MOST_WORDS: usize = 5;
const FEATURES: [&str; 4] = ["featuresandtraits", "feattraits", "speciestraits", "feats"];
const MOST_LINES: usize = 200;
/// In points, how far to the left of a spell its box is, and how far above or below.
const BOX_REACH: (f32, f32) = (20.0, 5.0);

pub fn recognises(form: &Form) -> bool {
    form.has("classlevel") && form.has("hpmax")
}

pub fn read(form: &Form, edition: Edition) -> Result<Character, String> {
    let mut character = Character { format: Format::FillablePdf, ..front_page::read(form, edition)? };
    character.features = FEATURES.iter().flat_map(|it| titles(form.text(&[it]), edition)).collect();
    take_subclasses(form.text(&["subclass"]), &mut character);
    form.numbered("attunedname").for_each(|(_, it)| add_belonging(&mut character, &it.value, 1, Origin::MagicItem));
    if !form.text(&["shield"]).is_empty() {
        add_belonging(&mut character, "Shield", 1, Origin::Belonging);
    }
    let weapons = Vec::from_iter(character.weapons.iter().map(|weapon| weapon.name.clone()));
    let lines = ["equipment", "treasure"].into_iter().flat_map(|it| form.text(&[it]).split(['\n', ',', ';']));
    for line in lines.take(MOST_LINES).chain(weapons.iter().map(String::as_str)) {
        let counted =
            pattern!(r"(?i)^[^[:word:]+]*(?:(\d{1,2}) ?x? )?(?:an? )?(.*?)(?: ?(?:\(?x ?|\()(\d{1,2})\)?)?\s*$")
                .captures(line);
        if let Some(found) = counted.filter(|found| found.has(2)) {
            add_belonging(
                &mut character,
                found.text(2),
                found.number(1).or(found.number(3)).unwrap_or(1),
                Origin::Belonging,
            );
        }
    }
    let magic = &mut character.magic;
    magic.spells = spells(form, edition);
    magic.score = Score::from_any_name(form.text(&["spellcastingability2"]));
    magic.dc = form.number(&["spellsavedc2"]).filter(|&dc| dc >= 8).into();
    let slots = |at: usize| form.number(&[&format!("slotstotal{}", FIRST_SLOTS + at)]);
    magic.slots = std::array::from_fn(|at| slots(at).and_then(|slots| u8::try_from(slots).ok()));
    Ok(character)
}

/// A lone class keeps a subclass that Augury does not know.
fn take_subclasses(written: &str, character: &mut Character) {
    let is_alone = character.classes.len() == 1;
    for class in character.classes.iter_mut().filter(|class| class.subclass.is_empty()) {
        class.subclass = match names::subclass_in(written, &class.name, character.edition) {
            none if none.is_empty() && is_alone && is_a_title(written, character.edition) => written.to_owned(),
            known => known,
        };
    }
}

/// The names in free text, such as "Second Wind" in "- Second Wind: regain 1d10+5". The rest is never kept.
fn titles(text: &str, edition: Edition) -> Vec<Feature> {
    let mut features = Vec::new();
    for line in text.lines().take(MOST_LINES).map(|line| line.trim_start_matches(|it: char| !it.is_alphabetic())) {
        let (title, rest) =
            pattern!(r"[:.=–—]| - ").find(line).map_or((line, ""), |at| (&line[..at.start()], &line[at.end()..]));
        let is_a_list =
            pattern!(r"(?i)^(?:fighting style|feats?|maneuvers|(?:eldritch )?invocations|metamagic|subclass)$")
                .is_match(title.trim());
        let names = if is_a_list { rest.split('.').next().unwrap_or_default() } else { title };
        let parent = if is_a_list { title.trim() } else { "" };
        let titles = names.split([',', ';']).map(str::trim).filter(|name| is_a_title(name, edition));
        features.extend(titles.map(|name| Feature { parent: parent.to_owned(), ..Feature::new(name, Origin::Unsaid) }));
    }
    features
}

/// Its longer words have capitals, unless Augury knows it.
fn is_a_title(name: &str, edition: Edition) -> bool {
    let words = Vec::from_iter(names::without_brackets(name).split_whitespace());
    let has_capitals = words.iter().all(|word| word.len() <= 3 || !word.starts_with(char::is_lowercase));
    let is_known = || {
        [EntryKind::Feature, EntryKind::Feat, EntryKind::Style, EntryKind::Option]
            .into_iter()
            .any(|kind| names::catalog(edition).entry(kind, &words.join(" ")).is_some())
    };
    (1..=MOST_WORDS).contains(&words.len()) && (has_capitals && name.starts_with(char::is_uppercase) || is_known())
}

/// `None` if its page of spells is empty.
fn spells(form: &Form, edition: Edition) -> Option<Vec<Spell>> {
    let is_a_spell = |name: &str| names::spell(name, edition).is_some() || is_a_title(name, edition);
    let listed = form.numbered("spells").filter(|(_, line)| is_a_spell(&line.value)).map(|(_, line)| Spell {
        name: line.value.clone(),
        readiness: box_beside(form, line).map_or(Readiness::Known, |it| Readiness::marked(!it.value.is_empty())),
    });
    let mut spells = Some(Vec::from_iter(listed)).filter(|spells| !spells.is_empty())?;
    let attacks =
        (1..=MOST_ATTACKS).map(|row| attack_name(form, row)).filter(|name| names::spell(name, edition).is_some());
    spells.extend(attacks.map(|name| Spell { name: name.to_owned(), readiness: Readiness::Known }));
    Some(spells)
}

/// The boxes are numbered in no order, so each is known by its place.
fn box_beside<'a>(form: &'a Form, line: &Field) -> Option<&'a Field> {
    let (left, height) = line.place?;
    let is_beside = |(x, y): (f32, f32)| (0.0..=BOX_REACH.0).contains(&(left - x)) && (height - y).abs() <= BOX_REACH.1;
    form.0.iter().find(|it| it.is_a_box && it.page == line.page && it.place.is_some_and(is_beside))
}
