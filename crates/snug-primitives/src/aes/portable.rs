//! The assembly's plain twin. Its table look-ups are not constant-time where there is a cache.

use core::array;

use cipher::InOut;

use super::tables::{INVERSE_SBOX, SBOX, double};
use super::{Block, Schedule};

/// Column by column: row `r` of column `c` is byte `4 * c + r`.
type State = [u8; 16];

pub fn expand<const KEY_LEN: usize, const N: usize>(key: &[u8; KEY_LEN]) -> Schedule<N> {
    let mut schedule = Schedule([[0; 16]; N]);
    let bytes = schedule.0.as_flattened_mut();
    bytes[..KEY_LEN].copy_from_slice(key);

    let (words, _) = bytes.as_chunks_mut::<4>();
    let key_words = KEY_LEN / 4;
    let mut round_constant = 1;
    for i in key_words..words.len() {
        let mut word = words[i - 1];
        if i % key_words == 0 {
            word.rotate_left(1);
            word = substitute(word, &SBOX);
            word[0] ^= round_constant;
            round_constant = double(round_constant);
        } else if key_words == 8 && i % key_words == 4 {
            word = substitute(word, &SBOX);
        }
        words[i] = xor(word, &words[i - key_words]);
    }
    schedule
}

pub fn encrypt<const N: usize>(Schedule(keys): &Schedule<N>, mut block: InOut<'_, '_, Block>) {
    let mut state = xor(block.get_in().0, &keys[0]);
    for key in &keys[1..N - 1] {
        state = xor(mix_columns(shift_rows(substitute(state, &SBOX))), key);
    }
    block.get_out().0 = xor(shift_rows(substitute(state, &SBOX)), &keys[N - 1]);
}

pub fn decrypt<const N: usize>(Schedule(keys): &Schedule<N>, mut block: InOut<'_, '_, Block>) {
    let mut state = xor(block.get_in().0, &keys[N - 1]);
    for key in keys[1..N - 1].iter().rev() {
        state = unmix_columns(xor(substitute(unshift_rows(state), &INVERSE_SBOX), key));
    }
    block.get_out().0 = xor(substitute(unshift_rows(state), &INVERSE_SBOX), &keys[0]);
}

fn xor<const LEN: usize>(left: [u8; LEN], right: &[u8; LEN]) -> [u8; LEN] {
    array::from_fn(|i| left[i] ^ right[i])
}

fn substitute<const LEN: usize>(bytes: [u8; LEN], table: &[u8; 256]) -> [u8; LEN] {
    bytes.map(|byte| table[usize::from(byte)])
}

fn shift_rows(state: State) -> State {
    array::from_fn(|i| state[(i + 4 * (i % 4)) % 16])
}

fn unshift_rows(state: State) -> State {
    array::from_fn(|i| state[(i + 16 - 4 * (i % 4)) % 16])
}

/// The byte `rows` below byte `i`, wrapping round within its column.
fn below(state: &State, i: usize, rows: usize) -> u8 {
    state[i / 4 * 4 + (i + rows) % 4]
}

fn mix_columns(state: State) -> State {
    array::from_fn(|i| {
        let [a, b, c, d] = array::from_fn(|rows| below(&state, i, rows));
        double(a ^ b) ^ b ^ c ^ d
    })
}

/// The inverse's polynomial is that of `mix_columns` times 4y^2 + 5.
fn unmix_columns(state: State) -> State {
    mix_columns(array::from_fn(|i| {
        state[i] ^ double(double(state[i] ^ below(&state, i, 2)))
    }))
}
