//! The tests that every mode beside FF1 takes alike. FF1's own go deeper into the shared arithmetic.

use fpe_core::{Bytes, Error, Floor, Mode, Radix};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};

use super::inputs::{Random, SAMPLE_KEY, THIN, boundary_lengths, shortest, swept_lengths, thinned};
use super::pair::Pair;
use super::refusals::assert_all_refuse;
use super::stand_in::StandIn;

/// A mode, and the inputs that it takes.
pub trait Subject {
    type Mode: Mode;
    const MAX_RADIX: u32 = 65_536;
    /// Lengths of tweak, in bytes.
    const TWEAK_LENS: &[usize];

    /// The mode and its model over a cipher. `floor` is set only if given.
    fn over(cipher: StandIn, floor: Option<Floor>) -> Pair<Self::Mode>;

    /// The longest message to try.
    fn longest(radix: u32) -> usize;

    /// Over AES, with the lower floor.
    fn keyed(key: &[u8]) -> Pair<Self::Mode> {
        Self::over(StandIn::aes(key), Some(Floor::Hundred))
    }

    fn tweak(random: &mut Random) -> Vec<u8> {
        let choice = random.below(Self::TWEAK_LENS.len() as u32);
        random.bytes(Self::TWEAK_LENS[choice as usize])
    }
}

/// Makes a test of each function below.
macro_rules! battery {
    ($subject:ty) => {
        $crate::support::battery::battery!(
            $subject: every_length, extreme_halves_and_round_values, batches, tweaks_in_parts,
            random_inputs, both_floors
        );
    };
    ($subject:ty: $($test:ident),+) => {
        $(#[test]
        fn $test() {
            $crate::support::battery::$test::<$subject>();
        })+
    };
}
pub(crate) use battery;

fn radixes<S: Subject>() -> impl Iterator<Item = u32> {
    let others = thinned([255, 36, 65_535, 3, 65_536, 32], 2);
    let all = [2, 10, 256].into_iter().chain(others);
    all.filter(|&radix| radix <= S::MAX_RADIX)
}

/// Each change of arithmetic that the mode reaches, and its longest lengths.
fn edges<S: Subject>(radix: u32) -> impl Iterator<Item = usize> {
    let longest = S::longest(radix);
    let inner = boundary_lengths(radix).into_iter();
    (inner.filter(move |&len| len < longest - 1)).chain([longest - 1, longest])
}

pub fn every_length<S: Subject>() {
    let (pair, mut random) = (S::keyed(&SAMPLE_KEY), Random::new(1));
    for radix in radixes::<S>() {
        for len in swept_lengths(radix, S::longest(radix)) {
            pair.check(radix, &S::tweak(&mut random), &random.numerals(radix, len));
        }
    }
}

pub fn extreme_halves_and_round_values<S: Subject>() {
    let tweak = S::tweak(&mut Random::new(2));
    for byte in [0, 0xFF] {
        let pair = S::over(StandIn::new(move |_| [byte; 16]), Some(Floor::Hundred));
        for radix in radixes::<S>() {
            edges::<S>(radix).for_each(|len| pair.check_extremes(radix, len, &tweak));
        }
    }
}

pub fn batches<S: Subject>() {
    let (pair, mut random) = (S::keyed(&SAMPLE_KEY[..16]), Random::new(3));
    let mut check = |radix, len, size: usize| {
        let tweaks = Vec::from_iter((0..size).map(|_| S::tweak(&mut random)));
        let tweaks = Vec::from_iter(tweaks.iter().map(Vec::as_slice));
        let messages = random.numerals(radix, size * len);
        pair.check_batch(radix, len, &tweaks, &messages);
        pair.check_batch(radix, len, &tweaks[..size.min(1)], &messages);
    };
    // Around the stand-in's three blocks at once, and around a full group of 63.
    for size in thinned([64, 0, 1, 2, 3, 63, 4, 127], 2) {
        check(10, 16, size);
    }
    for radix in thinned([10, 2, 256], 2) {
        edges::<S>(radix).for_each(|len| check(radix, len, if THIN { 2 } else { 4 }));
    }
}

