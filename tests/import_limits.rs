//! Files that are large and hold no stat blocks, and what the importer may allocate for them.

use assert_cmd::Command;
use serde_json::Value;

const SIZE: usize = 3 << 20;
const RAT: &str = r#"{"name": "Rat", "armor_class": 10, "hit_points": 1}"#;

fn filled(start: &str, filler: &str, end: &str) -> String {
    format!("{start}{}{end}", filler.repeat(SIZE / filler.len()))
}

fn file_of(text: &str) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    file
}

fn dry_run(text: String) -> assert_cmd::assert::Assert {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_augury-cli"));
    command.env("AUGURY_HOME", home.path()).args(["import", "-", "--dry-run", "--json"]).write_stdin(text).assert()
}

#[test]
fn a_file_of_empty_values_is_refused_within_a_few_times_its_size() {
    for text in [
        filled("[", "0,", "0]"),
        filled("[", "{},", "{}]"),
        filled("[[", "0,", "0]]"),
        filled("[[", "0,", ""),
        filled("{", r#""a":0,"#, r#""a":0}"#),
        filled(r#"{"monster":["#, "{},", "{}]}"),
        filled(r#"{"results":{"page":["#, "0,", "0]}}"),
        filled(r#"[{"name":"Rat","armor_class":10,"hit_points":1,"actions":["#, "{},", "{}]}]"),
        filled(r#"{"Creatures.rat":"["#, "0,", r#"0]"}"#),
        filled(r#"{"augury":1,"creature":{"abilities":["#, "{},", "{}]}}"),
        filled(r#"{"augury":1,"backup":{"creatures":["#, "{},", "{}]}}"),
        filled("```statblock\nstats: [", "0,", "0]\n```"),
        filled("stats:\n", "- 0\n", ""),
        filled("<compendium>", "<a/>", "</compendium>"),
        filled("**Armor Class** 1\n", "- 0\n", ""),
        filled("", "0\n", ""),
    ] {
        let (file, mut message) = (file_of(&text), String::new());
        let allocated = allocation_counter::measure(|| message = augury::load_creature(&file).unwrap_err().to_string());
        assert!(allocated.bytes_max < 5 * SIZE as u64, "{}: {} bytes", &text[..40], allocated.bytes_max);
        assert!(
            message.contains(",000 ") || message.contains("no stat block") || message.contains("cut short"),
            "{message}"
        );
    }
}

#[test]
fn a_file_of_bad_records_gets_one_message() {
    for text in [
        format!("[{}0]", r#"{"str": 0, "hp": 0},"#.repeat(500)),
        format!("<compendium>{}</compendium>", "<monster/>".repeat(500)),
        filled("<compendium>", "<monster/>", "</compendium>"),
    ] {
        let complaint = String::from_utf8(dry_run(text).code(2).get_output().stderr.clone()).unwrap();
        assert_eq!(complaint.matches("skipped").count(), 1, "{complaint}");
    }
}

#[test]
fn good_records_are_found_among_many_bad_ones_which_are_counted() {
    let huge = format!("[{}0]", "0,".repeat(300_000));
    let text = format!(r#"{{"results": [{huge}, {}{RAT}]}}"#, "0,".repeat(1_000));
    let result: Value = serde_json::from_slice(&dry_run(text).success().get_output().stdout).unwrap();
    let skipped = result["skipped"].as_array().unwrap();
    assert_eq!((result["imported"][0]["name"].as_str(), skipped.len()), (Some("Rat"), 102));
    assert!(skipped[0]["reason"].as_str().unwrap().contains("250,000 values"));
    assert_eq!(skipped[101]["reason"], "and 900 more, for the same causes");
}
