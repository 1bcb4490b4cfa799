//! 5e-database and dnd5eapi, old and new. Open5e's first version has the same bones.

use serde_json::Value;

use super::fields::{self, first, items, join, joined, labelled, text, whole, with_note};
use crate::core::model::{Edition, Section};
use crate::library::import::figures::modifier;
use crate::library::import::record::Record;
use crate::library::import::spell_lists;

const SECTIONS: [(&str, Section); 6] = [
    ("special_abilities", Section::Traits),
    ("actions", Section::Actions),
    ("bonus_actions", Section::BonusActions),
    ("reactions", Section::Reactions),
    ("legendary_actions", Section::LegendaryActions),
    ("lair_actions", Section::LairActions),
];

pub fn recognises(json: &Value) -> bool {
    ["hit_points", "armor_class", "strength", "challenge_rating"].iter().filter(|&&key| json.get(key).is_some()).count()
        >= 2
}

pub fn read(json: &Value) -> Record {
    let proficiencies = |kind: &str| {
        let stated = items(&json["proficiencies"])
            .iter()
            .filter_map(|it| Some(format!("{} {}", text(&it["proficiency"]).strip_prefix(kind)?, text(&it["value"]))));
        join(stated, ", ")
    };
    let saves = fields::scores(|short, long| {
        whole(&json[format!("{long}_save")]).map(|bonus| format!("{short} {bonus}")).unwrap_or_default()
    });
    let mut record = Record {
        name: text(&json["name"]),
        build: fields::build(json),
        armor_class: armor_class(&json["armor_class"]),
        hit_points: with_note(text(&json["hit_points"]), &hit_dice(json)),
        speed: labelled(&json["speed"]),
        scores: fields::scores(|_, long| text(&json[long])),
        saves: join(saves.into_iter().chain([proficiencies("Saving Throw: ")]), ", "),
        skills: join([labelled(&json["skills"]), proficiencies("Skill: ")], ", "),
        vulnerabilities: joined(&json["damage_vulnerabilities"], "; "),
        resistances: joined(&json["damage_resistances"], "; "),
        immunities: join([joined(&json["damage_immunities"], "; "), text(&json["condition_immunities"])], "; "),
        senses: labelled(&json["senses"]),
        languages: text(&json["languages"]),
        challenge: first(json, &["challenge_rating", "cr"]),
        proficiency: text(&json["proficiency_bonus"]),
        legendary_uses: text(&json["legendary_desc"]),
        initiative: text(&json["initiative"]),
        rules: text(&json["url"]).contains("/2024/").then_some(Edition::Of2024),
        book: first(json, &["document__title", "document__slug"]),
        habitats: text(&json["environments"]),
        notes: vec![text(&json["desc"])],
        ..Record::default()
    };
    for (key, section) in SECTIONS {
        for entry in items(&json[key]).iter().filter(|entry| entry.is_object()) {
            record.add_limited(section, &text(&entry["name"]), limit(&entry["usage"]), description(entry));
        }
    }
    record
}

/// Where the words name spells without their uses, the fields beside them have those.
fn description(entry: &Value) -> String {
    let (words, casting) = (joined(&entry["desc"], "\n"), &entry["spellcasting"]);
    let list = |spell: &Value| match spell["usage"]["type"].as_str()? {
        "per day" => Some(format!("{}/day: {}", text(&spell["usage"]["times"]), text(spell))),
        "at will" => Some(format!("At will: {}", text(spell))),
        _ => None,
    };
    let lists = join(items(&casting["spells"]).iter().filter_map(list), "\n");
    if lists.is_empty() || spell_lists::are_in(&words) || entry["usage"].is_object() {
        return words;
    }
    let dc = whole(&casting["dc"]).filter(|_| !words.contains("DC")).map(|dc| format!("Its spell save DC is {dc}."));
    join([words, dc.unwrap_or_default(), lists], "\n")
}

/// Worn armour may come after the bare figure, as a shield does. Spells and conditions are not the base.
fn armor_class(value: &Value) -> String {
    let is_lasting = |entry: &&Value| entry["type"] != "spell" && entry["type"] != "condition";
    let best = items(value).iter().filter(is_lasting).filter_map(|entry| whole(&entry["value"])).max();
    best.map_or_else(|| join([text(value), text(&value[0]["value"])], ""), |best| best.to_string())
}

/// `hit_dice` may lack its bonus.
fn hit_dice(json: &Value) -> String {
    let dice = first(json, &["hit_points_roll", "hit_dice"]);
    let count =
        dice.split_once('d').filter(|_| !dice.contains(['+', '-'])).and_then(|(count, _)| count.parse::<u8>().ok());
    match count.zip(whole(&json["constitution"])).map(|(count, score)| i32::from(count) * modifier(score)) {
        Some(bonus) if bonus != 0 => format!("{dice}{bonus:+}"),
        _ => dice,
    }
}

fn limit(usage: &Value) -> Option<String> {
    Some(match usage["type"].as_str()? {
        "recharge on roll" => format!("Recharge {}", text(&usage["min_value"])),
        "per day" => match whole(&usage["times_in_lair"]) {
            Some(in_lair) => format!("{}/Day, or {in_lair}/Day in Lair", text(&usage["times"])),
            None => format!("{}/Day", text(&usage["times"])),
        },
        "recharge after rest" => format!("Recharges after a {} rest", joined(&usage["rest_types"], " or ")),
        _ => return None,
    })
}
