//! The S-box and its inverse, worked out at compile time from their definition.

/// What x^8 reduces to in AES's field.
pub const REDUCTION: u8 = 0x1B;

pub const SBOX: [u8; 256] = sbox();
pub const INVERSE_SBOX: [u8; 256] = invert(&SBOX);

/// Multiplies by x in the field.
pub const fn double(byte: u8) -> u8 {
    (byte << 1) ^ ((byte >> 7) * REDUCTION)
}

const fn affine(b: u8) -> u8 {
    b ^ b.rotate_left(1) ^ b.rotate_left(2) ^ b.rotate_left(3) ^ b.rotate_left(4) ^ 0x63
}

/// Maps each byte to the affine image of its reciprocal, taking zero as its own reciprocal.
const fn sbox() -> [u8; 256] {
    // The powers of x + 1 are all the nonzero bytes, and powers i and 255 - i are reciprocals.
    let mut powers = [1; 256];
    let mut i = 1;
    while i < 256 {
        powers[i] = double(powers[i - 1]) ^ powers[i - 1];
        i += 1;
    }

    let mut table = [affine(0); 256];
    let mut i = 0;
    while i < 255 {
        table[powers[i] as usize] = affine(powers[255 - i]);
        i += 1;
    }
    table
}

const fn invert(permutation: &[u8; 256]) -> [u8; 256] {
    let mut inverse = [0; 256];
    let mut i = 0;
    while i < 256 {
        inverse[permutation[i] as usize] = i as u8;
        i += 1;
    }
    inverse
}
