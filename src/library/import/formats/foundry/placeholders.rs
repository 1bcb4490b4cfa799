//! The `[[…]]`, `@UUID[…]` and `&Reference[…]` that stand for words in Foundry's descriptions.

use serde_json::Value;

use super::item::Item;
use super::layout::activities;
use crate::core::model::{DamageType, Score, Word};
use crate::library::import::formats::fields::{join, printed, text};
use crate::library::import::pattern::{Groups, pattern};
use crate::library::import::terms::words_in;

pub fn fill(html: &str, item: &Item) -> String {
    let placeholder = pattern!(
        r"(?:\[\[/?(?<command>\w+) ?(?<arguments>.*?)\]\]|(?:&amp;|&|@)(?<link>\w+)\[(?<target>[^\[\]]*)\])",
        r"(?:\{(?<label>[^{}]*)\})?"
    );
    let words = |found: &regex::Captures| {
        let (arguments, label) = (found.text("arguments"), found.text("label"));
        let words = match found.text("command") {
            "attack" => item.attack_roll().map(|roll| roll.trim_end_matches('.').to_owned()),
            "heal" | "healing"
                if !arguments.starts_with(|it: char| it.is_ascii_digit()) && !arguments.contains("formula=") =>
            {
                item.healing()
            }
            "damage" | "heal" | "healing" => Some(damage(arguments, item)),
            "lookup" => lookup(arguments, item),
            _ if !label.is_empty() => None,
            "item" => Some(item_name(arguments, item)),
            "save" => save(arguments, item),
            "check" | "skill" => Some(arguments.replace("dc=", "DC ").replace("ability=", "").replace("skill=", "")),
            "" => found
                .text("target")
                .split(' ')
                .next()
                .filter(|_| found.text("link").eq_ignore_ascii_case("reference"))
                .map(str::to_owned),
            _ => arguments.split('#').next().map(str::to_owned),
        };
        words.unwrap_or_else(|| label.to_owned())
    };
    placeholder.replace_all(html, words).into_owned()
}

fn named_activity<'a>(arguments: &str, item: &Item<'a>) -> Option<&'a Value> {
    item.details["activities"].get(pattern!(r"activity=(?<id>\w+)").captures(arguments)?.text("id"))
}

fn damage(arguments: &str, item: &Item) -> String {
    let words = match pattern!(r"^(?:formula=)?(?<formula>\d[\dd]*(?: ?[+-] ?(?:@[\w.]+|[\dd]+))*)").captures(arguments)
    {
        Some(found) => {
            let kind = words_in::<DamageType>(arguments).next().map(Word::name).unwrap_or_default();
            join([printed(&item.actor.filled_in(found.text("formula"), 0)), kind.to_owned()], " ")
        }
        None => {
            let harms = |activity: &&Value| !item.damage(activity).is_empty();
            let activity = named_activity(arguments, item).or_else(|| activities(item.details).find(harms));
            item.damage(activity.unwrap_or(item.details)).join(" plus ").trim_end_matches(" damage").to_owned()
        }
    };
    if arguments.contains("extended") { format!("Hit: {words} damage") } else { words }
}

fn lookup(arguments: &str, item: &Item) -> Option<String> {
    let path = arguments.split(' ').next()?.strip_prefix('@')?;
    let activity = named_activity(arguments, item).unwrap_or_else(|| item.saving_activity());
    match path {
        "name" if arguments.contains("lowercase") => Some(item.actor.name.to_lowercase()),
        "name" => Some(item.actor.name.clone()),
        "save.dc.value" => item.dc(activity).map(|dc| dc.to_string()),
        "attributes.spell.dc" | "attributes.spelldc" => Some(item.actor.spell_dc().to_string()),
        _ => {
            let follow = |root: &Value| text(path.split('.').fold(root, |value, key| &value[key]));
            [activity, item.details, item.actor.system].into_iter().map(follow).find(|words| !words.is_empty())
        }
    }
}

fn item_name(arguments: &str, item: &Item) -> String {
    let id = arguments.split(' ').next().unwrap_or_default().rsplit('.').next().unwrap_or_default();
    item.actor.items.iter().find(|other| other["_id"] == id).map_or_else(|| arguments.to_owned(), text)
}

fn save(arguments: &str, item: &Item) -> Option<String> {
    let activity = named_activity(arguments, item).unwrap_or_else(|| item.saving_activity());
    let stated = [arguments, &text(&activity["save"]["ability"])].join(" ");
    let score = stated.split(|c: char| !c.is_alphabetic()).find_map(Score::from_any_name)?;
    let dc = pattern!(r"(?:^| |dc=)(?<dc>\d+)\b")
        .captures(arguments)
        .and_then(|found| found.number("dc"))
        .or(item.dc(activity))?;
    Some(format!("DC {dc} {score}{}", if arguments.contains("long") { " saving throw" } else { "" }))
}
