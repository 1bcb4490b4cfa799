//! The searchable list of creatures beside the Encounter and Library screens.

mod filter;
mod quick_party;
mod row;

use std::sync::Arc;

use eframe::egui::{Frame, Panel, Response, ScrollArea, Ui, vec2};

use super::command::{Command, Commands, Edit, LibraryCommand};
use super::theme::{self, icons};
use super::widgets::{self, Tip, button, chip, clipped, fields, menu, menu_item};
use crate::core::model::{Creature, Encounter, Ruleset, Side};
use crate::library::builder::{self, LEVELS};
use crate::library::{Library, Source};
use filter::{Filter, Row};
use quick_party::QuickParty;

const SEARCH: &str = "Search creatures";

#[derive(Default)]
pub struct Roster {
    filter: Filter,
    /// The rows, and the filter that they were found with.
    found: Option<(Filter, Vec<Row>)>,
    /// The row that Enter takes.
    picked: usize,
    pub wants_focus: bool,
    pub offers_party: bool,
    party_level: Option<u8>,
    rules: Ruleset,
    quick_party: Option<QuickParty>,
}

/// What a click on a row does.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    Add,
    /// With the creature that is open.
    Open(Option<&'a Creature>),
}

impl Roster {
    pub fn library_changed(&mut self) {
        self.found = None;
    }

    /// Offers the classes at the party's level, whenever that changes, and prefers the table's edition.
    pub fn follow(&mut self, encounter: &Encounter, rules: Ruleset) {
        (self.rules, self.filter.preferred) = (rules, rules.edition);
        let level = builder::party_level(encounter);
        if encounter.party().next().is_some() && self.party_level.replace(level) != Some(level) {
            self.filter.stock_level = level;
        }
    }

    pub fn show(&mut self, ui: &mut Ui, library: &Library, purpose: Purpose, commands: &mut Commands) {
        if self.wants_focus {
            widgets::unfold_list(ui.ctx());
        }
        widgets::list_panel(ui, "creatures", |ui| {
            if std::mem::take(&mut self.wants_focus) {
                fields::focus(ui, SEARCH);
            }
            let search = fields::main_field(ui, SEARCH, fields::search_line(&mut self.filter.query, SEARCH));
            if let Some(level) = self.filter.level_asked_for().filter(|_| search.changed()) {
                self.filter.stock_level = level;
            }
            self.filter.chips(ui, library);
            Panel::bottom("roster buttons").frame(Frame::NONE).show_separator_line(false).show(ui, |ui| {
                ui.add_space(theme::GAP);
                ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
                ui.horizontal(|ui| self.party_buttons(ui, library, commands));
                ui.horizontal(|ui| library_buttons(ui, commands));
            });
            if self.offers_party {
                self.offer_party(ui, library, commands);
            }
            if self.filter.can_fold() || self.rows(library).iter().any(|(creature, source)| is_stock(creature, *source))
            {
                self.classes_heading(ui);
            }
            self.list(ui, library, (&search, purpose), commands);
            // Enter again adds another, and typing starts a new search.
            if fields::entered(ui, &search) {
                fields::focus(ui, SEARCH);
            }
        });
        self.quick_party.take_if(|dialog| !dialog.show(ui.ctx(), library, commands));
    }

    pub fn make_party(&mut self, library: &Library) {
        (self.offers_party, self.quick_party) =
            (false, Some(QuickParty::new(self.filter.stock_level, self.rules.edition, library)));
    }

    /// A low window needs the room for its list, and has Quick party under it.
    fn offer_party(&mut self, ui: &mut Ui, library: &Library, commands: &mut Commands) {
        match (!theme::is_low(ui.ctx())).then(|| quick_party::offer(ui, self.rules, commands)).flatten() {
            Some(true) => self.make_party(library),
            Some(false) => self.offers_party = false,
            None => {}
        }
    }

    fn rows(&mut self, library: &Library) -> &[Row] {
        let filter = &self.filter;
        if self.found.take_if(|(found_with, _)| found_with != filter).is_some() {
            self.picked = 0;
        }
        &self.found.get_or_insert_with(|| (filter.clone(), filter.rows(library))).1
    }

