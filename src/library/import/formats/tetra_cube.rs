//! Tetra-cube's `.monster` files, which store choices and leave the sums to the reader.

use serde_json::Value;

use super::fields::{self, first, is_on, items, join, text, whole};
use crate::core::model::{Score, Section, Size, Skill, Word};
use crate::library::import::figures::{self, modifier};
use crate::library::import::pattern::{Groups, number_in, pattern};
use crate::library::import::record::{Heading, Record};

/// The key, the switch that it needs, and where it goes.
const SECTIONS: [(&str, Option<&str>, Heading); 7] = [
    ("abilities", None, Heading::Usual(Section::Traits)),
    ("actions", None, Heading::Usual(Section::Actions)),
    ("bonusActions", None, Heading::Usual(Section::BonusActions)),
    ("reactions", None, Heading::Usual(Section::Reactions)),
    ("legendaries", Some("isLegendary"), Heading::Usual(Section::LegendaryActions)),
    ("mythics", Some("isMythic"), Heading::Mythic),
    ("lairs", Some("isLair"), Heading::Usual(Section::LairActions)),
];

pub fn recognises(json: &Value) -> bool {
    json.get("strPoints").is_some()
}

struct Monster<'a> {
    json: &'a Value,
    proficiency: i32,
}

pub fn read(json: &Value) -> Record {
    let is_custom = json["cr"] == "*";
    let challenge = text(&json[if is_custom { "customCr" } else { "cr" }]);
    let by_challenge = figures::proficiency(figures::challenge(&challenge).unwrap_or_default());
    let monster =
        Monster { json, proficiency: whole(&json["customProf"]).filter(|_| is_custom).unwrap_or(by_challenge) };
    let defences = |code: &str| {
        let all = items(&json["damagetypes"]).iter().chain(items(&json["specialdamage"]));
        join(all.filter(|it| it["type"] == code).map(text), "; ")
    };
    let mut record = Record {
        name: text(&json["name"]),
        build: fields::build(json),
        armor_class: monster.armor_class(),
        hit_points: monster.hit_points(),
        speed: monster.speed(),
        scores: fields::scores(|short, _| text(&json[format!("{short}Points")])),
        saves: join(items(&json["sthrows"]).iter().map(|save| monster.proficient(save, &text(save))), ", "),
        skills: join(items(&json["skills"]).iter().map(|skill| monster.skill(skill)), ", "),
        vulnerabilities: defences("v"),
        resistances: defences("r"),
        immunities: join([defences("i"), text(&json["conditions"])], "; "),
        senses: fields::senses(|sense| whole(&json[sense])),
        languages: text(&json["languages"]),
        challenge,
        proficiency: monster.proficiency.to_string(),
        legendary_uses: text(&json["legendariesDescription"]),
        ..Record::default()
    };
    if monster.worn().is_none() {
        record.notes.push(format!("The armor \"{}\" is unknown, so it has none.", text(&json["armorName"])));
    }
    if monster.hit_die().is_none() && !is_on(&json["customHP"]) {
        record.notes.push(format!("The size \"{}\" is unknown, so its hit dice are d8s.", text(&json["size"])));
    }
    for (key, _, heading) in SECTIONS.into_iter().filter(|(_, switch, _)| switch.is_none_or(|it| is_on(&json[it]))) {
        for entry in items(&json[key]) {
            record.add(heading, text(&entry["name"]), monster.worked_out(&text(&entry["desc"])));
        }
    }
    record
}

