//! Saving throws.

use super::effects::Act;
use super::{CheckOp, Dice, Event, Fight, Moment, Observer, SaveOp, Seat, Tactics};
use crate::core::model::{Condition, Occasion, Quality, Score, Set, Tag, Word};
use crate::core::rules::d20::{self, Edge};
use crate::core::rules::{conditions, damage};

/// A save that fails by this much is botched.
const BOTCH: i32 = 5;

/// A save's total, unless it failed without a roll, and whether it succeeded.
type Attempt = (Option<i32>, bool);

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    #[inline(never)]
    pub(super) fn force_save(&mut self, save: &SaveOp, act: &Act, target: Seat, outer: &mut Moment) {
        if !self.state[target].is_present {
            return;
        }
        let mut dc = save.dc;
        if save.plus_damage {
            std::hint::cold_path();
            dc += outer.damage.total() as i32;
        }
        let (total, saved) = self.roll_save(target, save.score, dc, Some((act, save.against)));
        self.see(Event::Save { seat: target, score: save.score, total, dc, saved });
        let is_evasive = save.score == Score::Dex && self.state[target].is(Quality::Evasive);
        let share = damage::share_after_save(saved, save.half, is_evasive);
        if share > 0.0 && !save.damage.is_empty() {
            self.damage_outright(&save.damage, share, act, target);
        }
        self.run(if saved { &save.success } else { &save.fail }, act, target, outer);
        if !save.botch.is_empty() && !saved && total.is_none_or(|total| total <= dc - BOTCH) {
            self.run(&save.botch, act, target, outer);
        }
    }

    pub(super) fn make_check(&mut self, check: &CheckOp, act: &Act, target: Seat, outer: &mut Moment) {
        let level = self.view().spell_level(outer).filter(|_| check.plus_spell_level);
        let (seat, dc) = (act.actor, check.dc + level.map_or(0, i32::from));
        let edge = Edge::new(false, conditions::hampers_checks(self.state[seat].standing.conditions));
        let total = edge.roll(|| self.dice.roll(seat, 20)) as i32 + check.bonus;
        self.see(Event::Check { seat, total, dc });
        self.run(if total >= dc { &check.success } else { &check.fail }, act, target, outer);
    }

    #[inline(never)]
    pub(super) fn keep_concentration(&mut self, seat: Seat, damage: f32) {
        let dc = d20::concentration_dc(damage);
        let (total, kept) = self.roll_save(seat, Score::Con, dc, None);
        self.see(Event::Concentration { seat, total, dc, kept });
        if !kept {
            self.end_concentration(seat);
        }
    }

    /// Without a cause and the conditions that it would impose, it is a save to keep concentrating.
    #[inline(always)]
    fn roll_save(&mut self, seat: Seat, score: Score, dc: i32, cause: Option<(&Act, Set<Condition>)>) -> Attempt {
        let fighter = &self.state[seat];
        let concentrating = || Moment { tags: Set::of([Tag::Concentration]), ..Moment::NONE };
        let mut moment = cause.map_or_else(concentrating, |(act, _)| Moment::caused_by(act));
        (moment.score, moment.goal) = (Some(score), dc);
        let other = cause.map(|(act, _)| act.source);
        let rolls = !conditions::fails_save(fighter.standing.conditions, score);
        if rolls {
            moment.advantage = fighter.standing.save_advantage.contains(score)
                || cause.is_some_and(|(_, against)| fighter.standing.save_advantage_against.intersects(against))
                || moment.tags.contains(Tag::Magical) && fighter.is(Quality::MagicResistant)
                || score == Score::Dex && self.view().is_dodging(seat);
            moment.disadvantage = conditions::hampers_save(fighter.standing.conditions, score);
            moment.total = self.save_bonus(seat, score);
            self.roll_d20_to_save(seat, other, &mut moment);
        } else {
            moment.total = i32::MIN / 2;
            self.fire(Occasion::WouldFail, seat, other, &mut moment);
        }
        (rolls.then_some(moment.total), moment.succeeded || moment.total >= dc)
    }

    /// Adds the die to the moment's total, with triggers before and after. Returns the die.
    #[inline(always)]
    pub(super) fn roll_d20_to_save(&mut self, seat: Seat, other: Option<Seat>, moment: &mut Moment) -> u32 {
        self.fire(Occasion::Save, seat, other, moment);
        moment.d20 = Edge::new(moment.advantage, moment.disadvantage).roll(|| self.dice.roll(seat, 20)) as u8;
        moment.total = moment.total.saturating_add(moment.d20.into());
        if moment.total < moment.goal {
            self.fire(Occasion::WouldFail, seat, other, moment);
        }
        moment.d20.into()
    }

    fn save_bonus(&self, seat: Seat, score: Score) -> i32 {
        let fighter = &self.state[seat];
        let mind = fighter.true_form.filter(|form| form.keeps_mind && score >= Score::Int);
        self.plan[mind.map_or(fighter.profile, |form| form.profile)].saves[score.index()]
    }
}
