//! Puts a turn together: what to do with the action and the bonus action, and in which order.

use super::candidate::{Candidate, Chooser, IN_VAIN};
use super::choose::Filter;
use super::figures::Estimates;
use super::policy::Policy;
use super::prune::{Shortlists, is_outdone};
use crate::core::fight::{Choice, Decision, Economy, Op, Seat, View, Window};
use crate::core::model::{Condition, Preference, Quality, Tag};
use crate::core::rules::d20;

/// A decision is explained with this many that came near it.
const ALTERNATIVES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Alternative {
    pub decision: Decision,
    pub grounds: Grounds,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grounds {
    /// In points of damage, less its price.
    Worth(f32),
    /// A habit or a rule of thumb calls for it.
    Habit,
    /// It is what the creature was doing, and nothing has changed.
    Unchanged,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reasoning {
    pub chosen: Alternative,
    /// The best others that would have taken the same kind of action. One may be the same move on another target.
    pub rejected: Vec<Alternative>,
}

impl From<Candidate<'_>> for Alternative {
    fn from(candidate: Candidate) -> Self {
        Self {
            decision: Decision::Use(candidate.choice()),
            grounds: if candidate.is_by_rule() { Grounds::Habit } else { Grounds::Worth(candidate.value) },
        }
    }
}

fn value(candidate: Option<Candidate>) -> f32 {
    candidate.map_or(0.0, |it| it.value)
}

impl<'a> Chooser<'a> {
    pub fn decide(&self, window: Window, lists: &Shortlists) -> Option<Alternative> {
        let best = |economy| self.best_of_shortlist(lists, economy, Filter::All).map(Alternative::from);
        match window {
            Window::Turn if self.valuer.view.state.field.turn.actions > 0 => {
                self.open_the_turn(lists).or_else(|| best(Economy::Bonus))
            }
            Window::Turn => best(Economy::Bonus).or_else(|| best(Economy::Free)),
            Window::Legendary => best(Economy::Legendary),
            Window::Lair => best(Economy::Lair),
        }
    }

    /// What to do while the action is unspent.
    fn open_the_turn(&self, lists: &Shortlists) -> Option<Alternative> {
        if self.takes_off() {
            return Some(Alternative { decision: Decision::TakeOff, grounds: Grounds::Habit });
        }
        // One who is slowed has the action or the bonus action, so no habit may spend the turn on the lesser.
        let is_slowed = self.valuer.view.state[self.valuer.actor].is(Quality::Slowed);
        let set_up = self.best_of_shortlist(lists, Economy::Bonus, Filter::SetUp);
        let set_up = set_up.filter(|it| !(is_slowed && it.is_by_rule()));
        let is_sure = |it: &Candidate| it.is_by_rule() && it.what.spell_level.is_none();
        if let Some(first) = set_up.filter(|it| is_sure(it) && !self.marks(it)) {
            return Some(first.into());
        }
        let action = self.best_of_shortlist(lists, Economy::Action, Filter::All);
        let set_up = set_up.and_then(|bonus| self.where_the_action_goes(bonus, action));
        let first = set_up.filter(|bonus| is_sure(bonus) || self.goes_first(*bonus, action, lists));
        first.map(Alternative::from).or_else(|| self.instead_of_acting(action)).or(action.map(Alternative::from))
    }

    /// Whether it singles a foe out for later attacks, as Hex and a Vow of Enmity do.
    fn marks(&self, Candidate { what, .. }: &Candidate) -> bool {
        let needs_no_roll = what.ops.iter().all(|op| matches!(op, Op::Apply(_) | Op::Myself(_)));
        let is_a_mark = what.ops.iter().filter_map(Op::status).any(|it| self.valuer.view.plan[it].mark);
        what.aim.is_hostile() && !what.aim.is_area() && (is_a_mark || needs_no_roll)
    }

    /// A mark goes on the foe that is about to be struck, and waits if it cannot.
    fn where_the_action_goes(&self, bonus: Candidate<'a>, action: Option<Candidate>) -> Option<Candidate<'a>> {
        let struck = action.filter(|it| !self.valuer.is_friend(it.target) && !it.what.aim.is_area());
        match struck.filter(|it| self.marks(&bonus) && it.target != bonus.target) {
            Some(struck) => self.aimed_at(bonus, struck.target).filter(|it| it.value > 0.0),
            None => Some(bonus),
        }
    }

    /// Whether a bonus action should come before the best action, which it may rule out.
    fn goes_first(&self, bonus: Candidate, action: Option<Candidate>, lists: &Shortlists) -> bool {
        let (plan, strength) = (self.valuer.view.plan, self.valuer.strength(self.valuer.actor));
        // A bonus attack that can only follow the action is not on offer yet.
        if bonus.value < strength.follow_up {
            return false;
        }
        let Some(action) = action else { return true };
        if self.valuer.view.rule_each_other_out(bonus.what, action.what) {
            let with_the_bonus =
                bonus.value + value(self.best_of_shortlist(lists, Economy::Action, Filter::NoLevelledSpell));
            return with_the_bonus
                > action.value + value(self.best_of_shortlist(lists, Economy::Bonus, Filter::NoSpell));
        }
        let is_slowed = self.valuer.view.state[self.valuer.actor].is(Quality::Slowed);
        if is_slowed || bonus.what.needs_concentration && action.what.needs_concentration {
            return bonus.value > action.value;
        }
        // A druid casts first, and then turns into a bear.
        let changes_form = bonus.what.ops.iter().filter_map(Op::status).any(|status| !plan[status].forms.is_empty());
        !(changes_form && action.what.spell_level.is_some())
    }

    fn takes_off(&self) -> bool {
        let (valuer, view, actor) = (&self.valuer, self.valuer.view, self.valuer.actor);
        let me = &view.state[actor];
        let is_worth_leaving = || !me.is_engaged() || valuer.of_room_to_shoot(actor) > valuer.cost_of_leaving(false);
        !me.is_airborne()
            && likes_the_air(view, valuer.estimates, valuer.policy, actor)
            && view.speed(actor) > 0.0
            && is_worth_leaving()
    }

    /// Breaking free, closing in or stepping back, if that is worth more than the best action.
    fn instead_of_acting(&self, action: Option<Candidate>) -> Option<Alternative> {
        let options = [(Decision::Escape, self.of_escaping()), (Decision::Close, self.of_closing_in(action))];
        let better = options.into_iter().find(|&(_, worth)| worth > value(action));
        let (decision, worth) =
            better.or_else(|| Some((Decision::StepBack, self.of_stepping_back(action))).filter(|it| it.1 > 0.0))?;
        Some(Alternative { decision, grounds: Grounds::Worth(worth) })
    }

    fn of_escaping(&self) -> f32 {
        let (view, actor) = (self.valuer.view, self.valuer.actor);
        let Some(grip) = view.grip_on(actor) else { return 0.0 };
        let status = &view.plan[grip.status];
        let chance = d20::success_chance(view.profile(actor).bonus_to_escape(status), status.escape_dc);
        // The round that it takes is lost either way.
        let later = (1.0 - 0.5 / self.valuer.outlook.rounds_that_count).max(0.0);
        (chance * later * -self.valuer.of_held(actor, &grip)).max(IN_VAIN / 2.0)
    }

    /// An action spent on running buys a round of melee in place of a round of shooting.
    fn of_closing_in(&self, action: Option<Candidate>) -> f32 {
        let (valuer, view, actor) = (&self.valuer, self.valuer.view, self.valuer.actor);
        let (strength, me) = (valuer.strength(actor), &view.state[actor]);
        let gain = match valuer.policy.for_creature(me.profile).preference {
            Some(Preference::Range) => 0.0,
            Some(Preference::Melee) => strength.melee,
            None => valuer.weights.closing * (strength.melee - strength.ranged) * valuer.outlook.rounds_left.min(1.0),
        };
        // One with nobody in reach of anything comes nearer, whatever it has.
        let is_stuck = action.is_none() && view.actions(actor).any(|castings| view.plan[castings[0]].is_an_attack());
        let worth = gain.max(f32::from(is_stuck) * IN_VAIN);
        let must_run = || {
            !view.foes_in_melee(actor, Economy::Action, view.profile(actor).has_reach).intersects(valuer.foes())
                && view.can_close_in(actor)
        };
        if !me.is_engaged() && worth > value(action) && must_run() { worth } else { 0.0 }
    }

    /// It costs no action, only the opportunity attacks.
    fn of_stepping_back(&self, action: Option<Candidate>) -> f32 {
        let (valuer, view, actor) = (&self.valuer, self.valuer.view, self.valuer.actor);
        let is_cramped =
            || action.is_some_and(|it| view.plan[it.opening.unwrap_or(it.what.id)].tags.contains(Tag::Attack));
        let can_step = view.state[actor].is_engaged() && view.profile(actor).improvises && view.speed(actor) > 0.0;
        if can_step && is_cramped() { valuer.of_room_to_shoot(actor) - valuer.cost_of_leaving(false) } else { 0.0 }
    }

    pub fn alternatives(&self, window: Window) -> Vec<Alternative> {
        let is_an_action =
            |it: &Candidate| matches!(it.what.economy, Economy::Action | Economy::Legendary | Economy::Lair);
        self.ranked(window, is_an_action).into_iter().map(Alternative::from).collect()
    }

    /// The best casting of each ability, the best first.
    fn ranked(&self, window: Window, is_wanted: impl Fn(&Candidate) -> bool) -> Vec<Candidate<'a>> {
        let (mut all, mut names) =
            (Vec::from_iter(self.candidates(window).filter(is_wanted)), std::collections::HashSet::new());
        all.sort_by(|one, other| other.value.total_cmp(&one.value));
        all.retain(|it| names.insert(it.what.name));
        all
    }

    pub fn explain(&self, window: Window, lists: &Shortlists) -> Option<Reasoning> {
        let (chosen, view, actor) = (self.decide(window, lists)?, self.valuer.view, self.valuer.actor);
        let what =
            if let Decision::Use(choice) = chosen.decision { Some(&self.valuer.view.plan[choice.what]) } else { None };
        let is_a_rival = |it: &Candidate| {
            what.map_or(it.what.economy == Economy::Action, |what| {
                it.what.economy == what.economy && it.what.name != what.name
            })
        };
        let is_free = matches!(chosen.decision, Decision::TakeOff | Decision::StepBack);
        let is_outdone = |it: &Candidate| is_outdone(view.plan, view.profile(actor), it.what);
        let mut rivals = self.ranked(window, |it| !is_free && is_a_rival(it) && !is_outdone(it));
        if let (Decision::Use(choice), Grounds::Worth(value)) = (chosen.decision, chosen.grounds) {
            rivals.extend(self.next_best_target(choice, value));
            rivals.sort_by(|one, other| other.value.total_cmp(&one.value));
        }
        let rejected = rivals.into_iter().take(ALTERNATIVES).map(Alternative::from).collect();
        Some(Reasoning { chosen, rejected })
    }

    fn next_best_target(&self, Choice { what, target, opening }: Choice, value: f32) -> Option<Candidate<'a>> {
        let view = self.valuer.view;
        let chosen = Candidate { what: &view.plan[what], target, opening, value };
        let mut options = chosen.what.steps().flat_map(|step| step.options.of(view.profile(self.valuer.actor)));
        let has_an_area = chosen.what.aim.is_area() || options.any(|&id| view.plan[id].aim.is_area());
        let foes = self.valuer.foes().without(target).only_if(!self.valuer.is_friend(target) && !has_an_area);
        foes.into_iter()
            .filter_map(|foe| self.aimed_at(chosen, foe))
            .filter(|it| it.value > 0.0)
            .reduce(Candidate::or_better)
    }
}

/// The air suits a flyer that can strike from there, or that has foes behind a front to get at.
pub fn likes_the_air(view: View, estimates: &Estimates, policy: &Policy, seat: Seat) -> bool {
    let it = &view.state[seat];
    let can_fly =
        view.profile(seat).flies && !view.plan[seat].is_grounded && !it.has(Condition::Prone) && !it.is_pinned();
    let foes_behind = || !view.sheltered(it.side.opposite()).is_empty();
    can_fly && !policy.for_creature(it.profile).stays_grounded && (estimates.of(it.profile).can_shoot || foes_behind())
}
