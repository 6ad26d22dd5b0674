//! `cargo xtask conformance`: the `conformance` package, once for each build of the ciphers.

use std::error::Error;
use std::path::Path;
use std::process::{ExitCode, Stdio};

use crate::{Outcome, cargo};

/// Each build's heading and features.
const BUILDS: [(&str, &str); 2] = [("Without alloc", ""), ("With alloc", "alloc")];

/// Prints each build's report, then the totals, in which a case counts once for each build.
pub fn run(dir: &Path) -> Outcome {
    let (mut passed, mut failed) = (0, 0);
    for (heading, features) in BUILDS {
        println!("{heading}:");
        let tally = run_build(dir, features)?;
        passed += tally.0;
        failed += tally.1;
    }
    println!("{passed} passed, {failed} failed");
    Ok(if failed == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

/// Prints the lines about files, and returns how many cases passed and failed.
fn run_build(dir: &Path, features: &str) -> Result<(u64, u64), Box<dyn Error>> {
    let output = cargo()
        .args(["run", "--quiet", "--locked", "--package", "conformance"])
        .args(["--features", features, "--"])
        .arg(dir)
        .stderr(Stdio::inherit())
        .output()
        .map_err(|error| format!("cannot start cargo: {error}"))?;
    let mut tally = None;
    for line in String::from_utf8_lossy(&output.stdout).lines() {
        tally = parse_tally(line);
        if tally.is_none() {
            println!("  {line}");
        }
    }
    tally
        .filter(|&(_, failed)| output.status.success() == (failed == 0))
        .ok_or_else(|| format!("the run did not finish ({})", output.status).into())
}

fn parse_tally(line: &str) -> Option<(u64, u64)> {
    let (passed, failed) = line.strip_suffix(" failed")?.split_once(" passed, ")?;
    Some((passed.parse().ok()?, failed.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::parse_tally;

    #[test]
    fn only_the_runners_last_line_is_a_tally() {
        assert_eq!(parse_tally("1436 passed, 1 failed"), Some((1436, 1)));
        assert_eq!(parse_tally("nist-ff1.json  9 of 9 right"), None);
        assert_eq!(parse_tally("some passed, 0 failed"), None);
    }
}
