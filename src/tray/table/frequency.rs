//! Frequency tables, whose entries each have a word that says how likely they are.

use std::collections::BTreeMap;

use super::lines::{self, Line, Style};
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

/// Under these headings, a number is a weight too.
const COLUMN_NAMES: [&str; 7] = ["frequency", "weight", "rarity", "chance", "likelihood", "odds", "how often"];

/// `None` if the lines are no frequency table. If they only look like one, `doubts` is told why they are not.
pub(super) fn read(text: &str, lines: &[Line], doubts: &mut Vec<String>) -> Result<Option<Table>> {
    let own = own_words(text)?;
    let word_weight = |word: &str| own.get(word).copied().or_else(|| usual_weight(word));
    let Some(Layout { heading, column, entries, mut warnings }) = Layout::of(lines, &word_weight, doubts) else {
        return Ok(None);
    };
    let names = heading.map(cells).unwrap_or_default();
    let takes_numbers = names.get(column).is_some_and(|name| is_column_name(name));
    let weight_of = |cell: &str| word_weight(&plain(cell)).or_else(|| number(cell).filter(|_| takes_numbers));
    let (mut rows, mut running, mut sum) = (Vec::new(), Vec::new(), 0.0);
    for line in &entries {
        let mut cells = cells(line);
        let last = cells.iter().rposition(|cell| !cell.is_empty()).unwrap_or_default();
        let weighs = |&at: &usize| cells.get(at).is_some_and(|cell| weight_of(cell).is_some());
        let at = [column, last].into_iter().find(weighs).unwrap_or(column.min(last));
        let word = std::mem::take(&mut cells[at]);
        let entry = lines::one_entry(cells, &without(&names, at));
        if entry.is_empty() || word.is_empty() {
            return Err(line.error(format!("\"{}\" needs both an entry and a frequency word", line.entry())));
        }
        let label = if number(word).is_some() { word.to_owned() } else { plain(word) };
        sum += weight_of(word).ok_or_else(|| {
            line.error(format!("\"{label}\" is not a frequency word; define it with \"#+weights: {label}=3\""))
        })?;
        running.push(sum);
        rows.push(Row { label, cells: vec![entry] });
    }
    if sum == 0.0 {
        return Err(entries[0].error("every entry has a weight of 0"));
    }
    let used_from = |group: &[(&'static str, f64)]| {
        let mut words = group.iter().map(|&(word, _)| word);
        words.find(|&word| !own.contains_key(word) && rows.iter().any(|row| row.label == word))
    };
    let mixed = used_from(&OFTEN_TO_RARELY).zip(used_from(&COMMON_TO_LEGENDARY));
    warnings.extend(mixed.map(|(one, other)| format!("\"{one}\" and \"{other}\" come from different groups of words")));
    Ok(Some(Table { rows, picker: Picker::Weights(running), warnings }))
}

/// Where a table's heading, entries and frequencies are.
struct Layout<'a> {
    heading: Option<&'a Line>,
    column: usize,
    /// Never empty.
    entries: Vec<&'a Line>,
    warnings: Vec<String>,
}

