//! Spells in lists: by slot, at will, per day and on a recharge.

use super::leftovers::limits_use;
use super::reading::Reading;
use crate::core::model::{
    Ability, Cast, Casting, Catalog, Check, Cost, Creature, Fact, Fidelity, Payment, Score, Section, Who, loose_name,
};
use crate::library::bundled_content;
use crate::library::import::clean::{in_title_case, shortened};
use crate::library::import::pattern::{Groups, pattern};
use crate::library::import::reader::passage::Passage;
use crate::library::import::reader::words::{Span, Words, phrase};
use crate::library::import::spell_lists;

const MOST_SPELLS: usize = 150;
const LONGEST_NAME: usize = 60;
/// Cast on the caster, it is only a way to travel.
const ONLY_LEAVES: &str = "Plane Shift";

/// One name in a list.
struct Listed {
    name: String,
    fidelity: Fidelity,
    level: Option<u8>,
    is_precast: bool,
    needs_shadow: bool,
}

impl Listed {
    fn is_played(&self) -> bool {
        matches!(self.fidelity, Fidelity::Exact | Fidelity::Approximate)
    }
}

/// `None` unless the entry has lists of spells.
pub fn read_lists<'p>(passage: &'p Passage, creature: &mut Creature) -> Option<Reading<'p>> {
    let (text, words) = (&passage.text, passage.words());
    let is_about_spells = passage.title.name.to_lowercase().contains("cast") || text.contains("cast");
    let first = spell_lists::heading().find(text).filter(|_| is_about_spells && !words.is_empty())?;
    (passage.section() != Section::LegendaryActions).then_some(())?;
    let mut reading = Reading::of(passage);
    let introduction = words.up_to(words.from(first.start()));
    introduction.sentences().for_each(|sentence| read_introduction(sentence, &mut reading));
    if reading.refusal.is_some() || passage.title.unread.is_some() {
        return Some(reading);
    }
    let shift = read_figures(introduction, creature);
    let catalog = bundled_content().on_offer(creature.rules);
    let mut all = Vec::new();
    let headings = Vec::from_iter(spell_lists::heading().captures_iter(text));
    let ends = headings.iter().skip(1).map(|heading| heading.get_match().start()).chain([text.len()]);
    for (heading, end) in headings.iter().zip(ends) {
        let spells = read_list(heading.get_match().end()..end, catalog, &mut reading);
        pay_for(&spells, heading, shift, &mut creature.casting, &mut reading);
        all.extend(spells);
    }
    reading.is_played_elsewhere = all.iter().any(Listed::is_played);
    let highest_slot = creature.casting.slots.iter().rposition(|&slots| slots > 0).map_or(0, |at| at + 1);
    let lacks_a_slot = |it: &&Listed| {
        creature.casting.spells.contains(&it.name)
            && catalog.spell(&it.name).is_some_and(|spell| usize::from(spell.level) > highest_slot)
    };
    let unpaid = Vec::from_iter(all.iter().filter(|it| it.is_played()).filter(lacks_a_slot).map(|it| it.name.as_str()));
    if !unpaid.is_empty() {
        reading.gaps.caveat(format!("Its lists give it no slot for {}.", unpaid.join(", ")));
    }
    reading.has_harmless_words = !all.is_empty() && all.iter().all(|it| it.fidelity == Fidelity::NoCombatEffect);
    let unplayed = all.iter().filter(|it| it.fidelity == Fidelity::NotSimulated).map(|it| it.name.as_str());
    let unplayed = Vec::from_iter(unplayed.chain(
        reading.spells_set_aside.iter().filter(|it| it.fidelity == Fidelity::NotSimulated).map(|it| it.name.as_str()),
    ))
    .join(", ");
    if !unplayed.is_empty() {
        reading.gaps.caveat(format!("It never casts {unplayed}."));
        reading.unplayed_parts = Some(unplayed);
    }
    if passage.title.is_limited() || passage.section() == Section::BonusActions {
        reading.gaps.caveat("Its spells take their usual time, and have only the limits of their lists.");
    }
    Some(reading)
}

/// Whether a sentence only says how the creature casts.
pub fn is_routine_talk(sentence: Words) -> bool {
    sentence.mention(phrase!("spellcasting|spellcaster|casting ability|spell (prepared|save)|following|innately|component|regain its expended"))
        && !sentence.start_with(phrase!("if|when|while|after"))
}

