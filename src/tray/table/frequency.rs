//! Frequency tables, whose entries each end in a word that says how likely they are.

use std::collections::BTreeMap;

use super::lines::{self, Line};
use super::{Picker, Row, Table};
use crate::error::Result;

const MAX_WEIGHT: f64 = 1e12;
const OFTEN_TO_RARELY: [(&str, f64); 7] = [
    ("often", 4.0),
    ("scarcely", 3.0),
    ("scarce", 3.0),
    ("hardly ever", 3.0),
    ("seldom", 2.0),
    ("sometimes", 2.0),
    ("rarely", 1.0),
];
const COMMON_TO_LEGENDARY: [(&str, f64); 6] =
    [("common", 12.0), ("uncommon", 7.0), ("rare", 4.0), ("very rare", 2.0), ("veryrare", 2.0), ("legendary", 1.0)];

/// `None` if the first entry does not end in a frequency word.
pub(super) fn read(text: &str, entries: &[&Line]) -> Result<Option<Table>> {
    let own = own_words(text)?;
    let weight_of = |word: &str| own.get(word).copied().or_else(|| usual_weight(word));
    if entries.first().and_then(|line| weight_of(&tagged(line)?.1)).is_none() {
        return Ok(None);
    }
    let (mut rows, mut running, mut sum) = (Vec::new(), Vec::new(), 0.0);
    for line in entries {
        let (entry, word) =
            tagged(line).ok_or_else(|| line.error(format!("\"{}\" lacks a frequency word", line.entry())))?;
        sum += weight_of(&word).ok_or_else(|| {
            line.error(format!("\"{word}\" is not a frequency word; define it with \"#+weights: {word}=3\""))
        })?;
        running.push(sum);
        rows.push(Row { label: word, cells: vec![entry.to_owned()] });
    }
    if sum == 0.0 {
        return Err(entries[0].error("every entry has a weight of 0"));
    }
    let used_from = |group: &[(&'static str, f64)]| {
        let mut words = group.iter().map(|&(word, _)| word);
        words.find(|&word| !own.contains_key(word) && rows.iter().any(|row| row.label == word))
    };
    let mixed = used_from(&OFTEN_TO_RARELY).zip(used_from(&COMMON_TO_LEGENDARY));
    let warning = mixed.map(|(one, other)| format!("\"{one}\" and \"{other}\" come from different groups of words"));
    Ok(Some(Table { rows, picker: Picker::Weights(running), warnings: Vec::from_iter(warning) }))
}

/// Why what looks like a frequency table was read as a list.
pub(super) fn near_miss(entries: &[&Line]) -> Option<String> {
    let weighed = entries.iter().filter_map(|line| usual_weight(&tagged(line)?.1)).count();
    let first = entries.first().filter(|_| 2 * weighed > entries.len())?;
    Some(first.error("it ends in no frequency word, so this is a list with equal odds").to_string())
}

fn usual_weight(word: &str) -> Option<f64> {
    OFTEN_TO_RARELY.iter().chain(&COMMON_TO_LEGENDARY).find(|(known, _)| *known == word).map(|&(_, weight)| weight)
}

/// Those of `#+weights: daily=20, yearly=1`.
fn own_words(text: &str) -> Result<BTreeMap<String, f64>> {
    let mut words = BTreeMap::new();
    for line in lines::numbered(text) {
        let setting = line.text.split_once(':').filter(|(key, _)| key.trim_end().eq_ignore_ascii_case("#+weights"));
        for pair in setting.iter().flat_map(|(_, pairs)| pairs.split(',')).filter(|pair| !pair.trim().is_empty()) {
            let read = pair.split_once('=').and_then(|(word, weight)| Some((plain(word), weight.trim().parse().ok()?)));
            let (word, weight) = read
                .filter(|(word, weight)| !word.is_empty() && (0.0..=MAX_WEIGHT).contains(weight))
                .ok_or_else(|| line.error(format!("\"{}\" is not a word and a weight, like daily=20", pair.trim())))?;
            words.insert(word, weight);
        }
    }
    Ok(words)
}

/// An entry, and the word in its last cell or after its last colon.
fn tagged<'a>(line: &Line<'a>) -> Option<(&'a str, String)> {
    let text = line.entry();
    let after_colon = || {
        let (entry, word) = text.strip_suffix(':').unwrap_or(text).rsplit_once(':')?;
        (!entry.ends_with(':')).then_some((entry, word))
    };
    let (entry, word) = text.rsplit_once(['|', '\t']).or_else(after_colon)?;
    Some((entry.trim_end_matches(|c: char| c == '|' || c.is_whitespace()), plain(word)))
}

fn plain(word: &str) -> String {
    let parts = word.split(|c: char| c.is_whitespace() || c == '-' || c == ':').filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join(" ").to_lowercase()
}
