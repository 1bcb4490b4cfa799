//! Improved Initiative's stat blocks and backups.

use serde_json::Value;
use serde_json::value::RawValue;

use super::fields::{self, items, join, joined, text, whole, with_note};
use crate::core::model::Section;
use crate::library::import::clean::in_title_case;
use crate::library::import::figures::modifier;
use crate::library::import::pattern::pattern;
use crate::library::import::record::{Found, Heading, Record, Unreadable};

const SECTIONS: [(&str, Heading); 6] = [
    ("Traits", Heading::Usual(Section::Traits)),
    ("Actions", Heading::Usual(Section::Actions)),
    ("BonusActions", Heading::Usual(Section::BonusActions)),
    ("Reactions", Heading::Usual(Section::Reactions)),
    ("LegendaryActions", Heading::Usual(Section::LegendaryActions)),
    ("MythicActions", Heading::Mythic),
];

pub fn recognises(json: &Value) -> bool {
    let block = json.get("StatBlock").unwrap_or(json);
    block["HP"].is_object() || block["AC"].is_object()
}

/// Whether it is the key of a creature in a backup.
pub fn holds_creature(key: &str) -> bool {
    pattern!(r"^(?:ImprovedInitiative\.)?(?:Creatures|PersistentCharacters|PlayerCharacters)\.").is_match(key)
}

/// Old backups hold each value as JSON in a string.
pub fn in_backup(key: &str, json: &RawValue) -> Found {
    let json = match fields::record(json) {
        Ok(Value::String(inner)) => fields::record_in(&inner),
        other => other,
    };
    json.map(|json| read(&json)).map_err(|cause| Unreadable::new(key, cause))
}

pub fn read(json: &Value) -> Record {
    let block = json.get("StatBlock").unwrap_or(json);
    let bonuses = |key: &str| {
        join(items(&block[key]).iter().map(|it| format!("{} {}", text(&it["Name"]), text(&it["Modifier"]))), ", ")
    };
    let figure = |key: &str| with_note(text(&block[key]["Value"]), &text(&block[key]["Notes"]));
    // Lists were split at commas, so "bludgeoning, piercing, and slashing from…" needs joining again.
    let list = |key: &str| joined(&block[key], ", ");
    let dexterity = whole(&block["Abilities"]["Dex"]).map_or(0, modifier);
    let mut record = Record {
        name: [text(&json["Name"]), text(&block["Name"])].into_iter().find(|name| !name.is_empty()).unwrap_or_default(),
        build: text(&block["Type"]),
        armor_class: figure("AC"),
        hit_points: figure("HP"),
        speed: list("Speed"),
        scores: fields::scores(|short, _| text(&block["Abilities"][in_title_case(short)])),
        saves: bonuses("Saves"),
        skills: bonuses("Skills"),
        vulnerabilities: list("DamageVulnerabilities"),
        resistances: list("DamageResistances"),
        immunities: join([list("DamageImmunities"), list("ConditionImmunities")], "; "),
        senses: list("Senses"),
        languages: list("Languages"),
        challenge: text(&block["Challenge"]),
        is_hero: block["Player"] == "player",
        initiative: (dexterity + whole(&block["InitiativeModifier"]).unwrap_or_default()).to_string(),
        book: text(&block["Source"]),
        notes: vec![text(&block["Description"])],
        ..Record::default()
    };
    for (key, heading) in SECTIONS {
        for entry in items(&block[key]) {
            let usage = Some(text(&entry["Usage"])).filter(|usage| !usage.is_empty());
            record.add_limited(heading, &text(&entry["Name"]), usage, text(&entry["Content"]));
        }
    }
    record
}
