//! One JSON object a line, with numerals as lists.

use serde::Deserialize;

use crate::case::{Case, Mode};

#[derive(Deserialize)]
struct Line {
    #[serde(with = "hex")]
    key: Vec<u8>,
    #[serde(with = "hex")]
    tweak: Vec<u8>,
    radix: u32,
    #[serde(rename = "pt")]
    plaintext: Vec<u16>,
    #[serde(rename = "ct")]
    ciphertext: Vec<u16>,
}

pub fn read(mode: Mode, text: &str) -> Result<Vec<Case>, String> {
    let case = |(line, number): (&str, usize)| {
        let label = format!("line {number}");
        let Line {
            key,
            tweak,
            radix,
            plaintext,
            ciphertext,
        } = serde_json::from_str(line).map_err(|error| format!("{label}: {error}"))?;
        Ok(Case {
            label,
            mode,
            key,
            tweak,
            radix,
            plaintext,
            ciphertext,
        })
    };
    let lines = text.lines().zip(1..);
    lines
        .filter(|(line, _)| !line.trim().is_empty())
        .map(case)
        .collect()
}
