//! Turns a player's sheet into a built hero, so that it has its class's features and can gain levels.
//!
//! Where the sheet's figures differ from the builder's they are kept as overrides. What cannot be mapped stays in the
//! stat block, labelled as not simulated.

use super::clean::{prose, shortened};
use super::pattern::{Groups, number_in, pattern};
use super::reader;
use super::record::{Character, Record};
use crate::core::fight::check_creature;
use crate::core::model::{
    Ability, Catalog, ClassLevel, Creature, Edition, Effect, EntryKind, FeatureUse, Fidelity, Flaw, Perk, Pick, Recipe,
    loose_name,
};
use crate::library::builder::{self, LEVELS, Sheet};
use crate::library::bundled_content;

const MOST_FEATURES: usize = 300;
const LONGEST_TEXT: usize = 1_000;

/// Features that only announce a choice or a figure which the builder has already.
const HEADINGS: &[&str] = &[
    "Ability Score Improvement",
    "Additional Fighting Style",
    "Arcane Tradition",
    "Bard College",
    "Bonus Cantrip",
    "Bonus Proficiencies",
    "Bonus Proficiency",
    "Channel Divinity",
    "Circle Spells",
    "Darkvision",
    "Defensive Tactics",
    "Destroy Undead",
    "Divine Domain",
    "Domain Spells",
    "Draconic Ancestry",
    "Druid Circle",
    "Dwarven Combat Training",
    "Eldritch Invocations",
    "Elf Weapon Training",
    "Fighting Style",
    "Hellish Resistance",
    "Hunter's Prey",
    "Martial Archetype",
    "Metamagic",
    "Monastic Tradition",
    "Oath Spells",
    "Otherworldly Patron",
    "Pact Boon",
    "Pact Magic",
    "Primal Path",
    "Ranger Archetype",
    "Roguish Archetype",
    "Sacred Oath",
    "Sorcerous Origin",
    "Spellcasting",
    "Superior Hunter's Defense",
];

/// `None` unless the record is of a character whose classes are known.
pub fn read(record: &Record) -> Option<Result<Creature, Flaw>> {
    let character = record.character.as_ref()?;
    Some(stated(record).and_then(|stated| build(record, character, stated)))
}

/// The record as a stat block, with a stand-in for each figure that it leaves to the builder.
fn stated(record: &Record) -> Result<Creature, Flaw> {
    let mut whole = Record { challenge: "1".to_owned(), ..record.clone() };
    let figures = [&mut whole.armor_class, &mut whole.hit_points].into_iter().chain(&mut whole.scores);
    figures.filter(|figure| figure.is_empty()).for_each(|figure| *figure = "10".to_owned());
    reader::read(&whole)
}

fn build(record: &Record, character: &Character, stated: Creature) -> Result<Creature, Flaw> {
    if character.features.len().max(character.spells.iter().flatten().count()) > MOST_FEATURES {
        return Err(Flaw::new("features and spells", format!("there are more than {MOST_FEATURES}")));
    }
    let usual = builder::build(character.recipe.clone(), Edition::Of2014)
        .ok_or_else(|| Flaw::new("class", "it is not known"))?;
    let mut hero = Creature { name: stated.name.clone(), notes: stated.notes.clone(), ..usual };
    let names = character.features.iter().map(|(name, _)| name).chain(stated.abilities.iter().map(|it| &it.name));
    let perks: Vec<_> = names.map(|name| bare(name)).filter(|name| !has(&hero, name)).collect();
    edit(&mut hero, |hero| hero.recipe.iter_mut().for_each(|recipe| choose_perks(recipe, &perks)));
    if !record.scores[0].is_empty() {
        edit(&mut hero, |hero| hero.scores = stated.scores);
    }
    if !record.hit_points.is_empty() {
        let extra = i16::try_from(i64::from(stated.hp) - i64::from(hero.hp)).unwrap_or_default();
        edit(&mut hero, |hero| hero.recipe.iter_mut().for_each(|recipe| recipe.extra_hp += extra));
        edit(&mut hero, |hero| hero.hp = stated.hp);
    }
    edit(&mut hero, |hero| {
        take_figures(hero, record, &stated);
        take_spells(hero, character, &stated);
        take_abilities(hero, stated.abilities);
        character.features.iter().for_each(|(name, text)| take_feature(hero, name, text));
    });
    check_creature(&hero, bundled_content()).map(|()| hero)
}

