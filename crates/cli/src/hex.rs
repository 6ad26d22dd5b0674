//! Bytes written in hex, for keys, tweaks and values.

use std::fmt;

/// Why some text is not bytes in hex.
#[derive(Debug)]
pub enum HexError {
    /// The byte at this offset is no hex digit.
    NotADigit { offset: usize },
    /// Half a byte is left over.
    OddLength,
}

impl fmt::Display for HexError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotADigit { offset } => write!(f, "character {} is no hex digit", offset + 1),
            Self::OddLength => f.write_str("an odd number of hex digits"),
        }
    }
}

const DIGITS: &[u8; 16] = b"0123456789abcdef";
const NOT_A_DIGIT: u8 = 0xFF;

/// Each byte's value as a digit. Branching on digit or letter would be mispredicted all the time.
const VALUES: [u8; 256] = {
    let mut values = [NOT_A_DIGIT; 256];
    let mut value = 0;
    while value < DIGITS.len() {
        values[DIGITS[value] as usize] = value as u8;
        values[DIGITS[value].to_ascii_uppercase() as usize] = value as u8;
        value += 1;
    }
    values
};

/// Appends the bytes that `text` spells in either case, or nothing on an error.
pub fn decode(text: &[u8], bytes: &mut Vec<u8>) -> Result<(), HexError> {
    let value = |digit: u8| VALUES[usize::from(digit)];
    if let Some(offset) = text.iter().position(|&digit| value(digit) == NOT_A_DIGIT) {
        return Err(HexError::NotADigit { offset });
    }
    let (pairs, []) = text.as_chunks() else {
        return Err(HexError::OddLength);
    };
    let byte = |&[high, low]: &[u8; 2]| value(high) << 4 | value(low);
    bytes.extend(pairs.iter().map(byte));
    Ok(())
}

/// Appends `bytes` in lower-case hex.
pub fn encode(bytes: &[u8], text: &mut Vec<u8>) {
    let digits = |&byte: &u8| [byte >> 4, byte & 15].map(|value| DIGITS[usize::from(value)]);
    text.extend(bytes.iter().flat_map(digits));
}
