//! The `{@tag}` markup and the nested entries of 5etools, as plain words.

use serde_json::Value;

use crate::core::model::Score;
use crate::library::import::formats::fields::{items, join, text};
use crate::library::import::pattern::{Groups, pattern};

const DEEPEST_TAG: usize = 4;

/// One line for each paragraph or item.
pub fn entries(value: &Value) -> String {
    match value {
        Value::Array(parts) => join(parts.iter().map(entries), "\n"),
        Value::Object(_) => match expand(&text(value)).trim_end_matches(['.', ':']) {
            "" => body(value),
            name => format!("{name}. {}", body(value)),
        },
        _ => expand(&text(value)),
    }
}

/// What a nested entry says, without its name.
pub fn body(entry: &Value) -> String {
    let rows = items(&entry["rows"]).iter().map(|row| entries(row).replace('\n', ": "));
    join(["entry", "entries", "items"].into_iter().map(|key| entries(&entry[key])).chain(rows), "\n")
}

pub fn expand(text: &str) -> String {
    let innermost = pattern!(r"\{@(?<name>\w+) ?(?<content>[^{}]*)\}");
    let mut text = text.to_owned();
    for _ in 0..DEEPEST_TAG {
        if !text.contains("{@") {
            break;
        }
        text = innermost
            .replace_all(&text, |found: &regex::Captures| tag(found.text("name"), found.text("content")))
            .into_owned();
    }
    text
}

fn tag(name: &str, content: &str) -> String {
    let parts: Vec<_> = content.split('|').collect();
    let first = parts[0].trim();
    let shown_at = |index: usize| parts.get(index).filter(|shown| !shown.is_empty()).unwrap_or(&first).to_string();
    match name {
        "atk" | "atkr" => {
            let reach = [('m', "Melee"), ('r', "Ranged")].into_iter().filter(|&(code, _)| first.contains(code));
            let reach = join(reach.map(|(_, word)| word.to_owned()), " or ");
            let kind = if first.contains('s') { "Spell" } else { "Weapon" };
            if name == "atkr" { format!("{reach} Attack Roll:") } else { format!("{reach} {kind} Attack:") }
        }
        "hit" => first.parse::<i32>().map_or(first.to_owned(), |bonus| format!("{bonus:+}")),
        "h" => "Hit: ".to_owned(),
        "m" => "Miss: ".to_owned(),
        "hom" => "Hit or Miss: ".to_owned(),
        "dc" => format!("DC {}", shown_at(1)),
        "recharge" if first.is_empty() || first == "6" => "(Recharge 6)".to_owned(),
        "recharge" => format!("(Recharge {first}-6)"),
        "actSave" => format!("{} Saving Throw:", Score::from_any_name(first).map_or(first.into(), |it| it.to_string())),
        "actSaveFail" if first == "1" => "First Failure:".to_owned(),
        "actSaveFail" if first == "2" => "Second Failure:".to_owned(),
        "actSaveFail" => "Failure:".to_owned(),
        "actSaveFailBy" => format!("Failure by {first} or More:"),
        "actSaveSuccess" => "Success:".to_owned(),
        "actSaveSuccessOrFail" => "Failure or Success:".to_owned(),
        "actTrigger" => "Trigger:".to_owned(),
        "actResponse" if first == "d" => "Response—".to_owned(),
        "actResponse" => "Response:".to_owned(),
        "hitYourSpellAttack" if first.is_empty() => "your spell attack modifier".to_owned(),
        "chance" if parts.len() == 1 => format!("{first} percent"),
        "skillCheck" => first.rsplit(' ').next().unwrap_or_default().to_owned(),
        "damage" | "dice" | "chance" => shown_at(1),
        "filter" | "link" | "book" | "adventure" | "footnote" | "color" => first.to_owned(),
        "quickref" => shown_at(4),
        _ => shown_at(2),
    }
}
