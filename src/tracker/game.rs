//! A game as it stands, with the fight that answers questions about it.

use std::sync::Arc;

use super::Refusal;
use super::compiled::Compiled;
use super::prompt::{Prompt, Topic};
use super::record::Record;
#[cfg(any(test, feature = "gui"))]
use crate::core::fight::Outcome;
use crate::core::fight::{
    Body, Deed, Id, Improvised, Participant, Plan, Presence, Refill, Seat, Snapshot, State, View,
};
use crate::core::model::{Condition, Creature, DamageMode, Edition, Set, Side, Word};
use crate::library::{bundled_content, catalog_of};

#[derive(Clone)]
pub struct Game {
    pub(super) record: Record,
    pub(super) compiled: Arc<Compiled>,
    /// The record's snapshot, on that plan.
    pub(super) state: State,
}

/// Slots, uses, a recharge or legendary actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resource<'a> {
    pub name: &'a str,
    pub left: u16,
    pub size: u16,
    pub refill: Refill,
    pub slot_level: Option<u8>,
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.record == other.record
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.record.fmt(f)
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Record::default(), None, None).expect("a game of nobody has nothing to be wrong")
    }
}

impl Game {
    /// `earlier` is used again if it still fits. `coming` is an effect that is about to be added.
    pub(super) fn new(
        record: Record,
        earlier: Option<&Arc<Compiled>>,
        coming: Option<&Improvised>,
    ) -> Result<Self, Refusal> {
        let compile = || {
            let plan = Plan::of(&record.snapshot, coming, bundled_content(), DamageMode::Rolled);
            plan.map(|plan| Arc::new(Compiled::new(plan))).map_err(|problem| problem.to_string())
        };
        let earlier = earlier.filter(|it| it.plan.fits(&record.snapshot, coming));
        let compiled = earlier.map_or_else(compile, |it| Ok(Arc::clone(it)))?;
        Ok(Self { state: State::of(&record.snapshot, &compiled.plan), record, compiled })
    }

    pub(super) fn snapshot(&self) -> &Snapshot {
        &self.record.snapshot
    }

