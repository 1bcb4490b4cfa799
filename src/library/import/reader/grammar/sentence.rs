//! Parses one sentence into clauses, from left to right.

use super::asides::{ASIDES, COSTS};
use super::deeds::{self, DEEDS};
use super::endings::{DURATIONS, ENDINGS, WAYS_OUT};
use super::hindrances::{HINDRANCES, HOLDS};
use super::names::Names;
use super::places::PLACES;
use super::saves::{self, BRANCHES};
use super::tree::{Clause, Hold, Many, Node, Subject, Whom};
use super::{edges, moments, provisos, whom};
use crate::library::import::reader::words::{Class, Token, Words, phrase};

/// No book has a sentence near this long. It keeps the search for a match short.
const LONGEST: usize = 120;

/// Whatever cannot be read is one [`Clause::Unread`] at the end.
pub fn parse(words: Words, names: &Names) -> Vec<Node> {
    parse_on(Vec::new(), words, names)
}

/// For the words after "Hit:", whose damage may be no more than dice.
pub fn parse_hit(words: Words, names: &Names) -> Vec<Node> {
    let mut rest = words;
    let clauses = deeds::damage(&mut rest, true).unwrap_or_default();
    let nodes = clauses.into_iter().map(|clause| Node { clause, span: words.up_to(rest).span() });
    parse_on(nodes.collect(), rest, names)
}

fn parse_on(mut nodes: Vec<Node>, mut words: Words, names: &Names) -> Vec<Node> {
    let is_too_long = words.tokens().len() > LONGEST;
    // The first node of the part of the sentence that is being read.
    let mut part = 0;
    while !words.is_empty() {
        let start = words;
        if start.start_with(phrase!(";|and (take|lose)")) {
            part = nodes.len();
        }
        let is_joined = words.skip(phrase!("(;|and|but|so that)+")) || nodes.is_empty();
        let before = words;
        let clauses = (!is_too_long).then(|| next(&mut words, &nodes, is_joined, names)).flatten();
        let Some(clauses) = clauses.filter(|_| !before.up_to(words).is_empty()) else {
            let is_own_clause = nodes.last().is_some_and(|node| match node.clause {
                Clause::Save(_) => true,
                // What follows may be more of the condition.
                Clause::If(_) | Clause::When(_) => false,
                Clause::Branch(_) if start.start_with(phrase!("IT has its|COLOUR is")) => true,
                _ => begins_clause(start),
            });
            let Some(rest) = is_own_clause.then(|| next_foothold(before, &nodes, names)).flatten() else {
                nodes.push(Node { clause: Clause::Unread, span: start.span() });
                break;
            };
            nodes.push(Node { clause: Clause::Skipped, span: start.up_to(rest).span() });
            words = rest;
            continue;
        };
        let span = before.up_to(words).span();
        clauses.into_iter().for_each(|clause| add(&mut nodes, part, Node { clause, span: span.clone() }));
    }
    nodes
}

/// The runs of words at which reading fails, if it goes on from wherever it next can.
#[cfg(any(test, feature = "gui"))]
pub fn stumbles<'t>(mut words: Words<'t>, names: &Names) -> Vec<Words<'t>> {
    let mut runs = Vec::new();
    while !words.is_empty() {
        let nodes = parse(words, names);
        let within = |node: &Node| words.from(node.span.start).up_to(words.from(node.span.end));
        let says_nothing = |node: &&Node| match &node.clause {
            Clause::Scene(whom) => !whom.place.is_stated(),
            clause => matches!(clause, Clause::Skipped),
        };
        runs.extend(nodes.iter().filter(says_nothing).map(within));
        let Some(unread) = nodes.last().filter(|node| matches!(node.clause, Clause::Unread)).map(within) else { break };
        let says_something = |clause: &Clause| {
            tells(clause) || matches!(clause, Clause::Until(_) | Clause::Repeat { .. } | Clause::Relief(_))
        };
        let is_readable = |rest: &Words| {
            next(&mut rest.clone(), &[], true, names).is_some_and(|clauses| clauses.iter().any(says_something))
        };
        let mut starts = (1..unread.tokens().len().min(LONGEST)).map(|at| unread.after(at));
        words = starts.find(is_readable).unwrap_or(unread.after(unread.tokens().len()));
        runs.push(unread.up_to(words));
    }
    runs
}

