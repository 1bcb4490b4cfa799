//! One fight, played on the board a move at a time.

mod player;
mod stage;
mod story;

use std::sync::Arc;

use eframe::egui::{Frame, Key, Modifiers, Panel, Ui};

use super::example::{EXAMPLES, Example};
use super::log;
use crate::core::fight::{Event, State, View};
use crate::core::model::Encounter;
use crate::core::sim::{Lesson, Replay, Simulation};
use crate::text::log::{Step, steps};
use crate::text::scene;
use crate::tracker::Game;
use crate::ui::command::{Command, Commands, TableCommand};
use crate::ui::judge::Verdict;
use crate::ui::theme::{self, icons};
use crate::ui::widgets::{self, Tip, button, button_if, focus};
use player::Player;
use stage::Stage;

pub struct Watch {
    example: Example,
    encounter: Encounter,
    simulation: Arc<Simulation>,
    /// What the sides had learnt when the fight was played.
    lessons: Vec<Lesson>,
    index: u64,
    replay: Replay,
    /// There is at least one.
    steps: Vec<Step>,
    stage: Stage,
    player: Player,
    /// How things stand after the step with this index.
    shown: (usize, State),
    is_read: bool,
    shows_why: bool,
}

impl Watch {
    pub fn of(example: Example, Verdict { encounter, simulation, report, .. }: &Verdict) -> Option<Self> {
        let index = (example.index)(report)?;
        let replay = simulation.replay(index);
        let (steps, names) = steps(&simulation.plan, &replay);
        Some(Self {
            example,
            stage: Stage::new(encounter, &simulation.plan, names, &replay.events),
            encounter: Encounter::clone(encounter),
            simulation: Arc::clone(simulation),
            lessons: report.lessons.clone(),
            index,
            player: Player::new(steps.len()),
            shown: (0, simulation.state_at(index, steps.first()?.events.end)),
            replay,
            steps,
            is_read: false,
            shows_why: false,
        })
    }

    /// The same fight, unless an edit or the rehearsal has changed how fights go. More fights alone do not.
    pub fn refreshed(self, verdict: &Verdict) -> Option<Self> {
        let is_current = Arc::ptr_eq(&self.simulation, &verdict.simulation) && self.lessons == verdict.report.lessons;
        if is_current { Some(self) } else { Self::of(self.example, verdict) }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, verdict: &Verdict, commands: &mut Commands) -> bool {
        let is_escaped = focus::is_free(ui.ctx()) && ui.input_mut(|it| it.consume_key(Modifiers::NONE, Key::Escape));
        self.player.advance(ui.ctx());
        widgets::side_panel(ui, "log", 0.25, 240.0..=400.0, |ui| {
            Panel::bottom("story buttons").frame(Frame::NONE).show_separator_line(false).show(ui, |ui| {
                story::why(ui, &self.steps[self.player.step]);
                self.buttons(ui, commands);
            });
            story::show(ui, &self.steps, &mut self.player);
        });
        let mut stays = !is_escaped;
        widgets::page(ui, |ui| {
            stays &= self.header(ui, verdict);
            if let outline @ [_, ..] = &scene::outline(&self.encounter)[..] {
                widgets::clipped(ui, theme::dim(outline.join(" · ")));
            }
            Panel::bottom("player").frame(Frame::NONE).show_separator_line(false).show(ui, |ui| {
                let round = |step: usize| self.steps[step].round.max(1);
                let rounds = format!("Round {} of {}", round(self.player.step), round(self.steps.len() - 1));
                self.player.controls(ui, &rounds);
            });
            let (place, step) = (self.player.step, &self.steps[self.player.step]);
            if self.shown.0 != place {
                self.shown = (place, self.simulation.state_at(self.index, step.events.end));
            }
            let view = View { plan: &self.simulation.plan, state: &self.shown.1 };
            self.stage.show(ui, view, &self.replay.events[step.events.clone()]);
        });
        self.is_read = self.is_read && log::dialog(ui.ctx(), self.example.title, &self.steps, &mut self.shows_why);
        stays
    }

    fn header(&mut self, ui: &mut Ui, verdict: &Verdict) -> bool {
        let (mut stays, mut asked) = (true, None);
        widgets::header(ui, verdict.encounter.name(), |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            stays = !widgets::tool_button(ui, true, icons::X, "Back to the report").clicked();
            for example in EXAMPLES.into_iter().rev().filter(|it| (it.index)(&verdict.report).is_some()) {
                if widgets::chip(ui, example.label, example.label == self.example.label).clicked() {
                    asked = Self::of(example, verdict);
                }
            }
        });
        asked.into_iter().for_each(|other| *self = other);
        stays
    }

    fn buttons(&mut self, ui: &mut Ui, commands: &mut Commands) {
        ui.vertical_centered_justified(|ui| {
            if button(ui, icons::SCROLL, "Read it all").clicked() {
                (self.is_read, self.player.is_playing) = (true, false);
            }
            let next = self.next_choice();
            let take = button_if(ui, next.is_some(), icons::LIST_NUMBERS, "Take it from here");
            if let Some(event) = next.filter(|_| take.tip("Puts this moment on the table.").clicked()) {
                self.player.is_playing = false;
                let state = self.simulation.state_at(self.index, event);
                commands.push(
                    match Game::from_moment(&self.encounter, View { plan: &self.simulation.plan, state: &state }) {
                        Ok(game) => TableCommand::TakeOver(Box::new(game)).into(),
                        Err(why) => Command::Refuse(why),
                    },
                );
            }
        });
    }

    /// The next event at which someone decides on its own turn. Nothing else is under way then.
    fn next_choice(&self) -> Option<usize> {
        let (from, mut turn) = (self.steps[self.player.step].events.end, None);
        for (place, event) in self.replay.events.iter().enumerate() {
            match *event {
                Event::Turn(seat) => turn = Some(seat),
                Event::Decided(seat) if place >= from && turn == Some(seat) => return Some(place),
                _ => {}
            }
        }
        None
    }
}
