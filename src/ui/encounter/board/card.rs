//! One group on the board, and its menu.

use std::sync::Arc;

use eframe::egui::{
    Align, CursorIcon, DragValue, Id, Label, Layout, Rect, RichText, Role, Sense, Stroke, Ui, UiBuilder, WidgetInfo,
    vec2,
};

use super::{Board, Dragged};
use crate::core::model::{Group, Line, Occupation, Side, Staging, Word};
use crate::text::{advice, figures, stat_block};
use crate::ui::command::{Command, Edit, EncounterDialog, LibraryCommand};
use crate::ui::glossary;
use crate::ui::theme::{self, GAP, icons, palette};
use crate::ui::widgets::{self, Tip, Token, charts, chip, clipped, icon_button, menu, menu_item, split};

pub const TOKEN: f32 = 44.0;

impl Board<'_> {
    /// What sets a group apart from the same creatures as the library has them.
    pub(super) fn tags(&self, group: &Group) -> String {
        let is_adjusted =
            !group.linked && self.library.version_of(&group.creature).is_some_and(|it| *it != group.creature);
        let edition = group.creature.rules;
        let marks = [
            (group.surprised, "surprised"),
            (group.pinned, "pinned"),
            (is_adjusted, "adjusted"),
            (edition != self.encounter.rules.edition, edition.name()),
        ];
        let marks = marks.into_iter().filter(|&(holds, _)| holds);
        Vec::from_iter(advice::staging(group).into_iter().chain(marks.map(|(_, tag)| tag.to_owned()))).join(" · ")
    }

    pub(super) fn card(&mut self, ui: &mut Ui, rect: Rect, index: usize, group: &Group) {
        let (colours, creature) = (palette(ui), &group.creature);
        let name = &creature.name;
        let grip = ui.interact(rect, Id::unique(("group", index)), Sense::DRAG).on_hover_cursor(CursorIcon::Grab);
        grip.widget_info(|| WidgetInfo::labeled(Role::ListItem, true, format!("{name} × {}", group.count)));
        grip.dnd_set_drag_payload(Dragged::Group(index));
        let colour = if group.staging.ally { colours.good } else { colours.side(group.side) };
        ui.painter().rect_filled(rect, theme::CORNER, colours.card.lerp_to_gamma(colour, 0.08));
        Token::of(creature).paint(ui, rect.left_center() + vec2(GAP + TOKEN / 2.0, 0.0), TOKEN, colour);

        let inside = Rect::from_min_max(rect.min + vec2(TOKEN + 2.0 * GAP, 5.0), rect.max - vec2(6.0, 4.0));
        let ui =
            &mut ui.new_child(UiBuilder::new().id_salt(index).max_rect(inside).layout(Layout::top_down(Align::Min)));
        ui.spacing_mut().item_spacing = vec2(4.0, 1.0);
        let title = |ui: &mut Ui| {
            let label = Label::new(widgets::fitted_name(ui, name)).truncate().show_tooltip_when_elided(false);
            widgets::stat_block::as_tip(ui.add(label), creature)
        };
        split(ui, 24.0, title, |ui| {
            menu(&icon_button(ui, icons::DOTS_THREE, &format!("More for {name}")), |ui| {
                self.card_menu(ui, index, group)
            })
        });
        let (figures, rank) =
            (format!("AC {} · {} HP", stat_block::opening_ac(creature), creature.hp), stat_block::full_rank(creature));
        let facts = match creature.side {
            _ if rank == *name => figures.clone(),
            Side::Heroes if rank == format!("{name} {}", creature.level) => {
                format!("Lv {} · {figures}", creature.level)
            }
            // Several classes would crowd the figures off the card.
            Side::Heroes if creature.recipe.as_ref().is_none_or(|it| it.classes.len() == 1) => {
                format!("{rank} · {figures}")
            }
            _ => format!("{figures} · {rank}"),
        };
        clipped(ui, widgets::whole_or(ui, theme::small(facts), theme::small(figures)));
        if let Some(tags) = Some(self.tags(group)).filter(|tags| !tags.is_empty()) {
            clipped(ui, theme::small(tags).color(colours.accent));
        }
        ui.allocate_ui_with_layout(vec2(inside.width() - 6.0, 24.0), Layout::left_to_right(Align::Center), |ui| {
            if group.side == Side::Monsters || group.count > 1 {
                self.stepper(ui, index, group);
            }
            if let Some(rate) = self.drop_rate(index) {
                if group.count == 1 {
                    ui.label(theme::small("drops"));
                }
                charts::meter(ui, ui.available_width() - 42.0, rate, colours.accent_fill).tip(glossary::HERO_DROPS);
                ui.label(RichText::new(figures::percent(rate)).size(theme::SMALL)).tip(glossary::HERO_DROPS);
            }
        });
    }

    /// Of a group of heroes, once the verdict has caught up with it.
    fn drop_rate(&self, index: usize) -> Option<f64> {
        let (verdict, group) = (self.verdict?, &self.encounter.groups[index]);
        let (judged, earlier) = verdict.encounter.groups.get(..=index)?.split_last()?;
        if (group.side, judged.side) != (Side::Heroes, Side::Heroes) || judged.creature.name != group.creature.name {
            return None;
        }
        let first: u32 = earlier.iter().filter(|it| it.side == Side::Heroes).map(|it| it.count).sum();
        let members = verdict.report.team(Side::Heroes).skip(first as usize).take(judged.count as usize);
        Some(members.map(|it| it.down_rate).sum::<f64>() / f64::from(judged.count))
    }

    fn stepper(&mut self, ui: &mut Ui, index: usize, group: &Group) {
        let name = &group.creature.name;
        if chip(ui, "−", false).accessible_name(format!("One {name} fewer")).clicked() {
            self.edit(Edit::Count(index, group.count - 1));
        }
        let mut count = group.count;
        ui.scope(|ui| {
            ui.spacing_mut().button_padding = vec2(2.0, 2.0);
            ui.spacing_mut().interact_size.x = 24.0;
            ui.visuals_mut().widgets.inactive.bg_stroke = Stroke::NONE;
            let number = DragValue::new(&mut count).range(1..=128).speed(0.1).update_while_editing(false);
            ui.add(number).accessible_name(format!("Number of {name}"));
        });
        if chip(ui, "+", false).accessible_name(format!("One {name} more")).clicked() {
            count += 1;
        }
        if count != group.count {
            self.edit(Edit::Count(index, count));
        }
    }

    fn card_menu(&mut self, ui: &mut Ui, index: usize, group: &Group) {
        let (side, line) = (group.side, group.line);
        for &to in Line::ALL.iter().filter(|&&to| to != line && group.creature.can_stand_in(to)) {
            if menu_item(ui, icons::ARROWS_DOWN_UP, &format!("Move to the {to}")) {
                self.edit(Edit::Move { group: index, side, line: to });
            }
        }
        let scene = if side == Side::Heroes {
            "Wounds, cover, arrival and allies…"
        } else {
            "Waves, cover, morale and lair…"
        };
        if menu_item(ui, icons::HOURGLASS, scene) {
            self.commands.push(Command::Open(EncounterDialog::Staging(index)));
        }
        let (is_grounded, is_free) = (group.staging.grounded, group.staging.occupation.is_none());
        let items = [
            (
                is_grounded || group.creature.can_stand_in(Line::Air),
                if is_grounded { icons::ARROW_UP } else { icons::ARROW_DOWN },
                if is_grounded { "Allow flight" } else { "Keep on the ground" }.into(),
                Edit::Ground(index, !is_grounded),
            ),
            (
                side == Side::Monsters,
                icons::PUSH_PIN,
                if group.pinned { "Unpin" } else { "Pin, so that balancing spares it" }.into(),
                Edit::Pin(index, !group.pinned),
            ),
            (
                true,
                icons::SWAP,
                format!("Join the {}", side.opposite()),
                Edit::Move { group: index, side: side.opposite(), line },
            ),
            (
                true,
                icons::EYE_CLOSED,
                if group.surprised { "Not surprised" } else { "Surprised" }.into(),
                Edit::SurpriseGroup(index, !group.surprised),
            ),
            (
                is_free && side == Side::Monsters,
                icons::SPARKLE,
                "Give a ritual that must be stopped".into(),
                Edit::Stage(
                    index,
                    Staging { occupation: Some(Occupation::Ritual), is_goal: true, ..group.staging.clone() },
                ),
            ),
            (is_free && !group.is_party(), icons::FLAG, "Make a prisoner who must live".into(), Edit::Imprison(index)),
            (side == Side::Heroes, icons::PLUS, "Add another".into(), Edit::Count(index, group.count + 1)),
            (group.count > 1, icons::ARROWS_SPLIT, "Split one off".into(), Edit::Split(index)),
            (true, icons::TRASH, "Remove".into(), Edit::Count(index, 0)),
        ];
        for (applies, icon, label, edit) in items {
            if applies && menu_item(ui, icon, &label) {
                self.edit(edit);
            }
        }
        if menu_item(ui, icons::PENCIL_SIMPLE, "Open in the editor") {
            self.commands.push(LibraryCommand::Open(Arc::clone(&group.creature)).into());
        }
    }
}