    fn list(
        &mut self,
        ui: &mut Ui,
        library: &Library,
        (search, purpose): (&Response, Purpose),
        commands: &mut Commands,
    ) {
        let Some(last) = self.rows(library).len().checked_sub(1) else {
            let advice = "Nobody fits. Try fewer words or filters, or make a new creature.";
            return widgets::empty_state(ui, icons::MAGNIFYING_GLASS, advice);
        };
        let steps = fields::arrow_steps(ui, search);
        self.picked = self.picked.saturating_add_signed(steps).min(last);
        let (picked, edition, rows) = (self.picked, self.rules.edition, self.rows(library));
        if fields::entered(ui, search) {
            commands.push(chosen(&rows[picked].0, purpose));
        }
        let mut list = ScrollArea::vertical().auto_shrink(false);
        if steps != 0 || search.changed() {
            list = list.vertical_scroll_offset(picked.saturating_sub(2) as f32 * row::HEIGHT);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        list.show_rows(ui, row::HEIGHT, rows.len(), |ui, visible| {
            visible.for_each(|index| {
                row::show(ui, &rows[index], (purpose, edition), index == picked && search.has_focus(), commands)
            });
        });
    }

    fn classes_heading(&mut self, ui: &mut Ui) {
        let (mut level, can_fold) = (self.filter.stock_level, self.filter.can_fold());
        let is_folded = can_fold && !self.filter.lists_classes;
        let caption = |ui: &mut Ui| {
            let (caret, words, name) = if is_folded {
                (icons::CARET_RIGHT, "Heroes of every class", "List the classes")
            } else {
                (icons::CARET_DOWN, "Classes", "Fold the classes away")
            };
            if can_fold {
                self.filter.lists_classes ^=
                    chip(ui, &format!("{caret} {words}"), false).accessible_name(name).clicked();
            } else {
                clipped(ui, theme::small("Class level"));
            }
        };
        widgets::split(ui, 24.0, caption, |ui| {
            (!is_folded).then(|| fields::stepper(ui, "level of the classes", &mut level, LEVELS))
        });
        if level != self.filter.stock_level {
            if self.filter.level_asked_for().is_some() {
                let words = self.filter.query.trim_end_matches(|it: char| it.is_ascii_digit() || it == ' ');
                self.filter.query = words.to_owned();
            }
            self.filter.stock_level = level;
        }
    }

    fn party_buttons(&mut self, ui: &mut Ui, library: &Library, commands: &mut Commands) {
        let is_narrow = ui.available_width() < 220.0;
        if is_narrow {
            ui.spacing_mut().button_padding.x = 6.0;
        }
        if button(ui, if is_narrow { "" } else { icons::USERS }, "Quick party").clicked() {
            self.make_party(library);
        }
        let level_up = button(ui, if is_narrow { "" } else { icons::STAR }, "Level up");
        if level_up.tip("Gives every hero in the encounter a level").clicked() {
            commands.push(LibraryCommand::LevelParty.into());
        }
    }
}

fn library_buttons(ui: &mut Ui, commands: &mut Commands) {
    menu(&button(ui, icons::PLUS, "New"), |ui| {
        for (icon, label, command) in [
            (icons::USER, "New hero", LibraryCommand::BuildHero),
            (icons::PENCIL_SIMPLE, "New hero from figures", LibraryCommand::New(Side::Heroes)),
            (icons::SKULL, "New monster", LibraryCommand::New(Side::Monsters)),
        ] {
            if menu_item(ui, icon, label) {
                commands.push(command.into());
            }
        }
    });
    let narrow = ui.available_width() < 90.0;
    menu(&button(ui, if narrow { "" } else { icons::DOWNLOAD_SIMPLE }, "Import"), |ui| {
        super::library::import_menu(ui, commands)
    });
}

fn is_stock(creature: &Creature, source: Source) -> bool {
    source == Source::Bundled && creature.recipe.is_some()
}

fn chosen(creature: &Arc<Creature>, purpose: Purpose) -> Command {
    match purpose {
        Purpose::Add => Edit::add(creature).into(),
        Purpose::Open(_) => LibraryCommand::Open(Arc::clone(creature)).into(),
    }
}
