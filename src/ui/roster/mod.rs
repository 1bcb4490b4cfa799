//! The searchable list of creatures beside the Encounter and Library screens.

mod filter;
mod quick_party;

use std::sync::Arc;

use eframe::egui::{
    Align, Frame, Layout, Panel, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, UiBuilder, WidgetInfo, vec2,
};

use super::command::{Command, Commands};
use super::encounter::{Dragged, Edit};
use super::library::LibraryCommand;
use super::theme::{self, icons, palette};
use super::widgets::{self, button, clipped, fields, menu, menu_item, stat_block};
use crate::core::model::{Class, Creature, Encounter, Side, Word};
use crate::library::builder::{self, LEVELS, rulebook};
use crate::library::{Library, Source};
use crate::text::figures;
use crate::text::stat_block::{build, rank};
use filter::{Filter, Row};
use quick_party::QuickParty;

const ROW_HEIGHT: f32 = 44.0;

#[derive(Default)]
pub struct Roster {
    filter: Filter,
    /// The rows, and the filter that they were found with.
    found: Option<(Filter, Vec<Row>)>,
    pub wants_focus: bool,
    pub offers_party: bool,
    party_level: Option<u8>,
    quick_party: Option<QuickParty>,
}

/// What a click on a row does.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    Add,
    /// With the name of the creature that is open.
    Open(Option<&'a str>),
}

impl Roster {
    pub fn library_changed(&mut self) {
        self.found = None;
    }

    /// Offers the classes at the party's level, whenever that changes.
    pub fn follow_party(&mut self, encounter: &Encounter) {
        let level = builder::party_level(encounter);
        if encounter.party().next().is_some() && self.party_level.replace(level) != Some(level) {
            self.filter.stock_level = level;
        }
    }

    pub fn show(&mut self, ui: &mut Ui, library: &Library, purpose: Purpose, commands: &mut Commands) {
        let panel = Panel::left("roster").exact_size(theme::panel_width(ui, 0.195, 190.0, 320.0)).resizable(false);
        panel.show_separator_line(false).frame(theme::side_panel(ui)).show(ui, |ui| {
            let search = fields::search(ui, "Search creatures", &mut self.filter.query);
            if std::mem::take(&mut self.wants_focus) {
                search.request_focus();
            }
            if let Some(level) = self.filter.level_asked_for().filter(|_| search.changed()) {
                self.filter.stock_level = level;
            }
            self.filter.chips(ui);
            Panel::bottom("roster buttons").frame(Frame::NONE).show_separator_line(false).show(ui, |ui| {
                ui.add_space(theme::GAP);
                ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
                ui.horizontal(|ui| self.party_buttons(ui, commands));
                ui.horizontal(|ui| library_buttons(ui, commands));
            });
            if let Some(is_taken) = self.offers_party.then(|| quick_party::offer(ui)).flatten() {
                self.offers_party = false;
                self.quick_party = is_taken.then(|| QuickParty::new(self.filter.stock_level));
            }
            if self.rows(library).iter().any(|(creature, source)| is_stock(creature, *source)) {
                self.level_control(ui);
            }
            let rows = self.rows(library);
            if fields::entered(ui, &search) {
                commands.extend(rows.first().map(|(creature, _)| chosen(creature, purpose)));
                search.request_focus();
            }
            list(ui, rows, purpose, commands);
        });
        self.quick_party.take_if(|dialog| !dialog.show(ui.ctx(), commands));
    }

    fn rows(&mut self, library: &Library) -> &[Row] {
        let filter = &self.filter;
        self.found.take_if(|(found_with, _)| found_with != filter);
        &self.found.get_or_insert_with(|| (filter.clone(), filter.rows(library))).1
    }

    fn level_control(&mut self, ui: &mut Ui) {
        let mut level = self.filter.stock_level;
        let caption = |ui: &mut Ui| clipped(ui, theme::small("Classes at level"));
        widgets::split(ui, 24.0, caption, |ui| fields::stepper(ui, "level of the classes", &mut level, LEVELS));
        if level != self.filter.stock_level {
            if self.filter.level_asked_for().is_some() {
                let words = self.filter.query.trim_end_matches(|it: char| it.is_ascii_digit() || it == ' ');
                self.filter.query = words.to_owned();
            }
            self.filter.stock_level = level;
        }
    }

