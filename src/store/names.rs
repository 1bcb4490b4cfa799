//! Names as people type them.

const MAX_STEM: usize = 48;
/// Text copied from the web brings these along unseen.
const ZERO_WIDTH: [char; 3] = ['\u{200b}', '\u{2060}', '\u{feff}'];

/// What two spellings of a name share: letter case and the kind and number of spaces do not count.
pub fn name_key(name: &str) -> String {
    Vec::from_iter(name.replace(ZERO_WIDTH, "").split_whitespace()).join(" ").to_lowercase()
}

/// A name as part of a file name that every system accepts.
pub fn file_stem(name: &str) -> String {
    const RESERVED: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
    let lower = name.to_lowercase();
    let words: Vec<_> = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut stem = words.join("-");
    stem.truncate(MAX_STEM);
    if stem.is_empty() || RESERVED.contains(&stem.trim_end_matches(|c: char| c.is_ascii_digit())) {
        stem.insert_str(0, "named-");
    }
    stem.trim_end_matches('-').to_owned()
}
