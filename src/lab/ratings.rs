//! How near the estimate of a challenge rating comes to the book's.

use crate::advice::Rater;
use crate::core::model::Edition;
use crate::library::bundled_monsters;

/// Every sixth monster is rated.
const STRIDE: usize = 6;

/// The ratings below 1 halve at each step.
fn step(cr: f32) -> f32 {
    if cr < 1.0 { cr.max(1.0 / 16.0).log2() + 1.0 } else { cr }
}

pub fn report() {
    let (rater, mut misses) = (Rater::default(), Vec::new());
    for monster in bundled_monsters().filter(|it| it.rules == Edition::Of2014 && it.level > 0.0).step_by(STRIDE) {
        let estimate = rater.rate(monster, &()).expect("a bundled monster can be played");
        println!("{}: {} in the book, {} estimated", monster.name, monster.level, estimate.cr);
        misses.push((step(estimate.cr) - step(monster.level)).abs());
    }
    let within = [0.0, 1.0, 2.0].map(|most| misses.iter().filter(|&&miss| miss <= most).count());
    let mean = misses.iter().sum::<f32>() / misses.len() as f32;
    println!("{} monsters; within 0, 1 and 2 steps: {within:?}; mean miss {mean:.2} steps", misses.len());
}
