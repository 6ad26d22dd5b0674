//! The other modes beside our FF1, one unprepared call each. The tests check their answers.

mod support;

use std::hint::black_box;

use aes::{Aes128Enc, Aes256Enc};
use fpe_core::{Error, Ff1, Ff1Plus, Ff1Plus64, Ff2, Ff3_1, Mode};
use snug_primitives::hight::HightEnc;
use support::{Runner, encrypt_unprepared, message, name};

const KEY: &[u8; 32] = b"a benchmark key, at twice length";
/// The one length that every mode takes.
const TWEAK: &[u8] = b"node 41";

const SHORT: [(u32, usize); 2] = [(10, 16), (256, 13)];
/// A packet size from each of FF1+'s classes, in digits as the paper measured.
const CLASSES: [(u32, usize); 5] = [(10, 20), (10, 51), (10, 128), (10, 251), (10, 1500)];
const PACKETS: [(u32, usize); 2] = [(256, 13), (256, 51)];

/// Times `mode` on each shape of message, and returns the benchmarks' names.
fn time(
    runner: &mut Runner,
    cipher: &str,
    mode: &impl Mode,
    shapes: &[(u32, usize)],
) -> Vec<String> {
    let time_one = |&(radix, len)| {
        let (name, mut message) = (name(cipher, "encrypt", radix, len), message(radix, len));
        runner.time(&name, 1, || {
            encrypt_unprepared(mode, radix, TWEAK, black_box(&mut message))
                .expect("the workload is valid");
        });
        name
    };
    shapes.iter().map(time_one).collect()
}

fn main() -> Result<(), Error> {
    let runner = &mut Runner::from_args();
    let key = &KEY[..16];

    let ff1 = time(
        runner,
        "ff1-aes128",
        &Ff1::<Aes128Enc>::from_key(key)?,
        &SHORT,
    );
    let ff3 = time(
        runner,
        "ff3-1-aes128",
        &Ff3_1::<Aes128Enc>::from_key(key)?,
        &SHORT,
    );
    let ff2 = time(
        runner,
        "ff2-aes128",
        &Ff2::<Aes128Enc, Aes128Enc>::from_key(key)?,
        &SHORT,
    );

    let full = time(
        runner,
        "ff1-aes256",
        &Ff1::<Aes256Enc>::from_key(KEY)?,
        &CLASSES,
    );
    let plus = time(
        runner,
        "ff1+-aes256",
        &Ff1Plus::<Aes256Enc>::from_key(KEY)?,
        &CLASSES,
    );

    let aes = time(
        runner,
        "ff1+-aes128",
        &Ff1Plus::<Aes128Enc>::from_key(key)?,
        &PACKETS,
    );
    let hight = time(
        runner,
        "ff1+-hight",
        &Ff1Plus64::<HightEnc>::from_key(key)?,
        &PACKETS,
    );

    runner.finish();
    for (names, baselines) in [(&ff3, &ff1), (&ff2, &ff1), (&plus, &full), (&hight, &aes)] {
        for (name, baseline) in names.iter().zip(baselines) {
            runner.print_ratio(name, baseline);
        }
    }
    Ok(())
}
