//! A creature's actions of one kind, laid out so that most can be passed over without a look.

use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::sync::Arc;

use super::note::{Kind, Note};
use super::outlook::{Outlook, reach_of};
use super::survey::{fraction, salt};
use crate::core::fight::{Economy, Ladder, Move, MoveId, Plan, PoolId, Spend};
use crate::core::model::{Set, Tag, Who, Word, limits, words};

/// What each strategy level below 10 adds to the spread of a creature's misjudgements.
const CARELESSNESS: f32 = 0.04;

/// An action at one slot level.
#[repr(align(64))]
pub struct Dish {
    pub id: MoveId,
    pub note: Arc<Note>,
    /// The same action at every slot level, as bits of its page.
    ladder: u64,
    /// A higher slot makes it better. What a status grants has the lowest, and leaves the rest for spells.
    pub scales: bool,
    pub is_once_a_turn: bool,
    /// The best staying power of any slot level, which is infinite if it needs no concentration.
    pub staying_power: f32,
    pub lapse: Lapse,
    pub promise: Promise,
}

const _: () = assert!(size_of::<Dish>() == 64);

/// How a careless player misjudges a spell or a power. Nobody misjudges their own weapons.
#[derive(Clone, Copy)]
pub struct Lapse {
    salt: u64,
    least: f32,
    spread: f32,
}

impl Lapse {
    fn new(what: &Move, strategy: u8) -> Self {
        let spread = if what.tags.contains(Tag::Weapon) { 0.0 } else { CARELESSNESS * f32::from(10 - strategy) };
        Self { salt: salt(limits::CREATURES + what.name.index()), least: 1.0 - spread / 2.0, spread }
    }

    /// What the move is taken to be worth this time, as a share of its true worth.
    #[inline(always)]
    pub fn share(self, luck: u64) -> f32 {
        self.least + self.spread * fraction(luck.wrapping_mul(self.salt))
    }
}

/// The most that a move can be worth.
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
        Following = "those that could not, or that the action may open up",
        Mundane = "those that are not spells",
        Modest = "those that may share a turn with a spell that takes the other kind of action",
        Grand = "those that may not",
        Hale = "those that do not only heal their user",
        Aloof = "those that need nobody at arm's length",
    }
}

impl Interest {
    pub fn takes(self, what: &Move, note: &Note) -> bool {
        match self {
            Self::All => true,
            Self::Leading => note.may_lead,
            Self::Following => !note.may_lead || note.hangs_on_the_turn,
            Self::Mundane => what.spell_level.is_none(),
            Self::Modest => what.spell_level.is_none_or(|level| level == 0 && what.economy == Economy::Action),
            Self::Grand => !Self::Modest.takes(what, note),
            Self::Hale => {
                note.kind != Kind::Cure || !matches!(what.aim.who, Who::Me | Who::Other) || what.rule.is_some()
            }
            Self::Aloof => !what.aim.needs_contact && what.aim.who != Who::Engaged,
        }
    }
}

/// The actions of a creature, or those that a status grants.
pub struct Courses {
    /// By [`Economy`], the interests that some action is of.
    interests: [Set<Interest>; Economy::ALL.len()],
    pages: [Page; Economy::ALL.len()],
}

impl Courses {
    pub fn new<'a>(plan: &Plan, ladders: impl Iterator<Item = &'a Ladder> + Clone, notes: &[Arc<Note>]) -> Self {
        let of_kind = |index| ladders.clone().filter(move |ladder: &&Ladder| plan[ladder[0]].economy.index() == index);
        let interests_of = |ladder: &Ladder| {
            let (what, note) = (&plan[ladder[0]], &*notes[ladder[0].index()]);
            Interest::ALL.iter().copied().filter(move |interest| interest.takes(what, note))
        };
        Self {
            interests: std::array::from_fn(|index| of_kind(index).flat_map(interests_of).collect()),
            pages: std::array::from_fn(|index| pages(plan, of_kind(index), notes)),
        }
    }

    pub fn has(&self, economy: Economy, interest: Interest) -> bool {
        self.interests[economy.index()].contains(interest)
    }

    /// The first page lies here, which spares most searches a pointer to follow.
    pub fn pages(&self, economy: Economy) -> impl Iterator<Item = &Page> {
        std::iter::successors(Some(&self.pages[economy.index()]), |page| page.next.as_deref())
    }
}

/// Up to as many dishes as a word has bits, which stand for them in its masks.
#[derive(Default)]
pub struct Page {
    dishes: Vec<Dish>,
    by_interest: [u64; Interest::ALL.len()],
    /// The dishes that need so much of a pool.
    tolls: Vec<((PoolId, u16), u64)>,
    next: Option<Box<Page>>,
}

