//! How long a status lasts, and the ways out of it.

use std::sync::LazyLock;

use super::tree::{Branch, Clause};
use super::whom::turn_edge;
use crate::core::model::{Occasion, Until, limits};
use crate::library::import::reader::words::{Match, Rules, phrase, rule};

const ROUNDS_A_MINUTE: f32 = 10.0;
pub const ANY_NUMBER: &str = "It can hold any number of creatures.";
const ALONE: &str = "Only the victim tries to break free, and only with a check.";

fn until(ending: Until) -> Option<Vec<Clause>> {
    Some(vec![Clause::Until(vec![ending])])
}

fn roughly(ending: Until, caveat: &str) -> Option<Vec<Clause>> {
    Some(vec![Clause::Until(vec![ending]), Clause::caveat(caveat)])
}

fn whole_fight() -> Option<Vec<Clause>> {
    until(Until::Rounds(limits::ROUNDS))
}

fn span_of_time(found: &Match) -> Option<Vec<Clause>> {
    let count = found.formula("count").unwrap_or_else(|| 1.into());
    let mean = count.literal().ok()?.mean();
    let rounds = match (found.says("round"), found.says("minute")) {
        (true, false) => mean,
        (_, true) => mean * ROUNDS_A_MINUTE,
        _ => return whole_fight(),
    };
    let rounds = rounds.round().clamp(1.0, limits::ROUNDS.into()) as u16;
    match count.text().contains('d') {
        true => roughly(Until::Rounds(rounds), &format!("What lasts a rolled time always lasts {rounds} rounds.")),
        false => until(Until::Rounds(rounds)),
    }
}

fn escape(found: &Match) -> Option<Vec<Clause>> {
    let escape = Until::Escape(found.formula("dc")?);
    if found.says("another") { roughly(escape, ALONE) } else { until(escape) }
}

pub static DURATIONS: Rules<Vec<Clause>> = LazyLock::new(|| {
    vec![
        rule("(for [up to|next]|last) [{count: AMOUNT}] [full] (round|minute|hour|day|week)", span_of_time),
        rule("(until|before) {edge: EDGE} of ({mine: @ 's}|ITS) next turn", |found| {
            until(match (found.has("mine"), turn_edge(found)) {
                (true, Occasion::TurnStart) => Until::SourceTurnStart,
                (true, _) => Until::SourceTurnEnd,
                (false, Occasion::TurnStart) => Until::HolderTurnStart,
                (false, _) => Until::HolderTurnEnd,
            })
        }),
        rule("(until|before) end of [this|its|current] turn", |_| until(Until::ThisTurnEnd)),
        rule("until initiative count 20 on (next|following) round", |_| until(Until::Rounds(1))),
        rule("< escape dc {dc: #} > [{limbs: from (# of #|both [of @ 's]|all #) THING}]", |found| {
            let limbs = found.has("limbs").then(|| Clause::caveat(ANY_NUMBER));
            Some(escape(found)?.into_iter().chain(limbs).collect())
        }),
        rule("[or] until IT take [any] damage", |_| until(Until::Damaged)),
        rule(
            "[or] until @ (die|is (destroyed|killed)) [or [until it] is on different plane of existence (from|than) IT]",
            |_| until(Until::SourceGone),
        ),
        rule(
            "[or] until MY concentration (end|is broken) [on (it|this effect)] [up to # (minute|hour)] [< as if concentrating on spell >]",
            |_| until(Until::Concentration),
        ),
        rule("until THING is destroyed < ac {dc: #} ... >", |found| {
            roughly(
                Until::Escape(found.formula("dc")?),
                "Breaking free is played as a check against the AC of what holds it.",
            )
        }),
        rule(
            "[or] until (IT (finish|complete|take) [short or] [long|short] rest|(COLOUR|it) is (cured|reversed))",
            |_| whole_fight(),
        ),
        rule("[or] until it choose to end [this] effect as bonus action", |_| Some(vec![Clause::Nothing])),
        rule("even after regaining hp", |_| Some(vec![Clause::Nothing])),
    ]
});

