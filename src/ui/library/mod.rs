//! The Library screen: creatures in forms beside a live stat block, and pages for entries and packs.

mod apply;
mod draft;
mod entries;
mod form;
mod importer;
mod levelling;
mod packs;
mod rating;

use std::sync::Arc;

use eframe::egui::{Frame, Id, Margin, Panel, Ui};

pub use apply::AppParts;
pub use draft::StoredDraft;
pub use entries::StoredEntryDraft;
#[cfg(test)]
pub use form::Tab;
pub use importer::import_menu;

use super::command::{Commands, DiceCommand, LibraryCommand, Request, Thing, Wants};
use super::judge::{Depth, Judge};
use super::theme::{self, icons, palette};
use super::widgets::{self, Tip, button, card, chip, fields, figure_row, menu, menu_item, tool_button};
use crate::core::model::{Creature, Encounter, Side, Word, words};
use crate::core::sim::Settings;
use crate::library::{Library, Source};
use crate::text::verdict;
use draft::Draft;
use entries::EntriesPage;
use form::Form;
use importer::Importer;
use packs::PacksPage;
use rating::Rating;

words! {
    #[derive(Default)]
    pub enum LibraryPage {
        #[default]
        Creatures = "Creatures",
        Entries = "Spells, items and more",
        Packs = "Packs",
    }
}

#[derive(Default)]
pub struct LibraryScreen {
    pub page: LibraryPage,
    pub entries: EntriesPage,
    packs: PacksPage,
    rating: Rating,
    /// The last is the one on screen. The others have unsaved changes.
    drafts: Vec<Draft>,
    form: Form,
    /// Judges the open encounter with the draft in it.
    pub(super) preview: Judge,
    pub importer: Importer,
}

impl LibraryScreen {
    pub fn reopened(page: LibraryPage, drafts: Vec<StoredDraft>, entries: Vec<StoredEntryDraft>) -> Self {
        let (drafts, entries) = (drafts.into_iter().map(Draft::from).collect(), EntriesPage::with_drafts(entries));
        Self { page, drafts, entries, ..Self::default() }
    }

    pub fn drafts(&self) -> Vec<StoredDraft> {
        self.drafts.iter().map(Draft::stored).collect()
    }

    pub fn open_creature(&self) -> Option<&Creature> {
        self.drafts.last()?.saved.as_deref()
    }

    pub fn step_in_time(&mut self, back: bool) {
        match (self.page, self.drafts.last_mut()) {
            (LibraryPage::Creatures, Some(draft)) => draft.history.step(back),
            (LibraryPage::Entries, _) => self.entries.step_in_time(back),
            _ => {}
        }
    }

    /// The tabs across the top of the screen.
    pub fn choose_page(&mut self, ui: &mut Ui) {
        let frame = Frame::NONE.fill(palette(ui).panel).inner_margin(Margin::symmetric(8, 2));
        Panel::top("library pages").frame(frame).resizable(false).show(ui, |ui| {
            widgets::tabs(ui, &mut self.page, LibraryPage::ALL.iter().map(|&page| (page, page.name())));
        });
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        library: &Library,
        fight: (&Encounter, &Judge, Settings),
        commands: &mut Commands,
    ) {
        match self.page {
            LibraryPage::Creatures => self.show_creature(ui, library, fight, commands),
            LibraryPage::Entries => self.entries.show(ui, library, fight.0.rules.edition, commands),
            LibraryPage::Packs => self.packs.show(ui, library, commands),
        }
    }

    fn show_creature(
        &mut self,
        ui: &mut Ui,
        library: &Library,
        fight: (&Encounter, &Judge, Settings),
        commands: &mut Commands,
    ) {
        let Some((draft, others)) = self.drafts.split_last_mut() else { return nothing_open(ui, commands) };
        let flaw = draft.flaw(library);
        widgets::side_panel(ui, "stat block", 0.265, 230.0..=440.0, |ui| {
            odds(ui, draft, &mut self.preview, fight);
            let is_homebrew = draft.has_changes() || library.source_of(draft.creature()) != Some(Source::Bundled);
            if is_homebrew && draft.creature().side == Side::Monsters {
                self.rating.show(ui, draft.creature(), flaw.is_none());
            } else {
                self.rating.forget();
            }
            let clicked =
                widgets::scrolling(ui, "stat block", |ui| widgets::stat_block::rollable(ui, draft.creature()));
            commands.extend(
                clicked.map(|it| DiceCommand::RollText { title: it.title, expression: it.roll.expression() }.into()),
            );
        });
        widgets::page(ui, |ui| {
            header(ui, draft, library, flaw.is_none() && !fields::any_mistake(ui), commands);
            let names = others.iter().map(|draft| draft.creature().name());
            commands.extend(unsaved(ui, names).map(|index| LibraryCommand::Resume(index).into()));
            let edited = ui.push_id(draft.id, |ui| self.form.show(ui, draft.creature(), flaw.as_ref(), library)).inner;
            if let Some(edited) = edited {
                draft.was_touched = true;
                // The builder works a hero out afresh, without its identity.
                draft.history.set(Arc::new(Creature { id: draft.creature().id.clone(), ..edited }), typing_in(ui));
                ui.ctx().request_repaint();
            }
        });
    }
}

