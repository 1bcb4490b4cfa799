//! Damage, from its dice to its defences.

use super::effects::Act;
use super::{Dice, Ending, Event, Fight, Harm, Moment, Observer, Scene, Seat, Tactics};
use crate::core::model::{DamageMode, DamageType, Occasion, Set, Tag, Word};
use crate::core::rules::damage::{self, Response};
use crate::core::rules::dying::Life;
use crate::core::rules::{greater, lesser};

/// What rerolling 1s and 2s does to a mean whose dice are unknown.
const REROLLED_MEAN_FACTOR: f32 = 1.15;
/// Far past any hit point maximum. It keeps stacked multipliers finite.
const MOST_SCALED: f32 = 1e6;

/// The typed parts of one hit.
#[derive(Clone, Copy, Default)]
pub struct Packet {
    parts: [f32; DamageType::ALL.len()],
    kinds: Set<DamageType>,
    total: f32,
}

impl Packet {
    pub const EMPTY: Self = Self { parts: [0.0; DamageType::ALL.len()], kinds: Set::EMPTY, total: 0.0 };

    pub fn kinds(&self) -> Set<DamageType> {
        self.kinds
    }

    pub fn total(&self) -> f32 {
        self.total
    }

    pub fn total_of(&self, kinds: Set<DamageType>) -> f32 {
        (self.kinds & kinds).iter().map(|kind| self.parts[kind.index()]).sum()
    }

    /// Takes these types out, and returns what they came to.
    pub(super) fn take(&mut self, kinds: Set<DamageType>) -> f32 {
        let taken = self.total_of(kinds);
        kinds.iter().for_each(|kind| self.parts[kind.index()] = 0.0);
        self.total = self.total_of(self.kinds);
        taken
    }

    pub(super) fn add(&mut self, kind: DamageType, amount: f32) {
        self.parts[kind.index()] += amount;
        self.total += amount;
        self.kinds.insert(kind);
    }

    #[inline(always)]
    pub(super) fn scale(&mut self, factor: f32, mode: DamageMode) {
        if factor != 1.0 {
            self.scale_parts(factor, mode);
        }
    }

    #[inline(never)]
    fn scale_parts(&mut self, factor: f32, mode: DamageMode) {
        self.total = 0.0;
        for kind in self.kinds.iter() {
            let part = &mut self.parts[kind.index()];
            *part = lesser(damage::scaled(*part, factor, mode), MOST_SCALED);
            self.total += *part;
        }
    }

