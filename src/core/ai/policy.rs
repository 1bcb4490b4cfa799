//! How each creature goes about a fight: its habits, what the day allows, and what a rehearsal has taught it.

use super::idea::Idea;
use super::weights::Weights;
use crate::core::fight::{Move, MoveId, Plan, PoolId, Profile, ProfileId, Refill, Seat, Spend, steady_hash};
use crate::core::model::{Players, Preference, Rest, Side, Spending, Tag, Word, loose_name};

/// What a move of the kind that a creature does not prefer keeps of its worth.
const DISLIKED: f32 = 0.4;
/// What prices are multiplied by for one who spends freely, and for one who hoards.
const FREELY: f32 = 0.2;
const HOARDING: f32 = 4.0;
/// What the appeal of a kind of foe is multiplied by for a side that goes for it first.
const FOCUS: f32 = 4.0;
/// What wearing down sure successes is multiplied by for a side that sets out to.
const DRAINING: f32 = 4.0;
/// A slot that is more levels than this above its spell is one that players keep for something greater.
const USUAL_UPCAST: u8 = 4;
const NEW_PLAYERS: u8 = 2;
const SHARP_PLAYERS: u8 = 10;

/// How many fights as large as this one are still to come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pacing {
    pub today: f32,
    pub before_a_rest: f32,
}

#[derive(Clone)]
pub struct Policy {
    /// By move.
    moves: Vec<MovePolicy>,
    /// By profile.
    creatures: Vec<CreaturePolicy>,
    /// By side.
    draining: [f32; 2],
}

#[derive(Clone, Copy)]
pub struct MovePolicy {
    /// It multiplies the move's worth. At 0 the move is never used.
    pub factor: f32,
    pub is_opener: bool,
    /// What its slots and uses cost, before the fight's outlook has a say.
    pub price: f32,
    /// The share of that which pays for a higher slot than it needs.
    for_upcasting: f32,
    /// What the day's later fights add to it.
    for_later: f32,
    /// The level of the slot that it takes, or 0.
    pub slot_level: u8,
    /// It goes by the move's name, so that the order in which creatures are listed changes no lapse.
    pub noise_key: u64,
}

impl MovePolicy {
    /// Later fights count for less and less as this one goes badly, since the dead will not see them.
    pub fn plain_price_at(&self, thrift: f32) -> f32 {
        (self.price + self.for_later * thrift.min(1.0).powi(2)) * thrift
    }

    /// However bad things look, a high slot is not given away to a low spell.
    pub fn price_at(&self, thrift: f32, weights: &Weights) -> f32 {
        let price =
            self.plain_price_at(thrift) + self.price * self.for_upcasting * (weights.upcasting - thrift).max(0.0);
        if self.slot_level > 0 { price.max(weights.least_slot) } else { price }
    }
}

#[derive(Clone, Copy)]
pub struct CreaturePolicy {
    /// It multiplies the creature's appeal as a target.
    pub appeal: f32,
    pub stays_grounded: bool,
    pub preference: Option<Preference>,
}

impl Policy {
    pub fn new(plan: &Plan, weights: &Weights) -> Self {
        let for_move = |what: &Move| MovePolicy {
            factor: factor(plan, weights, what),
            for_upcasting: 0.0,
            for_later: 0.0,
            slot_level: what.slot_level(&plan.tables).unwrap_or(0),
            noise_key: steady_hash(plan[what.name].bytes().map(u64::from)),
            is_opener: false,
            price: price(plan, weights, what, Pacing::default()),
        };
        let for_creature =
            |it: &Profile| CreaturePolicy { appeal: 1.0, stays_grounded: false, preference: it.habits.prefers };
        let (moves, creatures) =
            (plan.tables.moves.iter().map(for_move), plan.tables.profiles.iter().map(for_creature));
        let mut policy = Self { moves: moves.collect(), creatures: creatures.collect(), draining: [1.0; 2] };
        for profile in &plan.tables.profiles {
            let habits = &profile.habits;
            for what in profile.moveset.moves().map(|id| &plan[id]) {
                let for_move = &mut policy.moves[what.id.index()];
                let is_named = |name: &String| loose_name(name) == loose_name(&plan[what.name]);
                let is_disliked = match habits.prefers {
                    Some(Preference::Melee) => {
                        what.tags.contains(Tag::Ranged) || what.tags.contains(Tag::Cantrip) && !what.aim.is_melee()
                    }
                    Some(Preference::Range) => what.aim.is_melee(),
                    None => false,
                };
                for_move.factor *= if habits.never.iter().any(is_named) {
                    0.0
                } else if is_disliked {
                    DISLIKED
                } else {
                    1.0
                };
                for_move.is_opener = habits.opens_with.iter().any(is_named);
                for_move.price *= spending(habits.spending);
            }
            for castings in &profile.moveset.actions {
                let lowest = policy.moves[castings[0].index()];
                for id in &castings[1..] {
                    let for_move = &mut policy.moves[id.index()];
                    let levels_too_many = for_move.slot_level.saturating_sub(lowest.slot_level + USUAL_UPCAST);
                    for_move.price *= 1.0 + weights.far_above * f32::from(levels_too_many);
                    for_move.for_upcasting = (1.0 - lowest.price / for_move.price).max(0.0);
                }
            }
        }
        policy
    }

