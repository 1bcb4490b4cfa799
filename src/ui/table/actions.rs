//! What a creature can play, a line for each.

use eframe::egui::{
    Align2, CursorIcon, FontId, Label, RectAlign, Response, Role, Sense, Stroke, StrokeKind, Tooltip, Ui, WidgetInfo,
    vec2,
};

use super::aim::Aim;
use super::controls::name_and_figures;
use crate::core::fight::Economy;
use crate::core::model::Creature;
use crate::text::figures;
use crate::tracker::{Action, words};
use crate::ui::theme::table::{CONTROL, CONTROL_CORNER, TAG, TEXT, TIGHT_GAP, tinted};
use crate::ui::theme::{self, palette};
use crate::ui::widgets;

/// The first of them are picked by a digit.
pub const NUMBERED: usize = 9;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Actions,
    BonusActions,
    Spells,
    Legendary,
    Lair,
    Reactions,
    OtherSpells,
}

impl Group {
    pub fn of(action: &Action) -> Self {
        match (action.economy, action.spell_level) {
            (_, Some(_)) if !action.is_played => Self::OtherSpells,
            (Economy::Reaction, _) => Self::Reactions,
            (Economy::Legendary, _) => Self::Legendary,
            (Economy::Lair, _) => Self::Lair,
            (_, Some(_)) => Self::Spells,
            (Economy::Bonus, None) => Self::BonusActions,
            (Economy::Action | Economy::Free, None) => Self::Actions,
        }
    }

    fn caption(self) -> &'static str {
        match self {
            Self::Actions => "Actions",
            Self::BonusActions => "Bonus actions",
            Self::Spells => "Spells",
            Self::Legendary => "Legendary actions",
            Self::Lair => "Lair actions",
            Self::Reactions => "Reactions",
            Self::OtherSpells => "Spells that are left to you",
        }
    }
}

/// Returns the one that was clicked.
pub fn show<'a>(ui: &mut Ui, actions: &'a [Action], creature: &Creature, aim: Option<&Aim>) -> Option<&'a Action> {
    let (mut clicked, mut group) = (None, None);
    ui.spacing_mut().item_spacing.y = 0.0;
    for (place, action) in actions.iter().enumerate() {
        if group.replace(Group::of(action)) != group {
            ui.add_space(if place == 0 { 0.0 } else { theme::GAP });
            ui.label(theme::caption(Group::of(action).caption()));
            ui.add_space(TIGHT_GAP);
        }
        let line = line(ui, action, (place < NUMBERED).then_some(place + 1), aim.is_some_and(|aim| aim.is_of(action)));
        if explained(line, action, creature).clicked() {
            clicked = Some(action);
        }
    }
    clicked
}

fn line(ui: &mut Ui, action: &Action, number: Option<usize>, is_aimed: bool) -> Response {
    let (colours, casting) = (palette(ui), action.usual());
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), CONTROL), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_aimed, &action.name));
    if !ui.is_rect_visible(rect) {
        return response;
    }
    if is_aimed || response.hovered() {
        let fill = if is_aimed { tinted(colours.card, colours.accent_fill) } else { colours.rule };
        let edge = if is_aimed { Stroke::new(1.0, colours.accent) } else { Stroke::NONE };
        ui.painter().rect(rect.expand2(vec2(TIGHT_GAP, 0.0)), CONTROL_CORNER, fill, edge, StrokeKind::Inside);
    }
    let (words, key) = rect.split_left_right_at_x(rect.right() - number.map_or(0.0, |_| TAG));
    let text = name_and_figures(ui, (&action.name, theme::bold(TEXT)), &figures(action), words.width() - TIGHT_GAP);
    let (text, mut painter) = (ui.painter().layout_job(text), ui.painter().clone());
    painter.multiply_opacity(if casting.is_affordable { 1.0 } else { 0.55 });
    painter.galley(words.left_center() - vec2(0.0, text.size().y / 2.0), text, colours.text);
    if let Some(number) = number {
        painter.circle_filled(key.center(), TAG / 2.0 - 1.0, colours.rule);
        painter.text(key.center(), Align2::CENTER_CENTER, number, FontId::proportional(theme::SMALL), colours.text);
    }
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// "3rd · DC 15 Dex · 8d6 fire"
fn figures(action: &Action) -> String {
    let casting = action.usual();
    let parts = [
        (!casting.is_affordable).then(|| "spent".to_owned()),
        casting.slot.or(action.spell_level).filter(|&level| level > 0).map(figures::ordinal),
        (action.spell_level.is_some() && action.economy == Economy::Bonus).then(|| "bonus".to_owned()),
        Some(casting.summary.clone()).filter(|summary| !summary.is_empty()),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" · ")
}

/// Shows an action's figures and text while the pointer rests on its control.
pub fn explained(control: Response, action: &Action, creature: &Creature) -> Response {
    // Beside the list, where it hides none of the other actions.
    let mut tooltip = Tooltip::for_enabled(&control);
    tooltip.popup = tooltip.popup.align(RectAlign::LEFT_START).gap(theme::WIDE_GAP);
    tooltip.show(|ui| {
        ui.spacing_mut().item_spacing.y = TIGHT_GAP;
        ui.label(theme::strong(&action.name));
        let paragraphs = words::ability(creature, &action.usual().what.name);
        for paragraph in [figures(action)].iter().chain(&paragraphs).filter(|text| !text.is_empty()) {
            ui.add(Label::new(widgets::cut(paragraph, 1_500)).wrap());
        }
    });
    control
}
