//! HIGHT against the values of KISA's reference code, and of the paper's appendix.

use cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
use snug_primitives::hight::{Hight, HightEnc};

/// Checks both types: one in place, and one from buffer to buffer.
#[track_caller]
fn check(key: [u8; 16], plain: [u8; 8], want: [u8; 8]) {
    let mut got = plain.into();
    HightEnc::new(&key.into()).encrypt_block(&mut got);
    assert_eq!(got, want);

    let both = Hight::new(&key.into());
    both.decrypt_block_b2b(&want.into(), &mut got);
    assert_eq!(got, plain);
    both.encrypt_block_b2b(&plain.into(), &mut got);
    assert_eq!(got, want);
}

#[test]
fn matches_the_reference_code() {
    #[rustfmt::skip]
    let cases: [(u128, u64, u64); 4] = [
        (0x88E34F8F081779F1E9F394370AD40589, 0xD76D0D18327EC562, 0xE4BC2E312277E4DD),
        (0x2923BE84E16CD6AE529049F1F1BBE9EB, 0xB3A6DB3C870C3E99, 0x23CAD1A3CDDF7EAB),
        (0x245E0D1C06B747DEB3124DC843BB8BA6, 0x1F035A7D0938251F, 0x52BD91BB26F8ED99),
        (0x5DD4CBFC96F5453B130D890A1CDBAE32, 0x209A50EE407836FD, 0x9502B46D87B44167),
    ];
    for (key, plain, want) in cases {
        check(key.to_be_bytes(), plain.to_be_bytes(), want.to_be_bytes());
    }
}

#[test]
fn matches_the_paper_read_last_byte_first() {
    #[rustfmt::skip]
    let cases: [(u128, u64, u64); 2] = [
        (0x00112233445566778899AABBCCDDEEFF, 0x0000000000000000, 0x00F418AED94F03F2),
        (0xFFEEDDCCBBAA99887766554433221100, 0x0011223344556677, 0x23CE9F72E543E6D8),
    ];
    for (key, plain, want) in cases {
        check(key.to_le_bytes(), plain.to_le_bytes(), want.to_le_bytes());
    }
}

#[test]
fn debug_shows_no_key() {
    let hight = Hight::new(&[7; 16].into());
    assert_eq!(format!("{hight:?}"), "Hight { .. }");
}
