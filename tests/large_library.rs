//! Every command, with as many stored creatures as a game master has after importing a book.

use assert_cmd::Command;
use serde_json::{Value, json};

const STORED: usize = 400;

/// A folder with a full library in it, and `fight.json`, which uses one of its creatures.
struct Campaign(tempfile::TempDir);

impl Campaign {
    fn new() -> Self {
        let campaign = Self(tempfile::tempdir().unwrap());
        let rat = |number| {
            let bite = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage.";
            json!({"name": format!("Rat{number}"), "armor_class": 12, "hit_points": 9 + number % 30, "type": "beast",
                   "challenge_rating": 0.5, "actions": [{"name": "Bite", "desc": bite}]})
        };
        std::fs::write(campaign.0.path().join("book.json"), Value::from_iter((0..STORED).map(rat)).to_string())
            .unwrap();
        assert_eq!(count(&campaign.ask("import book.json")["imported"]), STORED);
        campaign.ask("simulate --party 2 --monster Rat399:4 --fights 1 --save fight.json");
        campaign
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_augury-cli"));
        command.args(line.split(' ')).current_dir(self.0.path()).env("AUGURY_HOME", self.0.path().join("home"));
        command
    }

    fn ask(&self, line: &str) -> Value {
        serde_json::from_slice(&self.command(line).arg("--json").assert().success().get_output().stdout).unwrap()
    }
}

fn count(list: &Value) -> usize {
    list.as_array().unwrap().len()
}

#[test]
fn commands_that_play_fights_answer_alike_on_any_number_of_threads() {
    let campaign = Campaign::new();
    for (line, answer) in [
        ("simulate fight.json --fights 40", "combatants"),
        ("balance fight.json --fights 40", "suggestions"),
        ("build --party 2 --with Rat7 --shape horde --fights 40", "suggestions"),
        ("what-if fight.json --fights 40", "scenarios"),
        ("compare fight.json fight.json --fights 40", "versions"),
        ("day fight.json fight.json --days 40", "encounters"),
    ] {
        let [usual, alone] = ["", " --threads 1"].map(|threads| campaign.ask(&format!("{line} --seed 1{threads}")));
        assert!(count(&usual[answer]) > 0, "{line}: {usual}");
        assert_eq!(usual, alone, "{line}");
    }
}

#[test]
fn the_other_commands_work_beside_a_full_library() {
    let campaign = Campaign::new();
    let listed = campaign.ask("list monsters");
    let is_stored =
        |monster: &&Value| monster["name"].as_str().unwrap().trim_start_matches("Rat").parse::<u16>().is_ok();
    assert_eq!(listed.as_array().unwrap().iter().filter(is_stored).count(), STORED);
    assert_eq!(campaign.ask("show rat399")["max_hp"], 18);
    assert_eq!(count(&campaign.ask("track fight.json")["order"]), 8);
    assert_eq!(campaign.ask("import book.json")["imported"][0]["name"], "Rat0 #2");
    assert_eq!(campaign.ask("roll 3d1")["rolls"][0]["total"], 3);
    assert_eq!(count(&campaign.ask("table names/tavern")["results"]), 1);
    assert_eq!(count(&campaign.ask("draw --count 3")["cards"]), 3);
    campaign.command("hero --save bard.json").arg("Bard 2").assert().success();
    assert_eq!(campaign.ask("show bard.json")["level"], 2.0);
}
