//! FF1.

mod batches;
mod capacities;
mod carries;
mod known_faults;
mod lengths;
mod long;
mod model;
mod properties;
mod samples;
mod secrets;
mod tweaks;

use aes::Aes128Enc;
use fpe_core::{Ff1, Floor};

use crate::support::pair::Pair;
use crate::support::stand_in::StandIn;
use model::PlainFf1;

/// The key of NIST's samples; its first 16 and 24 bytes are their shorter keys.
const SAMPLE_KEY: [u8; 32] = [
    0x2B, 0x7E, 0x15, 0x16, 0x28, 0xAE, 0xD2, 0xA6, 0xAB, 0xF7, 0x15, 0x88, 0x09, 0xCF, 0x4F, 0x3C,
    0xEF, 0x43, 0x59, 0xD8, 0xD5, 0x80, 0xAA, 0x4F, 0x7F, 0x03, 0x6D, 0x6F, 0x04, 0xFC, 0x6A, 0x94,
];

/// FF1 on AES-128's own back end, as users run it, with the lower floor.
fn over_aes() -> Pair<Ff1<Aes128Enc>> {
    let key = &SAMPLE_KEY[..16];
    Pair {
        mode: Ff1::from_key(key).unwrap().with_floor(Floor::Hundred),
        model: Box::new(PlainFf1(StandIn::aes(key))),
    }
}

/// FF1 over any other cipher, with the lower floor.
fn over(cipher: StandIn) -> Pair<Ff1<StandIn>> {
    Pair {
        mode: Ff1::new(cipher.clone()).with_floor(Floor::Hundred),
        model: Box::new(PlainFf1(cipher)),
    }
}
