//! What happens at once: damage, healing, shoving, summoning and further attacks.

use std::sync::LazyLock;

use super::names::{Kind, Names};
use super::saves::condition_named;
use super::tree::{Branch, Clause, GRAPPLED, Proviso, Subject, swallowed};
use super::{provisos, whom};
use crate::core::model::{Check, Condition, Cost, Damage, Drain, Effect, Fact, Leech, Occasion, Set, Status, Use};
use crate::library::import::reader::words::{Match, Rules, Words, phrase, rule};

/// "7 (2d6) fire damage". A hit may leave out the word "damage".
pub fn damage(words: &mut Words, is_hit: bool) -> Option<Vec<Clause>> {
    let usual = phrase!(
        "[extra|another] {amount: AMOUNT} [point of] [extra] [magical] [{types: TYPE [([or] TYPE)+]}] damage \
         [from attack|of [same] weapon 's type]"
    );
    let short = phrase!("{amount: AMOUNT} {types: TYPE}");
    let bare = |words: &mut Words| {
        let amount = words.eat(phrase!("{amount: DICE}"))?.formula("amount")?;
        let is_whole = is_hit && words.start_with(phrase!("$|plus|and|if|when"));
        is_whole.then(|| vec![Clause::Damage(Damage { amount, kind: None, flat: false })])
    };
    let Some(found) = words.eat(usual).or_else(|| words.eat(short)) else { return words.attempt(bare) };
    let amount = found.formula("amount")?;
    let kind = found.first("types");
    let is_choice = found.part("types").tokens().len() > 1;
    let caveat = kind
        .filter(|_| is_choice)
        .map(|kind| Clause::Caveat(format!("Of several damage types, it always deals {kind}.")));
    let damage = Clause::Damage(Damage { flat: !amount.text().contains('d'), amount, kind });
    Some(caveat.into_iter().chain([damage]).collect())
}

pub fn harm(words: &mut Words) -> Option<Vec<Clause>> {
    words.attempt(|words| {
        let is_dealt = words.skip(phrase!("[can|this (COLOUR|TYPE)+] (deal|do|cause)"));
        let is_added = words.eat(phrase!("take|plus")).is_some_and(|found| found.says("plus"));
        let mut clauses = damage(words, is_added)?;
        if is_dealt {
            let whom = words.attempt(|words| words.eat(phrase!("to")).and_then(|_| whom::read(words)));
            clauses.insert(0, Clause::Subject(Subject::Those(whom.unwrap_or_default())));
        }
        if words.skip(phrase!("on FAILURE")) {
            clauses.insert(0, Clause::Branch(Branch::Failure));
        }
        Some(clauses)
    })
}

/// "or 1d10 damage if used with two hands".
pub fn other_damage(words: &mut Words) -> Option<Vec<Clause>> {
    words.attempt(|words| {
        let is_bracketed = words.eat(phrase!("[<] or"))?.says("(");
        let mut parts = damage(words, true)?;
        while let Some(more) = words.attempt(|words| words.eat(phrase!("plus")).and_then(|_| damage(words, true))) {
            parts.extend(more);
        }
        let parts =
            parts.into_iter().filter_map(|it| if let Clause::Damage(damage) = it { Some(damage) } else { None });
        let two_handed = phrase!("[if|when] [used|wielded] ((with|in) (2|both) hand|2 handed) [to make melee attack]");
        let clause = if words.skip(two_handed) {
            Clause::caveat("It is always used in one hand.")
        } else if provisos::read(&mut words.clone()).is_none() && words.start_with(phrase!("in COLOUR+ plus")) {
            words.skip(phrase!("in COLOUR+"));
            Clause::Skipped
        } else {
            Clause::OtherDamage(parts.collect(), provisos::read(words).or_else(|| against(words))?)
        };
        (!is_bracketed || words.skip(phrase!(">"))).then(|| vec![clause])
    })
}

pub fn against(words: &mut Words) -> Option<Proviso> {
    words.attempt(|words| {
        words.eat(phrase!("against"))?;
        whom::read(words).and_then(provisos::as_proviso)
    })
}

