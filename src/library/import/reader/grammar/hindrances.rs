//! What a creature has for a time, or always: conditions, bans, defences and changes of speed.

use std::sync::LazyLock;

use super::saves::condition_named;
use super::tree::{Clause, Hold, Subject, Whom, less, not, swallowed, trigger};
use crate::core::model::{
    Ability, Check, Condition, Damage, DamageType, Effect, Modifier, Occasion, Quality, Set, Status, Tag, Until,
};
use crate::library::import::reader::words::{Match, Rules, rule};

fn has(status: Status) -> Option<Vec<Clause>> {
    Some(vec![Clause::Has(status)])
}

fn modified(modifiers: impl Into<Vec<Modifier>>) -> Option<Vec<Clause>> {
    has(Status { modifiers: modifiers.into(), ..Status::default() })
}

fn is(quality: Quality) -> Option<Vec<Clause>> {
    modified([Modifier::Is(quality)])
}

fn roughly(clauses: Option<Vec<Clause>>, caveat: &str) -> Option<Vec<Clause>> {
    Some([vec![Clause::caveat(caveat)], clauses?].concat())
}

fn granting(ability: Ability) -> Option<Vec<Clause>> {
    has(Status { grants: vec![Ability { quiet: true, ..ability }], ..Status::default() })
}

fn conditions(found: &Match) -> Option<Vec<Clause>> {
    let state = found.part("state");
    // "or" leaves a choice, and "invisible to" an exception.
    let is_plain = !found.says("or") && !found.has("exception") && !found.says("exhaustion");
    has(Status { conditions: state.set(), ..Status::default() }).filter(|_| is_plain)
}

fn types(found: &Match) -> Set<DamageType> {
    if found.has("types") { found.set("types") } else { Set::all() }
}

fn as_spell(found: &Match) -> Option<Vec<Clause>> {
    let name = Vec::from_iter(found.part("spell").tokens().iter().map(|token| &*token.word)).join(" ");
    let name = match name.as_str() {
        "confused" => "confusion",
        "slowed" => "slow",
        "dominated" => "dominate monster",
        name => name,
    };
    Some(vec![Clause::AsSpell(name.to_owned())])
}

