//! A creature of the library as a 5etools record, so that a copy's changes can be made to it.

use serde_json::{Map, Value, json};

use crate::core::model::{Creature, DamageType, Edition, Score, Section, Set, Word};

/// Its abilities are only names and words. The reader gives those that are unchanged their mechanics back.
pub fn stand_in(creature: &Creature) -> Value {
    let (speed, defences) = (creature.speed, creature.defences);
    let lower = |name: &str| name.to_lowercase();
    let list = |key: &str, always: Set<DamageType>, nonmagical: Set<DamageType>| {
        let metal = defences.bypassed_by.map(|metal| format!(" that aren't {metal}")).unwrap_or_default();
        let mundane = (!nonmagical.is_empty())
            .then(|| json!({key: nonmagical, "note": format!("from nonmagical attacks{metal}")}));
        Vec::from_iter(always.iter().map(|kind| json!(kind)).chain(mundane))
    };
    let mut record = json!({
        "name": creature.name,
        "edition": if creature.rules == Edition::Of2024 { "one" } else { "classic" },
        "size": [&creature.size.name()[..1]],
        "type": creature.kind,
        "ac": [creature.ac],
        "hp": {"average": creature.hp, "formula": creature.hit_dice},
        "speed": {"walk": speed.walk, "fly": speed.fly, "swim": speed.swim, "climb": speed.climb, "burrow": speed.burrow},
        "initiative": creature.initiative,
        "save": Map::from_iter(creature.saves.iter().map(|(score, bonus)| (lower(score.short_name()), json!(bonus)))),
        "skill": Map::from_iter(creature.skills.iter().map(|(skill, bonus)| (lower(skill.name()), json!(bonus)))),
        "resist": list("resist", defences.resist, defences.resist_nonmagical),
        "immune": list("immune", defences.immune, defences.immune_nonmagical),
        "vulnerable": defences.vulnerable,
        "conditionImmune": defences.conditions,
        "senses": Vec::from_iter(creature.senses.split(", ")),
        "passive": creature.passive_perception,
        "languages": Vec::from_iter(creature.languages.split(", ")),
        "cr": creature.level,
        "legendaryActions": creature.legendary_actions,
    });
    for (score, value) in Score::ALL.iter().zip(creature.scores.0) {
        record[lower(score.short_name())] = json!(value);
    }
    let features = creature.features.iter().map(|used| (Section::Traits, used.name.as_str(), ""));
    let abilities = creature.abilities.iter().map(|it| (it.section(), it.name.as_str(), it.text.as_str()));
    for (section, name, text) in features.chain(abilities) {
        let key = match section {
            Section::Traits | Section::Phases => "trait",
            Section::Actions => "action",
            Section::BonusActions => "bonus",
            Section::Reactions => "reaction",
            Section::LegendaryActions => "legendary",
            Section::LairActions => "lair",
        };
        let mut entries = record[key].as_array().cloned().unwrap_or_default();
        entries.push(json!({"name": name, "entries": [text]}));
        record[key] = Value::Array(entries);
    }
    record
}
