//! Where an imported creature stands, and how well it picks its targets.

use crate::core::model::{Ability, Cost, Creature, Effect, Line, Score, Word};

/// Those who do more harm from afar keep their distance.
pub fn line(creature: &Creature) -> Line {
    let best = |ranged: bool| {
        let attacks = creature.abilities.iter().filter(|ability| ability.target.range.is_some() == ranged);
        let at_will = attacks.filter(|ability| ability.cost == [Cost::Action]);
        at_will.map(plain_hit).fold(0.0, f32::max)
    };
    let has_multiattack = creature.abilities.iter().any(|it| matches!(it.effects.first(), Some(Effect::Use(_))));
    let is_frail = creature.scores.0[Score::Str.index()] < 14;
    let casts = creature.casting.slots != [0; 9] || creature.casting.known().next().is_some() && best(false) == 0.0;
    match () {
        () if is_frail && casts => Line::Back,
        () if best(true) > 2.0 * best(false) => Line::Back,
        () if is_frail && best(true) > best(false) || casts && !has_multiattack => Line::Middle,
        () => Line::Front,
    }
}

/// The mean damage of an attack, or 0 for anything else.
fn plain_hit(ability: &Ability) -> f32 {
    let Some(Effect::Attack(attack)) = ability.effects.first() else { return 0.0 };
    attack.plain_damage().filter_map(|damage| damage.amount.literal().ok()).map(|amount| amount.mean()).sum()
}

/// Wits set how well it picks its targets. From 6 it finishes off the dying, which takes a keen mind.
pub fn strategy(creature: &Creature) -> u8 {
    match creature.scores.0[Score::Int.index()] {
        0..=1 => 1,
        2..=3 => 2,
        4..=7 => 3,
        8..=9 => 4,
        10..=13 => 5,
        14..=15 => 6,
        16..=19 => 7,
        20.. => 8,
    }
}
