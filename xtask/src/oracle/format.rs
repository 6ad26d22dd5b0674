//! The workloads' formats: the encodings in `docs/formats.md`, over the `fpe` crate.

use bench::interpreter::Cipher;

use super::{Call, widen};

/// A format of `fpe-format`, with the options that its workloads have.
#[derive(Clone, Copy)]
pub enum Format {
    /// 16 ASCII digits that pass the Luhn check, of which the last four are kept.
    Card,
    /// Two kept bytes, four encrypted ones and a CRC.
    Modbus,
}

impl Format {
    /// The format in a workload's name, if it has one.
    pub fn of_workload(name: &str) -> Option<Self> {
        match name.split_once('-')?.0 {
            "card" => Some(Self::Card),
            "modbus" => Some(Self::Modbus),
            _ => None,
        }
    }

    /// The radix of the numerals that [`value`](Self::value) takes.
    pub fn radix(self) -> u32 {
        match self {
            Self::Card => 10,
            Self::Modbus => 256,
        }
    }

    /// The valid value that has these numerals everywhere but in its check digit or CRC.
    pub fn value(self, numerals: &[u16]) -> Vec<u16> {
        let mut value = numerals.to_vec();
        match self {
            Self::Card => {
                value[11] = 0;
                while !passes_luhn(&value) {
                    value[11] += 1;
                }
                value.iter().map(|digit| digit + u16::from(b'0')).collect()
            }
            Self::Modbus => [&value[..6], &widen(&crc(&value[..6]).to_le_bytes())].concat(),
        }
    }

    /// What a call on a valid value must give.
    pub fn answer(self, call: Call, key: &[u8]) -> Vec<u16> {
        let ff1 = |kind: u8, fields: &[&[u8]], radix, message: &[u16]| {
            let call = Call {
                tweak: &bind(kind, fields, call.tweak),
                radix,
                message,
                ..call
            };
            assert!(call.cipher == Cipher::Ff1, "only FF1 takes a bound tweak");
            call.answer(key)
        };
        let bytes: Vec<u8> = call.message.iter().map(|&it| it as u8).collect();
        let numerals = match self {
            Self::Card => {
                let digits: Vec<u16> = bytes.iter().map(|it| u16::from(it - b'0')).collect();
                let hidden = ff1(b'L', &[&[], &bytes[12..]], 10, &digits[..11]);
                [&hidden, &digits[11..]].concat()
            }
            Self::Modbus => {
                let fields: [&[u8]; 3] = [
                    &[0, 0, 0xFF, 0xFF, 0xFF, 0xFF, 0, 0],
                    &[0, 0, 0, 0, 0, 0, 0xFF, 0xFF],
                    &[bytes[0], bytes[1], 0, 0, 0, 0, 0, 0],
                ];
                let bits_of = |&byte: &u16| (0..8).rev().map(move |place| byte >> place & 1);
                let bits: Vec<u16> = call.message[2..6].iter().flat_map(bits_of).collect();
                let byte_of = |bits: &[u16]| bits.iter().fold(0, |byte, bit| 2 * byte + bit);
                let hidden = ff1(b'F', &fields, 2, &bits);
                let hidden: Vec<u16> = hidden.chunks(8).map(byte_of).collect();
                [&call.message[..2], &hidden].concat()
            }
        };
        self.value(&numerals)
    }
}

fn bind(kind: u8, fields: &[&[u8]], tweak: &[u8]) -> Vec<u8> {
    let mut bound = [&b"snug"[..], &[kind]].concat();
    for &field in fields {
        bound.extend((field.len() as u32).to_be_bytes());
        bound.extend(field);
    }
    [&bound, tweak].concat()
}

fn passes_luhn(digits: &[u16]) -> bool {
    let weighted = digits.iter().rev().zip([1, 2].into_iter().cycle());
    let products = weighted.map(|(digit, weight)| digit * weight);
    let sum: u16 = products.map(|it| it / 10 + it % 10).sum();
    sum.is_multiple_of(10)
}

fn crc(bytes: &[u16]) -> u16 {
    let shift = |crc: u16, _| (crc >> 1) ^ if crc & 1 == 1 { 0xA001 } else { 0 };
    (bytes.iter()).fold(0xFFFF, |crc, byte| (0..8).fold(crc ^ byte, shift))
}
