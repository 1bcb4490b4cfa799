//! The command line, as a script would use it.

mod heroes;
mod saving;

use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::{Value, json};

struct Shell(tempfile::TempDir);

impl Shell {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_augury-cli"));
        command.args(arguments).current_dir(self.0.path()).env("AUGURY_HOME", self.0.path().join("home"));
        command
    }

    fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_slice(&self.command(arguments).arg("--json").assert().success().get_output().stdout).unwrap()
    }

    fn refusal(&self, arguments: &[&str]) -> String {
        String::from_utf8_lossy(&self.command(arguments).assert().code(2).get_output().stderr).into_owned()
    }

    fn write(&self, name: &str, content: impl ToString) -> &Self {
        std::fs::write(self.0.path().join(name), content.to_string()).unwrap();
        self
    }
}

fn sample(name: &str) -> String {
    let path: PathBuf = [env!("CARGO_MANIFEST_DIR"), "tests", "formats", name].iter().collect();
    path.display().to_string()
}

#[test]
fn a_saved_encounter_plays_the_same_without_its_files() {
    let shell = Shell::new();
    shell.write("Brute.json", json!({"AC": 13, "HP": 45, "DMG": "9,5", "Attacks": 2}));
    let first = shell.json(&[
        "simulate",
        "--hero",
        "fighter 5",
        "--monster",
        "Brute.json:2",
        "--fights",
        "300",
        "--seed",
        "4",
        "--save",
        "toll.json",
    ]);
    std::fs::remove_file(shell.0.path().join("Brute.json")).unwrap();
    assert_eq!(shell.json(&["simulate", "toll.json", "--fights", "300", "--seed", "4", "--threads", "1"]), first);
    assert_eq!(first["combatants"][2]["name"], "Brute 2");
}

#[test]
fn bad_input_is_named() {
    let shell = Shell::new();
    shell.write("Bad.json", json!({"AC": 13, "HP": "lots", "DMG": 1}));
    assert!(shell.refusal(&["show", "Bad.json"]).contains("Bad.json: HP: \"lots\" is not a number"));
    assert!(shell.refusal(&["show", "Gobiln"]).contains("Goblin"));
    assert!(shell.refusal(&["simulate", "--hero", "Ogre"]).contains("no monsters"));
    assert!(shell.refusal(&["simulate", "--hero", "Ogre", "--monster", "Goblin:128"]).contains("128"));
}

#[test]
fn bad_yaml_is_named_with_its_line() {
    let shell = Shell::new();
    shell.write("imp.md", "```statblock\nname: \"Imp\" king\nac: 13\nhp: 10\n```");
    assert!(shell.refusal(&["show", "imp.md"]).contains("it is not valid YAML: line "));
}

#[test]
fn the_manuals_creature_opens() {
    let (_, rest) = include_str!("../../docs/files.md").split_once("```json").unwrap();
    let shown = Shell::new().write("rat.json", rest.split_once("```").unwrap().0).json(&["show", "rat.json"]);
    assert_eq!(shown["attacks"], json!([{"name": "Bite", "to_hit": 4, "mean_damage": 5.5}]));
}

#[test]
fn a_comment_in_json_gets_the_blame() {
    let shell = Shell::new();
    shell.write("Brute.json", "// Mine\n/* Big */ {\"AC\": 13, \"HP\": 45, \"DMG\": 9}");
    assert!(shell.refusal(&["show", "Brute.json"]).contains("Brute.json: line 1 has a comment"));
}

#[test]
fn no_control_code_in_a_file_reaches_the_terminal() {
    let shell = Shell::new();
    let (name, notes) = ("\u{1b}[31mRed\u{1b}[2J\nCap", "\u{1b}]0;title\u{7}Cap\u{9b}2J");
    let creature = json!({"name": name, "level": 1, "ac": 10, "hp": 5, "notes": notes});
    shell.write("a.json", json!({"augury": 1, "creature": creature})).write("deck.txt", notes);
    shell.write("bad.json", json!({"augury": 1, "creature": {notes: 1}}));
    for line in ["show a.json", "import a.json", "draw --deck deck.txt", "show bad.json"] {
        let output = shell.command(&words(line)).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(said.contains("Cap") && said.chars().all(|it| it == '\n' || !it.is_control()), "{line}: {said:?}");
    }
    assert_eq!(shell.json(&["show", "red cap"])["name"], "Red Cap");
}

