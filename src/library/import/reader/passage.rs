//! An entry of a stat block, ready to be read.

use super::title::Title;
use super::words::{Token, Words};
use crate::core::model::Section;
use crate::library::import::record::Heading;

pub struct Passage {
    pub heading: Heading,
    pub title: Title,
    pub text: String,
    /// The text in the standard wording.
    pub tokens: Vec<Token>,
}

impl Passage {
    pub fn words(&self) -> Words<'_> {
        Words::new(&self.tokens)
    }

    pub fn section(&self) -> Section {
        match self.heading {
            _ if self.title.is_bonus_action => Section::BonusActions,
            Heading::Usual(section) => section,
            Heading::Mythic => Section::LegendaryActions,
        }
    }

    pub fn is_multiattack(&self) -> bool {
        self.title.name.to_lowercase().replace(['-', ' '], "").starts_with("multiattack")
    }
}
