//! Reads the lines of the command bar and of `augury-cli track`.

use std::ops::RangeInclusive;

use super::Refusal;
use super::command::{Act, Blow, Command, HitPoints, Newcomers, Play, SavedBy, Wanted};
use super::game::Game;
use super::prompt::{Answer, Topic};
use crate::core::fight::{Duration, Extent, Id, SaveCall};
use crate::core::model::{Condition, DamageType, Rest, Score, Side, Skill, Tag, Word, limits, loose_name};
use crate::core::rules::d20::Edge;
use crate::core::rules::dying::Life;
use crate::dice::{Amount, Dialect, Expression, Formula};
use crate::library::{Library, nearest_hint};

const MAX_CHARACTERS: usize = 1_000;
pub const PLAIN_VERBS: [&str; 18] = [
    "next",
    "next mob",
    "play",
    "play mob",
    "suggest",
    "roll all",
    "previous",
    "start",
    "undo",
    "redo",
    "sort",
    "odds",
    "add hero",
    "add monster",
    "add extra",
    "rest short",
    "rest long",
    "roll initiative",
];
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

/// A line is a command, or something for whoever holds the game's history.
#[derive(Clone, Debug, PartialEq)]
pub enum Typed {
    Do(Command),
    Undo,
    Redo,
    Odds,
    Suggest { whole_mob: bool },
}

type Read<T> = Result<T, Refusal>;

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

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim())
}

fn last_word(text: &str) -> (&str, &str) {
    let (rest, word) = text.trim().rsplit_once(char::is_whitespace).unwrap_or(("", text.trim()));
    (rest.trim(), word)
}

/// What comes before and after a word that stands on its own, in any letter case.
fn around<'a>(text: &'a str, word: &str) -> Option<(&'a str, &'a str)> {
    let at = text.to_ascii_lowercase().rfind(&format!(" {word} "))?;
    Some((text[..at].trim(), text[at + word.len() + 2..].trim()))
}

fn number<T: std::str::FromStr + PartialOrd + std::fmt::Display>(
    text: &str,
    what: &str,
    range: RangeInclusive<T>,
) -> Read<T> {
    let found = text.trim().replace('−', "-").parse().ok().filter(|number| range.contains(number));
    found.ok_or_else(|| format!("{what} is a whole number from {} to {}, not \"{text}\"", range.start(), range.end()))
}

fn optional<T>(text: &str, read: impl FnOnce(&str) -> Read<T>) -> Read<Option<T>> {
    (!text.is_empty() && !text.eq_ignore_ascii_case("roll")).then(|| read(text)).transpose()
}

/// A whole name wins. Otherwise a beginning that fits one name is enough.
pub fn pick<'a>(wanted: &str, names: impl Iterator<Item = &'a str> + Clone) -> Read<&'a str> {
    let lower = wanted.trim().to_lowercase();
    let fitting: Vec<_> =
        names.clone().filter(|name| !lower.is_empty() && name.to_lowercase().starts_with(&lower)).collect();
    match (fitting.iter().find(|name| name.to_lowercase() == lower), fitting.as_slice()) {
        (Some(name), _) | (None, [name]) => Ok(name),
        (None, []) => Err(format!("there is no \"{}\"{}", wanted.trim(), nearest_hint(wanted, names))),
        (None, several) => {
            Err(format!("\"{}\" could be {}", wanted.trim(), several[..several.len().min(5)].join(", ")))
        }
    }
}

/// As [`pick`], and also by a part of the name or without its spaces, as in "smite" and "SecondWind".
pub fn pick_ability<'a>(wanted: &str, names: impl Iterator<Item = &'a str> + Clone) -> Read<&'a str> {
    let loose = loose_name(wanted);
    let mut holding = names.clone().filter(|name| loose.len() > 2 && loose_name(name).contains(&loose));
    pick(wanted, names).or_else(|problem| holding.next().filter(|_| holding.next().is_none()).ok_or(problem))
}

