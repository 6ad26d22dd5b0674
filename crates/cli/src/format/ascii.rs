//! Text in an ASCII alphabet: one table look-up a character, each way.

use fpe_core::{BoxedNumerals, Error};

use super::{Alphabet, BadText, Format};

/// Has every bit set, so that it survives an OR with the numerals around it.
const FOREIGN: u8 = 0xFF;

/// The tables have 256 entries, so that a byte indexes them with no bounds check.
pub struct AsciiText {
    radix: u32,
    numerals: [u8; 256],
    characters: [u8; 256],
}

impl AsciiText {
    /// Gives `None` unless the whole alphabet is ASCII.
    pub fn new(alphabet: &Alphabet) -> Option<Self> {
        let mut format = Self {
            radix: alphabet.chars().len() as u32,
            numerals: [FOREIGN; 256],
            characters: [0; 256],
        };
        for (&character, numeral) in alphabet.chars().iter().zip(0..) {
            let character = u8::try_from(character).ok().filter(u8::is_ascii)?;
            format.numerals[usize::from(character)] = numeral;
            format.characters[usize::from(numeral)] = character;
        }
        Some(format)
    }
}

impl Format for AsciiText {
    type Numeral = u8;
    type Domain = BoxedNumerals;

    fn radix(&self) -> u32 {
        self.radix
    }

    fn domain(&self, len: usize) -> Result<BoxedNumerals, Error> {
        BoxedNumerals::new(self.radix, len)
    }

    fn max_width(&self) -> usize {
        1
    }

    fn uses(&self, character: u8) -> bool {
        self.numerals[usize::from(character)] != FOREIGN
    }

    fn count(&self, text: &[u8]) -> usize {
        text.len()
    }

    #[inline]
    fn read(&self, text: &[u8], numerals: &mut Vec<u8>) -> Result<(), BadText> {
        let mut all_bits = 0;
        numerals.extend(text.iter().map(|&character| {
            let numeral = self.numerals[usize::from(character)];
            all_bits |= numeral;
            numeral
        }));
        if all_bits == FOREIGN {
            let offset = text.iter().take_while(|&&byte| self.uses(byte)).count();
            return Err(BadText::at(text, offset));
        }
        Ok(())
    }

    #[inline]
    fn write(&self, numerals: &[u8], text: &mut Vec<u8>) {
        text.extend(numerals.iter().map(|&n| self.characters[usize::from(n)]));
    }
}
