//! Who fights whom, and where they stand.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::limits::within;
use super::{
    Ability, Clock, Cost, Cover, Creature, Density, Edition, Flaw, GmStyle, Identity, Line, Occupation, Players, Room,
    Ruleset, Set, Side, is_default, limits, words,
};

/// Heroes against monsters. It holds its creatures whole, so a saved one opens anywhere.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Encounter {
    pub(crate) name: String,
    /// Tells it from another encounter of its name.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) id: Option<Identity>,
    /// Without one it is the first campaign's.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) campaign: Option<Identity>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) folder: String,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) notes: String,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) rules: Ruleset,
    pub(crate) density: Density,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) room: Room,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) clock: Clock,
    /// The feet between the two front lines when the fight begins.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) distance: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) gm: GmStyle,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) players: Players,
    pub(crate) groups: Vec<Group>,
    /// In a file outside a library, the library that its links lead to.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) library: Option<String>,
}

/// Copies of one creature that stand together, as [`Encounter::add`] makes them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub(crate) side: Side,
    pub(crate) line: Line,
    pub(crate) count: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) surprised: bool,
    /// It came from the library, and follows edits to the creature of its identity there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) linked: bool,
    /// The balancer leaves it alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) pinned: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) staging: Staging,
    pub(crate) creature: Arc<Creature>,
}

/// How a group comes to the fight, and when it leaves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Staging {
    /// It joins as this round begins. Without one, it is there from the start.
    #[serde(skip_serializing_if = "is_default")]
    pub arrives: Option<u8>,
    /// It flees at the start of its turn once one of these is so.
    #[serde(skip_serializing_if = "is_default")]
    pub flees: Set<Panic>,
    #[serde(skip_serializing_if = "is_default")]
    pub leads: bool,
    /// It fights beside the party without being of it, so it makes no death saves and its death is not a hero's.
    #[serde(skip_serializing_if = "is_default")]
    pub ally: bool,
    /// The percentages of its hit points, and of its slots and uses, that are gone at the start.
    #[serde(skip_serializing_if = "is_default")]
    pub wounds: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub spent: u8,
    /// Lair actions that it has here, besides its own.
    #[serde(skip_serializing_if = "is_default")]
    pub lair: Vec<Ability>,
    /// Its own lair actions, and its further uses in a lair, are not played.
    #[serde(skip_serializing_if = "is_default")]
    pub away_from_lair: bool,
    /// It has no room to fly, or will not.
    #[serde(skip_serializing_if = "is_default")]
    pub grounded: bool,
    /// It has this until it advances.
    #[serde(skip_serializing_if = "is_default")]
    pub cover: Option<Cover>,
    /// The heroes win once all such monsters have fallen, and fail if such a hero or ally dies.
    #[serde(skip_serializing_if = "is_default")]
    pub is_goal: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub occupation: Option<Occupation>,
}

impl Staging {
    pub const ARRIVALS: RangeInclusive<u8> = 1..=limits::ROUNDS as u8;
    pub const WOUNDS: RangeInclusive<u8> = 0..=99;
    pub const SPENT: RangeInclusive<u8> = 0..=100;

    /// The party at half its hit points, slots and uses.
    pub const HALF: u8 = 50;

    /// A stat block that tells of a lair gives its challenge for outside it.
    pub fn of(creature: &Creature) -> Self {
        Self { away_from_lair: creature.lair_uses > 0, ..Self::default() }
    }

    fn check(&self) -> Result<(), Flaw> {
        self.arrives.map_or(Ok(()), |round| within("arrives", round, Self::ARRIVALS))?;
        within("wounds", self.wounds, Self::WOUNDS)?;
        within("spent", self.spent, Self::SPENT)?;
        match self.lair.iter().find(|action| !action.cost.contains(&Cost::Lair)) {
            Some(action) => Err(Flaw::new("lair", format!("\"{}\" is not a lair action", action.name))),
            None => Ok(()),
        }
    }
}

words! {
    pub enum Panic {
        /// At half its hit points or fewer.
        Bloodied = "bloodied",
        /// No leader of its side is standing. Where none is marked, the highest in challenge lead.
        Leaderless = "leaderless",
    }
}

