//! UTF-8 text in any alphabet, between separators, as [`Text`] defines it.

use fpe_core::{BoxedNumerals, Error};
use fpe_format::{Alphabet, Text};

use super::{BadText, Format, decode};

pub struct AnyText {
    pub alphabet: &'static Alphabet<'static>,
    pub text: Text<'static>,
}

impl AnyText {
    pub fn new(alphabet: &'static Alphabet<'static>, strict: bool) -> Self {
        let text = Text::new(alphabet);
        let text = if strict { text.strict() } else { text };
        Self { alphabet, text }
    }

    /// Gives `push` each numeral of `text`, of which there must be one.
    pub fn read_each(&self, text: &[u8], mut push: impl FnMut(u16)) -> Result<(), BadText> {
        let value = decode(text)?;
        let mut outcome = Err(BadText::OnlySeparators);
        for numeral in self.text.numerals(value) {
            push(numeral.map_err(|error| match error {
                fpe_format::Error::NotInAlphabet { position } => {
                    BadText::at_character(value, position)
                }
                _ => unreachable!("`numerals` refuses only characters"),
            })?);
            outcome = Ok(());
        }
        outcome
    }

    /// [`Format::write`] for numerals of any width.
    pub fn write_each(
        &self,
        value: &[u8],
        numerals: impl Iterator<Item = u16> + Clone,
        text: &mut Vec<u8>,
    ) {
        let value = str::from_utf8(value).expect("it has been read");
        for character in self.text.replace(value, numerals) {
            text.extend(character.encode_utf8(&mut [0; 4]).bytes());
        }
    }
}

impl Format for AnyText {
    type Numeral = u16;
    type Domain = BoxedNumerals;

    fn radix(&self) -> u32 {
        self.alphabet.radix()
    }

    fn domain(&self, len: usize) -> Result<BoxedNumerals, Error> {
        BoxedNumerals::new(self.radix(), len)
    }

    fn uses(&self, character: char) -> bool {
        self.alphabet.characters().any(|own| own == character)
    }

    fn read(&self, text: &[u8], numerals: &mut Vec<u16>) -> Result<(), BadText> {
        self.read_each(text, |numeral| numerals.push(numeral))
    }

    fn write(&self, value: &[u8], numerals: &[u16], text: &mut Vec<u8>) {
        self.write_each(value, numerals.iter().copied(), text);
    }
}
