//! The named alphabets, and what makes any other one usable.

use std::collections::HashMap;

use clap::ValueEnum;

const MAX_RADIX: usize = 1 << 16;

/// Unicode's mandatory line breaks. A ciphertext with one would be read back as two lines.
const LINE_ENDS: [char; 7] = [
    '\n', '\u{B}', '\u{C}', '\r', '\u{85}', '\u{2028}', '\u{2029}',
];

#[derive(Clone, Copy, ValueEnum)]
pub enum AlphabetName {
    Digits,
    HexLower,
    HexUpper,
    Lower,
    Upper,
    Letters,
    Base36,
    Base36Upper,
    Base62,
}

/// From 2 to 65,536 distinct characters, each standing for its index.
pub struct Alphabet(Vec<char>);

impl Alphabet {
    /// Existing ciphertexts depend on these orders, so they can never change.
    pub fn named(name: AlphabetName) -> Self {
        let (digits, lower, upper) = ('0'..='9', 'a'..='z', 'A'..='Z');
        let ranges = match name {
            AlphabetName::Digits => vec![digits],
            AlphabetName::HexLower => vec![digits, 'a'..='f'],
            AlphabetName::HexUpper => vec![digits, 'A'..='F'],
            AlphabetName::Lower => vec![lower],
            AlphabetName::Upper => vec![upper],
            AlphabetName::Letters => vec![lower, upper],
            AlphabetName::Base36 => vec![digits, lower],
            AlphabetName::Base36Upper => vec![digits, upper],
            AlphabetName::Base62 => vec![digits, lower, upper],
        };
        Self(ranges.into_iter().flatten().collect())
    }

    /// Takes `chars` in order. An error completes the sentence "the alphabet ...".
    pub fn new(chars: &str) -> Result<Self, String> {
        let mut positions = HashMap::new();
        for (character, position) in chars.chars().zip(1..) {
            if LINE_ENDS.contains(&character) {
                return Err(format!("has a line end as character {position}"));
            }
            // At the start of a ciphertext it would be passed through, not decrypted.
            if character == '\u{FEFF}' {
                return Err(format!("has a byte order mark as character {position}"));
            }
            if let Some(first) = positions.insert(character, position) {
                return Err(format!(
                    "repeats {character:?}, as characters {first} and {position}"
                ));
            }
        }
        match positions.len() {
            2..=MAX_RADIX => Ok(Self(chars.chars().collect())),
            len => Err(format!("needs 2 to {MAX_RADIX} characters, but has {len}")),
        }
    }

    pub fn chars(&self) -> &[char] {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // No system passes an argument this long, so the integration tests cannot reach the limit.
    #[test]
    fn the_largest_alphabet_has_65536_characters() {
        let chars = |len| ('\u{10000}'..).take(len).collect::<String>();
        assert_eq!(Alphabet::new(&chars(65_536)).unwrap().chars().len(), 65_536);
        let error = Alphabet::new(&chars(65_537)).err().unwrap();
        assert_eq!(error, "needs 2 to 65536 characters, but has 65537");
    }
}
