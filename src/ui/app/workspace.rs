//! What is open, and how it outlasts the window.

use std::path::Path;

use eframe::egui::Context;
use serde::{Deserialize, Serialize};

use super::App;
use crate::core::model::{Encounter, Identity, is_default};
use crate::core::sim::Day;
use crate::error::{Error, Result};
use crate::library::{Backup, check_encounter};
use crate::store::{self, Reason, Stored};
use crate::ui::command::{Screen, TableSetup};
use crate::ui::dice::UnsavedForm;
use crate::ui::library::{LibraryPage, StoredDraft, StoredEntryDraft};

/// What was open when the window was last used.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Workspace {
    pub screen: Screen,
    #[serde(skip_serializing_if = "is_default")]
    pub campaign: Option<Identity>,
    pub encounter: Encounter,
    pub drafts: Vec<StoredDraft>,
    #[serde(skip_serializing_if = "is_default")]
    pub entry_drafts: Vec<StoredEntryDraft>,
    #[serde(skip_serializing_if = "is_default")]
    pub library_page: LibraryPage,
    #[serde(skip_serializing_if = "is_default")]
    pub day: Day,
    #[serde(skip_serializing_if = "is_default")]
    pub table: TableSetup,
    #[serde(skip_serializing_if = "is_default")]
    pub dice_form: Option<UnsavedForm>,
}

impl Stored for Workspace {
    const KIND: &'static str = "workspace";

    fn check(&self) -> Result<()> {
        let planned = self.day.stages.iter().map(|stage| &stage.encounter);
        planned.chain([&self.encounter]).try_for_each(check_encounter)
    }
}

impl App {
    fn workspace(&self) -> Workspace {
        Workspace {
            screen: self.screen,
            campaign: self.campaigns.current().id.clone(),
            encounter: self.encounter.get().clone(),
            drafts: self.editor.drafts(),
            entry_drafts: self.editor.entries.drafts(),
            library_page: self.editor.page,
            day: self.day.history.get().clone(),
            table: self.table.setup,
            dice_form: self.dice.unsaved_form(),
        }
    }

    /// Call on every frame.
    pub(super) fn keep(&mut self, ctx: &Context) {
        let outcomes =
            [self.kept_workspace.follow(ctx, &self.workspace()), self.kept_preferences.follow(ctx, &self.preferences)];
        outcomes.into_iter().filter_map(Result::err).for_each(|problem| self.notices.warn(problem));
    }

    pub(super) fn save_workspace(&mut self) -> Result<()> {
        self.kept_workspace.save_now(self.workspace())
    }

    /// Writes all that is still waiting, and returns the first failure.
    pub fn flush(&mut self) -> Result<()> {
        let game = self.table.session.save();
        [self.kept_workspace.flush(), game, self.kept_preferences.flush(), self.dice.flush()].into_iter().collect()
    }

    pub(super) fn back_up(&mut self, path: &Path) -> Result<()> {
        // A backup is the way out of a full disk, so it goes ahead with what is open in place of what was saved.
        _ = self.flush();
        let (mut backup, left_out) = Backup::of(&self.folder);
        let name = self.kept_workspace.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
        backup.files.insert(name, store::to_json(&self.workspace()));
        left_out.into_iter().for_each(|problem| self.notices.warn(Error::at("Not in the backup", problem)));
        self.write(path, &store::to_json(&backup))
    }

    /// Moves what closed second windows left behind to Recently removed, where any window can reach it.
    pub(super) fn collect_from_second_windows(&mut self) -> Result<()> {
        let (removed, mut is_any) = (&self.library.removed, false);
        for (path, _claim) in store::abandoned(&self.folder, Workspace::KIND) {
            // A damaged or newer file is left alone.
            let Ok(left) = store::load::<Workspace>(&path) else { continue };
            is_any |= self.set_aside_workspace(&left)?;
            store::remove_file(&path)?;
        }
        for (path, _claim) in store::abandoned(&self.folder, store::GAME) {
            if store::check_replaceable(&path, store::GAME).is_ok() {
                removed.keep_game(&path, "A second window's game", Reason::SecondWindow)?;
                store::remove_file(&path)?;
                is_any = true;
            }
        }
        for stem in [crate::tray::setup::STEM, "dice-history"] {
            for (path, _claim) in store::abandoned(&self.folder, stem) {
                removed.keep_file(&path, &self.folder.join(stem).with_extension("json"), Reason::SecondWindow)?;
                store::remove_file(&path)?;
                is_any = true;
            }
        }
        if is_any {
            self.notices.announce("What a second window had open is on the Removed screen.");
        }
        Ok(())
    }

    /// Returns whether it held anything that this window does not.
    fn set_aside_workspace(&self, left: &Workspace) -> Result<bool> {
        let (removed, ours, reason) = (&self.library.removed, self.workspace(), Reason::SecondWindow);
        let encounter = self.library.refreshed(&left.encounter);
        let mut kept = Vec::new();
        if !self.is_held(&encounter) {
            kept.push(removed.keep(&encounter, &encounter.name, reason));
        }
        if !left.day.stages.is_empty() && left.day != ours.day {
            kept.push(self.set_aside_day(&left.day, reason));
        }
        for draft in left.drafts.iter().filter(|draft| draft.has_changes() && !ours.drafts.contains(draft)) {
            kept.push(removed.keep(&*draft.creature, &draft.creature.name, reason));
        }
        for draft in left.entry_drafts.iter().filter(|it| it.has_changes() && !ours.entry_drafts.contains(it)) {
            kept.push(removed.keep(&draft.edited, draft.edited.entry.name(), reason));
        }
        let is_any = !kept.is_empty();
        kept.into_iter().collect::<Result<()>>().map(|()| is_any)
    }
}
