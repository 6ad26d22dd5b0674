//! FF1 beside the `fpe` crate and beside bare AES. After criterion's own output it prints the
//! ratios, which mean more than the times: `docs/performance.md` explains each row.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use aes::Aes128;
use cipher::consts::U16;
use cipher::{
    BlockCipherEncBackend, BlockCipherEncClosure, BlockCipherEncrypt, BlockSizeUser, KeyInit,
};
use criterion::{Criterion, SamplingMode};
use fpe::ff1::{FF1, FlexibleNumeralString};
use fpe_core::{BoxedNumerals, Bytes, Error, Ff1, Mode, Prepared, Radix};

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

/// Criterion, and the nanoseconds per message of each benchmark's best sample. Noise only adds
/// time, so that is the steadiest basis for a ratio.
struct Runner {
    criterion: Criterion,
    best: BTreeMap<String, f64>,
}

impl Runner {
    fn time(&mut self, name: &str, messages: usize, mut work: impl FnMut()) {
        let (group, function) = name.split_once('/').expect("names have a group");
        let mut samples = Vec::new();
        let mut group = self.criterion.benchmark_group(group);
        group.sampling_mode(SamplingMode::Flat);
        group.bench_function(function, |bencher| {
            bencher.iter_custom(|iterations| {
                let start = Instant::now();
                for _ in 0..iterations {
                    work();
                }
                let elapsed = start.elapsed();
                samples.push(elapsed.as_nanos() as f64 / iterations as f64 / messages as f64);
                elapsed
            });
        });
        // The earlier ones are criterion's warm-up. A filter or `--test` leaves too few.
        if let Some(measured) = samples.last_chunk::<SAMPLES>() {
            let best = measured.iter().copied().fold(f64::INFINITY, f64::min);
            self.best.insert(name.to_owned(), best);
        }
    }

    /// Times encryption in place, each result being the next input, once the first is right.
    fn time_checked(
        &mut self,
        name: &str,
        [plaintext, ciphertext]: [&[u8]; 2],
        messages: usize,
        encrypt: impl Fn(&mut [u8]) -> Result<(), Error>,
    ) {
        let mut buffer = plaintext.repeat(messages);
        encrypt(&mut buffer).expect("the workload is valid");
        assert!(buffer == ciphertext.repeat(messages), "{name} is wrong");
        self.time(name, messages, || {
            encrypt(black_box(&mut buffer)).expect("the workload is valid");
        });
    }

    fn print_ratio(&self, slower: &str, faster: &str) {
        if let (Some(a), Some(b)) = (self.best.get(slower), self.best.get(faster)) {
            println!(
                "{:7.2}x  {slower} ({a:.0} ns) over {faster} ({b:.0} ns)",
                a / b
            );
        }
    }
}

const SAMPLES: usize = 30;

fn name(cipher: &str, call: &str, radix: u32, len: usize) -> String {
    let unit = if radix == 256 { "bytes" } else { "digits" };
    format!("{cipher}-aes128/{call}/{len}-{unit}")
}

fn message(radix: u32, len: usize) -> Vec<u8> {
    (0..len)
        .map(|k| ((k * k + 7 * k + 3) % radix as usize) as u8)
        .collect()
}

/// One call with nothing prepared, through the domain that a user would pick.
fn encrypt_unprepared(ff1: &Ff1<Aes128>, radix: u32, message: &mut [u8]) -> Result<(), Error> {
    let (radix, tweak, len) = (black_box(radix), black_box(TWEAK), message.len());
    if radix == 256 {
        ff1.encrypt(&Bytes::new(len)?, tweak, message)
    } else if len <= Radix::MAX_LEN {
        ff1.encrypt(&Radix::new(radix)?, tweak, message)
    } else {
        ff1.encrypt(&BoxedNumerals::new(radix, len)?, tweak, message)
    }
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

    runner.time(&name("fpe", "encrypt", radix, len), 1, || {
        black_box(encrypt());
    });
    runner.time_checked(&name("ff1", "encrypt", radix, len), known, 1, |message| {
        encrypt_unprepared(ff1, radix, message)
    });
    runner.time_checked(&name("ff1", "prepared", radix, len), known, 1, |message| {
        ff1.encrypt(black_box(domain), black_box(TWEAK), message)
    });
    if len <= 100 {
        let tweaks = [TWEAK; BATCH];
        runner.time_checked(
            &name("ff1", "batch", radix, len),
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
    let criterion = Criterion::default()
        .sample_size(SAMPLES)
        .nresamples(10_000)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let mut runner = Runner {
        criterion,
        best: BTreeMap::new(),
    };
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
            runner.time(&name("ff1", "growth", radix, len), 1, || {
                encrypt_unprepared(&ff1, radix, &mut message).expect("the workload is valid");
            });
        }
    }
    runner.criterion.final_summary();

    println!("\nhardware AES: {}", aes::hardware_accelerated());
    for call in ["encrypt", "prepared"] {
        runner.print_ratio(&name("ff1", call, 10, 16), TEN_BLOCKS);
    }
    for call in ["encrypt", "prepared", "batch"] {
        for (radix, len) in COMPARED {
            runner.print_ratio(
                &name("fpe", "encrypt", radix, len),
                &name("ff1", call, radix, len),
            );
        }
    }
    for radix in [10, 256] {
        for &[short, long] in GROWING.array_windows() {
            let growth = |len| name("ff1", "growth", radix, len);
            runner.print_ratio(&growth(long), &growth(short));
        }
    }
    Ok(())
}
