//! Words for people: stat blocks, fight logs and reports. The window and the command line share them.

mod ability;
pub mod advice;
#[cfg(test)]
mod catalogue;
mod checks;
pub mod day;
#[cfg(any(test, feature = "gui"))]
pub mod entry;
pub mod export;
pub mod figures;
pub mod log;
pub mod page;
mod person;
mod phases;
pub mod rating;
mod reasons;
#[cfg(any(test, feature = "gui"))]
mod report_files;
#[cfg(any(test, feature = "gui"))]
pub mod rollable;
pub mod scene;
pub mod stat_block;
pub mod verdict;

pub use ability::Describer;
#[cfg(any(test, feature = "gui"))]
pub use checks::describe_checks;
pub use person::Person;

use crate::core::model::{Set, Word};

/// "a, b and c".
pub fn join_with<S: AsRef<str>>(items: impl IntoIterator<Item = S>, conjunction: &str) -> String {
    let items: Vec<S> = items.into_iter().collect();
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

fn listed<T: Word>(set: Set<T>, conjunction: &str) -> String {
    join_with(set.iter().map(Word::name), conjunction)
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// "1 round", "3 rounds".
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", figures::grouped(count), if count == 1 { "" } else { "s" })
}
