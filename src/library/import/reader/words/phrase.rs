//! The patterns of the grammar. They match words, where a regular expression matches letters.
//!
//! | Pattern | Matches |
//! |---|---|
//! | `takes damage` | These words in the standard wording, so "suffer the damage" too |
//! | `(a b\|c)`, `[a b\|c]`, `x+` | One of these, perhaps one of these, one or more |
//! | `{name: a\|b}` | A group, which is read by its name |
//! | `#`, `SIGNED`, `DICE`, `TYPE`, `CONDITION`, `SCORE`, `SIZE`, `KIND`, `LINK`, `COLOUR` | A word of that [`Class`] |
//! | `WORD`, `...`, `$` | Any word, as few words as will do, the end |
//! | `<`, `>` | Round brackets |
//!
//! Other words in capitals are [`SHORTHAND`].

use std::borrow::Cow;
use std::iter::Peekable;

use super::token::{Token, bit_of_class, bit_of_word};
use super::vocabulary::{self, Class};

const SHORTHAND: [(&str, &str); 19] = [
    ("ME", "(@|it|itself)"),
    ("MY", "(@ 's|its)"),
    (
        "IT",
        "(it|[that|this] [targeted|affected|damaged|bitten|injured|kicked|chosen|triggering|attacking|target] (target|creature)|attacker)",
    ),
    ("ITS", "(its|IT 's)"),
    ("AND", "(and|or)"),
    ("AMOUNT", "(DICE|#)"),
    ("TYPES", "(TYPE [([AND] TYPE)+])"),
    ("SCORES", "(SCORE [([AND] SCORE)+])"),
    ("KINDS", "(KIND [([AND|nor] KIND)+])"),
    ("CONDITIONS", "(CONDITION [([AND] [knocked] CONDITION)+] [condition])"),
    ("EDGE", "(start|end)"),
    ("FEET", "(# feet)"),
    ("SAVE", "([this|that|its] [SCORE] save)"),
    ("SUCCESS", "(success|successful (one|save))"),
    ("FAILURE", "(failure|failed (one|save))"),
    ("INSIDE", "(swallowed|engulfed|enveloped|absorbed)"),
    ("SKILL", "([SCORES] < (COLOUR|LINK)+ > [AND] [SCORE < (COLOUR|LINK)+ >])"),
    ("SCENE", "(COLOUR|LINK|TYPE|KIND|SIZE)"),
    ("THING", "([its] (COLOUR|TYPE)+)"),
];

pub const MOST_GROUPS: usize = 8;

/// Where each group begins and ends. One that took no part has no end.
pub type Groups = [(usize, Option<usize>); MOST_GROUPS];

/// Jumps are relative.
#[derive(Clone, Debug)]
enum Step {
    Word(Cow<'static, str>),
    Class(Class),
    Any,
    End,
    /// Goes on, and failing that, jumps.
    Either(isize),
    Jump(isize),
    Open(usize),
    Close(usize),
}

#[derive(Debug)]
pub struct Phrase {
    steps: Vec<Step>,
    names: Vec<String>,
    /// The bits of the words that it can begin with.
    openers: u128,
}

/// A `&'static Phrase`, compiled on first use.
macro_rules! phrase {
    ($source:literal) => {{
        static PHRASE: std::sync::LazyLock<$crate::library::import::reader::words::Phrase> =
            std::sync::LazyLock::new(|| $crate::library::import::reader::words::Phrase::new($source));
        &*PHRASE
    }};
}
pub(crate) use phrase;

impl Phrase {
    /// Panics if it is malformed. Phrases are literals, and a test compiles every one.
    pub fn new(source: &str) -> Self {
        let mut compiler = Compiler { symbols: symbols(source).into_iter().peekable(), names: Vec::new() };
        let steps = compiler.choice();
        assert!(compiler.symbols.next().is_none(), "a bracket closes nothing in \"{source}\"");
        assert!(compiler.names.len() <= MOST_GROUPS, "too many groups in \"{source}\"");
        Self { openers: openers(&steps, 0).unwrap_or(u128::MAX), steps, names: compiler.names }
    }

    pub fn group(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known == name)
    }

    /// How many of the tokens it matches, from the first.
    pub fn find(&self, tokens: &[Token]) -> Option<(usize, Groups)> {
        let first = tokens.first().map_or(u128::MAX, |token| token.bits);
        (first & self.openers != 0).then(|| self.run(0, tokens, 0, Groups::default()))?
    }

