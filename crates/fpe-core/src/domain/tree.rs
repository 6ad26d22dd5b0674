//! NUM and STR in less than quadratic time: split at a power of the radix, and convert each side.
//!
//! `num-bigint` does the large multiplications and divisions, and its time depends on the data.

use alloc::vec;
use alloc::vec::Vec;

use num_bigint::BigUint;
use num_integer::Integer;

use super::plan::Convert;
use crate::arithmetic::chunk::{Chunk, Element};
use crate::arithmetic::limb::{LIMB_BYTES, Limb, grow};
use crate::arithmetic::long::Converter;

/// Halves up to this long are not split, and so convert in constant time.
const LONGEST_UNSPLIT: usize = 1024;

/// Once splitting, go on to pieces of this many numerals.
const LONGEST_LEAF: usize = 400;

/// The powers at which a half is split, largest first. Each exponent is half the one before.
#[derive(Clone, Default)]
pub struct PowerTree(Vec<Split>);

#[derive(Clone)]
struct Split {
    exponent: usize,
    power: BigUint,
}

impl PowerTree {
    /// The tree, and the moduli radix^u and radix^v that fall out of making it.
    pub fn new(chunk: &Chunk, [u, v]: [usize; 2]) -> (Self, [Vec<Limb>; 2]) {
        let mut depth = 0;
        while u > LONGEST_UNSPLIT && u >> depth > LONGEST_LEAF {
            depth += 1;
        }
        let mut row = vec![0; (u >> depth).div_ceil(chunk.len())];
        let used = chunk.raise(u >> depth, &mut row).unwrap_or(row.len());
        row.truncate(used);

        let mut splits = Vec::with_capacity(depth);
        let mut power = to_big(&row);
        for level in (1..=depth).rev() {
            let mut above = &power * &power;
            if (u >> (level - 1)).is_odd() {
                above *= chunk.radix;
            }
            let exponent = u >> level;
            splits.push(Split { exponent, power });
            power = above;
        }
        splits.reverse();

        let mut left = vec![0; power.bits().div_ceil(Limb::BITS.into()) as usize];
        write_limbs(&power, &mut left);
        let mut right = left.clone();
        if v > u {
            right.push(0);
            let used = grow(&mut right, left.len(), chunk.radix).unwrap_or(right.len());
            right.truncate(used);
        }
        (Self(splits), [left, right])
    }

    pub fn over<'a>(&'a self, leaves: &'a Converter) -> TreeConverter<'a> {
        TreeConverter {
            splits: &self.0,
            leaves,
        }
    }
}

pub struct TreeConverter<'a> {
    splits: &'a [Split],
    leaves: &'a Converter,
}

impl TreeConverter<'_> {
    fn join<T: Element>(&self, splits: &[Split], numerals: &[T]) -> BigUint {
        let Some((split, below)) = splits.split_first() else {
            let mut row = vec![0; self.leaves.limbs(numerals.len())];
            self.leaves.read(numerals, &mut row);
            return to_big(&row);
        };
        let (high, low) = numerals.split_at(numerals.len().saturating_sub(split.exponent));
        self.join(below, high) * &split.power + self.join(below, low)
    }

    fn divide<T: Element>(&self, splits: &[Split], value: &BigUint, numerals: &mut [T]) {
        let Some((split, below)) = splits.split_first() else {
            let mut row = vec![0; self.leaves.limbs(numerals.len())];
            write_limbs(value, &mut row);
            return self.leaves.write(&mut row, numerals);
        };
        let (high, low) = numerals.split_at_mut(numerals.len().saturating_sub(split.exponent));
        let (quotient, remainder) = value.div_rem(&split.power);
        self.divide(below, &quotient, high);
        self.divide(below, &remainder, low);
    }
}

impl Convert for TreeConverter<'_> {
    fn read<T: Element>(&self, numerals: &[T], row: &mut [Limb]) {
        if self.splits.is_empty() {
            return self.leaves.read(numerals, row);
        }
        write_limbs(&self.join(self.splits, numerals), row);
    }

    fn write<T: Element>(&self, row: &mut [Limb], numerals: &mut [T]) {
        if self.splits.is_empty() {
            return self.leaves.write(row, numerals);
        }
        self.divide(self.splits, &to_big(row), numerals);
        row.fill(0);
    }
}

fn to_big(row: &[Limb]) -> BigUint {
    let mut words = vec![0_u32; (row.len() * LIMB_BYTES).div_ceil(4)];
    for (k, limb) in row.iter().enumerate() {
        for (offset, piece) in limb.to_le_bytes().as_chunks::<2>().0.iter().enumerate() {
            let position = k * LIMB_BYTES / 2 + offset;
            words[position / 2] |= u32::from(u16::from_le_bytes(*piece)) << (position % 2 * 16);
        }
    }
    BigUint::new(words)
}

/// `row` is zero, and long enough.
fn write_limbs(value: &BigUint, row: &mut [Limb]) {
    for (limbs, digit) in row.chunks_mut(8 / LIMB_BYTES).zip(value.iter_u64_digits()) {
        for (limb, bytes) in limbs.iter_mut().zip(digit.to_le_bytes().as_chunks().0) {
            *limb = Limb::from_le_bytes(*bytes);
        }
    }
}
