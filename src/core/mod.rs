//! The simulator. It touches no file, clock or window.
//!
//! Each of `model`, `rules`, `fight`, `ai` and `sim` uses only those before it.

pub mod ai;
pub mod fight;
pub mod model;
pub mod rules;
pub mod sim;
