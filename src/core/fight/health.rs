//! Losing and regaining hit points, dropping and dying.

use super::{Dice, Ending, Event, Fight, Moment, Observer, Purpose, Seat, Tactics};
use crate::core::model::{Occasion, Quality, Set, Tag};
use crate::core::rules::dying::{self, DeathSaves, Life};

/// Means are fractions, so a creature this close to 0 hit points is at 0.
const ROUNDING_DUST: f32 = 1e-3;

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    #[inline(always)]
    pub(super) fn lose_hp(&mut self, seat: Seat, amount: f32, source: Option<Seat>, moment: &mut Moment) {
        let fighter = &mut self.state[seat];
        if fighter.life == Life::Up && fighter.hp - amount > ROUNDING_DUST {
            fighter.hp -= amount;
        } else {
            self.lose_more_than_is_left(seat, amount, source, moment);
        }
    }

    #[inline(never)]
    fn lose_more_than_is_left(&mut self, seat: Seat, amount: f32, source: Option<Seat>, moment: &mut Moment) {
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
                    Life::Dead => self.kill(seat, source),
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

    fn reach_zero(&mut self, seat: Seat, excess: f32, source: Option<Seat>, moment: &mut Moment) {
        (moment.succeeded, moment.cancelled) = (false, false);
        self.fire(Occasion::WouldDrop, seat, source, moment);
        let is_spared = std::mem::take(&mut moment.cancelled);
        let fighter = &mut self.state[seat];
        if fighter.life != Life::Up || fighter.hp > 0.0 {
            return;
        }
        if moment.succeeded {
            fighter.hp = 1.0;
            return;
        }
        match dying::after_dropping(excess, fighter.max_hp, self.plan[seat].makes_death_saves) {
            Life::Dead if !is_spared => self.kill(seat, source),
            life => self.fall(seat, if life == Life::Dead { Life::Stable } else { life }, source),
        }
    }

    fn fall(&mut self, seat: Seat, life: Life, source: Option<Seat>) {
        self.state[seat].life = life;
        self.see(Event::Dropped(seat));
        self.state.disengage(seat);
        self.refresh(seat);
        self.end_on(seat, Ending::HolderDrops);
        self.announce(Occasion::Dropped, seat, source);
    }

    /// The game master's word, which nothing resists. Any hit points raise the dead and bring back the fled.
    pub(super) fn set_hp(&mut self, seat: Seat, hp: f32) {
        let fighter = &mut self.state.fighters[seat];
        fighter.max_hp = fighter.max_hp.max(hp.min(1.0));
        fighter.hp = hp.min(fighter.max_hp);
        match fighter.life {
            Life::Up if hp > 0.0 => {}
            Life::Up if fighter.true_form.is_some() => self.end_statuses(seat, |status, _| !status.forms.is_empty()),
            Life::Up => match dying::after_dropping(0.0, fighter.max_hp, self.plan[seat].makes_death_saves) {
                Life::Dead => self.kill(seat, None),
                life => self.fall(seat, life, None),
            },
            _ if hp > 0.0 && !self.state.field.waiting.contains(seat) => {
                (fighter.life, fighter.death_saves) = (Life::Up, DeathSaves::default());
                self.state.field.gone.remove(seat);
                self.refresh(seat);
            }
            Life::Dying | Life::Stable | Life::Dead => {}
        }
    }

    /// SRD 5.1, Temporary Hit Points: they do not add up.
    pub(super) fn give_temp_hp(&mut self, seat: Seat, amount: f32) {
        if amount > self.state[seat].temp_hp {
            self.lose_temp_hp(seat);
            self.state[seat].temp_hp = amount;
        }
        self.see(Event::TempHp { seat, amount: self.state[seat].temp_hp });
    }

    pub(super) fn lose_temp_hp(&mut self, seat: Seat) {
        self.state[seat].temp_hp = 0.0;
        self.end_on(seat, Ending::TempHpGone);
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
        if fighter.life == Life::Dead || amount <= 0.0 {
            return;
        }
        if fighter.is(Quality::CannotHeal) {
            return self.see(Event::CannotHeal(target));
        }
        fighter.hp += amount;
        let hp = fighter.hp;
        self.see(Event::Healed { source, target, amount, hp });
        self.end_on(target, Ending::Healed);
        if self.state[target].life != Life::Up {
            self.wake(target);
        }
    }

    pub(super) fn renew(&mut self, seat: Seat, hp: f32) {
        if self.state[seat].life == Life::Up {
            (self.state[seat].hp, self.state[seat].max_hp) = (hp, hp);
            self.see(Event::Renewed { seat, hp });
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
            self.lose_hp(seat, self.state[seat].hp, Some(source), &mut Moment::default());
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
        self.state.details[seat].has_been_raised = true;
        let applied = self.state.field.statuses_applied;
        self.apply_status(self.plan.prone, seat, seat);
        // A new status has refreshed it already.
        if applied == self.state.field.statuses_applied {
            self.refresh(seat);
        }
    }

    pub(super) fn roll_death_save(&mut self, seat: Seat) {
        if self.state[seat].life != Life::Dying {
            return;
        }
        let mut moment = Moment { goal: dying::DEATH_SAVE_DC, tags: Set::of([Tag::DeathSave]), ..Moment::NONE };
        let attempt = self.roll_save(seat, Purpose::DeathSave, None, Set::EMPTY, &mut moment);
        let total = if attempt.saved { moment.total.max(moment.goal) } else { moment.total };
        let life = self.state[seat].death_saves.roll(moment.d20.into(), total);
        self.see(Event::DeathSave { seat, total: attempt.total, saves: self.state[seat].death_saves, life });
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
