//! The table's dice.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::core::rules::d20::Edge;
use crate::dice::Amount;

pub struct Roller {
    source: Source,
    /// The rolls made since this was last emptied.
    pub rolled: Vec<Rolled>,
}

enum Source {
    Random(Box<Xoshiro256PlusPlus>),
    /// For previews: the faces just below and above the middle, in turn.
    Middling(bool),
    #[cfg(test)]
    Scripted(std::collections::VecDeque<u32>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rolled {
    pub title: String,
    pub total: i32,
    /// Such as "2d6 (3, 5) + 2 = 10".
    pub working: String,
}

impl Roller {
    pub fn seeded(seed: u64) -> Self {
        Self { source: Source::Random(Box::new(Xoshiro256PlusPlus::seed_from_u64(seed))), rolled: Vec::new() }
    }

    pub fn middling() -> Self {
        Self { source: Source::Middling(false), rolled: Vec::new() }
    }

    #[cfg(test)]
    pub fn scripted(faces: &[u32]) -> Self {
        Self { source: Source::Scripted(faces.iter().copied().collect()), rolled: Vec::new() }
    }

    fn die(&mut self, sides: u32) -> u32 {
        match &mut self.source {
            Source::Random(random) => random.random_range(1..=sides),
            Source::Middling(high) => {
                *high = !*high;
                (sides + 1 + u32::from(*high)) / 2
            }
            #[cfg(test)]
            Source::Scripted(faces) => faces.pop_front().expect("the script has run out of rolls"),
        }
    }

    /// A critical hit doubles the dice.
    pub fn amount(&mut self, title: &str, amount: &Amount, critical: bool) -> i32 {
        let (mut total, mut working) = (amount.constant as i64, String::new());
        for dice in &amount.dice {
            let count = dice.count.unsigned_abs() << u32::from(critical);
            let faces: Vec<_> = (0..count).map(|_| self.die(dice.sides)).collect();
            total += i64::from(dice.count.signum()) * faces.iter().copied().map(i64::from).sum::<i64>();
            let shown: Vec<_> = faces.iter().take(40).map(u32::to_string).collect();
            working +=
                &format!(" {} {count}d{} ({})", if dice.count < 0 { '−' } else { '+' }, dice.sides, shown.join(", "));
        }
        let total = total.clamp(-1_000_000, 1_000_000) as i32;
        if !amount.dice.is_empty() {
            self.record(title, total, working.trim_start_matches(" + "), amount.constant as i32);
        }
        total
    }

    /// Returns the die that counts, and the total.
    pub fn d20(&mut self, title: &str, bonus: i32, edge: Edge) -> (u32, i32) {
        let mut faces = Vec::new();
        let die = edge.roll(|| *faces.push_mut(self.die(20)));
        let working = match (edge, faces.as_slice()) {
            (Edge::Advantage, [one, other]) => format!("higher d20 ({one}, {other})"),
            (Edge::Disadvantage, [one, other]) => format!("lower d20 ({one}, {other})"),
            _ => format!("d20 ({die})"),
        };
        self.record(title, die as i32 + bonus, &working, bonus);
        (die, die as i32 + bonus)
    }

    fn record(&mut self, title: &str, total: i32, dice: &str, bonus: i32) {
        let bonus = if bonus == 0 {
            String::new()
        } else {
            format!(" {} {}", if bonus < 0 { '−' } else { '+' }, bonus.abs())
        };
        self.rolled.push(Rolled {
            title: title.to_owned(),
            total,
            working: format!("{}{bonus} = {total}", dice.trim()),
        });
    }
}
