//! The openings of sentences that answer an event, such as "when @ dies".

use super::aim::CLOSE;
use super::passive::on_self;
use super::reading::Known;
use super::wording::Sentence;
use crate::core::model::{Ability, Check, Cost, Effect, Fact, Occasion, Set, Tag, Use, Whose};
use crate::library::import::figures::words_in;
use crate::library::import::pattern::{Cursor, Groups, pattern};

pub const CHARGES: &str = "It charges at first contact and whenever it crosses a line.";

/// An action or trigger without its effects, and the words that give those.
pub struct Opening<'t> {
    pub piece: Ability,
    pub rest: &'t str,
    pub caveat: Option<&'static str>,
}

pub fn on(occasion: Occasion, requires: Vec<Check>) -> Ability {
    Ability { on: Some(occasion), requires, ..Ability::default() }
}

pub fn open<'t>(sentence: &'t Sentence, known: &Known) -> Option<Opening<'t>> {
    let mut cursor = Cursor(&sentence.wording);
    // The 2024 layout puts the save first: "Wisdom Saving Throw: DC 12, any creature that starts its turn in…".
    let emanation = pattern!(
        r"^%SCORE saving throw: dc \d+, (?:any|each) (\w+)(?: \([^()]*\))? that (start|end)s its turn ",
        r"(?:in an?|within) (\d+)(?:-foot emanation originating from| feet of) @$"
    );
    if let Some(found) = emanation.captures(cursor.0) {
        let (piece, caveat) = aura(&found)?;
        return Some(Opening { piece, rest: cursor.0.split(',').next()?, caveat });
    }
    let (piece, caveat) = if cursor.skip(pattern!(r"^(?:when|if) @ (?:dies|is killed|drops to 0 hit points),|^@ explodes when it dies$")) {
        (on(Occasion::Dropped, Vec::new()), None)
    } else if cursor.skip(pattern!(
        r"^(?:(?:an?|any) (?:creature|enemy) that|when(?:ever)? a creature) (?:touches @ or (?:that )?)?hits (?:it|@) ",
        r"with a melee (?:weapon )?attack(?: while within \d+ feet(?: of (?:its?|@))?)?,?"
    )) {
        let struck = on(Occasion::Damaged, vec![Check::Tags(Set::of([Tag::Melee, Tag::Attack]))]);
        (struck, Some("It answers melee hits that deal damage."))
    } else if let Some(found) = cursor.eat(pattern!(r"^(?:if|when(?:ever)?) @ takes (%TYPE(?:%AND%TYPE)*) damage, it ")) {
        (on_self(on(Occasion::Damaged, vec![Check::DamageType(words_in(found.text(1)).collect())])), None)
    } else if let Some(found) = cursor.eat(pattern!(r"^at the (start|end) of each of (?:@'s|its) turns,")) {
        (on(turn(found.text(1)), vec![Check::Is(Fact::AboveZero)]), None)
    } else if let Some(found) = cursor.eat(pattern!(
        r"^(?:any|each|an?|when a|if a) (\w+)(?: hostile to @| other than @| that can see @(?:'s \w+)?)?(?: that)? (start|end)s its turn within (\d+) feet of (?:@|it)",
        r"(?: and can (?:see|hear) (?:@(?:'s true form)?|it|the \w+)| and the two of them can see each other)?,?"
    )) {
        aura(&found)?
    } else if cursor.skip(pattern!(r"^if @ moves at least \d+ feet straight towards? an? \w+ and then hits it with (?:an?|its)")) {
        let attack = known.eat_action(&mut cursor).map(|action| Check::Using(action.name.clone()));
        cursor.eat(pattern!(r"^(?:\w+ ){0,3}(?:on|during|in) the same turn,"))?;
        let charge = on(Occasion::Hit, [Check::Is(Fact::Charging)].into_iter().chain(attack).collect());

        (Ability { cost: vec![Cost::OncePerTurn], ..charge }, Some(CHARGES))
    } else if cursor.skip(pattern!(r"^if @ surprises a creature and hits it with an attack during the first round of combat,")) {
        (on(Occasion::Hit, vec![Check::Is(Fact::TargetSurprised)]), None)
    } else {
        return None;
    };
    Some(Opening { piece, rest: cursor.0, caveat })
}

fn turn(edge: &str) -> Occasion {
    if edge == "start" { Occasion::TurnStart } else { Occasion::TurnEnd }
}

fn aura(found: &regex::Captures) -> Option<(Ability, Option<&'static str>)> {
    let is_close = found.number::<u16>(3)? <= CLOSE;
    let kind = words_in(found.text(1)).next().map(|kind| Check::TargetIs(Set::of([kind])));
    let requires = is_close.then_some(Check::Is(Fact::EngagedWithTarget)).into_iter().chain(kind).collect();
    let caveat = match is_close {
        true => "It affects the enemies that are engaged with it.",
        false => "It affects every enemy, however far.",
    };
    Some((Ability { by: Whose::Enemy, ..on(turn(found.text(2)), requires) }, Some(caveat)))
}

/// The bonus attack that follows a pounce or a trampling charge.
pub fn follow_up(words: &str, charge: &Ability, known: &Known) -> Option<Ability> {
    let mut cursor = Cursor(words);
    cursor.eat(pattern!(r"^if the target is prone, @ can make (?:one|another|an?) (?:attack with its )?"))?;
    let any_of = vec![known.eat_action(&mut cursor)?.name.clone()];
    cursor.eat(pattern!(r"^(?:attack )?against it as a bonus action$")).filter(|_| charge.on == Some(Occasion::Hit))?;
    let is_prone = Check::TargetHas(Set::of([crate::core::model::Condition::Prone]));
    Some(Ability {
        cost: vec![Cost::Bonus],
        when: Some(Vec::new()),
        effects: vec![Effect::Use(Use::new(any_of, 1.into()))],
        ..on(Occasion::AfterHit, charge.requires.iter().cloned().chain([is_prone]).collect())
    })
}
