//! Text as words in one standard wording, and the phrases that match them.

mod cursor;
mod phrase;
mod rules;
mod subject;
mod token;
mod vocabulary;

pub use cursor::{Match, Words};
pub use phrase::Phrase;
pub(super) use phrase::phrase;
pub use rules::{Rules, rule};
pub use subject::Subject;
pub use token::{Span, Token, split};
pub use vocabulary::Class;
