//! One creature's look at the fight, for one decision.

use super::cure::Patients;
use super::menu::Menu;
use super::note::{Kind, Note};
use super::outlook::Lasting;
use super::{Ai, Memory};
use crate::core::fight::{Asked, Choice, Fighter, Move, MoveId, Op, Seat, Seats, View};
use crate::core::model::{Who, Word};
use crate::core::rules::lesser;

/// The best target for a move, and the worth of all that it would do.
#[derive(Clone, Copy)]
pub struct Bid {
    pub target: Seat,
    pub value: f32,
}

impl Bid {
    /// For a move that has no target. Every other bid beats it, and it fits in registers where an option would not.
    pub const NONE: Self = Self { target: Seat::FIRST, value: f32::NEG_INFINITY };

    pub fn value_if_any(self) -> Option<f32> {
        (self.value > f32::NEG_INFINITY).then_some(self.value)
    }

    pub fn or_better(self, other: Self) -> Self {
        if other.value > self.value { other } else { self }
    }
}

#[derive(Clone, Copy)]
pub struct Pick<'a> {
    pub note: &'a Note,
    pub target: Seat,
    pub opening: Option<MoveId>,
    pub value: f32,
}

impl Pick<'_> {
    pub fn choice(self) -> Choice {
        Choice { what: self.note.id, target: self.target, opening: self.opening }
    }
}

/// What several moves need to know is worked out once, when the first of them asks.
pub struct Survey<'a> {
    pub ai: &'a Ai,
    pub view: View<'a>,
    pub actor: Seat,
    pub me: &'a Fighter,
    pub menu: &'a Menu,
    pub luck: u64,
    /// Whom it may aim at.
    pub among: Seats,
    pub memory: &'a mut Memory,
    pub patients: Option<Patients>,
    /// The foe that it has settled on at range, and in melee.
    pub focus: [Option<Seat>; 2],
    /// The strike that the routine last weighed would begin with, where it has a choice.
    pub opening: Option<MoveId>,
}

impl<'a> Survey<'a> {
    #[inline(always)]
    pub fn new(ai: &'a Ai, Asked { view, actor, memory }: Asked<'a, Memory>, luck: u64) -> Self {
        let me = &view.state[actor];
        let menu = &ai.menus[me.profile.index()];
        Self {
            ai,
            view,
            actor,
            me,
            menu,
            luck,
            among: Seats::ALL,
            memory,
            patients: None,
            focus: [None; 2],
            opening: None,
        }
    }

    /// A fraction that is fixed for this decision and differs from key to key.
    #[inline(always)]
    pub fn whim(&self, key: usize) -> f32 {
        fraction(self.luck.wrapping_mul(salt(key)))
    }

    #[inline(always)]
    pub fn threat(&self, seat: Seat) -> f32 {
        self.ai.threats[self.view.state[seat].profile.index()]
    }

