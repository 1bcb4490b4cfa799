//! The clauses that call for a save, or say what comes of one.

use super::items::{Item, Parent};
use super::outcome::{Outcome, Setting};
use crate::core::model::{Check, Condition, Effect, Fact, Occasion, Save, Status, Until, limits};
use crate::library::import::reader::grammar::tree::{Affliction, Branch, Relief, SaveCall, Spared, apply, not};

fn save_of(call: SaveCall) -> Effect {
    let against_poison = call.against == Some(Affliction::Poison);
    Effect::Save(Save { or: call.or, against_poison, ..Save::new(call.of, call.dc.into(), Vec::new()) })
}

impl Outcome {
    pub fn save(&mut self, call: SaveCall) -> Option<()> {
        (self.sentence.is_about_me != Some(true)).then_some(())?;
        let is_ongoing = matches!(self.parent, Parent::During(..));
        if !self.sentence.has_branched && !is_ongoing {
            self.parent = Parent::None;
        }
        let save = self.push(save_of(call), false);
        if call.against == Some(Affliction::Disease) {
            self.items.0[save].guards.push(Check::Is(Fact::TargetCatchesDiseases));
        }
        self.first_save = if is_ongoing { self.first_save } else { Some(save) };
        (self.last_save, self.parent, self.has_lost_the_thread) = (Some(save), Parent::Failed(save), false);
        self.sentence.is_about_me = Some(false);
        self.sentence.guards.clear();
        (self.sentence.opened, self.sentence.extended) = (None, None);
        Some(())
    }

    pub fn branch(&mut self, branch: Branch) -> Option<()> {
        self.parent = match branch {
            Branch::Failure => Parent::Failed(self.last_save?),
            Branch::Success => Parent::Passed(self.last_save?),
            Branch::FirstFailure => Parent::Failed(self.first_save?),
            Branch::FirstSuccess => Parent::Passed(self.first_save?),
            Branch::Botch => Parent::Botched(self.first_save?),
            Branch::Either => self.items.0[self.first_save?].parent,
        };
        (self.sentence.has_branched, self.sentence.is_about_me) = (true, Some(false));
        Some(())
    }

    pub fn relief(&mut self, relief: &Relief) -> Option<()> {
        let save = match relief.save {
            Some(call) => self.put_behind_a_save(call, relief)?,
            None => self.first_save?,
        };
        if let Some(types) = relief.halves {
            let is_other = |item: &Item| matches!(&item.effect, Effect::Damage(it) if it.kind.is_some_and(|kind| !types.contains(kind)));
            if !types.is_empty()
                && self.items.0.iter().any(|item| item.parent == Parent::Failed(save) && is_other(item))
            {
                self.gaps.caveat("A success takes half of all the damage.");
            }
            let lingers = |item: &Item| match item.parent {
                Parent::During(status, _) => self.items.0[status].parent != Parent::Failed(save) && status < save,
                _ => false,
            };
            let is_of_a_turn = matches!(self.items.0[save].parent, Parent::During(..));
            if !is_of_a_turn && self.items.0.iter().any(|it| lingers(it) && matches!(it.effect, Effect::Damage(_))) {
                self.gaps.caveat("A success does not lessen what comes on later turns.");
            }
            self.items.save_mut(save)?.half = true;
        }
        Some(())
    }