fn read_introduction(sentence: Words, reading: &mut Reading) {
    if sentence.start_with(phrase!("if|when|while|after")) || limits_use(sentence) {
        reading.refuse(sentence.span());
    } else if !is_routine_talk(sentence) {
        reading.gaps.leave_out(sentence.span());
    }
}

pub fn stated_dc(words: Words) -> Option<i32> {
    words.find(phrase!("(save dc|save|dc) [is|:] {dc: #}"))?.number::<u8>("dc").map(i32::from)
}

/// Returns by how much these spells' DC differs from that of the creature's others.
fn read_figures(words: Words, creature: &mut Creature) -> i32 {
    let level = words.find(phrase!("{level: #} [COLOUR] level [COLOUR] spellcaster|level {level: #} spellcaster"));
    creature.casting.level = level.and_then(|found| found.number("level")).or(creature.casting.level);
    let dc = stated_dc(words);
    if creature.casting.known().next().is_some() {
        return dc.map_or(0, |dc| dc - creature.casting.dc);
    }
    let to_hit = words
        .find(phrase!("{bonus: SIGNED} to hit|attack bonus {bonus: SIGNED}"))
        .and_then(|it| it.number::<i8>("bonus"));
    let best = [Score::Int, Score::Wis, Score::Cha].map(|score| creature.modifier(score)).into_iter().max();
    let named = words.set::<Score>().iter().next().map(|score| creature.modifier(score));
    let proficiency = creature.proficiency;
    let implied = to_hit.map(|bonus| i32::from(bonus) - proficiency).or(dc.map(|dc| dc - 8 - proficiency));
    creature.casting.modifier = implied.or(named).or(best).unwrap_or_default();
    creature.casting.dc = dc.unwrap_or(8 + proficiency + creature.casting.modifier);
    0
}

/// "(level 3 version)", "(cast at 5th level)".
pub fn level_in(remark: &str) -> Option<u8> {
    let level = pattern!(r"(?i)^\((?:cast )?(?:as (?:an? )?|at )?(?:level (?<level>\d)|(?<nth>\d)\w\w[ -]level)(?: version| spell| slot)?(?:[;,] \d+d\d+)?\)$").captures(remark)?;
    level.number("level").or(level.number("nth"))
}

fn read_list(body: Span, catalog: Catalog, reading: &mut Reading) -> Vec<Listed> {
    let text = &reading.passage.text;
    let start = body.end - text[body.clone()].trim_start().len();
    let is_outside_brackets = |before: &str| before.rfind('(') <= before.rfind(')');
    let mut stops = pattern!(r"\n|\. | (?:The|It|This) [a-z]").find_iter(&text[start..body.end]);
    let stop = stops.find(|stop| stop.as_str() == "\n" || is_outside_brackets(&text[start..start + stop.start()]));
    let end = stop.map_or(body.end, |stop| start + stop.start());
    if text[end..body.end].chars().any(char::is_alphabetic) {
        reading.gaps.leave_out(end..body.end);
    }
    let items = pattern!(r"(?<name>[^,;()]+)(?<remark>\([^()]*\))?").captures_iter(&text[start..end]);
    let listed = |found: regex::Captures| {
        let name = found.text("name").trim_matches(|it: char| !it.is_alphabetic());
        let name = Some(name.trim_start_matches("and ").trim_start_matches("or ")).filter(|name| !name.is_empty())?;
        let known = catalog.spell(name).map(|spell| &spell.ability);
        let name = known.map_or_else(|| shortened(&in_title_case(name), LONGEST_NAME), |known| known.name.clone());
        let (remark, span) = (found.text("remark"), found.get_match().range());
        let (level, is_precast) = (level_in(remark), remark.eq_ignore_ascii_case("(cast before combat)"));
        if let Some(known) =
            known.filter(|known| known.is_played() && !remark.is_empty() && level.is_none() && !is_precast)
        {
            let is_for_itself = pattern!(r"(?i)^\(self(?: only(?:, and [^()]*)?)?\)$").is_match(remark);
            let is_for_foes = known.target.who == Who::Enemy || known.target.area.is_some();
            if pattern!(r"(?i)^\((?:only )?(?:when |while )?in (?:shadows, )?dim light,? or darkness(?: only)?\)$")
                .is_match(remark)
            {
                return Some(Listed { name, fidelity: known.fidelity, level, is_precast, needs_shadow: true });
            } else if name == ONLY_LEAVES && pattern!(r"(?i)^\(self\b").is_match(remark) {
                let text = found.whole().trim().to_owned();
                reading.spells_set_aside.push(Ability {
                    fidelity: Fidelity::NoCombatEffect,
                    text,
                    ..Ability::named(name)
                });
                return None;
            } else if pattern!(r"(?i)^\(included in (?:its )?AC\)$").is_match(remark) {
                reading
                    .spells_set_aside
                    .push(Ability { text: found.whole().trim().to_owned(), ..Ability::named(name) });
                return None;
            } else if is_for_itself && !is_for_foes {
                reading.gaps.caveat(if matches!(known.target.who, Who::Ally) {
                    format!("It can cast {name} on an ally too.")
                } else {
                    String::new()
                });
            } else if is_for_itself || pattern!(r"(?i)\b(?:only|self|when|while|if)\b|\d/").is_match(remark) {
                let note = format!("Run it by hand. It is limited to “{}”.", remark.trim_matches(['(', ')']));
                reading.spells_set_aside.push(Ability {
                    fidelity: Fidelity::NotSimulated,
                    note,
                    text: found.whole().trim().to_owned(),
                    ..Ability::named(name)
                });
                return None;
            } else {
                reading.gaps.leave_out(start + span.end - remark.len()..start + span.end);
            }
        }
        Some(Listed {
            name,
            fidelity: known.map_or(Fidelity::NotSimulated, |known| known.fidelity),
            level,
            is_precast,
            needs_shadow: false,
        })
    };
    items.take(MOST_SPELLS).filter_map(listed).collect()
}

