//! What an ability does: a list of effects, some with lists of their own.

use eframe::egui::{Label, Ui};

use super::kit::{Kit, Place, additions};
use super::{formula, lists, modifiers, row, upcasting};
use crate::core::model::{Ability, Condition, Damage, DamageType, Effect, Set, Status, Until, Use, Word};
use crate::dice::Formula;
use crate::text::{capitalised, join_with};
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{self, fields};

pub fn list(ui: &mut Ui, effects: &mut Vec<Effect>, place: Place, kit: Kit) {
    let is_one_roll = matches!(place, Place::Action) && matches!(effects[..], [Effect::Attack(_) | Effect::Save(_)]);
    lists::each(ui, "effects", effects, |ui, effect| {
        match effect {
            // Its bonus stands in the row that says what it is aimed at.
            Effect::Attack(attack) if is_one_roll => list(ui, &mut attack.hit, Place::Hit, kit),
            _ if is_one_roll => editor(ui, effect, place, kit),
            _ => return removable(ui, effect, place, kit),
        }
        true
    });
    if is_one_roll {
        return;
    }
    let label = match place {
        Place::Hit => "Effect on a hit",
        Place::FailedSave => "Effect on a failure",
        Place::User => "Effect on the user",
        Place::Action | Place::Trigger => "Effect",
    };
    let mut additions = additions(place, kit);
    let is_step = |effect: &Effect| matches!(effect, Effect::Use(_));
    if !effects.is_empty() && effects.iter().all(is_step) && is_step(&additions[0].1) {
        if lists::adder(ui, "Another action").accessible_name("Add another action").clicked() {
            effects.push(additions.swap_remove(0).1);
        }
        return;
    }
    effects.extend(lists::pick(&lists::adder(ui, label), additions));
}

/// Returns whether the effect is kept.
fn removable(ui: &mut Ui, effect: &mut Effect, place: Place, kit: Kit) -> bool {
    let is_boxed = match effect {
        Effect::Apply(status) => !status.modifiers.is_empty() || !status.grants.is_empty(),
        _ => matches!(effect, Effect::Attack(_) | Effect::Save(_) | Effect::Myself(_)),
    };
    let mut contents = |ui: &mut Ui| lists::removable(ui, "this effect", |ui| editor(ui, effect, place, kit));
    if is_boxed { widgets::card(ui, palette(ui).card, contents) } else { contents(ui) }
}

/// In a spell, it can grow with the slot.
pub fn growing(ui: &mut Ui, label: &str, value: &mut Formula, kit: Kit, offers_modifier: bool) {
    if !kit.growth.is_some_and(|growth| upcasting::editor(ui, label, value, growth, offers_modifier)) {
        fields::labelled(ui, label, |ui| formula(ui, label, value, kit.variables));
    }
}

fn damage(ui: &mut Ui, damage: &mut Damage, kit: Kit) {
    let show = |kind: &Option<DamageType>| kind.map_or("As the hit".to_owned(), |kind| capitalised(kind.name()));
    let weights = [if kit.is_spell() { 2.0 } else { 1.0 }, 1.0];
    widgets::columns(ui, &weights, |ui, column| match column {
        0 if kit.is_spell() => growing(ui, "Damage", &mut damage.amount, kit, true),
        0 => {
            let label = "Damage: dice or an average";
            fields::labelled(ui, label, |ui| formula(ui, "Damage", &mut damage.amount, kit.variables));
        }
        _ => {
            let kinds = DamageType::ALL.iter().copied().map(Some);
            fields::labelled(ui, "Damage type", |ui| fields::choice(ui, "Damage type", &mut damage.kind, kinds, show));
        }
    });
}

