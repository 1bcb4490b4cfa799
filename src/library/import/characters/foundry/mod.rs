//! Player characters of Foundry's dnd5e system, from version 2 to 6. Figures are worked out, since few are stored.

mod actor;
mod items;

use std::collections::BTreeMap;

use serde_json::Value;

use super::character::{self, Character, Class, Feature, Format, Magic, Origin, Shown};
use crate::core::model::{Condition, DamageType, Defences, Edition, Score, Skill, Word, is_named};
use crate::library::import::clean::in_title_case;
use crate::library::import::formats::fields::{self, first, is_on, items as list, text, whole};
use crate::library::import::formats::foundry::{SKILL_KEYS, system};
use crate::library::import::pattern::{number_in, pattern};
use actor::{Actor, identifier, key, levels, members};

pub fn read(json: &Value) -> Result<Character, String> {
    let actor = Actor::of(json);
    let (attributes, details) = (&actor.system["attributes"], &actor.system["details"]);
    let scores = character::scores(|score| actor.score(score)).ok_or(
        "abilities: its ability scores are not all filled in; mend them in Foundry, and export the actor again",
    )?;
    let mut classes = Vec::from_iter(actor.of_type("class").filter(|class| levels(class) > 0));
    classes.sort_by_key(|class| class["_id"] != details["originalClass"]);
    let is_of_2024 = classes.iter().any(|class| text(&system(class)["source"]["rules"]) == "2024");
    let named = |kind: &str| actor.of_type(kind).next().map_or_else(|| text(&details[kind]), text);
    let speeds = attributes["movement"].get("speeds").unwrap_or(&attributes["movement"]);
    let senses = &attributes["senses"];
    let languages = list(&actor.system["traits"]["languages"]["value"]).iter().map(|it| in_title_case(&text(it)));
    let mut features = items::features(&actor);
    // "Circle of the Land (Coast)" holds a choice.
    let subclasses = actor.of_type("subclass").map(text).filter(|name| name.contains(['(', ':']));
    features.extend(subclasses.map(|name| Feature { parent: name.clone(), ..Feature::new(name, Origin::Class) }));
    Ok(Character {
        format: Format::Foundry,
        id: id(json),
        name: text(&json["name"]),
        edition: if is_of_2024 { Edition::Of2024 } else { Edition::Of2014 },
        classes: classes.iter().map(|it| class(&actor, it)).collect(),
        ancestry: named("race"),
        background: named("background"),
        scores: Some(scores),
        ac: ac(&actor),
        hp: Some(hit_points(&actor, &classes)),
        initiative: Shown::AtLeast(actor.modifier(Score::Dex) + bonus_to(&actor, &attributes["init"])),
        walk: whole(&speeds["walk"]).map_or(Shown::Unsaid, Shown::AtLeast),
        fly: whole(&speeds["fly"]).and_then(|feet| u16::try_from(feet).ok()).unwrap_or(0),
        saves: saves(&actor),
        skills: Skill::ALL.iter().zip(SKILL_KEYS).map(|(&it, key)| (it, skill(&actor, it, key))).collect(),
        defences: defences(&actor.system["traits"]),
        senses: fields::senses(|sense| whole(&senses["ranges"][sense]).max(whole(&senses[sense]))),
        languages: fields::join(languages, ", "),
        armor: items::armor(&actor),
        weapons: items::weapons(&actor),
        features,
        magic: magic(&actor),
        abilities: Vec::new(),
    })
}

/// An export drops the `_id`, and keeps it in a note of where it came from.
fn id(json: &Value) -> String {
    let source = text(&json["_stats"]["exportSource"]["uuid"]) + &text(&json["flags"]["exportSource"]["uuid"]);
    json["_id"].as_str().or(source.rsplit('.').next()).unwrap_or_default().to_owned()
}

fn hit_die(class: &Value) -> i32 {
    let die = text(&system(class)["hitDice"]) + &text(&system(class)["hd"]["denomination"]);
    number_in(&die, pattern!(r"d(\d{1,2})")).unwrap_or(8)
}

fn class(actor: &Actor, item: &Value) -> Class {
    let is_its = |subclass: &&Value| is_named(&text(&system(subclass)["classIdentifier"]), &identifier(item));
    // A class that was renamed or translated keeps its identifier.
    let known = super::names::catalog(Edition::default()).class(&identifier(item));
    Class {
        name: known.map_or_else(|| text(item), |class| class.name.clone()),
        level: levels(item),
        subclass: actor.of_type("subclass").find(is_its).map_or_else(|| first(system(item), &["subclass"]), text),
        hit_die: Some(hit_die(item)),
    }
}

fn hit_points(actor: &Actor, classes: &[&Value]) -> i32 {
    let hp = &actor.system["attributes"]["hp"];
    if let Some(stated @ 1..) = whole(&hp["max"]) {
        return stated;
    }
    let of_class = |(place, class): (usize, &&Value)| {
        let steps = members(&system(class)["advancement"]).find(|step| step["type"] == "HitPoints");
        let of_level = |level: i32| match steps.map_or(&Value::Null, |step| &step["value"][level.to_string()]) {
            roll if roll == "max" || roll.is_null() && (place, level) == (0, 1) => hit_die(class),
            roll => whole(roll).unwrap_or(hit_die(class) / 2 + 1),
        };
        (1..=levels(class)).map(|level| (of_level(level) + actor.modifier(Score::Con)).max(1)).sum::<i32>()
    };
    let bonuses = actor.bonus(&hp["bonuses"]["level"]) * actor.level().min(20) + actor.bonus(&hp["bonuses"]["overall"]);
    classes.iter().take(20).enumerate().map(of_class).sum::<i32>() + bonuses
}

