//! Creatures that appear in a fight, and vanish from it.

use super::fighter::Details;
use super::moment::Act;
use super::{Dice, Event, Fight, Fighter, Moment, Observer, Op, ProfileId, Seat, Tactics, space};
use crate::core::model::{Line, Word};
use crate::core::rules::damage;
use crate::core::rules::dying::Life;

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    pub(super) fn summon(&mut self, packs: &[(ProfileId, u8)], then: &[Op], act: &Act) {
        let pick = if packs.len() > 1 { self.dice.pick(act.actor, act.what.id, packs.len()) } else { 0 };
        let (profile, count) = packs[pick];
        for _ in 0..count {
            let Some(seat) = self.bring_in(act.actor, profile, space::SUMMONING_LINE) else { return };
            self.see(Event::Summoned { seat, profile });
            self.run(then, act, seat, &mut Moment::default());
        }
    }

    /// Both halves must fall for their side to be beaten.
    pub(super) fn split(&mut self, seat: Seat, times: u8) {
        let Fighter { hp, profile, line, life, .. } = self.state[seat];
        let halvings = self.state.details[seat].halvings;
        let half = damage::scaled(hp, 0.5, self.plan.mode);
        if halvings < times
            && life == Life::Up
            && half > 0.0
            && let Some(other) = self.bring_in(self.plan[seat].owner, profile, line)
        {
            self.state.field.members[self.plan[seat].side.index()].insert(other);
            self.see(Event::Split { seat, other, hp: half });
            for piece in [seat, other] {
                self.state[piece].hp = half;
                self.state[piece].max_hp = half;
                self.state.details[piece].halvings = halvings + 1;
            }
        }
    }

    /// Seats a fresh creature among its owner's followers, if there is room.
    fn bring_in(&mut self, owner: Seat, profile: ProfileId, line: Line) -> Option<Seat> {
        let mut seats = self.plan[owner].followers.into_iter();
        let Some(seat) = seats.find(|&seat| self.state[seat].life == Life::Dead && !self.state[seat].is_present) else {
            self.see(Event::NoRoomToSummon);
            return None;
        };
        self.state[seat] = Fighter { place: self.state[seat].place, ..Fighter::new(&self.plan.tables, profile, line) };
        self.state.details[seat] = Details { moved: self.state.details[owner].moved, ..Details::default() };
        for &pool in &self.plan[profile].pools {
            *self.state.pool_mut(seat, pool) = self.plan[pool].start;
        }
        // Whoever was after the last one in this seat is not after the newcomer.
        for other in self.state.fighters.iter_mut() {
            other.last_target.take_if(|target| *target == seat);
            other.mark.take_if(|target| *target == seat);
        }
        self.state.field.gone.remove(seat);
        self.state.field.swooping.remove(seat);
        self.state.seat(seat);
        Some(seat)
    }

    pub(super) fn vanish(&mut self, seat: Seat) {
        if self.state[seat].life != Life::Dead {
            self.see(Event::Vanished(seat));
            self.withdraw(seat);
        }
    }

    /// Takes a creature out of the fight alive.
    pub(super) fn withdraw(&mut self, seat: Seat) {
        if self.state[seat].life != Life::Dead {
            self.state.field.gone.insert(seat);
            self.leave_the_fight(seat);
        }
    }
}
