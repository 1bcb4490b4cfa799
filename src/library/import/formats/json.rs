//! Tells which tool wrote one record of JSON.

use serde_json::Value;

use super::fields::pairs;
use super::five_etools::{self, Shelf};
use super::{beyond, five_e_database, foundry, improved_initiative, open5e, tetra_cube};
use crate::library::import::record::Found;

pub fn is_record(json: &Value) -> bool {
    let formats = [
        foundry::recognises,
        beyond::recognises,
        five_etools::recognises,
        tetra_cube::recognises,
        improved_initiative::recognises,
        open5e::recognises,
        five_e_database::recognises,
    ];
    formats.iter().any(|recognises| recognises(json))
}

/// The creature and any variants of it. It is empty unless the JSON is one creature's.
pub fn records(json: &Value, shelf: &Shelf) -> Vec<Found> {
    vec![match json {
        _ if foundry::recognises(json) => foundry::read(json),
        _ if beyond::recognises(json) => beyond::read(json),
        _ if five_etools::recognises(json) => return five_etools::read(json, shelf),
        _ if tetra_cube::recognises(json) => Ok(tetra_cube::read(json)),
        _ if improved_initiative::recognises(json) => Ok(improved_initiative::read(json)),
        _ if open5e::recognises(json) => Ok(open5e::read(json)),
        _ if five_e_database::recognises(json) => Ok(five_e_database::read(json)),
        // Foundry's export modules wrap an actor in an object of their own.
        _ => {
            return Vec::from_iter(
                pairs(json).find(|(_, it)| foundry::recognises(it)).map(|(_, it)| foundry::read(it)),
            );
        }
    }]
}
