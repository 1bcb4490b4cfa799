//! Works out what a creature's life and statuses come to.

use super::state::Held;
use super::{AttackEdges, Ending, Plan, Seat, Standing, State};
use crate::core::model::{Condition, Quality, Set, Word};
use crate::core::rules::dying::Life;
use crate::core::rules::{conditions, exhaustion};

impl State {
    /// Gives the status its serial number. The holder's standing is left to be worked out afresh.
    pub(super) fn add_status(&mut self, plan: &Plan, holder: Seat, held: Held) {
        let status = &plan[held.status];
        self.field.statuses_applied += 1;
        self.field.next_expiry = self.field.next_expiry.min(held.expires);
        self.field.holders.insert(holder);
        self.held[holder].push(Held { serial: self.field.statuses_applied, ..held });
        self.details[held.source].holding += u16::from(status.standing.endings.contains(Ending::SourceIncapacitated));
        let giver = &mut self[held.source];
        giver.sustained += u16::from(status.standing.endings.contains(Ending::Concentration));
        if status.mark {
            giver.mark = Some(holder);
        }
        if giver.sustained > 0 {
            self.field.sustaining.insert(held.source);
        }
    }

    /// Sums a creature's profile and statuses, and updates the sets that it belongs to.
    #[inline(always)]
    pub(super) fn restate(&mut self, plan: &Plan, seat: Seat) {
        let (all, life) = (self.held_by(seat), self[seat].life);
        if life == Life::Dead && all.is_empty() && !self[seat].is(Quality::Turncoat) {
            return self.unseat(seat);
        }
        let mut standing = plan[self[seat].profile].standing;
        let mut statuses_answer = Set::EMPTY;
        for (index, held) in all.iter().enumerate() {
            let (status, sums) = (&plan[held.status], (standing.ac, standing.speed));
            standing.add(&status.standing);
            statuses_answer |= status.standing.answers();
            if (standing.ac, standing.speed) != sums && all[..index].iter().any(|earlier| earlier.name == held.name) {
                (standing.ac, standing.speed) = sums;
            }
        }
        standing.conditions = standing.conditions - standing.immune_to;
        if let level @ 1.. = self.details[seat].exhaustion.level_with(standing.conditions) {
            standing.conditions.insert(Condition::Exhaustion);
            let hindrances = exhaustion::hindrances(plan.procedure.exhaustion, level);
            standing.qualities |= hindrances.qualities;
            standing.speed = standing.speed.saturating_sub(hindrances.feet);
        }
        if standing.conditions.contains(Condition::Petrified) {
            standing.resist = Set::all();
        }
        if life != Life::Up {
            standing.conditions.insert(Condition::Unconscious);
        }
        standing.conditions = conditions::with_implied(standing.conditions);

        let (holds_any, fighter, field) = (!all.is_empty(), &mut self.fighters[seat], &mut self.field);
        let before = std::mem::replace(&mut fighter.standing, standing);
        fighter.statuses_answer = statuses_answer;
        fighter.heard = standing.hears | field.overheard[fighter.side.index()];
        if !holds_any {
            field.holders.remove(seat);
        }
        field.endings |= standing.endings;
        let is_much_the_same = (before.conditions == standing.conditions) & (before.qualities == standing.qualities);
        if !is_much_the_same || fighter.is_up != (life == Life::Up) || life == Life::Dead {
            self.recount(plan, seat, &before);
        }
        if (before.overhears, before.spies) != (standing.overhears, standing.spies) {
            self.enlist(seat, before.answers() | standing.answers());
        }
    }

    /// Works out what follows from a creature's life, conditions and qualities.
    #[inline(always)]
    fn recount(&mut self, plan: &Plan, seat: Seat, before: &Standing) {
        let (fighter, field) = (&mut self.fighters[seat], &mut self.field);
        let Standing { conditions, qualities, .. } = fighter.standing;
        let is_able = !conditions.contains(Condition::Incapacitated);
        let is_present = (fighter.life != Life::Dead) & !conditions.contains(Condition::Petrified);
        let is_up = is_present & (fighter.life == Life::Up);
        fighter.attack_edges = AttackEdges::of(conditions, qualities);
        fighter.can_act = is_able & !qualities.contains(Quality::Idle);
        let was_plain = std::mem::replace(&mut fighter.is_plain, fighter.standing.is_plain());
        if was_plain & fighter.is_plain
            && before.qualities.is_alike(qualities, Set::of([Quality::OutOfReach, Quality::Flying]))
            && fighter.is_up == is_up
        {
            return;
        }
        let is_exposed = is_present & !qualities.contains(Quality::OutOfReach);
        let rises_or_falls = std::mem::replace(&mut fighter.is_up, is_up) != is_up;
        field.unusual.set(seat, !fighter.is_plain);
        field.up.set(seat, is_up);
        field.able.set(seat, is_able);
        let comes_or_goes = std::mem::replace(&mut fighter.is_present, is_present) != is_present;
        field.present.set(seat, is_present);
        field.exposed.set(seat, is_exposed);
        field.concealed.set(seat, fighter.standing.is_concealed());
        field.lit.set(seat, is_present && qualities.contains(Quality::ShedsLight));
        if !before.qualities.is_alike(qualities, Set::of([Quality::Turncoat, Quality::Flying])) {
            self.reassign(plan, seat, before);
        }
        if rises_or_falls || comes_or_goes {
            self.field.note_if_over();
        }
        if !is_exposed {
            self.disengage(seat);
        }
    }

    /// Puts a creature on the side and in the line that its qualities call for.
    #[cold]
    fn reassign(&mut self, plan: &Plan, seat: Seat, before: &Standing) {
        let (fighter, field) = (&mut self.fighters[seat], &mut self.field);
        let standing = fighter.standing;
        let side = if fighter.is(Quality::Turncoat) { plan[seat].side.opposite() } else { plan[seat].side };
        if std::mem::replace(&mut fighter.side, side) != side {
            fighter.heard = standing.hears | field.overheard[side.index()];
            field.sides[side.index()].insert(seat);
            field.sides[side.opposite().index()].remove(seat);
            field.note_if_over();
            self.enlist(seat, before.answers() | standing.answers());
            self.disengage(seat);
        }
        let flies = standing.qualities.contains(Quality::Flying);
        if before.qualities.contains(Quality::Flying) != flies && plan.space.allows_flight() {
            self.set_flying(seat, flies);
        }
    }
}
