//! What one command changed, as it is stored.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::prompt::Prompt;
use super::record::{Ledger, Record};
use crate::core::fight::{Id, Participant, Setting, Snapshot, check_creature};
use crate::core::model::{Creature, is_default};
use crate::library::bundled_content;

/// One line of a game's file.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry<C> {
    /// The line-up that a game opens with, which cannot be undone.
    SetUp(Box<C>),
    Step(Box<C>),
    Undo,
    Redo,
}

/// The difference between a game and the one before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Change {
    pub log: Vec<String>,
    ledger: Ledger,
    scene: Setting,
    #[serde(default, skip_serializing_if = "is_default")]
    prompts: Edit<Arc<Prompt>>,
    /// Those who changed, each without as many of its first effects as it kept.
    #[serde(default, skip_serializing_if = "is_default")]
    combatants: Vec<(usize, Participant)>,
    #[serde(default, skip_serializing_if = "is_default")]
    order: Option<Vec<Id>>,
    #[serde(default, skip_serializing_if = "is_default")]
    creatures: Edit<Arc<Creature>>,
}

/// How many of a list's first items stay, and those that follow them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Edit<T>(usize, Vec<T>);

impl<T> Default for Edit<T> {
    fn default() -> Self {
        Self(0, Vec::new())
    }
}

impl<T: PartialEq> Edit<Arc<T>> {
    fn between(before: &[Arc<T>], after: &[Arc<T>]) -> Self {
        let kept = before.iter().zip(after).take_while(|(old, new)| Arc::ptr_eq(old, new) || old == new).count();
        Self(kept, after[kept..].to_vec())
    }

    fn applied_to(&self, before: &[Arc<T>]) -> Vec<Arc<T>> {
        before.iter().take(self.0).chain(&self.1).cloned().collect()
    }
}

impl Entry<Change> {
    pub fn line(&self) -> String {
        serde_json::to_string(self).expect("entries have only text for keys") + "\n"
    }
}

impl Change {
    pub fn between(before: &Record, after: &Record, log: Vec<String>) -> Box<Self> {
        let (old, new) = (&before.snapshot, &after.snapshot);
        let ids = |snapshot: &Snapshot| snapshot.order.iter().map(|it| it.id).collect::<Vec<_>>();
        let changed = |it: &Arc<Participant>| match old.get(it.id) {
            Some(was) if Arc::ptr_eq(was, it) || was == it => None,
            was => {
                let Edit(kept, effects) = Edit::between(was.map_or(&[], |was| &was.effects), &it.effects);
                Some((kept, Participant { effects, ..Participant::clone(it) }))
            }
        };
        Box::new(Self {
            log,
            ledger: after.ledger.clone(),
            scene: new.scene.clone(),
            prompts: Edit::between(&before.prompts, &after.prompts),
            combatants: new.order.iter().filter_map(changed).collect(),
            order: (ids(old) != ids(new)).then(|| ids(new)),
            creatures: Edit::between(&old.sheets, &new.sheets),
        })
    }

    pub fn applied_to(&self, before: &Record) -> Result<Record, String> {
        let old = &before.snapshot;
        for creature in &self.creatures.1 {
            check_creature(creature, bundled_content()).map_err(|flaw| format!("{}: {flaw}", creature.name))?;
        }
        let ids = self.order.clone().unwrap_or_else(|| old.order.iter().map(|it| it.id).collect());
        let find = |id| match self.combatants.iter().find(|(_, it)| it.id == id) {
            Some((kept, it)) => {
                let effects = Edit(*kept, it.effects.clone()).applied_to(old.get(id).map_or(&[], |was| &was.effects));
                Some(Arc::new(Participant { effects, ..it.clone() }))
            }
            None => old.get(id).cloned(),
        };
        let order = ids.into_iter().map(find).collect::<Option<_>>().ok_or("a combatant is missing")?;
        let snapshot = Snapshot { scene: self.scene.clone(), order, sheets: self.creatures.applied_to(&old.sheets) };
        snapshot.check()?;
        Ok(Record { ledger: self.ledger.clone(), snapshot, prompts: self.prompts.applied_to(&before.prompts) })
    }
}
