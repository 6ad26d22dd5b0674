//! Device keys against OpenSSL 3.0's KBKDF, run as the docs of `MasterKey` show.

#![cfg(feature = "device-keys")]

use aes::{Aes128Enc, Aes192Enc, Aes256Enc};
use cipher::consts::U16;
use cipher::{BlockCipherEncrypt, KeyInit};
use fpe_core::{Error, MasterKey};

/// NIST's 256-bit sample key. The shorter ones are its first bytes.
const SAMPLE_KEY: [[u8; 16]; 2] = [
    0x2B7E151628AED2A6ABF7158809CF4F3C_u128.to_be_bytes(),
    0xEF4359D8D580AA4F7F036D6F04FC6A94_u128.to_be_bytes(),
];

fn master<C: KeyInit + BlockCipherEncrypt<BlockSize = U16>>() -> MasterKey<C> {
    MasterKey::from_key(&SAMPLE_KEY.as_flattened()[..C::key_size()]).unwrap()
}

#[track_caller]
fn check<C: KeyInit + BlockCipherEncrypt<BlockSize = U16>>(identity: &[u8], want: &[&str]) {
    for want in want {
        let mut key = vec![0xFF; want.len() / 2];
        master::<C>().derive(identity, &mut key).unwrap();
        let got: String = key.iter().map(|byte| format!("{byte:02X}")).collect();
        assert_eq!(got, *want);
    }
}

#[test]
fn every_pair_of_key_sizes_matches_openssl() {
    check::<Aes128Enc>(
        b"sensor-17",
        &[
            "F9297E3E39132CEDF10E47158EE70554",
            "2DC95ABEAE87FD6620BF7DB569EFEF50DAE6525C2570DEA5",
            "C79DE8FCD5E9848F7F4304089713499679D37F74448C988210180CB1FA6590FC",
        ],
    );
    check::<Aes192Enc>(
        b"sensor-17",
        &[
            "EB89EC5C2DEBF7F33211B4904AFB12CD",
            "006BC5A1772869A759BC18E57269B89758FC7312C6277375",
            "874010AC8A9AFEAE1B5687178CCF7603154DD7FEA4A2148C45DC3009FC1ED924",
        ],
    );
    check::<Aes256Enc>(
        b"sensor-17",
        &[
            "41A0A155F072565CBA351D021448EF7C",
            "4FC3DE56DA1AD56F10DC777EBB1FC032FFA55275C896CAE4",
            "FCB70FF4C261E54A1026FD16C5DC5AE6BCFC3AC4BC6D19151680406CEB6C808E",
        ],
    );
}

#[test]
fn binary_identities_match_openssl() {
    let counting: Vec<u8> = (0..40).collect();
    check::<Aes128Enc>(&[], &["CDF3C6571B0ED2BF0E0D120D9D762E3E"]);
    check::<Aes128Enc>(&[0], &["55F2A03AC6408AD4BBD225AFFDBF6D18"]);
    // Nine bytes fill CMAC's last block exactly, so it is not padded.
    check::<Aes128Enc>(&counting[..9], &["9DE0C6BFA22478774211573FFFC29A66"]);
    check::<Aes128Enc>(&counting, &["E9CD5A14469DD31EFBF2B34FA68D9216"]);
}

#[test]
fn other_device_key_sizes_are_refused_and_nothing_is_written() {
    for len in (0..=64).filter(|len| ![16, 24, 32].contains(len)) {
        let mut key = vec![7; len];
        let result = master::<Aes128Enc>().derive(b"sensor-17", &mut key);
        assert_eq!(result, Err(Error::DeviceKeySize));
        assert_eq!(key, vec![7; len]);
    }
}

#[test]
fn a_master_key_of_the_wrong_size_is_refused() {
    let error = MasterKey::<Aes256Enc>::from_key(&[0; 16]).unwrap_err();
    assert_eq!(error, Error::KeySize { expected: 32 });
}

#[test]
fn debug_shows_no_key() {
    assert_eq!(format!("{:?}", master::<Aes128Enc>()), "MasterKey { .. }");
}
