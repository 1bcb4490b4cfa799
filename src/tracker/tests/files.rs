//! A game's file and its history.

use proptest::prelude::*;

use super::*;

#[test]
fn a_game_cut_off_mid_line_opens_with_its_history() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("night.json");
    let mut table = Table::in_session(Session::open(&path).unwrap());
    table.play(&["imp: 5", "imp: 6", "undo", "redo"]).session.save().unwrap();
    assert!(Session::open(&path).is_err_and(|error| error.to_string().contains("another copy")));
    let game = table.session.game().clone();
    drop(table);
    std::fs::write(&path, [&std::fs::read(&path).unwrap()[..], b"{\"step\":{\"log\":[\"Zo\xC3\0\0"].concat()).unwrap();
    let mut table = Table { session: Session::open(&path).unwrap(), ..Table::new() };
    assert_eq!(*table.session.game(), game);
    assert!(table.said().contains("49 HP"));
    assert_eq!(table.play(&["undo"]).of("Imp").hp, 55);
    table.session.save().unwrap();
    std::fs::remove_file(&path).unwrap();
    table.session.save().unwrap();
    drop(table);
    assert!(Session::open(&path).unwrap().to_redo().is_some());
}

#[test]
fn open_prompts_do_not_make_each_save_longer() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("night.json");
    let mut table = Table::in_session(Session::open(&path).unwrap());
    table.play(&["adult: concentrate"]).play(&["adult: 1"; 100]).session.save().unwrap();
    assert!(std::fs::read_to_string(&path).unwrap().lines().last().unwrap().len() < 900);
}

fn any_line() -> impl Strategy<Value = String> {
    let who = prop::sample::select(vec!["imp", "cleric", "fighter", "adult", "heroes", "ogre*", "nobody"]);
    let what = prop::sample::select(vec![
        "damage 9 fire",
        "8d6 cold dex 14",
        "damage 40 crit",
        "heal 2d8",
        "temp 5",
        "hp 0",
        "max 7",
        "init 12",
        "concentrate",
        "lost",
        "cast bless on heroes",
        "use fire breath",
        "death-save",
        "prone until end imp",
        "stunned 1",
        "remove",
        "hide",
        "kill",
        "play multiattack on cleric",
        "play guiding bolt on adult",
    ]);
    let plain = prop::sample::select(vec![
        "next",
        "next",
        "previous",
        "add monster ogre:2 rolled",
        "rest long",
        "roll initiative",
        "sort",
        "play",
        "roll all",
        "yes",
    ]);
    prop_oneof![3 => (who, what).prop_map(|(who, what)| format!("{who}: {what}")), 2 => plain.prop_map(str::to_owned), 1 => "(imp: )?[a-z0-9 :,+*é-]{0,24}"]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: prop::test_runner::RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn undoing_any_run_of_commands_restores_the_start(lines in prop::collection::vec(any_line(), 0..40)) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.json");
        let mut table = Table::in_session(Session::open(&path).unwrap());
        let (start, position) = (table.session.game().clone(), table.session.position());
        for line in &lines {
            let before = table.session.game().clone();
            completions(line, &before, &table.library);
            if table.try_with(line, &mut Roller::seeded(1)).is_err() {
                prop_assert_eq!(table.session.game(), &before);
            }
        }
        Odds::of(table.session.game(), Settings { fights: 2, ..Settings::default() }, &|_| true);
        let end = table.session.game().clone();
        table.session.save().unwrap();
        drop(table);
        let mut reopened = Session::open(&path).unwrap();
        prop_assert_eq!(reopened.game(), &end);
        while reopened.position() > position {
            reopened.undo().unwrap();
        }
        prop_assert_eq!(reopened.game(), &start);
    }
}

#[test]
fn a_torn_last_line_costs_no_history() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("night.json");
    let mut table = Table::in_session(Session::open(&path).unwrap());
    table.play(&["imp: temp 0"; 1_100]).session.save().unwrap();
    let steps = table.session.position();
    drop(table);
    std::fs::write(&path, std::fs::read_to_string(&path).unwrap() + "{\"step\":{\"lo").unwrap();
    let mut table = Table { session: Session::open(&path).unwrap(), ..Table::new() };
    table.play(&["next"]).session.save().unwrap();
    drop(table);
    assert_eq!(Session::open(&path).unwrap().position(), steps + 1);
}

#[test]
fn notes_are_not_written_again_when_a_crowd_is_hurt() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("night.json");
    let mut table = Table::in_session(Session::open(&path).unwrap());
    table.play(&["add monster ogre:124"]);
    for nth in 0..5 {
        table.play(&[&format!("monsters: note {nth}{}", " long".repeat(190))]);
    }
    table.play(&["monsters: 1"]).session.save().unwrap();
    let last = std::fs::read_to_string(&path).unwrap().lines().last().unwrap().to_owned();
    assert!(last.len() < 128 * 300 && !last.contains("long"), "{}", last.len());
}

