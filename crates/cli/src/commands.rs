//! What each command does. Options are checked before any input is read or output begun.

use std::ffi::OsString;

use fpe_core::{Bytes, Floor, MAX_LEN, MasterKey};

use crate::args::{CipherOptions, DeriveOptions, Options};
use crate::batch::Converter;
use crate::cipher::{AnyAes, Cipher, Direction};
use crate::failure::Failure;
use crate::format::{Alphabet, AsciiText, Format, HexBytes, UnicodeText};
use crate::hex::{self, HexError};
use crate::key::{self, KeyBits};
use crate::lines;
use crate::replacement::Access;
use crate::streams::{Input, Output, is_same_file};

/// `snug keygen`.
pub fn keygen(bits: KeyBits) -> Result<(), Failure> {
    print_key(&key::generate(bits)?)
}

/// `snug derive-key`.
pub fn derive_key(options: &DeriveOptions) -> Result<(), Failure> {
    let identity = text_or_hex(
        options.identity.identity.as_deref(),
        options.identity.identity_hex.as_deref(),
        ["--identity", "--identity-hex"],
    )?;
    // An unset shell variable would otherwise give a whole fleet one key.
    if identity.is_empty() {
        return Err(Failure::Usage("the identity is empty".into()));
    }
    let master = key::load(options.key_file.as_deref())?;
    let mut key = vec![0; options.bits as usize / 8];
    MasterKey::new(AnyAes::new(master))
        .derive(&identity, &mut key)
        .map_err(|error| Failure::Usage(error.to_string()))?;
    print_key(&key)
}

fn print_key(key: &[u8]) -> Result<(), Failure> {
    let mut line = Vec::new();
    hex::encode(key, &mut line);
    line.push(b'\n');
    Output::stdout().write(&line)
}

/// `snug encrypt` and `snug decrypt`.
pub fn convert(direction: Direction, options: &Options) -> Result<(), Failure> {
    if let (Some(key_file), Some(output)) = (&options.cipher.key_file, &options.output)
        && is_same_file(key_file, output)
    {
        return Err(Failure::Usage("--output would replace the key file".into()));
    }
    let job = Job {
        cipher: cipher(direction, &options.cipher)?,
        options,
        access: match direction {
            Direction::Encrypt => Access::Anyone,
            Direction::Decrypt => Access::Owner,
        },
    };
    if options.format.raw {
        return job.raw();
    }
    if options.format.hex {
        return job.text(HexBytes);
    }
    let alphabet = match &options.format.chars {
        Some(chars) => Alphabet::new(chars)
            .map_err(|cause| Failure::Usage(format!("the alphabet in --chars {cause}")))?,
        None => Alphabet::named(options.format.alphabet),
    };
    match AsciiText::new(&alphabet) {
        Some(format) => job.text(format),
        None => job.text(UnicodeText::new(alphabet)),
    }
}

fn cipher(direction: Direction, options: &CipherOptions) -> Result<Cipher, Failure> {
    let tweak = text_or_hex(
        options.tweak_text.as_deref(),
        options.tweak.as_deref(),
        ["--tweak-text", "--tweak"],
    )?;
    let key = key::load(options.key_file.as_deref())?;
    let floor = if options.small_domain {
        Floor::Hundred
    } else {
        Floor::Million
    };
    Ok(Cipher::new(options.cipher, key, tweak, floor, direction))
}

/// The bytes of `text`, or those that `digits` spell. `names` are their options, in that order.
fn text_or_hex(
    text: Option<&str>,
    digits: Option<&str>,
    names: [&str; 2],
) -> Result<Vec<u8>, Failure> {
    let Some(digits) = digits else {
        return Ok(text.unwrap_or_default().into());
    };
    let mut bytes = Vec::new();
    let cause = match hex::decode(digits.as_bytes(), &mut bytes) {
        Ok(()) => return Ok(bytes),
        Err(HexError::OddLength) => "an odd number of hex digits".into(),
        Err(HexError::NotADigit { offset }) => format!("character {} is no hex digit", offset + 1),
    };
    let [text_option, hex_option] = names;
    Err(Failure::Usage(format!(
        "{hex_option}: {cause}; for text, use {text_option}"
    )))
}

/// One run of `encrypt` or `decrypt`.
struct Job<'a> {
    cipher: Cipher,
    options: &'a Options,
    access: Access,
}

impl Job<'_> {
    /// Converts the whole input as one message of bytes.
    fn raw(self) -> Result<(), Failure> {
        self.cipher.check(256)?;
        let input = Input::open(self.options.input.as_deref())?;
        let mut output = Output::open(self.options.output.as_deref(), self.access)?;
        let mut message = input.read_up_to(MAX_LEN + 1)?;
        Bytes::new(message.len())
            .and_then(|domain| self.cipher.apply(&domain, &mut message))
            .map_err(|error| {
                let cause = self.cipher.explain(error, 256, "bytes");
                Failure::Data(format!("the input is {cause}"))
            })?;
        output.write(&message)?;
        output.finish()
    }

    /// Converts the arguments, or with none the lines of the input.
    fn text(self, format: impl Format) -> Result<(), Failure> {
        self.cipher.check(format.radix())?;
        let Options { values, input, .. } = self.options;
        let input = values.is_empty().then(|| Input::open(input.as_deref()));
        let input = input.transpose()?;
        let mut output = Output::open(self.options.output.as_deref(), self.access)?;
        let mut converter = Converter::new(self.cipher, format);
        // The input is closed before the output replaces it, which Windows may insist on.
        match input {
            Some(mut input) => lines::convert(&mut converter, &mut input, &mut output)?,
            None => convert_arguments(&mut converter, values, &mut output)?,
        }
        output.finish()
    }
}

/// Writes a line for each of `values`.
fn convert_arguments(
    converter: &mut Converter<impl Format>,
    values: &[OsString],
    output: &mut Output,
) -> Result<(), Failure> {
    let (mut text, mut spans, mut converted) = (Vec::new(), Vec::new(), Vec::new());
    for value in values {
        let start = text.len();
        text.extend_from_slice(value.as_encoded_bytes());
        spans.push(start..text.len());
        text.push(b'\n');
    }
    let outcome = converter.convert(&text, spans.into_iter(), &mut converted);
    output.write(&converted)?;
    outcome.map_err(|bad| Failure::Data(format!("value {}: {}", bad.index + 1, bad.cause)))
}
