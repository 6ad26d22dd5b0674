//! The weaknesses that the crate's front page names. Each test passes because one is there.

use rc4d::{Key, Precomputed, Rc4d};

use crate::random::Random;

const LEN: usize = 32;

/// A cipher under a random key, with a random plaintext and its ciphertext.
struct Sample {
    cipher: Rc4d<Precomputed>,
    plain: Vec<u8>,
    sealed: Vec<u8>,
}

impl Sample {
    fn new(random: &mut Random, len: usize) -> Self {
        let mut cipher = Rc4d::new(Precomputed::new(Key::new(&random.bytes(16)).unwrap()));
        let plain = random.bytes(len);
        let mut sealed = plain.clone();
        cipher.encrypt(&mut sealed);
        Self {
            cipher,
            plain,
            sealed,
        }
    }

    /// The ciphertext after `bit` is flipped in the plaintext's byte at `position`.
    fn sealed_after_flip(&mut self, position: usize, bit: u8) -> Vec<u8> {
        let mut message = self.plain.clone();
        message[position] ^= bit;
        self.cipher.encrypt(&mut message);
        message
    }
}

#[test]
fn a_flipped_ciphertext_bit_changes_at_most_three_chosen_bytes() {
    let mut random = Random(1);
    for _ in 0..50 {
        let mut sample = Sample::new(&mut random, LEN);
        for target in 0..LEN {
            let mut forged = sample.sealed.clone();
            forged[LEN - 1 - target] ^= random.bit();
            sample.cipher.decrypt(&mut forged);
            let changed = Vec::from_iter((0..LEN).filter(|&at| forged[at] != sample.plain[at]));
            assert!(!changed.is_empty());
            assert!(
                changed.iter().all(|at| at.abs_diff(target) <= 1),
                "{target}: {changed:?}"
            );
        }
    }
}

#[test]
fn a_flip_in_the_last_plaintext_byte_shows_in_the_first_ciphertext_byte() {
    let mut random = Random(2);
    for len in 1..=300 {
        let (mut sample, bit) = (Sample::new(&mut random, len), random.bit());
        assert_eq!(
            sample.sealed_after_flip(len - 1, bit)[0],
            sample.sealed[0] ^ bit
        );
    }
}

#[test]
fn one_flip_in_256_leaves_the_end_of_the_ciphertext_unchanged() {
    let mut random = Random(3);
    let mut unchanged = 0;
    // From byte 8 on, so that a sound cipher would do this at most once in 2^64.
    for _ in 0..1600 {
        let mut sample = Sample::new(&mut random, LEN);
        for position in 8..24 {
            let sealed = sample.sealed_after_flip(position, random.bit());
            unchanged += u32::from(sealed.ends_with(&sample.sealed[LEN - position..]));
        }
    }
    // 25,600 flips: 100 are expected, with a standard deviation of 10.
    assert!((70..=130).contains(&unchanged), "{unchanged}");
}

/// Half of one ciphertext and half of another decrypt to the halves of their plaintexts.
#[test]
fn every_message_meets_the_same_keystream() {
    const HALF: usize = LEN / 2;
    let mut random = Random(4);
    for _ in 0..100 {
        let mut sample = Sample::new(&mut random, LEN);
        assert_eq!(sample.sealed_after_flip(0, 0), sample.sealed);

        let other = random.bytes(LEN);
        let mut spliced = other.clone();
        sample.cipher.encrypt(&mut spliced);
        spliced[..HALF].copy_from_slice(&sample.sealed[..HALF]);
        sample.cipher.decrypt(&mut spliced);
        assert_eq!(spliced[..HALF - 1], other[..HALF - 1]);
        assert_eq!(spliced[HALF + 1..], sample.plain[HALF + 1..]);
    }
}

#[test]
fn under_one_key_a_single_byte_is_not_encrypted_at_all() {
    let mut random = Random(5);
    for _ in 0..100 {
        let sample = Sample::new(&mut random, 1);
        assert_eq!(sample.sealed, sample.plain);
    }
}