#[test]
fn a_file_that_is_no_game_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plot.txt");
    for text in ["The plot", "\nThe plot", "{}\n"] {
        std::fs::write(&path, text).unwrap();
        assert!(Session::open(&path).is_err_and(|error| error.to_string().contains("not one of Augury's game files")));
    }
}

#[test]
fn beginning_another_game_keeps_the_history_of_the_last() {
    let mut table = Table::new();
    table.play(&["imp: 5"]).session.begin(Game::default());
    assert_eq!(table.session.undo().unwrap(), "Undone: A new game is on the table.");
    assert_eq!(table.session.undo().unwrap(), "Undone: Imp takes 5 damage; 55 HP left.");
    assert_eq!(table.of("Imp").hp, 60);
}

#[test]
fn a_prompt_outlasts_a_restart_with_its_dice() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("night.json");
    let mut table = Table::in_session(Session::open(&path).unwrap());
    table.roll("adult: play fire breath on fighter", &[1; 18]).session.save().unwrap();
    drop(table);
    let mut table = Table { session: Session::open(&path).unwrap(), ..Table::new() };
    assert_eq!(table.roll("made", &[]).wounds("Fighter"), 9);
}

/// A game as format version 1 stored it, in round 2 on the cleric's turn.
fn first_format(folder: &std::path::Path) -> Table {
    let library = Library::in_folder("no such folder");
    let creatures = ["Cleric 5", "Troll", "Young Red Dragon"].map(|name| library.creature(name).unwrap());
    let combatant = |id: u32, name: &str, side: &str, more: serde_json::Value| {
        let mut it = serde_json::json!({"id": id, "name": name, "sheet": id - 1, "side": side, "line": "front",
            "initiative": 20 - id, "hp": 20, "max_hp": 40, "turns": [1, 1]});
        it.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        it
    };
    let origin = |ability, level| serde_json::json!({"user": 1, "sheet": 0, "ability": ability, "level": level});
    let set_up = serde_json::json!({"set_up": {"log": [], "order": [1, 2, 3], "creatures": [0, creatures],
    "table": {"name": "Old", "round": 2, "turn": 1, "last_id": 3, "lair_round": 1, "prompts": [
        {"who": 1, "question": {"concentration": {"damage": 30, "dc": 15}}},
        {"who": 2, "question": {"regeneration": {"name": "Regeneration", "amount": 10}}},
        {"who": 3, "question": {"recharge": {"resource": "Fire Breath"}}},
        {"who": 3, "question": {"save": {"effect": "blinded", "score": "con", "dc": 12}}}]},
    "combatants": [
        combatant(1, "Cleric", "heroes", serde_json::json!({"concentration": "Bless", "turns": [2, 1], "effects": [
            {"name": "Bless", "ends": {"rounds": 9}, "sustained_by": 1, "origin": origin("Bless", 1)}]})),
        combatant(2, "Troll", "monsters", serde_json::json!({"effects": [
            {"name": "poisoned", "ends": {"rounds": 1}}, {"name": "hexed", "ends": {"turn_start": 1}}]})),
        combatant(3, "Dragon", "monsters", serde_json::json!({"spent": {"Fire Breath": 1}, "effects": [
            {"name": "blinded", "ends": {"save": ["con", 12]}}]})),
    ]}});
    let path = folder.join("old.json");
    std::fs::write(&path, format!("{{\"augury\":1,\"game\":\"one entry a line\"}}\n{set_up}\n")).unwrap();
    Table { session: Session::open(&path).unwrap(), library }
}

#[test]
fn a_game_of_the_first_format_keeps_its_prompts_effects_and_durations() {
    let folder = tempfile::tempdir().unwrap();
    let mut table = first_format(folder.path());
    assert_eq!(table.topics(), ["concentration", "regeneration", "recharge", "save"]);
    assert!(table.questions()[0].dice.ends_with("1d4 from Bless"));
    table.play(&["yes", "yes", "yes", "yes"]);
    assert_eq!((table.of("Troll").hp, table.of("Dragon").spent.len(), table.effects("Dragon").len()), (30, 0, 0));
    assert_eq!(table.play(&["next"]).effects("Troll"), ["poisoned", "hexed"]);
    assert_eq!(table.play(&["next"]).effects("Troll"), ["hexed"]);
    assert!(table.play(&["next"]).effects("Troll").is_empty());
    assert_eq!(table.effects("Cleric"), ["Bless"]);
}

#[test]
fn the_stored_sample_opens_with_its_history_and_is_saved_with_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    std::fs::write(&path, include_str!("../../../tests/formats/game.json")).unwrap();
    let mut table = Table { session: Session::open(&path).unwrap(), ..Table::new() };
    let (game, log) = (table.game().clone(), table.session.log().flatten().cloned().collect::<Vec<_>>());
    assert_eq!(log[0], "Odile 1 has initiative 20.");
    table.play(&["undo", "redo"]).session.save().unwrap();
    drop(table);
    let reopened = Session::open(&path).unwrap();
    assert_eq!((reopened.game(), reopened.log().flatten().cloned().collect::<Vec<_>>()), (&game, log));
}
