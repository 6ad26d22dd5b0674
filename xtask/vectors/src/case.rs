//! One known answer of a format-preserving mode, whatever file it came from.

/// The cipher that a case is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// FF1 over AES.
    Ff1,
    /// FF1+ over AES.
    Ff1Plus,
    /// FF1+ over HIGHT.
    Ff1PlusHight,
    /// FF2 over AES.
    Ff2 {
        /// Each byte of the tweak is a numeral of this radix.
        tweak_radix: u32,
    },
    /// FF3 over AES, with the key as the standard gives it.
    Ff3,
    /// FF3-1 over AES, with the key as the standard gives it.
    Ff3_1,
}

/// A plaintext and its ciphertext: equally long, with every numeral below the radix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// Where to find the case in its file, such as `sample 3` or `line 12`.
    pub label: String,
    /// The cipher.
    pub mode: Mode,
    /// The key.
    pub key: Vec<u8>,
    /// The tweak.
    pub tweak: Vec<u8>,
    /// The radix, from 2 to 65,536.
    pub radix: u32,
    /// Numerals, most significant first.
    pub plaintext: Vec<u16>,
    /// Numerals, most significant first.
    pub ciphertext: Vec<u16>,
}

impl Case {
    pub(crate) fn validate(&self) -> Result<(), String> {
        let mut numerals = self.plaintext.iter().chain(&self.ciphertext);
        let fault = if !(2..=65_536).contains(&self.radix) {
            "the radix is outside 2 to 65,536"
        } else if self.plaintext.len() != self.ciphertext.len() {
            "the plaintext and the ciphertext differ in length"
        } else if numerals.any(|&numeral| u32::from(numeral) >= self.radix) {
            "a numeral is outside the radix"
        } else {
            return Ok(());
        };
        Err(format!("{}: {fault}", self.label))
    }
}

/// The place in `alphabet` of each character of `text`, which is from the case named `label`.
pub(crate) fn numerals(label: &str, alphabet: &str, text: &str) -> Result<Vec<u16>, String> {
    let numeral = |symbol| {
        let place = alphabet.chars().position(|letter| letter == symbol);
        place
            .and_then(|place| u16::try_from(place).ok())
            .ok_or_else(|| format!("{label}: {symbol:?} is not in the alphabet"))
    };
    text.chars().map(numeral).collect()
}
