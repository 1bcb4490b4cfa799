//! Everything that changes in a fight.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::fighter::{Details, Fighter, Initiative};
use super::packet::Packet;
use super::{BySeat, Ending, MoveId, NameId, Phase, PoolId, PoolPlan, Seat, SeatPlan, Seats, StatusId, Tables};
use crate::core::model::{Condition, Line, Occasion, Quality, Set, Word, is_default};
use crate::core::rules::conditions;
use crate::core::rules::dying::Life;

#[derive(Clone)]
pub struct State {
    pub fighters: BySeat<Fighter>,
    /// Each creature's statuses, oldest first.
    pub held: BySeat<Vec<Held>>,
    pub(super) initiative: BySeat<Initiative>,
    pub(super) details: BySeat<Details>,
    /// A row for each seat, with a column for each pool in the plan.
    pools: Vec<u16>,
    pools_per_seat: usize,
    pub order: Vec<Seat>,
    pub field: Field,
}

/// The part of the state that is about no one creature.
#[derive(Clone, Copy, Default)]
pub struct Field {
    pub round: u16,
    /// The place in the order whose turn it is.
    pub cursor: u8,
    pub turn: Turn,
    /// Not dead, petrified or waiting to be summoned.
    pub present: Seats,
    /// Present and above 0 hit points.
    pub up: Seats,
    /// Up and not incapacitated.
    pub able: Seats,
    /// One side is beaten, or a goal is settled.
    pub is_over: bool,
    /// Those who are invisible, hidden or obscured, and those who shed light.
    pub concealed: Seats,
    pub lit: Seats,
    /// By side: those whom the heroes must protect, and those whom they must defeat.
    pub goals: [Seats; 2],
    /// Those who are not plain.
    pub unusual: Seats,
    /// Those who may not be what their seat's plan says: summons, and whoever has taken a form.
    pub changed: Seats,
    /// Present and not out of reach.
    pub exposed: Seats,
    /// Who fights for each side now.
    pub sides: [Seats; 2],
    /// Those who must fall for each side to be beaten.
    pub members: [Seats; 2],
    /// Those who have yet to arrive, and those who have fled or vanished.
    pub waiting: Seats,
    pub gone: Seats,
    /// Spells that are up from the start were paid for before this fight.
    pub is_prepaid: bool,
    pub lines: [Seats; Line::ALL.len()],
    /// Flyers that came down to strike.
    pub swooping: Seats,
    /// By the side of an event's subject: who has a trigger for it, and the events that anyone has had one for.
    pub watchers: [[Seats; Occasion::ALL.len()]; 2],
    pub overheard: [Set<Occasion>; 2],
    /// The endings that any status has had in this fight.
    pub endings: Set<Ending>,
    /// Who is concentrating.
    pub sustaining: Seats,
    /// Who holds any status.
    pub holders: Seats,
    /// No status expires before this.
    pub next_expiry: Tick,
    pub statuses_applied: u32,
    pub nesting: u8,
    /// What an area's damage came to, under the address of its dice.
    pub shared_damage: Option<(usize, Packet)>,
    /// The damage just dealt, if the plan remembers blows.
    pub last_blow: Packet,
}

/// What has been spent and done in the turn under way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Turn {
    #[serde(skip)]
    pub actor: Option<Seat>,
    #[serde(skip)]
    pub number: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub actions: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub used_action: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub bonus: bool,
    /// A target has been picked. Later attacks keep at it.
    #[serde(skip_serializing_if = "is_default")]
    pub has_aimed: bool,
    /// The action under way has yet to take a step.
    #[serde(skip)]
    pub is_opening: bool,
    /// The step that the action under way was meant to begin with, or else the last strike of its present step.
    #[serde(skip)]
    pub last_strike: Option<(MoveId, Seat)>,
    #[serde(skip_serializing_if = "is_default")]
    pub attacked: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub attacked_in_melee: bool,
    /// It has made an attack roll.
    #[serde(skip_serializing_if = "is_default")]
    pub struck: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub cast_as_bonus: bool,
    /// It has cast something other than a cantrip that takes an action.
    #[serde(skip_serializing_if = "is_default")]
    pub cast_big_spell: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub cast_with_a_slot: bool,
    /// How many feet it has teleported.
    #[serde(skip_serializing_if = "is_default")]
    pub teleported: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub dashed: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub disengaged: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub stood_up: bool,
    #[serde(skip)]
    pub charged: Option<Seat>,
    /// Triggers fired and actions used by other actions.
    #[serde(skip)]
    pub chained: u16,
}

