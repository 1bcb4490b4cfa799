//! `table`

use std::path::PathBuf;

use serde_json::json;

use super::{Seed, how_many};
use crate::cli::output::{self, Output};
use crate::error::{Error, Result};
use crate::store::{self, Home};
use crate::tray::Tables;
use crate::tray::setup::{self, Setup};

const MAX_BYTES_IN_ALL: usize = 256 << 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// The file's path below the folder, without its extension [default: list the tables]
    name: Option<String>,
    /// Read this folder in place of the window's tables; may be given several times
    #[arg(long, value_name = "FOLDER")]
    dir: Vec<PathBuf>,
    /// How many times to roll
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = how_many())]
    times: u32,
    #[command(flatten)]
    seed: Seed,
}

pub fn run(arguments: &Arguments, output: Output) -> Result<()> {
    let tables = open(&arguments.dir)?;
    let Some(name) = &arguments.name else { return list(&tables, output) };
    tables.warnings_for(name).iter().for_each(|warning| output::complain("warning", warning));
    let (mut roller, mut results, mut bytes) = (arguments.seed.roller(), Vec::new(), 0);
    for _ in 0..arguments.times {
        let result = tables.roll(name, &mut roller)?;
        bytes += result.len();
        if bytes > MAX_BYTES_IN_ALL {
            return Err(Error::at("--times", "the results come to more than 256 MiB"));
        }
        results.push(result);
    }
    output.print(|| json!({"results": results}), || results.join("\n"))
}

fn open(folders: &[PathBuf]) -> Result<Tables> {
    if !folders.is_empty() {
        let mut tables = Tables::new();
        folders.iter().try_for_each(|folder| tables.add_folder(folder))?;
        return Ok(tables);
    }
    let home = Home::find()?;
    let file = home.folder().join(setup::STEM).with_extension("json");
    let saved = file.exists().then(|| store::load::<Setup>(&file));
    let saved = saved.and_then(|saved| saved.inspect_err(|problem| output::complain("warning", problem)).ok());
    Ok(setup::all_tables(home.folder(), &saved.unwrap_or_default().folders))
}

fn list(tables: &Tables, output: Output) -> Result<()> {
    tables.problems().for_each(|problem| output::complain("warning", problem));
    for (name, table) in tables.names().filter_map(|name| Some((name, tables.get(name).ok()?))) {
        table.warnings().for_each(|warning| output::complain("warning", Error::at(name, warning)));
    }
    let sound = || tables.names().filter_map(|name| Some([name.to_owned(), tables.get(name).ok()?.summary()]));
    output.print(
        || json!({"tables": sound().map(|[name, _]| name).collect::<Vec<_>>()}),
        || output::table(&["Table", "Kind"], 0..0, sound()),
    )
}
