//! The second window, for the players. It never shows odds, monsters' figures or hidden creatures.

use eframe::egui::{
    Align, CentralPanel, Context, Label, RichText, Stroke, Ui, Vec2, ViewportBuilder, ViewportId, vec2,
};

use crate::core::model::{Panic, Side};
use crate::core::rules::dying::Life;
use crate::core::rules::morale;
use crate::tracker::words;
use crate::tracker::{Game, Participant};
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets;

const USUAL_SIZE: Vec2 = vec2(560.0, 600.0);
/// The letters grow with the window, to be read across a room.
const LARGEST_SCALE: f32 = 1.8;
/// Beyond this many, the fallen monsters are only counted.
const MOST_FALLEN: usize = 3;

fn is_bloodied(it: &Participant) -> bool {
    morale::is_so(Panic::Bloodied, it.hp as f32, it.max_hp as f32, true)
}

/// One row: the name, how it fares, and what can be seen of its state.
pub fn public_rows(game: &Game) -> impl Iterator<Item = (&Participant, String, String)> {
    game.order().iter().filter(|it| !it.hidden).map(|it| {
        let health = match (it.side, it.life) {
            (Side::Heroes, Life::Up) => words::hit_points(it),
            (Side::Heroes, Life::Dying) => "Dying".to_owned(),
            (Side::Heroes, Life::Stable) => "Stable".to_owned(),
            (Side::Heroes, Life::Dead) => "Dead".to_owned(),
            (Side::Monsters, Life::Up) => if is_bloodied(it) { "Bloodied" } else { "Healthy" }.to_owned(),
            (Side::Monsters, _) => "Down".to_owned(),
        };
        // How long a condition lasts would give away a DC or a hidden creature's name.
        let conditions = it.effects.iter().flat_map(|effect| effect.what.conditions.iter()).map(|it| it.to_string());
        (&**it, health, conditions.chain(it.surprised.then(|| "surprised".to_owned())).collect::<Vec<_>>().join(", "))
    })
}

/// Returns whether it stays open.
pub fn show(ctx: &Context, game: &Game) -> bool {
    let window = ViewportBuilder::default().with_title("Augury: for the players").with_inner_size(USUAL_SIZE);
    ctx.show_viewport_immediate(ViewportId::from_hash_of("players"), window, |ui, _| {
        CentralPanel::default().frame(theme::page(ui)).show(ui, |ui| {
            let scale = (ui.available_size() / USUAL_SIZE).max_elem().clamp(1.0, LARGEST_SCALE);
            ui.label(RichText::new(words::title(game)).font(theme::display(32.0 * scale)));
            widgets::scrolling(ui, "players", |ui| order(ui, game, scale));
        });
        !ui.input(|input| input.viewport().close_requested())
    })
}

fn order(ui: &mut Ui, game: &Game, scale: f32) {
    let has_fallen = |it: &Participant| {
        it.side == Side::Monsters && it.life != Life::Up && game.current().map(|it| it.id) != Some(it.id)
    };
    let mut rows = Vec::from_iter(public_rows(game));
    if rows.is_empty() {
        return widgets::empty_state(ui, icons::LIST_NUMBERS, "The order of turns appears here.");
    }
    let fallen = rows.iter().filter(|(it, ..)| has_fallen(it)).count();
    rows.retain(|(it, ..)| fallen <= MOST_FALLEN || !has_fallen(it));
    rows.iter().for_each(|(it, health, seen)| row(ui, game, it, (health, seen), scale));
    if fallen > MOST_FALLEN {
        ui.label(theme::dim(format!("{fallen} more are down")).size(20.0 * scale));
    }
}

fn row(ui: &mut Ui, game: &Game, it: &Participant, (health, seen): (&str, &str), scale: f32) {
    let (colours, is_current) = (palette(ui), game.current().map(|it| it.id) == Some(it.id));
    let edge = Stroke::new(2.0, if is_current { colours.accent } else { colours.row });
    let shown = theme::surface(colours.row).stroke(edge).show(ui, |ui| {
        let marker = if is_current { format!("{} ", icons::CARET_RIGHT) } else { String::new() };
        let style = |name: &str| theme::figure(format!("{marker}{name}"), 22.0 * scale).color(colours.side(it.side));
        let ink = if it.life != Life::Up || is_bloodied(it) { colours.bad } else { colours.text };
        let health = RichText::new(health).size(20.0 * scale).color(ink);
        widgets::split(ui, 28.0 * scale, |ui| widgets::clipped_within(ui, &it.name, style), |ui| ui.label(health));
        if !seen.is_empty() {
            ui.add(Label::new(theme::dim(seen).size(17.0 * scale)).wrap());
        }
    });
    let followed = ui.make_persistent_id("followed turn");
    if is_current && ui.data_mut(|data| data.get_temp_mut_or(followed, None).replace(it.id)) != Some(it.id) {
        // In the middle, so that the players see who is next.
        shown.response.scroll_to_me(Some(Align::Center));
    }
}
