//! The changes that can be made to an encounter, and the dialogs that make them.

use std::sync::Arc;

use crate::core::fight::Unplayable;
use crate::core::model::{
    Clock, Creature, Density, Encounter, GmStyle, Group, Line, Occupation, Players, Room, Ruleset, Side, Staging,
    limits,
};
use crate::error::{Error, Result};
use crate::library::Party;

/// Groups are named by their index.
pub enum Edit {
    Add {
        creature: Arc<Creature>,
        side: Side,
        line: Line,
    },
    Count(usize, u32),
    Move {
        group: usize,
        side: Side,
        line: Line,
    },
    /// One of the group goes its own way.
    Split(usize),
    SurpriseGroup(usize, bool),
    SurpriseSide(Side, bool),
    Stage(usize, Staging),
    /// Makes the group bound allies at the back, whom the heroes must protect.
    Imprison(usize),
    /// In percent.
    WearParty {
        wounds: u8,
        spent: u8,
    },
    Pin(usize, bool),
    /// Whether a flyer is kept on the ground.
    Ground(usize, bool),
    Distance(u16),
    Room(Room),
    Clock(Clock),
    Rules(Ruleset),
    Rename(String),
    Notes {
        folder: String,
        notes: String,
    },
    Density(Density),
    Gm(GmStyle),
    Players(Players),
    Party(Arc<Party>),
    /// Other heroes for the same players.
    Heroes(Party),
    /// Players' characters. They join a party that has one of them already, and take the place of any other.
    Imported(Vec<Arc<Creature>>),
    Replace(Encounter),
}

impl Edit {
    pub fn add(creature: &Arc<Creature>) -> Self {
        Self::Add { creature: Arc::clone(creature), side: creature.side, line: creature.line }
    }

    pub fn apply(self, encounter: &Encounter) -> Result<Encounter> {
        let mut edited = encounter.clone();
        let (groups, has_a_party) = (&mut edited.groups, encounter.party().next().is_some());
        match self {
            Self::Add { creature, side, line } => {
                let usual = Staging::of(&creature);
                let is_alike = |group: &&mut Group| {
                    (group.side, group.line, &group.creature, &group.staging) == (side, line, &creature, &usual)
                };
                match groups.iter_mut().find(is_alike) {
                    Some(group) => group.count += 1,
                    None => edited.add(side, creature, 1).in_line(line).linked = true,
                }
            }
            Self::Count(index, count) => groups.get_mut(index).into_iter().for_each(|group| group.count = count),
            Self::Move { group, side, line } => {
                if let Some(group) = groups.get_mut(group) {
                    if group.side != side {
                        let ally = side == Side::Heroes && group.creature.side == Side::Monsters && has_a_party;
                        (group.pinned, group.staging) = (false, Staging { ally, ..Staging::of(&group.creature) });
                    }
                    (group.side, group.line) = (side, line);
                    group.staging.grounded &= line != Line::Air;
                }
            }
            Self::Split(index) => {
                if let Some(group) = groups.get_mut(index).filter(|group| group.count > 1) {
                    group.count -= 1;
                    let one = Group { count: 1, ..group.clone() };
                    groups.insert(index + 1, one);
                }
            }
            Self::SurpriseGroup(index, surprised) => {
                groups.get_mut(index).into_iter().for_each(|group| group.surprised = surprised)
            }
            Self::SurpriseSide(side, surprised) => {
                groups.iter_mut().filter(|group| group.side == side).for_each(|group| group.surprised = surprised)
            }
            Self::Stage(index, staging) => {
                if let Some(group) = groups.get_mut(index) {
                    group.staging = staging;
                }
            }
            Self::Imprison(index) => {
                if let Some(group) = groups.get_mut(index) {
                    let (usual, occupation) = (Staging::of(&group.creature), Some(Occupation::Bound));
                    (group.side, group.line, group.pinned) = (Side::Heroes, Line::Back, false);
                    group.staging = Staging { ally: true, is_goal: true, occupation, ..usual };
                }
            }
            Self::WearParty { wounds, spent } => {
                for hero in groups.iter_mut().filter(|group| group.is_party()) {
                    (hero.staging.wounds, hero.staging.spent) = (wounds, spent);
                }
            }
            Self::Pin(index, pinned) => groups.get_mut(index).into_iter().for_each(|group| group.pinned = pinned),
            Self::Ground(index, grounded) => {
                if let Some(group) = groups.get_mut(index) {
                    group.staging.grounded = grounded;
                    if grounded && group.line == Line::Air {
                        group.line = Line::Front;
                    }
                }
            }
            Self::Distance(feet) => edited.distance = feet,
            Self::Room(room) => edited.room = room,
            Self::Clock(clock) => edited.clock = clock,
            Self::Rules(rules) => edited.rules = rules,
            Self::Rename(name) => edited.name = name,
            Self::Notes { folder, notes } => (edited.folder, edited.notes) = (folder, notes),
            Self::Density(density) => edited.density = density,
            Self::Gm(style) => edited.gm = style,
            Self::Players(players) => edited.players = players,
            Self::Party(party) => party.enter(&mut edited),
            Self::Heroes(party) => Party { players: encounter.players, ..party }.enter(&mut edited),
            Self::Imported(heroes) => {
                let is_there = |hero: &Arc<Creature>| encounter.party().any(|group| group.creature.is(hero));
                if !heroes.iter().any(is_there) {
                    groups.retain(|group| !group.is_party());
                }
                for hero in heroes.into_iter().filter(|hero| !is_there(hero)) {
                    edited.add(Side::Heroes, hero, 1).linked = true;
                }
            }
            Self::Replace(other) => edited = other,
        }
        edited.groups.retain(|group| group.count > 0);
        if edited.headcount() > limits::CREATURES as u64 {
            return Err(Error::new(crate::text::capitalised(&format!("{}.", Unplayable::TooMany(edited.headcount())))));
        }
        for group in edited.groups.iter_mut().filter(|group| !group.creature.can_stand_in(group.line)) {
            group.line = Line::Front;
        }
        Ok(edited)
    }
}

#[derive(Clone, Copy)]
pub enum EncounterDialog {
    /// Of the group with this index.
    Staging(usize),
    Room,
    Notes,
}
