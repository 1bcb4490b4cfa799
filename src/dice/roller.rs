//! The one roller behind both dialects. It works out figures, and leaves the words to `working`.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::pool::Pool;
use super::standard::Node;
use super::term::{End, Faces, Tally, Term, Test};
use super::{DiceError, Die};

const MAX_DRAWS: u32 = 100_000;

/// The source of chance for dice, tables and decks.
#[derive(Clone, Debug)]
pub struct Roller(Xoshiro256PlusPlus);

impl Roller {
    /// A roller that nobody can predict.
    pub fn new() -> Self {
        Self::seeded(rand::random())
    }

    /// A roller that gives the same results for the same seed, on any computer.
    pub fn seeded(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A number below `count`, which must not be 0.
    pub(crate) fn index(&mut self, count: usize) -> usize {
        self.0.random_range(0..count as u64) as usize
    }

    /// From 0 up to, but never, 1.
    pub(crate) fn fraction(&mut self) -> f64 {
        self.0.random()
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }
}

impl Default for Roller {
    fn default() -> Self {
        Self::new()
    }
}

/// The figures of one roll.
#[derive(Default)]
pub(super) struct Outcome {
    pub total: i64,
    /// One for each term, from left to right.
    pub handfuls: Vec<Handful>,
    pub subrolls: Vec<i64>,
    pub bonus: i64,
    pub words: Vec<String>,
    pub successes: Option<u32>,
    pub failures: Option<u32>,
    pub natural_successes: Option<u32>,
    pub natural_failures: Option<u32>,
    pub passed: Option<bool>,
}

pub(super) struct Handful {
    pub dice: Vec<Die>,
    pub worth: i64,
    /// The end that a pool's remaining values are listed from, once some have been kept or dropped.
    pub listed_from: Option<End>,
}

/// One roll in progress.
pub(super) struct Throw<'a> {
    roller: &'a mut Roller,
    pub draws: u32,
}

impl<'a> Throw<'a> {
    pub fn new(roller: &'a mut Roller) -> Self {
        Self { roller, draws: 0 }
    }

    pub fn standard(&mut self, root: &Node, check: Option<Test>) -> Result<Outcome, DiceError> {
        let mut outcome = Outcome::default();
        outcome.total = self.node(root, &mut outcome)?;
        outcome.passed = check.map(|check| check.holds(outcome.total));
        Ok(outcome)
    }

    fn node(&mut self, node: &Node, outcome: &mut Outcome) -> Result<i64, DiceError> {
        match node {
            Node::Number(number) => Ok(*number),
            Node::Dice(term) => {
                let handful = self.handful(term, term.standard_tally())?;
                Ok(outcome.take_in(term, handful))
            }
            Node::Negated(inner) => self.node(inner, outcome)?.checked_neg().ok_or_else(|| DiceError::overflow(0)),
            Node::Bracketed(inner) | Node::Tagged(inner, _) => self.node(inner, outcome),
            Node::Binary { operator, left, right, position } => {
                let (left, right) = (self.node(left, outcome)?, self.node(right, outcome)?);
                operator.apply(left, right).ok_or_else(|| DiceError::overflow(*position))
            }
            Node::Symbolic(_) => Err(DiceError::new(0, "a formula cannot be rolled")),
        }
    }

    pub fn pool(&mut self, pool: &Pool) -> Result<Outcome, DiceError> {
        let subrolls = pool.subrolls.iter().map(|subroll| Ok(self.handful(subroll, Tally::Sum)?.worth));
        let subrolls = subrolls.collect::<Result<Vec<_>, DiceError>>()?;
        let settled = pool.settle(&subrolls)?;
        let term = &settled.term;
        let mut handful = self.handful(term, Tally::Sum)?;
        let opposite = |end| if end == End::Highest { End::Lowest } else { End::Highest };
        handful.listed_from = term.drop.map(|drop| opposite(drop.end)).or(term.keep.map(|keep| keep.end));
        let naturals =
            |test: Test| handful.dice.iter().filter(|die| !die.is_extra && test.holds(die.natural)).count() as u32;
        let mut outcome = Outcome {
            subrolls,
            bonus: settled.bonus,
            natural_successes: settled.natural_success.map(naturals),
            natural_failures: settled.natural_failure.map(naturals),
            ..Outcome::default()
        };
        let sum = outcome.take_in(term, handful);
        outcome.total = sum.checked_add(settled.bonus).ok_or_else(|| DiceError::overflow(0))?;
        outcome.passed = settled.check.map(|check| check.holds(outcome.total));
        Ok(outcome)
    }

