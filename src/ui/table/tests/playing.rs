//! Actions, targets and prompts, with the inputs that they take.

use super::*;
use crate::tracker::Topic;

fn topics(user: &User) -> Vec<Topic> {
    game(user).prompts().iter().flat_map(|it| it.open()).map(|(_, it)| it.topic.clone()).collect()
}

fn attacks_on(user: &User, name: &str) -> usize {
    let is_one = |line: &&String| line.contains(name) && line.contains("against AC");
    user.app().table.session.log().next_back().unwrap().iter().filter(is_one).count()
}

#[test]
fn a_trolls_turn_is_an_action_a_target_and_space() {
    let mut user = fight_of(&["monster troll", "hero Fighter 20", "hero Cleric 20"]);
    point_at(user.click("Multiattack"), "Target Cleric 20", Modifiers::NONE);
    assert_eq!(attacks_on(&user, "Cleric 20"), 3, "{}", last_step(&user));
    assert_eq!(game(key(&mut user, Key::Space)).current().unwrap().name, "Fighter 20");
}

#[test]
fn shift_click_splits_a_multiattack() {
    let mut user = fight_of(&["monster troll", "hero Fighter 20", "hero Cleric 20"]);
    point_at(user.click("Multiattack"), "Target Fighter 20", Modifiers::SHIFT);
    point_at(&mut user, "Target Cleric 20", Modifiers::NONE);
    assert_eq!((attacks_on(&user, "Fighter 20"), attacks_on(&user, "Cleric 20")), (1, 2), "{}", last_step(&user));
}

#[test]
fn a_number_picks_an_action_and_dice_that_begin_with_one_still_roll() {
    let mut user = fight_of(&["monster troll", "hero Cleric 20"]);
    assert!(user.types("1").sees("Troll: Multiattack"));
    assert!(!user.types("d1+6").sees("Troll: Multiattack"));
    assert!(last_step(user.enter()).ends_with("= 7."));
    assert_eq!(attacks_on(user.types("1").types(" cle").enter(), "Cleric 20"), 3);
    assert!(!user.types("2").escape().sees("Target Troll") && !user.sees("Enter plays it"));
}

#[test]
fn one_key_plays_the_suggested_turn_and_another_changes_it() {
    let mut user = fight_of(&["monster young green dragon", "hero Cleric 20"]);
    user.click("More").click("Nothing: Augury rolls and decides").awaits(" on Cleric 20");
    let suggested = |user: &User| user.harness.get_by_label_contains(" on Cleric 20").value().unwrap();
    let first = suggested(&user);
    let second = suggested(key(&mut user, Key::F3).awaits(" on Cleric 20"));
    assert_ne!(first, second);
    assert_eq!(last_step(key(&mut user, Key::F2)).contains("Poison Breath"), second.contains("Poison Breath"));
    user.awaits("Nothing is left to do").restart();
    assert_eq!(user.app().table.setup.prompting, Prompting::None);
}

#[test]
fn five_of_a_mob_attack_as_one_action_and_the_rest_follow() {
    let mut user = fight_of(&["monster goblin:8", "hero Cleric 20", "hero Fighter 20"]);
    assert_eq!(attacks_on(user.click("Scimitar").click("5 of them").click("Target Cleric 20"), "Cleric 20"), 5);
    assert_eq!(attacks_on(user.click("Scimitar").click("Target Fighter 20"), "Fighter 20"), 3);
    assert_eq!(game(key(&mut user, Key::Space)).current().unwrap().name, "Cleric 20");
}

#[test]
fn fireball_on_eight_takes_six_inputs() {
    let mut user = fight_of(&["hero Wizard 7", "monster goblin:12"]);
    point_at(user.click("Fireball"), "Target Goblin 2", Modifiers::NONE);
    point_at(&mut user, "Target Goblin 9", Modifiers::SHIFT).enter().types("28").enter();
    let dead = Vec::from_iter((1..=12).filter(|number| of(&user, &format!("Goblin {number}")).hp == 0));
    assert_eq!(dead, Vec::from_iter(2..=9));
    assert_eq!(of(&user, "Wizard 7").spent["Level 3 slots"], 1);
}

#[test]
fn a_spell_is_cast_from_the_slot_that_is_picked_and_can_be_looked_up() {
    let mut user = fight_of(&["hero Wizard 7", "monster troll"]);
    assert!(user.click("Fireball").click("4th level").sees("9d6 fire"));
    user.click("Target Troll").click("Play").click("Roll the rest");
    assert!(of(&user, "Wizard 7").spent["Level 4 slots"] == 1 && wounds(&user, "Troll") > 0);
    assert!(user.fill("Look up a creature or spell", "cone of cold").enter().sees("8d8 cold"));
}

#[test]
fn the_players_saves_are_typed_one_after_another_or_clicked() {
    let mut user = fight_of(&["monster young green dragon", "hero Barbarian 20", "hero Ranger 20", "hero Warlock 20"]);
    point_at(user.click("Poison Breath"), "Target Barbarian 20", Modifiers::NONE);
    point_at(&mut user, "Target Warlock 20", Modifiers::SHIFT).enter();
    let last_row = place_of(&user, "Made, Warlock 20");
    user.fill("Total, Barbarian 20", "30").enter().types("25").enter();
    assert_eq!((place_of(&user, "Made, Warlock 20"), topics(&user)), (last_row, vec![Topic::Save]));
    user.click("Made, Warlock 20");
    assert!(wounds(&user, "Ranger 20") > 0 && !last_step(&user).contains("fails"), "{}", last_step(&user));
}

