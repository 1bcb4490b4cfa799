//! What each creature has to choose from, sorted before the fight.

use std::sync::Arc;

use super::course::{Courses, Interest};
use super::note::{self, Note};
use super::target::{LOOKS_AROUND, PICKS_AT_RANDOM_UP_TO};
use crate::core::fight::{Economy, MoveId, Plan, PoolId, Profile, Test};
use crate::core::model::{Fact, Set, Tag};

/// By strategy level from 1: how far a lapse can inflate a target's appeal.
const NOISE: [f32; 10] = [0.0, 0.0, 2.0, 1.3, 0.8, 0.5, 0.3, 0.15, 0.08, 0.0];

pub struct Menu {
    pub courses: Courses,
    /// Its only action, if that costs and requires nothing: while it is not engaged, and while it is.
    pub staples: [Option<Arc<Note>>; 2],
    /// The kinds of action that it has.
    pub kinds: Set<Economy>,
    /// The damage of its best action in melee that costs nothing.
    pub melee_damage: f32,
    pub can_harm: bool,
    /// The slots that could pay for a spell that turns a hit aside.
    pub guard_slots: Vec<PoolId>,
    pub strategy: u8,
    /// It keeps at its foe when its luck is above this.
    pub restlessness: u64,
    /// A target's appeal is multiplied by this plus a random byte.
    pub calm: f32,
    /// It fights better against a foe that an ally has engaged.
    pub likes_company: bool,
}

impl Menu {
    pub fn new(plan: &Plan, profile: &Profile, notes: &[Arc<Note>]) -> Self {
        let actions = || profile.kit.actions.iter().map(|ladder| ladder[0]);
        let is_outdone = |single| actions().any(|routine| outdoes(plan, profile, routine, single));
        let ladders: Vec<_> = profile.kit.actions.iter().filter(|ladder| !is_outdone(ladder[0])).collect();
        let of_kind = |economy| ladders.iter().copied().filter(move |ladder| plan[ladder[0]].economy == economy);
        let is_melee = |id: MoveId| {
            let what = &plan[id];
            what.aim.is_melee() && what.aim.filter.is_empty()
                || what.steps().any(|step| step.options.of(profile).iter().all(|&it| plan[it].aim.is_melee()))
        };
        let melee = actions().filter(|&id| plan[id].spends.is_empty() && plan[id].requires.is_empty() && is_melee(id));
        let is_staple = |&id: &MoveId| {
            let what = &plan[id];
            what.is_gratis && what.requires.is_empty() && what.rule.is_none() && !what.needs_concentration
        };
        Self {
            courses: Courses::new(plan, ladders.iter().copied(), notes),
            staples: [Interest::Aloof, Interest::All].map(|interest| {
                let mut ids = of_kind(Economy::Action)
                    .map(|ladder| ladder[0])
                    .filter(|&id| interest.takes(&plan[id], &notes[id.index()]));
                ids.next().filter(|id| is_staple(id) && ids.next().is_none()).map(|id| Arc::clone(&notes[id.index()]))
            }),
            kinds: ladders.iter().map(|ladder| plan[ladder[0]].economy).collect(),
            guard_slots: note::guard_slots(plan, profile).collect(),
            strategy: profile.strategy,
            restlessness: match profile.strategy {
                ..=PICKS_AT_RANDOM_UP_TO => u64::MAX,
                _ => (LOOKS_AROUND * u64::MAX as f32) as u64,
            },
            calm: 255.0 / NOISE[usize::from(profile.strategy) - 1].max(1e-3),
            melee_damage: melee.map(|id| notes[id.index()].typical_damage).fold(0.0, f32::max),
            likes_company: profile.kit.triggers().flat_map(|it| &plan[it.ladder[0]].requires).any(asks_for_an_ally),
            can_harm: actions().any(|id| plan[id].tags.contains(Tag::Damaging)),
        }
    }
}

/// Whether `routine` always does what `single` does, and more.
fn outdoes(plan: &Plan, profile: &Profile, routine: MoveId, single: MoveId) -> bool {
    let what = &plan[routine];
    what.economy == plan[single].economy
        && what.spends.is_empty()
        && what.requires.is_empty()
        && what.rule.is_none()
        && what.steps().any(|step| step.times > 0 && step.options.of(profile).contains(&single))
}

fn asks_for_an_ally(test: &Test) -> bool {
    match test {
        Test::Any(tests) => tests.iter().any(asks_for_an_ally),
        test => matches!(test, Test::Is(Fact::AllyNearTarget)),
    }
}
