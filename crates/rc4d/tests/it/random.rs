//! Seeded input.

use std::iter;

/// A xorshift generator, whose seed must not be 0.
pub struct Random(pub u64);

impl Random {
    pub fn byte(&mut self) -> u8 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 32) as u8
    }

    pub fn bytes(&mut self, len: usize) -> Vec<u8> {
        iter::repeat_with(|| self.byte()).take(len).collect()
    }

    /// A byte with one bit set.
    pub fn bit(&mut self) -> u8 {
        1 << (self.byte() % 8)
    }
}
