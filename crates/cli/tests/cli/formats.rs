//! Each format option gives the documented encoding, worked out here over the `fpe` crate.

use crate::support::*;

/// The bound tweak, around the user's tweak `t`.
fn tweak(kind: u8, fields: &[&[u8]]) -> Vec<u8> {
    let mut tweak = [&b"snug"[..], &[kind]].concat();
    for field in fields {
        tweak.extend((field.len() as u32).to_be_bytes());
        tweak.extend(*field);
    }
    tweak.push(b't');
    tweak
}

fn digits(tweak: &[u8], digits: &str) -> String {
    let numerals = digits.bytes().map(|digit| (digit - b'0').into()).collect();
    let sealed = reference_numerals(10, tweak, numerals);
    sealed.iter().map(u16::to_string).collect()
}

/// Permutes `rank` among 0 to `last` by cycle walking.
fn walk(tweak: &[u8], mut rank: u128, last: u128) -> u128 {
    loop {
        let bits = (0..=last.ilog2()).rev().map(|at| (rank >> at & 1) as u16);
        let sealed = reference_numerals(2, tweak, bits.collect());
        rank = sealed.iter().fold(0, |n, &bit| n << 1 | u128::from(bit));
        if rank <= last {
            return rank;
        }
    }
}

/// Checks both directions, as lines of a file and as an argument.
#[track_caller]
fn answers(options: &str, plain: &str, sealed: &str) {
    let options: Vec<_> = options.split(' ').chain(["--tweak-text=t"]).collect();
    let file = |value| format!("\u{FEFF}{value}\r\n\n \t\n{value}");
    both_ways(&options, file(plain), file(sealed));
    let outcome = snug(&["encrypt"]).args(&options).arg(plain).run();
    assert_eq!(outcome.text(), format!("{sealed}\n"));
}

#[test]
fn separators_stay_in_place_under_any_cipher_and_alphabet() {
    both_ways(
        &[],
        "(012) 345-6789\n0123456789\n\t01234\u{2013}56789\u{A0}\n",
        "(243) 347-7484\n2433477484\n\t24334\u{2013}77484\u{A0}\n",
    );
    both_ways(
        &["--chars=zé→😀aЖ中 ß7"],
        "zé→😀a-Ж中 ß7.",
        "→a😀😀a-  aßa.",
    );
    both_ways(&["--strict"], PLAIN, SEALED);

    let mut ff3 = snug(&["encrypt", "--cipher=ff3", "--tweak=D8E7920AFA330A73"]);
    ff3.env("SNUG_KEY", "EF4359D8D580AA4F7F036D6F04FC6A94");
    assert_eq!(
        ff3.feed("890-121234567890 000").text(),
        "750-918814058654 607"
    );
}

#[test]
fn kept_parts() {
    let alphabet = DIGITS.as_bytes();
    let hidden = |prefix, suffix| digits(&tweak(b'A', &[alphabet, prefix, suffix]), PLAIN);
    let (prefix, suffix) = (&[0, 9, 0, 8][..], &[0, 7][..]);
    for (options, before, middle, after) in [
        ("--keep-prefix=2", "9-8", hidden(prefix, &[]), ""),
        ("--keep-suffix=1 --strict", "", hidden(&[], suffix), "7"),
        (
            "--keep-prefix=2 --keep-suffix=1",
            "98",
            hidden(prefix, suffix),
            "/7",
        ),
        ("--keep-prefix=0", "", hidden(&[], &[]), ""),
        (
            "--keep-from=@ --chars=0123456789",
            "@",
            digits(&tweak(b'T', &[alphabet, "@é.org".as_bytes()]), PLAIN),
            "@é.org",
        ),
    ] {
        let [plain, sealed] = [PLAIN, &middle].map(|middle| [before, middle, after].concat());
        answers(options, &plain, &sealed);
    }
}

#[test]
fn luhn() {
    let is_valid = |number: &String| {
        let weigh = |(place, digit): (usize, u8)| {
            let product = u32::from(digit - b'0') << (place % 2);
            product / 10 + product % 10
        };
        number.bytes().rev().enumerate().map(weigh).sum::<u32>() % 10 == 0
    };
    let hidden = digits(&tweak(b'L', &[b"4", b"1111"]), "1111111111");
    let mut candidates = (0..10).map(|digit| format!("4{hidden}{digit}1111"));
    let sealed = candidates.find(is_valid).unwrap();
    answers(
        "--luhn --keep-prefix=1 --keep-suffix=4",
        "4111111111111111",
        &sealed,
    );
}

