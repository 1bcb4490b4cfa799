//! Artificers, bards, clerics, druids, sorcerers, warlocks and wizards.
