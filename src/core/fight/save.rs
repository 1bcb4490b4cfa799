//! Saving throws and checks.

use super::command::Deed;
use super::moment::Act;
use super::{CheckOp, D20Test, Dice, Event, Fight, Moment, Observer, Purpose, SaveOp, Seat, Tactics, View};
use crate::core::model::{Condition, Occasion, Quality, Score, Set, Skill, Tag, Word};
use crate::core::rules::d20::{self, Edge};
use crate::core::rules::dying::Life;
use crate::core::rules::{conditions, damage};

/// A save that fails by this much is botched.
const BOTCH: i32 = 5;

/// How a save went.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    /// There is none if it failed without a roll, or if the game master ruled on it.
    pub total: Option<i32>,
    pub saved: bool,
    is_botched: bool,
}

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    pub(super) fn force_save(&mut self, save: &SaveOp, act: &Act, target: Seat, outer: &mut Moment) {
        if self.state[target].life == Life::Dead {
            return;
        }
        let dc = save.dc + if save.plus_damage { outer.damage.total() as i32 } else { 0 };
        let score = self.view().score_for(target, save);
        let mut moment = Moment { score: Some(score), goal: dc, ..Moment::caused_by(act) };
        let Attempt { total, saved, is_botched } =
            self.roll_save(target, Purpose::Save, Some(act.source), save.against, &mut moment);
        self.see(Event::Save { seat: target, score, total, dc: Some(dc), saved });
        let share = self.view().share_after_save(target, score, saved, save.half);
        if share > 0.0 && !save.damage.is_empty() {
            self.damage_outright(&save.damage, share, act, target);
        }
        self.run(if saved { &save.success } else { &save.fail }, act, target, outer);
        if is_botched {
            self.run(&save.botch, act, target, outer);
        }
    }

    /// A save that the game master calls for. Returns whether it succeeded.
    pub(super) fn save_as_told(
        &mut self,
        seat: Seat,
        score: Score,
        dc: Option<i32>,
        against: Set<Condition>,
        moment: Moment,
    ) -> bool {
        let mut moment = Moment { score: Some(score), goal: dc.unwrap_or(i32::MIN / 4), ..moment };
        let Attempt { total, saved, .. } = self.roll_save(seat, Purpose::Save, None, against, &mut moment);
        self.see(Event::Save { seat, score, total, dc, saved });
        saved
    }

    pub(super) fn keep_concentration(&mut self, seat: Seat, damage: f32) {
        if !self.is_postponed(seat, |_| Deed::KeepConcentration { damage: damage as u32 }) {
            self.roll_to_keep_concentration(seat, damage);
        }
    }

    pub(super) fn roll_to_keep_concentration(&mut self, seat: Seat, damage: f32) {
        if self.state[seat].sustained == 0 {
            return;
        }
        let dc = d20::concentration_dc(damage).min(self.plan.procedure.highest_concentration_dc);
        let mut moment =
            Moment { tags: Set::of([Tag::Concentration]), score: Some(Score::Con), goal: dc, ..Moment::NONE };
        let Attempt { total, saved, .. } = self.roll_save(seat, Purpose::Concentration, None, Set::EMPTY, &mut moment);
        self.see(Event::Concentration { seat, total, dc, kept: saved });
        if !saved {
            self.end_concentration(seat);
        }
    }

    /// The moment gives the DC, and the score unless it is a death save. `against` is what a failure would impose.
    pub(super) fn roll_save(
        &mut self,
        seat: Seat,
        purpose: Purpose,
        other: Option<Seat>,
        against: Set<Condition>,
        moment: &mut Moment,
    ) -> Attempt {
        let (view, fighter) = (self.view(), &self.state[seat]);
        let held = fighter.standing.conditions;
        if moment.score.is_some_and(|score| conditions::fails_save(held, score)) {
            moment.total = i32::MIN / 2;
            self.fire(Occasion::WouldFail, seat, other, moment);
            return Attempt { total: None, saved: moment.succeeded, is_botched: !moment.succeeded };
        }
        if let Some(score) = moment.score {
            let edges = view.save_edges(seat, score, against, moment.tags);
            moment.advantage |= edges.advantage();
            moment.disadvantage |= edges.disadvantage();
            moment.total =
                view.save_bonus(seat, score) + view.cover_for_save(seat, score, other.unwrap_or(seat), moment.tags);
        }
        moment.disadvantage |= view.exhaustion_of(seat).hampers_saves;
        self.fire(Occasion::Save, seat, other, moment);
        let is_ruled = self.roll_d20(seat, purpose, other, moment);
        if moment.total < moment.goal && !is_ruled {
            self.fire(Occasion::WouldFail, seat, other, moment);
        }
        let saved = moment.succeeded || moment.total >= moment.goal;
        let is_botched = !saved && moment.total <= moment.goal - BOTCH;
        Attempt { total: (!is_ruled).then_some(moment.total), saved, is_botched }
    }

    /// Adds the die to the moment's total. Returns whether the game master ruled on the outcome instead.
    pub(super) fn roll_d20(
        &mut self,
        roller: Seat,
        purpose: Purpose,
        other: Option<Seat>,
        moment: &mut Moment,
    ) -> bool {
        let Moment { cause, score, goal, foretold, .. } = *moment;
        let bonus = moment.total.saturating_sub(self.view().exhaustion_of(roller).penalty);
        let edge = Edge::new(moment.advantage, moment.disadvantage);
        let test = D20Test { roller, purpose, cause, other, score, bonus, edge, goal };
        let rolled = if foretold > 0 { test.showing(foretold) } else { self.dice.d20(&test) };
        let least = if rolled.is_ruled { i32::MIN } else { moment.least_total };
        (moment.d20, moment.total) = (rolled.face, rolled.total.max(least));
        rolled.is_ruled
    }

    pub(super) fn make_check(&mut self, check: &CheckOp, act: &Act, target: Seat, outer: &mut Moment) {
        let level = self.view().spell_level(outer).filter(|_| check.plus_spell_level);
        let (seat, dc) = (act.actor, check.dc + level.map_or(0, i32::from));
        let total = self.roll_check(seat, Moment { total: check.bonus, goal: dc, ..Moment::caused_by(act) });
        self.see(Event::Check { seat, score: None, skill: None, total, dc: Some(dc) });
        self.run(if total >= dc { &check.success } else { &check.fail }, act, target, outer);
    }

    pub(super) fn check_as_told(&mut self, seat: Seat, score: Score, skill: Option<Skill>, edge: Edge) {
        let profile = self.profile(seat);
        let bonus = skill.map_or(profile.modifiers[score.index()], |skill| profile.skills[skill.index()]);
        let total =
            self.roll_check(seat, Moment { total: bonus, score: Some(score), skill, ..Moment::with_edge(edge) });
        self.see(Event::Check { seat, score: Some(score), skill, total, dc: None });
    }

    /// The moment gives the bonus and the DC.
    pub(super) fn roll_check(&mut self, seat: Seat, mut moment: Moment) -> i32 {
        moment.disadvantage |= conditions::hampers_checks(self.state[seat].standing.conditions)
            || self.view().exhaustion_of(seat).hampers_checks;
        self.fire(Occasion::Check, seat, None, &mut moment);
        self.roll_d20(seat, Purpose::Check, None, &mut moment);
        moment.total
    }
}

