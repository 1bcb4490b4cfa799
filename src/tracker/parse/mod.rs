//! Reads the lines of the command bar and of `augury-cli track`.

mod act;
mod damage;
mod who;
mod words;

pub use act::parse_act;
pub use who::who;
pub use words::{pick, pick_ability};
#[cfg(any(test, feature = "gui"))]
pub use {act::VERBS, damage::parse_damage, who::targets};

use super::command::{Command, HitPoints, Newcomers};
use super::game::Game;
use super::prompt::{Answer, Topic};
use crate::core::model::{Rest, Side, limits};
use crate::dice::{Dialect, Expression};
use crate::library::Library;
use act::answer;
use words::{Read, first_word, last_word, number};

const MAX_CHARACTERS: usize = 1_000;

/// A line is a command, or something for whoever holds the game's history.
#[derive(Clone, Debug, PartialEq)]
pub enum Typed {
    Do(Command),
    Undo,
    Redo,
    Odds,
    Suggest { whole_mob: bool },
}

pub fn parse(text: &str, game: &Game, library: &Library) -> Read<Typed> {
    if text.chars().count() > MAX_CHARACTERS {
        return Err("a command may have at most 1,000 characters".to_owned());
    }
    let lower = text.to_lowercase();
    let command = match lower.split_whitespace().collect::<Vec<_>>()[..] {
        ["undo"] => return Ok(Typed::Undo),
        ["redo"] => return Ok(Typed::Redo),
        ["odds"] => return Ok(Typed::Odds),
        ["suggest", ref mob @ ..] if matches!(mob, [] | ["mob"]) => {
            return Ok(Typed::Suggest { whole_mob: !mob.is_empty() });
        }
        ["start"] => Command::Start,
        ["next", ref mob @ ..] if matches!(mob, [] | ["mob"]) => Command::Next { whole_mob: !mob.is_empty() },
        ["previous" | "prev" | "back"] => Command::Previous { whole_mob: false },
        ["play", ref mob @ ..] if matches!(mob, [] | ["mob"]) => {
            Command::PlayTurn { whole_mob: !mob.is_empty(), idea: 0 }
        }
        ["roll", "all"] => Command::RollAll,
        ["skip"] => Command::Dismiss(0),
        ["sort"] => Command::Sort,
        ["rest", "short"] => Command::Rest(Rest::ShortRest),
        ["rest", "long"] => Command::Rest(Rest::LongRest),
        ["roll", "initiative"] => Command::RollInitiative { side: Side::Monsters, together: false },
        ["roll", "initiative", "together"] => Command::RollInitiative { side: Side::Monsters, together: true },
        ["add", kind @ ("hero" | "monster" | "extra"), ..] => {
            Command::Add(newcomers(kind, first_word(first_word(text).1).1, game, library)?)
        }
        _ if text.contains(':') => addressed(text, game)?,
        _ => unaddressed(text, game)?,
    };
    Ok(Typed::Do(command))
}

fn newcomers(kind: &str, text: &str, game: &Game, library: &Library) -> Read<Newcomers> {
    let side = if kind == "hero" { Side::Heroes } else { Side::Monsters };
    let (rest, last) = last_word(text);
    if kind == "extra" {
        let hp = number(last, "an extra's HP, after its name,", limits::HIT_POINTS)?;
        return Ok(Newcomers::extra(rest, hp, side));
    }
    let (reference, hit_points) = match last_word(rest) {
        _ if last.eq_ignore_ascii_case("rolled") => (rest, HitPoints::Rolled),
        (reference, hp) if hp.eq_ignore_ascii_case("hp") => {
            (reference, HitPoints::Typed(number(last, "HP", limits::HIT_POINTS)?))
        }
        _ => (text, HitPoints::Average),
    };
    let (creature, count, _) =
        library.resolve_counted(reference.trim_matches('"'), game.edition()).map_err(|error| error.to_string())?;
    Ok(Newcomers { creature, side, count, hit_points, hidden: false })
}

/// An answer to the first prompt, or dice to roll.
fn unaddressed(text: &str, game: &Game) -> Read<Command> {
    if let Some(answer) = answer(text, game) {
        let question = game.prompts().first().and_then(|prompt| prompt.open().next()).map_or(0, |(place, _)| place);
        return Ok(Command::Answer { prompt: 0, question, answer: answer? });
    }
    if let Some((prompt, question, topic)) = game.awaited_roll().filter(|_| text.trim().parse::<i64>().is_ok()) {
        // A death save's 1 and 20 matter, and players call out its die. For anything else they call out the total.
        let answer = match topic {
            Topic::DeathSave => Answer::Die(number(text, "a d20", 1..=20)?),
            _ => Answer::Total(number(text, "a total", Answer::TOTALS)?),
        };
        return Ok(Command::Answer { prompt, question, answer });
    }
    let dice = match first_word(text) {
        (verb, dice) if verb.eq_ignore_ascii_case("roll") => dice,
        _ => text.trim(),
    };
    let is_dice = dice.contains(['d', 'D']) && Expression::parse(dice, Dialect::Standard).is_ok();
    is_dice.then(|| Command::Roll(dice.to_owned())).ok_or_else(|| {
        format!(
            "\"{}\" is not a command; try \"next\", or a name and a colon as in \"Ogre: damage 9 fire\"",
            text.trim()
        )
    })
}

/// `WHO: VERB …`. A name may hold a colon itself, so each one is tried.
fn addressed(text: &str, game: &Game) -> Read<Command> {
    let mut first_problem = None;
    for (at, _) in text.match_indices(':') {
        match who(&text[..at], game).and_then(|ids| Ok(Command::On(ids, parse_act(&text[at + 1..], game)?))) {
            Ok(command) => return Ok(command),
            Err(problem) => first_problem = first_problem.or(Some(problem)),
        }
    }
    Err(first_problem.unwrap_or_default())
}
