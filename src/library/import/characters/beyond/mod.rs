//! D&D Beyond's JSON, of version 5 and before.

mod features;
mod figures;
mod gear;
mod modifiers;

use serde_json::Value;

use super::character::{Character, Class, Format, Magic, Readiness, Shown, Spell};
use crate::core::model::{Edition, Score, Skill, Word};
use crate::library::import::formats::fields::{is_on, items, text, whole};
use crate::library::import::pattern::pattern;
use figures::Sheet;
use modifiers::{by_source, is_same_id, score};

const FIRST_CLASS_ID_OF_2024: u64 = 2_000_000;
const UNFINISHED: &str = "finish the character on D&D Beyond, and save the file again";

pub fn read(json: &Value) -> Result<Character, String> {
    let sheet = Sheet::of(json).ok_or(format!("stats: its ability scores are not all filled in; {UNFINISHED}"))?;
    let mut classes = Vec::from_iter(items(&json["classes"]));
    classes.sort_by_key(|class| !is_on(&class["isStartingClass"]));
    let is_of_2024 = |class: &&Value| text(&class["definition"]["id"]).parse().ok() > Some(FIRST_CLASS_ID_OF_2024);
    let race = &json["race"];
    Ok(Character {
        format: Format::Beyond,
        id: text(&json["id"]),
        name: own_name(text(&json["name"])),
        edition: if classes.iter().any(is_of_2024) { Edition::Of2024 } else { Edition::Of2014 },
        classes: classes.iter().map(|it| class(it)).collect(),
        ancestry: text(&race["fullName"]),
        background: text(&json["background"]["definition"]),
        scores: Some(sheet.scores),
        ac: Shown::Exactly(sheet.ac()),
        hp: sheet.hit_points(),
        initiative: Shown::AtLeast(sheet.modifier(Score::Dex) + sheet.bonus("initiative")),
        walk: sheet.walk().into(),
        fly: whole(&race["weightSpeeds"]["normal"]["fly"]).and_then(|feet| u16::try_from(feet).ok()).unwrap_or(0),
        saves: Score::ALL.iter().map(|&score| (score, sheet.save(score))).collect(),
        skills: Skill::ALL.iter().map(|&skill| (skill, sheet.skill(skill))).collect(),
        defences: sheet.defences(),
        senses: sheet.senses(),
        languages: sheet.languages(),
        armor: gear::armor(&sheet),
        weapons: gear::weapons(&sheet),
        features: features::features(&sheet),
        magic: magic(&sheet, &classes),
        abilities: Vec::new(),
    })
}

/// Empty if it is the one that D&D Beyond makes of the user's name.
pub fn own_name(name: String) -> String {
    if pattern!(r"['’]s Character(?: \(?\d+\)?)?$").is_match(&name) { String::new() } else { name }
}

fn class(json: &Value) -> Class {
    Class {
        name: text(&json["definition"]),
        level: whole(&json["level"]).unwrap_or(0),
        subclass: text(&json["subclassDefinition"]),
        hit_die: whole(&json["definition"]["hitDice"]),
    }
}

fn magic(sheet: &Sheet, classes: &[&Value]) -> Magic {
    let teacher =
        |class: &Value| ["definition", "subclassDefinition"].into_iter().find(|it| is_on(&class[it]["canCastSpells"]));
    let casters = Vec::from_iter(classes.iter().filter_map(|&class| Some((class, teacher(class)?))));
    let mut magic = Magic { spells: Some(spells(sheet, classes)), ..Magic::default() };
    let Some(&(class, teacher)) = casters.iter().max_by_key(|(class, _)| whole(&class["level"])) else { return magic };
    magic.score = score(&class[teacher]["spellCastingAbilityId"]);
    let own_bonus = format!("{}-spell-save-dc", text(&class["definition"]).to_lowercase());
    if let (Some(score), bonus @ 1..) = (magic.score, sheet.bonus("spell-save-dc") + sheet.bonus(&own_bonus)) {
        magic.dc = Shown::AtLeast(8 + sheet.proficiency + sheet.modifier(score) + bonus);
    }
    // The builder has the table for several classes. A lone one's own table serves where the builder lacks it.
    if casters.len() == 1 {
        let level = whole(&class["level"]).unwrap_or(0).unsigned_abs() as usize;
        let row = &class["definition"]["spellRules"]["levelSpellSlots"][level];
        magic.slots =
            std::array::from_fn(|at| whole(&row[at]).and_then(|it| u8::try_from(it).ok()).filter(|&it| it > 0));
    }
    magic
}

fn spells(sheet: &Sheet, classes: &[&Value]) -> Vec<Spell> {
    let is_cantrip = |spell: &Value| whole(&spell["definition"]["level"]) == Some(0);
    let spell = |json: &Value, readiness| Spell { name: text(&json["definition"]), readiness };
    let mut spells = Vec::new();
    for list in items(&sheet.json["classSpells"]) {
        let class = classes.iter().find(|class| is_same_id(&class["id"], &list["characterClassId"]));
        let prepares = class.is_some_and(|class| !class["definition"]["spellPrepareType"].is_null());
        spells.extend(items(&list["spells"]).iter().map(|it| {
            match prepares && !is_cantrip(it) && !is_on(&it["alwaysPrepared"]) {
                true => spell(it, Readiness::marked(is_on(&it["prepared"]))),
                false => spell(it, Readiness::Known),
            }
        }));
    }
    for (source, it) in by_source(&sheet.json["spells"]).filter(|(source, _)| *source != "item") {
        let readiness = match features::uses(sheet, &it["limitedUse"]) {
            _ if is_cantrip(it) => Readiness::Known,
            Some(uses) => Readiness::PerDay(u8::try_from(uses).unwrap_or(u8::MAX)),
            None if is_on(&it["usesSpellSlot"]) => Readiness::Known,
            // A monk pays for these with ki, and a ritual takes too long.
            None if source == "class" || is_on(&it["castOnlyAsRitual"]) || is_on(&it["definition"]["ritual"]) => {
                continue;
            }
            None => Readiness::AtWill,
        };
        spells.push(spell(it, readiness));
    }
    spells
}
