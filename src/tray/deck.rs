//! Decks of cards: what is in one, and how far it has been drawn.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::table::{FileKind, csv_rows};
use crate::dice::Roller;
use crate::error::{Error, Result};
use crate::store::{self, Stored};

const MAX_CARDS: usize = 10_000;
const MAX_NAME: usize = 1_000;
const JOKERS: [&str; 2] = ["Red Joker", "Black Joker"];
const PIPS: [&str; 10] = ["Ace", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"];
const MAJOR_ARCANA: &str = "The Fool, The Magician, The High Priestess, The Empress, The Emperor, The Hierophant, \
    The Lovers, The Chariot, Strength, The Hermit, Wheel of Fortune, Justice, The Hanged Man, Death, Temperance, \
    The Devil, The Tower, The Star, The Moon, The Sun, Judgement, The World";

/// What a deck is made of: every rank joined to every suit, and extra cards that have no suit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DeckDesign {
    /// What the deck is called.
    pub name: String,
    /// Such as "Ace". With no suits, each is a card by itself.
    pub ranks: Vec<String>,
    /// Such as "of Cups" or "♠". A space is put before one that is a word.
    pub suits: Vec<String>,
    /// Such as "The Fool".
    pub extras: Vec<String>,
    /// Whether two jokers are added.
    pub jokers: bool,
}

impl Stored for DeckDesign {
    const KIND: &'static str = "deck";
}

impl DeckDesign {
    /// A deck of your own, without jokers.
    pub fn new(name: &str, ranks: &[&str], suits: &[&str], extras: &[&str]) -> Self {
        let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
        Self { name: name.to_owned(), ranks: owned(ranks), suits: owned(suits), extras: owned(extras), jokers: false }
    }

    /// The 52 playing cards.
    pub fn standard() -> Self {
        let ranks = [&PIPS[..], &["Jack", "Queen", "King"]].concat();
        Self::new("Playing cards", &ranks, &["of Clubs", "of Diamonds", "of Hearts", "of Spades"], &[])
    }

    /// The 78 cards of the tarot.
    pub fn tarot() -> Self {
        let ranks = [&PIPS[..], &["Page", "Knight", "Queen", "King"]].concat();
        let extras: Vec<_> = MAJOR_ARCANA.split(", ").collect();
        Self::new("Tarot", &ranks, &["of Cups", "of Pentacles", "of Swords", "of Wands"], &extras)
    }

    /// The same deck with two jokers.
    #[must_use]
    pub fn with_jokers(self) -> Self {
        Self { jokers: true, ..self }
    }

    /// Reads a deck that Augury saved, or a text file.
    ///
    /// In a text file, lines such as `Ranks: Faint, Loud` give the `Name`, `Ranks`, `Suits`, `Extras` and `Jokers`
    /// (yes or no). Any other line is one extra card, unless it begins with `#`.
    /// A CSV file may have those words at the start of its rows, or at the head of its columns.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let text = store::read_text(path)?;
        let is_json = text.trim_start().starts_with(['{', '[']) || text.contains("\"augury\"");
        let read = match FileKind::of(path) {
            _ if is_json => store::from_json(&text),
            FileKind::Csv => Self::from_csv(&text),
            FileKind::Text => Self::from_lines(&text),
        };
        let mut design: Self = read.map_err(|cause| Error::at(path.display(), cause))?;
        if design.name.is_empty() {
            design.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        }
        design.cards().map_err(|cause| Error::at(path.display(), cause))?;
        Ok(design)
    }

    fn from_lines(text: &str) -> std::result::Result<Self, String> {
        let mut design = Self::default();
        for (line, number) in text.lines().map(str::trim).zip(1..) {
            if !line.is_empty() && !line.starts_with('#') && !line.starts_with("```") {
                design.read_line(line, number)?;
            }
        }
        Ok(design)
    }

    fn from_csv(text: &str) -> std::result::Result<Self, String> {
        let (mut design, mut columns) = (Self::default(), Vec::<Option<Part>>::new());
        for (number, cells) in csv_rows(text) {
            let filled: Vec<_> = cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect();
            if !columns.is_empty() {
                for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
                    design.add(columns.get(column).copied().flatten().unwrap_or(Part::Extras), &[cell], number)?;
                }
            } else if filled.len() > 1 && filled.iter().all(|cell| Part::named(cell).is_some()) {
                columns = cells.iter().map(|cell| Part::named(cell)).collect();
            } else if let [key, values @ ..] = filled.as_slice()
                && let Some(part) = Part::named(key)
            {
                design.add(part, values, number)?;
            } else {
                design.read_line(&filled.join(", "), number)?;
            }
        }
        Ok(design)
    }

    fn read_line(&mut self, line: &str, number: usize) -> std::result::Result<(), String> {
        match line.split_once(':').and_then(|(key, value)| Some((Part::named(key)?, value.trim()))) {
            Some((part @ (Part::Name | Part::Jokers), value)) => self.add(part, &[value], number),
            Some((part, list)) => self.add(part, &Self::split_list(list), number),
            None => self.add(Part::Extras, &[line.strip_prefix("- ").unwrap_or(line).trim()], number),
        }
    }

    fn add(&mut self, part: Part, values: &[impl AsRef<str>], line: usize) -> std::result::Result<(), String> {
        let values: Vec<_> = values.iter().map(|value| value.as_ref().to_owned()).collect();
        match part {
            Part::Name => self.name = values.join(", "),
            Part::Ranks => self.ranks.extend(values),
            Part::Suits => self.suits.extend(values),
            Part::Extras => self.extras.extend(values),
            Part::Jokers => match values.join(", ").to_lowercase().as_str() {
                "yes" | "true" => self.jokers = true,
                "no" | "false" => self.jokers = false,
                other => return Err(format!("line {line}: jokers are \"yes\" or \"no\", not \"{other}\"")),
            },
        }
        Ok(())
    }

    /// The items of a typed list. Commas part them, unless they are on several lines.
    pub(crate) fn split_list(text: &str) -> Vec<String> {
        let separator = if text.trim().contains('\n') { '\n' } else { ',' };
        let items = text.split(separator).map(|item| item.trim().trim_end_matches(','));
        items.filter(|item| !item.is_empty()).map(str::to_owned).collect()
    }

    /// Every card, in order. It fails if there are none, or more than 10,000.
    pub fn cards(&self) -> Result<Vec<String>> {
        let jokers = if self.jokers { &JOKERS[..] } else { &[] };
        if self.ranks.is_empty() && !self.suits.is_empty() {
            return Err(Error::new("the deck has suits but no ranks"));
        }
        if self.ranks.iter().chain(&self.suits).any(|word| word.chars().count() > MAX_NAME) {
            return Err(Error::new("a rank or a suit may have at most 1,000 characters"));
        }
        match self.suited().saturating_add(self.extras.len() + jokers.len()) {
            0 => Err(Error::new("the deck has no cards; give it ranks and suits, or extras")),
            1..=MAX_CARDS => {
                let suited = (0..self.suited()).map(|index| self.suited_card(index));
                Ok(suited.chain(self.extras.iter().cloned()).chain(jokers.iter().map(|&joker| joker.into())).collect())
            }
            _ => Err(Error::new("a deck may hold at most 10,000 cards")),
        }
    }

    fn suited(&self) -> usize {
        self.ranks.len().saturating_mul(self.suits.len().max(1))
    }

    fn suited_card(&self, index: usize) -> String {
        let rank = &self.ranks[index % self.ranks.len()];
        let suit = self.suits.get(index / self.ranks.len()).map_or("", String::as_str);
        let needs_space = suit.starts_with(char::is_alphabetic) && suit.chars().count() > 1 && !rank.ends_with(' ');
        format!("{rank}{}{suit}", if needs_space { " " } else { "" })
    }
}

