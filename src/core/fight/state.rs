//! Everything that changes in a fight.

use std::ops::{Index, IndexMut};

use super::damage::Packet;
use super::{
    Ending, MoveId, Phase, Plan, PoolId, PoolPlan, ProfileId, Seat, SeatPlan, Seats, Standing, StatusId, Tables,
};
use crate::core::model::{Condition, Line, Occasion, Quality, Set, Side, Word};
use crate::core::rules::conditions;
use crate::core::rules::dying::{DeathSaves, Life};

#[derive(Clone, Default)]
pub struct State {
    pub fighters: Vec<Fighter>,
    /// Each creature's statuses, oldest first.
    pub held: Vec<Vec<Held>>,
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
    /// The fight resumes in the middle of a turn, whose start is not to be played again.
    pub turn_has_begun: bool,
    /// Not dead, petrified or waiting to be summoned.
    pub present: Seats,
    /// Present and above 0 hit points.
    pub up: Seats,
    /// Up and not incapacitated.
    pub able: Seats,
    /// Present and not out of reach.
    pub exposed: Seats,
    /// Who fights for each side now.
    pub sides: [Seats; 2],
    /// Those who must fall for each side to be beaten.
    pub members: [Seats; 2],
    /// Those who have yet to arrive, and those who have fled or vanished.
    pub waiting: Seats,
    pub gone: Seats,
    /// The most feet that anyone of each side has covered of the starting distance.
    pub advanced: [u16; 2],
    /// Spells that are up from the start were paid for before this fight.
    pub is_prepaid: bool,
    pub lines: [Seats; Line::ALL.len()],
    /// Flyers that came down to strike.
    pub swooping: Seats,
    /// Who has a trigger for other creatures' events.
    pub watchers: [Seats; Occasion::ALL.len()],
    /// The events that have had a watcher in this fight.
    pub overheard: Set<Occasion>,
    /// The endings that any status has had in this fight.
    pub endings: Set<Ending>,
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
#[derive(Clone, Copy, Default)]
pub struct Turn {
    pub actor: Option<Seat>,
    pub number: u16,
    pub actions: u8,
    pub used_action: bool,
    pub bonus: bool,
    /// A target has been picked. Later attacks keep at it.
    pub has_aimed: bool,
    pub attacked: bool,
    pub attacked_in_melee: bool,
    /// It has made an attack roll.
    pub struck: bool,
    pub cast_as_bonus: bool,
    /// It has cast something other than a cantrip that takes an action.
    pub cast_big_spell: bool,
    pub dashed: bool,
    pub disengaged: bool,
    pub stood_up: bool,
    pub charged: Option<Seat>,
    /// Triggers fired and actions used by other actions.
    pub chained: u16,
}

#[derive(Clone, Copy)]
pub struct Fighter {
    pub engaged: Seats,
    pub standing: Standing,
    pub hp: f32,
    pub max_hp: f32,
    pub temp_hp: f32,
    pub profile: ProfileId,
    /// The body it goes back to, while it is in another.
    pub true_form: Option<TrueForm>,
    pub concentrating_on: Option<MoveId>,
    /// How many statuses hang on its concentration, and how many on its staying able.
    pub sustained: u16,
    pub holding: u16,
    pub side: Side,
    pub line: Line,
    /// The enemy line that it has walked up to.
    pub at: Option<Line>,
    pub life: Life,
    pub death_saves: DeathSaves,
    /// The total, then what breaks ties: Dexterity and a coin.
    pub initiative: (i16, u8, u16),
    pub place: u8,
    pub reaction: bool,
    pub surprised: bool,
    pub has_acted: bool,
    pub mark: Option<Seat>,
    pub last_target: Option<Seat>,
    /// The feet that it has covered of the starting distance.
    pub advanced: u16,
    /// How often it has been split.
    pub halvings: u8,
    /// The damage taken in a turn, and that turn's number. It is kept only while a trigger hears damage.
    pub wounded: (f32, u16),
}

const _: () = assert!(size_of::<Fighter>() <= 128);

#[derive(Clone, Copy)]
pub struct TrueForm {
    pub profile: ProfileId,
    pub hp: f32,
    pub keeps_mind: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Held {
    pub status: StatusId,
    pub source: Seat,
    pub expires: Tick,
    /// Rises with each status applied, so that it names this one while others come and go.
    pub serial: u32,
}

/// The start or end of a turn, in the order in which they come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tick(u32);

impl Tick {
    pub const NEVER: Self = Self(u32::MAX);

