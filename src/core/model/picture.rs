//! A user's own picture for a creature's token.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

/// A small PNG. It is kept in the creature, in Base64, so that it travels with every file that holds the creature.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Picture(pub Arc<[u8]>);

impl Picture {
    const MOST_BYTES: usize = 128 << 10;
}

impl TryFrom<String> for Picture {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let png = BASE64_STANDARD.decode(text).map_err(|_| "a picture must be in Base64".to_owned())?;
        if png.len() > Self::MOST_BYTES {
            return Err(format!("a picture may have {} KiB at most", Self::MOST_BYTES >> 10));
        }
        Ok(Self(png.into()))
    }
}

impl From<Picture> for String {
    fn from(Picture(png): Picture) -> Self {
        BASE64_STANDARD.encode(png)
    }
}
