//! Dice tables: with a roll line, or as a book prints them.

use std::sync::LazyLock;

use regex::Regex;

use super::lines::{self, Line};
use super::{Picker, Row, Table};
use crate::dice::Expression;
use crate::error::Result;

static ROLL_LINE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)^roll\s+(?:(?:on|for)\s+)?table\s*:\s*(.*)$").expect("the pattern is sound"));
static OPENING_DICE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^([0-9]*d(?:[0-9]+|%|f)\S*?(?:\s*[-+−]\s*(?:[0-9]*d)?[0-9]+)*)(?:[\s|]|$)")
        .expect("the pattern is sound")
});
static OPENING_RANGE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^((?:[-−]?[0-9]+ *(?:--?|[–—−‑]) *)??([-−]?[0-9]+)(\+)?)[.:)]?(?:\s*[|\t]|$)")
        .expect("the pattern is sound")
});
/// Where only spaces part the cells, the longest range is meant.
static SPACED_RANGE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^((?:[0-9]+ *(?:--?|[–—−‑]) *)?([0-9]+)(\+)?)[.:)]?\s").expect("the pattern is sound")
});
static SPREADSHEET_HEADING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?im)^ *"?[0-9]*d(?:[0-9]+|%)(?:[-+][0-9]+)? *"?([,;\t])"#).expect("the pattern is sound")
});
static CLOSING_DICE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?i)[,;\t|] *"?[0-9]*d(?:[0-9]+|%)"?$"#).expect("the pattern is sound"));
static CLOSING_RANGE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"[,;\t|] *"?[0-9][-–—0-9 ]*\+?"?$"#).expect("the pattern is sound"));

/// A dice table that a spreadsheet saved, with plain tabs between its cells. `None` for any other text.
pub(super) fn from_spreadsheet(text: &str) -> Option<String> {
    let text = text.trim_start_matches('\u{feff}');
    let heading = SPREADSHEET_HEADING.captures(text)?;
    let delimiter = heading[1].as_bytes()[0];
    // With tabs, a quotation mark is part of the entry unless the heading shows that every cell is quoted.
    if delimiter == b'\t' && !heading[0].starts_with('"') {
        return None;
    }
    // Excel's line that names the delimiter.
    let text = if text.starts_with("sep=") { &format!("#{text}") } else { text };
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let line = |cells: csv::StringRecord| {
        cells.iter().map(|cell| cell.replace(['\r', '\n', '\t'], " ")).collect::<Vec<_>>().join("\t") + "\n"
    };
    let respaced: String = reader.records().map(|cells| cells.ok().map(line)).collect::<Option<_>>()?;
    let lines = lines::read(&respaced);
    // Under a title it is a list, as any dice table is, but then with the warning that says so.
    let is_titled = || near_miss(&lines).is_some() && lines::read(text).iter().all(|line| row(line).is_none());
    (book_heading(&lines).is_some() || is_titled()).then_some(respaced)
}

/// `None` if the lines are not a dice table.
pub(super) fn read(lines: &[Line]) -> Result<Option<Table>> {
    let roll_line = lines.iter().find_map(|line| Some((line, ROLL_LINE.captures(line.entry())?.get(1)?.as_str())));
    let Some((line, dice)) = roll_line.or_else(|| book_heading(lines)) else { return Ok(None) };
    let dice: Expression = dice.parse().map_err(|cause| line.error(format!("\"{dice}\": {cause}")))?;
    // Beside rows with bars, a line that merely opens with a number is prose.
    let has_bars = lines.iter().any(|line| line.is_barred() && row(line).is_some());
    let rows = lines.iter().filter(|line| !has_bars || line.text.contains('|')).filter_map(row);
    let mut rows: Vec<_> = rows.filter(|(_, row)| !row.cells.is_empty()).collect();
    rows.sort_by_key(|&(upper, _)| upper);
    if let Some(&(last, _)) = rows.last().filter(|(last, _)| *last < dice.highest().unwrap_or(i64::MAX)) {
        let reach = dice.highest().map_or_else(|| "has no highest roll".to_owned(), |top| format!("can roll {top}"));
        return Err(line.error(format!("{dice} {reach}, but the last row ends at {last}")));
    }
    let (uppers, rows) = rows.into_iter().unzip();
    Ok(Some(Table { rows, picker: Picker::Dice(dice, uppers), warnings: Vec::new() }))
}

/// Why what looks like a table from a book was read as a list.
pub(super) fn near_miss(lines: &[Line]) -> Option<String> {
    let (numbered, others): (Vec<_>, Vec<_>) = lines.iter().partition(|line| row(line).is_some());
    let heading = others.iter().position(|line| OPENING_DICE.is_match(cells_of(line)))?;
    let stray = others.get(usize::from(heading == 0)).filter(|_| numbered.len() > others.len())?;
    Some(stray.error("it opens with no number, so this is a list; put # before it to make a dice table").to_string())
}

/// The warning for a table that has its rolls in the last column.
pub(super) fn mirrored(lines: &[Line]) -> Option<String> {
    let (heading, rows) = lines.split_first().filter(|(_, rows)| !rows.is_empty())?;
    (CLOSING_DICE.is_match(heading.entry()) && rows.iter().all(|line| CLOSING_RANGE.is_match(line.entry())))
        .then(|| heading.error("its dice come last, so this is a list; move that column to the front").to_string())
}

fn book_heading<'a>(lines: &'a [Line<'a>]) -> Option<(&'a Line<'a>, &'a str)> {
    let (first, rest) = lines.split_first()?;
    let dice = OPENING_DICE.captures(cells_of(first))?.get(1)?.as_str();
    (!rest.is_empty() && rest.iter().all(|line| row(line).is_some())).then_some((first, dice))
}

/// A bullet is left in place, since `- 2 wolves` is an entry of a list and not a row.
fn cells_of<'a>(line: &Line<'a>) -> &'a str {
    if line.is_barred() { line.entry() } else { line.text }
}

/// A row, and the highest roll that it takes.
fn row(line: &Line) -> Option<(i64, Row)> {
    let text = cells_of(line);
    let range = OPENING_RANGE.captures(text).or_else(|| SPACED_RANGE.captures(text).filter(|_| !line.is_barred()))?;
    let upper = match &range[2] {
        _ if range.get(3).is_some() => i64::MAX,
        "00" => 100,
        "000" => 1000,
        digits => digits.replace('−', "-").parse().ok()?,
    };
    let cells = text[range[0].len()..].split(['|', '\t']).map(str::trim).filter(|cell| !cell.is_empty());
    Some((upper, Row { label: range[1].replace("--", "–"), cells: cells.map(str::to_owned).collect() }))
}
