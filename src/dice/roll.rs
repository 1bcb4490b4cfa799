//! What a roll came to.

use std::fmt;

/// The result of rolling an [`Expression`](super::Expression) once. It displays as the sum worked out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Roll {
    /// The text that was rolled.
    pub expression: String,
    /// What it came to. It is 0 when the faces are words.
    pub total: i64,
    /// The expression with dice in place of its terms, such as `[6, 4, (1)] + 2`.
    pub working: String,
    /// The dice of each term, from left to right.
    pub terms: Vec<Vec<Die>>,
    /// The values that were not dropped. A pool that keeps or drops sorts them.
    pub remaining: Vec<f64>,
    /// The faces that came up, when they are words.
    pub words: Vec<String>,
    /// The total by tag. It is empty if nothing is tagged.
    pub subtotals: Vec<Subtotal>,
    /// How many dice succeeded, if successes are counted.
    pub successes: Option<u32>,
    /// How many dice failed, if failures are counted.
    pub failures: Option<u32>,
    /// How many first faces succeeded, if a pool asks.
    pub natural_successes: Option<u32>,
    /// How many first faces failed, if a pool asks.
    pub natural_failures: Option<u32>,
    /// Whether the total passed its check, if there is one.
    pub passed: Option<bool>,
}

/// The part of a total that bears one tag.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Subtotal {
    /// `None` for the untagged parts.
    pub tag: Option<String>,
    /// Their share of the total.
    pub total: i64,
}

/// One die, and what happened to it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Die {
    /// `None` for Fate dice and custom faces.
    pub sides: Option<i64>,
    /// The first face that it showed.
    pub natural: i64,
    /// The faces that were rerolled, in order.
    pub rerolled: Vec<i64>,
    /// The face that stood.
    pub face: i64,
    /// The faces that compounding added to it.
    pub compounded: Vec<i64>,
    /// What it counts as after every modifier. Only a pool's division makes a fraction.
    pub value: f64,
    /// It caused another roll.
    pub exploded: bool,
    /// An explosion added it.
    pub is_extra: bool,
    /// It does not count.
    pub is_dropped: bool,
    /// It counts as a success.
    pub is_success: bool,
    /// It counts as a failure.
    pub is_failure: bool,
}

impl Roll {
    /// Every die, dropped and extra ones included.
    pub fn dice(&self) -> impl Iterator<Item = &Die> {
        self.terms.iter().flatten()
    }

    /// Whether a kept d20 shows 20.
    pub fn has_natural_20(&self) -> bool {
        self.dice().any(|die| die.is_kept_d20_showing(20))
    }

    /// Whether a kept d20 shows 1.
    pub fn has_natural_1(&self) -> bool {
        self.dice().any(|die| die.is_kept_d20_showing(1))
    }

    /// The bare result: the total, or the words.
    pub(crate) fn short(&self) -> String {
        if self.words.is_empty() { self.total.to_string() } else { self.words.join(", ") }
    }

    /// What there is to say beside the total and the check.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let subtotals =
            self.subtotals.iter().map(|part| format!("{} {}", part.total, part.tag.as_deref().unwrap_or("untagged")));
        let counts = [
            (self.successes, "success", "successes"),
            (self.failures, "failure", "failures"),
            (self.natural_successes, "natural success", "natural successes"),
            (self.natural_failures, "natural failure", "natural failures"),
        ];
        let counts = counts
            .into_iter()
            .filter_map(|(count, one, many)| count.map(|n| format!("{n} {}", if n == 1 { one } else { many })));
        let flags = [(self.has_natural_20(), "natural 20"), (self.has_natural_1(), "natural 1")];
        subtotals
            .chain(counts)
            .chain(flags.iter().filter(|(is_up, _)| *is_up).map(|(_, flag)| (*flag).into()))
            .collect()
    }

    /// "[4, 2] + 3 = 9"
    pub(crate) fn sum(&self) -> String {
        if self.words.is_empty() { format!("{} = {}", self.working, self.total) } else { self.short() }
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut remarks = self.remarks();
        remarks.extend(self.passed.map(|passed| if passed { "pass" } else { "fail" }.to_owned()));
        write!(f, "{}: {}", self.expression, self.sum())?;
        if remarks.is_empty() { Ok(()) } else { write!(f, " ({})", remarks.join(", ")) }
    }
}

impl Die {
    pub(crate) fn is_kept_d20_showing(&self, face: i64) -> bool {
        self.sides == Some(20) && !self.is_dropped && self.face == face
    }

    /// The value, to two decimals at most.
    pub(crate) fn shown_value(&self) -> String {
        ((self.value * 100.0).round() / 100.0 + 0.0).to_string()
    }
}

/// `1r4` was rerolled from 1, `6!` exploded, `4→6` was modified, and `(2)` was dropped.
impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text: String = self.rerolled.iter().map(|face| format!("{face}r")).collect();
        text += &self.face.to_string();
        text.extend(self.compounded.iter().map(|face| format!("!+{face}")));
        if self.exploded && self.compounded.is_empty() {
            text.push('!');
        }
        if self.value != self.face as f64 {
            text += &format!("→{}", self.shown_value());
        }
        if self.is_dropped { write!(f, "({text})") } else { f.write_str(&text) }
    }
}