fn pay_for(spells: &[Listed], heading: &regex::Captures, shift: i32, casting: &mut Casting, reading: &mut Reading) {
    if let Some(face) = heading.number("recharge") {
        let dc = Some((casting.dc + shift).into());
        let cast = |it: &Listed| Cast { spell: it.name.clone(), level: it.level, dc: dc.clone(), ..Cast::default() };
        let name = spells.first().map(|it| it.name.clone()).unwrap_or_default();
        reading.pieces.push(Ability {
            name,
            cost: vec![Cost::Recharge(face)],
            casts: spells.iter().map(cast).collect(),
            ..Ability::default()
        });
        return;
    }
    if let (Some(level @ 1..=9), Some(slots)) =
        (heading.number::<usize>("level").or(heading.number("numbered")), heading.number("slots"))
    {
        casting.slots[level - 1] = slots;
    }
    let payment = match heading.number("uses") {
        Some(uses) => Payment::PerDay(uses),
        None if heading.has("will") => Payment::AtWill,
        None => Payment::Slot,
    };
    if heading.has("uses") && !heading.has("each") && spells.len() > 1 {
        reading.gaps.caveat("Spells that share their uses have that many each.");
    }
    if spells.iter().any(Listed::is_played) {
        reading.gaps.caveat(if heading.has("period") { "Every limit on its spells is one for a day." } else { "" });
        reading.gaps.caveat(if heading.has("constant") {
            "It must cast its constant spells like the rest."
        } else {
            ""
        });
    }
    for spell in spells {
        if spell.needs_shadow && payment == Payment::Slot {
            reading.gaps.caveat(format!("It casts {} in any light.", spell.name));
        } else if spell.needs_shadow {
            let cost = Vec::from_iter(heading.number::<i32>("uses").map(|uses| Cost::PerDay(uses.into())));
            let casts =
                vec![Cast { spell: spell.name.clone(), dc: Some((casting.dc + shift).into()), ..Cast::default() }];
            reading.pieces.push(Ability {
                cost,
                casts,
                requires: vec![Check::Is(Fact::InShadow)],
                ..Ability::named(&spell.name)
            });
            continue;
        }
        if !learn(casting, &spell.name, payment) {
            reading.gaps.caveat(format!("It has no further way to cast {}.", spell.name));
            continue;
        }
        casting.precast.extend(spell.is_precast.then(|| spell.name.clone()));
        casting
            .levels
            .extend(spell.level.filter(|_| payment != Payment::Slot).map(|level| (spell.name.clone(), level)));
        casting.modifiers.extend((shift != 0).then(|| (spell.name.clone(), casting.modifier + shift)));
    }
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
