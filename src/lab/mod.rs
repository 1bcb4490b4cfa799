//! Tools that tune the AI, and measure it and the table. They are for developers, and are built only with the feature `lab`.

mod encounters;
mod lessons;
mod ratings;
mod regret;
mod table;
mod tune;

use clap::Parser;

/// Measures and tunes Augury's AI, on close fights between stock heroes and bundled monsters
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    tool: Tool,
    /// How many encounters to use
    #[arg(long, global = true, default_value_t = 100)]
    encounters: usize,
    /// Picks the encounters
    #[arg(long, global = true, default_value_t = 1)]
    seed: u64,
}

#[derive(clap::Subcommand)]
enum Tool {
    /// Prints how much win rate the AI's turns give away, and the worst of them
    Regret {
        /// How many turns to take from each encounter
        #[arg(long, default_value_t = 4)]
        turns: u64,
        /// How often each move is played out
        #[arg(long, default_value_t = 200)]
        rollouts: u64,
    },
    /// Tunes the weights by self-play, and reports on encounters that it has not seen
    Tune {
        /// How often each encounter is played for each change
        #[arg(long, default_value_t = 100)]
        fights: u64,
    },
    /// Lists what rehearsals have to teach, which is where the AI misjudges
    Lessons,
    /// Estimates bundled monsters' challenge ratings, and compares them with the book's
    Ratings,
    /// Times commands and odds at a table of 100 creatures
    Table,
}

/// The body of `augury-lab`.
pub fn run() {
    let Arguments { tool, encounters: count, seed } = Arguments::parse();
    let close = || encounters::close_fights(seed, count);
    match tool {
        Tool::Regret { turns, rollouts } => regret::report(&close(), turns, rollouts),
        Tool::Tune { fights } => tune::report(&close(), &encounters::close_fights(!seed, count), fights),
        Tool::Lessons => lessons::report(&close()),
        Tool::Ratings => ratings::report(),
        Tool::Table => table::report(),
    }
}
