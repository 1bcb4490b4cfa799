//! Whoever acts or is looked up: the suggested turn, actions, resources and the stat block.

use std::sync::Arc;

use eframe::egui::{Label, RichText, Ui};

use super::aim::Aim;
use super::rolls::Rolls;
use super::suggested::SuggestedTurn;
use super::{TableScreen, actions, resources, row};
use crate::core::model::{Creature, Spell};
use crate::library::{Library, bundled_content, rank};
use crate::tracker::{Game, Id, Participant, words};
use crate::ui::command::Commands;
use crate::ui::memo::Memo;
use crate::ui::theme::{self, CONTROL_HEIGHT, palette, parchment};
use crate::ui::widgets::{self, chip, fields};

const MATCHES_SHOWN: usize = 8;

#[derive(Clone)]
enum Subject {
    Participant(Id),
    Stranger(Arc<Creature>),
    Spell(&'static Spell),
}

#[derive(Default)]
pub struct SheetPanel {
    /// Whoever acts, unless another was asked for.
    subject: Option<Subject>,
    query: String,
    found: Memo<String, Vec<(String, Subject)>>,
    pub wants_focus: bool,
    pub rolls: Rolls,
}

impl SheetPanel {
    pub fn look_at(&mut self, id: Id) {
        self.subject = Some(Subject::Participant(id));
    }

    pub fn looked_at(&self) -> Option<Id> {
        if let Some(Subject::Participant(id)) = self.subject { Some(id) } else { None }
    }

    /// Whose actions are listed.
    pub fn participant<'a>(&self, game: &'a Game) -> Option<&'a Participant> {
        let first = game.order().first().map(|it| &**it);
        let is_in_the_game = matches!(self.subject, None | Some(Subject::Participant(_)));
        self.looked_at().and_then(|id| game.get(id)).or(game.current()).or(first).filter(|_| is_in_the_game)
    }

    /// Call when the game or the library has changed.
    pub fn search_again(&mut self) {
        self.found.forget();
    }

    fn search(&mut self, ui: &mut Ui, game: &Game, library: &Library) {
        let field = fields::search(ui, "Look up a creature or spell", &mut self.query);
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        if self.query.trim().is_empty() {
            return;
        }
        let found = self.found.get(self.query.clone(), || look_up(&self.query, game, library));
        let mut picked = found.first().filter(|_| fields::entered(ui, &field));
        widgets::chip_row(ui, |ui| {
            picked = found.iter().filter(|(name, _)| chip(ui, name, false).clicked()).last().or(picked)
        });
        if let Some((_, subject)) = picked {
            (self.subject, self.query) = (Some(subject.clone()), String::new());
        }
    }

    fn title(&mut self, ui: &mut Ui, title: &str, is_of_the_turn: bool) {
        let back = |ui: &mut Ui| {
            !is_of_the_turn && widgets::icon_button(ui, theme::icons::ARROW_U_UP_LEFT, "Back to the turn").clicked()
        };
        if widgets::split(ui, CONTROL_HEIGHT, |ui| ui.label(widgets::fitted_title(ui, title)), back).1 {
            self.subject = None;
        }
    }
}

impl TableScreen {
    pub(super) fn side_panel(&mut self, ui: &mut Ui, game: &Game, library: &Library, commands: &mut Commands) {
        self.sheet.search(ui, game, library);
        match (self.sheet.participant(game), self.sheet.subject.clone()) {
            (Some(it), _) => self.participant(ui, game, it, commands),
            (None, Some(Subject::Stranger(creature))) => {
                self.sheet.title(ui, &creature.name, false);
                self.sheet.rolls.show_last(ui, game, &creature, commands);
                widgets::scrolling(ui, "stranger", |ui| self.sheet.rolls.stat_block(ui, &creature, None, commands));
            }
            (None, Some(Subject::Spell(spell))) => {
                self.sheet.title(ui, &spell.ability.name, false);
                widgets::scrolling(ui, "spell", |ui| spell_card(ui, spell));
            }
            (None, _) => {}
        }
    }

    fn participant(&mut self, ui: &mut Ui, game: &Game, it: &Participant, commands: &mut Commands) {
        let (creature, fellows) = (game.creature(it), game.mob_of(it.id));
        let has_the_turn = game.current().is_some_and(|current| fellows.iter().any(|it| it.id == current.id));
        let title = if has_the_turn { row::name(game, fellows) } else { it.name.clone() };
        self.sheet.title(ui, &title, has_the_turn || self.sheet.subject.is_none());
        self.sheet.rolls.show_last(ui, game, creature, commands);
        ui.push_id(it.id, |ui| {
            widgets::scrolling(ui, "sheet", |ui| {
                if has_the_turn && SuggestedTurn::is_offered(game) {
                    self.suggested.show(ui, game, commands);
                }
                let (fill, actions) = (palette(ui).card, self.listings.actions(game, it));
                if game.resources(it).next().is_some() {
                    widgets::card(ui, fill, |ui| resources::show(ui, game, it, commands));
                }
                let list = |ui: &mut Ui| actions::show(ui, &actions, creature, self.aim.as_ref());
                if let Some(action) = (!actions.is_empty()).then(|| widgets::card(ui, fill, list)).flatten() {
                    self.start_aiming(game, Aim::action(game, it.id, action), commands);
                }
                self.sheet.rolls.stat_block(ui, creature, Some(it), commands);
            });
        });
    }
}

fn spell_card(ui: &mut Ui, spell: &Spell) {
    widgets::card(ui, parchment::PAPER, |ui| {
        for paragraph in words::spell(spell) {
            ui.add(Label::new(RichText::new(paragraph).color(parchment::INK)).wrap());
        }
    });
}

fn look_up(query: &str, game: &Game, library: &Library) -> Vec<(String, Subject)> {
    let present = game.order().iter().map(|it| (it.name.clone(), Subject::Participant(it.id)));
    let spells =
        bundled_content().on_offer(game.edition()).spells().map(|it| (it.ability.name.clone(), Subject::Spell(it)));
    let others = library
        .creatures()
        .into_iter()
        .map(|(it, _)| (it.name_among(game.edition()), Subject::Stranger(Arc::clone(it))));
    rank(query, present.chain(others).chain(spells), |(name, _)| name.clone()).into_iter().take(MATCHES_SHOWN).collect()
}
