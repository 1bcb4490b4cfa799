//! The openings of sentences that answer an event, such as "when @ dies".

use std::sync::LazyLock;

use super::names::Names;
use super::provisos::CHARGES;
use super::tree::{Clause, Moment, Proviso, Subject, not};
use super::whom::{self, turn_edge};
use crate::core::model::{Check, Cost, Fact, Occasion, Set, Tag, Until, Whose};
use crate::library::import::reader::words::{Match, Rules, Words, phrase, rule};

pub fn read(words: &mut Words, names: &Names) -> Option<Vec<Clause>> {
    if let Some(found) = words.eat(phrase!("at {edge: EDGE} of [each of] ({mine: @ 's}|ITS) turn")) {
        return Some(vec![Clause::EachTurn { on: turn_edge(&found), is_mine: found.has("mine") }]);
    }
    if words.skip(phrase!("SCENE+ when (ME|KIND) (die|is destroyed|is killed) [SCENE+] $")) {
        return Some(vec![Clause::When(Moment::mine(Occasion::Dropped, Proviso::default()))]);
    }
    if let Some(found) = words.eat(phrase!("on its next turn after ME take {least: #} or more damage from 1 attack")) {
        let light = not(Check::DamageAtMost(found.number::<f32>("least")? - 1.0));
        let stung = Proviso { own: vec![Check::Tags(Set::of([Tag::Attack])), light], ..Proviso::default() };
        return Some(vec![
            Clause::When(Moment::mine(Occasion::Damaged, stung)),
            Clause::Meanwhile(vec![Until::HolderTurnEnd]),
            Clause::caveat("What is for its next turn begins at once."),
        ]);
    }
    if let Some(whom) = whom::entering(words) {
        return Some(vec![Clause::Subject(Subject::Those(whom))]);
    }
    words.attempt(|words| {
        words.eat(phrase!("when|if|trigger :|(each|any) time|after"))?;
        if let Some(clauses) = words.attempt(|words| charge(words, names)) {
            return Some(clauses);
        }
        if let Some(moment) = words.attempt(|words| own_hit(words, names)).or_else(|| words.read(&MINE)) {
            return Some(vec![Clause::When(moment)]);
        }
        let mut whom = whom::read(words)?;
        whom.moment = whom.moment.take().or_else(|| words.read(&THEIRS));
        whom.moment.is_some().then(|| vec![Clause::Subject(Subject::Those(whom))])
    })
}

fn charge(words: &mut Words, names: &Names) -> Option<Vec<Clause>> {
    let start = words.eat(phrase!("ME [{mounted: is mounted and}] (move|leap) at least FEET [in line] toward"))?;
    let mut aimed_at = words.eat(phrase!("{whom: ...} and hit IT"))?.part("whom");
    let whom = whom::read(&mut aimed_at).filter(|_| aimed_at.is_empty())?;
    let mut proviso =
        Proviso::own(Check::Is(Fact::Charging)).noted(CHARGES).and(weapon(words, names)?).and(whom.proviso);
    proviso.caveats.extend(start.has("mounted").then_some("It always counts as mounted."));
    words.eat(phrase!("(on|during|in) (same|that) turn"))?;
    Some(vec![Clause::When(Moment::theirs(Occasion::Hit, Whose::Me, proviso)), Clause::Costs(Cost::OncePerTurn)])
}

/// "when @ hits a creature with its bite".
fn own_hit(words: &mut Words, names: &Names) -> Option<Moment> {
    let found = words.eat(phrase!("ME (hit|strike|score critical hit [against]|reduce)"))?;
    let mut proviso = whom::read(words).unwrap_or_default().proviso;
    let is_fatal = found.says("reduce");
    if is_fatal {
        words.eat(phrase!("to 0 hp"))?;
        proviso = proviso.and(Proviso::target(Check::Is(Fact::TargetDown)));
    }
    proviso.own.extend(found.says("critical").then_some(Check::Is(Fact::Critical)));
    match words.attempt(|words| weapon(words, names)) {
        Some(weapon) => proviso = proviso.and(weapon),
        None if is_fatal => proviso.caveats.push("Only its attacks count."),
        None => {}
    }
    proviso.own.extend(words.skip(phrase!("on its turn")).then_some(Check::Is(Fact::MyTurn)));
    if words.skip(phrase!("after moving at least FEET [toward IT]")) {
        proviso = proviso.and(Proviso::own(Check::Is(Fact::Charging)).noted(CHARGES));
    }
    // Only the first round has surprised creatures.
    if proviso.target.contains(&Check::Is(Fact::TargetSurprised)) {
        words.skip(phrase!("during first round of combat"));
    }
    let on = if is_fatal { Occasion::AfterHit } else { Occasion::Hit };
    Some(Moment { is_about_me: is_fatal, ..Moment::theirs(on, Whose::Me, proviso) })
}

