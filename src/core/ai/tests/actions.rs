//! Flying, hiding, readying, first aid and other uses of a turn.

use super::*;

#[test]
fn a_flyer_that_can_shoot_keeps_out_of_reach() {
    let mut encounter = lineup(&["Barbarian 3", "Paladin 3", "Monk 3", "Fighter 3"], &[("Manticore", 2)]);
    let in_the_air = played(&encounter).win_rate;
    encounter.groups[4].staging.grounded = true;
    assert!(played(&encounter).win_rate > in_the_air + 0.1);
}

#[test]
fn nothing_is_spent_on_a_foe_that_is_known_to_be_immune() {
    let report = played(&lineup(&["Fighter 3", "Wizard 5"], &[("Werewolf", 2)]));
    assert_eq!(uses(&report.combatants[0], "Action Surge"), 0.0);
}

#[test]
fn heroes_without_fire_burn_a_troll_with_a_torch() {
    let report = played(&lineup(&["Fighter 5", "Barbarian 5", "Rogue 5"], &[("Troll", 2)]));
    assert!(report.team(Side::Heroes).map(|hero| uses(hero, "Torch")).sum::<f64>() > 0.5);
}

#[test]
fn trolls_are_burnt_rather_than_dropped_again_and_again() {
    let encounter = lineup(&["Rogue 17", "Barbarian 17", "Ranger 17", "Cleric 17"], &[("Troll", 6)]);
    assert!(played(&encounter).win_rate > 0.9);
}

#[test]
fn heroes_without_a_healer_give_first_aid() {
    let report = played(&lineup(&["Fighter 2", "Barbarian 2", "Rogue 2", "Monk 2"], &[("Ogre", 3)]));
    assert!(report.team(Side::Heroes).any(|hero| uses(hero, "First Aid") > 0.0));
}

#[test]
fn nobody_stops_for_first_aid_when_one_blow_would_end_the_fight() {
    let simulation = simulation(&lineup(&["Fighter 6", "Wizard 6", "Rogue 6"], &[("Veteran", 1), ("Owlbear", 3)]));
    let (plan, mut aids) = (&simulation.plan, 0);
    for events in (0..150).map(|index| simulation.replay(index).events) {
        let mut foes_hp = Vec::from_iter(plan.sides[Side::Monsters.index()].into_iter().map(|it| (it, f32::MAX)));
        for event in events {
            match event {
                Event::Damage { target, hp, .. } => {
                    foes_hp.iter_mut().filter(|it| it.0 == target).for_each(|it| it.1 = hp)
                }
                Event::Used { what, .. } if plan[plan[what].name] == "First Aid" => {
                    assert!(foes_hp.iter().map(|it| it.1).sum::<f32>() > 3.0);
                    aids += 1;
                }
                _ => {}
            }
        }
    }
    assert!(aids > 5, "{aids}");
}

#[test]
fn one_whom_nobody_sees_does_not_trouble_to_hide() {
    let hides = |light| {
        let mut encounter = lineup(&["Fighter 3"], &[("Goblin", 3)]);
        encounter.groups[1].line = Line::Back;
        (encounter.room.light, Arc::make_mut(&mut encounter.groups[0].creature).habits.never) =
            (light, vec!["Light a Torch".into()]);
        uses(&played(&encounter).combatants[1], "Hide")
    };
    assert!(hides(Light::Bright) > 0.0 && hides(Light::Dark) == 0.0);
}

#[test]
fn a_spy_without_a_bow_dashes_to_the_fight_and_does_not_hide() {
    let mut encounter = lineup(&["Commoner"], &[("Spy", 1)]);
    (encounter.groups[0].line, encounter.groups[1].line) = (Line::Front, Line::Back);
    Arc::make_mut(&mut encounter.groups[1].creature).abilities.retain(|it| it.name != "Hand Crossbow");
    assert_eq!(uses(&played(&encounter).combatants[1], "Hide"), 0.0);
}

