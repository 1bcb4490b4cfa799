//! What a party carries between fights, and what it gets back.

use super::remedy::Remedy;
use crate::core::fight::{Carried, Dice, Outcome, Plan, Profile, Purpose, Refill, Seat, Sum, View};
use crate::core::model::{Creature, DamageMode, Encounter, Member, Rest, Score};
use crate::core::rules::damage::LowDice;
use crate::core::rules::dying::Life;
use crate::dice::Amount;

/// Between fights, healing is spent on heroes below this share of their hit points. A caster's highest slots are
/// spent only below the second.
const HURT: f32 = 0.75;
const BADLY_HURT: f32 = 0.25;
/// SRD 5.1, Arcane Recovery and Natural Recovery.
const HIGHEST_RECOVERED: u8 = 5;
/// For a hero whose stat block has no hit dice.
const USUAL_DIE: u32 = 8;

/// What does not change over a day.
pub struct Party {
    heroes: Vec<Hero>,
    /// As the first fight begins.
    fresh: Vec<(Seat, Carried)>,
    mode: DamageMode,
}

struct Hero {
    max_hp: f32,
    /// The sides of each, smallest first.
    hit_dice: Vec<u32>,
    constitution: f32,
    /// As [`Carried::spent`].
    stocks: Vec<Resource>,
    recovery: u8,
    rest_healing: Option<Amount>,
    regains_slot: u8,
    /// Cheapest first.
    remedies: Vec<Remedy>,
}

struct Resource {
    /// 0 unless it needs a rest.
    size: u16,
    slot_level: Option<u8>,
    is_short: bool,
    short_rest_gives: u16,
}

impl Hero {
    fn new(creature: &Creature, plan: &Plan, profile: &Profile) -> Self {
        let dice = creature.hit_dice.iter().filter_map(|formula| formula.literal().ok()).flat_map(|amount| amount.dice);
        let mut hit_dice: Vec<_> = dice.flat_map(|dice| (0..dice.count).map(move |_| dice.sides)).collect();
        if hit_dice.is_empty() {
            hit_dice = vec![USUAL_DIE; (creature.level as usize).max(1)];
        }
        hit_dice.sort_unstable();
        let stocks = profile.pools.iter().map(|&pool| Resource {
            size: if matches!(plan[pool].refill, Refill::After(_)) { plan[pool].size } else { 0 },
            slot_level: plan[pool].slot_level,
            is_short: plan[pool].refill == Refill::After(Rest::ShortRest),
            short_rest_gives: plan[pool].regained_in(Rest::ShortRest),
        });
        let stocks: Vec<_> = stocks.collect();
        let moves = profile.moveset.actions.iter().flatten().map(|&id| &plan[id]);
        let mut remedies: Vec<_> = moves.filter_map(|what| Remedy::of(what, plan, profile)).collect();
        let slot_level = |remedy: &Remedy| stocks[remedy.stock].slot_level;
        remedies.sort_by(|one, other| slot_level(one).cmp(&slot_level(other)).then(other.heals.total_cmp(&one.heals)));
        Self {
            max_hp: profile.max_hp,
            hit_dice,
            constitution: creature.modifier(Score::Con) as f32,
            stocks,
            recovery: creature.casting.recovery,
            rest_healing: profile.rest_healing.clone(),
            regains_slot: profile.regains_slot,
            remedies,
        }
    }

    fn is_highest_slot(&self, stock: &Resource) -> bool {
        stock.slot_level.is_some() && self.stocks.iter().all(|other| other.slot_level <= stock.slot_level)
    }
}

impl Party {
    /// The party's groups come first in `encounter`.
    pub fn new(encounter: &Encounter, plan: &Plan) -> Self {
        let members = plan.party.into_iter().zip(encounter.members());
        let hero = |(seat, member): (Seat, Member)| {
            Hero::new(&encounter.groups[member.group].creature, plan, &plan[plan[seat].profile])
        };
        let start = View { plan, state: &plan.start };
        let fresh = plan.party.into_iter().map(|seat| (seat, start.carried(seat))).collect();
        Self { heroes: members.map(hero).collect(), fresh, mode: plan.mode }
    }

