//! Words for the game at the table.

#[cfg(any(test, feature = "gui"))]
mod details;

#[cfg(any(test, feature = "gui"))]
pub use details::{Tone, ability, spell, tone};

use super::game::Game;
use super::prompt::Prompt;
use crate::core::fight::{Effect, Participant, Phase, Presence, Refill};
use crate::core::model::{Condition, Creature, Line};
use crate::core::rules::dying::Life;
use crate::library::catalog_of;
use crate::text::{capitalised, counted};

/// Anything that has longer than this to last has no countdown on its tag.
const LONG: u32 = 10;

pub fn title(game: &Game) -> String {
    if game.has_started() { format!("Round {}", game.round()) } else { "Before the fight".to_owned() }
}

pub fn hit_points(it: &Participant) -> String {
    format!("{} / {}{}", it.hp, it.max_hp, if it.temp_hp > 0 { format!(" + {}", it.temp_hp) } else { String::new() })
}

pub(super) fn short_of(resource: &str, left: u16) -> String {
    format!("has {} left of {resource}", if left == 0 { "nothing".to_owned() } else { format!("only {left}") })
}

/// A prompt as lines of text: what has led up to it, and each open question.
pub fn prompt(prompt: &Prompt) -> impl Iterator<Item = String> {
    let dice =
        |text: &str| if text.starts_with(['+', '−', '-']) { format!(" The roll is {text}.") } else { String::new() };
    let questions = prompt.open().map(move |(_, question)| format!("? {}{}", question.text, dice(&question.dice)));
    prompt.so_far.iter().map(|line| format!("… {line}")).chain(questions)
}

/// The name in a line that begins a turn.
pub(super) fn whose_turn(line: &str) -> Option<&str> {
    line.strip_suffix("'s turn.")
}

/// Something that is true of a creature, for a tag beside its name.
#[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "the command line prints only the label"))]
pub struct State {
    pub label: String,
    pub kind: StateKind,
    pub explanation: String,
    /// The name to clear it by, if it is a condition or a note.
    pub effect: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StateKind {
    /// Dying, stable, dead or fled.
    Down,
    Concentration,
    Condition,
    /// What a spell or a feature left, a form, or a summoner.
    Magic,
    Note,
    /// What is spent, or otherwise for the game master's eyes alone.
    Tally,
}

pub fn states(game: &Game, it: &Participant) -> Vec<State> {
    let plain = |kind, label: Option<String>| {
        label.map(|label| State { label, kind, explanation: String::new(), effect: None })
    };
    let flag = |is_so: bool, label: &str| plain(StateKind::Tally, is_so.then(|| label.to_owned()));
    let life = match (it.presence, it.life) {
        (Presence::Gone, _) => Some("Gone".to_owned()),
        (_, Life::Up) => None,
        (_, Life::Dying) => {
            Some(format!("Dying · saved {}, failed {}", it.death_saves.successes, it.death_saves.failures))
        }
        (_, Life::Stable) => Some(if it.makes_death_saves { "Stable" } else { "Down" }.to_owned()),
        (_, Life::Dead) => Some("Dead".to_owned()),
    };
    let mut states = Vec::from_iter(plain(StateKind::Down, life));
    let arrives = it.staging.arrives.filter(|_| it.presence == Presence::Waiting);
    states.extend(plain(StateKind::Tally, arrives.map(|round| format!("Arrives in round {round}"))));
    states.extend(flag(it.hidden && arrives.is_none(), "Hidden").into_iter().chain(flag(it.surprised, "Surprised")));
    states.extend(it.concentration.as_ref().map(|concentration| {
        let spell = &concentration.spell;
        let label = if spell.is_empty() { "Concentrating".to_owned() } else { format!("Concentrating: {spell}") };
        State {
            label,
            kind: StateKind::Concentration,
            explanation: spell_text(spell, game.own_creature(it)).to_owned(),
            effect: None,
        }
    }));
    states.extend(plain(StateKind::Magic, it.id.summoner().map(|by| format!("Of {}", game.name_of(by)))));
    states.extend(plain(
        StateKind::Magic,
        it.form.as_ref().map(|form| format!("{} · {} HP beneath", form.body.name, form.true_hp)),
    ));
    states.extend((it.exhaustion.level > 0).then(|| State {
        label: format!("Exhaustion {}", it.exhaustion.level),
        kind: StateKind::Condition,
        explanation: explain(Condition::Exhaustion).to_owned(),
        effect: Some(Condition::Exhaustion.to_string()),
    }));
    // A summoned creature's tag says all that its summoning would.
    let is_worth_a_tag = |effect: &&std::sync::Arc<Effect>| {
        Some(effect.source) != it.id.summoner() || !effect.what.conditions.is_empty()
    };
    states.extend(it.effects.iter().filter(is_worth_a_tag).map(|effect| tag(game, it, effect)));
    if it.takes_turns() {
        states.extend(
            flag(it.line == Line::Air, "In the air").into_iter().chain(flag(it.reaction_used, "Reaction used")),
        );
        states.extend(game.resources(it).filter_map(|resource| {
            let counter = |name| Some(format!("{name} {} of {}", resource.left, resource.size));
            let label = match resource.refill {
                Refill::Roll { .. } if resource.left == 0 => Some(format!("{} spent", resource.name)),
                Refill::EachRound => counter("Legendary"),
                _ if resource.name.starts_with("Legendary Resistance") => counter("Resistance"),
                _ => None,
            };
            plain(StateKind::Tally, label)
        }));
    }
    states
}

fn spell_text<'a>(name: &str, caster: &'a Creature) -> &'a str {
    catalog_of(caster).spell(name).map_or("", |spell| &spell.ability.text)
}

