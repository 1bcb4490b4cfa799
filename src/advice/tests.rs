use std::cell::Cell;
use std::sync::Arc;

use super::*;
use crate::core::model::{Creature, CreatureType, Side};
use crate::core::sim::{Day, Difficulty, Stage};
use crate::library::Library;

const FEW_FIGHTS: Settings = Settings { fights: 150, seed: 1, damage: crate::DamageMode::Average };

fn library() -> Library {
    Library::in_folder(tempfile::tempdir().unwrap().path())
}

fn monsters(names: &[&str]) -> Vec<Arc<Creature>> {
    let library = library();
    names.iter().map(|name| library.creature(name).unwrap()).collect()
}

/// Plain fighters keep the tests quick.
fn veterans_against(foes: &[(&str, u32)]) -> Encounter {
    let (library, mut encounter) = (library(), Encounter::new("Test"));
    encounter.room.bare = true;
    encounter.add(Side::Heroes, library.creature("Veteran").unwrap(), 2);
    for &(name, count) in foes {
        encounter.add(Side::Monsters, library.creature(name).unwrap(), count);
    }
    encounter
}

fn play(encounter: &Encounter, fights: u64) -> Report {
    crate::simulate(encounter, Settings { fights, seed: 991, ..FEW_FIGHTS }).unwrap()
}

#[test]
fn suggestions_differ_come_smallest_first_and_hold_with_other_dice() {
    let (fight, settings) = (veterans_against(&[("Ogre", 1)]), Settings { fights: 600, ..FEW_FIGHTS });
    let found = balance(&fight, &monsters(&["Goblin", "Troll"]), Aim::WinChance(0.9), settings, &()).unwrap();
    let on_target: Vec<_> = found.iter().filter(|it| it.is_sure()).collect();
    assert!(on_target.len() >= 2 && on_target.is_sorted_by_key(|it| it.size));
    assert_ne!(found[0].changes, found[1].changes);
    assert!(found.iter().all(|it| it.report.seed != settings.seed));
    assert!((play(&found[0].encounter, 2_000).win_rate - 0.9).abs() < 0.05);
}

#[test]
fn a_search_is_not_misled_by_estimates_from_before_the_rehearsal() {
    let (fight, settings) =
        (crate::core::sim::duel_with_a_bad_habit(), Settings { fights: 1_500, ..Settings::default() });
    let draft = draft::Draft::of(&fight);
    let ladder = draft.by_hp(&[draft.row_to_trim().unwrap()], 3.0);
    let search = search::Search::new(Aim::WinChance(0.4), settings, &()).unwrap();
    let (nearest, _) = search.nearest(&ladder).unwrap().unwrap();
    let rate = crate::simulate(&nearest.encounter(), Settings { seed: 991, ..settings }).unwrap().win_rate;
    assert!((rate - 0.4).abs() < 0.04, "{rate}");
}

#[test]
fn a_pinned_monster_is_left_alone() {
    let mut fight = veterans_against(&[("Ogre", 1), ("Goblin", 12)]);
    fight.groups[1].pinned = true;
    let found = balance(&fight, &monsters(&["Orc"]), Aim::WinChance(0.8), FEW_FIGHTS, &()).unwrap();
    assert!(found[0].report.win_rate > 0.7);
    assert!(found.iter().all(|it| it.encounter.groups.contains(&fight.groups[1])));
}

#[test]
fn a_target_out_of_reach_gives_the_nearest() {
    let mut fight = veterans_against(&[("Adult Red Dragon", 1)]);
    fight.groups[1].pinned = true;
    let found = balance(&fight, &[], Aim::Usual, FEW_FIGHTS, &()).unwrap();
    assert_eq!((found.len(), found[0].fit, found[0].changes.len()), (1, Fit::Misses, 0));
}

#[test]
fn a_difficulty_is_reached_by_name() {
    let brutal = Difficulty::all().find(|it| it.name == "Brutal").unwrap();
    let found = balance(&veterans_against(&[("Orc", 1)]), &[], Aim::Difficulty(brutal), FEW_FIGHTS, &()).unwrap();
    assert_eq!(found[0].report.difficulty, brutal);
}

