//! `roll`, `table` and `draw`

use super::output::Output;
use crate::error::Result;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: &Command, _: Output) -> Result<()> {
    match *command {}
}
