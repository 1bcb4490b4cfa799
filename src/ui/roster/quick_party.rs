//! A party from a size and a level.

use std::sync::Arc;

use eframe::egui::{Context, Key, Label, Modifiers, Ui};

use crate::core::model::{Creature, Edition, Ruleset};
use crate::library::Library;
use crate::library::builder::{self, Calling, LEVELS, PARTY_SIZES};
use crate::text::stat_block::opening_ac;
use crate::ui::command::{Command, Commands, Edit, Screen};
use crate::ui::memo::Memo;
use crate::ui::rules;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{self, fields, focus};

type HeroAtLevel = Memo<(Calling, u8), Option<Arc<Creature>>>;

const USUAL_SIZE: usize = 4;

pub struct QuickParty {
    level: u8,
    size: usize,
    /// As many as the largest party has, so that a swap outlasts a change of size.
    callings: Vec<Calling>,
    offered: Vec<Calling>,
    /// The heroes as they would be, since building them takes too long for every frame.
    heroes: Vec<HeroAtLevel>,
    edition: Edition,
}

impl QuickParty {
    pub fn new(level: u8, edition: Edition, library: &Library) -> Self {
        let (callings, offered) =
            (Calling::balanced(*PARTY_SIZES.end()), Calling::all(library.content().on_offer(edition), edition));
        let heroes = callings.iter().map(|_| Memo::default()).collect();
        Self { edition, level, size: USUAL_SIZE, callings, offered, heroes }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ctx: &Context, library: &Library, commands: &mut Commands) -> bool {
        widgets::dialog(ctx, "Quick party", 520.0, |ui| {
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
                (0..self.size).for_each(|index| _ = ui.push_id(index, |ui| self.member(ui, index, library)));
            });
            let advice = "Type in a list to find a subclass. These heroes take the place of this encounter's. \
                A card's menu opens one in the editor.";
            ui.add(Label::new(theme::small(advice)).wrap());
            widgets::button_row(ui, |ui| {
                let is_sound = !fields::any_mistake(ui);
                let accept = ui.add_enabled_ui(is_sound, |ui| widgets::primary(ui, "Use this party", 140.0)).inner;
                if accept.clicked() || is_entered && is_sound {
                    let party = builder::quick_party(&self.callings[..self.size], self.level, self.edition, library);
                    commands.extend([Edit::Heroes(party).into(), Command::Show(Screen::Encounter)]);
                    ui.close();
                }
                if widgets::button(ui, "", "Cancel").clicked() {
                    ui.close();
                }
            });
        })
    }

    fn member(&mut self, ui: &mut Ui, index: usize, library: &Library) {
        let (calling, level) = (&mut self.callings[index], self.level);
        let catalog = library.content().on_offer(self.edition);
        widgets::columns(ui, &[1.4, 1.0], |ui, column| {
            if column == 0 {
                fields::choice(ui, &format!("Hero {}", index + 1), calling, self.offered.iter().cloned(), |it| {
                    it.label(catalog)
                });
            } else if let Some(hero) =
                self.heroes[index].get((calling.clone(), level), || calling.hero(level, self.edition, library))
            {
                ui.add_space(6.0);
                let figures = format!("AC {} · {} HP · {} line", opening_ac(hero), hero.hp, hero.line);
                widgets::clipped(ui, theme::dim(figures));
            }
        });
    }
}

/// What the first launch shows. Returns whether it was taken up, once it has been answered.
pub fn offer(ui: &mut Ui, mut chosen: Ruleset, commands: &mut Commands) -> Option<bool> {
    widgets::card(ui, palette(ui).card, |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        let title = |ui: &mut Ui| widgets::clipped(ui, theme::strong("Who is playing?"));
        let (_, close) = widgets::split(ui, 20.0, title, |ui| widgets::icon_button(ui, theme::icons::X, "Not now"));
        let before = chosen;
        ui.add(Label::new(theme::small("Which rules does your table use?")).wrap());
        rules::edition(ui, &mut chosen.edition);
        commands.extend((chosen != before).then_some(Command::PlayBy(chosen)));
        ui.add(Label::new(theme::small("The players' number and level are enough to start.")).wrap());
        let accept = widgets::button(ui, "", "Make my party");
        (accept.clicked() || close.clicked()).then_some(accept.clicked())
    })
}
