//! The chosen cipher with its key, tweak and direction: numerals in, numerals out.

use aes::cipher::KeyInit;
use aes::{Aes128Enc, Aes192Enc, Aes256Enc};
use clap::ValueEnum;
use fpe_core::{Error, Ff1, Floor, Mode, Numeral, Prepared};

use crate::key::Key;

#[derive(Clone, Copy, ValueEnum)]
pub enum CipherName {
    // NIST SP 800-38G's FF1 over AES. A doc comment here would double the length of `--help`.
    Ff1,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Encrypt,
    Decrypt,
}

pub struct Cipher {
    mode: KeyedMode,
    tweak: Vec<u8>,
    floor: Floor,
    direction: Direction,
}

/// [`Mode`]'s methods are generic, so it has no trait objects.
enum KeyedMode {
    Ff1Aes128(Ff1<Aes128Enc>),
    Ff1Aes192(Ff1<Aes192Enc>),
    Ff1Aes256(Ff1<Aes256Enc>),
}

impl Cipher {
    pub fn new(
        name: CipherName,
        key: Key,
        tweak: Vec<u8>,
        floor: Floor,
        direction: Direction,
    ) -> Self {
        let mode = match (name, key) {
            (CipherName::Ff1, Key::Aes128(key)) => {
                KeyedMode::Ff1Aes128(Ff1::new(Aes128Enc::new(&key.into())).with_floor(floor))
            }
            (CipherName::Ff1, Key::Aes192(key)) => {
                KeyedMode::Ff1Aes192(Ff1::new(Aes192Enc::new(&key.into())).with_floor(floor))
            }
            (CipherName::Ff1, Key::Aes256(key)) => {
                KeyedMode::Ff1Aes256(Ff1::new(Aes256Enc::new(&key.into())).with_floor(floor))
            }
        };
        Self {
            mode,
            tweak,
            floor,
            direction,
        }
    }

    /// Encrypts or decrypts `messages`, which lie end to end.
    pub fn apply<T: Numeral>(
        &self,
        domain: &impl Prepared<T>,
        messages: &mut [T],
    ) -> Result<(), Error> {
        match &self.mode {
            KeyedMode::Ff1Aes128(mode) => self.apply_mode(mode, domain, messages),
            KeyedMode::Ff1Aes192(mode) => self.apply_mode(mode, domain, messages),
            KeyedMode::Ff1Aes256(mode) => self.apply_mode(mode, domain, messages),
        }
    }

    fn apply_mode<T: Numeral>(
        &self,
        mode: &impl Mode,
        domain: &impl Prepared<T>,
        messages: &mut [T],
    ) -> Result<(), Error> {
        let tweaks = [self.tweak.as_slice()];
        match self.direction {
            Direction::Encrypt => mode.encrypt_batch(domain, &tweaks, messages),
            Direction::Decrypt => mode.decrypt_batch(domain, &tweaks, messages),
        }
    }

    /// Says why a value was refused and what would do, counting numerals of `radix` as `unit`.
    pub fn explain(&self, error: Error, radix: u32, unit: &str) -> String {
        let shortest = |values: u32| ((values - 1).ilog(radix) + 1).max(2);
        let (usual, small) = (shortest(1_000_000), shortest(100));
        match error {
            Error::TooShort | Error::DomainTooSmall { .. } => {
                if self.floor == Floor::Hundred || usual == small {
                    format!("too short: a value needs at least {small} {unit}")
                } else {
                    format!(
                        "too short: a value needs at least {usual} {unit} to have 1,000,000 \
                         possibilities, or {small} with the weaker --small-domain"
                    )
                }
            }
            Error::TooLong { max } => format!("too long: a value may have at most {max} {unit}"),
            other => other.to_string(),
        }
    }
}
