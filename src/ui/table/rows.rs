//! The order of turns, a row for each creature.

use eframe::egui::{
    Align, Align2, Button, Color32, CursorIcon, Key, Layout, Rect, Response, RichText, Role, Sense, Stroke, StrokeKind,
    Ui, UiBuilder, WidgetInfo, vec2,
};

use super::dialogs::Dialog;
use super::{TableScreen, conditions, initiatives};
use crate::core::model::{Line, Side, Word};
use crate::core::rules::dying::Life;
use crate::text::capitalised;
use crate::tracker::words;
use crate::tracker::{self, Act, Command as Order, Game, Id, Participant, Presence};
use crate::ui::command::{Command, Commands};
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, charts, chip, fields, icon_button, menu, menu_item};

const ROW_HEIGHT: f32 = 54.0;
/// Rows are left empty when they are further out of sight than this. Tab needs the nearer ones to go to.
const DRAWN_AHEAD: f32 = 3.0 * ROW_HEIGHT;
/// The widths of what stands left and right of the name.
const LEFT: f32 = 96.0;
const RIGHT: f32 = 256.0;

struct DraggedRow(Id);

fn on(id: Id, act: Act) -> Command {
    Order::On(vec![id], act).into()
}

impl TableScreen {
    pub(super) fn rows(&mut self, ui: &mut Ui, game: &Game, commands: &mut Commands) {
        ui.spacing_mut().item_spacing.y = 6.0;
        let is_folded = |it: &Participant| {
            it.life == Life::Dead && it.side == Side::Monsters && game.current().map(|it| it.id) != Some(it.id)
        };
        let shows_the_dead = self.shows_the_dead;
        for it in game.order().iter().filter(|it| shows_the_dead || !is_folded(it)) {
            ui.push_id(it.id, |ui| self.row(ui, game, it, commands));
        }
        let dead = game.order().iter().filter(|it| is_folded(it)).count();
        if dead > 0
            && ui
                .add(
                    Button::new(theme::small(format!(
                        "{dead} defeated · {}",
                        if shows_the_dead { "hide" } else { "show" }
                    )))
                    .frame(false),
                )
                .clicked()
        {
            self.shows_the_dead ^= true;
        }
    }

    fn row(&mut self, ui: &mut Ui, game: &Game, it: &Participant, commands: &mut Commands) {
        let (colours, is_current) = (palette(ui), game.current().map(|it| it.id) == Some(it.id));
        // The tags may wrap, and their height is known only once they are laid out.
        let height_id = ui.make_persistent_id("height");
        let height = ui.data(|data| data.get_temp(height_id)).unwrap_or(ROW_HEIGHT);
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::selected(Role::ListItem, true, is_current, format!("Row of {}", it.name)));
        if is_current && self.followed_turn.replace(it.id) != Some(it.id) {
            // Whoever is next comes into sight too.
            ui.scroll_to_rect(rect.with_max_y(rect.bottom() + ROW_HEIGHT), None);
        }
        if !ui.clip_rect().expand2(vec2(0.0, DRAWN_AHEAD)).intersects(rect) {
            return;
        }
        if response.clicked() {
            self.sheet.look_at(it.id);
        }
        response.dnd_set_drag_payload(DraggedRow(it.id));
        if let Some(dragged) = response.dnd_release_payload::<DraggedRow>().filter(|dragged| dragged.0 != it.id) {
            commands.push(Order::Reorder { who: dragged.0, to: it.id }.into());
        }
        widgets::striped(
            ui,
            rect,
            colours.side(it.side),
            if it.life == Life::Dead || it.presence == Presence::Waiting { colours.window } else { colours.row },
        );
        if is_current || response.dnd_hover_payload::<DraggedRow>().is_some() {
            ui.painter().rect_stroke(
                rect,
                theme::CORNER,
                Stroke::new(2.0, if is_current { colours.accent } else { colours.dim }),
                StrokeKind::Inside,
            );
        }
        response.on_hover_and_drag_cursor(CursorIcon::Grab);

