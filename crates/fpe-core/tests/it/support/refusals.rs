//! Calls that must be refused.

use fpe_core::{Error, Mode};

use super::paths::{Call, Direction, Path, Request};

/// What a path answers, having checked that both directions agree and that a refusal changed
/// nothing.
pub fn outcome(
    mode: &impl Mode,
    path: Path,
    (radix, len): (u32, usize),
    call: Call,
    input: &[u16],
) -> Result<(), Error> {
    let [encrypted, decrypted] = [Direction::Encrypt, Direction::Decrypt].map(|direction| {
        let request = Request {
            direction,
            radix,
            len,
            call,
        };
        let mut buffer = input.to_vec();
        let result = path.run(mode, request, &mut buffer);
        assert!(
            result.is_ok() || buffer == input,
            "{path:?}, {request:?} changed the buffer"
        );
        result
    });
    assert_eq!(encrypted, decrypted, "{path:?}");
    encrypted
}

/// Every path refuses a message of this shape under `tweak` with `error`: alone, in a batch that
/// shares the tweak, and last in a batch whose other tweak is `good_tweak`.
#[track_caller]
pub fn assert_all_refuse(
    mode: &impl Mode,
    (radix, len): (u32, usize),
    [good_tweak, tweak]: [&[u8]; 2],
    error: Error,
) {
    let (shared, mixed) = ([tweak], [good_tweak, tweak]);
    let calls = [
        (Call::Single(tweak), 1),
        (Call::Batch(&shared), 2),
        (Call::Batch(&mixed), 2),
    ];
    for path in Path::all_for(radix, len) {
        for &(call, count) in &calls[..if path.takes_batches() { 3 } else { 1 }] {
            let input = Vec::from_iter((0..count * len).map(|i| u16::from(i % 3 == 0)));
            let result = outcome(mode, path, (radix, len), call, &input);
            assert_eq!(result, Err(error), "{path:?}, {len} of {radix}, {call:?}");
        }
    }
}

/// The error's text has `limit` in it as a whole number.
#[track_caller]
pub fn assert_states(error: Error, limit: usize) {
    let text = error.to_string();
    let mut numbers = text.split(|symbol: char| !symbol.is_ascii_digit());
    assert!(numbers.any(|number| number == limit.to_string()), "{text}");
}
