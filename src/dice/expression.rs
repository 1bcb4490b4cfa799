//! An expression that has been read and found fit to roll.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::body::Body;
use super::pool::{self, Parsed};
use super::roller::{Outcome, Throw};
use super::span::Span;
use super::standard::{self, Node};
use super::{DiceError, Roll, Roller, working};

/// A notation for dice. The same text can mean different things in each, so it is never guessed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Dialect {
    /// What players type at virtual tables: `2d6+3` adds 3 once.
    #[default]
    Standard,
    /// One pool of like dice, as in the rpg-dice library: `2d6+3` adds 3 to each die.
    Pool,
}

/// Dice notation, ready to be rolled any number of times.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    text: String,
    pub(super) body: Body,
}

impl Expression {
    /// Reads `text`. It refuses what is malformed, past a limit, endless, or able to divide by zero.
    pub fn parse(text: &str, dialect: Dialect) -> Result<Self, DiceError> {
        let body = match dialect {
            Dialect::Standard => {
                let (root, check) = standard::parse(text)?;
                Span::of_node(&root)?;
                Body::Standard { root, check }
            }
            Dialect::Pool => match pool::parse(text)? {
                Parsed::Numbers(pool) => Body::Pool(pool),
                Parsed::Words { count, faces } => Body::Words { count, faces },
            },
        };
        Ok(Self { text: text.trim().to_owned(), body })
    }

    /// Rolls it once.
    ///
    /// It fails if the roll draws more than 100,000 faces, overflows, or has subrolls that make it endless.
    pub fn roll(&self, roller: &mut Roller) -> Result<Roll, DiceError> {
        let outcome = self.throw(&mut Throw::new(roller))?;
        Ok(working::explain(&self.text, &self.body, outcome))
    }

    pub(super) fn throw(&self, throw: &mut Throw) -> Result<Outcome, DiceError> {
        match &self.body {
            Body::Standard { root, check } => throw.standard(root, *check),
            Body::Pool(pool) => throw.pool(pool),
            Body::Words { count, faces } => Ok(throw.words(*count, faces)),
        }
    }

    /// The highest total of a standard expression. `None` if there is no highest.
    pub(crate) fn highest(&self) -> Option<i64> {
        let Body::Standard { root, .. } = &self.body else { return None };
        Span::of_node(root).ok()?.ends().1
    }

    /// Whether it is one handful of dice that are summed, with no arithmetic around it.
    pub(crate) fn is_one_handful(&self) -> bool {
        matches!(&self.body, Body::Standard { root: Node::Dice(term), check: None } if term.success.is_none())
    }

    /// Whether its faces are words, which have no total and no odds.
    #[cfg(feature = "gui")]
    pub(crate) fn has_words(&self) -> bool {
        matches!(self.body, Body::Words { .. })
    }
}

/// Reads the standard dialect.
impl FromStr for Expression {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        Self::parse(text, Dialect::Standard)
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
