//! Limits, and clauses that add no effect of their own.

use std::sync::LazyLock;

use super::deeds::NO_EXTRA_MOVEMENT;
use super::endings::ANY_NUMBER;
use super::tree::{Clause, Hold, Limit, Many, Subject, Whom, less, trigger};
use crate::core::model::{Ability, Cost, Effect, Occasion, Status};
use crate::library::import::reader::words::{Match, Rules, phrase, rule};

const STAYING: &str = "They stay for the whole fight.";

fn nothing(_: &Match) -> Option<Vec<Clause>> {
    Some(vec![Clause::Nothing])
}

fn caveat(text: &str) -> Option<Vec<Clause>> {
    Some(vec![Clause::caveat(text)])
}

fn costs(cost: Cost) -> Option<Vec<Clause>> {
    Some(vec![Clause::Costs(cost)])
}

fn capacity(found: &Match) -> Option<Vec<Clause>> {
    let counts = found.words.tokens().iter().filter_map(|token| token.word.parse::<u8>().ok());
    let (most, is_inside) = (counts.max(), found.words.mention(phrase!("swallow|engulf|envelop|INSIDE")));
    let limit = match (most, is_inside) {
        (Some(1), true) => Some(Limit::SwallowsOne),
        (Some(1), false) => Some(Limit::HoldsOne),
        (_, false) => Some(Limit::HoldsSeveral),
        (_, true) => None,
    };
    let caveats = [
        (most > Some(1), ANY_NUMBER),
        (found.words.mention(phrase!("SIZE")), "Their size does not count towards how many it can hold."),
    ];
    Some([vec![limit.map_or(Clause::Nothing, Clause::Limit)], caveats_that_apply(caveats)].concat())
}

fn caveats_that_apply(caveats: [(bool, &str); 2]) -> Vec<Clause> {
    caveats.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| Clause::caveat(text)).collect()
}

fn only_the_held(found: &Match) -> Option<Vec<Clause>> {
    let subject = Vec::from_iter(found.has("me").then_some(Clause::Subject(Subject::Me)));
    let caveats = [
        (found.has("others"), "Its other attacks may go to anyone."),
        (found.has("limb"), "It has only one such limb, unless the text counts them."),
    ];
    Some([subject, vec![Clause::Limit(Limit::OnlyTheHeld)], caveats_that_apply(caveats)].concat())
}

pub static COSTS: Rules<Vec<Clause>> = LazyLock::new(|| {
    vec![
        rule("as bonus action [on [each of] its turn]", |_| costs(Cost::Bonus)),
        rule("as action", |_| costs(Cost::Action)),
        rule("as reaction", |_| costs(Cost::Reaction)),
        rule("once (per|on each of its|on its) turn", |_| costs(Cost::OncePerTurn)),
        rule("once per round|ME can't (take|use) this action again until start of its next turn", |_| {
            costs(Cost::OncePerRound)
        }),
        rule("{uses: #} time per day", |found| costs(Cost::PerDay(found.formula("uses")?))),
        rule("once per day", |_| costs(Cost::PerDay(1.into()))),
        rule("ME can use this (attack|action|ability) {uses: #} time (before ... $|per day)", |found| {
            costs(Cost::PerDay(found.formula("uses")?))
        }),
        rule("ME can (COLOUR|TYPE) [up to] {uses: #} COLOUR before it must is reloaded", |found| {
            costs(Cost::PerRest(found.formula("uses")?))
        }),
        rule(
            "to take normal damage|response [:]|is (subjected to|targeted once by) following effect $|must make following save $",
            nothing,
        ),
    ]
});

