//! Fits the name of a status into a sentence.

use crate::core::fight::{Standing, StatusPlan};
use crate::core::model::{Condition, Set, Word};

/// These end as participles do.
const NOUNS: &str = "Blessing Healing Lightning Speed Warding Warning";
/// These say how a creature is, without ending in "ed" or "ing".
const ADJECTIVES: &str = "Asleep Berserk Cut Deaf Drowsy Ethereal Frozen Ghostly Hamstrung Held Icebound Invulnerable \
    Listless Mobile Open Overgrown Paranoid Proof Reckless Shaken Sluggish Unafraid Unseen";
/// What follows one of those in "Turning to stone", but not in "Leaping orb".
const LINKS: &str =
    "a against aloft aside away by down fast for from in numb of off on onto past the them to upon with";
/// "In fog", "Off balance".
const OPENERS: &str = "In Inside Just Off On Out Partly Without";

/// "prone", "marked", "held in its jaws". `None` for a name such as "Bless" or "Shield of Faith".
pub fn as_adjective(status: &str, is_condition: bool) -> Option<String> {
    if status == Condition::Exhaustion.name() {
        return Some("exhausted".to_owned());
    }
    let is_among = |words: &str, word: &str| words.split(' ').any(|it| it.eq_ignore_ascii_case(word));
    let mut words = status.split(' ');
    let first = words.next()?;
    let is_participle = ["ed", "ing"].iter().any(|ending| first.ends_with(ending)) && !is_among(NOUNS, first);
    let describes = (is_participle || is_among(ADJECTIVES, first)) && words.next().is_none_or(|it| is_among(LINKS, it));
    (is_condition || describes || is_among(OPENERS, first)).then(|| first.to_lowercase() + &status[first.len()..])
}

/// One that does nothing by itself only keeps count of something, whoever gave it.
pub fn is_unwelcome(status: &StatusPlan, is_from_a_foe: bool) -> bool {
    let does_something = Standing { endings: Set::EMPTY, ..status.standing } != Standing::NEUTRAL;
    !(status.standing.conditions - Set::of([Condition::Invisible])).is_empty() || is_from_a_foe && does_something
}
