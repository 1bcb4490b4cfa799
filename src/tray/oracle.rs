//! The yes/no oracle.

use std::fmt;

use super::Verdict;
use crate::dice::Roller;
use crate::error::{Error, Result};

/// Answers a question that nobody at the table knows the answer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct YesNoOracle {
    yes_percent: u8,
}

/// What a [`YesNoOracle`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Yes, and more than was hoped.
    YesAnd,
    /// A plain yes.
    Yes,
    /// Yes, with a catch.
    YesBut,
    /// No, with some comfort.
    NoBut,
    /// A plain no.
    No,
    /// No, and worse.
    NoAnd,
}

impl YesNoOracle {
    /// `likelihood` is the chance of a yes, from 10 to 90 percent. Each step of `chaos`, from -4 to 4, moves it a fifth
    /// of the way to never or to always.
    pub fn new(likelihood: u8, chaos: i8) -> Result<Self> {
        if !(10..=90).contains(&likelihood) {
            return Err(Error::new(format!("the likelihood is 10 to 90 percent, not {likelihood}")));
        }
        let yes_percent = match chaos {
            0..=4 => likelihood + chaos.unsigned_abs() * ((100 - likelihood) / 5),
            -4..0 => likelihood - chaos.unsigned_abs() * (likelihood / 5),
            _ => return Err(Error::new(format!("chaos runs from -4 to 4, not {chaos}"))),
        };
        Ok(Self { yes_percent })
    }

    /// The chance of some kind of yes, after chaos.
    pub fn yes_percent(self) -> u8 {
        self.yes_percent
    }

    /// A quarter of the answers on each side come with "and", and a quarter with "but".
    pub fn ask(self, roller: &mut Roller) -> Answer {
        use Answer::*;
        let is_yes = roller.index(100) < self.yes_percent.into();
        (if is_yes { [YesAnd, Yes, Yes, YesBut] } else { [NoAnd, No, No, NoBut] })[roller.index(4)]
    }
}

impl Answer {
    /// A yes is a success, which a catch makes partial. Every no is a failure.
    pub fn verdict(self) -> Verdict {
        match self {
            Self::YesAnd | Self::Yes => Verdict::Success,
            Self::YesBut => Verdict::Partial,
            Self::NoBut | Self::No | Self::NoAnd => Verdict::Failure,
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::YesAnd => "Yes, and…",
            Self::Yes => "Yes",
            Self::YesBut => "Yes, but…",
            Self::NoBut => "No, but…",
            Self::No => "No",
            Self::NoAnd => "No, and…",
        })
    }
}
