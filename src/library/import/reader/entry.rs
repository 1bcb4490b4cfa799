//! Reads an entry that stands on its own: an attack, a save, a trigger or a standing trait.

use super::outcome::Outcome;
use super::reading::{Known, Reading};
use super::wording::{Sentence, is_colour, sounds_like_a_rule};
use super::{Passage, aim, attack, harmless, passive, routine, trigger};
use crate::core::model::{Ability, Cost, Section, Who};
use crate::library::import::pattern::{Cursor, pattern};
use crate::library::import::record::Heading;

/// `None` if the entry is made of other actions, as Multiattack is.
pub fn read_alone(passage: &Passage, known: &Known) -> Option<Reading> {
    let mut reading = Reading::of(passage);
    match passage.sentences.as_slice() {
        // Fights have no second phase, so these stay as words.
        _ if passage.heading == Heading::Mythic => {}
        _ if harmless::is_mere_disguise(&passage.text) => reading.has_harmless_words = true,
        [menu, options @ ..] if is_menu(menu, options) => read_options(options, &mut reading, known),
        _ if routine::is_routine(passage, known) => return None,
        sentences => read_sentences(sentences, &mut reading, known),
    }
    Some(reading)
}

fn is_menu(first: &Sentence, rest: &[Sentence]) -> bool {
    first.wording.contains("one of the following") && rest.first().is_some_and(is_option_name)
}

fn is_option_name(sentence: &Sentence) -> bool {
    pattern!(r"^(?:[A-Z][\w'-]* ?){1,4}[.:]$").is_match(&sentence.source)
}

/// Options have no names of their own, so that they share the entry's recharge or uses.
fn read_options(sentences: &[Sentence], reading: &mut Reading, known: &Known) {
    for option in sentences.split(is_option_name).filter(|option| !option.is_empty()) {
        read_sentences(option, reading, known);
    }
}

fn read_sentences(sentences: &[Sentence], reading: &mut Reading, known: &Known) {
    if attack::read(sentences, reading) {
        return;
    }
    // What an action says of turns and deaths holds only once it is used, so it is never a standing trigger.
    let is_standing = matches!(reading.section(), Section::Traits | Section::Reactions);
    let open_trigger = |sentence| trigger::open(sentence, known).filter(|_| is_standing);
    let mut rest = sentences;
    let mut unread: Vec<&Sentence> = Vec::new();
    while let [sentence, after @ ..] = rest {
        rest = after;
        if passive::read(sentence, reading, known) {
            continue;
        }
        let Some(opening) = open_trigger(sentence).or_else(|| open_action(sentence, reading)) else {
            unread.push(sentence);
            continue;
        };
        let length = after.iter().position(|next| open_trigger(next).is_some()).unwrap_or(after.len());
        let (sequel, others) = after.split_at(length);
        if read_piece(opening, sentence, sequel, reading, known) {
            unread.retain(|sentence| !is_colour(&sentence.wording));
        } else {
            unread.extend([sentence].into_iter().chain(sequel));
        }
        rest = others;
    }
    unread.into_iter().for_each(|sentence| reading.pass_over(sentence));
}

/// An action is open from its first word. A trait is one only if it says what time it takes.
fn open_action<'t>(sentence: &'t Sentence, reading: &Reading) -> Option<trigger::Opening<'t>> {
    let mut rest = Cursor(&sentence.wording);
    let cost = match reading.section() {
        Section::Reactions => return None,
        Section::Traits => rest.skip(pattern!("^as a bonus action,")).then(|| vec![Cost::Bonus])?,
        _ => Vec::new(),
    };
    Some(trigger::Opening { piece: Ability { cost, ..Ability::default() }, rest: rest.0, caveat: None })
}

/// Returns whether anything playable came of it. If not, `reading` is as it was.
fn read_piece(
    opening: trigger::Opening,
    first: &Sentence,
    others: &[Sentence],
    reading: &mut Reading,
    known: &Known,
) -> bool {
    let mut piece = opening.piece;
    let mut outcome = Outcome::new(reading.name(), piece.on);
    let mut aim = aim::Aim::of(&piece);
    let mut follow_ups = Vec::new();
    let texts = [(first, opening.rest)].into_iter().chain(others.iter().map(|it| (it, it.wording.as_str())));
    for (sentence, words) in texts.filter(|(_, words)| !words.is_empty()) {
        if pattern!(r"^(?:failure or success: )?@ can't take this action again until the start of its next turn$")
            .is_match(words)
        {
            piece.cost.extend(routine::once_a_round(reading));
        } else if let Some(follow_up) = trigger::follow_up(words, &piece, known) {
            follow_ups.push(follow_up);
        } else if !outcome.is_empty() {
            outcome.read(sentence, words);
        } else if let Some(rest) = aim.read(words, &mut outcome.gaps) {
            outcome.read(sentence, &rest);
        } else if aim.read_lead_in(words, &mut outcome.gaps) {
            if sounds_like_a_rule(words) {
                outcome.gaps.leave_out(sentence);
            }
        } else {
            outcome.read_or_take_as_colour(sentence, words);
        }
    }
    let aim_is_unstated = aim.is_unstated();
    let Some(target) = aim.finish(&mut outcome) else { return false };
    // An opening such as "if @ takes fire damage, it" has already said whom it is about.
    if piece.target.who != Who::Me {
        piece.target = target;
    } else if !aim_is_unstated {
        return false;
    }
    let gaps = outcome.finish(&mut piece);
    if piece.effects.is_empty() {
        return false;
    }
    reading.gaps.absorb(gaps);
    opening.caveat.into_iter().for_each(|caveat| reading.gaps.caveat(caveat));
    reading.add(piece);
    reading.pieces.extend(follow_ups);
    true
}
