//! The command line, with a file for each command.

mod advice;
mod balance;
mod build;
mod compare;
mod day;
mod effort;
mod hero;
mod import;
mod lineup;
mod list;
mod naming;
mod output;
mod progress;
mod room;
mod save;
mod sheet;
mod show;
mod simulate;
mod staging;
mod track;
mod tray;
mod what_if;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::core::model::{Creature, Edition};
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
    /// Suggest changes that bring an encounter to a difficulty or a win chance
    Balance(balance::Arguments),
    /// Propose fights for a party
    Build(build::Arguments),
    /// Show what drives an encounter's danger, and how its odds move
    WhatIf(what_if::Arguments),
    /// Play two encounters on the same dice
    Compare(compare::Arguments),
    /// Play several encounters in a row, with wounds and spent resources carried over
    Day(day::Arguments),
    /// Print a creature's stat block
    Show(show::Arguments),
    /// Build a hero from its classes, or change one
    Hero(Box<hero::Arguments>),
    /// List what the library holds
    List(list::Arguments),
    /// Add creatures, parties, encounters, spells and packs to the library
    Import(import::Arguments),
    /// Run a fight at the table, with commands from standard input
    Track(track::Arguments),
    /// Write a page to print, for an encounter or a day
    Sheet(sheet::Arguments),
    #[command(flatten)]
    Tray(tray::Command),
}

#[derive(clap::Args)]
struct Rules {
    /// The edition that names are looked up in first, and that a fight is played by [default: the encounter's, or 2014]
    #[arg(long = "rules", value_parser = word::<Edition>())]
    given: Option<Edition>,
}

impl Rules {
    fn edition(&self) -> Edition {
        self.given.unwrap_or_default()
    }
}

/// Runs `augury-cli` with the process's arguments.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let output = Output { json: arguments.json };
    let outcome = match arguments.command {
        Command::Simulate(arguments) => simulate::run(arguments, output),
        Command::Balance(arguments) => balance::run(&arguments, output),
        Command::Build(arguments) => build::run(&arguments, output),
        Command::WhatIf(arguments) => what_if::run(&arguments, output),
        Command::Compare(arguments) => compare::run(&arguments, output),
        Command::Day(arguments) => day::run(&arguments, output),
        Command::Show(arguments) => show::run(&arguments, output),
        Command::Hero(arguments) => hero::run(&arguments, output),
        Command::List(arguments) => list::run(&arguments, output),
        Command::Sheet(arguments) => sheet::run(&arguments, output),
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

/// Call before a new creature is stored.
fn warn_of_hiding(library: &Library, creature: &Creature) {
    if library.would_hide_bundled(creature) {
        let name = creature.full_name();
        let warning = format!("\"{name}\" now means your creature, not the bundled one. Saved encounters keep theirs.");
        output::complain("warning", warning);
    }
}

/// Reads an argument that names one member of a closed list.
fn word<T: crate::core::model::Word + Send + Sync>() -> impl clap::builder::TypedValueParser<Value = T> {
    use clap::builder::{PossibleValuesParser, TypedValueParser};
    PossibleValuesParser::new(T::ALL.iter().map(|word| word.name()))
        .try_map(|text| T::from_name(&text).ok_or("it is not known"))
}