impl<'a> Layout<'a> {
    fn of(lines: &'a [Line], weight: &impl Fn(&str) -> Option<f64>, doubts: &mut Vec<String>) -> Option<Self> {
        let is_word = |cell: &&str| weight(&plain(cell)).is_some();
        let entries_from = |first: usize| lines[first..].iter().filter(|line| !line.is_heading).collect::<Vec<_>>();
        let is_most = |count: usize, lines: &[&Line]| 2 * count > lines.len();

        // A heading may name any column, and what is above it is a title.
        let top = lines.iter().position(Line::has_columns);
        if let Some((top, column)) = top.and_then(|top| Some((top, named_column(&lines[top])?))) {
            let entries = entries_from(top + 1);
            let weighs = |line: &&&Line| cells(line).get(column).is_some_and(|it| is_word(it) || number(it).is_some());
            if is_most(entries.iter().filter(weighs).count(), &entries) {
                return Some(Self { heading: Some(&lines[top]), column, entries, warnings: Vec::new() });
            }
        }

        // Otherwise the word comes last, or anywhere in a spreadsheet's row.
        let word_column = |line: &Line| {
            let cells = cells(line);
            let (column, last) = (cells.iter().rposition(is_word)?, cells.iter().rposition(|cell| !cell.is_empty())?);
            let has_entry = cells.iter().filter(|cell| !cell.is_empty()).count() > 1;
            (has_entry && !line.is_heading && (column == last || line.style == Style::Spreadsheet)).then_some(column)
        };
        let (first, column) = lines.iter().enumerate().find_map(|(index, line)| Some((index, word_column(line)?)))?;
        let (all, heading) = (entries_from(0), lines[..first].last().filter(|line| line.has_columns()));
        let above: Vec<_> = lines[..first].iter().filter(|line| !line.is_heading).collect();
        let weighed = all.iter().filter(|line| word_column(line).is_some()).count();
        if !above.is_empty() && 2 * weighed < all.len() {
            return None;
        }
        if let Some(line) = above.first().filter(|_| !lines[first].has_columns()) {
            let cause = "it ends in no frequency word, so this is a list with equal odds";
            doubts.extend(is_most(weighed, &all).then(|| line.warning(cause)));
            return None;
        }
        let cause = "it has no frequency word, so it is taken for a heading; put # before it if it is one";
        let warnings = above.iter().map(|line| line.warning(cause)).collect();
        Some(Self { heading, column, entries: entries_from(first), warnings })
    }
}

fn named_column(heading: &Line) -> Option<usize> {
    heading.cells.iter().position(|name| is_column_name(name))
}

fn is_column_name(name: &str) -> bool {
    COLUMN_NAMES.contains(&plain(name).as_str())
}

fn without<'a>(names: &[&'a str], column: usize) -> Vec<&'a str> {
    names.iter().enumerate().map(|(at, &name)| if at == column { "" } else { name }).collect()
}

/// "3", "2,5" or "25%".
fn number(cell: &str) -> Option<f64> {
    let number = cell.trim_end_matches('%').trim().replace(',', ".").parse().ok()?;
    (0.0..=MAX_WEIGHT).contains(&number).then_some(number)
}

fn usual_weight(word: &str) -> Option<f64> {
    OFTEN_TO_RARELY.iter().chain(&COMMON_TO_LEGENDARY).find(|(known, _)| *known == word).map(|&(_, weight)| weight)
}

/// Those of `#+weights: daily=20, yearly=1`.
fn own_words(text: &str) -> Result<BTreeMap<String, f64>> {
    let mut words = BTreeMap::new();
    for (line, text) in lines::numbered(text) {
        // A spreadsheet may have quoted the line, and added separators to it.
        let setting = text.trim_start_matches('"').split_once(':');
        let setting = setting.filter(|(key, _)| key.trim_end().eq_ignore_ascii_case("#+weights"));
        let pairs = setting.iter().flat_map(|(_, pairs)| pairs.split([',', ';', '\t', '"'])).map(str::trim);
        for pair in pairs.filter(|pair| !pair.is_empty()) {
            let read = pair.split_once('=').and_then(|(word, weight)| Some((plain(word), number(weight)?)));
            let (word, weight) = read.filter(|(word, _)| !word.is_empty()).ok_or_else(|| {
                lines::error_at(line, format!("\"{pair}\" is not a word and a weight, like daily=20"))
            })?;
            words.insert(word, weight);
        }
    }
    Ok(words)
}

/// A typed line without bars or tabs may have its word after its last colon.
fn cells(line: &Line) -> Vec<&str> {
    let text = line.entry();
    match text.strip_suffix(':').unwrap_or(text).rsplit_once(':') {
        Some((entry, word)) if !line.has_columns() && line.style != Style::Spreadsheet && !entry.ends_with(':') => {
            vec![entry.trim(), word.trim()]
        }
        _ => line.cells.iter().map(String::as_str).collect(),
    }
}

fn plain(word: &str) -> String {
    let parts = word.split(|c: char| c.is_whitespace() || c == '-' || c == ':').filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join(" ").to_lowercase()
}
