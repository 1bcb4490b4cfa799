//! Damage, healing, dropping and dying.

use super::effects::Act;
use super::{Dice, Ending, Event, Fight, Harm, Moment, Observer, Scene, Seat, Tactics};
use crate::core::model::{DamageMode, DamageType, Occasion, Quality, Set, Tag, Word};
use crate::core::rules::damage::{self, Response};
use crate::core::rules::dying::{self, DeathSaves, Life};

/// What rerolling 1s and 2s does to a mean whose dice are unknown.
const REROLLED_MEAN_FACTOR: f32 = 1.15;
/// Far past any hit point maximum. It keeps stacked multipliers finite.
const MOST_SCALED: f32 = 1e6;
/// Means are fractions, so a creature this close to 0 hit points is at 0.
const ROUNDING_DUST: f32 = 1e-3;

/// The typed parts of one hit.
#[derive(Clone, Copy)]
pub struct Packet {
    parts: [f32; DamageType::ALL.len()],
    kinds: Set<DamageType>,
}

impl Packet {
    pub const EMPTY: Self = Self { parts: [0.0; DamageType::ALL.len()], kinds: Set::EMPTY };

    pub fn kinds(&self) -> Set<DamageType> {
        self.kinds
    }

    pub fn total(&self) -> f32 {
        self.kinds.iter().map(|kind| self.parts[kind.index()]).sum()
    }

    fn add(&mut self, kind: DamageType, amount: f32) {
        self.parts[kind.index()] += amount;
        self.kinds.insert(kind);
    }

    pub(super) fn scale(&mut self, factor: f32, mode: DamageMode) {
        if factor != 1.0 {
            for kind in self.kinds.iter() {
                self.parts[kind.index()] = damage::scaled(self.parts[kind.index()], factor, mode).min(MOST_SCALED);
            }
        }
    }

    pub(super) fn reduce(&mut self, mut amount: f32) {
        for kind in self.kinds.iter() {
            amount = damage::absorb(&mut self.parts[kind.index()], amount);
        }
    }
}

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    /// Adds damage to the moment's packet.
    pub(super) fn gather(&mut self, harms: &[Harm], roller: Seat, target: Seat, reroll: u8, moment: &mut Moment) {
        for harm in harms {
            let scene = Scene { user: roller, target: Some(target), subject: roller, moment };
            if self.view().all_hold(&harm.only_if, &scene) {
                let amount = self.harm_amount(harm, roller, moment.critical, reroll);
                moment.damage.add(harm.kind.unwrap_or(moment.main_type), amount.max(0.0));
            }
        }
    }

    #[inline]
    fn harm_amount(&mut self, harm: &Harm, roller: Seat, critical: bool, reroll: u8) -> f32 {
        let amount = &harm.amount;
        if self.plan.mode == DamageMode::Rolled && !amount.dice.is_empty() {
            let first = self.roll(amount, roller, reroll);
            return if critical { first + self.roll(amount, roller, reroll) - amount.constant } else { first };
        }
        let plain = if critical { harm.mean + harm.critical_extra } else { harm.mean };
        if reroll == 0 || harm.critical_extra == 0.0 {
            return plain;
        }
        if amount.dice.is_empty() {
            return plain * REROLLED_MEAN_FACTOR;
        }
        let dice = amount.dice.iter().map(|dice| dice.count as f32 * damage::rerolled_mean(dice.sides, reroll.into()));
        dice.sum::<f32>() * if critical { 2.0 } else { 1.0 } + amount.constant
    }

    /// SRD 5.1, Damage Rolls: what hurts several targets at once is rolled once.
    pub(super) fn gather_for_area(&mut self, harms: &[Harm], act: &Act, target: Seat) -> Moment {
        let mut moment = Moment::caused_by(act);
        let is_shared = self.plan.mode == DamageMode::Rolled
            && act.tags.contains(Tag::Area)
            && harms.iter().all(|harm| harm.only_if.is_empty());
        let origin = harms.as_ptr().addr();
        match self.state.field.shared_damage {
            Some((rolled_for, packet)) if is_shared && rolled_for == origin => moment.damage = packet,
            _ => self.gather(harms, act.source, target, 0, &mut moment),
        }
        if is_shared {
            self.state.field.shared_damage = Some((origin, moment.damage));
        }
        moment
    }

    pub(super) fn damage_outright(&mut self, harms: &[Harm], act: &Act, target: Seat) {
        let mut moment = self.gather_for_area(harms, act, target);
        self.deal(act, target, &mut moment);
    }

    pub(super) fn deal(&mut self, act: &Act, target: Seat, moment: &mut Moment) {
        if moment.damage.kinds.is_empty() || !self.state.field.present.contains(target) {
            return;
        }
        let source = act.source;
        moment.damage.scale(act.scale, self.plan.mode);
        self.fire(Occasion::Incoming, target, Some(source), moment);
        let before_defences = moment.damage.total();
        let kinds = moment.damage.kinds;
        let dealt = self.apply_defences(target, moment);

        let fighter = &mut self.state[target];
        let had_temp_hp = fighter.temp_hp > 0.0;
        let through = damage::absorb(&mut fighter.temp_hp, dealt);
        let hp = (fighter.hp - through).max(0.0);
        self.see(Event::Damage { source, target, dealt, before_defences, kinds, hp });
        if dealt <= 0.0 {
            return;
        }
        self.lose_hp(target, through, source, moment);
        if self.state[target].life == Life::Dead {
            return;
        }
        self.fire(Occasion::Damaged, target, Some(source), moment);
        self.end_on(target, Ending::Damaged);
        if had_temp_hp && self.state[target].temp_hp <= 0.0 {
            self.end_on(target, Ending::TempHpGone);
        }
        if self.state[target].sustained > 0 {
            self.keep_concentration(target, dealt);
        }
    }

    /// Leaves in the packet what gets through, and returns its total.
    fn apply_defences(&self, target: Seat, moment: &mut Moment) -> f32 {
        let (defences, resisted) = (&self.profile(target).defences, self.state[target].standing.resist);
        let packet = &mut moment.damage;
        let mut total = 0.0;
        for kind in packet.kinds.iter() {
            let mut response = Response::of(defences, kind, moment.tags);
            response.resistant |= resisted.contains(kind);
            let part = &mut packet.parts[kind.index()];
            *part = response.apply(*part, self.plan.mode);
            total += *part;
            packet.kinds.set(kind, *part > 0.0);
        }
        total
    }

    fn lose_hp(&mut self, seat: Seat, amount: f32, source: Seat, moment: &mut Moment) {
        let fighter = &mut self.state[seat];
        match fighter.life {
            Life::Dead => {}
            Life::Up if fighter.hp - amount > ROUNDING_DUST => fighter.hp -= amount,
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
                    life => fighter.life = life,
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
            self.leave_the_fight(seat);
        }
    }

    pub(super) fn leave_the_fight(&mut self, seat: Seat) {
        self.state[seat].life = Life::Dead;
        self.state.disengage(seat);
        self.end_statuses(seat, |_, _| true);
        self.state[seat].hp = 0.0;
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

    fn wake(&mut self, seat: Seat) {
        self.state[seat].life = Life::Up;
        self.state[seat].death_saves = DeathSaves::default();
        self.refresh(seat);
        self.apply(self.plan.prone, seat, seat);
    }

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
