//! Turns an encounter into a [`Plan`]. Everything that can be wrong with a creature is found here.

mod checks;
mod moves;
mod ops;
mod profile;
mod resume;
mod statuses;

use std::collections::HashMap;
use std::sync::Arc;

pub use resume::{Lingering, Ongoing, Participant, Situation};

use super::{
    Aim, Kit, NameId, Op, Phase, Plan, ProfileId, Scene, Seat, SeatPlan, Seats, Sieve, Standing, State, StatusId,
    StatusPlan, Tables, Test, Timer, View,
};
use crate::core::fight::Economy;
use crate::core::model::{
    Catalog, Condition, Creature, DamageMode, Density, Encounter, Fact, Flaw, Line, Occasion, Quality, Set, Side,
    Whose, Word, limits, loose_name,
};
use crate::core::rules::lines::{self, Stance};
use crate::core::rules::morale::{self, Rank};

/// Why an encounter cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unplayable {
    #[error("there are no {0}; add at least one")]
    EmptySide(Side),
    #[error("a fight holds at most {} creatures, and this one has {}", limits::CREATURES, .0)]
    TooMany(u64),
    #[error("a run has 1 to 100,000,000 fights, not {0}")]
    FightCount(u64),
    #[error("{0}")]
    Staging(Flaw),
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
        let mut compiled: Vec<(Arc<Creature>, Side, ProfileId)> = Vec::new();
        let mut copies: HashMap<(Side, &str), u64> = HashMap::new();
        let mut seats = Vec::new();
        let members = encounter.members();
        for (index, member) in members.iter().enumerate() {
            let group = &encounter.groups[member.group];
            let is_first_of_group = index == 0 || members[index - 1].group != member.group;
            let (creature, side, staging) = (&group.creature, group.side, &group.staging);
            let staged = group.with_lair(is_first_of_group);
            let profile = match compiled.iter().find(|known| (&known.0, known.1) == (&staged, side)) {
                Some(&(.., profile)) => profile,
                None => {
                    let named = |flaw| Unplayable::Creature { name: creature.name.clone(), flaw };
                    let profile = self.profile(&staged, side, None).map_err(named)?;
                    compiled.push_mut((staged, side, profile)).2
                }
            };
            let is_alert = self.tables[profile].standing.qualities.contains(Quality::NeverSurprised);
            let copy = copies.entry((side, &creature.name)).and_modify(|copy| *copy += 1).or_default();
            seats.push(SeatPlan {
                name: member.name.clone(),
                side,
                profile,
                owner: Seat::new(seats.len()),
                followers: Seats::NONE,
                line: if creature.can_stand_in(group.line) { group.line } else { Line::Front },
                surprised: group.surprised && !is_alert,
                arrives: staging.arrives.map_or(1, |round| u16::from(round).clamp(1, limits::ROUNDS)),
                flees: staging.flees,
                makes_death_saves: side == Side::Heroes && !staging.ally,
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

/// FNV-1a, because the standard hasher may change what a seed gives.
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
        encounter.check_staging().map_err(Unplayable::Staging)?;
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
        let members = encounter.members();
        let group_of = |seat: Seat| &encounter.groups[members[seat.index()].group];
        let sides = [Side::Heroes, Side::Monsters].map(|side| everyone.filter(|seat| seats[seat.index()].side == side));
        let rank = |seat| Rank { is_marked: group_of(seat).staging.leads, challenge: group_of(seat).creature.level };
        let leaders_of = |side: Seats| side.filter(|seat| morale::leads(rank(seat), side.into_iter().map(rank)));
        let heroes = sides[Side::Heroes.index()] & principals;
        let party = heroes.filter(|seat| !group_of(seat).staging.ally);
        let mut start = State::opening(&tables, &seats);
        principals.into_iter().for_each(|seat| start.wear_down(&tables, seat, &group_of(seat).staging));
        let asks_about_damage = |op: &Op| matches!(op, Op::Drain { .. } | Op::Leech { .. });
        let kits = || tables.profiles.iter().map(|it| &it.kit).chain(tables.statuses.iter().map(|it| &it.kit));
        let needs_tags = |&occasion| {
            kits().flat_map(|kit| kit.answering(occasion)).fold(Set::all(), |all, trigger| all & trigger.needs_tags)
        };
        let mut plan = Self {
            mode,
            distance: encounter.distance.into(),
            widest_gaps: std::array::from_fn(|line| {
                f32::from(encounter.distance) + lines::route(Line::ALL[line], Line::Back, 0, encounter.density).feet
            }),
            routes: Stance::all().map(|stance| stance.routes(encounter.density)).collect(),
            sides,
            principals,
            legendary: with_actions(Economy::Legendary),
            lairs: with_actions(Economy::Lair),
            party: if party.is_empty() { heroes } else { party },
            timid: principals.filter(|seat| !seats[seat.index()].flees.is_empty()),
            leaders: leaders_of(sides[0] & principals) | leaders_of(sides[1] & principals),
            prepared: principals.filter(|seat| !tables[seats[seat.index()].profile].precast.is_empty()),
            is_elaborate: false,
            banishes: tables.statuses.iter().any(|it| it.standing.qualities.contains(Quality::OutOfReach)),
            remembers_blows: tables.moves.iter().any(|what| Op::any(&what.ops, &asks_about_damage)),
            needs_tags: std::array::from_fn(|index| needs_tags(&Occasion::ALL[index])),
            needs_no_reaction: (kits().flat_map(Kit::triggers))
                .filter(|trigger| trigger.by != Whose::Me && !trigger.is_reaction)
                .map(|trigger| trigger.on)
                .collect(),
            dodging,
            prone,
            start: start.into(),
            seats,
            tables,
        };
        plan.is_elaborate =
            plan.distance > 0.0 || !(plan.lairs | plan.legendary | plan.timid | plan.start.field.waiting).is_empty();
        for index in 0..plan.tables.moves.len() {
            *plan.tables.moves[index].aim.sieve = plan.sieve(&plan.tables.moves[index].aim);
        }
        Ok(plan)
    }

    fn sieve(&self, aim: &Aim) -> Sieve {
        let (view, mut sieve) = (View { plan: self, state: &self.start }, Sieve::OPEN);
        for test in &aim.filter {
            match test {
                Test::Is(Fact::Sees) => sieve.needs_sight = true,
                Test::Is(Fact::EngagedWithTarget) if aim.needs_contact => {}
                _ if test.is_about_kind() => {
                    let passes = |seat| view.all_hold(std::slice::from_ref(test), &Scene::of(seat, Some(seat)));
                    sieve.admitted = (sieve.admitted & self.principals).filter(passes);
                }
                _ => sieve.doubtful = Seats::ALL,
            }
        }
        sieve
    }
}
