//! Guards a file against being replaced by one of another kind.

use std::path::Path;

use super::VERSION;
use super::kind::{beginning, envelope};
use super::text::{MAX_BYTES, not_read};
use crate::error::{Error, Result};

/// Refuses a path that holds anything but a file of this kind that this release can read. An empty file is nothing.
pub fn check_replaceable(path: &Path, kind: &str) -> Result<()> {
    let Ok(metadata) = path.metadata() else { return Ok(()) };
    if !metadata.is_file() {
        return Err(Error::at(path.display(), "it is a folder or a device, not a file"));
    }
    let cause = match envelope(&beginning(path, MAX_BYTES).map_err(|cause| not_read(path, &cause))?) {
        _ if metadata.len() == 0 => return Ok(()),
        Some((1..=VERSION, found)) if found == kind => return Ok(()),
        Some((1..=VERSION, found)) => format!("it is one of Augury's {found} files, not of its {kind} files"),
        Some(_) => "it was saved by a newer Augury".to_owned(),
        None => format!("it is not one of Augury's {kind} files"),
    };
    Err(Error::at(path.display(), format!("{cause}; give --force to replace it")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::GAME;

    #[test]
    fn only_nothing_or_a_file_of_the_same_kind_may_be_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("it.json");
        let is_replaceable = |text: &str| {
            std::fs::write(&path, text).unwrap();
            check_replaceable(&path, GAME).is_ok()
        };
        assert_eq!(check_replaceable(&path, GAME), Ok(()));
        assert!(check_replaceable(folder.path(), GAME).is_err());
        for text in ["", "{\"augury\":1,\"game\":\"\"}\n{\"torn", "\u{feff}{\"game\": 0, \"augury\": 2}"] {
            assert!(is_replaceable(text), "{text}");
        }
        for text in
            ["\nThe plot", "[]", r#"{"game": 1}"#, r#"{"augury": 1, "party": {}}"#, r#"{"augury": 99, "game": 0}"#]
        {
            assert!(!is_replaceable(text), "{text}");
        }
    }
}
