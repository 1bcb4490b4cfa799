//! Decides what to do with an action, a bonus action or a legendary action.

use super::Ai;
use super::menu::Interest;
use super::note::Kind;
use super::search::BY_RULE;
use super::survey::{Pick, Survey};
use crate::core::fight::{Choice, Decision, Economy, MoveId, Seat, Seats, View, Window};
use crate::core::model::Condition;
use crate::core::rules::d20;

fn value(pick: Option<Pick>) -> f32 {
    pick.map_or(0.0, |pick| pick.value)
}

impl Ai {
    /// Whether there is plainly nothing left to decide this turn.
    #[inline(always)]
    pub(super) fn is_done(&self, view: View, actor: Seat) -> bool {
        let (turn, me) = (&view.state.field.turn, &view.state[actor]);
        let courses = self.menus[me.profile.index()].courses | me.standing.grants;
        turn.actions == 0 && !(turn.bonus && courses.contains(Economy::Bonus)) && !courses.contains(Economy::Free)
    }

    /// Against the only foe in question, the only option needs no weighing, and nor does the one just weighed.
    #[inline(always)]
    pub(super) fn carry_on(&self, view: View, actor: Seat, options: &[MoveId], among: Seats) -> Option<Choice> {
        let target = among.first().filter(|&it| among.skipping(1).is_empty() && view.state[it].is_up)?;
        let repeated = view.state.field.turn.last_strike.filter(|(what, foe)| *foe == target && options.contains(what));
        let id = if let &[only] = options { only } else { repeated?.0 };
        let (what, me) = (&view.plan[id], &view.state[actor]);
        let is_still_there = me.is_plain && me.engaged.contains(target) && what.aim.filter.is_empty();
        let is_legal = self.notes[id.index()].kind == Kind::Strike
            && (is_still_there || view.targets(actor, what).contains(target));
        is_legal.then_some(Choice::new(id, target))
    }

    #[inline(never)]
    pub(super) fn take_aim(
        &self,
        view: View,
        actor: Seat,
        options: &[MoveId],
        among: Seats,
        luck: u64,
    ) -> Option<Choice> {
        Survey::new(self, view, actor, luck).best_of(options, among).map(|pick| pick.choice)
    }

    #[inline(never)]
    pub(super) fn decide(&self, view: View, actor: Seat, window: Window, luck: u64) -> Option<Decision> {
        let survey = Survey::new(self, view, actor, luck);
        if let Some(staple) =
            survey.menu.staple.filter(|_| window == Window::Turn && survey.me.standing.grants.is_empty())
        {
            let pick = survey.pick(staple, Seats::ALL).filter(|pick| pick.value > 0.0);
            return survey.instead_of_acting(pick).or(use_of(pick));
        }
        let only = |economy| use_of(survey.best(economy, Interest::All));
        match window {
            Window::Turn => survey.take_turn().or_else(|| only(Economy::Free)),
            Window::Legendary => only(Economy::Legendary),
            Window::Lair => only(Economy::Lair),
        }
    }
}

fn use_of(pick: Option<Pick>) -> Option<Decision> {
    pick.map(|pick| Decision::Use(pick.choice))
}

impl Survey<'_> {
    fn take_turn(&self) -> Option<Decision> {
        if self.view.state.field.turn.actions == 0 {
            return use_of(self.best(Economy::Bonus, Interest::All));
        }
        let lead = self.best(Economy::Bonus, Interest::Leading);
        if lead.is_some_and(|lead| lead.value >= BY_RULE && self.is_no_rival_to_spells(lead)) {
            return use_of(lead);
        }
        let action = self.best(Economy::Action, Interest::All);
        if let Some(lead) = lead.filter(|&lead| self.goes_first(lead, action)) {
            // A bonus action that follows the action may be the better one.
            let bonus = self.best(Economy::Bonus, Interest::Following);
            if value(bonus) <= lead.value {
                return use_of(Some(lead));
            }
        }
        self.instead_of_acting(action).or(use_of(action)).or_else(|| use_of(self.best(Economy::Bonus, Interest::All)))
    }

    fn is_no_rival_to_spells(&self, pick: Pick) -> bool {
        let what = &self.view.plan[pick.choice.what];
        what.spell_level.is_none() && !what.needs_concentration
    }

    /// Whether the bonus action should come before the action.
    fn goes_first(&self, best: Pick, action: Option<Pick>) -> bool {
        let plan = self.view.plan;
        let Some(main) = action else { return best.value >= BY_RULE };
        let (first, second) = (&plan[best.choice.what], &plan[main.choice.what]);
        if first.spell_level.is_some() && second.spell_level.is_some_and(|level| level > 0) {
            let beside = |economy| value(self.best(economy, Interest::Modest));
            return best.value + beside(Economy::Action) > main.value + beside(Economy::Bonus);
        }
        if first.needs_concentration && second.needs_concentration {
            return best.value > main.value;
        }
        let note = &self.ai.notes[best.choice.what.index()];
        // A druid casts first, and then turns into a bear.
        let would_end_casting = note.changes_form && second.spell_level.is_some();
        best.value >= BY_RULE || note.kind == Kind::Cure || note.typical_damage == 0.0 && !would_end_casting
    }

    /// Breaking free or closing in, if that is worth more than the best action.
    #[inline(always)]
    fn instead_of_acting(&self, best: Option<Pick>) -> Option<Decision> {
        let (view, menu, to_beat) = (self.view, self.menu, value(best));
        if let Some(grip) = view.grip_on(self.actor) {
            let chance = d20::success_chance(
                view.profile(self.actor).bonus_to_escape(&view.plan[grip.status]),
                view.plan[grip.status].escape_dc,
            );
            let burden = if self.me.has(Condition::Restrained) { 0.6 * self.threat(self.actor) } else { 1e-6 };
            if chance * burden * (self.rounds_left() - 1.0).max(0.1) > to_beat {
                return Some(Decision::Escape);
            }
        }
        let is_feeble = |pick: Pick| {
            0.4 * menu.melee_damage > pick.value.max(self.ai.notes[pick.choice.what.index()].typical_damage)
        };
        let wants_melee = self.me.crowd == 0 && best.map_or(menu.can_harm, is_feeble);
        let none_in_reach = || !self.reach().in_melee(view, Economy::Action).intersects(view.state.field.up);
        (wants_melee && none_in_reach() && view.can_close_in(self.actor)).then_some(Decision::Close)
    }
}
