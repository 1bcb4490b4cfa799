//! The headings of spell lists, such as "At will:" and "3rd level (2 slots):".

use regex::Regex;

use super::pattern::pattern;

pub fn heading() -> &'static Regex {
    pattern!(
        r"(?i)(?:\bcantrips?(?::? ?\([^()]*\))?|\b(?<will>at[ -]will|(?<constant>constant))|\bspells known|\brecharge (?<recharge>\d)(?:-6)?",
        r"|(?:(?:\d\w\w ?- ?)?(?<level>\d)(?:st|nd|rd|th)(?:[ -]level)?|\blevel (?<numbered>\d)) ?(?:\((?<slots>\d+) (?:\d\w\w-level )?slots?\))?",
        r"|(?<uses>\d+) ?/ ?(?:day|long rest|(?<period>short rest|rest|week|month|year))(?<each> each)?) ?:"
    )
}

pub fn are_in(text: &str) -> bool {
    text.contains(':') && heading().is_match(text)
}
