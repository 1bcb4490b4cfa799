//! Damage, from its dice to its defences.

use super::moment::Act;
use super::{DamagePart, Dice, Ending, Event, Fight, Moment, Move, Observer, Purpose, Scene, Seat, Sum, Tactics};
use crate::core::model::{Condition, DamageMode, DamageType, Occasion, Quality, Set, Tag, Word};
use crate::core::rules::damage::{self, LowDice, Response};
use crate::core::rules::dying::Life;
use crate::core::rules::greater;

/// What rerolling 1s and 2s does to a mean whose dice are unknown.
const REROLLED_MEAN_FACTOR: f32 = 1.15;

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    /// Adds damage to the moment's packet.
    pub(super) fn gather(
        &mut self,
        harms: &[DamagePart],
        roller: Seat,
        target: Seat,
        low_dice: LowDice,
        moment: &mut Moment,
    ) {
        for harm in harms {
            let scene = Scene { user: roller, target: Some(target), subject: roller, moment };
            if self.view().all_hold(&harm.only_if, &scene) {
                let sum = Sum { roller, purpose: Purpose::Damage, cause: moment.cause, amount: &harm.amount, low_dice };
                let amount = self.harm_amount(harm, &sum, moment.critical);
                moment.damage.add(harm.kind.unwrap_or(moment.main_type), greater(amount, 0.0));
            }
        }
    }

    /// Lets whoever rolled the damage have the last word on it. The main type takes up any difference.
    pub(super) fn settle_damage(&mut self, roller: Seat, moment: &mut Moment) {
        let packet = &mut moment.damage;
        let more = self.dice.settle(roller, Purpose::Damage, moment.cause, packet.total) - packet.total;
        if more < 0.0 {
            packet.reduce(-more);
        } else if more > 0.0 {
            let main = Some(moment.main_type).filter(|&kind| packet.kinds.contains(kind));
            packet.add_any(main.or(packet.kinds.iter().next()), more);
        }
    }

    fn harm_amount(&mut self, harm: &DamagePart, sum: &Sum, critical: bool) -> f32 {
        let (amount, low_dice) = (&harm.amount, sum.low_dice);
        if self.plan.mode == DamageMode::Rolled && !amount.dice.is_empty() {
            let first = self.dice.sum(sum);
            let doubles = critical && harm.critical_extra != 0.0;
            return match (doubles, self.plan.procedure.maximises_criticals) {
                (false, _) => first,
                (true, false) => first + self.dice.sum(sum) - amount.constant,
                (true, true) => first + harm.critical_extra,
            };
        }
        let plain = harm.mean_of(critical);
        if low_dice == LowDice::AS_ROLLED || harm.critical_extra == 0.0 {
            return plain;
        }
        if amount.dice.is_empty() {
            return plain * REROLLED_MEAN_FACTOR;
        }
        let dice = amount.dice.iter().map(|dice| dice.count as f32 * low_dice.mean(dice.sides));
        let is_rolled_twice = critical && !self.plan.procedure.maximises_criticals;
        plain + (dice.sum::<f32>() - amount.dice_mean()) * if is_rolled_twice { 2.0 } else { 1.0 }
    }

    /// Deals a share of some damage that needs no attack roll.
    #[inline(never)]
    pub(super) fn damage_outright(&mut self, harms: &[DamagePart], share: f32, act: &Act, target: Seat) {
        let mut moment = Moment::caused_by(act);
        if self.plan.mode == DamageMode::Rolled && act.tags.contains(Tag::Area) {
            self.gather_for_area(harms, act, target, &mut moment);
        } else {
            self.gather_outright(harms, act, target, &mut moment);
        }
        moment.damage.scale(share, self.plan.mode);
        self.deal(act, target, &mut moment);
    }

    fn gather_outright(&mut self, harms: &[DamagePart], act: &Act, target: Seat, moment: &mut Moment) {
        self.gather(harms, act.source, target, LowDice::AS_ROLLED, moment);
        if act.boost > 0.0
            && let Some(kind) = moment.damage.kinds.iter().next()
        {
            moment.damage.add(kind, act.boost);
        }
        self.settle_damage(act.source, moment);
    }

    /// SRD 5.1, Damage Rolls: what hurts several targets at once is rolled once.
    #[inline(never)]
    fn gather_for_area(&mut self, harms: &[DamagePart], act: &Act, target: Seat, moment: &mut Moment) {
        let (origin, is_shared) = (harms.as_ptr().addr(), harms.iter().all(|harm| harm.only_if.is_empty()));
        match self.state.field.shared_damage {
            Some((rolled_for, packet)) if is_shared && rolled_for == origin => moment.damage = packet,
            _ => self.gather_outright(harms, act, target, moment),
        }
        if is_shared {
            self.state.field.shared_damage = Some((origin, moment.damage));
        }
    }

    #[inline(always)]
    pub(super) fn deal(&mut self, act: &Act, target: Seat, moment: &mut Moment) {
        moment.damage.scale(act.scale, self.plan.mode);
        self.inflict(Some(act.source), target, moment);
        if self.plan.remembers_blows {
            self.state.field.last_blow = moment.damage;
        }
    }

    /// `source` is who is behind the damage, if anyone is.
    pub(super) fn inflict(&mut self, source: Option<Seat>, target: Seat, moment: &mut Moment) {
        if moment.damage.is_empty() || self.state[target].life == Life::Dead {
            return;
        }
        if !moment.ignores_defences {
            self.fire(Occasion::Incoming, target, source, moment);
        }
        if moment.damage.is_empty() || self.state[target].life == Life::Dead {
            // Someone else has taken it, or what it set off has killed the target first.
            return;
        }
        let (before_defences, kinds) = (moment.damage.total(), moment.damage.kinds);
        let is_guarded = self.view().is_guarded(target, kinds);
        let dealt = if is_guarded && !moment.ignores_defences {
            self.apply_defences(source, target, moment)
        } else {
            before_defences
        };

        let fighter = &mut self.state[target];
        let had_temp_hp = fighter.temp_hp > 0.0;
        let through = if had_temp_hp { damage::absorb(&mut fighter.temp_hp, dealt) } else { dealt };
        let hp = greater(fighter.hp - through, 0.0);
        self.see(Event::Damage { source: source.unwrap_or(target), target, dealt, before_defences, kinds, hp });
        if dealt <= 0.0 {
            return;
        }
        self.lose_hp(target, through, source, moment);
        if self.state[target].life == Life::Dead {
            return;
        }
        if self.is_heard(Occasion::Damaged, target) {
            let (turn, (before, when)) = (self.state.field.turn.number, self.state.details[target].wounded);
            self.state.details[target].wounded = (dealt + if when == turn { before } else { 0.0 }, turn);
            self.fire(Occasion::Damaged, target, source, moment);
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
    fn apply_defences(&self, source: Option<Seat>, target: Seat, moment: &mut Moment) -> f32 {
        let packet = &mut moment.damage;
        let mut total = packet.untyped;
        for kind in packet.kinds.iter() {
            let response = self.view().response(source, target, kind, moment.tags);
            let part = &mut packet.parts[kind.index()];
            *part = response.apply(*part, self.plan.mode);
            total += *part;
            packet.kinds.set(kind, *part > 0.0);
        }
        packet.total = total;
        total
    }
}

impl super::View<'_> {
    /// Whether a creature's defences have anything to say about any of these types.
    pub fn is_guarded(self, seat: Seat, kinds: Set<DamageType>) -> bool {
        let standing = &self.state[seat].standing;
        kinds.intersects(self.profile(seat).guarded | standing.resist | standing.immune | standing.vulnerable)
    }

    /// A move's tags as this creature uses it now.
    pub fn tags_of(self, user: Seat, what: &Move) -> Set<Tag> {
        let is_enchanted = self.state[user].is(Quality::MagicalWeapons) && what.tags.contains(Tag::Weapon);
        if is_enchanted { what.tags | Set::of([Tag::Magical]) } else { what.tags }
    }

    /// How a creature takes one type of damage now.
    pub fn response(self, source: Option<Seat>, seat: Seat, kind: DamageType, tags: Set<Tag>) -> Response {
        let (fighter, standing) = (&self.state[seat], &self.state[seat].standing);
        let has_its_own = !standing.loses_defences.contains(kind);
        let own =
            if has_its_own { Response::of(&self.profile(seat).defences, kind, tags) } else { Response::default() };
        let is_ignored = source.is_some_and(|it| self.state[it].standing.ignores_resistance.contains(kind));
        let is_stone = kind == DamageType::Poison && fighter.has(Condition::Petrified);
        Response {
            immune: own.immune || standing.immune.contains(kind) || is_stone,
            resistant: (own.resistant || standing.resist.contains(kind)) && !is_ignored,
            vulnerable: own.vulnerable || standing.vulnerable.contains(kind),
        }
    }
}
