//! The actions and spells that one entry of a stat block can name.

use crate::core::model::Attack;
use crate::library::import::reader::words::{Class, Token, Words, split};

#[derive(Default)]
pub struct Names {
    pub actions: Vec<Action>,
}

#[derive(Debug)]
pub struct Action {
    pub name: String,
    words: Vec<String>,
    pub kind: Kind,
    pub attack: Option<Attack>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Unplayed,
    /// `is_thrown` if it has a ranged part as well, which only an action of its own uses.
    Attack {
        is_melee: bool,
        is_ranged: bool,
        is_thrown: bool,
    },
    Spell {
        level: u8,
    },
    /// It is played, but answers an event, so nothing can use it.
    Trigger,
    Other,
}

impl Action {
    pub fn new(name: &str, kind: Kind) -> Self {
        let words = split(name).into_iter().take_while(|it| it.word != "(");
        let words = words.filter(|it| !matches!(it.class, Class::Signed | Class::Filler));
        Self { name: name.to_owned(), words: words.map(|it| it.word.to_string()).collect(), kind, attack: None }
    }

    pub fn is_attack(&self) -> bool {
        matches!(self.kind, Kind::Attack { .. })
    }
}

impl Names {
    /// Steps over the name of an action. One word of it will do, as "sword" does for "Flaming Sword".
    pub fn eat(&self, words: &mut Words) -> Option<&Action> {
        const MOST_ADJECTIVES: usize = 2;
        let tokens = words.tokens();
        let is_whole = |action: &&Action| {
            (1..=tokens.len()).contains(&action.words.len())
                && action.words.iter().zip(tokens).all(|(own, token)| are_alike(own, &token.word))
        };
        let whole = self.actions.iter().rev().filter(is_whole).max_by_key(|action| action.words.len());
        let plain = || {
            let is_plain = |token: &Token| !matches!(token.class, Class::Rule | Class::Link | Class::Number);
            let run =
                tokens.iter().enumerate().take_while(move |(at, it)| is_plain(it) && (*at == 0 || !it.follows_comma));
            run.take(MOST_ADJECTIVES + 1)
        };
        let by_word = |pick: fn(&[String]) -> Option<&String>| {
            plain().find_map(|(at, token)| {
                let fits = |action: &&Action| pick(&action.words).is_some_and(|own| are_alike(own, &token.word));
                self.actions.iter().find(fits).map(|action| (action, at + 1))
            })
        };
        let whole = whole.map(|action| (action, action.words.len()));
        let (action, length) = whole.or_else(|| by_word(<[_]>::last)).or_else(|| by_word(<[_]>::first))?;
        *words = words.after(length);
        Some(action)
    }
}

/// "Hooves" and "hoof", "sting" and "stinger".
fn are_alike(one: &str, other: &str) -> bool {
    let (short, long) = if one.len() <= other.len() { (one, other) } else { (other, one) };
    match long.strip_prefix(short) {
        Some(ending) => ["", "e", "er", "ion", "ing"].contains(&ending) && (ending.len() < 2 || short.len() > 3),
        None => long.strip_suffix("ve").is_some_and(|stem| short.trim_end_matches('e').strip_suffix('f') == Some(stem)),
    }
}
