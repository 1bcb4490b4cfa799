//! How creatures come to a fight and leave it: prepared, worn down, late, or in a panic.

use std::sync::Arc;

use super::command::Deed;
use super::moment::Act;
use super::space::Space;
use super::{
    Dice, Event, Fight, Id, Moment, Observer, Participant, PoolId, Presence, ProfileId, Refill, Seat, Setting,
    Snapshot, State, Tables, Tactics, View,
};
use crate::core::model::{
    Ability, Creature, Encounter, Group, Modifier, Occasion, Occupation, Panic, Quality, Section, Staging, Word,
};
use crate::core::rules::dying::Life;
use crate::core::rules::morale;

impl Snapshot {
    /// An encounter's creatures before anything has happened, heroes first. Check its headcount first.
    pub fn before(encounter: &Encounter) -> Self {
        let &Encounter { rules, clock, density, distance, gm, players, .. } = encounter;
        let room = encounter.room.clone();
        let scene = Setting { rules, room, clock, density, distance, gm, players, ..Setting::default() };
        let space = Space::new(&scene.room, density, distance);
        let (mut snapshot, mut last_group) = (Self { scene, ..Self::default() }, None);
        for (member, number) in encounter.members().into_iter().zip(1..) {
            let group = &encounter.groups[member.group];
            let creature = group.as_staged(last_group.replace(member.group) != Some(member.group));
            let sheet = snapshot.sheet_for(&creature);
            let is_late = group.staging.arrives.is_some_and(|round| round > 1);
            snapshot.order.push(Arc::new(Participant {
                line: space.line_for(&creature, group.line),
                makes_death_saves: group.is_party(),
                presence: if is_late { Presence::Waiting } else { Presence::Here },
                hidden: is_late,
                surprised: group.surprised,
                staging: Staging { lair: Vec::new(), away_from_lair: false, ..group.staging },
                ..Participant::new(Id::new(number), member.name, sheet, &creature, group.side)
            }));
        }
        snapshot
    }
}

impl Group {
    /// A lair acts once a round, so only one of a group is given the encounter's lair actions.
    pub(crate) fn as_staged(&self, is_first_of_group: bool) -> Arc<Creature> {
        let mut creature = Arc::clone(&self.creature);
        if self.staging.away_from_lair {
            let away = Arc::make_mut(&mut creature);
            away.abilities.retain(|ability| ability.section() != Section::LairActions);
            away.lair_uses = 0;
        }
        if let Some(occupation) = self.staging.occupation {
            Arc::make_mut(&mut creature).abilities.push(trait_of(occupation));
        }
        if is_first_of_group && !self.staging.lair.is_empty() {
            Arc::make_mut(&mut creature).abilities.extend_from_slice(&self.staging.lair);
        }
        creature
    }
}

fn trait_of(occupation: Occupation) -> Ability {
    let (name, qualities): (_, &[_]) = match occupation {
        Occupation::Ritual => ("Busy with a Ritual", &[Quality::Idle]),
        Occupation::Bound => ("Bound", &[Quality::Idle, Quality::NoSpeed, Quality::AttackedWithAdvantage]),
    };
    Ability { modifiers: qualities.iter().copied().map(Modifier::Is).collect(), ..Ability::named(name) }
}

impl Staging {
    pub fn hp_left_of(&self, max_hp: f32) -> f32 {
        (max_hp * (1.0 - share(self.wounds))).round().max(1.0)
    }

    /// How much of each of a creature's pools is gone at the start.
    pub fn spent_of<'a>(&self, tables: &'a Tables, profile: ProfileId) -> impl Iterator<Item = (PoolId, u16)> + 'a {
        // What rounding spares in one pool is owed by the next, so that single uses are not all kept or all gone.
        let (share, mut owed) = (share(self.spent), 0.0);
        let lasting = tables[profile].pools.iter().filter(|&&pool| matches!(tables[pool].refill, Refill::After(_)));
        lasting.map(move |&pool| {
            owed += f32::from(tables[pool].size) * share;
            let spent = (owed.round() as u16).min(tables[pool].size);
            owed -= f32::from(spent);
            (pool, spent)
        })
    }
}

fn share(percent: u8) -> f32 {
    f32::from(percent.min(100)) / 100.0
}

impl State {
    pub(super) fn wear_down(&mut self, tables: &Tables, seat: Seat, staging: &Staging) {
        self[seat].hp = staging.hp_left_of(self[seat].max_hp);
        for (pool, spent) in staging.spent_of(tables, self[seat].profile) {
            *self.pool_mut(seat, pool) = self.pool(seat, pool).saturating_sub(spent);
        }
    }
}

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    /// Puts up the spells that a creature cast beforehand, on itself.
    pub(super) fn prepare(&mut self, seat: Seat) {
        for &id in &self.profile(seat).precast {
            let what = &self.plan[id];
            if what.needs_concentration && self.state[seat].sustained > 0 {
                continue;
            }
            if !self.state.field.is_prepaid && self.view().can_afford(seat, what) {
                self.pay(seat, what);
            }
            self.run(&what.ops, &Act::new(seat, what), seat, &mut Moment::default());
            self.note_concentration(seat, what);
        }
    }

    pub(super) fn let_waves_in(&mut self) {
        for seat in self.state.field.waiting.filter(|seat| self.plan[seat].arrives <= self.state.field.round) {
            self.arrive(seat);
        }
    }

    pub(super) fn arrive(&mut self, seat: Seat) {
        self.state.field.waiting.remove(seat);
        self.state[seat].life = Life::Up;
        self.move_past_the_gap(seat);
        self.state.seat(seat);
        self.state.restate(self.plan, seat);
        self.see(Event::Arrived(seat));
        self.prepare(seat);
        self.announce_arrival(seat);
    }

    pub(super) fn announce_arrival(&mut self, seat: Seat) {
        if !self.view().is_airborne(seat) && self.tactics.starts_in_the_air(self.view(), seat) {
            self.take_off(seat);
        }
        self.announce(Occasion::FightStart, seat, None);
    }

    /// A creature that loses its nerve spends its turn getting clear.
    pub(super) fn test_morale(&mut self, seat: Seat) {
        let view = self.view();
        let can_run = view.can_act(seat) && view.speed(seat) > 0.0;
        if can_run && view.panic_of(seat).is_some() && !self.is_postponed(seat, |_| Deed::Flee) {
            self.flee(seat);
        }
    }

    pub(super) fn flee(&mut self, seat: Seat) {
        if self.state[seat].is_up {
            self.see(Event::Fled(seat));
            self.withdraw(seat);
        }
    }
}

impl View<'_> {
    /// Why a creature would flee now, if it would.
    pub fn panic_of(self, seat: Seat) -> Option<Panic> {
        let (fighter, plan, field) = (&self.state[seat], self.plan, &self.state.field);
        let has_a_leader = (plan.leaders & plan.sides[plan[seat].side.index()]).intersects(field.up | field.waiting);
        plan[seat].flees.iter().find(|&panic| morale::is_so(panic, fighter.hp, fighter.max_hp, has_a_leader))
    }
}
