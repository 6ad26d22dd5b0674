//! Each format gives the standard's ciphertext.

use aes::Aes128Enc;
use fpe_core::{Ff1, Floor, Mode, Radix};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::support::*;

#[test]
fn nist_samples() {
    let longest_key = format!("{KEY}EF4359D8D580AA4F7F036D6F04FC6A94");
    let base36 = ["--alphabet", "base36", "--tweak", "3737373770717273373737"];
    let inputs: [(&[&str], _); 3] = [
        (&[], PLAIN),
        (&["--tweak", "39383736353433323130"], PLAIN),
        (&base36, "0123456789abcdefghi"),
    ];
    for (key_digits, answers) in [
        (32, ["2433477484", "6124200773", "a9tv40mll9kdu509eum"]),
        (48, ["2830668132", "2496655549", "xbj3kv35jrawxv32ysr"]),
        (64, ["6657667009", "1001623463", "xs8a0azh2avyalyzuwd"]),
    ] {
        for ((options, plain), sealed) in inputs.into_iter().zip(answers) {
            for (verb, from, to) in [("encrypt", plain, sealed), ("decrypt", sealed, plain)] {
                let mut command = snug(&[verb, "--cipher", "ff1"]);
                command.args(options);
                command.env("SNUG_KEY", &longest_key[..key_digits]);
                assert_eq!(command.feed(from).text(), to);
                assert_eq!(command.arg(from).run().text(), format!("{to}\n"));
            }
        }
    }
}

#[test]
fn a_text_tweak_is_its_utf8_bytes() {
    both_ways(&["--tweak-text", "9876543210"], PLAIN, "6124200773");
    both_ways(&["--tweak", ""], PLAIN, SEALED);
    let sealed = snug(&["encrypt", "--tweak", "C3a9"]).feed(PLAIN).text();
    both_ways(&["--tweak-text", "é"], PLAIN, sealed);
}

#[test]
fn named_alphabets_have_their_documented_order() {
    let (lower, upper) = ("abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    let manual = include_str!("../../../../docs/cli.md");
    for (name, parts) in [
        ("digits", [DIGITS, "", ""]),
        ("hex-lower", [DIGITS, "abcdef", ""]),
        ("hex-upper", [DIGITS, "ABCDEF", ""]),
        ("lower", [lower, "", ""]),
        ("upper", [upper, "", ""]),
        ("letters", [lower, upper, ""]),
        ("base36", [DIGITS, lower, ""]),
        ("base36-upper", [DIGITS, upper, ""]),
        ("base62", [DIGITS, lower, upper]),
    ] {
        let chars = parts.concat();
        both_ways(&["--alphabet", name], &chars, reference(&chars, &chars));
        let row = format!("| `{name}` | {} | `{chars}` |", chars.len());
        assert!(manual.contains(&row), "{row}");
    }
}

#[test]
fn unicode_characters_stand_for_their_positions() {
    // NIST's first sample, respelled in characters of one to four bytes.
    both_ways(&["--chars", "zé→😀aЖ中 ß7"], "zé→😀aЖ中 ß7", "→a😀😀a  aßa");

    let large: String = ('一'..).take(3_000).collect();
    let value: String = large.chars().rev().step_by(271).collect();
    both_ways(&["--chars", &large], &value, reference(&large, &value));
}

#[test]
fn hex_and_raw_are_radix_256() {
    let hex = |bytes: &[u8]| -> String { bytes.iter().map(|b| format!("{b:02x}")).collect() };
    // These bytes would be a byte order mark and line ends, were they text.
    let pattern = b"\xEF\xBB\xBF\0\r\n\xFF".iter().copied().cycle();
    for len in [3, 13, 58, 700] {
        let plain: Vec<u8> = pattern.clone().take(len).collect();
        let sealed = reference_numerals(256, b"t", plain.iter().map(|&b| b.into()).collect());
        let sealed: Vec<u8> = sealed.into_iter().map(|n| n as u8).collect();
        both_ways(&["--raw", "--tweak-text", "t"], &plain, &sealed);
        both_ways(&["--hex", "--tweak-text", "t"], hex(&plain), hex(&sealed));

        let upper = snug(&["encrypt", "--hex", "--tweak", "74"]).feed(hex(&plain).to_uppercase());
        assert_eq!(upper.text(), hex(&sealed));
    }
}

#[test]
fn small_domain_lowers_the_floor_and_changes_nothing_else() {
    both_ways(&["--small-domain"], PLAIN, SEALED);

    // The `fpe` crate has no lower floor, so the library is the reference here.
    let key = u128::from_str_radix(KEY, 16).unwrap().to_be_bytes();
    let ff1 = Ff1::<Aes128Enc>::from_key(&key).unwrap();
    let (ff1, radix) = (ff1.with_floor(Floor::Hundred), Radix::new(10).unwrap());
    let (mut plain, mut sealed) = (String::new(), String::new());
    for number in 0..100u8 {
        let mut digits = [number / 10, number % 10];
        ff1.encrypt(&radix, &b""[..], &mut digits).unwrap();
        plain += &format!("{number:02}\n");
        sealed += &format!("{}{}\n", digits[0], digits[1]);
    }
    both_ways(&["--small-domain"], plain, sealed);
}

/// An alphabet, and lines of mixed lengths in it, each with its line end.
fn documents() -> impl Strategy<Value = (&'static str, Vec<(String, &'static str)>)> {
    select(vec![DIGITS, "ab \t-_.,;:", "aé→😀Ж中ß7 x"]).prop_flat_map(|alphabet| {
        let value = vec(select(alphabet.chars().collect::<Vec<_>>()), 6..30);
        let end = select(vec!["\n", "\r\n", "\n\n", "\r\n\r\n\u{FEFF}"]);
        let line = (value.prop_map(String::from_iter), end);
        (Just(alphabet), vec(line, 0..400))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(38),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn mixed_lines_keep_their_order_and_their_ends((alphabet, lines) in documents()) {
        let plain: String = lines.iter().map(|(value, end)| value.clone() + end).collect();
        let sealed: String =
            lines.iter().map(|(value, end)| reference(alphabet, value) + end).collect();
        both_ways(&["--chars", alphabet], plain, sealed);
    }
}
