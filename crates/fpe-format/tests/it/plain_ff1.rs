//! FF1 as SP 800-38G writes it. Unlike the `fpe` crate, it takes small domains.

use aes::Aes128;
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use num_bigint::BigUint;

use crate::support::KEY;

pub fn number(radix: u32, numerals: &[u32]) -> BigUint {
    numerals
        .iter()
        .fold(BigUint::ZERO, |sum, &x| sum * radix + x)
}

pub fn numerals(radix: u32, len: usize, number: &BigUint) -> Vec<u32> {
    mixed_digits(&vec![radix; len], number.clone())
}

pub fn mixed_digits(radices: &[u32], mut number: BigUint) -> Vec<u32> {
    let mut digits = vec![0; radices.len()];
    for (digit, &radix) in digits.iter_mut().zip(radices).rev() {
        *digit = (&number % radix).try_into().unwrap();
        number /= radix;
    }
    digits
}

/// Algorithm 7, with no floor.
pub fn ff1(tweak: &[u8], radix: u32, x: &[u32]) -> Vec<u32> {
    let aes = Aes128::new(&KEY.into());
    let cipher = |block: u128| {
        let mut block = block.to_be_bytes().into();
        aes.encrypt_block(&mut block);
        u128::from_be_bytes(block.into())
    };
    let (u, v) = (x.len() / 2, x.len().div_ceil(2));
    let moduli = [u, v].map(|m| BigUint::from(radix).pow(m as u32));
    let b = (&moduli[1] - 1_u8).bits().div_ceil(8) as usize;
    let d = 4 * b.div_ceil(4) + 4;
    let (mut left, mut right) = (number(radix, &x[..u]), number(radix, &x[u..]));
    for round in 0..10 {
        let mut input = [&[1, 2, 1], &radix.to_be_bytes()[1..], &[10, u as u8]].concat();
        input.extend((x.len() as u32).to_be_bytes());
        input.extend((tweak.len() as u32).to_be_bytes());
        input.extend(tweak);
        input.resize((input.len() + 1 + b).next_multiple_of(16) - 1 - b, 0);
        input.push(round as u8);
        let mut half = right.to_bytes_le();
        half.resize(b, 0);
        input.extend(half.iter().rev());
        let r = input.chunks(16).fold(0, |mac, block| {
            cipher(mac ^ u128::from_be_bytes(block.try_into().unwrap()))
        });
        let blocks = [r].into_iter().chain((1..).map(|j| cipher(r ^ j)));
        let s: Vec<u8> = blocks.flat_map(u128::to_be_bytes).take(d).collect();
        let sum = (left + BigUint::from_bytes_be(&s)) % &moduli[round % 2];
        (left, right) = (right, sum);
    }
    [numerals(radix, u, &left), numerals(radix, v, &right)].concat()
}
