//! The clauses that leave something on a creature, add to it, or say how it ends.

use super::context::{Context, with_numbers};
use super::items::{Item, Parent};
use super::outcome::Outcome;
use crate::core::model::{
    Ability, AbilityCheck, Check, Condition, Cost, Effect, Modifier, Occasion, Quality, Score, Set, Status, Until,
};
use crate::library::import::reader::grammar::tree::{Hold, SWALLOWED, apply, swallowed, trigger};

impl Outcome {
    pub fn statuses_under(&self, parent: Parent) -> bool {
        self.status.is_some_and(|status| self.items.0[status].parent == parent)
    }

    pub fn has(&mut self, mut new: Status) -> Option<()> {
        let is_on_me = self.is_about_me();
        // What one creature has while another is held would not end with the hold.
        self.sentence.extended.is_none_or(|(host, _)| self.items.0[host].is_on_me == is_on_me).then_some(())?;
        // What comes at each turn is told first, as in "takes 5 damage at the start of its turn and falls prone".
        let is_fall = new.conditions == Set::of([Condition::Prone]);
        if let Some(outside) =
            self.sentence.outside_turn.filter(|_| !is_fall && matches!(self.parent, Parent::During(..)))
        {
            self.parent = outside;
        }
        // Being knocked prone has no duration, whatever comes with it.
        if new.conditions.contains(Condition::Prone) {
            new.conditions = new.conditions - Set::of([Condition::Prone]);
            self.push(apply(Status { conditions: Set::of([Condition::Prone]), ..Status::default() }), is_on_me);
            if is_fall {
                return Some(());
            }
        }
        let at = match self.status_to_add_to(&new, is_on_me) {
            Some(at) => at,
            None => self.open(is_on_me)?,
        };
        let cause = self.sentence.extended.and_then(|(_, cause)| cause).filter(|&it| it != Condition::Grappled);
        let status = self.items.status_mut(at)?;
        status.only_while = status.only_while.or(cause.filter(|_| !new.conditions.is_empty()));
        merge(status, new);
        let is_inside = status.modifiers.contains(&Modifier::Is(Quality::Enclosed));
        if is_inside && status.name.is_empty() && !status.conditions.contains(Condition::Grappled) {
            merge(status, swallowed(true));
        }
        let span = &mut self.items.0[at].span;
        span.end = span.end.max(self.sentence.span.end);
        Some(())
    }

    fn status_to_add_to(&self, new: &Status, is_on_me: bool) -> Option<usize> {
        let sentence = &self.sentence;
        let fits = |at: &usize| {
            let item = &self.items.0[*at];
            let is_in_place = item.parent == self.parent || !sentence.has_branched && sentence.extended.is_some();
            item.is_on_me == is_on_me && is_in_place && (sentence.guards.is_empty() || sentence.guards == item.guards)
        };
        let is_unfinished = |at: &usize| {
            self.items.status(*at).is_some_and(|it| {
                let is_hold =
                    it.conditions.contains(Condition::Grappled) && new.conditions == Set::of([Condition::Restrained]);
                let is_ending = new.conditions.is_empty()
                    && new.modifiers.is_empty()
                    && new.grants.iter().all(|it| it.effects == [Effect::End]);
                it.until.len() == sentence.meanwhile.len() || is_hold || is_ending || it.name == SWALLOWED
            })
        };
        let is_gullet =
            |at: &usize| !sentence.has_duration && self.items.status(*at).is_some_and(|it| it.name == SWALLOWED);
        let extended = sentence.extended.map(|(at, _)| at).filter(|_| !sentence.has_duration);
        let known = (extended.filter(fits))
            .or(sentence.opened.filter(fits).filter(is_unfinished))
            .or(self.status.filter(is_gullet));
        known.filter(|_| new.name.is_empty())
    }

    /// A new status. One that comes "while poisoned" lasts as long as the poison.
    fn open(&mut self, is_on_me: bool) -> Option<usize> {
        let mut status = Status { until: self.sentence.meanwhile.clone(), ..Status::default() };
        if let Some((host, cause)) = self.sentence.extended {
            let host = self.items.status(host)?;
            status.only_while = cause.or(host.conditions.iter().find(|&it| it == Condition::Poisoned));
            if !self.sentence.has_duration {
                status.until.extend(host.until.iter().filter(|until| !matches!(until, Until::Escape(_))).cloned());
            }
        }
        let at = self.push(apply(status), is_on_me);
        (self.status, self.sentence.opened) = (Some(at), Some(at));
        Some(at)
    }

    pub fn extend(&mut self, hold: Hold) -> Option<()> {
        let cause = if let Hold::Condition(condition) = hold { Some(condition) } else { None };
        let holds = |&(at, _): &(usize, &Item)| {
            self.items.status(at).is_some_and(|it| cause.is_some_and(|cause| it.conditions.contains(cause)))
        };
        let host = match hold {
            Hold::Condition(_) => self.items.live().rev().find(holds)?.0,
            Hold::Latest => self.status?,
        };
        self.sentence.extended = Some((host, cause));
        self.sentence.is_about_me = self.sentence.is_about_me.or(Some(self.items.0[host].is_on_me));
        Some(())
    }

