//! What is asked, when, and what comes of the answers.

use serde_json::json;

use super::*;

#[test]
fn the_saves_of_an_area_are_asked_together_and_in_any_order() {
    let mut table = Table::of_these(&["Cleric 5", "Fighter 5"], &["Young Green Dragon", "Ogre"]);
    table.play(&["cleric: cast bless on fighter", "young: play poison breath on cleric, fighter, ogre"]);
    assert_eq!(table.game().prompts()[0].title, "Poison Breath · 42 damage · Constitution save, DC 14, for half");
    assert!(table.questions()[1].dice.ends_with("and 1d4 from Bless"));
    table.play(&["fighter: total 14"]);
    assert!(table.game().prompts()[0].questions[1].outcome.as_ref().is_some_and(|it| it.starts_with("Made · 44 → 23")));
    assert_eq!((table.topics(), table.wounds("Ogre")), (vec!["save"], 0));
    table.play(&["cleric: made"]);
    assert_eq!((table.wounds("Cleric"), table.wounds("Fighter"), table.topics()), (21, 21, vec!["concentration"]));
    assert!(table.wounds("Ogre") > 0);
}

#[test]
fn a_player_gives_the_d20_and_the_damage() {
    let mut table = Table::of_these(&["Cleric 5"], &["Ogre"]);
    assert_eq!(table.play(&["cleric: play guiding bolt 2 on ogre"]).topics(), ["attack"]);
    assert_eq!(table.play(&["rolled 20"]).questions()[0].dice, "10d6");
    assert_eq!(table.play(&["total 31"]).wounds("Ogre"), 31);
    assert_eq!((table.effects("Ogre").len(), table.of("Cleric").spent["Level 2 slots"]), (1, 1));
}

#[test]
fn a_smite_takes_the_slot_that_the_player_picks() {
    let mut table = Table::of_these(&["Paladin 5"], &["Ogre"]);
    let weapon = table.game().actions(table.of("Paladin")).into_iter().find(|it| it.usual().aiming == Aiming::One);
    table.play(&[&format!("paladin: play {} on ogre rolled 15", weapon.unwrap().name)]);
    assert_eq!(table.play(&["yes 1", "total 20"]).of("Paladin").spent.keys().collect::<Vec<_>>(), ["Level 1 slots"]);
}

#[test]
fn shield_is_offered_and_once_cast_turns_the_blows_that_wait() {
    let mut table = Table::of_these(&["Wizard 5"], &["Goblin:2"]);
    let face = table.game().armor_class(table.of("Wizard")) - 4;
    table.play(&[&format!("gob*: play scimitar on wizard rolled {face}")]);
    assert_eq!((table.topics(), table.wounds("Wizard")), (vec!["reaction"; 2], 0));
    table.play(&["wizard: play shield"]);
    assert_eq!((table.topics().len(), table.wounds("Wizard"), table.of("Wizard").reaction_used), (0, 0, true));
}

#[test]
fn a_reaction_that_nobody_took_is_declined_when_the_turn_passes() {
    let mut table = Table::of_these(&["Wizard 5"], &["Ogre"]);
    table.play(&["ogre: play greatclub on wizard rolled 12", "ogre: 3", "next"]);
    assert_eq!((table.wounds("Wizard"), table.wounds("Ogre"), table.of("Wizard").reaction_used), (13, 3, false));
}

#[test]
fn counterspell_and_legendary_resistance_are_asked() {
    let mut table = Table::of_these(&["Wizard 7"], &["Mage", "Adult Red Dragon"]);
    assert!(table.play(&["mage: play fireball on wizard"]).questions()[0].text.ends_with("cast Counterspell?"));
    assert!(table.play(&["yes", "mage: no"]).said().contains("Fireball fails"));
    table.play(&["adult: 20 cold dex 30", "yes"]);
    assert_eq!((table.wounds("Adult"), table.of("Adult").spent["Legendary Resistance"]), (10, 1));
}

#[test]
fn leaving_a_melee_offers_an_opportunity_attack_until_the_turn_passes() {
    let mut table = Table::of_these(&["Commoner"], &["Goblin"]);
    table.play(&["goblin: play scimitar on commoner rolled 1", "commoner: line back"]);
    assert_eq!(table.topics(), ["opportunity_attack"]);
    assert!(table.roll("yes", &[15, 1]).of("Goblin").reaction_used);
    assert_eq!(table.wounds("Commoner"), 3);
    assert!(table.play(&["undo", "next"]).topics().is_empty());
}

#[test]
fn an_aura_catches_whom_the_game_master_says() {
    let mut table = Table::of_these(&["Cleric 5"], &["Ogre:3"]);
    table.play(&["cleric: cast spirit guardians", "next", "next mob"]);
    assert!(table.questions()[0].text.starts_with("Cleric 5's Spirit Guardians acts on Ogre"));
    table.play(&["on ogre 3", "total 10"]);
    assert_eq!(["Ogre 1", "Ogre 2", "Ogre 3"].map(|it| table.wounds(it)), [0, 0, 10]);
}

