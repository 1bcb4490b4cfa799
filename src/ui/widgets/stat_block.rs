//! A stat block, in dark ink on parchment.

use std::sync::Arc;

use eframe::egui::text::{CCursor, LayoutJob};
use eframe::egui::{
    CollapsingHeader, Color32, CursorIcon, FontId, Key, KeyboardShortcut, Label, Modifiers, Response, RichText, Role,
    Sense, Stroke, StrokeKind, TextFormat, Ui, WidgetInfo, vec2,
};

use super::Tip;
use crate::core::model::{Creature, Fidelity};
use crate::text::entry::Description;
use crate::text::figures;
use crate::text::rollable::{self, Roll};
use crate::text::stat_block::{Entry, StatBlock};
use crate::ui::theme;
use crate::ui::theme::parchment::{FADED, HEADING, INK, PAPER, RULE};

const TEXT: f32 = 13.0;

/// Moves the keyboard to the next dice in a stat block, where Enter rolls them.
pub const NEXT_DICE: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::J);

/// Dice that were clicked, and the entry that they stand in.
pub struct Clicked {
    pub title: String,
    pub roll: Roll,
}

/// The dice of a stat block that can be clicked.
#[derive(Default)]
struct Links {
    all: Vec<Response>,
    clicked: Option<Clicked>,
}

pub fn show(ui: &mut Ui, creature: &Creature) {
    let block = StatBlock::of(creature);
    draw(ui, &block, &mut None);
    differences(ui, block.entries());
}

/// A stat block whose dice roll on a click.
pub fn rollable(ui: &mut Ui, creature: &Creature) -> Option<Clicked> {
    let (block, mut links) = (StatBlock::of(creature), Some(Links::default()));
    draw(ui, &block, &mut links);
    differences(ui, block.entries());
    let Links { all, clicked } = links?;
    if !all.is_empty() && ui.input_mut(|input| input.consume_shortcut(&NEXT_DICE)) {
        let next = &all[all.iter().position(Response::has_focus).map_or(0, |focused| (focused + 1) % all.len())];
        next.request_focus();
        next.scroll_to_me(None);
    }
    clicked
}

fn draw(ui: &mut Ui, block: &StatBlock, links: &mut Option<Links>) {
    super::card(ui, PAPER, |ui| {
        title(ui, &block.name, &block.subtitle);
        block.basics.iter().for_each(|(label, text)| paragraph(ui, label, text, &mut None));
        rule(ui);
        scores(ui, block);
        rule(ui);
        block.details.iter().for_each(|(label, text)| paragraph(ui, label, text, links));
        for (section, entries) in &block.sections {
            if let Some(heading) = block.heading(*section) {
                ui.label(RichText::new(heading).font(theme::display(14.0)).color(HEADING));
            }
            rule(ui);
            entries.iter().for_each(|it| paragraph(ui, &format!("{}.", it.title), &it.text, links));
        }
        if !block.notes.trim().is_empty() {
            rule(ui);
            paragraph(ui, "Notes", block.notes.trim(), links);
        }
    });
}

/// Makes a creature's stat block the tooltip of something.
pub fn as_tip(response: Response, creature: &Creature) -> Response {
    response.tip_ui(|ui| {
        ui.set_width(340.0);
        draw(ui, &StatBlock::of(creature), &mut None);
    })
}

fn rule(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 3.0), Sense::hover());
    ui.painter().hline(rect.x_range(), rect.center().y, Stroke::new(1.5, RULE));
}

fn scores(ui: &mut Ui, block: &StatBlock) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
        super::columns(ui, &[1.0; 6], |ui, index| {
            let (score, value, modifier) = block.scores[index];
            ui.vertical_centered(|ui| {
                ui.label(RichText::new(score.short_name().to_uppercase()).font(theme::bold(theme::SMALL)).color(INK));
                ui.label(RichText::new(figures::signed(modifier)).size(TEXT).color(INK));
                ui.label(RichText::new(value.to_string()).size(11.0).color(FADED));
            });
        });
    });
}

