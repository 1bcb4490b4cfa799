//! Plain text in the 2014 and 2024 layouts, as it comes off a page or out of a PDF.

use super::plain_head;
use crate::core::model::{Section, Word};
use crate::library::import::pattern::{Groups, pattern};
use crate::library::import::record::{Found, Heading, Record};
use crate::library::import::{clean, limits, spell_lists};

/// The name is at most this many lines above the first figure.
const NAME_REACH: usize = 4;
/// A head with each score, modifier and save on a line of its own is about this long.
const LONGEST_HEAD: usize = 80;
const LONGEST_SPELL_LIST: usize = 400;

/// A line that is not empty.
pub struct Line {
    pub text: String,
    pub follows_gap: bool,
    pub mark: Mark,
}

/// What markup says of a line. Plain text has none, and is read by its look.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    None,
    Heading,
    /// The line opens with an entry's name of this many bytes.
    Title(usize),
    /// The frame of a stat block ends here.
    End,
}

impl Line {
    pub fn end() -> Self {
        Self { text: String::new(), follows_gap: true, mark: Mark::End }
    }
}

pub fn lines(text: &str) -> Vec<Line> {
    let mut follows_gap = false;
    let line = |text: &str| {
        let follows_gap = std::mem::replace(&mut follows_gap, text.is_empty());
        (!text.is_empty()).then(|| Line { text: text.to_owned(), follows_gap, mark: Mark::None })
    };
    plain_head::with_labels_apart(&clean::plain(&clean::without_html(text))).lines().filter_map(line).collect()
}

pub fn read(lines: &[Line]) -> Result<Vec<Found>, String> {
    // Where each block's name is, and where its figures begin.
    let mut blocks: Vec<(usize, usize)> = Vec::new();
    let mut floor = 0;
    for index in 0..lines.len() {
        if index >= floor && opens_figures(&lines[index..]) {
            blocks.push((name_above(lines, index, floor), index));
            limits::check_records(blocks.len())?;
            floor = index + head_length(&lines[index..]);
        }
    }
    let ends = blocks.iter().skip(1).map(|&(name, _)| name).chain([lines.len()]);
    let record =
        |(&(name, figures), end): (&(usize, usize), usize)| Ok(block(&lines[name..figures], &lines[figures..end]));
    Ok(blocks.iter().zip(ends).map(record).collect())
}

fn opens_figures(lines: &[Line]) -> bool {
    let figure = pattern!(r"(?i)^(?:armou?r class\b|(?:ac|hit points|hp):? ?\d|initiative:? [+-]\d)");
    // "(AC 10; HP 5)" may wrap onto a line of its own, but no speed or scores follow it.
    if !figure.is_match(&lines[0].text) || pattern!(r"(?i)^(?:ac|hp) \d+[;)]").is_match(&lines[0].text) {
        return false;
    }
    let near: Vec<_> = lines.iter().take(10).map(|line| line.text.as_str()).collect();
    let near = near.join("\n");
    let labels = [
        pattern!(r"(?i)\b(?:armou?r class|ac)\b"),
        pattern!(r"(?i)\b(?:hit points|hp)\b"),
        pattern!(r"(?i)\b(?:speed|str)\b"),
    ];
    labels.iter().filter(|label| label.is_match(&near)).count() >= 2
}

fn is_build(line: &Line) -> bool {
    pattern!(r"(?i)^%SIZE\b.*(?:,|\b(?:aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant|undead|swarm)\b)")
        .is_match(&line.text)
}

/// `figures` itself if there is no room for a name.
fn name_above(lines: &[Line], figures: usize, floor: usize) -> usize {
    let highest = figures.saturating_sub(NAME_REACH).max(floor);
    let is_name = |index: usize| lines[index].mark != Mark::End;
    match (highest + 1..figures).rev().find(|&index| is_build(&lines[index])) {
        Some(build) if is_name(build - 1) => build - 1,
        _ if figures > highest + 1
            && pattern!(r"(?i), (?:unaligned|any|lawful|neutral|chaotic|typically)")
                .is_match(&lines[figures - 1].text) =>
        {
            figures - 2
        }
        _ if figures > highest && is_name(figures - 1) => figures - 1,
        _ => figures,
    }
}

