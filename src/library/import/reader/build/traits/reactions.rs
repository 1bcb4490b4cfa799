//! Reactions, and traits that allow more of them.

use std::sync::LazyLock;

use super::meaning::Meaning::{Caveat, Needs, Piece};
use super::meaning::{Meaning, always, feature, feature_with, quality, sequel};
use crate::core::model::{Ability, Check, Cost, Effect, Occasion, Quality, Use, Whose};
use crate::library::import::reader::build::items::myself;
use crate::library::import::reader::grammar::tree::{not, trigger};
use crate::library::import::reader::words::{Rules, rule};

pub static RULES: Rules<Vec<Meaning>> = LazyLock::new(|| {
    vec![
        rule("ME can make opportunity attack against (enemy|creature) that disengage", |_| {
            quality(Quality::IgnoresDisengage)
        }),
        rule(
            "ME can take ([1] reaction on each turn [(in|of) combat]|{any: any number of reaction in round but it can react only once to each trigger})",
            |found| {
                let renewal = Ability {
                    quiet: true,
                    target: myself(),
                    ..trigger(Occasion::TurnStart, [], [Effect::RegainReaction])
                };
                let caveat = found.has("any").then_some(Caveat("It reacts once in a turn."));
                Some(
                    [Whose::Enemy, Whose::Ally]
                        .map(|by| Piece(Ability { by, ..renewal.clone() }))
                        .into_iter()
                        .chain(caveat)
                        .collect(),
                )
            },
        ),
        rule(
            "ME (add {amount: #|SIGNED} to its ac|(raise|increase) its ac by {amount: #}) against [1] melee attack [that would hit it]",
            |found| feature_with("Parry", "parry", found),
        ),
        rule(
            "[to do so] ME must ([is able to] see attacker [and [must] is wielding [melee] weapon]|is wielding (melee weapon|shield) to use this reaction)",
            sequel,
        ),
        rule("ME halve damage [that] it take from attack that hit it", |_| feature("Uncanny Dodge")),
        rule("ME [can] impose disadvantage on attack roll [made] against ally within 5 feet [of ME]", |_| {
            feature("Protection")
        }),
        rule("ME can make opportunity attack when creature enter its reach", |_| {
            let strike = Effect::Use(Use { melee: true, ..Use::new(Vec::new(), 1.into()) });
            Some(vec![always(Ability { cost: vec![Cost::Reaction], ..trigger(Occasion::Approached, [], [strike]) })])
        }),
        rule(
            "creature [within FEET of @] provoke opportunity attack [from ME] even if it take disengage action [before leaving its reach]",
            |_| quality(Quality::IgnoresDisengage),
        ),
        rule("ME can reduce damage it take from 1 source (by {amount: AMOUNT} [point]|to 0)", |found| {
            let less = found.formula("amount").map_or(Effect::ScaleDamage(0.0), Effect::ReduceDamage);
            Some(vec![Meaning::Reaction, always(trigger(Occasion::Incoming, [], [less]))])
        }),
        rule(
            "this reduction can't is applied to {types: TYPES} damage|{types: TYPES} damage can only is reduced by half",
            |found| {
                let other = Needs(not(Check::DamageType(found.set("types"))));
                Some(vec![
                    Meaning::Reaction,
                    other,
                    Caveat("It does nothing against a blow that has any damage of that type."),
                ])
            },
        ),
    ]
});
