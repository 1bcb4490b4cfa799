//! Every encounter of a campaign, with its verdict against the party as it is now.

use std::sync::Arc;

use eframe::egui::{Align, Button, Layout, RichText, Ui};
use egui_extras::{Column, TableBuilder};

use super::Subject;
use crate::advice::{Watcher, verdicts};
use crate::core::model::{Encounter, Word, words};
use crate::core::sim::{Report, Settings};
use crate::store::name_key;
use crate::text::{advice, figures, scene, verdict};
use crate::ui::command::{CampaignCommand, Commands, DayEdit, LibraryCommand, Thing};
use crate::ui::inquiry::Inquiry;
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, clipped, fields, menu_item};

const ROW_HEIGHT: f32 = 44.0;
const NARROW: f32 = 500.0;
const SEARCH: &str = "Search encounters";

words! {
    #[derive(Default)]
    enum Heading {
        Encounter = "Encounter",
        #[default]
        Folder = "Folder",
        Verdict = "Verdict",
        Win = "Win",
        Death = "Death",
    }
}

/// A verdict for each encounter so far, unless it cannot be played.
type Verdicts = Vec<Option<Report>>;

#[derive(Default)]
pub struct Table {
    /// As they are saved, and with the party as it is.
    saved: Vec<Arc<Encounter>>,
    prepared: Shared,
    is_current: bool,
    verdicts: Inquiry<(Shared, Settings), Verdicts>,
    query: String,
    order: Heading,
    is_reversed: bool,
}

