//! The figures of a Foundry weapon or feature, in the words of a stat block.

use serde_json::Value;

use super::actor::Actor;
use super::layout::{activities, feet, system};
use crate::core::model::{Score, Section};
use crate::library::import::formats::fields::{first, is_on, items, join, printed, text, whole};

pub struct Item<'a> {
    pub actor: &'a Actor<'a>,
    pub details: &'a Value,
    name: String,
    is_weapon: bool,
    /// What it mainly does. Before version 4 that is the item itself.
    pub main: &'a Value,
}

impl<'a> Item<'a> {
    pub fn new(actor: &'a Actor, json: &'a Value) -> Self {
        let details = system(json);
        let main = activities(details).find(|it| it["type"] == "attack").or_else(|| activities(details).next());
        Self { actor, details, name: text(json), is_weapon: json["type"] == "weapon", main: main.unwrap_or(details) }
    }

    pub fn section(&self) -> Section {
        match self.main["activation"]["type"].as_str().unwrap_or_default() {
            "action" => Section::Actions,
            "bonus" => Section::BonusActions,
            "reaction" => Section::Reactions,
            "legendary" | "mythic" => Section::LegendaryActions,
            "lair" => Section::LairActions,
            _ => Section::Traits,
        }
    }

    pub fn limit(&self) -> Option<String> {
        let uses =
            if self.main["uses"]["recovery"][0].is_object() { &self.main["uses"] } else { &self.details["uses"] };
        let recovery = &uses["recovery"][0];
        let cost = whole(&self.main["activation"]["cost"]).or(whole(&self.main["activation"]["value"]));
        let recharge = (recovery["period"] == "recharge").then(|| whole(&recovery["formula"]).unwrap_or(6));
        let resistances = whole(&self.actor.system["resources"]["legres"]["max"]).filter(|&uses| uses > 0);
        if let Some(cost) = cost.filter(|&cost| cost > 1 && self.section() == Section::LegendaryActions) {
            Some(format!("Costs {cost} Actions"))
        } else if let Some(face) = recharge.or(whole(&self.details["recharge"]["value"])).filter(|&face| face > 0) {
            Some(format!("Recharge {face}"))
        } else if let Some(count) = whole(&uses["max"]).filter(|&count| count > 0) {
            Some(format!("{count}/{}", if recovery["period"] == "sr" || uses["per"] == "sr" { "Rest" } else { "Day" }))
        } else {
            resistances.filter(|_| self.name.starts_with("Legendary Resistance")).map(|count| format!("{count}/Day"))
        }
    }

    fn has_property(&self, key: &str) -> bool {
        is_on(&self.details["properties"][key]) || items(&self.details["properties"]).iter().any(|it| it == key)
    }

    fn is_ranged(&self) -> bool {
        match first(self.main, &["actionType"]) + &text(&self.main["attack"]["type"]["value"]) {
            kind if kind.is_empty() => text(&self.details["type"]["value"]).ends_with('R'),
            kind => kind.starts_with('r'),
        }
    }

    fn is_spell(&self) -> bool {
        text(&self.main["actionType"]).ends_with("sak") || self.main["attack"]["type"]["classification"] == "spell"
    }

    fn modifier(&self) -> i32 {
        let of = |score| self.actor.modifier(score);
        match (text(&self.main["ability"]) + &text(&self.main["attack"]["ability"])).as_str() {
            "none" => 0,
            "spellcasting" => self.actor.modifier(&self.actor.casting_score()),
            "" if self.is_spell() => self.actor.modifier(&self.actor.casting_score()),
            "" if self.has_property("fin")
                || self.details["type"]["value"] == "natural" && self.main["type"] == "attack" =>
            {
                of("str").max(of("dex"))
            }
            "" => of(if self.is_ranged() { "dex" } else { "str" }),
            score => self.actor.modifier(score),
        }
    }

    fn magical_bonus(&self) -> i32 {
        whole(&self.details["magicalBonus"]).unwrap_or_default()
    }

    /// What the actor adds to every attack of this kind.
    fn general_bonuses(&self) -> &Value {
        let (reach, kind) = (if self.is_ranged() { 'r' } else { 'm' }, if self.is_spell() { 's' } else { 'w' });
        &self.actor.system["bonuses"][format!("{reach}{kind}ak")]
    }

    /// "7 (2d4 + 2)".
    pub fn healing(&self) -> Option<String> {
        let old = || {
            items(&self.details["damage"]["parts"]).iter().find(|part| part[1] == "healing").map(|part| text(&part[0]))
        };
        let formula = activities(self.details)
            .find(|it| it["type"] == "heal")
            .map(|it| formula_of(&it["healing"]))
            .or_else(old)?;
        Some(printed(&self.actor.filled_in(&formula, self.modifier())))
    }

