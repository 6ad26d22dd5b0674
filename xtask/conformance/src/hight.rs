//! One case of HIGHT, both ways, through both of its types.

use cipher::consts::U8;
use cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
use snug_primitives::hight::{Hight, HightEnc};
use vectors::{Chaining, HightCase};

use crate::Outcome;

pub fn check(case: &HightCase) -> Outcome {
    let (hight, forwards) = (
        Hight::new(&case.key.into()),
        HightEnc::new(&case.key.into()),
    );
    let (chaining, plain, secret) = (case.chaining, &case.plaintext, &case.ciphertext);
    for (manner, output, expected) in [
        (
            "Encrypt through Hight",
            encrypt(&hight, chaining, plain),
            secret,
        ),
        (
            "Encrypt through HightEnc",
            encrypt(&forwards, chaining, plain),
            secret,
        ),
        (
            "Decrypt through Hight",
            decrypt(&hight, chaining, secret),
            plain,
        ),
    ] {
        if output != *expected {
            return Err(format!("{manner}: wrong answer").into());
        }
    }
    Ok(())
}

fn encrypt(
    cipher: &impl BlockCipherEncrypt<BlockSize = U8>,
    mut chaining: Chaining,
    plaintext: &[u8],
) -> Vec<u8> {
    let forwards = |word: u64| {
        let mut block = word.to_be_bytes().into();
        cipher.encrypt_block(&mut block);
        u64::from_be_bytes(block.into())
    };
    map_blocks(plaintext, |block| match &mut chaining {
        Chaining::Ecb => forwards(block),
        Chaining::Cbc(previous) => {
            let output = forwards(block ^ u64::from_be_bytes(*previous));
            *previous = output.to_be_bytes();
            output
        }
        Chaining::Ctr(counter) => {
            let count = u64::from_be_bytes(*counter);
            *counter = count.wrapping_add(1).to_be_bytes();
            block ^ forwards(count)
        }
    })
}

fn decrypt(cipher: &Hight, chaining: Chaining, ciphertext: &[u8]) -> Vec<u8> {
    let backwards = |word: u64| {
        let mut block = word.to_be_bytes().into();
        cipher.decrypt_block(&mut block);
        u64::from_be_bytes(block.into())
    };
    match chaining {
        Chaining::Ecb => map_blocks(ciphertext, backwards),
        Chaining::Cbc(initial) => {
            let mut previous = u64::from_be_bytes(initial);
            map_blocks(ciphertext, |block| {
                backwards(block) ^ std::mem::replace(&mut previous, block)
            })
        }
        Chaining::Ctr(_) => encrypt(cipher, chaining, ciphertext),
    }
}

/// A short last block is padded with zeros, and its output cut to match.
fn map_blocks(input: &[u8], mut map: impl FnMut(u64) -> u64) -> Vec<u8> {
    let output = |bytes: &[u8]| {
        let mut block = [0; 8];
        block[..bytes.len()].copy_from_slice(bytes);
        let output = map(u64::from_be_bytes(block)).to_be_bytes();
        output.into_iter().take(bytes.len())
    };
    input.chunks(8).flat_map(output).collect()
}
