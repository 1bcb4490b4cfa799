//! The game master's style, the players' skill and a creature's habits.

use super::*;

fn with_habits(mut encounter: Encounter, hero: usize, habits: Habits) -> Report {
    Arc::make_mut(&mut encounter.groups[hero].creature).habits = habits;
    played(&encounter)
}

#[test]
fn a_ruthless_game_master_kills_more_heroes() {
    let deaths = [GmStyle::Gentle, GmStyle::Fair, GmStyle::Ruthless]
        .map(|gm| played(&Encounter { gm, ..party(10, &[("Adult Black Dragon", 1)]) }).any_death_rate);
    assert!(deaths[0].max(deaths[1]) + 0.1 < deaths[2], "{deaths:?}");
}

#[test]
fn the_dying_are_attacked_never_by_a_gentle_game_master_and_seldom_by_a_fair_one() {
    let blows = |gm| {
        let mut encounter = Encounter { gm, ..party(4, &[("Veteran", 4)]) };
        Arc::make_mut(&mut encounter.groups[4].creature).strategy = 8;
        let simulation = simulation(&encounter);
        let events = (0..50).flat_map(|index| simulation.replay(index).events);
        events.filter(|event| matches!(event, Event::Slipping { .. })).count()
    };
    let [gentle, fair, ruthless] = [GmStyle::Gentle, GmStyle::Fair, GmStyle::Ruthless].map(blows);
    assert!(gentle == 0 && fair < ruthless / 2, "{gentle}, {fair} and {ruthless}");
}

#[test]
fn a_prisoner_is_struck_at_once_only_by_a_ruthless_game_master() {
    let failures = |gm| {
        let mut encounter = Encounter { gm, ..party(5, &[("Cultist", 6)]) };
        let staging = &mut encounter.add(Side::Heroes, Arc::clone(bundled_creature("Commoner").unwrap()), 1).staging;
        (staging.occupation, staging.is_goal) = (Some(Occupation::Bound), true);
        1.0 - played(&encounter).win_rate
    };
    assert!(failures(GmStyle::Fair) == 0.0 && failures(GmStyle::Ruthless) > 0.5);
}

#[test]
fn sharp_players_beat_new_ones() {
    let [new, sharp] = [Players::New, Players::Sharp]
        .map(|players| played(&Encounter { players, ..party(5, &[("Mage", 1), ("Ogre", 4)]) }).win_rate);
    assert!(sharp > new + 0.05, "{new} and {sharp}");
}

#[test]
fn habits_are_kept() {
    let wizard = |habits| with_habits(party(5, &[("Ogre", 4)]), 2, habits).combatants.swap_remove(2);
    let slots = |spending| wizard(Habits { spending, ..Habits::default() }).resources_spent.values().sum::<f64>();
    assert!(uses(&wizard(Habits::default()), "Fireball") > 0.5);
    assert_eq!(uses(&wizard(Habits { never: vec!["fireball".into()], ..Habits::default() }), "Fireball"), 0.0);
    assert!(
        uses(&wizard(Habits { opens_with: Some("Magic Missile".into()), ..Habits::default() }), "Magic Missile") > 0.9
    );
    assert!(slots(Spending::Hoards) < slots(Spending::Sensibly) && slots(Spending::Sensibly) < slots(Spending::Freely));
}

#[test]
fn a_fighter_who_prefers_range_throws() {
    let sword_blows = |prefers| {
        uses(
            &with_habits(party(5, &[("Ogre", 4)]), 0, Habits { prefers, ..Habits::default() }).combatants[0],
            "Great Weapon Fighting",
        )
    };
    assert!(sword_blows(Some(Preference::Range)) < sword_blows(None) / 2.0);
}

#[test]
fn a_multiattack_leaves_out_what_is_never_used() {
    let encounter = &mut party(5, &[("Troll", 2)]);
    Arc::make_mut(&mut encounter.groups[4].creature).habits.never = vec!["Bite".into()];
    let simulation = simulation(encounter);
    let attacks = |name: &str| {
        let is_it = |event: &&Event| matches!(event, Event::Attack { what, .. } if simulation.plan[simulation.plan[*what].name] == name);
        simulation.replay(0).events.iter().filter(is_it).count()
    };
    assert!(attacks("Claw") > 0 && attacks("Bite") == 0);
}

#[test]
fn a_hero_who_changes_sides_is_not_bound_by_the_partys_plan() {
    let simulation = simulation(&lineup(&["Wizard 5", "Fighter 5"], &[("Ogre", 1)]));
    let (plan, wizard) = (&simulation.plan, Seat::FIRST);
    let creature = plan[wizard].profile;
    let fireball = plan[creature].moveset.moves().map(|id| &plan[id]).find(|it| plan[it.name] == "Fireball").unwrap();
    let mut ai = Ai::new(plan);
    ai.adopt(plan, Idea::LeaveOut { creature, ability: fireball.name });
    let casts_it = |side| {
        let mut state = plan.start.clone();
        state[wizard].side = side;
        ai.policy_of(View { plan, state: &state }, wizard).for_move(fireball.id).factor > 0.0
    };
    assert_eq!([Side::Heroes, Side::Monsters].map(casts_it), [false, true]);
}
