//! The list. A new workload is a known answer and a row of [`Workload::ALL`].

use cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
use fpe_core::{Bytes, Ff1, Mode, numerals};
use hex_literal::hex;
use snug_primitives::aes::{Aes128, Aes128Enc};

use crate::{Answer, Harness, Workload};

/// FIPS 197, Appendix B.
const BLOCK: Answer = Answer {
    key: &hex!("2b7e151628aed2a6abf7158809cf4f3c"),
    tweak: &[],
    radix: 256,
    input: &hex!("3243f6a8885a308d313198a2e0370734"),
    output: &hex!("3925841d02dc09fbdc118597196a0b32"),
};

// A test compares the FF1 answers with the `fpe` crate's.
const DIGITS_16: Answer = Answer {
    key: BLOCK.key,
    tweak: &41_u32.to_be_bytes(),
    radix: 10,
    input: &[4, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 7],
    output: &[8, 9, 3, 4, 6, 4, 2, 9, 6, 9, 6, 2, 2, 8, 9, 8],
};

const BYTES_13: Answer = Answer {
    radix: 256,
    input: b"valve 3: open",
    output: &hex!("c0bed0aad527c16cf19969c6de"),
    ..DIGITS_16
};

const BYTES_51: Answer = Answer {
    radix: 256,
    input: b"a LoRaWAN frame at its slowest rate holds 51 bytes.",
    output: &hex!(
        "fe9ad4aee32e8e59ea4f2e98a541682b75012baaccd15bc03f1d"
        "6e61e2bd38b9826f8fa45bd6b24f1cfa2330d16eecaee83c47"
    ),
    ..DIGITS_16
};

/// A workload from its name, its answer, the keyed cipher's type and how to make it, and the call.
macro_rules! workload {
    (
        $name:expr, $answer:expr, $keyed:ty = $schedule:expr,
        |$cipher:ident, $tweak:pat_param, $message:ident| $call:expr
    ) => {{
        const KEY: usize = $answer.key.len();
        const TWEAK: usize = $answer.tweak.len();
        const LEN: usize = $answer.input.len();

        // Out of line, so that none of its work can move outside the measurement.
        #[inline(never)]
        fn call($cipher: &$keyed, $tweak: &[u8; TWEAK], $message: &mut [u8; LEN]) {
            // A refusal leaves the message as it was, which is a wrong answer.
            let _ = $call;
        }

        #[inline(always)]
        fn run<H: Harness>(harness: &mut H) {
            let mut buffer = [0; KEY + TWEAK + LEN];
            harness.read_all(&mut buffer);
            let (key, rest) = buffer.split_first_chunk_mut::<KEY>().unwrap();
            let (tweak, rest) = rest.split_first_chunk_mut().unwrap();
            let message = rest.first_chunk_mut().unwrap();
            let cipher: $keyed = $schedule((&*key).into());
            harness.measure(|| call(&cipher, tweak, message));
            harness.write_all(message);
        }

        Workload {
            name: $name,
            answer: $answer,
            run: run::<H>,
        }
    }};
}

macro_rules! block {
    ($name:literal, $answer:expr, $cipher:ty, $method:ident) => {
        workload!(
            $name,
            $answer,
            $cipher = <$cipher>::new,
            |cipher, _, block| cipher.$method(block.into())
        )
    };
}

macro_rules! ff1 {
    ($name:literal, $answer:expr, $domain:expr, $method:ident) => {
        workload!(
            $name,
            $answer,
            Ff1<Aes128Enc> = |key| Ff1::new(Aes128Enc::new(key)),
            |ff1, tweak, message| ff1.$method(&const { $domain }, tweak, message)
        )
    };
}

const fn bytes(len: usize) -> Bytes {
    match Bytes::new(len) {
        Ok(domain) => domain,
        Err(_) => panic!("no such length"),
    }
}

impl<H: Harness + 'static> Workload<H> {
    /// Every workload. `aes128-rustcrypto` is the `aes` crate, for comparison.
    #[rustfmt::skip]
    pub const ALL: &'static [Self] = &[
        block!("aes128/encrypt/16-bytes", BLOCK, Aes128Enc, encrypt_block),
        block!("aes128/decrypt/16-bytes", BLOCK.reversed(), Aes128, decrypt_block),
        block!("aes128-rustcrypto/encrypt/16-bytes", BLOCK, aes::Aes128Enc, encrypt_block),
        block!("aes128-rustcrypto/decrypt/16-bytes", BLOCK.reversed(), aes::Aes128Dec, decrypt_block),
        ff1!("ff1-aes128/encrypt/16-digits", DIGITS_16, numerals!(10, 16), encrypt),
        ff1!("ff1-aes128/decrypt/16-digits", DIGITS_16.reversed(), numerals!(10, 16), decrypt),
        ff1!("ff1-aes128/encrypt/13-bytes", BYTES_13, bytes(13), encrypt),
        ff1!("ff1-aes128/decrypt/13-bytes", BYTES_13.reversed(), bytes(13), decrypt),
        ff1!("ff1-aes128/encrypt/51-bytes", BYTES_51, bytes(51), encrypt),
        ff1!("ff1-aes128/decrypt/51-bytes", BYTES_51.reversed(), bytes(51), decrypt),
    ];
}
