//! The odds from here.

use super::*;

#[test]
fn the_odds_follow_wounds_conditions_and_what_is_spent() {
    let mut table = Table::new();
    let even = table.play(&["adult: remove", "imp: remove", "add monster ogre:4", "ogre*: init 5"]).win_rate();
    let after = |table: &mut Table, line| {
        let rate = table.play(&[line]).win_rate();
        table.play(&["undo"]);
        rate
    };
    assert!(after(&mut table, "ogre*: paralyzed 3") > even + 0.1);
    assert!(after(&mut table, "heroes: damage 30") < even - 0.1);
    assert!(after(&mut table, "fighter: spend action surge 1") < even - 0.05);
    assert_eq!(after(&mut table, "monsters: kill"), 1.0);
}

#[test]
fn a_wave_has_no_turn_until_its_round_but_counts_in_the_odds() {
    let mut table = staged(|staging| staging.arrives = Some(2));
    let game = table.session.game();
    assert_eq!((game.current().unwrap().name.as_str(), game.order()[0].hidden), ("Wizard 5", true));
    let odds = Odds::of(game, Settings { fights: 100, ..Settings::default() }, &|_| true).unwrap();
    assert!(odds.win_rate < 0.7 && odds.rounds_left > 1.0, "{odds:?}");
    table.play(&["next", "next"]);
    let game = table.session.game();
    assert_eq!((game.current().unwrap().name.as_str(), game.order()[0].hidden), ("Mage", false));
}

#[test]
fn the_odds_know_that_the_leader_is_dead() {
    let (library, mut encounter) = (Library::in_folder("no such folder"), Encounter::default());
    encounter.add(Side::Heroes, library.creature("Wizard 1").unwrap(), 1);
    encounter.add(Side::Monsters, library.creature("Troll").unwrap(), 1).staging.flees =
        Set::of([crate::core::model::Panic::Leaderless]);
    encounter.add(Side::Monsters, library.creature("Mage").unwrap(), 1);
    let mut table = Table { session: Session::default(), library };
    table.session.set_up(Game::of(&encounter, None, &mut Roller::middling()).unwrap());
    table.play(&["start", "mage: damage 99"]);
    let odds = Odds::of(table.session.game(), Settings { fights: 20, ..Settings::default() }, &|_| true).unwrap();
    assert_eq!(odds.win_rate, 1.0);
}

#[test]
fn an_action_that_was_typed_as_damage_does_not_count_again() {
    let mut table = Table::of_these(&["Ogre"], &["Minotaur Skeleton"]);
    let after_the_damage = table.play(&["ogre: hp 20", "mino: hp 35", "mino: 13"]).win_rate();
    let on_the_next_turn = table.play(&["next"]).win_rate();
    assert!((after_the_damage - on_the_next_turn).abs() < 0.03, "{after_the_damage}, {on_the_next_turn}");
}

#[test]
fn a_save_that_is_still_to_be_made_counts_at_its_chances() {
    let mut table = Table::of_these(&[], &["Ogre"]);
    table.play(&["add hero Fighter 8", "fig: hp 30", "ogre: hp 5", "fig: 45 fire wis 12 negates ask"]);
    let open = table.win_rate();
    let (made, failed) = (table.play(&["made"]).win_rate(), table.play(&["undo", "failed"]).win_rate());
    assert!(failed + 0.2 < open && open < made - 0.2, "{failed}, {open}, {made}");
}

#[test]
fn a_dead_hero_can_still_be_revived_in_the_odds() {
    let mut table = Table::of_these(&["Cleric 5", "Fighter 20"], &["Hill Giant:2"]);
    let dead = table.play(&["fighter: kill"]).win_rate();
    assert!(dead > table.play(&["fighter: remove"]).win_rate() + 0.05);
}

#[test]
fn a_fiend_that_stays_banished_has_fled_and_an_ogre_comes_back() {
    let mut table = Table::of_these(&["Cleric 9"], &["Vrock", "Ogre"]);
    table.play(&["cleric: cast banishment 5 on vrock, ogre"]).play(&["next"; 30]);
    assert_eq!((table.of("Vrock").presence, table.of("Ogre").presence), (Presence::Gone, Presence::Here));
    assert!(table.effects("Ogre").is_empty());
}

#[test]
fn the_odds_follow_the_rehearsed_plan_and_rehearse_only_once() {
    let game = Game::of(&crate::core::sim::duel_with_a_bad_habit(), None, &mut Roller::middling()).unwrap();
    let settings = Settings { fights: 2_000, ..Settings::default() };
    let first_estimate = || Odds::of(&game, settings, &|_| false).unwrap().win_rate;
    let (before, settled) = (first_estimate(), Odds::of(&game, settings, &|_| true).unwrap());
    assert!(settled.fights == 2_000 && settled.win_rate > before + 0.1, "{before}, {settled:?}");
    assert!((first_estimate() - settled.win_rate).abs() < 0.03);
    assert_eq!(Odds::of(&game, settings, &|_| true), Some(settled));
}
