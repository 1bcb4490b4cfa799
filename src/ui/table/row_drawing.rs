//! Draws one row of the order. Its height never depends on what happens in the fight.

use eframe::egui::{
    Align, Checkbox, Color32, CursorIcon, Layout, Rect, Response, RichText, Role, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, vec2,
};

use super::controls::{Entry, strip};
use super::mob::Cells;
use super::row::{Row, Shape, health_colour, reorder, share_left};
use super::{TableScreen, conditions, initiatives, row_menu, tags};
use crate::core::rules::dying::Life;
use crate::text::capitalised;
use crate::tracker::{self, Act, Command as Order, Id, Participant, Presence, words};
use crate::ui::command::{Command, Commands};
use crate::ui::theme::table::{CONTROL, CONTROL_CORNER, ROW_GAP, TEXT, TIGHT_GAP, row_height, tinted};
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, Tip, Token, charts, fields, icon_button, menu};

/// Rows are left empty when they are further out of sight than this. Tab needs the nearer ones to go to.
const DRAWN_AHEAD: f32 = 56.0;
/// The widths of the tick with the initiative, and of the AC with the controls after it.
const LEFT: f32 = 72.0;
const RIGHT: f32 = 174.0;
/// A row of less than this has no armour class, and of its controls only the damage field and the menu.
const TIGHT: f32 = 480.0;
const TIGHT_RIGHT: f32 = 86.0;
const ARMOR_CLASS: f32 = 44.0;
const HIT_POINTS: f32 = 80.0;
const TOKEN: f32 = 28.0;
const METER: f32 = 112.0;
/// In a narrower row, the meter goes under the hit points.
const NARROW: f32 = 800.0;
const USUAL_NAME: f32 = 160.0;
const LEAST_FOR_A_NAME: f32 = 200.0;

struct Dragged(Vec<Id>);

impl TableScreen {
    pub(super) fn row(&mut self, ui: &mut Ui, row: &Row, commands: &mut Commands) {
        let height = row_height(ui.ctx().content_rect().height());
        let (width, is_tight) = (ui.available_width(), ui.available_width() < TIGHT);
        let (right, armor) = if is_tight { (TIGHT_RIGHT, TIGHT_GAP) } else { (RIGHT, ARMOR_CLASS) };
        let middle = width - LEFT - right;
        let beside = vec2(middle - LEAST_FOR_A_NAME, height);
        let cells = (row.shape == Shape::Folded).then(|| Cells::of(row.members, beside, width - LEFT - theme::GAP));
        let (health, beneath) = match &cells {
            Some(cells) if cells.are_beneath => (0.0, cells.size().y),
            Some(cells) => (cells.size().x, 0.0),
            None => (HIT_POINTS + if width < NARROW { 0.0 } else { METER }, 0.0),
        };
        let (rect, response) = ui.allocate_exact_size(vec2(width, height + beneath), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| {
            WidgetInfo::selected(Role::ListItem, true, row.has_the_turn(), format!("Row of {}", row.name))
        });
        let turn = row.game.current().map(|it| it.id);
        if row.has_the_turn() && std::mem::replace(&mut self.list.followed_turn, turn) != turn {
            // Whoever is next comes into sight too.
            ui.scroll_to_rect(rect.with_max_y(rect.bottom() + height), None);
        }
        if !ui.clip_rect().expand2(vec2(0.0, DRAWN_AHEAD)).intersects(rect) {
            return;
        }
        self.backing(ui, row, response, commands);

        let line = rect.with_max_y(rect.top() + height);
        let (left, rest) = line.split_left_right_at_x(line.left() + LEFT);
        let (rest, right) = rest.split_left_right_at_x(line.right() - right);
        let (name, health) = rest.split_left_right_at_x(rest.right() - health);
        self.tick_and_initiative(&mut strip(ui, "left", left.with_min_x(left.left() + theme::GAP)), row, commands);
        self.name_and_tags(&mut strip(ui, "name", name.with_max_x(name.right() - theme::GAP)), row, commands);
        if row.shape == Shape::Single {
            hit_points(&mut strip(ui, "health", health), row.chosen);
        }
        if row.shape != Shape::Heading {
            let (armor, controls) = right.split_left_right_at_x(right.left() + armor);
            if !is_tight {
                let ac = theme::small(format!("{} {}", icons::SHIELD, row.game.armor_class(row.chosen)));
                strip(ui, "armor", armor.with_min_x(armor.left() + theme::GAP)).label(ac).tip("Armor class");
            }
            self.controls(&mut strip(ui, "controls", controls), row, is_tight, commands);
        }
        if self.aim.is_some() {
            self.target(ui, row, rect, commands);
        }
        if let Some(cells) = cells {
            let origin = if cells.are_beneath { left.right_bottom() } else { health.min };
            self.cells(ui, row, &cells, origin, commands);
        }
    }

