//! Dice tables: with a roll line, as a book prints them, or as a spreadsheet saves them.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex::Regex;

use super::lines::{self, Line, Style};
use super::rolls::{self, Fault, Rolls, Written};
use super::{Picker, Row, Table};
use crate::dice::Expression;
use crate::error::Result;

const DICE: &str = r"[0-9]*d(?:[0-9]+|%|f)[^\s,;)]*?(?:\s*[-+−]\s*(?:[0-9]*d)?[0-9]+)*";
/// A spreadsheet keeps a date as the days since 1900, and saves it so once the cell is made text.
const DAY_COUNTS: RangeInclusive<i64> = 10_000..=60_000;
const KEEP_AS_TEXT: &str = "format that column as text in the spreadsheet, and type its ranges again";

static ROLL_LINE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)^roll\s+(?:(?:on|for)\s+)?table\s*:\s*(.*)$").expect("the pattern is sound"));
/// "d6", "**d6**" or "Roll (d6)".
static DICE_CELL: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = format!(r"(?i)^\**(?:(?:roll|dice|die)[\s:(]+)?({DICE})\)?(?:\s+roll)?\**$");
    Regex::new(&pattern).expect("the pattern is sound")
});
static OPENING_DICE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(&format!(r"(?i)^({DICE})\s+(.*)")).expect("the pattern is sound"));

/// A row as it stands in the file.
struct Numbered<'a> {
    line: &'a Line,
    rolls: Rolls,
    /// The cell that they were read from.
    cell: &'a str,
    /// Equal choices.
    entries: Vec<String>,
}

/// Lines, sorted into rows and the rest.
#[derive(Default)]
struct Body<'a> {
    /// In the order of their highest rolls.
    rows: Vec<Numbered<'a>>,
    /// Each with what it has in place of rolls.
    strays: Vec<(&'a Line, &'a str)>,
}

/// `None` if the lines are no dice table. If they only look like one, `doubts` is told why they are not.
pub(super) fn read(lines: &[Line], doubts: &mut Vec<String>) -> Result<Option<Table>> {
    let first_row = lines.iter().position(|line| first_rolls(line).is_some());
    let mut above_rows = lines[..first_row.unwrap_or(lines.len())].iter().enumerate();
    if let Some((line, dice)) = lines.iter().find_map(|line| Some((line, roll_line(line)?))) {
        let mut body = Body::without_dice_heading(lines, first_row.unwrap_or_default());
        // Text with commas in its entries may pass for a spreadsheet's, but then few of its lines are rows.
        if line.style == Style::Spreadsheet && body.rows.len() <= body.strays.len() {
            return Ok(None);
        }
        body.strays.clear();
        body.into_table(line, parse_dice(line, dice)?).map(Some)
    } else if let Some((index, dice)) = above_rows.find_map(|(index, line)| Some((index, dice_heading(line)?))) {
        under_dice_heading(lines, index, dice, doubts)
    } else if let Some(first_row) = first_row {
        without_dice(lines, first_row, doubts)
    } else {
        Ok(None)
    }
}

fn under_dice_heading(lines: &[Line], index: usize, dice: &str, doubts: &mut Vec<String>) -> Result<Option<Table>> {
    let (heading, names) = (&lines[index], cells(&lines[index]));
    // A book prints a long table in two halves, side by side.
    let columns: Vec<_> = (0..names.len()).filter(|&column| dice_in(names[column]) == Some(dice)).collect();
    let body = Body::of(lines[index + 1..].iter().filter(|line| line.cells != heading.cells), &names, &columns);
    let (rows, strays) = (body.rows.len(), body.strays.len());
    let is_complete = || dice.parse().is_ok_and(|dice| body.takes_each_roll_once(&dice));
    // Entries of a list hold dice and numbers too, so the less a heading looks like one, the better the rows must fit.
    let is_table = match heading.filled().position(|cell| dice_in(cell).is_some()) {
        Some(0) if heading.has_columns() => {
            let numbered = body.strays.iter().filter(|(_, cell)| has_digit(cell)).count();
            2 * (rows + numbered) > rows + strays && body.strays.iter().all(|(_, cell)| dice_in(cell).is_none())
        }
        Some(1..) => rows > strays.max(1) && (body.has_ranges() || is_complete()),
        _ => index == 0 && rows > 0 && strays == 0 || rows > strays.max(1) && is_complete(),
    };
    if is_table {
        return body.into_table(heading, parse_dice(heading, dice)?).map(Some);
    }
    let stray = lines[..index].iter().chain(body.strays.iter().map(|&(line, _)| line)).next();
    let cause = "it opens with no number, so this is a list; put # before it to make a dice table";
    doubts.extend(stray.filter(|_| rows > index + strays + 1).map(|line| line.warning(cause)));
    Ok(None)
}

