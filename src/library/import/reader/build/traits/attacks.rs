//! Traits that make attacks likelier to hit, or harder.

use std::sync::LazyLock;

use super::meaning::Meaning::{Caveat, Piece};
use super::meaning::{Meaning, feature, feature_with, noted};
use crate::core::model::{Ability, Check, Cost, Damage, Effect, Fact, Modifier, Occasion, Set, Tag};
use crate::library::import::reader::grammar::provisos::ALLY_IS_NEAR;
use crate::library::import::reader::grammar::tree::trigger;
use crate::library::import::reader::words::{Rules, phrase, rule};

pub static RULES: Rules<Vec<Meaning>> = LazyLock::new(|| {
    vec![
        rule(
            "ME has advantage on [its] attack [roll] [against (creature|target)] if at least 1 of MY ally is within 5 feet of IT \
             and ally ((isn't|don't has) incapacitated [condition]|is capable of attacking)\
             |ME has advantage on attack roll when its target is adjacent to at least 1 other (@|COLOUR) that is capable of attacking",
            |_| feature("Pack Tactics"),
        ),
        rule(
            "at start of its turn ME can gain advantage on [all] melee [weapon] attack [roll] [it make] during that turn \
             but attack roll against it has advantage until start of its next turn",
            |_| feature("Reckless Attack"),
        ),
        rule(
            "[once per turn] ME [can] (deal|do) extra {amount: DICE} damage {with: ...} advantage [on [attack] roll] or (when|if) IT is within 5 feet of \
             ... that isn't incapacitated and (ME|COLOUR+) don't has disadvantage on [attack] roll",
            |found| {
                let names_one = found.part("with").mention(phrase!("with COLOUR attack")) && !found.says("weapon");
                noted(feature_with("Sneak Attack", "sneak_damage", found)?, names_one, "Any of its weapons will do.")
            },
        ),
        rule(
            "once per turn ME [can] deal extra {amount: DICE} damage to creature it hit with weapon attack if IT is within 5 feet of \
             ally of ME that isn't incapacitated",
            |found| {
                let extra = Effect::AddDamage(Damage { amount: found.formula("amount")?, kind: None, flat: false });
                let hit = trigger(
                    Occasion::Hit,
                    [Check::Tags(Set::of([Tag::Weapon])), Check::Is(Fact::AllyNearTarget)],
                    [extra],
                );
                Some(vec![Piece(Ability { cost: vec![Cost::OncePerTurn], ..hit }), Caveat(ALLY_IS_NEAR)])
            },
        ),
        rule("any hit ME score against surprised creature is critical hit", |_| {
            Some(vec![Piece(trigger(Occasion::Attack, [Check::Is(Fact::TargetSurprised)], [Effect::Critical]))])
        }),
        rule(
            "[all] {types: TYPES} damage dealt by ME ignore [TYPE] resistance [to TYPE damage] [but not TYPE immunity]",
            |found| Some(vec![Meaning::Modifier(Modifier::IgnoresResistance(found.set("types")))]),
        ),
        rule(
            "ME that hit with its COLOUR attack against creature that hasn't acted yet in this combat score critical hit",
            |_| {
                let early = trigger(Occasion::Attack, [Check::Is(Fact::TargetYetToAct)], [Effect::Critical]);
                Some(vec![Piece(early), Caveat("Any of its attacks will do.")])
            },
        ),
    ]
});