    /// The row's own surface, which is clicked to look at it and dragged to move it.
    fn backing(&mut self, ui: &Ui, row: &Row, response: Response, commands: &mut Commands) {
        let (colours, modifiers) = (palette(ui), ui.input(|input| input.modifiers));
        if response.clicked() && modifiers.any() {
            self.list.tick(row.game, row.living(), modifiers);
        } else if response.clicked() {
            self.list.anchor = Some(row.members[0].id);
            self.sheet.look_at(row.chosen.id);
        }
        if response.drag_started() {
            response.dnd_set_drag_payload(Dragged(row.everyone()));
        }
        if let Some(dragged) = response.dnd_release_payload::<Dragged>() {
            commands.extend(reorder(row.game, dragged.0.clone(), row.members).map(Command::from));
        }
        let is_marked = row.living().iter().all(|&id| self.times_marked(id) > 0);
        let fill = if is_marked { tinted(colours.row, colours.accent_fill) } else { row.fill(colours) };
        widgets::striped(
            ui,
            response.rect,
            if row.is_out() { colours.rule } else { colours.side(row.chosen.side) },
            fill,
        );
        let edges = [
            (row.has_the_turn(), Stroke::new(2.0, colours.accent)),
            (response.dnd_hover_payload::<Dragged>().is_some(), Stroke::new(2.0, colours.dim)),
            (row.has(self.sheet.looked_at()), Stroke::new(1.0, colours.dim)),
        ];
        let edge = edges.into_iter().find(|&(applies, _)| applies).map_or(Stroke::NONE, |(_, edge)| edge);
        ui.painter().rect_stroke(response.rect, theme::CORNER, edge, StrokeKind::Inside);
        response.on_hover_and_drag_cursor(CursorIcon::Grab);
    }

    /// How often a creature is a target or, with nothing being aimed, whether it is ticked.
    pub(super) fn times_marked(&self, id: Id) -> usize {
        match &self.aim {
            Some(aim) => aim.targets.iter().filter(|&&target| target == id).count(),
            None => self.list.ticked.contains(&id).into(),
        }
    }

    /// While something is aimed, the whole row is one button.
    fn target(&mut self, ui: &Ui, row: &Row, rect: Rect, commands: &mut Commands) {
        let target = ui.interact(rect, ui.make_persistent_id("target"), Sense::click());
        target.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Target {}", row.name)));
        if target.hovered() {
            ui.painter().rect_stroke(rect, theme::CORNER, Stroke::new(2.0, palette(ui).text), StrokeKind::Inside);
        }
        if target.on_hover_cursor(CursorIcon::Crosshair).clicked() {
            self.aim_at(row.game, row.living(), ui.input(|input| input.modifiers), commands);
        }
    }

    fn tick_and_initiative(&mut self, ui: &mut Ui, row: &Row, commands: &mut Commands) {
        ui.spacing_mut().interact_size.x = 18.0;
        let living = row.living();
        let marked = living.iter().filter(|&&id| self.times_marked(id) > 0).count();
        let mut is_ticked = marked == living.len();
        let tick = Checkbox::without_text(&mut is_ticked).indeterminate((1..living.len()).contains(&marked));
        let tick = ui.add(tick).accessible_name(format!("Tick {}", row.name));
        if tick.tip("Tick several, to damage them at once. Shift-click takes a range.").clicked() {
            self.list.tick(row.game, living, ui.input(|input| input.modifiers));
        }
        // It reads as a plain figure until it is pointed at.
        let visuals = ui.visuals_mut();
        (visuals.text_edit_bg_color, visuals.widgets.inactive.bg_stroke.color) =
            (Some(Color32::TRANSPARENT), Color32::TRANSPARENT);
        let (name, resting) = (format!("Initiative of {}", row.name), row.chosen.initiative.to_string());
        if let (_, Some(typed)) = (Entry { name, hint: "Init", width: 34.0, resting }).show(ui) {
            commands.push(match fields::read_whole(&typed, &initiatives::RANGE) {
                Ok(value) => Order::On(row.everyone(), Act::Initiative(Some(value))).into(),
                Err(why) => Command::Refuse(format!("Initiative is {why}.")),
            });
        }
    }