#[cfg(any(test, feature = "gui"))]
impl DeckDesign {
    pub(crate) fn join_list(items: &[String]) -> String {
        items.join(if items.iter().any(|item| item.contains(',')) { "\n" } else { ", " })
    }

    /// Any rank in any suit, whatever has been drawn. A deck that has only extras gives one of those.
    pub(crate) fn random_card(&self, roller: &mut Roller) -> Result<String> {
        let mut cards = self.cards()?;
        let among = if self.ranks.is_empty() { cards.len() } else { self.suited() };
        Ok(cards.swap_remove(roller.index(among)))
    }
}

/// What a line or a column of a deck's file gives.
#[derive(Clone, Copy)]
enum Part {
    Name,
    Ranks,
    Suits,
    Extras,
    Jokers,
}

impl Part {
    fn named(key: &str) -> Option<Self> {
        Some(match key.trim().trim_end_matches(':').to_lowercase().as_str() {
            "name" => Self::Name,
            "ranks" => Self::Ranks,
            "suits" => Self::Suits,
            "extras" => Self::Extras,
            "jokers" => Self::Jokers,
            _ => return None,
        })
    }
}

/// A deck in play. Drawn cards stay out until it is shuffled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deck {
    design: DeckDesign,
    /// The top card is the last.
    pile: Vec<String>,
    discards: Vec<String>,
}

impl Deck {
    /// The full deck, shuffled. It fails if the design has no cards, or too many.
    pub fn shuffled(design: DeckDesign, roller: &mut Roller) -> Result<Self> {
        let mut deck = Self { pile: design.cards()?, design, discards: Vec::new() };
        deck.shuffle(roller);
        Ok(deck)
    }

    /// Puts the discards back and shuffles.
    pub fn shuffle(&mut self, roller: &mut Roller) {
        self.pile.append(&mut self.discards);
        roller.shuffle(&mut self.pile);
    }

    /// Takes cards from the top. If too few are left, it fails and takes none.
    pub fn draw(&mut self, count: usize) -> Result<Vec<String>> {
        let left = self.pile.len().checked_sub(count).ok_or_else(|| match self.pile.len() {
            0 => Error::at(&self.design.name, "the deck is empty; shuffle it to go on"),
            left => Error::at(&self.design.name, format!("{count} cards cannot be drawn from the {left} left")),
        })?;
        let drawn: Vec<_> = self.pile.drain(left..).rev().collect();
        self.discards.extend_from_slice(&drawn);
        Ok(drawn)
    }

    /// How many cards can still be drawn.
    pub fn remaining(&self) -> usize {
        self.pile.len()
    }

    /// The cards drawn since the last shuffle, oldest first.
    pub fn discards(&self) -> &[String] {
        &self.discards
    }

    /// What the deck is made of.
    pub fn design(&self) -> &DeckDesign {
        &self.design
    }
}
