//! Decides what to do with an action, a bonus action or a legendary action.

use super::Ai;
use super::course::Interest;
use super::note::Kind;
use super::search::BY_RULE;
use super::survey::{Bid, Pick, Survey};
use crate::core::fight::{Decision, Economy, Ending, MoveId, Seat, View, Window};
use crate::core::model::Condition;
use crate::core::rules::{d20, greater};

/// Beside a bonus-action spell that raises the fallen, a spell that takes the action must come to this share of it.
const RIVAL: f32 = 0.9;

fn value(pick: Option<Pick>) -> f32 {
    pick.map_or(0.0, |pick| pick.value)
}

impl Ai {
    /// Whether there is plainly nothing left to decide this turn.
    #[inline(always)]
    pub(super) fn is_done(&self, view: View, actor: Seat) -> bool {
        let (turn, me) = (&view.state.field.turn, &view.state[actor]);
        let courses = self.menus[me.profile.index()].kinds | me.standing.grants;
        turn.actions == 0 && !(turn.bonus && courses.contains(Economy::Bonus)) && !courses.contains(Economy::Free)
    }

    /// Against a foe who is up, the only option needs no weighing, and nor does the one just weighed.
    #[inline(always)]
    pub(super) fn carry_on(&self, view: View, actor: Seat, options: &[MoveId], foe: Seat) -> Option<MoveId> {
        let repeated = || {
            let is_settled = !options.iter().any(|&option| self.note(option).needs_an_opening);
            view.state
                .field
                .turn
                .last_strike
                .filter(|(what, last)| *last == foe && is_settled && options.contains(what))
        };
        let id = if let &[only] = options { only } else { repeated()?.0 };
        let (what, note, me) = (&view.plan[id], self.note(id), &view.state[actor]);
        let is_still_there = me.is_plain & me.engaged.contains(foe) & what.aim.filter.is_empty();
        let is_legal = view.state[foe].is_up & (note.kind == Kind::Strike)
            && (is_still_there || view.targets(actor, what).contains(foe));
        is_legal.then_some(id)
    }
}

/// The turn in which no bonus action was worth taking before the action, and the actor's hit points then.
#[derive(Clone, Copy, PartialEq)]
pub struct Passed {
    turn: u16,
    hp: f32,
}

enum Opening<'a> {
    Bonus,
    Action(Option<Pick<'a>>),
}

fn use_of(pick: Option<Pick>) -> Option<Decision> {
    pick.map(|pick| Decision::Use(pick.choice()))
}

impl<'a> Survey<'a> {
    #[inline(always)]
    pub fn decide(&mut self, window: Window) -> Option<Decision> {
        if window == Window::Turn
            && self.view.state.field.turn.actions > 0
            && let Some(decision) = self.open_the_turn()
        {
            return Some(decision);
        }
        use_of(self.best_besides_the_action(window))
    }