    /// The best of several moves, whatever their price.
    pub fn best_of(&mut self, options: impl Iterator<Item = MoveId>) -> Option<Pick<'a>> {
        let mut best: Option<Pick> = None;
        for note in options.map(|id| self.ai.note(id)) {
            let to_beat = best.map_or(f32::NEG_INFINITY, |best| best.value);
            if note.ceiling * self.taste_for_throwing(note) > to_beat {
                let Bid { target, value } = self.bid(note, &self.view.plan[note.id]);
                if value > to_beat {
                    best = Some(Pick { note, target, opening: self.opening.take(), value });
                }
            }
        }
        best
    }

    #[inline(always)]
    pub fn bid(&mut self, note: &Note, what: &Move) -> Bid {
        self.opening = None;
        let bid = match note.kind {
            Kind::Strike => self.weigh_strike(note, what),
            Kind::Routine => match note.repeats {
                Some((only, times)) => {
                    let bid = self.weigh_strike(self.ai.note(only), &self.view.plan[only]);
                    self.opening = Some(only);
                    Bid { value: bid.value * times, ..bid }
                }
                None => self.weigh_routine(what),
            },
            Kind::Area => self.weigh_area(note, what),
            Kind::Cure => self.weigh_cure(note, what),
            Kind::Support => self.weigh_support(note, what),
            Kind::Relief => self.weigh_relief(what),
        };
        match what.worth {
            Some(value) if bid.value_if_any().is_some() => Bid { value, ..bid },
            _ => bid,
        }
    }

    /// Its target is the foe that its first strike would go for.
    #[inline(never)]
    fn weigh_routine(&mut self, what: &Move) -> Bid {
        let (view, actor, mut first, mut total) = (self.view, self.actor, None, None);
        for step in what.steps() {
            let options = step.options.of(view.profile(actor)).iter().copied();
            if let Some(best) = self.best_of(options.filter(|&id| view.is_ready(actor, &view.plan[id]))) {
                first = first.or((best.note.kind == Kind::Strike).then_some(best));
                total = Some(total.unwrap_or(0.0) + best.value * f32::from(step.times));
            }
        }
        let first = first.filter(|_| what.aim.who == Who::Other);
        self.opening = first.map(|first| first.note.id).filter(|_| matches!(what.ops[0], Op::Use(_)));
        total.map_or(Bid::NONE, |value| Bid { target: first.map_or(actor, |first| first.target), value })
    }

    /// In a crowd, those it is fighting and `most` more from a place that its whim picks.
    #[inline(always)]
    pub fn noticed(&self, candidates: Seats, most: usize) -> Seats {
        if self.ai.is_crowd[self.me.side.opposite().index()] { self.some_of(candidates, most) } else { candidates }
    }

    #[inline(never)]
    fn some_of(&self, candidates: Seats, most: usize) -> Seats {
        let (Some(first), Some(last)) = (candidates.first(), candidates.last()) else { return candidates };
        let span = (last.index() - first.index() + 1) as u64;
        let later = candidates.starting_at(Seat::new(first.index() + ((span * (self.luck & 0xFFFF)) >> 16) as usize));
        let (mut some, mut rest) = (Seats::NONE, later);
        for _ in 0..most {
            rest = if rest.is_empty() { candidates } else { rest };
            some |= rest - rest.skipping(1);
            rest = rest.skipping(1);
        }
        some | candidates & (self.me.engaged | self.me.last_target.map_or(Seats::NONE, Seats::only))
    }

    /// `hp_left` is a foe's, whose troubles end when it falls.
    #[inline(never)]
    pub fn weigh_lasting(&mut self, lasting: &Lasting, holder: Seat, hp_left: Option<f32>) -> f32 {
        let it = &self.view.state[holder];
        let is_in_vain = lasting.status.is_some_and(|name| self.view.holds(holder, name))
            || hp_left.is_some() && (!it.can_act || lasting.sets_aside && self.is_last_foe(holder));
        if is_in_vain {
            return 0.0;
        }
        let vigour = hp_left.map_or(1.0, |hp| lesser(2.0 * hp / it.max_hp, 1.0));
        // Enemies at the caster's elbow will not let it concentrate for long.
        let peace = if lasting.needs_concentration { 1.0 + 0.2 * f32::from(self.me.crowd).powi(2) } else { 1.0 };
        let rounds = self.rounds_that_count();
        vigour * (lasting.at_once * lesser(rounds, 1.0) + lasting.per_round * lesser(lasting.rounds / peace, rounds))
    }

    fn is_last_foe(&self, foe: Seat) -> bool {
        (self.view.enemies(self.actor) & self.view.state.field.up).without(foe).is_empty()
    }
}

/// Multiplying by this odd number stirs a word's low bits into its high ones.
const SCRAMBLE: u64 = 0x9E37_79B9_7F4A_7C15;

/// An odd number that differs from key to key.
pub fn salt(key: usize) -> u64 {
    (2 * key as u64 + 1).wrapping_mul(SCRAMBLE)
}

/// From 0 to 1, by a word's highest bits.
#[inline(always)]
pub fn fraction(bits: u64) -> f32 {
    (bits >> 48) as i32 as f32 / 65_536.0
}
