//! Where Foundry keeps things, in each of its versions.

use serde_json::Value;

use crate::library::import::formats::fields::{pairs, text, whole};
use crate::library::import::units::feet_in_metres;

/// In the order of [`Skill`](crate::core::model::Skill).
pub const SKILL_KEYS: [&str; 18] = [
    "acr", "ani", "arc", "ath", "dec", "his", "ins", "itm", "inv", "med", "nat", "prc", "prf", "per", "rel", "slt",
    "ste", "sur",
];

/// Very old files say `data`.
pub fn system(json: &Value) -> &Value {
    json.get("system").unwrap_or(&json["data"])
}

pub fn feet(distance: &Value, units: &Value) -> Option<i32> {
    let metres = || Some(feet_in_metres(text(distance).parse().ok()?).into());
    if units == "m" { metres() } else { whole(distance) }
}

/// An item's activities, which it has from version 4.
pub fn activities(item: &Value) -> impl Iterator<Item = &Value> {
    pairs(&item["activities"]).map(|(_, activity)| activity)
}
