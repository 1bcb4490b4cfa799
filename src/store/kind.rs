//! Tells what a file holds, without reading it as that.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::json::VERSION_KEY;

pub const BACKUP: &str = "backup";
pub const GAME: &str = "game";

/// Whether a file begins as Augury writes a backup.
pub fn is_backup(path: &Path) -> bool {
    let text = beginning(path, 256).unwrap_or_default();
    text.split('"').skip(1).step_by(2).take(2).eq([VERSION_KEY, BACKUP])
}

pub(super) fn beginning(path: &Path, length: u64) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(length).read_to_end(&mut bytes)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// The version and the kind in the first JSON value, which for a game is its header.
pub(super) fn envelope(text: &str) -> Option<(u64, String)> {
    #[derive(Deserialize)]
    struct Versioned {
        augury: u64,
    }
    let parser = || serde_json::Deserializer::from_str(text);
    let fields = BTreeMap::<String, IgnoredAny>::deserialize(&mut parser()).ok()?;
    Some((Versioned::deserialize(&mut parser()).ok()?.augury, fields.into_keys().find(|key| key != VERSION_KEY)?))
}
