//! `draw`

use std::path::PathBuf;

use serde_json::json;

use super::{Seed, how_many};
use crate::cli::output::Output;
use crate::error::{Error, Result};
use crate::tray::{Deck, DeckDesign};

#[derive(clap::Args)]
pub struct Arguments {
    /// "standard", "tarot" or a deck file
    #[arg(long, default_value = "standard")]
    deck: PathBuf,
    /// Add two jokers
    #[arg(long)]
    jokers: bool,
    /// How many cards to draw
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = how_many())]
    count: u32,
    #[command(flatten)]
    seed: Seed,
}

pub fn run(arguments: &Arguments, output: Output) -> Result<()> {
    let mut design = match arguments.deck.to_string_lossy().to_lowercase().as_str() {
        "standard" => DeckDesign::standard(),
        "tarot" => DeckDesign::tarot(),
        _ if arguments.deck.exists() => DeckDesign::load(&arguments.deck)?,
        _ => {
            return Err(Error::at(arguments.deck.display(), "a deck is \"standard\", \"tarot\" or a file that exists"));
        }
    };
    design.jokers |= arguments.jokers;
    let mut deck = Deck::shuffled(design, &mut arguments.seed.roller())?;
    let cards = deck.draw(arguments.count as usize).map_err(|cause| Error::at("--count", cause))?;
    output.print(|| json!({"cards": cards}), || cards.join("\n"))
}
