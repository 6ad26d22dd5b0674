//! Every length and many radixes, through every path.

use super::over_aes;
use crate::support::inputs::{Random, len_at_half_bits, shortest, swept_lengths, thinned};
use crate::support::paths::HEAPLESS_LEN;

/// From the shortest message until a half is well into the general arithmetic.
fn sweep(radix: u32) {
    let (ff1, mut random) = (over_aes(), Random::new(radix.into()));
    for len in swept_lengths(radix, len_at_half_bits(radix, 340)) {
        let tweak = random.bytes(len % 19);
        ff1.check(radix, &tweak, &random.numerals(radix, len));
    }
}

#[test]
fn every_length_of_bits() {
    sweep(2);
}

#[test]
fn every_length_of_digits() {
    sweep(10);
}

#[test]
fn every_length_of_bytes() {
    sweep(256);
}

#[test]
fn every_length_at_other_powers_of_two() {
    [8, 16, 32, 128, 512, 32_768, 65_536]
        .into_iter()
        .for_each(sweep);
}

#[test]
fn every_length_at_other_radixes() {
    [3, 26, 36, 62, 255, 257, 1000, 65_535]
        .into_iter()
        .for_each(sweep);
}

#[test]
fn every_small_radix_and_those_around_each_power_of_two() {
    let (ff1, mut random) = (over_aes(), Random::new(1));
    let edges = (2..=16).flat_map(|bits| [(1 << bits) - 1, 1 << bits, (1 << (bits - 1)) + 1]);
    for radix in thinned(2..=256, 7).chain(edges) {
        let len = shortest(radix, 100) + random.below(70) as usize;
        ff1.check(radix, b"radix", &random.numerals(radix, len));
    }
}

/// P holds u modulo 256, which wraps at 512 numerals.
#[test]
fn packets_up_to_the_heapless_length() {
    let (ff1, mut random) = (over_aes(), Random::new(2));
    for radix in thinned([10, 2, 256, 65_535, 65_536], 2) {
        for len in [511, 512, 1500, HEAPLESS_LEN - 1, HEAPLESS_LEN] {
            ff1.check(radix, b"packet", &random.numerals(radix, len));
        }
    }
}
