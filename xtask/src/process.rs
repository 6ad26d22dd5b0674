//! Running other programs, with errors that name them.

use std::error::Error;
use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};

/// Runs a command to a successful end, showing what it prints.
pub fn run(command: &mut Command) -> Result<(), Box<dyn Error>> {
    let status = spawn(command)?.wait()?;
    check(command, status)
}

/// Runs a command to a successful end, and returns its standard output.
pub fn stdout_of(command: &mut Command) -> Result<String, Box<dyn Error>> {
    let output = spawn(command.stdout(Stdio::piped()))?.wait_with_output()?;
    check(command, output.status)?;
    Ok(String::from_utf8(output.stdout)?)
}

pub fn spawn(command: &mut Command) -> Result<Child, Box<dyn Error>> {
    let program = command.get_program().display().to_string();
    command.spawn().map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => format!("{program} is not installed").into(),
        _ => format!("cannot start {program}: {error}").into(),
    })
}

fn check(command: &Command, status: ExitStatus) -> Result<(), Box<dyn Error>> {
    if status.success() {
        return Ok(());
    }
    let mut line = command.get_program().display().to_string();
    line.extend(command.get_args().map(|arg| format!(" {}", arg.display())));
    Err(format!("`{line}` failed ({status})").into())
}