/// The head ends at the first heading or entry, or where its last label's line does.
fn head_length(lines: &[Line]) -> usize {
    let mut has_challenge = false;
    let is_past = |line: &Line| {
        let is_label = plain_head::label().find(&line.text).is_some_and(|label| label.start() == 0);
        let is_tail = pattern!(r"^(?:[\d(+]|PB|XP|(?i:dex|con|int|wis|cha)\b)").is_match(&line.text);
        let opens_body = line.mark == Mark::End || heading(line).is_some() || !is_label && title(line).is_some();
        let is_past = opens_body || has_challenge && !is_label && !is_tail;
        has_challenge |= pattern!(r"\b(?:Challenge|CHALLENGE|CR)\b").is_match(&line.text);
        is_past
    };
    let length = lines.iter().take(LONGEST_HEAD).skip(1).position(is_past);
    length.map_or(lines.len().min(LONGEST_HEAD), |length| length + 1)
}

fn block(above: &[Line], lines: &[Line]) -> Record {
    let texts = |lines: &[Line]| lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n");
    let mut record = Record::default();
    if let [name, build @ ..] = above {
        (record.name, record.build) = (name.text.clone(), texts(build));
    }
    let (head, body) = lines.split_at(head_length(lines));
    plain_head::read(&texts(head), &mut record);
    let is_foreign = |line: &Line| line.mark == Mark::End || line.mark == Mark::Heading && heading(line).is_none();
    let (body, foreign) = body.split_at(body.iter().position(is_foreign).unwrap_or(body.len()));
    // What is under an unknown heading is kept if it is inside the block's frame.
    record.notes.extend(foreign.iter().position(|line| line.mark == Mark::End).map(|end| texts(&foreign[..end])));
    let body: Vec<_> = body.iter().filter(|line| !is_page_furniture(line)).collect();
    let (body, lore) = body.split_at(lore_start(&body));
    read_body(body, &mut record);
    let mut notes = String::new();
    lore.iter().for_each(|line| append(&mut notes, &line.text));
    // Without a sentence in it, it is only the next page's heading.
    record.notes.extend(notes.contains('.').then_some(notes));
    record
}

fn heading(line: &Line) -> Option<Heading> {
    let text = line.text.trim_end_matches(':');
    match text.to_lowercase().as_str() {
        _ if text.starts_with(char::is_lowercase) => None,
        "mythic actions" | "villain actions" => Some(Heading::Mythic),
        "special traits" => Some(Section::Traits.into()),
        name => Section::from_name(name).or_else(|| Section::from_name(&format!("{name}s"))).map(Heading::Usual),
    }
}

fn is_page_furniture(line: &Line) -> bool {
    let footer = pattern!(
        r"^(?:\d{1,3} [A-Z][^:(),]*[^.:(),]|[A-Z][^.:(),]* \| .*|.*System Reference Document.*|Not for resale\..*",
        r"|(?i:page|chapter) \d+[^.]*|[A-Z][A-Z ']+ \d+)$"
    );
    let is_number = line.follows_gap && line.text.len() <= 3 && line.text.bytes().all(|byte| byte.is_ascii_digit());
    is_number
        || footer.is_match(&line.text) && !pattern!(r"damage|Hit Point|\bDC\b|\bAC\b| [a-z]{4}").is_match(&line.text)
        || line.text.contains("System Reference Document")
}

fn ends_sentence(text: &str) -> bool {
    text.trim_end_matches([')', '"']).ends_with(['.', '!', '?'])
}

/// Lore starts on a new paragraph after the last entry, and has nothing of a rule in it.
fn lore_start(body: &[&Line]) -> usize {
    let rule = pattern!(
        r"(?i)\b(?:target|damage|saving throw|dc|hit points?|attacks?|turns?|actions?|feet|ft|effect|condition|advantage|hours?",
        r"|at will|day|slots?|%CONDITION)\b"
    );
    let is_bare_heading = |line: &Line| !line.text.contains(['.', ':', ',']) && line.text.split(' ').count() <= 4;
    let last_rule = body.iter().rposition(|line| rule.is_match(&line.text) || title(line).is_some());
    let opens_lore = |&index: &usize| {
        let is_set_apart = body[index].follows_gap || index + 1 == body.len() && is_bare_heading(body[index]);
        let before = &body[index - 1].text;
        is_set_apart
            && (ends_sentence(before)
                || spell_lists::are_in(before) && !before.ends_with([',', ':']) && body[index].follows_gap)
    };
    (last_rule.map_or(1, |index| index + 1)..body.len()).find(opens_lore).unwrap_or(body.len())
}

