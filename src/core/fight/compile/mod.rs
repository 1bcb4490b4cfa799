//! Turns an encounter into a [`Plan`]. Everything that can be wrong with a creature is found here.

mod checks;
mod hazards;
mod moves;
mod ops;
mod origin;
mod phases;
mod profile;
mod seating;
mod spells;
mod statuses;

use std::collections::HashMap;
use std::sync::Arc;

use origin::Origin;
use profile::Scope;

use super::SheetRows;
use super::space::Space;
use super::{
    CompiledFilter, Economy, Ending, Improvised, Moveset, NameId, Op, Participant, Phase, Plan, ProfileId, Scene, Seat,
    Seats, Setting, Snapshot, Standing, State, StatusId, StatusPlan, Tables, Targeting, Test, Timer, View,
};
use crate::core::model::{
    Condition, Content, Cost, Creature, DamageMode, Encounter, Fact, Flaw, Occasion, Quality, Set, Side, Status, Until,
    Variables, Whose, Word, limits, loose_name,
};
use crate::core::rules::morale::{self, Rank};
use crate::core::rules::procedure::Procedure;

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
pub fn check_creature(creature: &Creature, content: &Content) -> Result<(), Flaw> {
    Builder::new(content, &Setting::default()).profile(creature, creature.side, None).map(drop)
}

struct Builder<'a> {
    content: &'a Content,
    scene: &'a Setting,
    procedure: Procedure,
    space: Space,
    tables: Tables,
    names: HashMap<String, NameId>,
    sections: Vec<SheetRows>,
    /// The forms and summons that the section under way has brought so far.
    shared: HashMap<String, ProfileId>,
    improvised: HashMap<String, Vec<(Improvised, StatusId)>>,
    depth: u8,
}

impl<'a> Builder<'a> {
    fn new(content: &'a Content, scene: &'a Setting) -> Self {
        Self {
            content,
            scene,
            procedure: scene.rules.into(),
            space: Space::new(&scene.room, scene.density, scene.distance),
            tables: Tables::default(),
            names: HashMap::new(),
            sections: Vec::new(),
            shared: HashMap::new(),
            improvised: HashMap::new(),
            depth: 0,
        }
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

    /// The profile of a stat block on one side, compiled if it is new.
    fn section(&mut self, sheets: &[Arc<Creature>], sheet: usize, side: Side) -> Result<ProfileId, Unplayable> {
        if let Some(known) = self.sections.iter().find(|it| (it.sheet, it.side) == (sheet, side)) {
            return Ok(ProfileId::new(known.profiles.end - 1));
        }
        let (creature, profiles, statuses) = (&sheets[sheet], self.tables.profiles.len(), self.tables.statuses.len());
        self.shared.clear();
        let named = |flaw| Unplayable::Creature { name: creature.name.clone(), flaw };
        let profile = self.profile(creature, side, None).map_err(named)?;
        let (profiles, statuses) = (profiles..self.tables.profiles.len(), statuses..self.tables.statuses.len());
        self.sections.push(SheetRows { sheet, side, profiles, statuses });
        Ok(profile)
    }

    /// A status that no ability is behind, compiled if it is new.
    fn improvise(&mut self, what: &Improvised) -> Result<StatusId, Unplayable> {
        let known = self.improvised.get(&what.name).and_then(|all| all.iter().find(|(known, _)| known == what));
        if let Some(&(_, status)) = known {
            return Ok(status);
        }
        let endings = [(what.needs_concentration, Until::Concentration), (what.save.is_some(), Until::SaveEnds)];
        let until = endings.into_iter().filter(|(applies, _)| *applies).map(|(_, until)| until).collect();
        let status = Status { name: what.name.clone(), conditions: what.conditions, until, ..Status::default() };
        let origin = Origin { save: what.save, is_magic: what.needs_concentration, ..Origin::named(&what.name) };
        let nobody = Creature::blank(&what.name, Side::Monsters);
        let compiled = Scope::new(self, &nobody, nobody.side, Variables::default()).status(&status, origin);
        let id = compiled.map_err(|cause| Unplayable::Staging(Flaw::new(&what.name, cause)))?;
        // A note that reads "Rage" is not the feature, so it gets a name of its own.
        self.tables.names.push(what.name.clone());
        self.tables.statuses[id.index()].name = NameId::new(self.tables.names.len() - 1);
        self.improvised.entry(what.name.clone()).or_default().push((what.clone(), id));
        Ok(id)
    }

    /// A status that the rules themselves apply.
    fn built_in(&mut self, what: Improvised, standing: Standing, timers: &[Timer]) -> StatusId {
        let status = StatusPlan::plain(self.name(&what.name), standing, timers.into());
        let id = self.add_status(status);
        self.improvised.entry(what.name.clone()).or_default().push((what, id));
        id
    }
}

impl Plan {
    pub fn compile(encounter: &Encounter, content: &Content, mode: DamageMode) -> Result<Self, Unplayable> {
        if encounter.headcount() > limits::CREATURES as u64 {
            return Err(Unplayable::TooMany(encounter.headcount()));
        }
        for side in [Side::Heroes, Side::Monsters] {
            if encounter.side(side).all(|group| group.count == 0) {
                return Err(Unplayable::EmptySide(side));
            }
        }
        encounter.check_playable().map_err(Unplayable::Staging)?;
        Self::of(&Snapshot::before(encounter), None, content, mode)
    }

