//! What the command line refuses to overwrite, and what an import leaves alone.

use serde_json::json;

use super::Shell;

const SAVERS: [&[&str]; 4] = [
    &["simulate", "--party", "1", "--monster", "Orc", "--fights", "10"],
    &["balance", "--party", "1", "--monster", "Orc", "--fights", "10"],
    &["build", "--party", "1", "--shape", "solo", "--fights", "10"],
    &["hero", "Bard 2"],
];

#[test]
fn save_replaces_only_its_own_kind_unless_it_is_forced() {
    for saver in SAVERS {
        let shell = Shell::new();
        let text = || std::fs::read_to_string(shell.0.path().join("notes.txt")).unwrap();
        let saving = [saver, &["--save", "notes.txt"]].concat();
        let refusal = shell.write("notes.txt", "The plot").refusal(&saving);
        assert!(refusal.contains("notes.txt") && refusal.contains("--force") && text() == "The plot", "{refusal}");
        shell.json(&[&saving[..], &["--force"]].concat());
        assert!(text().contains("\"augury\""));
        shell.json(&saving);
    }
}

#[test]
fn an_import_that_takes_a_bundled_name_warns_and_leaves_a_saved_fight_alone() {
    let shell = Shell::new();
    let odds = |more: &[&str]| shell.json(&[&["simulate", "--fights", "50", "--seed", "1"], more].concat());
    let before = odds(&["--party", "3", "--monster", "Ogre:2", "--save", "fight.json"]);
    shell.write("Ogre.json", json!({"AC": 13, "HP": 300, "DMG": 9}));
    let imported = shell.command(&["import", "Ogre.json"]).assert().success();
    assert!(String::from_utf8_lossy(&imported.get_output().stderr).contains("warning: \"Ogre\""));
    assert_eq!((odds(&["fight.json"]), &shell.json(&["show", "Ogre"])["max_hp"]), (before, &json!(300)));
}

#[test]
fn a_missing_data_folder_is_named() {
    let shell = Shell::new();
    std::fs::create_dir(shell.0.path().join("home")).unwrap();
    shell.write("home/moved-to.json", json!({"augury": 1, "home": {"folder": "unplugged"}}));
    assert!(shell.refusal(&["show", "Ogre"]).contains("unplugged: your data folder is missing"));
}
