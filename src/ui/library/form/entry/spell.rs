//! A spell: its level, what it does, concentration and upcasting.

use eframe::egui::Ui;

use super::super::kit::{Kit, change, condition, damage, dice, each_effect, granting, trigger};
use super::super::templates::over_an_area;
use super::super::upcasting::{self, Growth};
use super::super::{abilities, row, spells};
use crate::core::model::{
    Ability, Area, Attack, Catalog, Condition, Cost, DamageType, Effect, Flaw, Modifier, Occasion, Save, School, Score,
    Spell, Status, Target, Until, Who, Word, is_named,
};
use crate::text::capitalised;
use crate::ui::widgets::{self, chip, fields};

const CONCENTRATION: &str = "Concentration";

pub fn newcomer() -> Spell {
    let mut spell = Spell {
        level: 1,
        school: Some(School::Evocation),
        classes: vec!["wizard".to_owned()],
        range: String::new(),
        duration: "Instant".to_owned(),
        save: None,
        ritual: false,
        aliases: Vec::new(),
        ability: patterns().swap_remove(0).1,
    };
    (spell.range, spell.save) = (range_of(&spell.ability.target), first_save(&spell.ability));
    spell
}

/// They are written for a slot of 1st level.
pub fn patterns() -> Vec<(&'static str, Ability)> {
    let cast = |target, effect| Ability {
        cost: vec![Cost::Action, Cost::Slot],
        target,
        effects: vec![effect],
        ..Ability::default()
    };
    let save = |of, half, fail| Effect::Save(Save { half, ..Save::new(of, dice("spell_dc"), vec![fail]) });
    let attack = |amount, kind| Effect::Attack(Attack::new(dice("spell_attack"), vec![damage(amount, kind)]));
    let (enemy, ally) = (Target::enemy(Some(60)), Target { who: Who::Ally, ..Target::default() });
    let minute = || vec![Until::Concentration, Until::Rounds(10)];
    let blast = cast(enemy.clone(), save(Score::Dex, true, damage("(slot+2)d6", DamageType::Fire)));
    let hold = condition(Condition::Frightened, [minute(), vec![Until::SaveEnds]].concat());
    let pulse = trigger(Occasion::TurnStart, vec![save(Score::Con, true, damage("(slot)d6", DamageType::Radiant))]);
    let pulse = Ability { target: Target { area: Some(Area::Emanation(10)), ..Target::enemy(None) }, ..pulse };
    let mut aura = over_an_area(cast(Target::enemy(None), pulse.effects[0].clone()), Area::Emanation(10));
    aura.effects.push(Effect::Myself(vec![granting(pulse)]));
    set_concentration(&mut aura, true, &[]);
    let rays = Target { shots: Some(dice("slot+1")), ..enemy.clone() };
    let step = Ability { cost: vec![Cost::Bonus, Cost::Slot], ..cast(Target::default(), Effect::Teleport(30)) };
    vec![
        ("Damage over an area", over_an_area(blast, Area::Radius(10))),
        ("A spell attack", cast(enemy.clone(), attack("(slot+2)d8", DamageType::Lightning))),
        ("Several rays", cast(rays, attack("1d10", DamageType::Radiant))),
        ("A save or a condition", cast(enemy, save(Score::Wis, false, hold))),
        ("Healing", cast(ally.clone(), Effect::Heal(dice("(slot)d8+spell_mod")))),
        ("A ward or a blessing", cast(ally, change(Modifier::Ac(2.into()), minute()))),
        ("An aura", aura),
        ("A teleport", step),
    ]
}

pub fn identity(ui: &mut Ui, spell: &mut Spell, offer: Catalog) {
    let level = spell.level;
    row(ui, &["Level", "School"], |ui, index, name| match index {
        0 => _ = fields::choice(ui, name, &mut spell.level, 0..=9, |&level| capitalised(&spells::level_name(level))),
        _ => {
            let show = |school: &Option<School>| capitalised(school.map_or("none", Word::name));
            fields::choice(ui, name, &mut spell.school, School::ALL.iter().copied().map(Some), show);
        }
    });
    if spell.level != level {
        move_to_level(&mut spell.ability, level, spell.level);
    }
    fields::labelled(ui, "Classes that can learn it", |ui| {
        widgets::chip_row(ui, |ui| {
            for class in offer.classes().filter(|class| class.magic.is_some()) {
                let is_of = spell.is_of(&class.name);
                if chip(ui, &class.name, is_of).accessible_name(format!("For the {}", class.name)).clicked() {
                    spell.classes.retain(|name| !is_named(name, &class.name));
                    spell.classes.extend((!is_of).then(|| class.name.to_lowercase()));
                }
            }
        });
    });
}

