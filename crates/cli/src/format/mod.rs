//! How a value's text stands for numerals.

mod alphabet;
mod ascii;
mod bytes;
mod unicode;

use std::fmt;

use fpe_core::{Error, Numeral, Prepared};

pub use alphabet::{Alphabet, AlphabetName};
pub use ascii::AsciiText;
pub use bytes::HexBytes;
pub use unicode::UnicodeText;

/// A way to write numerals as text.
pub trait Format {
    type Numeral: Numeral;
    type Domain: Prepared<Self::Numeral>;

    /// What messages to the user call the numerals.
    const UNIT: &str = "characters";

    fn radix(&self) -> u32;

    /// Prepares the domain of the values with `len` numerals.
    fn domain(&self, len: usize) -> Result<Self::Domain, Error>;

    /// The most bytes of text that one numeral takes.
    fn max_width(&self) -> usize;

    /// Whether a value may hold this ASCII character.
    fn uses(&self, character: u8) -> bool;

    /// How many numerals [`read`](Self::read) finds in `text`, if it succeeds.
    fn count(&self, text: &[u8]) -> usize;

    /// Appends the numerals of `text`. After an error, what it appended is meaningless.
    fn read(&self, text: &[u8], numerals: &mut Vec<Self::Numeral>) -> Result<(), BadText>;

    /// Appends the text of `numerals`.
    fn write(&self, numerals: &[Self::Numeral], text: &mut Vec<u8>);
}

/// Why some text is not in the format. Positions count characters from 1.
#[derive(Debug)]
pub enum BadText {
    Foreign { position: usize },
    Blank { position: usize },
    CarriageReturn { position: usize },
    NotUtf8 { position: usize },
    Utf16,
    HalfAByte,
}

impl BadText {
    /// Diagnoses the first character that a format could not read, which begins at `offset`.
    /// Those that an editor does not show are told apart, since nobody would find them.
    #[cold]
    fn at(text: &[u8], offset: usize) -> Self {
        let (before, rest) = text.split_at(offset);
        let position = count_chars(before) + 1;
        let valid = rest.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        match valid.chars().next() {
            None if matches!(text, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) => Self::Utf16,
            None => Self::NotUtf8 { position },
            Some('\r') => Self::CarriageReturn { position },
            Some(character) if character.is_whitespace() => Self::Blank { position },
            Some(_) => Self::Foreign { position },
        }
    }
}

impl fmt::Display for BadText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (position, cause) = match self {
            Self::Foreign { position } => (position, "is not in the alphabet"),
            Self::Blank { position } => (position, "is white space, which is not in the alphabet"),
            Self::CarriageReturn { position } => {
                (position, "is a carriage return; lines end in LF or CRLF")
            }
            Self::NotUtf8 { position } => (position, "is not valid UTF-8"),
            Self::Utf16 => return f.write_str("the text is UTF-16; save it as UTF-8"),
            Self::HalfAByte => return f.write_str("an odd number of hex digits"),
        };
        write!(f, "character {position} {cause}")
    }
}

/// Counts the characters of valid UTF-8, by the bytes that continue none.
fn count_chars(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}