    /// Whether a snapshot can be played on this plan, with an effect that is about to be added.
    pub fn fits(&self, snapshot: &Snapshot, coming: Option<&Improvised>) -> bool {
        let is_seated = |it: &Participant| {
            self.seat_of(it.id).map(|seat| &self[seat]).is_some_and(|seat| {
                let is_same = (&seat.name, seat.sheet, seat.side) == (&it.name, it.sheet, it.side);
                it.is_summoned() || is_same && seat.makes_death_saves == it.makes_death_saves
            })
        };
        let is_compiled = |sheet| self.sections.iter().any(|section| section.sheet == sheet);
        let is_known = |it: &Participant| {
            it.sheets_behind().all(is_compiled)
                && it.effects.iter().all(|effect| self.status_of(effect, it.side).is_some())
        };
        let is_unchanged = |section: &SheetRows| {
            snapshot.sheets.get(section.sheet).is_some_and(|sheet| Arc::ptr_eq(sheet, &self.sheets[section.sheet]))
        };
        let scene = &snapshot.scene;
        (self.gm, self.players, self.rules, self.clock) == (scene.gm, scene.players, scene.rules, scene.clock)
            && self.room == scene.room
            && snapshot.order.iter().filter(|it| !it.is_summoned()).count() == self.principals.len()
            && self.sections.iter().all(is_unchanged)
            && snapshot.order.iter().all(|it| is_seated(it) && is_known(it))
            && coming.is_none_or(|what| self.improvised(what).is_some())
    }