fn word<T: Word>(text: &str) -> Read<T> {
    let name = pick(text, T::ALL.iter().map(|word| word.name()))?;
    T::from_name(name).ok_or_else(|| name.to_owned())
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

/// `None` if it is no answer at all.
fn answer(text: &str, game: &Game) -> Option<Read<Answer>> {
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

/// Each creature once, in the order named.
pub fn who(text: &str, game: &Game) -> Read<Vec<Id>> {
    let (mut ids, mut seen) = (targets(text, game)?, std::collections::HashSet::new());
    ids.retain(|&id| seen.insert(id));
    Ok(ids)
}

/// Creatures in the order named, and as often.
pub fn targets(text: &str, game: &Game) -> Read<Vec<Id>> {
    let named = |name: &str| {
        // The sign in "Wizard 2 #1" need not be typed.
        let name = name.trim().to_lowercase();
        let find = |sign: &str| game.order().iter().find(|it| it.name.to_lowercase().replace('#', sign) == name);
        find("#").or_else(|| find("")).map(|it| it.id)
    };
    if let Some(id) = named(text) {
        return Ok(vec![id]);
    }
    let mut ids = Vec::new();
    for part in text.split(',').map(str::trim) {
        let lower = part.to_lowercase();
        let living = game.order().iter().filter(|it| it.life != Life::Dead);
        let found: Vec<_> = match (named(part), Side::from_name(part), lower.strip_suffix('*'), range(&lower)) {
            (Some(id), ..) => vec![id],
            (_, Some(side), ..) => living.filter(|it| it.side == side).map(|it| it.id).collect(),
            (_, _, Some(start), _) => {
                living.filter(|it| it.name.to_lowercase().starts_with(start)).map(|it| it.id).collect()
            }
            (.., Some((start, numbers))) => {
                let is_within = |name: &str| {
                    let (stem, number) = last_word(name);
                    stem.to_lowercase().starts_with(start)
                        && number.trim_start_matches('#').parse().is_ok_and(|it| numbers.contains(&it))
                };
                living.filter(|it| is_within(&it.name)).map(|it| it.id).collect()
            }
            _ => named(pick(part, game.order().iter().map(|it| it.name.as_str()))?).into_iter().collect(),
        };
        if found.is_empty() {
            return Err(format!("nobody fits \"{part}\""));
        }
        ids.extend(found);
    }
    Ok(ids)
}

/// "goblin 1-8"
fn range(text: &str) -> Option<(&str, RangeInclusive<u32>)> {
    let (name, numbers) = last_word(text);
    let (first, last) = numbers.split_once(['-', '–'])?;
    Some((name, first.parse().ok()?..=last.parse().ok()?)).filter(|_| !name.is_empty())
}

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

fn amount(text: &str) -> Read<Amount> {
    let formula: Formula =
        text.parse().map_err(|error| format!("\"{}\" is not a number or dice: {error}", text.trim()))?;
    let amount = formula.literal()?;
    match amount.as_number() {
        Some(number) if number < 0.0 || number.fract() != 0.0 => {
            Err(format!("\"{}\" must be a whole number, 0 or more", text.trim()))
        }
        _ if amount.mean() > *limits::HIT_POINTS.end() as f32 => {
            Err(format!("\"{}\" is more than 100,000", text.trim()))
        }
        _ => Ok(amount),
    }
}

fn edge(word: &str) -> Option<Edge> {
    match word.to_lowercase().as_str() {
        "adv" | "advantage" => Some(Edge::Advantage),
        "dis" | "disadvantage" => Some(Edge::Disadvantage),
        _ => None,
    }
}

pub fn parse_damage(text: &str) -> Read<Blow> {
    let (mut blow, mut pending) = (Blow::default(), String::new());
    let (mut save, mut save_edge, mut negates) = (None, Edge::Even, false);
    let spaced = text.to_lowercase().replace('+', " + ").replace(", ", " ");
    let mut words = spaced.split_whitespace().filter(|word| !["save", "dc", "damage"].contains(word));
    let close = |pending: &mut String, kind| {
        amount(std::mem::take(pending).trim().trim_start_matches('+')).map(|amount| (amount, kind))
    };
    while let Some(token) = words.next() {
        match token {
            "half" => blow.half = true,
            "crit" | "critical" => blow.critical = true,
            "exact" => blow.ignores_defences = true,
            "negates" => negates = true,
            "made" | "failed" => blow.saved_by = SavedBy::Ruling(token == "made"),
            "ask" => blow.saved_by = SavedBy::Players,
            "magical" => blow.tags.insert(Tag::Magical),
            "silvered" => blow.tags.insert(Tag::Silvered),
            "adamantine" => blow.tags.insert(Tag::Adamantine),
            "plus" | "and" => pending += " +",
            _ if token.contains(|c: char| c.is_ascii_digit() || !c.is_alphabetic()) => pending += &format!(" {token}"),
            _ => match (edge(token), Score::from_any_name(token)) {
                (Some(edge), _) => save_edge = edge,
                (_, Some(score)) => save = Some((score, number(words.next().unwrap_or(""), "a DC", 0..=100)?)),
                _ => {
                    let kind = word::<DamageType>(token).map_err(|why| format!("as a damage type, {why}"))?;
                    blow.parts.push(close(&mut pending, Some(kind))?);
                }
            },
        }
    }
    if !pending.is_empty() || blow.parts.is_empty() {
        blow.parts.push(close(&mut pending, None)?);
    }
    blow.save = save.map(|(score, dc)| SaveCall { score, dc, edge: save_edge, negates });
    if blow.save.is_none() && blow.saved_by != SavedBy::Augury {
        return Err("say which save it is, as in \"28 fire dex 15 made\"".to_owned());
    }
    Ok(blow)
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
