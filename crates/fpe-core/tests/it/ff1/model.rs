//! FF1 as SP 800-38G writes it, with the standard's names and step numbers and no short cuts.
//! Its relatives differ only in the number of rounds and the size of a block.

use num_bigint::BigUint;

use crate::support::pair::Model;
use crate::support::paths::Direction;
use crate::support::plain::{bytes, feistel, num, power, split};
use crate::support::stand_in::StandIn;

pub struct PlainFf1 {
    pub cipher: StandIn,
    /// With 8, only the front of the cipher's input and output is used.
    pub block_len: usize,
    /// The rounds for a message of n numerals.
    pub rounds: Box<dyn Fn(usize) -> u8>,
}

impl Model for PlainFf1 {
    /// Algorithms 7 and 8.
    fn run(&self, direction: Direction, radix: u32, tweak: &[u8], x: &[u16]) -> Vec<u16> {
        let (u, v) = (x.len() / 2, x.len() - x.len() / 2); // 1
        let rounds = (self.rounds)(x.len());
        let y = |i, half: &[u16]| self.y(radix, tweak, u, v, i, half);
        let mut halves = split(x, u); // 2
        // The ciphertext of an odd number of rounds is B || A.
        let odd = usize::from(rounds % 2);
        if direction == Direction::Decrypt {
            halves.rotate_left(odd);
        }
        halves = feistel(direction, (radix, rounds), halves, y); // 6
        if direction == Direction::Encrypt {
            halves.rotate_left(odd);
        }
        halves.concat() // 7
    }
}

impl PlainFf1 {
    /// FF1 itself.
    pub fn new(cipher: StandIn) -> Self {
        Self {
            cipher,
            block_len: 16,
            rounds: Box::new(|_| 10),
        }
    }

    /// Steps 3 to 6.iv, which the two algorithms share.
    fn y(&self, radix: u32, tweak: &[u8], u: usize, v: usize, i: u8, half: &[u16]) -> BigUint {
        let (n, t) = (u + v, tweak.len());
        let b = (power(radix, v) - 1u32).bits().div_ceil(8) as usize; // 3
        let d = 4 * b.div_ceil(4) + 4; // 4
        let p = [
            vec![1, 2, 1],
            bytes(radix, 3),
            vec![10],
            bytes(u % 256, 1),
            bytes(n, 4),
            bytes(t, 4),
        ]; // 5
        let padding = vec![0; (16 - (t + b + 1) % 16) % 16];
        let q = [tweak.to_vec(), padding, vec![i], bytes(num(radix, half), b)]; // 6.i
        let r = self.prf(&[p.concat(), q.concat()].concat()); // 6.ii
        let mut s = r.to_be_bytes()[..self.block_len].to_vec(); // 6.iii
        for j in 1..d.div_ceil(self.block_len) {
            let block = self.ciph(r ^ ((j as u128) << self.spare_bits()));
            s.extend_from_slice(&block.to_be_bytes()[..self.block_len]);
        }
        BigUint::from_bytes_be(&s[..d]) // 6.iv
    }

    /// Algorithm 6.
    fn prf(&self, x: &[u8]) -> u128 {
        assert_eq!(x.len() % 16, 0, "P and Q make whole blocks");
        x.chunks(self.block_len).fold(0, |y, piece| {
            let mut block = [0; 16];
            block[..self.block_len].copy_from_slice(piece);
            self.ciph(y ^ u128::from_be_bytes(block))
        })
    }

    /// A block is the high end of a `u128`, and these bits below it are zero.
    fn spare_bits(&self) -> usize {
        128 - 8 * self.block_len
    }

    fn ciph(&self, block: u128) -> u128 {
        let output = u128::from_be_bytes(self.cipher.apply(block.to_be_bytes()));
        output >> self.spare_bits() << self.spare_bits()
    }
}
