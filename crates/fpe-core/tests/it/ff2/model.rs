//! FF2 as Algorithm 2 of Agbeyibor, Butts, Grimaila and Mills writes it.

use cipher::KeyInit;
use num_bigint::BigUint;

use crate::support::pair::Model;
use crate::support::paths::Direction;
use crate::support::plain::{bytes, feistel, num, split};
use crate::support::stand_in::{StandIn, Subkeyed};

pub struct PlainFf2 {
    pub cipher: StandIn,
    pub tweak_radix: u32,
}

impl Model for PlainFf2 {
    fn run(&self, direction: Direction, radix: u32, tweak: &[u8], x: &[u16]) -> Vec<u16> {
        let t = Vec::from_iter(tweak.iter().map(|&numeral| u16::from(numeral)));
        let p = [
            bytes(radix % 256, 1),
            bytes(t.len(), 1),
            bytes(x.len(), 1),
            bytes(num(self.tweak_radix, &t), 13),
        ];
        let j = self.cipher.apply(p.concat().try_into().unwrap());
        let Subkeyed(ciph_j) = Subkeyed::new(&j.into());
        let y = |i, half: &[u16]| {
            let q = [vec![i], bytes(num(radix, half), 15)];
            BigUint::from_bytes_be(&ciph_j.apply(q.concat().try_into().unwrap()))
        };
        feistel(direction, (radix, 10), split(x, x.len() / 2), y).concat()
    }
}
