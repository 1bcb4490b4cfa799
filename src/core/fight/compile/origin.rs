//! What an ability's effects need to know about the ability.

use crate::core::model::{Condition, Payment, School, Score, Set, Spell, Tactic};

/// Where an ability comes from.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub name: &'a str,
    /// The name of the ability that it is a part of. Parts share one recharge.
    pub whole: &'a str,
    /// The ability whose uses pay for it, if it is a spell that another ability casts.
    pub payer: Option<&'a str>,
    pub school: Option<School>,
    pub tactic: &'a Tactic,
    /// Its level and price, if using the ability is casting a spell.
    pub spell: Option<(u8, Payment)>,
    /// The level at which the spell behind it is cast.
    pub level: Option<u8>,
    /// It is a spell, or something that a spell grants.
    pub is_magic: bool,
    pub is_granted: bool,
    /// The save that the effects being compiled hang on.
    pub save: Option<(Score, i32)>,
    /// The conditions that a repeated save is against.
    pub against: Set<Condition>,
}

impl<'a> Origin<'a> {
    pub fn named(name: &'a str) -> Self {
        Self {
            name,
            whole: name,
            payer: None,
            school: None,
            tactic: &Tactic::Usual,
            spell: None,
            level: None,
            is_magic: false,
            is_granted: false,
            save: None,
            against: Set::EMPTY,
        }
    }

    /// `level` is the one that it is always cast at, where that is not its own.
    pub fn of_spell(spell: &'a Spell, level: Option<u8>, payment: Payment) -> Self {
        let level = level.filter(|_| spell.level > 0).map_or(spell.level, |level| level.max(spell.level).min(9));
        Self { spell: Some((level, payment)), school: spell.school, ..Self::named(&spell.ability.name) }
    }
}
