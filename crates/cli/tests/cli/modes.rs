//! The ciphers other than FF1: their known answers and their limits.

use std::process::Command;

use crate::support::*;

const FF3: [&str; 2] = ["--cipher=ff3", "--tweak=D8E7920AFA330A73"];
const FF3_1: [&str; 2] = ["--cipher=ff3-1", "--tweak=15030565E08241"];
const FF2: [&str; 2] = ["--cipher=ff2", "--tweak="];

fn encrypt(options: &[&str]) -> Command {
    let mut command = snug(&["encrypt"]);
    command.args(options);
    command
}

/// Checks each `[key, tweak, plaintext, ciphertext]` both ways, alone and in a batch of 70.
#[track_caller]
fn known_answers(cipher: &str, cases: &[[&str; 4]]) {
    for &[key, tweak, plain, sealed] in cases {
        for (verb, from, to) in [("encrypt", plain, sealed), ("decrypt", sealed, plain)] {
            let mut command = snug(&[verb, "--cipher", cipher, "--tweak", tweak]);
            command.env("SNUG_KEY", key);
            for count in [1, 70] {
                let lines = |value| format!("{value}\n").repeat(count);
                assert_eq!(command.feed(lines(from)).text(), lines(to));
            }
        }
    }
}

#[test]
fn nist_ff3_samples() {
    let key = "EF4359D8D580AA4F7F036D6F04FC6A942B7E151628AED2A6ABF7158809CF4F3C";
    let (tweak, plain) = ("D8E7920AFA330A73", "890121234567890000");
    known_answers(
        "ff3",
        &[
            [&key[..32], tweak, plain, "750918814058654607"],
            [&key[..48], tweak, plain, "646965393875028755"],
            [key, tweak, plain, "922011205562777495"],
        ],
    );
}

#[test]
fn acvp_ff3_1_cases() {
    known_answers(
        "ff3-1",
        &[
            [
                "954DA3510BEC99DD74CE6A7367D9AE85",
                "15030565E08241",
                "857064403794",
                "465590948941",
            ],
            [
                "A08E26713FFD35EBC38825715837C82DBFFB8D5E0083DC10",
                "F4F4914273640B",
                "170392226812266638875510",
                "073299100882183879989779",
            ],
            [
                "A6DF2B5D5B220BD000F7B2EF1AF776C78480E3B036C957AA14BBCD4439661484",
                "E016C1194562AA",
                "86194097219302634286",
                "68943961339843514864",
            ],
        ],
    );
}

/// FF2 has no official samples.
#[test]
fn cryptool_ff2_answers() {
    known_answers(
        "ff2",
        &[
            [
                "D7B3B325D11181D8797164D8F4799CA3",
                "20D67C97FC3950",
                "659714",
                "141859",
            ],
            [
                "005698D03F9644D7653E224C1560251F",
                "83995AA241BC6E028CFB8745",
                "673200",
                "440469",
            ],
            [
                "1E33E06482A87D393DE3002E1122F107688306FF2C13E07E461354E5AEEFD805",
                "",
                "06543320085350970078227725504404",
                "72710639009722551407790875659809",
            ],
        ],
    );
}

/// Below 50 numerals FF1+ is FF1. The longer answers are from a big-integer model.
#[test]
fn ff1_plus_answers() {
    known_answers(
        "ff1+",
        &[
            [KEY, "", PLAIN, SEALED],
            [
                "460b8e0ef777dfee2a76ddfdcb1a9205",
                "0bfb8e6e7328659c",
                "47661230665582233051753342861790744432606780237149",
                "29060905137383048574936817507048105944328379392644",
            ],
            [
                "5c7da0981a7aa0af7e585fe233b819ab94585df9e5199a06",
                "dfa9b270c55d5afa",
                "0837280321025918843608454866888741279629380805235606978102868684\
             903346480943888231372064021096723971631258778569374656936912951",
                "7837557349054959908714838059797178129075779435025950405015751489\
             820664088949337230154773333244288419534208286942178060022504364",
            ],
        ],
    );
}

#[test]
fn ff1_plus_names_the_key_size_that_a_length_needs() {
    for (key_digits, longest, needed) in [(32, 126, "192 bits"), (48, 1279, "256 bits")] {
        let mut command = encrypt(&["--cipher=ff1+"]);
        command.env("SNUG_KEY", "5".repeat(key_digits));
        let lines = format!("{0}\n{0}7\n", "7".repeat(longest));
        let cause = format!(
            "line 2: too long for this key: at this length FF1+ needs a key of at least {needed}"
        );
        assert_eq!(command.feed(lines).fails(1, &cause).len(), longest + 1);
    }
    let mut command = encrypt(&["--cipher=ff1+", "--raw"]);
    command.feed([7; 1280]).fails(1, "256 bits");
    command.env("SNUG_KEY", "5".repeat(64));
    assert_eq!(command.feed([7; 1280]).bytes().len(), 1280);
}

#[test]
fn a_long_value_is_told_the_limit_for_its_radix() {
    for (cipher, format, longest, limit) in [
        (
            FF3,
            "--alphabet=digits",
            56,
            "FF3 takes at most 56 characters in radix 10",
        ),
        (FF3_1, "--alphabet=base36", 36, "36 characters in radix 36"),
        (FF3_1, "--chars=1é", 192, "192 characters in radix 2"),
        (FF3_1, "--raw", 24, "FF3-1 takes at most 24 bytes"),
        (FF2, "--alphabet=digits", 58, "FF2 takes at most 58"),
        (FF2, "--chars=01", 240, "240 characters in radix 2"),
        (FF2, "--raw", 30, "30 bytes"),
    ] {
        let mut command = encrypt(&cipher);
        command.arg(format);
        let sealed = command.feed("1".repeat(longest)).bytes();
        assert!(sealed.len() >= longest);
        for len in [longest + 1, 2 * MAX_LEN] {
            assert_eq!(command.feed("1".repeat(len)).fails(1, limit), "");
        }
    }
}

#[test]
fn an_unfit_tweak_is_refused_before_any_input() {
    for (cipher, bytes, cause) in [
        (
            "ff3",
            7,
            "FF3 needs a tweak of exactly 8 bytes, but this has 7",
        ),
        ("ff3", 9, "exactly 8 bytes, but this has 9"),
        ("ff3-1", 8, "FF3-1 needs a tweak of exactly 7 bytes"),
        ("ff2", 13, "at most 12 bytes, but this has 13"),
    ] {
        for format in ["--alphabet=digits", "--hex", "--raw"] {
            let options = ["--cipher", cipher, "--tweak", &"ab".repeat(bytes), format];
            encrypt(&options).run().fails(2, cause);
        }
    }
    encrypt(&["--cipher=ff3"]).run().fails(2, "16 hex digits");
    encrypt(&["--cipher=ff3-1"]).run().fails(2, "14 hex digits");
}

#[test]
fn ff2_takes_256_characters_and_no_more() {
    let run = |count| {
        let chars: String = ('一'..).take(count).collect();
        encrypt(&["--cipher=ff2", "--chars", &chars]).feed("一一一")
    };
    assert_eq!(run(256).text().chars().count(), 3);
    run(257).fails(2, "at most 256 characters, but this has 257");
}

#[test]
fn every_cipher_keeps_the_floor_unless_told() {
    for cipher in [FF2, FF3, FF3_1, ["--cipher=ff1+", "--tweak="]] {
        let mut command = encrypt(&cipher);
        command.feed("42").fails(1, "at least 6 characters");
        assert_eq!(command.arg("--small-domain").feed("42").text().len(), 2);
    }
}
