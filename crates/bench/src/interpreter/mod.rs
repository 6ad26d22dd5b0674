//! Runs cases that arrive as bytes, so that one small firmware can answer thousands.
//!
//! The host [encodes](Request::encode) requests, the target [serves](serve) them, and the host
//! compares each [reply](Request::encode_reply) with the known answer.

mod any_aes;
mod request;
mod route;

use cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit, consts::U16};
use fpe_core::{Bits, Bytes, Domain, Error, Ff1, Floor, Mode, Numerals, numerals};
use snug_primitives::aes::{Aes128, Aes128Enc, Aes192, Aes192Enc, Aes256, Aes256Enc};

use self::any_aes::AnyAes;
use self::request::{DONE, Header, REFUSED, Wire};
pub use self::request::{Direction, Request};
pub use self::route::Route;
use self::route::{BATCH, BATCH_LEN, BYTES_LEN, LONG, NARROW_LEN, SHORT, WIDE_LEN};
use crate::Harness;

/// The `ROUTES` of a firmware with room for them all.
pub const ALL_ROUTES: u32 = u32::MAX;

/// Reads one request and writes its reply, measuring the call alone.
///
/// `ROUTES` is the union of the [`Route::bit`]s to link. Any other route is refused, as is a
/// request that does not [fit](Request::fits); what follows a refusal means nothing.
pub fn serve<const ROUTES: u32>(harness: &mut impl Harness) {
    let mut header = Header::EMPTY;
    let served = (header.read(harness)).and_then(|()| dispatch::<ROUTES>(harness, &header));
    if served.is_none() {
        harness.write(REFUSED);
    }
}

/// Whether a request takes this route, in a form that lets the linker drop the other routes.
macro_rules! takes {
    ($header:ident, $route:ident) => {
        const { ROUTES & Route::$route.bit() != 0 }
        &&$header.route == Route::$route as u8
    };
}

fn dispatch<const ROUTES: u32>(harness: &mut impl Harness, header: &Header) -> Option<()> {
    if takes!(header, Aes) {
        return match header.key().len() {
            16 => block::<Aes128>(harness, header),
            24 => block::<Aes192>(harness, header),
            _ => block::<Aes256>(harness, header),
        };
    }
    if const { ROUTES & !Route::Aes.bit() == 0 } {
        return None;
    }
    match header.key().len() {
        16 => ff1::<ROUTES, Aes128Enc>(harness, header, |aes| AnyAes::Aes128(aes)),
        24 => ff1::<ROUTES, Aes192Enc>(harness, header, |aes| AnyAes::Aes192(aes)),
        _ => ff1::<ROUTES, Aes256Enc>(harness, header, |aes| AnyAes::Aes256(aes)),
    }
}

#[inline(never)]
fn block<C>(harness: &mut impl Harness, header: &Header) -> Option<()>
where
    C: KeyInit + BlockCipherEncrypt<BlockSize = U16> + BlockCipherDecrypt,
{
    let mut block = [0; 16];
    harness.read_all(&mut block);
    let mut keyed = false;
    // The key schedule is inside, so that its cycles too are shown not to depend on the key.
    harness.measure(|| {
        let Ok(cipher) = &C::new_from_slice(header.key()) else {
            return;
        };
        keyed = true;
        match header.direction {
            Direction::Encrypt => cipher.encrypt_block((&mut block).into()),
            Direction::Decrypt => cipher.decrypt_block((&mut block).into()),
        }
    });
    keyed.then(|| reply(harness, &block))
}

#[inline(never)]
fn ff1<const ROUTES: u32, C: KeyInit>(
    harness: &mut impl Harness,
    header: &Header,
    erase: impl Fn(&C) -> AnyAes<'_>,
) -> Option<()> {
    let cipher = C::new(header.key().try_into().ok()?);
    // The floor changes no answer, and older files hold small domains.
    let ff1 = Ff1::new(erase(&cipher)).with_floor(Floor::Hundred);
    through_domain::<ROUTES>(harness, header, &ff1)
}

