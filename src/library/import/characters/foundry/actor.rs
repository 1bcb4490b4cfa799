//! An actor with its enchantments and effects applied, and the formulas in it.

use serde_json::{Value, json};

use crate::core::model::{ArmorKind, Score, is_named};
use crate::dice::{Amount, Formula};
use crate::library::import::figures::{dice, modifier, proficiency};
use crate::library::import::formats::fields::{first, is_on, items, pairs, text, whole};
use crate::library::import::formats::foundry::{effects, system};
use crate::library::import::pattern::{Groups, pattern};

/// No formula comes near this.
const LONGEST_FORMULA: usize = 500;

pub struct Actor {
    pub system: Value,
    pub items: Vec<Value>,
}

/// A list that later versions keep as an object, by id.
pub fn members(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten().chain(pairs(list).map(|(_, it)| it))
}

pub fn levels(class: &Value) -> i32 {
    whole(&system(class)["levels"]).unwrap_or(1).clamp(0, 100)
}

/// What formulas and other items call it by.
pub fn identifier(item: &Value) -> String {
    Some(text(&system(item)["identifier"])).filter(|it| !it.is_empty()).unwrap_or_else(|| text(item))
}

pub fn armor_kind(item: &Value) -> Option<ArmorKind> {
    match (text(&system(item)["type"]["value"]) + &text(&system(item)["armor"]["type"])).as_str() {
        "light" => Some(ArmorKind::Light),
        "medium" => Some(ArmorKind::Medium),
        "heavy" => Some(ArmorKind::Heavy),
        "shield" => Some(ArmorKind::Shield),
        _ => None,
    }
}

pub fn key(score: Score) -> String {
    score.short_name().to_lowercase()
}

impl Actor {
    pub fn of(json: &Value) -> Self {
        let items = items(&json["items"]).iter().map(effects::enchanted).collect();
        let mut bare = Self { system: system(json).clone(), items };
        bare.take_ancestry();
        let mut system = bare.system.clone();
        let work_out = |formula: &str| Some(bare.amount(formula, 0)?.as_number()?.into());
        effects::standing(json, &bare.items).for_each(|change| _ = effects::make(change, &mut system, work_out));
        Self { system, ..bare }
    }

    /// Its ancestry gives the speeds and senses that are left blank.
    fn take_ancestry(&mut self) {
        let race = self.of_type("race").next().map(|race| system(race).clone()).unwrap_or_default();
        let Some(attributes) = self.system.get_mut("attributes").and_then(Value::as_object_mut) else { return };
        for part in ["movement", "senses"] {
            let own = attributes.entry(part).or_insert(json!({}));
            fill_blanks(own, &race[part]);
        }
    }

    pub fn of_type<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Value> {
        self.items.iter().filter(move |item| item["type"] == kind)
    }

    pub fn level(&self) -> i32 {
        self.of_type("class").map(levels).sum()
    }

    pub fn proficiency(&self) -> i32 {
        proficiency(self.level() as f32)
    }

    pub fn score(&self, score: Score) -> Option<i32> {
        whole(&self.system["abilities"][key(score)]["value"])
    }

    pub fn modifier(&self, score: Score) -> i32 {
        self.score(score).map_or(0, modifier)
    }

    pub fn casting_score(&self) -> Option<Score> {
        Score::from_any_name(&text(&self.system["attributes"]["spellcasting"]))
    }

    pub fn spell_dc(&self) -> i32 {
        8 + self.proficiency() + self.casting_score().map_or(0, |score| self.modifier(score))
    }

    /// The shield, or else the suit, that is equipped.
    pub fn worn(&self, is_shield: bool) -> Option<&Value> {
        let fits = |item: &&Value| armor_kind(item).is_some_and(|kind| (kind == ArmorKind::Shield) == is_shield);
        self.of_type("equipment").filter(|item| is_on(&system(item)["equipped"])).find(fits)
    }

    pub fn plus_of(armor: &Value) -> i32 {
        whole(&system(armor)["armor"]["magicalBonus"]).filter(|_| effects::is_attuned(armor)).unwrap_or(0)
    }

    /// `None` unless it is worn.
    pub fn ac_of(&self, is_shield: bool) -> Option<i32> {
        self.worn(is_shield).map(|it| whole(&system(it)["armor"]["value"]).unwrap_or(0) + Self::plus_of(it))
    }

