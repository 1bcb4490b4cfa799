//! The cell that says which rolls a row takes, and whether the rows take each roll once.

use std::sync::LazyLock;

use regex::Regex;

const DASH: &str = r"\s*(?:--?|[–—−‑]|\.\.|to)\s*";
const OR_MORE: &str = r"\+|\s+or (?:more|higher)";
const OR_LESS: &str = r"\s+or (?:less|lower)";
const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

static CELL: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = format!(r"(?i)^(?:([-−]?[0-9]+){DASH})??([-−]?[0-9]+)(?:\.0+)?(?:({OR_MORE})|({OR_LESS}))?[.:)]?$");
    Regex::new(&pattern).expect("the pattern is sound")
});
/// Where only spaces part the cells, the longest range is meant.
static OPENING: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = format!(r"(?i)^(?:[0-9]+{DASH})?[0-9]+(?:{OR_MORE}|{OR_LESS})?[.:)]?\s");
    Regex::new(&pattern).expect("the pattern is sound")
});
/// "2-Jan", "Jan-50", "1/2/2024" or "2024-01-02 00:00:00", without the year.
static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let (part, gap, time) = (r"([0-9]{1,2}|[a-z]{3,9})", r"[-/., ]{1,2}", r"(?:[ t][0-9]+:[0-9:.]+(?: ?[ap]m|z)?)?");
    let pattern = format!(r"(?i)^(?:[0-9]{{4}}{gap})?{part}{gap}{part}(?:{gap}[0-9]{{2,4}})?\.?{time}$");
    Regex::new(&pattern).expect("the pattern is sound")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rolls {
    pub low: i64,
    pub high: i64,
    pub written: Written,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Written {
    /// "6" or "11+". In a table without ranges, a number also takes the rolls below it that no other row does.
    Number,
    Range,
    /// A spreadsheet took "1-2" for a day and a month. Whichever came first, the smaller is the low end.
    Date,
}

impl Rolls {
    pub fn parse(cell: &str) -> Option<Self> {
        // These guard a range against a spreadsheet's liking for dates.
        let cell = cell.trim_start_matches(['\'', '=']).trim_matches('"');
        let Some(found) = CELL.captures(cell) else { return Self::from_date(cell) };
        let last = last_number(&found[2])?;
        let (low, high, written) = match found.get(1) {
            _ if found.get(3).is_some() => (last, i64::MAX, Written::Number),
            _ if found.get(4).is_some() => (i64::MIN, last, Written::Number),
            Some(first) => (number(first.as_str())?, last, Written::Range),
            None => (last, last, Written::Number),
        };
        Some(Self { low: low.min(high), high: low.max(high), written })
    }

    fn from_date(cell: &str) -> Option<Self> {
        let (_, parts) = DATE.captures(cell)?.extract();
        let month = |name: &str| (1..).zip(MONTHS).find(|(_, it)| name.to_lowercase().starts_with(it)).map(|it| it.0);
        let [one, other] = parts.map(|part| last_number(part).or_else(|| month(part)));
        let (low, high) = (one?.min(other?), one?.max(other?));
        (1..=12).contains(&low).then_some(Self { low, high, written: Written::Date })
    }

    /// Parts "1-3 Fine" into its rolls and the rest.
    pub fn split_off(text: &str) -> Option<(&str, &str)> {
        let (rolls, rest) = text.split_at(OPENING.find(text)?.end());
        Some((rolls.trim(), rest.trim()))
    }
}

impl std::fmt::Display for Rolls {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.low, self.high) {
            (low, i64::MAX) => write!(f, "{low}+"),
            (i64::MIN, high) => write!(f, "{high} or less"),
            (low, high) if low == high => write!(f, "{low}"),
            (low, high) => write!(f, "{low}–{high}"),
        }
    }
}

fn number(digits: &str) -> Option<i64> {
    digits.replace('−', "-").parse().ok()
}

fn last_number(digits: &str) -> Option<i64> {
    match digits {
        "00" => Some(100),
        "000" => Some(1000),
        _ => number(digits),
    }
}

/// What is wrong between a row and the one before it.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    /// No row takes these.
    Gap(Rolls),
    /// An earlier row takes these too.
    Overlap(Rolls),
}

/// Each faulty row by its index. The rows are in the order of their high ends.
pub(super) fn faults(rows: &[Rolls], lowest_roll: Option<i64>) -> impl Iterator<Item = (usize, Fault)> {
    let between = |low, high| Rolls { low, high, written: Written::Range };
    rows.iter().enumerate().filter_map(move |(index, row)| {
        let before = index.checked_sub(1).map(|before| rows[before]);
        let next = before.map_or(lowest_roll, |before| Some(before.high.saturating_add(1)))?;
        match before {
            Some(before) if row.low < next => {
                Some((index, Fault::Overlap(between(row.low.max(before.low), before.high))))
            }
            _ => (row.low > next).then(|| (index, Fault::Gap(between(next, row.low - 1)))),
        }
    })
}