    pub fn sets_out(&self) -> PartyToday<'_> {
        let upkeep = self.heroes.iter().map(|hero| Upkeep {
            hit_dice: hero.hit_dice.len(),
            can_recover: true,
            can_regain_slot: true,
        });
        PartyToday { party: self, conditions: self.fresh.clone(), upkeep: upkeep.collect() }
    }

    /// Whether anyone has slots, and whether anyone has other uses.
    pub fn has_slots_and_uses(&self) -> (bool, bool) {
        let stocks = || self.heroes.iter().flat_map(|hero| &hero.stocks).filter(|stock| stock.size > 0);
        (stocks().any(|stock| stock.slot_level.is_some()), stocks().any(|stock| stock.slot_level.is_none()))
    }
}

/// The party in the course of one day.
pub struct PartyToday<'a> {
    party: &'a Party,
    conditions: Vec<(Seat, Carried)>,
    upkeep: Vec<Upkeep>,
}

/// What only rests use up.
struct Upkeep {
    hit_dice: usize,
    can_recover: bool,
    can_regain_slot: bool,
}

/// The shares that the party has left. The dead have nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reserves {
    pub hp: f32,
    pub hit_dice: f32,
    /// Weighted by their level.
    pub slots: f32,
    /// Each feature counts alike, whatever its number of uses.
    pub uses: f32,
}

impl PartyToday<'_> {
    pub fn conditions(&self) -> &[(Seat, Carried)] {
        &self.conditions
    }

    pub fn dead(&self) -> usize {
        self.conditions.iter().filter(|(_, it)| it.life == Life::Dead).count()
    }

    pub fn reserves(&self) -> Reserves {
        // Each is what is left, and what there was.
        let mut sums = [(0.0, 0.0); 4];
        for ((hero, (_, carried)), upkeep) in self.party.heroes.iter().zip(&self.conditions).zip(&self.upkeep) {
            let alive = f32::from(carried.life != Life::Dead);
            let mut add = |to: usize, left: f32, whole: f32| sums[to] = (sums[to].0 + alive * left, sums[to].1 + whole);
            add(0, carried.hp, hero.max_hp);
            add(1, upkeep.hit_dice as f32, hero.hit_dice.len() as f32);
            for (stock, &spent) in hero.stocks.iter().zip(&carried.spent).filter(|(stock, _)| stock.size > 0) {
                let (left, size) = (f32::from(stock.size.saturating_sub(spent)), f32::from(stock.size));
                match stock.slot_level.map(f32::from) {
                    Some(level) => add(2, level * left, level * size),
                    None => add(3, left / size, 1.0),
                }
            }
        }
        let [hp, hit_dice, slots, uses] = sums.map(|(left, whole)| if whole > 0.0 { left / whole } else { 0.0 });
        Reserves { hp, hit_dice, slots, uses }
    }

    /// Takes stock at the end of a fight.
    pub fn leave(&mut self, view: View, outcome: Outcome) {
        for (seat, carried) in &mut self.conditions {
            *carried = view.carried(*seat);
            if outcome == Outcome::Defeat {
                carried.life = Life::Dead;
            }
        }
    }

    /// The fallen get up with 1 hit point, the party rests if it may, and the hurt are tended.
    pub fn recover(&mut self, short_rest: bool, dice: &mut impl Dice) {
        for (_, carried) in self.conditions.iter_mut().filter(|(_, it)| it.life != Life::Dead) {
            (carried.life, carried.hp) = (Life::Up, carried.hp.max(1.0));
        }
        if short_rest {
            // What the rest brings back costs nothing, and saves hit dice.
            while self.tend(|_, stock| if stock.is_short { 1.0 } else { 0.0 }) {}
            self.rest(dice);
        }
        while self.tend(|hero, stock| if hero.is_highest_slot(stock) { BADLY_HURT } else { HURT }) {}
        for ((hero, (_, carried)), upkeep) in self.party.heroes.iter().zip(&mut self.conditions).zip(&mut self.upkeep) {
            regain_slot(hero, carried, upkeep);
        }
    }

    fn rest(&mut self, dice: &mut impl Dice) {
        let living = self.party.heroes.iter().zip(&self.conditions).filter(|(_, (_, it))| it.life != Life::Dead);
        let songs = living.filter_map(|(hero, _)| hero.rest_healing.as_ref());
        let song = songs.max_by(|one, other| one.mean().total_cmp(&other.mean()));
        let heroes = self.party.heroes.iter().zip(&mut self.conditions).zip(&mut self.upkeep);
        for ((hero, (seat, carried)), upkeep) in heroes.filter(|((_, (_, it)), _)| it.life != Life::Dead) {
            let roll = |sides| match self.party.mode {
                DamageMode::Average => (sides + 1) as f32 / 2.0,
                DamageMode::Rolled => dice.roll(*seat, sides, Purpose::Healing) as f32,
            };
            let hit_dice = upkeep.hit_dice;
            spend_hit_dice(hero, carried, upkeep, roll);
            if let Some(amount) = song.filter(|_| upkeep.hit_dice < hit_dice) {
                let sum =
                    Sum { roller: *seat, purpose: Purpose::Healing, cause: None, amount, low_dice: LowDice::AS_ROLLED };
                let healed = if self.party.mode == DamageMode::Rolled { dice.sum(&sum) } else { amount.mean() };
                carried.hp = carried.max_hp.min(carried.hp + healed.max(0.0));
            }
            refill(hero, carried, upkeep);
        }
    }

    /// Spends one remedy: the cheapest for the worst hurt hero that has one. Returns whether there was any.
    /// `limit` gives the share of hit points below which a healer will spend from a stock.
    fn tend(&mut self, limit: impl Fn(&Hero, &Resource) -> f32) -> bool {
        let living = || self.conditions.iter().map(|(_, it)| it).enumerate().filter(|(_, it)| it.life != Life::Dead);
        let mut offers = Vec::new();
        for ((patient, hurt), (healer, own)) in
            living().flat_map(|patient| living().map(move |healer| (patient, healer)))
        {
            let (hero, share) = (&self.party.heroes[healer], hurt.hp / hurt.max_hp);
            let remedy = hero.remedies.iter().find(|remedy| {
                let stock = &hero.stocks[remedy.stock];
                let is_left = stock.size.saturating_sub(own.spent[remedy.stock]) >= remedy.cost;
                is_left
                    && share < limit(hero, stock).min(remedy.only_below)
                    && (remedy.heals_others || healer == patient)
            });
            offers.extend(remedy.map(|it| ((share, hero.stocks[it.stock].slot_level), patient, healer, it)));
        }
        let best = offers.into_iter().reduce(|best, other| if other.0 < best.0 { other } else { best });
        let Some((_, patient, healer, remedy)) = best else { return false };
        self.conditions[healer].1.spent[remedy.stock] += remedy.cost;
        let hurt = &mut self.conditions[patient].1;
        hurt.hp = hurt.max_hp.min(hurt.hp + remedy.heals);
        true
    }
}

