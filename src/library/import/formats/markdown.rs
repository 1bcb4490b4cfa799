//! Homebrewery and GM Binder. The markup is stripped, and the rest is read as plain text.

use super::plain::{Line, Mark};
use crate::library::import::clean;
use crate::library::import::pattern::{Groups, pattern};

pub fn recognises(text: &str) -> bool {
    pattern!(r"(?i)(?:\*\*|__|<b>|<strong>)(?:Armou?r Class|AC)\b|\{\{monster").is_match(text)
}

pub fn lines(text: &str) -> Vec<Line> {
    let text = pattern!(r"(?s)<!--.*?(?:-->|$)|<style\b.*?(?:</style>|$)").replace_all(text, "");
    let mut lines = Vec::new();
    let (mut depth, mut was_quoted, mut follows_gap) = (0_usize, false, false);
    for source in text.lines().map(str::trim) {
        let is_quoted = source.starts_with('>');
        // Markdown lets a quoted paragraph run on without its mark, so only unquoted words after a gap end the block.
        if was_quoted && follows_gap && !is_quoted && source.contains(char::is_alphanumeric) {
            lines.push(Line::end());
            was_quoted = false;
        }
        was_quoted |= is_quoted;
        let closes = source.matches("}}").count();
        let opened = depth + source.matches("{{").count();
        depth = opened.saturating_sub(closes);
        let source = pattern!(r"\{\{[^ {}]*|\}\}|\{[^{}]*\}$|^\\(?:page|column)\w*").replace_all(source, "");
        for part in
            clean::without_html(source.trim_start_matches(['>', ' '])).lines().chain(source.is_empty().then_some(""))
        {
            match line(part.trim(), follows_gap) {
                Some(line) => {
                    lines.push(line);
                    follows_gap = false;
                }
                None => follows_gap = true,
            }
        }
        if closes > 0 && depth == 0 && source.trim().is_empty() {
            lines.push(Line::end());
        }
    }
    lines
}

/// `None` for a rule, a spacer or the dashes of a table.
fn line(source: &str, follows_gap: bool) -> Option<Line> {
    let source = pattern!(r"^[-+*] +").replace(source, "");
    let bold = pattern!(r"^[*_]{2,3}(?<name>[^*_]+)[*_]{2,3}(?<stop>[.:]?)").captures(&source);
    let is_title =
        |bold: &regex::Captures| bold.has("stop") || bold.text("name").trim_end().ends_with(['.', ':', '!', '?']);
    let words = |text: &str| clean::plain(&clean::without_emphasis(text).replace("::", " ").replace('|', " "));
    let mark = match &bold {
        _ if source.starts_with('#') => Mark::Heading,
        Some(bold) if is_title(bold) => Mark::Title(words(bold.text("name")).len() + bold.text("stop").len()),
        _ => Mark::None,
    };
    let text = words(source.trim_start_matches('#'));
    text.chars().any(char::is_alphanumeric).then_some(Line { text, follows_gap, mark })
}
