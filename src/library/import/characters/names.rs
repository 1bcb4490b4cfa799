//! Finds what Augury knows by the names that sheets give it.

use std::collections::BTreeSet;

use super::character::Class;
use crate::core::model::{Armor, Catalog, Edition, EntryKind, Perk, Spell, Weapon, loose_name};
use crate::library::bundled_content;
use crate::library::import::pattern::{Groups, number_in, pattern};

/// No name has more words. It keeps the work on a long line small.
const MOST_WORDS: usize = 12;

pub fn catalog(edition: Edition) -> Catalog<'static> {
    bundled_content().on_offer(edition)
}

/// In lower case. "Half-Elf" is one word, so that it is no kind of elf.
pub fn words(text: &str) -> BTreeSet<String> {
    let text = text.to_lowercase().replace(['\'', '’'], "").replace("half-", "half").replace("half ", "half");
    text.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// "Spellcasting (Wizard)" is "Spellcasting".
pub fn without_brackets(name: &str) -> &str {
    name.split(['(', '[']).next().unwrap_or(name).trim()
}

/// The name, and then what it may stand for: "Fighting Style: Defense" is "Defense", and "Rage (3/day)" is "Rage".
pub fn forms(name: &str) -> impl Iterator<Item = &str> {
    let after_colon = name.rsplit(':').next().unwrap_or(name).trim();
    let before_comma = name.split(',').next().unwrap_or(name);
    [name, after_colon, without_brackets(name), without_brackets(after_colon), before_comma].into_iter()
}

/// The one of a perk's names that has most words, of those whose words are all among these.
pub fn name_among(perk: &Perk, among: &BTreeSet<String>) -> Option<BTreeSet<String>> {
    let names = std::iter::once(&perk.name).chain(&perk.aliases).map(|name| words(name));
    names.filter(|name| !name.is_empty() && name.is_subset(among)).max_by_key(BTreeSet::len)
}

/// The nearest ancestry, and whether it is the very one. `choices` may tell its kind, as "Red Dragon" does.
pub fn ancestry(name: &str, choices: &str, edition: Edition) -> Option<(&'static Perk, bool)> {
    let (own, all) = (words(name), words(&format!("{name} {choices}")));
    let fitting = catalog(edition).listing(EntryKind::Ancestry).into_iter().filter_map(|(entry, pack)| {
        let found = name_among(entry.perk()?, &all).filter(|found| !found.is_disjoint(&own))?;
        let is_of_its_edition = pack.is_some_and(|pack| pack.edition == Some(edition));
        Some((entry.perk()?, (own.is_subset(&found), is_of_its_edition, found.len())))
    });
    fitting.max_by_key(|&(_, rank)| rank).map(|(perk, rank)| (perk, rank.0))
}

/// The plain weapon in a name such as "Crossbow, Light +1".
pub fn weapon(name: &str, edition: Edition) -> Option<&'static Weapon> {
    let (all, letters) = (words(name), loose_name(name));
    let is_in = |weapon: &&Weapon| words(&weapon.name).is_subset(&all) || letters.contains(&loose_name(&weapon.name));
    let found = catalog(edition).weapons().iter().filter(is_in).max_by_key(|weapon| weapon.name.len());
    found.or_else(|| catalog(edition).weapon("Quarterstaff").filter(|_| all.contains("staff")))
}

/// The plain armour in a name such as "Mithral Half Plate".
pub fn armor(name: &str, edition: Edition) -> Option<&'static Armor> {
    let all = words(name);
    let is_in = |armor: &&Armor| words(&armor.name).is_subset(&all) || all.contains(&loose_name(&armor.name));
    catalog(edition).all_armor().iter().filter(is_in).max_by_key(|armor| armor.name.len())
}

pub fn plus_in(name: &str) -> i32 {
    number_in(name, pattern!(r"\+ ?([1-3])\b")).unwrap_or_default()
}

