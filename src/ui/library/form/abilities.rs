//! A creature's own attacks, actions, reactions and traits.

use eframe::egui::{Align, Frame, TextEdit, Ui};

use super::effects::{self, Kit, Place};
use super::templates::{AREA_NOTE, templates};
use super::{formula, row};
use crate::core::model::{
    Ability, Area, Cost, Creature, Effect, Fidelity, Flaw, Occasion, Section, Set, Tag, Target, Variables, Who, Whose,
    Word, loose_name, numbered,
};
use crate::library::catalog_of;
use crate::text::stat_block::AttackSummary;
use crate::text::{Describer, capitalised, describe_checks, figures};
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, button, chip, fields, icon_button, menu, menu_item, split};

pub fn show(ui: &mut Ui, creature: &mut Creature, flaw: Option<&Flaw>) {
    let variables = Variables::of(creature, catalog_of(creature)).unwrap_or_default();
    let is_usable = |ability: &&Ability| {
        ability.on.is_none() && ability.section() == Section::Actions && !ability.effects.is_empty()
    };
    let actions: Vec<_> = creature.abilities.iter().filter(is_usable).map(|ability| ability.name.clone()).collect();
    let kit = Kit { variables: &variables, actions: &actions };
    let names: Vec<_> = creature.abilities.iter().map(|ability| loose_name(&ability.name)).collect();
    let mut change = None;
    for (index, ability) in creature.abilities.iter_mut().enumerate() {
        let name = ability.name.clone();
        let others = [&names[..index], &names[index + 1..]].concat();
        let is_kept = ui
            .push_id(index, |ui| widgets::card(ui, palette(ui).panel, |ui| card(ui, ability, &others, kit, flaw)))
            .inner;
        if !is_kept || ability.name != name {
            change = Some((index, name, is_kept.then(|| ability.name.clone())));
        }
    }
    if let Some((index, old, new)) = change {
        if new.is_none() {
            creature.abilities.remove(index);
        }
        if creature.abilities.iter().all(|ability| ability.name != old) {
            creature.abilities.iter_mut().for_each(|ability| rename_uses(&mut ability.effects, &old, new.as_deref()));
        }
    }
    add_buttons(ui, creature);
    ui.checkbox(&mut creature.magical_attacks, "All its attacks are magical");
    if creature.abilities.iter().any(|ability| ability.section() == Section::LegendaryActions) {
        row(ui, &["Legendary actions a round", ""], |ui, index, name| {
            _ = index == 0 && fields::whole(ui, name, &mut creature.legendary_actions, 0..=20)
        });
    }
}

/// Keeps Multiattack and the like pointing at an action that was renamed, or drops one that was removed.
fn rename_uses(effects: &mut Vec<Effect>, old: &str, new: Option<&str>) {
    effects.retain_mut(|effect| {
        let Effect::Use(step) = effect else { return true };
        let named_some = !step.any_of.is_empty();
        step.any_of = step
            .any_of
            .iter()
            .filter_map(|name| if name == old { new } else { Some(name) })
            .map(str::to_owned)
            .collect();
        !named_some || !step.any_of.is_empty()
    });
}

fn add_buttons(ui: &mut Ui, creature: &mut Creature) {
    const WITH_A_BUTTON: usize = 3;
    let first_attack = creature
        .abilities
        .iter()
        .find(|it| matches!(it.effects.first(), Some(Effect::Attack(_))))
        .map(|it| it.name.as_str());
    let (templates, mut added) = (templates(first_attack), None);
    ui.horizontal_wrapped(|ui| {
        for (label, ability) in &templates[..WITH_A_BUTTON] {
            if button(ui, icons::PLUS, label).accessible_name(format!("Add {}", label.to_lowercase())).clicked() {
                added = Some(ability.clone());
            }
        }
        menu(&button(ui, icons::PLUS, "Other").accessible_name("Add something else"), |ui| {
            for (label, ability) in &templates[WITH_A_BUTTON..] {
                if menu_item(ui, "", label) {
                    added = Some(ability.clone());
                }
            }
        });
    });
    let Some(mut ability) = added else { return };
    let is_taken = |name: &str| creature.abilities.iter().any(|other| other.name == name);
    if is_taken(&ability.name) {
        ability.name = numbered(&ability.name, 2, is_taken);
    }
    creature.abilities.push(ability);
    if creature.legendary_actions == 0
        && creature.abilities.iter().any(|ability| ability.section() == Section::LegendaryActions)
    {
        creature.legendary_actions = 3;
    }
    ui.scroll_to_cursor(Some(Align::Min));
}

