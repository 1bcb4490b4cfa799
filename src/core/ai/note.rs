//! What is known of each move before the fight, whatever its target.

use super::lasting::is_sure_success;
use super::outlook::{Outlook, Outlooks, reach_of};
use super::strike::FUTILE;
use super::survey::MOST_ROUNDS_LEFT;
use crate::core::fight::{Move, MoveId, Op, Plan, PoolId, Profile, Refill, Seat, Spend};
use crate::core::model::{Rest, Set, Side, Tag, Who, Word, limits};
use crate::core::rules::d20::Edge;

pub struct Note {
    /// What its resources would be worth later.
    pub price: f32,
    /// Its damage against the enemies that the fight starts with.
    pub typical_damage: f32,
    /// The worth of a round of what it leaves behind, at best.
    pub best_per_round: f32,
    /// It is never worth more than this.
    pub ceiling: f32,
    pub kind: Kind,
    /// The seats of the allies that it could help, those who gain most first.
    pub favourites: Box<[Seat]>,
    /// The slot that it spends.
    pub slot: Option<PoolId>,
    /// It is used only while the enemy can still deal this much damage.
    pub least_danger: f32,
    pub changes_form: bool,
    /// Against some foe it is worth more than its damage: it sears or slays, or something of it lasts.
    pub does_more: bool,
    pub is_melee: bool,
    pub is_thrown: bool,
    /// It is an attack that costs nothing.
    pub is_free_attack: bool,
    /// Its foe is chosen by its damage, as that of other such moves is.
    pub shares_focus: bool,
    /// As a bonus action, it could be better taken before the action.
    pub may_lead: bool,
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
        let typical_damage =
            outlooks.owners[index].map_or(0.0, |owner| outlooks.typical_damage(plan, id, &plan[owner]));
        let sears = profiles().any(|target| outlooks.get(id, target).sears.is_some());
        let price = outlooks.owners[index].map_or(0.0, |owner| price(plan, what, &plan[owner], fights_to_come));
        let is_dear = what.spell_level.is_some_and(|level| level > 1) && what.rule.is_none();
        let mends = outlooks.row(id).iter().any(|outlook| outlook.healing > 0.0);
        Note {
            least_danger: if is_dear && !mends { price } else { 0.0 },
            does_more: sears || outlooks.row(id).iter().any(|outlook| outlook.slays || outlook.lasting.is_something()),
            is_melee: what.aim.is_melee(),
            is_thrown: what.tags.includes(Set::of([Tag::Ranged, Tag::Weapon])),
            is_free_attack: what.tags.contains(Tag::Attack) && what.spends.is_empty(),
            shares_focus: !sears && typical_damage > 0.0,
            may_lead: what.spell_level.is_some()
                || what.rule.is_some()
                || what.needs_concentration
                || typical_damage == 0.0,
            price,
            typical_damage,
            best_per_round: profiles().map(|target| outlooks.get(id, target).lasting.per_round).fold(0.0, f32::max),
            ceiling: ceiling(plan, outlooks, id),
            kind: kind(what),
            favourites: favourites(plan, outlooks, id),
            sears,
            slot: what.spends.iter().find_map(|spend| match *spend {
                Spend::Points(pool, _) if plan[pool].slot_level.is_some() => Some(pool),
                _ => None,
            }),
            changes_form: what.ops.iter().any(|op| matches!(op, Op::Apply(status) if !plan[*status].forms.is_empty())),
            heals_from: what.ops.iter().find_map(|op| if let Op::HealFrom(pool) = op { Some(*pool) } else { None }),
        }
    };
    plan.tables.moves.iter().enumerate().map(note).collect()
}

fn ceiling(plan: &Plan, outlooks: &Outlooks, id: MoveId) -> f32 {
    let what = &plan[id];
    let of_one = |outlook: &Outlook| {
        let lasting = outlook.lasting.at_once.max(0.0)
            + outlook.lasting.per_round.max(0.0) * outlook.lasting.rounds.min(0.75 * MOST_ROUNDS_LEFT);
        let share = if outlook.otherwise > 0.0 { 1.0 } else { f32::from(outlook.landed > 0.0) * outlook.chance[2] };
        0.5 * outlook.damage(Edge::Advantage, f32::INFINITY) + outlook.stake * share + 1.2 * lasting + outlook.temp_hp
    };
    let row = outlooks.row(id);
    let is_open_ended = row.iter().any(|outlook| outlook.healing > 0.0 || outlook.sears.is_some() || outlook.slays);
    match kind(what) {
        _ if what.rule.is_some() => f32::INFINITY,
        _ if what.worth.is_some() => what.worth.unwrap_or_default(),
        Kind::Strike | Kind::Area | Kind::Support if !is_open_ended && what.aim.who != Who::Engaged => {
            row.iter().map(of_one).fold(0.0, f32::max) * reach_of(what, limits::CREATURES) + 2.0 * FUTILE
        }
        _ => f32::INFINITY,
    }
}

fn favourites(plan: &Plan, outlooks: &Outlooks, id: MoveId) -> Box<[Seat]> {
    let is_for_allies = kind(&plan[id]) == Kind::Support && matches!(plan[id].aim.who, Who::Ally | Who::OtherAlly);
    let only_lasts = outlooks.row(id).iter().all(|outlook| outlook.healing == 0.0 && outlook.temp_hp == 0.0);
    let Some(owner) = outlooks.owners[id.index()].filter(|_| is_for_allies && only_lasts) else {
        return Box::default();
    };
    let mut allies: Vec<_> = (plan.sides[plan[owner].side.index()] & plan.principals).into_iter().collect();
    let gain = |&seat: &Seat| outlooks.get(id, plan[seat].profile).lasting.in_short();
    allies.sort_by(|one, other| gain(other).total_cmp(&gain(one)));
    allies.into()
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
