//! What an ability does: a list of effects, some with lists of their own.

use eframe::egui::{Label, Ui};

use super::{formula, row};
use crate::core::model::{
    Ability, Attack, Condition, Damage, DamageType, Effect, Save, Score, Set, Status, Until, Use, Variables, Word,
};
use crate::dice::Formula;
use crate::text::{Describer, capitalised, join_with};
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, chip, fields, menu, menu_item};

/// What a creature's effects can refer to.
#[derive(Clone, Copy)]
pub struct Kit<'a> {
    pub variables: &'a Variables,
    pub actions: &'a [String],
}

/// Where a list of effects stands, which decides what can be added to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Action,
    Trigger,
    Hit,
    FailedSave,
}

pub fn dice(text: &str) -> Formula {
    text.parse().unwrap_or_else(|_| 1.into())
}

pub fn damage(amount: &str, kind: DamageType) -> Effect {
    Effect::Damage(Damage::new(dice(amount), kind))
}

fn condition(condition: Condition, until: Vec<Until>) -> Effect {
    Effect::Apply(Box::new(Status { conditions: Set::of([condition]), until, ..Status::default() }))
}

fn additions(place: Place, kit: Kit) -> Vec<(&'static str, Effect)> {
    let save = |fail| Save::new(Score::Str, 13.into(), vec![fail]);
    let attack = Effect::Attack(Attack::new(4.into(), vec![damage("1d6 + 2", DamageType::Slashing)]));
    let mut all =
        vec![("Damage", damage("1d6", DamageType::Fire)), ("A condition", condition(Condition::Prone, Vec::new()))];
    if place != Place::FailedSave {
        all.push(("A save or a condition", Effect::Save(save(condition(Condition::Prone, Vec::new())))));
        all.push((
            "A save for half damage",
            Effect::Save(Save { of: Score::Con, half: true, ..save(damage("2d6", DamageType::Poison)) }),
        ));
    }
    if matches!(place, Place::Action | Place::Trigger) {
        let step = Use::new(kit.actions.iter().take(1).cloned().collect(), 1.into());
        all.splice(0..0, [("Another of its actions", Effect::Use(step)), ("An attack roll", attack)]);
        all.extend([("Healing", Effect::Heal(dice("2d8"))), ("Temporary hit points", Effect::TempHp(10.into()))]);
    }
    if place == Place::Trigger {
        all.extend([
            ("Change the roll", Effect::Adjust((-2).into())),
            ("Advantage on the roll", Effect::Advantage),
            ("Disadvantage on the roll", Effect::Disadvantage),
            ("Add to the damage", Effect::AddDamage(Damage { amount: dice("2d6"), kind: None, flat: false })),
            ("Reduce the damage", Effect::ReduceDamage(dice("1d10"))),
            ("Halve the damage", Effect::ScaleDamage(0.5)),
        ]);
    }
    all
}

pub fn list(ui: &mut Ui, effects: &mut Vec<Effect>, place: Place, kit: Kit) {
    let is_one_roll = matches!(place, Place::Action) && matches!(effects[..], [Effect::Attack(_) | Effect::Save(_)]);
    let mut index = 0;
    effects.retain_mut(|effect| {
        index += 1;
        let shown = ui.push_id(index, |ui| {
            match effect {
                // Its bonus stands in the row that says what it is aimed at.
                Effect::Attack(attack) if is_one_roll => list(ui, &mut attack.hit, Place::Hit, kit),
                _ if is_one_roll => editor(ui, effect, place, kit),
                _ => return removable(ui, effect, place, kit),
            }
            true
        });
        shown.inner
    });
    if is_one_roll {
        return;
    }
    let label = match place {
        Place::Hit => "Effect on a hit",
        Place::FailedSave => "Effect on a failure",
        Place::Action | Place::Trigger => "Effect",
    };
    let is_routine = !effects.is_empty() && effects.iter().all(|effect| matches!(effect, Effect::Use(_)));
    let mut additions = additions(place, kit);
    if is_routine {
        if chip(ui, &format!("{} Another action", icons::PLUS), false).accessible_name("Add another action").clicked() {
            effects.push(additions.swap_remove(0).1);
        }
        return;
    }
    menu(&chip(ui, &format!("{} {label}", icons::PLUS), false).accessible_name(label), |ui| {
        effects.extend(additions.into_iter().filter(|(label, _)| menu_item(ui, "", label)).map(|(_, effect)| effect));
    });
}

/// Returns whether the effect is kept.
fn removable(ui: &mut Ui, effect: &mut Effect, place: Place, kit: Kit) -> bool {
    let is_boxed = matches!(effect, Effect::Attack(_) | Effect::Save(_));
    let mut contents = |ui: &mut Ui| {
        let (mut is_kept, width) = (true, ui.available_width());
        widgets::columns(ui, &[width - 32.0, 24.0], |ui, column| {
            if column == 0 {
                editor(ui, effect, place, kit);
            } else {
                ui.add_space(21.0);
                is_kept = !widgets::icon_button(ui, icons::X, "Remove this effect").clicked();
            }
        });
        is_kept
    };
    if is_boxed { widgets::card(ui, palette(ui).card, contents) } else { contents(ui) }
}

