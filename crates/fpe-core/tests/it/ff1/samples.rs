//! NIST's nine published samples, which anchor the model as well as the library.

use aes::{Aes128Enc, Aes192, Aes256Enc};
use cipher::KeyInit;
use fpe_core::{Ff1, Mode, Radix};

use super::{SAMPLE_KEY, over};
use crate::support::inputs::numerals_of;
use crate::support::stand_in::StandIn;

/// Radix, tweak and plaintext. NIST encrypts each under all three keys.
const INPUTS: [(u32, &[u8], &str); 3] = [
    (10, b"", "0123456789"),
    (10, b"9876543210", "0123456789"),
    (36, b"7777pqrs777", "0123456789abcdefghi"),
];

/// Bytes of key, and the ciphertexts of [`INPUTS`].
const OUTPUTS: [(usize, [&str; 3]); 3] = [
    (16, ["2433477484", "6124200773", "a9tv40mll9kdu509eum"]),
    (24, ["2830668132", "2496655549", "xbj3kv35jrawxv32ysr"]),
    (32, ["6657667009", "1001623463", "xs8a0azh2avyalyzuwd"]),
];

#[test]
fn the_model_and_every_path_give_all_nine() {
    for (key_len, ciphertexts) in OUTPUTS {
        let ff1 = over(StandIn::aes(&SAMPLE_KEY[..key_len]));
        for ((radix, tweak, plaintext), ciphertext) in INPUTS.into_iter().zip(ciphertexts) {
            ff1.check_sample(
                radix,
                tweak,
                &numerals_of(plaintext),
                &numerals_of(ciphertext),
            );
        }
    }
}

#[test]
fn aes_of_each_size_serves_owned_or_borrowed() {
    fn first_sample(ff1: impl Mode) -> Vec<u16> {
        let (radix, tweak, plaintext) = INPUTS[0];
        let mut message = numerals_of(plaintext);
        ff1.encrypt(&Radix::new(radix).unwrap(), tweak, &mut message)
            .unwrap();
        message
    }
    let borrowed = Aes192::new_from_slice(&SAMPLE_KEY[..24]).unwrap();
    let outputs = [
        first_sample(Ff1::<Aes128Enc>::from_key(&SAMPLE_KEY[..16]).unwrap()),
        first_sample(Ff1::new(&borrowed)),
        first_sample(Ff1::<Aes256Enc>::from_key(&SAMPLE_KEY).unwrap()),
    ];
    assert_eq!(outputs, OUTPUTS.map(|(_, texts)| numerals_of(texts[0])));
}
