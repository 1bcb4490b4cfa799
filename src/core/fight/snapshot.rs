//! A fight as plain data under lasting names, which can be stored, and which outlives the plan it was played on.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::fighter::{Exhaustion, Turns};
use super::state::Turn;
use super::{Id, Improvised, Phase};
use crate::core::model::{
    Clock, Condition, Creature, Density, GmStyle, Line, Players, Room, Ruleset, Set, Side, Staging, is_default, limits,
};
use crate::core::rules::dying::{DeathSaves, Life};

/// Cheap to copy: participants and stat blocks are shared until they change.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub scene: Setting,
    /// In the order of their turns.
    pub order: Vec<Arc<Participant>>,
    /// The stat blocks, which copies share.
    pub sheets: Vec<Arc<Creature>>,
}

/// The part of a snapshot that is about no one creature.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setting {
    #[serde(skip_serializing_if = "is_default")]
    pub rules: Ruleset,
    #[serde(skip_serializing_if = "is_default")]
    pub room: Room,
    #[serde(skip_serializing_if = "is_default")]
    pub clock: Clock,
    #[serde(skip_serializing_if = "is_default")]
    pub density: Density,
    #[serde(skip_serializing_if = "is_default")]
    pub distance: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub gm: GmStyle,
    #[serde(skip_serializing_if = "is_default")]
    pub players: Players,
    /// 0 until the fight starts.
    pub round: u16,
    pub turn: Option<Id>,
    /// What has been spent and done in that turn.
    #[serde(skip_serializing_if = "is_default")]
    pub so_far: Turn,
    #[serde(skip_serializing_if = "is_default")]
    pub charged: Option<Id>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Participant {
    pub id: Id,
    pub name: String,
    /// Its place among the stat blocks. A summoned creature gives its summoner's.
    pub sheet: usize,
    pub side: Side,
    pub line: Line,
    pub initiative: i16,
    /// While it is in another form, these are the form's.
    pub hp: u32,
    pub max_hp: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub temp_hp: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub life: Life,
    #[serde(skip_serializing_if = "is_default")]
    pub death_saves: DeathSaves,
    #[serde(skip_serializing_if = "is_default")]
    pub makes_death_saves: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub presence: Presence,
    /// The players have not seen it.
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub surprised: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub staging: Staging,
    /// What a summoned creature is.
    #[serde(skip_serializing_if = "is_default")]
    pub body: Option<Body>,
    #[serde(skip_serializing_if = "is_default")]
    pub form: Option<Shape>,
    #[serde(skip_serializing_if = "is_default")]
    pub concentration: Option<Concentration>,
    #[serde(skip_serializing_if = "is_default")]
    pub effects: Vec<Arc<Effect>>,
    /// By the name of the pool. A counter that has risen is below 0.
    #[serde(skip_serializing_if = "is_default")]
    pub spent: BTreeMap<String, i32>,
    /// Its abilities that work once a turn, and have.
    #[serde(skip_serializing_if = "is_default")]
    pub used_this_turn: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub reaction_used: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub exhaustion: Exhaustion,
    #[serde(skip_serializing_if = "is_default")]
    pub turns: Turns,
    #[serde(skip_serializing_if = "is_default")]
    pub position: Position,
    #[serde(skip_serializing_if = "is_default")]
    pub last_target: Option<Id>,
    #[serde(skip_serializing_if = "is_default")]
    pub wounded_this_turn: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub damage_taken: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub halvings: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub has_been_raised: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    #[default]
    Here,
    /// It joins in a later round.
    Waiting,
    /// It has fled or vanished.
    Gone,
}

/// One of the creatures that a stat block can summon or turn someone into.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Body {
    pub sheet: usize,
    pub name: String,
    /// Among those of its name, as a higher slot may bring a stronger one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nth: usize,
}

/// Another form, and the hit points that its holder goes back to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    pub body: Body,
    pub true_hp: u32,
    pub true_max_hp: u32,
    pub keeps_mind: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub keeps_hp: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Concentration {
    /// It may be empty.
    pub spell: String,
    /// The game master declared it, so it goes on even when no effect hangs on it.
    #[serde(skip_serializing_if = "is_default")]
    pub is_declared: bool,
}

/// Where a creature stands, beyond its line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Position {
    #[serde(skip_serializing_if = "is_default")]
    pub engaged: Vec<Id>,
    /// The enemy line that it has walked up to.
    #[serde(skip_serializing_if = "is_default")]
    pub at: Option<Line>,
    /// The line that it lands in, while it is in the air.
    #[serde(skip_serializing_if = "is_default")]
    pub lands_in: Line,
    #[serde(skip_serializing_if = "is_default")]
    pub swooping: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub moved: f32,
}

/// A status that a creature holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    /// All there is to it, unless it has an origin that still exists.
    pub what: Improvised,
    pub source: Id,
    #[serde(default, skip_serializing_if = "is_default")]
    pub origin: Option<Origin>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ends: Option<Expiry>,
}

