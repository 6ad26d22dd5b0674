//! Builds of `examples/firmware/avr-bench`.

use std::path::PathBuf;
use std::{fmt, fs};

use crate::{Fallible, cargo, process, root, target_dir};

/// The crates that hold or instantiate a cipher. `core` is built once, for both levels.
const OURS: [&str; 4] = ["avr-bench", "bench", "fpe-core", "snug-primitives"];

/// An optimisation level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    /// The firmware's own, at which it is measured.
    Size,
    Speed,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Size => "s",
            Self::Speed => "3",
        })
    }
}

/// Builds a binary for the workload or route called `name`, and returns its ELF.
pub fn build(binary: &str, name: &str, level: Level) -> Fallible<PathBuf> {
    let folder = target_dir().join("avr");
    let mut command = cargo();
    command
        .current_dir(root().join("examples/firmware/avr-bench"))
        .args(["rustc", "--quiet", "--locked", "--release", "--bin", binary])
        .arg("--target-dir")
        .arg(&folder)
        .env("RUSTC_BOOTSTRAP", "1")
        .env("SNUG_IMAGE", name)
        // The host's flags would replace the chip's.
        .env_remove("RUSTFLAGS")
        .env_remove("CARGO_ENCODED_RUSTFLAGS");
    if level == Level::Speed {
        let setting = |package| format!("--config=profile.release.package.{package}.opt-level=3");
        command.args(OURS.map(setting));
    }
    // Cargo keeps a build for each set of flags, so an unused one saves building an image twice.
    process::run(command.args(["--", "--cfg", &format!("image={name:?}")]))?;

    let elf = folder.join(format!("{}.O{level}.elf", name.replace('/', "_")));
    fs::copy(folder.join(format!("avr-none/release/{binary}.elf")), &elf)?;
    Ok(elf)
}
