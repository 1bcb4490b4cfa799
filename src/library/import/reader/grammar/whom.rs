//! Descriptions of creatures, such as "each Large or smaller creature within 30 feet that can hear it".

use std::sync::LazyLock;

use super::places::PLACES;
use super::tree::{GRAPPLED, Hold, Many, Moment, Proviso, Whom, not};
use crate::core::model::{
    Check, Condition, CreatureType, DamageType, Fact, Occasion, Score, Set, Size, Tag, Whose, Word,
};
use crate::library::import::reader::words::{Match, Rules, Words, phrase, rule};

/// Elves have no creature type of their own.
const ELVISH_TRAIT: &str = "Fey Ancestry";
/// The most Intelligence that a creature can have and not count as intelligent.
const MINDLESS: u8 = 4;

pub fn read(words: &mut Words) -> Option<Whom> {
    words.attempt(|words| {
        let mut whom = words.read(&NUMBERS).unwrap_or_default();
        while let Some(adjective) = words.read(&ADJECTIVES) {
            whom = whom.and(adjective);
        }
        let found = words.eat(phrase!(
            "those|anyone|[target|{kinds: KINDS}] (creature|target|enemy|ally|attacker)|{kinds: KINDS}"
        ))?;
        let is_plural = found.words.tokens().last().is_some_and(|noun| noun.ends_in_s);
        let is_anyone = found.says("those") || found.says("anyone");
        whom.many = whom.many.or((is_plural || is_anyone).then_some(Many::Each));
        whom.is_friend |= found.says("ally");
        whom.proviso.target.extend(found.has("kinds").then(|| Check::TargetIs(found.set("kinds"))));
        let after_noun = *words;
        let mut whom = further(words, whom);
        // In "creatures that are near @ at the end of its turn", only @ can be "it".
        let timing = || after_noun.up_to(*words).find(phrase!("at EDGE of {whose: its} turn"));
        if let Some(moment) = whom.moment.as_mut().filter(|_| is_plural)
            && timing().is_some_and(|found| found.part("whose").tokens()[0].ends_in_s)
        {
            *moment = Moment::mine(moment.on, Proviso::default());
        }
        Some(whom)
    })
}

/// "The first time a creature enters the aura, or when it starts its turn there".
pub fn entering(words: &mut Words) -> Option<Whom> {
    words.attempt(|words| {
        let opening =
            phrase!("first time creature {enters: enter} COLOUR [on [its] turn] or when it {edge: EDGE} its turn");
        let whom = on_their_turn(&words.eat(opening)?)?;
        Some(further(words, whom))
    })
}

/// What follows "the target is".
pub fn description(words: &mut Words) -> Option<Whom> {
    read(words).or_else(|| {
        let state = words.read(&STATES).or_else(|| words.read(&ADJECTIVES))?;
        Some(further(words, state))
    })
}

/// Adds whatever follows the noun.
fn further(words: &mut Words, mut whom: Whom) -> Whom {
    while let Some(more) = words.attempt(qualifier) {
        whom = whom.and(more);
    }
    whom
}

fn qualifier(words: &mut Words) -> Option<Whom> {
    // Without "that" or "and", an "is" begins what is said of the creature.
    let is_joined = words.skip(phrase!("[and] that|and"));
    // After a comma, "it has" begins what is said too.
    if !is_joined && words.follow_comma() && words.start_with(phrase!("it|@|at")) {
        return None;
    }
    if let Some(found) = words.read(&QUALIFIERS).or_else(|| words.read(&MOMENTS)) {
        return Some(found);
    }
    if is_joined && let Some(state) = words.read(&RELATIVES) {
        return Some(state);
    }
    let is_stated = is_joined && words.skip(phrase!("is"));
    words.skip(phrase!("standing|caught"));
    words.read(&PLACES).map(Whom::from).or_else(|| is_stated.then(|| words.read(&STATES))?)
}

