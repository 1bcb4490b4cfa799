//! How long the command line takes from its start to its answer, which should not grow with the bundled content.

use std::process::Command;

use divan::Bencher;

fn main() {
    divan::main();
}

#[divan::bench(args = ["Ogre", "Ogre (2024)", "Lich", "Wizard 7"], sample_count = 30)]
fn show(bencher: Bencher, name: &str) {
    let home = tempfile::tempdir().expect("a temporary folder");
    let mut command = Command::new(env!("CARGO_BIN_EXE_augury-cli"));
    command.env("AUGURY_HOME", home.path()).args(["show", name]);
    bencher.bench_local(|| assert!(command.output().expect("the program starts").status.success()));
}