        let top = rect.with_max_y(rect.top() + ROW_HEIGHT);
        let right = RIGHT + ((rect.width() - 640.0) / 3.0).clamp(0.0, 80.0);
        let part = |ui: &mut Ui, name: &str, rect: Rect, layout| {
            ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect).layout(layout))
        };
        self.initiative(
            &mut part(
                ui,
                "left",
                top.with_min_x(top.left() + 12.0).with_max_x(top.left() + LEFT),
                Layout::left_to_right(Align::Center),
            ),
            it,
            commands,
        );
        let states = words::states(game, it);
        let middle = Rect::from_min_max(
            top.min + vec2(LEFT, if states.is_empty() { 18.0 } else { 6.0 }),
            top.max - vec2(right + 12.0, 0.0),
        );
        let mut name = part(ui, "name", middle, Layout::top_down(Align::Min));
        name.spacing_mut().item_spacing = vec2(4.0, 2.0);
        let marker = if is_current { format!("{} ", icons::CARET_RIGHT) } else { String::new() };
        widgets::clipped_within(&mut name, &it.name, |name| theme::strong(format!("{marker}{name}")));
        if !states.is_empty() {
            name.horizontal_wrapped(|ui| states.iter().for_each(|state| tag(ui, it, state, commands)));
        }
        let needed = (name.min_rect().bottom() + 6.0 - rect.top()).max(ROW_HEIGHT).round();
        if needed != height {
            ui.data_mut(|data| data.insert_temp(height_id, needed));
            ui.ctx().request_repaint();
        }
        self.controls(
            &mut part(
                ui,
                "right",
                top.with_min_x(top.right() - right - 8.0).with_max_x(top.right() - 8.0),
                Layout::right_to_left(Align::Center),
            ),
            game,
            it,
            commands,
        );
    }

    fn initiative(&mut self, ui: &mut Ui, it: &Participant, commands: &mut Commands) {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().interact_size.x = 18.0;
        let mut is_ticked = self.ticked.contains(&it.id);
        if ui
            .checkbox(&mut is_ticked, "")
            .accessible_name(format!("Tick {}", it.name))
            .on_hover_text("Tick several, to damage them at once")
            .changed()
            && !self.ticked.remove(&it.id)
        {
            self.ticked.insert(it.id);
        }
        let field = |text: &mut String, ui: &mut Ui| {
            let edit = fields::line(text, "")
                .font(theme::bold(17.0))
                .desired_width(46.0)
                .margin(4)
                .align(Align2::CENTER_CENTER);
            ui.add(edit.char_limit(4).background_color(Color32::TRANSPARENT))
                .accessible_name(format!("Initiative of {}", it.name))
        };
        if let Some(typed) = entry(ui, "initiative", &it.initiative.to_string(), field, true) {
            let value = fields::read_whole(&typed, &initiatives::RANGE);
            commands.push(value.map_or_else(
                |why| Command::Refuse(format!("Initiative is {why}.")),
                |value| on(it.id, Act::Initiative(Some(value))),
            ));
        }
    }

    fn controls(&mut self, ui: &mut Ui, game: &Game, it: &Participant, commands: &mut Commands) {
        let colours = palette(ui);
        ui.spacing_mut().item_spacing.x = 2.0;
        menu(&icon_button(ui, icons::DOTS_THREE, &format!("More for {}", it.name)), |ui| {
            self.row_menu(ui, game, it, commands)
        });
        menu(&icon_button(ui, icons::TAG, &format!("Condition for {}", it.name)), |ui| {
            conditions::menu(ui, game, &[it.id], commands)
        });
        let is_concentrating = it.concentration.is_some();
        let name = format!("{} {}", it.name, if is_concentrating { "stops concentrating" } else { "concentrates" });
        if widgets::sized_icon_button(
            ui,
            icons::BRAIN,
            &name,
            24.0,
            if is_concentrating { colours.accent } else { colours.dim },
        )
        .clicked()
        {
            commands.push(on(it.id, if is_concentrating { Act::Lost } else { Act::Concentrate(String::new()) }));
        }
        ui.spacing_mut().item_spacing.x = 8.0;
        let field = |text: &mut String, ui: &mut Ui| {
            let field = ui
                .add(fields::line(text, "− HP").desired_width(62.0).margin(6).char_limit(100))
                .accessible_name(format!("Damage to {}", it.name));
            field.on_hover_text("Type and press Enter: 14, 14 fire, 2d6 cold half, +5 to heal, temp 8")
        };
        if let Some(typed) = entry(ui, "damage", "", field, false) {
            commands.push(
                tracker::parse_act(&typed, game)
                    .map_or_else(|why| Command::Refuse(capitalised(&why) + "."), |act| on(it.id, act)),
            );
        }
        let width = ui.available_width() - 42.0;
        ui.allocate_ui_with_layout(vec2(width, 28.0), Layout::top_down(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            widgets::clipped(ui, RichText::new(words::hit_points(it)).size(13.0));
            let share = f64::from(it.hp) / f64::from(it.max_hp.max(1));
            charts::meter(
                ui,
                width,
                share,
                if share > 0.5 {
                    colours.good
                } else if share > 0.25 {
                    colours.accent_fill
                } else {
                    colours.bad
                },
            );
        });
        ui.label(theme::small(format!("{} {}", icons::SHIELD, game.armor_class(it)))).on_hover_text("Armor class");
    }

    fn row_menu(&mut self, ui: &mut Ui, game: &Game, it: &Participant, commands: &mut Commands) {
        if menu_item(ui, icons::FIRE, "Damage, with a save or several types…") {
            self.dialog = Some(Dialog::damage(vec![it.id]));
        }
        if menu_item(ui, icons::HEART, "Heal, temporary HP or maximum…") {
            self.dialog = Some(Dialog::Health(it.id, String::new()));
        }
        if menu_item(ui, icons::SCROLL, "Show the stat block") {
            self.sheet.look_at(it.id);
        }
        let place = game.order().iter().position(|other| other.id == it.id).unwrap_or_default();
        for (step, icon, label) in [(-1, icons::ARROW_UP, "Go earlier"), (1, icons::ARROW_DOWN, "Go later")] {
            let neighbour = place.checked_add_signed(step).and_then(|place| game.order().get(place));
            if let Some(neighbour) = neighbour.filter(|_| menu_item(ui, icon, label)) {
                commands.push(Order::Reorder { who: it.id, to: neighbour.id }.into());
            }
        }
        let creature = game.creature(it);
        let lines = Line::ALL.iter().filter(|&&line| line != it.line && creature.can_stand_in(line));
        let moves = lines.map(|&line| (true, icons::ARROWS_DOWN_UP, format!("Move to the {line}"), Act::Line(line)));
        let either = |is_so: bool, yes: &str, no: &str| if is_so { yes } else { no }.to_owned();
        let others = [
            (it.life == Life::Dying, icons::FIRST_AID, "Stabilise".to_owned(), Act::Stabilize),
            (
                true,
                icons::EYE_CLOSED,
                either(it.hidden, "Reveal to the players", "Hide from the players"),
                Act::Hide(!it.hidden),
            ),
            (
                it.side == Side::Monsters,
                icons::HEARTBEAT,
                either(it.makes_death_saves, "Dies at 0 HP", "Makes death saves"),
                Act::MakesDeathSaves(!it.makes_death_saves),
            ),
            (
                game.round() <= 1,
                icons::WARNING,
                either(it.surprised, "Not surprised", "Surprised"),
                Act::Surprise(!it.surprised),
            ),
            (it.life != Life::Dead, icons::SKULL, "Dies now".to_owned(), Act::Kill),
            (true, icons::TRASH, "Remove".to_owned(), Act::Remove),
        ];
        commands.extend(
            moves
                .chain(others)
                .filter(|(applies, icon, label, _)| *applies && menu_item(ui, icon, label))
                .map(|(.., act)| on(it.id, act)),
        );
    }
}

