//! Reads what a creature does, or what happens to it.

use super::damage::parse_damage;
use super::who::{targets, who};
use super::words::{Read, amount, around, edge, first_word, last_word, number, optional, pick, pick_ability, word};
use crate::core::fight::{Duration, Extent};
use crate::core::model::{Condition, Score, Skill, Word, limits};
use crate::core::rules::d20::Edge;
use crate::tracker::command::{Act, Play, Wanted};
use crate::tracker::game::Game;
use crate::tracker::prompt::Answer;

pub const VERBS: [&str; 34] = [
    "damage",
    "play",
    "heal",
    "temp",
    "condition",
    "note",
    "clear",
    "cast",
    "use",
    "concentrate",
    "kept",
    "lost",
    "save",
    "check",
    "init",
    "line",
    "death-save",
    "stabilize",
    "death-saves",
    "spend",
    "regain",
    "hp",
    "max",
    "hide",
    "reveal",
    "surprised",
    "remove",
    "kill",
    "exhaustion",
    "dodge",
    "reaction",
    "rename",
    "ac",
    "side",
];

/// A beginning that fits one of these and also a rarer verb means this one.
const EVERYDAY_VERBS: usize = 28;

/// What follows the colon. A bare amount is damage, and one after a plus sign is healing.
pub fn parse_act(text: &str, game: &Game) -> Read<Act> {
    let text = text.trim();
    if let Some(healing) = text.strip_prefix('+') {
        return Ok(Act::Heal(amount(healing)?));
    }
    let unsigned = text.trim_start_matches(['-', '−']);
    if unsigned.strip_prefix('d').unwrap_or(unsigned).starts_with(|c: char| c.is_ascii_digit()) {
        return Ok(Act::Damage(parse_damage(unsigned)?));
    }
    if let Some(answer) = answer(text, game) {
        return answer.map(Act::Answer);
    }
    let (verb, rest) = first_word(text);
    let verb = match verb.to_lowercase().as_str() {
        "" => return Err("say what happens, as in \"damage 9 fire\"".to_owned()),
        "d" | "dmg" => "damage",
        "h" => "heal",
        "initiative" => "init",
        "stabilise" => "stabilize",
        "exhaustion" if first_word(rest).0.eq_ignore_ascii_case("level") => {
            return number(first_word(rest).1, "a level of exhaustion", 0..=6).map(Act::Exhaustion);
        }
        verb if Condition::from_name(verb).is_some() => return effect(text, true, game),
        verb => pick(verb, VERBS.into_iter())
            .or_else(|why| pick(verb, VERBS.into_iter().take(EVERYDAY_VERBS)).map_err(|_| why))?,
    };
    let alone = |act| {
        if rest.is_empty() { Ok(act) } else { Err(format!("nothing follows \"{verb}\", but here is \"{rest}\"")) }
    };
    let named = |text: &str| if text.is_empty() { Err(format!("say what to {verb}")) } else { Ok(text.to_owned()) };
    let (counted, count) = with_count(rest);
    Ok(match verb {
        "damage" => Act::Damage(parse_damage(rest)?),
        "heal" => Act::Heal(amount(rest)?),
        "temp" => Act::TempHp(amount(rest)?),
        "hp" => Act::SetHp(number(rest, "HP", 0..=*limits::HIT_POINTS.end())?),
        "max" => Act::MaxHp(number(rest, "the maximum", limits::HIT_POINTS)?),
        "init" => Act::Initiative(optional(rest, |text| number(text, "initiative", -100..=100))?),
        "concentrate" => Act::Concentrate(rest.to_owned()),
        "play" | "cast" | "use" => Act::Play(play(verb, rest, game)?),
        "spend" | "regain" => {
            let count: i32 = count.map_or(Ok(1), |count| number(count, "the number", 1..=10_000))?;
            Act::Spend { resource: named(counted)?, count: if verb == "spend" { count } else { -count } }
        }
        "line" => Act::Line(word(rest)?),
        "death-save" => Act::DeathSave(optional(rest, |text| number(text, "a d20", 1..=20))?),
        "death-saves" => Act::MakesDeathSaves(pick(rest, ["on", "off"].into_iter())? == "on"),
        "condition" | "note" => effect(rest, verb == "condition", game)?,
        "clear" => Act::Clear(named(rest)?),
        "save" | "check" => roll(verb == "save", rest)?,
        "surprised" => Act::Surprise(rest.is_empty() || pick(rest, ["on", "off"].into_iter())? == "on"),
        "exhaustion" => Act::Exhaustion(number(last_word(rest).1, "a level of exhaustion", 0..=6)?),
        "reaction" => Act::ReactionUsed(rest.is_empty() || pick(rest, ["used", "ready"].into_iter())? == "used"),
        "rename" => Act::Rename(rest.to_owned()),
        "ac" => Act::ArmorClass(number(rest, "AC", limits::ARMOR_CLASS)?),
        "side" => Act::Side(word(rest)?),
        "dodge" => alone(Act::Dodge)?,
        "kept" => alone(Act::Kept)?,
        "lost" => alone(Act::Lost)?,
        "stabilize" => alone(Act::Stabilize)?,
        "hide" | "reveal" => alone(Act::Hide(verb == "hide"))?,
        "kill" => alone(Act::Kill)?,
        _ => alone(Act::Remove)?,
    })
}

