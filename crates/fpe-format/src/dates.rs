use core::fmt;

use fpe_core::cipher::BlockCipherEncrypt;
use fpe_core::cipher::consts::U16;
use fpe_core::{Ff1, Tweak};

use crate::binding::{Binding, Kind};
use crate::format::{Step, Transform, render};
use crate::walk::walk_u128;
use crate::{Error, Format};

/// The days in a range, written as ISO 8601's `YYYY-MM-DD`. It walks a cycle, so its time varies.
///
/// The calendar is the Gregorian one throughout, from year 0000 to 9999. A million days are 2,738
/// years, so any realistic range needs [`Floor::Hundred`](fpe_core::Floor::Hundred), and a tweak
/// that differs between records.
///
/// ```
/// # use fpe_core::{Ff1, Floor};
/// # use fpe_format::{Dates, Format};
/// let ff1 = Ff1::<aes::Aes128>::from_key(&[7; 16])?.with_floor(Floor::Hundred);
/// let mut buffer = [0; 10];
/// let born = Dates::new("1900-01-01", "1999-12-31")?.encrypt(&ff1, b"record 41", "1984-02-29", &mut buffer)?;
/// assert!(born.starts_with("19"));
/// # Ok::<(), fpe_format::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Dates {
    first: Day,
    last: Day,
}

impl Dates {
    /// The days from `first` to `last`, both included.
    ///
    /// # Errors
    /// [`Error::NotADate`] or [`Error::EmptyRange`].
    pub fn new(first: &str, last: &str) -> Result<Self, Error> {
        let (first, last) = (Day::parse(first)?, Day::parse(last)?);
        if first.0 > last.0 {
            return Err(Error::EmptyRange);
        }
        Ok(Self { first, last })
    }
}

impl<C: BlockCipherEncrypt<BlockSize = U16>> Format<Ff1<C>> for Dates {}

impl<C: BlockCipherEncrypt<BlockSize = U16>> Transform<Ff1<C>> for Dates {
    fn transform<'o, const ENCRYPT: bool>(
        &self,
        step: Step<'_, Ff1<C>, ENCRYPT>,
        tweak: &impl Tweak,
        value: &str,
        output: &'o mut [u8],
    ) -> Result<&'o str, Error> {
        // A day before the range wraps to a rank above it.
        let [rank, last] =
            [Day::parse(value)?, self.last].map(|day| day.0.wrapping_sub(self.first.0));
        let bounds = [self.first, self.last].map(Day::spell);
        let binding = Binding {
            kind: Kind::Dates,
            fields: &[&bounds[0], &bounds[1]],
            tweak,
        };
        let rank = walk_u128(&step, binding, rank.into(), last.into())?;
        render(
            Day(self.first.0 + rank as u32)
                .spell()
                .into_iter()
                .map(char::from),
            output,
        )
    }
}

impl fmt::Debug for Dates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, last] = [self.first, self.last].map(Day::spell);
        write!(
            f,
            "Dates({}..={})",
            first.escape_ascii(),
            last.escape_ascii()
        )
    }
}

/// Days since 0000-01-01.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Day(u32);

/// How a date is written, with a zero for each digit.
const TEMPLATE: [u8; 10] = *b"0000-00-00";

impl Day {
    fn parse(text: &str) -> Result<Self, Error> {
        let fits = |&(byte, wanted): &(u8, u8)| {
            byte == wanted || (wanted == b'0' && byte.is_ascii_digit())
        };
        let position = text.bytes().zip(TEMPLATE).take_while(fits).count();
        let Some(bytes) = <[u8; 10]>::try_from(text.as_bytes())
            .ok()
            .filter(|_| position == TEMPLATE.len())
        else {
            return Err(Error::NotADate { position });
        };
        let number = |digits: &[u8]| {
            digits
                .iter()
                .fold(0, |n, digit| 10 * n + u32::from(digit - b'0'))
        };
        let (year, month, day) = (
            number(&bytes[..4]),
            number(&bytes[5..7]),
            number(&bytes[8..]),
        );

        if !(1..=12).contains(&month) {
            return Err(Error::NotADate { position: 5 });
        }
        if !(1..=month_len(year, month)).contains(&day) {
            return Err(Error::NotADate { position: 8 });
        }
        let earlier_months: u32 = (1..month).map(|month| month_len(year, month)).sum();
        Ok(Self(new_year(year) + earlier_months + day - 1))
    }

    fn spell(self) -> [u8; 10] {
        // 400 years have 146,097 days, which puts the guess within a year.
        let mut year = self.0 * 400 / 146_097 + 1;
        while new_year(year) > self.0 {
            year -= 1;
        }
        let (mut month, mut day) = (1, self.0 - new_year(year));
        while day >= month_len(year, month) {
            (month, day) = (month + 1, day - month_len(year, month));
        }

        let mut number = year * 10_000 + month * 100 + day + 1;
        let mut text = TEMPLATE;
        for digit in text.iter_mut().rev().filter(|byte| **byte == b'0') {
            (*digit, number) = (b'0' + (number % 10) as u8, number / 10);
        }
        text
    }
}

/// The number of the year's first day. Year 0 is a leap year.
fn new_year(year: u32) -> u32 {
    365 * year + year.div_ceil(4) - year.div_ceil(100) + year.div_ceil(400)
}

fn month_len(year: u32, month: u32) -> u32 {
    match month {
        2 => new_year(year + 1) - new_year(year) - 337,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}
