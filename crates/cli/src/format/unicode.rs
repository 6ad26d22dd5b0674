//! UTF-8 text in any alphabet. Each code point is a numeral, and nothing is normalised.

use fpe_core::{BoxedNumerals, Error};

use super::{Alphabet, BadText, Format, count_chars};

pub struct UnicodeText {
    alphabet: Alphabet,
    /// Each character with its numeral, sorted by character.
    numerals: Vec<(char, u16)>,
}

impl UnicodeText {
    pub fn new(alphabet: Alphabet) -> Self {
        let mut numerals: Vec<_> = alphabet.chars().iter().copied().zip(0..=u16::MAX).collect();
        numerals.sort_unstable();
        Self { alphabet, numerals }
    }

    fn numeral(&self, character: char) -> Option<u16> {
        let found = self.numerals.binary_search_by_key(&character, |&(c, _)| c);
        found.ok().map(|index| self.numerals[index].1)
    }
}

impl Format for UnicodeText {
    type Numeral = u16;
    type Domain = BoxedNumerals;

    fn radix(&self) -> u32 {
        self.numerals.len() as u32
    }

    fn domain(&self, len: usize) -> Result<BoxedNumerals, Error> {
        BoxedNumerals::new(self.radix(), len)
    }

    fn max_width(&self) -> usize {
        self.numerals.last().map_or(0, |(c, _)| c.len_utf8())
    }

    fn uses(&self, character: u8) -> bool {
        self.numeral(character.into()).is_some()
    }

    fn count(&self, text: &[u8]) -> usize {
        count_chars(text)
    }

    fn read(&self, text: &[u8], numerals: &mut Vec<u16>) -> Result<(), BadText> {
        let valid = text.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        for (offset, character) in valid.char_indices() {
            let numeral = self.numeral(character);
            numerals.push(numeral.ok_or_else(|| BadText::at(text, offset))?);
        }
        if valid.len() < text.len() {
            return Err(BadText::at(text, valid.len()));
        }
        Ok(())
    }

    fn write(&self, numerals: &[u16], text: &mut Vec<u8>) {
        for &numeral in numerals {
            let character = self.alphabet.chars()[usize::from(numeral)];
            text.extend(character.encode_utf8(&mut [0; 4]).bytes());
        }
    }
}