/// `None` if it is no answer at all.
pub fn answer(text: &str, game: &Game) -> Option<Read<Answer>> {
    let (word, rest) = first_word(text);
    Some(match (word.to_lowercase().as_str(), rest) {
        ("roll", "") => Ok(Answer::Roll),
        ("yes" | "made" | "hit", "") => Ok(Answer::Yes),
        ("no" | "failed" | "miss", "") => Ok(Answer::No),
        ("yes", level) => number(level, "a slot's level", 1..=9).map(Answer::Slot),
        ("rolled", face) => number(face, "a d20", 1..=20).map(Answer::Die),
        ("total", total) => number(total, "a total", Answer::TOTALS).map(Answer::Total),
        ("pack", nth) => number(nth, "a pack's place in the list", 1..=100).map(|nth: usize| Answer::Pack(nth - 1)),
        ("on", named) => who(named, game).map(Answer::On),
        _ => return None,
    })
}

/// A name, and the number after it. "level 3" is a name.
fn with_count(text: &str) -> (&str, Option<&str>) {
    match last_word(text) {
        (name, count)
            if !name.is_empty()
                && !name.eq_ignore_ascii_case("level")
                && count.bytes().all(|byte| byte.is_ascii_digit()) =>
        {
            (name, Some(count))
        }
        _ => (text, None),
    }
}

/// `NAME [NUMBER] [on WHO] [rolled D20, …] [adv | dis] [anyway]`
fn play(verb: &str, text: &str, game: &Game) -> Read<Play> {
    let (text, anyway) = match last_word(text) {
        (rest, last) if last.eq_ignore_ascii_case("anyway") => (rest, true),
        _ => (text, false),
    };
    let (rest, last) = last_word(text);
    let (text, edge) = edge(last).filter(|_| !rest.is_empty()).map_or((text, None), |edge| (rest, Some(edge)));
    let (text, faces) = around(text, "rolled").unwrap_or((text, ""));
    let faces = faces.split([',', ' ']).filter(|face| !face.is_empty());
    let rolled = faces.map(|face| number(face, "a d20", 1..=20)).collect::<Read<_>>()?;
    let (subject, on) = match around(text, "on").map(|(subject, on)| (subject, targets(on, game))) {
        Some((subject, Ok(on))) => (subject, on),
        // Only a name such as Lay on Hands has an "on" with nobody after it.
        Some((_, Err(why))) if !is_playable(with_count(text).0, game) => return Err(why),
        _ => (text, Vec::new()),
    };
    let (name, count) = with_count(subject);
    if name.is_empty() {
        return Err(format!("say what to {verb}"));
    }
    let (what, range) = if verb == "cast" { ("a spell's level", 0..=9) } else { ("the number", 0..=10_000) };
    let number = count.map(|count| number(count, what, range)).transpose()?;
    let what = Wanted::Named { name: name.to_owned(), number, only_spells: verb == "cast" };
    Ok(Play { what, on, extent: if verb == "play" { Extent::Whole } else { Extent::Lasting }, rolled, edge, anyway })
}

fn is_playable(name: &str, game: &Game) -> bool {
    game.order().iter().any(|it| pick_ability(name, game.playable(it, false).into_iter()).is_ok())
}

/// `NAME [ROUNDS | save SCORE DC | until start WHO | until end WHO] [from WHO]`
fn effect(text: &str, is_condition: bool, game: &Game) -> Read<Act> {
    let one = |text: &str| who(text, game).map(|ids| ids[0]);
    let caster = around(text, "from").and_then(|(rest, caster)| Some((rest, one(caster).ok()?)));
    let (text, sustained_by) = caster.map_or((text, None), |(rest, caster)| (rest, Some(caster)));
    let text = text.strip_suffix(" rounds").or(text.strip_suffix(" round")).unwrap_or(text);
    let mut save = None;
    let (name, duration) = if let Some((name, whose)) = around(text, "until start") {
        (name, Duration::UntilStartOf(one(whose)?))
    } else if let Some((name, whose)) = around(text, "until end") {
        (name, Duration::UntilEndOf(one(whose)?))
    } else if let Some((name, call)) = around(text, "save") {
        save = Some((word(first_word(call).0)?, number(last_word(call).1, "a DC", 0..=100)?));
        (name, Duration::Indefinite)
    } else {
        match last_word(text) {
            (name, rounds) if !name.is_empty() && rounds.parse::<f64>().is_ok() => {
                (name, Duration::Rounds(number(rounds, "the number of rounds", 1..=100_000)?))
            }
            _ => (text, Duration::Indefinite),
        }
    };
    let name = match is_condition {
        true => word::<Condition>(&name.to_lowercase().replace("lysed", "lyzed"))
            .map_err(|why| format!("as a condition, {why}. Anything else can be a \"note\""))?
            .name(),
        false if name.is_empty() => return Err("say what the note is".to_owned()),
        false => name,
    };
    Ok(Act::Effect { name: name.to_owned(), duration, save, sustained_by })
}

fn roll(is_save: bool, text: &str) -> Read<Act> {
    let (rest, last) = last_word(text);
    let (text, edge) = edge(last).map_or((text, Edge::Even), |edge| (rest, edge));
    if is_save {
        let (score, dc) = first_word(text);
        return Ok(Act::Save {
            score: word(score)?,
            dc: optional(last_word(dc).1, |dc| number(dc, "a DC", 0..=100))?,
            edge,
        });
    }
    let skill = Score::from_any_name(text).is_none().then(|| word::<Skill>(text)).transpose()?;
    Ok(Act::Check { score: skill.map_or_else(|| word(text), |skill| Ok(skill.score()))?, skill, edge })
}
