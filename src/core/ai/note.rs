//! What is known of each move before the fight, whatever its target.

use std::sync::Arc;

use super::gist::Gist;
use super::lasting::is_sure_success;
use super::outlook::{Hit, Outlook, Outlooks, reach_of};
use super::prospect::MOST_ROUNDS_THAT_COUNT;
use super::strike::FUTILE;
use crate::core::fight::{Move, MoveId, Op, Plan, PoolId, Profile, ProfileId, Refill, Seat, Spend, Step, Test};
use crate::core::model::{Fact, Occasion, Rest, Set, Side, Tag, Who, Word, limits};
use crate::core::rules::d20::Edges;
use crate::dice::Amount;

/// What is read most comes first, so that it shares a cache line.
#[repr(C, align(64))]
pub struct Note {
    /// The part of those that most weighings need.
    pub hits: Box<[Hit]>,
    pub id: MoveId,
    /// What its resources would be worth later.
    pub price: f32,
    /// Its damage against the enemies that the fight starts with.
    pub typical_damage: f32,
    /// What it is worth whatever it does: a little if it is an attack that costs nothing.
    pub least_worth: f32,
    /// The slot that it spends.
    pub slot: Option<PoolId>,
    /// The one strike that it makes, and how often, if that is all that it does.
    pub repeats: Option<(MoveId, f32)>,
    pub kind: Kind,
    /// It has that, a requirement or a rule of thumb.
    pub has_conditions: bool,
    /// That slot could pay for a spell that turns a hit aside.
    pub spends_a_guard: bool,
    /// Against some foe it is worth more than its damage: it sears or slays, or something of it lasts.
    pub does_more: bool,
    pub is_melee: bool,
    pub is_thrown: bool,
    /// It has one shot at one target.
    pub is_single: bool,
    /// It goes for the foe that other such moves go for.
    pub shares_focus: bool,
    /// Its damage is what decides among foes.
    pub aims_by_damage: bool,
    /// It asks about something that its user's action may change.
    pub hangs_on_the_turn: bool,
    /// It stops some enemy regenerating.
    pub sears: bool,
    /// A rough measure of all that it does, for comparing it with itself at another slot level.
    pub magnitude: f32,
    /// It is used only while the enemy can still deal this much damage.
    pub least_danger: f32,
    /// By the target's profile.
    pub outlooks: Box<[Outlook]>,
    /// The pool that limits its healing.
    pub heals_from: Option<PoolId>,
    /// It is never worth more than this.
    pub ceiling: f32,
    /// The worth of a round of what it leaves behind, at best.
    pub best_per_round: f32,
    pub owner: Option<ProfileId>,
    /// The seats of the allies that it could help, those who gain most first.
    pub favourites: Box<[Seat]>,
    /// Whom it may be used on hangs on what has befallen them.
    pub needs_an_opening: bool,
    pub changes_form: bool,
    /// As a bonus action, it could be better taken before the action.
    pub may_lead: bool,
    pub gist: Gist,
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

/// By move. Each takes over its row of the outlooks.
pub fn notes(plan: &Plan, outlooks: &mut Outlooks, fights_to_come: u8) -> Vec<Arc<Note>> {
    let notes: Vec<_> = plan.tables.moves.iter().map(|what| note(plan, outlooks, what, fights_to_come)).collect();
    notes.into_iter().zip(outlooks.rows.drain(..)).map(|(note, outlooks)| Arc::new(Note { outlooks, ..note })).collect()
}

fn note(plan: &Plan, outlooks: &Outlooks, what: &Move, fights_to_come: u8) -> Note {
    let (id, row) = (what.id, outlooks.row(what.id));
    let owner = outlooks.owners[id.index()].map(|owner| &plan[owner]);
    let most = |of: fn(&Outlook) -> f32| row.iter().map(of).fold(0.0, f32::max);
    let typical_damage = owner.map_or(0.0, |owner| outlooks.typical_damage(plan, id, owner));
    let (sears, slays) = (row.iter().any(|it| it.sears.is_some()), row.iter().any(|it| it.slays));
    let price = owner.map_or(0.0, |owner| price(plan, what, owner, fights_to_come));
    let is_dear = what.spell_level.is_some_and(|level| level > 1) && what.rule.is_none();
    let least_danger = if is_dear && most(|it| it.healing) == 0.0 { price } else { 0.0 };
    let besides_damage = most(|it| it.lasting.in_short() + it.healing + it.temp_hp);
    let shares_focus = !sears && typical_damage > 0.0;
    let slot = slot_of(plan, what);
    Note {
        id,
        owner: outlooks.owners[id.index()],
        outlooks: Box::default(),
        hits: row.iter().map(Outlook::hit).collect(),
        least_danger,
        has_conditions: least_danger > 0.0 || !what.requires.is_empty() || what.rule.is_some(),
        does_more: sears || slays || row.iter().any(|it| it.lasting.is_something()),
        is_melee: what.aim.is_melee(),
        needs_an_opening: !what.aim.sieve.doubtful.is_empty(),
        hangs_on_the_turn: what
            .requires
            .iter()
            .chain(what.rule.iter().flatten())
            .chain(&what.aim.filter)
            .any(may_change_in_a_turn),
        is_single: (what.aim.count, what.aim.shots) == (1, 1),
        is_thrown: what.tags.includes(Set::of([Tag::Ranged, Tag::Weapon])),
        least_worth: if what.tags.contains(Tag::Attack) && what.spends.is_empty() { FUTILE } else { 0.0 },
        shares_focus,
        aims_by_damage: shares_focus && !slays && (besides_damage <= typical_damage || is_alike_for_all(what)),
        may_lead: what.spell_level.is_some()
            || what.rule.is_some()
            || what.needs_concentration
            || typical_damage == 0.0,
        price,
        typical_damage,
        best_per_round: most(|it| it.lasting.per_round),
        ceiling: ceiling(plan, outlooks, id),
        magnitude: what
            .worth
            .or(what.aim.hp_pool.as_ref().map(Amount::mean))
            .unwrap_or_else(|| typical_damage + besides_damage * reach_of(what, plan.seats.len())),
        kind: kind(what),
        favourites: favourites(plan, outlooks, id),
        sears,
        slot,
        spends_a_guard: what.on.is_none()
            && owner.zip(slot).is_some_and(|(owner, slot)| guard_slots(plan, owner).any(|guard| guard == slot)),
        changes_form: what.ops.iter().any(|op| matches!(op, Op::Apply(status) if !plan[*status].forms.is_empty())),
        heals_from: what.ops.iter().find_map(|op| if let Op::HealFrom(pool) = op { Some(*pool) } else { None }),
        repeats: match &*what.ops {
            [Op::Use(step)] if what.aim.who == Who::Other => {
                sole_strike(plan, step, owner.filter(|_| !what.is_granted))
            }
            _ => None,
        },
        gist: Gist::of(plan, what),
    }
}

/// Its user's own hit points are left out, since any change to them has everything weighed again.
fn may_change_in_a_turn(test: &Test) -> bool {
    !test.is_about_kind() && !matches!(test, Test::Lacks(_) | Test::HpBelow(_) | Test::Is(Fact::Sees))
}

/// Whether all that lasts of it is on its user.
fn is_alike_for_all(what: &Move) -> bool {
    what.statuses().iter().all(|&(_, is_on_user)| is_on_user)
}

fn sole_strike(plan: &Plan, step: &Step, user: Option<&Profile>) -> Option<(MoveId, f32)> {
    let &[only] = user.map_or(step.options.named(), |user| step.options.of(user)) else { return None };
    let what = &plan[only];
    (kind(what) == Kind::Strike && what.is_gratis && what.requires.is_empty() && what.worth.is_none())
        .then_some((only, step.times.into()))
}

fn slot_of(plan: &Plan, what: &Move) -> Option<PoolId> {
    what.spends.iter().find_map(|spend| match *spend {
        Spend::Points(pool, _) if plan[pool].slot_level.is_some() => Some(pool),
        _ => None,
    })
}

/// The slots that could pay for a spell that turns a hit aside.
pub fn guard_slots<'a>(plan: &'a Plan, owner: &'a Profile) -> impl Iterator<Item = PoolId> + 'a {
    let guards = owner.kit.answering(Occasion::WouldBeHit).iter().flat_map(|trigger| &trigger.ladder);
    guards.filter_map(|&id| slot_of(plan, &plan[id]))
}

fn ceiling(plan: &Plan, outlooks: &Outlooks, id: MoveId) -> f32 {
    let (what, best) = (&plan[id], Edges::new(true, false));
    let of_one = |outlook: &Outlook| {
        let lasting = outlook.lasting.at_once.max(0.0)
            + outlook.lasting.per_round.max(0.0) * outlook.lasting.rounds.min(MOST_ROUNDS_THAT_COUNT);
        let share =
            if outlook.otherwise > 0.0 { 1.0 } else { f32::from(outlook.landed > 0.0) * outlook.chance_with(best) };
        0.5 * outlook.damage(best, f32::INFINITY) + outlook.stake * share + 1.2 * lasting + outlook.temp_hp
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
