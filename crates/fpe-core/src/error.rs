use core::fmt;

use crate::Floor;

/// Why a call was refused. The message is as it was, and the error holds no part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Error {
    /// The key is not of the block cipher's size.
    KeySize {
        /// The size needed, in bytes.
        expected: usize,
    },
    /// The radix is not from 2 to 65,536.
    RadixOutOfRange,
    /// The radix is above 256, so its ciphertexts need `u16` numerals.
    RadixTooLargeForU8,
    /// A numeral is not below the radix.
    NumeralOutOfRange {
        /// The index of the first such numeral in the buffer.
        position: usize,
    },
    /// The message has fewer than two numerals.
    TooShort,
    /// There are too few messages of this radix and length to be safe from guessing.
    DomainTooSmall {
        /// The floor that radix^length fell below.
        floor: Floor,
    },
    /// The message is longer than the domain or the mode takes.
    TooLong {
        /// The limit for this radix, in numerals.
        max: usize,
    },
    /// The buffer is not one message of the prepared length or, in a batch, a whole number of them.
    WrongLength {
        /// The number of buffer elements in one message.
        expected: usize,
    },
    /// The tweak has 2^32 bytes or more.
    TweakTooLong,
    /// A batch has neither one tweak for each message nor one for all.
    TweakCount,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::KeySize { expected } => write!(f, "the key must have {expected} bytes"),
            Self::RadixOutOfRange => f.write_str("the radix must be from 2 to 65536"),
            Self::RadixTooLargeForU8 => f.write_str("a radix above 256 needs u16 numerals"),
            Self::NumeralOutOfRange { position } => {
                write!(f, "the numeral at index {position} is not below the radix")
            }
            Self::TooShort => f.write_str("a message needs at least 2 numerals"),
            Self::DomainTooSmall { floor } => write!(
                f,
                "the domain is too small: it needs at least {} possible messages",
                floor.messages()
            ),
            Self::TooLong { max } => write!(f, "the message is over the limit of {max} numerals"),
            Self::WrongLength { expected } => {
                write!(
                    f,
                    "each message must fill {expected} elements of the buffer"
                )
            }
            Self::TweakTooLong => f.write_str("the tweak must be shorter than 2^32 bytes"),
            Self::TweakCount => {
                f.write_str("a batch needs one tweak for each message, or one for all")
            }
        }
    }
}

impl core::error::Error for Error {}

/// Marks a case that the checks on entry rule out. Tests stop here; a release build, which must
/// link without the panic machinery, carries on.
#[inline(always)]
#[track_caller]
pub(crate) fn never<T: Default>() -> T {
    debug_assert!(false, "an invariant of fpe-core is broken");
    T::default()
}
