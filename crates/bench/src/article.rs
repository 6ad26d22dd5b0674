//! The workloads of the RC4D article's comparison: 32 bytes under a 16-byte key, with no tweak.

use core::hint::black_box;

use cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
use fpe_core::{Ff1, Mode};
use rc4d::{Key, Precomputed, Rc4d, Schedule};
use snug_primitives::aes::{Aes128, Aes128Enc};
use snug_primitives::rc4::{Keystream, schedule};

use crate::Harness;
use crate::interpreter::rc4d::stored;
use crate::list::bytes;

type Message = [u8; 32];

// Which calls a workload makes.
pub const ENCRYPT: u8 = 1;
pub const DECRYPT: u8 = 2;
/// It encrypts, and then decrypts the result. Each call is measured and answered.
pub const BOTH: u8 = ENCRYPT | DECRYPT;

/// Defines a workload's `run`, from the way to make its keyed cipher, or what that borrows.
macro_rules! run {
    ($name:ident, |$harness:ident, $key:ident| $keyed:expr $(=> $wrap:path)?) => {
        #[inline(always)]
        pub fn $name<H: Harness, const CALLS: u8>($harness: &mut H) {
            let mut buffer = [0; 16 + 32];
            $harness.read_all(&mut buffer);
            let (key, rest) = buffer.split_first_chunk_mut::<16>().unwrap();
            let ($key, message) = (&*key, rest.first_chunk_mut().unwrap());
            let cipher = &mut $keyed;
            $(let cipher = &mut $wrap(cipher);)?
            let mut encrypts = CALLS & ENCRYPT != 0;
            loop {
                $harness.measure(|| cipher.call(encrypts, message));
                $harness.write_all(message);
                if CALLS != BOTH || !encrypts {
                    break;
                }
                encrypts = false;
            }
        }
    };
}

run!(aes128, |harness, key| Aes128::new(key.into()));
run!(ff1, |harness, key| keyed_ff1(key));
run!(rc4, |harness, key| Key::from(key));
run!(rc4d, |harness, key| Rc4d::new(key));
run!(rc4d_precomputed, |harness, key| Precomputed::new(key) => Rc4d::new);
// The compiler must not know the key's length.
run!(rc4d_any_key, |harness, key| {
    let Ok(key) = Key::new(black_box(key.as_slice())) else {
        return;
    };
    Rc4d::new(key)
});
run!(rc4d_eeprom, |harness, key| {
    let Some(table) = stored(harness, key.into()) else {
        return;
    };
    Rc4d::new(table)
});

/// A keyed cipher. Its work is out of line, so that none can move outside the measurement.
trait Keyed {
    fn call(&mut self, encrypts: bool, message: &mut Message);
}

impl<S: Schedule> Keyed for Rc4d<S> {
    /// The library keeps the work out of line itself.
    #[inline(always)]
    fn call(&mut self, encrypts: bool, message: &mut Message) {
        if encrypts {
            self.encrypt(message);
        } else {
            self.decrypt(message);
        }
    }
}

/// Plain RC4.
impl Keyed for Key<'_> {
    #[inline(never)]
    fn call(&mut self, _: bool, message: &mut Message) {
        Keystream::new(&mut schedule(*self)).apply(message);
    }
}

/// Two blocks, each on its own.
impl Keyed for Aes128 {
    #[inline(never)]
    fn call(&mut self, encrypts: bool, message: &mut Message) {
        for block in message.as_chunks_mut::<16>().0 {
            if encrypts {
                self.encrypt_block(block.into());
            } else {
                self.decrypt_block(block.into());
            }
        }
    }
}

/// In a function of its own, as for FF1's other workloads, or the round keys would be copied.
fn keyed_ff1(key: &[u8; 16]) -> Ff1<Aes128Enc> {
    Ff1::new(Aes128Enc::new(key.into()))
}

impl Keyed for Ff1<Aes128Enc> {
    #[inline(never)]
    fn call(&mut self, encrypts: bool, message: &mut Message) {
        let domain = &const { bytes(32) };
        // A refusal leaves the message as it was, which is a wrong answer.
        let _ = if encrypts {
            self.encrypt(domain, b"", message)
        } else {
            self.decrypt(domain, b"", message)
        };
    }
}
