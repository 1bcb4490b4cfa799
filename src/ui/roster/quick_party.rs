//! A party from a size and a level.

use eframe::egui::{Context, Key, Label, Modifiers, Ui};

use crate::core::model::Edition;
use crate::library::builder::{self, LEVELS, PARTY_SIZES};
use crate::text::stat_block::opening_ac;
use crate::ui::command::{Command, Commands, Screen};
use crate::ui::encounter::Edit;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{self, fields, focus};

const USUAL_SIZE: usize = 4;

pub struct QuickParty {
    level: u8,
    size: usize,
    /// As many as the largest party has, so that a swap outlasts a change of size.
    classes: Vec<&'static str>,
    edition: Edition,
}

impl QuickParty {
    pub fn new(level: u8, edition: Edition) -> Self {
        Self { edition, level, size: USUAL_SIZE, classes: builder::balanced_classes(*PARTY_SIZES.end()) }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ctx: &Context, commands: &mut Commands) -> bool {
        widgets::dialog(ctx, "Quick party", 440.0, |ui| {
            let is_entered = ctx.text_edit_focused() && ui.input_mut(|it| it.consume_key(Modifiers::NONE, Key::Enter));
            widgets::columns(ui, &[1.0; 2], |ui, column| {
                match column {
                    0 => fields::labelled(ui, "Heroes", |ui| {
                        if focus::is_unclaimed(ui.ctx()) {
                            fields::focus(ui, "Heroes");
                        }
                        fields::whole(ui, "Heroes", &mut self.size, PARTY_SIZES)
                    }),
                    _ => fields::labelled(ui, "Of level", |ui| fields::whole(ui, "Of level", &mut self.level, LEVELS)),
                };
            });
            widgets::dialog_body(ui, |ui| {
                for (number, class) in (1..).zip(&mut self.classes[..self.size]) {
                    ui.push_id(number, |ui| member(ui, number, class, self.level, self.edition));
                }
            });
            let advice = "They take the place of this encounter's heroes. Open one in the Library to make it your own.";
            ui.add(Label::new(theme::small(advice)).wrap());
            widgets::button_row(ui, |ui| {
                let is_sound = !fields::any_mistake(ui);
                let accept = ui.add_enabled_ui(is_sound, |ui| widgets::primary(ui, "Use this party", 140.0)).inner;
                if accept.clicked() || is_entered && is_sound {
                    let party = builder::quick_party(&self.classes[..self.size], self.level, self.edition);
                    commands.extend([Edit::Heroes(party).into(), Command::Show(Screen::Encounter)]);
                    ui.close();
                }
                if widgets::button(ui, "", "Cancel").clicked() {
                    ui.close();
                }
            });
        })
    }
}

fn member(ui: &mut Ui, number: usize, class: &mut &'static str, level: u8, edition: Edition) {
    widgets::columns(ui, &[1.0; 2], |ui, column| {
        if column == 0 {
            fields::choice(ui, &format!("Hero {number}"), class, builder::stock_classes(edition), ToString::to_string);
        } else if let Some(hero) = builder::stock_hero(class, level, edition) {
            ui.add_space(6.0);
            widgets::clipped(ui, theme::dim(format!("AC {} · {} HP · {} line", opening_ac(hero), hero.hp, hero.line)));
        }
    });
}

/// What the first launch shows. Returns whether it was taken up, once it has been answered.
pub fn offer(ui: &mut Ui) -> Option<bool> {
    widgets::card(ui, palette(ui).card, |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        let title = |ui: &mut Ui| widgets::clipped(ui, theme::strong("Who is playing?"));
        let (_, close) = widgets::split(ui, 20.0, title, |ui| widgets::icon_button(ui, theme::icons::X, "Not now"));
        ui.add(Label::new(theme::small("Their number and level are enough to start.")).wrap());
        let accept = widgets::button(ui, "", "Make my party");
        (accept.clicked() || close.clicked()).then_some(accept.clicked())
    })
}
