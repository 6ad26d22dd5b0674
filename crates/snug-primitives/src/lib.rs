//! Block ciphers sized for 8-bit chips, behind the [`cipher`] traits.
//!
//! **Use this crate on AVR, and the `aes` crate everywhere else.** The algorithm is standard AES,
//! but this code has had no outside audit. On AVR its cycle count depends on neither key nor
//! data. Other targets get a plain version whose table look-ups are **not constant-time where
//! there is a cache**. Neither resists power analysis or fault injection, and neither wipes keys.

#![no_std]
#![cfg_attr(target_arch = "avr", feature(asm_experimental_arch))]

pub mod aes;

pub use cipher;
