//! Device keys: one JSON object a line.

use serde::Deserialize;

use crate::json_lines;

/// The key that a master key gives an identity.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct DeviceKeyCase {
    /// Where to find the case in its file.
    #[serde(skip)]
    pub label: String,
    /// An AES key.
    #[serde(with = "hex")]
    pub master: Vec<u8>,
    /// The device's identity.
    #[serde(with = "hex")]
    pub identity: Vec<u8>,
    /// The device's key, of the size that was asked for.
    #[serde(with = "hex")]
    pub key: Vec<u8>,
    bits: usize,
}

pub fn read(text: &str) -> Result<Vec<DeviceKeyCase>, String> {
    let labelled = |(label, case): (String, DeviceKeyCase)| {
        if case.bits != 8 * case.key.len() {
            return Err(format!("{label}: the key is not of {} bits", case.bits));
        }
        Ok(DeviceKeyCase { label, ..case })
    };
    let cases = json_lines::objects(text)?;
    cases.into_iter().map(labelled).collect()
}
