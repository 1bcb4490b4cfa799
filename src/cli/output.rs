//! Printing that survives a closed pipe, and gives no file a say over the terminal.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use comfy_table::{CellAlignment, Table, presets};
use console::{AnsiCodeIterator, style};
use serde::Serialize;

use crate::error::{Error, Result};

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    /// Prints the value with `--json`, and the text without.
    pub fn print<T: Serialize>(self, value: impl FnOnce() -> T, text: impl FnOnce() -> String) -> Result<()> {
        if self.json { write(&serde_json::to_string_pretty(&value()).map_err(Error::new)?) } else { print(&text()) }
    }
}

pub fn print(text: &str) -> Result<()> {
    write(&inert(text, console::colors_enabled()))
}

/// A reader that has stopped listening is no error.
fn write(text: &str) -> Result<()> {
    match writeln!(std::io::stdout().lock(), "{}", text.trim_end()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(Error::at("standard output", cause)),
        _ => Ok(()),
    }
}

pub fn complain(kind: &str, message: impl Display) {
    remark(format!("{} {message}", style(format!("{kind}:")).for_stderr().red().bold()));
}

/// With standard error closed there is nobody left to tell.
pub fn remark(text: impl Display) {
    let _ = writeln!(std::io::stderr(), "{}", inert(&text.to_string(), console::colors_enabled_stderr()));
}

/// Names and texts come from anyone's files, so no control code is let through but tabs, line ends and our colours.
pub fn inert(text: &str, keeps_colours: bool) -> String {
    let mut shown = String::with_capacity(text.len());
    for (part, is_code) in AnsiCodeIterator::new(text) {
        if !is_code {
            shown.extend(part.chars().filter(|&it| !it.is_control() || matches!(it, '\n' | '\t')));
        } else if keeps_colours && is_colour(part) {
            shown.push_str(part);
        }
    }
    shown
}

/// Plain, bold, dim, underlined, or a colour of text.
fn is_colour(code: &str) -> bool {
    let number = code.strip_prefix("\u{1b}[").and_then(|rest| rest.strip_suffix('m')?.parse::<u8>().ok());
    matches!(number, Some(0..=2 | 4 | 31..=36))
}

/// Aligned columns. Those in `figures` are aligned to the right.
pub fn table<Row: IntoIterator<Item = String>>(
    header: &[&str],
    figures: std::ops::Range<usize>,
    rows: impl IntoIterator<Item = Row>,
) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING);
    if !header.is_empty() {
        table.set_header(header);
    }
    table.add_rows(rows.into_iter().map(|row| Vec::from_iter(row.into_iter().map(|cell| inert(&cell, false)))));
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if figures.contains(&index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_our_own_colours_get_through() {
        let red = style("Imp").force_styling(true).bold().red().to_string();
        let text = format!("\u{1b}[2J\u{1b}[8m\u{7}\r{red}\tx\n");
        assert_eq!([inert(&text, true), inert(&text, false)], [format!("{red}\tx\n"), "Imp\tx\n".to_owned()]);
    }
}
