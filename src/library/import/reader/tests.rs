//! Sentences, and what they must be read as.
