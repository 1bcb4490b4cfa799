//! The tags beside a name: conditions, spells, and what has been spent.

use std::sync::Arc;

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{Color32, FontId, Galley, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use crate::tracker::words::{self, State, StateKind};
use crate::tracker::{Act, Command as Order, Game, Id, Participant};
use crate::ui::command::Commands;
use crate::ui::theme::table::{TAG, TIGHT_GAP};
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{Tip, menu};

const PADDING: f32 = 2.0 * theme::GAP;
/// The room that is kept for the count of the tags that do not fit.
pub const COUNT_WIDTH: f32 = 40.0;
/// A tag is cut no shorter than this.
const SHORTEST: f32 = 72.0;

pub struct Tag {
    state: State,
    holders: Vec<Id>,
    label: String,
}

impl Tag {
    /// A mob has one tag for all its living members that share a state.
    pub fn all_of(game: &Game, members: &[Arc<Participant>]) -> Vec<Self> {
        let shown = Vec::from_iter(members.iter().filter(|it| members.len() == 1 || it.hp > 0));
        let mut states: Vec<(State, Vec<Id>)> = Vec::new();
        for (it, state) in shown.iter().flat_map(|it| words::states(game, it).into_iter().map(move |state| (it, state)))
        {
            match states.iter_mut().find(|(known, _)| known.label == state.label) {
                Some((_, holders)) if holders.contains(&it.id) => {}
                Some((_, holders)) => holders.push(it.id),
                None => states.push((state, vec![it.id])),
            }
        }
        let tag = |(state, holders): (State, Vec<Id>)| {
            let count = if holders.len() < shown.len() { format!(" × {}", holders.len()) } else { String::new() };
            let cross = if state.effect.is_some() { format!(" {}", icons::X) } else { String::new() };
            Self { label: format!("{}{count}{cross}", state.label), state, holders }
        };
        states.into_iter().map(tag).collect()
    }

    fn show(&self, ui: &mut Ui, width: f32, owner: &str, commands: &mut Commands) {
        let (colours, State { label, kind, explanation, effect }) = (palette(ui), &self.state);
        let (fill, ink) = match kind {
            StateKind::Down => (colours.bad, colours.panel),
            StateKind::Concentration => (colours.rule, colours.accent),
            StateKind::Condition => (theme::table::tinted(colours.rule, colours.monsters), colours.text),
            StateKind::Magic => (theme::table::tinted(colours.rule, colours.heroes), colours.text),
            StateKind::Note => (colours.rule, colours.text),
            StateKind::Tally => (colours.card, colours.dim),
        };
        let sense = if effect.is_some() { Sense::click() } else { Sense::hover() };
        let pill = pill(ui, lay_out(ui, &self.label, width), (fill, ink), sense);
        pill.widget_info(|| match effect {
            Some(effect) => WidgetInfo::labeled(Role::Button, true, format!("End {effect} on {owner}")),
            None => WidgetInfo::labeled(Role::Label, true, &self.label),
        });
        if let Some(effect) = effect.as_ref().filter(|_| pill.clicked()) {
            commands.push(Order::On(self.holders.clone(), Act::Clear(effect.clone())).into());
        }
        pill.tip_ui(|ui| {
            ui.label(theme::strong(label));
            (!explanation.is_empty()).then(|| ui.label(explanation));
            effect.as_ref().map(|_| ui.label(theme::small("Click to end it.")));
        });
    }
}

/// As many as fit on the line. The rest are behind their count, so that a row never grows.
pub fn show(ui: &mut Ui, tags: &[Tag], owner: &str, commands: &mut Commands) {
    for (place, tag) in tags.iter().enumerate() {
        let room = ui.available_width() - if place + 1 < tags.len() { COUNT_WIDTH } else { 0.0 };
        let whole = lay_out(ui, &tag.label, f32::INFINITY).size().x + PADDING;
        if room < whole.min(SHORTEST) {
            return the_rest(ui, &tags[place..], owner, commands);
        }
        tag.show(ui, room, owner, commands);
    }
}

fn the_rest(ui: &mut Ui, tags: &[Tag], owner: &str, commands: &mut Commands) {
    let (colours, count) = (palette(ui), lay_out(ui, &format!("+{}", tags.len()), f32::INFINITY));
    let opener = pill(ui, count, (colours.rule, colours.text), Sense::click());
    opener.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{} more tags of {owner}", tags.len())));
    let labels = || Vec::from_iter(tags.iter().map(|tag| tag.state.label.as_str())).join("\n");
    menu(&opener.tip_ui(|ui| _ = ui.label(labels())), |ui| {
        ui.spacing_mut().item_spacing.y = TIGHT_GAP;
        tags.iter().for_each(|tag| tag.show(ui, ui.available_width(), owner, commands));
    });
}

fn lay_out(ui: &Ui, label: &str, width: f32) -> Arc<Galley> {
    let font = FontId::proportional(theme::SMALL);
    let mut job = LayoutJob::simple_singleline(label.to_owned(), font, Color32::PLACEHOLDER);
    job.wrap = TextWrapping::truncate_at_width(width - PADDING);
    ui.painter().layout_job(job)
}

fn pill(ui: &mut Ui, text: Arc<Galley>, (fill, ink): (Color32, Color32), sense: Sense) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(text.size().x + PADDING, TAG), sense);
    let edge = if response.hovered() && sense.senses_click() { palette(ui).text } else { palette(ui).rule };
    ui.painter().rect(rect, TAG / 2.0, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
    ui.painter().galley(rect.center() - text.size() / 2.0, text, ink);
    response
}
