//! Puts an ability's requirements into words.

use super::{Person, figures, join_with, listed};
use crate::core::model::{Check, Fact, Word};

pub fn describe_checks(checks: &[Check], user: Person) -> String {
    join_with(checks.iter().map(|check| describe_check(check, user)), "and")
}

fn describe_check(check: &Check, user: Person) -> String {
    let (they, their) = (user.pronoun(), user.possessive());
    match check {
        Check::Is(fact) => describe_fact(*fact, user),
        Check::Not(check) => match &**check {
            Check::Any(checks) => join_with(checks.iter().map(|it| negated(&describe_check(it, user))), "and"),
            Check::Has(name) => user.clause(&format!("lacks {name}")),
            check => negated(&describe_check(check, user)),
        },
        Check::Any(checks) => join_with(checks.iter().map(|check| describe_check(check, user)), "or"),
        Check::Has(name) => user.clause(&format!("has {name}")),
        Check::Positive(number) => format!("{} is above 0", number.text()),
        Check::Holds(name) => user.clause(&format!("is under {name}")),
        Check::HoldsFromTarget(name) => user.clause(&format!("is under the target's {name}")),
        Check::School(schools) => format!("the spell is of {}", listed(*schools, "or")),
        Check::AnyoneHolds(name) => format!("someone is under {their} {name}"),
        Check::PoolAtLeast(pool, least) => format!("{their} count of {pool} is {least} or more"),
        Check::WoundedThisTurn(least) => format!("the damage {they} took this turn is {least} or more"),
        Check::RollAtMost(face) => format!("the d20 is {face} or less"),
        Check::SpellLevelAtMost(level) => format!("the spell is of level {} or lower", level.text()),
        Check::TargetHpBelow(share) => {
            format!("the target is below {} of full hit points", figures::percent((*share).into()))
        }
        Check::TargetScoreAtMost(score, most) => format!("the target's {score} is {most} or less"),
        Check::TargetPoolAtLeast(pool, least) => format!("the target's count of {pool} is {least} or more"),
        Check::TargetImmuneTo(conditions) => format!("the target is immune to being {}", listed(*conditions, "or")),
        Check::TargetHasTrait(name) => format!("the target is one with {name}"),
        Check::HpBelow(share) => {
            user.clause(&format!("is below {} of {their} hit points", figures::percent((*share).into())))
        }
        Check::Tags(tags) => format!("that is a {} effect", Vec::from_iter(tags.iter().map(Word::name)).join(" ")),
        Check::Using(name) => user.clause(&format!("is using {name}")),
        Check::DamageType(kinds) => format!("the damage is {}", listed(*kinds, "or")),
        Check::DamageAtMost(most) => format!("the damage is {most} or less"),
        Check::Skill(skills) => format!("the check is of {}", listed(*skills, "or")),
        Check::SaveOf(scores) => format!("the save is of {}", listed(*scores, "or")),
        Check::TargetIs(kinds) => format!("the target is {}", listed(*kinds, "or")),
        Check::TargetSizeAtMost(size) => format!("the target is {size} or smaller"),
        Check::TargetCrAtMost(rating) => format!("the target is of CR {} or less", rating.text()),
        Check::TargetHpAtMost(hp) => format!("the target is at {} hit points or fewer", hp.text()),
        Check::TargetHas(conditions) => format!("the target is {}", listed(*conditions, "or")),
        Check::TargetHolds(name) => format!("the target is under {their} {name}"),
        Check::TargetHoldsFromAnyone(name) => format!("the target is under {name}"),
    }
}

fn describe_fact(fact: Fact, user: Person) -> String {
    let (them, their) = (user.pronoun(), user.possessive());
    match fact {
        Fact::Engaged => format!("an enemy is next to {them}"),
        Fact::MyTurn => format!("this is {their} turn"),
        Fact::Attacked => user.clause(&format!("has attacked with {their} action this turn")),
        Fact::UsedAction => user.clause(&format!("is past {their} action this turn")),
        Fact::TargetMarked => format!("the target is under {their} mark"),
        Fact::OneOnOne => format!("the target is the only enemy next to {them}"),
        // The name of any other fact about the user is "it" and a predicate.
        _ => fact.name().strip_prefix("it ").map_or_else(|| fact.to_string(), |predicate| user.clause(predicate)),
    }
}

fn negated(clause: &str) -> String {
    const DENIALS: [(&str, &str); 10] = [
        (" is ", " is not "),
        (" are ", " are not "),
        (" has a ", " has no "),
        (" have a ", " have no "),
        (" has advantage", " lacks advantage"),
        (" has disadvantage", " lacks disadvantage"),
        (" has not ", " has "),
        (" has ", " has not "),
        (" have ", " have not "),
        (" can ", " cannot "),
    ];
    let denial = DENIALS.iter().find(|(verb, _)| clause.contains(verb));
    denial.map_or_else(|| format!("this is untrue: {clause}"), |(verb, denied)| clause.replacen(verb, denied, 1))
}