impl Group {
    pub(crate) fn new(side: Side, creature: Arc<Creature>, count: u32) -> Self {
        let (line, staging) = (creature.line, Staging::of(&creature));
        Self { side, line, count, surprised: false, linked: false, pinned: false, staging, creature }
    }

    /// Whether it is on the heroes' side, and not as an ally.
    pub(crate) fn is_party(&self) -> bool {
        self.side == Side::Heroes && !self.staging.ally
    }

    /// Moves the group from its creature's usual line.
    pub fn in_line(&mut self, line: Line) -> &mut Self {
        self.line = line;
        self
    }

    /// Makes the group surprised: it loses its first turn, or by the 2024 rules has disadvantage on initiative.
    pub fn surprised(&mut self) -> &mut Self {
        self.surprised = true;
        self
    }

    /// The side that it fights for.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The creature that it has copies of.
    pub fn creature(&self) -> &Arc<Creature> {
        &self.creature
    }

    /// How many copies it has.
    pub fn count(&self) -> u32 {
        self.count
    }
}

/// One creature of a group.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub name: String,
    pub group: usize,
}

impl Encounter {
    pub(crate) const DISTANCES: RangeInclusive<u16> = 0..=1_000;

    /// An encounter with nobody in it yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Adds `count` copies of a creature to a side, in the creature's usual line.
    pub fn add(&mut self, side: Side, creature: impl Into<Arc<Creature>>, count: u32) -> &mut Group {
        self.groups.push_mut(Group::new(side, creature.into(), count))
    }

    /// Sets how closely the creatures stand.
    pub fn set_density(&mut self, density: Density) {
        self.density = density;
    }

    /// Sets which edition decides surprise, exhaustion and the other procedures. It is 2014 at first.
    pub fn set_edition(&mut self, edition: Edition) {
        self.rules.edition = edition;
    }

