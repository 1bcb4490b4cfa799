//! Writes a fight's state down as a [`Snapshot`].

use std::collections::BTreeMap;
use std::sync::Arc;

use super::snapshot::{Concentration, Effect, Expiry, Position, Setting, Shape};
use super::state::{Held, Tick, Turn};
use super::{Participant, Phase, PoolId, Presence, Refill, Seat, Snapshot, View};
use crate::core::model::{Line, numbered};
use crate::core::rules::dying::Life;

impl Snapshot {
    /// How things stand in a fight that began as this snapshot. What has not changed is shared with it.
    pub fn updated(&self, view: View) -> Self {
        let (plan, field) = (view.plan, &view.state.field);
        let has_started = self.scene.round > 0;
        let mut order: Vec<Arc<Participant>> = Vec::with_capacity(self.order.len());
        for seat in view.state.order.iter().copied().filter(|&seat| view.is_listed(seat)) {
            let before = self.get(plan[seat].id);
            let mut now = view.participant(seat, before.map(|it| &**it), has_started);
            if now.name.is_empty() {
                let is_taken =
                    |name: &str| order.iter().chain(&self.order).any(|it| it.name.eq_ignore_ascii_case(name));
                now.name = numbered(&view.profile(seat).name, 1, is_taken);
            }
            order.push(before.filter(|before| ***before == now).map_or_else(|| Arc::new(now), Arc::clone));
        }
        let id = |seat: Seat| plan[seat].id;
        let scene = Setting {
            round: if has_started { field.round } else { 0 },
            // A summoned creature that falls on its turn leaves that turn, which is spent, to whoever came before it.
            turn: field.turn.actor.and_then(|_| view.last_listed(field.cursor)).map(id),
            so_far: if field.turn.actor.is_some_and(|it| view.is_listed(it)) {
                field.turn.kept()
            } else {
                Turn::default()
            },
            charged: field.turn.charged.map(id),
            ..self.scene.clone()
        };
        Self { scene, order, sheets: self.sheets.clone() }
    }
}

/// Hit points are whole at the table, and what is left of one counts.
fn whole(hp: f32) -> u32 {
    hp.ceil() as u32
}