    #[inline(never)]
    fn best_besides_the_action(&mut self, window: Window) -> Option<Pick<'a>> {
        match window {
            Window::Turn => {
                let interest = if self.memory.passed == Some(self.now()) { Interest::Following } else { Interest::All };
                self.best(Economy::Bonus, interest).or_else(|| self.best(Economy::Free, Interest::All))
            }
            Window::Legendary => self.best(Economy::Legendary, Interest::All),
            Window::Lair => self.best(Economy::Lair, Interest::All),
        }
    }

    /// What to do while the action is unspent.
    #[inline(always)]
    fn open_the_turn(&mut self) -> Option<Decision> {
        let lead = self.best(Economy::Bonus, Interest::Leading);
        let action = match lead.map(|lead| self.weigh_lead(lead)) {
            Some(Opening::Bonus) => return use_of(lead),
            Some(Opening::Action(action)) => action,
            None => self.best_action(),
        };
        let instead = self.instead_of_acting(action);
        if self.menu.kinds.contains(Economy::Bonus) {
            // Moving or breaking free may bring a foe within reach of a bonus action.
            self.memory.passed = (lead.is_none() && instead.is_none()).then(|| self.now());
        }
        instead.or(use_of(action))
    }

    fn now(&self) -> Passed {
        Passed { turn: self.view.state.field.turn.number, hp: self.me.hp }
    }

    #[inline(always)]
    fn best_action(&mut self) -> Option<Pick<'a>> {
        match &self.menu.staples[usize::from(self.me.crowd > 0)] {
            Some(note) if !self.me.standing.grants.contains(Economy::Action) => {
                let Bid { target, value } = self.bid(note, &self.view.plan[note.id]);
                (value > 0.0).then_some(Pick { note, target, opening: self.opening, value })
            }
            _ => self.search(0.0, Economy::Action, Interest::All),
        }
    }

    /// Whether the bonus action should come before the action.
    #[inline(never)]
    fn weigh_lead(&mut self, lead: Pick) -> Opening<'a> {
        let (plan, is_by_rule) = (self.view.plan, lead.value >= BY_RULE);
        let (first, note) = (&plan[lead.note.id], lead.note);
        let is_spell = first.spell_level.is_some();
        if is_by_rule && !is_spell && !first.needs_concentration {
            return Opening::Bonus;
        }
        let is_urgent = is_by_rule || note.kind == Kind::Cure || note.typical_damage == 0.0;
        // A bonus action that follows the action may be the better one.
        if (is_urgent || is_spell) && self.best_above(lead.value, Economy::Bonus, Interest::Following).is_none() {
            if first.needs_concentration || note.changes_form || !is_urgent {
                let action = self.best(Economy::Action, Interest::All);
                return if self.goes_first(lead, action, is_urgent) { Opening::Bonus } else { Opening::Action(action) };
            }
            let raises = note.kind == Kind::Cure && !self.view.state[lead.target].is_up;
            let floor = if raises || is_by_rule { RIVAL * lead.value } else { 0.0 };
            let rival = if is_spell { self.best_above(floor, Economy::Action, Interest::Grand) } else { None };
            if rival.is_none_or(|rival| self.is_worth_the_spell(lead, rival)) {
                return Opening::Bonus;
            }
            return Opening::Action(rival);
        }
        Opening::Action(self.best(Economy::Action, Interest::All))
    }

    fn goes_first(&mut self, lead: Pick, action: Option<Pick>, is_urgent: bool) -> bool {
        let Some(main) = action else { return lead.value >= BY_RULE };
        let (first, second) = (&self.view.plan[lead.note.id], &self.view.plan[main.note.id]);
        if first.spell_level.is_some() && second.spell_level.is_some_and(|level| level > 0) {
            return self.is_worth_the_spell(lead, main);
        }
        if first.needs_concentration && second.needs_concentration {
            return lead.value > main.value;
        }
        // A druid casts first, and then turns into a bear.
        is_urgent && (lead.value >= BY_RULE || !(lead.note.changes_form && second.spell_level.is_some()))
    }

    /// Whether a bonus-action spell and what may go beside it beat a spell that takes the action, and what may go beside that.
    fn is_worth_the_spell(&mut self, lead: Pick, rival: Pick) -> bool {
        let with_rival = rival.value + value(self.best(Economy::Bonus, Interest::Modest));
        lead.value > with_rival || self.best_above(with_rival - lead.value, Economy::Action, Interest::Modest).is_some()
    }

    /// Breaking free or closing in, if that is worth more than the best action.
    #[inline(always)]
    fn instead_of_acting(&mut self, best: Option<Pick>) -> Option<Decision> {
        if self.me.standing.endings.contains(Ending::Escape) && self.worth_of_escaping() > value(best) {
            return Some(Decision::Escape);
        }
        let is_feeble = |pick: Pick| 0.4 * self.menu.melee_damage > greater(pick.value, pick.note.typical_damage);
        let wants_melee = best.map_or(self.menu.can_harm, is_feeble) && self.me.crowd == 0;
        (wants_melee && self.must_close_in()).then_some(Decision::Close)
    }

    #[cold]
    fn worth_of_escaping(&mut self) -> f32 {
        let view = self.view;
        let Some(grip) = view.grip_on(self.actor).map(|grip| &view.plan[grip.status]) else { return 0.0 };
        let chance = d20::success_chance(view.profile(self.actor).bonus_to_escape(grip), grip.escape_dc);
        let burden = if self.me.has(Condition::Restrained) { 0.6 * self.threat(self.actor) } else { 1e-6 };
        chance * burden * (self.rounds_left() - 1.0).max(0.1)
    }

    #[inline(never)]
    fn must_close_in(&self) -> bool {
        let view = self.view;
        !view.foes_in_melee(self.actor, Economy::Action).intersects(view.state.field.up)
            && view.can_close_in(self.actor)
    }
}
