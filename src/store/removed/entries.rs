//! Lists what was removed, and reads it back.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{Header, Removed};
use crate::error::{Error, Result};
use crate::store::atomic::remove_file;
use crate::store::text::not_read;
use crate::store::{Stored, decode, from_json};

const LONGEST_HEADER: u64 = 64 << 10;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    pub header: Header,
    pub removed_at: SystemTime,
    pub(super) file: PathBuf,
}

impl Removed {
    /// Newest first. An entry that a newer Augury wrote is not listed.
    pub fn entries(&self) -> Vec<Entry> {
        self.prune();
        let read = |(removed_at, file): (SystemTime, PathBuf)| {
            let header = from_json(&open_past_header(&file).ok()?.0).ok()?;
            Some(Entry { header, removed_at, file })
        };
        self.files().into_iter().filter_map(read).collect()
    }
}

impl Entry {
    pub fn bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let read = open_past_header(&self.file).and_then(|(_, mut rest)| rest.read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(|cause| not_read(&self.file, &cause))
    }

    pub fn load<T: Stored>(&self) -> Result<T> {
        decode(&self.bytes()?).and_then(|text| from_json(&text)).map_err(|cause| Error::at(self.file.display(), cause))
    }

    /// Takes it off the list, once it is back in its place.
    pub fn forget(&self) -> Result<()> {
        remove_file(&self.file)
    }
}

fn open_past_header(path: &Path) -> io::Result<(String, impl Read + use<>)> {
    let (mut reader, mut header) = (BufReader::new(File::open(path)?), String::new());
    reader.by_ref().take(LONGEST_HEADER).read_line(&mut header)?;
    Ok((header, reader))
}
