//! The log of the round that is being watched, and why the present move was chosen.

use eframe::egui::{Align, Color32, Label, RichText, Sense, Ui, UiBuilder};

use super::player::Player;
use crate::text::log::{Step, Voice};
use crate::ui::glossary;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{self, Tip};

/// In a crowd, a round is too long to draw whole.
const EARLIER_STEPS: usize = 12;
/// Room for the usual reason, so that the log does not jump.
const REASON_HEIGHT: f32 = 72.0;

pub fn show(ui: &mut Ui, steps: &[Step], player: &mut Player) {
    let (now, round) = (player.step, steps[player.step].round);
    ui.label(theme::caption(&caption(round)));
    let followed = ui.make_persistent_id("followed step");
    let has_moved = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(followed, now), now)) != now;
    widgets::scrolling(ui, "story", |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for place in (now.saturating_sub(EARLIER_STEPS)..=now).filter(|&place| steps[place].round == round) {
            let clickable = UiBuilder::new().id_salt(place).sense(Sense::CLICK);
            let told = ui.scope_builder(clickable, |ui| step(ui, &steps[place], place == now)).response;
            if told.clicked() {
                player.go_to(place);
            } else if place == now && has_moved {
                told.scroll_to_me(Some(Align::BOTTOM));
            }
        }
    });
}

fn caption(round: u16) -> String {
    if round == 0 { "The start".to_owned() } else { format!("Round {round}") }
}

fn step(ui: &mut Ui, step: &Step, is_now: bool) {
    let colours = palette(ui);
    theme::surface(if is_now { colours.card } else { Color32::TRANSPARENT }).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        // The panel's caption names the round.
        for line in step.lines.iter().filter(|line| line.text != caption(step.round)) {
            let colour = match line.voice {
                _ if !is_now => colours.dim,
                Voice::Deed(side) => colours.side(side),
                Voice::Grave => colours.bad,
                Voice::Heading | Voice::Result => colours.text,
            };
            ui.add(Label::new(RichText::new(&line.text).size(13.0).color(colour)).wrap());
        }
    });
}

pub fn why(ui: &mut Ui, step: &Step) {
    let reason = step.lines.iter().find_map(|line| line.why.as_deref());
    ui.add_space(theme::GAP);
    widgets::card(ui, palette(ui).card, |ui| {
        ui.set_min_height(if theme::is_low(ui.ctx()) { 0.0 } else { REASON_HEIGHT });
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.label(theme::caption("Why this move")).tip(glossary::WORTH);
        let text = reason.map_or_else(|| theme::small("Nobody had a choice here."), |it| RichText::new(it).size(13.0));
        ui.add(Label::new(text).wrap());
    });
}
