//! A player's character that the game master has typed in as a stat block, as in Improved Initiative.

use super::character::{Character, Feature, Origin, Readiness, Shown, Spell};
use super::{hero, names};
use crate::core::model::{Creature, Edition};
use crate::library::import::pattern::pattern;
use crate::library::import::reader;
use crate::library::import::record::Record;

/// Its class is wherever the game master typed it.
pub fn read(record: &Record) -> Result<Creature, String> {
    let places = [&record.build, &record.challenge, &record.name].into_iter().chain(record.notes.first());
    let level = record.challenge.parse().ok();
    let mut named = places.filter_map(|text| Some((text, names::classes_in(text, level, Edition::Of2014)?)));
    let Some((text, classes)) = named.find(|(_, classes)| classes.iter().all(|it| (1..=20).contains(&it.level))) else {
        let mut record = record.clone();
        record.notes.push("No class and level were named, so the hero has only what the stat block lists.".to_owned());
        return reader::read(&record).map_err(|flaw| flaw.to_string());
    };
    let stated = reader::read(&with_stand_ins(record)).map_err(|flaw| flaw.to_string())?;
    let character = Character { classes, ancestry: text.clone(), ..character(record, &stated) };
    Ok(Creature { notes: stated.notes, ..hero::build(&character)? })
}

/// The record with a figure for each that it leaves to the builder.
fn with_stand_ins(record: &Record) -> Record {
    let mut whole = Record { challenge: "1".to_owned(), ..record.clone() };
    let figures = [&mut whole.armor_class, &mut whole.hit_points].into_iter().chain(&mut whole.scores);
    figures.filter(|figure| figure.is_empty()).for_each(|figure| *figure = "10".to_owned());
    whole
}

fn character(record: &Record, stated: &Creature) -> Character {
    let is_given = |text: &str| pattern!(r"\d").is_match(text);
    let spell = |(name, _): (&str, _)| Spell { name: name.to_owned(), readiness: Readiness::Known };
    let spells = Vec::from_iter(stated.casting.known().map(spell));
    let mut character = Character {
        name: stated.name.clone(),
        // Scores that are all 10 were never filled in.
        scores: Some(stated.scores).filter(|&scores| scores != Default::default()),
        ac: is_given(&record.armor_class).then_some(stated.ac).into(),
        hp: is_given(&record.hit_points).then_some(stated.hp as i32),
        initiative: stated.initiative.map_or(Shown::Unsaid, Shown::AtLeast),
        walk: is_given(&record.speed).then_some(stated.speed.walk.into()).into(),
        fly: stated.speed.fly,
        saves: stated.saves.clone(),
        skills: stated.skills.clone(),
        defences: stated.defences,
        senses: stated.senses.clone(),
        languages: stated.languages.clone(),
        features: stated.abilities.iter().map(|it| Feature::new(&it.name, Origin::Unsaid)).collect(),
        abilities: stated.abilities.clone(),
        ..Character::default()
    };
    character.magic.spells = Some(spells).filter(|spells| !spells.is_empty());
    character
}
