//! `hero`

use std::sync::Arc;

use super::output::{self, Output};
use super::save::Save;
use crate::core::fight::check_creature;
use crate::core::model::{
    Catalog, Creature, Edition, EntryKind, Gear, Pick, Potion, Recipe, Score, limits, loose_name,
};
use crate::error::{Error, Result};
use crate::library::builder::{self, Field, LEVELS, MAGIC_BONUS};
use crate::library::{Library, bundled_content, catalog_of, nearest_hint};
use crate::store;
use crate::text::stat_block::{StatBlock, Summary};

#[derive(clap::Args)]
#[command(mut_arg("save", |flag| flag.help("Write the hero as a creature file")))]
pub struct Arguments {
    /// Classes and levels, such as "Fighter 2 / Wizard 5", or a built hero's name or file
    #[arg(value_name = "CLASSES|REF")]
    start: String,
    /// The hero's name [default: the classes and levels]
    #[arg(long)]
    name: Option<String>,
    /// Move the hero to this level, with the same choices
    #[arg(long, value_parser = clap::value_parser!(u8).range(i64::from(*LEVELS.start())..=i64::from(*LEVELS.end())))]
    level: Option<u8>,
    /// Such as "Hill Dwarf"
    #[arg(long)]
    ancestry: Option<String>,
    /// Such as "Soldier"
    #[arg(long)]
    background: Option<String>,
    /// Such as "Battle Master" or "Moon", for the class that has it
    #[arg(long)]
    subclass: Vec<String>,
    /// A magic item in use
    #[arg(long)]
    item: Vec<String>,
    /// Take no subclass
    #[arg(long)]
    other_subclass: bool,
    /// Such as "Plate", "Plate +1" or "none"
    #[arg(long, value_parser = read_gear)]
    armor: Option<Gear>,
    /// The main weapon, such as "Rapier +1"
    #[arg(long, value_parser = read_gear)]
    weapon: Option<Gear>,
    /// "Shield", or a second weapon
    #[arg(long, value_parser = read_gear)]
    off_hand: Option<Gear>,
    /// A weapon for where the main one cannot serve
    #[arg(long, value_parser = read_gear)]
    spare: Option<Gear>,
    /// The bonus of a spell focus
    #[arg(long, value_parser = clap::value_parser!(u8).range(..=i64::from(*MAGIC_BONUS.end())))]
    focus: Option<u8>,
    /// How many healing potions the hero carries
    #[arg(long)]
    potions: Option<u8>,
    /// The kind of potions
    #[arg(long, ignore_case = true, value_parser = super::word::<Potion>())]
    potion: Option<Potion>,
    /// A fighting style
    #[arg(long)]
    style: Vec<String>,
    /// A feat, in place of a score improvement
    #[arg(long)]
    feat: Vec<String>,
    /// An invocation, a maneuver or the like, or a general feature such as "Extra Damage"
    #[arg(long)]
    option: Vec<String>,
    /// A spell to add
    #[arg(long)]
    spell: Vec<String>,
    /// A feat, option, item, spell, feature or attack to leave out
    #[arg(long, value_name = "NAME")]
    without: Vec<String>,
    /// Set a score by hand, as in "str=18"
    #[arg(long, value_parser = read_score)]
    score: Vec<(Score, u8)>,
    /// Set the armor class by hand
    #[arg(long)]
    ac: Option<i32>,
    /// Set the hit points by hand
    #[arg(long)]
    hp: Option<u32>,
    /// Keep the hero in the library, in place of your creature of that name
    #[arg(long)]
    store: bool,
    #[command(flatten)]
    save: Save,
    #[command(flatten)]
    rules: super::Rules,
}