/// Returns whether the ability is kept.
fn card(ui: &mut Ui, ability: &mut Ability, others: &[String], kit: Kit, flaw: Option<&Flaw>) -> bool {
    let (name, summary) = (ability.name.clone(), AttackSummary::of(ability, kit.variables));
    // A name on its way to being typed may be another ability's, and must not be taken for it meanwhile.
    let id = ui.make_persistent_id("typed name");
    let mut typed = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| name.clone());
    let title = |ui: &mut Ui| {
        let field = TextEdit::singleline(&mut typed)
            .font(theme::bold(15.0))
            .frame(Frame::NONE)
            .char_limit(80)
            .hint_text("Name it");
        let field = field.prefix(theme::dim(format!("{} ", icons::PENCIL_SIMPLE))).desired_width(f32::INFINITY);
        let response = ui.add(field).accessible_name("Ability name");
        fields::select_all_on_focus(ui, &response);
        let is_taken = typed != name && others.contains(&loose_name(&typed));
        if is_taken && response.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, typed));
        } else {
            ui.data_mut(|data| data.remove::<String>(id));
            ability.name = if is_taken { name.clone() } else { typed };
        }
    };
    let (_, removed) = split(ui, 24.0, title, |ui| {
        let removed = icon_button(ui, icons::TRASH, &format!("Remove {name}")).clicked();
        summary.inspect(|attack| {
            _ = ui.label(theme::small(format!("{} damage a hit", figures::amount(attack.mean_damage))))
        });
        removed
    });
    if let Some(flaw) = flaw.filter(|flaw| flaw.field == name) {
        widgets::problem(ui, &capitalised(&flaw.cause));
    }
    if ability.is_played() && (!ability.effects.is_empty() || !ability.cost.is_empty()) {
        mechanics(ui, ability, kit);
    }
    words(ui, ability, kit);
    !removed
}

fn mechanics(ui: &mut Ui, ability: &mut Ability, kit: Kit) {
    if let Some(occasion) = &mut ability.on {
        row(ui, &["When", "Does what"], |ui, index, name| {
            _ = if index == 0 {
                fields::word::<Whose>(ui, name, &mut ability.by)
            } else {
                fields::word(ui, name, occasion)
            }
        });
    }
    if !ability.effects.iter().all(|effect| matches!(effect, Effect::Use(_))) || ability.effects.is_empty() {
        aim(ui, ability, kit);
    }
    let place = if ability.on.is_some() { Place::Trigger } else { Place::Action };
    effects::list(ui, &mut ability.effects, place, kit);
    timing(ui, ability, kit);
}

