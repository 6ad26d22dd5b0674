//! Each format beside bare FF1 on 16 digits. The tests check their answers.

mod support;

use std::hint::black_box;

use aes::Aes128Enc;
use fpe_core::{Ff1, Floor};
use fpe_format::{Alphabet, Dates, Error, Format, Frame, Integers, Luhn, ModbusCrc, Pattern, Text};
use support::{Runner, encrypt_unprepared, message, name};

const TWEAK: &[u8] = b"node";
const VALUES: usize = 256;
const VALID: &str = "the workload is valid";

type Cipher = Ff1<Aes128Enc>;

/// Goes through many values, so that a cycle walk's time is an average.
fn time(
    runner: &mut Runner,
    name: &'static str,
    ff1: &Cipher,
    format: &impl Format<Cipher>,
    value: &str,
) -> &'static str {
    let mut output = [0; 64];
    let mut values = vec![value.to_owned()];
    for index in 1..VALUES {
        let next = format.encrypt(ff1, TWEAK, &values[index - 1], &mut output);
        values.push(next.expect(VALID).to_owned());
    }
    runner.time(name, VALUES, || {
        for value in &values {
            let result = black_box(format).encrypt(ff1, black_box(TWEAK), value, &mut output);
            black_box(result.expect(VALID));
        }
    });
    name
}

fn main() -> Result<(), Error> {
    let runner = &mut Runner::from_args();
    let ff1 = &Cipher::from_key(b"a benchmark key!")?.with_floor(Floor::Hundred);

    let (bare, mut digits) = (name("ff1-aes128", "encrypt", 10, 16), message(10, 16));
    runner.time(&bare, 1, || {
        encrypt_unprepared(ff1, 10, TWEAK, black_box(&mut digits)).expect(VALID)
    });

    let (text, card) = (Text::new(&Alphabet::DIGITS), "4111-1111-1111-1111");
    let days = Dates::new("1900-01-01", "1999-12-31")?;
    let mut names = vec![
        time(runner, "format/text", ff1, &text, card),
        time(runner, "format/kept-suffix", ff1, &text.keep(0, 4), card),
        time(runner, "format/luhn", ff1, &Luhn::new().keep(0, 4), card),
        time(
            runner,
            "format/pattern",
            ff1,
            &Pattern::new("[A-Z]{2}[0-9]{6}")?,
            "AB123456",
        ),
        time(
            runner,
            "format/integer",
            ff1,
            &Integers::new(0..=999_999_999)?,
            "41",
        ),
        time(runner, "format/date", ff1, &days, "1984-02-29"),
    ];

    let requests = Frame::new(&[0, 0, 0xFF, 0xFF, 0xFF, 0xFF, 0, 0]).with_checksum(ModbusCrc);
    let mut frame = [0x11, 0x03, 0x00, 0x6B, 0x00, 0x03, 0x76, 0x87];
    let modbus = "format/modbus";
    runner.time(modbus, 1, || {
        requests
            .encrypt(ff1, black_box(TWEAK), black_box(&mut frame))
            .expect(VALID)
    });
    names.push(modbus);

    runner.finish();
    for name in names {
        runner.print_ratio(name, &bare);
    }
    Ok(())
}
