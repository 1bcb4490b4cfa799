//! The tab of random tables: a list to search, and the chosen table beside it.

use std::path::PathBuf;

use eframe::egui::{Align, Context, Label, Layout, RichText, ScrollArea, Ui, vec2};

use super::line::Line;
use crate::text::figures;
use crate::tray::history::Source;
use crate::tray::{Origin, Table, TableDraft, Tables, setup};
use crate::ui::command::{Commands, DiceCommand, DiceForm, Request, Wants};
use crate::ui::job::Job;
use crate::ui::theme::{self, CONTROL_HEIGHT, icons, palette};
use crate::ui::widgets::{self, button, card, clipped, columns, cut, fields, menu, menu_item, split, tool_button};

const MOST_ROWS: usize = 300;

#[derive(Default)]
pub struct TablesTab {
    pub shelf: Tables,
    reading: Option<Job<Tables>>,
    was_ever_read: bool,
    query: String,
    /// The names that fit the query.
    found: Vec<String>,
    chosen: String,
}

impl TablesTab {
    pub fn read(&mut self, ctx: &Context, data_folder: PathBuf, added: Vec<PathBuf>) {
        self.was_ever_read = true;
        self.reading = Some(Job::spawn(ctx, move |worker| worker.publish(setup::all_tables(&data_folder, &added))));
    }

    pub fn follow(&mut self, commands: &mut Commands) {
        if !self.was_ever_read {
            commands.push(DiceCommand::ReadTables.into());
        }
        if let Some(tables) = self.reading.as_ref().and_then(Job::take) {
            (self.shelf, self.reading) = (tables, None);
            self.search();
        }
    }

    pub fn choose(&mut self, name: String) {
        (self.chosen, self.query) = (name, String::new());
    }

    fn search(&mut self) {
        self.found = self.shelf.search(&self.query).into_iter().map(str::to_owned).collect();
        if !self.found.contains(&self.chosen) {
            self.chosen = self.found.first().cloned().unwrap_or_default();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, folders: &[PathBuf], has_opened: bool, commands: &mut Commands) {
        let buttons = |ui: &mut Ui| {
            let mut asked = Commands::new();
            menu(&button(ui, icons::FOLDER_OPEN, "Folders"), |ui| folder_menu(ui, folders, &mut asked));
            if button(ui, icons::PLUS, "New table").clicked() {
                asked.push(DiceCommand::Open(DiceForm::table(TableDraft::default())).into());
            }
            asked
        };
        let (has_moved, asked) = split(ui, CONTROL_HEIGHT, |ui| self.search_field(ui, has_opened, commands), buttons);
        commands.extend(asked);
        self.shelf.unread().iter().take(3).for_each(|problem| widgets::problem(ui, &problem.to_string()));
        if self.found.is_empty() {
            let advice = match self.reading {
                Some(_) => "Reading your tables…",
                None => "No table has such a name. Try fewer letters, or write a new one.",
            };
            return widgets::empty_state(ui, icons::SCROLL, advice);
        }
        let height = ui.available_height() - 24.0;
        columns(ui, &[1.0, 1.7], |ui, column| {
            card(ui, palette(ui).panel, |ui| {
                ui.set_height(height);
                if column == 0 { self.list(ui, has_moved, commands) } else { self.preview(ui, commands) }
            });
        });
    }

    /// Enter rolls on the chosen table, and the arrows choose another. Returns whether the choice moved.
    fn search_field(&mut self, ui: &mut Ui, has_opened: bool, commands: &mut Commands) -> bool {
        let field = fields::main_field(ui, "Find a table", fields::search_line(&mut self.query, "Find a table"));
        if field.changed() {
            self.chosen.clear();
            self.search();
        }
        let is_entered = fields::entered(ui, &field);
        if has_opened || is_entered {
            fields::start_typing_in(ui, &field);
        }
        if is_entered {
            commands.extend((!self.found.is_empty()).then(|| roll(&self.chosen).into()));
        }
        let step = fields::arrow_steps(ui, &field);
        let next = self.found.get(self.chosen_index().saturating_add_signed(step)).or(self.found.last());
        if let Some(next) = next.filter(|_| step != 0) {
            self.chosen = next.clone();
        }
        step != 0 || field.changed()
    }

    fn chosen_index(&self) -> usize {
        self.found.iter().position(|name| *name == self.chosen).unwrap_or(0)
    }

    fn list(&mut self, ui: &mut Ui, has_moved: bool, commands: &mut Commands) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut list = ScrollArea::vertical().id_salt("tables").auto_shrink(false);
        if has_moved {
            list = list.vertical_scroll_offset(self.chosen_index().saturating_sub(2) as f32 * Line::HEIGHT);
        }
        list.show_rows(ui, Line::HEIGHT, self.found.len(), |ui, shown| {
            for name in &self.found[shown] {
                let table = self.shelf.get(name).ok();
                let summary = table.map(Table::summary);
                let mark = match table {
                    Some(table) => table.warnings().next().map(|_| (icons::WARNING, palette(ui).accent)),
                    None => Some((icons::WARNING, palette(ui).bad)),
                };
                let note = summary.as_deref().unwrap_or("Cannot be read");
                let line = Line { name: format!("Open {name}"), icon: icons::SCROLL, text: name, note, mark };
                let response = ui.push_id(name, |ui| line.show(ui, *name == self.chosen)).inner;
                if response.clicked() {
                    self.chosen.clone_from(name);
                }
                if response.double_clicked() {
                    commands.push(roll(name).into());
                }
            }
        });
    }

