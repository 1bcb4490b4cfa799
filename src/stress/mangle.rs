//! Spoils JSON and leaves it well formed, so that the damage gets past the parser.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::Trial;

pub const ODD_TEXTS: &[&str] = &[
    "",
    " ",
    "0",
    "-1",
    "1/0",
    "0d0",
    "1d1",
    "255",
    "65535",
    "2147483647",
    "-2147483648",
    "4294967295",
    "1e39",
    "NaN",
    "100d100",
    "(level-99)d6",
    "slot*9999",
    "İß é\u{ad}",
    "../a:2",
];

const ODD_NUMBERS: &[i64] = &[
    0,
    0,
    1,
    2,
    -1,
    9,
    10,
    20,
    21,
    30,
    100,
    127,
    -128,
    128,
    255,
    32_767,
    -32_768,
    65_535,
    100_000,
    2_147_483_647,
    4_294_967_295,
];

/// Knows the values that each field has in some sound files, and grafts them where they do not belong.
pub struct Mangler(BTreeMap<String, Vec<Value>>);

/// A value's JSON pointer, and the name of its field. The items of a list share a name.
struct Place {
    pointer: String,
    field: String,
}

impl Mangler {
    pub fn learning_from<'a>(samples: impl IntoIterator<Item = &'a Value>) -> Self {
        let mut known = BTreeMap::<_, Vec<_>>::new();
        for sample in samples {
            for Place { pointer, field } in places(sample) {
                known.entry(field).or_default().extend(sample.pointer(&pointer).cloned());
            }
        }
        Self(known)
    }

    /// Makes from one to three changes.
    pub fn spoil(&self, json: &mut Value, trial: &mut Trial) {
        for _ in 0..trial.number(1..=3) {
            let places = places(json);
            let Some(place) = (!places.is_empty()).then(|| trial.pick(&places)) else { return };
            let value = json.pointer_mut(&place.pointer).unwrap();
            match self.0.get(&place.field).filter(|_| trial.number(0..2) == 0) {
                Some(grafts) => *value = trial.pick(grafts).clone(),
                None => warp(value, trial),
            }
            trial.note(format!("{} = {value}", place.pointer));
        }
    }
}

fn warp(value: &mut Value, trial: &mut Trial) {
    match value {
        _ if trial.number(0..12) == 0 => *value = trial.pick(&[json!(null), json!([]), json!({}), json!(0.5)]).clone(),
        Value::Bool(flag) => *flag = !*flag,
        Value::Null | Value::Number(_) => *value = json!(trial.pick(ODD_NUMBERS)),
        Value::String(text) => *text = trial.pick(ODD_TEXTS).to_string(),
        Value::Array(items) if trial.number(0..2) == 0 => items.extend(items.clone()),
        Value::Array(items) => items.truncate(trial.number(0..=items.len() / 2)),
        Value::Object(fields) => {
            let doomed = fields.keys().nth(trial.number(0..=fields.len())).cloned();
            fields.retain(|key, _| Some(key) != doomed.as_ref());
        }
    }
}

fn places(json: &Value) -> Vec<Place> {
    fn gather(value: &Value, at: &str, field: &str, found: &mut Vec<Place>) {
        let children = match value {
            Value::Array(items) => Vec::from_iter(
                items.iter().enumerate().map(|(nth, item)| (nth.to_string(), format!("{field}[]"), item)),
            ),
            Value::Object(fields) => Vec::from_iter(
                fields.iter().map(|(key, item)| (key.replace('~', "~0").replace('/', "~1"), key.clone(), item)),
            ),
            _ => return,
        };
        for (step, field, child) in children {
            let pointer = format!("{at}/{step}");
            gather(child, &pointer, &field, found);
            found.push(Place { pointer, field });
        }
    }
    let mut found = Vec::new();
    gather(json, "", "", &mut found);
    found
}
