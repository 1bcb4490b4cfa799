//! What is listed of each creature, worked out once for each state of the game.

use std::collections::HashMap;
use std::sync::Arc;

use super::actions::Group;
use super::tags::Tag;
use crate::tracker::{Action, Game, Id, Participant};

#[derive(Default)]
pub struct Listings {
    actions: HashMap<Id, Arc<[Action]>>,
    /// By a row's first creature, and how many it has.
    tags: HashMap<(Id, usize), Arc<[Tag]>>,
}

impl Listings {
    /// In the order in which they are shown and numbered.
    pub fn actions(&mut self, game: &Game, it: &Participant) -> Arc<[Action]> {
        Arc::clone(self.actions.entry(it.id).or_insert_with(|| {
            let mut actions = game.actions(it);
            actions.sort_by_key(Group::of);
            actions.into()
        }))
    }

    pub fn tags(&mut self, game: &Game, members: &[Arc<Participant>]) -> Arc<[Tag]> {
        Arc::clone(self.tags.entry((members[0].id, members.len())).or_insert_with(|| Tag::all_of(game, members).into()))
    }
}
