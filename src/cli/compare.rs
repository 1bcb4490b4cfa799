//! `compare`

use std::path::PathBuf;

use serde_json::json;

use super::advice::odds_table;
use super::effort::Effort;
use super::output::Output;
use super::progress::Progress;
use super::{lineup, what_if};
use crate::advice::compare;
use crate::error::Result;
use crate::text::advice;

#[derive(clap::Args)]
pub struct Arguments {
    /// An encounter file, or the name of a saved encounter
    first: PathBuf,
    /// Another version of it
    second: PathBuf,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(arguments: &Arguments, output: Output) -> Result<()> {
    let library = super::open_library()?;
    let versions = [&lineup::open(&arguments.first, &library)?, &lineup::open(&arguments.second, &library)?];
    let (settings, progress) = (arguments.effort.start()?, Progress::start(output));
    let reports = compare(versions, settings, &progress);
    let reports = progress.finish(reports)?;
    let rows = || versions.iter().zip(&reports).map(|(version, report)| (version.name().to_owned(), report));
    let items = rows().map(|(name, report)| what_if::labelled("name", json!(name), report));
    output.print(
        || json!({"seed": settings.seed, "versions": Vec::from_iter(items)}),
        || {
            let (table, difference) = (odds_table("Version", rows()), advice::difference(&reports));
            format!("{table}\n\n{difference}\nBoth on the same dice · seed {}", settings.seed)
        },
    )
}