fn timing(ui: &mut Ui, ability: &mut Ability, kit: Kit) {
    let is_time =
        |cost: &Cost| matches!(cost, Cost::Action | Cost::Bonus | Cost::Reaction | Cost::Legendary(_) | Cost::Lair);
    let mut time = ability.cost.iter().find(|cost| is_time(cost)).cloned();
    let limit_at = ability.cost.iter().position(|cost| !is_time(cost));
    let mut limit = limit_at.map(|index| ability.cost[index].clone());
    let before = (time.clone(), limit.clone());
    let is_counted = matches!(limit, Some(Cost::PerDay(_) | Cost::PerRest(_) | Cost::RechargeChance(_)));
    row(
        ui,
        &["Takes", "Limit", if matches!(limit, Some(Cost::RechargeChance(_))) { "Chance, %" } else { "Uses" }]
            [..2 + usize::from(is_counted)],
        |ui, index, name| {
            let times = [
                Cost::Action,
                Cost::Bonus,
                Cost::Reaction,
                Cost::Legendary(1),
                Cost::Legendary(2),
                Cost::Legendary(3),
                Cost::Lair,
            ];
            let limits = [
                Cost::Recharge(6),
                Cost::Recharge(5),
                Cost::Recharge(4),
                Cost::RechargeChance(0.5),
                Cost::PerDay(1.into()),
                Cost::PerRest(1.into()),
                Cost::OncePerTurn,
            ];
            match (index, &mut limit) {
                (0, _) => fields::choice(ui, name, &mut time, times.map(Some).into_iter().chain([None]), |it| {
                    cost_name(it.as_ref(), "No action")
                }),
                (1, _) => fields::choice(ui, name, &mut limit, [None].into_iter().chain(limits.map(Some)), |it| {
                    cost_name(it.as_ref(), "None")
                }),
                (_, Some(Cost::PerDay(uses) | Cost::PerRest(uses))) => formula(ui, name, uses, kit.variables),
                (_, Some(Cost::RechargeChance(chance))) => {
                    let read =
                        |text: &str| fields::read_whole(text, &(0..=100_u8)).map(|percent| f32::from(percent) / 100.0);
                    fields::parsed(ui, name, chance, |chance| (100.0 * chance).round().to_string(), read)
                }
                _ => false,
            };
        },
    );
    if (&time, &limit) == (&before.0, &before.1) {
        return;
    }
    match time {
        Some(Cost::Reaction) => ability.on = ability.on.or(Some(Occasion::Damaged)),
        Some(_) => ability.on = None,
        None => {}
    }
    let others = ability.cost.iter().enumerate().filter(|&(index, cost)| !is_time(cost) && Some(index) != limit_at);
    ability.cost = time.into_iter().chain(limit).chain(others.map(|(_, cost)| cost.clone())).collect();
}

fn cost_name(cost: Option<&Cost>, none: &str) -> String {
    match cost {
        None => none.to_owned(),
        Some(Cost::Action) => "An action".to_owned(),
        Some(Cost::Bonus) => "A bonus action".to_owned(),
        Some(Cost::Reaction) => "A reaction".to_owned(),
        Some(Cost::Legendary(points)) => crate::text::counted(*points, "legendary action"),
        Some(Cost::Lair) => "The lair's action".to_owned(),
        Some(Cost::Recharge(6..)) => "Recharge 6".to_owned(),
        Some(Cost::Recharge(face)) => format!("Recharge {face}–6"),
        Some(Cost::RechargeChance(_)) => "Recharge by chance".to_owned(),
        Some(Cost::PerDay(_)) => "Uses a day".to_owned(),
        Some(Cost::PerRest(_)) => "Uses between rests".to_owned(),
        Some(Cost::OncePerRound) => "Once a round".to_owned(),
        Some(Cost::OncePerTurn) => "Once a turn".to_owned(),
        Some(Cost::Slot | Cost::SlotUpTo(_)) => "A spell slot".to_owned(),
        Some(Cost::Pool { name, .. }) => name.clone(),
    }
}