pub fn tweaks_in_parts<S: Subject>() {
    let (pair, mut random) = (S::keyed(&SAMPLE_KEY[..24]), Random::new(4));
    let (domain, plaintext) = (Bytes::new(13).unwrap(), [7_u8; 13]);
    for &tweak_len in S::TWEAK_LENS {
        let whole = random.bytes(tweak_len);
        let expected = pair.model.encrypt(256, &whole, &[7; 13]);
        let expected = Vec::from_iter(expected.into_iter().map(|byte| byte as u8));
        let cuts = Vec::from_iter((0..=tweak_len).map(|cut| {
            let (front, back) = whole.split_at(cut);
            (front, back.split_at(back.len() / 2))
        }));
        for parts in &cuts {
            let mut message = plaintext;
            pair.mode.encrypt(&domain, *parts, &mut message).unwrap();
            assert_eq!(message[..], expected, "{parts:?}");
        }
        let mut messages = expected.repeat(cuts.len());
        (pair.mode.decrypt_batch(&domain, &cuts, &mut messages)).unwrap();
        assert_eq!(messages, plaintext.repeat(cuts.len()), "{whole:?}");
    }
}

pub fn random_inputs<S: Subject>() {
    let key = select(&[16, 24, 32]).prop_flat_map(|len: usize| vec(any::<u8>(), len));
    let tweak = select(S::TWEAK_LENS).prop_flat_map(|len| vec(any::<u8>(), len));
    let powers = (1..=S::MAX_RADIX.ilog2()).prop_map(|bits| 1_u32 << bits);
    let message = prop_oneof![2..=64_u32, 2..=S::MAX_RADIX, powers].prop_flat_map(|radix| {
        let lengths = shortest(radix, 100)..=S::longest(radix);
        (Just(radix), vec(0..=(radix - 1) as u16, lengths))
    });
    let mut runner = TestRunner::new(ProptestConfig {
        cases: if THIN { 16 } else { 96 },
        rng_seed: RngSeed::Fixed(38),
        failure_persistence: None,
        ..ProptestConfig::default()
    });
    let result = runner.run(&(key, tweak, message), |(key, tweak, (radix, text))| {
        let pair = S::keyed(&key);
        pair.check(radix, &tweak, &text);
        pair.check_ciphertext(radix, &tweak, &text);
        Ok(())
    });
    result.unwrap();
}

pub fn both_floors<S: Subject>() {
    let tweak = S::tweak(&mut Random::new(5));
    for (choice, floor, messages) in [
        (None, Floor::Million, 1_000_000),
        (Some(Floor::Hundred), Floor::Hundred, 100),
    ] {
        let pair = S::over(StandIn::aes(&SAMPLE_KEY), choice);
        for radix in [2, 3, 9, 10, 99, 100] {
            let len = shortest(radix, messages);
            pair.check(radix, &tweak, &vec![1; len]);
            let error = match len {
                2 => Error::TooShort,
                _ => Error::DomainTooSmall { floor },
            };
            assert_all_refuse(&pair.mode, (radix, len - 1), [&tweak; 2], error);
        }
    }
}

/// One call through one path, for a cipher type that is not worth compiling every path for.
pub fn encrypt_once(
    mode: &impl Mode,
    radix: u32,
    tweak: &[u8],
    plaintext: &[u16],
) -> Result<Vec<u16>, Error> {
    let mut message = plaintext.to_vec();
    let result = mode.encrypt(&Radix::new(radix)?, tweak, &mut message);
    assert!(
        result.is_ok() || message == plaintext,
        "a refusal changed the buffer"
    );
    result.map(|()| message)
}

/// `mode`, on AES-128's own back end, takes a batch wider than any of its pipelines.
pub fn check_wide_batch<S: Subject>(mode: &impl Mode) {
    let (model, mut random) = (S::keyed(&SAMPLE_KEY[..16]).model, Random::new(6));
    let (domain, plaintexts) = (Bytes::new(13).unwrap(), random.numerals(256, 67 * 13));
    let tweaks = Vec::from_iter((0..67).map(|_| S::tweak(&mut random)));
    let tweaks = Vec::from_iter(tweaks.iter().map(Vec::as_slice));
    for tweaks in [&tweaks[..], &tweaks[..1]] {
        let mut messages = Vec::from_iter(plaintexts.iter().map(|&byte| byte as u8));
        mode.encrypt_batch(&domain, tweaks, &mut messages).unwrap();
        let expected = (plaintexts.chunks(13).zip(tweaks.iter().cycle()))
            .flat_map(|(plaintext, tweak)| model.encrypt(256, tweak, plaintext));
        assert!(messages.into_iter().map(u16::from).eq(expected));
    }
}
