//! How long the balancer takes on two threads: to its first suggestion, and to the end of its search.
//!
//! It runs `augury-cli balance`, which says both on standard error.

use std::process::Command;

use regex::Regex;

const SAMPLES: usize = 5;
const CASES: [(&str, &[&str]); 3] = [
    ("two ogres", &["--party=5", "--monster=Ogre:2", "--win-rate=0.9"]),
    ("troll and goblins", &["--party=4", "--monster=Troll", "--monster=Goblin:12", "--win-rate=0.95"]),
    ("young dragon", &["--party=5", "--monster=Young Red Dragon", "--win-rate=0.8"]),
];

fn main() {
    println!("{:<20}{:>18}{:>18}", format!("Medians of {SAMPLES}"), "First suggestion", "Finished search");
    for (name, arguments) in CASES {
        let (first, finished) = (0..SAMPLES).map(|_| seconds(arguments)).unzip();
        println!("{name:<20}{:>16.2} s{:>16.2} s", median(first), median(finished));
    }
}

fn seconds(arguments: &[&str]) -> (f64, f64) {
    let home = tempfile::tempdir().expect("a temporary folder");
    let mut command = Command::new(env!("CARGO_BIN_EXE_augury-cli"));
    command.env("AUGURY_HOME", home.path()).args(["balance", "--seed=1", "--threads=2"]).args(arguments);
    let said = String::from_utf8(command.output().expect("the program starts").stderr).expect("text");
    let timing = Regex::new(r"Done in (\S+) s, the first suggestion in (\S+) s").expect("a sound pattern");
    let (_, [finished, first]) = timing.captures(&said).unwrap_or_else(|| panic!("no timing in: {said}")).extract();
    (first.parse().expect("a number"), finished.parse().expect("a number"))
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
