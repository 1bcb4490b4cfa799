//! What a new ability starts as.

use super::kit::{damage, dice};
use crate::core::model::{
    Ability, Area, Attack, Cast, Check, Cost, DamageType, Effect, Fact, Fidelity, Modifier, Save, Score, Target, Use,
    Who,
};

pub const AREA_NOTE: &str = "It catches a number of enemies that fits its size, and no allies.";

pub fn plain_attack(name: &str) -> Ability {
    let attack = Attack::new(4.into(), vec![damage("1d6 + 2", DamageType::Slashing)]);
    Ability {
        cost: vec![Cost::Action],
        target: Target::enemy(None),
        effects: vec![Effect::Attack(attack)],
        ..Ability::named(name)
    }
}

fn area_effect(name: &str, cost: Vec<Cost>) -> Ability {
    let save = Save { half: true, ..Save::new(Score::Dex, 13.into(), vec![damage("4d6", DamageType::Fire)]) };
    let effects = vec![Effect::Save(save)];
    over_an_area(Ability { cost, effects, ..Ability::named(name) }, Area::Cone(15))
}

pub fn over_an_area(ability: Ability, area: Area) -> Ability {
    let target = Target { who: Who::Enemy, area: Some(area), ..ability.target };
    Ability { fidelity: Fidelity::Approximate, note: AREA_NOTE.to_owned(), target, ..ability }
}

/// What can be added, under its name in the menu. The first few have buttons of their own.
pub fn templates(first_attack: Option<&str>) -> Vec<(&'static str, Ability)> {
    let uses =
        |times: i32| vec![Effect::Use(Use::new(first_attack.map(str::to_owned).into_iter().collect(), times.into()))];
    let off_hand =
        Ability { cost: vec![Cost::Bonus], requires: vec![Check::Is(Fact::Attacked)], ..plain_attack("Off Hand") };
    let casts = vec![Cast { spell: "Fireball".to_owned(), dc: Some(15.into()), ..Cast::default() }];
    let wand = Ability { cost: vec![Cost::PerDay(3.into())], casts, ..Ability::named("Stored Spell") };
    let blink =
        Ability { cost: vec![Cost::Bonus], effects: vec![Effect::Teleport(30)], ..Ability::named("Blink Step") };
    let target = Target { who: Who::Ally, ..Target::default() };
    let healing = Ability {
        cost: vec![Cost::Action, Cost::PerDay(3.into())],
        target,
        effects: vec![Effect::Heal(dice("2d8 + 2"))],
        ..Ability::named("Healing Touch")
    };
    vec![
        ("Attack", plain_attack("Attack")),
        ("Multiattack", Ability { cost: vec![Cost::Action], effects: uses(2), ..Ability::named("Multiattack") }),
        ("Area effect", area_effect("Breath", vec![Cost::Action, Cost::Recharge(5)])),
        ("Off-hand attack", off_hand),
        ("Healing", healing),
        ("A spell with separate uses", wand),
        ("Teleport", blink),
        ("A standing bonus", Ability { modifiers: vec![Modifier::Ac(1.into())], ..Ability::named("Ward") }),
        (
            "Legendary attack",
            Ability { cost: vec![Cost::Legendary(1)], effects: uses(1), ..Ability::named("Legendary Attack") },
        ),
        ("Legendary area effect", area_effect("Shockwave", vec![Cost::Legendary(2)])),
        ("Lair action", area_effect("Eruption", vec![Cost::Lair])),
        ("Trait in words only", Ability { fidelity: Fidelity::NotSimulated, ..Ability::named("Trait") }),
    ]
}