    /// A plan for whoever is in a snapshot. Its start is the fight as it was staged, not as it stands.
    pub fn of(
        snapshot: &Snapshot,
        coming: Option<&Improvised>,
        content: &Content,
        mode: DamageMode,
    ) -> Result<Self, Unplayable> {
        let mut builder = Builder::new(content, &snapshot.scene);
        let dodging = Standing { qualities: Set::of([Quality::Dodging]), ..Standing::NEUTRAL };
        let dodging = builder.built_in(Improvised::note("Dodging"), dodging, &[Timer::Holder(Phase::Start)]);
        let prone = Standing { conditions: Set::of([Condition::Prone]), ..Standing::NEUTRAL };
        let prone = builder.built_in(Improvised::condition(Condition::Prone), prone, &[]);
        let hidden = Standing { qualities: Set::of([Quality::Hidden]), ..Standing::NEUTRAL };
        let hidden = builder.built_in(Improvised::note("hidden"), hidden, &[]);
        builder.add_hazards(prone).map_err(Unplayable::Staging)?;
        let concentrating = Standing { endings: Set::of([Ending::Concentration]), ..Standing::NEUTRAL };
        let concentrating = StatusPlan::plain(builder.name("concentrating"), concentrating, Box::default());
        let concentrating = builder.add_status(concentrating);
        let mut entrants = Vec::from_iter(snapshot.order.iter().map(|it| &**it).filter(|it| !it.is_summoned()));
        entrants.sort_by_key(|it| (it.side, it.id));
        let seats = builder.seats(snapshot, &entrants)?;
        let principals: Seats = (0..entrants.len()).map(Seat::new).collect();
        for it in &snapshot.order {
            for sheet in it.sheets_behind() {
                if builder.sections.iter().all(|section| section.sheet != sheet) {
                    builder.section(&snapshot.sheets, sheet, it.side.opposite())?;
                }
            }
        }
        // An effect is improvised as well, in case its ability has changed since the snapshot was stored.
        let effects = snapshot.order.iter().flat_map(|it| &it.effects).map(|effect| &effect.what);
        effects.chain(coming).try_for_each(|what| builder.improvise(what).map(drop))?;

        builder.space.has_cover |= seats.iter().any(|seat| seat.cover.is_some());
        let tables = builder.tables;
        let everyone: Seats = (0..seats.len()).map(Seat::new).collect();
        let with_actions = |economy| {
            principals.filter(|seat| {
                tables[seats[seat.index()].profile]
                    .moveset
                    .actions
                    .iter()
                    .any(|castings| tables[castings[0]].economy == economy)
            })
        };
        let (entrant, creature) =
            (|seat: Seat| entrants[seat.index()], |seat: Seat| &snapshot.sheets[entrants[seat.index()].sheet]);
        // A lair action that is only words still has its moment at the table.
        let has_a_lair = |seat| creature(seat).abilities.iter().any(|ability| ability.cost.contains(&Cost::Lair));
        let sides = [Side::Heroes, Side::Monsters].map(|side| everyone.filter(|seat| seats[seat.index()].side == side));
        let rank = |seat| Rank { is_marked: entrant(seat).staging.leads, challenge: creature(seat).level };
        let leaders_of = |side: Seats| side.filter(|seat| morale::leads(rank(seat), side.into_iter().map(rank)));
        let heroes = sides[Side::Heroes.index()] & principals;
        let party = heroes.filter(|seat| !entrant(seat).staging.ally);
        let mut start = State::opening(&tables, &seats);
        principals.into_iter().for_each(|seat| start.wear_down(&tables, seat, &entrant(seat).staging));
        let asks_about_damage = |op: &Op| matches!(op, Op::Drain { .. } | Op::Leech { .. });
        let kits = || tables.profiles.iter().map(|it| &it.moveset).chain(tables.statuses.iter().map(|it| &it.moveset));
        let needs_tags = |&occasion| {
            kits()
                .flat_map(|moveset| moveset.answering(occasion))
                .fold(Set::all(), |all, trigger| all & trigger.needs_tags)
        };
        let mut ids = Vec::from_iter(everyone.into_iter().map(|seat| (seats[seat.index()].id, seat)));
        ids.sort_unstable();
        let mut plan = Self {
            mode,
            gm: snapshot.scene.gm,
            players: snapshot.scene.players,
            ids,
            sheets: snapshot.sheets.clone(),
            sections: builder.sections,
            improvised: builder.improvised,
            rules: snapshot.scene.rules,
            procedure: builder.procedure,
            room: snapshot.scene.room.clone(),
            space: builder.space,
            clock: snapshot.scene.clock,
            sides,
            principals,
            legendary: with_actions(Economy::Legendary),
            lairs: with_actions(Economy::Lair) | principals.filter(has_a_lair),
            party: if party.is_empty() { heroes } else { party },
            leaders: leaders_of(sides[0] & principals) | leaders_of(sides[1] & principals),
            prepared: principals.filter(|seat| !tables[seats[seat.index()].profile].precast.is_empty()),
            banishes: tables.statuses.iter().any(|it| it.standing.qualities.contains(Quality::OutOfReach)),
            remembers_blows: tables.moves.iter().any(|what| Op::any(&what.ops, &asks_about_damage)),
            needs_tags: std::array::from_fn(|index| needs_tags(&Occasion::ALL[index])),
            needs_no_reaction: (kits().flat_map(Moveset::triggers))
                .filter(|trigger| trigger.by != Whose::Me && !trigger.is_reaction)
                .map(|trigger| trigger.on)
                .collect(),
            dodging,
            prone,
            hidden,
            concentrating,
            start: start.into(),
            seats,
            tables,
        };
        for index in 0..plan.tables.moves.len() {
            *plan.tables.moves[index].aim.compiled = plan.compiled(&plan.tables.moves[index].aim);
        }
        Ok(plan)
    }

    fn compiled(&self, aim: &Targeting) -> CompiledFilter {
        let (view, mut compiled) = (View { plan: self, state: &self.start }, CompiledFilter::OPEN);
        for test in &aim.filter {
            match test {
                Test::Is(Fact::Sees) => compiled.needs_sight = true,
                Test::Is(Fact::EngagedWithTarget) if aim.needs_contact => {}
                _ if test.is_about_kind() => {
                    let passes = |seat| view.all_hold(std::slice::from_ref(test), &Scene::of(seat, Some(seat)));
                    compiled.admitted = (compiled.admitted & self.principals).filter(passes);
                }
                _ => compiled.doubtful = Seats::ALL,
            }
        }
        compiled
    }
}
