//! Turns a [`Snapshot`] back into a state that can be played on.
//!
//! A snapshot may come from a file, so whatever it refers to that the plan lacks is passed over.

use super::fighter::{Initiative, TrueForm};
use super::snapshot::Expiry;
use super::state::{Held, Tick, Turn};
use super::{Fighter, MoveId, Participant, Plan, Presence, Refill, Seat, Snapshot, State, View};
use crate::core::model::Word;
use crate::core::rules::dying::Life;

/// What the turn under way is numbered, whichever it is. Pools that are unused this turn hold other numbers.
const TURN_NUMBER: u16 = 1;

impl State {
    /// The plan must fit the snapshot.
    pub fn of(snapshot: &Snapshot, plan: &Plan) -> Self {
        let mut state = Self::clone(&plan.start);
        let listed = Vec::from_iter(snapshot.order.iter().filter_map(|it| Some((plan.seat_of(it.id)?, &**it))));
        state.order = listed.iter().map(|&(seat, _)| seat).collect();
        state.settle_order(&plan.seats);
        let scene = &snapshot.scene;
        let actor = scene.turn.and_then(|id| plan.seat_of(id));
        let charged = scene.charged.and_then(|id| plan.seat_of(id));
        state.field.round = scene.round.max(1);
        state.field.cursor = actor.map_or(0, |seat| state[seat].place);
        state.field.turn = Turn { actor, number: TURN_NUMBER, charged, ..scene.so_far };
        listed.iter().for_each(|&(seat, it)| state.restore_body(plan, seat, it));
        listed.iter().for_each(|&(seat, it)| state.restore_statuses(plan, seat, it));
        listed.iter().for_each(|&(seat, _)| state.restate(plan, seat));
        listed.iter().for_each(|&(seat, it)| state.restore_pools(plan, seat, it));
        listed.iter().for_each(|&(seat, it)| state.restore_position(plan, seat, it));
        state.field.note_if_over();
        state
    }

    fn restore_body(&mut self, plan: &Plan, seat: Seat, it: &Participant) {
        let side = plan[seat].side;
        let own = it.body.as_ref().and_then(|body| plan.profile_of(body, side)).unwrap_or(plan[seat].profile);
        let form = it.form.as_ref().and_then(|form| Some((form, plan.profile_of(&form.body, side)?)));
        self[seat] = Fighter {
            hp: it.hp as f32,
            max_hp: it.max_hp as f32,
            temp_hp: it.temp_hp as f32,
            side,
            life: if it.presence == Presence::Here { it.life } else { Life::Dead },
            death_saves: it.death_saves,
            place: self[seat].place,
            reaction: !it.reaction_used && !it.surprised,
            surprised: it.surprised,
            last_target: it.last_target.and_then(|id| plan.seat_of(id)),
            ..Fighter::new(&plan.tables, own, it.line)
        };
        let details = &mut self.details[seat];
        (details.turns, details.exhaustion, details.halvings) = (it.turns, it.exhaustion, it.halvings);
        details.has_been_raised = it.has_been_raised;
        details.wounded = (it.wounded_this_turn as f32, TURN_NUMBER);
        if let Some((form, profile)) = form {
            details.true_max_hp = form.true_max_hp as f32;
            let true_form = TrueForm {
                profile: own,
                hp: if form.keeps_hp { 0.0 } else { form.true_hp as f32 },
                keeps_mind: form.keeps_mind,
                keeps_hp: form.keeps_hp,
            };
            (self[seat].profile, self[seat].true_form) = (profile, Some(true_form));
            self.field.changed.insert(seat);
        }
        self.initiative[seat] = Initiative::new(it.initiative.into(), 0, 0, seat);
        self.field.waiting.set(seat, it.presence == Presence::Waiting);
        self.field.gone.set(seat, it.presence == Presence::Gone);
        if it.halvings > 0 {
            self.field.members[side.index()].insert(seat);
        }
        self.seat(seat);
    }

    fn restore_statuses(&mut self, plan: &Plan, seat: Seat, it: &Participant) {
        for effect in &it.effects {
            let source = plan.seat_of(effect.source).unwrap_or(seat);
            let Some(status) = plan.status_of(effect, plan[source].side) else { continue };
            let expires = effect.ends.map_or(Tick::NEVER, |ends| self.tick_of(plan, ends));
            self.add_status(plan, seat, Held::new(&plan.tables, status, source, expires));
        }
        let Some(concentration) = &it.concentration else { return };
        if concentration.is_declared {
            self.add_status(plan, seat, Held::new(&plan.tables, plan.concentrating, seat, Tick::NEVER));
        }
        let own = self[seat].true_form.map_or(self[seat].profile, |form| form.profile);
        let is_the_spell =
            |&what: &MoveId| plan[what].needs_concentration && plan[plan[what].name] == concentration.spell;
        self[seat].concentrating_on = plan[own].moveset.moves().find(is_the_spell);
    }

    fn tick_of(&self, plan: &Plan, Expiry { round, turn, phase }: Expiry) -> Tick {
        Tick::new(round, turn.and_then(|id| plan.seat_of(id)).map_or(0, |seat| self[seat].place), phase)
    }

    fn restore_pools(&mut self, plan: &Plan, seat: Seat, it: &Participant) {
        for id in (View { plan, state: self }).pools_in_use(seat) {
            let pool = &plan[id];
            let spent = it.spent.get(&pool.name).copied().unwrap_or(0);
            *self.pool_mut(seat, id) = match pool.refill {
                Refill::EachTurn if it.used_this_turn.contains(&pool.name) => TURN_NUMBER,
                Refill::EachTurn => pool.start,
                _ => i32::from(pool.start).saturating_sub(spent).clamp(0, pool.size.into()) as u16,
            };
        }
    }

    fn restore_position(&mut self, plan: &Plan, seat: Seat, it: &Participant) {
        let position = &it.position;
        self.stand_in(seat, it.line);
        if self[seat].is_airborne() {
            self.details[seat].lands_in = position.lands_in;
        }
        self[seat].at = position.at;
        self.details[seat].moved = position.moved;
        self.field.swooping.set(seat, position.swooping);
        for other in position.engaged.iter().filter_map(|&id| plan.seat_of(id)) {
            self.engage(seat, other);
        }
    }
}
