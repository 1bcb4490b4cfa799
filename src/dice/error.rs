/// Why an expression cannot be rolled, and where in it the trouble is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem} (at character {})", .position + 1)]
pub struct DiceError {
    problem: String,
    position: usize,
}

impl DiceError {
    pub(super) fn new(position: usize, problem: impl Into<String>) -> Self {
        Self { problem: problem.into(), position }
    }

    pub(super) fn overflow(position: usize) -> Self {
        Self::new(position, "the result is too large")
    }

    /// The trouble, without its place.
    pub fn problem(&self) -> &str {
        &self.problem
    }

    /// How many characters of the expression come before the trouble.
    pub fn position(&self) -> usize {
        self.position
    }
}
