//! Halves of any length and radix, as rows of limbs.
//!
//! y is only a few bytes longer than the modulus, so a round is a step or two of long division,
//! and linear in the length. Converting is quadratic, and happens once in each direction.

use core::hint::black_box;

use super::chunk::{Chunk, Element};
use super::limb::{Divisor, LIMB_BITS, Limb, add_carry, add_row, mask, mul_add, scale_row};
use super::{Addend, Direction, Half, Modulus, for_each_limb, xor_limbs_into};
use crate::block::Block;

/// The limbs that a half needs above its modulus. y has at most 63 bits more than radix^v, and
/// that at most 16 more than radix^u; the sum adds one, and the modulus's own top bit another.
pub const SPARE_LIMBS: usize = 81_usize.div_ceil(LIMB_BITS as usize);

/// What is prepared about a modulus, besides its limbs.
#[derive(Clone, Copy)]
pub struct Head {
    limbs: usize,
    /// Of the top limb, how many bits are in use.
    top_bits: u8,
    divisor: Divisor,
}

impl Head {
    /// `modulus` has at least two limbs, and the last is not zero.
    pub const fn new(modulus: &[Limb]) -> Self {
        let (top, next) = match *modulus {
            [.., next, top] => (top, next),
            _ => (1, 0),
        };
        Self {
            limbs: modulus.len(),
            top_bits: (LIMB_BITS - top.leading_zeros()) as u8,
            divisor: Divisor::new(top, next),
        }
    }

    /// The bytes in the modulus. It is no power of two, so the number below it has as many.
    pub const fn bytes(&self) -> usize {
        self.limbs.saturating_sub(1) * size_of::<Limb>() + self.top_bits.div_ceil(8) as usize
    }
}

pub struct LongModulus<'a> {
    head: &'a Head,
    limbs: &'a [Limb],
}

/// A half, with at least [`SPARE_LIMBS`] zero limbs above its modulus's length.
impl Half for &mut [Limb] {
    #[inline(always)]
    fn xor_into(&self, block: &mut Block, index: usize) {
        xor_limbs_into(block, self, index);
    }
}

impl Modulus<&mut [Limb]> for LongModulus<'_> {
    #[inline(always)]
    fn combine(&self, half: &mut &mut [Limb], y: &impl Addend, direction: Direction) {
        // a − y is the reflection of (the reflection of a) + y.
        if direction == Direction::Decrypt {
            self.reflect(half);
        }
        let (mut places, mut carry) = (half.iter_mut(), false);
        for_each_limb(
            y,
            y.len(),
            #[inline(always)]
            |limb| {
                if let Some(place) = places.next() {
                    (*place, carry) = add_carry(*place, limb, carry);
                }
            },
        );
        if let Some(place) = places.next() {
            *place = carry.into();
        }
        self.reduce(half, y.len());
        if direction == Direction::Decrypt {
            self.reflect(half);
        }
    }
}

impl<'a> LongModulus<'a> {
    /// `row` starts with the limbs that `head` was made from.
    #[inline]
    pub fn new(head: &'a Head, row: &'a [Limb]) -> Self {
        let limbs = &row[..head.limbs.min(row.len())];
        Self { head, limbs }
    }

    /// Sets `half` to m − 1 − `half`.
    fn reflect(&self, half: &mut [Limb]) {
        let mut carry = false;
        for (limb, &m) in half.iter_mut().zip(self.limbs) {
            (*limb, carry) = add_carry(m, !*limb, carry);
        }
    }

    /// Reduces `x`, which is below 2·256^`y_len`, modulo m.
    fn reduce(&self, x: &mut [Limb], y_len: usize) {
        let excess_bits = 8 * y_len.saturating_sub(self.head.bytes())
            + 2
            + usize::from(!(self.head.top_bits - 1) % 8);
        for step in (0..excess_bits.div_ceil(LIMB_BITS as usize)).rev() {
            if let Some(window) = x.get_mut(step..=step + self.limbs.len()) {
                self.divide_step(window);
            }
        }
    }

    /// Knuth's Algorithm D, one step: reduces `window`, which is below m·B, modulo m.
    #[inline(always)]
    fn divide_step(&self, window: &mut [Limb]) {
        let [.., x0, x1, x2] = *window else { return };
        let quotient = self.head.divisor.estimate([x2, x1, x0]);
        let [row @ .., top] = window else { return };

        // x − q·m is the complement of (the complement of x) + q·m.
        let mut carry = 0;
        for (limb, &m) in row.iter_mut().zip(self.limbs) {
            let sum;
            (sum, carry) = mul_add(quotient, m, !*limb, carry);
            *limb = !sum;
        }
        *top = top.wrapping_sub(carry);

        // The top limb is now 0, or all but 0 if the estimate was too large.
        for _ in 0..2 {
            // Hidden, so that the compiler cannot skip the loop when the mask is zero.
            let negative = black_box(mask(*top != 0));
            *top = top.wrapping_add(add_row(row, self.limbs, false, |m| m & negative).into());
        }
    }
}

/// Converts between numerals and rows of limbs, in constant and quadratic time.
#[derive(Clone, Copy)]
pub struct Converter {
    pub chunk: Chunk,
    divisor: Divisor,
}

/// Divisions that run down a row together. One alone waits on its own remainder.
const DIVISIONS: usize = if LIMB_BITS == 64 { 4 } else { 1 };

impl Converter {
    pub const fn new(chunk: Chunk) -> Self {
        Self {
            chunk,
            divisor: Divisor::new(chunk.power, 0),
        }
    }

    /// Enough limbs for `len` numerals.
    pub const fn limbs(&self, len: usize) -> usize {
        len.div_ceil(self.chunk.len())
    }

    /// NUM, into a row of zeros.
    pub fn read<T: Element>(&self, numerals: &[T], row: &mut [Limb]) {
        for (done, piece) in numerals.rchunks(self.chunk.len()).rev().enumerate() {
            let used = row.len().min(done + 1);
            let value = T::value(piece, self.chunk.radix);
            scale_row(&mut row[..used], self.chunk.power, value);
        }
    }

    /// STR. It leaves `row` zero.
    pub fn write<T: Element>(&self, row: &mut [Limb], numerals: &mut [T]) {
        let mut pieces = numerals.rchunks_mut(self.chunk.len());
        while pieces.len() > 0 {
            let mut carried = [0; DIVISIONS];
            for limb in row.iter_mut().take(pieces.len()).rev() {
                for carried in &mut carried {
                    *limb = self.divisor.step(carried, *limb);
                }
            }
            for (carried, piece) in carried.into_iter().zip(&mut pieces) {
                // The leading piece may be short, so move its numerals to the front of a chunk.
                let scale = self.chunk.split_power(self.chunk.len() - piece.len()).0;
                let value = mul_add(self.divisor.remainder(carried), scale, 0, 0).0;
                self.chunk.write(value, piece);
            }
        }
    }
}
