//! Opening, saving and planning encounters. One that is nowhere else goes to Recently removed as it is closed.

use super::App;
use crate::core::model::Encounter;
use crate::core::sim::Day;
use crate::error::Result;
use crate::library::{example_encounter, new_identity};
use crate::store::Reason;
use crate::text::join_with;
use crate::ui::command::{DayEdit, Edit, Screen, with_change};

impl App {
    pub(super) fn open_encounter(&mut self, encounter: Encounter) -> Result<()> {
        let opened = Edit::Replace(self.identified(encounter)).apply(self.encounter.get())?;
        let (opened, closed) = (self.library.refreshed(&opened), self.encounter.get());
        if *closed != opened && !self.is_stored(closed) {
            self.library.removed.keep(closed, &closed.name, Reason::Closed)?;
        }
        self.encounter.set(opened, None);
        Ok(())
    }

    pub(super) fn new_encounter(&mut self) -> Result<()> {
        let (open, name) = (self.encounter.get(), self.library.free_encounter_name("New encounter"));
        let (id, density) = (Some(new_identity()), self.preferences.density);
        let blank = Encounter { id, name, density, folder: open.folder.clone(), ..open.rested_party() };
        self.open_encounter(self.campaigns.current().prepare(&blank, open, &self.library))
    }

    pub(super) fn save_encounter(&mut self) -> Result<()> {
        let mut encounter = Encounter { campaign: self.campaigns.current().id.clone(), ..self.encounter.get().clone() };
        if encounter.name.trim().is_empty() {
            encounter.name = "Encounter".to_owned();
        }
        let saved = self.library.save_encounter(&encounter)?;
        self.notices.tell(if saved.name == encounter.name {
            format!("{} is saved.", saved.name)
        } else {
            format!("Saved as {}, since another encounter is named {}.", saved.name, encounter.name)
        });
        self.encounter.set(Encounter::clone(&saved), None);
        Ok(())
    }

    /// Gives an identity to an encounter that is new here. One that was stored in format 1 does without.
    fn identified(&self, mut encounter: Encounter) -> Encounter {
        let is_saved = self.library.saved_version(&encounter).is_some_and(|saved| **saved == encounter);
        if encounter.id.is_none() && !is_saved && !encounter.is(self.encounter.get()) {
            encounter.id = Some(new_identity());
        }
        encounter
    }

    /// Whether it is open, or can be opened again.
    pub(super) fn is_held(&self, encounter: &Encounter) -> bool {
        encounter == self.encounter.get() || self.is_stored(encounter)
    }

    fn is_stored(&self, encounter: &Encounter) -> bool {
        let saved = self.library.saved_version(encounter).map(|saved| &**saved);
        let planned = self.day.history.get().stages.iter().map(|stage| &stage.encounter);
        encounter.groups.is_empty()
            || self.is_the_example(encounter)
            || saved.into_iter().chain(planned).any(|copy| self.is_a_copy(copy, encounter))
    }

    pub(super) fn is_the_example(&self, encounter: &Encounter) -> bool {
        self.is_a_copy(&example_encounter(encounter.rules.edition), encounter)
    }

    fn is_a_copy(&self, copy: &Encounter, of: &Encounter) -> bool {
        Encounter { id: of.id.clone(), ..self.library.refreshed(copy) } == *of
    }

    pub(super) fn edit_day(&mut self, edit: DayEdit) -> Result<()> {
        let before = self.day.history.get().clone();
        let (is_balancing, mut dropped) = (matches!(edit, DayEdit::Balance(_)), None);
        let edit = match edit {
            DayEdit::Add(encounter) => DayEdit::Add(self.identified(encounter)),
            DayEdit::Set(_) if !before.stages.is_empty() => {
                self.set_aside_day(&before, Reason::Closed).map(|()| edit)?
            }
            DayEdit::Remove(index) | DayEdit::Replace(index, _) => {
                dropped = before.stages.get(index).map(|stage| &stage.encounter);
                edit
            }
            _ => edit,
        };
        let day = edit.apply(&before)?;
        if self.screen != Screen::Day && day.stages.len() > before.stages.len() {
            self.notices.tell(format!("It is fight {} on the Day screen.", day.stages.len()));
        }
        let streak = (day.name != before.name && day.stages == before.stages)
            .then(|| eframe::egui::Id::unique("naming the day"));
        self.day.history.set(day, streak);
        self.day.refresh(&self.library);
        if let Some(dropped) = dropped.filter(|dropped| !self.is_held(dropped)) {
            self.library.removed.keep(dropped, &dropped.name, Reason::Closed)?;
        }
        if is_balancing {
            self.day.note_balancing(before.clone());
        }
        self.pass_on_balancing(&before)
    }

    pub(super) fn set_aside_day(&self, day: &Day, reason: Reason) -> Result<()> {
        self.library.removed.keep(day, &crate::text::day::name(day), reason)
    }

    /// If the day has just been balanced, or that was undone, its saved fights and the open one change with it.
    pub(super) fn pass_on_balancing(&mut self, before: &Day) -> Result<()> {
        if !self.day.is_a_balancing_from(before) {
            return Ok(());
        }
        let (mut changed, mut edited) = (Vec::new(), Vec::new());
        for (before, after) in before.stages.iter().zip(self.day.history.get().stages.clone()) {
            let (before, after) = (&before.encounter, &after.encounter);
            if let Some(open) = with_change(self.encounter.get(), before, after) {
                self.encounter.set(open, None);
            }
            let Some(saved) = self.library.saved_version(before).map(|it| self.library.refreshed(it)) else { continue };
            match with_change(&saved, before, after) {
                Some(new) if new == saved => {}
                Some(new) => changed.push(self.library.save_encounter(&new)?.name.clone()),
                None if changed.contains(&saved.name) => {}
                None => edited.push(saved.name),
            }
        }
        if !changed.is_empty() {
            self.notices.tell(format!("Changed in the library too: {}.", join_with(changed, "and")));
        }
        if !edited.is_empty() {
            let names = join_with(edited, "and");
            self.notices.announce(format!("Changed only in the day, since the library has another version: {names}."));
        }
        Ok(())
    }
}