impl View<'_> {
    pub fn save_bonus(self, seat: Seat, score: Score) -> i32 {
        let fighter = &self.state[seat];
        let mind = fighter.true_form.filter(|form| form.keeps_mind && score >= Score::Int);
        self.plan[mind.map_or(fighter.profile, |form| form.profile)].saves[score.index()]
    }

    /// The better of the scores that a save allows.
    pub fn score_for(self, seat: Seat, save: &SaveOp) -> Score {
        let is_better = |&other: &Score| self.save_bonus(seat, other) > self.save_bonus(seat, save.score);
        save.other_score.filter(is_better).unwrap_or(save.score)
    }

    /// The edges of a save, before any trigger.
    pub fn save_edges(self, seat: Seat, score: Score, against: Set<Condition>, tags: Set<Tag>) -> d20::Edges {
        let fighter = &self.state[seat];
        let advantage = fighter.standing.save_advantage.contains(score)
            || fighter.standing.save_advantage_against.intersects(against)
            || tags.contains(Tag::Magical) && fighter.is(Quality::MagicResistant)
            || score == Score::Dex && self.is_dodging(seat);
        d20::Edges::new(advantage, conditions::hampers_save(fighter.standing.conditions, score))
    }

    /// The share of some damage that a creature takes after its save.
    pub fn share_after_save(self, seat: Seat, score: Score, saved: bool, for_half: bool) -> f32 {
        damage::share_after_save(saved, for_half, score == Score::Dex && self.state[seat].is(Quality::Evasive))
    }
}
