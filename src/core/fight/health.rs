//! Losing and regaining hit points, dropping and dying.

use super::{Dice, Ending, Event, Fight, Moment, Observer, Seat, Tactics};
use crate::core::model::{Occasion, Quality};
use crate::core::rules::dying::{self, DeathSaves, Life};

/// Means are fractions, so a creature this close to 0 hit points is at 0.
const ROUNDING_DUST: f32 = 1e-3;

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    #[inline(always)]
    pub(super) fn lose_hp(&mut self, seat: Seat, amount: f32, source: Seat, moment: &mut Moment) {
        let fighter = &mut self.state[seat];
        if fighter.life == Life::Up && fighter.hp - amount > ROUNDING_DUST {
            fighter.hp -= amount;
        } else {
            self.lose_more_than_is_left(seat, amount, source, moment);
        }
    }

    #[inline(never)]
    fn lose_more_than_is_left(&mut self, seat: Seat, amount: f32, source: Seat, moment: &mut Moment) {
        let fighter = &mut self.state[seat];
        match fighter.life {
            Life::Dead => {}
            Life::Up => {
                let excess = (amount - fighter.hp).max(0.0);
                fighter.hp = 0.0;
                if fighter.true_form.is_some() {
                    self.end_statuses(seat, |status, _| !status.forms.is_empty());
                    self.lose_hp(seat, excess, source, moment);
                } else {
                    self.reach_zero(seat, excess, source, moment);
                }
            }
            Life::Dying | Life::Stable if amount > 0.0 && self.plan[seat].makes_death_saves => {
                match fighter.death_saves.suffer(amount, fighter.max_hp, moment.critical) {
                    Life::Dead => self.kill(seat, Some(source)),
                    life => {
                        fighter.life = life;
                        let failures = fighter.death_saves.failures;
                        self.see(Event::Slipping { seat, failures });
                    }
                }
            }
            Life::Dying | Life::Stable => {}
        }
    }

    fn reach_zero(&mut self, seat: Seat, excess: f32, source: Seat, moment: &mut Moment) {
        (moment.succeeded, moment.cancelled) = (false, false);
        self.fire(Occasion::WouldDrop, seat, Some(source), moment);
        let fighter = &mut self.state[seat];
        if fighter.life != Life::Up || fighter.hp > 0.0 {
            return;
        }
        if moment.succeeded {
            fighter.hp = 1.0;
            return;
        }
        match dying::after_dropping(excess, fighter.max_hp, self.plan[seat].makes_death_saves) {
            Life::Dead if !moment.cancelled => self.kill(seat, Some(source)),
            life => {
                fighter.life = if life == Life::Dead { Life::Stable } else { life };
                self.see(Event::Dropped(seat));
                self.state.disengage(seat);
                self.refresh(seat);
                self.end_on(seat, Ending::HolderDrops);
                self.announce(Occasion::Dropped, seat, Some(source));
            }
        }
    }

    pub(super) fn kill(&mut self, seat: Seat, killer: Option<Seat>) {
        let life = std::mem::replace(&mut self.state[seat].life, Life::Dead);
        if life != Life::Dead {
            self.see(Event::Died(seat));
            if life == Life::Up {
                self.announce(Occasion::Dropped, seat, killer);
            }
            // A trigger may have brought it back.
            if self.state[seat].life == Life::Dead {
                self.leave_the_fight(seat);
                self.state[seat].hp = 0.0;
            }
        }
    }

    pub(super) fn leave_the_fight(&mut self, seat: Seat) {
        self.state[seat].life = Life::Dead;
        self.state.disengage(seat);
        self.end_statuses(seat, |_, _| true);
        self.refresh(seat);
    }

    pub(super) fn heal(&mut self, source: Seat, target: Seat, amount: f32) {
        let fighter = &mut self.state[target];
        let amount = amount.min(fighter.max_hp - fighter.hp);
        if fighter.life == Life::Dead || fighter.is(Quality::CannotHeal) || amount <= 0.0 {
            return;
        }
        fighter.hp += amount;
        let hp = fighter.hp;
        self.see(Event::Healed { source, target, amount, hp });
        if self.state[target].life != Life::Up {
            self.wake(target);
        }
    }

    pub(super) fn drain(&mut self, source: Seat, seat: Seat, amount: f32) {
        let fighter = &mut self.state[seat];
        if fighter.life == Life::Dead || amount <= 0.0 {
            return;
        }
        let max_hp = fighter.max_hp - amount;
        fighter.max_hp = if max_hp > ROUNDING_DUST { max_hp } else { 0.0 };
        fighter.hp = fighter.hp.min(fighter.max_hp);
        let max_hp = fighter.max_hp;
        self.see(Event::Drained { seat, max_hp });
        if max_hp == 0.0 && self.state[seat].true_form.is_some() {
            self.end_statuses(seat, |status, _| !status.forms.is_empty());
        } else if max_hp == 0.0 {
            self.kill(seat, Some(source));
        }
    }

    pub(super) fn knock_down(&mut self, source: Seat, seat: Seat) {
        if self.state[seat].life == Life::Up {
            self.lose_hp(seat, self.state[seat].hp, source, &mut Moment::default());
        }
    }

    pub(super) fn stabilize(&mut self, seat: Seat) {
        let fighter = &mut self.state[seat];
        if fighter.life == Life::Dying {
            (fighter.life, fighter.death_saves) = (Life::Stable, DeathSaves::default());
            self.see(Event::Stabilized(seat));
        }
    }

    pub(super) fn revive(&mut self, seat: Seat, hp: f32) {
        let (field, fighter) = (&self.state.field, &self.state[seat]);
        if fighter.life == Life::Dead && fighter.max_hp > 0.0 && !(field.gone | field.waiting).contains(seat) {
            self.state[seat].hp = hp.max(1.0).min(fighter.max_hp);
            self.see(Event::Revived(seat));
            self.wake(seat);
        }
    }

    fn wake(&mut self, seat: Seat) {
        self.state[seat].life = Life::Up;
        self.state[seat].death_saves = DeathSaves::default();
        let applied = self.state.field.statuses_applied;
        self.apply(self.plan.prone, seat, seat);
        // A new status has refreshed it already.
        if applied == self.state.field.statuses_applied {
            self.refresh(seat);
        }
    }

    #[inline(never)]
    pub(super) fn make_death_save(&mut self, seat: Seat) {
        let mut moment = Moment { goal: dying::DEATH_SAVE_DC, ..Moment::NONE };
        let d20 = self.roll_d20_to_save(seat, None, &mut moment);
        let total = if moment.succeeded { moment.total.max(moment.goal) } else { moment.total };
        let life = self.state[seat].death_saves.roll(d20, total);
        self.see(Event::DeathSave { seat, d20, total, life });
        match life {
            Life::Dead => self.kill(seat, None),
            Life::Up => {
                self.state[seat].hp = 1.0;
                self.wake(seat);
            }
            Life::Dying | Life::Stable => self.state[seat].life = life,
        }
    }
}