impl View<'_> {
    /// Summoned creatures are listed only while they last.
    fn is_listed(self, seat: Seat) -> bool {
        self.plan.principals.contains(seat) || self.state[seat].life != Life::Dead
    }

    fn last_listed(self, place: u8) -> Option<Seat> {
        self.state.order[..=usize::from(place)].iter().copied().rfind(|&seat| self.is_listed(seat))
    }

    /// A summoned creature that is new has no name yet.
    fn participant(self, seat: Seat, before: Option<&Participant>, has_started: bool) -> Participant {
        let (plan, field) = (self.plan, &self.state.field);
        let (fighter, details, id) = (&self.state[seat], &self.state.details[seat], |seat: Seat| plan[seat].id);
        let own_profile = fighter.true_form.map_or(fighter.profile, |form| form.profile);
        let body = (!plan.principals.contains(seat)).then(|| plan.body_of(own_profile));
        let before = before.filter(|before| before.body == body);
        let presence = match (field.waiting.contains(seat), field.gone.contains(seat)) {
            (true, _) => Presence::Waiting,
            (_, true) => Presence::Gone,
            _ => Presence::Here,
        };
        let has_arrived = presence == Presence::Here && before.is_some_and(|it| it.presence == Presence::Waiting);
        let (wounded, wounded_in) = details.wounded;
        let (spent, used_this_turn) = self.spent_by(seat);
        Participant {
            id: id(seat),
            name: before.map(|it| it.name.clone()).unwrap_or_default(),
            sheet: plan[seat].sheet,
            side: plan[seat].side,
            line: fighter.line,
            initiative: self.state.initiative[plan[seat].owner].total() as i16,
            hp: whole(fighter.hp),
            max_hp: whole(fighter.max_hp),
            temp_hp: whole(fighter.temp_hp),
            life: if presence != Presence::Here && fighter.hp > 0.0 { Life::Up } else { fighter.life },
            death_saves: fighter.death_saves,
            makes_death_saves: plan[seat].makes_death_saves,
            presence,
            hidden: before.is_some_and(|it| it.hidden) && !has_arrived,
            surprised: fighter.surprised,
            staging: before.map(|it| it.staging.clone()).unwrap_or_default(),
            body,
            form: fighter.true_form.map(|form| Shape {
                body: plan.body_of(fighter.profile),
                true_hp: whole(fighter.true_hp()),
                true_max_hp: whole(details.true_max_hp),
                keeps_mind: form.keeps_mind,
                keeps_hp: form.keeps_hp,
            }),
            concentration: self.concentration_of(seat, before),
            effects: self.effects_on(seat, before, has_started),
            spent,
            used_this_turn,
            reaction_used: !fighter.reaction && !fighter.surprised,
            exhaustion: details.exhaustion,
            turns: details.turns,
            position: Position {
                engaged: fighter.engaged.into_iter().map(id).collect(),
                at: fighter.at,
                lands_in: if fighter.is_airborne() { details.lands_in } else { Line::default() },
                swooping: field.swooping.contains(seat),
                moved: details.moved,
            },
            last_target: fighter.last_target.filter(|&target| self.is_listed(target)).map(id),
            wounded_this_turn: if wounded_in == field.turn.number { whole(wounded) } else { 0 },
            damage_taken: before.map_or(0, |it| it.damage_taken),
            halvings: details.halvings,
            has_been_raised: details.has_been_raised,
        }
    }

    fn concentration_of(self, seat: Seat, before: Option<&Participant>) -> Option<Concentration> {
        let (plan, fighter) = (self.plan, &self.state[seat]);
        let named_before = || before?.concentration.as_ref().map(|it| it.spell.clone());
        let spell = fighter.concentrating_on.map(|what| plan[plan[what].name].clone()).or_else(named_before);
        let is_declared = self.state.held_by(seat).iter().any(|held| held.status == plan.concentrating);
        (fighter.sustained > 0).then(|| Concentration { spell: spell.unwrap_or_default(), is_declared })
    }

    fn effects_on(self, seat: Seat, before: Option<&Participant>, has_started: bool) -> Vec<Arc<Effect>> {
        let mut known = before.map_or(&[][..], |it| &it.effects);
        let held = self.state.held_by(seat).iter().filter(|held| held.status != self.plan.concentrating);
        let shared = |held: &Held| {
            let effect = Effect { ends: self.expiry(held.expires, has_started), ..self.effect_of(held) };
            // Statuses keep their order, so each is looked for after the last that was found.
            let Some(place) = known.iter().position(|it| **it == effect) else { return Arc::new(effect) };
            let found = Arc::clone(&known[place]);
            known = &known[place + 1..];
            found
        };
        held.map(shared).collect()
    }

    /// A status, without the moment at which it ends.
    pub(super) fn effect_of(self, held: &Held) -> Effect {
        let source = if self.is_listed(held.source) { held.source } else { self.plan[held.source].owner };
        let (what, origin) = (self.plan.as_improvised(held.status), self.plan.origin_of(held.status));
        Effect { what, source: self.plan[source].id, origin, ends: None }
    }

    fn expiry(self, tick: Tick, has_started: bool) -> Option<Expiry> {
        let (round, place, phase) = tick.parts()?;
        // Before the fight the order is not settled, so a number of rounds counts from the top.
        if !has_started && round > 1 && phase == Phase::Start {
            return Some(Expiry { round, turn: None, phase });
        }
        let from_there = self.state.order.get(usize::from(place)..).unwrap_or_default();
        let next = from_there.iter().position(|&seat| self.is_listed(seat));
        let id = next.map(|skipped| self.plan[from_there[skipped]].id);
        Some(if next == Some(0) { Expiry { round, turn: id, phase } } else { Expiry::before(id, round) })
    }

    /// The pools that a creature can draw on: its form's, its own and those of its statuses.
    pub(super) fn pools_in_use(self, seat: Seat) -> Vec<PoolId> {
        let (plan, fighter) = (self.plan, &self.state[seat]);
        let profiles = [fighter.profile].into_iter().chain(fighter.true_form.map(|form| form.profile));
        let granted = self.state.held_by(seat).iter().flat_map(|held| plan[held.status].moveset.moves());
        let own = profiles.flat_map(|profile| plan[profile].pools.iter().copied());
        own.chain(granted.flat_map(|what| plan[what].spends.iter().map(|spend| spend.pool()))).collect()
    }

    fn spent_by(self, seat: Seat) -> (BTreeMap<String, i32>, Vec<String>) {
        let (mut spent, mut used_this_turn) = (BTreeMap::new(), Vec::new());
        for id in self.pools_in_use(seat) {
            let (pool, left) = (&self.plan[id], self.state.pool(seat, id));
            if pool.refill == Refill::EachTurn {
                let is_new = left == self.state.field.turn.number && !used_this_turn.contains(&pool.name);
                used_this_turn.extend(is_new.then(|| pool.name.clone()));
            } else if left != pool.start {
                spent.entry(pool.name.clone()).or_insert(i32::from(pool.start) - i32::from(left));
            }
        }
        (spent, used_this_turn)
    }
}