/// SRD 5.1, Short Rest. A die is spent while at least half of what it heals on average would be of use.
fn spend_hit_dice(hero: &Hero, carried: &mut Carried, upkeep: &mut Upkeep, mut roll: impl FnMut(u32) -> f32) {
    while let Some(&sides) = hero.hit_dice[..upkeep.hit_dice].last()
        && carried.max_hp - carried.hp >= (((sides + 1) as f32 / 2.0 + hero.constitution) / 2.0).max(1.0)
    {
        upkeep.hit_dice -= 1;
        carried.hp = carried.max_hp.min(carried.hp + (roll(sides) + hero.constitution).max(0.0));
    }
}

/// Features that need only a short rest, pact slots, and once a day the highest slots that recovery can pay for.
fn refill(hero: &Hero, carried: &mut Carried, upkeep: &mut Upkeep) {
    for (stock, spent) in hero.stocks.iter().zip(&mut carried.spent) {
        *spent = spent.saturating_sub(stock.short_rest_gives);
    }
    if upkeep.can_recover {
        let mut levels = hero.recovery;
        for level in (1..=HIGHEST_RECOVERED).rev() {
            let Some(stock) = hero.stocks.iter().position(|stock| stock.slot_level == Some(level)) else { continue };
            let regained = carried.spent[stock].min((levels / level).into());
            carried.spent[stock] -= regained;
            levels -= regained as u8 * level;
        }
        upkeep.can_recover = levels == hero.recovery;
    }
}

