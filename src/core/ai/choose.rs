//! Values every legal move and takes the best. It is slow and plain, and is the reference that pruning is held to.

use super::candidate::{Candidate, Chooser};
#[cfg(test)]
use crate::core::fight::Economy;
use crate::core::fight::{Move, Window};

/// Which moves of one kind of action a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    All,
    /// What may go beside a bonus-action spell: anything but a spell of level 1 or higher.
    NoLevelledSpell,
    NoSpell,
    /// What may be better done before the action than after it: a spell, or anything that is not an attack.
    SetUp,
}

impl Filter {
    pub fn admits(self, what: &Move) -> bool {
        match self {
            Self::All => true,
            Self::NoLevelledSpell => what.spell_level.is_none_or(|level| level == 0),
            Self::NoSpell => what.spell_level.is_none(),
            Self::SetUp => what.spell_level.is_some() || !what.is_an_attack(),
        }
    }
}

impl<'a> Chooser<'a> {
    pub fn candidates(&self, window: Window) -> impl Iterator<Item = Candidate<'a>> {
        self.valuer.view.legal_moves(self.valuer.actor, window).filter_map(|(what, _)| self.candidate(what))
    }

    #[cfg(test)]
    pub fn best_of_all(&self, economy: Economy, filter: Filter) -> Option<Candidate<'a>> {
        let fits = |it: &Candidate| it.what.economy == economy && filter.admits(it.what);
        [Window::Turn, Window::Legendary, Window::Lair]
            .into_iter()
            .flat_map(|window| self.candidates(window))
            .filter(fits)
            .reduce(Candidate::or_better)
    }
}
