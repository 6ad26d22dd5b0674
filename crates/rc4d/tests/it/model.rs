//! RC4D as `docs/rc4d.md` defines it, sharing no code with the crate.

use crate::variants::Keys;

pub fn scheduled(key: &[u8]) -> Vec<u8> {
    let mut s: Vec<u8> = (0..=255).collect();
    let mut j = 0;
    for i in 0..256 {
        j = (j + usize::from(s[i]) + usize::from(key[i % key.len()])) % 256;
        s.swap(i, j);
    }
    s
}

fn pass(key: &[u8], iv: u8, input: &[u8]) -> Vec<u8> {
    let mut s = scheduled(key);
    let (mut i, mut j) = (0, 0);
    let mut output = Vec::new();
    for byte in input {
        i = (i + 1) % 256;
        j = (j + usize::from(s[i])) % 256;
        s.swap(i, j);
        let keystream = s[(usize::from(s[i]) + usize::from(s[j])) % 256];
        let previous = *output.last().unwrap_or(&iv);
        output.push(keystream ^ s[usize::from(previous)] ^ byte);
    }
    output
}

pub fn encrypt(keys: Keys, plain: &[u8]) -> Vec<u8> {
    let mut halfway = pass(keys.first, keys.iv, plain);
    halfway.reverse();
    pass(keys.second.unwrap_or(keys.first), keys.iv, &halfway)
}
