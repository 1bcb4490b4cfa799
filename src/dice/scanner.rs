//! A cursor over an expression, shared by both dialects.

use super::DiceError;
use super::term::Comparison;

const MAX_CHARACTERS: usize = 1_000;

pub(super) struct Scanner {
    characters: Vec<char>,
    pub position: usize,
    ignore_case: bool,
}

impl Scanner {
    pub fn new(text: &str, ignore_case: bool) -> Result<Self, DiceError> {
        let plain = |character| match character {
            '−' | '–' => '-',
            '×' => '*',
            other => other,
        };
        let characters: Vec<char> = text.chars().take(MAX_CHARACTERS + 1).map(plain).collect();
        if characters.len() > MAX_CHARACTERS {
            return Err(DiceError::new(MAX_CHARACTERS, "an expression may have at most 1,000 characters"));
        }
        if text.trim().is_empty() {
            return Err(DiceError::new(0, "there is nothing to roll"));
        }
        Ok(Self { characters, position: 0, ignore_case })
    }

    pub fn error(&self, problem: impl Into<String>) -> DiceError {
        DiceError::new(self.position, problem)
    }

    pub fn peek(&self) -> Option<char> {
        self.peek_at(0)
    }

    pub fn peek_at(&self, offset: usize) -> Option<char> {
        let character = *self.characters.get(self.position + offset)?;
        Some(if self.ignore_case { character.to_ascii_lowercase() } else { character })
    }

    pub fn skip_spaces(&mut self) {
        self.take_while(char::is_whitespace);
    }

    pub fn sees(&self, word: &str) -> bool {
        word.chars().enumerate().all(|(offset, wanted)| self.peek_at(offset) == Some(wanted))
    }

    pub fn eat(&mut self, word: &str) -> bool {
        let found = self.sees(word);
        if found {
            self.position += word.chars().count();
        }
        found
    }

    /// Eats the first of `choices` that comes next, so longer words must be listed first.
    pub fn eat_any<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|(word, _)| self.eat(word)).map(|&(_, meaning)| meaning)
    }

    pub fn expect(&mut self, word: &str) -> Result<(), DiceError> {
        self.skip_spaces();
        if self.eat(word) { Ok(()) } else { Err(self.error(format!("expected \"{word}\""))) }
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> String {
        let taken: String = self.characters[self.position..].iter().copied().take_while(|&c| wanted(c)).collect();
        self.position += taken.chars().count();
        taken
    }

    pub fn sees_digit(&self) -> bool {
        self.peek().is_some_and(|c| c.is_ascii_digit())
    }

    pub fn optional_number(&mut self) -> Result<Option<i64>, DiceError> {
        let start = self.position;
        let digits = self.take_while(|c| c.is_ascii_digit());
        if digits.is_empty() {
            return Ok(None);
        }
        digits.parse().map(Some).map_err(|_| DiceError::new(start, "this number is too large"))
    }

    pub fn number(&mut self) -> Result<i64, DiceError> {
        self.optional_number()?.ok_or_else(|| self.error("expected a number"))
    }

    pub fn comparison(&mut self) -> Option<Comparison> {
        use Comparison::*;
        self.eat_any(&[
            ("!=", Unequal),
            ("<=", AtMost),
            (">=", AtLeast),
            ("==", Equal),
            ("<", Below),
            (">", Above),
            ("=", Equal),
        ])
    }

    pub fn finish(&mut self) -> Result<(), DiceError> {
        self.skip_spaces();
        match self.characters.get(self.position) {
            None => Ok(()),
            Some(stray) => Err(self.error(format!("\"{stray}\" makes no sense here"))),
        }
    }
}
