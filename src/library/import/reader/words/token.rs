//! Splits text into words, each of which knows its place in the source.
//!
//! Commas and hyphens are not words. "7 (2d4 + 2)" is the one word "2d4+2", and metres become feet.

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};

use super::vocabulary::{self, Class};
use crate::library::import::pattern::pattern;
use crate::library::import::units::feet_in_metres;

/// Bytes of the source.
pub type Span = Range<usize>;

#[derive(Clone, Debug)]
pub struct Token {
    pub word: Cow<'static, str>,
    pub class: Class,
    pub span: Span,
    pub follows_comma: bool,
    pub is_capital: bool,
    /// As it is written. That tells "creatures" from "creature", and "its" from "their".
    pub ends_in_s: bool,
    /// One bit for its word and one for its class, by which most phrases are ruled out at a glance.
    pub bits: u128,
}

const CLASS_BITS: u32 = 16;
/// Some systems store these apart from their letters.
const ACCENTS: RangeInclusive<char> = '\u{300}'..='\u{36f}';

pub fn bit_of_word(word: &str) -> u128 {
    let hash = word.bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    1 << (CLASS_BITS + hash % (u128::BITS - CLASS_BITS))
}

pub fn bit_of_class(class: Class) -> u128 {
    1 << class as u32
}

impl Token {
    /// Another word in the same place.
    pub fn reworded(&self, word: impl Into<Cow<'static, str>>, class: Class) -> Self {
        let word = word.into();
        Self { bits: bit_of_word(&word) | bit_of_class(class), word, class, span: self.span.clone(), ..*self }
    }
}

pub fn split(text: &str) -> Vec<Token> {
    let mut scanner = Scanner { text, at: 0, tokens: Vec::with_capacity(text.len() / 4), has_comma: false };
    while let Some(next) = scanner.rest().chars().next() {
        let start = scanner.at;
        scanner.scan(next);
        scanner.at = scanner.at.max(start + next.len_utf8());
    }
    scanner.tokens
}

struct Scanner<'t> {
    text: &'t str,
    at: usize,
    tokens: Vec<Token>,
    has_comma: bool,
}

impl<'t> Scanner<'t> {
    fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    fn last_word(&self) -> &str {
        self.tokens.last().map_or("", |token| &token.word)
    }

    fn push(&mut self, word: impl Into<Cow<'static, str>>, class: Class, length: usize) {
        let word = word.into();
        self.tokens.push(Token {
            bits: bit_of_word(&word) | bit_of_class(class),
            word,
            class,
            span: self.at..self.at + length,
            follows_comma: std::mem::take(&mut self.has_comma),
            is_capital: self.text[self.at..].starts_with(char::is_uppercase),
            ends_in_s: self.text[..self.at + length].ends_with('s'),
        });
        self.at += length;
    }

    fn scan(&mut self, next: char) {
        let after = &self.rest()[next.len_utf8()..];
        let before = self.text[..self.at].chars().next_back().unwrap_or(' ');
        let leads_digit = after.starts_with(|it: char| it.is_ascii_digit());
        match next {
            ' ' => {}
            '(' | '0'..='9' | 'd' | 'D' if (!next.is_alphabetic() || leads_digit) && self.scan_dice() => {}
            '0'..='9' | 'l' | 'I' if self.last_word() == "dc" && self.scan_misprinted_dc() => {}
            '0'..='9' => self.scan_number(),
            '-' if leads_digit && before.is_ascii_digit() => self.push("-", Class::Rule, 1),
            '+' | '-' if leads_digit && (next == '+' || !before.is_alphanumeric()) => {
                let length = 1 + after.bytes().take_while(u8::is_ascii_digit).count();
                self.push(self.rest()[..length].to_owned(), Class::Signed, length);
            }
            '+' => self.push("plus", Class::Rule, 1),
            '%' => self.push("percent", Class::Rule, 1),
            '\'' if before.is_ascii_digit() => self.push("feet", Class::Rule, 1),
            '\'' if after.starts_with('s') && !after[1..].starts_with(char::is_alphabetic) => {
                let is_verb = ["it", "that", "there"].contains(&self.last_word());
                self.push(if is_verb { "is" } else { "'s" }, Class::Link, 2);
            }
            '\'' if before == 's' => self.push("'s", Class::Link, 1),
            ',' | '—' => self.has_comma = true,
            '-' => self.has_comma |= before == ' ' || before == '-',
            '.' if self.is_abbreviation(before, after) => {}
            '.' | '!' | '?' => self.push(".", Class::Rule, 1),
            '\n' if pattern!(r"^(?:The|An?|If|It|Each|On|While|When|This)\b").is_match(after)
                && ![".", ":", ""].contains(&self.last_word()) =>
            {
                self.push(".", Class::Rule, 0);
            }
            '(' | ')' | ':' | ';' | '/' | '×' | '=' => self.push(next.to_string(), Class::Rule, next.len_utf8()),
            _ if next.is_alphabetic() => self.scan_word(),
            _ => {}
        }
    }