/// "can make one bite attack against it as a bonus action".
pub fn strike(words: &mut Words, names: &Names) -> Option<Vec<Clause>> {
    words.attempt(|words| {
        let found = words.eat(phrase!(
            "[can] [{bonus: (use|take) bonus action to}|use its reaction to] [{moves: move up to half its speed and [it]}] \
             (make|use) [{times: #}] [extra|another|final|opportunity] [attack with] [its]"
        ))?;
        let any = words.eat(phrase!("[{melee: melee}] [weapon] attack"));
        let action = if any.is_none() { Some(names.eat(words)?) } else { None };
        let is_usable = action.is_none_or(|it| !matches!(it.kind, Kind::Unplayed | Kind::Trigger));
        let names = Vec::from_iter(action.map(|it| it.name.clone()));
        let step = Use::new(names, found.formula("times").unwrap_or_else(|| 1.into()));
        let step = Use { melee: any.is_some_and(|found| found.has("melee")), ..step };
        let rest = words.eat(phrase!("[attack] [(against|on) [same] IT] [if within range] [{bonus: as bonus action}]"))?;
        let mut clauses = Vec::from_iter(found.has("moves").then(|| Clause::caveat(NO_EXTRA_MOVEMENT)));
        clauses.extend((found.has("bonus") || rest.has("bonus")).then_some(Clause::Costs(Cost::Bonus)));
        clauses.push(Clause::DoToTarget(Effect::Use(step)));
        is_usable.then_some(clauses)
    })
}

/// "swallows one creature it has grappled", "blinds each creature within 30 feet".
pub fn done_to_whom(words: &mut Words) -> Option<Vec<Clause>> {
    words.attempt(|words| {
        let verb = words
            .eat(phrase!("[can] (swallow|engulf|pull|push|blinded|stun|frighten|deafen|paralyze|charm|restrain)"))?;
        let subject = Clause::Subject(Subject::Those(if words.skip(phrase!("it")) {
            Default::default()
        } else {
            whom::read(words)?
        }));
        let conditions = [
            ("blinded", Condition::Blinded),
            ("stun", Condition::Stunned),
            ("frighten", Condition::Frightened),
            ("deafen", Condition::Deafened),
            ("paralyze", Condition::Paralyzed),
            ("charm", Condition::Charmed),
            ("restrain", Condition::Restrained),
        ];
        let done = match conditions.into_iter().find(|(word, _)| verb.says(word)) {
            Some((_, condition)) => Clause::Has(Status { conditions: Set::of([condition]), ..Status::default() }),
            None if verb.says("swallow") || verb.says("engulf") => Clause::Has(swallowed(verb.says("swallow"))),
            None => {
                let feet = words.eat(phrase!("[up to] {feet: #} feet [away [from ME]|toward ME]"))?.number("feet")?;
                Clause::Do(if verb.says("pull") { Effect::Pull(feet) } else { Effect::Push(feet) })
            }
        };
        Some(vec![subject, done])
    })
}

/// "summons 2d4 wolves or one bear".
pub fn summoning(words: &mut Words) -> Option<Vec<Clause>> {
    words.attempt(|words| {
        let found =
            words.eat(phrase!("([can] (summon|call|conjure)|has {chance: #} percent chance of summoning) [either]"))?;
        let mut one_of = Vec::new();
        while let Some(kind) = words.eat(phrase!("[or] {count: AMOUNT} {name: (COLOUR|KIND|TYPE|@|of)+}")) {
            let name = Vec::from_iter(kind.part("name").tokens().iter().map(|token| &*token.word));
            one_of.push((kind.formula("count")?, name.join(" ")));
        }
        (!one_of.is_empty()).then(|| vec![Clause::Summon { chance: found.number("chance"), one_of }])
    })
}

pub const NO_EXTRA_MOVEMENT: &str = "It gains no extra movement.";

fn does(effect: Effect) -> Option<Vec<Clause>> {
    Some(vec![Clause::Do(effect)])
}

fn shove(found: &Match) -> Option<Effect> {
    let feet = found.number("feet")?;
    Some(if found.says("toward") || found.says("pull") || found.says("pulled") {
        Effect::Pull(feet)
    } else {
        Effect::Push(feet)
    })
}

fn drain(found: &Match) -> Option<Vec<Clause>> {
    Some(vec![match found.formula("amount") {
        Some(amount) => Clause::DoToTarget(Effect::Drain(Drain { amount: Some(amount), types: Set::EMPTY })),
        None => Clause::FromDamage(Effect::Drain(Drain { amount: None, types: found.set("types") })),
    }])
}

fn answers(on: Occasion, effect: Effect) -> Option<Vec<Clause>> {
    Some(vec![Clause::Answer(on, effect)])
}

