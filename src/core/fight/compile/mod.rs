//! Turns an encounter into a [`Plan`]. Everything that can be wrong with a creature is found here.

mod moves;
mod ops;
mod profile;
mod resume;

use std::collections::HashMap;
use std::sync::Arc;

pub use resume::{Lingering, Ongoing, Participant, Situation};

use super::{
    NameId, Phase, Plan, ProfileId, Seat, SeatPlan, Seats, Standing, State, StatusId, StatusPlan, Tables, Timer,
};
use crate::core::fight::Economy;
use crate::core::model::{
    Catalog, Condition, Creature, DamageMode, Density, Encounter, Flaw, Line, Quality, Set, Side, limits, loose_name,
};
use crate::core::rules::lines;

/// Why an encounter cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unplayable {
    #[error("there are no {0}; add at least one")]
    EmptySide(Side),
    #[error("a fight holds at most {} creatures, and this one has {}", limits::CREATURES, .0)]
    TooMany(u64),
    #[error("a run has 1 to 100,000,000 fights, not {0}")]
    FightCount(u64),
    #[error("{name}: {flaw}")]
    Creature { name: String, flaw: Flaw },
}

/// Finds what would keep a creature out of a fight.
pub fn check_creature(creature: &Creature, catalog: &Catalog) -> Result<(), Flaw> {
    compile_creature(creature, catalog).map(drop)
}

/// One creature's moves and pools, outside any fight.
pub fn compile_creature(creature: &Creature, catalog: &Catalog) -> Result<(Tables, ProfileId), Flaw> {
    let mut builder = Builder::new(catalog, Density::default());
    builder.profile(creature, creature.side, None).map(|profile| (builder.tables, profile))
}

struct Builder<'a> {
    catalog: &'a Catalog,
    density: Density,
    tables: Tables,
    names: HashMap<String, NameId>,
    /// Forms and summons that are the same whoever brings them.
    shared: HashMap<(String, Side), ProfileId>,
    depth: u8,
}

impl<'a> Builder<'a> {
    fn new(catalog: &'a Catalog, density: Density) -> Self {
        Self { catalog, density, tables: Tables::default(), names: HashMap::new(), shared: HashMap::new(), depth: 0 }
    }

    fn name(&mut self, name: &str) -> NameId {
        *self.names.entry(loose_name(name)).or_insert_with(|| {
            self.tables.names.push(name.to_owned());
            NameId::new(self.tables.names.len() - 1)
        })
    }

    fn add_status(&mut self, status: StatusPlan) -> StatusId {
        self.tables.statuses.push(status);
        StatusId::new(self.tables.statuses.len() - 1)
    }

    fn plain_status(&mut self, name: &str, standing: Standing, timers: &[Timer]) -> StatusId {
        let status = StatusPlan::plain(self.name(name), standing, timers.into());
        self.add_status(status)
    }

    fn principal_seats(&mut self, encounter: &Encounter) -> Result<Vec<SeatPlan>, Unplayable> {
        let mut compiled: Vec<(&Arc<Creature>, Side, ProfileId)> = Vec::new();
        let mut copies: HashMap<(Side, &str), u64> = HashMap::new();
        let mut seats = Vec::new();
        for member in encounter.members() {
            let group = &encounter.groups[member.group];
            let (creature, side) = (&group.creature, group.side);
            let profile = match compiled.iter().find(|known| (known.0, known.1) == (creature, side)) {
                Some(&(.., profile)) => profile,
                None => {
                    let named = |flaw| Unplayable::Creature { name: creature.name.clone(), flaw };
                    compiled.push_mut((creature, side, self.profile(creature, side, None).map_err(named)?)).2
                }
            };
            let copy = copies.entry((side, &creature.name)).and_modify(|copy| *copy += 1).or_default();
            seats.push(SeatPlan {
                name: member.name,
                side,
                profile,
                owner: Seat::new(seats.len()),
                followers: Seats::NONE,
                line: if creature.can_stand_in(group.line) { group.line } else { Line::Front },
                surprised: group.surprised,
                makes_death_saves: side == Side::Heroes,
                stream: mix(creature.name.bytes().map(u64::from).chain([side as u64, *copy])),
            });
        }
        Ok(seats)
    }

    fn add_seats_for_summons(&self, seats: &mut Vec<SeatPlan>) {
        for owner in 0..seats.len() {
            for nth in 0..self.tables[seats[owner].profile].followers.min(limits::CREATURES - seats.len()) {
                let seat = Seat::new(seats.len());
                seats[owner].followers.insert(seat);
                let summoner = &seats[owner];
                seats.push(SeatPlan {
                    name: String::new(),
                    followers: Seats::NONE,
                    surprised: false,
                    makes_death_saves: false,
                    stream: mix([summoner.stream, nth as u64]),
                    ..*summoner
                });
            }
        }
    }
}

/// FNV-1a, because a seed must give the same fights in every release.
fn mix(values: impl IntoIterator<Item = u64>) -> u64 {
    values
        .into_iter()
        .fold(0xCBF2_9CE4_8422_2325, |hash, value| (hash ^ value).wrapping_mul(0x0100_0000_01B3).rotate_left(23))
}

impl Plan {
    pub fn compile(encounter: &Encounter, catalog: &Catalog, mode: DamageMode) -> Result<Self, Unplayable> {
        if encounter.headcount() > limits::CREATURES as u64 {
            return Err(Unplayable::TooMany(encounter.headcount()));
        }
        for side in [Side::Heroes, Side::Monsters] {
            if encounter.side(side).all(|group| group.count == 0) {
                return Err(Unplayable::EmptySide(side));
            }
        }
        let mut builder = Builder::new(catalog, encounter.density);
        let dodging = Standing { qualities: Set::of([Quality::Dodging]), ..Standing::NEUTRAL };
        let dodging = builder.plain_status("Dodging", dodging, &[Timer::Holder(Phase::Start)]);
        let prone = Standing { conditions: Set::of([Condition::Prone]), ..Standing::NEUTRAL };
        let prone = builder.plain_status("prone", prone, &[]);
        let mut seats = builder.principal_seats(encounter)?;
        let principals: Seats = (0..seats.len()).map(Seat::new).collect();
        builder.add_seats_for_summons(&mut seats);

        let tables = builder.tables;
        let everyone: Seats = (0..seats.len()).map(Seat::new).collect();
        let with_actions = |economy| {
            principals.filter(|seat| {
                tables[seats[seat.index()].profile]
                    .kit
                    .actions
                    .iter()
                    .any(|ladder| tables[ladder[0]].economy == economy)
            })
        };
        Ok(Self {
            mode,
            density: encounter.density,
            widest_gap: lines::route(Line::Back, Line::Back, 0, encounter.density).feet,
            sides: [Side::Heroes, Side::Monsters].map(|side| everyone.filter(|seat| seats[seat.index()].side == side)),
            principals,
            legendary: with_actions(Economy::Legendary),
            lairs: with_actions(Economy::Lair),
            dodging,
            prone,
            start: State::opening(&tables, &seats),
            seats,
            tables,
        })
    }
}
