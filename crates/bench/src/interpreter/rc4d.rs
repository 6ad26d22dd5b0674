//! RC4D's requests. Its keys are too long for a header, so they travel at the start of the message
//! and must come back unchanged. The tweak is an [`Rc4dSetup`].

use rc4d::{Key, Precomputed, Rc4d, Schedule, Stored};

use super::request::Header;
use super::route::RC4D_LEN;
use super::{Direction, reply};
use crate::Harness;

/// The [`Schedule`] of the first key. A second key is always a [`Key`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rc4dVariant {
    /// [`Key`].
    AnyKey,
    /// `[u8; 16]`.
    OwnedKey,
    /// `&[u8; 16]`.
    BorrowedKey,
    /// [`Precomputed`].
    Precomputed,
    /// `&mut Precomputed`.
    BorrowedTable,
    /// [`Stored`], in the harness's [store](Harness::store).
    Stored,
}

impl Rc4dVariant {
    /// Every variant, in order.
    pub const ALL: [Self; 6] = [
        Self::AnyKey,
        Self::OwnedKey,
        Self::BorrowedKey,
        Self::Precomputed,
        Self::BorrowedTable,
        Self::Stored,
    ];

    /// Whether it takes a first key of this length.
    #[must_use]
    pub fn takes(self, key_len: usize) -> bool {
        key_len == 16 || !matches!(self, Self::OwnedKey | Self::BorrowedKey)
    }
}

/// All of an RC4D request but its keys and text.
#[derive(Clone, Copy, Debug)]
pub struct Rc4dSetup {
    /// How the first key is held.
    pub variant: Rc4dVariant,
    /// The IV.
    pub iv: u8,
    /// The lengths of the keys. The second is 0 if both passes use the first key.
    pub key_lens: [u16; 2],
}

impl Rc4dSetup {
    /// As a request's tweak.
    #[must_use]
    pub fn to_tweak(self) -> [u8; 6] {
        let [[a, b], [c, d]] = self.key_lens.map(u16::to_be_bytes);
        [self.variant as u8, self.iv, a, b, c, d]
    }

    fn from_tweak(tweak: &[u8]) -> Option<Self> {
        let &[variant, iv, a, b, c, d] = tweak.first_chunk()?;
        Some(Self {
            variant: *Rc4dVariant::ALL.get(usize::from(variant))?,
            iv,
            key_lens: [u16::from_be_bytes([a, b]), u16::from_be_bytes([c, d])],
        })
    }
}

#[inline(never)]
pub fn answer(harness: &mut impl Harness, header: &Header) -> Option<()> {
    let setup = Rc4dSetup::from_tweak(header.tweak())?;
    let mut buffer = [0; RC4D_LEN];
    let message = buffer.get_mut(..header.len)?;
    harness.read_all(message);
    let (first, rest) = message.split_at_mut_checked(setup.key_lens[0].into())?;
    let (second, text) = rest.split_at_mut_checked(setup.key_lens[1].into())?;
    let (first, key) = (&*first, Key::new(first).ok()?);
    let call = &mut Call {
        harness,
        direction: header.direction,
        iv: setup.iv,
        second: Key::new(second).ok(),
        text,
    };
    match setup.variant {
        Rc4dVariant::AnyKey => call.under(|_| Some(key)),
        Rc4dVariant::OwnedKey => call.under(|_| <[u8; 16]>::try_from(first).ok()),
        Rc4dVariant::BorrowedKey => call.under(|_| <&[u8; 16]>::try_from(first).ok()),
        Rc4dVariant::Precomputed => call.under(|_| Some(Precomputed::new(key))),
        Rc4dVariant::BorrowedTable => call.under_borrowed_table(key),
        Rc4dVariant::Stored => call.under(|harness| stored(harness, key)),
    }?;
    reply(harness, message);
    Some(())
}

/// Out of line, so that its tables are off the stack before the cipher runs.
#[inline(never)]
pub fn stored<H: Harness>(harness: &mut H, key: Key<'_>) -> Option<impl Schedule + use<H>> {
    Stored::new(harness.store(Precomputed::new(key).table())).ok()
}

struct Call<'a, H> {
    harness: &'a mut H,
    direction: Direction,
    iv: u8,
    second: Option<Key<'a>>,
    text: &'a mut [u8],
}

impl<H: Harness> Call<'_, H> {
    #[inline(never)]
    fn under_borrowed_table(&mut self, key: Key<'_>) -> Option<()> {
        let table = &mut Precomputed::new(key);
        self.under(|_| Some(table))
    }

    /// Out of line, so that only one variant's tables are on the stack.
    #[inline(never)]
    fn under<S: Schedule>(&mut self, schedule: impl FnOnce(&mut H) -> Option<S>) -> Option<()> {
        // A round trip comes first, so that a table which is not put back spoils the answer.
        macro_rules! run {
            ($cipher:expr) => {{
                let cipher = &mut $cipher;
                cipher.encrypt(self.text);
                cipher.decrypt(self.text);
                self.harness.measure(|| match self.direction {
                    Direction::Encrypt => cipher.encrypt(self.text),
                    Direction::Decrypt => cipher.decrypt(self.text),
                });
            }};
        }
        let mut cipher = Rc4d::new(schedule(self.harness)?).with_iv(self.iv);
        match self.second {
            None => run!(cipher),
            Some(second) => run!(cipher.with_second_key(second)),
        }
        Some(())
    }
}
