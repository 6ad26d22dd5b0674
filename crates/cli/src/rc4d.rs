//! RC4D, which takes bytes and a key and nothing else.

use std::ops::Range;

use fpe_core::MAX_LEN;
use rc4d::{Key, Precomputed, Rc4d};

use crate::args::Options;
use crate::cipher::Direction;
use crate::converter::{BadValue, Converter, each_value};
use crate::failure::Failure;
use crate::format::{Format, HexBytes};
use crate::key;

/// RC4D with its key and direction.
pub struct KeyedRc4d {
    cipher: Rc4d<Precomputed>,
    direction: Direction,
}

impl KeyedRc4d {
    /// Refuses every option that would have no effect.
    pub fn new(direction: Direction, options: &Options) -> Result<Self, Failure> {
        check(options).map_err(Failure::Usage)?;
        let table = key::load_as(
            options.cipher.key_file.as_deref(),
            "an even number from 2 to 512 (1 to 256 bytes) for RC4D",
            |bytes| Key::new(bytes).ok().map(Precomputed::new),
        )?;
        let cipher = Rc4d::new(table);
        Ok(Self { cipher, direction })
    }

    /// Encrypts or decrypts one message. The cipher has no limit, but memory has.
    pub fn apply(&mut self, mut message: Vec<u8>) -> Result<Vec<u8>, String> {
        if message.len() > MAX_LEN {
            return Err(self.too_long());
        }
        match self.direction {
            Direction::Encrypt => self.cipher.encrypt(&mut message),
            Direction::Decrypt => self.cipher.decrypt(&mut message),
        }
        Ok(message)
    }
}

fn check(Options { cipher, format, .. }: &Options) -> Result<(), String> {
    let mut given = format.given();
    given.retain(|name| !["--hex", "--raw"].contains(name));
    given.extend(cipher.tweak.as_ref().map(|_| "--tweak"));
    given.extend(cipher.tweak_text.as_ref().map(|_| "--tweak-text"));
    given.extend(cipher.small_domain.then_some("--small-domain"));
    if let Some(name) = given.first() {
        return Err(format!(
            "{name} cannot be used with RC4D, which takes only a key, and --hex or --raw"
        ));
    }
    if !(format.hex || format.raw) {
        return Err("RC4D needs --hex or --raw: it encrypts bytes, and has no alphabets".into());
    }
    format.check()
}

impl Converter for KeyedRc4d {
    fn convert(
        &mut self,
        text: &[u8],
        spans: &[Range<usize>],
        output: &mut Vec<u8>,
    ) -> Result<(), BadValue> {
        each_value(text, spans, output, |value, output| {
            let mut message = Vec::new();
            (HexBytes.read(value, &mut message)).map_err(|bad| bad.to_string())?;
            HexBytes.write(value, &self.apply(message)?, output);
            Ok(())
        })
    }

    fn may_write(&self, character: char) -> bool {
        HexBytes.uses(character)
    }

    fn too_long(&self) -> String {
        format!("too long: a value may have at most {MAX_LEN} bytes")
    }
}