/// Whether these words add to a sentence, and do not qualify what came before them.
pub fn begins_clause(words: Words) -> bool {
    words.start_with(phrase!("and|plus|;|<|at that point"))
        || words.follow_comma() && words.start_with(phrase!("it|its|IT|is|has|can't|take|@"))
}

/// Where reading can go on after a clause that is not understood, unless what follows might hang on that clause.
fn next_foothold<'t>(words: Words<'t>, nodes: &[Node], names: &Names) -> Option<Words<'t>> {
    let governs = phrase!("if|unless|when|while|until|instead|save|dc|or|either|can|choose|must|only|that|half");
    for at in 0..words.tokens().len().min(LONGEST) {
        let rest = words.after(at);
        let mut trial = rest;
        let is_known = match trial.skip(phrase!("and|;|so that")) {
            // After "@ drinks deep", "and regains 5 hit points" is not said of the victim.
            true if words.start_with(phrase!("@")) && !trial.start_with(phrase!("IT|@")) => false,
            true => next(&mut trial, nodes, true, names).is_some_and(|it| it.iter().any(tells)),
            false => trial.read(&DURATIONS).is_some(),
        };
        if is_known && at > 0 {
            return Some(rest);
        }
        if rest.start_with(governs) {
            return None;
        }
    }
    None
}

/// Words that come after what they govern are put before it, though not before the node at `part`.
fn add(nodes: &mut Vec<Node>, part: usize, node: Node) {
    let governed = match node.clause {
        Clause::EachTurn { .. } => {
            let is_governed = |it: &&Node| matches!(it.clause, Clause::Damage(_) | Clause::Do(_) | Clause::Caveat(_));
            nodes[part..].iter().rev().take_while(is_governed).count()
        }
        Clause::While(_) => nodes.iter().rev().take_while(|it| matches!(it.clause, Clause::Has(_))).count().min(1),
        _ => 0,
    };
    nodes.insert(nodes.len() - governed, node);
}

fn next(words: &mut Words, nodes: &[Node], is_joined: bool, names: &Names) -> Option<Vec<Clause>> {
    let has_told = nodes.iter().any(|node| tells(&node.clause));
    let one = |clause| vec![clause];
    let frame = |words: &mut Words| {
        (words.read(&ASIDES).or_else(|| words.read(&ENDINGS)).or_else(|| words.read(&COSTS)))
            .or_else(|| saves::heading(words))
            .or_else(|| saves::relief(words).map(Clause::Relief).map(one))
            .or_else(|| saves::forced(words))
            .or_else(|| words.read(&BRANCHES).or_else(|| saves::those_who(words)).map(Clause::Branch).map(one))
            .or_else(|| words.skip(phrase!("[it] otherwise")).then(|| one(Clause::Otherwise)))
            .or_else(|| words.read(&HOLDS).map(Clause::While).map(one))
    };
    let proviso = |words: &mut Words| {
        let proviso = provisos::read(words)?;
        Some(one(if has_told && !is_joined { Clause::OnlyIf(proviso) } else { Clause::If(proviso) }))
    };
    let afterthought = (has_told && !is_joined).then(|| saves::afterthought(words)).flatten();
    (afterthought.map(Clause::Relief).map(one))
        .or_else(|| frame(words))
        .or_else(|| words.attempt(|words| moments::read(words, names)))
        .or_else(|| proviso(words))
        .or_else(|| duration(words, has_told))
        .or_else(|| deeds::other_damage(words))
        .or_else(|| words.attempt(edges::against_subject))
        .or_else(|| {
            if words.start_with(phrase!("CONDITION (creature|target|KIND)")) { None } else { predicate(words, names) }
        })
        .or_else(|| words.attempt(|words| statement(words, names)))
        .or_else(|| remark(words, has_told))
        .or_else(|| words.attempt(|words| scene(words, names)))
}

/// "from a thousand tiny bites", and what is in brackets.
fn remark(words: &mut Words, has_told: bool) -> Option<Vec<Clause>> {
    has_told.then_some(())?;
    let flavour = |words: &mut Words| {
        words.eat(phrase!("(from|by|as) (COLOUR|TYPE|KIND|SIZE|of|its|@|'s|around)+"))?;
        words.start_with(phrase!("$|and|or|;|plus|until|for|at|<")).then_some(Clause::Nothing)
    };
    let bracket = |words: &mut Words| {
        let found = words.eat(phrase!("< ... >"))?;
        (!found.words.mention(phrase!("dc|only|if|save|while|unless|half|last|until"))).then_some(Clause::Skipped)
    };
    words.attempt(flavour).or_else(|| words.attempt(bracket)).map(|clause| vec![clause])
}