    pub(super) fn reduce(&mut self, mut amount: f32) {
        for kind in self.kinds.iter() {
            amount = damage::absorb(&mut self.parts[kind.index()], amount);
        }
        self.total = self.total_of(self.kinds);
    }
}

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    /// Adds damage to the moment's packet.
    #[inline(always)]
    pub(super) fn gather(&mut self, harms: &[Harm], roller: Seat, target: Seat, reroll: u8, moment: &mut Moment) {
        match harms {
            [only] if only.only_if.is_empty() => self.add_harm(only, roller, reroll, moment),
            _ => self.gather_those_that_apply(harms, roller, target, reroll, moment),
        }
    }

    #[inline(never)]
    pub(super) fn gather_those_that_apply(
        &mut self,
        harms: &[Harm],
        roller: Seat,
        target: Seat,
        reroll: u8,
        moment: &mut Moment,
    ) {
        for harm in harms {
            let scene = Scene { user: roller, target: Some(target), subject: roller, moment };
            if self.view().all_hold(&harm.only_if, &scene) {
                self.add_harm(harm, roller, reroll, moment);
            }
        }
    }

    #[inline(always)]
    fn add_harm(&mut self, harm: &Harm, roller: Seat, reroll: u8, moment: &mut Moment) {
        let amount = self.harm_amount(harm, roller, moment.critical, reroll);
        moment.damage.add(harm.kind.unwrap_or(moment.main_type), greater(amount, 0.0));
    }

    #[inline(always)]
    fn harm_amount(&mut self, harm: &Harm, roller: Seat, critical: bool, reroll: u8) -> f32 {
        if self.plan.mode == DamageMode::Average && reroll == 0 {
            return harm.mean_of(critical);
        }
        self.rolled_or_rerolled(harm, roller, critical, reroll)
    }

    #[inline(never)]
    fn rolled_or_rerolled(&mut self, harm: &Harm, roller: Seat, critical: bool, reroll: u8) -> f32 {
        let amount = &harm.amount;
        if self.plan.mode == DamageMode::Rolled && !amount.dice.is_empty() {
            let first = self.roll(amount, roller, reroll);
            let doubles = critical && harm.critical_extra != 0.0;
            return if doubles { first + self.roll(amount, roller, reroll) - amount.constant } else { first };
        }
        let plain = harm.mean_of(critical);
        if reroll == 0 || harm.critical_extra == 0.0 {
            return plain;
        }
        if amount.dice.is_empty() {
            return plain * REROLLED_MEAN_FACTOR;
        }
        let dice = amount.dice.iter().map(|dice| dice.count as f32 * damage::rerolled_mean(dice.sides, reroll.into()));
        dice.sum::<f32>() * if critical { 2.0 } else { 1.0 } + amount.constant
    }

    /// Deals a share of some damage that needs no attack roll.
    #[inline(never)]
    pub(super) fn damage_outright(&mut self, harms: &[Harm], share: f32, act: &Act, target: Seat) {
        let mut moment = Moment::caused_by(act);
        if self.plan.mode == DamageMode::Rolled && act.tags.contains(Tag::Area) {
            self.gather_for_area(harms, act, target, &mut moment);
        } else {
            self.gather(harms, act.source, target, 0, &mut moment);
        }
        if act.boost > 0.0
            && let Some(kind) = moment.damage.kinds.iter().next()
        {
            moment.damage.add(kind, act.boost);
        }
        moment.damage.scale(share, self.plan.mode);
        self.deal(act, target, &mut moment);
    }

    /// SRD 5.1, Damage Rolls: what hurts several targets at once is rolled once.
    #[inline(never)]
    fn gather_for_area(&mut self, harms: &[Harm], act: &Act, target: Seat, moment: &mut Moment) {
        let (origin, is_shared) = (harms.as_ptr().addr(), harms.iter().all(|harm| harm.only_if.is_empty()));
        match self.state.field.shared_damage {
            Some((rolled_for, packet)) if is_shared && rolled_for == origin => moment.damage = packet,
            _ => self.gather(harms, act.source, target, 0, moment),
        }
        if is_shared {
            self.state.field.shared_damage = Some((origin, moment.damage));
        }
    }

    #[inline(always)]
    pub(super) fn deal(&mut self, act: &Act, target: Seat, moment: &mut Moment) {
        self.inflict(act, target, moment);
        if self.plan.remembers_blows {
            self.state.field.last_blow = moment.damage;
        }
    }

    #[inline(always)]
    fn inflict(&mut self, act: &Act, target: Seat, moment: &mut Moment) {
        if moment.damage.kinds.is_empty() || !self.state[target].is_present {
            return;
        }
        let source = act.source;
        moment.damage.scale(act.scale, self.plan.mode);
        self.fire(Occasion::Incoming, target, Some(source), moment);
        let (before_defences, kinds) = (moment.damage.total(), moment.damage.kinds);
        let is_guarded = kinds.intersects(self.profile(target).guarded | self.state[target].standing.resist);
        let dealt = if is_guarded { self.apply_defences(target, moment) } else { before_defences };

        let fighter = &mut self.state[target];
        let had_temp_hp = fighter.temp_hp > 0.0;
        let through = if had_temp_hp { damage::absorb(&mut fighter.temp_hp, dealt) } else { dealt };
        let hp = greater(fighter.hp - through, 0.0);
        self.see(Event::Damage { source, target, dealt, before_defences, kinds, hp });
        if dealt <= 0.0 {
            return;
        }
        self.lose_hp(target, through, source, moment);
        if self.state[target].life == Life::Dead {
            return;
        }
        if self.is_heard(Occasion::Damaged, target) {
            let (turn, (before, when)) = (self.state.field.turn.number, self.state.sundries[target].wounded);
            self.state.sundries[target].wounded = (dealt + if when == turn { before } else { 0.0 }, turn);
            self.fire(Occasion::Damaged, target, Some(source), moment);
        }
        self.end_on(target, Ending::Damaged);
        if had_temp_hp && self.state[target].temp_hp <= 0.0 {
            self.end_on(target, Ending::TempHpGone);
        }
        if self.state[target].sustained > 0 {
            self.keep_concentration(target, dealt);
        }
    }

    /// Leaves in the packet what gets through, and returns its total.
    #[inline(never)]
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
        packet.total = total;
        total
    }
}
