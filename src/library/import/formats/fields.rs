//! Lenient reading of JSON and YAML values, where a number may be a string and a list may be null.

use serde_json::Value;
use serde_json::value::RawValue;

use crate::core::model::{Score, Size, Word};
use crate::library::import::{figures, limits};
use crate::store;

/// Parses one record of a file that holds many.
pub fn record(json: &RawValue) -> Result<Value, String> {
    record_in(json.get())
}

pub fn record_in(text: &str) -> Result<Value, String> {
    if limits::fits_one_record(text) { store::parse_json(text) } else { Err(limits::TOO_MANY_VALUES.to_owned()) }
}

/// Any value as words. A list has commas, and an object goes by its name.
pub fn text(value: &Value) -> String {
    match value {
        Value::Null | Value::Bool(_) => String::new(),
        Value::Number(number) => number.as_f64().map(|number| number.to_string()).unwrap_or_default(),
        Value::String(text) => text.trim().to_owned(),
        Value::Array(_) => joined(value, ", "),
        Value::Object(_) => text(&value["name"]),
    }
}

pub fn joined(value: &Value, separator: &str) -> String {
    join(items(value).iter().map(text), separator)
}

/// Leaves out the empty.
pub fn join(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(separator)
}

/// The first of these fields that says anything.
pub fn first(object: &Value, keys: &[&str]) -> String {
    keys.iter().map(|&key| text(&object[key])).find(|text| !text.is_empty()).unwrap_or_default()
}

/// A lone value is a list of one.
pub fn items(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        Value::Null => &[],
        one => std::slice::from_ref(one),
    }
}

pub fn pairs(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// Small enough that sums and products of a few cannot overflow.
pub fn whole(value: &Value) -> Option<i32> {
    let number = value.as_f64().or_else(|| value.as_str()?.replace(' ', "").parse().ok())?;
    (number.abs() <= 20_000.0).then_some(number as i32)
}

pub fn is_on(value: &Value) -> bool {
    value.as_bool().unwrap_or_else(|| value == "true" || whole(value).is_some_and(|number| number > 0))
}

/// `{"dex": 5}` as "dex 5", and likewise a list of such. Words are kept as they are.
pub fn labelled(value: &Value) -> String {
    match value {
        Value::Array(items) => join(items.iter().map(labelled), ", "),
        Value::Object(_) => {
            let stated = pairs(value).map(|(key, value)| (key, text(value))).filter(|(_, text)| !text.is_empty());
            join(stated.map(|(key, text)| format!("{} {text}", key.replace('_', " "))), ", ")
        }
        _ => text(value),
    }
}

/// Calls `find` with "str" and "strength", and so on.
pub fn scores(find: impl Fn(&str, &str) -> String) -> [String; 6] {
    std::array::from_fn(|index| {
        let score = Score::ALL[index];
        find(&score.short_name().to_lowercase(), &score.name().to_lowercase())
    })
}

/// "52 (8d8 + 16)".
pub fn with_note(figure: String, note: &str) -> String {
    match note.trim_matches(['(', ')']) {
        "" => figure,
        note => format!("{figure} ({note})"),
    }
}

/// "darkvision 60 ft." for each sense that has a range.
pub fn senses(range: impl Fn(&str) -> Option<i32>) -> String {
    let sense = |name| Some(format!("{name} {} ft.", range(name).filter(|&feet| feet > 0)?));
    join(["blindsight", "darkvision", "tremorsense", "truesight"].into_iter().filter_map(sense), ", ")
}

/// Takes the one-letter codes of 5etools and Fight Club.
pub fn size(code: &str) -> &str {
    let sizes = Size::ALL.iter().map(|size| size.name());
    sizes.into_iter().find(|name| code.len() == 1 && name.starts_with(code)).unwrap_or(code)
}

/// "9 (2d6 + 2)".
pub fn printed_dice(count: i32, sides: i32, bonus: i32) -> String {
    printed(&format!("{count}d{sides}{bonus:+}"))
}

/// A formula as a book prints it, with its mean. What is not a formula is returned as it is.
pub fn printed(formula: &str) -> String {
    match figures::dice(formula).and_then(|dice| dice.literal().ok()) {
        Some(amount) if amount.dice.is_empty() => amount.constant.max(0.0).to_string(),
        Some(amount) => format!("{} ({amount})", amount.mean().floor().max(1.0)),
        None => formula.to_owned(),
    }
}

/// "Large giant, chaotic evil", from the three fields that most formats name alike.
pub fn build(json: &Value) -> String {
    format!("{} {}, {}", text(&json["size"]), text(&json["type"]), text(&json["alignment"]))
}
