//! What the game master types, and what comes of it.

use super::*;

#[test]
fn the_sum_of_a_resisted_blow_is_shown_and_can_be_overridden() {
    let mut table = Table::new();
    assert_eq!(table.play(&["imp: damage 14 fire"]).said(), "Imp takes 7 fire (14 before defences); 53 HP left.");
    assert_eq!(table.play(&["imp: 7 thunder"]).of("Imp").hp, 47);
    assert_eq!(table.play(&["imp: damage 10 poison exact"]).of("Imp").hp, 37);
    assert_eq!(table.play(&["imp: +100"]).of("Imp").hp, 60);
}

#[test]
fn one_fireball_is_rolled_once_and_saved_against_by_each() {
    let mut table = Table::new();
    table.play(&["add monster Ogre:2"]).roll("ogre*: damage 2d6+1 fire dex 15", &[6, 4, 16, 15]);
    assert_eq!((table.of("Ogre 1").hp, table.of("Ogre 2").hp), (54, 48));
}

#[test]
fn losing_concentration_ends_what_hung_on_it() {
    let mut table = Table::new();
    table.play(&[
        "cleric: cast bless 2 on fighter, cleric",
        "imp: condition restrained from cleric",
        "cleric: damage 23",
    ]);
    assert_eq!((table.effects("Fighter"), table.of("Cleric").spent["Level 2 slots"]), (vec!["Bless"], 1));
    assert_eq!((table.topics(), table.questions()[0].goal), (vec!["concentration"], Some(11)));
    table.roll("roll", &[2]);
    assert!(
        table.effects("Fighter").is_empty()
            && table.effects("Imp").is_empty()
            && table.of("Cleric").concentration.is_none()
    );
}

#[test]
fn being_stunned_ends_concentration() {
    assert!(Table::new().play(&["cleric: concentrate", "cleric: stunned"]).of("Cleric").concentration.is_none());
}

#[test]
fn effects_end_at_their_moments() {
    let mut table = Table::new();
    table.play(&[
        "fig: note hex until end cleric",
        "fig: note ward until start cleric",
        "fig: poisoned 1",
        "fig: blinded save con 12",
    ]);
    assert_eq!(table.play(&["next", "next", "next"]).effects("Fighter"), ["hex", "ward", "blinded"]);
    assert_eq!((table.topics(), table.questions()[0].goal), (vec!["save", "legendary"], Some(12)));
    assert_eq!(table.play(&["next"]).effects("Fighter"), ["hex", "blinded"]);
    assert_eq!(table.play(&["next"]).effects("Fighter"), ["blinded"]);
}

#[test]
fn stepping_back_and_on_counts_nothing_down_twice() {
    let mut table = Table::new();
    table.play(&["cleric: poisoned 2", "next", "previous", "next"]);
    assert_eq!(words::states(table.game(), table.of("Cleric"))[0].label, "Poisoned · 1 round");
}

#[test]
fn legendary_actions_refill_and_a_spent_breath_is_prompted() {
    let mut table = Table::new();
    table.play(&["adult: use wing attack", "adult: use fire breath"]);
    assert!(table.try_with("adult: use wing attack", &mut Roller::middling()).unwrap_err().contains("only 1 left"));
    assert_eq!(table.play(&["next", "next", "next"]).topics(), ["legendary", "recharge"]);
    table.play(&["no"]).roll("roll", &[5]);
    assert!(table.of("Adult").spent.is_empty());
}

#[test]
fn a_chosen_monster_makes_death_saves() {
    let mut table = Table::new();
    table.play(&["imp: death-saves on", "imp: 60", "next"]);
    assert_eq!((table.of("Imp").life, table.topics()), (Life::Dying, vec!["legendary", "death_save"]));
    assert_eq!(table.play(&["imp: death-save 1", "imp: 1"]).of("Imp").life, Life::Dead);
}

