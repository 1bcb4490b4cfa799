//! Multiattack, and other entries that are made of the creature's actions and spells.

use super::context::Context;
use super::leftovers::{Verdict, limits_use};
use super::outcome::{Outcome, Setting};
use super::reading::Reading;
use crate::core::model::{Ability, Check, Cost, Effect, Occasion, Use};
use crate::library::import::reader::grammar::names::{Action, Kind};
use crate::library::import::reader::grammar::routine::{Routines, Step};
use crate::library::import::reader::grammar::sentence;
use crate::library::import::reader::grammar::tree::{Clause, Node, trigger};
use crate::library::import::reader::words::Words;

/// `None` unless the words are a routine. A Multiattack is one whatever it begins with.
pub fn read(words: Words, reading: &mut Reading, context: Context) -> Option<()> {
    let is_multiattack = reading.passage.is_multiattack();
    let mut routines = Routines::new(context.names);
    let (mut costs, mut others) = (Vec::new(), Vec::new());
    for (number, words) in words.sentences().enumerate() {
        if routines.read(words) {
            continue;
        }
        (number > 0 || is_multiattack).then_some(())?;
        match sentence::parse(words, context.names).as_slice() {
            [Node { clause: Clause::Costs(cost), .. }] if !matches!(cost, Cost::Action | Cost::Bonus) => {
                costs.push(cost.clone())
            }
            _ => others.push(words),
        }
    }
    let mut unplayed = Vec::new();
    for steps in &routines.all {
        let effects = Vec::from_iter(steps.iter().filter_map(|step| effect_of(step, &mut unplayed)));
        if !effects.is_empty() {
            let (cost, requires) = (costs.clone(), routines.proviso.checks());
            reading.add(Ability { effects, cost, requires, ..Ability::default() });
        }
    }
    let used = Vec::from_iter(routines.all.iter().flatten().flat_map(|step| step.options.iter().copied()));
    for words in others {
        if add_rider(words, &used, reading, context).is_none() {
            if limits_use(words) && !is_multiattack {
                reading.refuse(words.span());
            }
            reading.gaps.leave_out(words.span());
        }
    }
    unplayed.sort_unstable();
    unplayed.dedup();
    reading.gaps.caveats(&routines.proviso.caveats);
    routines.caveats.into_iter().for_each(|caveat| reading.gaps.caveat(caveat));
    routines.left_out.into_iter().for_each(|span| reading.gaps.leave_out(span));
    if used.iter().any(|action| matches!(action.kind, Kind::Attack { is_thrown: true, .. })) {
        reading.gaps.caveat("It throws no weapon as part of this.");
    }
    if !unplayed.is_empty() {
        reading.gaps.caveat(format!("It is played without {}.", unplayed.join(", ")));
        reading.unplayed_parts = Some(unplayed.join(", "));
    }
    Some(())
}

fn effect_of<'n>(step: &Step<'n>, unplayed: &mut Vec<&'n str>) -> Option<Effect> {
    let (usable, others): (Vec<&Action>, _) =
        step.options.iter().partition(|it| !matches!(it.kind, Kind::Unplayed | Kind::Trigger));
    unplayed.extend(others.iter().filter(|action| action.kind == Kind::Unplayed).map(|action| action.name.as_str()));
    let mut any_of = Vec::from_iter(usable.iter().map(|action| action.name.clone()));
    any_of.dedup();
    (step.times > 0 && !any_of.is_empty()).then(|| Effect::Use(Use::new(any_of, i32::from(step.times).into())))
}

/// "If both attacks hit the same target, the target is grappled".
fn add_rider(words: Words, used: &[&Action], reading: &mut Reading, context: Context) -> Option<()> {
    let nodes = sentence::parse(words, context.names);
    matches!(&nodes.first()?.clause, Clause::If(proviso) if proviso.is_second_hit).then_some(())?;
    let named = context.names.eat(&mut words.after(2)).filter(|action| action.is_attack());
    let attacks = used.iter().filter(|it| it.is_attack() && named.is_none_or(|named| named.name == it.name));
    let using = Vec::from_iter(attacks.map(|action| Check::Using(action.name.clone())));
    let mut outcome = Outcome::new(&reading.passage.title.name, Setting::Hit);
    (!matches!(outcome.read(words, &nodes, context), Verdict::Refused(_)) && !reading.pieces.is_empty())
        .then_some(())?;
    let effects = Some(outcome.effects(false)).filter(|effects| !effects.is_empty())?;
    reading.gaps.absorb(outcome.gaps);
    reading.pieces.push(Ability { quiet: true, ..trigger(Occasion::AfterHit, [Check::Any(using)], effects) });
    Some(())
}
