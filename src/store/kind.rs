//! Tells what a file holds, without reading it as that.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::VERSION;
use super::json::VERSION_KEY;
use super::text::{MAX_BYTES, not_read};
use crate::error::{Error, Result};

pub const BACKUP: &str = "backup";
pub const GAME: &str = "game";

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

/// Whether a file begins as Augury writes a backup.
pub fn is_backup(path: &Path) -> bool {
    let text = beginning(path, 256).unwrap_or_default();
    text.split('"').skip(1).step_by(2).take(2).eq([VERSION_KEY, BACKUP])
}

fn beginning(path: &Path, length: u64) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(length).read_to_end(&mut bytes)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// The version and the kind in the first JSON value, which for a game is its header.
fn envelope(text: &str) -> Option<(u64, String)> {
    #[derive(Deserialize)]
    struct Versioned {
        augury: u64,
    }
    let parser = || serde_json::Deserializer::from_str(text);
    let fields = BTreeMap::<String, IgnoredAny>::deserialize(&mut parser()).ok()?;
    Some((Versioned::deserialize(&mut parser()).ok()?.augury, fields.into_keys().find(|key| key != VERSION_KEY)?))
}

#[cfg(test)]
mod tests {
    use super::*;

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
