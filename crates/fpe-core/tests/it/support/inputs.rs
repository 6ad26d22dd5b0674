//! Seeded messages and tweaks, and the lengths and values at which arithmetic tends to break.

use std::collections::BTreeSet;

/// A linear congruential generator: the same inputs on every run and every target.
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn below(&mut self, bound: u32) -> u32 {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (((self.0 >> 32) * u64::from(bound)) >> 32) as u32
    }

    pub fn numerals(&mut self, radix: u32, len: usize) -> Vec<u16> {
        (0..len).map(|_| self.below(radix) as u16).collect()
    }

    pub fn bytes(&mut self, len: usize) -> Vec<u8> {
        (0..len).map(|_| self.below(256) as u8).collect()
    }
}

/// Reads numerals written in `0-9a-z`.
pub fn numerals_of(text: &str) -> Vec<u16> {
    let value = |symbol: char| symbol.to_digit(36).expect("0-9 or a-z") as u16;
    text.chars().map(value).collect()
}

/// The fewest numerals that make a domain of at least `floor` values.
pub fn shortest(radix: u32, floor: u32) -> usize {
    ((floor - 1).ilog(radix) as usize + 1).max(2)
}

/// About the most numerals for which a half still fits `bits` bits.
pub fn len_at_half_bits(radix: u32, bits: u32) -> usize {
    2 * (f64::from(bits) / f64::from(radix).log2()) as usize
}

/// Lengths on both sides of each change of arithmetic: a half of one to five limbs, whole or less
/// five bits.
pub fn boundary_lengths(radix: u32) -> BTreeSet<usize> {
    const LIMB_BITS: u32 = cfg_select! {
        fpe_limb_bits = "16" => 16,
        any(fpe_limb_bits = "32", target_pointer_width = "32") => 32,
        _ => 64,
    };
    (1..=5)
        .flat_map(|limbs| [limbs * LIMB_BITS - 5, limbs * LIMB_BITS])
        .map(|bits| len_at_half_bits(radix, bits))
        .flat_map(|len| [len, len + 1])
        .filter(|&len| len >= shortest(radix, 100))
        .collect()
}

/// The four messages whose halves are each zero or the largest value.
pub fn extreme_messages(radix: u32, len: usize) -> [Vec<u16>; 4] {
    let top = (radix - 1) as u16;
    [(0, 0), (0, top), (top, 0), (top, top)]
        .map(|(left, right)| [vec![left; len / 2], vec![right; len - len / 2]].concat())
}