/// The likely winners come first, so that the rest can be dismissed sooner. A cure wins or is soon dismissed.
fn pages<'a>(plan: &Plan, ladders: impl Iterator<Item = &'a Ladder>, notes: &[Arc<Note>]) -> Page {
    let promise = |ladder: &Ladder| {
        let note = &notes[ladder[0].index()];
        if note.kind == Kind::Cure { f32::INFINITY } else { note.typical_damage }
    };
    let mut ladders: Vec<_> = ladders.collect();
    ladders.sort_by(|one, other| promise(other).total_cmp(&promise(one)));
    let mut pages: Vec<Page> = Vec::new();
    for ladder in ladders {
        let rungs: Vec<_> = ladder.iter().map(|id| &notes[id.index()]).collect();
        match pages.last_mut().filter(|page| page.dishes.len() + rungs.len() <= u64::BITS as usize) {
            Some(page) => page.add(plan, &rungs),
            None => pages.push_mut(Page::default()).add(plan, &rungs),
        }
    }
    pages.into_iter().rev().reduce(|next, page| Page { next: Some(next.into()), ..page }).unwrap_or_default()
}

impl Page {
    fn add(&mut self, plan: &Plan, rungs: &[&Arc<Note>]) {
        let ladder = ((1 << rungs.len()) - 1) << self.dishes.len();
        let staying_power = rungs.iter().map(|note| note.staying_power()).fold(0.0, f32::max);
        let mut tolls: BTreeMap<_, _> = self.tolls.drain(..).collect();
        for (index, &note) in rungs.iter().enumerate() {
            let (bit, what) = (1 << self.dishes.len(), &plan[note.id]);
            for interest in Interest::ALL.iter().filter(|interest| interest.takes(what, note)) {
                self.by_interest[interest.index()] |= bit;
            }
            for toll in what.spends.iter().filter_map(Spend::points) {
                *tolls.entry(toll).or_default() |= bit;
            }
            self.dishes.push(Dish {
                id: note.id,
                note: Arc::clone(note),
                ladder,
                scales: !what.is_granted && rungs[index..].iter().any(|higher| higher.magnitude != note.magnitude),
                is_once_a_turn: what.spends.iter().any(|spend| matches!(spend, Spend::OncePerTurn(_))),
                staying_power: if what.needs_concentration { staying_power } else { f32::INFINITY },
                lapse: Lapse::new(what, note.owner.map_or(10, |owner| plan[owner].strategy)),
                promise: Promise::new(plan, note),
            });
        }
        self.tolls.extend(tolls);
    }

    pub fn of(&self, interest: Interest) -> Dishes {
        Dishes(self.by_interest[interest.index()])
    }

    /// For each action among these that `pools` can pay for, its lowest slot level.
    #[inline(always)]
    pub fn open(&self, Dishes(mut open): Dishes, pools: &[u16]) -> impl Iterator<Item = (&Dish, Higher<'_>)> + use<'_> {
        for &((pool, least), dishes) in &self.tolls {
            open &= !dishes | u64::from(pools[pool.index()] >= least).wrapping_neg();
        }
        std::iter::from_fn(move || {
            let dish = self.dishes.get(NonZeroU64::new(open)?.trailing_zeros() as usize)?;
            let higher = Higher { page: self, dishes: open & (open - 1) & dish.ladder };
            open &= !dish.ladder;
            Some((dish, higher))
        })
    }
}

/// Some of a page's dishes.
#[derive(Clone, Copy)]
pub struct Dishes(u64);

impl Dishes {
    pub fn or_all_if(self, condition: bool) -> Self {
        Self(self.0 | u64::from(condition).wrapping_neg())
    }
}

impl std::ops::BitAnd for Dishes {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// The higher slot levels that could pay for a dish.
#[derive(Clone, Copy)]
pub struct Higher<'a> {
    page: &'a Page,
    dishes: u64,
}

impl<'a> Higher<'a> {
    pub fn is_empty(self) -> bool {
        self.dishes == 0
    }

    pub fn highest(self) -> Option<&'a Dish> {
        self.page.dishes.get(self.dishes.checked_ilog2()? as usize)
    }
}

impl Promise {
    fn new(plan: &Plan, note: &Note) -> Self {
        let what = &plan[note.id];
        let lasting = |of: fn(&Outlook) -> f32| {
            note.outlooks.iter().map(of).fold(0.0, f32::max) * reach_of(what, plan.seats.len())
        };
        Self {
            ceiling: note.ceiling,
            price: note.price,
            damage: if note.ceiling.is_finite() && what.worth.is_none() { note.typical_damage } else { f32::INFINITY },
            at_once: lasting(|it| it.lasting.at_once + it.temp_hp),
            per_round: lasting(|it| it.lasting.per_round),
        }
    }
}
