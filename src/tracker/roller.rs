//! The table's dice, and how much of the rolling is left to people.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Refusal;
use super::prompt::Prompting;
#[cfg(any(test, feature = "gui"))]
use crate::core::rules::d20::Edge;
use crate::dice::{self, Amount, Dialect, Expression};

pub struct Roller {
    source: Source,
    has_rolled: bool,
    pub prompting: Prompting,
    /// The dice that were typed and rolled since this was last emptied.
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
    fn new(source: Source) -> Self {
        Self { source, has_rolled: false, prompting: Prompting::default(), rolled: Vec::new() }
    }

    pub fn seeded(seed: u64) -> Self {
        Self::new(Source::Random(Box::new(Xoshiro256PlusPlus::seed_from_u64(seed))))
    }

    pub fn middling() -> Self {
        Self::new(Source::Middling(false))
    }

    #[cfg(test)]
    pub fn scripted(faces: &[u32]) -> Self {
        Self::new(Source::Scripted(faces.iter().copied().collect()))
    }

    #[cfg(test)]
    pub fn has_faces_left(&self) -> bool {
        matches!(&self.source, Source::Scripted(faces) if !faces.is_empty())
    }

    pub fn asking(self, prompting: Prompting) -> Self {
        Self { prompting, ..self }
    }

    pub(super) fn die(&mut self, sides: u32) -> u32 {
        self.has_rolled = true;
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

    pub(super) fn luck(&mut self) -> u64 {
        if let Source::Random(random) = &mut self.source { random.random() } else { 0 }
    }

    /// A critical hit doubles the dice. It is never below 0.
    pub fn amount(&mut self, title: &str, amount: &Amount, critical: bool) -> u32 {
        let (mut total, mut working) = (amount.constant as i64, String::new());
        let sign = |number: i64| if number < 0 { '−' } else { '+' };
        for dice in &amount.dice {
            let count = dice.count.unsigned_abs() << u32::from(critical);
            let faces: Vec<_> = (0..count).map(|_| self.die(dice.sides)).collect();
            total += i64::from(dice.count.signum()) * faces.iter().copied().map(i64::from).sum::<i64>();
            let shown: Vec<_> = faces.iter().take(40).map(u32::to_string).collect();
            working += &format!(" {} {count}d{} ({})", sign(dice.count.into()), dice.sides, shown.join(", "));
        }
        let total = total.clamp(0, 1_000_000);
        let bonus = amount.constant as i64;
        if bonus != 0 {
            working += &format!(" {} {}", sign(bonus), bonus.abs());
        }
        if !amount.dice.is_empty() {
            let working = format!("{} = {total}", working.trim_start_matches(" + ").trim());
            self.rolled.push(Rolled { title: title.to_owned(), total: total as i32, working });
        }
        total as u32
    }

    /// Rolls any dice notation, and returns a line for the log.
    pub(super) fn expression(&mut self, text: &str) -> Result<String, Refusal> {
        let expression = Expression::parse(text, Dialect::Standard).map_err(|problem| problem.to_string())?;
        let roll = expression.roll(&mut dice::Roller::seeded(self.luck())).map_err(|problem| problem.to_string())?;
        let working = format!("{} = {}", roll.working, roll.total);
        let line = format!("{text}: {working}.");
        self.rolled.push(Rolled { title: text.to_owned(), total: roll.total.try_into().unwrap_or(i32::MAX), working });
        Ok(line)
    }
}

#[cfg(any(test, feature = "gui"))]
impl Roller {
    pub fn has_rolled(&self) -> bool {
        self.has_rolled
    }

    /// A d20 that is rolled against nothing. Returns its face and the total.
    pub fn d20(&mut self, title: &str, bonus: i32, edge: Edge) -> (u32, i32) {
        let mut faces = Vec::new();
        let face = edge.roll(|| *faces.push_mut(self.die(20)));
        let dice = match (edge, faces.as_slice()) {
            (Edge::Advantage, [one, other]) => format!("higher d20 ({one}, {other})"),
            (Edge::Disadvantage, [one, other]) => format!("lower d20 ({one}, {other})"),
            _ => format!("d20 ({face})"),
        };
        let (total, sign) = (face as i32 + bonus, if bonus < 0 { '−' } else { '+' });
        let working = format!("{dice} {sign} {} = {total}", bonus.abs());
        self.rolled.push(Rolled { title: title.to_owned(), total, working });
        (face, total)
    }
}
