//! Keeps one moment of a fight.

use crate::core::fight::{Event, Observer, State, View};

pub struct Still {
    /// How many more events come up to the one that is wanted, with that one.
    to_come: usize,
    pub state: Option<State>,
}

impl Still {
    pub fn at(event: usize) -> Self {
        Self { to_come: event + 1, state: None }
    }
}

impl Observer for Still {
    fn see(&mut self, _: Event) {
        self.to_come = self.to_come.saturating_sub(1);
    }

    fn look(&mut self, view: View) {
        if self.to_come == 0 {
            self.state.get_or_insert_with(|| view.state.clone());
        }
    }
}
