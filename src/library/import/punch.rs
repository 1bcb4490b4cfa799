//! Holds a monster's damage against its challenge rating, since a misread monster is often far off.

use crate::core::model::{Ability, Cost, Creature, Effect, Side};

/// So many times more or less than is usual.
const FAR_OFF: f32 = 3.0;
/// Below this the weakest monsters differ by a point or two, which means nothing.
const LEAST_GAP: f32 = 8.0;
/// A Multiattack may use an action that uses another.
const DEEPEST: u8 = 3;

/// Damage in a round, if every attack hits and every save fails.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Punch {
    pub dealt: f32,
    pub usual: f32,
}

impl Punch {
    /// `None` unless it is far off. Spells are not counted, so a caster is never too weak.
    pub fn if_far_off(monster: &Creature) -> Option<Self> {
        let Self { dealt, usual } = Self::of(monster);
        let casts = monster.casting.known().next().is_some() || monster.abilities.iter().any(|it| !it.casts.is_empty());
        let is_far_off = dealt > usual * FAR_OFF || dealt < usual / FAR_OFF && !casts;
        (monster.side == Side::Monsters && is_far_off && (dealt - usual).abs() >= LEAST_GAP)
            .then_some(Self { dealt, usual })
    }

    fn of(monster: &Creature) -> Self {
        let best = |share: &dyn Fn(&Cost) -> f32| {
            let dealt = |it: &Ability| it.cost.iter().map(share).sum::<f32>() * mean(&it.effects, monster, DEEPEST);
            ways(monster).filter(|it| it.on.is_none()).map(dealt).fold(0.0, f32::max)
        };
        let legendary = |cost: &Cost| match cost {
            Cost::Legendary(points) => f32::from(monster.legendary_actions / points.max(&1)),
            _ => 0.0,
        };
        let on_its_turn = [Cost::Action, Cost::Bonus].map(|time| best(&|cost| f32::from(*cost == time)));
        Self { dealt: on_its_turn.iter().sum::<f32>() + best(&legendary), usual: usual(monster.level) }
    }
}

fn usual(rating: f32) -> f32 {
    match rating {
        ..1.0 => 2.0 + 10.0 * rating,
        _ => 6.0 + 6.0 * rating,
    }
}

fn ways(monster: &Creature) -> impl Iterator<Item = &Ability> {
    monster.abilities.iter().flat_map(|ability| std::iter::once(ability).chain(&ability.parts))
}

fn mean(effects: &[Effect], monster: &Creature, depth: u8) -> f32 {
    let of = |effects: &[Effect]| mean(effects, monster, depth);
    let one = |effect: &Effect| match effect {
        Effect::Damage(damage) => damage.amount.literal().map_or(0.0, |amount| amount.mean()),
        Effect::Attack(attack) => of(&attack.hit),
        Effect::Save(save) => of(&save.fail),
        Effect::If { then, otherwise, .. } => of(then).max(of(otherwise)),
        Effect::Roll(roll) => {
            roll.table.iter().map(|row| of(&row.effects)).sum::<f32>() / roll.table.len().max(1) as f32
        }
        Effect::Use(step) if depth > 0 => {
            let is_any_attack =
                |it: &Ability| step.any_of.is_empty() && matches!(it.effects.first(), Some(Effect::Attack(_)));
            let used = ways(monster).filter(|it| step.any_of.contains(&it.name) || is_any_attack(it));
            let best = used.map(|it| mean(&it.effects, monster, depth - 1)).fold(0.0, f32::max);
            best * step.times.literal().map_or(1.0, |times| times.mean())
        }
        _ => 0.0,
    };
    effects.iter().map(one).fold(0.0, |sum, part| sum + part)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::{bundled_creature, bundled_monsters};

    #[test]
    fn a_monster_is_far_off_at_a_rating_that_is_not_its_own() {
        let giant = bundled_creature("Hill Giant").unwrap();
        let at = |level| Punch::if_far_off(&Creature { level, ..Creature::clone(giant) }).map(|it| it.dealt);
        assert_eq!([at(0.25), at(5.0), at(25.0)], [Some(37.0), None, Some(37.0)]);
    }

    #[test]
    fn few_bundled_monsters_are_far_off() {
        let odd = Vec::from_iter(bundled_monsters().filter(|it| Punch::if_far_off(it).is_some()).map(|it| &it.name));
        assert!(odd.len() * 20 < bundled_monsters().count(), "{odd:?}");
    }
}
