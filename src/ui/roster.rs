//! The searchable list of creatures beside the Encounter and Library screens.

use std::sync::Arc;

use eframe::egui::{
    Align, Layout, Panel, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, UiBuilder, WidgetInfo, vec2,
};

use super::command::{Command, Commands};
use super::encounter::{Dragged, Edit};
use super::library::LibraryCommand;
use super::theme::{self, icons, palette};
use super::widgets::{self, button, chip, clipped, fields, menu, menu_item, stat_block};
use crate::core::model::{Creature, CreatureType, Side, Word};
use crate::library::{self, Library, Source};
use crate::text::stat_block::{build, rank};
use crate::text::{capitalised, figures};

const ROW_HEIGHT: f32 = 44.0;

#[derive(Clone, PartialEq)]
struct Filter {
    query: String,
    side: Option<Side>,
    /// Whether the creature is the user's own.
    own: Option<bool>,
    kind: Option<CreatureType>,
    lowest: f32,
    highest: f32,
}

impl Default for Filter {
    fn default() -> Self {
        Self { query: String::new(), side: None, own: None, kind: None, lowest: 0.0, highest: 30.0 }
    }
}

impl Filter {
    fn admits(&self, creature: &Creature, source: Source) -> bool {
        self.side.is_none_or(|side| side == creature.side)
            && self.own.is_none_or(|own| own == (source != Source::Bundled))
            && self.kind.is_none_or(|kind| Some(kind) == creature.kind)
            && (self.lowest..=self.highest).contains(&creature.level.min(30.0))
    }
}

type Row = (Arc<Creature>, Source);

#[derive(Default)]
pub struct Roster {
    filter: Filter,
    /// The rows, and the filter that they were found with.
    found: Option<(Filter, Vec<Row>)>,
    pub wants_focus: bool,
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

    pub fn show(&mut self, ui: &mut Ui, library: &Library, purpose: Purpose, commands: &mut Commands) {
        let panel = Panel::left("roster").exact_size(theme::panel_width(ui, 0.195, 190.0, 320.0)).resizable(false);
        panel.show_separator_line(false).frame(theme::side_panel(ui)).show(ui, |ui| {
            let search = fields::search(ui, "Search creatures", &mut self.filter.query);
            if std::mem::take(&mut self.wants_focus) {
                search.request_focus();
            }
            self.filters(ui);
            Panel::bottom("roster buttons").frame(eframe::egui::Frame::NONE).show_separator_line(false).show(
                ui,
                |ui| {
                    ui.add_space(theme::GAP);
                    ui.horizontal(|ui| library_buttons(ui, commands));
                },
            );
            let rows = self.rows(library);
            if fields::entered(ui, &search) {
                commands.extend(rows.first().map(|(creature, _)| chosen(creature, purpose)));
                search.request_focus();
            }
            if rows.is_empty() {
                return widgets::empty_state(
                    ui,
                    icons::MAGNIFYING_GLASS,
                    "Nobody fits. Try fewer words or filters, or make a new creature.",
                );
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, rows.len(), |ui, visible| {
                rows[visible].iter().for_each(|(creature, source)| row(ui, creature, *source, purpose, commands));
            });
        });
    }

    fn rows(&mut self, library: &Library) -> &[Row] {
        let filter = &self.filter;
        self.found.take_if(|(found_with, _)| found_with != filter);
        let found = self.found.get_or_insert_with(|| {
            let admitted =
                library.creatures().into_iter().filter(|(creature, source)| filter.admits(creature, *source));
            let ranked = library::rank(&filter.query, admitted, |(it, _)| {
                format!("{} {}", it.name, it.kind.map_or("", Word::name))
            });
            (filter.clone(), ranked.into_iter().map(|(creature, source)| (Arc::clone(creature), source)).collect())
        });
        &found.1
    }

    fn filters(&mut self, ui: &mut Ui) {
        let filter = &mut self.filter;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            for &side in Side::ALL {
                if chip(ui, &capitalised(side.name()), filter.side == Some(side))
                    .accessible_name(format!("Only {side}"))
                    .clicked()
                {
                    filter.side = (filter.side != Some(side)).then_some(side);
                }
            }
            if chip(ui, "Mine", filter.own == Some(true)).clicked() {
                filter.own = (filter.own != Some(true)).then_some(true);
            }
            let is_narrowed =
                filter.kind.is_some() || filter.own == Some(false) || (filter.lowest, filter.highest) != (0.0, 30.0);
            menu(&chip(ui, icons::FUNNEL, is_narrowed).accessible_name("More filters"), |ui| more_filters(ui, filter));
        });
    }
}

fn more_filters(ui: &mut Ui, filter: &mut Filter) {
    ui.set_width(300.0);
    ui.spacing_mut().item_spacing = vec2(4.0, 6.0);
    let ratings: Vec<f32> = [0.0, 0.125, 0.25, 0.5].into_iter().chain((1..=30_u8).map(f32::from)).collect();
    ui.label(theme::small(format!(
        "CR or level: {} to {}",
        figures::rating(filter.lowest),
        figures::rating(filter.highest)
    )));
    for (name, bound) in [("Lowest", &mut filter.lowest), ("Highest", &mut filter.highest)] {
        let mut step = ratings.iter().position(|rating| rating == bound).unwrap_or(0);
        ui.spacing_mut().slider_width = 220.0;
        ui.add(eframe::egui::Slider::new(&mut step, 0..=ratings.len() - 1).show_value(false).text(name));
        *bound = ratings[step];
    }
    filter.highest = filter.highest.max(filter.lowest);
    ui.label(theme::small("Type"));
    ui.horizontal_wrapped(|ui| {
        for &kind in CreatureType::ALL {
            if chip(ui, &capitalised(kind.name()), filter.kind == Some(kind)).clicked() {
                filter.kind = (filter.kind != Some(kind)).then_some(kind);
            }
        }
    });
    ui.label(theme::small("Source"));
    ui.horizontal(|ui| {
        for (label, own) in [("All", None), ("Bundled", Some(false)), ("My own", Some(true))] {
            if chip(ui, label, filter.own == own).clicked() {
                filter.own = own;
            }
        }
    });
    if menu_item(ui, icons::X, "Clear filters") {
        *filter = Filter::default();
    }
}

fn library_buttons(ui: &mut Ui, commands: &mut Commands) {
    menu(&button(ui, icons::PLUS, "New"), |ui| {
        for (icon, label, side) in
            [(icons::USER, "New hero", Side::Heroes), (icons::SKULL, "New monster", Side::Monsters)]
        {
            if menu_item(ui, icon, label) {
                commands.push(LibraryCommand::New(side).into());
            }
        }
    });
    let narrow = ui.available_width() < 90.0;
    menu(&button(ui, if narrow { "" } else { icons::DOWNLOAD_SIMPLE }, "Import"), |ui| {
        super::library::import_menu(ui, commands)
    });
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
        clipped(ui, theme::strong(&creature.name));
        let origin = match source {
            Source::Bundled => "",
            Source::Own => " · mine",
            Source::Edited => " · edited",
        };
        clipped(ui, theme::small(build(creature) + origin));
    });
    if response.clicked() {
        commands.push(chosen(creature, purpose));
    }
    if matches!(purpose, Purpose::Add) {
        stat_block::on_hover(response, creature);
    }
}