/// "with a melee attack", "with its tusks".
fn weapon(words: &mut Words, names: &Names) -> Option<Proviso> {
    words.eat(phrase!("with [its|any]"))?;
    if let Some(found) = words.eat(phrase!("[melee|ranged] (weapon [attack]|[spell] attack [roll])")) {
        return Some(Proviso::own(Check::Tags(tags(&found))));
    }
    let action = names.eat(words)?;
    words.skip(phrase!("attack"));
    Some(Proviso::own(Check::Using(action.name.clone())))
}

/// The kinds of attack that a match names.
pub fn tags(found: &Match) -> Set<Tag> {
    let mut tags: Set<Tag> = found.words.set() & Set::of([Tag::Melee, Tag::Ranged, Tag::Weapon, Tag::Spell]);
    if tags.includes(Set::of([Tag::Melee, Tag::Ranged])) {
        tags = tags - Set::of([Tag::Melee, Tag::Ranged]);
    }
    tags | Set::of([Tag::Attack])
}

fn attacked(found: &Match, on: Occasion) -> Option<Moment> {
    let mut kinds = tags(found);
    // The weapon that @ holds is not that of the attack.
    kinds.set(Tag::Weapon, found.words.mention(phrase!("weapon attack")));
    let mut proviso = Proviso::own(Check::Tags(kinds));
    proviso.target.extend(found.says("see").then_some(Check::Is(Fact::Sees)));
    if found.says("within") {
        proviso = proviso.and(Proviso::from_close_by(found.says("melee")));
    }
    Some(Moment::mine(on, proviso))
}

static MINE: Rules<Moment> = LazyLock::new(|| {
    vec![
        rule(
            "[ME] (die|[is] (killed|destroyed|slain)|(drop|fall|[is] reduced) to 0 hp) [{more: in|outside|by|but|while}]",
            |found| (!found.has("more")).then(|| Moment::mine(Occasion::Dropped, Proviso::default())),
        ),
        rule(
            "[ME is] (hit|struck) (by [melee|ranged] [weapon|spell] attack [roll]|in combat) [[from] within 5 feet] \
             [while holding weapon] [that ME can see]|[melee|ranged] attack [roll] hit ME|attacker [that] ME can see hit ME with attack",
            |found| attacked(found, Occasion::Damaged),
        ),
        rule("ME is missed by [melee|ranged] [weapon] attack [roll]|[melee|ranged] attack [roll] miss ME", |found| {
            attacked(found, Occasion::Missed)
        }),
        rule("ME (take|is subjected to) [{types: TYPES}] damage [{more: from|in|on|or}]", |found| {
            (!found.has("more")).then_some(())?;
            let own = Vec::from_iter(found.has("types").then(|| Check::DamageType(found.set("types"))));
            Some(Moment::mine(Occasion::Damaged, Proviso { own, ..Proviso::default() }))
        }),
        rule("ME is (attacked|targeted by [melee|ranged] attack)", |found| attacked(found, Occasion::Attacked)),
        rule("ME attack creature (from hiding|while hidden)", |_| {
            Some(Moment::theirs(Occasion::Attack, Whose::Me, Proviso::own(Check::Is(Fact::Hidden))))
        }),
        rule("ME {edge: EDGE} its turn", |found| Some(Moment::mine(turn_edge(found), Proviso::default()))),
        rule("ME surprise creature and hit it with attack during first round of combat", |_| {
            Some(Moment::theirs(Occasion::Hit, Whose::Me, Proviso::target(Check::Is(Fact::TargetSurprised))))
        }),
        rule("[ME] deal damage to creature that is bloodied", |_| {
            let proviso = Proviso::target(Check::Is(Fact::TargetBloodied));
            Some(Moment::mine(Occasion::AfterHit, proviso.noted("It counts a hit that leaves the target bloodied.")))
        }),
    ]
});

/// They follow a description of the other creature.
static THEIRS: Rules<Moment> = LazyLock::new(|| {
    vec![
        rule("miss ME with [melee|ranged] [weapon] attack [roll]", |found| {
            Some(Moment { is_about_me: false, ..attacked(found, Occasion::Missed)? })
        }),
        rule("hit ME with [ranged] [weapon] attack [roll]", |found| {
            Some(Moment { is_about_me: false, ..attacked(found, Occasion::Damaged)? })
        }),
        rule("attack ME|target ME with [melee|ranged] attack|make [melee|ranged] attack [roll] against ME", |found| {
            Some(Moment { is_about_me: false, ..attacked(found, Occasion::Attacked)? })
        }),
        rule("move (within 5 feet of|adjacent to) ME|enter MY reach", |_| {
            Some(Moment::theirs(Occasion::Approached, Whose::Me, Proviso::default()))
        }),
    ]
});
