//! Makes the EEPROM image that `Stored` reads: a key in hex goes in, and 256 bytes come out.
//!
//!     cargo run --package rc4d --example table < rc4d.key > table.bin

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use rc4d::{Key, Precomputed};

fn main() -> ExitCode {
    if let Err(error) = write_table() {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn write_table() -> Result<(), Box<dyn Error>> {
    let text = io::read_to_string(io::stdin())?;
    let key = from_hex(text.trim()).ok_or("the key must be pairs of hex digits")?;
    let mut image = io::stdout();
    image.write_all(Precomputed::new(Key::new(&key)?).table())?;
    Ok(image.flush()?)
}

fn from_hex(text: &str) -> Option<Vec<u8>> {
    let digit = |place| char::from(*text.as_bytes().get(place)?).to_digit(16);
    let byte = |place| Some((digit(place)? << 4 | digit(place + 1)?) as u8);
    (0..text.len()).step_by(2).map(byte).collect()
}
