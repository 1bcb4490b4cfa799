//! What each creature has to choose from, sorted before the fight.

use super::note::Note;
use super::outlook::{Outlook, Outlooks, reach_of};
use super::strike::NOISE;
use crate::core::fight::{Economy, Ladder, Move, MoveId, Plan, PoolId, Profile, Spend, Test};
use crate::core::model::{Fact, Occasion, Set, Tag, Word, words};
use crate::dice::Amount;

pub struct Menu {
    /// By [`Economy`].
    pub dishes: [Vec<Dish>; Economy::ALL.len()],
    /// Its one action, if it has nothing else and that costs and requires nothing.
    pub staple: Option<MoveId>,
    /// The kinds of action that it has any dish for.
    pub courses: Set<Economy>,
    /// The damage of its best action in melee that costs nothing.
    pub melee_damage: f32,
    pub can_harm: bool,
    /// The slots that could pay for a spell that turns a hit aside.
    pub guard_slots: Vec<PoolId>,
    pub strategy: u8,
    /// How far a lapse can inflate a target's appeal.
    pub noise: f32,
    /// It fights better against a foe that an ally has engaged.
    pub likes_company: bool,
}

/// An action at every slot level, with enough known of it to pass over most without a closer look.
pub struct Dish {
    pub rungs: Box<[Rung]>,
    /// A higher slot makes it better.
    pub scales: bool,
    pub interests: Set<Interest>,
    /// Its best staying power, which is infinite if it needs no concentration.
    pub staying_power: f32,
    pub promise: Promise,
}

words! {
    /// Which moves a search looks at.
    pub enum Interest {
        All = "all",
        Leading = "those that could be better taken before the action",
        Following = "those that could not",
        Mundane = "those that are not spells",
        Modest = "those that may share a turn with a spell that takes the other kind of action",
    }
}

impl Interest {
    pub fn takes(self, what: &Move, note: &Note) -> bool {
        match self {
            Self::All => true,
            Self::Leading => note.may_lead,
            Self::Following => !note.may_lead,
            Self::Mundane => what.spell_level.is_none(),
            Self::Modest => what.spell_level.is_none_or(|level| level == 0 && what.economy == Economy::Action),
        }
    }
}

pub struct Rung {
    pub id: MoveId,
    /// The first thing that it spends, and whether there is more.
    pub spends: Option<(PoolId, u16)>,
    pub spends_more: bool,
}

/// The most that any slot level can be worth.
pub struct Promise {
    pub ceiling: f32,
    pub price: f32,
    /// Its damage against typical foes. It is infinite if that and what lasts are not all that it is worth.
    pub damage: f32,
    pub at_once: f32,
    pub per_round: f32,
}

impl Dish {
    fn new(plan: &Plan, ladder: &Ladder, outlooks: &Outlooks, notes: &[Note]) -> Self {
        let gist = |id: MoveId| {
            let owner = outlooks.owners[id.index()].map(|owner| outlooks.get(id, owner));
            let note = &notes[id.index()];
            let reach = (plan[id].aim.count, plan[id].aim.hp_pool.as_ref().map(Amount::mean));
            (note.typical_damage, note.best_per_round, reach, plan[id].worth, owner.map(|it| it.healing + it.temp_hp))
        };
        let rung = |&id: &MoveId| {
            let points =
                |spend: &Spend| if let Spend::Points(pool, amount) = *spend { Some((pool, amount)) } else { None };
            let spends = plan[id].spends.iter().find_map(points);
            Rung { id, spends, spends_more: plan[id].spends.len() > usize::from(spends.is_some()) }
        };
        let most = |of: &dyn Fn(MoveId) -> f32| ladder.iter().map(|&id| of(id)).fold(0.0, f32::max);
        let lasting = |of: fn(&Outlook) -> f32| {
            most(&|id| outlooks.row(id).iter().map(of).fold(0.0, f32::max) * reach_of(&plan[id], plan.seats.len()))
        };
        let (what, note) = (&plan[ladder[0]], &notes[ladder[0].index()]);
        let ceiling = most(&|id| notes[id.index()].ceiling);
        let is_bounded = ceiling.is_finite() && what.worth.is_none();
        Self {
            rungs: ladder.iter().map(rung).collect(),
            scales: gist(ladder[0]) != gist(ladder[ladder.len() - 1]),
            interests: Interest::ALL.iter().copied().filter(|interest| interest.takes(what, note)).collect(),
            staying_power: if what.needs_concentration {
                most(&|id| notes[id.index()].staying_power())
            } else {
                f32::INFINITY
            },
            promise: Promise {
                ceiling,
                price: ladder.iter().map(|id| notes[id.index()].price).fold(f32::MAX, f32::min),
                damage: if is_bounded { most(&|id| notes[id.index()].typical_damage) } else { f32::INFINITY },
                at_once: lasting(|it| it.lasting.at_once + it.temp_hp),
                per_round: lasting(|it| it.lasting.per_round),
            },
        }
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
        let promise = |dish: &Dish| notes[dish.rungs[0].id.index()].typical_damage;
        dishes.iter_mut().for_each(|dishes| dishes.sort_by(|one, other| promise(other).total_cmp(&promise(one))));
        let is_melee = |id: MoveId| {
            let what = &plan[id];
            what.aim.is_melee() && what.aim.filter.is_empty()
                || what.steps().any(|step| step.options.of(profile).iter().all(|&it| plan[it].aim.is_melee()))
        };
        let melee = actions().filter(|&id| plan[id].spends.is_empty() && plan[id].requires.is_empty() && is_melee(id));
        let is_staple = |&id: &MoveId| {
            let what = &plan[id];
            what.economy == Economy::Action
                && what.spends.is_empty()
                && what.requires.is_empty()
                && what.rule.is_none()
                && what.spell_level.is_none()
        };
        let mut all = dishes.iter().flatten().map(|dish| dish.rungs[0].id);
        Self {
            staple: all.next().filter(|id| is_staple(id) && all.next().is_none()),
            courses: Economy::ALL.iter().copied().filter(|economy| !dishes[economy.index()].is_empty()).collect(),
            dishes,
            guard_slots: (profile.kit.answering(Occasion::WouldBeHit).iter())
                .flat_map(|trigger| &trigger.ladder)
                .filter_map(|id| notes[id.index()].slot)
                .collect(),
            strategy: profile.strategy,
            noise: NOISE[usize::from(profile.strategy) - 1],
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
