//! The tab of decks: the pile, the cards just drawn, and the discards.

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Align2, FontId, Label, Layout, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use crate::store;
use crate::text::{counted, figures};
use crate::tray::setup::Setup;
use crate::tray::{Deck, DeckDesign};
use crate::ui::command::{Commands, DiceCommand, DiceForm, Request, Wants};
use crate::ui::theme::{self, CONTROL_HEIGHT, icons, palette, parchment};
use crate::ui::widgets::{self, Tip, button, card, chip, clipped, cut, fields, menu, menu_item, split, tool_button};

const CARD: Vec2 = vec2(104.0, 148.0);
const MOST_DRAWN: usize = 100;
const MOST_DISCARDS: usize = 300;

pub struct DecksTab {
    to_draw: usize,
    /// How many of the newest discards lie face up.
    pub in_hand: usize,
}

impl Default for DecksTab {
    fn default() -> Self {
        Self { to_draw: 1, in_hand: 1 }
    }
}

impl DecksTab {
    pub fn show(&mut self, ui: &mut Ui, setup: &Setup, commands: &mut Commands) {
        let chips = |ui: &mut Ui| {
            let chosen = ui.horizontal_wrapped(|ui| {
                let chip = |(index, deck): (usize, &Deck)| {
                    chip(ui, &cut(&deck.design().name, 28), index == setup.current_deck).clicked().then_some(index)
                };
                setup.decks.iter().enumerate().filter_map(chip).last()
            });
            chosen.inner
        };
        let new = |ui: &mut Ui| menu(&button(ui, icons::PLUS, "New deck"), |ui| new_menu(ui, commands));
        if let (Some(index), ()) = split(ui, CONTROL_HEIGHT, chips, new) {
            self.in_hand = 1;
            commands.push(DiceCommand::ChooseDeck(index).into());
        }
        let Some(deck) = setup.decks.get(setup.current_deck) else {
            return widgets::empty_state(
                ui,
                icons::CARDS,
                "Choose New deck for playing cards, a tarot, or one of your own.",
            );
        };
        widgets::scrolling(ui, "decks", |ui| {
            card(ui, palette(ui).panel, |ui| {
                heading(ui, setup.current_deck, deck.design(), commands);
                self.controls(ui, deck, commands);
                ui.add_space(theme::GAP / 2.0);
                ui.horizontal_wrapped(|ui| {
                    pile(ui, deck.remaining());
                    let drawn = deck.discards();
                    drawn[drawn.len().saturating_sub(self.in_hand)..].iter().for_each(|name| face(ui, name));
                });
            });
            card(ui, palette(ui).panel, |ui| discards(ui, deck.discards()));
        });
    }

    fn controls(&mut self, ui: &mut Ui, deck: &Deck, commands: &mut Commands) {
        let count = self.to_draw.min(deck.remaining());
        ui.horizontal(|ui| {
            ui.set_min_height(CONTROL_HEIGHT);
            let label = if count > 1 { format!("Draw {count}") } else { "Draw".to_owned() };
            if ui.add_enabled_ui(count > 0, |ui| widgets::primary(ui, &label, 88.0)).inner.clicked() {
                commands.push(DiceCommand::Draw(count).into());
            }
            ui.allocate_ui_with_layout(vec2(64.0, CONTROL_HEIGHT), Layout::top_down(Align::Min), |ui| {
                fields::whole(ui, "Cards to draw", &mut self.to_draw, 1..=MOST_DRAWN);
            });
            if button(ui, icons::SHUFFLE, "Shuffle").tip("Puts the discards back.").clicked() {
                commands.push(DiceCommand::Shuffle.into());
            }
            if button(ui, icons::EYE, "Peek").tip("Names a random card, and takes none out.").clicked() {
                commands.push(DiceCommand::Peek.into());
            }
        });
        if deck.remaining() == 0 {
            ui.label(theme::dim("The deck is empty. Shuffle it to go on."));
        }
    }
}

