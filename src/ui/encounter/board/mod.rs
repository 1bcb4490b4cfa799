//! The two sides, facing each other in their lines.

mod card;
mod heading;

use std::sync::Arc;

use eframe::egui::{
    Align2, DragAndDrop, FontId, Id, Label, LayerId, Order, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2,
};

use super::scene;
use crate::core::model::{Creature, Encounter, Line, Side, Word};
use crate::library::Library;
use crate::ui::command::{Commands, Edit};
use crate::ui::judge::Verdict;
use crate::ui::theme::{self, GAP, palette};
use crate::ui::widgets;

const CARD_HEIGHT: f32 = 76.0;
const TAG_LINE: f32 = 16.0;
const NARROWEST_CARD: f32 = 196.0;
const USUAL_CARD: f32 = 290.0;
/// For a long name, where there is room.
const WIDEST_CARD: f32 = 400.0;
/// A card's token, its margins and its menu button.
const BESIDE_NAME: f32 = card::TOKEN + 56.0;
const LANE_LABEL: f32 = 64.0;
const EMPTY_LANE: f32 = 32.0;

/// What is being dragged.
pub enum Dragged {
    Creature(Arc<Creature>),
    Group(usize),
}

struct Board<'a> {
    encounter: &'a Encounter,
    verdict: Option<&'a Verdict>,
    library: &'a Library,
    commands: &'a mut Commands,
}

pub fn show(ui: &mut Ui, encounter: &Encounter, verdict: Option<&Verdict>, library: &Library, commands: &mut Commands) {
    let mut board = Board { encounter, verdict, library, commands };
    board.side_heading(ui, Side::Monsters);
    for line in [Line::Back, Line::Middle, Line::Front, Line::Air] {
        board.lane(ui, Side::Monsters, line);
    }
    scene::show(ui, encounter, board.commands);
    for line in [Line::Air, Line::Front, Line::Middle, Line::Back] {
        board.lane(ui, Side::Heroes, line);
    }
    board.side_heading(ui, Side::Heroes);
    if !encounter.notes.trim().is_empty() {
        widgets::section(ui, "Notes", |ui| _ = ui.add(Label::new(encounter.notes.trim()).wrap()));
    }
    board.follow_pointer(ui);
}

impl Board<'_> {
    fn edit(&mut self, edit: Edit) {
        self.commands.push(edit.into());
    }

    fn dragged_creature(&self, dragged: &Dragged) -> Option<Arc<Creature>> {
        match dragged {
            Dragged::Creature(creature) => Some(Arc::clone(creature)),
            Dragged::Group(index) => self.encounter.groups.get(*index).map(|group| Arc::clone(&group.creature)),
        }
    }

    fn lane(&mut self, ui: &mut Ui, side: Side, line: Line) {
        let (encounter, colours) = (self.encounter, palette(ui));
        if line == Line::Air && !encounter.side(side).any(|group| group.creature.can_stand_in(line)) {
            return;
        }
        let groups: Vec<_> =
            encounter.groups.iter().enumerate().filter(|(_, group)| (group.side, group.line) == (side, line)).collect();
        let room = ui.available_width() - LANE_LABEL;
        let fitting = |width: f32| (room / (width + GAP)) as usize;
        let names = groups.iter().map(|(_, group)| widgets::width_of(ui, theme::strong(&group.creature.name)));
        let roomy_card = (names.fold(0.0, f32::max) + BESIDE_NAME).clamp(NARROWEST_CARD, WIDEST_CARD);
        // In a crowd, seeing everyone matters more than whole names.
        let across = fitting(roomy_card).max(groups.len().div_ceil(3)).min(fitting(NARROWEST_CARD));
        let across = across.min(groups.len()).max(1);
        let has_tags = groups.iter().any(|(_, group)| !self.tags(group).is_empty());
        let card = vec2(
            (room / across as f32 - GAP).min(roomy_card.max(USUAL_CARD)).floor(),
            CARD_HEIGHT + f32::from(has_tags) * TAG_LINE,
        );
        let height =
            if groups.is_empty() { EMPTY_LANE } else { GAP + groups.len().div_ceil(across) as f32 * (card.y + GAP) };
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Group, true, format!("The {side}' {line} line")));

        let hovering = response.dnd_hover_payload::<Dragged>().and_then(|dragged| self.dragged_creature(&dragged));
        let welcomes = hovering.is_some_and(|creature| creature.can_stand_in(line));
        let edge = if welcomes { Stroke::new(1.5, colours.side(side)) } else { Stroke::NONE };
        ui.painter().rect(rect, theme::CORNER, colours.panel, edge, StrokeKind::Inside);
        let label_at = rect.left_top() + vec2(12.0, height.min(card.y + 2.0 * GAP) / 2.0);
        ui.painter().text(label_at, Align2::LEFT_CENTER, line.name().to_uppercase(), theme::bold(11.0), colours.dim);
        if groups.is_empty() {
            let hint = match line {
                Line::Air => "Drag a flyer here".to_owned(),
                Line::Front if encounter.side(side).next().is_none() => format!("Pick {side} from the list"),
                _ => "Drag a creature here".to_owned(),
            };
            ui.painter().text(
                rect.left_center() + vec2(LANE_LABEL + 4.0, 0.0),
                Align2::LEFT_CENTER,
                hint,
                FontId::proportional(13.0),
                colours.dim.gamma_multiply(0.8),
            );
        }
        let pitch = card + vec2(GAP, GAP);
        for (row, groups) in groups.chunks(across).enumerate() {
            // In the middle of the board, so that the sides face each other.
            let left = ((rect.width() - groups.len() as f32 * pitch.x + GAP) / 2.0).max(LANE_LABEL).floor();
            for (place, &(index, group)) in groups.iter().enumerate() {
                let corner = rect.min + vec2(left, GAP) + vec2(place as f32, row as f32) * pitch;
                self.card(ui, Rect::from_min_size(corner, card), index, group);
            }
        }
        match response.dnd_release_payload::<Dragged>().filter(|_| welcomes).as_deref() {
            Some(Dragged::Creature(creature)) => self.edit(Edit::Add { creature: Arc::clone(creature), side, line }),
            Some(&Dragged::Group(group)) => self.edit(Edit::Move { group, side, line }),
            None => {}
        }
    }

    fn follow_pointer(&self, ui: &Ui) {
        let creature = DragAndDrop::payload::<Dragged>(ui.ctx()).and_then(|dragged| self.dragged_creature(&dragged));
        if let (Some(creature), Some(pointer)) = (creature, ui.ctx().pointer_interact_pos()) {
            let (painter, colours) =
                (ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::unique("dragged"))), palette(ui));
            let name = painter.layout_no_wrap(creature.name.clone(), theme::bold(theme::BODY), colours.on_accent);
            let rect = Rect::from_min_size(pointer + vec2(16.0, 12.0), name.size());
            painter.rect_filled(rect.expand2(vec2(10.0, 6.0)), theme::CORNER, colours.accent_fill);
            painter.galley(rect.min, name, colours.on_accent);
        }
    }
}