    pub fn words(&mut self, count: i64, faces: &[String]) -> Outcome {
        let words = (0..count).map(|_| faces[self.roller.index(faces.len())].clone()).collect();
        Outcome { words, ..Outcome::default() }
    }

    fn handful(&mut self, term: &Term, tally: Tally) -> Result<Handful, DiceError> {
        let mut rolled = Vec::with_capacity(term.count as usize);
        for _ in 0..term.count {
            self.chain(term, &mut rolled)?;
        }
        rolled.iter_mut().for_each(|(_, parts)| *parts = term.clamped(*parts));
        if term.selects() {
            let mut ranked: Vec<_> = rolled.iter_mut().collect();
            ranked.sort_by_key(|(_, parts)| *parts);
            let kept = term.kept_ranks(ranked.len());
            ranked.into_iter().enumerate().for_each(|(rank, (die, _))| die.is_dropped = !kept.contains(&rank));
        }
        let mut worth = 0;
        for (die, parts) in &mut rolled {
            die.value = *parts as f64 / term.denominator() as f64;
            if !die.is_dropped {
                worth += term.worth(tally, *parts);
                die.is_success = term.success.is_some_and(|test| term.passes(test, *parts));
                die.is_failure = term.failure.is_some_and(|test| term.passes(test, *parts));
            }
        }
        let worth = worth.try_into().map_err(|_| DiceError::overflow(term.position))?;
        Ok(Handful { dice: rolled.into_iter().map(|(die, _)| die).collect(), worth, listed_from: None })
    }

    /// Adds one starting die and all that explodes from it, each with its value in parts.
    fn chain(&mut self, term: &Term, rolled: &mut Vec<(Die, i128)>) -> Result<(), DiceError> {
        let mut is_extra = false;
        loop {
            let die = self.die(term, is_extra)?;
            let (parts, exploded) = (term.parts(die.face, is_extra), die.exploded);
            // Bounding each die keeps every sum of them within 128 bits.
            i64::try_from(parts / term.denominator()).map_err(|_| DiceError::overflow(term.position))?;
            match rolled.last_mut() {
                Some((first, sum)) if is_extra && term.compounds() => {
                    first.compounded.push(die.face);
                    *sum += parts;
                }
                _ => rolled.push((die, parts)),
            }
            if !exploded {
                return Ok(());
            }
            is_extra = true;
        }
    }

    fn die(&mut self, term: &Term, is_extra: bool) -> Result<Die, DiceError> {
        let natural = self.face(term)?;
        let (mut face, mut rerolled) = (natural, Vec::new());
        while term.reroll.is_some_and(|reroll| reroll.test.holds(face) && (!reroll.once || rerolled.is_empty())) {
            rerolled.push(std::mem::replace(&mut face, self.face(term)?));
        }
        let sides = if let Faces::Sides(sides) = term.faces { Some(sides) } else { None };
        Ok(Die { sides, natural, rerolled, face, exploded: term.explodes_on(face), is_extra, ..Die::default() })
    }

    fn face(&mut self, term: &Term) -> Result<i64, DiceError> {
        self.draws += 1;
        if self.draws > MAX_DRAWS {
            return Err(DiceError::new(term.position, "one roll may draw at most 100,000 faces"));
        }
        Ok(term.faces.nth(self.roller.index(term.faces.count())))
    }
}

impl Outcome {
    /// Counts a term's successes and failures, keeps its dice, and returns their worth.
    fn take_in(&mut self, term: &Term, handful: Handful) -> i64 {
        let count = |is_counted: fn(&Die) -> bool| handful.dice.iter().filter(|die| is_counted(die)).count() as u32;
        if term.success.is_some() {
            *self.successes.get_or_insert(0) += count(|die| die.is_success);
        }
        if term.failure.is_some() {
            *self.failures.get_or_insert(0) += count(|die| die.is_failure);
        }
        let worth = handful.worth;
        self.handfuls.push(handful);
        worth
    }
}
