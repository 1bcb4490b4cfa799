//! Calls for a saving throw, its branches, and what a success spares.

use std::sync::LazyLock;

use super::tree::{Affliction, Branch, Clause, Relief, SaveCall, Spared, Subject};
use super::whom;
use crate::core::model::{Condition, Score, Word};
use crate::library::import::reader::words::{Rules, Words, phrase, rule};

/// "DC 13 Dexterity saving throw".
fn call(words: &mut Words) -> Option<SaveCall> {
    let found = words.eat(phrase!(
        "[successful] [second|separate|another] (dc {dc: #} {of: SCORE} [or {or: SCORE}] (save|saving) [< ITS choice >]\
         |{of: SCORE} save (< dc {dc: #} >|[with] dc [of] {dc: #})) [against [this] (COLOUR|TYPE|effect)]"
    ))?;
    let afflictions = [("poison", Affliction::Poison), ("disease", Affliction::Disease)];
    let against = afflictions.into_iter().find_map(|(word, it)| found.says(word).then_some(it));
    Some(SaveCall { of: found.first("of")?, or: found.first::<Score>("or"), dc: found.number("dc")?, against })
}

/// The 2024 layout: "Dexterity Saving Throw: DC 13, each creature in a 15-foot Cone".
pub fn heading(words: &mut Words) -> Option<Vec<Clause>> {
    words.attempt(|words| {
        let found = words.eat(phrase!("{of: SCORE} save : dc {dc: #}|dc {dc: #} {of: SCORE} save :"))?;
        let save = Clause::Save(SaveCall::new(found.first("of")?, found.number("dc")?));
        let whom = found.words.start_with(phrase!("SCORE")).then(|| whom::read(words)).flatten();
        Some(whom.map(|whom| Clause::Subject(Subject::Those(whom))).into_iter().chain([save]).collect())
    })
}

/// "must succeed on a DC 13 Dexterity saving throw or".
pub fn demand(words: &mut Words) -> Option<Vec<Clause>> {
    words.attempt(|words| {
        words.eat(phrase!("(must|has to) (succeed|make|pass) [on|at]|make|that fail|fail"))?;
        let check = words.eat(phrase!("[successful] dc {dc: #} {of: SCORE} check {or: or}"));
        if let Some(found) = check {
            let save = Clause::Save(SaveCall::new(found.first("of")?, found.number("dc")?));
            return Some(vec![Clause::caveat("Its ability check is rolled as a save."), save]);
        }
        let save = Clause::Save(call(words)?);
        let timing = words.eat(phrase!("at {edge: EDGE} of [each of] ({mine: @ 's}|ITS) turn"));
        let timing = timing.map(|found| Clause::EachTurn { on: whom::turn_edge(&found), is_mine: found.has("mine") });
        words.skip(phrase!("[each round] (or [else]|to avoid)"));
        Some(timing.into_iter().chain([save]).collect())
    })
}

/// "@ can force it to make a save", "if the target fails a save".
pub fn forced(words: &mut Words) -> Option<Vec<Clause>> {
    words.attempt(|words| {
        let found = words.eat(phrase!("ME [can] force|if"))?;
        let whom = if words.skip(phrase!("it")) { Default::default() } else { whom::read(words)? };
        words.eat(if found.says("if") { phrase!("fail") } else { phrase!("to make") })?;
        let save = Clause::Save(call(words)?);
        words.skip(phrase!("or"));
        Some(vec![Clause::Subject(Subject::Those(whom)), save])
    })
}

/// "if it fails a DC 13 Strength save", after what comes of that.
pub fn afterthought(words: &mut Words) -> Option<Relief> {
    words.attempt(|words| words.eat(phrase!("if IT fail")).and_then(|_| sparing_all(words)))
}

fn sparing_all(words: &mut Words) -> Option<Relief> {
    Some(Relief { save: Some(call(words)?), spares_damage: true, spares: vec![Spared::TheRest], halves: None })
}

pub static BRANCHES: Rules<Branch> = LazyLock::new(|| {
    vec![
        rule("failure or success :", |_| Some(Branch::Either)),
        rule("failure by 5 or more :|if (IT fail [SAVE]|SAVE fail) by 5 or more", |_| Some(Branch::Botch)),
        rule("[first] failure :", |_| Some(Branch::FirstFailure)),
        rule("success :", |_| Some(Branch::FirstSuccess)),
        rule(
            "second failure :|on FAILURE|if (IT fail SAVE|[ITS] SAVE fail|it fail)\
             |([each|any] (creature|target)|those) that (fail SAVE|fail {bare: $|is|take|fall|has|gain})",
            |found| (!found.has("bare")).then_some(Branch::Failure),
        ),
        rule(
            "on SUCCESS|if (IT (succeed [on SAVE]|make SAVE [successfully]|[successfully] save)|[ITS] SAVE (succeed|is successful))\
             |once ITS SAVE is successful",
            |_| Some(Branch::Success),
        ),
    ]
});

