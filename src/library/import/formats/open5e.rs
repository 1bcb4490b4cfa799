//! Open5e's second version. Its structured attacks are often wrong, so only the sentences are taken.

use serde_json::Value;

use super::fields::{self, first, items, join, labelled, text, whole, with_note};
use crate::core::model::{Edition, Section};
use crate::library::import::record::Record;

pub fn recognises(json: &Value) -> bool {
    json["ability_scores"].is_object()
}

pub fn read(json: &Value) -> Record {
    // The words for display keep "from nonmagical attacks", which the list loses.
    let defences = json.get("resistances_and_immunities").unwrap_or(json);
    let defence = |key: &str| first(defences, &[&format!("{key}_display"), key]);
    let system = join([text(&json["document"]["gamesystem"]["key"]), first(json, &["key"])], " ");
    let senses = fields::senses(|sense| whole(&json[format!("{sense}_range")]));
    let mut record = Record {
        name: text(&json["name"]),
        build: fields::build(json),
        armor_class: text(&json["armor_class"]),
        hit_points: with_note(text(&json["hit_points"]), &text(&json["hit_dice"])),
        speed: labelled(&json["speed"]),
        scores: fields::scores(|_, long| text(&json["ability_scores"][long])),
        saves: labelled(&json["saving_throws"]),
        skills: labelled(&json["skill_bonuses"]),
        vulnerabilities: defence("damage_vulnerabilities"),
        resistances: defence("damage_resistances"),
        immunities: join([defence("damage_immunities"), defence("condition_immunities")], "; "),
        senses: format!("{senses}, passive Perception {}", text(&json["passive_perception"])),
        languages: join([text(&json["languages"]["as_string"]), text(&json["languages"])], ""),
        challenge: first(json, &["challenge_rating", "challenge_rating_decimal", "challenge_rating_text"]),
        proficiency: text(&json["proficiency_bonus"]),
        // A book that gives no bonus has 0 here.
        initiative: whole(&json["initiative_bonus"]).filter(|&it| it != 0).map(|it| it.to_string()).unwrap_or_default(),
        rules: system.contains("2024").then_some(Edition::Of2024),
        book: text(&json["document"]),
        habitats: text(&json["environments"]),
        ..Record::default()
    };
    for entry in items(&json["traits"]) {
        record.add_limited(Section::Traits, &text(&entry["name"]), limit(&entry["usage_limits"]), text(&entry["desc"]));
    }
    let mut actions: Vec<_> = items(&json["actions"]).iter().map(|action| (section(action), action)).collect();
    actions
        .sort_by_key(|&(section, action)| (section, whole(&action["order_in_statblock"]).or(whole(&action["order"]))));
    for (section, action) in actions {
        let cost =
            whole(&action["legendary_action_cost"]).filter(|&cost| cost > 1 && section == Section::LegendaryActions);
        let limit = cost.map(|cost| format!("Costs {cost} Actions")).or_else(|| limit(&action["usage_limits"]));
        record.add_limited(section, &text(&action["name"]), limit, text(&action["desc"]));
    }
    record
}

fn section(action: &Value) -> Section {
    match action["action_type"].as_str() {
        Some("BONUS_ACTION") => Section::BonusActions,
        Some("REACTION") => Section::Reactions,
        Some("LEGENDARY_ACTION") => Section::LegendaryActions,
        Some("LAIR_ACTION") => Section::LairActions,
        _ => Section::Actions,
    }
}

fn limit(usage: &Value) -> Option<String> {
    Some(match (usage["type"].as_str()?, whole(&usage["param"])) {
        ("RECHARGE_ON_ROLL" | "RECHARGE", Some(face)) => format!("Recharge {face}"),
        ("PER_DAY", Some(uses)) => format!("{uses}/Day"),
        ("RECHARGE_AFTER_REST", _) => "Recharges after a Short or Long Rest".to_owned(),
        _ => return None,
    })
}
