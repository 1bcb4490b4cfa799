//! Advantage, disadvantage, bonuses and penalties on d20 rolls.

use std::sync::LazyLock;

use super::deeds::against;
use super::endings::DURATIONS;
use super::moments::tags;
use super::names::Names;
use super::saves::condition_named;
use super::tree::{Clause, Proviso, Subject, less, trigger};
use crate::core::model::{Ability, Check, Condition, Effect, Modifier, Occasion, Quality, Set, Status, Tag};
use crate::library::import::reader::words::{Match, Rules, Words, phrase, rule};

/// A kind of roll that a sentence lists.
enum Roll {
    /// With `is_next`, only the first such roll.
    Of {
        on: Occasion,
        proviso: Proviso,
        is_next: bool,
    },
    SaveAgainst(Set<Condition>),
    Initiative,
    /// Fights call for next to none.
    Check,
}

/// "has disadvantage on attack rolls and Wisdom saves", "takes a -2 penalty to saving throws".
pub fn read(words: &mut Words, names: &Names) -> Option<Vec<Clause>> {
    if let Some(found) = words.eat(phrase!("make all [melee|ranged] attack with (advantage|disadvantage)")) {
        return clauses(
            vec![Roll::Of { on: Occasion::Attack, proviso: of_kind(&found), is_next: false }],
            &edge(&found),
        );
    }
    words.attempt(|words| {
        let effect = words.read(&CHANGES)?;
        let mut rolls = rolls(words, names)?;
        while let Some(more) =
            words.attempt(|words| words.eat(phrase!("[and|as well as] [on]")).and_then(|_| self::rolls(words, names)))
        {
            rolls.extend(more);
        }
        clauses(rolls, &effect)
    })
}

/// "Attack rolls against it have advantage".
pub fn against_subject(words: &mut Words) -> Option<Vec<Clause>> {
    let found = words.eat(phrase!(
        "[all] [{next: next}] [melee|ranged] [weapon|spell] attack [roll] [made] against ({me: [COLOUR] @}|{it: it}|IT) \
         [{timing: before ... turn}] (has|is made with) {edge: advantage|disadvantage}"
    ))?;
    let subject = match (found.has("me"), found.has("it")) {
        (true, _) => Subject::Me,
        (_, true) => Subject::Pronoun,
        _ => Subject::Those(Default::default()),
    };
    let roll = Roll::Of { on: Occasion::Attacked, proviso: of_kind(&found), is_next: found.has("next") };
    let timing = if found.has("timing") { found.part("timing").read(&DURATIONS)? } else { Vec::new() };
    Some([vec![Clause::Subject(subject)], clauses(vec![roll], &edge(&found))?, timing].concat())
}

fn clauses(rolls: Vec<Roll>, effect: &Effect) -> Option<Vec<Clause>> {
    let (mut status, mut clauses) = (Status::default(), Vec::new());
    for roll in rolls {
        match roll {
            Roll::Of { on, proviso, is_next } => {
                let effects = [effect.clone()].into_iter().chain(is_next.then_some(Effect::End));
                status.grants.push(Ability { quiet: true, ..trigger(on, proviso.checks(), Vec::from_iter(effects)) });
                clauses.extend(proviso.caveats.into_iter().map(Clause::caveat));
            }
            Roll::SaveAgainst(conditions) if *effect == Effect::Advantage => {
                status.modifiers.push(Modifier::SaveAdvantageAgainst(conditions));
            }
            Roll::Initiative if *effect == Effect::Advantage => {
                status.modifiers.push(Modifier::Is(Quality::InitiativeAdvantage))
            }
            Roll::Initiative => {
                let Effect::Adjust(bonus) = effect else { return None };
                status.modifiers.push(Modifier::Initiative(bonus.clone()));
            }
            Roll::Check => {}
            Roll::SaveAgainst(_) => return None,
        }
    }
    (status != Status::default()).then(|| [clauses, vec![Clause::Has(status)]].concat())
}

fn edge(found: &Match) -> Effect {
    if found.says("advantage") { Effect::Advantage } else { Effect::Disadvantage }
}

static CHANGES: Rules<Effect> = LazyLock::new(|| {
    vec![
        rule("(has|gain|take) (advantage|disadvantage) on", |found| Some(edge(found))),
        rule("(has|gain|take) {amount: SIGNED} (bonus|penalty) (to|on)", |found| {
            Some(Effect::Adjust(found.formula("amount")?))
        }),
        rule("[can] add {amount: DICE} to", |found| Some(Effect::Adjust(found.formula("amount")?))),
        rule("[must] subtract {amount: DICE} from", |found| less(&found.formula("amount")?)),
    ]
});