/// It waits until a slot of the highest level that it could bring back is spent.
fn regain_slot(hero: &Hero, carried: &mut Carried, upkeep: &mut Upkeep) {
    let is_low_enough = |stock: &Resource| stock.slot_level.is_some_and(|level| level <= hero.regains_slot);
    let slots = hero.stocks.iter().zip(&mut carried.spent).filter(|(stock, _)| is_low_enough(stock));
    if let Some((_, spent)) = slots.max_by_key(|(stock, _)| stock.slot_level)
        && *spent > 0
        && std::mem::take(&mut upkeep.can_regain_slot)
    {
        *spent -= 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::model::Pact;

    fn caster(pact: Option<Pact>, recovery: u8) -> Hero {
        let pact_slots = |level| pact.filter(|pact| pact.level == level).map_or(0, |pact| pact.slots.into());
        let slots = [1, 2, 3].map(|level| Resource {
            size: 3,
            slot_level: Some(level),
            is_short: false,
            short_rest_gives: pact_slots(level),
        });
        let features = [true, false].map(|is_short| Resource {
            size: 1,
            slot_level: None,
            is_short,
            short_rest_gives: is_short.into(),
        });
        let stocks = slots.into_iter().chain(features).collect();
        Hero {
            max_hp: 30.0,
            hit_dice: vec![6; 3],
            constitution: 2.0,
            stocks,
            recovery,
            rest_healing: None,
            regains_slot: 2,
            remedies: Vec::new(),
        }
    }

    fn drained(hp: f32) -> (Carried, Upkeep) {
        (
            Carried { hp, max_hp: 30.0, life: Life::Up, spent: vec![3, 3, 3, 1, 1] },
            Upkeep { hit_dice: 3, can_recover: true, can_regain_slot: true },
        )
    }

    #[test]
    fn hit_dice_are_spent_until_they_would_be_wasted_or_are_gone() {
        for (hp, after, dice_left) in [(29.0, 29.0, 3), (22.0, 28.0, 2), (1.0, 19.0, 0)] {
            let (mut carried, mut upkeep) = drained(hp);
            spend_hit_dice(&caster(None, 0), &mut carried, &mut upkeep, |_| 4.0);
            assert_eq!((carried.hp, upkeep.hit_dice), (after, dice_left));
        }
    }

    #[test]
    fn pact_slots_come_back_at_every_rest_and_recovered_ones_at_the_first() {
        let (hero, (mut carried, mut upkeep)) = (caster(Some(Pact { level: 2, slots: 1 }), 4), drained(30.0));
        refill(&hero, &mut carried, &mut upkeep);
        assert_eq!(carried.spent, [2, 2, 2, 0, 1]);
        refill(&hero, &mut carried, &mut upkeep);
        assert_eq!(carried.spent, [2, 1, 2, 0, 1]);
    }

    #[test]
    fn one_slot_a_day_is_regained_once_one_of_its_level_is_spent() {
        let (hero, (mut carried, mut upkeep)) = (caster(None, 0), drained(30.0));
        for (spent, after) in [(0, 0), (2, 1), (2, 2)] {
            carried.spent[1] = spent;
            regain_slot(&hero, &mut carried, &mut upkeep);
            assert_eq!(carried.spent, [3, after, 3, 1, 1]);
        }
    }

    #[test]
    fn the_fallen_get_up_and_are_tended_but_the_dead_stay_dead() {
        let remedy = Remedy { stock: 0, cost: 1, heals: 6.0, heals_others: true, only_below: 1.0 };
        let heroes = vec![Hero { remedies: vec![remedy], ..caster(None, 0) }, caster(None, 0), caster(None, 0)];
        let fresh = [(30.0, Life::Up), (0.0, Life::Dying), (0.0, Life::Dead)].into_iter().enumerate();
        let fresh =
            fresh.map(|(seat, (hp, life))| (Seat::new(seat), Carried { hp, max_hp: 30.0, life, spent: vec![0; 5] }));
        let party = Party { heroes, fresh: fresh.collect(), mode: DamageMode::Average };
        let mut party_today = party.sets_out();
        party_today.recover(false, &mut Unrolled);
        let after: Vec<_> = party_today.conditions().iter().map(|(_, it)| (it.hp, it.life, it.spent[0])).collect();
        assert_eq!(after, [(30.0, Life::Up, 3), (19.0, Life::Up, 0), (0.0, Life::Dead, 0)]);
    }

    struct Unrolled;

    impl Dice for Unrolled {
        fn roll(&mut self, _: Seat, _: u32, _: Purpose) -> u32 {
            panic!("nothing is rolled with average damage")
        }

        fn luck(&mut self, roller: Seat) -> u64 {
            self.roll(roller, 2, Purpose::Other).into()
        }
    }
}