/// They follow a subject.
pub static DEEDS: Rules<Vec<Clause>> = LazyLock::new(|| {
    vec![
        rule(
            "(regain|heal) [number of] hp equal to [{half: half}] [of] (that amount|[total] [{types: TYPE}] damage \
             [dealt|taken|caused by its attack|IT take|it deal])|regain equal (number|amount) of hp",
            |found| {
                let leech = Leech { types: found.set("types"), share: found.has("half").then_some(0.5) };
                Some(vec![Clause::FromDamage(Effect::Leech(leech))])
            },
        ),
        rule("heal @ by equal amount", |_| Some(vec![Clause::FromDamage(Effect::Leech(Leech::default()))])),
        rule("(regain|heal) {amount: AMOUNT} hp", |found| does(Effect::Heal(found.formula("amount")?))),
        rule("gain {amount: AMOUNT} temporary hp", |found| does(Effect::TempHp(found.formula("amount")?))),
        rule("lose [another] {amount: AMOUNT} hp [from COLOUR|due to COLOUR+]", |found| {
            let amount = found.formula("amount")?;
            Some(vec![Clause::Damage(Damage { amount, kind: None, flat: true })])
        }),
        rule(
            "(ITS (hp maximum|maximum hp) (is reduced|decrease)|has its (hp maximum|maximum hp) reduced) by ({amount: AMOUNT}\
             |same amount|[amount equal to] [total|that] [{types: TYPE}] damage [taken|dealt|it (take|took)] [from this attack])",
            drain,
        ),
        rule("gain [{levels: #}] (level of exhaustion|exhaustion level)", |found| {
            does(Effect::Exhaust(found.number("levels").unwrap_or(1)))
        }),
        rule(
            "[is] (pushed|pulled|flung|thrown|knocked) [back] [up [to]] {feet: #} feet [back] [away [from ME]|toward ME] \
             [in random direction]",
            |found| does(shove(found)?),
        ),
        rule("[can] (push|pull|move) IT [up to] {feet: #} feet (away [from ME]|toward ME)", |found| {
            Some(vec![Clause::DoToTarget(shove(found)?)])
        }),
        rule(
            "[can] teleport [itself [or willing (COLOUR|creature) within FEET of itself]] [along with any equipment it is wearing or carrying] (up to {feet: #} feet [to [any] [unoccupied|open] space]\
             |to [any] (unoccupied|open) space [ME can see] within {feet: #} feet [of ME]) [[that] ME can see] \
             [along with any equipment it is wearing or carrying]",
            |found| does(Effect::Teleport(found.number("feet")?)),
        ),
        rule(
            "[can] teleport from (area of dim light or darkness it occupy|1 area of dim light or darkness) \
             [along with any equipment it is wearing or carrying] up to {feet: #} feet to [any other|another] [area of dim light or darkness] [it can see]",
            |found| {
                Some(vec![
                    Clause::If(Proviso::own(Check::Is(Fact::InShadow))),
                    Clause::Do(Effect::Teleport(found.number("feet")?)),
                ])
            },
        ),
        // The engine has no ability scores to lower, but the rest of the sentence does not hang on that.
        rule(
            "[take|plus|lose|is drained of] AMOUNT [point of] SCORE [damage|loss|drain]|ITS SCORE score (is reduced|decrease) by AMOUNT",
            |_| Some(vec![Clause::Skipped]),
        ),
        rule("(drop|is reduced) to 0 hp", |_| does(Effect::Drop)),
        rule("die [and turn to dust]|is killed", |_| does(Effect::Kill)),
        rule("is stable", |_| does(Effect::Stabilize)),
        rule("is (freed from|cured of) [any] {ills: ([AND] (COLOUR|poison))+}", |found| {
            let cured: Set<Condition> =
                found.part("ills").tokens().iter().filter_map(|it| condition_named(&it.word)).collect();
            does(Effect::Cure(Some(cured).filter(|cured| !cured.is_empty())?))
        }),
        rule("[that] [is] no longer grappled|[this] (grapple|grappled condition) end", |_| {
            Some(vec![Clause::DoToTarget(Effect::Remove(GRAPPLED.to_owned()))])
        }),
        rule(
            "[can] (add {bonus: #|SIGNED} to its ac|(increase|raise) its ac by {bonus: #}) against [that|triggering] attack \
             [possibly causing (it|attack) to miss]",
            |found| answers(Occasion::WouldBeHit, Effect::Adjust((-found.number::<i32>("bonus")?).into())),
        ),
        rule(
            "[can] halve [attack 's] damage [< round down >] [[that] it take] [from [that] attack|against it]",
            |_| answers(Occasion::Incoming, Effect::ScaleDamage(0.5)),
        ),
        rule("[can] reduce damage [it take] [from [that] attack] by {amount: AMOUNT} [point]", |found| {
            answers(Occasion::Incoming, Effect::ReduceDamage(found.formula("amount")?))
        }),
        rule("[can] impose disadvantage on [that] (attack [roll]|roll)", |_| {
            answers(Occasion::Attacked, Effect::Disadvantage)
        }),
    ]
});
