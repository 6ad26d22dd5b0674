//! The chosen cipher with its key, tweak and direction: numerals in, numerals out.

mod any_aes;
mod keyed;

use fpe_core::{BoxedNumerals, Error, Floor, Numeral, Prepared};

use crate::failure::Failure;
use crate::key::Key;
pub use any_aes::AnyAes;
pub use keyed::CipherName;
use keyed::KeyedMode;

/// More numerals than FF2 or FF3 takes in any radix.
const PAST_SHORT_LIMITS: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Encrypt,
    Decrypt,
}

/// All that a conversion needs besides its format.
pub struct Settings {
    pub name: CipherName,
    pub key: Key,
    pub tweak: Vec<u8>,
    pub floor: Floor,
    pub direction: Direction,
}

pub struct Cipher {
    name: CipherName,
    mode: KeyedMode,
    tweak: Vec<u8>,
    floor: Floor,
    direction: Direction,
}

impl Cipher {
    pub fn new(settings: Settings) -> Self {
        let Settings {
            name,
            key,
            tweak,
            floor,
            direction,
        } = settings;
        Self {
            name,
            mode: KeyedMode::new(name, key, floor),
            tweak,
            floor,
            direction,
        }
    }

    /// Refuses a tweak or a radix with which no value could be converted.
    pub fn check(&self, radix: u32) -> Result<(), Failure> {
        let given = self.tweak.len();
        let cause = match self.try_length(radix, shortest(radix, 1_000_000)) {
            Ok(()) => return Ok(()),
            Err(Error::RadixTooLargeForMode { max }) => {
                format!("takes an alphabet of at most {max} characters, but this has {radix}")
            }
            Err(Error::TweakLength { expected }) if given == 0 => format!(
                "needs a tweak of exactly {expected} bytes: give --tweak with {} hex digits",
                2 * expected
            ),
            Err(Error::TweakLength { expected }) => {
                format!("needs a tweak of exactly {expected} bytes, but this has {given}")
            }
            Err(Error::TweakTooLong { max }) => {
                format!("takes a tweak of at most {max} bytes, but this has {given}")
            }
            Err(other) => format!("cannot be used: {other}"),
        };
        Err(Failure::Usage(format!("{} {cause}", self.name.title())))
    }

    /// Encrypts or decrypts `messages`, which lie end to end.
    pub fn apply<T: Numeral>(
        &self,
        domain: &impl Prepared<T>,
        messages: &mut [T],
    ) -> Result<(), Error> {
        (self.mode).apply(self.direction, domain, &self.tweak, messages)
    }

    /// Says why a value was refused and what would do, counting numerals of `radix` as `unit`.
    pub fn explain(&self, error: Error, radix: u32, unit: &str) -> String {
        let (usual, small) = (shortest(radix, 1_000_000), shortest(radix, 100));
        let name = self.name.title();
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
            // A value past the general limit never reached the mode, whose own may be lower.
            Error::TooLong { max } => match self.try_length(radix, PAST_SHORT_LIMITS) {
                Err(Error::TooLong { max }) => {
                    format!("too long: {name} takes at most {max} {unit} in radix {radix}")
                }
                _ => format!("too long: a value may have at most {max} {unit}"),
            },
            Error::KeyTooShort { needed } => format!(
                "too long for this key: at this length {name} needs a key of at least {} bits",
                8 * needed
            ),
            other => other.to_string(),
        }
    }

    /// Converts a value of zeros, so that the limits are known in the library alone.
    fn try_length(&self, radix: u32, len: usize) -> Result<(), Error> {
        self.apply(&BoxedNumerals::new(radix, len)?, &mut vec![0_u16; len])
    }
}

/// The fewest numerals that make a message with this many possible `values`.
fn shortest(radix: u32, values: u32) -> usize {
    ((values - 1).ilog(radix) as usize + 1).max(2)
}
