//! One test for each kind of fault that other FF1 libraries have shipped.

use fpe_core::{Error, MAX_LEN, Mode, numerals};

use super::{over, over_aes};
use crate::support::inputs::{Random, extreme_messages};
use crate::support::paths::{Call, Direction, Path, Request};
use crate::support::stand_in::StandIn;

/// Radix and length, from one limb a half to the general arithmetic.
const SHAPES: [(u32, usize); 7] = [
    (10, 16),
    (10, 41),
    (10, 201),
    (2, 77),
    (256, 13),
    (256, 90),
    (65_535, 9),
];

#[test]
fn leading_zeros_are_kept() {
    let (ff1, mut random) = (over_aes(), Random::new(8));
    for (radix, len) in SHAPES {
        let middle = len / 2;
        for zeros in [1, middle / 2, middle - 1] {
            let mut message = random.numerals(radix, len);
            message[..zeros].fill(0);
            message[middle..middle + zeros].fill(0);
            ff1.check(radix, b"zeros", &message);
            ff1.check_ciphertext(radix, b"zeros", &message);
        }
    }
}

#[test]
fn an_all_zero_half_still_fills_its_bytes_of_q() {
    let (ff1, mut random) = (over_aes(), Random::new(9));
    for (radix, len) in SHAPES {
        for zeros in [0..len / 2, len / 2..len, 0..len] {
            let mut message = random.numerals(radix, len);
            message[zeros].fill(0);
            ff1.check(radix, b"half", &message);
            ff1.check_ciphertext(radix, b"half", &message);
        }
    }
}

#[test]
fn b_does_not_come_from_a_floating_point_logarithm() {
    let (ff1, mut random) = (over_aes(), Random::new(10));
    let mut misleading = 0;
    for bits in [1, 2, 3, 4, 6, 8, 16] {
        let radix = 1u32 << bits;
        for v in 4..=120u32 {
            let rounded = (f64::from(v) * f64::from(radix).ln() / 2f64.ln()).ceil() as u32;
            if rounded.div_ceil(8) != (v * bits).div_ceil(8) {
                misleading += 1;
                ff1.check(radix, b"", &random.numerals(radix, 2 * v as usize));
            }
        }
    }
    assert!(misleading >= 4, "radix 256 alone has v = 29, 31, 47 and 58");
}

#[test]
fn the_halves_end_in_the_order_they_began() {
    // When every y is zero the rounds only swap, and ten swaps change nothing.
    let (identity, ff1) = (over(StandIn::new(|_| [0; 16])), over_aes());
    for (radix, shorter) in SHAPES {
        for len in [shorter, shorter + 1] {
            let [_, lopsided, ..] = extreme_messages(radix, len);
            identity.check_answer(radix, b"", &lopsided, &lopsided);
            ff1.check(radix, b"", &lopsided);
        }
    }
}

#[test]
fn s_is_right_beyond_one_block() {
    let (ff1, mut random) = (over_aes(), Random::new(11));
    // S gains a block after b = 12, 28 and 44; past b = 4,092 its counter needs a second byte.
    for b in [12, 13, 28, 29, 44, 45, 4092, 4093] {
        ff1.check(256, b"", &random.numerals(256, 2 * b));
    }
    // The same first steps in digits.
    for len in [56, 57, 134, 135, 210, 211] {
        ff1.check(10, b"", &random.numerals(10, len));
    }
}

#[test]
fn a_tweak_does_not_leak_into_the_next_call() {
    let (ff1, domain) = (over_aes(), numerals!(10, 16));
    let plaintext = Random::new(12).numerals(10, 16);
    let tweaks: [&[u8]; 7] = [&[0xFF; 43], b"", &[0xFF; 11], b"a", b"b", &[0xFF; 16], b""];
    for tweak in tweaks {
        let mut message = plaintext.clone();
        ff1.mode.encrypt(&domain, tweak, &mut message).unwrap();
        assert_eq!(
            message,
            ff1.model.encrypt(10, tweak, &plaintext),
            "{tweak:?}"
        );
    }
    // Ten copies of the list span two groups, so that each lane is used again.
    ff1.check_batch(10, 16, &tweaks.repeat(10), &plaintext.repeat(70));
}

#[test]
fn length_has_a_cap() {
    let ff1 = over_aes().mode;
    let mut message = vec![1u16; MAX_LEN + 1];
    for radix in [2, 10, 256] {
        for path in Path::all_for(radix, 20) {
            let request = Request {
                direction: Direction::Encrypt,
                radix,
                len: message.len(),
                call: Call::Single(b""),
            };
            let result = path.run(&ff1, request, &mut message);
            assert!(
                matches!(result, Err(Error::TooLong { max: ..=MAX_LEN })),
                "{path:?}: {result:?}"
            );
        }
    }
    assert!(message == vec![1; MAX_LEN + 1]);
}
