//! FF3 as Algorithms 9 and 10 of SP 800-38G write it, and FF3-1 as its revision does.

use num_bigint::BigUint;

use crate::support::pair::Model;
use crate::support::paths::Direction;
use crate::support::plain::{bytes, feistel, num, split};
use crate::support::stand_in::StandIn;

/// Holds CIPH under REVB(K). The tweak's length chooses between the two modes.
pub struct PlainFf3(pub StandIn);

impl Model for PlainFf3 {
    fn run(&self, direction: Direction, radix: u32, tweak: &[u8], x: &[u16]) -> Vec<u16> {
        let t = tweak.iter().fold(0, |t, &byte| t << 8 | u64::from(byte));
        let (t_l, t_r) = match tweak.len() {
            8 => (t >> 32, t & 0xFFFF_FFFF),
            // T[0..27] || 0^4, and T[32..55] || T[28..31] || 0^4.
            7 => (t >> 28 << 4, (t & 0xFF_FFFF) << 8 | (t >> 24 & 0xF) << 4),
            _ => panic!("a tweak has 56 or 64 bits"),
        };
        let y = |i, reversed_half: &[u16]| {
            let w = if i % 2 == 0 { t_r } else { t_l };
            let p = [
                bytes(w ^ u64::from(i), 4),
                bytes(num(radix, reversed_half), 12),
            ];
            let s = rev(&self.0.apply(rev(&p.concat()).try_into().unwrap()));
            BigUint::from_bytes_be(&s)
        };
        // The rounds only ever read REV of a half, and write REV of their result.
        let halves = split(x, x.len().div_ceil(2)).map(|half| rev(&half));
        let halves = feistel(direction, (radix, 8), halves, y);
        halves.map(|half| rev(&half)).concat()
    }
}

/// REV and REVB.
pub fn rev<T: Copy>(x: &[T]) -> Vec<T> {
    x.iter().rev().copied().collect()
}
