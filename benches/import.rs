//! How the time to import a file grows with its size. It runs `augury-cli`, as a user would.

use std::path::Path;
use std::process::{Command, Stdio};

use divan::Bencher;
use divan::counter::ItemsCount;

const SIZES: [usize; 3] = [300, 3_000, 12_000];
const TEXT: &str = include_str!("../tests/fixtures/import/plain-2014.txt");
const JSON: &str = include_str!("../tests/fixtures/import/open5e-v2.json");

fn main() {
    divan::main();
}

fn text(count: usize) -> String {
    (0..count).map(|number| TEXT.replace("CINDER", &format!("CINDER {number}"))).collect()
}

fn json(count: usize) -> String {
    let records: Vec<_> = (0..count).map(|number| JSON.replace("Cinder", &format!("Cinder {number}"))).collect();
    format!("[{}]", records.join(","))
}

fn import(file: &Path, home: &Path, flags: &[&str]) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_augury-cli"));
    let status = command.env("AUGURY_HOME", home).arg("import").arg(file).args(flags).stdout(Stdio::null()).status();
    assert!(status.expect("the program starts").success());
}

fn bench(bencher: Bencher, count: usize, contents: &str, flags: &[&str]) {
    let file = tempfile::NamedTempFile::new().expect("a temporary file");
    std::fs::write(&file, contents).expect("room for the file");
    bencher
        .counter(ItemsCount::new(count))
        .with_inputs(|| tempfile::tempdir().expect("a temporary folder"))
        .bench_local_refs(|home| import(file.path(), home.path(), flags));
}

#[divan::bench(args = SIZES, sample_count = 3, sample_size = 1)]
fn read_text(bencher: Bencher, count: usize) {
    bench(bencher, count, &text(count), &["--dry-run"]);
}

#[divan::bench(args = SIZES, sample_count = 3, sample_size = 1)]
fn read_json(bencher: Bencher, count: usize) {
    bench(bencher, count, &json(count), &["--dry-run"]);
}

#[divan::bench(args = [300, 3_000], sample_count = 3, sample_size = 1)]
fn read_and_store_json(bencher: Bencher, count: usize) {
    bench(bencher, count, &json(count), &[]);
}
