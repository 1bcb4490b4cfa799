//! The menu that gives a condition or a note, and says how long it lasts.

use std::mem::discriminant;

use eframe::egui::{Ui, vec2};

use crate::core::model::{Condition, Score, Word};
use crate::core::rules::dying::Life;
use crate::text::{capitalised, counted};
use crate::tracker::words;
use crate::tracker::{Act, Command as Order, Duration, Game, Id};
use crate::ui::command::Commands;
use crate::ui::theme;
use crate::ui::widgets::{self, Tip, chip, fields};

#[derive(Clone, Copy)]
enum Ends {
    After(Duration),
    OnASave(Score, i32),
}

impl Default for Ends {
    fn default() -> Self {
        Self::After(Duration::Indefinite)
    }
}

impl Ends {
    fn is_of_a_kind_with(self, other: Self) -> bool {
        match (self, other) {
            (Self::After(one), Self::After(other)) => discriminant(&one) == discriminant(&other),
            _ => discriminant(&self) == discriminant(&other),
        }
    }
}

/// How long it lasts is set first, so that one click on a condition finishes the job.
pub fn menu(ui: &mut Ui, game: &Game, holders: &[Id], commands: &mut Commands) {
    ui.set_width(330.0);
    ui.spacing_mut().item_spacing = vec2(4.0, 5.0);
    let id = ui.make_persistent_id("lasting");
    let (mut ends, mut sustained_by, mut note): (Ends, Option<Id>, String) =
        ui.data(|data| data.get_temp(id)).unwrap_or_default();
    lasting(ui, game, holders[0], &mut ends);
    ui.horizontal_wrapped(|ui| {
        for caster in game.order().iter().filter(|it| it.concentration.is_some()) {
            if chip(ui, &format!("While {} concentrates", caster.name), sustained_by == Some(caster.id)).clicked() {
                sustained_by = (sustained_by != Some(caster.id)).then_some(caster.id);
            }
        }
    });
    let mut chosen = None;
    ui.label(theme::small("Condition"));
    ui.horizontal_wrapped(|ui| {
        for &condition in Condition::ALL {
            if chip(ui, &capitalised(condition.name()), false).tip(words::explain(condition)).clicked() {
                chosen = Some(condition.name().to_owned());
            }
        }
    });
    let field = fields::text(ui, "Note", &mut note, "Or type a note, and Enter");
    if fields::entered(ui, &field) && !note.trim().is_empty() {
        chosen = Some(note.trim().to_owned());
    }
    ui.data_mut(|data| {
        data.insert_temp(id, if chosen.is_some() { Default::default() } else { (ends, sustained_by, note) })
    });
    if let Some(name) = chosen {
        let (duration, save) = match ends {
            Ends::After(duration) => (duration, None),
            Ends::OnASave(score, dc) => (Duration::Indefinite, Some((score, dc))),
        };
        commands.push(Order::On(holders.to_vec(), Act::Effect { name, duration, save, sustained_by }).into());
        ui.close();
    }
}

fn lasting(ui: &mut Ui, game: &Game, holder: Id, ends: &mut Ends) {
    let whose = game.current().map(|it| it.id).unwrap_or(holder);
    let kinds = [
        ("Until ended", Ends::default()),
        ("Rounds", Ends::After(Duration::Rounds(1))),
        ("Until a save", Ends::OnASave(Score::Wis, 13)),
        ("Until a turn starts", Ends::After(Duration::UntilStartOf(whose))),
        ("Until a turn ends", Ends::After(Duration::UntilEndOf(whose))),
    ];
    ui.label(theme::small("Lasts"));
    ui.horizontal_wrapped(|ui| {
        for (label, kind) in kinds {
            if chip(ui, label, ends.is_of_a_kind_with(kind)).clicked() {
                *ends = kind;
            }
        }
    });
    match ends {
        Ends::After(Duration::Rounds(rounds)) => {
            _ = fields::labelled(ui, &counted(*rounds, "round"), |ui| {
                fields::whole(ui, "Number of rounds", rounds, 1..=1_000)
            })
        }
        Ends::OnASave(score, dc) => {
            widgets::pick_one(ui, score, Score::ALL.iter().map(|&score| (score, score.short_name().to_owned())));
            fields::labelled(ui, "DC", |ui| fields::whole(ui, "DC", dc, 0..=100));
        }
        Ends::After(Duration::UntilStartOf(whose) | Duration::UntilEndOf(whose)) => {
            widgets::pick_one(
                ui,
                whose,
                game.order().iter().filter(|it| it.life != Life::Dead).map(|it| (it.id, it.name.clone())),
            );
        }
        Ends::After(Duration::Indefinite) => {}
    }
}
