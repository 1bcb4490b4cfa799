//! Recognises what D&D Beyond answers when it is asked for a character.

use serde_json::Value;

use super::fields::text;
use crate::library::import::record::{Found, PlayersFile, Record, Unreadable};

const REFUSED: &str = "D&D Beyond sent no character, as it does for one that is private or deleted; ask the player to \
     set the character's privacy to Public and save the file again, or to export the PDF";

/// It has been wrapped in several ways over the years.
fn character(json: &Value) -> Option<&Value> {
    let places = [json, &json["data"], &json["character"], &json["data"]["character"]];
    places
        .into_iter()
        .find(|it| it["stats"].is_array() && (it["classes"].is_array() || it.get("baseHitPoints").is_some()))
}

fn is_a_refusal(json: &Value) -> bool {
    json["success"] == false && json.get("message").is_some()
        || json.get("errorCode").is_some() && json.get("name").is_none()
}

pub fn recognises(json: &Value) -> bool {
    character(json).is_some() || is_a_refusal(json)
}

pub fn read(json: &Value) -> Found {
    let character = character(json).ok_or_else(|| Unreadable::new("the character", REFUSED))?;
    Ok(Record {
        name: text(character),
        players_file: Some(PlayersFile::Beyond(character.clone())),
        ..Record::default()
    })
}
