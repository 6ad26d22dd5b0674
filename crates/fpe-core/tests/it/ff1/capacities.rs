//! Domains with no room to spare, and buffers with some.

use fpe_core::{Bits, Error, Mode, Numerals, Prepared, capacity, numerals};

use super::over_aes;
use crate::support::inputs::{Random, extreme_messages, shortest};

fn check_domain(domain: &impl Prepared<u16>, radix: u32, len: usize) {
    let (ff1, tweak) = (over_aes(), &b"tight"[..]);
    let [.., largest] = extreme_messages(radix, len);
    for plaintext in [largest, Random::new(3).numerals(radix, len)] {
        let mut message = plaintext.clone();
        ff1.mode.encrypt(domain, tweak, &mut message).unwrap();
        let expected = ff1.model.encrypt(radix, tweak, &plaintext);
        assert_eq!(message, expected, "{len} of radix {radix}");
        ff1.mode.decrypt(domain, tweak, &mut message).unwrap();
        assert_eq!(message, plaintext, "{len} of radix {radix}");
        let mut batch = plaintext.repeat(2);
        ff1.mode
            .encrypt_batch(domain, &[tweak], &mut batch)
            .unwrap();
        assert_eq!(batch, expected.repeat(2), "{len} of radix {radix}");
    }
}

#[test]
fn domains_built_at_compile_time_match_the_model() {
    check_domain(&numerals!(10, 16), 10, 16);
    check_domain(&numerals!(16, 32), 16, 32);
    check_domain(&numerals!(10, 1500), 10, 1500);
}

#[test]
fn a_capacity_may_exceed_the_length_that_radix_takes() {
    let domain = Numerals::<{ capacity(10, 5001) }>::new(10, 5001).unwrap();
    check_domain(&domain, 10, 5001);
}

#[test]
fn a_capacity_for_one_length_covers_all_shorter_ones() {
    for radix in (2..=300).chain([1000, 4096, 65_535, 65_536]) {
        let capacities = (2..700).map(|len| capacity(radix, len));
        assert!(capacities.is_sorted(), "radix {radix}");
    }
}

/// A capacity takes the length it was made for, perhaps a few more, and then names its limit.
fn fill<const CAPACITY: usize>(radix: u32, promised: usize) {
    for len in shortest(radix, 100).. {
        match Numerals::<CAPACITY>::new(radix, len) {
            Ok(domain) => check_domain(&domain, radix, len),
            Err(error) => {
                assert!(len > promised, "{len} of radix {radix}: {error}");
                assert_eq!(error, Error::TooLong { max: len - 1 });
                return;
            }
        }
    }
}

#[test]
fn a_capacity_serves_every_length_up_to_its_limit() {
    fill::<{ capacity(10, 16) }>(10, 16);
    fill::<{ capacity(10, 50) }>(10, 50);
    fill::<{ capacity(36, 61) }>(36, 61);
    fill::<{ capacity(65_536, 41) }>(65_536, 41);
}

#[test]
fn the_spare_bits_of_a_bit_string_stay() {
    let (ff1, mut random) = (over_aes().mode, Random::new(4));
    let tweak = &b"spare"[..];
    for len in (9..80usize).chain(1025..1032).filter(|len| len % 8 != 0) {
        let (domain, byte_len) = (Bits::new(len).unwrap(), len.div_ceil(8));
        let spare_bits = |messages: &[u8]| -> Vec<u8> {
            let last_bytes = messages.chunks(byte_len).map(|bytes| bytes[byte_len - 1]);
            last_bytes.map(|byte| byte << (len % 8)).collect()
        };
        let mut messages = random.bytes(4 * byte_len);
        let before = spare_bits(&messages);
        ff1.encrypt_batch(&domain, &[tweak], &mut messages).unwrap();
        assert_eq!(spare_bits(&messages), before, "{len} bits in a batch");
        ff1.decrypt(&domain, tweak, &mut messages[..byte_len])
            .unwrap();
        assert_eq!(spare_bits(&messages), before, "{len} bits alone");
    }
}