    fn run(&self, mut step: usize, tokens: &[Token], mut at: usize, mut groups: Groups) -> Option<(usize, Groups)> {
        while let Some(current) = self.steps.get(step) {
            let mut offset = 1;
            match current {
                Step::Word(word) => at += tokens.get(at).filter(|token| token.word == *word).map(|_| 1)?,
                Step::Class(class) => at += tokens.get(at).filter(|token| token.class == *class).map(|_| 1)?,
                Step::Any => at += tokens.get(at).map(|_| 1)?,
                Step::End => (at == tokens.len()).then_some(())?,
                Step::Either(otherwise) => match self.run(step + 1, tokens, at, groups) {
                    None => offset = *otherwise,
                    found => return found,
                },
                Step::Jump(far) => offset = *far,
                Step::Open(group) => groups[*group].0 = at,
                Step::Close(group) => groups[*group].1 = Some(at),
            }
            step = step.wrapping_add_signed(offset);
        }
        Some((at, groups))
    }
}

/// `None` if the steps can match no words at all.
fn openers(steps: &[Step], at: usize) -> Option<u128> {
    match steps.get(at)? {
        Step::Word(word) => Some(bit_of_word(word)),
        Step::Class(class) => Some(bit_of_class(*class)),
        Step::Any | Step::End => Some(u128::MAX),
        Step::Either(far) => Some(openers(steps, at + 1)? | openers(steps, at.wrapping_add_signed(*far))?),
        Step::Jump(far) => openers(steps, at.wrapping_add_signed(*far)),
        Step::Open(_) | Step::Close(_) => openers(steps, at + 1),
    }
}

fn symbols(source: &str) -> Vec<String> {
    let spaced = "()[]{}|+".chars().fold(source.to_owned(), |text, mark| text.replace(mark, &format!(" {mark} ")));
    let expand = |symbol: &str| match SHORTHAND.iter().find(|(name, _)| *name == symbol) {
        Some((_, meaning)) => symbols(meaning),
        None => vec![symbol.to_owned()],
    };
    spaced.split_whitespace().flat_map(expand).collect()
}

struct Compiler {
    symbols: Peekable<std::vec::IntoIter<String>>,
    names: Vec<String>,
}

impl Compiler {
    fn choice(&mut self) -> Vec<Step> {
        let mut first = Vec::new();
        while let Some(symbol) = self.symbols.next_if(|symbol| !["|", ")", "]", "}"].contains(&symbol.as_str())) {
            let item = self.item(&symbol);
            first.extend_from_slice(&item);
            if self.symbols.next_if_eq("+").is_some() {
                assert!(openers(&item, 0).is_some(), "what repeats must match a word");
                first.extend([Step::Either(2), Step::Jump(-length(&item) - 1)]);
            }
        }
        if self.symbols.next_if_eq("|").is_none() {
            return first;
        }
        let others = self.choice();
        [&[Step::Either(length(&first) + 2)], &first[..], &[Step::Jump(length(&others) + 1)], &others].concat()
    }

    fn until(&mut self, closer: &str) -> Vec<Step> {
        let inside = self.choice();
        assert_eq!(self.symbols.next().as_deref(), Some(closer), "a bracket is left open");
        inside
    }

    fn item(&mut self, symbol: &str) -> Vec<Step> {
        let step = match symbol {
            "(" => return self.until(")"),
            "[" => {
                let inside = self.until("]");
                return [vec![Step::Either(length(&inside) + 1)], inside].concat();
            }
            "{" => return self.group(),
            "..." => return vec![Step::Either(2), Step::Jump(3), Step::Any, Step::Jump(-3)],
            "$" => Step::End,
            "WORD" => Step::Any,
            "<" => Step::Word("(".into()),
            ">" => Step::Word(")".into()),
            "#" => Step::Class(Class::Number),
            "SIGNED" => Step::Class(Class::Signed),
            "DICE" => Step::Class(Class::Dice),
            "TYPE" => Step::Class(Class::DamageType),
            "CONDITION" => Step::Class(Class::Condition),
            "SCORE" => Step::Class(Class::Score),
            "SIZE" => Step::Class(Class::Size),
            "KIND" => Step::Class(Class::CreatureType),
            "LINK" => Step::Class(Class::Link),
            "COLOUR" => Step::Class(Class::Colour),
            word => {
                assert!(!word.contains(char::is_uppercase) && word != "+", "\"{word}\" means nothing here");
                match vocabulary::standard(word) {
                    (_, Class::Filler) => return Vec::new(),
                    (word, _) => Step::Word(word),
                }
            }
        };
        vec![step]
    }

    fn group(&mut self) -> Vec<Step> {
        let name = self.symbols.next().and_then(|it| it.strip_suffix(':').map(str::to_owned));
        let name = name.expect("a group begins with its name and a colon");
        let group = self.names.iter().position(|known| *known == name).unwrap_or_else(|| {
            self.names.push(name);
            self.names.len() - 1
        });
        [vec![Step::Open(group)], self.until("}"), vec![Step::Close(group)]].concat()
    }
}

fn length(steps: &[Step]) -> isize {
    steps.len().cast_signed()
}
