//! FF1 beside the `fpe` crate and beside bare AES. After criterion's own output it prints the
//! ratios, which mean more than the times: `docs/performance.md` explains each row.

mod support;

use std::hint::black_box;

use aes::Aes128;
use cipher::consts::U16;
use cipher::{
    BlockCipherEncBackend, BlockCipherEncClosure, BlockCipherEncrypt, BlockSizeUser, KeyInit,
};
use fpe::ff1::{FF1, FlexibleNumeralString};
use fpe_core::{BoxedNumerals, Bytes, Error, Ff1, Mode, Prepared};
use support::{Runner, encrypt_unprepared, message, name};

const OURS: &str = "ff1-aes128";
const PEER: &str = "fpe-aes128";
const KEY: [u8; 16] = *b"a benchmark key!";
const TWEAK: &[u8] = b"node";
const BATCH: usize = 1000;

/// The radix and length of each message that is compared with `fpe`.
const COMPARED: [(u32, usize); 6] = [
    (10, 16),
    (256, 13),
    (10, 50),
    (10, 100),
    (10, 1500),
    (10, 10_000),
];
const GROWING: [usize; 5] = [100, 1000, 10_000, 100_000, 1_000_000];
const TEN_BLOCKS: &str = "aes128/ten-dependent-blocks";

/// Times encryption in place, each result being the next input, once the first is right.
fn time_checked(
    runner: &mut Runner,
    name: &str,
    [plaintext, ciphertext]: [&[u8]; 2],
    messages: usize,
    encrypt: impl Fn(&mut [u8]) -> Result<(), Error>,
) {
    let mut buffer = plaintext.repeat(messages);
    encrypt(&mut buffer).expect("the workload is valid");
    assert!(buffer == ciphertext.repeat(messages), "{name} is wrong");
    runner.time(name, messages, || {
        encrypt(black_box(&mut buffer)).expect("the workload is valid");
    });
}

fn compare(
    runner: &mut Runner,
    ff1: &Ff1<Aes128>,
    radix: u32,
    len: usize,
    domain: &impl Prepared<u8>,
) {
    let plaintext = message(radix, len);
    let peer = FF1::<Aes128>::new(&KEY, radix).expect("the radix is valid");
    let input = FlexibleNumeralString::from(Vec::from_iter(plaintext.iter().map(|&x| x.into())));
    let encrypt =
        || (peer.encrypt(black_box(TWEAK), black_box(&input))).expect("the workload is valid");
    let ciphertext = Vec::from_iter(Vec::<u16>::from(encrypt()).into_iter().map(|x| x as u8));
    let known = [&plaintext[..], &ciphertext];

    runner.time(&name(PEER, "encrypt", radix, len), 1, || {
        black_box(encrypt());
    });
    time_checked(
        runner,
        &name(OURS, "encrypt", radix, len),
        known,
        1,
        |message| encrypt_unprepared(ff1, radix, TWEAK, message),
    );
    time_checked(
        runner,
        &name(OURS, "prepared", radix, len),
        known,
        1,
        |message| ff1.encrypt(black_box(domain), black_box(TWEAK), message),
    );
    if len <= 100 {
        let tweaks = [TWEAK; BATCH];
        time_checked(
            runner,
            &name(OURS, "batch", radix, len),
            known,
            BATCH,
            |messages| ff1.encrypt_batch(black_box(domain), black_box(&tweaks), messages),
        );
    }
}

/// The least that ten rounds can cost: one entry to the back end, and one block after another.
struct TenBlocks<'a>(&'a mut aes::Block);

impl BlockSizeUser for TenBlocks<'_> {
    type BlockSize = U16;
}

impl BlockCipherEncClosure for TenBlocks<'_> {
    #[inline(always)]
    fn call<B: BlockCipherEncBackend<BlockSize = U16>>(self, backend: &B) {
        let mut block = *self.0;
        for _ in 0..10 {
            backend.encrypt_block((&mut block).into());
        }
        *self.0 = block;
    }
}

fn main() -> Result<(), Error> {
    let mut runner = Runner::from_args();
    let ff1 = Ff1::from_key(&KEY)?;

    let (aes, mut block) = (Aes128::new(&KEY.into()), aes::Block::default());
    runner.time(TEN_BLOCKS, 1, || {
        aes.encrypt_with_backend(TenBlocks(black_box(&mut block)));
    });
    for (radix, len) in COMPARED {
        if radix == 256 {
            compare(&mut runner, &ff1, radix, len, &Bytes::new(len)?);
        } else {
            compare(
                &mut runner,
                &ff1,
                radix,
                len,
                &BoxedNumerals::new(radix, len)?,
            );
        }
    }
    // `fpe` would take minutes on these, so the tests check them instead.
    for radix in [10, 256] {
        for len in GROWING {
            let mut message = message(radix, len);
            runner.time(&name(OURS, "growth", radix, len), 1, || {
                encrypt_unprepared(&ff1, radix, TWEAK, &mut message)
                    .expect("the workload is valid");
            });
        }
    }

    runner.finish();
    for call in ["encrypt", "prepared"] {
        runner.print_ratio(&name(OURS, call, 10, 16), TEN_BLOCKS);
    }
    for call in ["encrypt", "prepared", "batch"] {
        for (radix, len) in COMPARED {
            runner.print_ratio(
                &name(PEER, "encrypt", radix, len),
                &name(OURS, call, radix, len),
            );
        }
    }
    for radix in [10, 256] {
        for &[short, long] in GROWING.array_windows() {
            let growth = |len| name(OURS, "growth", radix, len);
            runner.print_ratio(&growth(long), &growth(short));
        }
    }
    Ok(())
}
