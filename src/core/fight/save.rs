//! Saving throws.

use super::effects::Act;
use super::{Dice, Event, Fight, Moment, Observer, SaveOp, Seat, Tactics};
use crate::core::model::{Occasion, Quality, Score, Tag, Word};
use crate::core::rules::d20::{self, Edge};
use crate::core::rules::dying::Life;
use crate::core::rules::{conditions, damage};

/// A save's total, unless it failed without a roll, and whether it succeeded.
type Attempt = (Option<i32>, bool);

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    pub(super) fn force_save(&mut self, save: &SaveOp, act: &Act, target: Seat, outer: &mut Moment) {
        if !self.state.field.present.contains(target) {
            return;
        }
        let dc = save.dc + if save.plus_damage { outer.damage.total() as i32 } else { 0 };
        let (total, saved) = self.roll_save(target, save.score, dc, Some(act));
        self.see(Event::Save { seat: target, score: save.score, total, dc, saved });
        let is_evasive = save.score == Score::Dex && self.state[target].is(Quality::Evasive);
        let share = damage::share_after_save(saved, save.half, is_evasive);
        if share > 0.0 && !save.damage.is_empty() {
            let mut moment = self.gather_for_area(&save.damage, act, target);
            moment.damage.scale(share, self.plan.mode);
            self.deal(act, target, &mut moment);
        }
        if self.state[target].life != Life::Dead {
            self.run(if saved { &save.success } else { &save.fail }, act, target, outer);
        }
    }

    pub(super) fn keep_concentration(&mut self, seat: Seat, damage: f32) {
        let dc = d20::concentration_dc(damage);
        let (total, kept) = self.roll_save(seat, Score::Con, dc, None);
        self.see(Event::Concentration { seat, total, dc, kept });
        if !kept {
            self.end_concentration(seat);
        }
    }

    fn roll_save(&mut self, seat: Seat, score: Score, dc: i32, cause: Option<&Act>) -> Attempt {
        let fighter = &self.state[seat];
        let mut moment = Moment { score: Some(score), goal: dc, ..cause.map_or(Moment::NONE, Moment::caused_by) };
        let other = cause.map(|act| act.source);
        let rolls = !conditions::fails_save(fighter.standing.conditions, score);
        if rolls {
            moment.advantage = fighter.standing.save_advantage.contains(score)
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
    pub(super) fn roll_d20_to_save(&mut self, seat: Seat, other: Option<Seat>, moment: &mut Moment) -> u32 {
        self.fire(Occasion::Save, seat, other, moment);
        let d20 = Edge::new(moment.advantage, moment.disadvantage).roll(|| self.dice.roll(seat, 20));
        moment.total = moment.total.saturating_add(d20 as i32);
        if moment.total < moment.goal {
            self.fire(Occasion::WouldFail, seat, other, moment);
        }
        d20
    }

    fn save_bonus(&self, seat: Seat, score: Score) -> i32 {
        let fighter = &self.state[seat];
        let mind = fighter.true_form.filter(|form| form.keeps_mind && score >= Score::Int);
        self.plan[mind.map_or(fighter.profile, |form| form.profile)].saves[score.index()]
    }
}
