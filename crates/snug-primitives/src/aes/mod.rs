//! AES (FIPS 197): assembly on AVR, and plain Rust with the same results elsewhere.
//!
//! ```
//! use snug_primitives::aes::Aes128Enc;
//! use snug_primitives::cipher::{BlockCipherEncrypt, KeyInit};
//!
//! # let key = 0x000102030405060708090A0B0C0D0E0F_u128.to_be_bytes();
//! let aes = Aes128Enc::new(&key.into());
//! let mut block = 0x00112233445566778899AABBCCDDEEFF_u128.to_be_bytes().into();
//! aes.encrypt_block(&mut block);
//! assert_eq!(block, 0x69C4E0D86A7B0430D8CDB78070B4C55A_u128.to_be_bytes());
//! ```
//!
//! FF1 only ever encrypts blocks, so give it an `Enc` type: those link nothing of the inverse
//! cipher. A keyed cipher of either kind holds 176, 208 or 240 bytes, by key size.
//!
//! On AVR the tables stay in flash and interrupts stay enabled. The chip must have `MOVW` and
//! `LPM Rd, Z`, as the ATmega328P does. Prefer `new` to `new_from_slice` there: a cipher that
//! passes through a `Result` may be held twice on the stack.
//!
//! Off AVR, secret bytes index tables in memory, so **a cache can leak the key through timing**.
//! That version is there so that firmware logic can be tested on a host. To protect data on
//! such a processor, use the `aes` crate, whose types have the same names.

#[cfg(target_arch = "avr")]
mod avr;
#[cfg(not(target_arch = "avr"))]
mod portable;
mod tables;

use cipher::consts::{U1, U16, U24, U32};
use cipher::{
    Array, BlockCipherDecBackend, BlockCipherEncBackend, BlockSizeUser, InOut, ParBlocksSizeUser,
};

#[cfg(target_arch = "avr")]
use avr as rounds;
#[cfg(not(target_arch = "avr"))]
use portable as rounds;

type Block = Array<u8, U16>;

/// The `N` round keys of a cipher with `N - 1` rounds. Both directions use the same ones.
#[derive(Clone)]
#[repr(C)]
struct Schedule<const N: usize>([[u8; 16]; N]);

impl<const N: usize> BlockSizeUser for Schedule<N> {
    type BlockSize = U16;
}

impl<const N: usize> ParBlocksSizeUser for Schedule<N> {
    type ParBlocksSize = U1;
}

impl<const N: usize> BlockCipherEncBackend for Schedule<N> {
    #[inline]
    fn encrypt_block(&self, block: InOut<'_, '_, Block>) {
        rounds::encrypt(self, block);
    }
}

impl<const N: usize> BlockCipherDecBackend for Schedule<N> {
    #[inline]
    fn decrypt_block(&self, block: InOut<'_, '_, Block>) {
        rounds::decrypt(self, block);
    }
}

forward! {
    /// AES-128, encryption only.
    Aes128Enc(Schedule<11>), U16, U16, rounds::expand
}
forward! {
    /// AES-192, encryption only.
    Aes192Enc(Schedule<13>), U24, U16, rounds::expand
}
forward! {
    /// AES-256, encryption only.
    Aes256Enc(Schedule<15>), U32, U16, rounds::expand
}
two_way! {
    /// AES-128, in both directions.
    Aes128(Schedule<11>), U16, U16, rounds::expand
}
two_way! {
    /// AES-192, in both directions.
    Aes192(Schedule<13>), U24, U16, rounds::expand
}
two_way! {
    /// AES-256, in both directions.
    Aes256(Schedule<15>), U32, U16, rounds::expand
}
