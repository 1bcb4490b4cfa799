//! Grammatical person. A monster's block says "it", and a hero's sheet says "you".

use crate::core::model::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Person {
    It,
    You,
    /// Someone else on a hero's sheet. It may be another hero, and so is never "it".
    Target,
    /// Whoever holds a status that a hero has applied.
    Holder,
}

impl Person {
    pub fn of(side: Side) -> Self {
        match side {
            Side::Heroes => Self::You,
            Side::Monsters => Self::It,
        }
    }

    /// Serves as a subject and as an object.
    pub fn pronoun(self) -> &'static str {
        match self {
            Self::It => "it",
            Self::You => "you",
            Self::Target => "the target",
            Self::Holder => "the holder",
        }
    }

    pub fn possessive(self) -> &'static str {
        match self {
            Self::It => "its",
            Self::You => "your",
            Self::Target => "the target's",
            Self::Holder => "the holder's",
        }
    }

    pub fn reflexive(self) -> &'static str {
        match self {
            Self::It => "itself",
            Self::You => "yourself",
            Self::Target | Self::Holder => self.pronoun(),
        }
    }

    /// A predicate that begins with a verb in the third person, with that verb made to agree.
    pub fn agreeing(self, predicate: &str) -> String {
        if self != Self::You {
            return predicate.to_owned();
        }
        let (verb, rest) = predicate.split_at(predicate.find(' ').unwrap_or(predicate.len()));
        let verb = match verb {
            "is" => "are",
            "has" => "have",
            "does" => "do",
            "flies" => "fly",
            "tries" => "try",
            "vanishes" => "vanish",
            regular => regular.strip_suffix('s').unwrap_or(regular),
        };
        format!("{verb}{rest}")
    }

    /// "it is hidden", "you are hidden".
    pub fn clause(self, predicate: &str) -> String {
        format!("{} {}", self.pronoun(), self.agreeing(predicate))
    }
}
