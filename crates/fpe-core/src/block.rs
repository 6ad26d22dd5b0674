//! Sixteen-byte blocks, handled whole on a large processor and a byte at a time on a small one.

use cipher::{Array, consts::U16};

use crate::arithmetic::limb::LIMB_BITS;

pub type Block = Array<u8, U16>;

pub const BLOCK_LEN: usize = 16;

pub const ZERO: Block = Array([0; BLOCK_LEN]);

/// Whether blocks are worked on as 128-bit integers. A 64-bit processor stalls when it loads a
/// block that was just stored in bytes, and a smaller one has no room for such integers.
pub const WHOLE_BLOCKS: bool = LIMB_BITS == 64;

/// XORs `byte` in, `from_end` bytes before the block's last byte.
#[inline(always)]
pub fn xor_byte(block: &mut Block, from_end: usize, byte: u8) {
    let from_end = from_end % BLOCK_LEN;
    if WHOLE_BLOCKS {
        let placed = u128::from(byte) << (8 * (BLOCK_LEN - 1 - from_end));
        block.0 = (u128::from_le_bytes(block.0) ^ placed).to_le_bytes();
    } else {
        block[BLOCK_LEN - 1 - from_end] ^= byte;
    }
}

/// XORs up to 16 bytes into the end of the block.
#[inline(always)]
pub fn xor_tail(block: &mut Block, bytes: &[u8]) {
    if WHOLE_BLOCKS {
        let tail = match bytes.try_into() {
            Ok(whole) => u128::from_ne_bytes(whole),
            Err(_) => (bytes.iter().fold(0, |n, &b| n << 8 | u128::from(b))).to_be(),
        };
        block.0 = (u128::from_ne_bytes(block.0) ^ tail).to_ne_bytes();
    } else {
        for (into, byte) in block.iter_mut().rev().zip(bytes.iter().rev()) {
            *into ^= byte;
        }
    }
}
