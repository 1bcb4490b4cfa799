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
    /// Whether damage is rolled, or always its average
    #[arg(long, default_value_t = DamageMode::default(), ignore_case = true, value_parser = super::word::<DamageMode>())]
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

    /// Makes the calling thread one of a pool of its own, where the rest of the command runs.
    ///
    /// Rayon's global pool would not do: it cannot be sized once anything has used it, as reading a library does.
    pub fn start(&self, fights: u64) -> Result<Settings> {
        let pool = self.threads().use_current_thread().build().map_err(Error::new)?;
        // A thread never leaves its pool, so the pool must last as long as the process.
        std::mem::forget(pool);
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
