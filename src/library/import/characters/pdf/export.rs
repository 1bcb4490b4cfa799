//! D&D Beyond's PDF export.

use super::form::{Form, number};
use super::front_page::{self, add_belonging};
use crate::core::model::{Condition, DamageType, Edition, Score, Word, is_named};
use crate::library::import::characters::character::{Character, Feature, Format, Origin, Readiness, Spell};
use crate::library::import::characters::{beyond, names};
use crate::library::import::pattern::{Groups, number_in, pattern};

/// The export lists all the spells that these could prepare.
const PREPARING: [&str; 6] = ["Artificer", "Cleric", "Druid", "Paladin", "Ranger", "Wizard"];

pub fn recognises(form: &Form) -> bool {
    form.has("classlevel") && form.has("maxhp")
}

pub fn read(form: &Form) -> Result<Character, String> {
    let text = Vec::from_iter(form.numbered("featurestraits").map(|(_, field)| field.value.as_str())).join("\n");
    let is_of_2024 =
        pattern!(r"Core \w+ Traits|\* (?:Spellcasting|Weapon Mastery|\w+ Subclass) . \S*2024").is_match(&text);
    let mut character = front_page::read(form, if is_of_2024 { Edition::Of2024 } else { Edition::Of2014 })?;
    character.format = Format::BeyondPdf;
    character.name = beyond::own_name(character.name);
    character.features = features(&text);
    take_subclasses(&mut character);
    character.senses = form.text(&["additionalsenses"]).to_lowercase().replace('\n', ", ");
    let languages = form.text(&["proficiencieslang"]).split_once("LANGUAGES ===").map(|(_, rest)| rest.trim());
    character.languages = languages.and_then(|it| it.lines().next()).unwrap_or_default().to_owned();
    take_defences(form.text(&["defenses"]), &mut character);
    take_belongings(form, &mut character);
    take_spells(form, &mut character);
    Ok(character)
}

/// Each is a line "* Name • Book", with its text below, and a line "| Choice • Book" for each choice within it.
fn features(text: &str) -> Vec<Feature> {
    let (mut features, mut origin, mut parent) = (Vec::<Feature>::new(), Origin::Unsaid, String::new());
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let name = line.trim_start_matches(['*', '|', ' ']).split('•').next().unwrap_or_default().trim();
        let is_about_uses = pattern!(r"\d+ / |^(?:\d+ )?(?:Bonus Action|Action|Reaction|Special|No Action|Minute|Hour)|: (?:\d|Special|No Action)").is_match(name);
        match line.chars().next() {
            Some('=') if line.contains("TRAITS") => origin = Origin::Ancestry,
            Some('=') => origin = if line.contains("FEATS") { Origin::Feat } else { Origin::Class },
            Some('*') => {
                name.clone_into(&mut parent);
                features.push(Feature::new(name, origin));
            }
            Some('|') if is_about_uses => {}
            Some('|') => features.push(Feature { parent: parent.clone(), ..Feature::new(name, origin) }),
            _ => features.last_mut().into_iter().for_each(|feature| feature.text += &format!("{line}\n")),
        }
    }
    features
}

/// A subclass is the choice within a feature such as Martial Archetype.
fn take_subclasses(character: &mut Character) {
    let announces = pattern!(
        r"(?:Archetype|Tradition|Subclass|Specialist)$",
        r"|^(?:Primal Path|Bard College|Divine Domain|Druid Circle|Sacred Oath|Sorcerous Origin|Otherworldly Patron)$",
    );
    let (book, is_alone) = (names::catalog(character.edition), character.classes.len() == 1);
    for class in &mut character.classes {
        let is_its =
            |it: &Feature| is_alone || names::forms(&it.name).any(|name| book.subclass(&class.name, name).is_some());
        if let Some(at) = character.features.iter().position(|it| announces.is_match(&it.parent) && is_its(it)) {
            class.subclass = character.features[at].name.clone();
            character.features[at].parent = class.subclass.clone();
        }
    }
}

/// Lines such as "Resistances - Poison, Fire". A star marks what holds only at times.
fn take_defences(text: &str, character: &mut Character) {
    let defences = &mut character.defences;
    for (kind, list) in text.lines().filter_map(|line| line.split_once(" - ")) {
        let types = list.split(',').filter_map(DamageType::from_name).collect();
        match kind.trim() {
            "Resistances" => defences.resist |= types,
            "Vulnerabilities" => defences.vulnerable |= types,
            "Immunities" => {
                defences.immune |= types;
                defences.conditions |= list.split(',').filter_map(Condition::from_name).collect();
            }
            _ => {}
        }
    }
}

fn take_belongings(form: &Form, character: &mut Character) {
    let attuned = Vec::from_iter(form.numbered("attunedname").map(|(_, field)| field.value.as_str()));
    attuned.iter().for_each(|name| add_belonging(character, name, 1, Origin::MagicItem));
    for (row, field) in form.numbered("eqname").filter(|(_, field)| !attuned.contains(&field.value.as_str())) {
        if names::item(&field.value, character.edition).is_none_or(|item| !item.attunement) {
            let quantity = form.number(&[&format!("eqqty{row}")]).unwrap_or(1);
            add_belonging(character, &field.value, quantity, Origin::Belonging);
        }
    }
}

fn take_spells(form: &Form, character: &mut Character) {
    let mut spells = Vec::new();
    for (row, field) in form.numbered("spellname") {
        let of = |column: &str| form.text(&[&format!("spell{column}{row}")]);
        let is_an_items = character.features.iter().any(|it| it.origin.is_an_item() && it.name == of("source"));
        let readiness = match number_in(of("notes"), pattern!(r"\b(\d{1,2})/[LS]R\b")) {
            _ if is_an_items => continue,
            Some(uses) => Readiness::PerDay(uses),
            None if PREPARING.iter().any(|class| is_named(class, of("source")))
                && !(of("source") == "Ranger" && character.edition == Edition::Of2014) =>
            {
                Readiness::marked(of("prepared") == "P")
            }
            None => Readiness::Known,
        };
        spells.push(Spell { name: field.value.clone(), readiness });
    }
    let magic = &mut character.magic;
    magic.spells = Some(spells);
    magic.score = form.text(&["spellcastingability0"]).split('/').find_map(|it| Score::from_any_name(it.trim()));
    // With several classes it has several, in no order that tells which is whose.
    magic.dc = Some(form.text(&["spellsavedc0"])).filter(|it| !it.contains('/')).and_then(number).into();
    for (row, field) in form.numbered("spellheader") {
        let slots = pattern!(r"(\d) Slots?")
            .captures(form.text(&[&format!("spellslotheader{row}")]))
            .and_then(|it| it.number(1));
        let level = number(&field.value).and_then(|level| usize::try_from(level - 1).ok());
        level.and_then(|at| magic.slots.get_mut(at)).into_iter().for_each(|own| *own = slots.or(*own));
    }
}
