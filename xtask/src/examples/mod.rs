//! The firmware examples, used as their READMEs say: copied out, given a key, run, and read with
//! `snug decrypt`.

pub mod eeprom;

use std::collections::HashSet;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use tempfile::TempDir;

use crate::avr::{Ending, Simulator};
use crate::{Fallible, cargo, process, root, setup, target_dir};

/// Enough for a decimal counter to carry.
const FRAMES: usize = 12;

const OWN_KEY_FILE: &str = "sensor.key";
const SAMPLE_KEY_FILE: &str = "insecure-sample.key";
/// Its bytes all differ, so that any mistake in their order shows.
const OWN_KEY: &str = "000102030405060708090a0b0c0d0e0f\n";

pub struct Example {
    pub name: &'static str,
    tools: &'static [setup::Tool],
    /// That of the target's other firmware, so that `core` is built once.
    build_folder: &'static str,
    /// Runs the built firmware for `FRAMES` frames, and returns the lines from its UART.
    listen: fn(&Project) -> Fallible<Vec<String>>,
    decrypt_options: &'static [&'static str],
    plaintext: fn(frame: usize) -> String,
}

pub const UNO: Example = Example {
    name: "uno-sensor",
    tools: setup::AVR,
    build_folder: "avr",
    listen: listen_in_simavr,
    decrypt_options: &["--tweak-text", "uno-1"],
    // The simulator holds A0 at 3.3 V of 5.
    plaintext: |frame| format!("{frame:012}0675"),
};

pub const CORTEX_M: Example = Example {
    name: "cortex-m-sensor",
    tools: setup::CORTEX_M,
    build_folder: "firmware",
    listen: listen_in_qemu,
    decrypt_options: &["--tweak-text", "cortex-m-1", "--hex"],
    plaintext: |frame| format!("{frame:08x}{:04x}", [2150, 2150, 2150, 2175][frame % 4]),
};

impl Example {
    pub fn test(&self) -> Fallible<()> {
        setup::require(self.tools)?;
        let name = self.name;
        self.check().map_err(|error| format!("{name}: {error}"))?;
        println!("{name}: snug decrypts {FRAMES} frames, under the sample key and another");
        Ok(())
    }

    fn check(&self) -> Fallible<()> {
        let project = Project::copy_out(self.name, self.build_folder)?;
        if !project.build()?.contains("INSECURE") {
            return Err("the sample key was used with no warning".into());
        }
        self.check_frames(&project, SAMPLE_KEY_FILE)?;

        let key_file = project.folder.path().join(OWN_KEY_FILE);
        fs::write(&key_file, &OWN_KEY[2..])?;
        match project.build() {
            Err(error) if error.to_string().contains("32 hex digits") => {}
            other => return Err(format!("a short key gave {other:?}").into()),
        }

        fs::write(&key_file, OWN_KEY)?;
        if project.build()?.contains("INSECURE") {
            return Err("a key of one's own was called insecure".into());
        }
        self.check_frames(&project, OWN_KEY_FILE)
    }

    fn check_frames(&self, project: &Project, key_file: &str) -> Fallible<()> {
        let wire = (self.listen)(project)?;
        let expected: Vec<String> = (0..FRAMES).map(self.plaintext).collect();
        let distinct: HashSet<&String> = wire.iter().chain(&expected).collect();
        if distinct.len() != 2 * FRAMES {
            return Err(format!("these are not {FRAMES} different ciphertexts: {wire:?}").into());
        }

        let capture = project.folder.path().join("uart.txt");
        fs::write(&capture, wire.join("\n"))?;
        let decrypted = process::stdout_of(
            cargo()
                .current_dir(root())
                .args(["run", "--quiet", "--package", "snug-cli", "--", "decrypt"])
                .args(self.decrypt_options)
                .arg("--key-file")
                .arg(project.folder.path().join(key_file))
                .stdin(fs::File::open(capture)?),
        )?;
        if !decrypted.lines().eq(&expected) {
            return Err(format!("under {key_file}, {decrypted:?} is not {expected:?}").into());
        }
        Ok(())
    }
}

/// A copy of an example outside the checkout, in which only the dependencies' paths differ.
struct Project {
    name: &'static str,
    build_folder: &'static str,
    folder: TempDir,
}

impl Project {
    fn copy_out(name: &'static str, build_folder: &'static str) -> Fallible<Self> {
        let folder = TempDir::new()?;
        let original = root().join("examples/firmware").join(name);
        copy_sources(&original, folder.path())?;

        let manifest = folder.path().join("Cargo.toml");
        let crates = root().join("crates").display().to_string();
        let text = fs::read_to_string(&manifest)?.replace("../../../crates", &crates);
        fs::write(manifest, text)?;
        Ok(Self {
            name,
            build_folder,
            folder,
        })
    }

    fn cargo(&self, action: &str) -> Command {
        let mut command = cargo();
        command
            .current_dir(self.folder.path())
            .args([action, "--release", "--locked", "--target-dir"])
            .arg(target_dir().join(self.build_folder))
            .env("RUSTC_BOOTSTRAP", "1")
            // The host's flags would replace the chip's.
            .env_remove("RUSTFLAGS")
            .env_remove("CARGO_ENCODED_RUSTFLAGS");
        command
    }

    /// Returns what cargo said.
    fn build(&self) -> Fallible<String> {
        let output = self.cargo("build").output()?;
        let messages = String::from_utf8_lossy(&output.stderr).into_owned();
        if !output.status.success() {
            return Err(format!("the build failed:\n{messages}").into());
        }
        Ok(messages)
    }
}

/// Copies a folder, without what someone who tried the example in place has left there.
fn copy_sources(from: &Path, to: &Path) -> Fallible<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        let (from, to) = (from.join(&name), to.join(&name));
        if name == "target" || name == OWN_KEY_FILE {
            continue;
        } else if from.is_dir() {
            copy_sources(&from, &to)?;
        } else {
            fs::copy(from, to)?;
        }
    }
    Ok(())
}

fn listen_in_simavr(project: &Project) -> Fallible<Vec<String>> {
    const CYCLES_PER_FRAME: u64 = 1_600_000;
    let Project {
        name, build_folder, ..
    } = project;
    let elf = target_dir().join(format!("{build_folder}/avr-none/release/{name}.elf"));

    // A sensor never ends. Each frame follows its tick, so stop halfway to the one after the last.
    let cycles = FRAMES as u64 * CYCLES_PER_FRAME + CYCLES_PER_FRAME / 2;
    let run = Simulator::build()?.run(&elf, &[], cycles)?;
    if run.ending != Ending::OutOfCycles {
        return Err(run.ending.to_string().into());
    }
    let text = String::from_utf8(run.uart)?;
    Ok(text.lines().map(String::from).collect())
}

/// Starts QEMU through the example's own runner, and stops it once it has said enough.
fn listen_in_qemu(project: &Project) -> Fallible<Vec<String>> {
    const PATIENCE: Duration = Duration::from_secs(120);
    let mut command = project.cargo("run");
    command.stdin(Stdio::null()).stderr(Stdio::null());
    let mut qemu = process::spawn(command.stdout(Stdio::piped()))?;
    let uart = BufReader::new(qemu.stdout.take().expect("it is piped"));

    let (sender, heard) = mpsc::channel();
    thread::spawn(move || sender.send(uart.lines().take(FRAMES).collect::<Result<_, _>>()));
    let lines = heard.recv_timeout(PATIENCE);
    // On Unix, cargo has replaced itself with the runner.
    qemu.kill()?;
    qemu.wait()?;
    Ok(lines.map_err(|_| "the firmware hung")??)
}