fn format(font: FontId, colour: Color32) -> TextFormat {
    TextFormat { line_height: Some(17.0), ..TextFormat::simple(font, colour) }
}

fn paragraph(ui: &mut Ui, lead: &str, text: &str, links: &mut Option<Links>) {
    let rolls = if links.is_some() { rollable::find(text) } else { Vec::new() };
    let (mut job, plain, mut done) = (LayoutJob::default(), format(FontId::proportional(TEXT), INK), 0);
    job.append(&format!("{lead} "), 0.0, format(theme::bold(TEXT), INK));
    for (range, _) in &rolls {
        job.append(&text[done..range.start], 0.0, plain.clone());
        // Unbroken, so that the dice are one thing to click.
        job.append(
            &text[range.clone()].replace(' ', "\u{a0}"),
            0.0,
            TextFormat { color: HEADING, underline: Stroke::new(1.0, RULE), ..plain.clone() },
        );
        done = range.end;
    }
    job.append(&text[done..], 0.0, plain);
    job.wrap.max_width = ui.available_width();
    let galley = ui.painter().layout_job(job);
    let origin = ui.label(Arc::clone(&galley)).rect.min.to_vec2();

    let Some(links) = links else { return };
    let title = lead.trim_end_matches('.');
    for (range, roll) in rolls {
        let at = |byte| galley.pos_from_cursor(CCursor::new(lead.chars().count() + 1 + text[..byte].chars().count()));
        let (start, end) = (at(text.ceil_char_boundary(range.start + 1)), at(range.end));
        let rect = start.union(end).translate(origin).expand2(vec2(2.0, 1.0));
        let link = ui.interact(
            rect.with_min_x(rect.left() - 8.0),
            ui.make_persistent_id(("dice", links.all.len())),
            Sense::click(),
        );
        link.widget_info(|| {
            WidgetInfo::labeled(Role::Link, true, format!("Roll {} for {title}", &text[range.clone()]))
        });
        if link.hovered() {
            ui.painter().rect_stroke(link.rect, 3, Stroke::new(1.0, RULE), StrokeKind::Inside);
        }
        if link.clicked() {
            links.clicked = Some(Clicked { title: title.to_owned(), roll });
        }
        links.all.push(link.on_hover_cursor(CursorIcon::PointingHand));
    }
}

/// They stand under the block, which holds only what a book would print.
fn differences<'a>(ui: &mut Ui, entries: impl Iterator<Item = &'a Entry> + Clone) {
    for (fidelity, heading) in [(Fidelity::NotSimulated, "Not simulated"), (Fidelity::Approximate, "Approximated")] {
        let those = Vec::from_iter(entries.clone().filter(|entry| entry.fidelity == fidelity));
        if !those.is_empty() {
            let title = theme::small(format!("{heading}: {}", those.len()));
            CollapsingHeader::new(title).id_salt(heading).show(ui, |ui| {
                for Entry { title, note, .. } in those {
                    ui.add(Label::new(theme::small(format!("{title}. {note}"))).wrap());
                }
            });
        }
    }
}

fn title(ui: &mut Ui, name: &str, subtitle: &str) {
    ui.spacing_mut().item_spacing.y = 5.0;
    ui.add(Label::new(RichText::new(name).font(theme::display(19.0)).color(HEADING)).wrap());
    ui.add(Label::new(RichText::new(subtitle).font(theme::italic(TEXT)).color(INK)).wrap());
    rule(ui);
}

/// A spell, a feat or the like, in the same ink.
pub fn description(ui: &mut Ui, description: &Description) {
    super::card(ui, PAPER, |ui| {
        title(ui, &description.name, &description.subtitle);
        description.facts.iter().for_each(|(label, text)| paragraph(ui, label, text, &mut None));
        if !description.facts.is_empty() {
            rule(ui);
        }
        description.paragraphs.iter().for_each(|it| paragraph(ui, &format!("{}.", it.title), &it.text, &mut None));
    });
    differences(ui, description.paragraphs.iter());
}