fn edit(hero: &mut Creature, change: impl FnOnce(&mut Creature)) {
    let mut edited = hero.clone();
    change(&mut edited);
    *hero = builder::follow_edit(hero, &edited).unwrap_or(edited);
}

/// "Fighting Style: Defense" is "Defense", and "Spellcasting (Wizard)" is "Spellcasting".
fn bare(name: &str) -> &str {
    let name = name.rsplit(':').next().unwrap_or(name);
    name.split('(').next().unwrap_or(name).trim()
}

/// Whether the builder has given it something of this name.
fn has(hero: &Creature, name: &str) -> bool {
    let is_it = |other: &str| loose_name(other) == loose_name(name);
    // A halfling's trait shares the feat's name.
    let name_here = |used: &FeatureUse| is_it(&used.name) || used.name == "Halfling Luck" && is_it("Lucky");
    let is_style = book().perk(EntryKind::Style, name).is_some();
    !is_style && (hero.features.iter().any(name_here) || Sheet::of(hero).is_some_and(|sheet| sheet.grants_name(name)))
}

fn choose_perks(recipe: &mut Recipe, names: &[&str]) {
    let chosen = |kind| {
        let is_named = |perk: &&Perk| names.iter().any(|name| loose_name(name) == loose_name(&perk.name));
        book().perks(kind).filter(is_named).map(|perk| perk.name.clone())
    };
    recipe.styles = chosen(EntryKind::Style).map(Pick::Named).collect();
    recipe.feats = chosen(EntryKind::Feat).collect();
    recipe.options = chosen(EntryKind::Option).collect();
}

fn take_figures(hero: &mut Creature, record: &Record, stated: &Creature) {
    if !record.armor_class.is_empty() {
        hero.ac = stated.ac;
    }
    if pattern!(r"\d").is_match(&record.speed) {
        hero.speed = stated.speed;
    }
    if !record.skills.is_empty() {
        hero.skills.clone_from(&stated.skills);
    }
    hero.saves.extend(&stated.saves);
    for (own, theirs) in [(&mut hero.senses, &stated.senses), (&mut hero.languages, &stated.languages)] {
        if !theirs.is_empty() {
            own.clone_from(theirs);
        }
    }
    let (own, theirs) = (&mut hero.defences, stated.defences);
    (own.resist, own.immune) = (own.resist | theirs.resist, own.immune | theirs.immune);
    (own.vulnerable, own.conditions) = (theirs.vulnerable, own.conditions | theirs.conditions);
}

fn take_spells(hero: &mut Creature, character: &Character, stated: &Creature) {
    let listed = Vec::from_iter(stated.casting.known().map(|(name, _)| name.to_owned()));
    let Some(names) = character.spells.clone().or((!listed.is_empty()).then_some(listed)) else { return };
    let ours = |name: String| spell_named(&name).unwrap_or(name);
    let mut names: Vec<_> = names.into_iter().map(ours).collect();
    names.sort();
    names.dedup();
    let casting = &mut hero.casting;
    casting.at_will.retain(|name| names.contains(name));
    casting.per_day.retain(|name, _| names.contains(name));
    casting.precast.retain(|name| names.contains(name));
    names.retain(|name| !casting.at_will.contains(name) && !casting.per_day.contains_key(name));
    casting.spells = names;
}

/// The SRD leaves the wizards' names off spells such as "Melf's Acid Arrow".
fn spell_named(name: &str) -> Option<String> {
    let spell = book().spell(name).or_else(|| book().spell(name.split_once("'s ")?.1))?;
    Some(spell.ability.name.clone())
}