fn aim(ui: &mut Ui, ability: &mut Ability, kit: Kit) {
    let enemy = |range, area| Target { area, ..Target::enemy(range) };
    let of = |who| Target { who, ..Target::default() };
    let options = [
        enemy(None, None),
        enemy(Some(60), None),
        enemy(None, Some(Area::Cone(15))),
        enemy(None, Some(Area::Line(30))),
        enemy(Some(60), Some(Area::Radius(20))),
        enemy(Some(60), Some(Area::Cube(20))),
        enemy(Some(60), Some(Area::SquareFeet(300))),
        of(Who::Engaged),
        of(Who::Ally),
        of(Who::Me),
        of(Who::Other),
    ];
    let is_trigger = ability.on.is_some();
    let kind = |target: &Target| match (target.area, target.who) {
        (Some(Area::Cone(_)), _) => "A cone".to_owned(),
        (Some(Area::Line(_)), _) => "A line".to_owned(),
        (Some(Area::Radius(_)), _) => "A sphere".to_owned(),
        (Some(Area::Emanation(_)), _) => "An emanation".to_owned(),
        (Some(Area::Cube(_)), _) => "A cube".to_owned(),
        (Some(Area::SquareFeet(_)), _) => "Any area".to_owned(),
        (None, Who::Enemy) => if target.range.is_some() { "One enemy, ranged" } else { "One enemy, melee" }.to_owned(),
        (None, Who::Other) => if is_trigger { "The other creature" } else { "Itself" }.to_owned(),
        (None, who) => capitalised(who.name()),
    };
    let (target, mut picked) = (&mut ability.target, None);
    let size = target.area.map(|area| {
        if let Area::SquareFeet(_) = area {
            "Square feet"
        } else if let Area::Radius(_) = area {
            "Radius, feet"
        } else {
            "Size, feet"
        }
    });
    let mut to_hit = if let (None, [Effect::Attack(attack)]) = (ability.on, &mut ability.effects[..]) {
        Some(&mut attack.bonus)
    } else {
        None
    };
    let labels = ["Aimed at"].into_iter().chain(size).chain(target.range.map(|_| "Range, feet"));
    let labels: Vec<_> = labels.chain(to_hit.as_ref().map(|_| "To hit")).collect();
    row(ui, &labels, |ui, index, name| match (index, &mut target.area, &mut target.range) {
        (0, ..) => {
            let mut chosen = kind(target);
            let offered = options.iter().filter(|option| is_trigger || option.who != Who::Other).map(kind);
            if fields::choice(ui, name, &mut chosen, offered, String::clone) {
                picked = options.iter().find(|option| kind(option) == chosen);
            }
        }
        _ if name == "To hit" => to_hit.iter_mut().for_each(|bonus| _ = formula(ui, name, bonus, kit.variables)),
        (1, Some(Area::SquareFeet(size)), _) => _ = fields::whole(ui, name, size, 0..=1_000_000_000),
        (1, Some(Area::Cone(feet) | Area::Line(feet) | Area::Radius(feet) | Area::Cube(feet)), _)
        | (.., Some(feet)) => _ = fields::whole(ui, name, feet, 0..=10_000),
        _ => {}
    });
    if let Some(picked) = picked {
        (target.who, target.range, target.area) = (picked.who, picked.range, picked.area);
        match (picked.area, ability.note.as_str()) {
            (Some(_), "") => (ability.fidelity, ability.note) = (Fidelity::Approximate, AREA_NOTE.to_owned()),
            (None, AREA_NOTE) => (ability.fidelity, ability.note) = (Fidelity::Exact, String::new()),
            _ => {}
        }
    }
}

/// The ability's own text, and a line for what the forms have no field for.
fn words(ui: &mut Ui, ability: &mut Ability, kit: Kit) {
    let checks: Vec<_> = ability.requires.iter().chain(&ability.target.filter).cloned().collect();
    if !checks.is_empty() {
        let (_, cleared) = split(
            ui,
            24.0,
            |ui| widgets::clipped(ui, theme::small(format!("Only if {}.", describe_checks(&checks)))),
            |ui| icon_button(ui, icons::X, "Drop this requirement").clicked(),
        );
        if cleared {
            (ability.requires, ability.target.filter) = (Vec::new(), Vec::new());
        }
    }
    let unshown = Ability { modifiers: ability.modifiers.clone(), parts: ability.parts.clone(), ..Ability::default() };
    let unshown = Describer(kit.variables).mechanics(&unshown);
    if !unshown.is_empty() {
        ui.label(theme::small(format!("Also, kept as it is: {unshown}")));
    }
    let is_words_only =
        ability.effects.is_empty() && unshown.is_empty() && (ability.cost.is_empty() || !ability.is_played());
    let id = ui.make_persistent_id("own words");
    let has_words = is_words_only || !ability.text.is_empty() || ui.data(|data| data.get_temp(id).unwrap_or(false));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if matches!(ability.effects.first(), Some(Effect::Attack(_))) {
            fields::chips(
                ui,
                "This attack is",
                &mut ability.tags,
                Set::of([Tag::Magical, Tag::Silvered, Tag::Adamantine]),
            );
        }
        if !has_words && chip(ui, "Use your own words", false).clicked() {
            ui.data_mut(|data| data.insert_temp(id, true));
        }
    });
    if has_words {
        let field = fields::paragraph(ui, "Description", &mut ability.text, "What the stat block should say", 2);
        let stays_open = field.has_focus() || !field.lost_focus() && ability.text.is_empty();
        ui.data_mut(|data| data.insert_temp(id, stays_open));
    }

    if is_words_only && !ability.is_played() {
        let mut matters = ability.fidelity == Fidelity::NotSimulated;
        ui.checkbox(&mut matters, "It matters in a fight, so reports list it as not simulated");
        ability.fidelity = if matters { Fidelity::NotSimulated } else { Fidelity::NoCombatEffect };
    }
}
