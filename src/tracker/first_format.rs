//! Reads the games of format version 1, whose effects counted down where today's name the moment at which they end.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::change::{Change, Entry};
use super::prompt::Prompt;
use super::record::{Ledger, Record};
use crate::core::fight::{
    self, Command, Concentration, Deed, Expiry, Id, Improvised, MoveName, Participant, Phase, Presence, Setting,
    Snapshot, Turns, Window,
};
use crate::core::model::{Condition, Creature, Density, Line, Occasion, Score, Side, Staging, Word};
use crate::core::rules::dying::{DeathSaves, Life};

/// Follows a file's history in its own terms, to give each entry in today's.
#[derive(Default)]
pub struct Reader {
    steps: Vec<(Game, Record)>,
    /// How many of them stand.
    standing: usize,
}

#[derive(Clone, Default)]
struct Game {
    table: Table,
    order: Vec<Arc<Combatant>>,
    sheets: Vec<Arc<Creature>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OldChange {
    log: Vec<String>,
    /// Its prompts follow this many of the earlier ones.
    table: Table,
    #[serde(default)]
    prompts_kept: usize,
    #[serde(default)]
    combatants: Vec<Arc<Combatant>>,
    #[serde(default)]
    order: Option<Vec<Id>>,
    /// How many of the creatures stay, and those that follow them.
    #[serde(default)]
    creatures: Option<(usize, Vec<Arc<Creature>>)>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Table {
    name: String,
    density: Density,
    round: u16,
    turn: Option<Id>,
    prompts: Vec<OldPrompt>,
    banked_xp: u32,
    /// The fight now works out when a lair acts.
    #[serde(rename = "lair_round")]
    _lair_round: u32,
    last_id: Id,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Combatant {
    id: Id,
    name: String,
    sheet: usize,
    side: Side,
    line: Line,
    initiative: i16,
    hp: u32,
    max_hp: u32,
    temp_hp: u32,
    life: Life,
    death_saves: DeathSaves,
    makes_death_saves: bool,
    hidden: bool,
    surprised: bool,
    staging: Staging,
    concentration: Option<String>,
    effects: Vec<Effect>,
    spent: BTreeMap<String, i32>,
    damage_taken: u32,
    /// The last rounds in which its turn started and ended.
    turns: (u16, u16),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Effect {
    name: String,
    #[serde(default)]
    ends: Ends,
    #[serde(default)]
    sustained_by: Option<Id>,
    #[serde(default)]
    origin: Option<Origin>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Origin {
    user: Id,
    sheet: usize,
    ability: String,
    level: Option<u8>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Ends {
    #[default]
    Never,
    Rounds(u32),
    Save(Score, i32),
    TurnStart(Id),
    NextTurnEnd(Id),
    ThisTurnEnd(Id),
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct OldPrompt {
    who: Id,
    question: Question,
}

/// Their figures are left out here, as the fight knows them.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Question {
    Concentration { damage: u32 },
    DeathSave,
    Recharge { resource: String },
    Regeneration { name: String },
    Save { effect: String },
    Lair,
}

impl Reader {
    pub fn entry(&mut self, line: &str) -> Result<Entry<Change>, String> {
        let (change, is_set_up) = match serde_json::from_str(line).map_err(|error| error.to_string())? {
            Entry::Undo => {
                self.standing = self.standing.saturating_sub(1);
                return Ok(Entry::Undo);
            }
            Entry::Redo => {
                self.standing = self.steps.len().min(self.standing + 1);
                return Ok(Entry::Redo);
            }
            Entry::<OldChange>::SetUp(change) => (change, true),
            Entry::Step(change) => (change, false),
        };
        self.steps.truncate(if is_set_up { 0 } else { self.standing });
        let nothing = Default::default();
        let (old, before) = self.steps.last().unwrap_or(&nothing);
        let game = change.applied_to(old)?;
        let record = game.record(before);
        let converted = Change::between(before, &record, change.log);
        self.steps.push((game, record));
        self.standing = self.steps.len();
        Ok(if is_set_up { Entry::SetUp(converted) } else { Entry::Step(converted) })
    }
}

impl OldChange {
    fn applied_to(&self, before: &Game) -> Result<Game, String> {
        let (kept, added) = self.creatures.as_ref().map_or((usize::MAX, &[][..]), |(kept, added)| (*kept, added));
        let ids = self.order.clone().unwrap_or_else(|| before.order.iter().map(|it| it.id).collect());
        let find = |id| self.combatants.iter().chain(&before.order).find(|it| it.id == id).cloned();
        let mut table = self.table.clone();
        table.prompts.splice(0..0, before.table.prompts.iter().take(self.prompts_kept).cloned());
        Ok(Game {
            table,
            order: ids.into_iter().map(find).collect::<Option<_>>().ok_or("a combatant is missing")?,
            sheets: before.sheets.iter().take(kept).chain(added).cloned().collect(),
        })
    }
}

impl Game {
    /// What has not changed is shared with the record before it.
    fn record(&self, before: &Record) -> Record {
        let Table { ref name, density, round, turn, banked_xp, last_id, .. } = self.table;
        let shared = |it: Participant| {
            before.snapshot.get(it.id).filter(|was| ***was == it).cloned().unwrap_or_else(|| it.into())
        };
        let order = self.order.iter().map(|it| shared(self.participant(it))).collect();
        let mut snapshot =
            Snapshot { scene: Setting { density, ..Setting::default() }, order, sheets: self.sheets.clone() };
        snapshot.scene.round = round;
        turn.into_iter().for_each(|id| snapshot.return_to(id, round));
        let prompts = self.table.prompts.iter().filter_map(|prompt| self.prompt(prompt)).map(Arc::new).collect();
        Record { ledger: Ledger { name: name.clone(), last_id, banked_xp, ..Ledger::default() }, snapshot, prompts }
    }

    fn participant(&self, it: &Combatant) -> Participant {
        let is_to_come = it.staging.arrives.is_some_and(|round| u16::from(round) > self.table.round.max(1));
        Participant {
            id: it.id,
            name: it.name.clone(),
            sheet: it.sheet,
            side: it.side,
            line: it.line,
            initiative: it.initiative,
            hp: it.hp,
            max_hp: it.max_hp,
            temp_hp: it.temp_hp,
            life: it.life,
            death_saves: it.death_saves,
            makes_death_saves: it.makes_death_saves,
            presence: if is_to_come && it.life == Life::Up { Presence::Waiting } else { Presence::Here },
            hidden: it.hidden,
            surprised: it.surprised,
            staging: it.staging.clone(),
            concentration: it.concentration.clone().map(|spell| Concentration { spell, is_declared: true }),
            effects: it.effects.iter().map(|effect| Arc::new(self.effect(it, effect))).collect(),
            spent: it.spent.clone(),
            damage_taken: it.damage_taken,
            turns: Turns { begun: it.turns.0, acted: 0, ended: it.turns.1 },
            ..Participant::default()
        }
    }

    fn effect(&self, holder: &Combatant, effect: &Effect) -> fight::Effect {
        let plain =
            Condition::from_name(&effect.name).map_or_else(|| Improvised::note(&effect.name), Improvised::condition);
        let save = if let Ends::Save(score, dc) = effect.ends { Some((score, dc)) } else { None };
        let origin = effect.origin.as_ref();
        fight::Effect {
            what: Improvised { needs_concentration: effect.sustained_by.is_some(), save, ..plain },
            source: effect.sustained_by.or(origin.map(|it| it.user)).unwrap_or(holder.id),
            origin: origin.map(|it| fight::Origin {
                sheet: it.sheet,
                ability: it.ability.clone(),
                level: it.level,
                nth: 0,
            }),
            ends: self.expiry(holder.id, effect.ends),
        }
    }

    fn expiry(&self, holder: Id, ends: Ends) -> Option<Expiry> {
        let place = |id| self.order.iter().position(|it| Some(it.id) == id);
        // The round of a creature's next turn, counting one that is under way or not.
        let next_turn = |id, counts_this: bool| {
            let is_to_come = place(Some(id)) > place(self.table.turn) || counts_this && self.table.turn == Some(id);
            u32::from(self.table.round.max(1)) + u32::from(!is_to_come)
        };
        let (id, round, phase) = match ends {
            Ends::Never | Ends::Save(..) => return None,
            Ends::Rounds(rounds) => (holder, rounds.saturating_add(next_turn(holder, true) - 1), Phase::End),
            Ends::TurnStart(id) => (id, next_turn(id, false), Phase::Start),
            Ends::NextTurnEnd(id) => (id, next_turn(id, false), Phase::End),
            Ends::ThisTurnEnd(id) => (id, next_turn(id, true), Phase::End),
        };
        Some(Expiry { round, turn: Some(id), phase })
    }

    /// Its questions are worded when the game is resumed.
    fn prompt(&self, &OldPrompt { who, ref question }: &OldPrompt) -> Option<Prompt> {
        let trigger = |name: &str, on, granted_by| Deed::Trigger {
            what: MoveName { name: name.to_owned(), on: Some(on), nth: 0, granted_by },
            other: None,
            on: Vec::new(),
        };
        let deed = match question {
            Question::Concentration { damage } => Deed::KeepConcentration { damage: *damage },
            Question::DeathSave => Deed::DeathSave,
            Question::Recharge { resource } => Deed::Recharge(resource.clone()),
            Question::Regeneration { name } => trigger(name, Occasion::TurnStart, None),
            Question::Save { effect } => {
                let holder = self.order.iter().find(|it| it.id == who)?;
                let held = holder.effects.iter().find(|it| it.name == *effect && matches!(it.ends, Ends::Save(..)))?;
                let name = held.origin.as_ref().map_or(effect, |origin| &origin.ability);
                trigger(
                    name,
                    Occasion::TurnEnd,
                    Some(Box::new(fight::Effect { ends: None, ..self.effect(holder, held) })),
                )
            }
            Question::Lair => Deed::Act(Window::Lair),
        };
        Some(Prompt::new(Command { who, deed }, 0))
    }
}
