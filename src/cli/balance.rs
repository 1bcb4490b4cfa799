//! `balance`

use super::advice::{self, Target};
use super::effort::Effort;
use super::naming::groups_named;
use super::output::Output;
use super::progress::{Progress, Suggesting};
use super::save::{self, Save};
use super::staging::Staged;
use crate::advice::{balance, monsters_of};
use crate::core::model::{Encounter, Side};
use crate::error::Result;
use crate::text;

#[derive(clap::Args)]
#[command(mut_arg("save", |flag| flag.help("Write the first suggestion as an encounter file")))]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    /// A monster that keeps its count and statistics
    #[arg(long, value_name = "NAME")]
    pin: Vec<String>,
    #[command(flatten)]
    save: Save,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    staged: Staged,
}

pub fn run(arguments: &Arguments, output: Output) -> Result<()> {
    let save_to = arguments.save.path_for::<Encounter>()?;
    let library = super::open_library()?;
    let mut encounter = arguments.staged.encounter(&library)?;
    for name in &arguments.pin {
        for index in groups_named(&encounter, "--pin", name, Some(Side::Monsters))? {
            encounter.groups[index].pinned = true;
        }
    }
    if let Some(path) = save_to {
        arguments.staged.lineup.name_after(path, &mut encounter);
    }
    let (aim, settings, progress) = (arguments.target.aim(), arguments.effort.start()?, Progress::start(output));
    let found = balance(
        &encounter,
        &monsters_of(&library, encounter.rules.edition),
        aim,
        settings,
        &Suggesting(&progress, text::advice::changes),
    );
    let found = progress.finish(found)?;
    if let Some((path, first)) = save_to.zip(found.first()) {
        save::encounter(path, &first.encounter, &library)?;
    }
    advice::print_suggestions(output, (aim, settings.seed), &found, text::advice::changes)
}
