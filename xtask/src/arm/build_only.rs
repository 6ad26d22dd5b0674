//! The targets that are built and not run.
//!
//! Building a generic library compiles next to nothing. So this links the interpreter, whose
//! input is unknown until it runs, and which therefore holds every route through the ciphers.
//! The formats are linked through their workloads.

use super::firmware::{self, Program};
use crate::{Fallible, setup};

/// Cortex-M0, RISC-V without atomics, and the Raspberry Pi Zero.
const TRIPLES: [&str; 3] = [
    "thumbv6m-none-eabi",
    "riscv32imc-unknown-none-elf",
    "arm-unknown-linux-gnueabihf",
];

const PROGRAMS: [(&str, Program); 2] = [
    ("interpreter", Program::Interpreter),
    ("formats", Program::Formats),
];

pub fn test() -> Fallible<()> {
    setup::require(setup::BUILD_ONLY)?;
    for (name, program) in PROGRAMS {
        let elves = program.build_for_each(&TRIPLES, "release")?;
        for (triple, elf) in TRIPLES.iter().zip(elves) {
            let size = firmware::size(&elf)?;
            println!("{triple:<28} {name:<11} linked {size} B, not run");
        }
    }
    Ok(())
}
