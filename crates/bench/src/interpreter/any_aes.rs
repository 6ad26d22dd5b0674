//! One type for all three key sizes, so that a firmware holds one copy of a mode and not three.

use cipher::consts::{U1, U16, U32};
use cipher::{
    Block, BlockCipherEncBackend, BlockCipherEncClosure, BlockCipherEncrypt, BlockSizeUser, InOut,
    KeyInit, KeySizeUser, ParBlocksSizeUser,
};
use snug_primitives::aes::{Aes128Enc, Aes192Enc, Aes256Enc};

/// Room for a key schedule, which stays in one place: the stack could not hold a moved copy.
pub enum Schedule {
    Empty,
    Aes128(Aes128Enc),
    Aes192(Aes192Enc),
    Aes256(Aes256Enc),
}

impl Schedule {
    /// A key of no AES size leaves it empty, which gives wrong answers.
    #[inline(never)]
    pub fn fill(&mut self, key: &[u8]) -> AnyAes<'_> {
        if let Ok(key) = key.try_into() {
            *self = Self::Aes128(Aes128Enc::new(key));
        } else if let Ok(key) = key.try_into() {
            *self = Self::Aes192(Aes192Enc::new(key));
        } else if let Ok(key) = key.try_into() {
            *self = Self::Aes256(Aes256Enc::new(key));
        }
        AnyAes(self)
    }
}

pub struct AnyAes<'a>(&'a Schedule);

/// The largest, so FF1+ refuses no class here.
impl KeySizeUser for AnyAes<'_> {
    type KeySize = U32;
}

impl BlockSizeUser for AnyAes<'_> {
    type BlockSize = U16;
}

impl ParBlocksSizeUser for AnyAes<'_> {
    type ParBlocksSize = U1;
}

impl BlockCipherEncrypt for AnyAes<'_> {
    fn encrypt_with_backend(&self, user: impl BlockCipherEncClosure<BlockSize = U16>) {
        user.call(self);
    }
}

impl BlockCipherEncBackend for AnyAes<'_> {
    #[inline(never)]
    fn encrypt_block(&self, block: InOut<'_, '_, Block<Self>>) {
        match self.0 {
            Schedule::Empty => {}
            Schedule::Aes128(aes) => aes.encrypt_block_inout(block),
            Schedule::Aes192(aes) => aes.encrypt_block_inout(block),
            Schedule::Aes256(aes) => aes.encrypt_block_inout(block),
        }
    }
}
