//! Splits text into sentences and puts each in one standard wording, so that the grammar has fewer cases.
//!
//! The standard wording is in lower case with no full stop. The creature itself is `@`, distances are in "feet",
//! and "7 (2d4 + 2)" is "2d4+2".

use std::collections::BTreeSet;

use crate::library::import::clean::in_title_case;
use crate::library::import::pattern::{Groups, pattern};

#[derive(Clone, Debug)]
pub struct Sentence {
    pub source: String,
    pub wording: String,
}

/// The words by which a stat block refers to its creature.
pub struct Subject {
    /// Any of these can follow "the".
    words: BTreeSet<String>,
    /// One of these must: "the fire" is not the Fire Elemental.
    nouns: BTreeSet<String>,
    /// For a creature that goes by its name, without "the".
    proper_name: Option<String>,
    shown: String,
}

impl Subject {
    pub fn of<'a>(name: &str, texts: impl Iterator<Item = &'a str>) -> Self {
        let name = name.to_lowercase();
        let name = name.split(['(', ',']).next().unwrap_or_default();
        let mut words: Vec<_> = name.split_whitespace().filter(|word| !["of", "the"].contains(word)).collect();
        words.retain(|word| word.chars().any(char::is_alphabetic));
        let mut nouns: BTreeSet<_> = words.last().map(|&last| last.to_owned()).into_iter().collect();
        let mut proper_name = None;
        let opening = pattern!(
            r"^(?:(The|This|If the|When the) )?([^ ]+) (?:[a-z]+ )?",
            r"(?:can|has|makes|uses|exhales|magically|casts|is an?|fails|moves|regains|adds|takes|targets|dies)\b"
        );
        for found in texts.filter_map(|text| opening.captures(text)) {
            let noun = found.text(2).to_lowercase();
            if !found.has(1) {
                proper_name = proper_name.or(words.contains(&noun.as_str()).then_some(noun));
            } else if !pattern!("^(?:target|creature|attack|effect|area|ground|spell|weapon|%CONDITION)$")
                .is_match(&noun)
            {
                nouns.insert(noun);
            }
        }
        let shown = proper_name.as_deref().map_or_else(|| format!("the {}", name.trim()), in_title_case);
        let words = words.into_iter().map(str::to_owned).chain(nouns.iter().cloned()).collect();
        Self { words, nouns, proper_name, shown }
    }

    pub fn sentences(&self, text: &str) -> Vec<Sentence> {
        let sentences = text.lines().flat_map(split).map(str::trim);
        let sentences = sentences.map(|source| Sentence { source: source.to_owned(), wording: self.reword(source) });
        sentences.filter(|sentence| !sentence.wording.is_empty()).collect()
    }

    /// Part of a standard wording, fit to be quoted.
    pub fn restore(&self, wording: &str) -> String {
        wording.replace('@', &self.shown)
    }

    fn reword(&self, source: &str) -> String {
        let text = mend_misread_figures(source).to_lowercase().replace('@', "").replace('—', ", ").replace("--", ", ");
        let text = pattern!(r"(\d) ?(?:ft\b\.?|')").replace_all(&text, "$1 feet");
        let text = pattern!(r"(\d)(?: ?- ?| )(?:foot|feet-|ft\b\.?)").replace_all(&text, "$1-foot");
        let text = pattern!(r"(?:\d+ ?)?\((\d*d\d+(?: ?[+-] ?-?\d+(?:d\d+)?)*)\) ?|(\d+d\d+(?: ?[+-] ?\d+(?:d\d+)?)+)")
            .replace_all(&text, |found: &regex::Captures| {
                let dice = [found.text(1), found.text(2)].concat().replace(' ', "").replace("+-", "-");
                format!("{}{dice} ", if dice.starts_with('d') { "1" } else { "" })
            });
        let words: Vec<_> = text.trim_end_matches(['.', '!', ' ']).split_whitespace().collect();
        let mut reworded: Vec<String> = Vec::with_capacity(words.len());
        let mut rest = words.as_slice();
        while let [word, after @ ..] = rest {
            let (length, ending) = self.mention(rest).unwrap_or_default();
            rest = if length > 0 { &rest[length..] } else { after };
            reworded.push(match *word {
                _ if length > 0 => format!("@{ending}"),
                "he" | "she" | "him" => "it".to_owned(),
                "his" | "her" => "its".to_owned(),
                "cannot" => "can't".to_owned(),
                "hp" => "hit points".to_owned(),
                _ => word.replace("paralysed", "paralyzed"),
            });
        }
        reworded.join(" ").replace(" ,", ",")
    }

    /// If these words begin by naming the creature: how many do, and the punctuation or "'s" after the last.
    fn mention<'a>(&self, words: &[&'a str]) -> Option<(usize, &'a str)> {
        let article = usize::from(["the", "this"].contains(words.first()?));
        let (mut mention, mut is_named) = (None, false);
        for (index, word) in words.iter().enumerate().skip(article) {
            let bare = word.trim_end_matches([',', ';', ':', ')', '\'']);
            let bare = bare.strip_suffix("'s").unwrap_or(bare);
            is_named |= self.proper_name.as_deref() == Some(bare) || article == 1 && self.nouns.contains(bare);
            if !self.words.contains(bare) || article == 0 && !is_named {
                break;
            }
            let ending = &word[bare.len()..];
            mention = is_named.then_some((index + 1, if ending == "'" { "'s" } else { ending }));
            if !ending.is_empty() {
                break;
            }
        }
        mention
    }
}

/// Scanned pages have "l6d8", "3d1O", "1 d6" and "DC l3".
fn mend_misread_figures(text: &str) -> std::borrow::Cow<'_, str> {
    pattern!(r"\([\dlIOS]+ ?d ?[\dlIO]+\b|\bDC [\dlO]{1,2}\b").replace_all(text, |found: &regex::Captures| {
        let figure = found.text(0).replace(['l', 'I'], "1").replace('O', "0").replace('S', "5");
        if figure.starts_with('(') { figure.replace(' ', "") } else { figure }
    })
}

/// A full stop ends a sentence unless a word in lower case follows, as it does after "ft.".
fn split(line: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for stop in pattern!(r#"[.!][)"]? [A-Z0-9]"#).find_iter(line) {
        let end = stop.end() - 1;
        sentences.push(&line[start..end]);
        start = end;
    }
    sentences.push(&line[start..]);
    sentences
}

/// "three" or "3".
pub fn count(word: &str) -> Option<u8> {
    const WORDS: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    match word {
        "a" | "an" | "once" => Some(1),
        "twice" => Some(2),
        _ => (1..).zip(WORDS).find(|&(_, known)| known == word).map(|(count, _)| count).or_else(|| word.parse().ok()),
    }
}

/// Whether a sentence could be a rule, and not just colour.
pub fn sounds_like_a_rule(wording: &str) -> bool {
    pattern!(
        r"\b(?:damage|saving throws?|saves?|dc|hit points?|(?:dis)?advantage|attacks?|actions?|reactions?|speed|turns?",
        r"|moves?|flies|jumps|teleports|ac|bonus|can't|must|if|while|until|unless|when|whenever|lasts|obscured|terrain",
        r"|spells?|dies|rounds?|minutes?|%CONDITION)\b"
    )
    .is_match(wording)
}

/// Whether a sentence only sets the scene, as "@ beats its wings" does.
pub fn is_colour(wording: &str) -> bool {
    !sounds_like_a_rule(wording)
        && !pattern!(r"\d|\b(?:creatures?|targets?|enem\w+|all(?:y|ies)|\w+one|summons?|gains?|loses?|can)\b")
            .is_match(wording)
}