/// It is compared on every frame, so a copy must be known at a glance.
#[derive(Clone, Default)]
struct Shared(Arc<[Encounter]>);

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Table {
    pub fn look_again(&mut self) {
        self.is_current = false;
    }

    fn follow(&mut self, ui: &Ui, Subject { campaigns, library, open, settings, .. }: Subject) {
        if !std::mem::replace(&mut self.is_current, true) {
            self.saved = campaigns.encounters(library).into_iter().cloned().collect();
            let prepared = Vec::from_iter(self.saved.iter().map(|it| campaigns.current().prepare(it, open, library)));
            if *prepared != *self.prepared.0 {
                self.prepared = Shared(prepared.into());
            }
        }
        self.verdicts.follow(ui.ctx(), (self.prepared.clone(), settings), || {
            |(Shared(encounters), settings), watcher: &dyn Watcher<Verdicts>| verdicts(&encounters, settings, watcher)
        });
    }

    fn report(&self, index: usize) -> Option<&Report> {
        self.verdicts.answer()?.get(index)?.as_ref()
    }

    fn sorted(&self) -> Vec<usize> {
        let is_found = |index: &usize| {
            let it = &self.saved[*index];
            let text = name_key(&format!("{} {} {} {}", it.name, it.folder, advice::monsters(it), it.notes));
            self.query.split_whitespace().all(|word| text.contains(&name_key(word)))
        };
        let mut rows = Vec::from_iter((0..self.saved.len()).filter(|index| self.query.is_empty() || is_found(index)));
        let figure = |index: usize| match (self.order, self.report(index)) {
            (Heading::Verdict, Some(report)) => f64::from(report.difficulty.level) + report.any_death_rate,
            (Heading::Win, Some(report)) => report.win_rate,
            (Heading::Death, Some(report)) => report.any_death_rate,
            _ => f64::INFINITY,
        };
        match self.order {
            Heading::Encounter => rows.sort_by_cached_key(|&index| self.saved[index].name.to_lowercase()),
            _ => rows.sort_by(|&one, &other| figure(one).total_cmp(&figure(other))),
        }
        if self.is_reversed {
            rows.reverse();
        }
        rows
    }

    pub fn show(&mut self, ui: &mut Ui, subject: Subject, commands: &mut Commands) {
        self.follow(ui, subject);
        if self.saved.is_empty() {
            let advice = "Save an encounter, and it is listed here with its verdict against the party.";
            return widgets::empty_state(ui, icons::MAP, advice);
        }
        let search = fields::main_field(ui, SEARCH, fields::search_line(&mut self.query, SEARCH));
        self.verdicts.status(ui, "Playing them", "Each verdict is against the party as it is now.");
        let (rows, width) = (self.sorted(), ui.available_width());
        if let Some(&first) = rows.first().filter(|_| fields::entered(ui, &search)) {
            commands.push(CampaignCommand::Prepare(Arc::clone(&self.saved[first])).into());
        }
        // Names need the room, and the search still finds a folder.
        let folder = if width < NARROW { 0.0 } else { (0.2 * width).min(200.0) };
        let columns = [folder, 100.0, 44.0, 52.0, 24.0].map(|it| Column::exact(it).clip(true));
        let table = TableBuilder::new(ui).striped(true).cell_layout(Layout::left_to_right(Align::Center));
        let table = columns.into_iter().fold(table.column(Column::remainder().clip(true)), TableBuilder::column);
        let table = table.header(24.0, |mut row| {
            Heading::ALL.iter().for_each(|&heading| _ = row.col(|ui| self.heading(ui, heading)));
        });
        table.body(|body| {
            body.rows(ROW_HEIGHT, rows.len(), |mut row| {
                let index = rows[row.index()];
                row.col(|ui| self.name(ui, index, commands));
                row.col(|ui| _ = (width >= NARROW).then(|| clipped(ui, theme::dim(&self.saved[index].folder))));
                (0..3).for_each(|column| _ = row.col(|ui| _ = ui.label(self.figure(ui, index, column))));
                row.col(|ui| self.more(ui, index, commands));
            });
        });
    }

    fn heading(&mut self, ui: &mut Ui, heading: Heading) {
        if ui.max_rect().width() < 1.0 {
            return;
        }
        let arrow = if self.is_reversed { icons::ARROW_DOWN } else { icons::ARROW_UP };
        let label = format!("{heading} {}", if heading == self.order { arrow } else { "" });
        if ui.add(Button::new(theme::small(label)).frame(false)).accessible_name(format!("Sort by {heading}")).clicked()
        {
            (self.order, self.is_reversed) = (heading, heading == self.order && !self.is_reversed);
        }
    }

    fn name(&self, ui: &mut Ui, index: usize, commands: &mut Commands) {
        let saved = &self.saved[index];
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add_space(4.0);
            let name = ui.add(Button::new(widgets::fitted_name(ui, &saved.name)).frame(false).truncate());
            if name.clicked() {
                commands.push(CampaignCommand::Prepare(Arc::clone(saved)).into());
            }
            let name = name.accessible_name(format!("Open {}", saved.name));
            widgets::explain(name, Some(saved.notes.trim()).filter(|notes| !notes.is_empty()));
            clipped(
                ui,
                theme::small(
                    Vec::from_iter([advice::monsters(saved)].into_iter().chain(scene::outline(saved))).join(" · "),
                ),
            );
        });
    }

    fn figure(&self, ui: &Ui, index: usize, column: usize) -> RichText {
        match (self.report(index), column) {
            (Some(it), 0) => theme::strong(verdict::headline(it)).color(palette(ui).difficulty(it.difficulty.level)),
            (Some(it), 1) => figures::percent(it.win_rate).into(),
            (Some(it), _) => figures::percent(it.any_death_rate).into(),
            (None, _) => theme::dim("–"),
        }
    }

    fn more(&self, ui: &mut Ui, index: usize, commands: &mut Commands) {
        let saved = &self.saved[index];
        widgets::menu(&widgets::icon_button(ui, icons::DOTS_THREE, &format!("More for {}", saved.name)), |ui| {
            if menu_item(ui, icons::SUN_HORIZON, "Add to the day") {
                commands.push(DayEdit::Add(self.prepared.0[index].clone()).into());
            }
            if menu_item(ui, icons::TRASH, "Delete") {
                commands.push(LibraryCommand::Delete(Thing::Encounter(Arc::clone(saved))).into());
            }
        });
    }
}