impl Monster<'_> {
    fn modifier(&self, score: &str) -> i32 {
        let points = text(&self.json[format!("{}Points", score.to_lowercase())]);
        number_in::<u8>(&points, pattern!(r"^(\d+)")).map_or(0, |points| modifier(points.into()))
    }

    fn proficient(&self, entry: &Value, score: &str) -> String {
        let times = if text(&entry["note"]).contains("ex") { 2 } else { 1 };
        format!("{} {:+}", text(entry), self.modifier(score) + times * self.proficiency)
    }

    fn skill(&self, entry: &Value) -> String {
        self.proficient(entry, Skill::from_name(&text(entry)).map_or(Score::Dex, Skill::score).short_name())
    }

    fn armor_class(&self) -> String {
        let total = self.worn().unwrap_or(10 + self.modifier("dex")) + whole(&self.json["shieldBonus"]).unwrap_or(0);
        match self.armor().as_str() {
            "other" => text(&self.json["otherArmorDesc"]),
            "mage" => format!("{total} ({} with mage armor)", total + 3),
            _ => total.to_string(),
        }
    }

    fn armor(&self) -> String {
        text(&self.json["armorName"]).to_lowercase().trim_end_matches(" armor").to_owned()
    }

    /// Its armour class without a shield.
    fn worn(&self) -> Option<i32> {
        let dexterity = self.modifier("dex");
        let medium = dexterity.min(2);
        Some(match self.armor().as_str() {
            "" | "none" | "mage" | "other" => 10 + dexterity,
            "natural" => 10 + dexterity + whole(&self.json["natArmorBonus"]).unwrap_or_default(),
            "padded" | "leather" => 11 + dexterity,
            "studded leather" => 12 + dexterity,
            "hide" => 12 + medium,
            "chain shirt" => 13 + medium,
            "scale mail" | "breastplate" => 14 + medium,
            "half plate" => 15 + medium,
            "ring mail" => 14,
            "chain mail" => 16,
            "splint" => 17,
            "plate" => 18,
            _ => return None,
        })
    }

    fn hit_die(&self) -> Option<u8> {
        Some(match Size::from_name(&text(&self.json["size"]))? {
            Size::Tiny => 4,
            Size::Small => 6,
            Size::Medium => 8,
            Size::Large => 10,
            Size::Huge => 12,
            Size::Gargantuan => 20,
        })
    }

    fn hit_points(&self) -> String {
        if is_on(&self.json["customHP"]) {
            return text(&self.json["hpText"]);
        }
        let dice = |count| format!("({count}d{}{:+})", self.hit_die().unwrap_or(8), count * self.modifier("con"));
        whole(&self.json["hitDice"]).map(dice).unwrap_or_default()
    }

    fn speed(&self) -> String {
        if is_on(&self.json["customSpeed"]) {
            return text(&self.json["speedDesc"]);
        }
        let others = ["burrow", "climb", "fly", "swim"].map(|how| {
            whole(&self.json[format!("{how}Speed")]).map(|feet| format!("{how} {feet}")).unwrap_or_default()
        });
        join([text(&self.json["speed"])].into_iter().chain(others), ", ")
    }

    /// Replaces `[MON]`, `[STR ATK]`, `[WIS SAVE]`, `[STR 2D6]` and the like.
    fn worked_out(&self, text: &str) -> String {
        let formula = pattern!(
            r"(?i)\[(?:(?<name>MONS?)|(?<score>STR|DEX|CON|INT|WIS|CHA)? ?",
            r"(?:(?<attack>ATK)|(?<save>SAVE)|(?<count>\d{0,3})D(?<sides>\d{1,3}))? ?(?<bonus>[+-] ?\d{1,4})?)\]"
        );
        let work_out = |found: &regex::Captures| {
            let bonus = self.modifier(found.text("score")) + found.text("bonus").replace(' ', "").parse().unwrap_or(0);
            match found.number::<i32>("sides") {
                _ if found.has("name") => first(self.json, &["shortName", "name"]).to_lowercase(),
                _ if found.has("attack") => format!("{:+}", bonus + self.proficiency),
                _ if found.has("save") => (8 + bonus + self.proficiency).to_string(),
                Some(sides) => fields::printed_dice(found.number("count").unwrap_or(1), sides, bonus),
                None if found.has("score") => format!("{bonus:+}"),
                None => found.whole().to_owned(),
            }
        };
        formula.replace_all(text, work_out).into_owned()
    }
}
