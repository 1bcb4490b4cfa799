//! What each creature has to choose from, sorted and priced before the fight.

use super::lasting::is_sure_success;
use super::outlook::Outlooks;
use crate::core::fight::{Economy, Ladder, Move, MoveId, Op, Plan, PoolId, Profile, Refill, Spend, Test};
use crate::core::model::{Fact, Rest, Side, Tag, Who, Word};
use crate::dice::Amount;

/// What is known of a move whatever its target.
pub struct Note {
    /// What its resources would be worth later.
    pub price: f32,
    /// Its damage against the enemies that the fight starts with.
    pub typical_damage: f32,
    /// The worth of a round of what it leaves behind, at best.
    pub best_per_round: f32,
    pub kind: Kind,
    pub changes_form: bool,
    /// It stops some enemy regenerating.
    pub sears: bool,
    /// The pool that limits its healing.
    pub heals_from: Option<PoolId>,
}

impl Note {
    /// What it is worth each round that its caster keeps concentrating.
    pub fn staying_power(&self) -> f32 {
        self.best_per_round + self.typical_damage / 2.0
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// It uses other actions, as Multiattack does.
    Routine,
    Area,
    Strike,
    /// It only restores hit points.
    Cure,
    /// It only ends something: a condition, a spell, a grip or dying.
    Relief,
    Support,
}

pub fn notes(plan: &Plan, outlooks: &Outlooks, fights_to_come: u8) -> Vec<Note> {
    let profiles = || (0..plan.tables.profiles.len()).map(crate::core::fight::ProfileId::new);
    let note = |(index, what): (usize, &Move)| {
        let id = MoveId::new(index);
        Note {
            price: outlooks.owners[index].map_or(0.0, |owner| price(plan, what, &plan[owner], fights_to_come)),
            typical_damage: outlooks.owners[index].map_or(0.0, |owner| outlooks.typical_damage(plan, id, &plan[owner])),
            best_per_round: profiles().map(|target| outlooks.get(id, target).lasting.per_round).fold(0.0, f32::max),
            kind: kind(what),
            sears: profiles().any(|target| outlooks.get(id, target).sears.is_some()),
            changes_form: what.ops.iter().any(|op| matches!(op, Op::Apply(status) if !plan[*status].forms.is_empty())),
            heals_from: what.ops.iter().find_map(|op| if let Op::HealFrom(pool) = op { Some(*pool) } else { None }),
        }
    };
    plan.tables.moves.iter().enumerate().map(note).collect()
}

fn kind(what: &Move) -> Kind {
    match what.aim.who {
        _ if what.steps().next().is_some() && what.on.is_none() => Kind::Routine,
        _ if what.ops.iter().all(is_relief) => Kind::Relief,
        _ if what.aim.caught.is_some() => Kind::Area,
        Who::Engaged => Kind::Area,
        Who::Enemy => Kind::Strike,
        _ if what.ops.iter().all(|op| matches!(op, Op::Heal(_) | Op::HealFrom(_)) || is_relief(op)) => Kind::Cure,
        _ => Kind::Support,
    }
}

fn is_relief(op: &Op) -> bool {
    matches!(op, Op::Cure(_) | Op::Dispel | Op::Separate | Op::Stabilize)
}

/// What each fight still to come adds to the price of what only a long rest brings back.
const THRIFT: f32 = 1.1;
/// A sure success is saved for what would cost this share of its owner's hit points.
const WORTH_RESISTING: f32 = 0.1;

fn price(plan: &Plan, what: &Move, owner: &Profile, fights_to_come: u8) -> f32 {
    let thrift = if owner.side == Side::Heroes { 1.0 + THRIFT * f32::from(fights_to_come) } else { 1.0 };
    let of_spend = |&spend: &Spend| {
        let Spend::Points(pool, amount) = spend else { return 0.0 };
        match (plan[pool].slot_level, plan[pool].refill) {
            (Some(level), _) => thrift * (0.5 + 1.5 * f32::from(level)),
            (_, Refill::After(_)) if is_sure_success(what) => WORTH_RESISTING * owner.max_hp,
            (_, Refill::After(Rest::LongRest)) => thrift * 1.5 * f32::from(amount),
            (_, Refill::After(Rest::ShortRest)) => 1.5 * f32::from(amount),
            _ => 0.0,
        }
    };
    what.spends.iter().map(of_spend).sum()
}

pub struct Menu {
    /// By [`Economy`].
    pub dishes: [Vec<Dish>; Economy::ALL.len()],
    /// The damage of its best action in melee that costs nothing.
    pub melee_damage: f32,
    pub can_harm: bool,
    /// There is nothing to weigh its action against, unless a status grants something.
    pub has_one_action: bool,
    /// It fights better against a foe that an ally has engaged.
    pub likes_company: bool,
}

/// An action, at the slot levels that are worth a thought.
pub struct Dish {
    pub ladder: Ladder,
    /// A higher slot makes it better.
    pub scales: bool,
}

impl Dish {
    pub fn new(plan: &Plan, ladder: &Ladder, outlooks: &Outlooks, notes: &[Note]) -> Self {
        let gist = |id: MoveId| {
            let owner = outlooks.owners[id.index()].map(|owner| outlooks.get(id, owner));
            let note = &notes[id.index()];
            let reach = (plan[id].aim.count, plan[id].aim.hp_pool.as_ref().map(Amount::mean));
            (note.typical_damage, note.best_per_round, reach, plan[id].worth, owner.map(|it| it.healing + it.temp_hp))
        };
        Self { ladder: ladder.clone(), scales: gist(ladder[0]) != gist(ladder[ladder.len() - 1]) }
    }
}

impl Menu {
    pub fn new(plan: &Plan, profile: &Profile, outlooks: &Outlooks, notes: &[Note]) -> Self {
        let actions = || profile.kit.actions.iter().map(|ladder| ladder[0]);
        let mut dishes: [Vec<Dish>; Economy::ALL.len()] = Default::default();
        for ladder in &profile.kit.actions {
            if !actions().any(|routine| outdoes(plan, profile, routine, ladder[0])) {
                dishes[plan[ladder[0]].economy.index()].push(Dish::new(plan, ladder, outlooks, notes));
            }
        }
        // The likely winners come first, so that the rest can be dismissed sooner.
        let promise = |dish: &Dish| notes[dish.ladder[0].index()].typical_damage;
        dishes.iter_mut().for_each(|dishes| dishes.sort_by(|one, other| promise(other).total_cmp(&promise(one))));
        let is_melee = |id: MoveId| {
            let what = &plan[id];
            what.aim.is_melee() && what.aim.filter.is_empty()
                || what.steps().any(|step| step.options.of(profile).iter().all(|&it| plan[it].aim.is_melee()))
        };
        let melee = actions().filter(|&id| plan[id].spends.is_empty() && plan[id].requires.is_empty() && is_melee(id));
        Self {
            has_one_action: dishes[Economy::Action.index()].len() == 1,
            dishes,
            melee_damage: melee.map(|id| notes[id.index()].typical_damage).fold(0.0, f32::max),
            likes_company: profile
                .kit
                .triggers
                .iter()
                .flat_map(|it| &plan[it.ladder[0]].requires)
                .any(asks_for_an_ally),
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
