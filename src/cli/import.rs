//! `import`

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use indicatif::ProgressBar;
use serde_json::json;

use super::output::{self, Output};
use crate::core::model::{Entry, Fidelity, Side};
use crate::error::{Error, Result};
use crate::library::Library;
use crate::library::catalog_of;
use crate::library::import::{self, Clash, Haul};
use crate::store;
use crate::text::stat_block::{self, Summary};

#[derive(clap::Args)]
pub struct Arguments {
    /// Files, folders of files, or "-" for standard input
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Read the files, but store nothing
    #[arg(long)]
    dry_run: bool,
    /// Replace your creature of the same name, instead of numbering the new one
    #[arg(long)]
    replace: bool,
}

pub fn run(arguments: &Arguments, output: Output) -> Result<()> {
    let mut haul = Haul::default();
    // Most imports build on no creature of the library, and a dry run then never opens it.
    let library = LazyLock::new(Library::open);
    let parents = |name: &str| library.as_ref().ok()?.creature(name).ok();
    let (piped, paths): (Vec<_>, Vec<_>) = arguments.paths.iter().cloned().partition(|path| path == Path::new("-"));
    if !piped.is_empty() {
        let name = Path::new("standard input");
        match store::read_limited(std::io::stdin()) {
            Ok(text) => haul.read_text(&text, name, &parents),
            Err(reason) => haul.skip(name.display(), reason),
        }
    }
    haul.read_paths(&paths, &parents, &|_| true);
    if !arguments.dry_run && !haul.is_empty() {
        let clash = if arguments.replace { Clash::Replace } else { Clash::Number };
        let mut library = super::open_library()?;
        haul.creatures.iter().for_each(|creature| super::warn_of_hiding(&library, creature));
        let count = haul.creatures.len();
        let progress = ProgressBar::new(count as u64);
        haul = library.import(haul, clash, &|share| {
            progress.set_position((share * count as f64) as u64);
            true
        });
        progress.finish_and_clear();
    }
    for skipped in &haul.skipped {
        output::complain("skipped", format!("{}: {}", skipped.name, skipped.reason));
    }
    if haul.is_empty() {
        return Err(Error::new("nothing was imported"));
    }
    let summaries = || haul.creatures.iter().map(|creature| Summary::of(creature)).collect::<Vec<_>>();
    let entries = Vec::from_iter(entries(&haul).map(|entry| json!({"name": entry.name(), "kind": entry.kind()})));
    let report = || json!({"imported": summaries(), "entries": entries, "skipped": haul.skipped});
    output.print(report, || listing(&haul, arguments.dry_run))
}

fn entries(haul: &Haul) -> impl Iterator<Item = std::sync::Arc<Entry>> {
    haul.packs.iter().flat_map(|pack| pack.read().0)
}

fn listing(haul: &Haul, dry_run: bool) -> String {
    let creatures = haul.creatures.iter().map(|creature| {
        let [exact, approximate, not_simulated, _] = import::tally(creature).map(|count| count.to_string());
        vec![creature.name.clone(), stat_block::rank(creature), exact, approximate, not_simulated]
    });
    let parties = haul.parties.iter().map(|party| vec![party.name.clone(), "party".to_owned()]);
    let encounters = haul.encounters.iter().map(|encounter| vec![encounter.name.clone(), "encounter".to_owned()]);
    let entries = entries(haul).map(|entry| vec![entry.name().to_owned(), entry.kind().to_string()]);
    let header = [if dry_run { "Would import" } else { "Imported" }, "", "Exact", "Approximate", "Not simulated"];
    let unplayed = haul.creatures.iter().filter(|creature| creature.side == Side::Heroes).filter_map(|hero| {
        let labels = catalog_of(hero).labels(hero).into_iter().filter(|label| label.fidelity == Fidelity::NotSimulated);
        let names: Vec<_> = labels.map(|label| label.name).collect();
        (!names.is_empty()).then(|| format!("\nNot simulated for {}: {}.", hero.name, names.join(", ")))
    });
    output::table(&header, 2..5, creatures.chain(parties).chain(encounters).chain(entries))
        + "\n"
        + &unplayed.collect::<String>()
}