fn new_menu(ui: &mut Ui, commands: &mut Commands) {
    let with_jokers =
        DeckDesign { name: "Playing cards with jokers".to_owned(), ..DeckDesign::standard().with_jokers() };
    for design in [DeckDesign::standard(), with_jokers, DeckDesign::tarot()] {
        if menu_item(ui, icons::CARDS, &design.name) {
            commands.push(DiceCommand::SaveDeck(None, design).into());
        }
    }
    if menu_item(ui, icons::PENCIL_SIMPLE, "One of your own…") {
        commands.push(DiceCommand::Open(DiceForm::deck(None, &DeckDesign::default())).into());
    }
    if menu_item(ui, icons::FOLDER_OPEN, "From a file…") {
        commands.push(Request::one("Open a deck", Wants::File, |path| DiceCommand::LoadDeck(path).into()));
    }
}

fn heading(ui: &mut Ui, index: usize, design: &DeckDesign, commands: &mut Commands) {
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        if tool_button(ui, true, icons::TRASH, "Delete this deck").clicked() {
            commands.push(DiceCommand::DeleteDeck(index).into());
        }
        if tool_button(ui, true, icons::EXPORT, "Export this deck").clicked() {
            commands.push(Request::export("Export the deck", &design.name, "json", store::to_json(design)));
        }
        if tool_button(ui, true, icons::PENCIL_SIMPLE, "Edit this deck").clicked() {
            commands.push(DiceCommand::Open(DiceForm::deck(Some(index), design)).into());
        }
    };
    split(ui, CONTROL_HEIGHT, |ui| clipped(ui, theme::figure(&design.name, 16.0)), buttons);
}

fn place(ui: &mut Ui, told: &str) -> Rect {
    let (rect, response) = ui.allocate_exact_size(CARD, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, told));
    response.tip(told);
    rect
}

fn pile(ui: &mut Ui, left: usize) {
    let colours = palette(ui);
    let rect = place(ui, &format!("{} left", counted(left as u64, "card")));
    let (painter, edge) = (ui.painter(), if left == 0 { colours.rule } else { colours.accent });
    painter.rect(rect, theme::CORNER, colours.card, Stroke::new(1.5, edge), StrokeKind::Inside);
    painter.rect_stroke(rect.shrink(8.0), 4, Stroke::new(1.0, colours.rule), StrokeKind::Inside);
    painter.text(rect.center(), Align2::CENTER_CENTER, figures::grouped(left as u64), theme::bold(26.0), colours.text);
    let under = rect.center() + vec2(0.0, 18.0);
    painter.text(under, Align2::CENTER_TOP, "left", FontId::proportional(theme::SMALL), colours.dim);
}

fn face(ui: &mut Ui, name: &str) {
    let rect = place(ui, name);
    let is_red = name.ends_with("Hearts") || name.ends_with("Diamonds") || name == "Red Joker";
    let ink = if is_red { parchment::RULE } else { parchment::INK };
    let mut job = LayoutJob::simple(cut(name, 120), theme::display(12.5), ink, CARD.x - 14.0);
    (job.halign, job.wrap.max_rows) = (Align::Center, 7);
    let (painter, frame) = (ui.painter(), Stroke::new(1.0, parchment::FADED.gamma_multiply(0.5)));
    let text = painter.layout_job(job);
    painter.rect(rect, theme::CORNER, parchment::PAPER, frame, StrokeKind::Inside);
    painter.rect_stroke(rect.shrink(4.0), 5, frame, StrokeKind::Inside);
    painter.galley(rect.center() - vec2(0.0, text.size().y / 2.0), text, ink);
}

fn discards(ui: &mut Ui, cards: &[String]) {
    let count = theme::small(format!("{}, newest first", counted(cards.len() as u64, "card")));
    split(ui, 18.0, |ui| ui.label(theme::caption("Discards")), |ui| (!cards.is_empty()).then(|| ui.label(count)));
    if cards.is_empty() {
        ui.add(Label::new(theme::dim("Draw a card. It stays here until the deck is shuffled.")).wrap());
    }
    let newest: Vec<_> = cards.iter().rev().take(MOST_DISCARDS).collect();
    for row in newest.chunks(3) {
        widgets::columns(ui, &[1.0; 3], |ui, column| _ = row.get(column).map(|name| clipped(ui, cut(name, 120))));
    }
}