/// It keeps its dice, and grows as before from the new level. Only a cantrip takes no slot.
fn move_to_level(ability: &mut Ability, from: u8, to: u8) {
    let moved = |formula: &mut _| upcasting::move_to(formula, Growth::of_level(from), Growth::of_level(to));
    [&mut ability.target.count, &mut ability.target.shots, &mut ability.target.hp_pool]
        .into_iter()
        .flatten()
        .for_each(moved);
    each_effect(ability, &mut |effect| match effect {
        Effect::Damage(damage) | Effect::AddDamage(damage) => moved(&mut damage.amount),
        Effect::Heal(amount) | Effect::TempHp(amount) => moved(amount),
        _ => {}
    });
    if (from == 0) != (to == 0) {
        ability.cost.retain(|cost| *cost != Cost::Slot);
        ability.cost.extend((to > 0).then_some(Cost::Slot));
    }
}

pub fn mechanics(ui: &mut Ui, spell: &mut Spell, kit: Kit, flaw: Option<&Flaw>) {
    let before = spell.ability.clone();
    let (mut concentrates, mut is_switched) = (spell.duration.starts_with(CONCENTRATION), false);
    ui.horizontal_wrapped(|ui| {
        is_switched = ui.checkbox(&mut concentrates, CONCENTRATION).changed();
        ui.checkbox(&mut spell.ritual, "Ritual");
        if super::start_from(ui, &mut spell.ability, patterns()) {
            move_to_level(&mut spell.ability, 1, spell.level);
            concentrates = statuses(&spell.ability).iter().any(|it| it.until.contains(&Until::Concentration));
            is_switched = true;
        }
    });
    flaw.iter().for_each(|flaw| widgets::problem(ui, &capitalised(&flaw.cause)));
    if spell.ability.is_played() {
        abilities::mechanics(ui, &mut spell.ability, kit);
    }
    if is_switched || spell.ability != before {
        follow_edit(spell, &before, (concentrates, is_switched), kit);
    }
}

/// Brings concentration, and what is only for people to read, in line with what the spell now does.
fn follow_edit(spell: &mut Spell, before: &Ability, (concentrates, is_switched): (bool, bool), kit: Kit) {
    let earlier = statuses(before);
    if is_switched {
        set_concentration(&mut spell.ability, concentrates, &[]);
    } else if concentrates && statuses(&spell.ability).len() > earlier.len() {
        set_concentration(&mut spell.ability, true, &earlier);
    }
    let rounds = |statuses: &[Status]| {
        let rounds = |until: &Until| if let Until::Rounds(rounds) = until { Some(*rounds) } else { None };
        statuses.iter().map(|status| status.until.iter().find_map(rounds).unwrap_or(1)).max()
    };
    let lasts = rounds(&statuses(&spell.ability));
    if is_switched || lasts != rounds(&earlier) {
        let time = lasts.map(|rounds| kit.describer().endings(&[Until::Rounds(rounds)]));
        spell.duration = match (concentrates, time) {
            (true, Some(time)) => format!("{CONCENTRATION}, {time}"),
            (true, None) => CONCENTRATION.to_owned(),
            (false, time) => time.unwrap_or_else(|| "Instant".to_owned()),
        };
    }
    if range_of(&spell.ability.target) != range_of(&before.target) {
        spell.range = range_of(&spell.ability.target);
    }
    if first_save(&spell.ability) != first_save(before) {
        spell.save = first_save(&spell.ability);
    }
}

fn statuses(ability: &Ability) -> Vec<Status> {
    let mut found = Vec::new();
    each_effect(&mut ability.clone(), &mut |effect| {
        if let Effect::Apply(status) = effect {
            found.push(Status::clone(status));
        }
    });
    found
}

/// Falling prone, which lasts no set time, does not hang on it.
fn set_concentration(ability: &mut Ability, concentrates: bool, left_alone: &[Status]) {
    each_effect(ability, &mut |effect| {
        if let Effect::Apply(status) = effect
            && !left_alone.contains(status)
            && !status.conditions.contains(Condition::Prone)
        {
            status.until.retain(|until| *until != Until::Concentration);
            status.until.splice(..0, concentrates.then_some(Until::Concentration));
        }
    });
}

fn range_of(target: &Target) -> String {
    match (target.range, target.area, target.who) {
        (Some(feet), ..) => format!("{feet} ft"),
        (_, Some(_), _) | (.., Who::Me | Who::Other | Who::Engaged) => "Self".to_owned(),
        _ => "Touch".to_owned(),
    }
}

fn first_save(ability: &Ability) -> Option<Score> {
    ability.effects.iter().find_map(|effect| if let Effect::Save(save) = effect { Some(save.of) } else { None })
}

pub fn words(ui: &mut Ui, spell: &mut Spell) {
    row(ui, &["Range, in words", "Duration, in words"], |ui, index, name| {
        fields::text(ui, name, if index == 0 { &mut spell.range } else { &mut spell.duration }, "");
    });
}