#[test]
fn a_search_stops_soon_after_it_is_cancelled() {
    struct Impatient(Cell<u32>);
    impl Watcher<Vec<Suggestion>> for Impatient {
        fn is_wanted(&self) -> bool {
            self.0.replace(self.0.get() + 1) < 2
        }
    }
    let watcher = Impatient(Cell::new(0));
    assert!(balance(&veterans_against(&[("Ogre", 1)]), &[], Aim::Usual, FEW_FIGHTS, &watcher).is_err());
    assert!(watcher.0.get() <= 4);
}

#[test]
fn a_built_fight_grants_the_wish() {
    let pool = monsters(&["Ghoul", "Zombie", "Skeleton", "Wolf", "Goblin", "Bugbear", "Ogre"]);
    let build = |wish| build(&veterans_against(&[]), &pool, (&wish, Aim::WinChance(0.9)), FEW_FIGHTS, &()).unwrap();
    let undead = build(Wish { habitat: None, kind: Some(CreatureType::Undead), shape: Some(Shape::Boss), with: None });
    for proposal in &undead {
        let [boss, minions] = Vec::from_iter(proposal.encounter.side(Side::Monsters))[..] else { panic!("two groups") };
        assert_eq!((boss.creature.name(), boss.count, minions.creature.kind), ("Ghoul", 1, Some(CreatureType::Undead)));
    }
    let goblins =
        build(Wish { habitat: None, with: Some(Arc::clone(&pool[4])), shape: Some(Shape::Horde), kind: None });
    assert!(goblins.len() >= 2 && goblins.iter().all(|it| it.encounter.groups.iter().any(|it| it.creature == pool[4])));
}

#[test]
fn the_breath_is_found_to_drive_the_danger() {
    let mut fight = veterans_against(&[("Young Red Dragon", 1)]);
    fight.groups[0].count = 8;
    let answer = what_if(&fight, FEW_FIGHTS, &()).unwrap();
    assert_eq!(
        answer.drivers[0].cause,
        Cause::Ability { creature: "Young Red Dragon".into(), name: "Fire Breath".into() }
    );
    for (scenario, report) in &answer.scenarios {
        let helps = *scenario == Scenario::Surprised(Side::Monsters);
        assert_eq!(report.party_hp_left > answer.as_it_is.party_hp_left, helps, "{scenario:?}");
    }
}

#[test]
fn a_chart_passes_through_the_fight_as_it_is() {
    let fight = veterans_against(&[("Ogre", 2)]);
    let as_it_is = crate::simulate(&fight, FEW_FIGHTS).unwrap();
    for (axis, present) in [(Axis::Count(1), 2), (Axis::HitPoints(1), 59)] {
        let points = sweep(&fight, axis, FEW_FIGHTS, &()).unwrap();
        assert_eq!(points.iter().find(|point| point.value == present).unwrap().report, as_it_is);
        assert!(points[0].report.win_rate > points[points.len() - 1].report.win_rate + 0.5);
    }
    assert_eq!(compare([&fight, &fight], FEW_FIGHTS, &()).unwrap(), [as_it_is.clone(), as_it_is]);
}

#[test]
fn every_ready_made_lair_action_is_played() {
    for action in lair_actions() {
        let mut fight = veterans_against(&[("Troll", 1)]);
        fight.groups[1].staging.lair.push(action.clone());
        assert!(play(&fight, 20).combatants[2].uses.contains_key(&action.name), "{}", action.name);
    }
}

#[test]
fn a_day_that_is_too_long_is_eased_around_its_pins() {
    let (mut first, second) = (veterans_against(&[("Ogre", 1)]), veterans_against(&[("Orc", 8), ("Ogre", 1)]));
    first.groups[1].pinned = true;
    let day = Day::of([first, second].map(|encounter| Stage { encounter, short_rest_after: true }).into());
    assert!(play_day::<()>(&day, FEW_FIGHTS, &(), |_| false).unwrap().survival_rate < 0.2);
    let found = balance_day(&day, 0.8, FEW_FIGHTS, &()).unwrap();
    assert_eq!(found.len(), 2);
    for suggestion in found {
        assert!(suggestion.changes[0].is_empty() && suggestion.day.stages[0].short_rest_after);
        assert!((suggestion.report.survival_rate - 0.8).abs() < 0.15 && suggestion.report.seed != FEW_FIGHTS.seed);
    }
}
