//! Undoes what typesetting, terminals, HTML and Markdown do to text.

use std::borrow::Cow;

use super::pattern::pattern;

const SOFT_HYPHEN: char = '\u{ad}';

/// Plain punctuation and single spaces. Line breaks are kept.
pub fn plain(text: &str) -> String {
    let text = html_escape::decode_html_entities(text);
    let text = console::strip_ansi_codes(&text);
    let mut cleaned = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            // After a digit it is the dash of "5-6" or "60-foot", and at the end of a line it splits a word.
            SOFT_HYPHEN if cleaned.ends_with(|c: char| c.is_ascii_digit()) => cleaned.push('-'),
            SOFT_HYPHEN if characters.peek() == Some(&'\n') && !cleaned.ends_with('-') => cleaned.push('-'),
            SOFT_HYPHEN | '\u{200b}' | '\u{2060}' | '\u{feff}' | '\r' => {}
            '-' | '\u{2010}'..='\u{2013}' | '\u{2212}' => {
                let is_doubled = cleaned.strip_suffix('-').is_some_and(|it| it.ends_with(|c: char| c.is_ascii_digit()));
                cleaned.extend((!is_doubled).then_some('-'));
            }
            '‘' | '’' => cleaned.push('\''),
            '“' | '”' => cleaned.push('"'),
            'ﬁ' => cleaned.push_str("fi"),
            'ﬂ' => cleaned.push_str("fl"),
            'ﬀ' => cleaned.push_str("ff"),
            'ﬃ' => cleaned.push_str("ffi"),
            '\n' | ',' | ')' => {
                cleaned.truncate(cleaned.trim_end_matches(' ').len());
                cleaned.push(character);
            }
            _ if character.is_whitespace() || character.is_control() => {
                cleaned.extend((!cleaned.is_empty() && !cleaned.ends_with([' ', '\n'])).then_some(' '));
            }
            _ => cleaned.push(character),
        }
    }
    cleaned.truncate(cleaned.trim_end().len());
    cleaned
}

/// A name that can be shown and typed: without a terminal's codes or line breaks, and otherwise as it is.
pub fn one_line(name: &str) -> String {
    console::strip_ansi_codes(name).replace(char::is_control, " ").trim().to_owned()
}

/// Paragraphs and `<br>` become lines.
pub fn without_html(text: &str) -> Cow<'_, str> {
    if !text.contains('<') {
        return text.into();
    }
    let text = pattern!(r"(?s)<!--.*?(?:-->|$)|<style\b.*?(?:</style>|$)").replace_all(text, "");
    let text = pattern!(r"(?i)<br ?/?>|</(?:p|li|div|tr|h\d)>").replace_all(&text, "\n");
    pattern!(r"</?[a-zA-Z][^<>]*>").replace_all(&text, "").into_owned().into()
}

/// Links give way to their words.
pub fn without_emphasis(text: &str) -> String {
    let text = match text.contains('[') {
        true => pattern!(r"!\[[^\[\]]*\]\([^()]*\)|\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|\[([^\[\]]*)\]\([^()]*\)")
            .replace_all(text, "$1$2"),
        false => text.into(),
    };
    text.replace(['*', '_', '`'], "")
}

/// The text of a field, which may hold any markup, as lines of plain words.
pub fn prose(text: &str) -> String {
    let text = plain(&without_emphasis(&without_html(text)));
    let lines = text.lines().map(|line| line.trim_start_matches(['>', '•', ' ']).trim_start_matches("- "));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// "Wall of Fire", "Warden II".
pub fn in_title_case(text: &str) -> String {
    let word = |(index, word): (usize, &str)| match word.to_lowercase() {
        minor if index > 0 && ["of", "the", "and", "from", "with", "to"].contains(&minor.as_str()) => minor,
        _ if word.chars().all(|letter| "IVX".contains(letter)) => word.to_owned(),
        lower => lower.chars().take(1).flat_map(char::to_uppercase).chain(lower.chars().skip(1)).collect(),
    };
    text.split_whitespace().enumerate().map(word).collect::<Vec<_>>().join(" ")
}

/// At most this many characters, ending in an ellipsis if there were more.
pub fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", text[..end].rsplit_once(' ').map_or(&text[..end], |(words, _)| words)),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_soft_hyphen_is_a_dash_only_after_a_digit() {
        assert_eq!(plain("5\u{ad}6, 20-\u{ad}\u{2010}foot, light\u{ad}ning"), "5-6, 20-foot, lightning");
    }

    #[test]
    fn markup_leaves_only_its_words() {
        let text = "<p>It&#x27;s _very_ [[Cold|cold]]&nbsp;\u{2212}1</p><!-- x -->> * [more](a.md)";
        assert_eq!(prose(text), "It's very cold -1\nmore");
    }

    #[test]
    fn a_terminals_colours_leave_nothing_behind() {
        assert_eq!(prose("\u{1b}[32mCinder Stalker\u{1b}[0m"), "Cinder Stalker");
    }
}
