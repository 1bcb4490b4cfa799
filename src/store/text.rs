//! Reads text as people really save it.

use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::error::{Error, Result};

pub(super) const MAX_BYTES: u64 = 64 << 20;
const TOO_LARGE: &str = "it is larger than the limit of 64 MiB";

pub fn read_text(path: &Path) -> Result<String> {
    decode(&read_bytes(path)?).map_err(|cause| Error::at(path.display(), cause))
}

/// Only a backup may be past the limit, since it holds a whole library.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let file = std::fs::File::open(path).map_err(|cause| plain_cause(&cause))?;
        match file.metadata() {
            Ok(metadata) if metadata.is_dir() => Err("it is a folder, not a file".to_owned()),
            Ok(metadata) if metadata.len() <= MAX_BYTES => limited_bytes(file),
            _ if super::is_backup(path) => std::fs::read(path).map_err(|cause| plain_cause(&cause)),
            _ => Err(TOO_LARGE.to_owned()),
        }
    };
    read().map_err(|cause| Error::at(path.display(), cause))
}

pub fn read_limited(source: impl Read) -> std::result::Result<String, String> {
    decode(&limited_bytes(source)?)
}

fn limited_bytes(source: impl Read) -> std::result::Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|cause| plain_cause(&cause))?;
    if bytes.len() as u64 > MAX_BYTES { Err(TOO_LARGE.to_owned()) } else { Ok(bytes) }
}

/// Takes text in any usual encoding, with any line ending.
pub fn decode(bytes: &[u8]) -> std::result::Result<String, String> {
    let (text, _, _) = encoding_of(bytes).decode(bytes);
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    if text.contains('\0') {
        return Err("it is not a text file".to_owned());
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() })
}

/// A byte order mark overrides this.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if std::str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A Western domain settles close calls, such as one accent in an English stat block, for Windows-1252.
    detector.guess(Some(b"uk"), Utf8Detection::Deny)
}

pub fn not_read(path: &Path, cause: &io::Error) -> Error {
    Error::at(path.display(), plain_cause(cause))
}

pub(super) fn plain_cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => "access to it is denied".to_owned(),
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "the disk is full".to_owned(),
        io::ErrorKind::NotADirectory | io::ErrorKind::AlreadyExists => {
            "a file stands where its folder should be".to_owned()
        }
        _ => error.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_reads_alike() {
        let utf16 = |bom: &[u8], order: fn(u16) -> [u8; 2]| {
            [bom, &"Zoë\r\n".encode_utf16().flat_map(order).collect::<Vec<_>>()].concat()
        };
        let files = [
            "\u{feff}Zoë\r\n".as_bytes().to_vec(),
            b"Zo\xEB\r".to_vec(),
            utf16(&[0xFF, 0xFE], u16::to_le_bytes),
            utf16(&[0xFE, 0xFF], u16::to_be_bytes),
        ];
        for bytes in files {
            assert_eq!(decode(&bytes).unwrap(), "Zoë\n", "{bytes:?}");
        }
    }

    #[test]
    fn an_endless_stream_is_refused() {
        assert!(read_limited(io::repeat(b' ')).unwrap_err().contains("64 MiB"));
    }

    #[test]
    fn older_windows_encodings_are_told_apart() {
        let texts = [
            (encoding_rs::WINDOWS_1252, "Sœur Ilse’s mace – 1d6 – is très lourde"),
            (encoding_rs::WINDOWS_1252, "Naïve"),
            (encoding_rs::WINDOWS_1251, "Гоблин прячется за деревом и ждёт"),
        ];
        for (encoding, text) in texts {
            assert_eq!(decode(&encoding.encode(text).0).unwrap(), text);
        }
    }
}
