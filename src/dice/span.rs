//! The lowest and highest that a roll can come to, found without rolling it.
//!
//! A span never leaves out a possible total. It can be wider than the truth where exploding dice are also
//! dropped, or compounded and counted.

use super::DiceError;
use super::standard::Node;
use super::term::{End, Operator, Selection, Tally, Term};

/// Arithmetic saturates here, and whatever is beyond 64 bits counts as having no end.
const ENDLESS: i128 = i128::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Span {
    low: i128,
    high: i128,
}

impl Span {
    pub fn point(value: impl Into<i128>) -> Self {
        let value = value.into();
        Self { low: value, high: value }
    }

    fn around(values: impl IntoIterator<Item = i128>) -> Option<Self> {
        values.into_iter().map(Self::point).reduce(Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// `None` stands for no end.
    pub fn ends(self) -> (Option<i64>, Option<i64>) {
        (self.low.try_into().ok(), self.high.try_into().ok())
    }

    /// It fails if a divisor's span includes zero.
    pub fn of_node(node: &Node) -> Result<Self, DiceError> {
        Ok(match node {
            Node::Number(number) => Self::point(*number),
            Node::Dice(term) => Self::of_term(term, term.standard_tally()),
            Node::Negated(inner) => Self::point(0).join(Operator::Subtract, Self::of_node(inner)?),
            Node::Bracketed(inner) | Node::Tagged(inner, _) => Self::of_node(inner)?,
            Node::Binary { operator, left, right, position } => {
                let (left, right) = (Self::of_node(left)?, Self::of_node(right)?);
                if *operator == Operator::Divide && (right.low..=right.high).contains(&0) {
                    return Err(DiceError::new(*position, "this could divide by zero"));
                }
                left.join(*operator, right)
            }
            Node::Symbolic(_) => Self { low: -ENDLESS, high: ENDLESS },
        })
    }

    /// Every operator has its extremes at the corners, given that no divisor spans zero.
    pub fn join(self, operator: Operator, other: Self) -> Self {
        let apply = |left: i128, right: i128| match operator {
            Operator::Add => left.saturating_add(right),
            Operator::Subtract => left.saturating_sub(right),
            Operator::Multiply => left.saturating_mul(right),
            Operator::Divide => left.saturating_mul(right.signum()).div_euclid(right.saturating_abs()),
            Operator::Min => left.min(right),
            Operator::Max => left.max(right),
        };
        let row = |left| Self::point(apply(left, other.low)).union(Self::point(apply(left, other.high)));
        row(self.low).union(row(self.high))
    }

    pub fn of_term(term: &Term, tally: Tally) -> Self {
        let (exploding, stopping): (Vec<_>, Vec<_>) = term.standing_faces().partition(|&face| term.explodes_on(face));
        let faces = Chain { exploding: &exploding, stopping: &stopping };
        let worth = |face, is_extra| term.worth(tally, term.clamped(term.parts(face, is_extra)));
        let kept = Self::point(term.kept_ranks(term.count as usize).len() as i128);
        let span = if term.count == 0 {
            None
        } else if exploding.is_empty() || !(term.compounds() || term.selects()) {
            faces.sum(worth).map(|one| one.join(Operator::Multiply, kept))
        } else if !term.compounds() {
            faces.selected(term, tally, worth)
        } else if tally == Tally::Sum {
            let worth = |parts| term.worth(tally, term.clamped(parts));
            let parts = faces.sum(|face, is_extra| term.parts(face, is_extra));
            parts.map(|parts| Self { low: worth(parts.low), high: worth(parts.high) }.join(Operator::Multiply, kept))
        } else {
            Some(Self { low: -i128::from(term.failure.is_some()), high: 1 }.join(Operator::Multiply, kept))
        };
        span.unwrap_or(Self::point(0))
    }
}

/// The faces of a die, which rolls any number of exploding ones and then one that stops it.
struct Chain<'a> {
    exploding: &'a [i64],
    stopping: &'a [i64],
}

impl Chain<'_> {
    /// The sum of one die and all that explodes from it.
    fn sum(&self, value: impl Fn(i64, bool) -> i128) -> Option<Span> {
        let span = |faces: &[i64], is_extra| Span::around(faces.iter().map(|&face| value(face, is_extra)));
        let alone = span(self.stopping, false)?;
        let Some(first) = span(self.exploding, false) else { return Some(alone) };
        let middle = span(self.exploding, true)?.join(Operator::Multiply, Span { low: 0, high: ENDLESS });
        Some(alone.union(first.join(Operator::Add, middle).join(Operator::Add, span(self.stopping, true)?)))
    }

    /// The sum of the dice that are kept, when explosions add to those there are to choose from.
    fn selected(&self, term: &Term, tally: Tally, worth: impl Fn(i64, bool) -> i128) -> Option<Span> {
        let span = |faces: &[i64]| Span::around(faces.iter().flat_map(|&face| [worth(face, false), worth(face, true)]));
        let stopping = span(self.stopping)?;
        let mut one = stopping.union(span(self.exploding)?);
        // There are always as many stopping faces as starting dice, so they bound the end that is kept.
        match term.keep.filter(|keep| keep.count <= term.count && tally == Tally::Sum) {
            Some(Selection { end: End::Highest, .. }) => one.low = stopping.low,
            Some(Selection { end: End::Lowest, .. }) => one.high = stopping.high,
            None => {}
        }
        let most = if term.keep.is_some() { term.kept_ranks(usize::MAX).len() as i128 } else { ENDLESS };
        Some(one.join(Operator::Multiply, Span { low: term.kept_ranks(term.count as usize).len() as i128, high: most }))
    }
}
