//! `sheet`

use std::path::PathBuf;

use serde_json::json;

use super::effort::Effort;
use super::lineup;
use super::output::Output;
use super::staging::Staged;
use crate::advice::play_day;
use crate::core::sim::{Day, Stage};
use crate::error::{Error, Result};
use crate::text::page;

#[derive(clap::Args)]
pub struct Arguments {
    /// Write the page here, as HTML
    #[arg(long, value_name = "FILE")]
    save: PathBuf,
    /// Let --save replace a file that is not a web page
    #[arg(long)]
    force: bool,
    /// A later fight of the same day, as a file or a saved encounter's name
    #[arg(long, value_name = "ENCOUNTER")]
    then: Vec<PathBuf>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    staged: Staged,
}

pub fn run(arguments: &Arguments, output: Output) -> Result<()> {
    let path = &arguments.save;
    if path.exists() && !arguments.force && !page::is_one(&crate::store::read_bytes(path)?) {
        return Err(Error::at(path.display(), "it is not a page that Augury wrote; add --force to replace it"));
    }
    let library = super::open_library()?;
    let (first, settings) = (arguments.staged.encounter(&library)?, arguments.effort.start()?);
    let html = if arguments.then.is_empty() {
        page::of_encounter(&first, &crate::simulate(&first, settings)?)
    } else {
        let encounters = [Ok(first)].into_iter().chain(arguments.then.iter().map(|it| lineup::open(it, &library)));
        let stages = encounters.map(|it| it.map(|encounter| Stage { encounter, short_rest_after: false }));
        let day = Day::of(stages.collect::<Result<_>>()?);
        page::of_day(&day, &play_day::<()>(&day, settings, &(), |_| false)?, settings)?
    };
    library.removed.replace_file(path, html.as_bytes())?;
    output.print(|| json!({"saved": path.to_string_lossy()}), || format!("Saved as {}.", path.display()))
}
