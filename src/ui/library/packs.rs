//! The list of packs, and what each holds.

use eframe::egui::{Checkbox, Label, Ui};

use super::entries::plural;
use crate::core::model::{EntryKind, Pack, Word};
use crate::library::{Library, PackFile};
use crate::store;
use crate::text::{capitalised, counted, figures};
use crate::ui::command::{Command, Commands, EntryCommand, LibraryCommand, Request, Thing, Wants};
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, button, fields, tool_button};

const MOST_PREVIEWED: usize = 100;

#[derive(Default)]
pub struct PacksPage {
    new_name: String,
}

impl PacksPage {
    pub fn show(&mut self, ui: &mut Ui, library: &Library, commands: &mut Commands) {
        widgets::page(ui, |ui| {
            ui.set_max_width(ui.available_width().min(860.0));
            widgets::header(ui, "Packs", |ui| {
                if button(ui, icons::DOWNLOAD_SIMPLE, "Import a pack…").clicked() {
                    let then = Box::new(|paths| LibraryCommand::Import(paths).into());
                    commands.push(Command::AskForPath(Request { title: "Import a pack", wants: Wants::Files, then }));
                }
            });
            let advice = "A pack that is switched off leaves the lists. Creatures that already use it go on working.";
            ui.add(Label::new(theme::dim(advice)).wrap());
            widgets::scrolling(ui, "packs", |ui| {
                problems(ui, library);
                let (own, bundled): (Vec<_>, Vec<_>) =
                    library.content().packs().iter().partition(|it| it.edition.is_none());
                ui.label(theme::caption("Your own"));
                own.into_iter().for_each(|pack| row(ui, pack, library, commands));
                self.new_pack(ui, commands);
                ui.label(theme::caption("That come with Augury"));
                bundled.into_iter().for_each(|pack| row(ui, pack, library, commands));
            });
        });
    }

    fn new_pack(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let has_name = !self.new_name.trim().is_empty();
        let name = |ui: &mut Ui| {
            let field =
                fields::text(ui, "Name of a new pack", &mut self.new_name, "Name a new pack, such as your campaign");
            fields::entered(ui, &field)
        };
        let make = |ui: &mut Ui| {
            ui.add_enabled_ui(has_name, |ui| widgets::primary(ui, "Make the pack", 130.0)).inner.clicked()
        };
        let (is_entered, is_clicked) =
            widgets::card(ui, palette(ui).panel, |ui| widgets::split(ui, theme::CONTROL_HEIGHT, name, make));
        if has_name && (is_entered || is_clicked) {
            commands.push(LibraryCommand::NewPack(std::mem::take(&mut self.new_name)).into());
        }
    }
}

fn problems(ui: &mut Ui, library: &Library) {
    if library.pack_warnings().next().is_some() {
        widgets::section(ui, "Could not be used", |ui| {
            library.pack_warnings().for_each(|problem| widgets::problem(ui, &problem.to_string()));
            let advice = "They stay in their files as they were written. Mend them there, and start Augury again.";
            ui.add(Label::new(theme::small(advice)).wrap());
        });
    }
}

fn row(ui: &mut Ui, pack: &Pack, library: &Library, commands: &mut Commands) {
    let (name, mut is_on) = (&pack.name, library.content().is_on(pack));
    let words = |ui: &mut Ui| {
        let switch = ui.add(Checkbox::without_text(&mut is_on)).accessible_name(format!("Use {name}"));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let rules = pack.edition.map(|edition| format!(" · {edition} rules")).unwrap_or_default();
            widgets::clipped(ui, theme::strong(format!("{name}{rules}{}", if is_on { "" } else { " · switched off" })));
            widgets::clipped(ui, theme::small(contents(pack)));
        });
        switch.changed().then(|| LibraryCommand::SwitchPack(name.clone(), is_on).into())
    };
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if button(ui, "", "Open").accessible_name(format!("Open the pack {name}")).clicked() {
            commands.push(EntryCommand::Browse(name.clone()).into());
        }
        let Some(file) = library.packs.get(name).filter(|_| pack.edition.is_none()) else { return };
        if button(ui, icons::EXPORT, "Export…").accessible_name(format!("Export {name}")).clicked() {
            commands.push(Request::export("Export the pack", name, "json", store::to_json(&**file)));
        }
        if tool_button(ui, true, icons::TRASH, &format!("Delete {name}")).clicked() {
            commands.push(LibraryCommand::Delete(Thing::Pack(PackFile::clone(file))).into());
        }
    };
    let shown =
        ui.push_id(name, |ui| widgets::card(ui, palette(ui).panel, |ui| widgets::split(ui, 40.0, words, buttons)));
    commands.extend(shown.inner.0);
}

/// "334 monsters, 319 spells, 1 class".
fn contents(pack: &Pack) -> String {
    let entries = EntryKind::ALL.iter().filter_map(|&kind| match pack.entries(kind).count() {
        0 => None,
        1 => Some(format!("1 {kind}")),
        count => Some(format!("{} {}", figures::grouped(count as u64), plural(kind).to_lowercase())),
    });
    let monsters = Some(pack.monsters.count() as u64).filter(|&count| count > 0).map(|count| counted(count, "monster"));
    match Vec::from_iter(monsters.into_iter().chain(entries)) {
        all if all.is_empty() => "It is empty. Open it, and press New.".to_owned(),
        all => all.join(", "),
    }
}

/// A pack that is about to be imported.
pub fn arriving(ui: &mut Ui, pack: &PackFile) {
    widgets::card(ui, palette(ui).card, |ui| {
        widgets::clipped(ui, theme::strong(&pack.name));
        let advice = "If you have a pack of this name, these join it, in place of any of the same name.";
        ui.add(Label::new(theme::small(advice)).wrap());
        let mut contents = pack.contents();
        for (kind, name) in contents.by_ref().take(MOST_PREVIEWED) {
            widgets::figure_row(ui, name, &capitalised(kind.name()));
        }
        if let more @ 1.. = contents.count() {
            ui.label(theme::small(format!("And {} more.", figures::grouped(more as u64))));
        }
    });
}