    fn is_abbreviation(&self, before: char, after: &str) -> bool {
        let is_unit = self.last_word() == "feet" && !self.text[..self.at].ends_with("feet");
        is_unit && !after.trim_start().starts_with(char::is_uppercase)
            || before.is_ascii_digit() && after.starts_with(char::is_lowercase)
    }

    /// Scanned pages have "l6d8", "3d1O" and "1 d6".
    fn scan_dice(&mut self) -> bool {
        let dice = pattern!(
            r"^(?:(?:\d+ ?)?\( ?[\dlIOS]{0,3} ?d ?[\dlIO]{1,3}(?: ?(?:[+—-]|plus) ?-?(?:\d* ?d\d+|[\dlIO]+|PB))* ?\)",
            r"|\d+ ?\(\d+ ?[+-] ?\d+\)|\d*[dD]\d+(?: ?[+-] ?(?:\d+d\d+|\d+|PB))*\b)"
        );
        let Some(found) = dice.find(self.rest()) else { return false };
        let (mean, inside) = found.as_str().split_once('(').unwrap_or(("", found.as_str()));
        let mut formula = String::with_capacity(inside.len());
        for character in inside.replace("plus", "+").chars().filter(|it| !" )".contains(*it)) {
            formula.push(mended(character));
        }
        match formula.replace("+-", "-") {
            sum if !sum.contains('d') => self.push(mean.trim().to_owned(), Class::Number, found.len()),
            die if die.starts_with('d') => self.push(format!("1{die}"), Class::Dice, found.len()),
            dice => self.push(dice, Class::Dice, found.len()),
        }
        true
    }

    fn scan_misprinted_dc(&mut self) -> bool {
        let Some(found) = pattern!(r"^[\dlI][\dlIO]\b").find(self.rest()) else { return false };
        self.push(found.as_str().chars().map(mended).collect::<String>(), Class::Number, found.len());
        true
    }

    fn scan_number(&mut self) {
        let figure = pattern!(r"^\d+(?:,\d\d\d\b)*(?:\.\d+|,\d\b)?").find(self.rest()).map_or("", |it| it.as_str());
        let is_decimal_comma = figure.rsplit_once(',').is_some_and(|(_, tenths)| tenths.len() == 1);
        self.push(figure.replace(',', if is_decimal_comma { "." } else { "" }), Class::Number, figure.len());
    }

    fn scan_word(&mut self) {
        let rest = self.rest();
        let mut last = ' ';
        // A capital after a small letter begins another word, as it does in "MeleeWeapon".
        let ends = |(at, it): &(usize, char)| {
            let is_inner_mark = *it == '\'' && pattern!(r"^'(?:[^s\W]|s\w)").is_match(&rest[*at..]);
            let is_joined = std::mem::replace(&mut last, *it).is_lowercase() && it.is_uppercase();
            is_joined || !it.is_alphabetic() && !is_inner_mark && !ACCENTS.contains(it)
        };
        let source = &rest[..rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at)];
        let lower = source.to_lowercase();
        let (word, class) = vocabulary::standard(&lower);
        match (class == Class::Colour && source.is_ascii()).then(|| vocabulary::seam(&lower)).flatten() {
            Some(seam) => {
                for part in [&lower[..seam], &lower[seam..]] {
                    let (word, class) = vocabulary::standard(part);
                    self.push_word(word, class, part.len());
                }
            }
            None => self.push_word(word, class, source.len()),
        }
    }

    fn push_word(&mut self, word: Cow<'static, str>, class: Class, length: usize) {
        if let Some(whole) = vocabulary::compound(self.last_word(), &word).filter(|_| !self.has_comma)
            && let Some(first) = self.tokens.last_mut()
        {
            let (whole, class) = vocabulary::standard(whole);
            self.at += length;
            *first = Token { span: first.span.start..self.at, ..first.reworded(whole, class) };
        } else if word == "metre" && self.tokens.last().is_some_and(|it| it.class == Class::Number) {
            let figures = self.tokens.iter_mut().rev().take_while(|it| it.class == Class::Number || it.word == "/");
            for figure in figures {
                if let Ok(metres) = figure.word.parse() {
                    *figure = figure.reworded(feet_in_metres(metres).to_string(), Class::Number);
                }
            }
            self.push("feet", Class::Rule, length);
        } else if word == "her" {
            let ends_phrase = pattern!(r"^(?:[.,;)]|$| (?:must|that|who|and|or|with|can|until|takes?|is|to|in|for)\b)");
            self.push(if ends_phrase.is_match(&self.rest()[length..]) { "it" } else { "its" }, Class::Link, length);
        } else {
            self.push(word, class, length);
        }
    }
}

fn mended(character: char) -> char {
    match character {
        'l' | 'I' => '1',
        'O' => '0',
        'S' => '5',
        '—' => '-',
        other => other.to_ascii_lowercase(),
    }
}
