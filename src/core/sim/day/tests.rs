use std::sync::Arc;

use super::*;
use crate::core::fight::View;
use crate::core::model::{DamageMode, Side};
use crate::core::sim::{Simulation, duel_with_a_bad_habit};
use crate::library::{bundled_content, bundled_creature, example_encounter};

fn settings(days: u64) -> Settings {
    Settings { fights: days, ..Settings::default() }
}

fn day_of(fights: &[(&Encounter, bool)]) -> Day {
    let stage =
        |&(encounter, short_rest_after): &(&Encounter, bool)| Stage { encounter: encounter.clone(), short_rest_after };
    Day::of(fights.iter().map(stage).collect())
}

fn play(day: &Day, settings: Settings) -> DayReport {
    DaySimulation::new(day, bundled_content(), settings).unwrap().report(|_| true)
}

#[test]
fn a_day_of_one_fight_is_that_fight() {
    let fight = example_encounter(Default::default());
    let alone = Simulation::new(&fight, bundled_content(), settings(200)).unwrap().report();
    let day = play(&day_of(&[(&fight, false)]), settings(200));
    assert_eq!((day.survival_rate, day.any_death_rate), (alone.win_rate, alone.any_death_rate));
    assert!((day.encounters[0].party_hp_left - alone.party_hp_left).abs() < 0.002);
}

#[test]
fn a_day_rehearses_its_fights_as_the_verdict_does() {
    let fight = duel_with_a_bad_habit();
    let alone = Simulation::new(&fight, bundled_content(), settings(2_000)).unwrap().report();
    assert!(!alone.lessons.is_empty());
    assert_eq!(play(&day_of(&[(&fight, false)]), settings(2_000)).survival_rate, alone.win_rate);
}

/// The example's party against ogres.
fn ogres(count: u32) -> Encounter {
    let mut fight = example_encounter(Default::default()).rested_party();
    fight.add(Side::Monsters, Arc::clone(bundled_creature("Ogre").unwrap()), count);
    fight
}

#[test]
fn what_is_spent_stays_spent_unless_the_party_rests() {
    let fight = ogres(6);
    let [hurried, rested] = [false, true].map(|rests| play(&day_of(&[(&fight, rests); 3]), settings(100)));
    let [first, second, third] = &hurried.encounters[..] else { panic!("three fights were played") };
    assert!(third.party_hp_before < 0.85 && second.slots_left < first.slots_left);
    assert_eq!(second.reached_rate, first.win_rate);
    assert!(rested.encounters[2].party_hp_before > third.party_hp_before + 0.1);
    assert!(rested.encounters[1].hit_dice_left < first.hit_dice_left - 0.1);
    assert!(rested.survival_rate > hurried.survival_rate + 0.1);
}

#[test]
fn heroes_hold_slots_back_for_the_fights_to_come() {
    let fight = ogres(4);
    let [only, first_of_three] = [1, 3].map(|fights| play(&day_of(&vec![(&fight, false); fights]), settings(60)));
    assert!(first_of_three.encounters[0].slots_left > only.encounters[0].slots_left.map(|left| left + 0.03));
}

#[test]
fn a_great_foe_to_come_does_not_make_heroes_die_with_their_slots_unspent() {
    let (fight, mut finale) = (ogres(7), ogres(1));
    finale.add(Side::Monsters, Arc::clone(bundled_creature("Lich").unwrap()), 1);
    let wins = |fights: &[(&Encounter, bool)]| play(&day_of(fights), settings(200)).encounters[0].win_rate;
    assert!(wins(&[(&fight, false), (&finale, false)]) > wins(&[(&fight, false)]) - 0.1);
}

#[test]
fn the_party_is_the_first_fights_and_allies_stay_with_their_own() {
    let (first, mut second) = (example_encounter(Default::default()), example_encounter(Default::default()));
    second.groups[0].staging.ally = true;
    second.groups.remove(1);
    second.groups.iter_mut().for_each(|group| group.surprised = group.is_party());
    let staged = day_of(&[(&first, false), (&second, false)]).encounter(1);
    assert_eq!((staged.party().count(), staged.side(Side::Heroes).count()), (4, 5));
    assert!(staged.groups[..4].iter().all(|hero| hero.is_party() && hero.surprised));
}

#[test]
fn a_day_is_the_same_on_any_number_of_threads() {
    let day = day_of(&[(&example_encounter(Default::default()), true); 2]);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| play(&day, Settings { damage: DamageMode::Rolled, ..settings(90) }))
    });
    assert_eq!(one, three);
}

#[test]
fn a_fight_without_monsters_is_named() {
    let day = day_of(&[(&example_encounter(Default::default()), false), (&Encounter::new("Empty hall"), false)]);
    let refusal = DaySimulation::new(&day, bundled_content(), settings(1)).err().unwrap().to_string();
    assert_eq!(refusal, "fight 2, Empty hall: there are no monsters; add at least one");
}

#[test]
fn heroes_with_fights_to_come_spend_only_when_they_are_in_trouble() {
    let spent_against = |name: &str, count, today| {
        let mut encounter = Encounter::default();
        encounter.add(Side::Heroes, Arc::clone(bundled_creature("Wizard 9").unwrap()), 2);
        encounter.add(Side::Monsters, Arc::clone(bundled_creature(name).unwrap()), count);
        let plan = Plan::compile(&encounter, bundled_content(), DamageMode::Average).unwrap();
        let ai = Ai::new(&plan).pacing(&plan, Pacing { today, before_a_rest: today });
        let mut fight = Fight::new(&plan, &ai, SeededDice::new(&plan), ());
        fight.dice.start_fight(1, 0);
        fight.begin();
        let spent = |view: View| plan.party.into_iter().flat_map(|seat| view.carried(seat).spent).sum::<u16>();
        let before = spent(fight.view());
        fight.play_on();
        spent(fight.view()) - before
    };
    assert!(spent_against("Ogre", 1, 0.0) > 0);
    assert_eq!(spent_against("Ogre", 1, 8.0), 0);
    assert!(spent_against("Zombie", 16, 8.0) > 0);
}

#[test]
fn a_song_of_rest_heals_those_who_spend_hit_dice() {
    let hp_after_a_rest = |song: &str| {
        let mut fight = ogres(6);
        let singer = Arc::make_mut(&mut fight.groups[0].creature);
        let ability = serde_json::json!({"name": "Song", "modifiers": [{"rest_healing": song}]});
        singer.abilities.push(serde_json::from_value(ability).unwrap());
        play(&day_of(&[(&fight, true); 2]), settings(100)).encounters[1].party_hp_before
    };
    assert!(hp_after_a_rest("4d12") > hp_after_a_rest("0") + 0.005);
}

#[test]
fn a_pearl_of_power_leaves_more_slots_for_the_next_fight() {
    let slots_left = |items: &[&str]| {
        let mut recipe = bundled_creature("Wizard 5").unwrap().recipe.as_deref().unwrap().clone();
        recipe.items = items.iter().map(|&name| name.into()).collect();
        let [mut first, mut second] = [ogres(6), Encounter::default()];
        first.add(Side::Heroes, crate::library::builder::build(recipe, Default::default()).unwrap(), 1);
        second.add(Side::Monsters, Arc::clone(bundled_creature("Rat").unwrap()), 1);
        play(&day_of(&[(&first, false), (&second, false)]), settings(40)).encounters[1].slots_left.unwrap()
    };
    assert!(slots_left(&["Pearl of Power"]) > slots_left(&[]) + 0.02);
}