static NUMBERS: Rules<Whom> = LazyLock::new(|| {
    vec![
        rule("[any|up to|# or] {count: #}", |found| counted(Many::UpTo(found.number("count")?))),
        rule("each [other]|any [other]", |_| counted(Many::Each)),
        rule("another", |_| counted(Many::UpTo(1))),
        rule("that|this", |_| Some(Whom::default())),
    ]
});

static ADJECTIVES: Rules<Whom> = LazyLock::new(|| {
    vec![
        rule("{size: SIZE} [size|sized] or (smaller|SIZE)", sized),
        rule("non ({kinds: KIND}|{elf: elf})", spared),
        rule("living", |_| checked(not(Check::TargetIs(Set::of([CreatureType::Undead, CreatureType::Construct]))))),
        rule("{state: CONDITIONS}", |found| {
            Some(Whom { hold: found.first("state").map(Hold::Condition), ..having(found)? })
        }),
        rule(
            "INSIDE|affected|cursed|diseased|afflicted|sleeping|slowed|confused|burning|bleeding|wounded|possessed",
            |_| Some(Whom { hold: Some(Hold::Latest), ..Whom::default() }),
        ),
        rule("willing|allied|friendly|nonhostile", |_| Some(Whom { is_friend: true, ..Whom::default() })),
        rule("surprised", |_| checked(Check::Is(Fact::TargetSurprised))),
        rule("bloodied", |_| checked(Check::Is(Fact::TargetBloodied))),
        rule("sighted", |_| lacking(Condition::Blinded)),
        rule("hearing", |_| lacking(Condition::Deafened)),
        rule("adjacent", |_| Some(Whom::from(super::tree::Place { within: Some(5), ..Default::default() }))),
        rule("breathing", |_| Some(Proviso::default().noted("Every creature counts as breathing.").into())),
        rule("intelligent", |_| checked(not(Check::TargetScoreAtMost(Score::Int, MINDLESS)))),
        rule("hostile|other|targeted|damaged|bitten|injured|kicked|chosen|triggering|attacking|same", |_| {
            Some(Whom::default())
        }),
    ]
});

/// They follow "is".
static STATES: Rules<Whom> = LazyLock::new(|| {
    vec![
        rule(
            "[willing or [that] [has|is]] {state: CONDITIONS} [{mine: by (MY THING|ME)} [or] [{also: CONDITIONS}]]",
            having,
        ),
        rule("[size] {size: SIZE} [size|sized] or smaller", sized),
        rule("neither {kinds: KINDS}", spared),
        rule("aware of (MY presence|ME)|hostile to ME", |_| Some(Whom::default())),
        rule("visible to ME", |_| checked(Check::Is(Fact::Sees))),
        rule("targeted by this attack|focus of its gaze", |_| counted(Many::UpTo(1))),
    ]
});

/// They follow "that".
static RELATIVES: Rules<Whom> = LazyLock::new(|| {
    vec![
        rule("isn't [{elf: elf} or] {kinds: KINDS} [or {elf: elf}]", spared),
        rule("(isn't|don't has) {state: CONDITIONS}", |found| checked(not(Check::TargetHas(found.set("state"))))),
        rule("has {state: CONDITIONS}", having),
        rule("is neither {kinds: KINDS}", spared),
        rule("isn't affected by this (COLOUR|effect)", |_| {
            Some(Proviso::default().noted("Whoever is affected already can be caught again.").into())
        }),
        rule("isn't @", |_| Some(Whom::default())),
        rule("isn't COLOUR in [that] area", |found| {
            let is_a_noun =
                !found.words.tokens()[1].word.ends_with("ing") && !found.words.tokens()[1].word.ends_with("ed");
            let proviso = Proviso::default().noted("No enemy is of the kind that it spares.");
            is_a_noun.then(|| Whom { proviso, ..Whom::default() })
        }),
        rule("has 0 hp", |_| checked(Check::Is(Fact::TargetDown))),
        rule("has {most: #} (hp or fewer|or fewer hp)", at_most_hit_points),
        rule("don't has all [of] its hp|is missing any of its hp|isn't at (maximum|full) hp", |_| {
            checked(Check::TargetHpBelow(1.0))
        }),
        rule("hasn't (taken turn|acted) [yet] [in [this] combat] [yet]", |_| checked(Check::Is(Fact::TargetYetToAct))),
        rule("is surprised|ME has surprised", |_| checked(Check::Is(Fact::TargetSurprised))),
        rule("is bloodied", |_| checked(Check::Is(Fact::TargetBloodied))),
        rule("hear [this|MY] [COLOUR|it] [of @]", |_| lacking(Condition::Deafened)),
        rule("(look at|see|view|meet) (MY COLOUR|ME|[this] COLOUR)", |_| lacking(Condition::Blinded)),
        rule("need to breathe", |_| Some(Proviso::default().noted("Every creature counts as breathing.").into())),
    ]
});