/// Up to version 5 it has one way to work out its AC, and from version 6 the best of several.
fn ac(actor: &Actor) -> Shown {
    let ac = &actor.system["attributes"]["ac"];
    if let Some(fixed) = whole(&ac["override"]).or(whole(&ac["flat"]).filter(|_| ac["calc"] == "flat")) {
        return Shown::Exactly(fixed);
    }
    let (dexterity, shield) = (actor.modifier(Score::Dex), actor.ac_of(true));
    let worked_out = |formula: &str| Some(actor.amount(formula, 0)?.as_number()?.clamp(-1_000.0, 1_000.0) as i32);
    let armored = worked_out("@attributes.ac.armor + @attributes.ac.dex");
    let bare = |bonus: i32| actor.worn(false).is_none().then_some(10 + dexterity + bonus);
    let by = |calc: &Value| match calc.as_str()? {
        "natural" => whole(&ac["flat"]),
        "custom" => worked_out(&text(&ac["formula"])),
        "mage" | "draconic" => bare(3),
        "unarmoredMonk" => bare(actor.modifier(Score::Wis)).filter(|_| shield.is_none()),
        "unarmoredBarb" => bare(actor.modifier(Score::Con)),
        "unarmoredBard" => bare(actor.modifier(Score::Cha)),
        _ => armored,
    };
    let formulas = list(&ac["formulas"]).iter().filter_map(|it| worked_out(&text(it.get("formula").unwrap_or(it))));
    let base = list(&ac["calc"]).iter().chain(list(&ac["calcs"])).filter_map(by).chain(formulas).max().or(armored);
    let total = (base.unwrap_or(10) + shield.unwrap_or(0) + actor.bonus(&ac["bonus"])).max(actor.bonus(&ac["min"]));
    if ac["calc"] == "custom" || ac["calc"] == "natural" { Shown::Exactly(total) } else { Shown::AtLeast(total) }
}

/// Version 6 keeps a bonus with the roll that it is added to.
fn bonus_to(actor: &Actor, figure: &Value) -> i32 {
    actor.bonus(&figure["bonus"]) + actor.bonus(&figure["roll"]["bonus"])
}

fn saves(actor: &Actor) -> BTreeMap<Score, i32> {
    let to_all = actor.bonus(&actor.system["bonuses"]["abilities"]["save"])
        + bonus_to(actor, &actor.system["rolls"]["ability"]["save"]);
    let has_all = actor.of_type("feat").any(|it| ["Diamond Soul", "Disciplined Survivor"].contains(&text(it).as_str()));
    let save = |&score: &Score| {
        let own = &actor.system["abilities"][key(score)];
        let training = i32::from(has_all || is_on(&own["proficient"])) * actor.proficiency();
        (
            score,
            actor.modifier(score)
                + training
                + actor.bonus(&own["bonuses"]["save"])
                + bonus_to(actor, &own["save"])
                + to_all,
        )
    };
    // Every class is trained in two saves, so a file with none has left them to its class.
    let is_filled = Score::ALL.iter().any(|&score| is_on(&actor.system["abilities"][key(score)]["proficient"]));
    Score::ALL.iter().filter(|_| is_filled).map(save).collect()
}

fn skill(actor: &Actor, skill: Skill, key: &str) -> i32 {
    let own = &actor.system["skills"][key];
    let training = whole(&own["value"]).unwrap_or(0).clamp(0, 2) * actor.proficiency();
    actor.modifier(skill.score()) + training + actor.bonus(&own["bonuses"]["check"]) + bonus_to(actor, own)
}

fn defences(traits: &Value) -> Defences {
    let names = |key: &str| Vec::from_iter(list(&traits[key]["value"]).iter().map(text));
    let types = |key| names(key).iter().filter_map(|name| DamageType::from_name(name)).collect();
    Defences {
        resist: types("dr"),
        immune: types("di"),
        vulnerable: types("dv"),
        conditions: names("ci").iter().filter_map(|name| Condition::from_name(name)).collect(),
        ..Defences::default()
    }
}

fn magic(actor: &Actor) -> Magic {
    let bonus = actor.bonus(&actor.system["bonuses"]["spell"]["dc"]);
    let slots = |at: usize| whole(&actor.system["spells"][format!("spell{}", at + 1)]["override"]);
    let spells = items::spells(actor);
    Magic {
        slots: std::array::from_fn(|at| slots(at).and_then(|slots| u8::try_from(slots).ok())),
        score: actor.casting_score().filter(|_| !spells.is_empty()),
        dc: if bonus > 0 { Shown::AtLeast(actor.spell_dc() + bonus) } else { Shown::Unsaid },
        spells: Some(spells),
    }
}
