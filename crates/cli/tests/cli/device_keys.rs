//! `snug derive-key`.

use std::fs;

use crate::support::*;

/// The answers are those of OpenSSL's KBKDF.
#[test]
fn known_answers_for_each_size() {
    for [master, identity, bits, key] in [
        [
            "e30f12208dc2f964bc65d43dd39ca090",
            "f93dc808",
            "256",
            "d5e877b1834b15e27ae441c1fa2ae2171ae691ab40fb98242ea6e718c2d7cc00",
        ],
        [
            "98fad7f4089931ec64b7160dbcd6d4f3e981967769d0c737",
            "460c3c09cbf69aa9613eb387",
            "192",
            "44311624c8e314cdbe61be8e6b762cac9a9b720b623cc52f",
        ],
        [
            "8ddc40ec600f76a054a89de53907f6270d38bb9e94038ce8715e061b9b608903",
            "b7a14a84",
            "128",
            "7860d32700c3bd3ffca3dd60d9ee0992",
        ],
    ] {
        let mut command = snug(&["derive-key", "--identity-hex", identity, "--bits", bits]);
        let derived = command.env("SNUG_KEY", master).run().text();
        assert_eq!(derived, format!("{key}\n"));
    }
}

#[test]
fn a_text_identity_gets_128_bits_from_the_key_file() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("master.key");
    fs::write(&path, KEY).unwrap();
    let mut command = snug(&["derive-key", "--identity", "meter-0042", "--key-file"]);
    command.arg(path).env("SNUG_KEY", "0".repeat(32));
    assert_eq!(command.run().text(), "6fcaa373d0a65e6ab280b03fda6ca6c9\n");
}

#[test]
fn bad_usage() {
    let cases: [(&[&str], _); 7] = [
        (&[], "--identity <TEXT>"),
        (&["--identity=a", "--identity-hex=61"], "cannot be used"),
        (&["--identity="], "the identity is empty"),
        (&["--identity-hex="], "the identity is empty"),
        (&["--identity-hex=abc"], "--identity-hex: an odd number"),
        (&["--identity-hex=meter"], "for text, use --identity"),
        (&["--identity=a", "--bits=64"], "128, 192, 256"),
    ];
    for (options, cause) in cases {
        let outcome = snug(&["derive-key"]).args(options).run();
        assert_eq!(outcome.fails(2, cause), "");
    }
    let mut keyless = snug(&["derive-key", "--identity=a"]);
    keyless.env_remove("SNUG_KEY").run().fails(2, "no key");
}
