//! A creature's actions of one kind, laid out so that most can be passed over without a look.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::note::{Kind, Note};
use super::outlook::{Outlook, reach_of};
use super::survey::{fraction, salt};
use crate::core::fight::{Economy, Ladder, Move, Plan, PoolId, Spend};
use crate::core::model::{Tag, Who, Word, limits, words};

/// What each strategy level below 10 adds to the spread of a creature's misjudgements.
const CARELESSNESS: f32 = 0.04;

/// An action at every slot level.
pub struct Dish {
    /// In order of preference. Never empty.
    pub rungs: Box<[Arc<Note>]>,
    /// A higher slot makes it better.
    pub scales: bool,
    /// It costs more than the page's tolls and its slot tell.
    pub has_other_costs: bool,
    /// Its best staying power, which is infinite if it needs no concentration.
    pub staying_power: f32,
    pub lapse: Lapse,
    pub promise: Promise,
}

/// How a careless player misjudges a spell or a power. Nobody misjudges their own weapons.
#[derive(Clone, Copy)]
pub struct Lapse {
    salt: u64,
    least: f32,
    spread: f32,
}

impl Lapse {
    pub fn new(what: &Move, strategy: u8) -> Self {
        let spread = if what.tags.contains(Tag::Weapon) { 0.0 } else { CARELESSNESS * f32::from(10 - strategy) };
        Self { salt: salt(limits::CREATURES + what.name.index()), least: 1.0 - spread / 2.0, spread }
    }

    /// What the move is taken to be worth this time, as a share of its true worth.
    #[inline(always)]
    pub fn share(self, luck: u64) -> f32 {
        self.least + self.spread * fraction(luck.wrapping_mul(self.salt))
    }
}

/// The most that any slot level can be worth.
pub struct Promise {
    pub ceiling: f32,
    pub price: f32,
    /// Its damage against typical foes. It is infinite if that and what lasts are not all that it is worth.
    pub damage: f32,
    pub at_once: f32,
    pub per_round: f32,
}

words! {
    /// Which moves a search looks at.
    pub enum Interest {
        All = "all",
        Leading = "those that could be better taken before the action",
        Following = "those that could not",
        Mundane = "those that are not spells",
        Modest = "those that may share a turn with a spell that takes the other kind of action",
        Grand = "those that may not",
        Aloof = "those that need nobody at arm's length",
    }
}

impl Interest {
    pub fn takes(self, what: &Move, note: &Note) -> bool {
        match self {
            Self::All => true,
            Self::Leading => note.may_lead,
            Self::Following => !note.may_lead,
            Self::Mundane => what.spell_level.is_none(),
            Self::Modest => what.spell_level.is_none_or(|level| level == 0 && what.economy == Economy::Action),
            Self::Grand => !Self::Modest.takes(what, note),
            Self::Aloof => !what.aim.sieve.needs_contact && what.aim.who != Who::Engaged,
        }
    }
}

/// As many dishes as a word has bits, which stand for them in its masks.
pub struct Page {
    pub dishes: Box<[Dish]>,
    by_interest: [u64; Interest::ALL.len()],
    needing_no_slot: u64,
    /// The dishes that each slot can pay for.
    slots: Box<[(PoolId, u64)]>,
    /// The dishes that need at least so much of another pool.
    tolls: Box<[((PoolId, u16), u64)]>,
}

/// The likely winners come first, so that the rest can be dismissed sooner. A cure wins or is soon dismissed.
pub fn pages<'a>(plan: &Plan, ladders: impl Iterator<Item = &'a Ladder>, notes: &[Arc<Note>], strategy: u8) -> Box<[Page]> {
    let promise = |ladder: &Ladder| {
        let note = &notes[ladder[0].index()];
        if note.kind == Kind::Cure { f32::INFINITY } else { note.typical_damage }
    };
    let mut ladders: Vec<_> = ladders.collect();
    ladders.sort_by(|one, other| promise(other).total_cmp(&promise(one)));
    ladders.chunks(u64::BITS as usize).map(|ladders| Page::new(plan, ladders, notes, strategy)).collect()
}

