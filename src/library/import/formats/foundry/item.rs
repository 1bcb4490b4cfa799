//! A Foundry weapon or feature, as the words of a stat block.

use serde_json::Value;

use super::{Actor, activities, feet, placeholders, system};
use crate::core::model::{Score, Section};
use crate::library::import::clean;
use crate::library::import::formats::fields::{first, is_on, items, join, printed, text, whole};
use crate::library::import::pattern::{Groups, pattern};

pub struct Item<'a> {
    pub actor: &'a Actor<'a>,
    pub details: &'a Value,
    name: String,
    is_weapon: bool,
    /// What it mainly does. Before version 4 that is the item itself.
    main: &'a Value,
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

    /// The description, with the attack or save that the item's own figures give.
    pub fn words(&self) -> String {
        let html = text(&self.details["description"]["value"]);
        // Outside the secret section is only what players are told.
        let secret = pattern!(r#"(?s)<section[^<>]*secret[^<>]*>(?<rules>.*?)</section>"#).captures(&html);
        let html = secret.filter(|_| !html.contains("[[")).map_or(html.as_str(), |found| found.text("rules"));
        let described = clean::prose(&placeholders::fill(html, self));
        match self.attack_roll() {
            Some(roll) => self.with_attack(&roll, &described),
            None if described.to_lowercase().contains("saving throw") => described,
            None => join([described, self.save().unwrap_or_default()], "\n"),
        }
    }

    fn with_attack(&self, roll: &str, described: &str) -> String {
        let hit = pattern!(r"(?is)^(?<aim>.*?)\bHit: ?").captures(described);
        let Some(hit) = hit else {
            let damage = self.damage(self.main);
            let hit = if damage.is_empty() { String::new() } else { format!("Hit: {}.", damage.join(" plus ")) };
            return join(
                [
                    roll.to_owned(),
                    hit,
                    described.to_owned(),
                    self.save().filter(|_| !described.contains("DC")).unwrap_or_default(),
                ],
                " ",
            );
        };
        // The item's figures take the place of the printed ones, part for part. What the words go on to tell is kept.
        let term = pattern!(r"(?i)^(?:,? plus )?\d+ ?(?:\([^()]*\) ?)?(?:\w+ )?damage");
        let (mut rider, mut damage) = (&described[hit.whole().len()..], Vec::new());
        let mut parts = self.damage(self.main).into_iter().peekable();
        while let Some((printed, part)) = term.find(rider).and_then(|printed| Some((printed, parts.next()?))) {
            rider = &rider[printed.end()..];
            damage.push(part);
        }
        if !rider.contains("damage") && !damage.is_empty() {
            damage.extend(parts);
        }
        // Whom it can hit, and when it has advantage, is only in the words.
        let whom = pattern!(r"(?s)^.*(?:ft|feet|\dm|\d m)\b\.?,? (?<whom>.+?)[. ]*$").captures(hit.text("aim"));
        let roll = whom.map_or_else(|| roll.to_owned(), |found| roll.replace("one target", found.text("whom")));
        let edge = pattern!(r"(?i)\(with advantage[^()]*\)")
            .find(hit.text("aim"))
            .filter(|edge| !roll.contains(edge.as_str()));
        let roll = edge
            .map_or_else(|| roll.clone(), |edge| roll.replacen(" to hit", &format!(" to hit {}", edge.as_str()), 1));
        format!("{roll} Hit: {}{rider}", damage.join(" plus "))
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
    fn save(&self) -> Option<String> {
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
