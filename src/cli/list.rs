//! `list`

use serde_json::json;

use super::output::{Output, table};
use crate::core::model::{Class, Score, Side, Spell, Word};
use crate::error::Result;
use crate::library::builder::{self, LEVELS};
use crate::library::{Source, catalog};
use crate::text::stat_block::{self, Summary};

#[derive(clap::Args)]
pub struct Arguments {
    /// What to list
    #[arg(ignore_case = true)]
    what: ByName,
    /// Only the heroes or spells of this level
    #[arg(long)]
    level: Option<u8>,
    /// Only the heroes or spells of this class
    #[arg(long, ignore_case = true, value_parser = super::word::<Class>())]
    class: Option<Class>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ByName {
    Monsters,
    Heroes,
    Spells,
    Features,
}

pub fn run(arguments: &Arguments, output: Output) -> Result<()> {
    match arguments.what {
        ByName::Monsters => creatures(Side::Monsters, arguments, output),
        ByName::Heroes => creatures(Side::Heroes, arguments, output),
        ByName::Spells => spells(arguments, output),
        ByName::Features => features(output),
    }
}

fn creatures(side: Side, arguments: &Arguments, output: Output) -> Result<()> {
    let library = super::open_library()?;
    let mut creatures = library.creatures();
    creatures.retain(|(it, _)| {
        it.side == side
            && arguments.level.is_none_or(|level| it.level == f32::from(level))
            && arguments.class.is_none_or(|class| it.class.contains(class.name()))
    });
    let is_narrowed = arguments.level.is_some() || arguments.class.is_some();
    let rows = creatures.iter().filter_map(|&(it, source)| {
        let (ac, hp, build) = (it.ac.to_string(), it.hp.to_string(), stat_block::build(it));
        let mine = if source == Source::Bundled { "" } else { "mine" }.to_owned();
        // For people, one row stands for all the levels of a class.
        let Some(class) = Class::from_name(&it.class).filter(|_| source == Source::Bundled && !is_narrowed) else {
            return Some([it.name.clone(), stat_block::rank(it), ac, hp, build, mine]);
        };
        let [low, high] = [LEVELS.start(), LEVELS.end()].map(|&level| builder::stock_hero(class, level));
        let is_first = creatures.iter().find(|(other, from)| *from == source && other.class == it.class)?.0 == it;
        is_first.then(|| {
            let (ac, hp) = (format!("{} to {}", low.ac, high.ac), format!("{} to {}", low.hp, high.hp));
            [format!("{} to {}", low.name, high.level), class.to_string(), ac, hp, build, mine]
        })
    });
    output.print(
        || creatures.iter().map(|(creature, _)| Summary::of(creature, catalog())).collect::<Vec<_>>(),
        || table(&["Name", "", "AC", "HP", "", ""], 2..4, rows),
    )
}

fn spells(arguments: &Arguments, output: Output) -> Result<()> {
    let mut spells: Vec<_> = catalog().spells.iter().collect();
    spells.retain(|spell| {
        arguments.level.is_none_or(|level| spell.level == level)
            && arguments.class.is_none_or(|class| spell.classes.contains(class))
    });
    let item = |spell: &&Spell| {
        let it = &spell.ability;
        json!({
            "name": it.name, "level": spell.level, "school": spell.school, "classes": spell.classes,
            "range": spell.range, "duration": spell.duration, "save": spell.save, "ritual": spell.ritual,
            "fidelity": it.fidelity, "note": it.note, "text": it.text,
        })
    };
    let rows = spells.iter().map(|spell| {
        [
            spell.ability.name.clone(),
            spell.level.to_string(),
            Vec::from_iter(spell.classes.iter().map(Class::name)).join(", "),
            spell.range.clone(),
            spell.duration.clone(),
            spell.save.map_or("", Score::short_name).to_owned(),
            spell.ability.fidelity.to_string(),
        ]
    });
    output.print(
        || spells.iter().map(item).collect::<Vec<_>>(),
        || table(&["Name", "Level", "Classes", "Range", "Duration", "Save", "Played"], 1..2, rows),
    )
}

fn features(output: Output) -> Result<()> {
    let features = || catalog().features.iter().map(|feature| &feature.ability);
    let items =
        features().map(|it| json!({"name": it.name, "fidelity": it.fidelity, "note": it.note, "text": it.text}));
    let rows = features().map(|it| [it.name.clone(), it.fidelity.to_string(), it.note.clone()]);
    output.print(|| items.collect::<Vec<_>>(), || table(&["Name", "Played", ""], 0..0, rows))
}
