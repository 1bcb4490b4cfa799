//! Whom a creature goes for, and whom an area catches.

use super::*;

#[test]
fn the_order_in_which_heroes_are_listed_does_not_change_what_a_breath_is_worth() {
    let worths = |heroes: &[&str]| {
        let plan = Plan::compile(&lineup(heroes, &[("Adult Copper Dragon", 1)]), bundled_content(), DamageMode::Rolled)
            .unwrap();
        let dragon = (plan.principals - plan.party).first().unwrap();
        let (ai, mut state) = (Ai::new(&plan), plan.start.clone());
        (state.field.turn.actor, state.field.turn.actions) = (Some(dragon), 1);
        let chooser = ai.chooser(View { plan: &plan, state: &state }, dragon, 0);
        let breath = chooser.candidates(Window::Turn).find(|it| plan[it.what.name] == "Acid Breath").unwrap();
        (breath.value / chooser.bias_for(breath.what)).round()
    };
    let mut heroes = ["Ranger 9", "Rogue 9", "Monk 9", "Bard 9", "Wizard 9", "Cleric 9"];
    let listed = worths(&heroes);
    heroes.reverse();
    assert_eq!(worths(&heroes), listed);
}

#[test]
fn ties_between_targets_do_not_all_fall_on_whoever_is_listed_first() {
    let mut encounter = lineup(&["Rogue 9"], &[("Roper", 2)]);
    encounter.groups[0].count = 4;
    let taken = Vec::from_iter(played(&encounter).team(Side::Heroes).map(|it| it.damage_taken));
    assert!(taken[0] < 0.4 * taken.iter().sum::<f64>(), "{taken:?}");
}

#[test]
fn a_possessed_friend_is_fought_when_that_is_the_only_way_to_the_ghost() {
    assert_eq!(played(&party(3, &[("Ghost", 1)])).draw_rate, 0.0);
}

#[test]
fn a_mark_goes_on_the_foe_that_is_then_struck() {
    let (plan, events) = replayed(&lineup(&["Ranger 5", "Fighter 5"], &[("Ogre", 1), ("Bugbear", 3)]), 30);
    let marked_and_struck = |turn: &[Event]| {
        let (place, marked) = turn.iter().enumerate().find_map(|(place, event)| match *event {
            Event::Used { what, target, .. } if plan[plan[what].name].ends_with("Hunter's Mark") => {
                Some((place, target?))
            }
            _ => None,
        })?;
        turn[place..].iter().find_map(|event| match *event {
            Event::Attack { attacker: Seat::FIRST, target, .. } => Some((marked, target)),
            _ => None,
        })
    };
    let pairs = Vec::from_iter(turns(&events).filter_map(marked_and_struck));
    let kept = pairs.iter().filter(|(marked, struck)| marked == struck).count();
    assert!(pairs.len() > 20 && kept * 10 >= pairs.len() * 9, "{kept} of {}", pairs.len());
}

#[test]
fn a_vow_of_enmity_is_sworn_against_the_foe_who_is_about_to_be_struck() {
    let mut encounter = Encounter { players: Players::Sharp, ..with_subclass("Paladin 7", "Oath of Vengeance") };
    // It takes the same Channel Divinity, so a turn that was planned with it changes once the vow is sworn.
    Arc::make_mut(&mut encounter.groups[3].creature).habits.never = vec!["Abjure Enemy".into()];
    let (plan, events) = replayed(&encounter, 40);
    let vowed_and_struck = |turn: &[Event]| {
        let is_the_vow = |event: &Event| matches!(*event, Event::Gained { status, .. } if plan[plan[status].name] == "Vow of Enmity");
        let (Event::Gained { holder, .. }, later) = turn[turn.iter().position(is_the_vow)?..].split_first()? else {
            return None;
        };
        later.iter().find_map(|event| match event {
            Event::Attack { attacker, target, .. } if plan.party.contains(*attacker) => Some((*holder, *target)),
            _ => None,
        })
    };
    let vows = Vec::from_iter(turns(&events).filter_map(vowed_and_struck));
    assert!(vows.len() > 5 && vows.iter().all(|(vowed, struck)| vowed == struck), "{vows:?}");
}

#[test]
fn foes_go_for_a_caster_whose_beasts_are_fighting_them() {
    let (plan, events) = replayed(&lineup(&["Druid 5"], &[("Ogre", 2)]), 60);
    let first_blows = events.split(|event| matches!(event, Event::Summoned { .. })).skip(1).filter_map(|after| {
        after.iter().find_map(|event| match *event {
            Event::Attack { attacker, target, .. } if plan[attacker].side == Side::Monsters => Some(target),
            _ => None,
        })
    });
    let (on_the_druid, on_beasts): (Vec<_>, Vec<_>) = first_blows.partition(|&target| target == Seat::FIRST);
    assert!(on_the_druid.len() > on_beasts.len(), "{} and {}", on_the_druid.len(), on_beasts.len());
}

#[test]
fn a_dragon_that_roars_first_still_strikes_the_hero_that_it_chose() {
    let simulation = simulation(&party(10, &[("Adult White Dragon", 1)]));
    let (plan, mut roars) = (&simulation.plan, 0);
    for Replay { events, reasons, .. } in (0..20).map(|index| simulation.replay(index)) {
        let deeds = events.split(|event| matches!(event, Event::Decided(_))).skip(1);
        for (deed, reason) in deeds.zip(reasons) {
            let Decision::Use(Choice { target, opening: Some(bite), .. }) = reason.chosen.decision else { continue };
            let is_a_roar = |event: &Event| matches!(*event, Event::Used { what, .. } if plan[plan[what].name] == "Frightful Presence");
            let bitten = deed.iter().find_map(|event| match *event {
                Event::Attack { what, target, .. } if what == bite => Some(target),
                _ => None,
            });
            if deed.iter().any(is_a_roar) && bitten.is_some() {
                assert_eq!(bitten, Some(target));
                roars += 1;
            }
        }
    }
    assert!(roars > 5, "{roars}");
}

#[test]
fn a_fireball_is_aimed_at_those_whom_it_can_burn() {
    let (plan, events) = replayed(&party(7, &[("Azer", 5), ("Ogre", 5)]), 20);
    let caught = |kind: &str| {
        let is_caught = |event: &&Event| match **event {
            Event::Damage { target, kinds, before_defences, .. } => {
                kinds.contains(DamageType::Fire) && before_defences > 0.0 && plan[target].name.starts_with(kind)
            }
            _ => false,
        };
        events.iter().filter(is_caught).count()
    };
    assert!(caught("Ogre") > 10 * caught("Azer"), "{} and {}", caught("Ogre"), caught("Azer"));
}

#[test]
fn an_area_catches_no_more_flyers_because_someone_stands_below() {
    let flyers_caught = |walkers| {
        let monsters = [("Chimera", 3), ("Commoner", walkers)];
        let (plan, events) = replayed(&lineup(&["Wizard 9"], &monsters[..1 + walkers.min(1) as usize]), 100);
        let is_a_flyer = |seat: Seat| plan[plan[seat].profile].flies;
        let first_rounds = events.split(|event| matches!(event, Event::Round(1))).skip(1);
        let saves = |turn: &[Event]| {
            turn.iter().filter(|it| matches!(**it, Event::Save { seat, .. } if is_a_flyer(seat))).count()
        };
        let counts =
            Vec::from_iter(first_rounds.filter_map(|fight| turns(fight).nth(1)).map(saves).filter(|&it| it > 0));
        counts.iter().sum::<usize>() as f64 / counts.len() as f64
    };
    assert!(flyers_caught(6) < flyers_caught(0) + 0.4);
}
