//! What the sentence of a well-known trait can come to.

use crate::core::model::{Ability, Check, Modifier, Quality};
use crate::dice::Formula;
use crate::library::import::reader::words::Match;

pub enum Meaning {
    /// A feature of the catalogue, with these numbers.
    Feature(&'static str, Vec<(&'static str, Formula)>),
    Piece(Ability),
    /// It comes with the piece before, at no cost.
    Companion(Ability),
    Modifier(Modifier),
    /// The piece before needs this too.
    Needs(Check),
    /// The piece before works at 0 hit points too.
    EvenWhenDown,
    /// It only makes sense after a sentence that is played.
    Sequel,
    /// It must have a limit in its title.
    Limited,
    /// It must take a bonus action, which these words did not say.
    BonusAction,
    /// It must be listed as a reaction.
    Reaction,
    MagicalWeapons,
    /// Its mechanics are in the figures of other entries.
    Included,
    /// Likewise, if one of its attacks deals these dice.
    InItsAttacks(Formula),
    /// It moves outside its turn, this share of its speed.
    Moves {
        share: f32,
        provokes: bool,
    },
    WebWalker,
    Caveat(&'static str),
}

pub fn feature(name: &'static str) -> Option<Vec<Meaning>> {
    Some(vec![Meaning::Feature(name, Vec::new())])
}

pub fn feature_with(name: &'static str, number: &'static str, found: &Match) -> Option<Vec<Meaning>> {
    Some(vec![Meaning::Feature(name, vec![(number, found.formula("amount")?)])])
}

pub fn quality(quality: Quality) -> Option<Vec<Meaning>> {
    Some(vec![Meaning::Modifier(Modifier::Is(quality))])
}

pub fn always(piece: Ability) -> Meaning {
    Meaning::Piece(Ability { when: Some(Vec::new()), ..piece })
}

pub fn sequel(_: &Match) -> Option<Vec<Meaning>> {
    Some(vec![Meaning::Sequel])
}

/// These meanings, and the caveat if it applies.
pub fn noted(mut meanings: Vec<Meaning>, applies: bool, caveat: &'static str) -> Option<Vec<Meaning>> {
    meanings.extend(applies.then_some(Meaning::Caveat(caveat)));
    Some(meanings)
}