impl Turn {
    pub fn fresh(has_acted: bool) -> Self {
        Self { actions: (!has_acted).into(), used_action: has_acted, bonus: true, ..Self::default() }
    }

    /// What a snapshot keeps of it: nothing that is a seat, or that matters only within one action.
    pub(super) fn kept(self) -> Self {
        Self { actor: None, number: 0, is_opening: false, last_strike: None, charged: None, chained: 0, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Held {
    pub status: StatusId,
    pub name: NameId,
    pub source: Seat,
    pub expires: Tick,
    /// Rises with each status applied, so that it names this one while others come and go.
    pub serial: u32,
}

impl Held {
    /// It gets its serial number when it is added.
    pub(super) fn new(tables: &Tables, status: StatusId, source: Seat, expires: Tick) -> Self {
        Self { status, name: tables[status].name, source, expires, serial: 0 }
    }
}

/// The start or end of a turn, in the order in which they come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tick(u32);

impl Tick {
    pub const NEVER: Self = Self(u32::MAX);

    pub fn new(round: u32, place: u8, phase: Phase) -> Self {
        Self(round.min(Self::NEVER.0 >> 10) << 9 | u32::from(place) << 1 | phase as u32)
    }

    /// The round, the place in the order and the phase, unless it never comes.
    pub(super) fn parts(self) -> Option<(u32, u8, Phase)> {
        let phase = if self.0 & 1 == 0 { Phase::Start } else { Phase::End };
        (self != Self::NEVER).then_some((self.0 >> 9, (self.0 >> 1) as u8, phase))
    }
}

impl Field {
    /// Abilities that keep setting each other off are cut short.
    pub fn can_chain(&self) -> bool {
        const NESTING: u8 = 8;
        const CHAINED_A_TURN: u16 = 2_000;
        self.nesting < NESTING && self.turn.chained < CHAINED_A_TURN
    }
}

impl State {
    /// Everyone fresh, before initiative.
    pub(super) fn opening(tables: &Tables, seats: &[SeatPlan]) -> Self {
        let full = |pool: &PoolPlan| pool.start;
        let mut state = Self {
            fighters: seats.iter().map(|seat| Fighter::new(tables, seat.profile, seat.line)).collect(),
            held: BySeat::filled(Vec::new(), seats.len()),
            initiative: BySeat::filled(Initiative::default(), seats.len()),
            details: BySeat::filled(Details::default(), seats.len()),
            pools: seats.iter().flat_map(|_| tables.pools.iter().map(full)).collect(),
            pools_per_seat: tables.pools.len(),
            order: Vec::new(),
            field: Field { round: 1, next_expiry: Tick::NEVER, ..Field::default() },
        };
        for (seat, plan) in seats.iter().enumerate().map(|(index, plan)| (Seat::new(index), plan)) {
            state.field.sides[plan.side.index()].insert(seat);
            state.field.changed.set(seat, plan.owner != seat);
            if plan.owner == seat {
                state.field.members[plan.side.index()].insert(seat);
                state.field.goals[plan.side.index()].set(seat, plan.is_goal);
                state.field.waiting.set(seat, plan.arrives > 1);
                state[seat].surprised = plan.surprised;
                state[seat].reaction = !plan.surprised;
            }
            if plan.owner == seat && plan.arrives == 1 {
                state.seat(seat);
            } else {
                let absent = &mut state[seat];
                (absent.life, absent.is_present, absent.is_up, absent.can_act) = (Life::Dead, false, false, false);
            }
        }
        state
    }

    /// Becomes an exact copy of another state of the same plan, in the memory that it has.
    pub fn copy_from(&mut self, source: &Self) {
        let Self { fighters, held, initiative, details, pools, pools_per_seat: _, order, field } = source;
        self.fighters.clone_from(fighters);
        for seat in self.field.holders | field.holders {
            self.held[seat].clone_from(&held[seat]);
        }
        self.initiative.clone_from(initiative);
        self.details.clone_from(details);
        self.pools.clone_from(pools);
        self.order.clone_from(order);
        self.field = *field;
    }

    /// Puts each creature's summons that are not in the order yet after it, and tells everyone their place.
    pub(super) fn settle_order(&mut self, seats: &[SeatPlan]) {
        let listed: Seats = self.order.iter().copied().collect();
        for owner in listed.filter(|seat| !seats[seat.index()].followers.is_empty()) {
            let mut last = owner;
            for follower in seats[owner.index()].followers {
                if !listed.contains(follower) {
                    let place = self.order.iter().position(|&seat| seat == last).map_or(0, |place| place + 1);
                    self.order.insert(place, follower);
                }
                last = follower;
            }
        }
        for (place, &seat) in self.order.iter().enumerate() {
            self.fighters[seat].place = place as u8;
        }
    }

    pub fn at_cursor(&self) -> Seat {
        self.order[usize::from(self.field.cursor)]
    }

    pub(super) fn is_last_turn(&self) -> bool {
        usize::from(self.field.cursor) + 1 == self.order.len()
    }

    /// Enters a fresh creature in the field's sets.
    pub(super) fn seat(&mut self, seat: Seat) {
        self.stand_in(seat, self[seat].line);
        for set in [&mut self.field.present, &mut self.field.exposed, &mut self.field.up, &mut self.field.able] {
            set.insert(seat);
        }
        let standing = &self.fighters[seat].standing;
        self.field.concealed.set(seat, standing.is_concealed());
        self.field.lit.set(seat, standing.qualities.contains(Quality::ShedsLight));
        self.field.unusual.set(seat, !self[seat].is_plain);
        let fighter = &mut self.fighters[seat];
        fighter.heard |= self.field.overheard[fighter.side.index()];
        self.enlist(seat, Set::all());
    }

    /// Takes a dead creature, which holds nothing, out of the field's sets.
    #[inline(never)]
    pub(super) fn unseat(&mut self, seat: Seat) {
        let (fighter, field) = (&mut self.fighters[seat], &mut self.field);
        fighter.standing.conditions = conditions::with_implied(Set::of([Condition::Unconscious]));
        fighter.standing.qualities = fighter.standing.qualities & Set::of([Quality::Flying]);
        (fighter.is_present, fighter.is_up, fighter.can_act, fighter.is_plain) = (false, false, false, false);
        for set in [&mut field.present, &mut field.exposed, &mut field.up, &mut field.able, &mut field.holders] {
            set.remove(seat);
        }
        field.concealed.remove(seat);
        field.lit.remove(seat);
        field.unusual.insert(seat);
        field.note_if_over();
        self.disengage(seat);
    }

    /// Brings the lists of who watches for these events up to date.
    #[inline(never)]
    pub(super) fn enlist(&mut self, seat: Seat, occasions: Set<Occasion>) {
        let Fighter { side, standing, .. } = self[seat];
        for (side, watched) in [(side, standing.overhears), (side.opposite(), standing.spies)] {
            if !self.field.overheard[side.index()].includes(watched) {
                self.field.overheard[side.index()] |= watched;
                for subject in self.field.sides[side.index()] {
                    self.fighters[subject].heard |= watched;
                }
            }
            for occasion in occasions.iter() {
                self.field.watchers[side.index()][occasion.index()].set(seat, watched.contains(occasion));
            }
        }
    }

    /// A row for each seat, with a column for each pool in the plan.
    pub fn all_pools(&self) -> &[u16] {
        &self.pools
    }

    pub fn pool(&self, seat: Seat, pool: PoolId) -> u16 {
        self.pools[seat.index() * self.pools_per_seat + pool.index()]
    }

    pub(super) fn pool_mut(&mut self, seat: Seat, pool: PoolId) -> &mut u16 {
        &mut self.pools[seat.index() * self.pools_per_seat + pool.index()]
    }

    pub fn held_by(&self, seat: Seat) -> &[Held] {
        &self.held[seat]
    }

    /// The next time that a turn of `seat` reaches `phase`. The turn under way does not count.
    pub(super) fn next_tick(&self, seat: Seat, phase: Phase) -> Tick {
        let place = self[seat].place;
        let still_to_come = place >= self.field.cursor && self.details[seat].turns.begun < self.field.round;
        Tick::new(u32::from(self.field.round) + u32::from(!still_to_come), place, phase)
    }

    /// When a creature will have ended this many turns. The turn under way counts.
    pub(super) fn end_of_turns(&self, seat: Seat, turns: u32) -> Tick {
        let place = self[seat].place;
        let still_to_end = place >= self.field.cursor && self.details[seat].turns.ended < self.field.round;
        Tick::new(turns.saturating_add(self.field.round.into()) - u32::from(still_to_end), place, Phase::End)
    }

    pub(super) fn now(&self, phase: Phase) -> Tick {
        Tick::new(self.field.round.into(), self.field.cursor, phase)
    }
}

impl Index<Seat> for State {
    type Output = Fighter;

    fn index(&self, seat: Seat) -> &Fighter {
        &self.fighters[seat]
    }
}

impl IndexMut<Seat> for State {
    fn index_mut(&mut self, seat: Seat) -> &mut Fighter {
        &mut self.fighters[seat]
    }
}
