//! What follows "if", "while" and "unless".

use std::sync::LazyLock;

use super::tree::{GRAPPLED, Proviso, Whom, not};
use super::whom;
use crate::core::model::{Check, Fact};
use crate::library::import::reader::words::{Rules, Words, phrase, rule};

pub const CHARGES: &str = "It charges at first contact and whenever it crosses a line.";
pub const ALLY_IS_NEAR: &str = "An ally is next to the target when it has engaged it.";

/// A whole clause, with its "if".
pub fn read(words: &mut Words) -> Option<Proviso> {
    words.attempt(|words| {
        if words.skip(phrase!("unless")) {
            return words.read(&EXCEPTIONS);
        }
        if let Some(proviso) = words.read(&ADVERBS) {
            return Some(proviso);
        }
        words.eat(phrase!("if|while|when|provided [that]|(as|so) long as"))?;
        let mut proviso = one(words)?;
        while let Some(more) = words.attempt(|words| words.eat(phrase!("and")).and_then(|_| one(words))) {
            proviso = proviso.and(more);
        }
        Some(proviso)
    })
}

fn one(words: &mut Words) -> Option<Proviso> {
    words.read(&STATEMENTS).or_else(|| {
        words.attempt(|words| {
            words.eat(phrase!("IT is"))?;
            whom::description(words).and_then(as_proviso)
        })
    })
}

/// For a description that only narrows down whoever is meant already.
pub fn as_proviso(whom: Whom) -> Option<Proviso> {
    match (&whom.moment, whom.place.area, whom.place.within) {
        (None, None, None) => Some(whom.proviso),
        (None, None, Some(..=5)) => Some(whom.proviso.and(Proviso::from_close_by(false))),
        _ => None,
    }
}

fn own(fact: Fact) -> Option<Proviso> {
    Some(Proviso::own(Check::Is(fact)))
}

fn at_home() -> Option<Proviso> {
    Some(Proviso::default().noted("It is always fought in the surroundings that this needs."))
}

fn able() -> Option<Proviso> {
    Some(own(Fact::Conscious)?.noted("Only unconsciousness stops it, and not being incapacitated."))
}

static EXCEPTIONS: Rules<Proviso> = LazyLock::new(|| {
    vec![
        rule("ME (is|has) incapacitated [condition]", |_| able()),
        rule("it gain magical healing", |_| Some(Proviso::default().noted("Healing does not stop it."))),
        rule("IT is {kinds: KINDS}", |found| Some(Proviso::target(not(Check::TargetIs(found.set("kinds")))))),
    ]
});

/// Those that need no "if".
static ADVERBS: Rules<Proviso> = LazyLock::new(|| {
    vec![
        rule("(during|in|on) (MY first turn|first round) [of [each] combat]", |_| {
            Some(
                Proviso::target(Check::Is(Fact::TargetYetToAct))
                    .noted("It counts while the target has not had a turn."),
            )
        }),
        rule("on critical hit", |_| own(Fact::Critical)),
        rule("in [area of] dim light or darkness", |_| own(Fact::InShadow)),
        rule("in [direct] sunlight", |_| own(Fact::InSunlight)),
        rule("in (COLOUR|or)+ (environment|surrounding|terrain)", |_| at_home()),
        rule("in complete darkness", |_| own(Fact::InDarkness)),
        rule("in bright light", |_| Some(Proviso::own(not(Check::Is(Fact::InShadow))))),
        rule("once reduced to half [of] its hp or fewer", |_| own(Fact::Bloodied)),
    ]
});

