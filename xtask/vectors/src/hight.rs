//! HIGHT in Crypto++'s layout: `Field: value` lines, where each `Test` line makes a case of the
//! latest value of every field.

use std::collections::HashMap;

use crate::lines;

/// How blocks are joined into a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chaining {
    /// Each block alone.
    Ecb,
    /// CBC from this initial value.
    Cbc([u8; 8]),
    /// Counter mode from this big-endian counter.
    Ctr([u8; 8]),
}

/// A plaintext and its ciphertext: equally long, not empty, and whole blocks unless in counter mode.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HightCase {
    /// The line that ends the case.
    pub label: String,
    /// How its blocks are joined.
    pub chaining: Chaining,
    /// The key.
    pub key: [u8; 16],
    /// The plaintext.
    pub plaintext: Vec<u8>,
    /// The ciphertext.
    pub ciphertext: Vec<u8>,
}

#[derive(Default)]
struct Fields<'a>(HashMap<&'a str, &'a str>);

pub fn read(text: &str) -> Result<Vec<HightCase>, String> {
    let (mut fields, mut cases) = (Fields::default(), Vec::new());
    for (label, line) in lines(text).filter(|(_, line)| !line.starts_with('#')) {
        let at_line = |cause| format!("{label}: {cause}");
        match line.split_once(':') {
            Some(("Test", _)) => cases.push(fields.case(&label).map_err(at_line)?),
            Some((name, value)) => drop(fields.0.insert(name.trim(), value.trim())),
            None => return Err(at_line("not a field".to_owned())),
        }
    }
    Ok(cases)
}

impl Fields<'_> {
    fn case(&self, label: &str) -> Result<HightCase, String> {
        let chaining = match self.text("Name")? {
            "HIGHT/ECB" => Chaining::Ecb,
            "HIGHT/CBC" => Chaining::Cbc(self.array("IV")?),
            "HIGHT/CTR" => Chaining::Ctr(self.array("IV")?),
            other => return Err(format!("{other} is not known")),
        };
        let (plaintext, ciphertext) = (self.bytes("Plaintext")?, self.bytes("Ciphertext")?);
        let len = plaintext.len();
        let ragged = len % 8 != 0 && !matches!(chaining, Chaining::Ctr(_));
        if len == 0 || len != ciphertext.len() || ragged {
            return Err("the plaintext or the ciphertext has a wrong length".to_owned());
        }
        Ok(HightCase {
            label: label.to_owned(),
            chaining,
            key: self.array("Key")?,
            plaintext,
            ciphertext,
        })
    }

    fn text(&self, name: &str) -> Result<&str, String> {
        (self.0.get(name).copied()).ok_or_else(|| format!("{name} is missing"))
    }

    fn bytes(&self, name: &str) -> Result<Vec<u8>, String> {
        let digits = String::from_iter(self.text(name)?.split_whitespace());
        hex::decode(digits).map_err(|error| format!("{name}: {error}"))
    }

    fn array<const N: usize>(&self, name: &str) -> Result<[u8; N], String> {
        (self.bytes(name)?.try_into()).map_err(|_| format!("{name} is not of {N} bytes"))
    }
}