#[test]
fn a_multiattack_asks_for_another_target_when_the_first_drops() {
    let mut table = Table::of_these(&["Commoner", "Guard", "Veteran"], &["Troll"]);
    table.play(&["troll: play multiattack on commoner rolled 19, 19, 19"]);
    assert_eq!(table.topics(), ["target"]);
    table.play(&["on veteran"]);
    assert_eq!((table.of("Commoner").hp, table.wounds("Guard"), table.wounds("Veteran")), (0, 0, 22));
}

#[test]
fn a_lair_acts_on_20_and_playing_its_action_closes_the_prompt() {
    let tremor = json!({"name": "Tremor", "cost": ["lair"], "target": {"who": "enemy", "range": 120},
        "do": [{"damage": {"amount": 5, "type": "thunder"}}]});
    let mut table = staged(|staging| staging.lair = vec![serde_json::from_value(tremor).unwrap()]);
    assert!(table.topics().is_empty());
    assert_eq!(table.play(&["next"]).topics(), ["lair"]);
    table.play(&["mage: play tremor on wizard"]);
    assert_eq!((table.topics().len(), table.wounds("Wizard")), (0, 5));
}

#[test]
fn monsters_upkeep_is_rolled_unless_everything_is_asked() {
    let mut table = Table::of_these(&["Fighter 5"], &["Troll"]);
    table.play(&["troll: 30"]).try_with("next", &mut Roller::middling()).unwrap();
    assert_eq!((table.topics().len(), table.wounds("Troll")), (0, 20));
}

#[test]
fn an_answer_that_does_not_fit_changes_nothing() {
    let mut table = Table::of_these(&["Cleric 5"], &["Ogre"]);
    table.play(&["cleric: concentrate", "cleric: 4"]);
    assert!(table.refusal("on ogre").contains("does not answer"));
    assert_eq!(table.topics(), ["concentration"]);
}

#[test]
fn a_bare_number_is_the_total_of_a_roll_and_the_die_of_a_death_save() {
    let mut table = Table::of_these(&["Cleric 5", "Fighter 5"], &["Ogre"]);
    assert!(table.refusal("17").contains("is not a command"));
    table.play(&["cleric: concentrate Bless", "cleric: damage 4", "9"]);
    assert!(table.of("Cleric").concentration.is_none());
    assert_eq!(table.play(&["fighter: damage 50", "next", "20"]).of("Fighter").hp, 1);
}

#[test]
fn a_legendary_action_that_is_only_words_is_listed_paid_for_and_closes_its_prompt() {
    let mut table = Table::new();
    assert!(table.game().actions(table.of("Adult")).iter().any(|it| it.name == "Detect" && !it.is_played));
    assert_eq!(table.play(&["next"]).topics(), ["legendary"]);
    assert!(table.play(&["adult: play detect"]).topics().is_empty());
    assert!(
        table
            .play(&["adult: play detect", "adult: play detect"])
            .refusal("adult: play detect")
            .contains("nothing left")
    );
}

#[test]
fn the_game_master_can_give_an_attack_advantage() {
    let mut table = Table::of_these(&["Fighter 5"], &["Goblin"]);
    assert_eq!(table.roll("goblin: play scimitar on fighter adv", &[2, 19, 3]).wounds("Fighter"), 5);
}

#[test]
fn the_log_does_not_name_the_turn_of_each_member_of_a_mob() {
    let mut table = Table::of_these(&["Fighter 5"], &["Goblin:3"]);
    let said = table.play(&["next", "gob*: play scimitar on fighter"]).said();
    assert!(said.contains("Goblin 3") && !said.contains("'s turn"), "{said}");
}

#[test]
fn a_creature_whose_attack_waits_on_a_prompt_is_not_given_another() {
    let mut table = Table::of_these(&["Wizard 5"], &["Goblin:2"]);
    assert_eq!(table.play(&["next", "goblin 1: play scimitar on wizard rolled 12"]).topics(), ["reaction"]);
    assert_eq!(table.game().ready_with(table.of("Goblin 1").id), [table.of("Goblin 2").id]);
    assert!(table.refusal("play").contains("in the middle of a turn"));
}

#[test]
fn a_legendary_action_just_before_its_own_turn_costs_nothing_of_the_new_round() {
    let mut table = Table::of_these(&["Fighter 5"], &["Adult Red Dragon"]);
    assert_eq!(table.play(&["next"]).topics(), ["legendary"]);
    table.play(&["adult: play tail attack on fighter", "roll all"]);
    assert!(table.wounds("Fighter") > 0 && table.of("Adult").spent.is_empty());
}

#[test]
fn a_front_liner_swings_at_whomever_it_is_told_to() {
    let mut table = Table::of_these(&["Paladin 5"], &["Ogre", "Mage"]);
    table.play(&["paladin: play extra attack on mage"]);
    assert!(!table.questions()[0].text.contains("Javelin"), "{}", table.questions()[0].text);
}

#[test]
fn a_hero_may_dodge_whenever_it_likes() {
    let mut table = Table::of_these(&["Fighter 5"], &["Ogre"]);
    let Ok(Typed::Do(Command::On(who, Act::Play(play)))) = parse("fighter: play dodge", table.game(), &table.library)
    else {
        panic!("it is a play")
    };
    assert!(table.game().warnings(&who, &play).is_empty());
    assert_eq!(table.play(&["fighter: play dodge"]).of("Fighter").effects[0].what.name, "Dodging");
}