fn of_kind(found: &Match) -> Proviso {
    let tags = tags(found) - Set::of([Tag::Attack]);
    Proviso { own: Vec::from_iter((!tags.is_empty()).then_some(Check::Tags(tags))), ..Proviso::default() }
}

fn rolls(words: &mut Words, names: &Names) -> Option<Vec<Roll>> {
    let roll = |on, proviso| Roll::Of { on, proviso, is_next: false };
    words.skip(phrase!("all|its|any"));
    if let Some(found) = words.eat(phrase!(
        "[{strength: strength based}] [{next: next}] [melee|ranged] [weapon|spell] attack [roll] [it make]"
    )) {
        words.skip(phrase!("to do so"));
        let mut proviso = of_kind(&found).and(against(words).unwrap_or_default());
        proviso = if found.has("strength") { proviso.and(by_strength()) } else { proviso };
        return Some(vec![Roll::Of { on: Occasion::Attack, proviso, is_next: found.has("next") }]);
    }
    if let Some(found) = words.eat(phrase!("[{strength: strength based}] DICE test")) {
        let (attacks, saves) = match found.has("strength") {
            true => (by_strength(), Proviso::own(Check::SaveOf(found.set("strength")))),
            false => Default::default(),
        };
        return Some(vec![roll(Occasion::Attack, attacks), roll(Occasion::Save, saves)]);
    }
    if let Some(found) = words.eat(phrase!("[{of: SCORES}] save [made|based on {of: SCORES}]")) {
        let own = Vec::from_iter(found.has("of").then(|| Check::SaveOf(found.set("of"))));
        let caveats = found.says("based").then_some("Only its saves go by the abilities that are named.");
        let proviso = Proviso { own, caveats: Vec::from_iter(caveats), ..Proviso::default() };
        return words.attempt(|words| threats(words, &proviso)).or_else(|| Some(vec![roll(Occasion::Save, proviso)]));
    }
    let named = |words: &mut Words| {
        let using = Check::Using(names.eat(words)?.name.clone());
        words.eat(phrase!("attack [roll]")).map(|_| roll(Occasion::Attack, Proviso::own(using)))
    };
    words.read(&OTHER_ROLLS).or_else(|| words.attempt(named)).map(|roll| vec![roll])
}

fn by_strength() -> Proviso {
    Proviso::own(Check::Tags(Set::of([Tag::Melee, Tag::Weapon])))
        .noted("Every melee weapon attack counts as one of Strength.")
}

/// What follows "saving throws".
fn threats(words: &mut Words, scores: &Proviso) -> Option<Vec<Roll>> {
    let tagged = |tag| {
        let proviso = scores.clone().and(Proviso::own(Check::Tags(Set::of([tag]))));
        Roll::Of { on: Occasion::Save, proviso, is_next: false }
    };
    if words.skip(phrase!("to maintain concentration [on spell]")) {
        return Some(vec![tagged(Tag::Concentration)]);
    }
    words.eat(phrase!("against|to (avoid or end|avoid|resist)"))?;
    let (mut rolls, mut conditions) = (Vec::new(), Set::<Condition>::EMPTY);
    while let Some(found) = words.eat(phrase!(
        "[AND|as well as to resist] [any|all other] ({turning: effect that turn undead}\
         |{magic: spell AND [other] magical effect|magic}|{spell: spell}|anything that would give it {condition: CONDITION} condition\
         |[being|effect that would knock it] [knocked] {condition: CONDITION|poison|fear|charm|paralysis} [condition]|disease)"
    )) {
        let tags = [("turning", Tag::Turning), ("magic", Tag::Magical), ("spell", Tag::Spell)];
        rolls.extend(tags.into_iter().filter(|(group, _)| found.has(group)).map(|(_, tag)| tagged(tag)));
        conditions |= found.part("condition").tokens().iter().filter_map(|it| condition_named(&it.word)).collect();
    }
    rolls.extend((!conditions.is_empty()).then_some(Roll::SaveAgainst(conditions)));
    (!rolls.is_empty()).then_some(rolls)
}

static OTHER_ROLLS: Rules<Roll> = LazyLock::new(|| {
    vec![
        rule("initiative [roll|check]", |_| Some(Roll::Initiative)),
        rule("(SKILL+|SCORES|ability|skill|COLOUR) check [that rely on (COLOUR|or)+]", |_| Some(Roll::Check)),
    ]
});
