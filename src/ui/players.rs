//! The win chance for new, usual and sharp players, of whom one kind is the party's.

use eframe::egui::{Align2, FontId, Response, Role, Sense, Stroke, Ui, WidgetInfo, vec2};

use super::command::{Commands, Edit};
use super::glossary;
use super::judge::{Judge, Odds};
use super::theme::{self, palette};
use crate::core::model::{Players, Word};
use crate::text::{capitalised, figures};
use crate::ui::widgets::Tip;

const ROW_HEIGHT: f32 = 24.0;
/// How far a row's highlight reaches into its card's margin.
const OVERHANG: f32 = 6.0;

/// "New players".
pub fn name(players: Players) -> String {
    format!("{} players", capitalised(players.name()))
}

/// A row for each, which is as large with a figure as without.
pub fn rows(ui: &mut Ui, chosen: Players, judge: &Judge, commands: &mut Commands) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for &players in Players::ALL {
            let row = row(ui, &name(players), judge.odds(players), players == chosen);
            if row.tip(glossary::players(players)).clicked() && players != chosen {
                commands.push(Edit::Players(players).into());
            }
        }
    });
}

fn row(ui: &mut Ui, name: &str, odds: Option<Odds>, is_chosen: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let figure = odds.map_or("–".to_owned(), |odds| figures::percent(odds.win_rate));
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(figure.clone()),
        ..WidgetInfo::selected(Role::RadioButton, true, is_chosen, name)
    });
    let (colours, painter) = (palette(ui), ui.painter());
    if response.hovered() {
        painter.rect_filled(rect.expand2(vec2(OVERHANG, 0.0)), 6, colours.rule);
    }
    let dot = rect.left_center() + vec2(6.0, 0.0);
    painter.circle_stroke(dot, 5.5, Stroke::new(1.2, if is_chosen { colours.accent } else { colours.dim }));
    if is_chosen {
        painter.circle_filled(dot, 3.0, colours.accent);
    }
    let font = if is_chosen { theme::bold(theme::BODY) } else { FontId::proportional(theme::BODY) };
    painter.text(rect.left_center() + vec2(18.0, 0.0), Align2::LEFT_CENTER, name, font, colours.text);
    let ink = if odds.is_some_and(|odds| odds.is_current) { colours.text } else { colours.dim };
    painter.text(rect.right_center(), Align2::RIGHT_CENTER, figure, theme::bold(theme::BODY), ink);
    response
}
