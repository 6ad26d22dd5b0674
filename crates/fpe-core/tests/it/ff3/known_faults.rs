//! Mistakes that other libraries have made.

use fpe_core::Error;

use super::{Original, Revised};
use crate::support::battery::{Subject, encrypt_once};
use crate::support::inputs::{Random, SAMPLE_KEY, hex};
use crate::support::refusals::assert_all_refuse;

/// ⌊2·log₁₀ 2^96⌋ is 57, but a half of 29 digits does not fit its 96 bits.
#[test]
fn fifty_seven_digits_are_one_too_many() {
    let error = Error::TooLong { max: 56 };
    assert_all_refuse(
        &Original::keyed(&SAMPLE_KEY).mode,
        (10, 57),
        [&[0; 8]; 2],
        error,
    );
    assert_all_refuse(
        &Revised::keyed(&SAMPLE_KEY).mode,
        (10, 57),
        [&[0; 7]; 2],
        error,
    );
}

/// The middle byte's high nibble ends the left half, and its low nibble ends the right.
#[test]
fn seven_bytes_of_tweak_are_split_inside_the_fourth() {
    let (ff3, ff3_1) = (Original::keyed(&SAMPLE_KEY), Revised::keyed(&SAMPLE_KEY));
    let plaintext = Random::new(1).numerals(10, 16);
    for (seven, eight) in [
        ("0123456789ABCD", "0123456089ABCD70"),
        ("000000F0000000", "000000F000000000"),
        ("0000000F000000", "00000000000000F0"),
        ("FFFFFFFFFFFFFF", "FFFFFFF0FFFFFFF0"),
    ] {
        let ciphertext = encrypt_once(&ff3.mode, 10, &hex(eight), &plaintext).unwrap();
        ff3_1.check_sample(10, &hex(seven), &plaintext, &ciphertext);
    }
}

/// A half with the top bit of its twelve bytes set, which a signed integer would give a thirteenth.
#[test]
fn halves_that_fill_all_96_bits() {
    let ff3_1 = Revised::keyed(&SAMPLE_KEY);
    for (radix, len) in [
        (2, 192),
        (16, 48),
        (64, 32),
        (256, 24),
        (255, 24),
        (65_536, 12),
    ] {
        ff3_1.check_extremes(radix, len, b"longest");
    }
}
