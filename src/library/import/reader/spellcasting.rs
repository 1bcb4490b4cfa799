//! Spells by slot, at will and per day.

use regex::Regex;

use super::Passage;
use super::reading::Reading;
use crate::core::model::{Casting, Cost, Creature, Edition, Fidelity, Payment, Score, Section, loose_name};
use crate::library::bundled_content;
use crate::library::import::clean::{in_title_case, shortened};
use crate::library::import::figures::words_in;
use crate::library::import::pattern::{Groups, number_in, pattern};

const MOST_SPELLS: usize = 150;

/// Groups: the level in either of two wordings, its slots, the uses a day and "each".
fn list_heading() -> &'static Regex {
    pattern!(
        r"(?i)\b(?:cantrips?(?: ?\([^()]*\))?|at[ -]will|spells known|(?:(?:\d\w\w ?- ?)?(\d)(?:st|nd|rd|th)[ -]level|level (\d)) ?",
        r"(?:\((\d+) (?:\d\w\w-level )?slots?\))?|(\d+) ?/ ?(?:day|long rest|short rest|rest)( each)?) ?:"
    )
}

pub fn has_spell_list(text: &str) -> bool {
    list_heading().is_match(text)
}

/// `None` unless the entry gives the creature spells.
pub fn read(passage: &Passage, creature: &mut Creature) -> Option<Reading> {
    let is_about_spells = passage.title.name.to_lowercase().contains("cast") || passage.text.contains("cast");
    if !is_about_spells || passage.sentences.is_empty() || passage.heading == Section::LegendaryActions.into() {
        return None;
    }
    let mut reading = Reading::of(passage);
    let is_first = creature.casting.known().next().is_none();
    let (introduction, spells) = match list_heading().find(&passage.text) {
        Some(first) => (&passage.text[..first.start()], lists(&passage.text, &mut creature.casting, &mut reading)),
        None => (passage.text.as_str(), single_spells(passage, &mut reading)?),
    };
    read_figures(&introduction.to_lowercase(), is_first, creature, &mut reading);
    let is_routine_talk = pattern!(
        r"spellcast|spells? (?:prepared|save)|following|innately|components|^@ (?:can )?casts?\b|regains its expended"
    );
    let introduced = passage.sentences.iter().take_while(|sentence| !has_spell_list(&sentence.source));
    introduced.filter(|it| !is_routine_talk.is_match(&it.wording)).for_each(|it| reading.gaps.leave_out(it));
    let fidelity = |name: &str| {
        bundled_content().on_offer(Edition::Of2014).spell(name).map_or(Fidelity::NotSimulated, |it| it.ability.fidelity)
    };
    reading.is_played_elsewhere =
        spells.iter().any(|(name, _)| matches!(fidelity(name), Fidelity::Exact | Fidelity::Approximate));
    reading.has_harmless_words =
        !spells.is_empty() && spells.iter().all(|(name, _)| fidelity(name) == Fidelity::NoCombatEffect);
    let unplayed: Vec<_> =
        spells.iter().map(|(name, _)| name.as_str()).filter(|name| fidelity(name) == Fidelity::NotSimulated).collect();
    if !unplayed.is_empty() {
        reading.gaps.caveat(format!("It never casts {}.", unplayed.join(", ")));
    }
    for (name, payment) in spells {
        if !learn(&mut creature.casting, &name, payment) {
            reading.gaps.caveat(format!("It has no further way to cast {name}."));
        }
    }
    Some(reading)
}

fn lists(text: &str, casting: &mut Casting, reading: &mut Reading) -> Vec<(String, Payment)> {
    let mut spells = Vec::new();
    for (heading, body) in list_heading().captures_iter(text).zip(list_heading().split(text).skip(1)) {
        if let (Some(level @ 1..=9), Some(slots)) =
            (heading.number::<usize>(1).or(heading.number(2)), heading.number(3))
        {
            casting.slots[level - 1] = slots;
        }
        let payment = match heading.number(4) {
            Some(uses) => Payment::PerDay(uses),
            None if heading.text(0).to_lowercase().starts_with("at") => Payment::AtWill,
            None => Payment::Slot,
        };
        let body = body.trim_start();
        let (list, after) =
            body.split_at(pattern!(r"\n|\. | (?:The|It|This) [a-z]").find(body).map_or(body.len(), |it| it.start()));
        let names = names(list, reading);
        if heading.has(4) && !heading.has(5) && names.len() > 1 {
            reading.gaps.caveat("Spells that share their uses have that many each.");
        }
        if after.chars().any(char::is_alphabetic) {
            reading.gaps.leave_out_part(after.trim_matches(['.', '\n', ' ']));
        }
        spells.extend(names.into_iter().map(|name| (name, payment)));
    }
    spells
}

