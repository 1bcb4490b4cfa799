//! The figures and attacks, which D&D Beyond's export and the publisher's sheet name much alike.

use super::form::{Form, number};
use crate::core::model::{Damage, DamageType, Edition, Score, Skill, Word, loose_name};
use crate::library::import::characters::character::{self, Armor, Character, Class, Feature, Origin, Weapon, range};
use crate::library::import::characters::names;
use crate::library::import::figures::dice;
use crate::library::import::pattern::{Groups, number_in, pattern};

pub const MOST_ATTACKS: u8 = 6;

pub fn read(form: &Form, edition: Edition) -> Result<Character, String> {
    let class = form.text(&["classlevel"]);
    let level = number_in(form.text(&["level", "hdtotal", "total", "hd"]), pattern!(r"^(\d{1,2})(?: ?d|[a-z]{2}$|$)"));
    let classes = match form.number(&["level"]).filter(|_| !class.contains(|it: char| it.is_ascii_digit() || it == '/'))
    {
        Some(level) if !class.is_empty() => classes(&format!("{class} {level}"), Some(level), edition),
        _ => classes(class, level, edition),
    };
    let named = |name: String| form.number(&[&loose_name(&name)]);
    let skill = |skill: Skill| {
        named(skill.name().into()).or_else(|| named("animal".into()).filter(|_| skill == Skill::AnimalHandling))
    };
    let speed = form.text(&["speed"]);
    Ok(Character {
        name: form.text(&["charactername", "charactername2"]).to_owned(),
        edition,
        classes: classes.ok_or_else(|| match class {
            "" => "Class & Level: it is empty; fill it in, as in \"Wizard 5\", and save the PDF again".to_owned(),
            _ => "Class & Level: it needs each class and its level, as in \"Fighter 3 / Wizard 2\"".to_owned(),
        })?,
        ancestry: form.text(&["race", "species"]).to_owned(),
        background: form.text(&["background"]).to_owned(),
        scores: Some(
            character::scores(|it| score(form, it))
                .ok_or("ability scores: they are not all filled in; fill them in, and save the PDF again")?,
        ),
        ac: form.number(&["ac"]).into(),
        hp: form.number(&["maxhp", "hpmax"]),
        initiative: form.number(&["init", "initiative"]).into(),
        walk: number(speed).filter(|feet| feet % 5 == 0).into(),
        fly: number_in(speed, pattern!(r"(\d{1,3}) ft\.? \(Fly")).unwrap_or(0),
        saves: Score::ALL.iter().filter_map(|&score| Some((score, named(format!("st{}", score.name()))?))).collect(),
        skills: Skill::ALL.iter().filter_map(|&it| Some((it, skill(it)?))).collect(),
        weapons: (1..=MOST_ATTACKS).filter_map(|row| weapon(form, row, edition)).collect(),
        ..Character::default()
    })
}

/// Each part of "Blood Hunter 5 / Fighter 1" counts, though Augury may not know its class.
fn classes(text: &str, level: Option<i32>, edition: Edition) -> Option<Vec<Class>> {
    let part = |part: &str| {
        let unknown = || {
            let found = pattern!(r"^\s*([A-Za-z][A-Za-z' -]{2,40}?) (\d{1,2})\s*$").captures(part)?;
            Some(vec![Class { name: found.text(1).to_owned(), level: found.number(2)?, ..Class::default() }])
        };
        names::classes_in(part, None, edition)
            .or_else(unknown)
            .filter(|_| !part.trim().to_lowercase().starts_with("level") || names::words(part).len() > 1)
    };
    let parts = text.split('/').map(part).collect::<Option<Vec<_>>>();
    parts.map(|parts| parts.concat()).or_else(|| names::classes_in(text, level, edition))
}