#[test]
fn an_encounter_past_a_limit_is_not_imported() {
    let shell = Shell::new();
    shell.write("far.json", json!({"augury": 1, "encounter": {"name": "Far", "distance": 5_000}}));
    assert!(shell.refusal(&["import", "far.json"]).contains("far.json: distance: must be from 0 to 1000"));
}

#[test]
fn an_encounter_file_follows_its_own_library_and_no_other() {
    let (home, abroad) = (Shell::new(), Shell::new());
    let file = home.0.path().join("boss fight.json").display().to_string();
    let win_rate =
        |shell: &Shell| shell.json(&["simulate", &file, "--fights", "20", "--seed", "1"])["win_rate"].clone();
    let store_boss = |shell: &Shell, hp: u32| {
        shell.write("Boss.json", json!({"AC": 1, "HP": hp, "DMG": 3})).json(&["import", "Boss.json", "--replace"])
    };
    store_boss(&home, 9_000);
    home.json(&["simulate", "--hero", "Fighter 5", "--monster", "Boss", "--fights", "1", "--save", &file]);
    [&home, &abroad].into_iter().for_each(|shell| _ = store_boss(shell, 1));
    assert_eq!([win_rate(&home), win_rate(&abroad)], [1.0, 0.0]);
}

#[test]
fn the_table_reads_commands_in_utf_16() {
    let bytes: Vec<u8> = "\u{feff}start\r\nnext\rnext".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let shell = Shell::new();
    let output = shell
        .command(&["track", "--hero", "Orc", "--monster", "Ogre", "--json"])
        .write_stdin(bytes)
        .assert()
        .success()
        .get_output()
        .clone();
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["round"], 2);
}

#[test]
fn an_import_is_numbered_unless_it_replaces() {
    let shell = Shell::new();
    shell.write("Imp.json", json!({"AC": 13, "HP": 10, "DMG": 5}));
    let names = [&[][..], &[], &["--replace"]]
        .map(|flags| shell.json(&[&["import", "Imp.json"], flags].concat())["imported"][0]["name"].clone());
    assert_eq!(names, ["Imp", "Imp 2", "Imp"]);
}

#[test]
fn a_bad_line_at_the_table_is_reported_and_the_rest_run() {
    let shell = Shell::new();
    let mut track = shell.command(&["track", "--hero", "Wizard 5", "--monster", "Ogre", "--json"]);
    let output = track
        .write_stdin("\u{feff}start\r\nwiz: dance\r\n\r\nogre: damage 9 fire\r\n")
        .assert()
        .code(2)
        .get_output()
        .clone();
    assert!(String::from_utf8_lossy(&output.stderr).contains("line 2"));
    let state: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(state["order"].as_array().unwrap().iter().any(|it| it["name"] == "Ogre" && it["hp"] == 50));
}

