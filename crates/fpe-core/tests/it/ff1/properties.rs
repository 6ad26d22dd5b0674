//! Random keys, radixes, tweaks and messages, against the model and against the `fpe` crate.

use aes::Aes256;
use fpe::ff1::{FF1, FlexibleNumeralString};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::over;
use crate::support::inputs::{THIN, shortest};
use crate::support::stand_in::StandIn;

fn key() -> impl Strategy<Value = Vec<u8>> {
    select(&[16, 24, 32]).prop_flat_map(|len: usize| vec(any::<u8>(), len))
}

fn tweak() -> impl Strategy<Value = Vec<u8>> {
    vec(any::<u8>(), 0..50)
}

/// A radix and a length whose domain has at least `floor` values.
fn shape(floor: u32) -> impl Strategy<Value = (u32, usize)> {
    let radix = prop_oneof![
        2..=64u32,
        2..=65_536u32,
        (1..=16u32).prop_map(|bits| 1 << bits)
    ];
    let extra = prop_oneof![3 => 0..30usize, 1 => 0..200usize];
    (radix, extra).prop_map(move |(radix, extra)| (radix, shortest(radix, floor) + extra))
}

/// Numerals that lean to the smallest and the largest.
fn numerals(radix: u32, len: usize) -> impl Strategy<Value = Vec<u16>> {
    let top = (radix - 1) as u16;
    vec(prop_oneof![1 => Just(0), 1 => Just(top), 4 => 0..=top], len)
}

fn message(floor: u32) -> impl Strategy<Value = (u32, Vec<u16>)> {
    shape(floor).prop_flat_map(|(radix, len)| (Just(radix), numerals(radix, len)))
}

/// A shape, a tweak for each message, and the messages end to end.
fn batch() -> impl Strategy<Value = ((u32, usize), Vec<Vec<u8>>, Vec<u16>)> {
    (shape(100), 1..6usize).prop_flat_map(|((radix, len), size)| {
        (
            Just((radix, len)),
            vec(tweak(), size),
            numerals(radix, size * len),
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: if THIN { 32 } else { 128 },
        rng_seed: RngSeed::Fixed(38),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn single_calls_match_the_model(key in key(), tweak in tweak(), (radix, text) in message(100)) {
        let ff1 = over(StandIn::aes(&key));
        ff1.check(radix, &tweak, &text);
        ff1.check_ciphertext(radix, &tweak, &text);
    }

    #[test]
    fn batches_match_the_model(key in key(), ((radix, len), tweaks, texts) in batch()) {
        let tweaks: Vec<&[u8]> = tweaks.iter().map(Vec::as_slice).collect();
        over(StandIn::aes(&key)).check_batch(radix, len, &tweaks, &texts);
    }

    /// `fpe` has only the higher floor. Its b is a floating-point one, but exact at these lengths.
    #[test]
    fn single_calls_match_the_fpe_crate(
        key in any::<[u8; 32]>(),
        tweak in tweak(),
        (radix, plaintext) in message(1_000_000),
    ) {
        let theirs = FF1::<Aes256>::new(&key, radix).unwrap();
        let ciphertext = theirs.encrypt(&tweak, &FlexibleNumeralString::from(plaintext.clone()));
        let ciphertext = Vec::from(ciphertext.unwrap());
        over(StandIn::aes(&key)).check_answer(radix, &tweak, &plaintext, &ciphertext);
    }
}
