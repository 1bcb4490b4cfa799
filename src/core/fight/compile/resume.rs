//! Lets a fight start from the middle: with wounds, spent resources, statuses, an order and a turn.

use crate::core::fight::fighter::Initiative;
use crate::core::fight::state::{Held, Tick};
use crate::core::fight::{
    Ending, Move, MoveId, NameId, Op, Phase, Plan, ProfileId, Seat, Seats, Standing, StatusId, StatusPlan, Tables,
};
use crate::core::model::{Condition, Set, Who, loose_name};
use crate::core::rules::dying::{DeathSaves, Life};

/// How things stand. The fight's rounds are counted from here.
pub struct Situation {
    /// Every creature of the encounter, in the order of their turns.
    pub order: Vec<Participant>,
    /// The place in the order whose turn it is.
    pub cursor: usize,
    /// What happens at the start of that turn has been dealt with.
    pub turn_has_begun: bool,
    pub is_first_round: bool,
}

pub struct Participant {
    pub seat: Seat,
    pub initiative: i16,
    pub hp: f32,
    pub max_hp: f32,
    pub temp_hp: f32,
    pub life: Life,
    pub death_saves: DeathSaves,
    pub makes_death_saves: bool,
    /// By the name of the pool.
    pub spent: Vec<(String, u16)>,
    pub effects: Vec<Ongoing>,
}

pub struct Ongoing {
    pub what: Lingering,
    pub source: Seat,
    pub needs_concentration: bool,
    /// It ends when this creature's turn has reached this phase this many times.
    pub ends: Option<(Seat, Phase, u32)>,
}

pub enum Lingering {
    Condition(Condition),
    /// A status that one of the source's abilities applies.
    Status {
        ability: String,
        level: Option<u8>,
        name: String,
    },
}

impl Tables {
    /// A creature's moves of this name, in order of preference, without variants.
    pub fn moves_named(&self, profile: ProfileId, name: &str) -> impl Iterator<Item = (MoveId, &Move)> {
        let (kit, name) = (&self[profile].kit, loose_name(name));
        let all = kit.actions.iter().chain(kit.triggers().map(|trigger| &trigger.ladder)).flatten();
        all.map(|&id| (id, &self[id]))
            .filter(move |(_, what)| what.variant.is_none() && loose_name(&self[what.name]) == name)
    }

    /// The status of this name that a creature's ability applies when used at this level.
    pub fn status_from(&self, profile: ProfileId, ability: &str, level: Option<u8>, name: &str) -> Option<StatusId> {
        let (_, what) = self.moves_named(profile, ability).find(|(_, what)| what.spell_level == level)?;
        what.statuses().into_iter().map(|(status, _)| status).find(|&status| self[self[status].name] == name)
    }
}

impl Move {
    /// What it leaves behind if all goes well, and whether that is on the user whatever the target.
    pub fn statuses(&self) -> Vec<(StatusId, bool)> {
        fn collect(ops: &[Op], on_user: bool, found: &mut Vec<(StatusId, bool)>) {
            for op in ops {
                match op {
                    Op::Apply(status) => found.push((*status, on_user)),
                    Op::Myself(ops) => collect(ops, true, found),
                    Op::If { then, otherwise, .. } => {
                        collect(if otherwise.is_empty() { then } else { otherwise }, on_user, found)
                    }
                    Op::Attack(attack) => collect(&attack.riders, on_user, found),
                    Op::Save(save) => collect(&save.fail, on_user, found),
                    _ => {}
                }
            }
        }
        let mut found = Vec::new();
        collect(&self.ops, matches!(self.aim.who, Who::Me | Who::Other), &mut found);
        found
    }
}

impl Plan {
    pub fn resume(&mut self, situation: &Situation) {
        let mut state = self.start.clone();
        state.order = situation.order.iter().map(|it| it.seat).collect();
        state.settle_order(self);
        state.field.round = 1;
        // What is up is among the statuses given here.
        self.prepared = Seats::NONE;
        state.field.cursor = situation.order.get(situation.cursor).map_or(0, |it| state[it.seat].place);
        state.field.turn_has_begun = situation.turn_has_begun;
        for (place, it) in situation.order.iter().enumerate() {
            self.seats[it.seat.index()].makes_death_saves = it.makes_death_saves;
            let fighter = &mut state[it.seat];
            (fighter.hp, fighter.max_hp, fighter.temp_hp) = (it.hp, it.max_hp, it.temp_hp);
            (fighter.life, fighter.death_saves) = (it.life, it.death_saves);
            fighter.has_acted = !situation.is_first_round || place < situation.cursor;
            state.initiative[it.seat] = Initiative::new(it.initiative.into(), 0, 0, it.seat);
            for &pool in &self[self[it.seat].profile].pools {
                let spent = it.spent.iter().find(|(name, _)| *name == self[pool].name).map_or(0, |(_, spent)| *spent);
                *state.pool_mut(it.seat, pool) = self[pool].start.saturating_sub(spent);
            }
            it.effects.iter().for_each(|effect| self.hold(&mut state, it.seat, effect));
            if state.field.waiting.contains(it.seat) {
                state[it.seat].life = Life::Dead;
                continue;
            }
            state.restate(self, it.seat);
        }
        self.start = state;
    }

    fn hold(&mut self, state: &mut super::State, holder: Seat, effect: &Ongoing) {
        let source = self[effect.source].profile;
        let status = match &effect.what {
            Lingering::Condition(condition) => self.condition_status(*condition, effect.needs_concentration),
            Lingering::Status { ability, level, name } => {
                // A form has hit points of its own, which the table does not keep.
                let found = self
                    .tables
                    .status_from(source, ability, *level, name)
                    .filter(|&status| self[status].forms.is_empty());
                let Some(status) = found else { return };
                let by = self
                    .tables
                    .moves_named(source, ability)
                    .find(|(_, what)| what.spell_level == *level && what.needs_concentration);
                state[effect.source].concentrating_on = by.map(|(id, _)| id).or(state[effect.source].concentrating_on);
                status
            }
        };
        let expires = effect.ends.map_or(Tick::NEVER, |(seat, phase, times)| {
            let place = state[seat].place;
            let is_past = place < state.field.cursor || place == state.field.cursor && phase == Phase::Start;
            Tick::new(times.min(1_000) + u32::from(is_past), place, phase)
        });
        state.add_status(
            self,
            holder,
            Held { status, name: self[status].name, source: effect.source, expires, serial: 0 },
        );
    }

    fn condition_status(&mut self, condition: Condition, needs_concentration: bool) -> StatusId {
        let tables = &mut self.tables;
        let mut standing = Standing { conditions: Set::of([condition]), ..Standing::NEUTRAL };
        standing.endings.set(Ending::Concentration, needs_concentration);
        tables.names.push(condition.to_string());
        tables.statuses.push(StatusPlan::plain(NameId::new(tables.names.len() - 1), standing, Box::default()));
        StatusId::new(tables.statuses.len() - 1)
    }
}
