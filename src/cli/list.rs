//! `list`

use serde_json::json;

use super::output::{Output, table};
use crate::core::model::{Ability, Side};
use crate::error::Result;
use crate::library::{Source, catalog};
use crate::text::stat_block::{self, Summary};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(ignore_case = true)]
    what: Shelf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Shelf {
    Monsters,
    Heroes,
    Spells,
    Features,
}

pub fn run(arguments: &Arguments, output: Output) -> Result<()> {
    match arguments.what {
        Shelf::Monsters => creatures(Side::Monsters, output),
        Shelf::Heroes => creatures(Side::Heroes, output),
        Shelf::Spells => {
            abilities(catalog().spells.iter().map(|spell| (&spell.ability, Some(spell.level))).collect(), output)
        }
        Shelf::Features => {
            abilities(catalog().features.iter().map(|feature| (&feature.ability, None)).collect(), output)
        }
    }
}

fn creatures(side: Side, output: Output) -> Result<()> {
    let library = super::open_library()?;
    let mut creatures = library.creatures();
    creatures.retain(|(creature, _)| creature.side == side);
    let rows = creatures.iter().map(|(it, source)| {
        let source = if *source == Source::Bundled { "" } else { "mine" };
        [
            it.name.clone(),
            stat_block::rank(it),
            it.ac.to_string(),
            it.hp.to_string(),
            stat_block::build(it),
            source.to_owned(),
        ]
    });
    output.print(
        || creatures.iter().map(|(creature, _)| Summary::of(creature, catalog())).collect::<Vec<_>>(),
        || table(&["Name", "", "AC", "HP", "", ""], 2..4, rows),
    )
}

fn abilities(abilities: Vec<(&Ability, Option<u8>)>, output: Output) -> Result<()> {
    let rows = abilities.iter().map(|(it, level)| {
        [
            it.name.clone(),
            level.map(|level| level.to_string()).unwrap_or_default(),
            it.fidelity.to_string(),
            it.note.clone(),
        ]
    });
    let item = |(it, level): &(&Ability, Option<u8>)| json!({"name": it.name, "level": level, "fidelity": it.fidelity, "note": it.note, "text": it.text});
    output.print(
        || abilities.iter().map(item).collect::<Vec<_>>(),
        || table(&["Name", "Level", "Played", ""], 1..2, rows),
    )
}
