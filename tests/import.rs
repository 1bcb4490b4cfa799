//! One invented monster in every format, and what happens to files that are not so tidy.

use std::path::{Path, PathBuf};

use assert_cmd::Command;
use augury::{Encounter, Library, Settings, Side};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

fn fixtures() -> Vec<PathBuf> {
    let folder = std::fs::read_dir(fixture("")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/import").join(name)
}

fn text_of(name: &str) -> String {
    std::fs::read_to_string(fixture(name)).unwrap()
}

fn load(bytes: impl AsRef<[u8]>) -> Result<augury::Creature, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    augury::load_creature(&file).map_err(|error| error.to_string())
}

/// A creature without the words that differ from one source to another.
fn mechanics(creature: &augury::Creature) -> Value {
    let mut json = serde_json::to_value(creature).unwrap();
    for key in ["notes", "senses", "passive_perception", "languages", "rules", "book", "habitats", "lair_uses"] {
        json.as_object_mut().unwrap().remove(key);
    }
    for ability in json["abilities"].as_array_mut().unwrap() {
        assert!(ability.as_object_mut().unwrap().remove("text").is_some(), "{ability} has lost its words");
    }
    json
}

fn stalker() -> Value {
    let enemy = json!({"who": "enemy"});
    let damage = |amount, kind| json!({"damage": {"amount": amount, "type": kind}});
    json!({
        "name": "Cinder Stalker", "side": "monsters", "level": 3.0, "size": "large", "type": "elemental",
        "ac": 14, "hp": 45, "hit_dice": "6d10+12", "speed": {"walk": 40, "climb": 20},
        "scores": [16, 12, 14, 6, 10, 8], "proficiency": 2, "saves": {"str": 5, "con": 4},
        "defences": {
            "immune": ["fire"], "resist_nonmagical": ["bludgeoning", "piercing", "slashing"], "conditions": ["poisoned"]
        },
        "line": "front", "strategy": 3, "legendary_actions": 3,
        "abilities": [
            {"name": "Multiattack", "cost": ["action"],
             "do": [{"use": {"any_of": ["Maul"]}}, {"use": {"any_of": ["Talon"], "times": 2}}]},
            {"name": "Maul", "cost": ["action"], "target": enemy,
             "do": [{"attack": {"bonus": 5, "hit": [damage("2d8+3", "bludgeoning"), damage("1d4", "fire")]}}]},
            {"name": "Talon", "cost": ["action"], "target": enemy,
             "do": [{"attack": {"bonus": 5, "hit": [damage("1d4+3", "slashing")]}}]},
            {"name": "Ash Cough", "cost": ["action", {"recharge": 5}], "target": {"who": "enemy", "area": {"cone": 20}},
             "fidelity": "approximate", "note": "It catches a number of enemies that fits its size, and no allies.",
             "do": [{"save": {"of": "dex", "dc": 12, "half": true, "fail": [damage("4d8", "fire")]}}]},
            {"name": "Lunge", "cost": [{"legendary": 2}], "do": [{"use": {"any_of": ["Talon"]}}]},
        ],
    })
}

/// What `import --json` prints for text on standard input.
fn import(home: &Path, flags: &[&str], text: &str) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_augury-cli"));
    let run = command.env("AUGURY_HOME", home).args(["import", "-", "--json"]).args(flags).write_stdin(text);
    serde_json::from_slice(&run.assert().success().get_output().stdout).unwrap()
}

fn dry_run(text: &str) -> Value {
    import(tempfile::tempdir().unwrap().path(), &["--dry-run"], text)
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item["name"].as_str().unwrap()).collect()
}

#[test]
fn every_format_gives_the_same_monster() {
    assert_eq!(fixtures().len(), 14);
    for path in fixtures() {
        assert_eq!(mechanics(&augury::load_creature(&path).unwrap()), stalker(), "{}", path.display());
    }
}

#[test]
fn a_byte_order_mark_crlf_or_utf_16_changes_nothing() {
    for path in fixtures() {
        let windows = format!("\u{feff}{}", std::fs::read_to_string(&path).unwrap().replace('\n', "\r\n"));
        let wide: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let clean = augury::load_creature(&path).map_err(|error| error.to_string());
        assert_eq!([load(&windows), load(wide)], [clean.clone(), clean], "{}", path.display());
    }
}

#[test]
fn an_accent_that_is_stored_apart_stays_with_its_word() {
    let block =
        "Moth\nSmall beast\nArmor Class 12\nHit Points 5\nActions\nDust. It attacks only when it is blase\u{301}.";
    let note = dry_run(block)["imported"][0]["abilities"][0]["note"].clone();
    assert!(note.as_str().unwrap().contains("blase\u{301}”"), "{note}");
}

