//! `roll`, `table` and `draw`

mod draw;
mod odds;
mod roll;
mod table;

use super::output::Output;
use crate::dice::Roller;
use crate::error::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Roll dice, or work out their odds
    Roll(roll::Arguments),
    /// Roll on a random table, or list the tables
    Table(table::Arguments),
    /// Draw cards from a freshly shuffled deck
    Draw(draw::Arguments),
}

pub fn run(command: &Command, output: Output) -> Result<()> {
    match command {
        Command::Roll(arguments) => roll::run(arguments, output),
        Command::Table(arguments) => table::run(arguments, output),
        Command::Draw(arguments) => draw::run(arguments, output),
    }
}

#[derive(clap::Args)]
struct Seed {
    /// The same seed gives the same results [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    fn roller(&self) -> Roller {
        self.seed.map_or_else(Roller::new, Roller::seeded)
    }
}

/// Reads how many times to do something.
fn how_many() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=1_000_000)
}