impl Page {
    fn new(plan: &Plan, ladders: &[&Ladder], notes: &[Arc<Note>], strategy: u8) -> Self {
        let (mut slots, mut tolls) = (BTreeMap::new(), BTreeMap::new());
        let (mut by_interest, mut needing_no_slot) = ([0; Interest::ALL.len()], 0);
        for (index, ladder) in ladders.iter().enumerate() {
            let (bit, first) = (1 << index, ladder[0]);
            for interest in Interest::ALL.iter().filter(|it| it.takes(&plan[first], &notes[first.index()])) {
                by_interest[interest.index()] |= bit;
            }
            for id in ladder.iter() {
                *notes[id.index()].slot.map_or(&mut needing_no_slot, |slot| slots.entry(slot).or_insert(0)) |= bit;
            }
            for toll in least_tolls(plan, ladder) {
                *tolls.entry(toll).or_insert(0) |= bit;
            }
        }
        Self {
            dishes: ladders.iter().map(|ladder| Dish::new(plan, ladder, notes, strategy)).collect(),
            by_interest,
            needing_no_slot,
            slots: slots.into_iter().collect(),
            tolls: tolls.into_iter().collect(),
        }
    }

    /// The dishes that are of all these interests, less those that `pools` plainly cannot pay for.
    #[inline(always)]
    pub fn open(&self, interests: [Interest; 3], pools: &[u16]) -> impl Iterator<Item = &Dish> + use<'_> {
        let mut open = interests.iter().fold(u64::MAX, |open, interest| open & self.by_interest[interest.index()]);
        let only_if = |condition: bool, dishes: u64| dishes & u64::from(condition).wrapping_neg();
        if open & !self.needing_no_slot != 0 {
            let paid = self.slots.iter().map(|&(slot, dishes)| only_if(pools[slot.index()] > 0, dishes));
            open &= paid.fold(self.needing_no_slot, |all, more| all | more);
        }
        for &((pool, least), dishes) in &self.tolls {
            open &= !only_if(pools[pool.index()] < least, dishes);
        }
        std::iter::from_fn(move || {
            let dish = self.dishes.get(open.trailing_zeros() as usize)?;
            open &= open - 1;
            Some(dish)
        })
    }
}

/// What a move spends besides a slot, if that is all points.
fn tolls<'a>(plan: &'a Plan, what: &'a Move) -> impl Iterator<Item = Option<(PoolId, u16)>> + 'a {
    what.spends.iter().filter_map(|spend| match *spend {
        Spend::Points(pool, amount) => plan[pool].slot_level.is_none().then_some(Some((pool, amount))),
        Spend::OncePerTurn(_) => Some(None),
    })
}

/// The least that any slot level takes from each of the other pools.
fn least_tolls(plan: &Plan, ladder: &Ladder) -> BTreeMap<PoolId, u16> {
    let mut least = BTreeMap::new();
    for (pool, amount) in ladder.iter().flat_map(|&id| tolls(plan, &plan[id])).flatten() {
        least.entry(pool).and_modify(|least: &mut u16| *least = amount.min(*least)).or_insert(amount);
    }
    least
}

impl Dish {
    fn new(plan: &Plan, ladder: &Ladder, notes: &[Arc<Note>], strategy: u8) -> Self {
        let rungs: Box<[_]> = ladder.iter().map(|id| Arc::clone(&notes[id.index()])).collect();
        let most = |of: &dyn Fn(&Note) -> f32| rungs.iter().map(|note| of(note)).fold(0.0, f32::max);
        let lasting = |of: fn(&Outlook) -> f32| {
            most(&|note| note.outlooks.iter().map(of).fold(0.0, f32::max) * reach_of(&plan[note.id], plan.seats.len()))
        };
        let (what, ceiling, least) = (&plan[ladder[0]], most(&|note| note.ceiling), least_tolls(plan, ladder));
        let is_bounded = ceiling.is_finite() && what.worth.is_none();
        let is_told = |toll: Option<(PoolId, u16)>| toll.is_some_and(|(pool, amount)| least[&pool] == amount);
        Self {
            scales: rungs.iter().any(|note| note.magnitude != rungs[0].magnitude),
            has_other_costs: ladder
                .iter()
                .any(|&id| !tolls(plan, &plan[id]).all(is_told) || !spends_one_slot_at_most(plan, &plan[id])),
            staying_power: if what.needs_concentration { most(&Note::staying_power) } else { f32::INFINITY },
            lapse: Lapse::new(what, strategy),
            promise: Promise {
                ceiling,
                price: rungs.iter().map(|note| note.price).fold(f32::MAX, f32::min),
                damage: if is_bounded { most(&|note| note.typical_damage) } else { f32::INFINITY },
                at_once: lasting(|it| it.lasting.at_once + it.temp_hp),
                per_round: lasting(|it| it.lasting.per_round),
            },
            rungs,
        }
    }
}

fn spends_one_slot_at_most(plan: &Plan, what: &Move) -> bool {
    let slots = what.spends.iter().map(|spend| match *spend {
        Spend::Points(pool, amount) if plan[pool].slot_level.is_some() => u32::from(amount),
        _ => 0,
    });
    slots.sum::<u32>() <= 1
}
