//! Words for the game at the table.

use super::capitalised;
use crate::core::fight::Refill;
use crate::core::model::Condition;
use crate::core::rules::dying::Life;
use crate::tracker::{Combatant, Game, Prompt, Question};

pub fn title(game: &Game) -> String {
    if game.has_started() { format!("Round {}", game.table.round) } else { "Before the fight".to_owned() }
}

pub fn hit_points(it: &Combatant) -> String {
    format!("{} / {}{}", it.hp, it.max_hp, if it.temp_hp > 0 { format!(" + {}", it.temp_hp) } else { String::new() })
}

pub fn prompt(game: &Game, Prompt { who, question }: &Prompt) -> String {
    let name = game.name_of(*who);
    match question {
        Question::Concentration { damage, dc } => {
            let spell = game.get(*who).and_then(|it| it.concentration.as_deref()).filter(|spell| !spell.is_empty());
            format!(
                "{name} took {damage} damage. Constitution save, DC {dc}, to keep {}.",
                spell.unwrap_or("concentrating")
            )
        }
        Question::DeathSave => format!("{name} makes a death save."),
        Question::Recharge { resource } => format!("{name} may recharge {resource}."),
        Question::Regeneration { name: feature, amount } => {
            format!("{name} regains {amount} hit points, unless something stops its {feature}.")
        }
        Question::Save { effect, score, dc } => format!("{name} makes a {score} save, DC {dc}, to end {effect}."),
        Question::Lair => format!("Initiative 20: {name} takes a lair action."),
    }
}

/// Something that is true of a combatant, for a tag beside its name.
pub struct State {
    pub label: String,
    pub explanation: String,
    /// The name to clear it by, if it is a condition or a note.
    pub effect: Option<String>,
}

pub fn states(game: &Game, it: &Combatant) -> Vec<State> {
    let plain = |label: String| State { label, explanation: String::new(), effect: None };
    let saves = it.death_saves;
    let life = match it.life {
        Life::Up => None,
        Life::Dying => Some(format!("Dying · saved {}, failed {}", saves.successes, saves.failures)),
        Life::Stable => Some("Stable".to_owned()),
        Life::Dead => Some("Dead".to_owned()),
    };
    let is_tagged = |spell: &str| it.effects.iter().any(|effect| effect.name.eq_ignore_ascii_case(spell));
    let concentration = it.concentration.as_ref().map(|spell| {
        if spell.is_empty() || is_tagged(spell) {
            "Concentrating".to_owned()
        } else {
            format!("Concentrating · {spell}")
        }
    });
    let effects = it.effects.iter().map(|effect| {
        let conditions = game.standing_of(effect).conditions;
        let spell = effect.origin.as_ref().and_then(|origin| crate::library::catalog().spells.get(&origin.ability));
        let explanations = conditions.iter().map(explain).chain(spell.map(|spell| spell.ability.text.as_str()));
        State {
            label: capitalised(&effect.name)
                + &game.describe(effect.ends).map(|lasts| format!(" · {lasts}")).unwrap_or_default(),
            explanation: explanations.collect::<Vec<_>>().join("\n"),
            effect: Some(effect.name.clone()),
        }
    });
    let recharging =
        game.sheet(it).resources().filter(|pool| matches!(pool.refill, Refill::Roll { .. }) && it.left_of(pool) == 0);
    let flags = [(it.surprised, "Surprised"), (it.hidden, "Hidden")].into_iter().filter(|(applies, _)| *applies);
    (life.map(plain).into_iter())
        .chain(flags.map(|(_, label)| plain(label.to_owned())))
        .chain(concentration.map(plain))
        .chain(effects)
        .chain(recharging.map(|pool| plain(format!("{} spent", pool.name))))
        .collect()
}

pub fn explain(condition: Condition) -> &'static str {
    match condition {
        Condition::Blinded => "Sees nothing. Attacks with disadvantage, and is attacked with advantage.",
        Condition::Charmed => "Cannot attack or harm its charmer, who has advantage in talking to it.",
        Condition::Deafened => "Hears nothing.",
        Condition::Exhaustion => {
            "By level: disadvantage on checks; half speed; disadvantage on attacks and saves; half hit points; no speed; death."
        }
        Condition::Frightened => {
            "Cannot go nearer to what it fears, and while that is in sight has disadvantage on attacks and checks."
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
            "Attacks with disadvantage. Is attacked with advantage from 5 feet and disadvantage from farther. Standing takes half its speed."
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