/// A field that shows `resting` until it is typed in. Returns what was typed, on Enter or, with `on_leaving`, on Tab too.
fn entry(
    ui: &mut Ui,
    name: &str,
    resting: &str,
    field: impl FnOnce(&mut String, &mut Ui) -> Response,
    on_leaving: bool,
) -> Option<String> {
    let id = ui.make_persistent_id(name);
    let mut text = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| resting.to_owned());
    let response = field(&mut text, ui);
    fields::select_all_on_focus(ui, &response);
    let is_done = fields::entered(ui, &response)
        || on_leaving && response.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    } else {
        ui.data_mut(|data| data.remove::<String>(id));
    }
    (is_done && text != resting && !text.trim().is_empty()).then_some(text)
}

fn tag(ui: &mut Ui, it: &Participant, state: &words::State, commands: &mut Commands) {
    let Some(effect) = &state.effect else {
        widgets::explain(
            widgets::badge(ui, &state.label),
            Some(state.explanation.as_str()).filter(|it| !it.is_empty()),
        );
        return;
    };
    let tag = chip(ui, &format!("{} {}", state.label, icons::X), false)
        .accessible_name(format!("End {effect} on {}", it.name));
    if tag.on_hover_text(format!("{}\nClick to end it.", state.explanation).trim()).clicked() {
        commands.push(on(it.id, Act::Clear(effect.clone())));
    }
}