/// Ranges that run from 1 to 20 can only be meant for a d20.
fn without_dice(lines: &[Line], first_row: usize, doubts: &mut Vec<String>) -> Result<Option<Table>> {
    let (line, body) = (&lines[first_row], Body::without_dice_heading(lines, first_row));
    let has_heading = first_row > 0 && lines[first_row - 1].has_columns();
    let is_under_roll = has_heading && lines[first_row - 1].filled().any(|name| name.eq_ignore_ascii_case("roll"));
    // Without columns, "1-2 wolves" may be a number of wolves.
    let is_all_rows = body.rows.len() > 1
        && line.has_columns()
        && body.strays.iter().all(|(stray, _)| has_heading && !stray.has_columns());
    let Some(last) = body.rows.last().filter(|_| is_all_rows && (body.has_ranges() || is_under_roll)) else {
        return Ok(None);
    };
    match format!("d{}", last.rolls.high).parse() {
        Ok(dice) if body.takes_each_roll_once(&dice) => body.into_table(line, dice).map(Some),
        _ => {
            let cause = "no dice are named above it, so this is a list; head its rolls with dice such as 2d6";
            doubts.push(line.warning(cause));
            Ok(None)
        }
    }
}

impl<'a> Body<'a> {
    /// `columns` are those that hold rolls, and `names` are the cells of the heading.
    fn of(lines: impl Iterator<Item = &'a Line> + Clone, names: &[&str], columns: &[usize]) -> Self {
        // Beside rows with bars, a line that merely opens with a number is prose.
        let has_bars = lines.clone().any(|line| line.style == Style::Barred && first_rolls(line).is_some());
        let mut body = Self::default();
        for line in lines {
            let mut cells = cells(line);
            if line.style == Style::Plain && cells.len() > names.len() {
                // Its tabs only line the columns up.
                cells.retain(|cell| !cell.is_empty());
            }
            let is_prose = line.style == Style::Bullet || has_bars && !line.text.contains('|');
            for (nth, &column) in columns.iter().enumerate() {
                let cell = cells.get(column).copied().filter(|_| !is_prose).unwrap_or_default();
                let part = if nth == 0 { 0 } else { column }..columns.get(nth + 1).copied().unwrap_or(usize::MAX);
                let beside = |cells| in_columns(cells, |other| other != column && part.contains(&other));
                match Rolls::parse(cell) {
                    Some(rolls) => body.rows.push(Numbered {
                        line,
                        rolls,
                        cell,
                        entries: entries(&beside(&cells), &beside(names)),
                    }),
                    None if nth == 0 || !cell.is_empty() => body.strays.push((line, cell)),
                    None => {}
                }
            }
        }
        body.rows.sort_by_key(|row| row.rolls.high);
        body
    }

    /// The rolls come first, and the line above the first row may name the columns.
    fn without_dice_heading(lines: &'a [Line], first_row: usize) -> Self {
        let heading = first_row.checked_sub(1).filter(|&above| lines[above].has_columns());
        let names = heading.map(|above| cells(&lines[above])).unwrap_or_default();
        let column = first_rolls(&lines[first_row]).unwrap_or_default();
        let others = lines[heading.map_or(0, |_| first_row)..].iter().filter(|line| roll_line(line).is_none());
        Self::of(others, &names, &[column])
    }

    fn rolls(&self) -> Vec<Rolls> {
        self.rows.iter().map(|row| row.rolls).collect()
    }

    fn has_ranges(&self) -> bool {
        self.rows.iter().any(|row| row.rolls.written != Written::Number)
    }

    fn takes_each_roll_once(&self, dice: &Expression) -> bool {
        let reaches_the_top = self.rows.last().is_some_and(|last| last.rolls.high >= highest(dice));
        reaches_the_top && rolls::faults(&self.rolls(), lowest(dice)).next().is_none()
    }

    /// `line` is the one that names the dice.
    fn into_table(mut self, line: &Line, dice: Expression) -> Result<Table> {
        let mut warnings = Vec::from_iter(self.check_dates(&dice)?);
        for (stray, cell) in &self.strays {
            if stray.has_columns() && has_digit(cell) {
                let cause =
                    format!("\"{cell}\" is neither a roll nor a range like 1-3; if it is a date, {KEEP_AS_TEXT}");
                return Err(stray.error(cause));
            }
            warnings.push(stray.warning("it has no roll, so it is left out"));
        }
        let empty = self.rows.extract_if(.., |row| row.entries.is_empty());
        warnings.extend(empty.map(|row| row.line.warning(format!("{} has no entry, so it is left out", row.rolls))));
        if let Some(last) = self.rows.last().map(|row| row.rolls.high).filter(|&last| last < highest(&dice)) {
            let reach =
                dice.highest().map_or_else(|| "has no highest roll".to_owned(), |top| format!("can roll {top}"));
            return Err(line.error(format!("{dice} {reach}, but the last row ends at {last}")));
        }
        let has_ranges = self.has_ranges();
        warnings.extend(rolls::faults(&self.rolls(), lowest(&dice)).filter_map(|(index, fault)| {
            let cause = match fault {
                Fault::Gap(_) if !has_ranges => return None,
                Fault::Gap(rolls) => format!("there is a gap: no row has {rolls}, so this row takes that too"),
                Fault::Overlap(rolls) => format!("there is an overlap: another row has {rolls} too, and takes it"),
            };
            Some(self.rows[index].line.warning(cause))
        }));
        let row = |row: Numbered| (row.rolls.high, Row { label: row.rolls.to_string(), cells: row.entries });
        let (uppers, rows) = self.rows.into_iter().map(row).unzip();
        Ok(Table { rows, picker: Picker::Dice(dice, uppers), warnings })
    }

