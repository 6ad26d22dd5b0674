//! The ways through the libraries, and what each has room for in 2 KB of RAM.

use fpe_core::capacity;

use crate::same_name;

// The most elements in each buffer.
pub const NARROW_LEN: usize = 256;
pub const WIDE_LEN: usize = 140;
pub const BYTES_LEN: usize = 300;
pub const BATCH_LEN: usize = BATCH_BITS;

// The most bits in a message, with each numeral rounded up to whole bits.
const BATCH_BITS: usize = 64;
const SHORT_BITS: usize = 100;
const LONG_BITS: usize = 560;

/// A larger radix would link the long arithmetic on AVR, at any length.
const SHORT_RADIX: u32 = 65_535;

pub const BATCH: usize = capacity_for(BATCH_BITS, 256);
pub const SHORT: usize = capacity_for(SHORT_BITS, SHORT_RADIX);
pub const LONG: usize = capacity_for(LONG_BITS, 65_536);

/// The capacity that takes every message of so many bits, in any radix up to `max_radix`.
const fn capacity_for(bits: usize, max_radix: u32) -> usize {
    let (mut most, mut width) = (0, 1);
    while width <= 16 {
        // A power of two is packed, so the radix below it may need more.
        let mut radix = (1 << width) - 1;
        while radix <= 1 << width && radix <= max_radix {
            let needed = capacity(radix, bits / width);
            most = if needed > most { needed } else { most };
            radix += 1;
        }
        width += 1;
    }
    most
}

/// A way through the libraries. All but the first are FF1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// One block of AES, key schedule included.
    Aes,
    /// `Numerals` of `u8`, with a capacity that links only the short arithmetic.
    ShortU8,
    /// The same, of `u16`.
    ShortU16,
    /// `Numerals` of `u8`.
    U8,
    /// `Numerals` of `u16`.
    U16,
    /// `numerals!` for 19 and 30 digits, which the compiler specialises.
    Constant,
    /// `numerals!` for 60 digits.
    LongConstant,
    /// `Bytes`.
    Bytes,
    /// `Bits`.
    Bits,
    /// A batch of three in `Numerals`.
    Batch,
}

impl Route {
    /// Every route, with its name.
    pub const ALL: &[(Self, &str)] = &[
        (Self::Aes, "aes"),
        (Self::ShortU8, "short-u8"),
        (Self::ShortU16, "short-u16"),
        (Self::U8, "any-u8"),
        (Self::U16, "any-u16"),
        (Self::Constant, "constant"),
        (Self::LongConstant, "long-constant"),
        (Self::Bytes, "bytes"),
        (Self::Bits, "bits"),
        (Self::Batch, "batch"),
    ];

    /// The route of this name.
    #[must_use]
    pub const fn named(name: &str) -> Option<Self> {
        let mut rest = Self::ALL;
        while let [(route, its_name), others @ ..] = rest {
            if same_name(its_name, name) {
                return Some(*route);
            }
            rest = others;
        }
        None
    }

    /// Its bit in the `ROUTES` of [`serve`](super::serve).
    #[must_use]
    pub const fn bit(self) -> u32 {
        1 << self as u8
    }

    /// Whether it takes messages of this radix and length, which is the same on every target.
    pub(super) fn takes(self, radix: u32, len: usize) -> bool {
        let bits = len.saturating_mul(radix.next_power_of_two().ilog2() as usize);
        match self {
            Self::Aes => (radix, len) == (256, 16),
            Self::ShortU8 => radix <= 256 && bits <= SHORT_BITS,
            Self::ShortU16 => radix <= SHORT_RADIX && bits <= SHORT_BITS,
            Self::U8 => radix <= 256 && bits <= LONG_BITS && len <= NARROW_LEN,
            Self::U16 => bits <= LONG_BITS && len <= WIDE_LEN,
            Self::Constant => matches!((radix, len), (10, 19 | 30)),
            Self::LongConstant => (radix, len) == (10, 60),
            Self::Bytes => radix == 256 && len <= BYTES_LEN,
            Self::Bits => radix == 2 && len <= 8 * BYTES_LEN,
            Self::Batch => radix <= 256 && bits <= BATCH_BITS,
        }
    }
}
