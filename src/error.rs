//! The one error that the library's calls return.

use std::fmt::Display;

/// Why something could not be done, in words for the user: the file or name, the field and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        Self { message: message.to_string() }
    }

    /// Says which file or argument the error is about.
    pub(crate) fn at(place: impl Display, cause: impl Display) -> Self {
        Self::new(format!("{place}: {cause}"))
    }
}
