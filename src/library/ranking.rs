//! Orders things by how well they fit what is typed in a search box.

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

use crate::store::name_key;

/// The items that fit a query, best first. Its words may come in any order, in part, or with a slip.
pub fn rank<T>(query: &str, items: impl IntoIterator<Item = T>, text_of: impl Fn(&T) -> String) -> Vec<T> {
    let query = &name_key(query);
    if query.is_empty() {
        return items.into_iter().collect();
    }
    let pattern = |kind| Pattern::new(query, CaseMatching::Ignore, Normalization::Smart, kind);
    let (whole, scattered) = (pattern(AtomKind::Substring), pattern(AtomKind::Fuzzy));
    let mut config = Config::DEFAULT;
    config.prefer_prefix = true;
    let (mut matcher, mut buffer) = (Matcher::new(config), Vec::new());
    let mut score = |text: &str| {
        let haystack = Utf32Str::new(text, &mut buffer);
        (whole.score(haystack, &mut matcher).map(|score| (2, score)))
            .or_else(|| has_slips(query, &name_key(text)).then_some((1, 0)))
            .or_else(|| scattered.score(haystack, &mut matcher).map(|score| (0, score)))
    };
    let mut scored: Vec<_> = items.into_iter().filter_map(|item| Some((score(&text_of(&item))?, item))).collect();
    // Looser matches are noise beside closer ones.
    let closest = scored.iter().map(|((tier, _), _)| *tier).max();
    scored.retain(|((tier, _), _)| Some(*tier) == closest);
    scored.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
    scored.into_iter().map(|(_, item)| item).collect()
}

fn has_slips(query: &str, text: &str) -> bool {
    query.split_whitespace().all(|wanted| {
        let allowed = (wanted.chars().count() / 4).min(2);
        text.contains(wanted) || text.split_whitespace().any(|word| strsim::osa_distance(wanted, word) <= allowed)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(query: &str) -> Vec<&'static str> {
        rank(query, ["Hill Giant", "Goblin", "Giant Spider", "Young Red Dragon", "Zoë"], |name| name.to_string())
    }

    #[test]
    fn search_forgives_order_slips_initials_and_accents() {
        assert_eq!(found("giant"), ["Giant Spider", "Hill Giant"]);
        assert_eq!(found("dragon red"), ["Young Red Dragon"]);
        assert_eq!(found("golbin"), ["Goblin"]);
        assert_eq!(found("yrd"), ["Young Red Dragon"]);
        assert_eq!(found("hill\u{a0}gi"), ["Hill Giant"]);
        assert_eq!(found("zoe"), ["Zoë"]);
    }
}