static QUALIFIERS: Rules<Whom> = LazyLock::new(|| {
    vec![
        rule("of MY (choice|choosing)|hostile to ME|aware of (MY presence|ME)|other than ME|but ME|of @", |_| {
            Some(Whom::default())
        }),
        rule("ME can see|in [direct|its] line of sight [of ME]|visible to ME", |_| checked(Check::Is(Fact::Sees))),
        rule(
            "(can|[is] able to) {sense: see or hear|hear or see|see|hear} [eye of MY THING|MY [true] COLOUR|ME|[this] COLOUR]",
            |found| checked(perceives(found)),
        ),
        rule("other than [{elf: elf} or] {kinds: KINDS} [or {elf: elf}]", spared),
        rule("ME (is grappling|has grappled)", |_| checked(Check::TargetHolds(GRAPPLED.to_owned()))),
        rule("or any creature grappling ME", |_| {
            Some(Proviso::default().noted("It spares whoever grapples it.").into())
        }),
        rule("ME has surprised", |_| checked(Check::Is(Fact::TargetSurprised))),
        rule("{state: CONDITIONS} {mine: by (MY THING|ME)}", having),
        rule("with hearing", |_| lacking(Condition::Deafened)),
        rule("[of] [size] {size: SIZE} [size|sized] or smaller", sized),
        rule("with {most: #} (hp or fewer|or fewer hp)", at_most_hit_points),
        rule("[or] [each] [flammable|unattended] object [that isn't [being] worn or carried]", |_| {
            Some(Whom::default())
        }),
    ]
});

static MOMENTS: Rules<Whom> = LazyLock::new(|| {
    vec![
        rule("{enters: enter [it|COLOUR] [for first time (on|in) [its] turn] or} {edge: EDGE} its turn", on_their_turn),
        rule("{edge: EDGE} its turn|at {edge: EDGE} of its turn", on_their_turn),
        rule("or [that] enter [it|COLOUR] [for first time [(on|in) [its] turn]]", |_| {
            Some(Proviso::default().noted(ENTERING).into())
        }),
        rule(
            "[touch [ME] or [that]] ((hit|strike) ME with melee [weapon] attack [roll]|make successful melee attack against ME\
             |(hit|strike) ME with [non reach] melee weapon [or unarmed strike]) [{metal: use metal weapon}] [[while|from] within {feet: #} feet [of ME]]",
            |found| {
                let mut struck = Proviso::own(Check::Tags(Set::of([Tag::Melee, Tag::Attack])));
                struck.caveats.extend(found.has("metal").then_some("Every melee attack counts as made with metal."));
                struck.caveats.extend(found.says("touch").then_some(TOUCHING));
                if found.says("reach") || found.number::<u16>("feet").is_some_and(|feet| feet <= 5) {
                    struck = struck.and(Proviso::from_close_by(true));
                }
                at(Moment::theirs(Occasion::Incoming, Whose::Me, struck))
            },
        ),
        rule("[touch [ME] or] deal {types: TYPES} damage to ME [while within # feet of (ME|creature)]", |found| {
            let types: Set<DamageType> = found.set("types");
            let mut hurt = Proviso::own(Check::DamageType(types));
            hurt.caveats.extend(found.says("touch").then_some(TOUCHING));
            if found.says("within") {
                hurt = hurt.and(Proviso::from_close_by(false));
            }
            at(Moment::theirs(Occasion::Damaged, Whose::Me, hurt))
        }),
    ]
});

