//! The `[[…]]`, `@UUID[…]` and `&Reference[…]` that stand for words in Foundry's descriptions.

use serde_json::Value;

use super::activities;
use super::item::Item;
use crate::core::model::{DamageType, Score, Word};
use crate::library::import::figures::words_in;
use crate::library::import::formats::fields::{join, printed, text};
use crate::library::import::pattern::{Groups, pattern};

pub fn fill(html: &str, item: &Item) -> String {
    let placeholder = pattern!(r"(?:\[\[/?(\w+) ?(.*?)\]\]|(?:&amp;|&|@)(\w+)\[([^\[\]]*)\])(?:\{([^{}]*)\})?");
    let words = |found: &regex::Captures| {
        let (arguments, label) = (found.text(2), found.text(5));
        let words = match found.text(1) {
            "attack" => item.attack_roll().map(|roll| roll.trim_end_matches('.').to_owned()),
            "damage" | "heal" | "healing" => Some(damage(arguments, item)),
            "lookup" => lookup(arguments, item),
            _ if !label.is_empty() => None,
            "item" => Some(item_name(arguments, item)),
            "save" => save(arguments, item),
            "check" | "skill" => Some(arguments.replace("dc=", "DC ").replace("ability=", "").replace("skill=", "")),
            "" => found
                .text(4)
                .split(' ')
                .next()
                .filter(|_| found.text(3).eq_ignore_ascii_case("reference"))
                .map(str::to_owned),
            _ => arguments.split('#').next().map(str::to_owned),
        };
        words.unwrap_or_else(|| label.to_owned())
    };
    placeholder.replace_all(html, words).into_owned()
}

fn named_activity<'a>(arguments: &str, item: &Item<'a>) -> Option<&'a Value> {
    item.details["activities"].get(pattern!(r"activity=(\w+)").captures(arguments)?.text(1))
}

fn damage(arguments: &str, item: &Item) -> String {
    let words = match pattern!(r"^(?:formula=)?(\d[\dd]*(?: ?[+-] ?(?:@[\w.]+|[\dd]+))*)").captures(arguments) {
        Some(found) => {
            let kind = words_in::<DamageType>(arguments).next().map(Word::name).unwrap_or_default();
            join([printed(&item.actor.filled_in(found.text(1), 0)), kind.to_owned()], " ")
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
        "attributes.spell.dc" | "attributes.spelldc" => {
            Some((8 + item.actor.proficiency + item.actor.modifier(&item.actor.casting_score())).to_string())
        }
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
    let dc =
        pattern!(r"(?:^| |dc=)(\d+)\b").captures(arguments).and_then(|found| found.number(1)).or(item.dc(activity))?;
    Some(format!("DC {dc} {score}{}", if arguments.contains("long") { " saving throw" } else { "" }))
}