fn editor(ui: &mut Ui, effect: &mut Effect, place: Place, kit: Kit) {
    let amount = |ui: &mut Ui, label, value: &mut Formula| {
        _ = fields::labelled(ui, label, |ui| formula(ui, label, value, kit.variables))
    };
    let feet = |ui: &mut Ui, label, value: &mut u16| {
        _ = fields::labelled(ui, label, |ui| fields::whole(ui, label, value, 0..=10_000))
    };
    match effect {
        Effect::Attack(attack) => {
            amount(ui, "To hit", &mut attack.bonus);
            list(ui, &mut attack.hit, Place::Hit, kit);
        }
        Effect::Save(save) => {
            row(ui, &["Saving throw", "DC", "On a success"], |ui, index, name| {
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
        Effect::Damage(it) | Effect::AddDamage(it) => damage(ui, it, kit),
        Effect::Heal(value) => growing(ui, "Heals", value, kit, true),
        Effect::TempHp(value) => growing(ui, "Temporary hit points", value, kit, true),
        Effect::Push(value) => feet(ui, "Pushed, feet", value),
        Effect::Pull(value) => feet(ui, "Pulled, feet", value),
        Effect::Teleport(value) => feet(ui, "Teleports, feet", value),
        Effect::Exhaust(levels) => {
            let name = "Levels of exhaustion";
            fields::labelled(ui, name, |ui| fields::whole(ui, name, levels, 1..=6));
        }
        Effect::Cure(conditions) => fields::labelled(ui, "Ends", |ui| lists::members(ui, "Ends", conditions)),
        Effect::Myself(effects) => {
            ui.label(theme::small("For the user"));
            list(ui, effects, Place::User, kit);
        }
        Effect::Adjust(value) => amount(ui, "Added to the roll", value),
        Effect::ReduceDamage(value) => amount(ui, "Taken off the damage", value),
        Effect::Use(step) => uses(ui, step, kit),
        Effect::Apply(status) if status.form.is_none() => lasting(ui, status, place, kit),
        other => {
            let text = kit.describer().mechanics(&Ability { effects: vec![other.clone()], ..Ability::default() });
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
    row(ui, &["Condition", "Lasts", "Escape DC"][..2 + usize::from(escape_at.is_some())], |ui, index, name| {
        match (index, escape_at.and_then(|index| status.until.get_mut(index))) {
            (0, _) => conditions(ui, name, status, place),
            (2, Some(Until::Escape(dc))) => _ = formula(ui, name, dc, kit.variables),
            (1, _) => duration(ui, name, status, place, kit),
            _ => {}
        }
    });
    modifiers::list(ui, &mut status.modifiers, kit);
    lists::each(ui, "grants", &mut status.grants, |ui, granted| {
        match &mut granted.on {
            Some(occasion) => {
                let name = format!("While it lasts, when {}", granted.by);
                fields::labelled(ui, &name, |ui| fields::word(ui, &name, occasion));
                list(ui, &mut granted.effects, Place::Trigger, kit);
            }
            None => _ = ui.add(Label::new(theme::dim(kit.describer().mechanics(granted))).wrap()),
        }
        true
    });
    if status.conditions.is_empty() || !status.modifiers.is_empty() {
        modifiers::add(ui, &mut status.modifiers);
    }
}

fn conditions(ui: &mut Ui, name: &str, status: &mut Status, place: Place) {
    let held = Set::of([Condition::Grappled, Condition::Restrained]);
    let options = Condition::ALL.iter().map(|&condition| Set::of([condition])).chain([held, Set::EMPTY]);
    let show = |set: &Set<Condition>| {
        if set.is_empty() { "None".to_owned() } else { capitalised(&join_with(set.iter().map(Word::name), "and")) }
    };
    if fields::choice(ui, name, &mut status.conditions, options, show) && status.until.is_empty() {
        status.until = usual_ending(status.conditions, place);
    }
}

/// Concentration is the whole spell's business, so it is neither shown nor changed here.
fn duration(ui: &mut Ui, name: &str, status: &mut Status, place: Place, kit: Kit) {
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
    let options = options.into_iter().filter(|until| place == Place::FailedSave || !until.contains(&Until::SaveEnds));
    let is_prone = status.conditions == Set::of([Condition::Prone]);
    let show = |until: &Vec<Until>| match kit.describer().endings(until) {
        text if text.is_empty() => if is_prone { "Until standing up" } else { "The whole fight" }.to_owned(),
        text => capitalised(&text),
    };
    let (concentration, mut rest): (Vec<_>, Vec<_>) =
        status.until.iter().cloned().partition(|until| *until == Until::Concentration);
    if fields::choice(ui, name, &mut rest, options, show) {
        status.until = [concentration, rest].concat();
    }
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
