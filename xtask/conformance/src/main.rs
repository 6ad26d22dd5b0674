//! Runs a folder of known-answer files through one build of the ciphers.
//!
//! `cargo xtask conformance` runs it with and without `alloc`, and adds up its last lines.

mod check;
#[path = "../../../crates/fpe-core/tests/it/support/paths.rs"]
mod paths;

use std::env;
use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use vectors::Case;

/// More failures than this in one file are counted but not described.
const FAILURES_SHOWN: usize = 10;

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [folder] = arguments.as_slice() else {
        eprintln!("usage: conformance DIR");
        return ExitCode::from(2);
    };
    match run_folder(Path::new(folder)) {
        Ok(0) => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Prints the report, and returns how many cases failed.
fn run_folder(folder: &Path) -> Result<usize, Box<dyn Error>> {
    let (mut total, mut failed) = (0, 0);
    for file in vectors::read_folder(folder)? {
        let name = file.name.display().to_string();
        let Some(cases) = file.cases else {
            println!("{name:<28} not run: no cipher for it");
            continue;
        };
        let failures = run_file(&name, &cases);
        println!(
            "{name:<28} {} of {} right",
            cases.len() - failures,
            cases.len()
        );
        total += cases.len();
        failed += failures;
    }
    if total == 0 {
        return Err(format!("{}: no cases to run", folder.display()).into());
    }
    println!("{} passed, {failed} failed", total - failed);
    Ok(failed)
}

/// Returns how many cases failed.
fn run_file(name: &str, cases: &[Case]) -> usize {
    let mut failures = 0;
    for case in cases {
        if let Err(fault) = check::check(case) {
            failures += 1;
            if failures <= FAILURES_SHOWN {
                eprintln!("{name}, {}: {fault}", case.label);
            }
        }
    }
    failures
}
