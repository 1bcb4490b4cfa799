//! Finishes what is being typed in the command bar.

use super::game::Game;
use super::parse::{VERBS, who};
use crate::core::model::{Condition, DamageType, Line, Score, Side, Skill, Word};
use crate::library::Library;

const MOST: usize = 6;
const PLAIN_VERBS: [&str; 18] = [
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

/// Whole lines that go on from `text`, each with the part that it adds.
pub fn completions(text: &str, game: &Game, library: &Library) -> Vec<(String, String)> {
    let (stem, options, ending) = options(text, game, library);
    let (head, begun) = text.split_at(stem);
    let (gap, begun) = (if head.is_empty() { "" } else { " " }, begun.trim_start().to_lowercase());
    let fitting = options.into_iter().filter(|option| {
        option.to_lowercase().starts_with(&begun) && (option.to_lowercase() != begun || ending == ": ")
    });
    let line = |option: String| {
        let ending = if PLAIN_VERBS.contains(&option.as_str()) { " " } else { ending };
        (format!("{}{gap}{option}{ending}", head.trim_end()), option)
    };
    fitting.take(MOST).map(line).collect()
}

fn names<T: Word>() -> Vec<String> {
    T::ALL.iter().map(|word| word.name().to_owned()).collect()
}

/// Where the unfinished part starts, what it could be, and what follows it.
fn options(text: &str, game: &Game, library: &Library) -> (usize, Vec<String>, &'static str) {
    let owned = |words: &[&str]| words.iter().map(|word| word.to_string()).collect::<Vec<_>>();
    let everyone = || game.order().iter().map(|it| it.name.clone()).collect::<Vec<_>>();
    let lower = text.to_ascii_lowercase();
    if let Some(opening) = ["add hero ", "add monster "].into_iter().find(|opening| lower.starts_with(opening)) {
        let mut creatures = library.creatures();
        creatures.sort_by_key(|(creature, _)| creature.rules != game.edition());
        return (opening.len(), creatures.iter().map(|(it, _)| it.name_among(game.edition())).collect(), "");
    }
    let Some(colon) = text.find(':') else {
        return match text.rfind(',') {
            Some(comma) => (comma + 1, everyone(), ": "),
            None => (0, [everyone(), owned(&PLAIN_VERBS)].concat(), ": "),
        };
    };
    let verb_at = text.len() - text[colon + 1..].trim_start().len();
    let Some(after_verb) = text[verb_at..].find(' ').map(|space| verb_at + space) else {
        return (colon + 1, owned(&VERBS), " ");
    };
    let actor = who(&text[..colon], game).ok().and_then(|ids| game.get(ids[0]));
    let of_actor = |list: &dyn Fn(&crate::core::fight::Participant) -> Vec<String>| actor.map(list).unwrap_or_default();
    let last_space = text.rfind(' ').unwrap_or(after_verb);
    let options = match &lower[verb_at..after_verb] {
        _ if lower[..last_space].ends_with(" on") || lower[..last_space].ends_with(" from") => {
            return (last_space, everyone(), "");
        }
        "condition" => names::<Condition>(),
        "side" => names::<Side>(),
        "exhaustion" => owned(&["level"]),
        "line" => names::<Line>(),
        "save" => names::<Score>(),
        "check" => [names::<Skill>(), names::<Score>()].concat(),
        "clear" => of_actor(&|it| it.effects.iter().map(|effect| effect.what.name.clone()).collect()),
        "cast" | "concentrate" => of_actor(&|it| owned(&game.playable(it, true))),
        "use" | "play" => of_actor(&|it| owned(&game.playable(it, false))),
        "spend" | "regain" => of_actor(&|it| game.resources(it).map(|pool| pool.name.to_owned()).collect()),
        "damage" if last_space > after_verb => {
            return (
                last_space,
                [names::<DamageType>(), owned(&["half", "crit", "magical", "silvered", "exact", "dex", "con", "wis"])]
                    .concat(),
                " ",
            );
        }
        _ => Vec::new(),
    };
    (after_verb, options, " ")
}
