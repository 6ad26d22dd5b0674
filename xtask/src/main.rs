//! The project's chores: `cargo xtask --help`.

mod conformance;
mod process;
mod setup;

use std::env;
use std::error::Error;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use clap::Parser;

/// The project's chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Say what each cross target lacks, and how to install it
    Setup {
        /// Install it: Debian packages with apt-get, and rust-src with rustup
        #[arg(long)]
        install: bool,
    },
    /// Run every known-answer file in a folder, with and without `alloc`
    Conformance {
        /// The folder of known-answer files
        dir: PathBuf,
    },
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Setup { install } => setup::run(install),
        Task::Conformance { dir } => conformance::run(&dir),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

/// A task's exit status, or what kept it from finishing.
type Outcome = Result<ExitCode, Box<dyn Error>>;

/// The cargo that started this program.
fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}