    fn preview(&self, ui: &mut Ui, commands: &mut Commands) {
        let name = &self.chosen;
        let Some(origin) = self.shelf.origin(name) else { return };
        let table = self.shelf.get(name);
        let buttons = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            if ui.add_enabled_ui(table.is_ok(), |ui| widgets::primary(ui, "Roll", 72.0)).inner.clicked() {
                commands.push(roll(name).into());
            }
            if tool_button(ui, true, icons::PENCIL_SIMPLE, "Edit this table").clicked() {
                commands.push(DiceCommand::EditTable(name.clone()).into());
            }
            if let Origin::File(path) = origin
                && tool_button(ui, true, icons::TRASH, "Delete this table").clicked()
            {
                commands.push(DiceCommand::DeleteTable(path.clone()).into());
            }
        };
        split(ui, CONTROL_HEIGHT, |ui| clipped(ui, theme::figure(name, 16.0)), buttons);
        match origin {
            Origin::File(path) => clipped(ui, theme::small(path.display().to_string())),
            Origin::Bundled(_) | Origin::Program => {
                clipped(ui, theme::small("Comes with Augury. Edit it to make it yours."))
            }
        };
        ui.separator();
        match table {
            Ok(table) => widgets::scrolling(ui, name, |ui| rows(ui, table)),
            Err(problem) => widgets::problem(ui, &problem.to_string()),
        }
    }
}

fn roll(name: &str) -> DiceCommand {
    DiceCommand::from_source(Source::Table(name.to_owned()))
}

fn rows(ui: &mut Ui, table: &Table) {
    table.warnings().for_each(|warning| widgets::problem(ui, warning));
    let shown = &table.rows()[..table.rows().len().min(MOST_ROWS)];
    let longest = shown.iter().map(|row| row.label.chars().count()).max().unwrap_or(0);
    let label_width = (longest as f32 * 8.0 + 4.0).min(96.0);
    for row in shown {
        ui.horizontal_top(|ui| {
            if longest > 0 {
                ui.allocate_ui_with_layout(vec2(label_width, 0.0), Layout::top_down(Align::Min), |ui| {
                    ui.set_width(label_width);
                    clipped(ui, RichText::new(&row.label).color(palette(ui).accent));
                });
            }
            let cells: Vec<_> = row.cells.iter().take(20).map(|cell| cut(cell, 600)).collect();
            ui.add(Label::new(cells.join("  ·  ")).wrap());
        });
    }
    if let more @ 1.. = table.rows().len() - shown.len() {
        ui.label(theme::dim(format!("And {} more.", figures::grouped(more as u64))));
    }
}

fn folder_menu(ui: &mut Ui, folders: &[PathBuf], commands: &mut Commands) {
    if menu_item(ui, icons::PLUS, "Add a folder of tables…") {
        commands
            .push(Request::one("Add a folder of tables", Wants::Folder, |path| DiceCommand::AddFolder(path).into()));
    }
    if menu_item(ui, icons::ARROWS_CLOCKWISE, "Read the files again") {
        commands.push(DiceCommand::ReadTables.into());
    }
    for (index, folder) in folders.iter().enumerate() {
        let name = folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy();
        if menu_item(ui, icons::X, &format!("Stop reading {name}")) {
            commands.push(DiceCommand::ForgetFolder(index).into());
        }
    }
}