#[inline(never)]
fn through_domain<const ROUTES: u32>(
    harness: &mut impl Harness,
    header: &Header,
    mode: &impl Mode,
) -> Option<()> {
    let (radix, len) = (header.radix, header.len);
    let mut call = Call {
        harness,
        header,
        mode,
    };
    if takes!(header, ShortU8) {
        call.single::<u8, NARROW_LEN>(Numerals::<SHORT>::new(radix, len).as_ref().ok()?, len)
    } else if takes!(header, ShortU16) {
        call.single::<u16, WIDE_LEN>(Numerals::<SHORT>::new(radix, len).as_ref().ok()?, len)
    } else if takes!(header, U8) {
        call.single::<u8, NARROW_LEN>(Numerals::<LONG>::new(radix, len).as_ref().ok()?, len)
    } else if takes!(header, U16) {
        call.single::<u16, WIDE_LEN>(Numerals::<LONG>::new(radix, len).as_ref().ok()?, len)
    } else if takes!(header, Constant) {
        match (radix, len) {
            (10, 19) => call.single::<u8, 19>(&numerals!(10, 19), len),
            (10, 30) => call.single::<u8, 30>(&numerals!(10, 30), len),
            _ => None,
        }
    } else if takes!(header, LongConstant) {
        call.single::<u8, 60>(&numerals!(10, 60), len)
    } else if takes!(header, Bytes) {
        call.single::<u8, BYTES_LEN>(&Bytes::new(len).ok()?, len)
    } else if takes!(header, Bits) {
        call.single::<u8, BYTES_LEN>(&Bits::new(len).ok()?, len.div_ceil(8))
    } else if takes!(header, Batch) {
        call.batch(Numerals::<BATCH>::new(radix, len).as_ref().ok()?)
    } else {
        None
    }
}

struct Call<'a, H, M> {
    harness: &'a mut H,
    header: &'a Header,
    mode: &'a M,
}

impl<H: Harness, M: Mode> Call<'_, H, M> {
    #[inline(never)]
    fn single<T: Wire, const ROOM: usize>(
        &mut self,
        domain: &impl Domain<T>,
        len: usize,
    ) -> Option<()> {
        let mut buffer = [T::default(); ROOM];
        let message = buffer.get_mut(..len)?;
        message.fill_with(|| T::read(self.harness));
        let (mode, tweak) = (self.mode, self.header.tweak());
        self.measure(|direction| match direction {
            Direction::Encrypt => mode.encrypt(domain, tweak, message),
            Direction::Decrypt => mode.decrypt(domain, tweak, message),
        })?;
        reply(self.harness, message);
        Some(())
    }

    /// Sends the message first and last of three. Its neighbour differs in content and tweak.
    #[inline(never)]
    fn batch(&mut self, domain: &Numerals<BATCH>) -> Option<()> {
        let len = self.header.len;
        let mut buffer = [0_u8; 3 * BATCH_LEN];
        let messages = buffer.get_mut(..len.checked_mul(3)?)?;
        self.harness.read_all(&mut messages[..len]);
        messages.copy_within(..len, 2 * len);
        let (mode, tweak) = (self.mode, self.header.tweak());
        let tweaks = [tweak, b"neighbour", tweak];
        self.measure(|direction| match direction {
            Direction::Encrypt => mode.encrypt_batch(domain, &tweaks, messages),
            Direction::Decrypt => mode.decrypt_batch(domain, &tweaks, messages),
        })?;
        let (first, last) = (&messages[..len], &messages[2 * len..]);
        (first == last).then(|| reply(self.harness, last))
    }

    #[inline(always)]
    fn measure(&mut self, mut call: impl FnMut(Direction) -> Result<(), Error>) -> Option<()> {
        let (direction, mut done) = (self.header.direction, false);
        self.harness.measure(|| done = call(direction).is_ok());
        done.then_some(())
    }
}

fn reply<T: Wire>(harness: &mut impl Harness, message: &[T]) {
    harness.write(DONE);
    message.iter().for_each(|element| element.write(harness));
}
