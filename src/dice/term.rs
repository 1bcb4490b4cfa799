//! A handful of like dice and the rules that apply to them.

use std::ops::Range;

use super::DiceError;

/// Dice with more sides than this are judged by a few telling faces.
const FEW_SIDES: i64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Comparison {
    Equal,
    Unequal,
    Below,
    AtMost,
    Above,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Test {
    pub comparison: Comparison,
    pub number: i64,
}

impl Test {
    pub fn equal(number: i64) -> Self {
        Self { comparison: Comparison::Equal, number }
    }

    pub fn holds(self, value: i64) -> bool {
        self.accepts(value.cmp(&self.number))
    }

    /// Whether a value that compares like this to the test's number passes.
    pub fn accepts(self, order: std::cmp::Ordering) -> bool {
        match self.comparison {
            Comparison::Equal => order.is_eq(),
            Comparison::Unequal => order.is_ne(),
            Comparison::Below => order.is_lt(),
            Comparison::AtMost => order.is_le(),
            Comparison::Above => order.is_gt(),
            Comparison::AtLeast => order.is_ge(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Faces {
    /// From 1 to this number.
    Sides(i64),
    /// Never empty.
    Listed(Vec<i64>),
}

impl Faces {
    pub fn count(&self) -> usize {
        match self {
            Self::Sides(sides) => *sides as usize,
            Self::Listed(faces) => faces.len(),
        }
    }

    pub fn nth(&self, index: usize) -> i64 {
        match self {
            Self::Sides(_) => index as i64 + 1,
            Self::Listed(faces) => faces[index],
        }
    }

    pub fn all(&self) -> impl Iterator<Item = i64> {
        (0..self.count()).map(|index| self.nth(index))
    }

    pub fn lowest(&self) -> i64 {
        match self {
            Self::Sides(_) => 1,
            Self::Listed(_) => self.all().min().unwrap_or(0),
        }
    }

    pub fn highest(&self) -> i64 {
        match self {
            Self::Sides(sides) => *sides,
            Self::Listed(_) => self.all().max().unwrap_or(0),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Reroll {
    pub test: Test,
    pub once: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Explosion {
    pub test: Test,
    /// Extra rolls are added into the die that caused them.
    pub compounds: bool,
    /// Each extra roll counts one less.
    pub penetrates: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Highest,
    Lowest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Selection {
    pub end: End,
    pub count: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

impl Operator {
    /// Division rounds down. `None` on overflow or division by zero.
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => {
                let rounded_up = left.checked_rem(right)? != 0 && (left < 0) != (right < 0);
                Some(left / right - i64::from(rounded_up))
            }
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
        }
    }
}

/// A way to make one number of a term's kept dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tally {
    Sum,
    Successes,
    /// Successes less failures.
    NetSuccesses,
}

/// Rules apply in the order of the fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Term {
    pub position: usize,
    pub count: i64,
    pub faces: Faces,
    pub reroll: Option<Reroll>,
    pub per_die: Option<(Operator, i64)>,
    pub explosion: Option<Explosion>,
    pub floor: Option<i64>,
    pub cap: Option<i64>,
    pub keep: Option<Selection>,
    pub drop: Option<Selection>,
    pub success: Option<Test>,
    pub failure: Option<Test>,
}

impl Term {
    pub fn new(position: usize, count: i64, faces: Faces) -> Self {
        Self {
            position,
            count,
            faces,
            reroll: None,
            per_die: None,
            explosion: None,
            floor: None,
            cap: None,
            keep: None,
            drop: None,
            success: None,
            failure: None,
        }
    }

    /// The faces that can stand once rerolling is over. Of a large die, only those at which some rule changes its mind.
    pub fn standing_faces(&self) -> impl Iterator<Item = i64> {
        let faces: Vec<i64> = match self.faces {
            Faces::Sides(sides) if sides > FEW_SIDES => {
                let (reroll, explosion) = (self.reroll.map(|rule| rule.test), self.explosion.map(|rule| rule.test));
                let tested = [reroll, explosion, self.success, self.failure].into_iter().flatten();
                let edges = tested.map(|test| test.number).chain([1, sides]);
                edges.flat_map(|edge| (-2..=2).map(move |step| edge.saturating_add(step).clamp(1, sides))).collect()
            }
            _ => self.faces.all().collect(),
        };
        faces.into_iter().filter(|&face| !self.reroll.is_some_and(|reroll| !reroll.once && reroll.test.holds(face)))
    }

    /// Values are counted in this many parts of one, so that per-die division stays exact for tests.
    pub fn denominator(&self) -> i128 {
        match self.per_die {
            Some((Operator::Divide, divisor)) => divisor.into(),
            _ => 1,
        }
    }

    /// A face after the per-die modifier, in parts of [`Self::denominator`].
    pub fn modified(&self, face: i64) -> i128 {
        let face = i128::from(face);
        match self.per_die {
            Some((Operator::Add, number)) => face + i128::from(number),
            Some((Operator::Subtract, number)) => face - i128::from(number),
            Some((Operator::Multiply, number)) => face * i128::from(number),
            _ => face,
        }
    }

    /// What a face adds, in parts. `is_extra` says that an explosion caused it.
    pub fn parts(&self, face: i64, is_extra: bool) -> i128 {
        let penetrates = is_extra && self.explosion.is_some_and(|explosion| explosion.penetrates);
        self.modified(face) - i128::from(penetrates) * self.denominator()
    }

    /// Only the standard dialect has floors and caps, and there a part is a whole.
    pub fn clamped(&self, parts: i128) -> i128 {
        let raised = self.floor.map_or(parts, |floor| parts.max(floor.into()));
        self.cap.map_or(raised, |cap| raised.min(cap.into()))
    }

    /// What a kept die adds to a tally.
    pub fn worth(&self, tally: Tally, parts: i128) -> i128 {
        let count = |test: Option<Test>| i128::from(test.is_some_and(|test| self.passes(test, parts)));
        match tally {
            Tally::Sum => parts / self.denominator(),
            Tally::Successes => count(self.success),
            Tally::NetSuccesses => count(self.success) - count(self.failure),
        }
    }

    /// What the term is worth in the standard dialect.
    pub fn standard_tally(&self) -> Tally {
        if self.success.is_some() { Tally::NetSuccesses } else { Tally::Sum }
    }

    pub fn selects(&self) -> bool {
        self.keep.is_some() || self.drop.is_some()
    }

    pub fn compounds(&self) -> bool {
        self.explosion.is_some_and(|explosion| explosion.compounds)
    }

    /// Which of so many dice, ranked from low to high, are left after keeping and dropping.
    pub fn kept_ranks(&self, dice: usize) -> Range<usize> {
        let within = |count: i64, ranks: &Range<usize>| usize::try_from(count).unwrap_or(usize::MAX).min(ranks.len());
        let mut ranks = 0..dice;
        match self.keep {
            Some(Selection { end: End::Highest, count }) => ranks.start = dice - within(count, &ranks),
            Some(Selection { end: End::Lowest, count }) => ranks.end = within(count, &ranks),
            None => {}
        }
        match self.drop {
            Some(Selection { end: End::Highest, count }) => ranks.end -= within(count, &ranks),
            Some(Selection { end: End::Lowest, count }) => ranks.start += within(count, &ranks),
            None => {}
        }
        ranks
    }

    pub fn passes(&self, test: Test, parts: i128) -> bool {
        test.accepts(parts.cmp(&(i128::from(test.number) * self.denominator())))
    }

    pub fn explodes_on(&self, face: i64) -> bool {
        self.explosion.is_some_and(|explosion| self.passes(explosion.test, self.modified(face)))
    }

    pub fn check_it_ends(&self) -> Result<(), DiceError> {
        let problem = if self.denominator() == 0 {
            "dice cannot be divided by zero"
        } else if self.standing_faces().next().is_none() {
            "every face is rerolled, so the roll would never end"
        } else if self.standing_faces().all(|face| self.explodes_on(face)) {
            "every face explodes, so the roll would never end"
        } else {
            return Ok(());
        };
        Err(DiceError::new(self.position, problem))
    }
}
