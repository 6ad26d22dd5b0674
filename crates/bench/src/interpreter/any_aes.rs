//! One type for all three key sizes, so that a firmware holds one copy of a mode and not three.

use cipher::consts::{U1, U16};
use cipher::{
    Block, BlockCipherEncBackend, BlockCipherEncClosure, BlockCipherEncrypt, BlockSizeUser, InOut,
    ParBlocksSizeUser,
};
use snug_primitives::aes::{Aes128Enc, Aes192Enc, Aes256Enc};

pub enum AnyAes<'a> {
    Aes128(&'a Aes128Enc),
    Aes192(&'a Aes192Enc),
    Aes256(&'a Aes256Enc),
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
        match self {
            Self::Aes128(aes) => aes.encrypt_block_inout(block),
            Self::Aes192(aes) => aes.encrypt_block_inout(block),
            Self::Aes256(aes) => aes.encrypt_block_inout(block),
        }
    }
}
