//! What an import does for players' characters: it tells how to get their files, and makes a party of them.

use std::sync::Arc;

use eframe::egui::{Align, Label, Layout, Ui};

use super::outcome::Outcome;
use crate::library::import::Haul;
use crate::text::counted;
use crate::ui::command::{Command, Commands, Edit, Screen};
use crate::ui::theme::{self, icons};
use crate::ui::widgets;

const HOW_TO_GET_A_FILE: &str = "D&D Beyond: choose Manage, then Export to PDF. For more detail, set the character to \
    Public, open this address with the character's number at its end, and save the page.\n\
    character-service.dndbeyond.com/character/v5/character/\n\
    Foundry: right-click the actor, and choose Export Data.\n\
    The publisher's fillable PDF of 2014 or 2024: type into it and save it.";

pub fn how_to_get_a_file(ui: &mut Ui) {
    // A menu would stretch each line to its width.
    ui.with_layout(Layout::top_down(Align::Min), |ui| {
        let advice = "You can also paste a stat block on any screen, or drop files on the window. \
            For the party, drop the players' files together. Players get them like this:";
        for text in [advice].into_iter().chain(HOW_TO_GET_A_FILE.lines()) {
            ui.add(Label::new(theme::small(text)).wrap());
        }
    });
    if widgets::menu_item(ui, icons::COPY, "Copy these steps for the players") {
        ui.ctx().copy_text(HOW_TO_GET_A_FILE.to_owned());
    }
}

/// Several players' characters and nothing else need no preview.
pub fn is_a_party(haul: &Haul) -> bool {
    haul.creatures.len() == haul.len() && haul.len() > 1 && haul.creatures.iter().all(|it| it.is_fresh_from_a_sheet())
}

/// Puts the stored heroes in the open encounter.
pub fn seat(outcome: &Outcome, commands: &mut Commands) {
    let heroes = &outcome.stored.creatures;
    if !heroes.is_empty() {
        let words = format!("Imported {} into the party.", counted(heroes.len() as u64, "character"));
        let arrival = Edit::Imported(heroes.iter().map(Arc::clone).collect());
        commands.extend([arrival.into(), Command::Show(Screen::Encounter), Command::Tell(words)]);
    }
}

#[cfg(test)]
mod tests {
    use std::path::{Path, PathBuf};

    use eframe::egui::DroppedFile;

    use super::*;
    use crate::library::import::sample_files::{FILLABLE, beyond, foundry, pdf, saved};
    use crate::ui::tests::User;

    #[derive(Debug)]
    struct Dropped(PathBuf);

    impl DroppedFile for Dropped {
        fn path(&self) -> &Path {
            &self.0
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            std::fs::read(&self.0).map_err(|cause| cause.to_string())
        }
    }

    fn drop_files(user: &mut User, files: &[Vec<u8>]) {
        for (number, bytes) in files.iter().enumerate() {
            let path = user.folder.path().join(format!("sheet-{number}"));
            std::fs::write(&path, bytes).unwrap();
            user.harness.input_mut().dropped_files.push(Arc::new(Dropped(path)));
        }
    }

    fn party(user: &User) -> Vec<(String, u8)> {
        user.app().encounter.get().party().map(|it| (it.creature.name.clone(), it.creature.level as u8)).collect()
    }

    #[test]
    fn dropped_files_become_the_party_and_a_second_drop_updates_it() {
        let (mut user, mut gorsa) = (User::new(), beyond("Gorsa"));
        drop_files(&mut user, &[gorsa.to_string().into(), saved(pdf(FILLABLE))]);
        user.awaits("Imported 2 characters into the party.");
        assert_eq!(party(&user), [("Gorsa".to_owned(), 5), ("Odile Marrow".to_owned(), 5)]);

        gorsa["classes"][0]["level"] = 6.into();
        drop_files(&mut user, &[gorsa.to_string().into(), foundry("Isa").to_string().into(), b"%PDF-1.4".to_vec()]);
        user.awaits("damaged or cut short");
        assert_eq!(party(&user), [("Gorsa".to_owned(), 6), ("Odile Marrow".to_owned(), 5), ("Isa".to_owned(), 3)]);

        gorsa["classes"][0]["level"] = 7.into();
        drop_files(&mut user, &[gorsa.to_string().into()]);
        user.awaits("Update, and keep my tactics");
        user.click("Update, and keep my tactics");
        user.awaits("Gorsa is in your library.");
        user.enter();
        assert_eq!(party(&user), [("Gorsa".to_owned(), 7), ("Odile Marrow".to_owned(), 5), ("Isa".to_owned(), 3)]);
    }
}
