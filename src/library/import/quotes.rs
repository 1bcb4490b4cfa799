//! The words that a note quotes from an ability's text, and finding them there again.

use std::ops::Range;

#[cfg(any(test, feature = "gui"))]
use crate::core::model::Ability;

pub const LEFT_OUT: &str = "Left out:";
pub const NOT_UNDERSTOOD: &str = "Not understood:";

/// A longer quote loses its middle.
const LONGEST: usize = 110;
const GAP: &str = " … ";

/// Quotes these bytes of `text` under a label. Neighbours become one quote.
pub fn listed(label: &str, text: &str, mut spans: Vec<Range<usize>>) -> Option<String> {
    spans.retain(|span| !span.is_empty());
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, span| {
        let between = text.get(span.end..next.start).unwrap_or_default();
        let is_beside = between.split(|it: char| !it.is_alphanumeric()).all(|word| ["", "and", "or"].contains(&word));
        span.end = if is_beside { span.end.max(next.end) } else { span.end };
        is_beside
    });
    let quotes = Vec::from_iter(spans.into_iter().filter_map(|span| text.get(span)).map(quoted));
    (!quotes.is_empty()).then(|| format!("{label} {}.", quotes.join(", ")))
}

fn quoted(words: &str) -> String {
    let words = words.trim_matches([' ', ',', ';', '.', '\n']).replace('\n', " ");
    if words.len() <= LONGEST {
        return format!("“{words}”");
    }
    let head = &words[..words.floor_char_boundary(LONGEST * 2 / 3)];
    let tail = &words[words.floor_char_boundary(words.len() - LONGEST / 4)..];
    format!("“{}{GAP}{}”", head.rsplit_once(' ').map_or(head, |it| it.0), tail.split_once(' ').map_or(tail, |it| it.1))
}

/// The bytes of an imported ability's text that were not understood, in order.
#[cfg(any(test, feature = "gui"))]
pub fn unread_words(ability: &Ability) -> Vec<Range<usize>> {
    let listed = [LEFT_OUT, NOT_UNDERSTOOD].into_iter().find_map(|label| Some(ability.note.split_once(label)?.1));
    let quotes = listed.unwrap_or_default().split('“').filter_map(|rest| Some(rest.split_once('”')?.0));
    let (text, mut from) = (ability.text.replace('\n', " "), 0);
    let find = |quote: &str| {
        let (head, tail) = quote.split_once(GAP).unwrap_or((quote, ""));
        let start = from + text[from..].find(head)?;
        from = start + head.len() + text[start + head.len()..].find(tail)? + tail.len();
        Some(start..from)
    };
    quotes.filter_map(find).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_note_quotes_is_found_again_however_long() {
        let text = format!("It bites. It {}\nends. It hums. Odd, and odder.", "drones on and on, ".repeat(20));
        let (drone, odd) = (10..text.find(". It hums").unwrap(), text.find("Odd").unwrap());
        let note = listed(LEFT_OUT, &text, vec![odd + 9..odd + 14, drone.clone(), odd..odd + 3]).unwrap();
        assert!(note.len() < 160, "{note}");
        assert_eq!(unread_words(&Ability { text, note, ..Ability::default() }), [drone, odd..odd + 14]);
    }
}