    pub fn pace(&mut self, plan: &Plan, weights: &Weights, pacing: Pacing) {
        for profile in plan.party.into_iter().map(|seat| &plan[plan[seat].profile]) {
            for id in profile.moveset.moves() {
                let price_with = |pacing| price(plan, weights, &plan[id], pacing);
                self.moves[id.index()].for_later =
                    (price_with(pacing) - price_with(Pacing::default())) * spending(profile.habits.spending);
            }
        }
    }

    pub fn adopt(&mut self, plan: &Plan, idea: Idea) {
        let named = |profile: ProfileId, name| plan[profile].moveset.moves().filter(move |&id| plan[id].name == name);
        match idea {
            Idea::LeaveOut { creature, ability } => {
                named(creature, ability).for_each(|id| self.moves[id.index()].factor = 0.0)
            }
            Idea::OpenWith { creature, ability } => {
                named(creature, ability).for_each(|id| self.moves[id.index()].is_opener = true)
            }
            Idea::SpendFreely => {
                let heroes = plan.party.into_iter().map(|seat| &plan[plan[seat].profile]);
                for profile in heroes.filter(|it| it.habits.spending == Spending::Sensibly) {
                    profile.moveset.moves().for_each(|id| self.moves[id.index()].price *= FREELY);
                }
            }
            Idea::GoFor { creature } => self.creatures[creature.index()].appeal = FOCUS,
            Idea::Drain => self.draining[Side::Heroes.index()] = DRAINING,
            Idea::StayGrounded { creature } => self.creatures[creature.index()].stays_grounded = true,
        }
    }

    pub fn for_move(&self, what: MoveId) -> &MovePolicy {
        &self.moves[what.index()]
    }

    pub fn for_creature(&self, profile: ProfileId) -> &CreaturePolicy {
        &self.creatures[profile.index()]
    }

    pub fn draining(&self, side: Side) -> f32 {
        self.draining[side.index()]
    }
}

/// From 1 to 10. The party plays as its table does.
pub fn strategy(plan: &Plan, seat: Seat, profile: ProfileId) -> u8 {
    match plan.players {
        Players::New if plan.party.contains(seat) => NEW_PLAYERS,
        Players::Sharp if plan.party.contains(seat) => SHARP_PLAYERS,
        // A druid in a bear's shape is still the druid.
        _ => plan[if plan.principals.contains(seat) { plan[seat].profile } else { profile }].strategy,
    }
}

fn factor(plan: &Plan, weights: &Weights, what: &Move) -> f32 {
    if what.spends.iter().any(|spend| matches!(plan[spend.pool()].refill, Refill::Roll { .. })) {
        weights.recharging
    } else if what.tags.contains(Tag::Improvised) && !what.statuses().is_empty() {
        weights.improvising
    } else {
        1.0
    }
}

fn spending(habit: Spending) -> f32 {
    match habit {
        Spending::Freely => FREELY,
        Spending::Sensibly => 1.0,
        Spending::Hoards => HOARDING,
    }
}

fn price(plan: &Plan, weights: &Weights, what: &Move, pacing: Pacing) -> f32 {
    let of_one = |(pool, amount): (PoolId, u16)| {
        let pool = &plan[pool];
        // A spell that is cast once a day is nearly as dear as its slot would be.
        let level =
            pool.slot_level.or(what.spell_level.filter(|&level| level > 0 && what.variant.is_none() && amount == 1));
        let slot = weights.slot * if pool.slot_level.is_some() { 1.0 } else { weights.free_casting };
        let each = level.map_or(weights.limited_use, |level| slot * f32::from(level).powf(weights.slot_growth));
        let to_come = if pool.regained_in(Rest::ShortRest) > 0 { pacing.before_a_rest } else { pacing.today };
        if matches!(pool.refill, Refill::After(_)) {
            each * f32::from(amount) * (1.0 + weights.thrift * to_come)
        } else {
            0.0
        }
    };
    what.spends.iter().filter_map(Spend::points).map(of_one).sum()
}
