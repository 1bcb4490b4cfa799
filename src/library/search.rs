//! Forgiving search by name.

use crate::store::name_key;

const SUGGESTIONS: usize = 3;

/// Ends a message about a name that was not found: "; the nearest: Ogre, Orc", or nothing if none is like it.
pub fn nearest_hint<'a>(wanted: &str, names: impl Iterator<Item = &'a str>) -> String {
    let wanted: String = name_key(wanted).chars().take(200).collect();
    let mut scored: Vec<_> = names.map(|name| (strsim::jaro_winkler(&wanted, &name_key(name)), name)).collect();
    scored.sort_by(|one, other| other.0.total_cmp(&one.0));
    let near = scored.into_iter().take_while(|&(likeness, _)| likeness > 0.6).take(SUGGESTIONS).map(|(_, name)| name);
    let near = Vec::from_iter(near);
    if near.is_empty() { String::new() } else { format!("; the nearest: {}", near.join(", ")) }
}

/// In lower case and, roughly, the singular.
pub fn words(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(|word| word.to_lowercase().trim_end_matches('s').to_owned()).collect()
}
