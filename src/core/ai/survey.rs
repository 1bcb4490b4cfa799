//! One creature's look at the fight, for one decision.

use std::cell::{Cell, OnceCell};

use super::Ai;
use super::area::Sample;
use super::menu::Menu;
use super::note::Kind;
use super::outlook::{Lasting, lesser};
use crate::core::fight::{Choice, Fighter, Move, MoveId, Reach, Seat, Seats, View};
use crate::core::model::{Side, Who, Word};

pub const MOST_ROUNDS_LEFT: f32 = 5.0;

#[derive(Clone, Copy)]
pub struct Pick {
    pub choice: Choice,
    pub value: f32,
}

/// How the rest of the fight looks.
#[derive(Clone, Copy)]
pub struct Prospect {
    pub rounds_left: f32,
    /// The damage that the enemy will deal before it is beaten.
    pub danger: f32,
}

/// What several moves need to know is worked out once, when the first of them asks.
pub struct Survey<'a> {
    pub ai: &'a Ai,
    pub view: View<'a>,
    pub actor: Seat,
    pub me: &'a Fighter,
    pub menu: &'a Menu,
    pub luck: u64,
    prospect: Cell<Option<Prospect>>,
    reach: OnceCell<Reach>,
    pub wounded: Cell<Option<Seats>>,
    pub sample: OnceCell<Sample>,
    /// The foe that it has settled on at range, and in melee.
    pub focus: [Cell<Option<Seat>>; 2],
}

impl<'a> Survey<'a> {
    #[inline(always)]
    pub fn new(ai: &'a Ai, view: View<'a>, actor: Seat, luck: u64) -> Self {
        let me = &view.state[actor];
        Self {
            ai,
            view,
            actor,
            me,
            menu: &ai.menus[me.profile.index()],
            luck,
            prospect: Cell::new(None),
            reach: OnceCell::new(),
            wounded: Cell::new(None),
            sample: OnceCell::new(),
            focus: Default::default(),
        }
    }

