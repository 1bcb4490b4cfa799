//! The words that are still to be read, and what a phrase found in them.

use std::str::FromStr;

use super::phrase::{Groups, Phrase};
use super::token::{Span, Token};
use super::vocabulary::Class;
use crate::core::model::{Set, Word};
use crate::dice::Formula;

#[derive(Clone, Copy, Debug)]
pub struct Words<'t>(&'t [Token]);

impl<'t> Words<'t> {
    pub fn new(tokens: &'t [Token]) -> Self {
        Self(tokens)
    }

    pub fn tokens(self) -> &'t [Token] {
        self.0
    }

    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    pub fn follow_comma(self) -> bool {
        self.0.first().is_some_and(|token| token.follows_comma)
    }

    pub fn span(self) -> Span {
        self.0.first().zip(self.0.last()).map_or(0..0, |(first, last)| first.span.start..last.span.end)
    }

    /// What has been read between here and `rest`.
    pub fn up_to(self, rest: Self) -> Self {
        Self(&self.0[..self.0.len() - rest.0.len()])
    }

    /// Those that begin at this byte of the source, or later.
    pub fn from(self, start: usize) -> Self {
        self.after(self.0.partition_point(|token| token.span.start < start))
    }

    pub fn after(self, count: usize) -> Self {
        Self(self.0.get(count..).unwrap_or_default())
    }

    pub fn sentences(self) -> impl Iterator<Item = Self> {
        self.0.split(|token| token.word == ".").filter(|tokens| !tokens.is_empty()).map(Self)
    }

    /// Steps over a phrase.
    pub fn eat(&mut self, phrase: &'t Phrase) -> Option<Match<'t>> {
        let (length, groups) = phrase.find(self.0)?;
        let (words, rest) = self.0.split_at(length);
        self.0 = rest;
        Some(Match { words: Self(words), groups, phrase })
    }

    pub fn skip(&mut self, phrase: &'t Phrase) -> bool {
        self.eat(phrase).is_some()
    }

    pub fn start_with(self, phrase: &Phrase) -> bool {
        phrase.find(self.0).is_some()
    }

    /// The first match anywhere.
    pub fn find(self, phrase: &'t Phrase) -> Option<Match<'t>> {
        (0..self.0.len()).find_map(|at| self.after(at).eat(phrase))
    }

    pub fn mention(self, phrase: &'t Phrase) -> bool {
        self.find(phrase).is_some()
    }

    /// Runs a parser, and stays put if it does not fit.
    pub fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        parse(&mut trial).inspect(|_| *self = trial)
    }

    /// The members of a closed list that these words name.
    pub fn set<T: Word>(self) -> Set<T> {
        self.0.iter().filter_map(|token| T::from_name(&token.word)).collect()
    }
}

pub struct Match<'t> {
    pub words: Words<'t>,
    groups: Groups,
    phrase: &'t Phrase,
}

/// A group that took no part in the match is empty.
impl<'t> Match<'t> {
    pub fn part(&self, name: &str) -> Words<'t> {
        match self.phrase.group(name).map(|group| self.groups[group]) {
            Some((start, Some(end))) => Words(&self.words.0[start..end]),
            _ => Words(&[]),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        !self.part(name).is_empty()
    }

    /// Whether this word, in its standard form, is anywhere in the match.
    pub fn says(&self, word: &str) -> bool {
        self.words.0.iter().any(|token| token.word == word)
    }

    fn figure(&self, name: &str) -> Option<&'t str> {
        let is_figure = |token: &&Token| matches!(token.class, Class::Number | Class::Signed | Class::Dice);
        self.part(name).0.iter().find(is_figure).map(|token| token.word.trim_start_matches('+'))
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Option<T> {
        self.figure(name)?.parse().ok()
    }

    pub fn formula(&self, name: &str) -> Option<Formula> {
        self.number(name)
    }

    pub fn set<T: Word>(&self, name: &str) -> Set<T> {
        self.part(name).set()
    }

    pub fn first<T: Word>(&self, name: &str) -> Option<T> {
        self.part(name).0.iter().find_map(|token| T::from_name(&token.word))
    }
}