    /// Who is in it, on both sides.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    pub(crate) fn side(&self, side: Side) -> impl Iterator<Item = &Group> {
        self.groups.iter().filter(move |group| group.side == side)
    }

    pub(crate) fn party(&self) -> impl Iterator<Item = &Group> {
        self.groups.iter().filter(|group| group.is_party())
    }

    /// The party alone, unhurt and on its guard, for another fight to be built around.
    #[cfg(any(test, feature = "gui"))]
    pub(crate) fn rested_party(&self) -> Self {
        let rested = |hero: &Group| Group { surprised: false, staging: Staging::default(), ..hero.clone() };
        Self {
            rules: self.rules,
            density: self.density,
            gm: self.gm,
            players: self.players,
            groups: self.party().map(rested).collect(),
            ..Self::default()
        }
    }

    /// Whether the two are versions of one encounter. A new name makes a new encounter, and leaves the old one saved.
    #[cfg(any(test, feature = "gui"))]
    pub(crate) fn is(&self, other: &Self) -> bool {
        self.id == other.id && self.name.trim().to_lowercase() == other.name.trim().to_lowercase()
    }

    /// Whether the two differ in nothing but their names and pins.
    #[cfg(feature = "gui")]
    pub(crate) fn plays_like(&self, other: &Self) -> bool {
        let is_same = |(one, other): (&Group, &Group)| *one == Group { pinned: one.pinned, ..other.clone() };
        let scene = |it: &Self| (it.rules, it.clock, it.density, it.distance, it.gm, it.players, it.groups.len());
        scene(self) == scene(other) && self.room == other.room && self.groups.iter().zip(&other.groups).all(is_same)
    }

    /// Finds what is wrong with how the fight is set up, apart from its creatures.
    pub(crate) fn check_staging(&self) -> Result<(), Flaw> {
        within("distance", self.distance, Self::DISTANCES)?;
        self.room.check()?;
        self.clock.check()?;
        for group in &self.groups {
            let named = |flaw: Flaw| Flaw::new(format!("{}: {}", group.creature.name, flaw.field), flaw.cause);
            group.staging.check().map_err(named)?;
        }
        Ok(())
    }

    /// Finds what keeps a sound encounter from being played as it stands.
    pub(crate) fn check_playable(&self) -> Result<(), Flaw> {
        self.check_staging()?;
        self.check_scene()?;
        if self.side(Side::Heroes).next().is_some() && self.party().next().is_none() {
            return Err(Flaw::new("allies", "they need a party to fight beside; add a hero"));
        }
        Ok(())
    }

    /// Finds what makes its room or its goal impossible.
    pub(crate) fn check_scene(&self) -> Result<(), Flaw> {
        self.clock.check()?;
        if let Some(it) = self.groups.iter().map(|group| &group.creature).find(|it| !self.room.fits(it.size)) {
            let cause = format!("{} is {}, and needs {} feet to squeeze through", it.name, it.size, it.size.feet() - 5);
            return Err(Flaw::new("width", cause));
        }
        let is_too_late = |group: &&Group| {
            let rounds = group.staging.arrives.map(u16::from).zip(self.clock.within);
            group.staging.is_goal && rounds.is_some_and(|(arrives, last)| arrives > last)
        };
        match self.side(Side::Monsters).find(is_too_late) {
            Some(foe) => Err(Flaw::new("goal", format!("time runs out before {} arrives", foe.creature.name))),
            None => Ok(()),
        }
    }

    pub(crate) fn headcount(&self) -> u64 {
        self.groups.iter().map(|group| u64::from(group.count)).sum()
    }

    /// Everyone, heroes first, with a number after each name that is shared.
    /// Check [`Self::headcount`] first.
    pub(crate) fn members(&self) -> Vec<Member> {
        let name_of = |group: &Group| {
            let it = &group.creature;
            let is_twin = |other: &Group| other.creature.rules != it.rules && other.creature.name == it.name;
            if self.groups.iter().any(is_twin) { it.full_name().into_owned() } else { it.name.clone() }
        };
        let mut copies: HashMap<String, u32> = HashMap::new();
        for group in &self.groups {
            *copies.entry(name_of(group).to_lowercase()).or_default() += group.count;
        }
        let mut taken: HashSet<String> = copies.keys().cloned().collect();
        let mut groups: Vec<_> = self.groups.iter().enumerate().collect();
        groups.sort_by_key(|(_, group)| group.side);
        let mut members = Vec::new();
        for (index, group) in groups {
            let name = &name_of(group);
            for _ in 0..group.count {
                let name = if copies[&name.to_lowercase()] == 1 {
                    name.clone()
                } else {
                    numbered(name, 1, |candidate| !taken.insert(candidate.to_lowercase()))
                };
                members.push(Member { name, group: index });
            }
        }
        members
    }
}

/// `name` with the lowest number from `first` on that is not taken: "Ogre 1", or "Wizard 2 #1".
pub fn numbered(name: &str, first: u32, mut is_taken: impl FnMut(&str) -> bool) -> String {
    let sign = if name.ends_with(|letter: char| letter.is_ascii_digit()) { "#" } else { "" };
    (first..).map(|number| format!("{name} {sign}{number}")).find(|candidate| !is_taken(candidate)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn staging_past_its_limits_is_named() {
        let mut encounter = Encounter::default();
        encounter.add(Side::Monsters, Creature::blank("Ogre", Side::Monsters), 1).staging.wounds = 100;
        assert_eq!(encounter.check_staging().unwrap_err().to_string(), "Ogre: wounds: must be from 0 to 99, not 100");
        encounter.groups[0].staging.wounds = 99;
        assert_eq!(encounter.check_staging(), Ok(()));
        encounter.add(Side::Heroes, Creature::blank("Guard", Side::Monsters), 1).staging.ally = true;
        assert_eq!(encounter.check_playable().unwrap_err().field, "allies");
    }

    #[test]
    fn shared_names_are_numbered_around_names_that_are_taken() {
        let mut encounter = Encounter::default();
        for (side, name, count) in
            [(Side::Monsters, "Ogre", 2), (Side::Monsters, "Ogre 2", 1), (Side::Heroes, "ogre", 1)]
        {
            encounter.add(side, Creature::blank(name, side), count);
        }
        let names: Vec<_> = encounter.members().into_iter().map(|member| member.name).collect();
        assert_eq!(names, ["ogre 1", "Ogre 3", "Ogre 4", "Ogre 2"]);
    }
}