    /// Dates are read as the ranges that they were only if the whole table then fits its dice.
    fn check_dates(&self, dice: &Expression) -> Result<Option<String>> {
        let is_day_count = |row: &Numbered| row.rolls.low > highest(dice) && DAY_COUNTS.contains(&row.rolls.low);
        let Some(row) = self.rows.iter().find(|row| row.rolls.written == Written::Date || is_day_count(row)) else {
            return Ok(None);
        };
        let cause = format!("\"{}\" is a range that a spreadsheet turned into a date", row.cell);
        if self.takes_each_roll_once(dice) && !self.rows.iter().any(is_day_count) {
            Ok(Some(row.line.warning(format!("{cause}; it is read as {}, and other dates likewise", row.rolls))))
        } else {
            Err(row.line.error(format!("{cause}; {KEEP_AS_TEXT}")))
        }
    }
}

/// Under several names the cells are one result. Otherwise they are equal choices.
fn entries(cells: &[&str], names: &[&str]) -> Vec<String> {
    let entries = match names.iter().filter(|name| !name.is_empty()).count() {
        0 | 1 => cells.iter().map(|&cell| cell.to_owned()).collect(),
        _ => vec![lines::one_entry(cells.iter().copied(), names)],
    };
    entries.into_iter().filter(|entry| !entry.is_empty()).collect()
}

fn in_columns<'a>(cells: &[&'a str], is_wanted: impl Fn(usize) -> bool) -> Vec<&'a str> {
    cells.iter().enumerate().filter(|&(column, _)| is_wanted(column)).map(|(_, &cell)| cell).collect()
}

/// In plain text, a space is enough to part rolls or dice from what follows.
fn cells(line: &Line) -> Vec<&str> {
    let mut cells: Vec<_> = line.cells.iter().map(String::as_str).collect();
    let first = cells[0];
    // By itself, "5 May" is a roll and its entry.
    let is_rolls = || Rolls::parse(first).is_some_and(|rolls| rolls.written != Written::Date || line.has_columns());
    let is_whole = || is_rolls() || dice_in(first).is_some();
    let dice_and_rest = || OPENING_DICE.captures(first).map(|found| found.extract().1.into());
    let parts = match line.style {
        Style::Plain if !is_whole() => Rolls::split_off(first).or_else(dice_and_rest),
        Style::Barred if !is_whole() => dice_and_rest().filter(|_| line.is_heading || !line.has_columns()),
        Style::Plain | Style::Barred | Style::Bullet | Style::Spreadsheet => None,
    };
    if let Some((opening, rest)) = parts {
        cells.splice(..1, [opening, rest]);
    }
    cells
}

/// The column of a line's first filled cell, if that holds rolls. `- 2 wolves` is an entry of a list.
fn first_rolls(line: &Line) -> Option<usize> {
    let (column, cell) = cells(line).into_iter().enumerate().find(|(_, cell)| !cell.is_empty())?;
    (line.style != Style::Bullet && Rolls::parse(cell).is_some()).then_some(column)
}

fn roll_line(line: &Line) -> Option<&str> {
    Some(ROLL_LINE.captures(line.entry())?.get(1)?.as_str())
}

fn dice_heading(line: &Line) -> Option<&str> {
    cells(line).into_iter().find_map(dice_in).filter(|_| line.style != Style::Bullet)
}

fn dice_in(cell: &str) -> Option<&str> {
    Some(DICE_CELL.captures(cell)?.get(1)?.as_str())
}

fn parse_dice(line: &Line, dice: &str) -> Result<Expression> {
    dice.parse().map_err(|cause| line.error(format!("\"{dice}\": {cause}")))
}

fn highest(dice: &Expression) -> i64 {
    dice.highest().unwrap_or(i64::MAX)
}

fn lowest(dice: &Expression) -> Option<i64> {
    format!("-({dice})").parse::<Expression>().ok()?.highest()?.checked_neg()
}

fn has_digit(cell: &str) -> bool {
    cell.contains(|it: char| it.is_ascii_digit())
}