    /// "takes 5 damage at the start of each of its turns".
    pub fn during(&mut self, on: Occasion, is_on_my_turn: bool) -> Option<()> {
        let is_a_hold = |at: &usize| {
            self.items.status(*at).is_some_and(|it| it.conditions.contains(Condition::Grappled) || !it.name.is_empty())
        };
        let in_place = |at: &usize| self.items.0[*at].parent == self.parent;
        let known = (self.sentence.extended.map(|(at, _)| at))
            .or(self.sentence.opened.filter(in_place))
            .or(self.status.filter(is_a_hold).filter(in_place));
        let status = match known {
            Some(status) => status,
            // Without a save or a duration, nothing would ever end it.
            None if self.parent == Parent::None && !self.sentence.has_duration => return None,
            None => self.open(false)?,
        };
        if is_on_my_turn {
            self.gaps.caveat("What comes on each of its turns comes on the victim's.");
        }
        if known.is_none() || self.sentence.guards == self.items.0[status].guards {
            self.sentence.guards.clear();
        }
        self.sentence.outside_turn = Some(std::mem::replace(&mut self.parent, Parent::During(status, on)));
        self.sentence.is_about_me = Some(self.items.0[status].is_on_me);
        Some(())
    }

    pub fn until(&mut self, endings: &[Until]) -> Option<()> {
        let sentence = &self.sentence;
        let is_unfinished = |at: &usize| self.items.status(*at).is_some_and(|it| it.until.is_empty());
        if sentence.has_skipped && !sentence.opened.as_ref().is_some_and(is_unfinished) {
            self.gaps.leave_out(sentence.span.clone());
            return Some(());
        }
        // "This reduction lasts for an hour" is not about a status from before, if the sentence has done anything else.
        let is_only_an_ending = self.items.0.len() == sentence.first_item;
        let host = sentence.extended.map(|(at, _)| at);
        let ongoing = if let Parent::During(at, _) = self.parent { Some(at) } else { None };
        let at = sentence.opened.or(ongoing).or(host.or(self.status).filter(|_| is_only_an_ending))?;
        self.items.status_mut(at)?.until.extend_from_slice(endings);
        Some(())
    }

    /// Damage ends the sleep or the charm, but not a poison that came with it.
    pub fn wakes(&mut self) -> Option<()> {
        let at = self.status?;
        let status = self.items.status_mut(at)?;
        let sleep = Set::of([Condition::Unconscious]);
        if !status.conditions.contains(Condition::Unconscious) || status.conditions == sleep {
            status.until.push(Until::Damaged);
            return Some(());
        }
        status.conditions = status.conditions - sleep;
        let until = [status.until.as_slice(), &[Until::Damaged]].concat();
        let asleep = Status { conditions: sleep, until, only_while: status.only_while, ..Status::default() };
        self.items.0.push(Item { effect: apply(asleep), ..self.items.0[at].clone() });
        Some(())
    }

    /// Borrows what a spell of the catalogue does to those who fail its save.
    pub fn as_spell(&mut self, name: &str, context: Context) -> Option<()> {
        let spell = &context.catalog.spell(name)?.ability;
        let Effect::Save(cast) = spell.effects.iter().find(|it| matches!(it, Effect::Save(_)))? else { return None };
        let status =
            cast.fail.iter().find_map(|it| if let Effect::Apply(status) = it { Some(&**status) } else { None })?;
        let dc = self.items.save_mut(self.last_save?)?.dc.clone();
        let mut status: Status = with_numbers(status, &[("spell_dc", dc)])?;
        status.until.retain(|until| !self.sentence.has_duration && matches!(until, Until::Rounds(_)));
        let name = std::mem::take(&mut status.name);
        self.gaps.caveat(format!("It works on its victim as {} is played, without concentration.", spell.name));
        self.has(status)?;
        self.items.status_mut(self.status?)?.name = if name.is_empty() { spell.name.clone() } else { name };
        Some(())
    }

    pub fn retch(&mut self, damage: u16, dc: i32, context: Context) -> Option<()> {
        self.items.swallowing()?;
        let (bonus, fail) =
            (context.creature.save_bonus(Score::Con).into(), vec![Effect::Remove(SWALLOWED.to_owned())]);
        let check = AbilityCheck { bonus, dc: dc.into(), plus_spell_level: false, success: Vec::new(), fail };
        let hurt = [Check::TargetHolds(SWALLOWED.to_owned()), Check::WoundedThisTurn(damage.into())];
        let retch = trigger(Occasion::Damaged, hurt, [Effect::Check(check)]);
        self.companions.push(Ability { name: "Retch".to_owned(), cost: vec![Cost::OncePerTurn], ..retch });
        self.gaps.caveat("Only the one who hurt it from inside is spat out.");
        Some(())
    }
}

fn merge(status: &mut Status, new: Status) {
    status.name = if new.name.is_empty() { std::mem::take(&mut status.name) } else { new.name };
    status.conditions |= new.conditions;
    status.modifiers.extend(new.modifiers.into_iter().filter(|it| !status.modifiers.contains(it)).collect::<Vec<_>>());
    status.grants.extend(new.grants);
    status.until.extend(new.until);
    status.on_end.extend(new.on_end);
}
