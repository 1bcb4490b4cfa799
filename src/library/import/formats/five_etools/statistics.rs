//! The changes and variables of a `_mod` that hang on the creature's own scores, senses and spells.

use serde_json::{Value, json};

use crate::core::model::{Score, Size, Skill, Word};
use crate::library::import::figures::{challenge, dice, modifier, proficiency};
use crate::library::import::formats::fields::{is_on, items, pairs, text, whole};
use crate::library::import::pattern::{Groups, pattern};

pub fn proficiency_of(record: &Value) -> i32 {
    proficiency(challenge(&text(record["cr"].get("cr").unwrap_or(&record["cr"]))).unwrap_or_default())
}

fn modifier_of(record: &Value, score: &str) -> i32 {
    whole(&record[score]).map_or(0, modifier)
}

/// Works out `<$short_name$>`, `<$dc__con$>` and the like.
pub fn fill_in_variables(words: &mut String, record: &Value) {
    let value = |found: &regex::Captures| {
        let (name, detail) = (text(&record["name"]), found.text("detail"));
        let (own, proficiency) = (modifier_of(record, detail), proficiency_of(record));
        let short = |the: &str| match is_on(&record["isNamedCreature"]) {
            true => name.split([' ', ',']).next().unwrap_or_default().to_owned(),
            false => format!("{the} {}", name.split(',').next().unwrap_or_default().to_lowercase()),
        };
        match found.text("kind") {
            "name" => name.clone(),
            "short_name" => short("the"),
            "title_short_name" => short("The"),
            "dc" | "spell_dc" => (8 + own + proficiency).to_string(),
            "to_hit" => format!("{:+}", own + proficiency),
            "damage_mod" if own == 0 => String::new(),
            "damage_mod" => format!(" {} {}", if own < 0 { '-' } else { '+' }, own.abs()),
            "prof_bonus" => proficiency.to_string(),
            "dex_mod" => modifier_of(record, "dex").to_string(),
            "damage_avg" => {
                let sum = pattern!("[a-z]{3}")
                    .replace_all(detail, |score: &regex::Captures| modifier_of(record, score.whole()).to_string());
                dice(&sum)
                    .and_then(|sum| sum.literal().ok())
                    .map_or_else(String::new, |sum| sum.mean().floor().to_string())
            }
            _ => found.whole().to_owned(),
        }
    };
    if words.contains("<$") {
        *words = pattern!(r"<\$(?<kind>[a-z]+(?:_[a-z]+)*)(?:__(?<detail>[^$]{1,40}))?\$>")
            .replace_all(words, value)
            .into_owned();
    }
}

/// A change to the record as a whole.
pub fn change(change: &Value, record: &mut Value) -> Option<()> {
    let short = |score: Score| score.short_name().to_lowercase();
    match change["mode"].as_str()? {
        "addSenses" => {
            let sense = |sense: &Value| json!(format!("{} {} ft.", text(&sense["type"]), text(&sense["range"])));
            let is_kept = |known: &&Value| {
                items(&change["senses"]).iter().all(|new| !text(known).to_lowercase().starts_with(&text(&new["type"])))
            };
            record["senses"] = items(&record["senses"])
                .iter()
                .filter(is_kept)
                .cloned()
                .chain(items(&change["senses"]).iter().map(sense))
                .collect();
        }
        "addSaves" => {
            pairs(&change["saves"]).try_for_each(|(score, times)| train(record, "save", score, score, times))?
        }
        "addAllSaves" => {
            Score::ALL.iter().try_for_each(|&it| train(record, "save", &short(it), &short(it), &change["saves"]))?
        }
        "addSkills" => pairs(&change["skills"]).try_for_each(|(skill, times)| {
            train(record, "skill", skill, &short(Skill::from_name(skill)?.score()), times)
        })?,
        "addAllSkills" => Skill::ALL.iter().try_for_each(|it| {
            train(record, "skill", &it.name().to_lowercase(), &short(it.score()), &change["skills"])
        })?,
        "maxSize" => {
            let rank = |code: &Value| Size::ALL.iter().position(|size| *code == size.name()[..1]);
            if items(&record["size"]).iter().any(|code| rank(code) > rank(&change["max"])) {
                record["size"] = json!([change["max"]]);
            }
        }
        // Experience follows from the challenge rating.
        "scalarMultXp" => {}
        mode @ ("addSpells" | "replaceSpells" | "removeSpells") => {
            change_spells(mode, change, record.pointer_mut("/spellcasting/0")?)?
        }
        _ => return None,
    }
    Some(())
}

/// Adds proficiency so many `times` to a save or a skill, unless its bonus is higher already.
fn train(record: &mut Value, list: &str, name: &str, score: &str, times: &Value) -> Option<()> {
    let bonus = modifier_of(record, score) + whole(times)? * proficiency_of(record);
    let best = whole(&record[list][name]).map_or(bonus, |known| known.max(bonus));
    (record[list].is_object() || record[list].is_null()).then(|| record[list][name] = json!(format!("{best:+}")))
}

fn change_spells(mode: &str, change: &Value, casting: &mut Value) -> Option<()> {
    const MOST_SPELLS: usize = 64;
    let edit = |list: &mut Value, edits: &Value| {
        let (mut spells, edits) = (items(list).to_vec(), items(edits).iter().take(MOST_SPELLS));
        for edit in edits {
            match mode {
                "addSpells" => spells.push(edit.clone()),
                "removeSpells" => spells.retain(|spell| spell != edit),
                _ => {
                    let at = spells.iter().position(|spell| *spell == edit["replace"])?;
                    spells.splice(at..=at, items(&edit["with"]).iter().cloned());
                }
            }
        }
        *list = Value::Array(spells);
        Some(())
    };
    fn field<'v>(holder: &'v mut Value, key: &str) -> Option<&'v mut Value> {
        (holder.is_object() || holder.is_null()).then(|| &mut holder[key])
    }
    for (key, edits) in pairs(change).filter(|(key, _)| *key != "mode") {
        let lists = field(casting, key)?;
        if edits.is_array() {
            edit(lists, edits)?;
        }
        for (heading, edits) in pairs(edits) {
            let list = field(lists, heading)?;
            if key != "spells" {
                edit(list, edits)?;
                continue;
            }
            edit(field(list, "spells")?, edits.get("spells").unwrap_or(edits))?;
            if let Some(slots) = edits.get("slots") {
                list["slots"] = slots.clone();
            }
        }
    }
    Some(())
}
