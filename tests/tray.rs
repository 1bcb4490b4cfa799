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
    assert!(shares.len() == weights.len() && weights.iter().all(is_near), "{text}: {shares:?}");
}

fn warnings(text: &str) -> String {
    Table::parse(text).unwrap().warnings().collect::<Vec<_>>().join("\n")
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
    assert_weights("d2 Month\n1 May\n2 10", &[("May", 1), ("10", 1)]);
    assert_weights("| d2 Sky |\n| 1-2 | Fine |", &[("Fine", 1)]);
    assert_weights("1-2 wolves\n3-4 rats", &[("1-2 wolves", 1), ("3-4 rats", 1)]);
    assert_weights("```\nd2 Sky\n1-2 Fine\n```", &[("Fine", 1)]);
    assert_weights("Weather\nd4 Sky\n1 a\n2 b\n3-4 c", &[("a", 1), ("b", 1), ("c", 2)]);
    let unsure = Table::parse("Weather\nd6 Sky\n1 a\n2 b\n3-4 c").unwrap();
    assert!(unsure.warnings().any(|warning| warning.starts_with("line 1")));
}

#[test]
fn a_spreadsheets_table_is_found_under_what_comes_before_it() {
    let rows = "1-3,Heron\n4-5,Raft\n6,Eel\n";
    let clean = Table::parse(&format!("d6,Sight\n{rows}")).unwrap();
    for head in
        ["sep=,\nd6,Sight", "# From the fens\n,\nd6,Sight", "```csv\nd6,Sight", "d6 ,Sight ", "Sights,\nd6,Sight"]
    {
        assert_eq!(Table::parse(&format!("{head}\n{rows}")).unwrap(), clean, "{head}");
    }
    assert_weights("a fish, a net\nd1, at most", &[("a fish, a net", 1), ("1, at most", 1)]);
}

#[test]
fn rolls_may_stand_in_any_column_and_in_two_halves() {
    for text in [
        "Sight,d6\nHeron,1-4\nEel,5-6",
        "Sight\t1D6\nHeron\t1–4\nEel\t5+",
        "|Sight|d6|\n|-|-|\n|Heron|4 or less|\n|Eel|5 to 6|",
        ",Roll (d6),Sight\n,1-4,Heron\n,5-6,Eel",
        "| d6 | Sight | d6 | Sight |\n| 1-4 | Heron | 5-6 | Eel |",
        "Roll;Sight\n1-4;Heron\n5-6;Eel",
        "1-4,Heron\n5-6,Eel",
        "Roll on table: d6,\n1-4,Heron\n5-6,Eel",
    ] {
        assert_weights(text, &[("Heron", 2), ("Eel", 1)]);
        assert_eq!(warnings(text), "", "{text}");
    }
    assert_eq!(warnings("wolves, 2d4\nbears, 1\nnothing"), "");
    assert_weights("wolves, 1d1\nbears, 1\nrats, 3", &[("wolves, 1", 1), ("bears, 1", 1), ("rats, 3", 1)]);
    assert!(warnings("Roll,Sight\n2-6,Heron\n7-12,Eel").contains("no dice are named"));
}

#[test]
fn under_several_headings_a_row_is_one_result() {
    let results = [("Goblins · Notes: they flee, at half", 1), ("Wolves", 2)];
    for text in [
        "d6,Encounter,Notes\n1-2,Goblins,\"they flee,\nat half\"\n3-6,Wolves,\n",
        "d6;Encounter;Notes\n1-2;Goblins;they flee, at half\n3-6;Wolves\n",
        "d6\tEncounter\tNotes\n1-2\t\tGoblins\tthey flee, at half\n3-6\tWolves\n",
        "Roll on table: d6\n| Roll | Encounter | Notes |\n|---|\n| 1-2 | Goblins | they flee, at half |\n| 3-6 | Wolves |",
    ] {
        assert_weights(text, &results);
    }
    assert_weights("d1,Foe,Gold (2d6),Notes\n1,Orc,3d1,", &[("Orc · Gold (2d6): 3", 1)]);
}

#[test]
fn a_frequency_table_reads_alike_with_any_separator_and_heading() {
    for separator in [",", ";", "\t", "|"] {
        for text in [
            "Eel seller,often\nEnvoy,rarely\n",
            "\"Eel seller\",\"often\"\n\"Envoy\",\"rarely\"\n",
            "Market folk,\nWho,Frequency,\nEel seller,Often,\n,,\nEnvoy,Rarely,\n",
            "Weight,Who\n8,Eel seller\n2,Envoy\n",
            "#+weights: daily=4,\nEel seller,daily\nEnvoy,rarely\n",
        ] {
            let text = text.replace(',', separator).replace("4|", "4");
            assert_weights(&text, &[("Eel seller", 4), ("Envoy", 1)]);
            assert_eq!(warnings(&text), "", "{text}");
        }
    }
    assert_weights("Who,Frequency,Notes\nSpy,often,masked\nMonk,rarely,", &[("Spy · Notes: masked", 4), ("Monk", 1)]);
    assert!(warnings("Spy,oftn\nMonk,rarely\nCook,often").starts_with("line 1: it has no frequency word"));
    assert!(problem(&[("main.csv", b"Spy,often\n\nMonk,rarly")]).contains("line 3: \"rarly\""));
}

