//! Finds the very words that were not understood, within those that an ability's note quotes.

use super::grammar::names::{Action, Kind, Names};
use super::grammar::sentence::stumbles;
use super::words::{Class, Span, Subject, Token, Words, split};
use crate::core::model::{Ability, Creature};
use crate::library::import::quotes::unread_words;

/// Bytes of an imported ability's text. Each list is in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    pub left_out: Vec<Span>,
    /// Each lies within one of the others.
    pub not_understood: Vec<Span>,
}

impl Marks {
    pub fn of(ability: &Ability, creature: &Creature) -> Self {
        let texts = Vec::from_iter(creature.abilities.iter().map(|it| split(&it.text)));
        let tokens =
            Subject::of(&creature.name, creature.kind, texts.iter().map(Vec::as_slice)).mark(split(&ability.text));
        let actions =
            creature.abilities.iter().filter(|it| it.is_played()).map(|it| Action::new(&it.name, Kind::Other));
        let (names, words, left_out) =
            (Names { actions: actions.collect() }, Words::new(&tokens), unread_words(ability));
        let mut not_understood = Vec::new();
        for span in &left_out {
            let sentences = words.from(span.start).up_to(words.from(span.end)).sentences();
            let runs = sentences.flat_map(|sentence| stumbles(sentence, &names)).map(strangest);
            not_understood.extend(runs.map(|run| run.start..run.end.min(span.end)).filter(|run| !run.is_empty()));
        }
        not_understood.dedup();
        // Each clause was read, but together they make nothing that can be played.
        if not_understood.is_empty() {
            not_understood.clone_from(&left_out);
        }
        Self { left_out, not_understood }
    }
}

/// From the first word that is none of the rules' to the last. Without any, it is the way in which they are put together.
fn strangest(run: Words) -> Span {
    let is_strange = |token: &&Token| token.class == Class::Colour;
    let ends = run.tokens().iter().find(is_strange).zip(run.tokens().iter().rfind(is_strange));
    ends.map_or(run.span(), |(first, last)| first.span.start..last.span.end)
}
