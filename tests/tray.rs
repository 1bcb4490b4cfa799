//! Tables, decks and game rolls, as a program or a shell uses them.

use std::collections::BTreeMap;

use assert_cmd::Command;
use augury::dice::Roller;
use augury::tray::{Deck, DeckDesign, GameRoll, Step, Table, Tables, Verdict};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const DRAWS: usize = 4_000;

fn folder_of(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

fn tables_of(files: &[(&str, &[u8])]) -> Tables {
    let mut tables = Tables::new();
    tables.add_folder(folder_of(files).path()).unwrap();
    tables
}

#[track_caller]
fn assert_weights(text: &str, weights: &[(&str, u32)]) {
    let (tables, mut roller) = (tables_of(&[("main", text.as_bytes())]), Roller::seeded(1));
    let mut shares = BTreeMap::<String, f64>::new();
    (0..DRAWS)
        .for_each(|_| *shares.entry(tables.roll("main", &mut roller).unwrap()).or_default() += 1.0 / DRAWS as f64);
    let sum: u32 = weights.iter().map(|(_, weight)| weight).sum();
    let is_near = |&(entry, weight): &(&str, u32)| {
        shares.get(entry).is_some_and(|share| (share - f64::from(weight) / f64::from(sum)).abs() < 0.03)
    };
    assert!(shares.len() == weights.len() && weights.iter().all(is_near), "{shares:?}");
}

fn problem(files: &[(&str, &[u8])]) -> String {
    tables_of(files).roll("main", &mut Roller::seeded(1)).unwrap_err().to_string()
}

#[test]
fn a_list_skips_comments_and_headings_but_not_the_row_over_a_closing_rule() {
    assert_weights(
        "# Smells\n|---|\n| Smell |\n|---|\n| peat |\n| |\n| tar |\n|---|\n- tar\n",
        &[("peat", 1), ("tar", 2)],
    );
    assert_weights("- 1d1 rat\n- 2 wolves\n-5 gold", &[("1 rat", 1), ("2 wolves", 1), ("-5 gold", 1)]);
}

#[test]
fn frequency_words_weigh_entries() {
    assert_weights("- a :Common:\n- b : very-rare\n| c | Very Rare |", &[("a", 12), ("b", 2), ("c", 2)]);
    assert_weights("#+weights: daily=3, often=1\n| a | daily |\n| b | often |", &[("a", 3), ("b", 1)]);
    assert_eq!(Table::parse("Folk\n| a | often |\n| b | rarely |").unwrap().warnings().count(), 1);
    assert_weights("- Guard :: often", &[("Guard :: often", 1)]);
    assert_eq!(Table::parse("| a | often |\n| b | rare |").unwrap().warnings().count(), 1);
}

#[test]
fn dice_tables_take_the_first_row_that_reaches_the_roll() {
    assert_weights(
        "ROLL FOR TABLE: d80 + 20\n3 notes\n| 61-00 | b |\n| 01--40 | a | |\n| 60 | c |",
        &[("a", 1), ("b", 2), ("c", 1)],
    );
    assert_weights("D4 Weather\n1–3 Fine, 2 days\n4 Foul", &[("Fine, 2 days", 3), ("Foul", 1)]);
    assert_weights("d4+1\tSight\n2-3\tBoat\tRaft\n4+\tHeron", &[("Boat", 1), ("Raft", 1), ("Heron", 2)]);
    assert_weights("d4,Sky\n1-3,\"Fine, dry\"\n4,Foul,", &[("Fine, dry", 3), ("Foul", 1)]);
    assert_weights("```\nd2 Sky\n1-2 Fine\n```", &[("Fine", 1)]);
    let titled = Table::parse("Weather\nd4 Sky\n1 a\n2 b\n3-4 c").unwrap();
    assert!(titled.warnings().any(|warning| warning.starts_with("line 1")));
}

#[test]
fn a_spreadsheets_table_is_found_under_what_comes_before_it() {
    let rows = "1-3,Heron\n4-5,Raft\n6,Eel\n";
    let clean = Table::parse(&format!("d6,Sight\n{rows}")).unwrap();
    for head in ["sep=,\nd6,Sight", "# From the fens\n,\nd6,Sight", "```csv\nd6,Sight", "d6 ,Sight "] {
        assert_eq!(Table::parse(&format!("{head}\n{rows}")).unwrap(), clean, "{head}");
    }
    let titled = Table::parse(&format!("Sights,\nd6,Sight\n{rows}")).unwrap();
    assert!(titled.warnings().any(|warning| warning.starts_with("line 1")));
    assert_weights("a fish, a net\nd1, at most", &[("a fish, a net", 1), ("1, at most", 1)]);
}

#[test]
fn rolls_in_the_last_column_get_a_warning() {
    for text in
        ["Sight,d6\nHeron,1-3\nEel,4-6", "Sight\t1D6\nHeron\t1–3\nEel\t4+", "|Sight|d2|\n|-|-|\n|Heron|1|\n|Eel|2|"]
    {
        assert!(Table::parse(text).unwrap().warnings().any(|it| it.contains("move that column")), "{text}");
    }
    assert_eq!(Table::parse("wolves, 2d4\nbears, 1\nnothing").unwrap().warnings().count(), 0);
}

#[test]
fn only_what_is_meant_is_filled_in() {
    let entry = b"[[https://a.b/c][Map]] [sic] 2D6 ad6 3d1-1 <<Loot/D20>> [<<loot/d20>> / gem]";
    let tables = tables_of(&[("main.org", entry), ("loot/d20.md", b"gem")]);
    assert_eq!(tables.roll("main", &mut Roller::seeded(1)).unwrap(), "Map [sic] 2D6 ad6 2 gem gem");
}

#[test]
fn a_table_as_people_save_it_reads_like_a_clean_one() {
    let clean = "Roll on Table: 1d4\n| 1-3 | café |\n| 4 | inn |\n";
    let untidy = "\u{feff}roll ON table: 1d4\r\n\r\n| 1-3 | café |  \r\n| | |\r\n| 4 | inn |";
    let wide: Vec<u8> = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let tables = tables_of(&[("Untidy.TXT", untidy.as_bytes()), ("wide", &wide)]);
    for table in [tables.get("untidy").unwrap(), tables.get("WIDE").unwrap(), &Table::parse(untidy).unwrap()] {
        assert_eq!(*table, Table::parse(clean).unwrap());
    }
}

#[test]
fn a_bad_table_says_where_and_why() {
    assert!(problem(&[("main", b"# nothing")]).contains("no entries"));
    assert!(problem(&[("main", b"| a | often |\n| b | weekly |")]).contains("line 2: \"weekly\""));
    assert!(problem(&[("main", b"Roll table: 2d6\n| 2-11 | a |")]).contains("can roll 12"));
    assert!(problem(&[("main", b"<<beest>>"), ("beast", b"a")]).contains("\"beest\"; the nearest: beast"));
    assert!(problem(&[("main", b"<<other>>"), ("other", b"<<main>>")]).contains("32"));
    let wide = |name: &str| format!("<<{name}>>").repeat(101).into_bytes();
    assert!(problem(&[("main", &wide("a")), ("a", &wide("b")), ("b", b"x")]).contains("10,000"));
}

#[test]
fn one_bad_file_hides_no_other_and_a_later_folder_wins() {
    let mut tables = tables_of(&[("map.png", b"\x89PNG\0\0"), (".git/x", b"x"), ("swamp/smells.org", b"peat")]);
    assert_eq!((tables.names().collect::<Vec<_>>(), tables.problems().count()), (vec!["map", "swamp/smells"], 1));
    tables.add_folder(folder_of(&[("swamp/smells", b"tar")]).path()).unwrap();
    assert_eq!(tables.roll("swamp/smells", &mut Roller::seeded(1)).unwrap(), "tar");
}

#[test]
fn every_bundled_table_gives_finished_text() {
    let (tables, mut roller) = (Tables::bundled(), Roller::seeded(1));
    assert!(tables.names().count() >= 10);
    for name in tables.names() {
        assert_eq!(tables.get(name).unwrap().warnings().count(), 0, "{name}");
        for _ in 0..200 {
            let text = tables.roll(name, &mut roller).unwrap();
            assert!(!text.is_empty() && !text.contains(['[', ']', '<', '|', '/']), "{name}: {text}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_is_a_table_or_says_why_not(
        text in "(Roll table: |#\\+weights: a=|d[0-9]|[0-9]{1,3}|often|<<t>>|---|\\PC|[-|:/ \t\n\\[\\]]){0,24}",
    ) {
        let rolled = Table::parse(&text).and_then(|table| {
            let mut tables = Tables::new();
            tables.insert("t", table);
            tables.roll("t", &mut Roller::seeded(1))
        });
        prop_assert!(rolled.map_or_else(|error| !error.to_string().is_empty(), |text| !text.contains('\n')));
    }
}

#[test]
fn drawn_cards_stay_out_until_a_shuffle() {
    let mut roller = Roller::seeded(1);
    let mut deck = Deck::shuffled(DeckDesign::standard().with_jokers(), &mut roller).unwrap();
    let mut drawn = deck.draw(50).unwrap();
    assert!(deck.draw(5).is_err());
    drawn.extend(deck.draw(4).unwrap());
    assert_eq!(deck.discards(), drawn);
    assert!(deck.draw(1).unwrap_err().to_string().contains("empty"));
    drawn.sort();
    drawn.dedup();
    deck.shuffle(&mut roller);
    assert_eq!((drawn.len(), deck.remaining(), deck.discards().len()), (54, 54, 0));
}

#[test]
fn a_deck_reads_alike_from_a_saved_file_and_a_typed_one() {
    let folder =
        folder_of(&[("omens.txt", "\u{feff}RANKS: Faint, Loud\r\n\r\nsuits: bell,drum\r\n- Silence".as_bytes())]);
    for path in [folder.path().join("omens.txt"), "tests/formats/tray-deck.json".into()] {
        let cards = DeckDesign::load(path).unwrap().cards().unwrap();
        assert_eq!(cards, ["Faint bell", "Loud bell", "Faint drum", "Loud drum", "Silence"]);
    }
    assert!(DeckDesign::new("Vast", &["a"; 101], &["b"; 100], &[]).cards().is_err());
}

#[test]
fn steps_work_in_order_and_thresholds_judge_the_total() {
    let game = GameRoll::new("Test", "3d1").then(Step::Add(4)).then(Step::Highest(2)).then(Step::Sum);
    let result = game.clone().success_at(6).partial_at(5).roll(&mut Roller::seeded(1)).unwrap();
    assert_eq!(result.to_string(), "3d1 [1, 1, 1] → add 4 [1, 1, 1, 4] → highest 2 [4, 1] → sum [5] = 5");
    assert_eq!(result.verdict, Some(Verdict::Partial));
    assert_eq!(game.then(Step::Count(5)).roll(&mut Roller::seeded(1)).unwrap().total, 1);
    assert!(GameRoll::new("Test", "2d6+1").roll(&mut Roller::seeded(1)).is_err());
}

#[test]
fn built_in_games_follow_their_rules() {
    let mut roller = Roller::seeded(1);
    for _ in 0..200 {
        let blades = GameRoll::blades(2).roll(&mut roller).unwrap();
        let verdict = match blades.roll.dice().map(|die| die.face).max() {
            Some(6) => Verdict::Success,
            Some(4 | 5) => Verdict::Partial,
            _ => Verdict::Failure,
        };
        assert_eq!(blades.verdict, Some(verdict));
        let year_zero = GameRoll::year_zero(4).roll(&mut roller).unwrap();
        assert_eq!(year_zero.verdict == Some(Verdict::Success), year_zero.roll.dice().any(|die| die.face == 6));
        let worse = GameRoll::disadvantage(3).roll(&mut roller).unwrap();
        assert_eq!(Some(worse.total - 3), worse.roll.dice().map(|die| die.face).min());
        let fate = GameRoll::fate(2, 2).roll(&mut roller).unwrap();
        assert_eq!(fate.verdict == Some(Verdict::Partial), fate.roll.total == 0);
    }
}

/// The exit status, standard output and standard error.
fn cli(arguments: &[&str]) -> (Option<i32>, String, String) {
    let home = folder_of(&[("tables/mine.txt", b"<<names/person>>")]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_augury-cli"));
    let output = command.env("AUGURY_HOME", home.path()).args(arguments).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_same_seed_gives_the_same_bytes() {
    for command in [["roll", "-1d4+9d6!", "--times"], ["table", "mine", "--times"], ["draw", "--json", "--count"]] {
        let run = |seed| cli(&[&command[..], &["9", "--seed", seed]].concat());
        assert!(run("1").0 == Some(0) && run("1") == run("1") && run("1") != run("2"), "{command:?}");
    }
}

#[test]
fn the_command_line_points_at_a_mistake_and_gives_null_for_no_limit() {
    let (status, printed, complaint) = cli(&["roll", "2d6+?"]);
    assert_eq!((status, printed.as_str()), (Some(2), ""));
    assert!(complaint.ends_with("\n  2d6+?\n      ^\n"), "{complaint}");
    let stats: serde_json::Value = serde_json::from_str(&cli(&["roll", "1d6!", "--stats", "--json"]).1).unwrap();
    assert!(stats["exact"] == true && stats["min"] == 1 && stats["max"].is_null(), "{stats}");
}
