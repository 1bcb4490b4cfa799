//! Random encounters that could go either way, since only there do choices show in the win rate.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::core::fight::Plan;
use crate::core::model::{Creature, DamageMode, Edition, Encounter, Side};
use crate::core::sim::{Settings, Simulation};
use crate::library::{builder, bundled_content, roster};

const CLOSE: RangeInclusive<f64> = 0.2..=0.85;
const MOST_COPIES: u32 = 8;

pub fn close_fights(seed: u64, count: usize) -> Vec<Encounter> {
    let monsters = Vec::from_iter(
        roster(bundled_content(), 1..=1)
            .into_iter()
            .filter(|it| it.rules == Edition::Of2014 && it.side == Side::Monsters && it.level > 0.0),
    );
    let one = |index: usize| {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed.rotate_left(32) ^ index as u64);
        std::iter::repeat_with(|| close_fight(&mut random, &monsters)).flatten().next()
    };
    (0..count).into_par_iter().filter_map(one).collect()
}

fn close_fight(random: &mut Xoshiro256PlusPlus, monsters: &[&Arc<Creature>]) -> Option<Encounter> {
    let level: u8 = random.random_range(builder::LEVELS);
    let challenges = f32::from(level) / 5.0..=f32::from(level) * 1.4 + 2.0;
    let matches = Vec::from_iter(monsters.iter().filter(|it| challenges.contains(&it.level)));
    let (mut encounter, kinds) = (Encounter::default(), random.random_range(1..=2));
    for &class in builder::stock_classes(Edition::Of2014).sample(random, 4) {
        encounter.add(Side::Heroes, Arc::clone(builder::stock_hero(class, level, Edition::Of2014)?), 1);
    }
    for &&monster in matches.sample(random, kinds) {
        encounter.add(Side::Monsters, Arc::clone(monster), 0);
    }
    for count in 1..=MOST_COPIES {
        encounter.groups.iter_mut().filter(|group| group.side == Side::Monsters).for_each(|group| group.count = count);
        let settings = Settings { fights: 60, ..Settings::default() };
        let win_rate = Simulation::new(&encounter, bundled_content(), settings).ok()?.report().win_rate;
        if win_rate <= *CLOSE.end() {
            return CLOSE.contains(&win_rate).then_some(encounter);
        }
    }
    None
}

pub fn plan(encounter: &Encounter) -> Plan {
    Plan::compile(encounter, bundled_content(), DamageMode::Rolled).expect("it has been played already")
}

/// The flags that give `augury-cli` the same line-up.
pub fn flags(encounter: &Encounter) -> String {
    let flags = encounter.groups.iter().map(|group| match group.side {
        Side::Heroes => format!("--hero \"{}\"", group.creature.name),
        Side::Monsters => format!("--monster \"{}:{}\"", group.creature.name, group.count),
    });
    Vec::from_iter(flags).join(" ")
}