    pub(super) fn view(&self) -> View<'_> {
        View { plan: &self.compiled.plan, state: &self.state }
    }

    pub(super) fn seat(&self, it: &Participant) -> Seat {
        self.compiled.plan.seat_of(it.id).expect("the plan fits the snapshot")
    }

    pub(super) fn find(&self, id: Id) -> Result<&Participant, Refusal> {
        self.get(id).ok_or_else(|| "that creature has left the game".to_owned())
    }

    /// Everyone, in the order of their turns.
    pub fn order(&self) -> &[Arc<Participant>] {
        &self.snapshot().order
    }

    pub fn prompts(&self) -> &[Arc<Prompt>] {
        &self.record.prompts
    }

    /// The first open question that dice answer, by the places of its prompt and of itself.
    pub fn awaited_roll(&self) -> Option<(usize, usize, &Topic)> {
        self.prompts().iter().enumerate().find_map(|(place, prompt)| {
            prompt.open().find(|(_, it)| it.topic.takes_a_total()).map(|(nth, it)| (place, nth, &it.topic))
        })
    }

    /// 0 until the fight starts.
    pub fn round(&self) -> u16 {
        self.snapshot().scene.round
    }

    /// The round at whose end the goal is won or lost.
    #[cfg(feature = "gui")]
    pub fn last_round(&self) -> Option<u16> {
        self.snapshot().scene.clock.last_round()
    }

    pub fn has_started(&self) -> bool {
        self.round() > 0
    }

    pub fn get(&self, id: Id) -> Option<&Participant> {
        self.snapshot().get(id).map(|it| &**it)
    }

    pub fn name_of(&self, id: Id) -> &str {
        self.get(id).map_or("someone", |it| &it.name)
    }

    /// Who has the turn.
    pub fn current(&self) -> Option<&Participant> {
        self.get(self.snapshot().scene.turn?)
    }

    /// The order, with copies that act one after another on one initiative gathered together.
    pub fn mobs(&self) -> impl Iterator<Item = &[Arc<Participant>]> {
        self.order().chunk_by(|one, other| {
            let key = |it: &Participant| (it.initiative, it.side, it.id.summoner(), it.presence == Presence::Waiting);
            key(one) == key(other)
                && !self.is_a_player(one)
                && self.own_creature(one).name == self.own_creature(other).name
        })
    }

    pub fn mob_of(&self, id: Id) -> &[Arc<Participant>] {
        self.mobs().find(|mob| mob.iter().any(|it| it.id == id)).unwrap_or_default()
    }

    /// Whether an action of its own waits on a prompt, and so has yet to be paid for.
    pub fn is_midway(&self, id: Id) -> bool {
        let mut its_own = self.prompts().iter().map(|prompt| &prompt.command).filter(|command| command.who == id);
        its_own.any(|command| matches!(command.deed, Deed::Use(_) | Deed::PlayTurn))
    }

    /// Whether it is of the party, and so rolls its own dice.
    pub fn is_a_player(&self, it: &Participant) -> bool {
        it.side == Side::Heroes && !it.staging.ally && !it.is_summoned()
    }

    /// The stat block that it fights with: its own, or that of the form that it is in.
    pub fn creature(&self, it: &Participant) -> &Arc<Creature> {
        it.form.as_ref().and_then(|form| self.creature_in(&form.body)).unwrap_or(self.own_creature(it))
    }

    /// The edition that it is played by, and that names are looked up in first.
    pub fn edition(&self) -> Edition {
        self.snapshot().scene.rules.edition
    }

    fn creature_in(&self, body: &Body) -> Option<&Arc<Creature>> {
        catalog_of(self.snapshot().sheets.get(body.sheet)?).creature(&body.name)
    }

    pub fn own_creature(&self, it: &Participant) -> &Arc<Creature> {
        let summoned = it.body.as_ref().and_then(|body| self.creature_in(body));
        summoned.unwrap_or(&self.snapshot().sheets[it.sheet])
    }

    /// With all its effects.
    pub fn armor_class(&self, it: &Participant) -> i32 {
        self.state[self.seat(it)].standing.ac.into()
    }

    /// What its effects impose, without what follows from those or from having no hit points.
    pub fn conditions(&self, it: &Participant) -> Set<Condition> {
        let (view, seat) = (self.view(), self.seat(it));
        let held = view.state.held_by(seat).iter().map(|held| view.plan[held.status].standing.conditions);
        let exhausted = Set::from_iter((it.exhaustion.level > 0).then_some(Condition::Exhaustion));
        held.fold(exhausted, |all, more| all | more) - view.state[seat].standing.immune_to
    }

    pub fn can_act(&self, it: &Participant) -> bool {
        self.view().can_act(self.seat(it))
    }

    pub fn resources(&self, it: &Participant) -> impl Iterator<Item = Resource<'_>> + Clone {
        let (view, seat) = (self.view(), self.seat(it));
        view.resources(seat).map(move |id| {
            let (pool, left) = (&view.plan[id], view.state.pool(seat, id));
            Resource { name: &pool.name, left, size: pool.size, refill: pool.refill, slot_level: pool.slot_level }
        })
    }

    /// The side that is beaten, once the fight has started.
    pub fn beaten_side(&self) -> Option<Side> {
        let are_all_removed = self.record.ledger.banked_xp > 0 && self.order().iter().all(|it| it.side == Side::Heroes);
        let beaten = Side::ALL.iter().copied().find(|&side| self.view().is_beaten(side));
        beaten.or(are_all_removed.then_some(Side::Monsters)).filter(|_| self.has_started())
    }

    pub fn party_hp_left(&self) -> f64 {
        party_hp_left(self.view())
    }
}

#[cfg(any(test, feature = "gui"))]
impl Game {
    pub fn name(&self) -> &str {
        &self.record.ledger.name
    }

    /// Those of a creature's mob that can act and have yet to in this round, itself first. If none is left, itself.
    pub fn ready_with(&self, id: Id) -> Vec<Id> {
        let is_ready =
            |it: &&Arc<Participant>| self.can_act(it) && it.turns.acted < self.round().max(1) && !self.is_midway(it.id);
        let mut ready = Vec::from_iter(self.mob_of(id).iter().filter(is_ready).map(|it| it.id));
        ready.sort_by_key(|&other| other != id);
        if ready.is_empty() { vec![id] } else { ready }
    }

    /// How the fight has ended, by a beaten side or by its goal.
    pub fn ending(&self) -> Option<Outcome> {
        let by_sides =
            self.beaten_side().map(|side| if side == Side::Monsters { Outcome::Win } else { Outcome::Defeat });
        by_sides.or(Some(self.view().outcome()).filter(|&outcome| self.has_started() && outcome != Outcome::Draw))
    }

    /// The same game, if other players were to play it on.
    pub fn played_by(&self, players: crate::core::model::Players) -> Result<Self, Refusal> {
        let mut record = self.record.clone();
        record.snapshot.scene.players = players;
        Self::new(record, None, None)
    }
}

/// A game may have no party at all.
pub(super) fn party_hp_left(view: View) -> f64 {
    if view.plan.party.is_empty() { 0.0 } else { crate::core::sim::share_left(view, Side::Heroes).into() }
}