    fn name_and_tags(&mut self, ui: &mut Ui, row: &Row, commands: &mut Commands) {
        let (colours, tags) = (palette(ui), self.listings.tags(row.game, row.members));
        if row.shape != Shape::Single {
            let (icon, verb) =
                if row.shape == Shape::Folded { (icons::CARET_RIGHT, "Unfold") } else { (icons::CARET_DOWN, "Fold") };
            let switch = widgets::sized_icon_button(ui, icon, &format!("{verb} {}", row.name), 20.0, colours.text);
            if switch.clicked() && !self.list.unfolded.remove(&row.members[0].id) {
                self.list.unfolded.insert(row.members[0].id);
            }
        }
        let colour = if row.is_out() { colours.dim } else { colours.side(row.chosen.side) };
        Token::of(row.game.creature(row.chosen)).show(ui, (ui.available_height() - 6.0).min(TOKEN), colour);
        let strikes = if row.shape == Shape::Single { self.times_marked(row.chosen.id) } else { 0 };
        let style = |name: &str| {
            let marker = if row.has_the_turn() { format!("{} ", icons::PLAY) } else { String::new() };
            let name = theme::strong(format!("{marker}{name}"));
            match row.chosen.presence {
                _ if !row.is_out() => name.color(if row.has_the_turn() { colours.accent } else { colours.text }),
                Presence::Waiting => name.color(colours.dim),
                Presence::Here | Presence::Gone => name.color(colours.dim).strikethrough(),
            }
        };
        // A long name leaves room for its tags.
        let room = ui.available_width();
        let width = if tags.is_empty() { room } else { (room * 0.6).max(USUAL_NAME.min(room - tags::COUNT_WIDTH)) };
        ui.allocate_ui_with_layout(vec2(width, ui.available_height()), Layout::left_to_right(Align::Center), |ui| {
            widgets::clipped_within(ui, &row.name, style);
        });
        if strikes > 1 {
            ui.label(theme::strong(format!("× {strikes}")).color(colours.accent));
        }
        if row.shape != Shape::Heading {
            ui.add_space(TIGHT_GAP);
            tags::show(ui, &tags, &row.name, commands);
        }
    }

    fn controls(&mut self, ui: &mut Ui, row: &Row, is_tight: bool, commands: &mut Commands) {
        let (colours, it) = (palette(ui), row.chosen);
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.visuals_mut().widgets.inactive.corner_radius = CONTROL_CORNER.into();
        let name = format!("Damage to {}", it.name);
        let (field, typed) = Entry { name, hint: "− HP", width: 54.0, resting: String::new() }.show(ui);
        if self.list.member == Some(it.id) && std::mem::take(&mut self.list.wants_damage) {
            field.request_focus();
        }
        field.tip(format!("{}\nType and press Enter: 14, 14 fire, 2d6 cold half, +5 to heal, temp 8", it.name));
        commands.extend(typed.map(|typed| match tracker::parse_act(&typed, row.game) {
            Ok(act) => row.on_chosen(act),
            Err(why) => Command::Refuse(capitalised(&why) + "."),
        }));

        if !is_tight {
            let (verb, colour, act) = match it.concentration {
                Some(_) => ("stops concentrating", colours.accent, Act::Lost),
                None => ("concentrates", colours.dim, Act::Concentrate(String::new())),
            };
            if widgets::sized_icon_button(ui, icons::BRAIN, &format!("{} {verb}", it.name), CONTROL, colour).clicked() {
                commands.push(row.on_chosen(act));
            }
            menu(&icon_button(ui, icons::TAG, &format!("Condition for {}", it.name)), |ui| {
                conditions::menu(ui, row.game, &[it.id], commands);
            });
        }
        menu(&icon_button(ui, icons::DOTS_THREE, &format!("More for {}", it.name)), |ui| {
            row_menu::show(ui, row, &mut self.sheet, commands);
        });
    }
}

fn hit_points(ui: &mut Ui, it: &Participant) {
    let (colours, rect) = (palette(ui), ui.max_rect());
    let (figures, meter) = match rect.width() > METER {
        true => {
            (rect.with_max_x(rect.right() - METER + TIGHT_GAP), rect.with_min_x(rect.right() - METER + theme::WIDE_GAP))
        }
        false => rect.shrink2(vec2(0.0, ROW_GAP)).split_top_bottom_at_fraction(0.7),
    };
    let ink = if it.life == Life::Dead { colours.dim } else { colours.text };
    // Temporary hit points may need more than their column, and take it from the tags' margin.
    strip(ui, "figures", figures.with_min_x(figures.left() - theme::GAP)).with_layout(
        Layout::right_to_left(Align::Center),
        |ui| {
            widgets::clipped(ui, RichText::new(words::hit_points(it)).size(TEXT).color(ink));
        },
    );
    charts::meter(&mut strip(ui, "meter", meter), meter.width(), share_left(it), health_colour(colours, it));
}
