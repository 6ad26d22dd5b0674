//! RC4D on a long message, beside the `rc4` crate. The tests check its answers.

#[expect(
    dead_code,
    reason = "the helpers for numerals serve the other benchmarks"
)]
mod support;

use std::hint::black_box;

use rc4::{KeyInit, Rc4, StreamCipher};
use rc4d::Rc4d;
use support::{Runner, message, name};

const KEY: &[u8; 16] = b"a benchmark key!";
const LEN: usize = 65_536;

fn main() {
    let mut runner = Runner::from_args();
    let mut bytes = message(256, LEN);
    let [peer, encrypt, decrypt] = [("rc4", "encrypt"), ("rc4d", "encrypt"), ("rc4d", "decrypt")]
        .map(|(cipher, call)| name(cipher, call, 256, LEN));

    runner.time(&peer, 1, || {
        let mut rc4 = Rc4::new_from_slice(black_box(KEY)).expect("the key is valid");
        rc4.apply_keystream(black_box(&mut bytes));
    });
    runner.time(&encrypt, 1, || {
        Rc4d::new(black_box(KEY)).encrypt(black_box(&mut bytes))
    });
    runner.time(&decrypt, 1, || {
        Rc4d::new(black_box(KEY)).decrypt(black_box(&mut bytes))
    });

    runner.finish();
    runner.print_ratio(&encrypt, &peer);
    runner.print_ratio(&decrypt, &peer);
}
