//! The command line, with a file for each command.

mod import;
mod lineup;
mod list;
mod output;
mod show;
mod simulate;
mod track;
mod tray;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::error::Result;
use crate::library::Library;
use output::Output;

const BAD_INPUT: u8 = 2;

/// Simulates D&D 5e encounters without a window.
#[derive(Parser)]
#[command(name = "augury-cli", version)]
struct Arguments {
    /// Print one JSON value and nothing else
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play an encounter many times and report how it goes
    Simulate(simulate::Arguments),
    /// Print a creature's stat block
    Show(show::Arguments),
    /// List what the library holds
    List(list::Arguments),
    /// Add creatures, parties and encounters to the library
    Import(import::Arguments),
    /// Run a fight at the table, with commands from standard input
    Track(track::Arguments),
    #[command(flatten)]
    Tray(tray::Command),
}

/// Runs `augury-cli` with the process's arguments.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let output = Output { json: arguments.json };
    let outcome = match arguments.command {
        Command::Simulate(arguments) => simulate::run(arguments, output),
        Command::Show(arguments) => show::run(&arguments, output),
        Command::List(arguments) => list::run(&arguments, output),
        Command::Track(arguments) => track::run(&arguments, output),
        Command::Tray(command) => tray::run(&command, output),
        Command::Import(arguments) => import::run(&arguments, output),
    };
    outcome.map_or_else(
        |error| {
            output::complain("error", &error);
            ExitCode::from(BAD_INPUT)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn open_library() -> Result<Library> {
    let library = Library::open()?;
    library.warnings().for_each(|warning| output::complain("warning", warning));
    Ok(library)
}

/// Reads an argument that names one member of a closed list.
fn word<T: crate::core::model::Word + Send + Sync>() -> impl clap::builder::TypedValueParser<Value = T> {
    use clap::builder::{PossibleValuesParser, TypedValueParser};
    PossibleValuesParser::new(T::ALL.iter().map(|word| word.name()))
        .try_map(|text| T::from_name(&text).ok_or("it is not known"))
}
