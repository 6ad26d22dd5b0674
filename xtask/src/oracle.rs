//! Answers from other projects' code, for inputs that no file holds.

use aes::cipher::consts::U16;
use aes::cipher::{Block, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
use bench::interpreter::{Direction, Route};
use fpe::ff1::{FF1, FlexibleNumeralString};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cipher {
    Aes,
    Ff1,
}

impl Cipher {
    /// The cipher and direction in a workload's name.
    pub fn of_workload(name: &str) -> (Self, Direction) {
        let cipher = match name.split(['-', '/']).next() {
            Some("aes128") => Self::Aes,
            Some("ff1") => Self::Ff1,
            _ => panic!("no oracle knows {name}"),
        };
        if name.contains("/decrypt/") {
            (cipher, Direction::Decrypt)
        } else {
            (cipher, Direction::Encrypt)
        }
    }

    /// Whether a route leads to this cipher.
    pub fn has(self, route: Route) -> bool {
        (self == Self::Aes) == (route == Route::Aes)
    }

    /// What the `aes` or `fpe` crate makes of a valid message.
    pub fn apply(self, direction: Direction, key: &[u8], call: Call) -> Vec<u16> {
        match key.len() {
            16 => self.apply_with::<aes::Aes128>(direction, key, call),
            24 => self.apply_with::<aes::Aes192>(direction, key, call),
            _ => self.apply_with::<aes::Aes256>(direction, key, call),
        }
    }

    fn apply_with<C>(self, direction: Direction, key: &[u8], call: Call) -> Vec<u16>
    where
        C: KeyInit + Clone + BlockCipherEncrypt<BlockSize = U16> + BlockCipherDecrypt,
    {
        match self {
            Self::Aes => {
                let aes = C::new_from_slice(key).expect("the key is valid");
                let mut block = Block::<C>::from_fn(|place| call.message[place] as u8);
                match direction {
                    Direction::Encrypt => aes.encrypt_block(&mut block),
                    Direction::Decrypt => aes.decrypt_block(&mut block),
                }
                block.into_iter().map(u16::from).collect()
            }
            Self::Ff1 => {
                let ff1 = FF1::<C>::new(key, call.radix).expect("the radix is valid");
                let message = FlexibleNumeralString::from(call.message.to_vec());
                let answer = match direction {
                    Direction::Encrypt => ff1.encrypt(call.tweak, &message),
                    Direction::Decrypt => ff1.decrypt(call.tweak, &message),
                };
                answer.expect("the message is valid").into()
            }
        }
    }
}

/// All of a call but its key.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub tweak: &'a [u8],
    pub radix: u32,
    pub message: &'a [u16],
}
