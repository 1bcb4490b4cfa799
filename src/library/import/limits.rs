//! Keeps the memory that a file takes in step with its size.
//!
//! A parsed value, element or line takes some 80 bytes however short it is, so a file such as `[0,0,0]` grows forty
//! times over. Its parts are therefore counted first, by the characters that can begin one.

pub const MOST_RECORDS: usize = 100_000;
pub const TOO_MANY_RECORDS: &str = "it holds more than 100,000 records";
pub const TOO_MANY_VALUES: &str = "no stat block was found in it; it has more than 250,000 values in one record";

/// A character with hundreds of spells has well under half as many.
const MOST_PARTS: usize = 250_000;
/// Stat blocks have far more on average, even with every space taken out.
const FEWEST_BYTES_A_PART: usize = 8;

#[derive(Clone, Copy)]
pub enum Syntax {
    Json,
    Yaml,
    Xml,
    Lines,
}

impl Syntax {
    fn parts(self, text: &str) -> usize {
        let openers: &[u8] = match self {
            Self::Json => b",[{",
            Self::Yaml => b",[{\n",
            Self::Xml => b"<=&",
            Self::Lines => b"\n",
        };
        openers.iter().map(|opener| text.bytes().filter(|byte| byte == opener).count()).sum()
    }
}

/// Whether JSON is small enough to be parsed in one piece.
pub fn fits_one_record(json: &str) -> bool {
    json.len() <= MOST_PARTS || Syntax::Json.parts(json) <= MOST_PARTS
}

/// Refuses a large text that is nearly all punctuation.
pub fn check_parts(text: &str, syntax: Syntax) -> Result<(), String> {
    if syntax.parts(text) <= MOST_PARTS.max(text.len() / FEWEST_BYTES_A_PART) {
        return Ok(());
    }
    Err("no stat block was found in it; it is more than 250,000 values or lines with next to nothing in them".into())
}

pub fn check_records(count: usize) -> Result<(), String> {
    if count <= MOST_RECORDS { Ok(()) } else { Err(TOO_MANY_RECORDS.to_owned()) }
}
