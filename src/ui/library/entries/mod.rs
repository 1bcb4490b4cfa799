//! The Library's page of spells, feats, items and the like: a list, a form and a live description.

mod apply;
mod draft;
mod list;

use std::sync::Arc;

use eframe::egui::{Label, Ui};

pub use draft::StoredEntryDraft;
pub use list::plural;

use super::form::{self, lists};
use crate::core::model::{Edition, EntryKind};
use crate::library::{Library, Source, builder};
use crate::text::entry::{Description, EXAMPLE};
use crate::ui::command::{Commands, EntryCommand, LibraryCommand};
use crate::ui::theme::{self, icons};
use crate::ui::widgets::{self, Tip, button, fields, menu, menu_item, tool_button};
use draft::EntryDraft;
use list::List;

#[derive(Default)]
pub struct EntriesPage {
    /// The last is the one on screen. The others have unsaved changes.
    drafts: Vec<EntryDraft>,
    list: List,
    focus_name: bool,
}

impl EntriesPage {
    pub fn with_drafts(drafts: Vec<StoredEntryDraft>) -> Self {
        Self { drafts: drafts.into_iter().map(EntryDraft::from).collect(), ..Self::default() }
    }

    pub fn drafts(&self) -> Vec<StoredEntryDraft> {
        self.drafts.iter().map(EntryDraft::stored).collect()
    }

    pub fn start_searching(&mut self) {
        self.list.wants_focus = true;
    }

    pub fn step_in_time(&mut self, back: bool) {
        if let Some(draft) = self.drafts.last_mut() {
            draft.history.step(back);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, library: &Library, edition: Edition, commands: &mut Commands) {
        self.list.show(ui, (library, edition), self.drafts.last().and_then(|draft| draft.saved.as_ref()), commands);
        let Some((draft, others)) = self.drafts.split_last_mut() else { return nothing_open(ui, commands) };
        let is_bundled = draft.edited().is_bundled();
        if !is_bundled {
            widgets::side_panel(ui, "description", 0.265, 230.0..=440.0, |ui| description(ui, draft));
        }
        widgets::page(ui, |ui| {
            let flaw = if is_bundled { None } else { draft.flaw(library) };
            header(ui, draft, library, flaw.is_none() && !fields::any_mistake(ui), commands);
            let names = others.iter().map(|draft| draft.edited().entry.name());
            commands.extend(super::unsaved(ui, names).map(|index| EntryCommand::Resume(index).into()));
            if is_bundled {
                ui.set_max_width(ui.available_width().min(640.0));
                let remark =
                    format!("It comes with Augury, in {}. To change it, make your own copy.", draft.edited().pack);
                ui.add(Label::new(theme::dim(remark)).wrap());
                return description(ui, draft);
            }
            let (offer, focus_name) = (library.content().on_offer(edition), std::mem::take(&mut self.focus_name));
            let form = |ui: &mut Ui| form::entry::show(ui, draft.edited(), (library, offer), flaw.as_ref(), focus_name);
            if let Some(edited) = ui.push_id(draft.id, |ui| widgets::scrolling(ui, "entry", form)).inner {
                draft.was_touched = true;
                draft.history.set(edited, super::typing_in(ui));
                ui.ctx().request_repaint();
            }
        });
    }
}

fn nothing_open(ui: &mut Ui, commands: &mut Commands) {
    widgets::page(ui, |ui| {
        widgets::header(ui, "Spells, items and more", |_| {});
        widgets::empty_state(ui, icons::SCROLL, "Pick something from the list to read or copy it, or make your own.");
        ui.vertical_centered(|ui| {
            if widgets::primary(ui, "Make a spell", 160.0).clicked() {
                commands.push(EntryCommand::New(EntryKind::Spell).into());
            }
            for kind in [EntryKind::Item, EntryKind::Feat, EntryKind::Feature, EntryKind::Subclass] {
                if button(ui, "", &format!("Make a {kind}")).clicked() {
                    commands.push(EntryCommand::New(kind).into());
                }
            }
        });
    });
}

fn description(ui: &mut Ui, draft: &EntryDraft) {
    widgets::scrolling(ui, "description", |ui| {
        widgets::stat_block::description(ui, &Description::of(&draft.edited().entry));
        ui.add(Label::new(theme::small(EXAMPLE)).wrap());
    });
}

fn header(ui: &mut Ui, draft: &EntryDraft, library: &Library, is_sound: bool, commands: &mut Commands) {
    let edited = draft.edited();
    widgets::header(ui, edited.entry.name(), |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if edited.is_bundled() {
            if widgets::primary(ui, "Make my own copy", 150.0).clicked() {
                commands.push(EntryCommand::Copy.into());
            }
            return give(ui, draft, library, commands);
        }
        if super::save_button(ui, is_sound, draft.has_changes(), "Ctrl+S") {
            commands.push(EntryCommand::Save.into());
        }
        give(ui, draft, library, commands);
        menu(&tool_button(ui, true, icons::DOTS_THREE, "More"), |ui| {
            for (icon, label, command) in [
                (icons::COPY, "Duplicate", Some(EntryCommand::Copy)),
                (icons::X, "Discard the changes", draft.has_changes().then_some(EntryCommand::Discard)),
                (icons::TRASH, "Delete", draft.saved.clone().map(EntryCommand::Delete)),
            ] {
                commands.extend(command.filter(|_| menu_item(ui, icon, label)).map(Into::into));
            }
        });
        widgets::undo_redo(ui, draft.history.can_undo(), draft.history.can_redo(), commands);
    });
}

fn give(ui: &mut Ui, draft: &EntryDraft, library: &Library, commands: &mut Commands) {
    let opener = widgets::button_if(ui, !draft.has_changes(), "", "Give to…").tip_if_disabled("Save it first.");
    let picked = lists::search(&opener, || {
        let mut creatures = library.creatures_with_stock(builder::USUAL_LEVEL..=builder::USUAL_LEVEL);
        creatures.sort_by_key(|(_, source)| *source == Source::Bundled);
        creatures.into_iter().map(|(creature, _)| (creature.full_name().into_owned(), creature)).collect()
    });
    let entry = &draft.edited().entry;
    commands.extend(picked.map(|creature| LibraryCommand::Give(Arc::clone(entry), Arc::clone(creature)).into()));
}
