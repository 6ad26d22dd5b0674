//! Every way into the library behind one signature. The conformance runner uses this file too.

#[cfg(feature = "alloc")]
use fpe_core::BoxedNumerals;
use fpe_core::{Bits, Bytes, Domain, Error, MAX_LEN, Mode, Numerals, Prepared, Radix, capacity};

/// The length that is promised with no heap, at any radix.
pub const HEAPLESS_LEN: usize = 1536;

/// Room for [`HEAPLESS_LEN`] numerals of any radix.
type RoomyNumerals = Numerals<{ capacity(65_535, HEAPLESS_LEN) + capacity(65_536, HEAPLESS_LEN) }>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Encrypt,
    Decrypt,
}

/// The type that holds a numeral.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Width {
    U8,
    U16,
}

/// A domain type, with the numeral type that it is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Path {
    Radix(Width),
    Numerals(Width),
    #[cfg(feature = "alloc")]
    Boxed(Width),
    Bytes,
    Bits,
}

/// The tweaks of a call, which also say what kind of call it is.
#[derive(Clone, Copy, Debug)]
pub enum Call<'a> {
    Single(&'a [u8]),
    Batch(&'a [&'a [u8]]),
}

/// All that a call needs besides the mode and the messages.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    pub direction: Direction,
    pub radix: u32,
    /// Numerals in one message.
    pub len: usize,
    pub call: Call<'a>,
}

impl Path {
    const ALL: &[Self] = &[
        Self::Radix(Width::U8),
        Self::Radix(Width::U16),
        Self::Numerals(Width::U8),
        Self::Numerals(Width::U16),
        #[cfg(feature = "alloc")]
        Self::Boxed(Width::U8),
        #[cfg(feature = "alloc")]
        Self::Boxed(Width::U16),
        Self::Bytes,
        Self::Bits,
    ];

    /// The paths that must take `len` numerals of `radix`.
    pub fn all_for(radix: u32, len: usize) -> impl Iterator<Item = Self> {
        let holds = move |width| width == Width::U16 || radix <= 256;
        Self::ALL.iter().copied().filter(move |&path| match path {
            Self::Radix(width) => holds(width) && len <= Radix::MAX_LEN,
            Self::Numerals(width) => holds(width) && len <= HEAPLESS_LEN,
            #[cfg(feature = "alloc")]
            Self::Boxed(width) => holds(width) && len <= MAX_LEN,
            Self::Bytes => radix == 256 && len <= MAX_LEN,
            Self::Bits => radix == 2 && len <= MAX_LEN,
        })
    }

    pub fn takes_batches(self) -> bool {
        !matches!(self, Self::Radix(_))
    }

    /// Makes the call. `numerals` receives what the library left in its buffer, even on an error.
    pub fn run(
        self,
        mode: &impl Mode,
        request: Request,
        numerals: &mut [u16],
    ) -> Result<(), Error> {
        let Request { radix, len, .. } = request;
        match self {
            Self::Radix(width) => {
                let domain = Radix::new(radix)?;
                match width {
                    Width::U8 => as_u8(numerals, |bytes| request.single(mode, &domain, bytes)),
                    Width::U16 => request.single(mode, &domain, numerals),
                }
            }
            Self::Numerals(width) => {
                request.at_width(width, mode, &RoomyNumerals::new(radix, len)?, numerals)
            }
            #[cfg(feature = "alloc")]
            Self::Boxed(width) => {
                request.at_width(width, mode, &BoxedNumerals::new(radix, len)?, numerals)
            }
            Self::Bytes => {
                let domain = Bytes::new(len)?;
                as_u8(numerals, |bytes| request.prepared(mode, &domain, bytes))
            }
            Self::Bits => {
                let domain = Bits::new(len)?;
                as_bits(numerals, len, |bytes| {
                    request.prepared(mode, &domain, bytes)
                })
            }
        }
    }
}

impl Request<'_> {
    fn at_width(
        self,
        width: Width,
        mode: &impl Mode,
        domain: &(impl Prepared<u8> + Prepared<u16>),
        numerals: &mut [u16],
    ) -> Result<(), Error> {
        match width {
            Width::U8 => as_u8(numerals, |bytes| self.prepared(mode, domain, bytes)),
            Width::U16 => self.prepared(mode, domain, numerals),
        }
    }

    fn prepared<T>(
        self,
        mode: &impl Mode,
        domain: &impl Prepared<T>,
        buffer: &mut [T],
    ) -> Result<(), Error> {
        match (self.call, self.direction) {
            (Call::Single(_), _) => self.single(mode, domain, buffer),
            (Call::Batch(tweaks), Direction::Encrypt) => mode.encrypt_batch(domain, tweaks, buffer),
            (Call::Batch(tweaks), Direction::Decrypt) => mode.decrypt_batch(domain, tweaks, buffer),
        }
    }

    fn single<T>(
        self,
        mode: &impl Mode,
        domain: &impl Domain<T>,
        buffer: &mut [T],
    ) -> Result<(), Error> {
        match (self.call, self.direction) {
            (Call::Single(tweak), Direction::Encrypt) => mode.encrypt(domain, tweak, buffer),
            (Call::Single(tweak), Direction::Decrypt) => mode.decrypt(domain, tweak, buffer),
            (Call::Batch(_), _) => panic!("only a prepared domain takes a batch"),
        }
    }
}

fn as_u8<R>(numerals: &mut [u16], call: impl FnOnce(&mut [u8]) -> R) -> R {
    let narrow = |&numeral| u8::try_from(numeral).expect("a numeral below 256");
    let mut bytes: Vec<u8> = numerals.iter().map(narrow).collect();
    let result = call(&mut bytes);
    for (numeral, byte) in numerals.iter_mut().zip(bytes) {
        *numeral = byte.into();
    }
    result
}

/// Packs each message of `len` bits. Spare bits are ones, so that reading them spoils the answer.
fn as_bits<R>(bits: &mut [u16], len: usize, call: impl FnOnce(&mut [u8]) -> R) -> R {
    let pack =
        |eight: &[u16]| (0..8).fold(0, |byte, i| byte << 1 | u8::from(eight.get(i) != Some(&0)));
    let eights = bits.chunks(len).flat_map(|message| message.chunks(8));
    let mut bytes: Vec<u8> = eights.map(pack).collect();
    let result = call(&mut bytes);
    let eights = bits
        .chunks_mut(len)
        .flat_map(|message| message.chunks_mut(8));
    for (eight, byte) in eights.zip(bytes) {
        for (i, bit) in eight.iter_mut().enumerate() {
            *bit = u16::from(byte >> (7 - i) & 1);
        }
    }
    result
}
