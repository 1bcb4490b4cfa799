//! Tables of phrases, each with what it means.

use std::sync::LazyLock;

use super::cursor::{Match, Words};
use super::phrase::Phrase;

pub struct Rule<T> {
    phrase: Phrase,
    /// `None` if, on a closer look, the rule does not fit.
    meaning: fn(&Match) -> Option<T>,
}

pub type Rules<T> = LazyLock<Vec<Rule<T>>>;

pub fn rule<T>(phrase: &str, meaning: fn(&Match) -> Option<T>) -> Rule<T> {
    Rule { phrase: Phrase::new(phrase), meaning }
}

impl<'t> Words<'t> {
    /// Steps over the first of these rules that fits.
    pub fn read<T>(&mut self, rules: &'t Rules<T>) -> Option<T> {
        rules.iter().find_map(|rule| self.attempt(|words| (rule.meaning)(&words.eat(&rule.phrase)?)))
    }
}
