//! Bytes written in hex: radix 256, two digits a numeral.

use fpe_core::{Bytes, Error};

use super::{BadText, Format};
use crate::hex::{self, HexError};

pub struct HexBytes;

impl Format for HexBytes {
    type Numeral = u8;
    type Domain = Bytes;

    const UNIT: &str = "bytes";

    fn radix(&self) -> u32 {
        256
    }

    fn domain(&self, len: usize) -> Result<Bytes, Error> {
        Bytes::new(len)
    }

    fn uses(&self, character: char) -> bool {
        character.is_ascii_hexdigit()
    }

    fn read(&self, text: &[u8], numerals: &mut Vec<u8>) -> Result<(), BadText> {
        hex::decode(text, numerals).map_err(|error| match error {
            HexError::NotADigit { offset } => BadText::at(text, offset),
            HexError::OddLength => BadText::HalfAByte,
        })
    }

    fn write(&self, _: &[u8], numerals: &[u8], text: &mut Vec<u8>) {
        hex::encode(numerals, text);
    }
}
