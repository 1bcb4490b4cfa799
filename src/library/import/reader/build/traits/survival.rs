//! Traits of regenerating, shrugging off harm, and reaching 0 hit points.

use std::sync::LazyLock;

use super::meaning::Meaning::{Caveat, Companion, Needs, Piece};
use super::meaning::{Meaning, always, feature, feature_with, sequel};
use crate::core::model::{Ability, Check, Cost, Effect, Fact, Occasion, Set, Status, Tag, Until};
use crate::library::import::reader::build::items::myself;
use crate::library::import::reader::grammar::tree::{apply, not, trigger};
use crate::library::import::reader::words::{Match, Rules, rule};

/// From Large to Small, as the books' oozes do.
const HALVINGS: u8 = 2;
const HALTED: &str = "Regeneration halted";

pub const ANY_SIZE: &str = "Whatever its size, it can be halved twice.";

/// Reads the groups named `types` and `least`.
pub fn splitting(found: &Match) -> Option<Ability> {
    let checks = vec![not(Check::TargetHpAtMost((found.number::<i32>("least")? - 1).into()))];
    let split = Effect::If { checks, then: vec![Effect::Split(HALVINGS)], otherwise: Vec::new() };
    Some(Ability { target: myself(), ..trigger(Occasion::Incoming, [Check::DamageType(found.set("types"))], [split]) })
}

fn halted_by(found: &Match) -> Option<Vec<Meaning>> {
    let halted = Status { name: HALTED.to_owned(), until: vec![Until::HolderTurnEnd], ..Status::default() };
    let seared = trigger(Occasion::Damaged, [Check::DamageType(found.set("types"))], [apply(halted)]);
    let seared = Ability { name: HALTED.to_owned(), target: myself(), ..seared };
    let holy = found.says("holy").then_some(Caveat("There is no holy water."));
    Some([Needs(not(Check::Holds(HALTED.to_owned()))), Companion(seared)].into_iter().chain(holy).collect())
}

pub static RULES: Rules<Vec<Meaning>> = LazyLock::new(|| {
    vec![
        rule("ME regain {amount: AMOUNT} hp at start of [each of] its turn [if it has at least 1 hp]", |found| {
            feature_with("Regeneration", "regeneration", found)
        }),
        rule(
            "if (ME|creature) take {types: TYPES} damage [or damage from holy water] this trait don't function (at start of|on) (MY|COLOUR 's) next turn\
             |this trait don't function if ME took {types: TYPES} damage since [end of] its (previous|last) turn",
            halted_by,
        ),
        rule("ME (die|is destroyed) [only] if it start its turn (with|at) 0 hp and [it] don't regenerate", |_| {
            let lingers = trigger(Occasion::WouldDrop, [], [Effect::Cancel]);
            let dies = trigger(Occasion::TurnStart, [not(Check::Is(Fact::AboveZero))], [Effect::Kill]);
            let dies = Companion(Ability { name: HALTED.to_owned(), ..dies });
            Some(vec![
                Meaning::EvenWhenDown,
                Companion(lingers),
                dies,
                Caveat("It counts as beaten once its whole side is down."),
            ])
        }),
        rule(
            "if damage reduce (ME|COLOUR) to 0 hp it [must] make constitution save (with dc of|< dc) 5 plus damage taken [>] \
             unless damage is radiant or from critical hit",
            |_| feature("Undead Fortitude"),
        ),
        rule("on SUCCESS (ME|COLOUR) drop to 1 hp instead", sequel),
        rule(
            "(if|when) ME (take {most: #} damage or fewer that would reduce it|is reduced|would drop) to 0 hp [but not killed outright] \
             it (is reduced|[can] drop) to 1 hp instead",
            |found| {
                let requires = Vec::from_iter(found.number("most").map(Check::DamageAtMost));
                Some(vec![Meaning::Limited, always(trigger(Occasion::WouldDrop, requires, [Effect::Succeed]))])
            },
        ),
        rule(
            "ME take no damage from first attack against it each round [{rest: and ignore any COLOUR effect of attack}]",
            |found| {
                let spared =
                    trigger(Occasion::Incoming, [Check::Tags(Set::of([Tag::Attack]))], [Effect::ScaleDamage(0.0)]);
                let caveat = if found.has("rest") {
                    "It is the first hit, whose other effects still count."
                } else {
                    "It is the first hit."
                };
                Some(vec![always(Ability { cost: vec![Cost::OncePerRound], ..spared }), Caveat(caveat)])
            },
        ),
        rule("(ME is|(SCENE|@)+ make it) immune to ranged weapon attack [except for those from siege weapon]", |_| {
            Some(vec![Piece(trigger(
                Occasion::Attacked,
                [Check::Tags(Set::of([Tag::Ranged, Tag::Weapon]))],
                [Effect::Cancel],
            ))])
        }),
        rule(
            "(when|if) ME (is subjected to|would take) {types: TYPES} damage it [take no damage and] [instead] regain [number of] hp \
             equal to [TYPE] damage [dealt] [instead]",
            |found| {
                let types = found.set("types");
                Some(vec![Piece(trigger(Occasion::Incoming, [Check::DamageType(types)], [Effect::Absorb(types)]))])
            },
        ),
        rule(
            "when (ME|COLOUR) [that is SIZE or larger] (is subjected to|take) {types: TYPES} damage it split into 2 [new (COLOUR|@)] \
             if it has at least {least: #} hp",
            |found| Some(vec![always(splitting(found)?), Caveat(ANY_SIZE)]),
        ),
        rule("[each] new (COLOUR|@|KIND) (has hp equal to half|is 1 size smaller) ... $", sequel),
        rule("(if|when) attack would reduce MY hp to 0 (COLOUR|LINK|TYPE)+ hp is reduced to 1 instead", |_| {
            let by_an_attack = [Check::Tags(Set::of([Tag::Attack]))];
            Some(vec![Meaning::Limited, always(trigger(Occasion::WouldDrop, by_an_attack, [Effect::Succeed]))])
        }),
        rule(
            "ME [(COLOUR|into|and)+] (is destroyed|dissipate [into COLOUR]) (when it (gain|take)|on) critical hit",
            |_| {
                let shattered = trigger(Occasion::Damaged, [Check::Is(Fact::Critical)], [Effect::Kill]);
                Some(vec![Piece(Ability { target: myself(), ..shattered })])
            },
        ),
    ]
});
