//! A batch gives each message what the model gives it alone.

use fpe_core::Mode;

use super::{SAMPLE_KEY, over, over_aes};
use crate::support::inputs::{Random, boundary_lengths};
use crate::support::pair::Pair;
use crate::support::stand_in::StandIn;

/// Around each number of blocks that an AES back end takes at once, and around two full groups.
const SIZES: [usize; 16] = [1, 2, 7, 8, 9, 15, 16, 17, 30, 31, 32, 33, 63, 64, 65, 129];

/// One batch of `size` random messages, under random tweaks of the given lengths.
fn check(ff1: &Pair<impl Mode>, (radix, len): (u32, usize), size: usize, tweak_lens: &[usize]) {
    let mut random = Random::new((size * len) as u64);
    let tweaks: Vec<Vec<u8>> = tweak_lens.iter().map(|&len| random.bytes(len)).collect();
    let tweaks: Vec<&[u8]> = tweaks.iter().map(Vec::as_slice).collect();
    ff1.check_batch(radix, len, &tweaks, &random.numerals(radix, size * len));
}

/// Tweak lengths that put neighbours on different numbers of blocks.
fn mixed(size: usize) -> Vec<usize> {
    (0..size).map(|i| i * 13 % 41).collect()
}

#[test]
fn every_size_under_one_tweak() {
    for size in SIZES {
        check(&over_aes(), (10, 16), size, &[size % 23]);
    }
}

#[test]
fn every_size_with_tweaks_of_one_length() {
    for size in SIZES {
        check(&over_aes(), (10, 16), size, &vec![size % 23; size]);
    }
}

#[test]
fn every_size_with_tweaks_of_mixed_lengths() {
    for size in SIZES {
        check(&over_aes(), (10, 16), size, &mixed(size));
    }
}

#[test]
fn one_odd_tweak_anywhere_in_a_batch() {
    for position in [0, 1, 63, 64, 65] {
        let mut tweak_lens = [4; 66];
        tweak_lens[position] = 36;
        check(&over_aes(), (36, 9), tweak_lens.len(), &tweak_lens);
    }
}

#[test]
fn more_than_a_group_in_each_kind_of_domain() {
    for shape in [
        (2, 29),
        (256, 13),
        (256, 40),
        (10, 50),
        (10, 100),
        (65_535, 35),
    ] {
        check(&over_aes(), shape, 66, &[20]);
        check(&over_aes(), shape, 66, &mixed(66));
    }
}

#[test]
fn each_change_of_arithmetic_on_an_uneven_pipeline() {
    let ff1 = over(StandIn::aes(&SAMPLE_KEY));
    for radix in [2, 10, 32, 256, 65_535] {
        for len in boundary_lengths(radix) {
            check(&ff1, (radix, len), 2, &[len % 23]);
            check(&ff1, (radix, len), 4, &mixed(4));
        }
    }
}

#[test]
fn packets() {
    for radix in [2, 10, 256] {
        check(&over_aes(), (radix, 1499), 3, &mixed(3));
    }
}

#[test]
fn an_empty_batch_is_no_error() {
    check(&over_aes(), (256, 13), 0, &[]);
    check(&over_aes(), (256, 13), 0, &[5]);
}
