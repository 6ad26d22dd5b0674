//! A block cipher made from any function. Being one type, it costs one copy of the generic code.

use std::rc::Rc;

use cipher::consts::{U3, U16};
use cipher::{
    Block, BlockCipherEncBackend, BlockCipherEncClosure, BlockCipherEncrypt, BlockSizeUser, InOut,
    ParBlocksSizeUser,
};

#[derive(Clone)]
pub struct StandIn(Rc<dyn Fn([u8; 16]) -> [u8; 16]>);

impl StandIn {
    pub fn new(function: impl Fn([u8; 16]) -> [u8; 16] + 'static) -> Self {
        Self(Rc::new(function))
    }

    /// AES under a key of any of its three sizes.
    pub fn aes(key: &[u8]) -> Self {
        match key.len() {
            16 => Self::keyed::<aes::Aes128Enc>(key),
            24 => Self::keyed::<aes::Aes192Enc>(key),
            _ => Self::keyed::<aes::Aes256Enc>(key),
        }
    }

    fn keyed<C>(key: &[u8]) -> Self
    where
        C: BlockCipherEncrypt<BlockSize = U16> + cipher::KeyInit + 'static,
    {
        let cipher = C::new_from_slice(key).expect("a key of the cipher's size");
        Self::new(move |input| {
            let mut block = input.into();
            cipher.encrypt_block(&mut block);
            block.into()
        })
    }

    pub fn apply(&self, block: [u8; 16]) -> [u8; 16] {
        self.0(block)
    }
}

impl BlockSizeUser for StandIn {
    type BlockSize = U16;
}

impl ParBlocksSizeUser for StandIn {
    // Unlike any AES back end's, so that nothing can rely on a power of two.
    type ParBlocksSize = U3;
}

impl BlockCipherEncBackend for StandIn {
    fn encrypt_block(&self, mut block: InOut<'_, '_, Block<Self>>) {
        *block.get_out() = self.apply(block.clone_in().into()).into();
    }
}

impl BlockCipherEncrypt for StandIn {
    fn encrypt_with_backend(&self, rounds: impl BlockCipherEncClosure<BlockSize = U16>) {
        rounds.call(self);
    }
}
