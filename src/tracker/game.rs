//! The state of a game: plain data under stable ids, with whole hit points.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Refusal, Sheet};
use crate::core::fight::Standing;
use crate::core::model::{Condition, Density, Line, Score, Side, Staging, Word, is_default};
use crate::core::rules::conditions;
use crate::core::rules::dying::{DeathSaves, Life};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id(u32);

/// Cheap to copy: combatants and sheets are shared until they change.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Game {
    pub table: Table,
    /// In the order of their turns.
    pub order: Vec<Arc<Combatant>>,
    pub sheets: Vec<Arc<Sheet>>,
}

/// The part of a game that is about no one combatant.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Table {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub density: Density,
    /// 0 until the fight starts.
    pub round: u32,
    pub turn: Option<Id>,
    #[serde(skip_serializing_if = "is_default")]
    pub prompts: Vec<Prompt>,
    /// For beaten monsters that have been removed.
    #[serde(skip_serializing_if = "is_default")]
    pub banked_xp: u32,
    /// The last round in which lairs were prompted.
    #[serde(skip_serializing_if = "is_default")]
    pub lair_round: u32,
    last_id: Id,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Combatant {
    pub id: Id,
    pub name: String,
    /// Its place among the game's sheets.
    pub sheet: usize,
    pub side: Side,
    pub line: Line,
    pub initiative: i16,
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
    pub hidden: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub surprised: bool,
    /// When it joins and when it flees.
    #[serde(skip_serializing_if = "is_default")]
    pub staging: Staging,
    /// The spell's name, which may be empty.
    #[serde(skip_serializing_if = "is_default")]
    pub concentration: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
    /// By the name of the resource.
    #[serde(skip_serializing_if = "is_default")]
    pub spent: BTreeMap<String, u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub damage_taken: u32,
    /// The last rounds in which its turn started and ended, so that stepping back repeats nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub turns: (u32, u32),
}

/// A condition, a note, or what one of the engine's abilities leaves behind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ends: Ends,
    /// Whose concentration it hangs on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sustained_by: Option<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub origin: Option<Origin>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    pub user: Id,
    pub sheet: usize,
    pub ability: String,
    pub level: Option<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ends {
    #[default]
    Never,
    /// Counted down at the end of the holder's turn.
    Rounds(u32),
    Save(Score, i32),
    TurnStart(Id),
    /// Becomes `ThisTurnEnd` when that turn starts.
    NextTurnEnd(Id),
    ThisTurnEnd(Id),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prompt {
    pub who: Id,
    pub question: Question,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    Concentration { damage: u32, dc: i32 },
    DeathSave,
    Recharge { resource: String },
    Regeneration { name: String, amount: u32 },
    Save { effect: String, score: Score, dc: i32 },
    Lair,
}

impl Effect {
    pub fn condition(&self) -> Option<Condition> {
        Condition::from_name(&self.name)
    }
}

impl Combatant {
    pub fn is_bloodied(&self) -> bool {
        2 * self.hp <= self.max_hp
    }
}

impl Game {
    pub fn named(name: &str, density: Density) -> Self {
        Self { table: Table { name: name.to_owned(), density, ..Table::default() }, ..Self::default() }
    }

    pub fn has_started(&self) -> bool {
        self.table.round > 0
    }

    pub fn place_of(&self, id: Id) -> Option<usize> {
        self.order.iter().position(|it| it.id == id)
    }

    pub fn get(&self, id: Id) -> Option<&Combatant> {
        self.place_of(id).map(|place| &*self.order[place])
    }

    pub fn name_of(&self, id: Id) -> &str {
        self.get(id).map_or("someone", |it| &it.name)
    }

    pub fn current(&self) -> Option<&Combatant> {
        self.get(self.table.turn?)
    }

    pub fn sheet(&self, combatant: &Combatant) -> &Arc<Sheet> {
        &self.sheets[combatant.sheet]
    }

    pub(super) fn find(&self, id: Id) -> Result<&Arc<Combatant>, Refusal> {
        self.order.iter().find(|it| it.id == id).ok_or_else(|| "that creature has left the game".to_owned())
    }

    pub(super) fn edit(&mut self, id: Id) -> Result<&mut Combatant, Refusal> {
        self.find(id)?;
        Ok(self.order.iter_mut().find(|it| it.id == id).map(Arc::make_mut).expect("it was just found"))
    }

    pub(super) fn fresh_id(&mut self) -> Id {
        self.table.last_id.0 = self.table.last_id.0.wrapping_add(1);
        self.table.last_id
    }

    /// What an effect changes about its holder, if the engine knows it.
    pub fn standing_of(&self, effect: &Effect) -> Standing {
        let known = effect.origin.as_ref().and_then(|origin| {
            let sheet = self.sheets.get(origin.sheet)?;
            Some(
                sheet.tables[sheet.tables.status_from(sheet.profile, &origin.ability, origin.level, &effect.name)?]
                    .standing,
            )
        });
        known.unwrap_or(Standing { conditions: effect.condition().into_iter().collect(), ..Standing::NEUTRAL })
    }

    /// A combatant's AC, conditions and resistances, with all its effects.
    pub fn standing(&self, combatant: &Combatant) -> Standing {
        let mut standing = self.sheet(combatant).figures().standing;
        combatant.effects.iter().for_each(|effect| standing.add(&self.standing_of(effect)));
        standing.conditions.set(
            Condition::Unconscious,
            combatant.life != Life::Up || standing.conditions.contains(Condition::Unconscious),
        );
        standing.conditions = conditions::with_implied(standing.conditions);
        standing
    }

    /// The side that is beaten, once the fight has started.
    pub fn beaten_side(&self) -> Option<Side> {
        let is_standing =
            |it: &Combatant| it.life == Life::Up && !self.standing(it).conditions.contains(Condition::Petrified);
        let took_part =
            |side| self.order.iter().any(|it| it.side == side) || side == Side::Monsters && self.table.banked_xp > 0;
        let is_beaten =
            |&side: &Side| took_part(side) && !self.order.iter().any(|it| it.side == side && is_standing(it));
        Side::ALL.iter().copied().find(is_beaten).filter(|_| self.has_started())
    }
}