/// Whether it says that something happens, and does not only lead up to that.
pub fn tells(clause: &Clause) -> bool {
    use Clause::*;
    matches!(
        clause,
        Save(_) | Damage(_) | Do(_) | DoToTarget(_) | FromDamage(_) | Answer(..) | Has(_) | AsSpell(_) | Summon { .. }
    )
}

fn duration(words: &mut Words, has_told: bool) -> Option<Vec<Clause>> {
    words.attempt(|words| {
        let is_told_apart =
            words.start_with(phrase!("[otherwise] [this|both] [CONDITION|COLOUR] [effect|condition] last"));
        if is_told_apart {
            words.skip(phrase!("[otherwise] [this|both] [CONDITION|COLOUR] [effect|condition]"));
            // "lasts 1 minute" is a duration as it stands.
            if words.start_with(phrase!("last (for|until)")) {
                words.skip(phrase!("last"));
            }
        }
        let mut clauses = words.read(&DURATIONS)?;
        if let [Clause::Until(until), ..] = clauses.as_slice()
            && !has_told
            && !is_told_apart
            && !words.is_empty()
        {
            clauses[0] = Clause::Meanwhile(until.clone());
        }
        Some(clauses)
    })
}

fn predicate(words: &mut Words, names: &Names) -> Option<Vec<Clause>> {
    if let Some(chosen) =
        words.attempt(|words| words.eat(phrase!("can choose to")).and_then(|_| predicate(words, names)))
    {
        return Some(chosen);
    }
    (saves::demand(words).or_else(|| words.read(&WAYS_OUT)))
        .or_else(|| deeds::harm(words))
        .or_else(|| edges::read(words, names))
        .or_else(|| words.read(&DEEDS))
        .or_else(|| deeds::done_to_whom(words))
        .or_else(|| words.read(&HINDRANCES))
        .or_else(|| deeds::strike(words, names))
        .or_else(|| deeds::summoning(words))
}

/// A subject, and the first thing that is said of it.
fn statement(words: &mut Words, names: &Names) -> Option<Vec<Clause>> {
    if let Some(found) = words.eat(phrase!("(creature|target) [that] [is] {state: COLOUR} [in] this way")) {
        let failed = Clause::Failed(found.part("state").tokens()[0].word.to_string());
        return Some([vec![failed], predicate(words, names)?].concat());
    }
    let subject = match words
        .eat(phrase!("@ or 1 creature of its choice that can see or hear it|@|it|its target|[this|COLOUR+] attack"))
    {
        Some(found) if found.says("or") => {
            Subject::Those(Whom { is_friend: true, many: Some(Many::UpTo(1)), ..Whom::default() })
        }
        Some(found) if found.says("@") => Subject::Me,
        Some(found) if found.says("it") => Subject::Pronoun,
        Some(_) => Subject::Those(Whom::default()),
        None => {
            let mut whom = whom::read(words)?;
            // "A creature charmed in this way".
            if let Some(found) = words.eat(phrase!("{state: CONDITION} [in] this way")) {
                whom.hold = found.first("state").map(Hold::Condition);
            }
            Subject::Those(whom)
        }
    };
    let said = (words.read(&ENDINGS).or_else(|| words.read(&COSTS)))
        .or_else(|| saves::relief(words).map(|relief| vec![Clause::Relief(relief)]))
        .or_else(|| predicate(words, names))
        .or_else(|| provisos::read(words).map(|proviso| vec![Clause::If(proviso)]))
        .or_else(|| matches!(&subject, Subject::Those(whom) if whom.moment.is_some()).then(|| flourish(words))?)?;
    Some([vec![Clause::Subject(subject)], said].concat())
}

/// The "feels its chill" of "a creature that starts its turn there feels its chill and must make a save".
fn flourish(words: &mut Words) -> Option<Vec<Clause>> {
    words.eat(phrase!("COLOUR (COLOUR|TYPE|to|of|its|itself|@|'s)+"))?;
    words.start_with(phrase!("$|and must")).then(|| vec![Clause::Nothing])
}