/// A stat block's own attacks take the place of the class's usual weapons.
fn take_abilities(hero: &mut Creature, mut stated: Vec<Ability>) {
    let is_attack =
        |ability: &Ability| ability.is_played() && matches!(ability.effects.first(), Some(Effect::Attack(_)));
    if stated.iter().any(is_attack) {
        hero.abilities.retain(|ability| !is_attack(ability));
    }
    stated.retain(|ability| is_attack(ability) || !is_accounted_for(hero, bare(&ability.name)));
    hero.abilities.extend(stated);
}

fn is_accounted_for(hero: &Creature, name: &str) -> bool {
    has(hero, name)
        || HEADINGS.iter().any(|heading| heading.eq_ignore_ascii_case(name))
        || book().perk(EntryKind::Style, name).is_some()
        || hero.abilities.iter().any(|ability| ability.name == name)
}

fn take_feature(hero: &mut Creature, name: &str, text: &str) {
    if is_accounted_for(hero, bare(name)) || hero.abilities.iter().any(|ability| ability.name == name) {
        return;
    }
    match book().feature(bare(name)) {
        Some(feature) => hero.features.push(FeatureUse::new(&feature.ability.name)),
        None => hero.abilities.push(Ability {
            text: shortened(&prose(text), LONGEST_TEXT),
            fidelity: Fidelity::NotSimulated,
            note: "The builder has nothing that it maps to.".to_owned(),
            ..Ability::named(shortened(name, 100))
        }),
    }
}

/// The classes and ancestry in words such as "Hill dwarf cleric 5" or "Level 3 rogue".
pub fn recipe_in(text: &str, level: Option<u8>) -> Option<Recipe> {
    let words = pattern!(r"(?i)\b([a-z]+)\b(?:\W{1,3}(\d{1,2})\b)?");
    let mut named: Vec<(&str, Option<u8>)> = Vec::new();
    for found in words.captures_iter(text) {
        let class = class_named(found.text(1)).filter(|class| named.iter().all(|(other, _)| other != class));
        named.extend(class.map(|class| (class, found.text(2).parse().ok())));
    }
    let whole = number_in(text, pattern!(r"\b(\d{1,2})(?:st|nd|rd|th)?\b")).or(level).filter(|_| named.len() == 1);
    let taken = |&(class, own): &(&str, Option<u8>)| {
        Some(ClassLevel::new(class, own.or(whole).filter(|level| LEVELS.contains(level))?))
    };
    let classes = named.iter().map(taken).collect::<Option<Vec<_>>>().filter(|classes| !classes.is_empty())?;
    Some(Recipe { classes, ancestry: ancestry_in(text).map(|ancestry| ancestry.name.clone()), ..Recipe::default() })
}

/// The ancestry whose whole name is in the text, or else the first of its people: a wood elf is taken as a high elf.
pub fn ancestry_in(text: &str) -> Option<&'static Perk> {
    fn words(text: &str) -> Vec<String> {
        text.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
    }
    let (wanted, ancestries) = (words(text), Vec::from_iter(book().perks(EntryKind::Ancestry)));
    let whole =
        ancestries.iter().copied().filter(|ancestry| words(&ancestry.name).iter().all(|word| wanted.contains(word)));
    let is_kin = |ancestry: &&Perk| {
        let people = bare(&ancestry.name).rsplit(' ').next().unwrap_or_default();
        wanted.contains(&people.to_lowercase())
    };
    whole.max_by_key(|ancestry| ancestry.name.len()).or_else(|| ancestries.iter().copied().find(is_kin))
}

pub fn book() -> Catalog<'static> {
    bundled_content().on_offer(Edition::Of2014)
}

pub fn class_named(name: &str) -> Option<&'static str> {
    book().class(name).map(|class| class.name.as_str())
}