const TOUCHING: &str = "A mere touch does not set it off.";
const ENTERING: &str = "Entering the area does not set it off.";

fn on_their_turn(found: &Match) -> Option<Whom> {
    let proviso = Proviso { caveats: Vec::from_iter(found.has("enters").then_some(ENTERING)), ..Proviso::default() };
    at(Moment::theirs(turn_edge(found), Whose::Enemy, proviso))
}

/// Reads the group named `edge`.
pub fn turn_edge(found: &Match) -> Occasion {
    if found.part("edge").start_with(phrase!("start")) { Occasion::TurnStart } else { Occasion::TurnEnd }
}

fn at(moment: Moment) -> Option<Whom> {
    Some(Whom { moment: Some(moment), ..Whom::default() })
}

fn counted(many: Many) -> Option<Whom> {
    Some(Whom { many: Some(many), ..Whom::default() })
}

fn checked(check: Check) -> Option<Whom> {
    Some(Proviso::target(check).into())
}

fn lacks(condition: Condition) -> Check {
    not(Check::TargetHas(Set::of([condition])))
}

/// For a match that says "see", "hear" or "see or hear".
pub fn perceives(found: &Match) -> Check {
    match (found.says("see"), found.says("hear")) {
        (true, false) => lacks(Condition::Blinded),
        (false, true) => lacks(Condition::Deafened),
        _ => Check::Any([Condition::Blinded, Condition::Deafened].map(lacks).into()),
    }
}

fn lacking(condition: Condition) -> Option<Whom> {
    checked(lacks(condition))
}

fn sized(found: &Match) -> Option<Whom> {
    let sizes: Set<Size> = found.words.set();
    let is_all_below = found.says("smaller") || sizes.iter().all(|size| size.index() <= Size::Medium.index());
    checked(Check::TargetSizeAtMost(sizes.iter().max().filter(|_| is_all_below)?))
}

fn at_most_hit_points(found: &Match) -> Option<Whom> {
    checked(Check::TargetHpAtMost(found.formula("most")?))
}

fn spared(found: &Match) -> Option<Whom> {
    let mut proviso = Proviso::default();
    proviso.target.extend(found.has("kinds").then(|| not(Check::TargetIs(found.set("kinds")))));
    if found.has("elf") {
        proviso.target.push(not(Check::TargetHasTrait(ELVISH_TRAIT.to_owned())));
        proviso.caveats.push("Whoever has Fey Ancestry counts as an elf.");
    }
    Some(proviso.into())
}

/// Any one of the conditions will do, unless "and" joins them.
fn having(found: &Match) -> Option<Whom> {
    let mut conditions: Set<Condition> = found.set::<Condition>("state") | found.set("also");
    let is_held = found.has("mine") && found.set::<Condition>("state").contains(Condition::Grappled);
    conditions.set(Condition::Grappled, conditions.contains(Condition::Grappled) && !is_held);
    let mut checks = Vec::from_iter(is_held.then(|| Check::TargetHolds(GRAPPLED.to_owned())));
    checks.extend(conditions.iter().map(|condition| Check::TargetHas(Set::of([condition]))));
    let target = if checks.len() == 1 || found.says("and") { checks } else { vec![Check::Any(checks)] };
    let is_from_anyone = found.has("mine") && !(found.set::<Condition>("state") & conditions).is_empty();
    let caveats = Vec::from_iter(is_from_anyone.then_some("It does not matter who gave the target its condition."));
    Some(Proviso { target, caveats, ..Proviso::default() }.into())
}
