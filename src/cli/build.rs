//! `build`

use super::advice::{self, Target};
use super::effort::Effort;
use super::lineup::Lineup;
use super::output::Output;
use super::progress::{Progress, Suggesting};
use super::save::{self, Save};
use crate::advice::{Shape, Wish, build, monsters_of};
use crate::core::model::{CreatureType, Encounter, Habitat};
use crate::error::{Error, Result};
use crate::text;

#[derive(clap::Args)]
#[command(mut_arg("monsters", |flag| flag.hide(true)))]
#[command(mut_arg("save", |flag| flag.help("Write the first proposal as an encounter file")))]
pub struct Arguments {
    #[command(flatten)]
    lineup: Lineup,
    #[command(flatten)]
    target: Target,
    /// The creature type that the fight is about
    #[arg(long = "type", value_name = "TYPE", ignore_case = true, value_parser = super::word::<CreatureType>())]
    kind: Option<CreatureType>,
    /// Where the monsters live
    #[arg(long, ignore_case = true, value_parser = super::word::<Habitat>())]
    habitat: Option<Habitat>,
    /// A boss with minions, a small band, a horde or a lone monster [default: some of each]
    #[arg(long, ignore_case = true, value_parser = super::word::<Shape>())]
    shape: Option<Shape>,
    /// A monster that must appear
    #[arg(long, value_name = "REF")]
    with: Option<String>,
    #[command(flatten)]
    save: Save,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(arguments: &Arguments, output: Output) -> Result<()> {
    if arguments.lineup.names_monsters() {
        return Err(Error::at("--monster", "build picks the monsters; name one that must appear with --with"));
    }
    let save_to = arguments.save.path_for::<Encounter>()?;
    let library = super::open_library()?;
    let party = arguments.lineup.encounter(&library)?;
    let with =
        arguments.with.as_deref().map(|reference| library.resolve(reference, party.rules.edition)).transpose()?;
    let wish = Wish {
        kind: arguments.kind,
        habitat: arguments.habitat,
        shape: arguments.shape,
        with: with.map(|(creature, _)| creature),
    };
    let (aim, settings, progress) = (arguments.target.aim(), arguments.effort.start()?, Progress::start(output));
    let found = build(
        &party,
        &monsters_of(&library, party.rules.edition),
        (&wish, aim),
        settings,
        &Suggesting(&progress, text::advice::proposal),
    );
    let found = progress.finish(found)?;
    if let Some((path, first)) = save_to.zip(found.first()) {
        // A monster from a file does not follow the library's creature of its name.
        let mut encounter = first.encounter.clone();
        library.unlink_strangers(&mut encounter);
        save::encounter(path, &encounter, &library)?;
    }
    advice::print_suggestions(output, (aim, settings.seed), &found, text::advice::proposal)
}
