//! Attacks, and actions that make one with more to it.

use super::context::Context;
use super::leftovers::Verdict;
use super::outcome::{Outcome, Setting};
use super::reading::Reading;
use crate::core::model::{Ability, Attack, Check, Cost, Effect, Occasion, Section, Tag, Target, Who};
use crate::library::import::reader::grammar::attack::{self, Roll};
use crate::library::import::reader::grammar::tree::{Many, Whom, not, trigger};
use crate::library::import::reader::grammar::{sentence, whom};
use crate::library::import::reader::words::{Words, phrase};

/// Webs pass by whoever has a trait of this name.
pub const WEB_WALKER: &str = "Web Walker";
const LONG_REACH: u16 = 10;

pub fn is_attack(mut words: Words) -> bool {
    attack::read(&mut words).is_some()
}

/// `None` unless the words are an attack.
pub fn read(mut words: Words, reading: &mut Reading, context: Context) -> Option<()> {
    let mut roll = attack::read(&mut words)?;
    let name = &reading.passage.title.name;
    let outcome = read_hit(Outcome::new(name, Setting::Hit), words.sentences(), reading, context);
    roll.left_out.drain(..).for_each(|span| reading.gaps.leave_out(span));
    if let Some(span) = roll.unread.take() {
        reading.refuse(span);
    }
    if reading.passage.section() == Section::Reactions {
        reading.refuse(words.span());
    }
    let companions = outcome.companions.clone();
    let Some(mut piece) = attack_of(outcome, Attack::new(roll.bonus.into(), Vec::new()), &roll.whom, reading) else {
        return Some(());
    };
    piece.tags.set(Tag::Spell, roll.is_spell);
    piece.tags.set(Tag::Magical, roll.is_magical);
    piece.tags.set(Tag::Reach, roll.is_melee && roll.reach >= Some(LONG_REACH));
    // Without its heading, an attack would be a free one on every turn.
    piece.cost.extend((reading.passage.section() == Section::Traits).then_some(Cost::Action));
    add_by_reach(piece, &roll, reading);
    reading.pieces.extend(companions);
    if let Some(proviso) = roll.advantage {
        reading.gaps.caveats(&proviso.caveats);
        let requires = [vec![Check::Using(name.clone())], proviso.checks()].concat();
        reading.pieces.push(Ability { quiet: true, ..trigger(Occasion::Attack, requires, [Effect::Advantage]) });
    }
    Some(())
}

/// "@ makes one bite attack against a creature it is grappling. If the attack hits, the target is swallowed."
pub fn read_with_rider(words: Words, reading: &mut Reading, context: Context) -> Option<()> {
    let mut sentences = words.sentences();
    let (mut first, mut second) = (sentences.next()?, sentences.next()?);
    first.eat(phrase!("@ make [1]"))?;
    let mut attack = context.names.eat(&mut first)?.attack.clone()?;
    first.eat(phrase!("attack against"))?;
    let whom = whom::read(&mut first).filter(|_| first.is_empty())?;
    second.eat(phrase!("if (attack|it) hit [IT take (COLOUR 's damage|damage as normal)]"))?;
    // The attack's own riders, such as a grapple, are what this one builds on.
    attack.hit.retain(|effect| matches!(effect, Effect::Damage(_)));
    if second.start_with(phrase!("IT take AMOUNT")) {
        attack.hit.clear();
    }
    let outcome = Outcome::new(&reading.passage.title.name, Setting::Hit);
    let mut outcome = read_hit(outcome, [second].into_iter().chain(sentences), reading, context);
    if !outcome.items.live().any(|(_, item)| !matches!(item.effect, Effect::Remove(_))) {
        reading.refuse(second.span());
    }
    let companions = std::mem::take(&mut outcome.companions);
    if let Some(piece) = attack_of(outcome, attack, &whom, reading) {
        reading.add(piece);
        reading.pieces.extend(companions);
    }
    Some(())
}

fn read_hit<'t>(
    mut outcome: Outcome,
    sentences: impl Iterator<Item = Words<'t>>,
    reading: &mut Reading,
    context: Context,
) -> Outcome {
    for words in sentences {
        let nodes = if outcome.is_empty() {
            sentence::parse_hit(words, context.names)
        } else {
            sentence::parse(words, context.names)
        };
        if let Verdict::Refused(span) = outcome.read(words, &nodes, context) {
            reading.refuse(span);
        }
    }
    outcome
}

fn attack_of(mut outcome: Outcome, mut attack: Attack, whom: &Whom, reading: &mut Reading) -> Option<Ability> {
    attack.hit.extend(outcome.effects(false));
    let mut piece = Ability { cost: outcome.costs.clone(), target: Target::enemy(None), ..Ability::default() };
    piece.target.filter = whom.proviso.target.clone();
    outcome.gaps.caveats(&whom.proviso.caveats);
    outcome.restrict(&mut piece.requires, &mut piece.target.filter);
    let is_web =
        reading.passage.words().mention(phrase!("restrained by [COLOUR] (web|webbing)|until web is destroyed"));
    if is_web && attack.hit.iter().all(|effect| matches!(effect, Effect::Apply(_) | Effect::Save(_))) {
        piece.target.filter.push(not(Check::TargetHasTrait(WEB_WALKER.to_owned())));
    }
    match whom.many {
        Some(Many::UpTo(count @ 2..)) => piece.target.count = Some(i32::from(count).into()),
        Some(Many::Each) => {
            piece.target.who = Who::Engaged;
            outcome.gaps.caveat("It attacks the enemies that are engaged with it.");
        }
        _ => {}
    }
    let does_nothing = attack.hit.is_empty();
    reading.gaps.absorb(outcome.gaps);
    (!does_nothing).then(|| Ability { effects: vec![Effect::Attack(attack)], ..piece })
}

fn add_by_reach(mut piece: Ability, roll: &Roll, reading: &mut Reading) {
    if roll.is_melee && roll.has_long_range {
        let mut thrown = Ability { target: Target { range: roll.range, ..piece.target.clone() }, ..piece.clone() };
        thrown.tags.set(Tag::Reach, false);
        reading.add(piece);
        reading.add(thrown);
        return;
    }
    if roll.is_melee && roll.range.is_some() {
        piece.tags.insert(Tag::Melee);
        reading.gaps.caveat("It counts as a melee attack at any range.");
    }
    piece.target.range = roll.range;
    reading.add(piece);
}