#[test]
fn a_pattern() {
    let rank = walk(&tweak(b'P', &[br"[xyz]-\d{6}"]), 1_000_042, 2_999_999) as usize;
    let sealed = format!(
        "{}-{:06}",
        ["x", "y", "z"][rank / 1_000_000],
        rank % 1_000_000
    );
    answers(r"--pattern [xyz]-\d{6}", "y-000042", &sealed);
}

#[test]
fn a_line_of_spaces_is_a_value_if_the_pattern_has_the_space() {
    let rank = walk(&tweak(b'P', &[b"[ 1]{20}"]), 0, (1 << 20) - 1);
    let sealed = format!("{rank:020b}").replace('0', " ");
    both_ways(
        &["--pattern=[ 1]{20}", "--tweak-text=t"],
        " ".repeat(20),
        sealed,
    );
}

#[test]
fn ranges_of_either_sign_up_to_128_bits() {
    let signed = |n: i128| [&[(n >> 127) as u8][..], &n.to_be_bytes()].concat();
    for (low, high, number) in [
        (-500_000, 500_000, -42),
        (-3_000_000, -1, -3_000_000),
        (i128::MIN, i128::MAX, i128::MIN),
    ] {
        let tweak = tweak(b'I', &[&signed(low), &signed(high)]);
        let rank = walk(&tweak, low.abs_diff(number), low.abs_diff(high));
        let sealed = low.wrapping_add_unsigned(rank).to_string();
        answers(
            &format!("--range {low}..={high}"),
            &number.to_string(),
            &sealed,
        );
    }
    let high = [&[0][..], &[0xFF; 16]].concat();
    let sealed = walk(&tweak(b'I', &[&[0; 17], &high]), 7, u128::MAX);
    answers(
        &format!("--range 0..={}", u128::MAX),
        "7",
        &sealed.to_string(),
    );
}

#[test]
fn a_leap_year_of_dates_is_permuted() {
    let months = (1..).zip([31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]);
    let days: Vec<_> = months
        .flat_map(|(month, len)| (1..=len).map(move |day| format!("2024-{month:02}-{day:02}")))
        .collect();
    let options = ["--date=2024-01-01..=2024-12-31", "--small-domain"];
    let sealed = snug(&["encrypt"]).args(options).args(&days).run().text();
    let mut sorted: Vec<_> = sealed.lines().collect();
    assert_ne!(sorted, days);
    sorted.sort_unstable();
    assert_eq!(sorted, days);
    both_ways(&options, days.join("\n") + "\n", sealed);
}

#[test]
fn a_frame_in_hex_or_raw_binds_all_but_its_ignored_bits() {
    let tweak = tweak(
        b'F',
        &[&[0, 0xFF, 0xFF, 0xFF], &[0x0F, 0, 0, 0], &[0xA0, 0, 0, 0]],
    );
    let sealed = walk(&tweak, 0x0A_0D_FF, 0xFF_FFFF) as u32;
    for header in [0xA1, 0xAE] {
        let [plain, sealed] = [0x0A_0D_FF, sealed].map(|body| header << 24 | body);
        let options = "--mask=00ffffff --ignore=0F000000";
        answers(options, &format!("{plain:x}"), &format!("{sealed:x}"));
        let raw: Vec<_> = options.split(' ').chain(["--raw", "--tweak=74"]).collect();
        both_ways(&raw, plain.to_be_bytes(), sealed.to_be_bytes());
    }
}

#[test]
fn an_ads_b_message_keeps_its_address_and_a_valid_parity() {
    let options = ["--mask=0000000000ffffffffffff000000", "--checksum=mode-s"];
    let plain = "8d4840d6202cc371c32ce0576098";
    let sealed = snug(&["encrypt"]).args(options).feed(plain).text();
    assert!(sealed.starts_with("8d4840d620") && sealed != plain);
    let mut remainder = u128::from_str_radix(&sealed, 16).unwrap();
    while remainder >> 24 != 0 {
        remainder ^= 0x1FF_F409 << (remainder.ilog2() - 24);
    }
    assert_eq!(remainder, 0);
    both_ways(&options, plain, sealed);
}
