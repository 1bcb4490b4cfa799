//! Attacks, in the 2014 and 2024 wordings.

use super::aim;
use super::clauses::BLOODIED;
use super::outcome::Outcome;
use super::reading::{Known, Reading};
use super::wording::Sentence;
use crate::core::model::{Ability, Attack, Check, Cost, Effect, Section, Tag, Target};
use crate::library::import::pattern::{Cursor, Groups, pattern};

const USUAL_RANGE: u16 = 30;

/// What the words before "Hit:" say.
struct Roll {
    bonus: i32,
    is_melee: bool,
    is_spell: bool,
    range: Option<u16>,
    has_long_range: bool,
}

pub fn is_attack(sentence: &Sentence) -> bool {
    roll(&mut Cursor(&sentence.wording)).is_some()
}

fn roll(cursor: &mut Cursor) -> Option<Roll> {
    let found = cursor.eat(pattern!(
        r"^(melee)?(?: weapon| spell)?(?: or | ?/ ?)?(ranged)? ?(?:weapon|spell)? ?attack(?: roll)? ?[:.,]? ?",
        r"([+-]? ?\d+)(?: to hit)?"
    ))?;
    Some(Roll {
        bonus: found.text(3).replace(' ', "").parse().ok()?,
        is_melee: found.has(1) || !found.has(2),
        is_spell: found.text(0).contains("spell"),
        range: found.has(2).then_some(USUAL_RANGE),
        has_long_range: false,
    })
}

/// Returns whether the sentences are an attack.
pub fn read(sentences: &[Sentence], reading: &mut Reading) -> bool {
    let Some((first, others)) = sentences.split_first() else { return false };
    let mut cursor = Cursor(&first.wording);
    let Some(mut roll) = roll(&mut cursor) else { return false };
    let mut outcome = Outcome::of_hit(reading.name());
    let mut piece = Ability { target: Target::enemy(None), ..Ability::default() };
    loop {
        cursor.skip(pattern!(r"^(?:[,.] ?|or |and )+"));
        if let Some(aside) = cursor.eat(pattern!(r"^\([^()]*\)")) {
            outcome.gaps.leave_out_part(aside.text(0));
        } else if let Some(found) =
            cursor.eat(pattern!(r"^(reach|ranged?)? ?(\d+)(?: feet)?( ?/ ?\d+)?(?: feet|-foot)"))
        {
            if found.text(1).starts_with("range") || found.has(3) || !roll.is_melee {
                (roll.range, roll.has_long_range) = (found.number(2), found.has(3));
            }
        } else if let Some(whom) = cursor.eat(pattern!(r"^((?:one|up to|two|three|each|all)\b.*?)(?:[.,]? ?hit:|$)")) {
            piece.target.filter = aim::filter(whom.text(1), &mut outcome.gaps);
            break;
        } else {
            break;
        }
    }
    outcome.read(first, cursor.0);
    others.iter().for_each(|sentence| outcome.read(sentence, &sentence.wording));
    let when_bloodied = outcome.effects_when_bloodied();
    let gaps = outcome.finish(&mut piece);
    reading.gaps.absorb(gaps);
    piece.effects = vec![Effect::Attack(Attack::new(roll.bonus.into(), piece.effects))];
    piece.tags.set(Tag::Spell, roll.is_spell);
    match reading.section() {
        Section::Reactions => return true,
        // Without its heading, an attack would be a free one on every turn.
        Section::Traits => reading.add_cost(Cost::Action),
        _ => {}
    }
    let Some(hit) = when_bloodied else {
        add_by_reach(piece, &roll, reading);
        return true;
    };
    let effects = vec![Effect::Attack(Attack::new(roll.bonus.into(), hit))];
    let bloodied = Ability { requires: vec![BLOODIED], effects, ..piece.clone() };
    piece.requires.push(Check::Not(Box::new(BLOODIED)));
    add_by_reach(piece, &roll, reading);
    add_by_reach(bloodied, &roll, reading);
    true
}

/// "@ makes one bite attack against a creature it is grappling. If the attack hits, the target is swallowed."
pub fn read_with_rider(sentences: &[Sentence], reading: &mut Reading, known: &Known) -> Option<()> {
    let [first, hit, others @ ..] = sentences else { return None };
    let (mut cursor, mut rider) = (Cursor(&first.wording), Cursor(&hit.wording));
    cursor.eat(pattern!(r"^@ makes (?:one|an?) "))?;
    let mut attack = known.eat_action(&mut cursor)?.attack.clone()?;
    cursor.eat(pattern!("^attack against"))?;
    rider.eat(pattern!(r"^if the attack hits,(?: \w+ \w+ takes the \w+'s damage)?"))?;
    let mut outcome = Outcome::new(reading.name(), None);
    let filter = aim::filter(cursor.0, &mut outcome.gaps);
    let mut piece = Ability { target: Target { filter, ..Target::enemy(None) }, ..Ability::default() };
    outcome.read(hit, rider.0);
    others.iter().for_each(|sentence| outcome.read(sentence, &sentence.wording));
    reading.gaps.absorb(outcome.finish(&mut piece));
    attack.hit.retain(|effect| matches!(effect, Effect::Damage(_)));
    attack.hit.append(&mut piece.effects);
    reading.add(Ability { effects: vec![Effect::Attack(attack)], ..piece });
    Some(())
}

fn add_by_reach(mut piece: Ability, roll: &Roll, reading: &mut Reading) {
    if roll.is_melee && roll.has_long_range {
        let thrown = Ability { target: Target { range: roll.range, ..piece.target.clone() }, ..piece.clone() };
        reading.add(piece);
        reading.add(thrown);
        return;
    }
    if roll.is_melee && roll.range.is_some() {
        piece.tags.insert(Tag::Melee);
        reading.gaps.caveat("It counts as a melee attack at any range.");
    }
    piece.target.range = roll.range;
    reading.add(piece);
}