/// "Those that fail", which is a subject as well as a branch.
pub fn those_who(words: &mut Words) -> Option<Branch> {
    words.attempt(|words| {
        let found = words.eat(phrase!(
            "([each|any] (creature|target)|those|anyone) ([that] succeed [on SAVE]|that [successfully] save [successfully]\
             |that make (successful save|save successfully)|{fails: that fail [SAVE]}) [against (this COLOUR|COLOUR)]"
        ))?;
        (!words.start_with(phrase!("[on] dc"))).then_some(if found.has("fails") { Branch::Failure } else { Branch::Success })
    })
}

/// "or half damage with a successful DC 13 save", "a successful DC 13 save halves the damage".
pub fn relief(words: &mut Words) -> Option<Relief> {
    let after_the_save = |words: &mut Words| {
        words.eat(phrase!("[making] successful|make [successful]|[IT|those] that (make|succeed on)"))?;
        let save = call(words);
        (save.is_some() || words.skip(phrase!("save"))).then_some(())?;
        Some(Relief { save, ..spared(words)? })
    };
    let before_the_save = |words: &mut Words| {
        let is_alternative = words.skip(phrase!("or [IT]"));
        let relief = spared(words)?;
        let is_on_success = words.skip(phrase!("(on|with) SUCCESS|if it succeed"));
        let save = words.attempt(|words| {
            words.eat(phrase!("with|on|by|if it (make|succeed on)|to target that make"))?;
            call(words)
        });
        (is_on_success || save.is_some() || !is_alternative).then_some(Relief { save, ..relief })
    };
    let unless =
        |words: &mut Words| words.eat(phrase!("unless it (make|succeed (on|at))")).and_then(|_| sparing_all(words));
    words.attempt(after_the_save).or_else(|| words.attempt(before_the_save)).or_else(|| words.attempt(unless))
}

fn spared(words: &mut Words) -> Option<Relief> {
    let mut relief = words.read(&SPARED)?;
    while let Some(more) = words.attempt(|words| words.eat(phrase!("[and] [IT]")).and_then(|_| words.read(&SPARED))) {
        relief.halves = relief.halves.or(more.halves);
        relief.spares_damage |= more.spares_damage;
        relief.spares.extend(more.spares);
    }
    Some(relief)
}

static SPARED: Rules<Relief> = LazyLock::new(|| {
    vec![
        rule(
            "[take] [only] [1] half [as much|that|of] [{types: TYPES}] [damage] [only]|halve [{types: TYPES}] damage\
             |reduce [{types: TYPES}] damage (by|to) half|[{types: TYPES} [and (bleed|bleeding)]] damage is halved",
            |found| Some(Relief { halves: Some(found.set("types")), ..Relief::default() }),
        ),
        rule("[take] no damage", |_| Some(Relief { spares_damage: true, ..Relief::default() })),
        rule("negate [this] effect|take no other effect", |found| {
            let spares_damage = found.says("negate");
            Some(Relief { spares_damage, spares: vec![Spared::TheRest], ..Relief::default() })
        }),
        rule(
            "(isn't|don't is|negate|prevent [IT from] [being]|avoid) \
             {what: ([AND|nor] [knocked] (CONDITION [condition]|exhaustion|pushed|pulled|COLOUR|SCORE loss) [away|back])+} [effect] [on that target]",
            |found| {
                let spared = |word: &str| match word {
                    "and" | "or" | "nor" | "knocked" | "condition" | "away" | "back" => None,
                    "pushed" | "pulled" | "flung" | "thrown" => Some(Spared::Shove),
                    _ => Some(condition_named(word).map_or(Spared::TheRest, Spared::Condition)),
                };
                let spares = found.part("what").tokens().iter().filter_map(|token| spared(&token.word)).collect();
                Some(Relief { spares, ..Relief::default() })
            },
        ),
    ]
});

/// "Blindness" as well as "blinded".
pub fn condition_named(word: &str) -> Option<Condition> {
    Condition::from_name(word).or(match word {
        "blindness" => Some(Condition::Blinded),
        "deafness" => Some(Condition::Deafened),
        "paralysis" => Some(Condition::Paralyzed),
        "poison" | "poisoning" => Some(Condition::Poisoned),
        "grapple" => Some(Condition::Grappled),
        "petrification" => Some(Condition::Petrified),
        "fear" => Some(Condition::Frightened),
        "charm" => Some(Condition::Charmed),
        _ => None,
    })
}
