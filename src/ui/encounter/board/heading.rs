//! The line above or below a side: its size, and how it is played.

use eframe::egui::{Label, Ui};

use super::Board;
use crate::core::model::{Creature, Edition, GmStyle, Section, Side, Word};
use crate::core::rules::xp;
use crate::text::{self, capitalised, counted, figures};
use crate::ui::command::{Command, Edit};
use crate::ui::encounter::toolbar;
use crate::ui::rules;
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, Tip, chip, clipped, menu, menu_item, split};

impl Board<'_> {
    pub(super) fn side_heading(&mut self, ui: &mut Ui, side: Side) {
        let (encounter, colour) = (self.encounter, palette(ui).side(side));
        let count = counted(encounter.side(side).map(|group| group.count).sum::<u32>(), "creature");
        let total = encounter.side(side).map(|group| u64::from(group.count) * u64::from(worth(&group.creature)));
        let xp = (side == Side::Monsters).then(|| format!("{} XP", figures::grouped(total.sum())));
        let (summary, shorter) = xp.map_or((count.clone(), count.clone()), |xp| (format!("{count} · {xp}"), xp));
        let name = |ui: &mut Ui| {
            ui.label(theme::strong(capitalised(side.name())).color(colour));
            clipped(ui, widgets::whole_or(ui, theme::small(summary), theme::small(shorter)));
        };
        split(ui, 22.0, name, |ui| {
            let surprised = encounter.side(side).next().is_some() && encounter.side(side).all(|group| group.surprised);
            let toggle = chip(ui, "Surprised", surprised).accessible_name(format!("The {side} are surprised"));
            let meaning = match encounter.rules.edition {
                Edition::Of2014 => "The surprised lose their first turn.",
                Edition::Of2024 => "The surprised roll initiative with disadvantage.",
            };
            if toggle.tip(meaning).clicked() {
                self.edit(Edit::SurpriseSide(side, !surprised));
            }
            match side {
                Side::Heroes => toolbar::party_menu(ui, encounter, self.library, self.commands),
                Side::Monsters => {
                    self.gm_style(ui);
                    self.rules(ui);
                }
            }
        });
    }

    fn rules(&mut self, ui: &mut Ui) {
        let mut chosen = self.encounter.rules;
        let label = format!("{} rules {}", chosen.edition, icons::CARET_DOWN);
        let opener = chip(ui, &label, !chosen.house_rules.is_empty()).accessible_name("Rules");
        menu(&opener.tip(text::scene::rules(chosen)), |ui| {
            ui.set_width(300.0);
            ui.spacing_mut().item_spacing.y = 6.0;
            rules::form(ui, &mut chosen);
            let meaning = "The edition decides surprise, exhaustion and the like. Each creature keeps its own text.";
            ui.add(Label::new(theme::small(meaning)).wrap());
            if menu_item(ui, icons::CHECK, "Make these the campaign's rules") {
                self.commands.push(Command::PlayBy(chosen));
            }
        });
        if chosen != self.encounter.rules {
            self.edit(Edit::Rules(chosen));
        }
    }

    fn gm_style(&mut self, ui: &mut Ui) {
        let chosen = self.encounter.gm;
        let label = format!("{} GM {}", capitalised(chosen.name()), icons::CARET_DOWN);
        let opener = chip(ui, &label, chosen != GmStyle::default()).accessible_name("Game master's style");
        menu(&opener.tip("Whether monsters attack a dying hero."), |ui| {
            ui.set_width(320.0);
            for &style in GmStyle::ALL {
                let meaning = match style {
                    GmStyle::Gentle => "Monsters never attack a dying hero.",
                    GmStyle::Fair => "They do if nobody else is in reach, or if that hero has got up before.",
                    GmStyle::Ruthless => "They finish off the dying whenever it helps.",
                };
                if widgets::menu_option(ui, &capitalised(style.name()), meaning, style == chosen) {
                    self.edit(Edit::Gm(style));
                }
            }
            ui.separator();
            ui.add(Label::new(theme::small("Monsters below strategy 6 never think of it.")).wrap());
        });
    }
}

fn worth(monster: &Creature) -> u32 {
    xp::for_monster(
        monster.level,
        monster.abilities.iter().any(|it| it.is_played() && it.section() == Section::Actions),
    )
}