/// Words that only set the scene, with any area or creatures that they name.
fn scene(words: &mut Words, names: &Names) -> Option<Vec<Clause>> {
    // "In deep snow, …" is a condition, and "when @ sings, …" is not.
    let is_as_it_acts = words.skip(phrase!("when @ COLOUR"));
    (is_as_it_acts || words.start_with(phrase!("@|it|its|this|COLOUR|TYPE|KIND|FEET"))).then_some(())?;
    let (start, mut whom, mut has_named) = (*words, Whom::default(), false);
    let mut is_after_whom = false;
    while !words.is_empty() {
        let (mut rest, is_begun) = (*words, !start.up_to(*words).is_empty());
        // "@ opens a rift to raise its AC", "@ flares, blinding each creature".
        let is_linked = rest.skip(phrase!("that|and")) || !has_named && rest.skip(phrase!("to")) || rest.follow_comma();
        let is_told = || predicate(&mut rest.clone(), names).or_else(|| edges::against_subject(&mut rest.clone()));
        if is_begun && is_linked && is_told().is_some() {
            let is_of_whom = is_after_whom && words.start_with(phrase!("that|must"));
            let is_of_me = !is_of_whom && start.start_with(phrase!("@|it")) && !start.start_with(phrase!("@ 's"));
            *words = rest;
            return Some(
                [Clause::Scene(whom)].into_iter().chain(is_of_me.then_some(Clause::Subject(Subject::Me))).collect(),
            );
        }
        if is_begun && (words.clone().read(&COSTS).is_some() || provisos::read(&mut words.clone()).is_some()) {
            return Some(vec![Clause::Scene(whom)]);
        }
        if let Some(place) = words.read(&PLACES) {
            if whom.place.area.zip(place.area).is_some_and(|(first, other)| first != other) {
                whom.proviso.caveats.push("Of several areas, it always takes the first.");
            }
            (whom.place, is_after_whom) = (whom.place.and(place), false);
        } else if let Some(named) = words.attempt(named) {
            (whom, is_after_whom, has_named) = (whom.and(named), true, true);
            (!narrows(*words)).then_some(())?;
        } else if words.skip(phrase!("(into|at|against) any|SCENE|choose [whether]|;|but")) {
            is_after_whom = false;
        } else {
            break;
        }
    }
    let is_whole = words.is_empty() || is_after_whom && words.start_with(phrase!("must|take"));
    let subject = (!words.is_empty()).then(|| Clause::Subject(Subject::Those(Whom::default())));
    (is_whole && (!is_as_it_acts || has_named)).then(|| [Clause::Scene(whom)].into_iter().chain(subject).collect())
}

/// Whether these words, which follow a description of creatures, go on to say which of them are meant.
fn narrows(words: Words) -> bool {
    let is_participle = |token: &Token| token.class == Class::Colour && token.word.ends_with("ed");
    !words.follow_comma()
        && (words.start_with(phrase!("that (ME|has|is)|whose")) || words.tokens().first().is_some_and(is_participle))
}

/// The area and the creatures that are named in words which were not understood as a whole.
///
/// `None` if only some creatures are meant, and it was not understood which.
pub fn aim_in(mut words: Words) -> Option<Whom> {
    let mut whom = Whom::default();
    while !words.is_empty() {
        if let Some(place) = words.read(&PLACES) {
            whom.place = whom.place.and(place);
        } else if let Some(named) = words.attempt(named) {
            whom = whom.and(Whom { moment: None, ..named });
            (!narrows(words)).then_some(())?;
        } else {
            words = words.after(1);
        }
    }
    Some(whom)
}

/// In a scene, a type of creature is only colour unless it is counted or placed.
fn named(words: &mut Words) -> Option<Whom> {
    let start = *words;
    let whom = whom::read(words)?;
    let is_plain = start.up_to(*words).mention(phrase!("creature|target|enemy|ally"));
    let is_colour = whom.many == Some(Many::Each) && !whom.place.is_stated();
    (is_plain || whom.place.is_stated() || start.start_with(phrase!("#"))).then_some(if is_colour {
        Whom { many: None, ..whom }
    } else {
        whom
    })
}