    /// For a save that is told after the harm that it spares.
    fn put_behind_a_save(&mut self, call: SaveCall, relief: &Relief) -> Option<usize> {
        let is_spared = |at: usize, item: &Item| match &item.effect {
            Effect::Damage(damage) => match relief.halves {
                Some(types) if !types.is_empty() => damage.kind.is_some_and(|kind| types.contains(kind)),
                // A hit's own damage is meant only if it has no other.
                _ => {
                    (relief.halves.is_some() || relief.spares_damage)
                        && (!self.is_plain_hit(at) || self.items.0.len() == 1)
                }
            },
            effect => relief.spares.iter().any(|&spared| is_what_is_spared(effect, spared)),
        };
        let under = |parent| {
            let here = self.items.live().filter(|&(at, item)| item.parent == parent && is_spared(at, item));
            Some((parent, Vec::from_iter(here.map(|(at, _)| at)))).filter(|(_, spared)| !spared.is_empty())
        };
        // It may be about what was told before "at the start of each of its turns".
        let (parent, spared) = under(self.parent).or_else(|| under(self.sentence.outside_turn?))?;
        self.parent = parent;
        let guards = self.items.0[spared[0]].guards.clone();
        let save = self.push(save_of(call), false);
        for at in spared {
            let item = &mut self.items.0[at];
            item.parent = Parent::Failed(save);
            item.guards.retain(|guard| !guards.contains(guard));
        }
        self.items.0[save].guards = guards;
        if parent == Parent::None {
            (self.first_save, self.last_save) = (Some(save), Some(save));
        }
        Some(save)
    }

    pub fn repeat(&mut self, on: Occasion, is_once: bool) -> Option<()> {
        let status = self.sentence.extended.map(|(status, _)| status).or(self.status)?;
        let first = self.items.0[self.first_save?].effect.clone();
        let Effect::Save(first) = first else { return None };
        let outside = std::mem::replace(&mut self.parent, Parent::During(status, on));
        let guards = std::mem::take(&mut self.sentence.guards);
        let save = self.push(Effect::Save(Save { half: false, ..first }), false);
        if is_once {
            self.push(Effect::End, false);
            // The second save ends it, and must come first.
            self.items.status_mut(status)?.until.retain(|until| *until != Until::HolderTurnEnd);
        } else {
            self.parent = Parent::Passed(save);
            self.push(Effect::End, false);
        }
        (self.parent, self.last_save, self.sentence.guards) = (outside, Some(save), guards);
        Some(())
    }

    /// A repeated save ends its status without being told.
    pub fn ends(&mut self) -> Option<()> {
        let save = self.last_save?;
        matches!(self.items.0[save].parent, Parent::During(..)).then_some(())?;
        let is_ended = |(at, item): (usize, &Item)| at > save && item.effect == Effect::End;
        if !self.items.live().any(is_ended) {
            self.parent = Parent::Passed(save);
            self.push(Effect::End, false);
        }
        Some(())
    }

    pub fn immune(&mut self, once_it_ends: bool, to_all_of_its_kind: bool) -> Option<()> {
        let save = self.first_save.filter(|_| matches!(self.parent, Parent::Passed(_)))?;
        let marker =
            Status { name: self.immunity_marker(), until: vec![Until::Rounds(limits::ROUNDS)], ..Status::default() };
        if let Some(status) = self.status.filter(|_| once_it_ends || self.last_save != self.first_save) {
            self.items.status_mut(status)?.on_end.push(apply(marker.clone()));
        }
        self.parent = Parent::Passed(save);
        self.push(apply(marker), false);
        let holds = if to_all_of_its_kind { Check::TargetHoldsFromAnyone } else { Check::TargetHolds };
        let is_open = not(holds(self.immunity_marker()));
        // Only the save is spared, and not the hit.
        if self.setting == Setting::Hit || self.occasion() == Some(Occasion::Hit) {
            self.items.0[save].guards.push(is_open);
        } else {
            self.not_yet_immune = Some(is_open);
        }
        self.parent = Parent::Failed(save);
        Some(())
    }
}

fn is_what_is_spared(effect: &Effect, spared: Spared) -> bool {
    match (spared, effect) {
        (Spared::TheRest, _) | (Spared::Shove, Effect::Push(_) | Effect::Pull(_)) => true,
        (Spared::Condition(Condition::Exhaustion), Effect::Exhaust(_)) => true,
        (Spared::Condition(condition), Effect::Apply(status)) => status.conditions.contains(condition),
        _ => false,
    }
}
