//! `snug` on a million 16-digit lines, beside a plain loop over the `fpe` crate.
//!
//! Run it with `cargo bench -p snug-cli --bench lines`.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use aes::Aes128;
use fpe::ff1::{FF1, FlexibleNumeralString};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const KEY: u128 = 0x2B7E_1516_28AE_D2A6_ABF7_1588_09CF_4F3C;
/// The two sides take turns and each keeps its best time, so that other load harms neither.
const ROUNDS: usize = 5;

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this too, unoptimised and without the flag.
    let is_benchmark = env::args().any(|argument| argument == "--bench");
    let lines = if is_benchmark { 1_000_000 } else { 1_000 };

    let directory = tempfile::tempdir()?;
    let [input, ours, theirs] = ["input", "snug", "fpe"].map(|name| directory.path().join(name));
    write_input(&input, lines)?;

    let (mut snug_time, mut fpe_time) = (Duration::MAX, Duration::MAX);
    for _ in 0..ROUNDS {
        snug_time = snug_time.min(time(run_snug, &input, &ours)?);
        fpe_time = fpe_time.min(time(run_fpe, &input, &theirs)?);
    }
    if fs::read(&ours)? != fs::read(&theirs)? {
        return Err("snug and fpe wrote different ciphertexts".into());
    }

    println!("{lines} lines of 16 digits, AES-128, best of {ROUNDS}; the outputs are equal");
    for (name, time) in [("snug", snug_time), ("fpe", fpe_time)] {
        let (ms, ns) = (time.as_secs_f64() * 1e3, (time / lines).as_nanos());
        println!("{name:<6}{ms:>9.1} ms{ns:>7} ns a line");
    }
    println!("ratio {:>9.1}", fpe_time.div_duration_f64(snug_time));
    if cfg!(target_os = "linux") {
        println!("snug's peak memory: {:.1} MB", peak_bytes(&input)? / 1e6);
    } else {
        println!("snug's peak memory is measured only on Linux");
    }
    Ok(())
}

fn write_input(path: &Path, lines: u32) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    for line in 0..u64::from(lines) {
        let scattered = line.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        writeln!(file, "{:016}", scattered % 10u64.pow(16))?;
    }
    file.flush()
}

fn time(run: fn(File, File) -> Result<()>, input: &Path, output: &Path) -> Result<Duration> {
    // Truncating the last round's output would make some file systems flush the new one.
    if output.exists() {
        fs::remove_file(output)?;
    }
    let (input, output) = (File::open(input)?, File::create(output)?);
    let start = Instant::now();
    run(input, output)?;
    Ok(start.elapsed())
}

fn snug() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_snug"));
    command
        .arg("encrypt")
        .env("SNUG_KEY", format!("{KEY:032x}"));
    command
}

fn run_snug(input: File, output: File) -> Result<()> {
    let status = snug().stdin(input).stdout(output).status()?;
    if !status.success() {
        return Err(format!("snug failed: {status}").into());
    }
    Ok(())
}

fn run_fpe(input: File, output: File) -> Result<()> {
    let ff1 = FF1::<Aes128>::new(&KEY.to_be_bytes(), 10)?;
    let mut output = BufWriter::new(output);
    for line in BufReader::new(input).lines() {
        let digits: Vec<u16> = line?.bytes().map(|c| u16::from(c - b'0')).collect();
        let sealed = Vec::from(ff1.encrypt(&[], &FlexibleNumeralString::from(digits))?);
        let text: Vec<u8> = sealed.iter().map(|&digit| b'0' + digit as u8).collect();
        output.write_all(&text)?;
        output.write_all(b"\n")?;
    }
    Ok(output.flush()?)
}

/// Feeds `snug` the input once more, and reads its peak resident size while it waits for more.
/// What `wait4` reports after an exit would include this process's memory from before `exec`.
fn peak_bytes(input: &Path) -> Result<f64> {
    let input = fs::read(input)?;
    let mut output = vec![0; input.len()];
    let mut child = snug()
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut stdin = child.stdin.take().ok_or("no pipe to snug")?;
    let mut stdout = child.stdout.take().ok_or("no pipe from snug")?;
    let reader = thread::spawn(move || stdout.read_exact(&mut output));
    stdin.write_all(&input)?;
    reader.join().map_err(|_| "the reader panicked")??;

    let status = fs::read_to_string(format!("/proc/{}/status", child.id()))?;
    drop(stdin);
    child.wait()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kib = peak.ok_or("no VmHWM")?.trim_end_matches("kB").trim();
    Ok(kib.parse::<f64>()? * 1024.0)
}