/// The name that the line would open an entry with, and the rest of it.
fn title(line: &Line) -> Option<(&str, &str)> {
    let is_part_of_entry = pattern!(
        r"^(?:Hit|Miss|Hit or Miss|(?:First |Second )?Failure.*|Success|Trigger|Response|.*Attack Roll|(?:Melee|Ranged) .*Attack",
        r"|\w+ Saving Throw|At [Ww]ill|Cantrips.*|\d.*|Legendary Action Uses)[.:]?$"
    );
    if let Mark::Title(length) = line.mark {
        return line.text.split_at_checked(length).filter(|(name, _)| !is_part_of_entry.is_match(name));
    }
    let found = pattern!(
        r"^(?<title>(?<name>[^ .:()]+(?: [^ .:()]+){0,6})(?: ?\([^()]*\))*)(?:(?<stop>[.!])|:)(?: (?<rest>.*))?$"
    )
    .captures(&line.text)?;
    let (name, rest) = (found.text("name"), found.text("rest"));
    let is_minor =
        |word: &&str| pattern!(r"^(?:of|the|and|or|a|an|to|in|on|with|from|for|by|at|into|[^a-z].*)$").is_match(word);
    let opens_sentence =
        pattern!(r"^(?:The|A|An|It|Its|If|On|In|This|That|Each|While|When|They|He|She|DC|Half)\b").is_match(name);
    let lower_words = name.split(' ').filter(|word| !is_minor(word)).count();
    let is_name = match lower_words {
        0 => found.has("stop") || rest.contains("Attack") || rest.starts_with("The "),
        1..=2 => found.has("stop") && !opens_sentence && !rest.is_empty() && name.split(' ').count() <= 3,
        _ => false,
    };
    let is_name = is_name
        && name.starts_with(char::is_uppercase)
        && !name.ends_with(" ft")
        && !rest.starts_with(char::is_lowercase);
    (is_name && !is_part_of_entry.is_match(name)).then_some((found.text("title"), rest))
}

fn read_body(body: &[&Line], record: &mut Record) {
    let mut section = Heading::from(Section::Traits);
    let mut is_open = false;
    let mut lines = body.iter().peekable();
    while let Some(&line) = lines.next() {
        if let Some(next) = heading(line) {
            (section, is_open) = (next, false);
            continue;
        }
        // A long name may break inside its brackets.
        let is_broken = pattern!(r"^[A-Z][^.:()]{0,40} \((?:Recharge|Costs|\d/)[^()]*$").is_match(&line.text);
        let mended =
            lines.next_if(|_| is_broken).map(|next| Line { text: format!("{} {}", line.text, next.text), ..*line });
        let line = mended.as_ref().unwrap_or(line);
        let open = record.entries.last_mut().filter(|_| is_open);
        let may_end = |text: &str| {
            let text = &text[text.floor_char_boundary(text.len().saturating_sub(LONGEST_SPELL_LIST))..];
            let is_listing = spell_lists::are_in(text.rsplit('\n').next().unwrap_or_default()) && !text.ends_with(',');
            ends_sentence(text)
                || is_listing
                || text.ends_with(':') && text.contains("following")
                || is_attack_line(line)
        };
        let is_free = line.mark != Mark::None || open.as_ref().is_none_or(|entry| may_end(&entry.text));
        let bullet = line.text.strip_prefix(['•', '-']).filter(|_| section == Section::LairActions.into());
        match (title(line).filter(|_| is_free), bullet, open) {
            (Some((name, text)), ..) => record.add(section, name, text.trim()),
            (None, Some(text), _) => record.add(section, "", text.trim()),
            (None, None, Some(entry)) => append(&mut entry.text, &line.text),
            (None, None, None) => record.add(section, "", &line.text),
        }
        is_open = true;
    }
}

/// An attack opens an entry even if the one before has lost its full stop.
fn is_attack_line(line: &Line) -> bool {
    pattern!(r"^[^.:]+\. (?:Melee|Ranged) [\w ]*Attack").is_match(&line.text)
}

/// Joins a wrapped line on. Lists of spells keep their lines.
fn append(text: &mut String, line: &str) {
    let stem = text.strip_suffix('-');
    let is_split_word = stem.is_some_and(|stem| stem.ends_with(char::is_alphabetic) && !stem.ends_with("foot"));
    if is_split_word && line.starts_with(char::is_lowercase) {
        text.pop();
    } else if pattern!(r"(?i)^(?:• ?)?(?:cantrips|at will|\d\w\w[ -]level ?[(:]|\d/day)").is_match(line) {
        text.push('\n');
    } else if stem.is_none() && !text.is_empty() && !line.starts_with(',') {
        text.push(' ');
    }
    text.push_str(line);
}
