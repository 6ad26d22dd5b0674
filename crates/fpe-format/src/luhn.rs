use fpe_core::cipher::BlockCipherEncrypt;
use fpe_core::cipher::consts::U16;
use fpe_core::{Domain, Ff1, Radix, Tweak};

use crate::binding::{Binding, Computed, Kind};
use crate::format::{Step, Transform};
use crate::layout::{Ascii, Layout, Symbols, split};
use crate::scratch::with_scratch;
use crate::text::{any_length, of_radix};
use crate::{Error, Format};

/// Numbers that pass the Luhn check, such as card numbers and IMEIs. Separators pass as in
/// [`Text`](crate::Text).
///
/// Of the digits that are not kept, the last is worked out from all the others, and the rest are
/// encrypted. So a 16-digit card with six and four kept has only 100,000 values, and needs
/// [`Floor::Hundred`](fpe_core::Floor::Hundred).
///
/// ```
/// # use fpe_format::{Format, Luhn};
/// # let ff1 = fpe_core::Ff1::<aes::Aes128>::from_key(&[7; 16])?;
/// let mut buffer = [0; 19];
/// let card = Luhn::new().keep(0, 4).encrypt(&ff1, b"", "4111 1111 1111 1111", &mut buffer)?;
/// assert!(card.ends_with(" 1111") && !card.starts_with("4111"));
/// # Ok::<(), fpe_format::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Luhn<D = Radix> {
    prefix: usize,
    suffix: usize,
    strict: bool,
    domain: D,
}

impl Luhn {
    /// Numbers of any length, with nothing kept.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            prefix: 0,
            suffix: 0,
            strict: false,
            domain: any_length(10),
        }
    }

    /// As [`Text::with_domain`](crate::Text::with_domain). The domain is decimal, and its length is
    /// the number's, less the kept digits and one more.
    #[must_use]
    pub const fn with_domain<D: Domain<u16>>(self, domain: D) -> Luhn<D> {
        let Self {
            prefix,
            suffix,
            strict,
            ..
        } = self;
        Luhn {
            prefix,
            suffix,
            strict,
            domain,
        }
    }
}

impl Default for Luhn {
    fn default() -> Self {
        Self::new()
    }
}

impl<D> Luhn<D> {
    /// Keeps the first `prefix` and the last `suffix` digits readable, and binds them.
    #[must_use]
    pub const fn keep(mut self, prefix: usize, suffix: usize) -> Self {
        (self.prefix, self.suffix) = (prefix, suffix);
        self
    }

    /// Lets no separator pass.
    #[must_use]
    pub const fn strict(mut self) -> Self {
        self.strict = true;
        self
    }
}

impl<C: BlockCipherEncrypt<BlockSize = U16>, D: Domain<u16>> Format<Ff1<C>> for Luhn<D> {}

impl<C: BlockCipherEncrypt<BlockSize = U16>, D: Domain<u16>> Transform<Ff1<C>> for Luhn<D> {
    #[inline]
    fn transform<'o, const ENCRYPT: bool>(
        &self,
        step: Step<'_, Ff1<C>, ENCRYPT>,
        tweak: &impl Tweak,
        value: &str,
        output: &'o mut [u8],
    ) -> Result<&'o str, Error> {
        let domain = of_radix(&self.domain, 10)?;
        let layout = Layout {
            symbols: &Digits,
            strict: self.strict,
        };
        with_scratch(value.len(), move |scratch| {
            let digits = layout.read(value, scratch)?;
            if last_digit(luhn_sum(digits, 0)) != 0 {
                return Err(Error::CheckDigit);
            }
            let [prefix, middle, suffix] = split(digits, self.prefix, self.suffix);
            let (derived, hidden) = middle.split_last_mut().ok_or(fpe_core::Error::TooShort)?;

            let kept =
                [&*prefix, &*suffix].map(|kept| Computed(kept.iter().map(|&x| [b'0' + x as u8])));
            let binding = Binding {
                kind: Kind::Luhn,
                fields: &[&kept[0], &kept[1]],
                tweak,
            };
            // The derived digit must make up for whatever the hidden ones change in the sum.
            let before = luhn_sum(hidden, suffix.len() + 1);
            step.apply(domain, binding, hidden)?;
            let after = luhn_sum(hidden, suffix.len() + 1);
            // Modulo 10, adding nine times `after` takes it away.
            let share = last_digit(weigh(*derived, suffix.len()) + before + 9 * last_digit(after));
            *derived = unweigh(share, suffix.len());
            layout.write(value, digits, output)
        })
    }
}

/// The Luhn sum of digits that have `following` more to their right. At most 9·`MAX_LEN`.
fn luhn_sum(digits: &[u16], following: usize) -> u16 {
    let places = digits.iter().rev().zip(following..);
    places.map(|(&digit, place)| weigh(digit, place)).sum()
}

/// A digit's share of the sum, `place` digits from the right. In odd places it is doubled, and from
/// 5 up the double's own two digits are added.
#[inline]
fn weigh(digit: u16, place: usize) -> u16 {
    if place % 2 == 1 {
        2 * digit - 9 * ((digit + 3) >> 3)
    } else {
        digit
    }
}

/// Undoes [`weigh`]: half the share, and 5 more if it is odd, with no test that could become a branch.
#[inline]
fn unweigh(share: u16, place: usize) -> u16 {
    if place % 2 == 1 {
        last_digit(11 * share / 2)
    } else {
        share
    }
}

/// `number` mod 10 by multiplying, since a small chip's division takes time that depends on it.
#[inline]
fn last_digit(number: u16) -> u16 {
    number - 10 * ((u32::from(number) * 52_429) >> 19) as u16
}

/// The decimal alphabet, with no table.
struct Digits;

impl Symbols for Digits {
    #[inline]
    fn numeral(&self, character: char) -> Option<u16> {
        Ascii::numeral(self, character.try_into().ok()?).map(u16::from)
    }

    #[inline]
    fn character(&self, numeral: u16) -> char {
        self.byte(numeral).into()
    }

    #[inline]
    fn ascii(&self) -> Option<impl Ascii> {
        Some(Self)
    }
}

impl Ascii for Digits {
    #[inline]
    fn numeral(&self, byte: u8) -> Option<u8> {
        byte.is_ascii_digit().then_some(byte & 0x0F)
    }

    #[inline]
    fn byte(&self, numeral: u16) -> u8 {
        b'0' | numeral as u8 & 0x0F
    }
}
