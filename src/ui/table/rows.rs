//! The order of turns, and what a click on a creature in it means.

use std::collections::BTreeSet;
use std::sync::Arc;

use eframe::egui::{Button, Modifiers, Ui};

use super::TableScreen;
use super::row::{Row, Shape};
use crate::core::model::Side;
use crate::core::rules::dying::Life;
use crate::tracker::{Game, Id, Participant};
use crate::ui::command::Commands;
use crate::ui::memo::Memo;
use crate::ui::theme;

/// How the order is being looked at.
#[derive(Default)]
pub struct List {
    /// Those that the next damage or condition falls on.
    pub ticked: BTreeSet<Id>,
    /// Where a Shift-click reaches back to.
    pub anchor: Option<Id>,
    /// The member that its mob's controls act on.
    pub member: Option<Id>,
    /// That member's HP box is to take the keyboard.
    pub wants_damage: bool,
    /// The mobs that have a row for each member, by their first.
    pub unfolded: BTreeSet<Id>,
    /// The turn that the list was last scrolled to.
    pub followed_turn: Option<Id>,
    /// The monsters that were dead as this round began. Others keep their rows, so that nothing moves when one dies.
    long_dead: Memo<u16, BTreeSet<Id>>,
    shows_the_dead: bool,
}

impl List {
    /// Those who have died or left are no longer ticked, and their mob's controls go on to another.
    pub fn follow(&mut self, game: &Game) {
        let is_alive = |id| game.get(id).is_some_and(|it| it.life != Life::Dead);
        self.ticked.retain(|&id| is_alive(id));
        self.member.take_if(|&mut id| !is_alive(id));
    }

    pub fn ticked_in_order(&self, game: &Game) -> Vec<Id> {
        game.order().iter().map(|it| it.id).filter(|id| self.ticked.contains(id)).collect()
    }

    /// Those who were clicked or, with Shift, everyone in the fight from the last click to them.
    pub fn reach(&mut self, game: &Game, clicked: Vec<Id>, modifiers: Modifiers) -> Vec<Id> {
        let anchor = std::mem::replace(&mut self.anchor, clicked.first().copied()).filter(|_| modifiers.shift);
        let is_an_end = |it: &Arc<Participant>| Some(it.id) == anchor || clicked.contains(&it.id);
        match (anchor, game.order().iter().position(is_an_end), game.order().iter().rposition(is_an_end)) {
            (Some(_), Some(first), Some(last)) => {
                game.order()[first..=last].iter().filter(|it| it.takes_turns()).map(|it| it.id).collect()
            }
            _ => clicked,
        }
    }

    pub fn tick(&mut self, game: &Game, clicked: Vec<Id>, modifiers: Modifiers) {
        let reached = self.reach(game, clicked, modifiers);
        if !modifiers.shift && reached.iter().all(|id| self.ticked.contains(id)) {
            self.ticked.retain(|id| !reached.contains(id));
        } else {
            self.ticked.extend(reached);
        }
    }
}

impl TableScreen {
    pub(super) fn rows(&mut self, ui: &mut Ui, game: &Game, commands: &mut Commands) {
        ui.spacing_mut().item_spacing.y = theme::table::ROW_GAP;
        let is_dead = |it: &Participant| it.life == Life::Dead && it.side == Side::Monsters;
        let dead_now = || game.order().iter().filter(|it| is_dead(it)).map(|it| it.id).collect();
        let (long_dead, turn) =
            (self.list.long_dead.get(game.round(), dead_now).clone(), game.current().map(|it| it.id));
        let mut defeated = 0;
        for mob in game.mobs() {
            let is_put_away = mob.iter().all(|it| is_dead(it) && long_dead.contains(&it.id) && turn != Some(it.id));
            defeated += if is_put_away { mob.len() } else { 0 };
            if is_put_away && !self.list.shows_the_dead {
                continue;
            }
            let shape = match mob {
                [_] => Shape::Single,
                _ if self.list.unfolded.contains(&mob[0].id) => Shape::Heading,
                _ => Shape::Folded,
            };
            let members = mob.chunks(1).filter(|_| shape == Shape::Heading).map(|it| (it, Shape::Single));
            for (members, shape) in [(mob, shape)].into_iter().chain(members) {
                let row = Row::new(game, members, shape, self.list.member);
                ui.push_id((members[0].id, members.len() > 1), |ui| self.row(ui, &row, commands));
            }
        }
        let switch = format!("{defeated} defeated · {}", if self.list.shows_the_dead { "hide" } else { "show" });
        self.list.shows_the_dead ^= defeated > 0 && ui.add(Button::new(theme::small(switch)).frame(false)).clicked();
    }
}
