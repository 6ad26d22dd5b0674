//! One case, both ways, through every path.

use aes::cipher::consts::U16;
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use aes::{Aes128Enc, Aes192Enc, Aes256Enc};
use fpe_core::{Ff1, Floor, Mode};
use vectors::Case;

use crate::paths::{Call, Direction, Path, Request};

/// Describes the first call that does not give the case's answer.
pub fn check(case: &Case) -> Result<(), String> {
    match (case.mode, case.key.len()) {
        (vectors::Mode::Ff1, 16) => check_ff1::<Aes128Enc>(case),
        (vectors::Mode::Ff1, 24) => check_ff1::<Aes192Enc>(case),
        (vectors::Mode::Ff1, 32) => check_ff1::<Aes256Enc>(case),
        (_, len) => Err(format!("AES has no key of {len} bytes")),
    }
}

fn check_ff1<C: BlockCipherEncrypt<BlockSize = U16> + KeyInit>(case: &Case) -> Result<(), String> {
    let ff1 = Ff1::<C>::from_key(&case.key).map_err(|error| error.to_string())?;
    // The floor changes no answer, and older files hold small domains.
    check_paths(&ff1.with_floor(Floor::Hundred), case)
}

fn check_paths(mode: &impl Mode, case: &Case) -> Result<(), String> {
    let (radix, len) = (case.radix, case.plaintext.len());
    let paths: Vec<Path> = Path::all_for(radix, len).collect();
    if paths.is_empty() {
        return Err(format!("no path of this build takes {len} numerals"));
    }
    let tweak = case.tweak.as_slice();
    let calls = [
        ("alone", Call::Single(tweak)),
        ("in a batch with one tweak", Call::Batch(&[tweak])),
        (
            "in a batch with a tweak each",
            Call::Batch(&[tweak, b"the tweak of a neighbour", tweak]),
        ),
    ];
    for path in paths {
        let calls = if path.takes_batches() {
            &calls[..]
        } else {
            &calls[..1]
        };
        for &(manner, call) in calls {
            for direction in [Direction::Encrypt, Direction::Decrypt] {
                check_call(
                    mode,
                    path,
                    Request {
                        direction,
                        radix,
                        len,
                        call,
                    },
                    case,
                )
                .map_err(|fault| format!("{direction:?} through {path:?}, {manner}: {fault}"))?;
            }
        }
    }
    Ok(())
}

fn check_call(mode: &impl Mode, path: Path, request: Request, case: &Case) -> Result<(), String> {
    let (input, expected) = match request.direction {
        Direction::Encrypt => (&case.plaintext[..], &case.ciphertext[..]),
        Direction::Decrypt => (&case.ciphertext[..], &case.plaintext[..]),
    };
    let mut buffer = match request.call {
        Call::Single(_) => input.to_vec(),
        // A different message in between shows up any mixing of neighbours.
        Call::Batch(_) => [input, expected, input].concat(),
    };
    path.run(mode, request, &mut buffer)
        .map_err(|error| error.to_string())?;
    if buffer.starts_with(expected) && buffer.ends_with(expected) {
        Ok(())
    } else {
        Err("wrong answer".to_owned())
    }
}