#[test]
fn a_code_fence_or_gaps_between_quoted_lines_change_nothing() {
    for text in [format!("```json\n{}```", text_of("5etools.json")), text_of("gm-binder.md").replace("\n>", "\n\n>")] {
        assert_eq!(mechanics(&load(text).unwrap()), stalker());
    }
}

#[test]
fn lines_may_break_between_any_two_words_of_an_entry() {
    let source = text_of("plain-2014.txt");
    let start = source.find("Melee Weapon Attack").unwrap();
    let end = source.find("Legendary Actions").unwrap();
    for (at, _) in source.match_indices(' ').filter(|&(at, _)| (start..end).contains(&at)) {
        if !source[..at].ends_with("Ash") && !source[..at].ends_with("Cough") {
            let broken = format!("{}\n{}", &source[..at], &source[at + 1..]);
            assert_eq!(mechanics(&load(&broken).unwrap()), stalker(), "after {:?}", &source[at - 20..at]);
        }
    }
}

#[test]
fn lore_is_kept_as_a_note_and_the_next_heading_is_not() {
    let notes = |name| serde_json::to_value(load(text_of(name)).unwrap()).unwrap()["notes"].clone();
    assert_eq!(notes("plain-2014.txt"), "Charcoal burners leave it a share of every kiln.");
    assert_eq!(notes("plain-2024.txt"), Value::Null);
}

#[test]
fn a_decimal_comma_and_a_point_between_thousands_are_read() {
    let figures = |hp, challenge| {
        let text = format!("Moth\nSmall beast\nArmor Class 12\nHit Points {hp}\nChallenge {challenge}");
        let json = serde_json::to_value(load(text).unwrap()).unwrap();
        (json["hp"].clone(), json["level"].clone())
    };
    assert_eq!(figures("1.200 (96d20 + 192)", "0,5 (100 XP)"), (json!(1200), json!(0.5)));
    assert_eq!(figures("1,200", "10,5900 XP"), (json!(1200), json!(10.0)));
}

#[test]
fn what_a_tetra_cube_sum_has_to_assume_is_noted() {
    let with = |old, new| serde_json::to_value(load(text_of("tetra-cube.monster").replace(old, new)).unwrap()).unwrap();
    assert!(with("\"large\"", "\"lrage\"")["notes"].to_string().contains("its hit dice are d8s"));
    assert!(with("natural armor", "bark")["notes"].to_string().contains("is unknown, so it has none"));
    assert_eq!(with("\"conPoints\": 14", "\"conPoints\": \"14 (+2)\"")["hp"], 45);
}

#[test]
fn a_copy_is_patched_and_one_without_its_parent_is_named() {
    let mut file: Value = serde_json::from_str(&text_of("5etools.json")).unwrap();
    let changes = json!({
        "*": {"mode": "replaceTxt", "replace": "1d4 \\+ 3", "with": "3d4 + 3"},
        "action": [
            {"mode": "removeArr", "names": "Maul"},
            {"mode": "appendArr", "items": {"name": "Hum", "entries": ["It hums."]}},
        ],
    });
    file["monster"].as_array_mut().unwrap().extend([
        json!({"name": "Elder", "source": "KF", "ac": [17], "_copy": {"name": "Cinder Stalker", "source": "KF", "_mod": changes}}),
        json!({"name": "Orphan", "source": "KF", "_copy": {"name": "Lost One", "source": "XX"}}),
        json!({"name": "Loop", "source": "KF", "_copy": {"name": "Loop", "source": "KF"}}),
    ]);
    let result = dry_run(&file.to_string());
    let elder = &result["imported"][1];
    assert_eq!((&elder["ac"], &elder["max_hp"]), (&json!(17), &json!(45)));
    assert_eq!(elder["attacks"], json!([{"name": "Talon", "to_hit": 5, "mean_damage": 10.5}]));
    assert_eq!(names(&elder["abilities"]), ["Multiattack", "Talon", "Ash Cough", "Hum", "Lunge"]);
    assert_eq!(names(&result["skipped"]), ["standard input: Orphan", "standard input: Loop"]);
    assert!(result["skipped"][0]["reason"].as_str().unwrap().contains("Lost One"));
}

/// A 5etools monster that copies another.
fn copy_of(parent: &str, source: &str) -> Value {
    json!({"monster": [{"name": "Elder", "source": "KG", "ac": [19], "_copy": {"name": parent, "source": source}}]})
}