#[test]
fn a_heros_attack_takes_the_d20_and_then_the_damage() {
    let mut user = fight_of(&["hero Fighter 1", "monster ogre"]);
    user.types("1").click("Target Ogre").fill("d20, Fighter 1", "21").enter();
    assert!(user.sees("Type a whole number, 1 to 20"));
    user.types("18").enter().types("9").enter();
    assert_eq!(wounds(&user, "Ogre"), 9);
}

#[test]
fn an_illegal_move_is_played_only_after_its_warning() {
    let mut user = fight_of(&["hero Cleric 5", "monster young green dragon"]);
    say(&mut user, "cleric: spend level 1 4");
    user.click("Guiding Bolt").click("1st level, none left").click("Target Young Green Dragon");
    assert!(user.sees("has nothing left of Level 1 slots") && topics(&user).is_empty());
    assert_eq!(topics(user.click("Play anyway")), [Topic::Attack]);
}

#[test]
fn an_illegal_move_that_is_typed_takes_a_second_enter() {
    let mut user = fight_of(&["monster ogre", "hero Fighter 20"]);
    let steps = user.types("1 fig").enter().app().table.session.position();
    assert!(user.types("1 fig").enter().sees("Ogre has no action left. Enter again plays it anyway."));
    assert_eq!([user.app().table.session.position(), user.enter().app().table.session.position()], [steps, steps + 1]);
}

#[test]
fn a_legendary_prompt_lists_the_actions_and_playing_one_closes_it() {
    let mut user = fight_of(&["hero Cleric 20", "hero Fighter 20", "monster adult red dragon"]);
    assert_eq!(topics(user.click("Next turn")), [Topic::Legendary]);
    assert!(topics(user.click("Detect, Adult Red Dragon")).is_empty() && user.sees("Legendary 2 of 3"));
    user.click("Undo").click("Tail Attack, Adult Red Dragon").click("Target Cleric 20");
    assert!(attacks_on(&user, "Cleric 20") == 1 && !topics(&user).contains(&Topic::Legendary));
}

#[test]
fn an_aura_catches_those_who_are_clicked() {
    let mut user = fight_of(&["hero Cleric 20", "monster balor", "hero Druid 20"]);
    ["cleric: play mace on balor rolled 1", "roll all"].iter().for_each(|line| say(&mut user, line));
    assert!(topics(user.click("Next turn")).contains(&Topic::Effect));
    user.click("Choose who…").click("Target Druid 20").enter();
    assert!(wounds(&user, "Druid 20") > 0 && wounds(&user, "Cleric 20") == 0);
}

#[test]
fn closing_the_offer_of_a_reaction_lets_the_blow_land() {
    let mut user = fight_of(&["monster ogre", "hero Wizard 5"]);
    say(&mut user, "ogre: play greatclub on wizard rolled 10");
    assert!(user.sees("cast Shield?") && wounds(user.click("Decline"), "Wizard 5") > 0);
}

#[test]
fn space_passes_the_turn_after_a_typed_command() {
    let mut user = fight_of(&["monster ogre", "hero Wizard 5"]);
    say(&mut user, "ogre: 3");
    assert_eq!(game(key(&mut user, Key::Space).types(" ")).current().unwrap().name, "Wizard 5");

    // One that is typed within a command does not, though it comes in the same frame as the first letter.
    let space =
        Event::Key { key: Key::Space, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::NONE };
    user.harness.input_mut().events.extend([Event::Text("1".to_owned()), space, Event::Text(" ".to_owned())]);
    assert!(user.settle().sees("Wizard 5: Dagger"));
}

#[test]
fn a_click_on_a_members_hit_points_is_ready_for_its_damage() {
    let mut user = fight_of(&["hero Cleric 5", "monster goblin:4"]);
    point_at(&mut user, "Goblin 3, 7 HP", Modifiers::NONE).types("5").enter();
    assert_eq!([1, 2, 3, 4].map(|number| wounds(&user, &format!("Goblin {number}"))), [0, 0, 5, 0]);
    assert!(user.click("Undo").sees("Undone: Goblin 3 takes 5"));
    assert!(user.click("Unfold Goblin × 4").sees("Damage to Goblin 4"));
}

#[test]
fn a_mob_moves_whole_and_is_not_split() {
    let mut user = fight_of(&["hero Cleric 5", "monster goblin:2", "monster ogre"]);
    let order = |user: &User| Vec::from_iter(game(user).order().iter().map(|it| it.name.as_str())).join(", ");
    assert_eq!(order(user.click("More for Cleric 5").click("Go later")), "Goblin 1, Goblin 2, Cleric 5, Ogre");
    assert_eq!(order(user.click("More for Goblin 1").click("Go later")), "Cleric 5, Goblin 1, Goblin 2, Ogre");
}

#[test]
fn the_damage_dialog_takes_a_typed_type() {
    let mut user = fight_of(&["hero Cleric 5", "monster vrock"]);
    user.click("More for Vrock").click("Damage, with a save or several types…").types("28 fire").enter();
    assert_eq!(wounds(&user, "Vrock"), 14);
}

#[test]
fn the_rows_menu_overrules_name_armor_class_exhaustion_and_side() {
    let mut user = fight_of(&["hero Cleric 5", "monster ogre"]);
    user.click("More for Ogre").click("Rename…").types("Grug").enter();
    user.click("More for Grug").click("Change AC…").types("19").enter();
    user.click("More for Grug").click("Set exhaustion…").types("2").enter();
    user.click("More for Grug").click("Fight for the heroes");
    let grug = of(&user, "Grug");
    assert_eq!((game(&user).armor_class(grug), grug.exhaustion.level, grug.side), (19, 2, of(&user, "Cleric 5").side));
}
