//! Traits by which a creature shrugs off a condition, or turns damage to its own use.

use super::passive::{always, doing, not, on_self};
use super::reading::{Known, Reading};
use super::trigger::on;
use crate::core::model::{Ability, Check, Condition, Effect, Fact, Modifier, Occasion, Set, Tag, Whose};
use crate::library::import::figures::words_in;
use crate::library::import::pattern::{Cursor, Groups, pattern};

/// From Large to Small, as the books' oozes do.
const HALVINGS: u8 = 2;
/// Webs pass by whoever has a trait of this name.
pub const WEB_WALKER: &str = "Web Walker";

pub fn against_conditions(cursor: &mut Cursor, reading: &mut Reading, _: &Known) -> Option<()> {
    let found = cursor.eat(pattern!(
        r"^@ has advantage on (?:\w+ \(\w+\) checks and on )?(%SCORE(?:%AND%SCORE)* )?sav(?:ing throw|e)s (?:made )?",
        r"(?:against|to avoid or end) ((?:(?:%AND|,? as well as to resist )?(?:being |knocked |the |effects that would knock it )*",
        r"(?:%CONDITION(?: conditions?)?|poison|spells|illusions|disease)\b)+)(, and magic can't put .* to sleep)?$"
    ))?;
    let threats = found.text(2);
    let mut conditions: Set<Condition> = words_in(threats).collect();
    conditions.set(Condition::Poisoned, threats.contains("poison"));
    if conditions.is_empty() {
        return None;
    }
    reading.modifiers.push(Modifier::SaveAdvantageAgainst(conditions));
    if threats.contains("spells") {
        reading.add(doing([Effect::Advantage], on(Occasion::Save, vec![Check::Tags(Set::of([Tag::Spell]))])));
    } else if threats.contains("illusions") {
        reading.gaps.leave_out_part("illusions");
    }
    if threats.contains("disease") {
        reading.gaps.leave_out_part("disease");
    }
    if found.has(1) {
        reading.gaps.caveat("It has the advantage on a save of any kind.");
    }
    if found.has(3) {
        reading.gaps.leave_out_part(found.text(3));
    }
    Some(())
}

/// Turn Resistance, Turning Defiance and Turn Immunity.
pub fn against_turning(cursor: &mut Cursor, reading: &mut Reading, _: &Known) -> Option<()> {
    let found = cursor.eat(pattern!(
        r"^@ (?:(is immune to)|(and any [\w ]+ within \d+ feet of it )?ha(?:s|ve) advantage on saving throws against) ",
        r"(?:any )?effects? that turns? undead$"
    ))?;
    let turning = Check::Tags(Set::of([Tag::Turning]));
    if found.has(1) {
        reading.add(doing([Effect::Succeed], on(Occasion::WouldFail, vec![turning])));
    } else if found.has(2) {
        reading.gaps.caveat("It helps every ally in its line.");
        let nearby = on(Occasion::Save, vec![turning, Check::Is(Fact::Near)]);
        reading.add(Ability { by: Whose::MeOrAlly, ..doing([Effect::Advantage], nearby) });
    } else {
        reading.add(doing([Effect::Advantage], on(Occasion::Save, vec![turning])));
    }
    Some(())
}

pub fn web_walking(cursor: &mut Cursor, reading: &mut Reading, _: &Known) -> Option<()> {
    (reading.name() == WEB_WALKER).then_some(())?;
    cursor.eat(pattern!(
        r"^@ ignores movement restrictions caused by web(?:bing|s)(?:, and (?:it|@) knows the location .*)?$"
    ))?;
    reading.is_played_elsewhere = true;
    Some(())
}

pub fn absorption(cursor: &mut Cursor, reading: &mut Reading, _: &Known) -> Option<()> {
    let found = cursor.eat(pattern!(
        r"^(?:when(?:ever)?|if) @ (?:is subjected to|would take) (%TYPE(?:%AND%TYPE)*) damage, it (?:takes no damage and )?",
        r"(?:instead )?regains (?:a number of )?hit points equal to the (?:%TYPE )?damage(?: dealt)?(?: instead)?$"
    ))?;
    let types = words_in(found.text(1)).collect();
    reading.add(doing([Effect::Absorb(types)], on(Occasion::Incoming, vec![Check::DamageType(types)])));
    Some(())
}

pub fn splitting(cursor: &mut Cursor, reading: &mut Reading, _: &Known) -> Option<()> {
    let Some(found) = cursor.eat(pattern!(
        r"^when (?:@|an? \w+ that is %SIZE or larger) (?:is subjected to|takes) (%TYPE(?:%AND%TYPE)*) damage, ",
        r"it splits into two(?: new \w+)? if it has at least (\d+) hit points"
    )) else {
        let halves = pattern!(r"^(?:each new \w+ has hit points equal to half|new \w+ are one size smaller) .*");
        return (!reading.pieces.is_empty() && cursor.skip(halves)).then_some(());
    };
    let too_small = Check::TargetHpAtMost((found.number::<i32>(2)? - 1).into());
    let split = Effect::If { checks: vec![not(too_small)], then: vec![Effect::Split(HALVINGS)], otherwise: Vec::new() };
    let cut = on(Occasion::Incoming, vec![Check::DamageType(words_in(found.text(1)).collect())]);
    reading.gaps.caveat("Whatever its size, it can be halved twice.");
    reading.add(always(on_self(doing([split], cut))));
    Some(())
}
