//! The dialog for damage of several types, or with a save.

use eframe::egui::{Label, Ui};

use super::bar::preview;
use crate::core::model::{DamageType, Score, Set, Tag, Word, limits};
use crate::core::rules::d20::Edge;
use crate::text::{capitalised, join_with};
use crate::tracker::{self, Act, Blow, Command as Order, Game, Id, Prompting, Refusal, SaveCall, SavedBy};
use crate::ui::command::Commands;
use crate::ui::memo::Memo;
use crate::ui::theme;
use crate::ui::widgets::fields::{self, labelled};
use crate::ui::widgets::{self, button_row, chip, columns, focus, primary};

pub struct DamageForm {
    targets: Vec<Id>,
    /// What is typed, and the type of whatever in it names none.
    parts: Vec<(String, Option<DamageType>)>,
    blow: Blow,
    preview: Memo<Order, Result<String, Refusal>>,
}

impl DamageForm {
    pub fn new(targets: Vec<Id>) -> Self {
        let blow = Blow { saved_by: SavedBy::Players, ..Blow::default() };
        Self { targets, parts: vec![(String::new(), None)], blow, preview: Memo::default() }
    }

    /// `None` until an amount is typed. What is typed is read as in the command bar, and adds to what is set.
    fn order(&self) -> Result<Option<Order>, Refusal> {
        let mut blow = self.blow.clone();
        for (text, kind) in self.parts.iter().filter(|(text, _)| !text.trim().is_empty()) {
            let typed = tracker::parse_damage(text)?;
            blow.parts.extend(typed.parts.into_iter().map(|(amount, named)| (amount, named.or(*kind))));
            blow.half |= typed.half;
            blow.critical |= typed.critical;
            blow.ignores_defences |= typed.ignores_defences;
            blow.tags |= typed.tags;
            blow.save = typed.save.or(blow.save);
            blow.saved_by = if typed.saved_by == SavedBy::Augury { blow.saved_by } else { typed.saved_by };
        }
        Ok((!blow.parts.is_empty()).then(|| Order::On(self.targets.clone(), Act::Damage(blow))))
    }

    pub fn show(&mut self, ui: &mut Ui, game: &Game, prompting: Prompting, commands: &mut Commands) {
        widgets::clipped(
            ui,
            theme::dim(format!("To {}", join_with(self.targets.iter().map(|&id| game.name_of(id)), "and"))),
        );
        let mut entered = false;
        for (index, (amount, kind)) in self.parts.iter_mut().enumerate() {
            ui.push_id(index, |ui| {
                columns(ui, &[1.0; 2], |ui, column| {
                    if column == 0 {
                        let field = fields::text(ui, "Amount", amount, "28, 28 fire or 8d6");
                        entered |= fields::entered(ui, &field);
                        focus::by_default(&field);
                    } else {
                        let kinds = [None].into_iter().chain(DamageType::ALL.iter().copied().map(Some));
                        fields::choice(ui, "Damage type", kind, kinds, |kind| {
                            kind.map_or("No type".to_owned(), |kind| capitalised(kind.name()))
                        });
                    }
                });
            });
        }
        self.options(ui);
        let order = self.order();
        let mut try_it = |order: &Order| self.preview.get(order.clone(), || preview(game, order, prompting)).clone();
        match order.clone().and_then(|order| order.as_ref().map(&mut try_it).transpose()) {
            Ok(preview) => _ = ui.add(Label::new(theme::small(widgets::cut(&preview.unwrap_or_default(), 400))).wrap()),
            Err(why) => widgets::problem(ui, &capitalised(&why)),
        }
        button_row(ui, |ui| {
            let is_asked = primary(ui, if self.blow.save.is_some() { "Roll saves and apply" } else { "Apply" }, 80.0)
                .clicked()
                || entered;
            if let (true, Ok(Some(order))) = (is_asked, order) {
                commands.push(order.into());
                ui.close();
            }
        });
    }

    fn options(&mut self, ui: &mut Ui) {
        let blow = &mut self.blow;
        widgets::chip_row(ui, |ui| {
            if self.parts.len() < 4 && chip(ui, "+ Another type", false).clicked() {
                self.parts.push((String::new(), None));
            }
            for (label, flag) in [
                ("Half", &mut blow.half),
                ("Critical hit", &mut blow.critical),
                ("Ignore resistances", &mut blow.ignores_defences),
            ] {
                *flag ^= chip(ui, label, *flag).clicked();
            }
        });
        fields::set(ui, "It is", &mut blow.tags, Set::of([Tag::Magical, Tag::Silvered, Tag::Adamantine]));
        let mut score = blow.save.map(|save| save.score);
        let saves = Score::ALL.iter().map(|&score| (Some(score), score.short_name().to_owned()));
        labelled(ui, "Each rolls a save", |ui| {
            widgets::pick_one(ui, &mut score, [(None, "No save".to_owned())].into_iter().chain(saves))
        });
        blow.save = score.map(|score| SaveCall {
            score,
            ..blow.save.unwrap_or(SaveCall { score, dc: 15, edge: Edge::Even, negates: false })
        });
        if let Some(save) = &mut blow.save {
            columns(ui, &[1.0; 3], |ui, column| {
                match column {
                    0 => labelled(ui, "DC", |ui| fields::whole(ui, "DC", &mut save.dc, 0..=*limits::BONUS.end())),
                    1 => labelled(ui, "On a success", |ui| {
                        fields::choice(ui, "On a success", &mut save.negates, [false, true], |&none| {
                            if none { "No damage" } else { "Half" }.to_owned()
                        })
                    }),
                    _ => labelled(ui, "Rolled", |ui| {
                        fields::choice(ui, "Rolled", &mut save.edge, Edge::ALL, |&edge| {
                            ["Disadvantage", "Normally", "Advantage"][edge as usize].to_owned()
                        })
                    }),
                };
            });
            let by_players = blow.saved_by == SavedBy::Players;
            if chip(ui, "The players roll their own", by_players).clicked() {
                blow.saved_by = if by_players { SavedBy::Augury } else { SavedBy::Players };
            }
        }
    }
}
