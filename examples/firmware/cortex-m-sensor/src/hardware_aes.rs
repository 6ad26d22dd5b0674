//! An AES peripheral behind the `cipher` traits, which is all that FF1 asks of a block cipher.

use core::cell::RefCell;

use fpe_core::cipher::consts::{U1, U16};
use fpe_core::cipher::{
    Block, BlockCipherEncBackend, BlockCipherEncClosure, BlockCipherEncrypt, BlockSizeUser, InOut,
    ParBlocksSizeUser,
};

use crate::stand_ins::AesPeripheral;

/// The traits take `&self` and a driver takes `&mut self`, hence the `RefCell`. It also keeps
/// this type from being `Sync`, so an interrupt handler cannot use the peripheral in mid-block.
pub struct HardwareAes(RefCell<AesPeripheral>);

impl HardwareAes {
    /// Takes a peripheral that has its key, and is set to encrypt single blocks (ECB).
    pub fn new(peripheral: AesPeripheral) -> Self {
        Self(RefCell::new(peripheral))
    }
}

impl BlockSizeUser for HardwareAes {
    type BlockSize = U16;
}

impl ParBlocksSizeUser for HardwareAes {
    type ParBlocksSize = U1;
}

impl BlockCipherEncBackend for HardwareAes {
    fn encrypt_block(&self, mut block: InOut<'_, '_, Block<Self>>) {
        let mut peripheral = self.0.borrow_mut();
        peripheral.write_input(block.get_in().as_ref());
        *block.get_out() = peripheral.read_output().into();
    }
}

impl BlockCipherEncrypt for HardwareAes {
    /// FF1 calls this once for a whole message, so it is the place to gate the peripheral's clock.
    fn encrypt_with_backend(&self, rounds: impl BlockCipherEncClosure<BlockSize = U16>) {
        rounds.call(self);
    }
}