/// The samples are never regenerated: later releases must open them as they are.
#[test]
fn the_samples_of_format_1_open() {
    let shell = Shell::new();
    assert_eq!(shell.json(&["show", &sample("creature.json")])["attacks"][0]["mean_damage"], 16.0);
    assert_eq!(
        shell.json(&["simulate", &sample("encounter.json"), "--fights", "5"])["combatants"].as_array().unwrap().len(),
        3
    );
    for (file, name) in [("party.json", "Odile"), ("backup.json", "Fen Warden")] {
        assert_eq!(shell.json(&["import", &sample(file), "--replace"])["imported"][0]["name"], name);
    }
    std::fs::copy(Path::new(&sample("game.json")), shell.0.path().join("game.json")).unwrap();
    let state = shell.json(&["track", "--game", "game.json"]);
    assert_eq!((&state["round"], &state["prompts"][0]["dc"]), (&json!(1), &json!(11)));
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn a_balanced_fight_is_saved_with_its_changes() {
    let shell = Shell::new();
    let found =
        shell.json(&words("balance --hero Veteran --monster Orc:9 --win-rate 0.9 --fights 200 --seed 1 --save a.json"));
    assert!(found["suggestions"][0]["changes"][0].as_str().unwrap().contains("Orc"));
    assert!(shell.json(&words("simulate a.json --fights 300 --seed 2"))["win_rate"].as_f64().unwrap() > 0.75);
}

#[test]
fn advice_tells_people_how_long_it_took_and_scripts_nothing() {
    let shell = Shell::new();
    let line = "balance --hero Veteran --monster Orc:9 --win-rate 0.9 --fights 200 --seed 1";
    let said = |flags: &[&str]| shell.command(&words(line)).args(flags).output().unwrap().stderr;
    assert!(said(&[]).starts_with(b"Done in ") && said(&["--json"]).is_empty());
}

#[test]
fn advice_refuses_what_it_cannot_answer() {
    let shell = Shell::new();
    for (line, named) in [
        ("balance --hero Veteran", "no monsters"),
        ("balance --hero Veteran --monster Orc --win-rate 95", "from 0 to 1, not 95"),
        ("balance --hero Veteran --monster Orc --win-rate NaN", "from 0 to 1"),
        ("balance --hero Veteran --monster Orc --difficulty spicy", "Challenging"),
        (
            "balance --hero Veteran --monster Orc --pin Veteran",
            "\"Veteran\" is not among the fight's monsters; they are Orc",
        ),
        ("build --type undead", "no heroes"),
        ("build --party 21", "the level must be from 1 to 20"),
        ("what-if --hero Veteran --monster Orc --hp Ogre", "--hp: \"Ogre\""),
        ("day a.json --short-rest-after 2", "there is no fight 2"),
        ("simulate --hero Veteran --monster Orc --wounded Orc=100", "from 0 to 99"),
        ("simulate --hero Veteran --monster Orc --distance 5000", "distance: must be from 0 to 1000"),
        ("simulate --ally Veteran --monster Orc", "add a hero"),
    ] {
        let refusal = shell.refusal(&words(line));
        assert!(refusal.contains(named), "{line}: {refusal}");
    }
}

#[test]
fn staging_is_saved_with_the_encounter_and_allies_are_worth_no_xp() {
    let shell = Shell::new();
    let staged = shell.json(&words(
        "simulate --hero Veteran --ally Ogre --monster Orc --wave Goblin:2=3 --flees goblin=leaderless --distance 90 \
         --wounded heroes=50 --lair Orc=falling-rocks --fights 50 --seed 3 --save a.json",
    ));
    assert_eq!(staged["xp"]["total"], 200);
    assert!(staged["combatants"][2]["uses"]["Falling Rocks"].is_number());
    assert_eq!(shell.json(&words("simulate a.json --fights 50 --seed 3")), staged);
    let day = shell.json(&words("day a.json a.json --short-rest-after 1 --days 50 --seed 3"));
    assert_eq!(day["encounters"][0]["party_hp_before"], 0.5);
    let versions = &shell.json(&words("compare a.json a.json --fights 50 --seed 3"))["versions"];
    assert_eq!(versions[1]["party_hp_left"], staged["party_hp_left"]);
}

#[test]
fn a_quick_party_is_charted_by_its_level() {
    let chart = Shell::new().json(&words("what-if --party 3:2 --monster Troll --party-level --fights 30 --seed 1"));
    let points = chart["points"].as_array().unwrap();
    assert_eq!((&points[0]["value"], &points[8]["value"]), (&json!(1), &json!(9)));
    assert!(points[0]["win_rate"].as_f64() < Some(0.1) && points[8]["win_rate"].as_f64() > Some(0.8));
}
