//! The RC4D example, run with an EEPROM image that is made as its README says, and with none.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::Project;
use crate::avr::{Ending, Simulator};
use crate::{Fallible, cargo, process, root, setup, target_dir};

pub const NAME: &str = "uno-rc4d-eeprom";

// The author's own sample: the key, and `Hello World!` under it.
const KEY: &str = "4b65795f5f5f5f5f5f5f5f5f5f5f5f00\n";
const ANSWER: &str = "6fa30fe5eb5d8da72f094be7\n";
const REFUSAL: &str = "the EEPROM is blank or damaged\n";

/// Ample for a line at 9600 baud.
const CYCLES: u64 = 2_000_000;

pub fn test() -> Fallible<()> {
    setup::require(setup::AVR)?;
    check().map_err(|error| format!("{NAME}: {error}"))?;
    println!("{NAME}: the known answer from EEPROM, and a refusal when it is blank");
    Ok(())
}

fn check() -> Fallible<()> {
    let project = Project::copy_out(NAME, "avr")?;
    project.build()?;
    let blank = target_dir().join(format!("avr/avr-none/release/{NAME}.elf"));
    let [key, table, filled] =
        ["rc4d.key", "table.bin", "filled.elf"].map(|name| project.folder.path().join(name));

    fs::write(&key, KEY)?;
    process::run(
        cargo()
            .current_dir(root())
            .args(["run", "--quiet", "--package", "rc4d", "--example", "table"])
            .stdin(fs::File::open(key)?)
            .stdout(fs::File::create(&table)?),
    )?;
    // simavr fills the chip's EEPROM from this section.
    process::run(
        Command::new("avr-objcopy")
            .arg(format!("--add-section=.eeprom={}", table.display()))
            .args([&blank, &filled]),
    )?;

    let simulator = Simulator::build()?;
    expect(&simulator, &filled, ANSWER)?;
    expect(&simulator, &blank, REFUSAL)
}

fn expect(simulator: &Simulator, elf: &Path, line: &str) -> Fallible<()> {
    let run = simulator.run(elf, &[], CYCLES)?;
    // The firmware ends by idling.
    if run.ending != Ending::OutOfCycles {
        return Err(run.ending.to_string().into());
    }
    let sent = String::from_utf8_lossy(&run.uart);
    if sent != line {
        return Err(format!("it sent {sent:?}, not {line:?}").into());
    }
    Ok(())
}
