//! Traits of light, darkness and water.

use std::sync::LazyLock;

use super::meaning::Meaning::{Caveat, Piece};
use super::meaning::{Meaning, noted, quality};
use crate::core::model::{Ability, Check, Damage, Effect, Fact, Occasion, Quality};
use crate::library::import::reader::build::items::myself;
use crate::library::import::reader::grammar::tree::trigger;
use crate::library::import::reader::words::{Rules, rule};

pub static RULES: Rules<Vec<Meaning>> = LazyLock::new(|| {
    vec![
        rule(
            "[magical] darkness don't (impede|impair) MY darkvision|MY darkvision function in magical darkness",
            |_| quality(Quality::SeesInMagicalDarkness),
        ),
        rule(
            "for each FEET ME move (in|while touching) water or for each gallon of water splashed on it it take {amount: AMOUNT} {kind: TYPE} damage\
             |ME take {amount: AMOUNT} {kind: TYPE} damage for each FEET ME move in water or for each gallon of water splashed on it",
            |found| {
                let soaked = Effect::Damage(Damage::new(found.formula("amount")?, found.first("kind")?));
                let soaked = Ability {
                    target: myself(),
                    ..trigger(Occasion::TurnStart, [Check::Is(Fact::Underwater)], [soaked])
                };
                Some(vec![Piece(soaked), Caveat("It takes this once a turn, and only in a fight under water.")])
            },
        ),
        rule("ME shed bright light in FEET radius and dim light (for|in) extra FEET", |_| {
            noted(quality(Quality::ShedsLight)?, true, "Its light is taken to reach the whole fight.")
        }),
        rule("ME has disadvantage on ... and on attack roll while it ... in [direct] sunlight $", |_| {
            Some(vec![Piece(trigger(Occasion::Attack, [Check::Is(Fact::InSunlight)], [Effect::Disadvantage]))])
        }),
        rule(
            "ME in [complete] darkness is [considered] invisible to creature that rely on [normal vision or] darkvision",
            |_| {
                let in_the_dark = |on, effect| Piece(trigger(on, [Check::Is(Fact::InDarkness)], [effect]));
                let caveat = Caveat("It counts for attack rolls, whatever the other's senses.");
                Some(vec![
                    in_the_dark(Occasion::Attack, Effect::Advantage),
                    in_the_dark(Occasion::Attacked, Effect::Disadvantage),
                    caveat,
                ])
            },
        ),
    ]
});