pub fn run(arguments: &Arguments, output: Output) -> Result<()> {
    let save_to = arguments.save.path_for::<Creature>()?;
    let mut library = super::open_library()?;
    let start = starting_hero(&arguments.start, &library, arguments.rules.edition())?;
    let catalog = library.content().on_offer(start.rules);
    let completed = |hero: Creature| library.with_own_entries(&hero).unwrap_or(hero);
    let not_built = || Error::at(&start.name, "this creature was not built from classes that Augury knows");
    let mut recipe = start.recipe.as_deref().ok_or_else(not_built)?.clone();
    arguments.choose(&mut recipe, catalog)?;
    let chosen = completed(builder::with_recipe(&start, |it| *it = recipe).ok_or_else(not_built)?);
    refuse_new_unknowns(&start, &chosen, catalog)?;
    let chosen = arguments.level.and_then(|level| builder::at_level(&chosen, level)).map_or(chosen, completed);
    let edited = builder::follow_edit(&chosen, &arguments.edited(&chosen, &start, catalog)?).ok_or_else(not_built)?;
    let hero = Arc::new(completed(edited));
    check_creature(&hero, bundled_content()).map_err(Error::new)?;
    builder::problems(&hero).iter().for_each(|problem| output::complain("warning", &problem.text));
    if arguments.store {
        super::warn_of_hiding(&library, &hero);
        library.save(library.namesake(&hero).cloned().as_deref(), &hero)?;
    }
    if let Some(path) = save_to {
        library.removed.replace_file(path, store::to_json(&*hero).as_bytes())?;
    }
    output.print(|| Summary::of(&hero), || super::show::printed(&StatBlock::of(&hero)))
}

fn starting_hero(start: &str, library: &Library, edition: Edition) -> Result<Arc<Creature>> {
    let (classes, picked) = Edition::split_off(start);
    let edition = picked.unwrap_or(edition);
    let is_stored = library.find(start, edition).is_some_and(|found| found.rules == edition);
    let classes = builder::read_classes(&store::name_key(classes), library.content().on_offer(edition));
    let unbuilt = classes
        .filter(|_| !is_stored)
        .map(|classes| builder::unbuilt(Recipe { classes, ..Recipe::default() }, edition));
    match unbuilt.and_then(|hero| library.with_own_entries(&hero).or_else(|| builder::rebuilt(&hero))) {
        Some(hero) => Ok(Arc::new(hero)),
        None => Ok(library.resolve(start, edition)?.0),
    }
}

/// A stored hero may name something unknown, but an argument may not.
fn refuse_new_unknowns(before: &Creature, after: &Creature, catalog: Catalog) -> Result<()> {
    let old = builder::unknowns(before);
    let Some(new) = builder::unknowns(after).into_iter().find(|it| !old.contains(it)) else { return Ok(()) };
    let perks = |kind| catalog.perks(kind).map(|perk| perk.name.as_str()).collect();
    let known: Vec<&str> = match new.field {
        Field::Ancestry => perks(EntryKind::Ancestry),
        Field::Background => perks(EntryKind::Background),
        Field::Styles => perks(EntryKind::Style),
        Field::Feats => perks(EntryKind::Feat),
        Field::Options => perks(EntryKind::Option),
        Field::Items => perks(EntryKind::Item),
        Field::Armor => catalog.all_armor().iter().map(|armor| armor.name.as_str()).collect(),
        _ => catalog.weapons().iter().map(|weapon| weapon.name.as_str()).collect(),
    };
    let cause = new.text.rsplit_once(", and").map_or(new.text.as_str(), |(cause, _)| cause);
    let name = cause.rsplit_once('“').map_or(cause, |(_, name)| name.trim_end_matches('”'));
    Err(Error::new(format!("{cause}{}", nearest_hint(name, known.into_iter()))))
}

/// Gives a subclass to the first of a hero's classes that has it.
fn take_subclass(recipe: &mut Recipe, name: &str, catalog: Catalog) -> Result<()> {
    for taken in &mut recipe.classes {
        if let Some(subclass) = catalog.subclass(&taken.class, name) {
            let name = if Edition::split_off(name).1.is_some() { name } else { &subclass.name };
            (taken.subclass, taken.other_subclass) = (Some(name.to_owned()), false);
            return Ok(());
        }
    }
    let known =
        catalog.perks(EntryKind::Subclass).filter(|it| recipe.classes.iter().any(|taken| it.is_for(&taken.class)));
    let known = Vec::from_iter(known.map(|subclass| subclass.name.as_str())).join(", ");
    Err(Error::at("--subclass", format!("the hero's classes have none named \"{name}\"; they have {known}")))
}

