//! Past rolls, draws and table results, kept as they were shown.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{GameResult, GameRoll, Verdict, YesNoOracle};
use crate::dice::{Dialect, Die, Roll, Roller};
use crate::store::Stored;

pub const SIZES: RangeInclusive<usize> = 25..=1_000;
/// Past this many, the dice of a roll are only in its text.
const MAX_TILES: usize = 120;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct History {
    /// The newest comes first.
    entries: Vec<Entry>,
    size: usize,
}

impl Stored for History {
    const KIND: &'static str = "dice_history";
}

impl Default for History {
    fn default() -> Self {
        Self { entries: Vec::new(), size: 100 }
    }
}

impl History {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn size(&self) -> usize {
        self.size.clamp(*SIZES.start(), *SIZES.end())
    }

    /// Nothing is forgotten until the next result, so a slip can be put right.
    pub fn resize(&mut self, size: usize) {
        self.size = size;
    }

    pub fn record(&mut self, entry: Entry) {
        self.entries.insert(0, entry);
        self.entries.truncate(self.size());
    }

    pub fn clear(&mut self) -> Vec<Entry> {
        std::mem::take(&mut self.entries)
    }

    /// Puts cleared entries back, behind those made since.
    pub fn restore(&mut self, older: Vec<Entry>) {
        self.entries.extend(older);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entry {
    pub title: String,
    /// What is pasted, such as the bare total.
    pub short: String,
    /// How it came about.
    pub working: String,
    pub remarks: Vec<String>,
    pub verdict: Option<Verdict>,
    pub tiles: Vec<Tile>,
    /// How to get another like it.
    pub source: Source,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Source {
    Dice {
        expression: String,
        dialect: Dialect,
    },
    Game(GameRoll),
    Oracle {
        likelihood: u8,
        chaos: i8,
    },
    Table(String),
    Cards,
    /// A roll made while running a fight.
    #[default]
    Fight,
}

impl Source {
    pub fn can_repeat(&self) -> bool {
        !matches!(self, Self::Cards | Self::Fight)
    }
}

/// A face as it is drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tile {
    pub text: String,
    /// Such as "d6".
    pub die: String,
    /// The most telling comes first.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    Dropped,
    Rerolled,
    Exploded,
    Extra,
    Success,
    Failure,
    Natural20,
    Natural1,
}

impl Entry {
    /// `name` is empty for a roll that has none.
    pub fn of_roll(name: &str, roll: &Roll, dialect: Dialect) -> Self {
        let expression = roll.expression.clone();
        let is_named = !name.is_empty() && name != expression;
        Self {
            title: if is_named { name.to_owned() } else { expression.clone() },
            short: roll.short(),
            working: if is_named { format!("{expression}: {}", roll.sum()) } else { roll.sum() },
            remarks: roll.remarks(),
            verdict: roll.passed.map(|passed| if passed { Verdict::Success } else { Verdict::Failure }),
            tiles: tiles(roll),
            source: Source::Dice { expression, dialect },
        }
    }

    pub fn of_game(game: &GameRoll, result: &GameResult) -> Self {
        let mut remarks = result.roll.remarks();
        if game.dice.eq_ignore_ascii_case("4dF") && result.roll.total.abs() == 4 {
            remarks.push(format!("{:+} on the dice", result.roll.total));
        }
        Self {
            title: game.name.clone(),
            short: result.total.to_string(),
            working: result.to_string(),
            remarks,
            verdict: result.verdict,
            tiles: tiles(&result.roll),
            source: Source::Game(game.clone()),
        }
    }

    pub fn of_oracle(likelihood: u8, chaos: i8, roller: &mut Roller) -> crate::error::Result<Self> {
        let oracle = YesNoOracle::new(likelihood, chaos)?;
        let answer = oracle.ask(roller);
        Ok(Self {
            working: format!("{answer} (a yes had a chance of {}%)", oracle.yes_percent()),
            verdict: Some(answer.verdict()),
            ..Self::of_text("Oracle", answer.to_string(), Source::Oracle { likelihood, chaos })
        })
    }

    pub fn of_text(title: &str, short: String, source: Source) -> Self {
        Self { title: title.to_owned(), short, source, ..Self::default() }
    }

    /// All that there is to say, on one line.
    pub fn full(&self) -> String {
        let remarks: Vec<_> = self.remarks.iter().cloned().chain(self.verdict.map(|it| it.to_string())).collect();
        let remarks = if remarks.is_empty() { String::new() } else { format!(" ({})", remarks.join(", ")) };
        format!("{}: {}{remarks}", self.title, if self.working.is_empty() { &self.short } else { &self.working })
    }
}

fn tiles(roll: &Roll) -> Vec<Tile> {
    let tiles: Vec<_> = roll.dice().flat_map(tiles_of_die).take(MAX_TILES + 1).collect();
    if tiles.len() > MAX_TILES { Vec::new() } else { tiles }
}

fn tiles_of_die(die: &Die) -> impl Iterator<Item = Tile> {
    let tile = |text, marks| Tile { text, die: die.sides.map(|sides| format!("d{sides}")).unwrap_or_default(), marks };
    let marks = [
        (die.is_dropped, Mark::Dropped),
        (die.is_success, Mark::Success),
        (die.is_failure, Mark::Failure),
        (die.is_kept_d20_showing(20), Mark::Natural20),
        (die.is_kept_d20_showing(1), Mark::Natural1),
        (die.exploded, Mark::Exploded),
        (die.is_extra, Mark::Extra),
    ];
    let standing = tile(die.shown_value(), marks.into_iter().filter_map(|(has, mark)| has.then_some(mark)).collect());
    die.rerolled.iter().map(move |face| tile(face.to_string(), vec![Mark::Rerolled])).chain([standing])
}