#[test]
fn a_slowed_rogue_does_not_hide_in_place_of_shooting() {
    let (plan, events) = replayed(&lineup(&["Druid 10", "Rogue 10", "Fighter 10"], &[("Stone Golem", 2)]), 40);
    let has = |turn: &[Event], name: &str| {
        turn.iter().any(|event| matches!(*event, Event::Used { what, .. } if plan[plan[what].name] == name))
    };
    assert!(has(&events, "Slow"));
    let acts = |turn: &[Event]| turn.iter().filter(|event| matches!(event, Event::Decided(_))).count() > 1;
    assert!(turns(&events).filter(|turn| has(turn, "Supreme Sneak")).all(acts));
}

#[test]
fn a_blow_that_burns_its_maker_is_worth_less() {
    let worth = |is_hot: bool| {
        let mut encounter = lineup(&["Fighter 1"], &[("Azer", 1)]);
        Arc::make_mut(&mut encounter.groups[1].creature).abilities.retain(|it| is_hot || it.name != "Heated Body");
        let plan = Plan::compile(&encounter, bundled_content(), DamageMode::Rolled).unwrap();
        let (ai, view) = (Ai::new(&plan), View { plan: &plan, state: &plan.start });
        let sword = &plan[view.profile(Seat::FIRST).melee_weapons[0]];
        ai.chooser(view, Seat::FIRST, 0).worth_on(sword, Seat::new(1)).total()
    };
    assert!(worth(true) < worth(false) - 0.5);
}

#[test]
fn a_crocodile_with_the_fallen_in_its_jaws_still_lashes_out() {
    let (plan, events) = replayed(&lineup(&["Wizard 5", "Barbarian 9"], &[("Giant Crocodile", 2)]), 100);
    let dodges = |event: &Event| matches!(*event, Event::Manoeuvre { seat, what: Manoeuvre::Dodge } if !plan.party.contains(seat));
    assert!(!events.iter().any(dodges));
}

#[test]
fn nobody_runs_after_a_flyer_or_hides_from_blindsight_or_surges_with_javelins_at_once() {
    let encounter = lineup(&["Monk 5", "Rogue 5", "Fighter 5", "Fighter 5 (2024)"], &[("Young Green Dragon", 1)]);
    let (plan, events) = replayed(&encounter, 40);
    let is_used = |events: &[Event], name: &str| {
        events.iter().any(|event| matches!(*event, Event::Used { what, .. } if plan[plan[what].name] == name))
    };
    let first_rounds = events.split(|event| matches!(event, Event::Round(1))).skip(1);
    let first_turns = Vec::from_iter(first_rounds.filter_map(|fight| turns(fight).nth(1)).flatten().copied());
    assert!(is_used(&first_turns, "Extra Attack") && !is_used(&events, "Hide"));
    assert!(!is_used(&first_turns, "Step of the Wind") && !is_used(&first_turns, "Action Surge"));
}

#[test]
fn nobody_readies_an_attack_against_a_foe_who_is_caged() {
    let simulation = simulation(&lineup(&["Bard 14", "Paladin 14"], &[("Bone Devil", 1)]));
    let (plan, ai, [paladin, devil]) = (&simulation.plan, Ai::new(&simulation.plan), [1, 2].map(Seat::new));
    let status_of = |seat: Seat, name: &str| {
        let mut moves = plan[plan[seat].profile].moveset.moves().map(|id| &plan[id]);
        moves.find(|it| plan[it.name] == name).unwrap().ops[0].status().unwrap()
    };
    let worth_of_readying = |state: &State| {
        let valuer = ai.valuer(View { plan, state }, paladin);
        valuer.of_new_status(status_of(paladin, "Ready an Attack"), paladin, paladin, Economy::Action)
    };
    let mut state = State::with_everyone_fresh(plan);
    assert!(worth_of_readying(&state) > 0.0);
    state.suppose_status(plan, devil, status_of(Seat::FIRST, "Forcecage"));
    assert_eq!(worth_of_readying(&state), 0.0);
}
