//! The figures of a monster's actor, most of which Foundry works out and does not store.

use std::collections::BTreeMap;

use serde_json::Value;

use super::layout::{SKILL_KEYS, feet, system};
use crate::core::model::{Skill, Word};
use crate::library::import::clean::in_title_case;
use crate::library::import::figures::{self, modifier};
use crate::library::import::formats::fields::{self, is_on, items, join, text, whole, with_note};
use crate::library::import::pattern::{Groups, pattern};
use crate::library::import::record::Record;

pub struct Actor<'a> {
    pub name: String,
    pub system: &'a Value,
    pub items: &'a [Value],
    pub proficiency: i32,
}

impl Actor<'_> {
    pub fn modifier(&self, score: &str) -> i32 {
        whole(&self.system["abilities"][score]["value"]).map_or(0, modifier)
    }

    pub fn casting_score(&self) -> String {
        text(&self.system["attributes"]["spellcasting"])
    }

    pub fn spell_dc(&self) -> i32 {
        8 + self.proficiency + self.modifier(&self.casting_score()) + self.bonus(&self.system["bonuses"]["spell"]["dc"])
    }

    /// The mean of a formula.
    pub fn worked_out(&self, formula: &str) -> Option<f32> {
        Some(figures::dice(self.filled_in(formula, 0).trim_start_matches('+'))?.literal().ok()?.mean())
    }

    pub fn bonus(&self, formula: &Value) -> i32 {
        self.worked_out(&text(formula)).map_or(0, |mean| (mean as i16).into())
    }

    pub fn initiative(&self) -> i32 {
        let initiative = &self.system["attributes"]["init"];
        let score = Some(text(&initiative["ability"])).filter(|score| !score.is_empty());
        self.modifier(score.as_deref().unwrap_or("dex")) + self.bonus(&initiative["bonus"])
    }

    pub fn head(&self) -> Record {
        let (attributes, traits) = (&self.system["attributes"], &self.system["traits"]);
        let size = match traits["size"].as_str().unwrap_or_default() {
            "sm" => "small",
            "lg" => "large",
            "grg" => "gargantuan",
            other => other,
        };
        let kind = &self.system["details"]["type"];
        let senses = attributes["senses"].get("ranges").unwrap_or(&attributes["senses"]);
        let movement = &attributes["movement"];
        let speed = |how: &str| {
            feet(&movement[how], &movement["units"]).map(|feet| format!("{how} {feet}")).unwrap_or_default()
        };
        let languages = items(&traits["languages"]["value"]).iter().map(|language| in_title_case(&text(language)));
        let saves = fields::scores(|short, _| {
            let is_proficient = is_on(&self.system["abilities"][short]["proficient"]);
            let bonuses =
                [&self.system["bonuses"]["abilities"]["save"], &self.system["abilities"][short]["bonuses"]["save"]];
            let bonus: i32 = bonuses.into_iter().map(|bonus| self.bonus(bonus)).sum();
            format!("{short} {:+}", self.modifier(short) + bonus + if is_proficient { self.proficiency } else { 0 })
        });
        let skills = Skill::ALL.iter().zip(SKILL_KEYS).filter_map(|(skill, key)| {
            let times = whole(&self.system["skills"][key]["value"]).filter(|&times| times > 0)?;
            let score = skill.score().short_name().to_lowercase();
            Some(format!("{skill} {:+}", self.modifier(&score) + times * self.proficiency))
        });
        Record {
            name: self.name.clone(),
            build: format!(
                "{size} {}, {}",
                text(kind.get("value").unwrap_or(kind)),
                text(&self.system["details"]["alignment"])
            ),
            armor_class: self.armor_class().map(|ac| ac.to_string()).unwrap_or_default(),
            hit_points: with_note(text(&attributes["hp"]["max"]), &text(&attributes["hp"]["formula"])),
            speed: join(["walk", "fly", "swim", "climb", "burrow"].map(speed), ", "),
            scores: fields::scores(|short, _| text(&self.system["abilities"][short]["value"])),
            saves: join(saves, ", "),
            skills: join(skills, ", "),
            vulnerabilities: defences(&traits["dv"]),
            resistances: defences(&traits["dr"]),
            immunities: join([defences(&traits["di"]), defences(&traits["ci"])], "; "),
            senses: fields::senses(|sense| feet(&senses[sense], &attributes["senses"]["units"])),
            languages: join(languages.chain([text(&traits["languages"]["custom"])]), ", "),
            legendary_uses: text(&self.system["resources"]["legact"]["max"]),
            ..Record::default()
        }
    }

    fn armor_class(&self) -> Option<i32> {
        let ac = &self.system["attributes"]["ac"];
        let worn = self
            .items
            .iter()
            .filter(|item| item["type"] == "equipment")
            .map(system)
            .filter(|it| is_on(&it["equipped"]));
        let dexterity = self.modifier("dex");
        let (mut body, mut shield) = (10 + dexterity, 0);
        for piece in worn {
            let armor = &piece["armor"];
            let value = whole(&armor["value"]).unwrap_or_default() + whole(&armor["magicalBonus"]).unwrap_or_default();
            match armor["type"].as_str().or(piece["type"]["value"].as_str()) {
                Some("shield") => shield = value,
                Some("light") => body = value + dexterity,
                Some("medium") => body = value + dexterity.min(whole(&armor["dex"]).unwrap_or(2)),
                Some("heavy") => body = value,
                _ => {}
            }
        }
        let base = match ac["calc"].as_str() {
            Some("flat") => return whole(&ac["flat"]),
            Some("natural") => whole(&ac["flat"])? + shield,
            Some("mage" | "draconic") => 13 + dexterity + shield,
            Some("unarmoredMonk") => 10 + dexterity + self.modifier("wis"),
            Some("unarmoredBarb") => 10 + dexterity + self.modifier("con") + shield,
            Some("custom") => (self.worked_out(&text(&ac["formula"]))? as i16).into(),
            Some(_) => body + shield,
            None => whole(&ac["value"]).or(whole(&ac["flat"]))?,
        };
        Some(base + self.bonus(&ac["bonus"]))
    }

    /// Puts numbers in place of `@mod`, `@prof` and `@abilities.str.mod`.
    pub fn filled_in(&self, formula: &str, own_modifier: i32) -> String {
        let variable = pattern!(
            r"@(?:(?<proficiency>(?:attributes\.)?prof)|mod|abilities\.(?<score>\w+)\.(?:mod|(?<dc>dc))|attributes\.spell\.?(?<spell>dc|mod))",
            r"|(?<flavour>\[\w+\])"
        );
        let casting = self.modifier(&self.casting_score());
        let value = |found: &regex::Captures| match (found.text("score"), found.text("spell")) {
            _ if found.has("flavour") => String::new(),
            _ if found.has("proficiency") => self.proficiency.to_string(),
            (_, "dc") => (8 + self.proficiency + casting).to_string(),
            (_, "mod") => casting.to_string(),
            ("", _) => own_modifier.to_string(),
            (score, _) => (self.modifier(score) + if found.has("dc") { 8 + self.proficiency } else { 0 }).to_string(),
        };
        variable.replace_all(formula, value).into_owned()
    }

    /// For an actor whose spells are items only.
    pub fn spell_lists(&self) -> String {
        let mut lists: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for spell in self.items.iter().filter(|item| item["type"] == "spell") {
            let details = system(spell);
            let level = whole(&details["level"]).and_then(|level| u8::try_from(level).ok()).unwrap_or_default();
            let slots = &self.system["spells"][format!("spell{level}")];
            let slots = ["override", "max", "value"].into_iter().find_map(|key| whole(&slots[key])).unwrap_or_default();
            let heading = match whole(&details["uses"]["max"]).filter(|&uses| uses > 0) {
                Some(uses) => format!("{uses}/day each"),
                None if level == 0 || details["preparation"]["mode"] == "atwill" || details["method"] == "atwill" => {
                    "At will".to_owned()
                }
                None => format!("Level {level} ({slots} slots)"),
            };
            lists.entry(heading).or_default().push(text(spell));
        }
        let dc = self.spell_dc();
        let opening = (!lists.is_empty()).then(|| format!("Its spell save DC is {dc}."));
        join(
            opening
                .into_iter()
                .chain(lists.iter().map(|(heading, spells)| format!("{heading}: {}", spells.join(", ")))),
            "\n",
        )
    }
}

fn defences(list: &Value) -> String {
    let types = text(&list["value"]).replace("physical", "bludgeoning, piercing, slashing from nonmagical attacks");
    let bypasses = text(&list["bypasses"]);
    let metals = [("sil", "silvered"), ("ada", "adamantine")].into_iter().filter(|(key, _)| bypasses.contains(key));
    let metals = join(metals.map(|(_, metal)| metal.to_owned()), " or ");
    let has_weapons = ["bludgeoning", "piercing", "slashing"].iter().any(|kind| types.contains(kind));
    let types = match bypasses.contains("mgc") && has_weapons {
        true if metals.is_empty() => format!("{types} from nonmagical attacks"),
        true => format!("{types} from nonmagical attacks that aren't {metals}"),
        false => types,
    };
    join([types, text(&list["custom"])], "; ")
}