    /// A fraction that is fixed for this decision and differs from salt to salt.
    #[inline]
    pub fn whim(&self, salt: usize) -> f32 {
        let mixed = self.luck.wrapping_mul((2 * salt as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        f32::from((mixed >> 48) as u16) / 65_536.0
    }

    pub fn threat(&self, seat: Seat) -> f32 {
        self.ai.outlooks.threats[self.view.state[seat].profile.index()]
    }

    #[inline]
    pub fn rounds_left(&self) -> f32 {
        self.prospect().rounds_left
    }

    #[inline]
    pub fn prospect(&self) -> Prospect {
        self.prospect.get().unwrap_or_else(|| self.look_ahead())
    }

    fn look_ahead(&self) -> Prospect {
        let (field, side) = (&self.view.state.field, self.me.side);
        let sums = |side: Side| {
            (field.sides[side.index()] & field.up)
                .into_iter()
                .fold((0.0, 0.0), |(hp, threat), seat| (hp + self.view.state[seat].hp, threat + self.threat(seat)))
        };
        let ((our_hp, our_threat), (their_hp, their_threat)) = (sums(side), sums(side.opposite()));
        let until_they_fall = their_hp / our_threat;
        // The hit points of the fallen come back with healing, so a side outlasts what it has now.
        let until_one_falls = lesser(until_they_fall, 1.6 * our_hp / their_threat);
        let rounds_left = lesser(until_one_falls, MOST_ROUNDS_LEFT).max(0.2);
        let prospect = Prospect { rounds_left, danger: their_threat * (until_they_fall + 0.25) };
        self.prospect.set(Some(prospect));
        prospect
    }

    #[inline]
    pub fn reach(&self) -> &Reach {
        self.reach.get_or_init(|| self.view.reach(self.actor))
    }

    pub fn targets(&self, what: &Move) -> Seats {
        self.view.targets(self.actor, what)
    }

    #[inline(always)]
    pub fn foes_in_reach(&self, what: &Move) -> Seats {
        self.view.foes_in_reach(self.actor, what, || self.reach())
    }

    pub fn best_of(&self, options: &[MoveId], among: Seats) -> Option<Pick> {
        options.iter().fold(None, |best, &id| self.better_of(best, id, among))
    }

    #[inline(always)]
    fn better_of(&self, best: Option<Pick>, id: MoveId, among: Seats) -> Option<Pick> {
        match best {
            None => self.pick(id, among),
            Some(best) if self.ceiling(id) <= best.value => Some(best),
            Some(best) => Some(self.pick(id, among).filter(|next| next.value > best.value).unwrap_or(best)),
        }
    }

    fn ceiling(&self, id: MoveId) -> f32 {
        let note = &self.ai.notes[id.index()];
        note.ceiling * self.taste_for_throwing(note)
    }

    /// The best target for a move, and the worth of all that it would do.
    #[inline(always)]
    pub fn pick(&self, id: MoveId, among: Seats) -> Option<Pick> {
        let what = &self.view.plan[id];
        let (target, value) = match self.ai.notes[id.index()].kind {
            Kind::Strike => self.weigh_strike(id, what, among)?,
            Kind::Routine => return self.weigh_routine(id, what),
            Kind::Area => self.weigh_area(id, what, among)?,
            Kind::Relief => self.weigh_relief(what, among)?,
            Kind::Cure | Kind::Support => self.weigh_support(id, what, among)?,
        };
        Some(Pick { choice: Choice::new(id, target), value: what.worth.unwrap_or(value) })
    }

    /// Its target is the foe that its first strike would go for.
    fn weigh_routine(&self, id: MoveId, what: &Move) -> Option<Pick> {
        let (view, mut first, mut total) = (self.view, None, None);
        for step in what.steps() {
            let options = step.options.of(view.profile(self.actor)).iter();
            let ready = options.filter(|&&id| view.is_ready(self.actor, &view.plan[id]));
            if let Some(best) = ready.fold(None, |best, &id| self.better_of(best, id, Seats::ALL)) {
                let is_strike = self.ai.notes[best.choice.what.index()].kind == Kind::Strike;
                first = first.or(is_strike.then_some(best.choice));
                total = Some(total.unwrap_or(0.0) + best.value * f32::from(step.times));
            }
        }
        let first = first.filter(|_| what.aim.who == Who::Other);
        let (target, opening) = first.map_or((self.actor, None), |first| (first.target, Some(first.what)));
        Some(Pick { choice: Choice { what: id, target, opening }, value: what.worth.unwrap_or(total?) })
    }

    /// Those it is fighting, and `most` more from a place that its whim picks.
    #[inline(always)]
    pub fn noticed(&self, candidates: Seats, most: usize) -> Seats {
        if candidates.skipping(most).is_empty() {
            return candidates;
        }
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
    pub fn weigh_lasting(&self, lasting: &Lasting, holder: Seat, hp_left: Option<f32>) -> f32 {
        let it = &self.view.state[holder];
        let is_in_vain = lasting.status.is_some_and(|name| self.view.holds(holder, name))
            || hp_left.is_some() && (!it.can_act || lasting.sets_aside && self.is_last_foe(holder));
        if is_in_vain {
            return 0.0;
        }
        let vigour = hp_left.map_or(1.0, |hp| lesser(2.0 * hp / it.max_hp, 1.0));
        // Enemies at the caster's elbow will not let it concentrate for long.
        let peace = if lasting.needs_concentration { 1.0 + 0.2 * f32::from(self.me.crowd).powi(2) } else { 1.0 };
        let rounds = 0.75 * self.rounds_left();
        vigour * (lasting.at_once * lesser(rounds, 1.0) + lasting.per_round * lesser(lasting.rounds / peace, rounds))
    }

    fn is_last_foe(&self, foe: Seat) -> bool {
        (self.view.enemies(self.actor) & self.view.state.field.up).without(foe).is_empty()
    }
}