#[test]
fn a_copy_finds_its_parent_in_the_library_or_among_the_bundled() {
    let home = tempfile::tempdir().unwrap();
    import(home.path(), &[], &text_of("plain-2014.txt"));
    for (parent, source, attack) in [("Cinder Stalker", "KF", "Maul"), ("Ogre", "MM", "Greatclub")] {
        let result = import(home.path(), &["--dry-run"], &copy_of(parent, source).to_string());
        let elder = &result["imported"][0];
        assert_eq!((&elder["ac"], &elder["attacks"][0]["name"]), (&json!(19), &json!(attack)), "{result}");
    }
}

#[test]
fn a_folder_shares_its_parents_and_what_is_no_bestiary_is_passed_over() {
    let (home, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    for (name, text) in [
        ("a.json", copy_of("Cinder Stalker", "KF").to_string()),
        ("b.json", text_of("5etools.json")),
        ("index.json", json!({"KF": "b.json"}).to_string()),
        ("readme.md", "# My monsters".to_owned()),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_augury-cli"));
    let run = command.env("AUGURY_HOME", home.path()).args(["import", "--json"]).arg(folder.path()).assert().success();
    let result: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    assert_eq!((names(&result["imported"]), names(&result["skipped"]).len()), (vec!["Elder", "Cinder Stalker"], 1));
}

#[test]
fn a_bundled_monsters_twin_keeps_the_mechanics_that_were_not_read() {
    let label = |hit_points| {
        let block = format!(
            "Ogre\nLarge giant\nArmor Class 11\nHit Points {hit_points}\nChallenge 2\nActions\n\
             Greatclub. Whoever it pleases gets +6 and then 13 (2d8 + 4) of the usual."
        );
        dry_run(&block)["imported"][0]["abilities"][0]["fidelity"].clone()
    };
    assert_eq!([label(59), label(60)], ["exact", "not_simulated"]);
}

#[test]
fn the_layout_says_which_rules_a_monster_plays_by() {
    let [old, new] = ["plain-2014.txt", "plain-2024.txt"].map(|name| json!(load(text_of(name)).unwrap()));
    assert!(!old["rules"].to_string().contains("2024") && new["rules"].to_string().contains("2024"));
    assert_eq!(new["lair_uses"], 1);
}

#[test]
fn a_fantasy_statblock_extends_another_in_its_note() {
    let child = "```statblock\nname: Whelp\nextends: Cinder Stalker\nhp: 9\nactions-:\n  - name: Maul\n```\n";
    let result = dry_run(&(text_of("fantasy-statblocks.md") + child + "```statblock\nmonster: Elsewhere\n```\n"));
    assert_eq!(names(&result["imported"]), ["Cinder Stalker", "Whelp"]);
    assert_eq!(names(&result["imported"][1]["attacks"]), ["Talon"]);
    assert_eq!(names(&result["skipped"]), ["standard input: Elsewhere"]);
}

#[test]
fn replacing_never_lets_one_newcomer_replace_another() {
    let (home, twins) = (tempfile::tempdir().unwrap(), text_of("plain-2014.txt").repeat(2));
    assert_eq!(names(&import(home.path(), &["--replace"], &twins)["imported"]), ["Cinder Stalker", "Cinder Stalker 2"]);
}

#[test]
fn what_is_no_stat_block_is_refused_with_its_cause() {
    let entity =
        r#"<?xml version="1.0"?><!DOCTYPE c [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><compendium>&b;</compendium>"#;
    let aliases: String = (1..30).map(|n| format!("k{n}: &k{n} [*k{0}, *k{0}, *k{0}]\n", n - 1)).collect();
    let cases = [
        ("Dear diary".to_owned(), "expected a name"),
        (r#"{"name": "a", "version": 1}"#.to_owned(), "expected JSON from"),
        (entity.to_owned(), "entities"),
        ("<compendium><monster><name>Bo".to_owned(), "cut short"),
        (format!("<compendium>{}", "<a b='/>'>".repeat(50_000)), "cut short"),
        (format!("```statblock\nac: {}", "[".repeat(50_000)), "recursion limit exceeded"),
        (format!("```statblock\nac: {}{}", "[".repeat(64), "]".repeat(64)), "limit of 64"),
        (format!("```statblock\n{}", "- ".repeat(50_000)), "64"),
        (format!("```statblock\nk0: &k0 x\n{aliases}```"), "not valid YAML"),
        (text_of("plain-2014.txt").replace("Hit Points 45 (6d10 + 12)", "Hit Points many"), "Hit Points: \"many\""),
    ];
    for (text, cause) in cases {
        let error = load(&text).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn nesting_64_deep_is_read_in_every_format() {
    let lists = |depth| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
    let elements = format!("{}{}", "<a>".repeat(50_000), "</a>".repeat(50_000));
    for text in [
        text_of("open5e-v1.json").replacen('{', &format!("{{\"deep\": {},", lists(63)), 1),
        text_of("fantasy-statblocks.md").replace("\nac:", &format!("\ndeep: {}\nac:", lists(63))),
        text_of("fight-club.xml").replace("</monster>", &format!("{elements}</monster>")),
    ] {
        assert_eq!(mechanics(&load(text).unwrap()), stalker());
    }
}

/// Triggers are easy to write so that they never fire, and only a fight shows that they do.
#[test]
fn imported_triggers_fire_in_a_fight() {
    let traits = [
        ("Last Spark", "When the stalker dies, each creature within 5 feet of it takes 3 (1d6) fire damage."),
        ("Hot Hide", "A creature that hits the stalker with a melee attack takes 3 (1d6) fire damage."),
        ("Glow", "At the end of each of its turns, each creature within 5 feet of it takes 2 (1d4) fire damage."),
        ("Reek", "Each creature that starts its turn within 10 feet of it must pass a DC 9 Con save or be poisoned."),
        ("Knit", "The stalker regains 2 hit points at the start of each of its turns."),
    ];
    let folder = tempfile::tempdir().unwrap();
    let fighter = Library::in_folder(folder.path()).creature("Fighter 5").unwrap();
    for (name, text) in traits {
        let block = text_of("plain-2014.txt").replace("XP)\n", &format!("XP)\n{name}. {text}\n"));
        let mut encounter = Encounter::new(name);
        encounter.add(Side::Heroes, fighter.clone(), 4);
        encounter.add(Side::Monsters, load(block).unwrap(), 1);
        let mut settings = Settings::default();
        settings.fights = 30;
        let report = serde_json::to_value(augury::simulate(&encounter, settings).unwrap()).unwrap();
        assert!(report["combatants"][4]["uses"][name].as_f64() > Some(0.0), "{name}: {}", report["combatants"][4]);
    }
}

#[derive(Clone, Debug)]
enum Mangle {
    Cut(usize),
    Splice(prop::sample::Index, usize),
    Insert(&'static str),
    Truncate,
}

fn mangle() -> impl Strategy<Value = Mangle> {
    let scraps = [
        "\n",
        "\n\n",
        ". ",
        "(",
        ")",
        "{{",
        "}}",
        "**",
        "-",
        "é",
        "\u{ad}",
        "—",
        "99999999999",
        "0",
        "d",
        "&",
        "<",
        "@",
        " or ",
        "AC 1\nHP 1\n",
        "Actions\n",
        "[[",
        "{@",
        "İ",
    ];
    prop_oneof![
        4 => (1..40_usize).prop_map(Mangle::Cut),
        4 => (any::<prop::sample::Index>(), 1..200_usize).prop_map(|(from, length)| Mangle::Splice(from, length)),
        8 => prop::sample::select(scraps.to_vec()).prop_map(Mangle::Insert),
        1 => Just(Mangle::Truncate),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_mangled_block_is_refused_or_can_fight(
        path in prop::sample::select(fixtures()),
        edits in prop::collection::vec((any::<prop::sample::Index>(), mangle()), 1..5),
    ) {
        let source: Vec<char> = std::fs::read_to_string(path).unwrap().chars().collect();
        let mut text = source.clone();
        for (at, edit) in edits {
            let at = at.index(text.len() + 1);
            match edit {
                Mangle::Cut(length) => drop(text.drain(at..text.len().min(at + length))),
                Mangle::Splice(from, length) => {
                    drop(text.splice(at..at, source.iter().copied().skip(from.index(source.len())).take(length)));
                }
                Mangle::Insert(scrap) => drop(text.splice(at..at, scrap.chars())),
                Mangle::Truncate => text.truncate(at),
            }
        }
        match load(String::from_iter(text)) {
            Ok(creature) => {
                let (creature, mut encounter) = (std::sync::Arc::new(creature), Encounter::new("Mirror"));
                encounter.add(Side::Heroes, creature.clone(), 1);
                encounter.add(Side::Monsters, creature, 1);
                let mut settings = Settings::default();
                settings.fights = 1;
                prop_assert!(augury::simulate(&encounter, settings).is_ok());
            }
            Err(message) => prop_assert!(message.contains(": "), "{message}"),
        }
    }
}