static STATEMENTS: Rules<Proviso> = LazyLock::new(|| {
    vec![
        rule(
            "[@ is] bloodied|ME has (half [of] its hp or fewer|half or fewer [of its] hp|half its hp [maximum] or fewer)",
            |_| own(Fact::Bloodied),
        ),
        rule("attack [roll] has advantage|ME has advantage on [its] attack roll", |_| own(Fact::Advantage)),
        rule("(ME|attack) (score|scored|is) critical hit [with this attack]", |_| own(Fact::Critical)),
        rule("[ME is] in [direct] sunlight", |_| own(Fact::InSunlight)),
        rule("ME isn't in sunlight [{water: or running water}]", |found| {
            let caveats = Vec::from_iter(found.has("water").then_some("There is no running water."));
            Some(Proviso { caveats, ..Proviso::own(not(Check::Is(Fact::InSunlight))) })
        }),
        rule("[ME is] in [area of] (dim light or darkness|darkness or dim light)", |_| own(Fact::InShadow)),
        rule("[ME is] in [complete] darkness", |_| own(Fact::InDarkness)),
        rule("[ME is] in bright light", |_| Some(Proviso::own(not(Check::Is(Fact::InShadow))))),
        rule("[ME is] (underwater|in water)", |_| own(Fact::Underwater)),
        rule("both it and its enemy is in water", |_| own(Fact::Underwater)),
        rule(
            "[[ME] is] [up] (in|within) [its] [(COLOUR|or)+] (environment|surrounding|terrain|forest|jungle|tree)\
             |temperature is below freezing",
            |_| at_home(),
        ),
        rule("[@ is] flying", |_| own(Fact::Airborne)),
        rule("IT don't has all its hp", |_| Some(Proviso::target(Check::TargetHpBelow(1.0)))),
        rule("[it is] sharing its space with another (@|COLOUR) that isn't incapacitated", |_| {
            Some(
                Proviso::target(Check::Is(Fact::AllyNearTarget))
                    .noted("It counts whenever an ally has engaged the target."),
            )
        }),
        rule("(at least 1 of MY ally|ally [of ME]) is within 5 feet of IT [and ally isn't incapacitated]", |_| {
            Some(Proviso::target(Check::Is(Fact::AllyNearTarget)).noted(ALLY_IS_NEAR))
        }),
        rule("ME has at least 1 hp", |_| own(Fact::AboveZero)),
        rule("(@|it) (isn't|don't has) incapacitated [condition]", |_| able()),
        rule("[@] can see IT", |_| Some(Proviso::target(Check::Is(Fact::Sees)))),
        rule("(ME (move|moved)|moving) [at least] # [plus] feet [toward IT] [before hit]", |_| {
            Some(own(Fact::Charging)?.noted(CHARGES))
        }),
        rule("ME (isn't (grappling|constricting) [another] creature|don't has [another] creature grappled)", |_| {
            Some(Proviso::own(not(Check::AnyoneHolds(GRAPPLED.to_owned()))))
        }),
        rule("ME (is grappling (creature|target)|has [at least 1] (creature|target) grappled)", |_| {
            Some(Proviso::own(Check::AnyoneHolds(GRAPPLED.to_owned())))
        }),
        rule(
            "(both|2) [of [MY]] [COLOUR+] [attack] (hit|strike) [same|1] [{size: SIZE} or smaller] [IT] \
             [(in|on) [1|same] turn]|IT is hit by this attack twice in [same|1] (turn|round) [< ... >]\
             |ME hit [1] IT with both [COLOUR+] attack [in same turn]",
            |found| {
                let target = Vec::from_iter(found.first("size").map(Check::TargetSizeAtMost));
                let caveats = Vec::from_iter(found.says("round").then_some("Only its own hits in one turn count."));
                Some(Proviso { is_second_hit: true, target, caveats, ..Proviso::default() })
            },
        ),
        rule("[this|that] attack hit|IT is hit|hit", |_| Some(Proviso::default())),
        rule("IT has {most: #} (hp or fewer|or fewer hp)", |found| {
            Some(Proviso::target(Check::TargetHpAtMost(found.formula("most")?)))
        }),
        rule("IT (has|is knocked) {state: CONDITION} [condition]", |found| {
            Some(Proviso::target(Check::TargetHas(found.set("state"))))
        }),
        rule("IT isn't ({state: CONDITIONS}|{kinds: KINDS})", |found| {
            let check = if found.has("state") {
                Check::TargetHas(found.set("state"))
            } else {
                Check::TargetIs(found.set("kinds"))
            };
            Some(Proviso::target(not(check)))
        }),
        rule("IT can (see or hear|see|hear) @", |found| Some(Proviso::target(whom::perceives(found)))),
        rule(
            "([this|TYPE] [damage]|this attack) reduce IT to 0 hp|IT is reduced to 0 hp by this (attack|damage)",
            |_| {
                let down = Proviso::target(Check::Is(Fact::TargetDown));
                Some(down.noted("Whoever is at 0 hit points afterwards counts as dropped by it."))
            },
        ),
        rule("[IT] (don't|hasn't) has (one|THING wound)", |_| Some(Proviso::default())),
    ]
});
