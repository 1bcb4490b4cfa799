//! Spells that a sentence grants, as in "@ casts Fog Cloud or Sleep once a day".

use super::context::Context;
use super::leftovers::limits_use;
use super::reading::Reading;
use super::spellcasting::{is_routine_talk, level_in, stated_dc};
use crate::core::model::{Ability, Cast, Cost, Fidelity, Score, Spell, Who};
use crate::library::import::pattern::{Groups, pattern};
use crate::library::import::reader::grammar::sentence;
use crate::library::import::reader::grammar::tree::{Clause, Node};
use crate::library::import::reader::words::{Words, phrase};

/// What the words around the spells' names say.
#[derive(Default)]
struct Terms {
    costs: Vec<Cost>,
    /// Each spell has these uses to itself.
    is_each: bool,
    is_on_itself: bool,
}

/// `None` unless the entry casts spells that Augury knows.
pub fn read(words: Words, reading: &mut Reading, context: Context) -> Option<()> {
    let opening = phrase!(
        "[{bonus: as bonus action}] ME [can] [innately] (cast|use spellcasting to cast|use) {spells: ...} [spell|cantrip] \
         {terms: (requiring|use|without|with no|at will|on itself|once|twice|# (/|time)|as|in response|< (spell|save|dc|no)) ... $|$}"
    );
    let mut sentences = words.sentences().skip_while(|it| is_routine_talk(*it) && !it.start_with(opening));
    let found = sentences.next()?.eat(opening)?;
    let spells = named(&reading.passage.text[found.part("spells").span()], context);
    spells.iter().any(|(_, known, _)| known.is_some()).then_some(())?;
    let mut terms = Terms { costs: Vec::from_iter(found.has("bonus").then_some(Cost::Bonus)), ..Terms::default() };
    if let Some(unread) = terms.read(found.part("terms")) {
        match unread.start_with(phrase!("duration is")) {
            true => reading.gaps.leave_out(unread.span()),
            false => reading.refuse(unread.span()),
        }
    }
    sentences.for_each(|sentence| terms.read_sequel(sentence, reading, context));
    let creature = context.creature;
    let modifier = words.set::<Score>().iter().next().map(|score| creature.modifier(score));
    let dc = stated_dc(words).or(modifier.map(|modifier| 8 + creature.proficiency + modifier));
    let mut casts = Vec::new();
    for (name, known, level) in &spells {
        let ability = known.map(|spell| &spell.ability);
        let is_for_foes = |it: &Ability| it.target.who == Who::Enemy;
        match ability {
            Some(it) if it.fidelity == Fidelity::NoCombatEffect => reading.has_harmless_words = true,
            Some(it) if it.is_played() && !(terms.is_on_itself && is_for_foes(it)) => {
                if it.fidelity == Fidelity::Approximate {
                    reading.gaps.caveat(format!("{}: {}", it.name, it.note));
                }
                if terms.is_on_itself && it.target.who == Who::Ally {
                    reading.gaps.caveat(format!("It can cast {} on an ally too.", it.name));
                }
                casts.push(Cast {
                    spell: it.name.clone(),
                    level: *level,
                    modifier: modifier.map(Into::into),
                    dc: dc.map(Into::into),
                });
            }
            _ => {
                reading.gaps.caveat(format!("It never casts {name}."));
                reading.unplayed_parts = Some(name.clone());
            }
        }
    }
    let piece = |casts| Ability { casts, cost: terms.costs.clone(), ..Ability::default() };
    if terms.is_each || reading.passage.title.is_each {
        casts.into_iter().for_each(|cast| reading.add(Ability { name: cast.spell.clone(), ..piece(vec![cast]) }));
    } else if !casts.is_empty() {
        reading.add(piece(casts));
    }
    Some(())
}

/// Each name, its spell if it is known, and the level that it is cast at.
fn named<'a>(list: &str, context: Context<'a>) -> Vec<(String, Option<&'a Spell>, Option<u8>)> {
    let item = pattern!(
        r"^(?:(?:,? (?:and|or)|,) )?(?:the )?(?<name>[^,()]+?)(?: (?<remark>\([^()]*\)))?(?<end>$|,| and | or )"
    );
    let (mut spells, mut rest) = (Vec::new(), list);
    while let Some(found) = item.captures(rest) {
        let mut end = found.whole().len() - found.text("end").len();
        let mut name = found.text("name").to_owned();
        // "Detect Evil and Good" is one spell.
        if let Some(next) = item.captures(&rest[end..]).filter(|_| found.text("end") == " and ")
            && context.catalog.spell(&format!("{name} and {}", next.text("name"))).is_some()
        {
            name = format!("{name} and {}", next.text("name"));
            end += next.whole().len() - next.text("end").len();
        }
        let level = level_in(found.text("remark"));
        let known = context.catalog.spell(&name).filter(|_| level.is_some() || !found.has("remark"));
        spells.push((name, known, level));
        rest = &rest[end..];
    }
    spells
}

impl Terms {
    /// Returns what it could not read.
    fn read<'t>(&mut self, mut words: Words<'t>) -> Option<Words<'t>> {
        while !words.is_empty() {
            words.skip(phrase!("and"));
            if let Some(found) = words.eat(phrase!("(once|twice|{uses: #} [time]) [per|/|each] day [{each: each}]")) {
                let uses = found.number("uses").unwrap_or(if found.says("once") { 1 } else { 2 });
                self.costs.push(Cost::PerDay(i32::into(uses)));
                self.is_each = found.has("each");
            } else if words.skip(phrase!("as bonus action")) {
                self.costs.push(Cost::Bonus);
            } else if words.skip(phrase!("once per round")) {
                self.costs.push(Cost::OncePerRound);
            } else if words.skip(phrase!("on itself")) {
                self.is_on_itself = true;
            } else if !words.skip(phrase!(
                "at will|(requiring no|without [requiring|providing] [any]|with no) [(COLOUR|or|spell)+] component\
                 |use (same spellcasting ability as spellcasting|SCORE as [its] spellcasting ability)\
                 |in response to (spell 's|that spell 's|its) trigger|< (spell save|save|dc|no) ... >"
            )) {
                return Some(words);
            }
        }
        None
    }

    fn read_sequel(&mut self, words: Words, reading: &mut Reading, context: Context) {
        let until_a_rest = phrase!(
            "... can't (cast|do|use) ... (before|until) [it] (finishing|finish|complete) {rest: short or long|short|long} rest $\
             |ME must finish {rest: short or long|long} rest before ... again $"
        );
        if let Some(found) = words.clone().eat(until_a_rest) {
            let is_short = found.says("short");
            self.costs.push(if is_short { Cost::PerRest(1.into()) } else { Cost::PerDay(1.into()) });
            self.is_each = words.mention(phrase!("that spell"));
        } else if let [Node { clause: Clause::Costs(cost), .. }] = sentence::parse(words, context.names).as_slice() {
            self.costs.push(cost.clone());
        } else if limits_use(words) || words.mention(phrase!("only|again|rest|can't cast")) {
            reading.refuse(words.span());
        } else if words.start_with(phrase!("spell 's duration is # hour $")) {
            reading.gaps.pass_over(words);
        } else if !is_routine_talk(words) {
            reading.gaps.leave_out(words.span());
        }
    }
}
