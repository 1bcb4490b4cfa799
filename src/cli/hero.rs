//! `hero`

use std::sync::Arc;

use super::output::{self, Output};
use super::save::Save;
use crate::core::fight::check_creature;
use crate::core::model::{Creature, Gear, Pick, Potion, Recipe, Score, limits, loose_name};
use crate::error::{Error, Result};
use crate::library::builder::{self, Field, LEVELS, MAGIC_BONUS, Perk, rulebook};
use crate::library::{Library, catalog, nearest_hint};
use crate::store;
use crate::text::stat_block::{StatBlock, Summary};

#[derive(clap::Args)]
#[command(mut_arg("save", |flag| flag.help("Write it as a creature file")))]
pub struct Arguments {
    /// Classes and levels, such as "Fighter 2 / Wizard 5", or a built hero's name or file
    #[arg(value_name = "CLASSES|REF")]
    start: String,
    /// What to call it [default: its classes and levels]
    #[arg(long)]
    name: Option<String>,
    /// Move it to this level, keeping its choices
    #[arg(long, value_parser = clap::value_parser!(u8).range(i64::from(*LEVELS.start())..=i64::from(*LEVELS.end())))]
    level: Option<u8>,
    /// Such as "Hill Dwarf"
    #[arg(long)]
    ancestry: Option<String>,
    /// Leave out the subclass that Augury comes with
    #[arg(long)]
    other_subclass: bool,
    /// Such as "Plate", "Plate +1" or "none"
    #[arg(long, value_parser = read_gear)]
    armor: Option<Gear>,
    /// Its main weapon, such as "Rapier +1"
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
    /// How many healing potions it carries
    #[arg(long)]
    potions: Option<u8>,
    /// The kind of its potions
    #[arg(long, ignore_case = true, value_parser = super::word::<Potion>())]
    potion: Option<Potion>,
    /// A fighting style
    #[arg(long)]
    style: Vec<String>,
    /// A feat, in place of a score improvement
    #[arg(long)]
    feat: Vec<String>,
    /// A feature of another subclass, or a general one such as "Extra Damage"
    #[arg(long)]
    option: Vec<String>,
    /// A spell to add
    #[arg(long)]
    spell: Vec<String>,
    /// A feat, option, spell, feature or attack to leave out
    #[arg(long, value_name = "NAME")]
    without: Vec<String>,
    /// Set a score by hand, as in "str=18"
    #[arg(long, value_parser = read_score)]
    score: Vec<(Score, u8)>,
    /// Set its armor class by hand
    #[arg(long)]
    ac: Option<i32>,
    /// Set its hit points by hand
    #[arg(long)]
    hp: Option<u32>,
    /// Keep it in the library, in place of your creature of its name
    #[arg(long)]
    store: bool,
    #[command(flatten)]
    save: Save,
}

pub fn run(arguments: &Arguments, output: Output) -> Result<()> {
    let save_to = arguments.save.path_for::<Creature>()?;
    let mut library = super::open_library()?;
    let start = starting_hero(&arguments.start, &library)?;
    let not_built = || Error::at(&start.name, "it was not built from classes that Augury knows");
    let chosen = builder::with_recipe(&start, |recipe| arguments.choose(recipe)).ok_or_else(not_built)?;
    refuse_new_unknowns(&start, &chosen)?;
    let chosen = arguments.level.and_then(|level| builder::at_level(&chosen, level)).unwrap_or(chosen);
    let hero = Arc::new(builder::follow_edit(&chosen, &arguments.edited(&chosen, &start)?).ok_or_else(not_built)?);
    check_creature(&hero, catalog()).map_err(Error::new)?;
    builder::problems(&hero).iter().for_each(|problem| output::complain("warning", &problem.text));
    if arguments.store {
        super::warn_of_hiding(&library, &hero.name);
        library.save(library.own.get(&hero.name).cloned().as_deref(), &hero)?;
    }
    if let Some(path) = save_to {
        library.removed.replace_file(path, store::to_json(&*hero).as_bytes())?;
    }
    output.print(|| Summary::of(&hero, catalog()), || super::show::printed(&StatBlock::of(&hero, catalog())))
}

fn starting_hero(start: &str, library: &Library) -> Result<Arc<Creature>> {
    let classes = builder::read_classes(&store::name_key(start)).filter(|_| library.find(start).is_none());
    match classes.and_then(|classes| builder::build(Recipe { classes, ..Recipe::default() })) {
        Some(hero) => Ok(Arc::new(hero)),
        None => Ok(library.resolve(start)?.0),
    }
}

/// A stored hero may name something unknown, but an argument may not.
fn refuse_new_unknowns(before: &Creature, after: &Creature) -> Result<()> {
    let unknowns = |hero: &Creature| hero.recipe.as_deref().map(builder::unknowns).unwrap_or_default();
    let Some(new) = unknowns(after).into_iter().find(|it| !unknowns(before).contains(it)) else { return Ok(()) };
    let book = rulebook();
    let perks = |perks: &'static [Perk]| perks.iter().map(|perk| perk.name.as_str()).collect();
    let weapons = || book.weapons.iter().map(|weapon| weapon.name.as_str());
    let known: Vec<&str> = match new.field {
        Field::Ancestry => perks(&book.ancestries),
        Field::Styles => perks(&book.styles),
        Field::Feats => perks(&book.feats),
        Field::Options => perks(&book.options),
        Field::Armor => book.armor.iter().map(|armor| armor.name.as_str()).collect(),
        _ => weapons().collect(),
    };
    let cause = new.text.rsplit_once(", and").map_or(new.text.as_str(), |(cause, _)| cause);
    Err(Error::new(format!("{cause}; it knows {}", known.join(", "))))
}

impl Arguments {
    fn choose(&self, recipe: &mut Recipe) {
        recipe.ancestry = self.ancestry.clone().or(recipe.ancestry.take());
        recipe.classes.iter_mut().for_each(|taken| taken.other_subclass |= self.other_subclass);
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
        for (chosen, more) in [(&mut recipe.feats, &self.feat), (&mut recipe.options, &self.option)] {
            chosen.retain(|name| !is_among(name, more) && !is_among(name, &self.without));
            chosen.extend_from_slice(more);
        }
    }

    /// The hero with the figures that are set by hand.
    fn edited(&self, chosen: &Creature, start: &Creature) -> Result<Creature> {
        let mut hero = chosen.clone();
        hero.name = self.name.as_deref().unwrap_or(&chosen.name).trim().to_owned();
        (hero.ac, hero.hp) = (self.ac.unwrap_or(hero.ac), self.hp.unwrap_or(hero.hp));
        self.score.iter().for_each(|&(score, value)| hero.scores.0[score as usize] = value);
        let had: Vec<_> = [start, chosen].iter().flat_map(|it| catalog().labels(it)).map(|label| label.name).collect();
        if let Some(stray) = self.without.iter().find(|name| !is_among(name, &had)) {
            return Err(Error::at("--without", format!("it has nothing named \"{stray}\"")));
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
            let name = spell_named(name)?;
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

fn spell_named(name: &str) -> Result<&'static str> {
    let spells = &catalog().spells;
    spells.get(name).map(|spell| spell.ability.name.as_str()).ok_or_else(|| {
        let hint = nearest_hint(name, spells.iter().map(|spell| spell.ability.name.as_str()));
        Error::at("--spell", format!("there is no spell named \"{name}\"{hint}"))
    })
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