/// They follow a subject.
pub static WAYS_OUT: Rules<Vec<Clause>> = LazyLock::new(|| {
    vec![
        rule(
            "[can|must] repeat SAVE [each round] (at {edge: EDGE} of [each of] ITS [{next: next}] turn|on each of its turn) \
             [if it is still CONDITION]",
            |found| Some(vec![Clause::Repeat { on: turn_edge(found), is_once: found.has("next") }]),
        ),
        rule("[can] repeat SAVE (when|each time) it take damage [as well as after ... @]", |_| {
            Some(vec![Clause::Repeat { on: Occasion::Damaged, is_once: false }])
        }),
        rule("(at that point|when) it repeat SAVE", |_| {
            Some(vec![Clause::Repeat { on: Occasion::TurnEnd, is_once: true }])
        }),
        rule("wake [up] (if|when) it take [any] damage", |_| Some(vec![Clause::Wakes])),
        rule(
            "can [try to] [escape|(free|pull) (itself|it|IT|free) [[<] or another creature [>]] [from THING]] [by] (use|take) [its] action \
             (to make|and make|and succeed on) [successful] dc {dc: #} (SKILL|SCORES) check\
             |can make dc {dc: #} (SKILL|SCORES) check [as action] [COLOUR+ on success]",
            escape,
        ),
    ]
});

/// Sentences of their own.
pub static ENDINGS: Rules<Vec<Clause>> = LazyLock::new(|| {
    vec![
        rule(
            "(ending|to end) [this] [CONDITION|COLOUR] [effect|condition|stun] [on itself] [early] [(on|with) SUCCESS]\
             |successful save end [this] [CONDITION|COLOUR] [effect|condition] [on (itself|IT)] [early]\
             |success end effect [on itself]|it wake up if it make save successfully",
            |_| Some(vec![Clause::Ends]),
        ),
        rule("[this] (effect|COLOUR) end [on (IT|itself)] [early] ({success: on SUCCESS}|$)", |found| {
            Some(Vec::from_iter(
                found.has("success").then_some(Clause::Branch(Branch::Success)).into_iter().chain([Clause::Ends]),
            ))
        }),
        rule("when (IT|CONDITION (creature|target)) take damage IT [can] repeat SAVE", |_| {
            Some(vec![Clause::Repeat { on: Occasion::Damaged, is_once: false }])
        }),
        rule("at {edge: EDGE} of each of its turn IT [can] repeat SAVE", |found| {
            Some(vec![Clause::Repeat { on: turn_edge(found), is_once: false }])
        }),
        rule(
            "each time @ or MY companion (do anything harmful to|cause) ... IT [can] repeat SAVE\
             |IT [can] repeat SAVE each time @ or MY companion do anything harmful to it",
            |_| {
                Some(vec![
                    Clause::caveat("Any damage allows another save."),
                    Clause::Repeat { on: Occasion::Damaged, is_once: false },
                ])
            },
        ),
        rule(
            "... (action (to make|and make|and succeed on|to try to COLOUR @ doing so by succeed on)|by succeed on) [successful] dc {dc: #} \
             (SKILL|SCORES) (check|save) [(to|or by|ending) ...] $",
            |found| {
                let is_a_way_out = found.words.mention(phrase!("escape|free|freed|restraint|pull creature out"));
                let is_more = found.words.mention(phrase!("DICE|must make|must succeed"));
                roughly(Until::Escape(found.formula("dc")?), ALONE).filter(|_| is_a_way_out && !is_more)
            },
        ),
        rule("wound close after 1 minute after ... dc # SKILL check $", |_| {
            roughly(Until::Rounds(ROUNDS_A_MINUTE as u16), "Nothing closes the wound sooner.")
        }),
        rule("after 1 minute it succeed automatically", |_| until(Until::Rounds(ROUNDS_A_MINUTE as u16))),
        rule("([this] effect|that) end [early] [for IT] if (IT|CONDITION (creature|target)) take [any] damage", |_| {
            Some(vec![Clause::Wakes])
        }),
        rule("this effect end if @ is incapacitated", |_| until(Until::SourceIncapacitated)),
        rule(
            "[or] [if|until] (another creature|someone|creature) [within 5 feet of it] [can] (take|use) [its] action to (shake|wake) IT [unconscious|awake]",
            |_| Some(vec![Clause::caveat("Nobody wakes a sleeper.")]),
        ),
        rule(
            "[if ITS SAVE is successful or effect end for it IT|if IT succeed on SAVE or effect end for it IT] \
             is (immune to ... for [next] # hour|permanently immune to ... $)",
            |found| {
                let saved = found.says("if").then_some(Clause::Branch(Branch::Success));
                Some(saved.into_iter().chain([immune(found, found.says("if"))]).collect())
            },
        ),
        rule("can't is affected by ... (again|for [next] # hour) [for # hour]", |found| {
            Some(vec![immune(found, false)])
        }),
        rule("successful save (make|render) (IT|creature) immune to ... for [next] # hour", |found| {
            Some(vec![Clause::Branch(Branch::Success), immune(found, false)])
        }),
    ]
});

fn immune(found: &Match, once_it_ends: bool) -> Clause {
    Clause::Immune { once_it_ends, to_all_of_its_kind: found.words.mention(phrase!("(of|to) (all|any)")) }
}
