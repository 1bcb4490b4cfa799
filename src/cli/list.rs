//! `list`

use serde_json::{Value, json};

use super::output::{Output, table};
use crate::core::model::{Edition, Entry, EntryKind, Pack, Score, Side, is_named};
use crate::error::{Error, Result};
use crate::library::builder::{self, LEVELS};
use crate::library::{Library, Source, nearest_hint};
use crate::text::stat_block::{self, Summary};

#[derive(clap::Args)]
pub struct Arguments {
    /// What to list
    #[arg(ignore_case = true)]
    what: Listed,
    /// Only the heroes or spells of this level
    #[arg(long)]
    level: Option<u8>,
    /// Only the heroes, spells, subclasses or options of this class
    #[arg(long)]
    class: Option<String>,
    #[command(flatten)]
    rules: super::Rules,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Listed {
    Monsters,
    Heroes,
    Spells,
    Features,
    Classes,
    Subclasses,
    Feats,
    Ancestries,
    Backgrounds,
    Styles,
    Items,
    Options,
    Packs,
}

pub fn run(arguments: &Arguments, output: Output) -> Result<()> {
    let library = super::open_library()?;
    let catalog = library.content().on_offer(arguments.rules.edition());
    if let Some(class) = arguments.class.as_ref().filter(|class| catalog.class(class).is_none()) {
        let hint = nearest_hint(class, catalog.classes().map(|class| class.name.as_str()));
        return Err(Error::at("--class", format!("there is no class named \"{class}\"{hint}")));
    }
    let kind = match arguments.what {
        Listed::Monsters => return creatures(&library, Side::Monsters, arguments, output),
        Listed::Heroes => return creatures(&library, Side::Heroes, arguments, output),
        Listed::Packs => return packs(&library, output),
        Listed::Spells => EntryKind::Spell,
        Listed::Features => EntryKind::Feature,
        Listed::Classes => EntryKind::Class,
        Listed::Subclasses => EntryKind::Subclass,
        Listed::Feats => EntryKind::Feat,
        Listed::Ancestries => EntryKind::Ancestry,
        Listed::Backgrounds => EntryKind::Background,
        Listed::Styles => EntryKind::Style,
        Listed::Items => EntryKind::Item,
        Listed::Options => EntryKind::Option,
    };
    let edition = arguments.rules.edition();
    let listed = catalog.listing(kind).into_iter().filter_map(|(entry, pack)| Some((&**entry, pack?)));
    let listed =
        Vec::from_iter(listed.filter(|(entry, pack)| pack.edition != Some(edition.other()) && arguments.admits(entry)));
    let items = || Vec::from_iter(listed.iter().map(|&(entry, pack)| item(entry, pack, edition)));
    let entries = listed.iter().map(|&(entry, _)| entry);
    output.print(items, || if kind == EntryKind::Spell { spell_table(entries) } else { entry_table(entries) })
}

impl Arguments {
    fn admits(&self, entry: &Entry) -> bool {
        let is_of = |class: &String| match entry.spell() {
            Some(spell) => spell.is_of(class),
            None => entry.perk().is_none_or(|perk| perk.is_for(class)),
        };
        self.class.as_ref().is_none_or(is_of)
            && self.level.zip(entry.spell()).is_none_or(|(level, it)| it.level == level)
    }
}

fn creatures(library: &Library, side: Side, arguments: &Arguments, output: Output) -> Result<()> {
    let mut creatures = library.creatures();
    creatures.retain(|&(it, source)| {
        it.side == side
            && (source != Source::Bundled || it.rules == arguments.rules.edition())
            && arguments.level.is_none_or(|level| it.level == f32::from(level))
            && arguments.class.as_ref().is_none_or(|class| it.class.split('/').any(|own| is_named(own, class)))
    });
    let is_narrowed = arguments.level.is_some() || arguments.class.is_some();
    let rows = creatures.iter().filter_map(|&(it, source)| {
        let (ac, hp, build) = (it.ac.to_string(), it.hp.to_string(), stat_block::build(it));
        let mine = if source == Source::Bundled { "" } else { "mine" }.to_owned();
        // For people, one row stands for all the levels of a class.
        let stock = |&level| {
            builder::stock_hero(&it.class, level, it.rules).filter(|_| source == Source::Bundled && !is_narrowed)
        };
        let Some((low, high)) = stock(LEVELS.start()).zip(stock(LEVELS.end())) else {
            let name = if it.rules == arguments.rules.edition() {
                it.name.clone()
            } else {
                format!("{} ({})", it.name, it.rules)
            };
            return Some([name, stat_block::rank(it), ac, hp, build, mine]);
        };
        let is_first = creatures.iter().find(|(other, from)| *from == source && other.class == it.class)?.0 == it;
        is_first.then(|| {
            let (ac, hp) = (format!("{} to {}", low.ac, high.ac), format!("{} to {}", low.hp, high.hp));
            [format!("{} to {}", low.name, high.level), it.class.clone(), ac, hp, build, mine]
        })
    });
    output.print(
        || creatures.iter().map(|(creature, _)| Summary::of(creature)).collect::<Vec<_>>(),
        || table(&["Name", "", "AC", "HP", "", ""], 2..4, rows),
    )
}

fn item(entry: &Entry, pack: &Pack, edition: Edition) -> Value {
    let particulars = match (entry.spell(), entry.perk()) {
        (Some(it), _) => json!({
            "level": it.level, "school": it.school, "classes": it.classes, "range": it.range, "duration": it.duration,
            "save": it.save, "ritual": it.ritual,
        }),
        (_, Some(it)) => json!({"class": it.class, "group": it.group, "attunement": it.attunement}),
        _ => json!({}),
    };
    let parts = [json!(entry.heading()), json!({"rules": edition, "pack": pack.name}), particulars];
    parts.iter().filter_map(Value::as_object).flatten().map(|(key, value)| (key, value.clone())).collect()
}

fn spell_table<'a>(entries: impl Iterator<Item = &'a Entry>) -> String {
    let rows = entries.filter_map(Entry::spell).map(|spell| {
        [
            spell.ability.name.clone(),
            spell.level.to_string(),
            Vec::from_iter(spell.classes.iter().map(|class| crate::text::capitalised(class))).join(", "),
            spell.range.clone(),
            spell.duration.clone(),
            spell.save.map_or("", Score::short_name).to_owned(),
            spell.ability.fidelity.to_string(),
        ]
    });
    table(&["Name", "Level", "Classes", "Range", "Duration", "Save", "Played"], 1..2, rows)
}

fn entry_table<'a>(entries: impl Iterator<Item = &'a Entry>) -> String {
    let rows = entries.map(|entry| {
        let (it, class) = (entry.heading(), entry.perk().and_then(|perk| perk.class.clone()));
        [it.name.to_owned(), class.unwrap_or_default(), it.fidelity.to_string(), it.note.to_owned()]
    });
    table(&["Name", "", "Played", ""], 0..0, rows)
}

fn packs(library: &Library, output: Output) -> Result<()> {
    let content = library.content();
    let packs = || content.packs().iter().map(|pack| (pack, pack.all_entries().count(), content.is_on(pack)));
    let items = packs()
        .map(|(it, entries, is_on)| json!({"name": it.name, "rules": it.edition, "entries": entries, "on": is_on}));
    let rows = packs().map(|(it, entries, is_on)| {
        [it.name.clone(), entries.to_string(), if is_on { "" } else { "switched off" }.into()]
    });
    output.print(|| Vec::from_iter(items), || table(&["Name", "Entries", ""], 1..2, rows))
}
