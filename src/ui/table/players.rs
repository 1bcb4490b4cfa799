//! The second window, for the players. It never shows odds, monsters' figures or hidden creatures.

use eframe::egui::{CentralPanel, Context, RichText, Stroke, Ui, ViewportBuilder, ViewportId};

use crate::core::model::Side;
use crate::core::rules::dying::Life;
use crate::text::table as words;
use crate::tracker::{Combatant, Game};
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets;

/// One row: the name, how it fares, and what can be seen of its state.
pub fn public_rows(game: &Game) -> impl Iterator<Item = (&Combatant, String, String)> {
    game.order.iter().filter(|it| !it.hidden).map(|it| {
        let health = match (it.side, it.life) {
            (Side::Heroes, Life::Up) => words::hit_points(it),
            (Side::Heroes, Life::Dying) => "Dying".to_owned(),
            (Side::Heroes, Life::Stable) => "Stable".to_owned(),
            (Side::Heroes, Life::Dead) => "Dead".to_owned(),
            (Side::Monsters, Life::Up) => if it.is_bloodied() { "Bloodied" } else { "Healthy" }.to_owned(),
            (Side::Monsters, _) => "Down".to_owned(),
        };
        // How long a condition lasts would give away a DC or a hidden creature's name.
        let conditions =
            it.effects.iter().flat_map(|effect| game.standing_of(effect).conditions.iter()).map(|it| it.to_string());
        (&**it, health, conditions.chain(it.surprised.then(|| "surprised".to_owned())).collect::<Vec<_>>().join(", "))
    })
}

/// Returns whether it stays open.
pub fn show(ctx: &Context, game: &Game) -> bool {
    let window = ViewportBuilder::default().with_title("Augury: for the players").with_inner_size([560.0, 720.0]);
    ctx.show_viewport_immediate(ViewportId::from_hash_of("players"), window, |ui, _| {
        CentralPanel::default().frame(theme::page(ui)).show(ui, |ui| {
            ui.label(RichText::new(words::title(game)).font(theme::display(32.0)));
            widgets::scrolling(ui, "players", |ui| {
                public_rows(game).for_each(|(it, health, seen)| row(ui, game, it, &health, &seen))
            });
        });
        !ui.input(|input| input.viewport().close_requested())
    })
}

fn row(ui: &mut Ui, game: &Game, it: &Combatant, health: &str, seen: &str) {
    let (colours, is_current) = (palette(ui), game.table.turn == Some(it.id));
    let edge = Stroke::new(2.0, if is_current { colours.accent } else { colours.row });
    let shown = theme::surface(colours.row).stroke(edge).show(ui, |ui| {
        let name = if is_current { format!("{} {}", icons::CARET_RIGHT, it.name) } else { it.name.clone() };
        let left = |ui: &mut Ui| {
            (
                widgets::clipped(ui, theme::figure(name, 22.0).color(colours.side(it.side))),
                widgets::clipped(ui, theme::dim(seen).size(17.0)),
            )
        };
        widgets::split(ui, 28.0, left, |ui| ui.label(RichText::new(health).size(20.0)));
    });
    let followed = ui.make_persistent_id("followed turn");
    if is_current && ui.data_mut(|data| data.get_temp_mut_or(followed, None).replace(it.id)) != Some(it.id) {
        shown.response.scroll_to_me(None);
    }
}
