//! Tables that a spreadsheet saved as CSV, with any of the usual separators.

use std::path::Path;

use super::lines::Line;

/// Rarest in prose first, since a file with semicolons between its cells may have commas in them.
const SEPARATORS: [u8; 4] = *b"\t|;,";

/// What a file's name says about its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum FileKind {
    /// It was typed, or pasted from a book or a spreadsheet.
    #[default]
    Text,
    Csv,
}

impl FileKind {
    pub fn of(path: &Path) -> Self {
        let is_csv = path.extension().is_some_and(|it| ["csv", "tsv"].iter().any(|csv| it.eq_ignore_ascii_case(csv)));
        if is_csv { Self::Csv } else { Self::Text }
    }

    #[cfg(any(test, feature = "gui"))]
    pub fn extension(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Csv => "csv",
        }
    }
}

/// The text as rows of cells, once for each separator that it may have.
pub(super) fn readings(text: &str, kind: FileKind) -> impl Iterator<Item = Vec<Line>> {
    let may_separate = move |separator: &u8| match separator {
        // Between typed tabs and bars, a quotation mark is part of the entry.
        b'\t' | b'|' if kind == FileKind::Text && !text.starts_with('"') => false,
        b'|' if text.lines().any(|line| line.starts_with('|')) => false,
        _ => text.as_bytes().contains(separator),
    };
    SEPARATORS.into_iter().filter(may_separate).map(|separator| rows(text, separator))
}

/// The rows of a CSV file that has neither rolls nor frequencies. Its separator is the one that is in every row.
pub(super) fn list(text: &str) -> Vec<Line> {
    let is_in_every_row = |rows: &Vec<Line>| rows.iter().all(|row| row.cells.len() > 1);
    readings(text, FileKind::Csv).find(is_in_every_row).unwrap_or_else(|| rows(text, b','))
}

/// The same as plain cells, each row with the number of its line.
pub(crate) fn csv_rows(text: &str) -> Vec<(usize, Vec<String>)> {
    list(text).into_iter().map(|row| (row.number, row.cells)).collect()
}

/// Whether a space follows each comma or semicolon, as in "Cloak of Stars, very rare". No spreadsheet puts one there.
pub(super) fn is_prose(rows: &[Line]) -> bool {
    let mut later_cells = rows.iter().filter_map(|row| row.text.rfind([',', ';']).map(|at| &row.text[at + 1..]));
    later_cells.next().is_some_and(|first| first.starts_with(' ') && later_cells.all(|cell| cell.starts_with(' ')))
}

fn rows(text: &str, separator: u8) -> Vec<Line> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    // The reader cannot fail: the text is in memory, and rows may have any length.
    let rows = reader.records().flatten().filter_map(|record| {
        let position = record.position()?;
        // The reader's position is before any blank lines that it passed over.
        let blank_lines = text.as_bytes()[position.byte() as usize..].iter().take_while(|&&it| it == b'\n').count();
        let cells: Vec<_> = record.iter().map(|cell| cell.replace(['\r', '\n', '\t'], " ")).collect();
        Some(Line::of_spreadsheet(position.line() as usize + blank_lines, &cells, char::from(separator)))
    });
    // Excel names the separator in a line of its own.
    rows.filter(|row| !row.is_comment() && row.filled().next().is_some() && !row.text.starts_with("sep=")).collect()
}