    fn dexterity_in_armor(&self) -> i32 {
        let (suit, dexterity) = (self.worn(false), self.modifier(Score::Dex));
        let most = suit.and_then(|suit| whole(&system(suit)["armor"]["dex"]));
        match suit.and_then(armor_kind) {
            Some(ArmorKind::Heavy) => 0,
            Some(ArmorKind::Medium) => dexterity.min(most.unwrap_or(2)),
            _ => dexterity.min(most.unwrap_or(dexterity)),
        }
    }

    /// The fixed part of a formula. One that cannot be worked out adds nothing.
    pub fn bonus(&self, formula: &Value) -> i32 {
        self.amount(&text(formula), 0).map_or(0, |amount| (amount.constant as i32).clamp(-1_000, 1_000))
    }

    pub fn amount(&self, formula: &str, own_modifier: i32) -> Option<Amount> {
        self.formula(formula, own_modifier)?.literal().ok()
    }

    /// The formula with numbers in place of its references, such as `@abilities.str.mod`.
    pub fn formula(&self, formula: &str, own_modifier: i32) -> Option<Formula> {
        let value = |found: &regex::Captures| match found.text(1) {
            "" => String::new(),
            "mod" => format!("(0{own_modifier:+})"),
            path => self.reference(path).unwrap_or_else(|| "?".to_owned()),
        };
        // Division rounds down here as it is.
        let parts = pattern!(r"@([\w.-]*\w)|\[[\w ]*\]|floor");
        let filled = parts.replace_all(Some(formula).filter(|it| it.len() <= LONGEST_FORMULA)?, value);
        let amount = dice(filled.trim_start_matches(['+', ' ']))?.literal().ok()?;
        dice(&amount.to_string())
    }

    fn reference(&self, path: &str) -> Option<String> {
        let class = |name: &str| self.of_type("class").find(|class| is_named(&identifier(class), name));
        let number = match Vec::from_iter(path.split('.')).as_slice() {
            ["scale", owner, name, part @ ..] => return self.scale(owner, name, part.first().copied()),
            ["prof"] | ["attributes", "prof"] => self.proficiency(),
            ["details", "level"] => self.level(),
            ["classes", name, "levels"] => class(name).map_or(0, levels),
            ["abilities", score, "mod"] => self.modifier(Score::from_any_name(score)?),
            ["abilities", score, "dc"] => 8 + self.proficiency() + self.modifier(Score::from_any_name(score)?),
            ["attributes", "spelldc"] | ["attributes", "spell", "dc"] => self.spell_dc(),
            ["attributes", "ac", "armor"] => self.ac_of(false).unwrap_or(10),
            ["attributes", "ac", "dex"] => self.dexterity_in_armor(),
            ["attributes", "ac", "shield"] => self.ac_of(true).unwrap_or(0),
            keys => whole(keys.iter().fold(&self.system, |value, &key| &value[key]))?,
        };
        Some(format!("(0{number:+})"))
    }

    /// A figure or dice that grow with the levels of a class.
    fn scale(&self, owner: &str, name: &str, part: Option<&str>) -> Option<String> {
        let owner =
            self.items.iter().find(|it| !system(it)["advancement"].is_null() && is_named(&identifier(it), owner))?;
        let is_its_class = |class: &&Value| *class == owner || system(owner)["classIdentifier"] == identifier(class);
        let level = self.of_type("class").find(is_its_class).map_or(self.level(), levels);
        let is_meant = |step: &&Value| {
            [&step["configuration"]["identifier"], &step["title"]].into_iter().any(|it| is_named(&text(it), name))
        };
        let scale = &members(&system(owner)["advancement"]).find(is_meant)?["configuration"]["scale"];
        let Some(row) = (0..=level.min(20)).rev().find_map(|level| scale.get(level.to_string())) else {
            return Some("0".to_owned());
        };
        let (count, sides) = (whole(&first(row, &["number", "n"]).into()).unwrap_or(1), first(row, &["faces", "die"]));
        Some(match part {
            _ if sides.is_empty() => whole(&row["value"])?.to_string(),
            Some("number") => count.to_string(),
            Some("faces") => sides,
            Some("die") => format!("d{sides}"),
            _ => format!("{count}d{sides}"),
        })
    }
}

fn fill_blanks(own: &mut Value, given: &Value) {
    let Some(own) = own.as_object_mut() else { return };
    for (key, value) in pairs(given) {
        match own.entry(key).or_insert(Value::Null) {
            blank @ Value::Null => blank.clone_from(value),
            other => fill_blanks(other, value),
        }
    }
}