/// The words of an item's name besides its plus and its plain weapon or armour. `None` if it is neither.
fn beyond_its_base(name: &str, edition: Edition) -> Option<BTreeSet<String>> {
    let base = weapon(name, edition).map(|it| &it.name).or_else(|| Some(&armor(name, edition)?.name))?;
    Some(&words(name) - &words(&format!("{base} {} armor weapon sword", loose_name(base))))
}

/// Whether a weapon or armour is no more than its plus, as "Leather Armor +1" is.
pub fn is_plain(name: &str, edition: Edition) -> bool {
    beyond_its_base(name, edition).is_some_and(|rest| rest.is_empty())
}

/// A magic item by its name, or by what sets it apart: "Mithral Splint" is "Mithral Armor".
pub fn item(name: &str, edition: Edition) -> Option<&'static Perk> {
    let by_its_power = || {
        let power = beyond_its_base(name, edition).filter(|rest| !rest.is_empty())?;
        let any = words("armor weapon sword");
        let is_gear = |item: &&Perk| item.weapon.is_some() || item.armor.is_some();
        catalog(edition).perks(EntryKind::Item).filter(is_gear).find(|item| &words(&item.name) - &any == power)
    };
    let named = |name| catalog(edition).perk(EntryKind::Item, name);
    named(name).or_else(|| named(without_brackets(name))).or_else(by_its_power)
}

/// The spell that a line such as "Fireball - 8d6" begins with. The SRD leaves wizards' names off their spells.
pub fn spell(line: &str, edition: Edition) -> Option<&'static Spell> {
    let name = without_brackets(line).replace('’', "'");
    let title = pattern!(r"\s[-–]|[:,*•]|\s[+\d]").split(&name).next().unwrap_or_default();
    catalog(edition).spell(title).or_else(|| catalog(edition).spell(title.split_once("'s ")?.1))
}

/// The classes in words such as "Hill dwarf cleric 5", "Level 3 rogue" or "Fighter (Champion) 3 / Wizard 2".
/// `level` serves for a lone class that has none.
pub fn classes_in(text: &str, level: Option<i32>, edition: Edition) -> Option<Vec<Class>> {
    let mut named: Vec<(&str, Option<i32>)> = Vec::new();
    for found in pattern!(r"(?i)\b([a-z]+)(?:\W{0,3}(\d{1,2})\b)?").captures_iter(text).take(10 * MOST_WORDS) {
        let class = catalog(edition).class(found.text(1)).map(|class| class.name.as_str());
        let new = class.filter(|class| named.iter().all(|(other, _)| other != class));
        named.extend(new.map(|class| (class, found.number(2))));
    }
    let numbers = pattern!(r"(?:^|\D)(\d{1,2})(?:st|nd|rd|th)?\b").captures_iter(text).filter_map(|it| it.number(1));
    let numbers: Vec<i32> = numbers.collect();
    let class = |(at, &(name, beside)): (usize, &(&str, Option<i32>))| {
        let level = match named.len() {
            count if count == numbers.len() => numbers[at],
            1 => beside.or(numbers.first().copied()).or(level)?,
            _ => beside?,
        };
        Some(Class { name: name.to_owned(), level, subclass: subclass_in(text, name, edition), hit_die: None })
    };
    named.iter().enumerate().map(class).collect::<Option<Vec<_>>>().filter(|classes| !classes.is_empty())
}

/// Empty if no run of its words names one.
pub fn subclass_in(text: &str, class: &str, edition: Edition) -> String {
    let all = Vec::from_iter(text.split(|it: char| !it.is_alphabetic()).filter(|it| !it.is_empty()).take(MOST_WORDS));
    let mut runs = (1..=3).rev().flat_map(|length| all.windows(length));
    runs.find_map(|run| catalog(edition).subclass(class, &run.join(" "))).map(|it| it.name.clone()).unwrap_or_default()
}
