//! One case of RC4D, both ways, through every variant that takes its keys.

use vectors::Rc4dCase;

use crate::Outcome;
use crate::variants::{self, Keys};

pub fn check(case: &Rc4dCase) -> Outcome {
    let keys = Keys {
        first: &case.key,
        second: case.second_key.as_deref(),
        iv: case.iv,
    };
    variants::check(keys, &case.plaintext, &case.ciphertext)
}
