//! Actors of Foundry's dnd5e system, from version 2 to 5. Figures are worked out, since few are stored.

mod actor;
mod description;
pub mod effects;
mod item;
mod layout;
mod placeholders;

use serde_json::Value;

use super::fields::{self, items, join, text};
use crate::core::model::Edition;
use crate::library::import::figures;
use crate::library::import::record::{Found, PlayersFile, Record};
use actor::Actor;
use item::Item;
pub use layout::{SKILL_KEYS, system};

pub fn recognises(json: &Value) -> bool {
    (json["type"] == "npc" || json["type"] == "character") && system(json).is_object()
}

pub fn read(json: &Value) -> Found {
    let (name, system) = (text(&json["name"]), system(json));
    if json["type"] == "character" {
        return Ok(Record { name, players_file: Some(PlayersFile::Foundry(json.clone())), ..Record::default() });
    }
    let challenge = text(&system["details"]["cr"]);
    let proficiency = figures::proficiency(figures::challenge(&challenge).unwrap_or_default());
    let bare = Actor { name, system, items: items(&json["items"]), proficiency };
    let (system, unplayed) = effects::applied(json, |formula| bare.worked_out(formula).map(f64::from));
    let actor = Actor { system: &system, ..bare };
    let source = system.get("source").unwrap_or(&system["details"]["source"]);
    let habitats = items(&system["details"]["habitat"]["value"]).iter().map(|habitat| text(&habitat["type"]));
    let record = Record {
        challenge,
        unplayed,
        initiative: actor.initiative().to_string(),
        rules: Some(if text(&source["rules"]) == "2024" { Edition::Of2024 } else { Edition::Of2014 }),
        book: if source.is_object() { fields::first(source, &["book", "custom"]) } else { text(source) },
        habitats: join(habitats.chain([text(&system["details"]["environment"])]), ", "),
        ..actor.head()
    };
    Ok(stat_block(&actor, record))
}

/// Adds an actor's weapons, features and spells to the head of its record.
fn stat_block(actor: &Actor, mut record: Record) -> Record {
    for json in actor.items.iter().filter(|item| item["type"] == "weapon" || item["type"] == "feat") {
        let item = Item::new(actor, json);
        let (title, words) = (text(json), description::of(&item));
        // The stock entry explains lair actions in general, and holds none.
        if title == "Lair Actions" && !words.contains("DC") || title == "Regional Effects" {
            record.notes.push(words);
        } else {
            record.add_limited(item.section(), &title, item.limit(), words);
        }
    }
    let spells = actor.spell_lists();
    if !spells.is_empty() && !record.lists_spells() {
        record.add_spell_lists(&spells);
    }
    record
}
