//! Fights a second on one thread, with the allocations that they take.

use augury::{Encounter, Library, Settings, Side};
use divan::counter::ItemsCount;
use divan::{AllocProfiler, Bencher};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

const PARTY: [(&str, u32); 4] = [("Fighter 5", 1), ("Cleric 5", 1), ("Rogue 5", 1), ("Wizard 5", 1)];

fn main() {
    // The allocation counter sees only the thread that it runs on.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().expect("no pool is running yet");
    divan::main();
}

fn bench(bencher: Bencher, heroes: &[(&str, u32)], monsters: &[(&str, u32)], fights: u64) {
    time(bencher, &lined_up(heroes, monsters), fights);
}

fn lined_up(heroes: &[(&str, u32)], monsters: &[(&str, u32)]) -> Encounter {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let (library, mut encounter) = (Library::in_folder(folder.path()), Encounter::new("Benchmark"));
    for (side, groups) in [(Side::Heroes, heroes), (Side::Monsters, monsters)] {
        for &(name, count) in groups {
            encounter.add(side, library.creature(name).expect("a bundled creature"), count);
        }
    }
    encounter
}

fn time(bencher: Bencher, encounter: &Encounter, fights: u64) {
    let mut settings = Settings::default();
    settings.fights = fights;
    bencher.counter(ItemsCount::new(fights)).bench_local(|| augury::simulate(encounter, settings));
}

/// Both runs are one batch, so any allocation in a fight would show as a hundred more in the second.
#[divan::bench(args = [100, 200], sample_count = 20)]
fn allocations_by_number_of_fights(bencher: Bencher, fights: u64) {
    bench(bencher, &PARTY, &[("Ogre", 4)], fights);
}

#[divan::bench(sample_count = 10)]
fn four_guards_against_four_orcs(bencher: Bencher) {
    bench(bencher, &[("Guard", 4)], &[("Orc", 4)], 20_000);
}

#[divan::bench(sample_count = 10)]
fn party_against_four_ogres(bencher: Bencher) {
    bench(bencher, &PARTY, &[("Ogre", 4)], 20_000);
}

#[divan::bench(sample_count = 10)]
fn party_against_a_young_dragon(bencher: Bencher) {
    bench(bencher, &PARTY, &[("Young Red Dragon", 1)], 20_000);
}

#[divan::bench(sample_count = 10)]
fn party_against_120_goblins(bencher: Bencher) {
    bench(bencher, &PARTY, &[("Goblin", 120)], 2_000);
}

#[divan::bench(sample_count = 10)]
fn level_20_party_against_a_lich_and_an_ancient_dragon(bencher: Bencher) {
    let party = [("Fighter 20", 1), ("Cleric 20", 1), ("Rogue 20", 1), ("Wizard 20", 1)];
    bench(bencher, &party, &[("Lich", 1), ("Ancient Red Dragon", 1)], 2_000);
}

/// Conjure Animals brings a pack at random, so this druid always has the largest of a level 5 slot.
#[divan::bench(sample_count = 10)]
fn druid_with_16_summons(bencher: Bencher) {
    let druid = r#"{"augury": 1, "creature": {"name": "Druid", "side": "heroes", "level": 9, "ac": 16, "hp": 66, "line": "back",
        "abilities": [{"name": "Pack", "on": "fight_start", "do": [{"summon": {"one_of": [{"creature": "Wolf", "count": 16}]}}]}],
        "casting": {"dc": 16, "modifier": 4, "spells": ["Produce Flame"]}}}"#;
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join("druid.json");
    std::fs::write(&path, druid).expect("a writable folder");
    let mut encounter = lined_up(&[], &[("Hill Giant", 3)]);
    encounter.add(Side::Heroes, augury::load_creature(path).expect("a sound creature"), 1);
    time(bencher, &encounter, 2_000);
}
