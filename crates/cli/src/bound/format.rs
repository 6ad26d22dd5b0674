//! `fpe_format`'s bound formats as one type, over one type of cipher, so that FF1 is compiled once.

use clap::ValueEnum;
use fpe_core::Ff1;
use fpe_format::{
    Alphabet, Checksum, Dates, Error, Format, Frame, Integers, Luhn, ModbusCrc, ModeSParity,
    NoChecksum, Partial, Pattern,
};

use crate::cipher::{AnyAes, Direction};

/// The longest integer: 39 digits and a sign.
const INTEGER_BYTES: usize = 40;

/// A format that binds itself into the tweak.
pub struct BoundFormat {
    /// The option that chose it.
    pub option: &'static str,
    pub kind: Kind,
    /// A valid value, if they are all of one domain, whose size can then be checked at the start.
    pub sample: Option<String>,
}

pub enum Kind {
    Text(TextKind),
    Frame(Frame<'static, FrameChecksum>),
}

pub enum TextKind {
    Partial(Partial<'static>, &'static Alphabet<'static>),
    Luhn(Luhn),
    Pattern(Pattern<'static>),
    Signed(Integers<i128>),
    Unsigned(Integers<u128>),
    Dates(Dates),
}

impl Kind {
    pub fn may_write(&self, character: char) -> bool {
        match self {
            Self::Frame(_) => character.is_ascii_hexdigit(),
            Self::Text(TextKind::Partial(_, alphabet)) => {
                alphabet.characters().any(|own| own == character)
            }
            Self::Text(TextKind::Pattern(pattern)) => pattern.admits(character),
            Self::Text(TextKind::Luhn(_) | TextKind::Unsigned(_)) => character.is_ascii_digit(),
            Self::Text(TextKind::Signed(_) | TextKind::Dates(_)) => {
                character.is_ascii_digit() || character == '-'
            }
        }
    }
}

/// FF1 with its tweak and direction.
pub struct BoundCipher {
    pub ff1: Ff1<AnyAes>,
    pub tweak: Vec<u8>,
    pub direction: Direction,
}

impl BoundCipher {
    /// Appends the converted `value`. After an error, what it appended is meaningless.
    pub fn text(&self, kind: &TextKind, value: &str, output: &mut Vec<u8>) -> Result<(), Error> {
        let start = output.len();
        let most = (value.len() * char::MAX.len_utf8()).max(INTEGER_BYTES);
        output.resize(start + most, 0);
        let room = &mut output[start..];
        let len = match kind {
            TextKind::Partial(format, _) => self.apply(format, value, room),
            TextKind::Luhn(format) => self.apply(format, value, room),
            TextKind::Pattern(format) => self.apply(format, value, room),
            TextKind::Signed(format) => self.apply(format, value, room),
            TextKind::Unsigned(format) => self.apply(format, value, room),
            TextKind::Dates(format) => self.apply(format, value, room),
        }?;
        output.truncate(start + len);
        Ok(())
    }

    pub fn frame(&self, format: &Frame<FrameChecksum>, frame: &mut [u8]) -> Result<(), Error> {
        match self.direction {
            Direction::Encrypt => format.encrypt(&self.ff1, &self.tweak, frame),
            Direction::Decrypt => format.decrypt(&self.ff1, &self.tweak, frame),
        }
    }

    fn apply(
        &self,
        format: &impl Format<Ff1<AnyAes>>,
        value: &str,
        room: &mut [u8],
    ) -> Result<usize, Error> {
        match self.direction {
            Direction::Encrypt => format.encrypt(&self.ff1, &self.tweak, value, room),
            Direction::Decrypt => format.decrypt(&self.ff1, &self.tweak, value, room),
        }
        .map(str::len)
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ChecksumName {
    Modbus,
    ModeS,
}

/// A checksum, or none, chosen at run time.
pub struct FrameChecksum(&'static dyn Checksum);

impl FrameChecksum {
    pub fn new(name: Option<ChecksumName>) -> Self {
        Self(match name {
            None => &NoChecksum,
            Some(ChecksumName::Modbus) => &ModbusCrc,
            Some(ChecksumName::ModeS) => &ModeSParity,
        })
    }
}

impl Checksum for FrameChecksum {
    fn bits(&self, index: usize, len: usize) -> u8 {
        self.0.bits(index, len)
    }

    fn is_valid(&self, frame: &[u8]) -> bool {
        self.0.is_valid(frame)
    }

    fn update(&self, frame: &mut [u8]) {
        self.0.update(frame);
    }
}
