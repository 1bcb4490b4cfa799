//! The programs when things go wrong around them: killed while saving, or started without a desktop.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use augury::Library;
use serde_json::{Value, json};

fn cli(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_augury-cli"));
    command.current_dir(home).env("AUGURY_HOME", home).stdin(Stdio::null()).stdout(Stdio::piped());
    command
}

const HERD: usize = 96;

/// A backup of creatures with long notes, which take a while to write.
fn write_herd(path: &Path, hp: u32) {
    let notes = "Moo. ".repeat(4_000);
    let cow = |nth| json!({"name": format!("Cow {nth}"), "level": 1, "ac": 10, "hp": hp, "notes": notes});
    std::fs::write(path, json!({"augury": 1, "backup": {"creatures": Vec::from_iter((0..HERD).map(cow))}}).to_string())
        .unwrap();
}

fn is_saving(folder: &Path) -> bool {
    std::fs::read_dir(folder).unwrap().flatten().any(|file| file.file_name().to_string_lossy().starts_with(".saving-"))
}

#[test]
fn killed_while_replacing_creatures_it_leaves_each_old_or_new() {
    let import = |home: &Path, hp| {
        write_herd(&home.join("herd.json"), hp);
        cli(home).args(["import", "--replace", "herd.json"]).spawn().unwrap()
    };
    let hit_points = |home: &Path| {
        let library = Library::in_folder(home);
        assert_eq!(library.warnings().next(), None);
        let of = |nth| serde_json::to_value(library.creature(&format!("Cow {nth}")).unwrap()).unwrap()["hp"].clone();
        Vec::from_iter((0..HERD).map(of))
    };
    // A file left half written is the proof that the kill came in time.
    let is_caught_saving = |_| {
        let folder = tempfile::tempdir().unwrap();
        let (home, creatures) = (folder.path(), folder.path().join("creatures"));
        assert!(import(home, 1).wait_with_output().unwrap().status.success());
        let mut victim = import(home, 2);
        while !is_saving(&creatures) && victim.try_wait().unwrap().is_none() {}
        victim.kill().and_then(|()| victim.wait()).unwrap();
        let was_saving = is_saving(&creatures);
        assert!(hit_points(home).iter().all(|hp| *hp == 1 || *hp == 2));
        assert!(import(home, 3).wait_with_output().unwrap().status.success());
        assert_eq!(hit_points(home), vec![json!(3); HERD]);
        was_saving
    };
    assert!((0..20).any(is_caught_saving));
}

#[test]
fn killed_in_the_middle_of_a_game_it_keeps_every_command_that_it_answered() {
    const BLOWS: u64 = 400;
    let folder = tempfile::tempdir().unwrap();
    let track = || {
        let mut command = cli(folder.path());
        command.args(["track", "--game", "game.json"]);
        command
    };
    let feed = |lines: &str| {
        let mut child = track().stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(lines.as_bytes()).unwrap();
        child
    };
    let wall_hp = || {
        let state: Value = serde_json::from_slice(&track().arg("--json").output().unwrap().stdout).unwrap();
        state["order"][0]["hp"].as_u64().unwrap()
    };
    assert!(feed("add extra Wall 9000\n").wait_with_output().unwrap().status.success());
    for answered in [1, 7, 40] {
        let (before, mut victim) = (wall_hp(), feed(&"wall: 1\n".repeat(BLOWS as usize)));
        let mut answers = BufReader::new(victim.stdout.take().unwrap()).lines().map_while(Result::ok);
        assert_eq!(answers.by_ref().take(answered).count(), answered);
        victim.kill().and_then(|()| victim.wait()).unwrap();
        let answered = (answered + answers.filter(|line| line.contains("takes 1 damage")).count()) as u64;
        // The last command may have been saved and not yet answered.
        assert!((answered..=answered + 1).contains(&(before - wall_hp())));
    }
}

#[cfg(all(feature = "gui", target_os = "linux"))]
#[test]
fn without_a_desktop_the_window_says_what_it_needs() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Command::new(env!("CARGO_BIN_EXE_augury"));
    let output = window.env_clear().env("AUGURY_HOME", home.path()).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(message.contains("X11 or Wayland") && message.contains("DISPLAY"), "{message}");
    assert!(!home.path().join("crash-reports").exists());
}
