//! Round values that AES gives once in 2^64 tries, to reach the longest carries and borrows.

use super::{SAMPLE_KEY, over};
use crate::support::inputs::{boundary_lengths, extreme_messages, thinned};
use crate::support::stand_in::StandIn;

const RADIXES: [u32; 7] = [2, 10, 36, 255, 256, 65_535, 65_536];

/// Puts halves of zero and of the largest value at each end of the rounds.
fn check_extremes(cipher: StandIn) {
    let ff1 = over(cipher);
    for radix in RADIXES {
        for len in boundary_lengths(radix) {
            ff1.check_extremes(radix, len, b"");
        }
    }
}

/// AES with each word of `width` bytes forced to all zeros or all ones, or one away from that.
fn forced_words(width: usize) -> StandIn {
    let aes = StandIn::aes(&SAMPLE_KEY[..16]);
    StandIn::new(move |input| {
        let mut block = aes.apply(input);
        for word in block.chunks_mut(width) {
            let choice = word[0];
            word.fill(if choice & 1 == 0 { 0 } else { 0xFF });
            word[width - 1] ^= u8::from(choice < 64);
        }
        block
    })
}

#[test]
fn all_zero_outputs() {
    check_extremes(StandIn::new(|_| [0; 16]));
}

#[test]
fn all_one_outputs() {
    check_extremes(StandIn::new(|_| [0xFF; 16]));
}

/// S is read in units of four bytes, so these words line up with limbs of 32 and 64 bits.
#[test]
fn outputs_of_mixed_four_byte_words() {
    check_extremes(forced_words(4));
}

#[test]
fn outputs_of_mixed_two_byte_words() {
    check_extremes(forced_words(2));
}

#[test]
fn carries_run_the_length_of_a_long_message() {
    let longest = if cfg!(feature = "alloc") { 4001 } else { 1535 };
    for cipher in [
        StandIn::new(|_| [0; 16]),
        StandIn::new(|_| [0xFF; 16]),
        forced_words(16),
    ] {
        let ff1 = over(cipher);
        for (radix, len) in [
            (10, 1500),
            (10, longest),
            (256, 601),
            (2, 4099),
            (65_535, 300),
        ] {
            // The last has both halves at their largest.
            for message in thinned(extreme_messages(radix, len).into_iter().rev(), 4) {
                ff1.check(radix, b"", &message);
            }
        }
    }
}
