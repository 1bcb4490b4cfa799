//! `roll`

use serde::Serialize;
use serde_json::Value;

use super::{Seed, how_many, odds};
use crate::cli::output::Output;
use crate::dice::{Dialect, DiceError, Expression, Roll, SAMPLES};
use crate::error::{Error, Result};

/// Every roll is held until the last is known to be sound, so their size is bounded.
const MAX_DICE_IN_ALL: usize = 5_000_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// Dice notation, such as "4d6kh3" or "1d20+5 adv"
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: String,
    /// How to read the notation
    #[arg(long, value_enum, ignore_case = true, default_value = "standard")]
    dialect: DialectName,
    /// How many times to roll
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = how_many())]
    times: u32,
    #[command(flatten)]
    seed: Seed,
    /// Print the odds, and roll nothing
    #[arg(long)]
    stats: bool,
    /// How many rolls to sample where the odds cannot be exact
    #[arg(long, value_name = "N", requires = "stats", default_value_t = SAMPLES, value_parser = how_many())]
    samples: u32,
    /// Also give the chance of this total or more
    #[arg(long, value_name = "N", requires = "stats", allow_negative_numbers = true)]
    target: Option<i64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DialectName {
    /// 2d6+3 adds 3 once
    Standard,
    /// 2d6+3 adds 3 to each die
    Pool,
}

pub fn run(arguments: &Arguments, output: Output) -> Result<()> {
    let dialect = match arguments.dialect {
        DialectName::Standard => Dialect::Standard,
        DialectName::Pool => Dialect::Pool,
    };
    let pointed = |cause| point_at(&arguments.expression, &cause);
    let expression = Expression::parse(&arguments.expression, dialect).map_err(pointed)?;
    let mut roller = arguments.seed.roller();
    if arguments.stats {
        let odds = expression.odds_from(arguments.samples, &mut roller, &|| true).map_err(pointed)?;
        return output.print(|| odds::json(&odds, arguments.target), || odds::text(&odds, arguments.target));
    }
    let (mut rolls, mut dice) = (Vec::new(), 0);
    for _ in 0..arguments.times {
        let roll = expression.roll(&mut roller).map_err(pointed)?;
        dice += roll.words.len() + roll.dice().map(|die| 1 + die.rerolled.len() + die.compounded.len()).sum::<usize>();
        if dice > MAX_DICE_IN_ALL {
            return Err(Error::at("--times", "that is more than 5,000,000 dice in all; --stats gives the odds"));
        }
        rolls.push(roll);
    }
    output.print(
        || Rolls { rolls: rolls.iter().map(RollJson::of).collect() },
        || rolls.iter().map(|roll| format!("{roll}\n")).collect(),
    )
}

/// The problem, over the part of the text where it is.
fn point_at(text: &str, cause: &DiceError) -> Error {
    const CONTEXT: usize = 36;
    let skipped = cause.position().saturating_sub(CONTEXT);
    let shown = text.chars().skip(skipped).take(2 * CONTEXT).map(|c| if c.is_control() { ' ' } else { c });
    let indent = " ".repeat(cause.position() - skipped);
    Error::new(format!("{cause}\n  {}\n  {indent}^", String::from_iter(shown)))
}

#[derive(Serialize)]
struct Rolls<'a> {
    rolls: Vec<RollJson<'a>>,
}

#[derive(Serialize)]
struct RollJson<'a> {
    roll: &'a str,
    total: i64,
    working: &'a str,
    natural: Vec<Value>,
    modified: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    successes: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failures: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    natural_successes: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    natural_failures: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pass: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    subtotals: Vec<Value>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    natural_20: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    natural_1: bool,
}

impl<'a> RollJson<'a> {
    fn of(roll: &'a Roll) -> Self {
        let words = || roll.words.iter().map(|word| Value::from(word.as_str()));
        let number = |&value: &f64| if value.fract() == 0.0 { Value::from(value as i64) } else { value.into() };
        let subtotals = roll.subtotals.iter().map(|part| serde_json::json!({"tag": part.tag, "total": part.total}));
        Self {
            roll: &roll.expression,
            total: roll.total,
            working: &roll.working,
            natural: roll.dice().filter(|die| !die.is_extra).map(|die| die.natural.into()).chain(words()).collect(),
            modified: roll.remaining.iter().map(number).chain(words()).collect(),
            successes: roll.successes,
            failures: roll.failures,
            natural_successes: roll.natural_successes,
            natural_failures: roll.natural_failures,
            pass: roll.passed,
            subtotals: subtotals.collect(),
            natural_20: roll.has_natural_20(),
            natural_1: roll.has_natural_1(),
        }
    }
}
