//! Which spells are cast, and with which slots.

use super::*;

#[test]
fn a_spell_that_is_all_or_nothing_is_not_cast_into_legendary_resistance() {
    let wizard = &played(&party(13, &[("Adult Red Dragon", 1)])).combatants[2];
    assert!(uses(wizard, "Disintegrate") < 0.2, "{:?}", wizard.spells_cast);
}

#[test]
fn a_spell_that_legendary_resistance_undoes_makes_its_caster_no_greater_a_threat() {
    let threat = |knows_it: bool| {
        let mut encounter = lineup(&["Wizard 13"], &[("Adult Red Dragon", 1)]);
        let never = if knows_it { Vec::new() } else { vec!["Disintegrate".into()] };
        Arc::make_mut(&mut encounter.groups[0].creature).habits.never = never;
        let plan = Plan::compile(&encounter, bundled_content(), DamageMode::Rolled).unwrap();
        Ai::new(&plan).estimates.of(plan[Seat::FIRST].profile).threat
    };
    assert_eq!(threat(true), threat(false));
}

#[test]
fn what_a_feature_adds_to_a_spell_counts_towards_its_worth() {
    let fireball = |wizard: &str| {
        let plan =
            Plan::compile(&lineup(&[wizard], &[("Hill Giant", 1)]), bundled_content(), DamageMode::Rolled).unwrap();
        let what =
            plan.tables.moves.iter().find(|it| plan[it.name] == "Fireball" && it.spell_level == Some(3)).unwrap();
        Ai::new(&plan).estimates.potential(what.id).damage
    };
    // Empowered Evocation comes at level 10, and the DC stays as it was.
    assert!(fireball("Wizard 10") > fireball("Wizard 9") + 3.0);
}

#[test]
fn a_paladin_makes_its_weapon_magical_against_a_golem() {
    let paladin = &played(&lineup(&["Paladin 4"], &[("Flesh Golem", 1)])).combatants[0];
    assert!(uses(paladin, "Sacred Weapon") > 0.5, "{:?}", paladin.uses);
}

#[test]
fn sleep_is_not_cast_on_those_with_more_hit_points_than_it_covers() {
    let (plan, events) = replayed(&lineup(&["Wizard 1", "Bard 1"], &[("Ogre", 2)]), 30);
    let is_sleep = |event: &Event| matches!(*event, Event::Used { what, .. } if plan[plan[what].name] == "Sleep");
    let first_rounds = events.split(|event| matches!(event, Event::Round(1))).skip(1);
    let first_turns = first_rounds.flat_map(|fight| turns(fight).take(2));
    assert!(!first_turns.flatten().any(is_sleep));
}

#[test]
fn what_grows_from_the_ground_is_not_cast_at_flyers() {
    let spells = |is_grounded| {
        let mut encounter = lineup(&["Druid 4", "Fighter 4"], &[("Manticore", 2)]);
        encounter.groups[2].staging.grounded = is_grounded;
        let (plan, events) = replayed(&encounter, 40);
        let first_rounds = events.split(|event| matches!(event, Event::Round(1))).skip(1);
        let from_the_ground = |event: &&Event| matches!(**event, Event::Used { what, .. } if ["Spike Growth", "Entangle"].contains(&&*plan[plan[what].name]));
        first_rounds.filter_map(|fight| turns(fight).nth(1)).flatten().filter(from_the_ground).count()
    };
    assert!(spells(true) > 0 && spells(false) == 0);
}

#[test]
fn beasts_that_are_unhurt_are_not_sent_away_to_conjure_others() {
    let (plan, events) = replayed(&lineup(&["Ranger 11", "Fighter 11"], &[("Frost Giant", 2)]), 30);
    let (mut hurt, mut conjurings) = (true, 0);
    for event in events {
        match event {
            Event::Round(1) | Event::Concentration { kept: false, .. } => hurt = true,
            Event::Damage { target, .. } if plan[target].owner == Seat::FIRST => hurt = true,
            Event::Used { what, .. } if plan[plan[what].name] == "Conjure Animals" => {
                assert!(std::mem::replace(&mut hurt, false));
                conjurings += 1;
            }
            _ => {}
        }
    }
    assert!(conjurings > 10);
}

#[test]
fn beasts_are_conjured_to_take_the_blows_of_foes_who_hit_hard_and_pick_at_random() {
    let encounter = lineup(&["Ranger 10", "Rogue 10", "Paladin 10"], &[("Remorhaz", 2)]);
    assert!(uses(&played(&encounter).combatants[0], "Conjure Animals") > 0.5);
}

#[test]
fn the_highest_slots_are_not_spent_on_a_healing_word() {
    let heroes = ["Wizard 18", "Barbarian 18", "Cleric 18", "Monk 18"];
    let (plan, events) = replayed(&lineup(&heroes, &[("Balor", 1), ("Marilith", 1), ("Vrock", 2)]), 100);
    let levels = Vec::from_iter(events.iter().filter_map(|event| match *event {
        Event::Used { what, .. } if plan[plan[what].name] == "Healing Word" => plan[what].spell_level,
        _ => None,
    }));
    let highest = levels.iter().filter(|&&level| level >= 8).count();
    assert!(levels.len() > 20 && highest * 20 < levels.len(), "{levels:?}");
}

#[test]
fn slots_are_not_saved_while_a_friend_is_one_blow_from_dropping() {
    let simulation = simulation(&party(12, &[("Hill Giant", 1)]));
    let (plan, ai) = (&simulation.plan, Ai::new(&simulation.plan));
    let thrift = |hp: Option<f32>| {
        let mut state = State::with_everyone_fresh(plan);
        state[Seat::FIRST].hp = hp.unwrap_or(state[Seat::FIRST].hp);
        ai.valuer(View { plan, state: &state }, Seat::new(2)).outlook.thrift
    };
    assert!(thrift(None) > 2.0 && thrift(Some(5.0)) == 1.0);
}
