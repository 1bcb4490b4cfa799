//! Traits that only explain the figures of a creature's other entries.

use std::sync::LazyLock;

use super::meaning::Meaning::Caveat;
use super::meaning::{Meaning, noted};
use crate::library::import::reader::words::{Rules, phrase, rule};

const ALL_MAGICAL: &str = "All its attacks count as magical.";

pub static RULES: Rules<Vec<Meaning>> = LazyLock::new(|| {
    vec![
        rule(
            "MY [weapon|{one: COLOUR}] attack (is|count as) (magical|made with magical [< SIGNED >] weapon) [and ... < included ... >] \
             [{one: while it is in COLOUR form}]",
            |found| noted(vec![Meaning::MagicalWeapons], found.has("one"), ALL_MAGICAL),
        ),
        rule(
            "(MY ac|ac of @) include its SCORE modifier|ME add [both] its SCORES modifier to its ac|ME has ac equal to 10 plus ... modifier $\
             |ME apply its SCORE modifier to all of its save ... $",
            |found| noted(vec![Meaning::Included], found.says("save"), "It has the saves that its stat block lists."),
        ),
        rule(
            "(MY [COLOUR] attack|any weapon wielded by ME) (deal|do) [extra] {amount: DICE} TYPE damage [to its normal weapon damage] $",
            |found| Some(vec![Meaning::InItsAttacks(found.formula("amount")?)]),
        ),
        rule("... < included (in ...|above|below) >|this bonus is (factored|included) (in|into) ... $", |found| {
            match found.words.mention(phrase!("(is|count as) magical")) {
                true => Some(vec![Meaning::MagicalWeapons, Caveat(ALL_MAGICAL)]),
                false => noted(vec![Meaning::Included], found.says("ally"), "Its allies gain nothing by it."),
            }
        }),
    ]
});
