//! What will be played of an imported creature, and the form that mends an ability beside its text.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use eframe::egui::text::LayoutJob;
use eframe::egui::{Id, Label, RichText, Stroke, TextFormat, TextStyle, Ui};

use crate::core::fight::check_creature;
use crate::core::model::{Ability, Creature, Fidelity, Flaw, Word};
use crate::library::import::{self, Marks, Punch};
use crate::library::{bundled_content, catalog_of};
use crate::text::{capitalised, figures};
use crate::ui::library::form;
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, button};

const BY_HAND: &str = "It was set up by hand.";

/// One ability of a copy of the creature.
pub struct Mending {
    creature: Creature,
    at: usize,
    as_read: Ability,
    is_whole: bool,
    flaw: Option<Flaw>,
}

impl Mending {
    pub fn new(creature: &Creature, at: usize) -> Self {
        Self { creature: creature.clone(), at, as_read: creature.abilities[at].clone(), is_whole: false, flaw: None }
    }

    pub fn show(&mut self, ui: &mut Ui, height: f32) {
        widgets::columns(ui, &[1.0, 1.3], |ui, column| {
            ui.set_height(height);
            match column {
                0 => widgets::scrolling(ui, "its text", |ui| self.text(ui)),
                _ => widgets::scrolling(ui, "its form", |ui| self.form(ui)),
            }
        });
    }

    fn text(&self, ui: &mut Ui) {
        widgets::card(ui, palette(ui).card, |ui| {
            widgets::clipped(ui, theme::strong(format!("{}: {}", self.creature.name, self.as_read.name)));
            marked_text(ui, &self.as_read, &self.creature);
        });
        legend(ui);
    }

    fn form(&mut self, ui: &mut Ui) {
        let before = self.creature.abilities[self.at].clone();
        widgets::card(ui, palette(ui).panel, |ui| form::one_ability(ui, &mut self.creature, self.at));
        if self.creature.abilities[self.at] != before {
            self.flaw = check_creature(&self.mended(), bundled_content()).err();
        }
        ui.checkbox(&mut self.is_whole, "This is all that its text says");
        self.flaw.iter().for_each(|flaw| widgets::problem(ui, &capitalised(&flaw.cause)));
    }

    pub fn can_be_kept(&self) -> bool {
        let Ability { effects, modifiers, casts, parts, .. } = &self.creature.abilities[self.at];
        let is_empty = effects.is_empty() && modifiers.is_empty() && casts.is_empty() && parts.is_empty();
        self.flaw.is_none() && (self.as_read.is_played() || !is_empty)
    }

    pub fn mended(&self) -> Arc<Creature> {
        let mut creature = self.creature.clone();
        let ability = &mut creature.abilities[self.at];
        if self.is_whole {
            (ability.fidelity, ability.note) = (Fidelity::Exact, String::new());
        } else if *ability != self.as_read {
            (ability.fidelity, ability.note) = (Fidelity::Approximate, BY_HAND.to_owned());
        }
        Arc::new(creature)
    }
}

/// What is played is in plain type and the rest is faint, with a line under the words that were not understood.
fn marked_text(ui: &mut Ui, ability: &Ability, creature: &Creature) {
    // Finding the words takes too long to do on every frame.
    let id = Id::unique(("marks", &ability.text, &ability.note));
    let marks = ui.data_mut(|data| data.get_temp_mut_or_insert_with(id, || Marks::of(ability, creature)).clone());
    let colours = palette(ui);
    let played = TextFormat::simple(TextStyle::Body.resolve(ui.style()), colours.text);
    let left_out = TextFormat { color: colours.dim, ..played.clone() };
    let marked = TextFormat { color: colours.bad, underline: Stroke::new(1.0, colours.bad), ..played.clone() };
    let edges = marks.left_out.iter().chain(&marks.not_understood).flat_map(|span| [span.start, span.end]);
    let edges = Vec::from_iter(BTreeSet::from_iter(edges.chain([0, ability.text.len()])));
    let mut job = LayoutJob::default();
    for (&from, &to) in edges.iter().zip(&edges[1..]) {
        let is_in = |spans: &[Range<usize>]| spans.iter().any(|span| span.contains(&from));
        let format = match is_in(&marks.not_understood) {
            true => &marked,
            false if is_in(&marks.left_out) || !ability.is_played() => &left_out,
            false => &played,
        };
        job.append(&ability.text[from..to], 0.0, format.clone());
    }
    ui.add(Label::new(job).wrap());
}

fn legend(ui: &mut Ui) {
    ui.add(Label::new(theme::small("Underlined words were not understood, and faint ones are not played.")).wrap());
}

fn falls_short(ability: &Ability) -> bool {
    ability.fidelity == Fidelity::NotSimulated || !import::unread_words(ability).is_empty()
}

/// Returns which ability the user wants to mend.
pub fn what_is_played(ui: &mut Ui, creature: &Creature) -> Option<usize> {
    summary(ui, creature);
    if creature.abilities.iter().any(falls_short) {
        legend(ui);
    }
    let mut chosen = None;
    for (at, ability) in creature.abilities.iter().enumerate().filter(|(_, ability)| falls_short(ability)) {
        widgets::card(ui, palette(ui).card, |ui| {
            let name = |ui: &mut Ui| widgets::clipped(ui, theme::strong(&ability.name));
            let mend = |ui: &mut Ui| button(ui, "", "Mend").accessible_name(format!("Mend {}", ability.name)).clicked();
            if widgets::split(ui, theme::CONTROL_HEIGHT, name, mend).1 {
                chosen = Some(at);
            }
            marked_text(ui, ability, creature);
        });
    }
    chosen
}

fn summary(ui: &mut Ui, creature: &Creature) {
    let colours = palette(ui);
    let labels = catalog_of(creature).labels(creature);
    let [exact, approximate, not_simulated, _] = import::tally(creature);
    widgets::card(ui, colours.card, |ui| {
        ui.label(theme::strong(match (exact + approximate, not_simulated) {
            (0, 0) => "It has nothing to fight with".to_owned(),
            (_, 0) if creature.abilities.iter().any(falls_short) => "Some words were not understood".to_owned(),
            (_, 0) => "Everything that matters is played".to_owned(),
            (played, left) => format!("Abilities played: {played} of {}", played + left),
        }));
        if let Some(Punch { dealt, usual }) = Punch::if_far_off(creature) {
            let rating = figures::rating(creature.level);
            widgets::problem(
                ui,
                &format!("It deals up to {dealt:.0} damage a round, where {usual:.0} is usual at CR {rating}."),
            );
        }
        let groups = [
            (Fidelity::NotSimulated, icons::WARNING, colours.bad, "Not simulated"),
            (Fidelity::Approximate, "≈", colours.accent, "Played approximately"),
            (Fidelity::Exact, icons::CHECK, colours.good, "Played as written"),
            (Fidelity::NoCombatEffect, icons::MINUS_CIRCLE, colours.dim, "No effect in a fight"),
        ];
        for (fidelity, icon, colour, heading) in groups {
            let names: Vec<_> = labels.iter().filter(|it| it.fidelity == fidelity).map(|it| it.name.as_str()).collect();
            if !names.is_empty() {
                ui.label(RichText::new(format!("{icon}  {heading}")).color(colour));
                ui.add_space(-4.0);
                ui.add(Label::new(theme::dim(names.join(", "))).wrap());
            }
        }
        let advice = format!(
            "The usual line is the {} one, and the strategy is {} of 10. The editor can change anything.",
            creature.line.name(),
            creature.strategy
        );
        ui.separator();
        ui.add(Label::new(theme::small(advice)).wrap());
    });
}
