//! NIST's published answers, which anchor the model as well as the library.

use aes::{Aes128Enc, Aes256Enc};
use fpe_core::{Error, Ff3, Ff3_1};

use super::{Original, Revised};
use crate::support::battery::{Subject, check_wide_batch, encrypt_once};
use crate::support::inputs::{SAMPLE_KEY, hex, numerals_of};

/// Its first 16 and 24 bytes are the shorter keys.
const KEY: &str = "EF4359D8D580AA4F7F036D6F04FC6A942B7E151628AED2A6ABF7158809CF4F3C";

/// Radix, tweak and plaintext. NIST encrypts each under all three keys.
const INPUTS: [(u32, &str, &str); 5] = [
    (10, "D8E7920AFA330A73", "890121234567890000"),
    (10, "9A768A92F60E12D8", "890121234567890000"),
    (10, "D8E7920AFA330A73", "89012123456789000000789000000"),
    (10, "0000000000000000", "89012123456789000000789000000"),
    (26, "9A768A92F60E12D8", "0123456789abcdefghi"),
];

/// Bytes of key, and the ciphertexts of [`INPUTS`].
const OUTPUTS: [(usize, [&str; 5]); 3] = [
    (
        16,
        [
            "750918814058654607",
            "018989839189395384",
            "48598367162252569629397416226",
            "34695224821734535122613701434",
            "g2pk40i992fn20cjakb",
        ],
    ),
    (
        24,
        [
            "646965393875028755",
            "961610514491424446",
            "53048884065350204541786380807",
            "98083802678820389295041483512",
            "i0ihe2jfj7a9opf9p88",
        ],
    ),
    (
        32,
        [
            "922011205562777495",
            "504149865578056140",
            "04344343235792599165734622699",
            "30859239999374053872365555822",
            "p0b2godfja9bhb7bk38",
        ],
    ),
];

#[test]
fn the_model_and_every_path_give_all_fifteen_of_ff3() {
    for (key_len, ciphertexts) in OUTPUTS {
        let ff3 = Original::keyed(&hex(KEY)[..key_len]);
        for ((radix, tweak, plaintext), ciphertext) in INPUTS.into_iter().zip(ciphertexts) {
            let [plaintext, ciphertext] = [plaintext, ciphertext].map(numerals_of);
            ff3.check_sample(radix, &hex(tweak), &plaintext, &ciphertext);
        }
    }
}

/// Cases 2, 8, 94 and 157 of the ACVP server's. The last three have the longest length, which is
/// the only one where some libraries disagree.
#[test]
fn the_model_and_every_path_give_acvp_answers_for_ff3_1() {
    for [key, tweak, plaintext, ciphertext] in [
        [
            "954DA3510BEC99DD74CE6A7367D9AE85",
            "15030565E08241",
            "857064403794",
            "465590948941",
        ],
        [
            "03338ACEAA6B4561E89390521D371A22",
            "C88FFFC5F10C80",
            "92695569309001639616080289832524924391920914827644060750",
            "63965996044251929674724533269654955513000106828369899958",
        ],
        [
            "55577FD8B0E55943F1E0A5D22019257DA3EB22E3A5F6275A",
            "E0C1DCC17E6C28",
            "51689900135764030614594455748073397012834576141223794115",
            "98114364802942627247831652260266418820319182087913043519",
        ],
        [
            "52A3F8B463E532BC25C6327C376A73916EC3106667966FBDDEBBA13C75370F62",
            "22581BD9F87236",
            "22431611886942382070749570591836686481210979797527002988",
            "74148372973421578368184455116792219142621047451987826033",
        ],
    ] {
        let [plaintext, ciphertext] = [plaintext, ciphertext].map(numerals_of);
        Revised::keyed(&hex(key)).check_sample(10, &hex(tweak), &plaintext, &ciphertext);
    }
}

#[test]
fn each_constructor_takes_the_key_as_published() {
    let (key, (radix, tweak, plaintext)) = (hex(KEY), INPUTS[0]);
    let (tweak, plaintext) = (hex(tweak), numerals_of(plaintext));
    let ff3 = Ff3::<Aes256Enc>::from_key(&key).unwrap();
    for ff3 in [ff3, Ff3::new(key[..].try_into().unwrap())] {
        let ciphertext = encrypt_once(&ff3, radix, &tweak, &plaintext);
        assert_eq!(ciphertext, Ok(numerals_of(OUTPUTS[2].1[0])));
    }
    let wrong = Ff3_1::<Aes128Enc>::from_key(&key).err();
    assert_eq!(wrong, Some(Error::KeySize { expected: 16 }));
}

#[test]
fn a_wide_batch_on_aes_itself() {
    check_wide_batch::<Revised>(&Ff3_1::<Aes128Enc>::from_key(&SAMPLE_KEY[..16]).unwrap());
}