#[test]
fn a_comma_in_a_typed_list_parts_nothing_and_one_in_a_csv_file_does() {
    assert_weights("Cloak, rare\nPotion, common", &[("Cloak, rare", 1), ("Potion, common", 1)]);
    let tables = tables_of(&[("a.csv", b"Cloak, rare\nCloak, common"), ("b.CSV", b"\"Wet, cold rope\",,\n")]);
    let results = ["a", "b"].map(|name| tables.roll(name, &mut Roller::seeded(1)).unwrap());
    assert_eq!(results, ["Cloak", "Wet, cold rope"]);
}

#[test]
fn gaps_overlaps_and_lines_without_rolls_are_named() {
    for (text, warning) in [
        ("d6\n1-2 a\n5-6 b", "line 3: there is a gap: no row has 3–4"),
        ("2d6 Sky\n4-7 a\n8-12 b", "line 2: there is a gap: no row has 2–3"),
        ("d6,Sky\n\n1-4,a\n3-6,b", "line 4: there is an overlap: another row has 3–4"),
        ("d2 Sky\n1 a\n2 b\n2 c", "line 4: there is an overlap: another row has 2 "),
        ("d3,Sky\n1,a\n2,\n3,c", "line 3: 2 has no entry"),
        ("d2,Sky\n1,a\n,b\n2,c", "line 3: it has no roll"),
    ] {
        assert!(warnings(text).starts_with(warning), "{text}: {}", warnings(text));
    }
    assert_eq!(warnings("d20 Sky\n10 a\n19 b\n20 c"), "");
}

#[test]
fn ranges_that_became_dates_are_read_back_or_refused() {
    for [first, second] in
        [["2-Jan", "6-Mar"], ["01-Feb", "03-Jun"], ["1/2/2026", "03.06.26"], ["2026-01-02 00:00:00", "Mar 6"]]
    {
        let text = format!("d6,Sight\n{first},Heron\n{second},Eel");
        assert_weights(&text, &[("Heron", 1), ("Eel", 2)]);
        assert!(warnings(&text).starts_with(&format!("line 2: \"{first}\" is a range")), "{text}");
    }
    for cell in ["46024", "3-Jan", "2-ene"] {
        let error = Table::parse(&format!("d6,Sight\n{cell},Heron\n3-6,Eel")).unwrap_err().to_string();
        assert!(error.starts_with(&format!("line 2: \"{cell}\"")) && error.contains("as text"), "{error}");
    }
}

#[test]
fn text_between_backticks_is_kept_through_choices_and_references() {
    let tables = tables_of(&[
        ("main", b"2d1 axes (`1d8`), [`1d4/1d6`/`1d4/1d6`], <<inner>>, Orc`s 1d1 and elf`s"),
        ("inner", b"`[a/b] <<c>>`"),
    ]);
    let result = tables.roll("main", &mut Roller::seeded(1)).unwrap();
    assert_eq!(result, "2 axes (1d8), 1d4/1d6, [a/b] <<c>>, Orc`s 1 and elf`s");
}

#[test]
fn a_name_with_a_no_break_space_is_found() {
    let tables = tables_of(&[("main", "<<bog\u{a0}smells>>".as_bytes()), ("bog smells", b"peat")]);
    assert_eq!(tables.roll("main", &mut Roller::seeded(1)).unwrap(), "peat");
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
        text in "(Roll table: |#\\+weights: a=|d[0-9]|[0-9]{1,3}|often|<<t>>|---|\\PC|[-|:/,;\"` \t\n\\[\\]]){0,24}",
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
fn a_deck_reads_alike_however_a_spreadsheet_lays_it_out() {
    for text in [
        "Ranks,Faint,Loud\nSuits:,bell,\n\"Fire, wild\",,\n",
        "sep=;\nRanks;Suits;Extras\nFaint;bell;Fire, wild\nLoud;;\n",
        "```csv\n\"Ranks: Faint, Loud\"\nSuits: bell\n\"Fire, wild\"\n```",
    ] {
        let design = DeckDesign::load(folder_of(&[("omens.csv", text.as_bytes())]).path().join("omens.csv")).unwrap();
        assert_eq!(design.cards().unwrap(), ["Faint bell", "Loud bell", "Fire, wild"], "{text}");
    }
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
fn the_command_line_names_the_faults_of_a_table_that_is_only_referred_to() {
    let folder = folder_of(&[("main", b"<<gap>>"), ("gap", b"d6\n1-2 a\n5-6 a")]);
    let (status, printed, complaint) = cli(&["table", "main", "--dir", folder.path().to_str().unwrap()]);
    assert_eq!((status, printed.as_str()), (Some(0), "a\n"));
    assert!(complaint.contains("gap: line 3: there is a gap"), "{complaint}");
}

#[test]
fn the_command_line_points_at_a_mistake_and_gives_null_for_no_limit() {
    let (status, printed, complaint) = cli(&["roll", "2d6+?"]);
    assert_eq!((status, printed.as_str()), (Some(2), ""));
    assert!(complaint.ends_with("\n  2d6+?\n      ^\n"), "{complaint}");
    let stats: serde_json::Value = serde_json::from_str(&cli(&["roll", "1d6!", "--stats", "--json"]).1).unwrap();
    assert!(stats["exact"] == true && stats["min"] == 1 && stats["max"].is_null(), "{stats}");
}
