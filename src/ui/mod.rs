//! The window. Screens draw and return commands; [`app::App`] applies them.

mod about;
mod advice;
mod app;
mod campaign;
mod command;
mod crash;
mod day;
mod dice;
mod disk_trouble;
mod encounter;
mod files;
mod glossary;
mod history;
mod inquiry;
mod job;
mod judge;
mod kept;
mod keys;
mod launch;
mod library;
mod memo;
mod notices;
mod pictures;
mod players;
mod preferences;
mod print;
mod rail;
mod removed;
mod report;
mod roster;
mod rules;
mod settings;
mod shortcuts;
mod table;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;
mod window;

pub use launch::run;