/// The ability that applies a status.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    pub sheet: usize,
    pub ability: String,
    pub level: Option<u8>,
    /// Among that ability's statuses of one name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nth: usize,
}

/// The start or end of a creature's turn in some round. Without a creature, the start of that round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expiry {
    pub round: u32,
    pub turn: Option<Id>,
    pub phase: Phase,
}

impl Improvised {
    pub fn note(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn condition(condition: Condition) -> Self {
        Self { conditions: Set::of([condition]), ..Self::note(condition.to_string()) }
    }
}

impl Participant {
    /// Unhurt, and in its usual line.
    pub fn new(id: Id, name: String, sheet: usize, creature: &Creature, side: Side) -> Self {
        let (hp, line, makes_death_saves) = (creature.hp, creature.line, side == Side::Heroes);
        Self { id, name, sheet, side, line, hp, max_hp: hp, makes_death_saves, ..Self::default() }
    }

    pub fn is_summoned(&self) -> bool {
        self.id.summoner().is_some()
    }

    /// The stat blocks that its form and its effects came from.
    pub(super) fn sheets_behind(&self) -> impl Iterator<Item = usize> {
        let origins = self.effects.iter().filter_map(|effect| effect.origin.as_ref()).map(|origin| origin.sheet);
        origins.chain(self.form.iter().map(|form| form.body.sheet))
    }

    /// Whether it still has turns: it is here, and not dead.
    pub fn takes_turns(&self) -> bool {
        self.presence == Presence::Here && self.life != Life::Dead
    }
}

impl Snapshot {
    /// The place of a stat block, which is added if it is new.
    pub fn sheet_for(&mut self, creature: &Arc<Creature>) -> usize {
        let known = self.sheets.iter().position(|sheet| Arc::ptr_eq(sheet, creature) || sheet == creature);
        known.unwrap_or_else(|| {
            self.sheets.push(Arc::clone(creature));
            self.sheets.len() - 1
        })
    }

    /// Finds what would keep a stored snapshot from being played on.
    pub fn check(&self) -> Result<(), String> {
        self.scene.room.check().and(self.scene.clock.check()).map_err(|flaw| flaw.to_string())?;
        let mut ids = std::collections::HashSet::new();
        let is_sound = |it: &Participant| {
            let has_a_summoner = it.id.summoner().is_none_or(|by| self.get(by).is_some() && it.body.is_some());
            it.sheets_behind().chain([it.sheet]).all(|sheet| sheet < self.sheets.len())
                && has_a_summoner
                && it.hp <= it.max_hp
                && it.max_hp.max(it.exhaustion.max_hp_lost) <= 10 * limits::HIT_POINTS.end()
                && it.death_saves.successes.max(it.death_saves.failures) <= 3
                && it.halvings < u8::MAX
        };
        match self.order.iter().find(|it| !ids.insert(it.id) || !is_sound(it)) {
            Some(it) => Err(format!("the figures of {} make no sense", it.name)),
            None if self.order.len() > limits::CREATURES => Err("it has more than 128 creatures".to_owned()),
            None => Ok(()),
        }
    }

    pub fn place_of(&self, id: Id) -> Option<usize> {
        self.order.iter().position(|it| it.id == id)
    }

    pub fn get(&self, id: Id) -> Option<&Arc<Participant>> {
        self.order.iter().find(|it| it.id == id)
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut Participant> {
        self.order.iter_mut().find(|it| it.id == id).map(Arc::make_mut)
    }

    /// Takes a creature out. What was to end on its turn ends as the next one's starts.
    pub fn remove(&mut self, id: Id) {
        let Some(place) = self.place_of(id) else { return };
        self.order.remove(place);
        self.scene.turn.take_if(|turn| *turn == id);
        let successor = self.order.get(place).map(|it| it.id);
        let is_about_it = |effect: &Effect| effect.source == id || effect.ends.is_some_and(|it| it.turn == Some(id));
        for holder in self.order.iter_mut().filter(|it| it.effects.iter().any(|effect| is_about_it(effect))) {
            let holder = Arc::make_mut(holder);
            for effect in holder.effects.iter_mut().filter(|effect| is_about_it(effect)).map(Arc::make_mut) {
                if effect.source == id {
                    effect.source = holder.id;
                }
                if let Some(ends) = effect.ends.as_mut().filter(|ends| ends.turn == Some(id)) {
                    *ends = Expiry::before(successor, ends.round);
                }
            }
        }
    }

    /// Gives the turn to someone who has had it, in that round. An action that was taken then stays taken.
    pub fn return_to(&mut self, id: Id, round: u16) {
        let has_acted = self.get(id).is_some_and(|it| it.turns.acted >= round);
        self.scene =
            Setting { round, turn: Some(id), so_far: Turn::fresh(has_acted), charged: None, ..self.scene.clone() };
    }
}

impl Expiry {
    /// The start of a creature's turn in this round, or without one the start of the next round.
    pub(super) fn before(next: Option<Id>, round: u32) -> Self {
        Self { round: round.saturating_add(next.is_none().into()), turn: next, phase: Phase::Start }
    }
}