/// "The hag casts Fog Cloud or Sleep, using…", with the limit in the title.
fn single_spells(passage: &Passage, reading: &mut Reading) -> Option<Vec<(String, Payment)>> {
    let found = pattern!(
        r"^@ (?:can innately cast|can cast|casts|innately casts) (?:the )?(.+?)(?: spell)?",
        r"(?:,? (?:requiring|using|in response|without|with|at will|on itself|\(spell save)\b.*)?$"
    );
    let found = found.captures(&passage.sentences.first()?.wording)?;
    if pattern!(r"^(?:an?|one|two|any|its)\b|[.:]").is_match(found.text(1)) {
        return None;
    }
    let names = names(&found.text(1).replace(" or ", ", ").replace(" and ", ", "), reading);
    let recharges = passage.title.cost.iter().any(|cost| matches!(cost, Cost::Recharge(_)));
    let uses = passage.title.uses_a_day().or(recharges.then_some(1));
    if recharges {
        reading.gaps.caveat("It does not recharge.");
    }
    if uses.is_some() && names.len() > 1 {
        reading.gaps.caveat("Spells that share their uses have that many each.");
    }
    let time =
        |cost: &[Cost]| cost.iter().find(|it| matches!(it, Cost::Action | Cost::Bonus | Cost::Reaction)).cloned();
    let stated = time(&passage.title.cost);
    if names
        .iter()
        .filter_map(|name| bundled_content().on_offer(Edition::Of2014).spell(name))
        .any(|it| stated.is_some() && time(&it.ability.cost) != stated)
    {
        reading.gaps.caveat("Its spells take their usual time to cast.");
    }
    Some(names.into_iter().map(|name| (name, uses.map_or(Payment::AtWill, Payment::PerDay))).collect())
}

fn names(list: &str, reading: &mut Reading) -> Vec<String> {
    let item = pattern!(r"([^,;()]+)(\([^()]*\))?");
    let name = |found: regex::Captures| {
        let name = found.text(1).trim_matches(|c: char| !c.is_alphanumeric());
        let name = name.trim_start_matches("and ").trim_start_matches("or ");
        let known = bundled_content().on_offer(Edition::Of2014).spell(name);
        if found.has(2) && known.is_some_and(|spell| spell.ability.is_played()) {
            reading.gaps.leave_out_part(found.text(0));
        }
        (!name.is_empty())
            .then(|| known.map_or_else(|| shortened(&in_title_case(name), 60), |spell| spell.ability.name.clone()))
    };
    item.captures_iter(list).filter_map(name).collect()
}

/// A creature has one way to cast each spell. Returns `false` if this way is lost.
fn learn(casting: &mut Casting, name: &str, payment: Payment) -> bool {
    let key = loose_name(name);
    if let Some((_, known)) = casting.known().find(|(known, _)| loose_name(known) == key) {
        return known == payment || known == Payment::AtWill;
    }
    if casting.known().count() >= MOST_SPELLS {
        return false;
    }
    match payment {
        Payment::Slot => casting.spells.push(name.to_owned()),
        Payment::AtWill => casting.at_will.push(name.to_owned()),
        Payment::PerDay(uses) => _ = casting.per_day.insert(name.to_owned(), uses),
    }
    true
}

fn read_figures(introduction: &str, is_first: bool, creature: &mut Creature, reading: &mut Reading) {
    let stated_dc = number_in::<u8>(introduction, pattern!(r"(?:save dc|save|dc):? (\d\d?)\b")).map(i32::from);
    let to_hit = number_in::<i8>(introduction, pattern!(r"([+-]\d\d?) to hit")).map(i32::from);
    if let Some(level) = number_in(introduction, pattern!(r"(\d+)(?:st|nd|rd|th)[ -]level spellcaster")) {
        creature.casting.level = Some(level);
    }
    if !is_first {
        if stated_dc.is_some_and(|dc| dc != creature.casting.dc) {
            reading.gaps.caveat(format!("All its spells have DC {}.", creature.casting.dc));
        }
        return;
    }
    let best = [Score::Int, Score::Wis, Score::Cha].map(|score| creature.modifier(score)).into_iter().max();
    let named = words_in(introduction).next().map(|score| creature.modifier(score));
    let proficiency = creature.proficiency;
    let implied = to_hit.map(|bonus| bonus - proficiency).or(stated_dc.map(|dc| dc - 8 - proficiency));
    creature.casting.modifier = implied.or(named).or(best).unwrap_or_default();
    creature.casting.dc = stated_dc.unwrap_or(8 + proficiency + creature.casting.modifier);
}