fn nothing_open(ui: &mut Ui, commands: &mut Commands) {
    widgets::page(ui, |ui| {
        widgets::header(ui, "Library", |_| {});
        widgets::empty_state(
            ui,
            icons::BOOKS,
            "Pick a creature from the list to read or change it, or start a new one.",
        );
        ui.vertical_centered(|ui| {
            if widgets::primary(ui, "Build a hero", 160.0).clicked() {
                commands.push(LibraryCommand::BuildHero.into());
            }
            if button(ui, "", "Make a monster").clicked() {
                commands.push(LibraryCommand::New(Side::Monsters).into());
            }
        });
    });
}

fn header(ui: &mut Ui, draft: &Draft, library: &Library, is_sound: bool, commands: &mut Commands) {
    let creature = draft.creature();
    let source = draft.saved.as_ref().and_then(|saved| library.source_of(library.version_of(saved)?));
    let title = |ui: &mut Ui| {
        widgets::Token::of(creature).show(ui, theme::CONTROL_HEIGHT, palette(ui).side(creature.side));
        ui.label(widgets::fitted_title(ui, &creature.name))
    };
    widgets::split(ui, theme::CONTROL_HEIGHT, title, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let hint = match source {
            Some(Source::Bundled) => "Saves your own copy. The original can be had back.",
            _ => "Ctrl+S",
        };
        if save_button(ui, is_sound, draft.has_changes() || source.is_none(), hint) {
            commands.push(LibraryCommand::SaveDraft.into());
        }
        menu(&tool_button(ui, true, icons::DOTS_THREE, "More"), |ui| {
            let own = draft
                .saved
                .as_ref()
                .and_then(|saved| library.own_version(saved))
                .map(|own| LibraryCommand::Delete(Thing::Creature(Arc::clone(own))));
            let items = [
                (icons::COPY, "Duplicate", Some(LibraryCommand::Duplicate)),
                (icons::IMAGE, "Remove the picture", creature.picture.as_ref().map(|_| LibraryCommand::Picture(None))),
                (icons::X, "Discard the changes", draft.has_changes().then_some(LibraryCommand::Discard)),
                if source == Some(Source::Edited) {
                    (icons::ARROW_U_UP_LEFT, "Bring back the original", own)
                } else {
                    (icons::TRASH, "Delete", own)
                },
            ];
            if menu_item(ui, icons::EXPORT, "Export…") {
                commands.push(Request::export(
                    "Export the creature",
                    &creature.name,
                    "json",
                    crate::store::to_json(&**creature),
                ));
            }
            if menu_item(ui, icons::IMAGE, "Choose a picture…") {
                commands
                    .push(Request::one("Choose a picture", Wants::File, |it| LibraryCommand::Picture(Some(it)).into()));
            }
            for (icon, label, command) in items {
                commands.extend(command.filter(|_| menu_item(ui, icon, label)).map(Into::into));
            }
        });
        widgets::undo_redo(ui, draft.history.can_undo(), draft.history.can_redo(), commands);
    });
}

/// Returns whether it was clicked.
fn save_button(ui: &mut Ui, is_sound: bool, has_changes: bool, hint: &str) -> bool {
    let save = ui.add_enabled_ui(is_sound && has_changes, |ui| widgets::primary(ui, "Save", 60.0)).inner;
    let why_not = if is_sound { "Nothing has changed." } else { "Mend what is marked in red first." };
    save.tip_if_disabled(why_not).tip(hint).clicked()
}

/// The field whose changes are undone together.
fn typing_in(ui: &Ui) -> Option<Id> {
    ui.memory(|memory| memory.focused()).filter(|_| ui.ctx().text_edit_focused())
}

/// The other drafts. Returns the index of the one that was clicked.
fn unsaved<'a>(ui: &mut Ui, names: impl ExactSizeIterator<Item = &'a str>) -> Option<usize> {
    if names.len() == 0 {
        return None;
    }
    let shown = ui.horizontal_wrapped(|ui| {
        ui.label(theme::small("Also unsaved:"));
        names.enumerate().filter(|(_, name)| chip(ui, &widgets::cut(name, 24), false).clicked()).last()
    });
    shown.inner.map(|(index, _)| index)
}

/// The open encounter's win chance. A creature that is not in it is tried as a newcomer.
fn odds(ui: &mut Ui, draft: &Draft, preview: &mut Judge, (encounter, judge, settings): (&Encounter, &Judge, Settings)) {
    let Some(as_saved) = judge.verdict() else { return };
    let (mut edited, creature) = (encounter.clone(), draft.creature());
    let is_in_it =
        draft.saved.as_ref().is_some_and(|saved| crate::library::relink(&mut edited.groups, saved, creature));
    if !is_in_it {
        edited.add(creature.side, Arc::clone(creature), 1);
    }
    preview.follow(ui.ctx(), &edited, settings, Depth::Report);
    card(ui, palette(ui).card, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        widgets::clipped(ui, theme::caption(&format!("In {}", encounter.name)));
        figure_row(
            ui,
            if is_in_it { "Heroes win, as saved" } else { "Heroes win" },
            &verdict::win_chance(&as_saved.report),
        );
        let chance = preview.verdict().map_or("–".to_owned(), |it| verdict::win_chance(&it.report));
        let label = if is_in_it { "With these edits" } else { "With this one added" };
        widgets::split(
            ui,
            18.0,
            |ui| widgets::clipped(ui, label),
            |ui| ui.label(theme::strong(chance).color(palette(ui).accent)),
        );
    });
}
