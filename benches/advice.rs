//! How long the balancer takes on two threads: to its first suggestion, and to the end of its search.

use augury::{Encounter, Library, Side};
use divan::Bencher;

/// A party's level, its foes, and the win chance to reach.
type Case = (&'static str, u8, &'static [(&'static str, u32)], f64);

const CASES: [Case; 3] = [
    ("two ogres", 5, &[("Ogre", 2)], 0.9),
    ("troll and goblins", 4, &[("Troll", 1), ("Goblin", 12)], 0.95),
    ("young dragon", 5, &[("Young Red Dragon", 1)], 0.8),
];

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(2).build_global().expect("no pool is running yet");
    divan::main();
}

fn bench(bencher: Bencher, name: &str, suggestions: usize) {
    let &(_, level, monsters, win_rate) = CASES.iter().find(|case| case.0 == name).expect("a listed case");
    let folder = tempfile::tempdir().expect("a temporary folder");
    let (library, mut encounter) = (Library::in_folder(folder.path()), Encounter::new(name));
    for class in ["Fighter", "Cleric", "Rogue", "Wizard"] {
        encounter.add(Side::Heroes, library.creature(&format!("{class} {level}")).expect("a stock hero"), 1);
    }
    for &(name, count) in monsters {
        encounter.add(Side::Monsters, library.creature(name).expect("a bundled monster"), count);
    }
    bencher.bench_local(|| assert!(augury::balance_until(&encounter, &library, win_rate, suggestions) > 0));
}

#[divan::bench(args = CASES.map(|case| case.0), sample_count = 5)]
fn first_suggestion(bencher: Bencher, case: &str) {
    bench(bencher, case, 1);
}

#[divan::bench(args = CASES.map(|case| case.0), sample_count = 5)]
fn finished_search(bencher: Bencher, case: &str) {
    bench(bencher, case, usize::MAX);
}
