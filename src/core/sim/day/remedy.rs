//! The healing that heroes can do between fights.

use crate::core::fight::{Move, Op, Plan, Profile, Spend, Test, Tweak};
use crate::core::model::{Tag, Who};

/// A way to heal that needs no fight.
pub struct Remedy {
    /// Its place among the healer's pools.
    pub stock: usize,
    pub cost: u16,
    pub heals: f32,
    pub heals_others: bool,
    /// The share of its hit points that a patient must be under.
    pub only_below: f32,
}

impl Remedy {
    pub fn of(what: &Move, plan: &Plan, profile: &Profile) -> Option<Self> {
        let (pool, cost, heals) = match (what.ops.first()?, &*what.spends) {
            (Op::Heal(amount), &[Spend::Points(pool, cost)]) => {
                (pool, cost, amount.mean() + boost(what, plan, profile))
            }
            (&Op::HealFrom(pool), []) => (pool, 1, 1.0),
            _ => return None,
        };
        let stock = profile.pools.iter().position(|&own| own == pool)?;
        let is_usable = what.requires.is_empty() && cost > 0 && heals > 0.0;
        let limits = what
            .aim
            .filter
            .iter()
            .filter_map(|test| if let &Test::TargetHpBelow(share) = test { Some(share) } else { None });
        let (heals_others, only_below) = (what.aim.who == Who::Ally, limits.fold(1.0, f32::min));
        is_usable.then_some(Self { stock, cost, heals, heals_others, only_below })
    }
}

/// What a healer's features add to a healing spell.
fn boost(what: &Move, plan: &Plan, profile: &Profile) -> f32 {
    let Some(level) = what.spell_level else { return 0.0 };
    let is_about_healing = |test: &Test| matches!(test, Test::Tags(tags) if tags.contains(Tag::Healing));
    let triggers = profile.moveset.triggers().map(|trigger| &plan[trigger.castings[0]]);
    let ops = triggers.filter(|it| it.requires.iter().any(is_about_healing)).flat_map(|it| &it.ops);
    let added = |op: &Op| match op {
        Op::Tweak(Tweak::Boost { amount, per_level }) => amount.mean() + per_level * f32::from(level),
        _ => 0.0,
    };
    ops.map(added).sum()
}