/// They follow a subject.
pub static HINDRANCES: Rules<Vec<Clause>> = LazyLock::new(|| {
    vec![
        rule(
            "[start to turn to stone and] [is [treated as|considered]|fall|has|gain|turn|can turn|knocked] [permanently|temporarily] [knocked] {state: CONDITIONS} \
             [by (@ ['s THING]|it|THING)|in MY THING] [instead of CONDITION condition] [as per THING spell] [{exception: to}]",
            conditions,
        ),
        rule("grapple [IT]", |_| {
            let held = Status { conditions: Set::of([Condition::Grappled]), ..Status::default() };
            Some(vec![Clause::Subject(Subject::Those(Whom::default())), Clause::Has(held)])
        }),
        rule("is INSIDE [whole] [by @]", |found| has(swallowed(found.says("swallowed")))),
        rule("has total cover (against|from) attack and [other] effect [from] outside (ME|COLOUR)", |_| {
            modified([Modifier::Is(Quality::OutOfReach), Modifier::Is(Quality::Enclosed)])
        }),
        rule(
            "is (cursed|diseased|infected|afflicted) [with [@] THING]|(contract|gain) [@] [THING] (fever|disease|wound|rot|plague)",
            |found| {
                let name = if found.says("cursed") { "Cursed" } else { "Afflicted" };
                has(Status { name: name.to_owned(), ..Status::default() })
            },
        ),
        rule(
            "is {spell: confused|slowed|dominated} [by @] [[<] as [per|if by|by|if it is target of] [(COLOUR|@)+] spell [COLOUR] [>]]\
             |(is affected|gain effect) [as if|as] (by|of) {spell: confusion|slow} (spell|< as spell >)",
            as_spell,
        ),
        rule("catch fire|(start|is) burning|ignite|is set on fire", |found| {
            // SRD 5.2.1, Burning. The older books give the damage in a sentence of their own.
            let damage = Effect::Damage(Damage::new("1d4".parse().ok()?, DamageType::Fire));
            let grants = Vec::from_iter(found.says("burning").then(|| trigger(Occasion::TurnStart, [], [damage])));
            let burning = Status {
                name: "Burning".to_owned(),
                grants,
                until: vec![Until::Escape(0.into())],
                ..Status::default()
            };
            roughly(has(burning), "Only the victim puts out the fire.")
        }),
        rule("is under @ 's control|act as ally (to|of) @ and is under its control [while within FEET of it]", |_| {
            roughly(is(Quality::Turncoat), "Whoever is controlled fights for the other side, as it sees fit.")
        }),
        rule("(can't|is unable to) regain hp [{temporary: or gain temporary hp}]", |found| {
            if found.has("temporary") {
                roughly(is(Quality::CannotHeal), "Temporary hit points still work on it.")
            } else {
                is(Quality::CannotHeal)
            }
        }),
        rule("can't (take|use) reaction", |_| is(Quality::CannotReact)),
        rule("can't take bonus action or reaction", |_| {
            roughly(is(Quality::CannotReact), "It leaves bonus actions alone.")
        }),
        rule("can't [speak or] cast spell [{verbal: (with|that require) verbal component}]", |found| {
            if found.has("verbal") {
                roughly(is(Quality::CannotCast), "It stops every spell.")
            } else {
                is(Quality::CannotCast)
            }
        }),
        rule("(ITS speed is|has its speed) (halved|reduced (by|to) half)", |_| is(Quality::HalfSpeed)),
        rule("(ITS speed (is|drop)|has its speed) [reduced] [to] 0 [feet]|can't move", |_| is(Quality::NoSpeed)),
        rule(
            "(ITS speed (is reduced|decrease|increase|is increased)|has its speed reduced) by {feet: #} feet",
            |found| {
                let sign = if found.says("increase") || found.says("increased") { 1 } else { -1 };
                modified([Modifier::Speed(sign * found.number::<i16>("feet")?)])
            },
        ),
        rule(
            "can't make more than 1 attack on its turn|can (take|use) either action or bonus action on its turn [but] not both",
            |_| roughly(is(Quality::Slowed), "The slowed make one attack, and take an action or a bonus action."),
        ),
        rule("(has|gain|take) {amount: SIGNED} (bonus|penalty) to [its] ac|ITS ac increase by {amount: #}", |found| {
            modified([Modifier::Ac(found.formula("amount")?)])
        }),
        rule(
            "((has|gain) resistance|is resistant) to ({types: TYPES}|all) damage [{mundane: from (nonmagical|non magical) (attack|weapon)}]",
            |found| {
                let checks = [Check::DamageType(types(found)), not(Check::Tags(Set::of([Tag::Magical])))];
                match found.has("mundane") {
                    true => granting(trigger(Occasion::Incoming, checks, [Effect::ScaleDamage(0.5)])),
                    false => modified([Modifier::Resist(types(found))]),
                }
            },
        ),
        rule("((has|gain) vulnerability|is vulnerable) to ({types: TYPES}|all) damage [type]", |found| {
            modified([Modifier::Vulnerable(types(found))])
        }),
        rule("((has|gain) immunity|is immune) to {types: TYPES} damage", |found| {
            modified([Modifier::Immune(types(found))])
        }),
        rule("(can't is|is immune to [being]|(has|gain) immunity to) [knocked] {state: CONDITIONS}", |found| {
            modified([Modifier::ImmuneTo(found.set("state"))])
        }),
        rule("add {amount: SIGNED} to [its] damage [roll]", |found| {
            let more = Effect::AddDamage(Damage { amount: found.formula("amount")?, kind: None, flat: true });
            granting(trigger(Occasion::Hit, [], [more]))
        }),
        rule("[can] (enter|trigger|go into|fly into) [COLOUR+] (rage|frenzy) [that]", |_| {
            has(Status { name: "Frenzy".to_owned(), ..Status::default() })
        }),
        rule("(lose|can't maintain) concentration", |_| is(Quality::CannotConcentrate)),
        rule("is transported to harmless demiplane", |_| is(Quality::OutOfReach)),
        rule(
            "roll {die: DICE} when it make [ability check or] attack roll and subtract number rolled from DICE test",
            |found| granting(trigger(Occasion::Attack, [], [less(&found.formula("die")?)?])),
        ),
        rule("can't is surprised", |_| is(Quality::NeverSurprised)),
        rule("can't breathe|is (suffocating|unable to breathe) [unless it can breathe water]", |_| {
            Some(vec![Clause::caveat("Nobody suffocates.")])
        }),
        rule("can't speak|can't teleport|isn't grappled|move with @", |found| {
            Some(vec![if found.says("teleport") {
                Clause::caveat("It does not stop teleporting.")
            } else {
                Clause::Nothing
            }])
        }),
    ]
});

/// They speak of a status from before.
pub static HOLDS: Rules<Hold> = LazyLock::new(|| {
    vec![
        rule(
            "while [IT (is|has)] {state: CONDITION} [condition] [by @] [[in] this way]|until [this|that] {state: grapple|poison} end|until it escape MY {state: grapple}\
             |for as long as it remain {state: CONDITION}",
            |found| condition_named(&found.part("state").tokens().first()?.word).map(Hold::Condition),
        ),
        rule(
            "while [IT is] (INSIDE|cursed|diseased|wounded|burning|raging|enraged|frenzied|in [this] (rage|frenzy)) [[in] this way]|until [this] (effect|curse) end|for [same] duration\
             |until (someone|creature|it) (take|use) action to (douse|put out|extinguish) (fire|flame)",
            |_| Some(Hold::Latest),
        ),
    ]
});