    /// "Melee Weapon Attack: +4 to hit, reach 5 ft."
    pub fn attack_roll(&self) -> Option<String> {
        let is_old_attack = ["mwak", "rwak", "msak", "rsak"].iter().any(|&kind| self.main["actionType"] == kind);
        (is_old_attack || self.main["type"] == "attack").then_some(())?;
        let attack = &self.main["attack"];
        let stated = self
            .actor
            .filled_in(&join([text(&self.main["attackBonus"]), text(&attack["bonus"])], "+"), self.modifier());
        let stated = self.actor.bonus(&stated.into()) + self.actor.bonus(&self.general_bonuses()["attack"]);
        let is_proficient = self.details["proficient"] != false && self.details["proficient"] != 0;
        let implied = self.modifier() + self.magical_bonus() + if is_proficient { self.actor.proficiency } else { 0 };
        let bonus = stated + if is_on(&attack["flat"]) { 0 } else { implied };
        let range =
            if whole(&self.main["range"]["value"]).is_some() { &self.main["range"] } else { &self.details["range"] };
        let (near, far) = (
            feet(&range["value"], &range["units"]),
            feet(&self.details["range"]["long"], &range["units"]).filter(|&far| far > 0),
        );
        let span = join(
            [near.unwrap_or(30), far.unwrap_or_default()].into_iter().filter(|&it| it > 0).map(|it| it.to_string()),
            "/",
        );
        let (reach, distance) = match (self.is_ranged(), far) {
            (true, _) => ("Ranged", format!("range {span}")),
            (false, Some(_)) => ("Melee or Ranged", format!("reach 5 ft. or range {span}")),
            (false, None) => {
                ("Melee", format!("reach {}", feet(&range["reach"], &range["units"]).or(near).unwrap_or(5)))
            }
        };
        let kind = if self.is_spell() { "Spell" } else { "Weapon" };
        Some(format!("{reach} {kind} Attack: {bonus:+} to hit, {distance} ft., one target."))
    }

    /// "7 (1d8 + 3) piercing damage", for each part.
    pub fn damage(&self, activity: &Value) -> Vec<String> {
        let has_base = self.is_weapon && activity["type"] == "attack" && activity["damage"]["includeBase"] != false;
        let base = has_base.then(|| (&self.details["damage"]["base"], true));
        let parts = items(&activity["damage"]["parts"]).iter().map(|part| (part, false));
        let words = |(index, (part, is_base)): (usize, (&Value, bool))| {
            let (mut formula, kind) = match part {
                Value::Array(_) => (text(&part[0]), text(&part[1])),
                _ => (formula_of(part), text(&part["types"][0])),
            };
            (!formula.is_empty()).then_some(())?;
            if is_base && formula.contains('d') && !formula.contains("@mod") {
                formula += "+@mod";
            }
            if index == 0 && self.magical_bonus() != 0 {
                formula += &format!("{:+}", self.magical_bonus());
            }
            if index == 0 && (activity["type"] == "attack" || text(&activity["actionType"]).ends_with("ak")) {
                formula =
                    join([formula, text(&self.general_bonuses()["damage"]).trim_start_matches('+').to_owned()], "+");
            }
            Some(join([printed(&self.actor.filled_in(&formula, self.modifier())), kind, "damage".to_owned()], " "))
        };
        base.into_iter().chain(parts).enumerate().filter_map(words).collect()
    }

    pub fn dc(&self, activity: &Value) -> Option<i32> {
        let save = &activity["save"];
        let by_score = |score: &str| Some(8 + self.actor.proficiency + self.actor.modifier(score));
        match (text(&save["dc"]["calculation"]) + &text(&save["scaling"])).as_str() {
            "" | "flat" => whole(&save["dc"])
                .or_else(|| Some((self.actor.worked_out(&text(&save["dc"]["formula"]))? as i16).into())),
            "spell" | "spellcasting" => whole(&save["dc"]).or_else(|| Some(self.actor.spell_dc())),
            score => by_score(score),
        }
    }

    pub fn saving_activity(&self) -> &Value {
        activities(self.details).find(|it| it["type"] == "save").unwrap_or(self.details)
    }

    /// For a description that does not tell of the item's damaging save.
    pub fn save(&self) -> Option<String> {
        let activity = self.saving_activity();
        let score = Score::from_any_name(&text(items(&activity["save"]["ability"]).first()?))?;
        let is_rider = self.attack_roll().is_some();
        let damage = match text(&activity["damage"]["versatile"]) {
            versatile if is_rider && !versatile.is_empty() => vec![format!("{} damage", printed(&versatile))],
            _ if is_rider && activity["type"] != "save" => Vec::new(),
            _ => self.damage(activity),
        };
        let shape = activity["target"].get("template").unwrap_or(&activity["target"]);
        let whom = match (first(shape, &["size", "value"]), text(&shape["type"])) {
            _ if is_rider => String::new(),
            (size, kind) if !size.is_empty() && !["creature", "enemy"].contains(&kind.as_str()) => {
                format!(", each creature in a {}-foot {kind}", feet(&size.into(), &shape["units"])?)
            }
            _ => format!(
                ", one creature within {} feet",
                feet(&activity["range"]["value"], &activity["range"]["units"]).unwrap_or(5)
            ),
        };
        let success = if activity["damage"]["onSave"] == "none" { "" } else { " Success: Half damage." };
        let save = format!("{score} Saving Throw: DC {}{whom}.", self.dc(activity)?);
        Some(if damage.is_empty() { save } else { format!("{save} Failure: {}.{success}", damage.join(" plus ")) })
    }
}

fn formula_of(part: &Value) -> String {
    if is_on(&part["custom"]["enabled"]) {
        return text(&part["custom"]["formula"]);
    }
    let dice = whole(&part["denomination"])
        .filter(|&sides| sides > 0)
        .map(|sides| format!("{}d{sides}", whole(&part["number"]).unwrap_or(1)));
    join(dice.into_iter().chain([text(&part["bonus"])]), "+")
}
