//! Random tables, decks, game rolls and the history of them all.