#[test]
fn a_fallen_troll_rises_unless_its_regeneration_is_stopped() {
    let mut table = Table::new();
    table.play(&["adult: remove", "add monster troll", "troll: init 16", "troll: 200", "next"]);
    assert_eq!(table.play(&["yes"]).of("Troll").hp, 10);
    assert_eq!(table.play(&["undo", "no"]).of("Troll").life, Life::Dead);
}

#[test]
fn the_party_keeps_its_wounds_unless_it_rests() {
    let mut table = Table::new();
    table.play(&[
        "fighter: 10",
        "fighter: use second wind",
        "cleric: cast cure wounds",
        "imp: kill",
        "imp: remove",
        "rest short",
    ]);
    assert_eq!(Summary::of(table.session.game()), Summary { xp: 200, xp_each: 100 });
    let next = Game::of(
        &crate::library::example_encounter(Default::default()),
        Some(table.session.game()),
        &mut Roller::middling(),
    )
    .unwrap();
    let party = next.order().iter().filter(|it| it.side == Side::Heroes).map(|it| (&*it.name, it.hp, it.spent.len()));
    assert_eq!(Vec::from_iter(party), [("Cleric 5", table.of("Cleric").hp, 1), ("Fighter 5", 34, 0)]);
}

#[test]
fn completion_knows_names_verbs_and_a_casters_spells() {
    let table = Table::new();
    let first = |text| completions(text, table.session.game(), &table.library).first().map(|(line, _)| line.clone());
    assert_eq!(first("imp, fi").as_deref(), Some("imp, Fighter 5: "));
    assert_eq!(first("imp: da").as_deref(), Some("imp: damage "));
    assert_eq!(first("cleric: cast spirit g").as_deref(), Some("cleric: cast Spirit Guardians "));
}

#[test]
fn a_condition_with_two_causes_lasts_until_both_are_over() {
    assert_eq!(
        Table::new().play(&["cleric: poisoned 5", "cleric: poisoned 1", "next"]).effects("Cleric"),
        ["poisoned"]
    );
}

#[test]
fn abilities_are_found_loosely_and_need_their_user_awake() {
    let mut table = Table::new();
    table.play(&[
        "fighter: use SecondWind",
        "cleric: spend level 3",
        "cleric: cast hex",
        "imp: surprised",
        "fighter: hp 0",
    ]);
    assert_eq!(
        (table.of("Cleric").concentration.as_ref().map(|it| it.spell.as_str()), table.of("Cleric").spent.len()),
        (Some("Hex"), 2)
    );
    assert!(table.of("Imp").surprised && table.of("Fighter").spent.contains_key("Second Wind"));
    assert!(table.try_with("fighter: use surge", &mut Roller::middling()).unwrap_err().contains("0 hit points"));
}

#[test]
fn wounds_spent_slots_and_spells_cast_beforehand_come_to_the_table() {
    let table = staged(|staging| (staging.wounds, staging.spent) = (25, 100));
    let game = table.session.game();
    let mage = game.current().unwrap();
    assert_eq!((mage.hp, mage.spent["Level 5 slots"], game.armor_class(mage)), (30, 1, 15));
}

#[test]
fn pact_slots_come_back_after_a_short_rest() {
    let mut table = Table::new();
    table.play(&["add hero Warlock 5", "warlock: cast hex"]);
    let spent =
        |table: &Table| table.session.game().order().iter().find(|it| it.name == "Warlock 5").unwrap().spent.len();
    assert_eq!(spent(&table), 1);
    table.session.run(&Command::Rest(crate::core::model::Rest::ShortRest), &mut Roller::middling()).unwrap();
    assert_eq!(spent(&table), 0);
}

#[test]
fn a_range_names_the_living_copies_within_it() {
    let mut table = Table::of_these(&[], &["Goblin:12"]);
    table.play(&["goblin 3: kill", "gob 2-10: 1"]);
    let hurt = table.game().order().iter().filter(|it| it.hp == 6).map(|it| it.name.trim_start_matches("Goblin "));
    assert_eq!(Vec::from_iter(hurt), ["2", "4", "5", "6", "7", "8", "9", "10"]);
}

