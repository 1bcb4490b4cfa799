//! Finds the words by which a stat block speaks of its own creature, and puts `@` in their place.

use super::cursor::Words;
use super::phrase::phrase;
use super::token::{Token, split};
use super::vocabulary::Class;
use crate::core::model::{CreatureType, Word};

const LONGEST_ALIAS: usize = 3;

pub struct Subject {
    /// Every word of its name and of its aliases.
    words: Vec<String>,
    /// Those that name it alone: "the fire" is not the Fire Elemental.
    nouns: Vec<String>,
    /// "The construct" is a golem, though "a construct" is any.
    kind: Option<&'static str>,
}

impl Subject {
    pub fn of<'a>(name: &str, kind: Option<CreatureType>, texts: impl Iterator<Item = &'a [Token]>) -> Self {
        let (name, brackets) = name.split_once('(').unwrap_or((name, ""));
        let (name, brackets) = (split(name), split(brackets));
        let other_name = brackets.split(|it| it.word == ")").next().filter(|words| is_a_name(words));
        let ends_part = |next: Option<&Token>| next.is_none_or(|next| next.follows_comma || !is_significant(next));
        let nouns = name.iter().enumerate().filter(|&(at, word)| is_significant(word) && ends_part(name.get(at + 1)));
        let mut subject = Self {
            nouns: nouns.map(|(_, noun)| noun.word.to_string()).collect(),
            // Those two are as often its victims.
            kind: kind.filter(|it| ![CreatureType::Humanoid, CreatureType::Beast].contains(it)).map(Word::name),
            words: name.iter().map(|token| token.word.to_string()).collect(),
        };
        for alias in texts.filter_map(|text| alias(text)).map(<[_]>::to_vec).chain(other_name.map(<[_]>::to_vec)) {
            subject.words.extend(alias.iter().map(|token| token.word.to_string()));
            subject.nouns.extend(alias.last().map(|token| token.word.to_string()));
        }
        subject
    }

    /// The standard wording: with `@` for the creature, and without fillers.
    pub fn mark(&self, tokens: Vec<Token>) -> Vec<Token> {
        let mut marked: Vec<Token> = Vec::with_capacity(tokens.len());
        let (mut at, mut has_comma, mut filler_start) = (0, false, None);
        while let Some(token) = tokens.get(at) {
            let length = self.mention(&tokens[at..], marked.last());
            let last = &tokens[at + length.unwrap_or(1) - 1];
            at += length.unwrap_or(1);
            has_comma |= token.follows_comma;
            let start = *filler_start.get_or_insert(token.span.start);
            let word = match length {
                Some(_) => token.reworded("@", Class::Link),
                None if token.class == Class::Filler => continue,
                None => token.clone(),
            };
            marked.push(Token { span: start..last.span.end, follows_comma: has_comma, ..word });
            (has_comma, filler_start) = (false, None);
        }
        marked
    }

    /// How many of these tokens name the creature.
    fn mention(&self, tokens: &[Token], before: Option<&Token>) -> Option<usize> {
        let is_definite = ["the", "this"].contains(&&*tokens[0].word);
        let article = usize::from(is_definite || ["a", "an"].contains(&&*tokens[0].word));
        if is_definite
            && tokens.get(1).is_some_and(|it| [self.kind, Some("swarm"), Some("monster")].contains(&Some(&it.word)))
        {
            let is_whole = tokens.get(2).is_none_or(|next| {
                self.words.iter().all(|word| *word != next.word) || !is_significant(next) && next.word != "of"
            });
            if is_whole {
                return Some(2);
            }
        }
        let is_in = |list: &[String], token: &Token| list.iter().any(|word| *word == token.word);
        let run = tokens[article..].iter().enumerate();
        let run = run.take_while(|&(at, it)| is_in(&self.words, it) && (at == 0 || !it.follows_comma)).count();
        // The "one" of "the deep one" is part of its name.
        let ends_name = |token: &Token| is_significant(token) || token.word == "1";
        let length = tokens[article..article + run].iter().rposition(ends_name)? + 1;
        let name = &tokens[article..article + length];
        let next = tokens.get(article + length);
        // A full stop after "Mr" is part of the name, but one that a sentence ends with is not.
        let crosses_stop =
            name.iter().position(|it| it.word == ".").filter(|&stop| name[stop - stop.min(1)].word.len() > 3);
        if let Some(stop) = crosses_stop {
            return self.mention(&tokens[..article + stop], before);
        }
        let has_noun = name.iter().any(|it| is_in(&self.nouns, it));
        let is_game_term = name.iter().all(|it| it.class != Class::Colour);
        let opens_sentence = before.is_none_or(|it| it.word == "." || it.word == ":" && article > 0);
        // In "uses Wolf Howl" the word is part of an action's name.
        let is_in_title = next.is_some_and(|it| it.is_capital && !it.follows_comma && name[0].is_capital)
            || before.is_some_and(|it| it.class == Class::Number || ["use", "make", "its"].contains(&&*it.word));
        let is_named = match article {
            _ if !is_significant(&name[0]) || is_in_title => false,
            _ if is_definite => has_noun && name.iter().any(|it| it.class != Class::Rule) || !is_game_term,
            0 => has_noun && name[0].is_capital && (!is_game_term || opens_sentence && name[0].class != Class::Rule),
            _ => has_noun && (!is_game_term || opens_sentence && name[0].class != Class::Rule),
        };
        is_named.then_some(article + length)
    }
}

fn is_significant(token: &Token) -> bool {
    !matches!(token.class, Class::Link | Class::Filler | Class::Number) && token.word != "."
}

/// "(Strangling Watcher)" is another name, and "(Wolf Form)" is not.
fn is_a_name(words: &[Token]) -> bool {
    words.len() > 1 && words.iter().all(|it| it.class == Class::Colour && it.is_capital && it.word != "form")
}

/// Whoever an entry begins by saying attacks, casts or fails a save is the creature, whatever its name.
fn alias(tokens: &[Token]) -> Option<&[Token]> {
    let start = tokens.iter().position(|it| it.class != Class::Filler && it.word != "if" && it.word != "this")?;
    let found = Words::new(&tokens[start..]).eat(phrase!(
        "{name: (COLOUR|KIND)+} (makes (#|DICE)|exhales|casts|fails|regains|attacks (once|twice|with|#)|has advantage \
         |can (use|make|breathe|innately|occupy)|'s (weapon attacks|[innate] spellcasting))"
    ))?;
    Some(found.part("name").tokens()).filter(|name| name.len() <= LONGEST_ALIAS)
}
