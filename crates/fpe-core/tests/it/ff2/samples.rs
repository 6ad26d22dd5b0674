//! Known answers. NIST published none.

use aes::Aes128Enc;
use fpe_core::Ff2;

use super::{ByteTweaks, with_tweak_radix};
use crate::support::battery::check_wide_batch;
use crate::support::inputs::{SAMPLE_KEY, hex, numerals_of};

#[test]
fn cryptool_2_at_the_smallest_and_the_largest_domain() {
    let ff2 = with_tweak_radix(&hex("BB49207CCF0DFCE53793219F60479974"), 2);
    ff2.check_sample(2, b"", &numerals_of("1010000"), &numerals_of("1000011"));

    let key = hex("866781EC0019AB4985FCC57A080673360616A8B363E2372C2648D62C9ACE626B");
    let [plaintext, ciphertext] = [
        "53AD1697B3B6318424A56EE76137FD977F6C364A0E8FB43B8CAB24D719FA",
        "299090AC1AB5D76C24054377C98E736116EF07E76FE1389D2638C719A117",
    ]
    .map(|text| Vec::from_iter(hex(text).into_iter().map(u16::from)));
    let tweak = hex("80E82F892D32DEBFEACB6593");
    with_tweak_radix(&key, 256).check_sample(256, &tweak, &plaintext, &ciphertext);
}

#[test]
fn frozen_ciphertexts() {
    for (key_len, (tweak_radix, tweak_len), frozen) in [
        (16, (256, 0), (10, 16, 0xCF06_E082_CF76_F45E)),
        (16, (10, 30), (10, 58, 0x6F85_7625_4B8E_0315)),
        (24, (2, 103), (36, 19, 0x9105_938D_F396_F50E)),
        (32, (256, 12), (256, 30, 0xD95D_A1EA_234A_9317)),
        (32, (36, 5), (2, 239, 0xA95E_578F_EFB6_4787)),
    ] {
        let tweak = Vec::from_iter((0..tweak_len).map(|i: u32| (i % tweak_radix) as u8));
        with_tweak_radix(&SAMPLE_KEY[..key_len], tweak_radix).check_frozen(&tweak, frozen);
    }
}

#[test]
fn a_wide_batch_on_aes_itself() {
    let ff2 = Ff2::<Aes128Enc, Aes128Enc>::from_key(&SAMPLE_KEY[..16]).unwrap();
    check_wide_batch::<ByteTweaks>(&ff2);
}