pub static ASIDES: Rules<Vec<Clause>> = LazyLock::new(|| {
    vec![
        rule(
            "[while (grappling IT|it has creature grappled)] ({me: @}|it|[that] THING) \
             (can't (COLOUR|{others: attack}|use (its THING|this ({limb: THING}|attack)) [{others: or THING}] [attack]|make THING attack|is used to attack) \
             [on|against] (another|other|different) (target|creature) [while it has creature grappled]\
             |can (COLOUR|{others: attack}) only (this|grappled) (target|creature))",
            only_the_held,
        ),
        rule(
            "[<] ME can [only] (has|grapple|hold|swallow|engulf|envelop|COLOUR) [only|up to|no more than] \
             (#|any number of) [(#|or|up|to|SIZE|sized|size|smaller|creature|target|enemy|INSIDE|grappled|COLOUR)+] [by this action] \
             (at [1] time [with THING]|at once|simultaneously|[this way] $) [>]",
            capacity,
        ),
        rule(
            "ME has {limbs: #} THING each of that can grapple [only] 1 (target|creature) [at time]|each of its # THING can grapple 1 target",
            capacity,
        ),
        rule(
            "if ME take {damage: #} (damage or more|or more damage|point of damage) [from ...] (on|in|during) 1 turn [from ...] ME must succeed on \
             dc {dc: #} constitution save [at end of that turn] or (regurgitate|expel) ... $",
            |found| Some(vec![Clause::Retch { damage: found.number("damage")?, dc: found.number("dc")? }]),
        ),
        rule("(if|when) @ (die|is slain) [any] INSIDE (creature|target) ... (escape|crawl) ... $", nothing),
        rule(
            "(when|if) @ move ... (move with (it|@)|can drag ...) [costing it no extra movement] $|(creature|target) CONDITION by ... move with (it|@) $",
            nothing,
        ),
        rule("on (SUCCESS|successful check) IT (escape and enter|escape|enter|crawl into) ... $", nothing),
        rule(
            "[otherwise] [this] [hp] reduction [to ... maximum] last until ... $|IT die if [this] (effect|attack|COLOUR) reduce its hp maximum to 0\
             |if (ITS hp maximum is reduced to 0 by this effect|this effect reduce ITS hp maximum to 0) IT die",
            nothing,
        ),
        rule("... (avert|averting|averted) ... $|if creature (do so ... can't see|look at) ... $", |found| {
            caveat("Nobody averts their eyes.").filter(|_| !found.says("dc"))
        }),
        rule("creature can take this damage (just|only) once per (round|turn)", |_| {
            caveat("It may strike a creature more often.")
        }),
        rule("(COLOUR+|it) can't is used against same target twice in 1 turn", |_| {
            caveat("It may pick the same target twice.")
        }),
        rule(
            "ME SCENE+ {count: #} SCENE+ each of that can strike (creature|target) within {feet: #} feet [of ME] $",
            |found| {
                let mut whom = Whom { many: Some(Many::UpTo(found.number("count")?)), ..Whom::default() };
                whom.place.within = Some(found.number("feet")?);
                Some(vec![Clause::Scene(whom)])
            },
        ),
        rule("to use this ability ME can't is incapacitated and must see ... $", |_| {
            caveat("It works even while incapacitated.")
        }),
        rule("< (KINDS|COLOUR) (succeed automatically|automatically fail [save]) >", |_| {
            caveat("Every creature rolls the save.")
        }),
        rule("< but not ... >|< that end after long rest >|depending on weapon|whichever ME wish", nothing),
        rule("[failure or success :] (if|when) @ die outside ... new body ... $", nothing),
        rule("(regaining hp don't end ... $|[unprotected|all] flame in ... extinguished ... $)", nothing),
        rule(
            "(@|it) [can] (fly|move|swim) up to [half] its [COLOUR] speed [or ...|without provoking opportunity attack] $",
            |_| caveat(NO_EXTRA_MOVEMENT),
        ),
        rule(
            "(called creature|COLOUR+) (arrive in DICE round|appear [within FEET of @]) [acting as ally of @ ...] $",
            |found| {
                let caveats = [(found.says("arrive"), "They come at once."), (found.says("until"), STAYING)];
                Some([vec![Clause::Nothing], caveats_that_apply(caveats)].concat())
            },
        ),
        rule(
            "(it|COLOUR|KIND|@) (act as ally of @ [and obey ...]|remain for # (hour|minute) [[or] until ...]) $",
            |found| {
                if found.says("until") { caveat(STAYING) } else { nothing(found) }
            },
        ),
        rule(
            "(TYPE|COLOUR|it|@ 's THING) (spread around corner [and ignite ... $]|ignite [any] flammable object ... $)",
            nothing,
        ),
        rule("if IT is flammable object [that isn't [being] worn or carried] it (start burning|ignite)", nothing),
        rule("hit or miss : COLOUR return to @ 's hand ... $", nothing),
        rule("[failure or success :] is underwater don't grant resistance to this TYPE damage", nothing),
        rule("[to do so] ME must [is able to] see attacker [and [must] is wielding [melee] weapon]", nothing),
        rule("[any] equipment ... (invisible with it|isn't transformed) $", nothing),
        rule("[when|if] (used|wielded) (1 handed|(with|in) 1 hand)|< see ... >|see THING [below|above] $", nothing),
        rule(
            "when cursed creature make attack roll [ability check] or save it must subtract {die: DICE} from (result|roll)",
            |found| {
                let less = less(&found.formula("die")?)?;
                let grants = [Occasion::Attack, Occasion::Save]
                    .map(|on| Ability { quiet: true, ..trigger(on, [], [less.clone()]) });
                Some(vec![
                    Clause::While(Hold::Latest),
                    Clause::Has(Status { grants: grants.into(), ..Status::default() }),
                ])
            },
        ),
        rule("(until|or when) it attack [or] [{casts: cast spell}]", |found| {
            let occasions = [Occasion::Attack].into_iter().chain(found.has("casts").then_some(Occasion::Cast));
            let ends = |on| Ability { quiet: true, ..trigger(on, [], [Effect::End]) };
            Some(vec![Clause::Has(Status { grants: occasions.map(ends).collect(), ..Status::default() })])
        }),
    ]
});