fn tag(game: &Game, holder: &Participant, effect: &Effect) -> State {
    let (what, lasts) = (&effect.what, lasts(game, holder, effect));
    let source = (effect.source != holder.id).then(|| format!("From {}.", game.name_of(effect.source)));
    let spell = effect
        .origin
        .as_ref()
        .and_then(|origin| Some(spell_text(&origin.ability, game.snapshot().sheets.get(origin.sheet)?)))
        .filter(|text| !text.is_empty());
    let explanations = what.conditions.iter().map(|it| explain(it) as &str).chain(spell).chain(source.as_deref());
    State {
        label: capitalised(&what.name) + &lasts.map(|lasts| format!(" · {lasts}")).unwrap_or_default(),
        kind: match (what.conditions.is_empty(), &effect.origin) {
            (false, _) => StateKind::Condition,
            (true, Some(_)) => StateKind::Magic,
            (true, None) => StateKind::Note,
        },
        explanation: explanations.collect::<Vec<_>>().join("\n"),
        effect: Some(what.name.clone()),
    }
}

/// How long an effect has left, in a few words.
fn lasts(game: &Game, holder: &Participant, effect: &Effect) -> Option<String> {
    if let Some((score, dc)) = effect.what.save {
        return Some(format!("{} save, DC {dc}", score.short_name()));
    }
    let (ends, place) = (effect.ends?, |id| game.snapshot().place_of(id));
    let (there, here) = (ends.turn.and_then(place), game.current().and_then(|it| place(it.id)));
    let comes_this_round = there > here || there == here && there.is_some() && ends.phase == Phase::End;
    let rounds = ends.round.saturating_sub(game.round().max(1).into()) + u32::from(comes_this_round);
    match ends.turn.filter(|&id| rounds <= 1 && (id != holder.id || ends.phase == Phase::Start)) {
        Some(id) if ends.phase == Phase::Start => Some(format!("until {}'s turn", game.name_of(id))),
        Some(id) => Some(format!("through {}'s turn", game.name_of(id))),
        None => (rounds <= LONG || effect.origin.is_none()).then(|| counted(rounds.max(1), "round")),
    }
}

pub fn explain(condition: Condition) -> &'static str {
    match condition {
        Condition::Blinded => "Sees nothing. Attacks with disadvantage, and is attacked with advantage.",
        Condition::Charmed => "Cannot attack or harm the charmer, who has advantage on social checks.",
        Condition::Deafened => "Hears nothing.",
        Condition::Exhaustion => {
            "By level: disadvantage on checks; half speed; disadvantage on attacks and saves; half hit points; no speed; death."
        }
        Condition::Frightened => {
            "Cannot go nearer to the source of the fear, and while that is in sight has disadvantage on attacks and checks."
        }
        Condition::Grappled => "Has no speed. It ends if the grappler is incapacitated or the two are parted.",
        Condition::Incapacitated => "Takes no actions or reactions, and loses concentration.",
        Condition::Invisible => "Attacks with advantage, and is attacked with disadvantage.",
        Condition::Paralyzed => {
            "Cannot act, move or speak, and fails Strength and Dexterity saves. Is attacked with advantage; a hit from 5 feet is critical."
        }
        Condition::Petrified => {
            "Is stone: cannot act, fails Strength and Dexterity saves, resists all damage, and is attacked with advantage."
        }
        Condition::Poisoned => "Has disadvantage on attacks and checks.",
        Condition::Prone => {
            "Attacks with disadvantage. Is attacked with advantage from 5 feet and disadvantage from farther. Standing up takes half the speed."
        }
        Condition::Restrained => {
            "Has no speed, and disadvantage on attacks and Dexterity saves. Is attacked with advantage."
        }
        Condition::Stunned => "Cannot act or move, and fails Strength and Dexterity saves. Is attacked with advantage.",
        Condition::Unconscious => {
            "Is prone and cannot act, and fails Strength and Dexterity saves. Is attacked with advantage; a hit from 5 feet is critical."
        }
    }
}