impl Arguments {
    fn choose(&self, recipe: &mut Recipe, catalog: Catalog) -> Result<()> {
        recipe.ancestry = self.ancestry.clone().or(recipe.ancestry.take());
        recipe.background = self.background.clone().or(recipe.background.take());
        for taken in recipe.classes.iter_mut().filter(|_| self.other_subclass) {
            (taken.subclass, taken.other_subclass) = (None, true);
        }
        self.subclass.iter().try_for_each(|name| take_subclass(recipe, name, catalog))?;
        for (place, gear) in [
            (&mut recipe.armor, &self.armor),
            (&mut recipe.weapon, &self.weapon),
            (&mut recipe.off_hand, &self.off_hand),
            (&mut recipe.spare, &self.spare),
        ] {
            gear.iter().for_each(|gear| place.clone_from(gear));
        }
        recipe.focus_bonus = self.focus.unwrap_or(recipe.focus_bonus);
        recipe.potions = self.potions.unwrap_or(recipe.potions);
        recipe.potion = self.potion.unwrap_or(recipe.potion);
        if !self.style.is_empty() {
            recipe.styles = self.style.iter().cloned().map(Pick::Named).collect();
        }
        for (chosen, more) in
            [(&mut recipe.feats, &self.feat), (&mut recipe.options, &self.option), (&mut recipe.items, &self.item)]
        {
            chosen.retain(|name| !is_among(name, more) && !is_among(name, &self.without));
            chosen.extend_from_slice(more);
        }
        Ok(())
    }

    /// The hero with the figures that are set by hand.
    fn edited(&self, chosen: &Creature, start: &Creature, catalog: Catalog) -> Result<Creature> {
        let mut hero = chosen.clone();
        hero.name = self.name.as_deref().unwrap_or(&chosen.name).trim().to_owned();
        (hero.ac, hero.hp) = (self.ac.unwrap_or(hero.ac), self.hp.unwrap_or(hero.hp));
        self.score.iter().for_each(|&(score, value)| hero.scores.0[score as usize] = value);
        let mut had: Vec<_> =
            [start, chosen].iter().flat_map(|it| catalog_of(it).labels(it)).map(|label| label.name).collect();
        had.extend(start.recipe.iter().flat_map(|it| [&it.feats, &it.options, &it.items]).flatten().cloned());
        if let Some(stray) = self.without.iter().find(|name| !is_among(name, &had)) {
            return Err(Error::at("--without", format!("the hero has nothing named \"{stray}\"")));
        }
        let stays = |name: &str| !is_among(name, &self.without);
        hero.features.retain(|used| stays(&used.name));
        hero.abilities.retain(|ability| stays(&ability.name));
        let casting = &mut hero.casting;
        for list in [&mut casting.spells, &mut casting.at_will, &mut casting.precast] {
            list.retain(|name| stays(name));
        }
        casting.per_day.retain(|name, _| stays(name));
        for name in &self.spell {
            let name = spell_named(name, catalog)?;
            if casting.known().all(|(known, _)| known != name) {
                casting.spells.push(name.to_owned());
            }
        }
        Ok(hero)
    }
}

fn is_among(name: &str, names: &[String]) -> bool {
    names.iter().any(|other| loose_name(other) == loose_name(name))
}

fn spell_named<'a>(name: &'a str, catalog: Catalog<'a>) -> Result<&'a str> {
    let picks_an_edition = Edition::split_off(name).1.is_some();
    catalog.spell(name).map(|spell| if picks_an_edition { name } else { spell.ability.name.as_str() }).ok_or_else(
        || {
            let hint = nearest_hint(name, catalog.spells().map(|spell| spell.ability.name.as_str()));
            Error::at("--spell", format!("there is no spell named \"{name}\"{hint}"))
        },
    )
}

fn read_gear(text: &str) -> std::result::Result<Gear, &'static str> {
    let (name, bonus) = text.rsplit_once('+').unwrap_or((text, "0"));
    let bonus = bonus.trim().parse().ok().filter(|bonus| MAGIC_BONUS.contains(bonus));
    let item = match name.trim().to_lowercase().as_str() {
        "" | "usual" => Pick::Usual,
        "none" | "nothing" => Pick::Nothing,
        _ => Pick::Named(name.trim().to_owned()),
    };
    Ok(Gear { item, bonus: bonus.ok_or("a magic bonus is +1 to +3")? })
}

fn read_score(text: &str) -> std::result::Result<(Score, u8), &'static str> {
    let read = || {
        let (score, value) = text.split_once('=')?;
        Score::from_any_name(score.trim()).zip(value.trim().parse().ok().filter(|it| limits::SCORE.contains(it)))
    };
    read().ok_or("expected a score and a number, as in str=18")
}
