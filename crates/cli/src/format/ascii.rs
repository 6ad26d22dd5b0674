//! A short cut through [`AnyText`] for the commonest values: ASCII, with no separators.

use fpe_core::{BoxedNumerals, Error};

use super::{AnyText, BadText, Format};

/// Has every bit set, so that it survives an OR with the numerals around it.
const FOREIGN: u8 = 0xFF;

/// The tables have 256 entries, so that a byte indexes them with no bounds check and no branch.
pub struct AsciiText {
    general: AnyText,
    numerals: [u8; 256],
    characters: [u8; 256],
}

impl AsciiText {
    /// Gives `general` back unless its whole alphabet is ASCII.
    pub fn new(general: AnyText) -> Result<Self, AnyText> {
        if !general.alphabet.characters().all(|c| c.is_ascii()) {
            return Err(general);
        }
        let (mut numerals, mut characters) = ([FOREIGN; 256], [0; 256]);
        for (character, numeral) in general.alphabet.characters().zip(0..) {
            numerals[character as usize] = numeral;
            characters[usize::from(numeral)] = character as u8;
        }
        Ok(Self {
            general,
            numerals,
            characters,
        })
    }
}

impl Format for AsciiText {
    type Numeral = u8;
    type Domain = BoxedNumerals;

    fn radix(&self) -> u32 {
        self.general.radix()
    }

    fn domain(&self, len: usize) -> Result<BoxedNumerals, Error> {
        self.general.domain(len)
    }

    fn uses(&self, character: char) -> bool {
        self.general.uses(character)
    }

    #[inline]
    fn read(&self, text: &[u8], numerals: &mut Vec<u8>) -> Result<(), BadText> {
        let mut all_bits = 0;
        numerals.extend(text.iter().map(|&character| {
            let numeral = self.numerals[usize::from(character)];
            all_bits |= numeral;
            numeral
        }));
        if all_bits != FOREIGN {
            return Ok(());
        }
        numerals.clear();
        self.general.read_each(text, |n| numerals.push(n as u8))
    }

    #[inline]
    fn write(&self, value: &[u8], numerals: &[u8], text: &mut Vec<u8>) {
        if value.len() == numerals.len() {
            text.extend(numerals.iter().map(|&n| self.characters[usize::from(n)]));
        } else {
            let numerals = numerals.iter().map(|&n| n.into());
            self.general.write_each(value, numerals, text);
        }
    }
}
