//! Who is in one row of the order: a creature, or a mob.

use std::sync::Arc;

use eframe::egui::Color32;

use crate::core::rules::dying::Life;
use crate::tracker::{Act, Command as Order, Game, Id, Participant};
use crate::ui::command::Command;
use crate::ui::theme::Palette;
use crate::ui::theme::table::tinted;

pub struct Row<'a> {
    pub game: &'a Game,
    /// Never empty.
    pub members: &'a [Arc<Participant>],
    /// Whom its controls act on.
    pub chosen: &'a Participant,
    pub name: String,
    pub shape: Shape,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Single,
    /// A mob, with each member's hit points.
    Folded,
    /// A mob whose members have rows beneath.
    Heading,
}

impl<'a> Row<'a> {
    pub fn new(game: &'a Game, members: &'a [Arc<Participant>], shape: Shape, clicked: Option<Id>) -> Self {
        let first_standing = || members.iter().find(|it| it.hp > 0).unwrap_or(&members[0]);
        let chosen = members.iter().find(|it| Some(it.id) == clicked).unwrap_or_else(first_standing);
        Self { game, members, chosen, name: name(game, members), shape }
    }

    pub fn everyone(&self) -> Vec<Id> {
        self.members.iter().map(|it| it.id).collect()
    }

    /// Whom a click on the whole row means. A mob's dead are left out, while any of it lives.
    pub fn living(&self) -> Vec<Id> {
        let living = Vec::from_iter(self.members.iter().filter(|it| it.life != Life::Dead).map(|it| it.id));
        if living.is_empty() { self.everyone() } else { living }
    }

    pub fn has(&self, id: Option<Id>) -> bool {
        self.members.iter().any(|it| Some(it.id) == id)
    }

    pub fn has_the_turn(&self) -> bool {
        self.has(self.game.current().map(|it| it.id))
    }

    pub fn is_out(&self) -> bool {
        self.members.iter().all(|it| !it.takes_turns())
    }

    pub fn fill(&self, colours: Palette) -> Color32 {
        match self.chosen.life {
            _ if self.is_out() => colours.window,
            Life::Dying | Life::Stable if self.shape == Shape::Single => tinted(colours.row, colours.bad),
            _ => colours.row,
        }
    }

    pub fn on_chosen(&self, act: Act) -> Command {
        Order::On(vec![self.chosen.id], act).into()
    }
}

/// "Goblin × 8", or a lone creature's own name.
pub fn name(game: &Game, members: &[Arc<Participant>]) -> String {
    match members {
        [] => String::new(),
        [only] => only.name.clone(),
        [first, ..] => format!("{} × {}", game.own_creature(first).name, members.len()),
    }
}

/// Moves a row past another, without splitting a mob.
pub fn reorder(game: &Game, who: Vec<Id>, past: &[Arc<Participant>]) -> Option<Order> {
    let place = |id| game.order().iter().position(|it| it.id == id);
    let to = if place(*who.first()?) < place(past.first()?.id) { past.last()? } else { past.first()? };
    past.iter().all(|it| !who.contains(&it.id)).then_some(Order::Reorder { who, to: to.id })
}

pub fn share_left(it: &Participant) -> f64 {
    f64::from(it.hp) / f64::from(it.max_hp.max(1))
}

pub fn health_colour(colours: Palette, it: &Participant) -> Color32 {
    match share_left(it) {
        share if share > 0.5 => colours.good,
        share if share > 0.25 => colours.accent_fill,
        _ => colours.bad,
    }
}
