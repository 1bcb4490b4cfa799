//! The arguments that say how fights are played, and how many.

use rayon::ThreadPoolBuilder;

use crate::core::model::{DamageMode, limits};
use crate::core::sim::Settings;
use crate::error::{Error, Result};

#[derive(clap::Args)]
pub struct Dice {
    /// The same seed gives the same answer [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    /// Whether damage is its mean or rolled
    #[arg(long, default_value = "average", ignore_case = true, value_parser = super::word::<DamageMode>())]
    damage: DamageMode,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Dice {
    pub fn settings(&self, fights: u64) -> Settings {
        Settings { fights, seed: self.seed.unwrap_or_else(|| rand::random_range(1..100_000)), damage: self.damage }
    }

    pub fn threads(&self) -> ThreadPoolBuilder {
        ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from))
    }

    /// Starts the threads of the whole process, so it is called once.
    pub fn start(&self, fights: u64) -> Result<Settings> {
        self.threads().build_global().map_err(Error::new)?;
        Ok(self.settings(fights))
    }
}

#[derive(clap::Args)]
pub struct Effort {
    /// The most fights to play of any one version
    #[arg(long, default_value_t = 20_000, value_parser = clap::value_parser!(u64).range(limits::FIGHTS))]
    fights: u64,
    #[command(flatten)]
    dice: Dice,
}

impl Effort {
    pub fn start(&self) -> Result<Settings> {
        self.dice.start(self.fights)
    }
}
