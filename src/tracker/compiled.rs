//! A game's plan, and what is worked out from it only when it is asked for.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use crate::core::ai::Ai;
use crate::core::fight::Plan;
use crate::core::sim::Rehearsal;

/// A plan is compiled again only when someone joins or leaves, or gains a new note.
pub struct Compiled {
    pub plan: Plan,
    ai: OnceLock<Ai>,
    /// By the number of fights that each was allowed.
    rehearsals: Mutex<BTreeMap<u64, Arc<Rehearsal>>>,
}

impl Compiled {
    pub fn new(plan: Plan) -> Self {
        Self { plan, ai: OnceLock::new(), rehearsals: Mutex::default() }
    }

    pub fn ai(&self) -> &Ai {
        self.ai.get_or_init(|| Ai::new(&self.plan))
    }

    pub fn earlier_rehearsal(&self, fights: u64) -> Option<Arc<Rehearsal>> {
        self.rehearsals().get(&fights).cloned()
    }

    /// It rehearses the fight from its start, as the verdict does, so one rehearsal serves every turn. `None` if
    /// `goes_on` has cut it short.
    pub fn rehearse(&self, fights: u64, goes_on: &dyn Fn() -> bool) -> Option<Arc<Rehearsal>> {
        let rehearsal = Arc::new(Rehearsal::new(&self.plan, self.ai(), fights, goes_on));
        goes_on().then(|| Arc::clone(self.rehearsals().entry(fights).or_insert(rehearsal)))
    }

    fn rehearsals(&self) -> MutexGuard<'_, BTreeMap<u64, Arc<Rehearsal>>> {
        self.rehearsals.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
