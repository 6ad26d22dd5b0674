//! The targets that are built and not run.
//!
//! Building a generic library compiles next to nothing. So this links the interpreter, whose
//! input is unknown until it runs, and which therefore holds every route through the ciphers.

use super::firmware::{self, Program};
use crate::{Fallible, setup};

/// Cortex-M0, RISC-V without atomics, and the Raspberry Pi Zero.
const TRIPLES: [&str; 3] = [
    "thumbv6m-none-eabi",
    "riscv32imc-unknown-none-elf",
    "arm-unknown-linux-gnueabihf",
];

pub fn test() -> Fallible<()> {
    setup::require(setup::BUILD_ONLY)?;
    let programs = Program::Interpreter.build_for_each(&TRIPLES, "release")?;
    for (triple, program) in TRIPLES.iter().zip(programs) {
        println!(
            "{triple:<28} linked {} B, not run",
            firmware::size(&program)?
        );
    }
    Ok(())
}