    pub fn new(round: u32, place: u8, phase: Phase) -> Self {
        Self(round << 9 | u32::from(place) << 1 | phase as u32)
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

impl Fighter {
    pub fn new(tables: &Tables, profile: ProfileId, line: Line) -> Self {
        let figures = &tables[profile];
        Self {
            engaged: Seats::NONE,
            standing: figures.standing,
            hp: figures.max_hp,
            max_hp: figures.max_hp,
            temp_hp: 0.0,
            profile,
            true_form: None,
            concentrating_on: None,
            sustained: 0,
            holding: 0,
            side: figures.side,
            line,
            at: None,
            life: Life::Up,
            death_saves: DeathSaves::default(),
            initiative: (0, 0, 0),
            place: 0,
            reaction: true,
            surprised: false,
            has_acted: false,
            mark: None,
            last_target: None,
            advanced: 0,
            halvings: 0,
            wounded: (0.0, 0),
        }
    }

    pub fn has(&self, condition: Condition) -> bool {
        self.standing.conditions.contains(condition)
    }

    pub fn is(&self, quality: Quality) -> bool {
        self.standing.qualities.contains(quality)
    }

    pub fn is_pinned(&self) -> bool {
        conditions::cannot_move(self.standing.conditions) || self.is(Quality::NoSpeed)
    }

    /// The hit points of its own body.
    pub fn true_hp(&self) -> f32 {
        self.true_form.map_or(self.hp, |form| form.hp)
    }
}

impl State {
    /// Everyone fresh, before initiative.
    pub(super) fn opening(tables: &Tables, seats: &[SeatPlan]) -> Self {
        let full = |pool: &PoolPlan| pool.start;
        let mut state = Self {
            fighters: seats.iter().map(|seat| Fighter::new(tables, seat.profile, seat.line)).collect(),
            held: vec![Vec::new(); seats.len()],
            pools: seats.iter().flat_map(|_| tables.pools.iter().map(full)).collect(),
            pools_per_seat: tables.pools.len(),
            order: Vec::new(),
            field: Field { next_expiry: Tick::NEVER, ..Field::default() },
        };
        for (seat, plan) in seats.iter().enumerate().map(|(index, plan)| (Seat::new(index), plan)) {
            state.field.sides[plan.side.index()].insert(seat);
            if plan.owner == seat {
                state.field.members[plan.side.index()].insert(seat);
                state.field.waiting.set(seat, plan.arrives > 1);
                state[seat].surprised = plan.surprised;
                state[seat].reaction = !plan.surprised;
            }
            if plan.owner == seat && plan.arrives == 1 {
                state.seat(seat);
            } else {
                state[seat].life = Life::Dead;
            }
        }
        state
    }

    /// A state that can be reset to the plan's start and played without growing.
    pub(super) fn with_room(plan: &Plan) -> Self {
        // A creature holds a status once for each source. The two are Dodge and getting up prone.
        let most = plan.tables.profiles.iter().map(|profile| profile.statuses).max().unwrap_or(0);
        let room = 2 + plan.seats.len() * most * 2;
        let mut state = plan.start.clone();
        state.held.iter_mut().for_each(|held| held.reserve(room.min(4_096)));
        state.order.reserve(plan.seats.len());
        state
    }

    pub(super) fn reset_to(&mut self, start: &Self) {
        self.fighters.copy_from_slice(&start.fighters);
        self.pools.copy_from_slice(&start.pools);
        self.order.clone_from(&start.order);
        self.field = start.field;
        for (held, start) in self.held.iter_mut().zip(&start.held) {
            held.clone_from(start);
        }
    }

    /// Puts each creature's summons right after it in the order, and tells everyone their place.
    pub(super) fn settle_order(&mut self, plan: &Plan) {
        for place in (0..self.order.len()).rev() {
            for (nth, follower) in plan[self.order[place]].followers.into_iter().enumerate() {
                self.order.insert(place + 1 + nth, follower);
            }
        }
        for (place, seat) in self.order.iter().enumerate() {
            self.fighters[seat.index()].place = place as u8;
        }
    }

    /// Enters a fresh creature in the field's sets.
    pub(super) fn seat(&mut self, seat: Seat) {
        let Fighter { line, standing, .. } = self[seat];
        self.stand_in(seat, line);
        for set in [&mut self.field.present, &mut self.field.exposed, &mut self.field.up, &mut self.field.able] {
            set.insert(seat);
        }
        self.field.overheard |= standing.overhears;
        for &occasion in Occasion::ALL {
            self.field.watchers[occasion.index()].set(seat, standing.overhears.contains(occasion));
        }
    }

    pub(super) fn stand_in(&mut self, seat: Seat, line: Line) {
        self[seat].line = line;
        for (index, members) in self.field.lines.iter_mut().enumerate() {
            members.set(seat, index == line.index());
        }
    }

    pub fn pool(&self, seat: Seat, pool: PoolId) -> u16 {
        self.pools[seat.index() * self.pools_per_seat + pool.index()]
    }

    pub(super) fn pool_mut(&mut self, seat: Seat, pool: PoolId) -> &mut u16 {
        &mut self.pools[seat.index() * self.pools_per_seat + pool.index()]
    }

    pub fn held_by(&self, seat: Seat) -> &[Held] {
        &self.held[seat.index()]
    }

    /// The next time that a turn of `seat` reaches `phase`. The turn under way does not count.
    pub(super) fn next_tick(&self, seat: Seat, phase: Phase) -> Tick {
        let place = self[seat].place;
        let still_to_come = place > self.field.cursor || place == self.field.cursor && self.field.turn.actor.is_none();
        Tick::new(u32::from(self.field.round) + u32::from(!still_to_come), place, phase)
    }

    pub(super) fn now(&self, phase: Phase) -> Tick {
        Tick::new(self.field.round.into(), self.field.cursor, phase)
    }

    pub(super) fn engage(&mut self, one: Seat, other: Seat) {
        self[one].engaged.insert(other);
        self[other].engaged.insert(one);
    }

    pub(super) fn disengage(&mut self, seat: Seat) {
        for other in std::mem::take(&mut self[seat].engaged) {
            self[other].engaged.remove(seat);
        }
    }
}

impl Index<Seat> for State {
    type Output = Fighter;

    fn index(&self, seat: Seat) -> &Fighter {
        &self.fighters[seat.index()]
    }
}

impl IndexMut<Seat> for State {
    fn index_mut(&mut self, seat: Seat) -> &mut Fighter {
        &mut self.fighters[seat.index()]
    }
}