fn editor(ui: &mut Ui, effect: &mut Effect, place: Place, kit: Kit) {
    let amount = |ui: &mut Ui, label, value: &mut Formula| {
        _ = fields::labelled(ui, label, |ui| formula(ui, label, value, kit.variables))
    };
    match effect {
        Effect::Attack(attack) => {
            amount(ui, "To hit", &mut attack.bonus);
            list(ui, &mut attack.hit, Place::Hit, kit);
        }
        Effect::Save(save) => {
            row(ui, &["Save", "DC", "On a success"], |ui, index, name| {
                match index {
                    0 => fields::word(ui, name, &mut save.of),
                    1 => formula(ui, name, &mut save.dc, kit.variables),
                    _ => fields::choice(ui, name, &mut save.half, [true, false], |&half| {
                        if half { "Half damage" } else { "Nothing" }.to_owned()
                    }),
                };
            });
            list(ui, &mut save.fail, Place::FailedSave, kit);
        }
        Effect::Damage(damage) | Effect::AddDamage(damage) => {
            row(ui, &["Damage: dice or an average", "Damage type"], |ui, index, name| {
                let show =
                    |kind: &Option<DamageType>| kind.map_or("As the hit".to_owned(), |kind| capitalised(kind.name()));
                match index {
                    0 => formula(ui, "Damage", &mut damage.amount, kit.variables),
                    _ => fields::choice(ui, name, &mut damage.kind, DamageType::ALL.iter().copied().map(Some), show),
                };
            })
        }
        Effect::Heal(value) => amount(ui, "Heals", value),
        Effect::TempHp(value) => amount(ui, "Temporary hit points", value),
        Effect::Adjust(value) => amount(ui, "Added to the roll", value),
        Effect::ReduceDamage(value) => amount(ui, "Taken off the damage", value),
        Effect::Use(step) => uses(ui, step, kit),
        Effect::Apply(status) if !status.conditions.is_empty() => lasting(ui, status, place, kit),
        other => {
            let text =
                Describer(kit.variables).mechanics(&Ability { effects: vec![other.clone()], ..Ability::default() });
            ui.add_space(21.0);
            ui.add(Label::new(theme::dim(text)).wrap());
        }
    }
}

fn uses(ui: &mut Ui, step: &mut Use, kit: Kit) {
    row(ui, &["Uses", "Times"], |ui, index, name| {
        let options = kit
            .actions
            .iter()
            .filter(|name| *name != "Multiattack")
            .map(|action| vec![action.clone()])
            .chain([Vec::new()]);
        let show = |names: &Vec<String>| {
            if names.is_empty() { "Any weapon attack".to_owned() } else { join_with(names, "or") }
        };
        _ = if index == 0 {
            fields::choice(ui, name, &mut step.any_of, options, show)
        } else {
            formula(ui, name, &mut step.times, kit.variables)
        };
    });
}

fn lasting(ui: &mut Ui, status: &mut Status, place: Place, kit: Kit) {
    let escape_at = status.until.iter().position(|until| matches!(until, Until::Escape(_)));
    row(
        ui,
        &["Condition", "Lasts", "Escape DC"][..2 + usize::from(escape_at.is_some())],
        |ui, index, name| match index {
            0 => {
                let held = Set::of([Condition::Grappled, Condition::Restrained]);
                let options = Condition::ALL.iter().map(|&condition| Set::of([condition])).chain([held]);
                let changed = fields::choice(ui, name, &mut status.conditions, options, |set| {
                    capitalised(&join_with(set.iter().map(Word::name), "and"))
                });
                if changed && status.until.is_empty() {
                    status.until = usual_ending(status.conditions, place);
                }
            }
            1 => {
                let options = [
                    vec![Until::SourceTurnStart],
                    vec![Until::SourceTurnEnd],
                    vec![Until::HolderTurnEnd],
                    vec![Until::Rounds(10)],
                    vec![Until::Rounds(10), Until::SaveEnds],
                    vec![Until::Rounds(10), Until::Damaged],
                    vec![Until::Escape(13.into()), Until::SourceIncapacitated],
                    Vec::new(),
                ];
                let options =
                    options.into_iter().filter(|until| place == Place::FailedSave || !until.contains(&Until::SaveEnds));
                let is_prone = status.conditions == Set::of([Condition::Prone]);
                let show = |until: &Vec<Until>| match Describer(kit.variables).endings(until) {
                    text if text.is_empty() => {
                        if is_prone { "Until it stands up" } else { "The whole fight" }.to_owned()
                    }
                    text => capitalised(&text),
                };
                fields::choice(ui, name, &mut status.until, options, show);
            }
            _ => {
                if let Some(Until::Escape(dc)) = escape_at.and_then(|index| status.until.get_mut(index)) {
                    formula(ui, name, dc, kit.variables);
                }
            }
        },
    );
}

fn usual_ending(conditions: Set<Condition>, place: Place) -> Vec<Until> {
    match place {
        _ if conditions.contains(Condition::Prone) => Vec::new(),
        _ if conditions.intersects(Set::of([Condition::Grappled, Condition::Restrained])) => {
            vec![Until::Escape(13.into()), Until::SourceIncapacitated]
        }
        Place::FailedSave => vec![Until::Rounds(10), Until::SaveEnds],
        _ => vec![Until::SourceTurnEnd],
    }
}