/// Players and programs differ on which box has the score and which the modifier.
fn score(form: &Form, score: Score) -> Option<i32> {
    let name = score.short_name().to_lowercase();
    let boxes = [form.text(&[&name]), form.text(&[&format!("{name}mod")])];
    let (scores, modifiers): (Vec<_>, Vec<_>) = boxes.into_iter().partition(|text| !text.starts_with(['+', '-']));
    let stated = scores.into_iter().filter_map(number).max();
    let of_a_modifier = |modifier: i32| 10 + 2 * modifier;
    match stated {
        // Alone, so small a number is a modifier without its sign.
        Some(small @ ..=5) if boxes.contains(&"") => Some(of_a_modifier(small)),
        _ => stated.or_else(|| modifiers.into_iter().find_map(number).map(of_a_modifier)),
    }
}

pub fn attack_name(form: &Form, row: u8) -> &str {
    if row == 1 { form.text(&["wpnname", "wpnname1"]) } else { form.text(&[&format!("wpnname{row}")]) }
}

fn weapon(form: &Form, row: u8, edition: Edition) -> Option<Weapon> {
    let name = attack_name(form, row);
    if name.is_empty() || name.to_lowercase().starts_with("unarmed") || names::spell(name, edition).is_some() {
        return None;
    }
    let (damage, notes) =
        (form.text(&[&format!("wpn{row}damage")]).to_lowercase(), form.text(&[&format!("wpnnotes{row}")]));
    let roll = pattern!(r"(\d{0,2}) ?d ?(\d{1,2})(?: ?([+-]) ?(\d{1,2})\b)?").captures(&damage);
    let kind = pattern!(r"[a-z]{4,}")
        .find_iter(&damage)
        .find_map(|word| DamageType::ALL.iter().find(|it| it.name().starts_with(word.as_str())));
    let riders = format!("{damage}, {}", notes.to_lowercase());
    let rider = |found: regex::Captures| Some(Damage::new(dice(found.text(1))?, DamageType::from_name(found.text(2))?));
    // Spells that Augury does not know, and features, are among the attacks too.
    let is_a_spell = pattern!(r"\b[VS]/[SM]\b|^[VS]$").is_match(notes);
    let is_a_weapon =
        names::weapon(name, edition).is_some() || !form.has("wpnnotes1") || pattern!("Simple|Martial").is_match(notes);
    (is_a_weapon && !is_a_spell).then(|| Weapon {
        name: name.to_owned(),
        is_equipped: true,
        is_in_off_hand: notes.contains("Dual Wield"),
        plus: names::plus_in(name),
        range: range(number_in(notes, pattern!(r"Range \((\d+)"))),
        to_hit: Some(form.text(&[&format!("wpn{row}atkbonus")]))
            .filter(|it| !it.contains(char::is_alphabetic))
            .and_then(number)
            .into(),
        dice: roll.as_ref().and_then(|it| Some((it.number(1).unwrap_or(1), it.number(2)?))),
        damage_bonus: roll.and_then(|it| format!("{}{}", it.text(3), it.text(4)).parse().ok()).into(),
        kind: kind.copied(),
        riders: pattern!(r"\+ ?(\d{1,2}d\d{1,2}) (%TYPE)(?:,|$)").captures_iter(&riders).filter_map(rider).collect(),
        ..Weapon::default()
    })
}

/// Adds something that it carries, which may be armour, a magic item or neither.
pub fn add_belonging(character: &mut Character, name: &str, quantity: i32, origin: Origin) {
    let item = names::item(name, character.edition);
    let as_an_item = item.and_then(|item| item.armor.as_ref()?.of.first());
    let is_other_magic = item.is_some_and(|item| item.armor.is_none()) || name.to_lowercase().contains("scroll");
    let base = names::armor(name, character.edition).or_else(|| names::armor(as_an_item?, character.edition));
    if let Some(base) = base.filter(|_| !is_other_magic) {
        let (kind, ac, plus) = (base.kind, base.ac.into(), names::plus_in(name));
        character.armor.push(Armor { name: name.to_owned(), base: base.name.clone(), kind, ac, plus });
    }
    character.features.push(Feature { quantity, ..Feature::new(name, origin) });
}