#[test]
fn a_mob_has_one_turn_and_those_who_act_early_do_not_act_again() {
    let mut table = Table::of_these(&["Fighter 20"], &["Goblin:4", "Ogre"]);
    table.play(&["next", "goblin 1-3: play scimitar on fighter"]);
    assert_eq!(table.said().matches("Scimitar").count(), 3);
    assert_eq!(table.play(&["play mob"]).said().matches("Fighter 20 with").count(), 1);
    assert_eq!(table.play(&["next mob"]).said(), "Ogre's turn.");
}

#[test]
fn the_game_master_can_rename_and_change_armour_and_side() {
    let mut table = Table::of_these(&["Cleric 5"], &["Goblin:2"]);
    table.play(&["goblin 1: rename Snag", "cleric: cast shield of faith on snag", "snag: ac 12", "snag: side heroes"]);
    let ac = |table: &Table, name| table.game().armor_class(table.of(name));
    assert_eq!((ac(&table, "Snag"), ac(&table, "Goblin"), table.of("Snag").side), (12, 15, Side::Heroes));
    assert_eq!(ac(table.play(&["cleric: lost"]), "Snag"), 10);
    assert_eq!(Summary::of(table.play(&["goblin: kill"]).game()), Summary { xp: 50, xp_each: 50 });
    assert!(table.refusal("snag: rename cleric 5").contains("already"));
}

#[test]
fn an_illegal_move_is_refused_until_it_is_made_anyway() {
    let mut table = Table::of_these(&[], &["Young Red Dragon", "Hill Giant"]);
    table.play(&["young: play fire breath on hill"]);
    assert!(table.refusal("young: play fire breath on hill").contains("nothing left of Fire Breath"));
    assert_eq!(table.play(&["young: play fire breath on hill anyway"]).of("Hill").life, Life::Dead);
}

#[test]
fn a_target_that_nobody_answers_to_is_refused() {
    let mut table = Table::of_these(&["Paladin 5"], &["Ogre"]);
    assert!(table.refusal("paladin: cast bless on Nobody").contains("Nobody"));
    assert_eq!(table.play(&["paladin: 20", "paladin: use lay on hands 7 on paladin"]).wounds("Paladin"), 13);
    assert_eq!(table.play(&["paladin: use lay on hands 5"]).of("Paladin").spent["Lay on Hands"], 12);
}

#[test]
fn plain_dice_are_rolled_into_the_log() {
    assert!(Table::new().play(&["roll 4d1kh3+2"]).said().ends_with("= 5."));
}

#[test]
fn a_suggestion_names_the_move_that_is_then_played() {
    let mut table = Table::of_these(&[], &["Troll"]);
    table.play(&["add hero Commoner"]);
    let suggestion = Suggestion::of(table.game(), true, 0).unwrap();
    assert_eq!(suggestion.turn, "Multiattack on Commoner.");
    assert!(suggestion.reason.ends_with("It would probably drop Commoner."), "{}", suggestion.reason);
    assert_ne!(Suggestion::of(table.game(), true, 1).unwrap().turn, suggestion.turn);
    assert_eq!(table.play(&["play"]).of("Commoner").hp, 0);
}

#[test]
fn a_suggestion_takes_no_credit_for_stopping_one_who_was_not_acting() {
    let mut table = staged(|mage| mage.occupation = Some(crate::core::model::Occupation::Ritual));
    table.play(&["next"]);
    assert_eq!(table.game().current().unwrap().name, "Wizard 5");
    let reason = Suggestion::of(table.game(), true, 0).unwrap().reason;
    assert!(reason.starts_with("About") && !reason.contains("cost a turn"), "{reason}");
}
