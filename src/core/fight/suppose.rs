//! Made-up states, for asking what would be so. Nothing is triggered in making them, and they are never played on.

use super::state::{Held, Tick};
use super::{Fighter, Plan, ProfileId, Seat, State, StatusId, View};

impl State {
    /// Everyone is there and unhurt, with nothing spent and the spells that they cast beforehand up.
    pub fn with_everyone_fresh(plan: &Plan) -> Self {
        let mut state = Self::opening(&plan.tables, &plan.seats);
        state.field.waiting = super::Seats::NONE;
        for seat in plan.principals {
            state.suppose_creature(plan, seat, plan[seat].profile);
            let precast = plan[plan[seat].profile].precast.iter().flat_map(|&what| &plan[what].ops);
            precast.filter_map(super::Op::status).for_each(|status| _ = state.suppose_status(plan, seat, status));
        }
        state
    }

    pub fn suppose_creature(&mut self, plan: &Plan, seat: Seat, profile: ProfileId) {
        self.held[seat].clear();
        self[seat] = Fighter::new(&plan.tables, profile, plan[seat].line);
        self.seat(seat);
    }

    /// Returns whether the creature could hold it.
    pub fn suppose_status(&mut self, plan: &Plan, holder: Seat, id: StatusId) -> bool {
        let (status, form) = (&plan[id], View { plan, state: self }.form_for(holder, &plan[id]));
        if status.barred_by(self[holder].standing.immune_to).is_some() || !status.forms.is_empty() && form.is_none() {
            return false;
        }
        if let Some(form) = form {
            self[holder].take_form(&plan.tables, form, status);
        }
        self.add_status(plan, holder, Held::new(&plan.tables, id, holder, Tick::NEVER));
        self.restate(plan, holder);
        true
    }
}