    fn party_buttons(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let is_narrow = ui.available_width() < 220.0;
        if is_narrow {
            ui.spacing_mut().button_padding.x = 6.0;
        }
        if button(ui, if is_narrow { "" } else { icons::USERS }, "Quick party").clicked() {
            (self.offers_party, self.quick_party) = (false, Some(QuickParty::new(self.filter.stock_level)));
        }
        let level_up = button(ui, if is_narrow { "" } else { icons::STAR }, "Level up");
        if level_up.on_hover_text("Gives every hero in the encounter a level").clicked() {
            commands.push(LibraryCommand::LevelParty.into());
        }
    }
}

fn list(ui: &mut Ui, rows: &[Row], purpose: Purpose, commands: &mut Commands) {
    if rows.is_empty() {
        let advice = "Nobody fits. Try fewer words or filters, or make a new creature.";
        return widgets::empty_state(ui, icons::MAGNIFYING_GLASS, advice);
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, rows.len(), |ui, visible| {
        rows[visible].iter().for_each(|(creature, source)| row(ui, creature, *source, purpose, commands));
    });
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

/// "Large giant", "Champion", "Fighter/Wizard".
fn description(creature: &Creature, source: Source) -> String {
    match Class::from_name(&creature.class) {
        Some(class) if is_stock(creature, source) => rulebook().class(class).subclass.clone(),
        _ if creature.class.is_empty() => build(creature),
        _ => creature.class.clone(),
    }
}

fn chosen(creature: &Arc<Creature>, purpose: Purpose) -> Command {
    match purpose {
        Purpose::Add => Edit::add(creature).into(),
        Purpose::Open(_) => LibraryCommand::Open(Arc::clone(creature)).into(),
    }
}

fn row(ui: &mut Ui, creature: &Arc<Creature>, source: Source, purpose: Purpose, commands: &mut Commands) {
    let colours = palette(ui);
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let response = ui.interact(rect, ui.make_persistent_id(&creature.name), Sense::click_and_drag());
    let verb = if matches!(purpose, Purpose::Add) { "Add" } else { "Open" };
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{verb} {}", creature.name)));
    let is_open = matches!(purpose, Purpose::Open(Some(name)) if name == creature.name);
    if is_open || response.contains_pointer() || response.has_focus() {
        let edge = if response.has_focus() { Stroke::new(1.0, colours.accent) } else { Stroke::NONE };
        ui.painter().rect(rect, theme::CORNER, colours.card, edge, StrokeKind::Inside);
    }
    let inside = UiBuilder::new().id_salt(&creature.name).max_rect(rect.shrink2(vec2(8.0, 4.0)));
    let mut inside = ui.new_child(inside.layout(Layout::right_to_left(Align::Center)));
    inside.spacing_mut().item_spacing = vec2(4.0, 1.0);
    if matches!(purpose, Purpose::Add) {
        inside.colored_label(colours.accent, icons::PLUS_CIRCLE);
        response.dnd_set_drag_payload(Dragged::Creature(Arc::clone(creature)));
    } else if widgets::sized_icon_button(
        &mut inside,
        icons::PLUS_CIRCLE,
        &format!("Add {} to the encounter", creature.name),
        22.0,
        colours.accent,
    )
    .clicked()
    {
        commands.extend([Edit::add(creature).into(), Command::Tell(format!("{} joins the encounter.", creature.name))]);
    }
    inside.label(theme::small(if creature.side == Side::Heroes {
        format!("Lv {}", figures::rating(creature.level))
    } else {
        rank(creature)
    }));
    inside.with_layout(Layout::top_down(Align::Min), |ui| {
        clipped(ui, theme::strong(if is_stock(creature, source) { &creature.class } else { &creature.name }));
        let origin = match source {
            Source::Bundled => "",
            Source::Own => " · mine",
            Source::Edited => " · edited",
        };
        clipped(ui, theme::small(description(creature, source) + origin));
    });
    if response.clicked() {
        commands.push(chosen(creature, purpose));
    }
    if matches!(purpose, Purpose::Add) {
        stat_block::on_hover(response, creature);
    }
}
