//! FF1 as SP 800-38G writes it, with the standard's names and step numbers and no short cuts.

use num_bigint::BigUint;

use crate::support::pair::Model;
use crate::support::stand_in::StandIn;

pub struct PlainFf1(pub StandIn);

impl Model for PlainFf1 {
    /// Algorithm 7.
    fn encrypt(&self, radix: u32, tweak: &[u8], x: &[u16]) -> Vec<u16> {
        let (u, v) = (x.len() / 2, x.len() - x.len() / 2); // 1
        let (mut a, mut b) = (x[..u].to_vec(), x[u..].to_vec()); // 2
        for i in 0..10 {
            let y = self.y(radix, tweak, u, v, i, &b);
            let m = if i % 2 == 0 { u } else { v }; // 6.v
            let c = (num(radix, &a) + y) % power(radix, m); // 6.vi
            (a, b) = (b, str(radix, m, c)); // 6.vii to 6.ix
        }
        [a, b].concat() // 7
    }

    /// Algorithm 8.
    fn decrypt(&self, radix: u32, tweak: &[u8], x: &[u16]) -> Vec<u16> {
        let (u, v) = (x.len() / 2, x.len() - x.len() / 2); // 1
        let (mut a, mut b) = (x[..u].to_vec(), x[u..].to_vec()); // 2
        for i in (0..10).rev() {
            let y = self.y(radix, tweak, u, v, i, &a);
            let m = if i % 2 == 0 { u } else { v }; // 6.v
            let modulus = power(radix, m);
            let c = (num(radix, &b) + &modulus - y % &modulus) % modulus; // 6.vi
            (b, a) = (a, str(radix, m, c)); // 6.vii to 6.ix
        }
        [a, b].concat() // 7
    }
}

impl PlainFf1 {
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
        let mut s = r.to_be_bytes().to_vec(); // 6.iii
        for j in 1..d.div_ceil(16) {
            s.extend_from_slice(&self.ciph(r ^ j as u128).to_be_bytes());
        }
        BigUint::from_bytes_be(&s[..d]) // 6.iv
    }

    /// Algorithm 6.
    fn prf(&self, x: &[u8]) -> u128 {
        let (blocks, []) = x.as_chunks() else {
            panic!("P and Q make whole blocks");
        };
        let chain = |y, &block| self.ciph(y ^ u128::from_be_bytes(block));
        blocks.iter().fold(0, chain)
    }

    fn ciph(&self, block: u128) -> u128 {
        u128::from_be_bytes(self.0.apply(block.to_be_bytes()))
    }
}

/// Longer strings are converted half by half, or the longest would take many minutes.
const PIECE: usize = 512;

/// NUM_radix(X), Algorithm 1.
fn num(radix: u32, x: &[u16]) -> BigUint {
    if x.len() > PIECE {
        let (high, low) = x.split_at(x.len() / 2);
        return num(radix, high) * power(radix, low.len()) + num(radix, low);
    }
    x.iter()
        .fold(BigUint::ZERO, |sum, &numeral| sum * radix + numeral)
}

/// STR^m_radix(x), Algorithm 3.
fn str(radix: u32, m: usize, mut x: BigUint) -> Vec<u16> {
    if m > PIECE {
        let unit = power(radix, m / 2);
        return [
            str(radix, m - m / 2, &x / &unit),
            str(radix, m / 2, x % unit),
        ]
        .concat();
    }
    let mut numerals = vec![0; m];
    for numeral in numerals.iter_mut().rev() {
        *numeral = u16::try_from(&x % radix).unwrap();
        x /= radix;
    }
    numerals
}

/// [x]^len.
fn bytes(x: impl Into<BigUint>, len: usize) -> Vec<u8> {
    let significant = x.into().to_bytes_be();
    [vec![0; len - significant.len()], significant].concat()
}

fn power(radix: u32, exponent: usize) -> BigUint {
    BigUint::from(radix).pow(exponent as u32)
}
