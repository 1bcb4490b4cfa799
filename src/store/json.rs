//! The envelope around every stored value.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::core::model::{Creature, Encounter, Entry, EntryKind};
use crate::core::sim::Day;

pub(super) const VERSION_KEY: &str = "augury";
/// The format that this release writes. It reads every earlier one.
pub const VERSION: u64 = 2;

/// Something that has a file format.
pub trait Stored: Serialize + DeserializeOwned {
    const KIND: &'static str;

    /// Brings the content of a file in format 1 up to date, before it is read.
    fn upgrade_from_1(_content: &mut Value) {}

    /// Refuses what is well formed but cannot be used, so that its file counts as damaged and is left alone.
    fn check(&self) -> crate::error::Result<()> {
        Ok(())
    }
}

impl Stored for Creature {
    const KIND: &'static str = "creature";
}

impl Stored for Encounter {
    const KIND: &'static str = "encounter";
}

impl Stored for Day {
    const KIND: &'static str = "day";
}

#[derive(Serialize)]
struct Envelope<'a, T> {
    augury: u64,
    #[serde(flatten)]
    content: BTreeMap<&'static str, &'a T>,
}

fn write<T: Stored>(value: &T, format: impl Fn(&Envelope<T>) -> serde_json::Result<String>) -> String {
    let envelope = Envelope { augury: VERSION, content: BTreeMap::from([(T::KIND, value)]) };
    format(&envelope).expect("stored types have only text for keys") + "\n"
}

pub fn to_json<T: Stored>(value: &T) -> String {
    write(value, |envelope| serde_json::to_string_pretty(envelope))
}

pub(super) fn to_json_line<T: Stored>(value: &T) -> String {
    write(value, |envelope| serde_json::to_string(envelope))
}

pub fn from_json<T: Stored>(text: &str) -> Result<T, String> {
    let mut value = parse_json(text)?;
    match kind_of(&value)? {
        Some(kind) if kind == T::KIND => {}
        Some(kind) => return Err(format!("it holds Augury's \"{kind}\", where \"{}\" was expected", T::KIND)),
        None => return Err(format!("it is not one of Augury's {} files", T::KIND)),
    }
    if value[VERSION_KEY] == 1 {
        T::upgrade_from_1(&mut value[T::KIND]);
    }
    let read: T = from_value(value[T::KIND].take())?;
    read.check().map_err(|problem| problem.to_string())?;
    Ok(read)
}

/// A wrong value is named by its field.
pub fn from_value<T: DeserializeOwned>(value: Value) -> Result<T, String> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let cause = without_rust_types(error.inner().to_string());
        match error.path().to_string().as_str() {
            "." => cause,
            field => format!("{field}: {cause}"),
        }
    })
}

/// Whether what one of Augury's files holds is a kind of [`Entry`].
pub fn is_an_entry(kind: &str) -> bool {
    from_value::<EntryKind>(kind.into()).is_ok()
}

/// Reads a file that holds one spell, feat or the like.
pub fn entry_from_json(text: &str) -> Result<Entry, String> {
    let mut value = parse_json(text)?;
    let kind = kind_of(&value)?.ok_or("it is not one of Augury's files")?.to_owned();
    from_value(Value::from_iter([(&kind, value[&kind].take())]))
}

fn without_rust_types(cause: String) -> String {
    let Some((found, expected)) = cause.rsplit_once(", expected ") else { return cause };
    let expected = match expected {
        "f32" | "f64" => "a number",
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65,535",
        "u32" | "u64" | "usize" => "a whole number, 0 or more",
        "i8" | "i16" | "i32" | "i64" => "a whole number",
        _ if expected.starts_with("struct ") => "an object",
        _ => expected,
    };
    format!("{found}, expected {expected}")
}

/// What one of Augury's files holds. `None` for other JSON.
pub fn kind_of(value: &Value) -> Result<Option<&str>, String> {
    let Some(version) = value.get(VERSION_KEY) else { return Ok(None) };
    match version.as_u64() {
        Some(1..=VERSION) => {
            Ok(value.as_object().and_then(|fields| fields.keys().map(String::as_str).find(|&key| key != VERSION_KEY)))
        }
        Some(newer @ 1..) => Err(format!("it was saved by a newer Augury (format {newer}); update Augury to open it")),
        _ => Err(format!("{VERSION_KEY}: {version} is not a format version")),
    }
}

pub fn parse_json(text: &str) -> Result<Value, String> {
    if text.trim().is_empty() {
        return Err("it is empty".to_owned());
    }
    serde_json::from_str(text).map_err(|error| {
        if error.is_eof() {
            format!("it is cut short at line {}", error.line())
        } else if error.to_string().starts_with("recursion limit") {
            format!("line {} is nested deeper than the limit of 127", error.line())
        } else if is_at_comment(text, &error) {
            format!("line {} has a comment, which JSON does not allow; remove it", error.line())
        } else {
            format!("it is not valid JSON: {error}")
        }
    })
}

fn is_at_comment(text: &str, error: &serde_json::Error) -> bool {
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    matches!(line.as_bytes().get(error.column().saturating_sub(1)..), Some([b'/', b'/' | b'*', ..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn problem(text: &str) -> String {
        from_json::<Creature>(text).unwrap_err()
    }

    #[test]
    fn a_wrong_value_is_named_by_its_path() {
        let text = r#"{"augury": 1, "creature": {"name": "A", "level": 1, "ac": 9, "hp": 9, "abilities": [{"cost": ["nap"]}]}}"#;
        assert!(problem(text).starts_with("abilities[0].cost[0]: unknown variant `nap`"), "{}", problem(text));
    }

    #[test]
    fn a_newer_file_is_recognised_before_its_content_is_read() {
        assert!(problem(r#"{"augury": 3, "creature": 7}"#).contains("newer Augury"));
    }

    #[test]
    fn nesting_ends_at_the_limit_that_the_message_gives() {
        let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
        assert!(parse_json(&nested(127)).is_ok());
        assert!(parse_json(&format!(r#"["\"{}"]"#, "[".repeat(200))).is_ok());
        assert_eq!(problem(&nested(128)), "line 1 is nested deeper than the limit of 127");
    }

    #[test]
    fn a_comment_is_named_by_its_line() {
        for text in ["\n// mine\n{}", "{\n\"é\": 1, // mine\n}", "{\n\"a\": 1 /* mine */}", "{}\n// mine"] {
            assert_eq!(problem(text), "line 2 has a comment, which JSON does not allow; remove it", "{text}");
        }
        assert!(problem(r#"{"url": "https://a.b" 1}"#).contains("not valid JSON"));
    }

    #[test]
    fn what_was_expected_is_said_without_rusts_types() {
        let with = |field: &str| problem(&format!(r#"{{"augury": 1, "creature": {{{field}}}}}"#));
        assert_eq!(with(r#""level": "n/a""#), "level: invalid type: string \"n/a\", expected a number");
        assert!(with(r#""strategy": 300"#).ends_with("expected a whole number from 0 to 255"));
        assert!(with(r#""speed": 30"#).ends_with("expected an object"));
    }
}
