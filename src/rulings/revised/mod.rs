//! The heroes of SRD 5.2.1.

mod casters;
mod masteries;
mod origins;
mod priests;
mod skirmishers;
mod warriors;

use super::arena::*;
use crate::core::model::{Edition, Pick, Quality, Recipe};

/// A hero whose species, origin feat and fighting style change none of its rolls.
fn revised_with(classes: &str, choose: impl FnOnce(&mut Recipe)) -> Actor {
    hero(&format!("{classes} (2024)"), |recipe| {
        recipe.ancestry = Some("Dwarf".into());
        recipe.feats = vec!["Skilled".into()];
        recipe.styles = vec![Pick::Nothing; 2];
        choose(recipe);
    })
}

fn revised(classes: &str) -> Actor {
    revised_with(classes, |_| {})
}

fn choosing(classes: &str, option: &str) -> Actor {
    revised_with(classes, |recipe| recipe.options.push(option.into()))
}

/// A fight by the 2024 rules, in which the hero acts first.
fn against(hero: Actor, foes: impl Into<Vec<Actor>>) -> Arena {
    let foes = foes.into();
    let others = (1..=foes.len() as u32).rev();
    let arena = Arena::staged(|encounter| encounter.rules.edition = Edition::Of2024, [hero], foes);
    let dice = 1 + usize::from(arena.of(HERO).is(Quality::InitiativeAdvantage));
    arena.begin_with(std::iter::repeat_n(20, dice).chain(others))
}

fn facing(hero: Actor) -> Arena {
    against(hero, [soldier()])
}

/// Two soldiers have come up to the hero, and missed.
fn surrounded(hero: Actor) -> Arena {
    let mut fight = against(hero, [soldier(), soldier()]);
    fight.act(FOE, "Sword", HERO, [1]);
    fight.act(OTHER_FOE, "Sword", HERO, [1]);
    fight
}
