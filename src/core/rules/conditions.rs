//! SRD 5.1, Conditions.

use crate::core::model::Condition::{self, *};
use crate::core::model::{Score, Set};

/// Adds the conditions that others bring with them.
pub fn with_implied(mut conditions: Set<Condition>) -> Set<Condition> {
    if conditions.intersects(Set::of([Paralyzed, Petrified, Stunned, Unconscious])) {
        conditions.insert(Incapacitated);
    }
    if conditions.contains(Unconscious) {
        conditions.insert(Prone);
    }
    conditions
}

pub fn cannot_move(conditions: Set<Condition>) -> bool {
    conditions.intersects(Set::of([Grappled, Restrained, Paralyzed, Petrified, Stunned, Unconscious]))
}

/// Whether the attack has advantage, and whether it has disadvantage.
pub fn attack_edges(attacker: Set<Condition>, target: Set<Condition>, close: bool) -> (bool, bool) {
    let helpless = target.intersects(Set::of([Blinded, Paralyzed, Petrified, Restrained, Stunned, Unconscious]));
    let hampered = attacker.intersects(Set::of([Blinded, Frightened, Poisoned, Prone, Restrained]));
    let prone = target.contains(Prone);
    (
        helpless || attacker.contains(Invisible) || prone && close,
        hampered || target.contains(Invisible) || prone && !close,
    )
}

/// A hit from within 5 feet is a critical hit.
pub fn is_defenceless(conditions: Set<Condition>) -> bool {
    conditions.intersects(Set::of([Paralyzed, Unconscious]))
}

pub fn fails_save(conditions: Set<Condition>, score: Score) -> bool {
    matches!(score, Score::Str | Score::Dex)
        && conditions.intersects(Set::of([Paralyzed, Petrified, Stunned, Unconscious]))
}

pub fn hampers_save(conditions: Set<Condition>, score: Score) -> bool {
    score == Score::Dex && conditions.contains(Restrained)
}

pub fn hampers_checks(conditions: Set<Condition>) -> bool {
    conditions.intersects(Set::of([Frightened, Poisoned]))
}

pub fn sees(watcher: Set<Condition>, watched: Set<Condition>) -> bool {
    !watcher.intersects(Set::of([Blinded, Unconscious])) && !watched.contains(Invisible)
}

/// SRD 5.1, Flying Movement: a flyer that is knocked prone or cannot move comes down.
pub fn grounds_a_flyer(conditions: Set<Condition>) -> bool {
    cannot_move(conditions) || conditions.contains(Prone)
}
