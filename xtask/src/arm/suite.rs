//! The libraries' own test suites, on ARM Linux under qemu-user.

use super::Platform;
use crate::{Fallible, cargo, process, root, setup};

/// Every other member of the workspace is a library, so a new one is tested with no change here.
const HOST_ONLY: [&str; 5] = [
    "snug-workspace",
    "snug-cli",
    "xtask",
    "conformance",
    "vectors",
];

pub fn test(platform: &Platform, linker: &str) -> Fallible<()> {
    setup::require(platform.tools)?;
    let setting = |name| {
        let triple = platform.triple.to_uppercase().replace('-', "_");
        format!("CARGO_TARGET_{triple}_{name}")
    };
    process::run(
        cargo()
            .current_dir(root())
            .env("RUSTC_BOOTSTRAP", "1")
            .env(setting("LINKER"), linker)
            .env(setting("RUNNER"), platform.emulator)
            .args(["test", "--locked", "-Zbuild-std", "--profile", "emulated"])
            .args(["--target", platform.triple, "--all-features", "--workspace"])
            .args(HOST_ONLY.iter().flat_map(|package| ["--exclude", package]))
            .args(["--", "--quiet"]),
    )
}
