//! Reads a folder of known-answer files into plain cases.
//!
//! Nothing here depends on a cipher, so the same cases can go to the host's build or to firmware.

mod acvp;
mod case;
mod json_lines;
mod nist;

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

pub use case::{Case, Mode};

/// One file of the folder.
#[derive(Debug)]
pub struct File {
    /// Its path from the folder.
    pub name: PathBuf,
    /// At least one case, or `None` if the file is for no cipher known here.
    pub cases: Option<Vec<Case>>,
}

/// A file or folder that could not be read, and why.
#[derive(Debug)]
pub struct Error {
    path: PathBuf,
    cause: String,
}

impl Error {
    fn at(path: &Path, cause: impl ToString) -> Self {
        Self {
            path: path.to_owned(),
            cause: cause.to_string(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.path.display(), self.cause)
    }
}

impl std::error::Error for Error {}

type Reader = fn(Mode, &str) -> Result<Vec<Case>, String>;

/// A file's name gives its mode and its layout.
const KNOWN_FILES: &[(&str, Mode, Reader)] = &[
    ("nist-ff1.json", Mode::Ff1, nist::read),
    ("acvp-ff1.json", Mode::Ff1, acvp::read),
    ("ff1-edges.jsonl", Mode::Ff1, json_lines::read),
];

/// Reads every file in and below `folder`, in order of name, apart from notes and hidden files.
///
/// # Errors
/// If a folder cannot be listed, or a known file is unreadable, malformed or without cases.
pub fn read_folder(folder: &Path) -> Result<Vec<File>, Error> {
    let mut files = Vec::new();
    read_below(folder, Path::new(""), &mut files)?;
    Ok(files)
}

fn read_below(folder: &Path, prefix: &Path, files: &mut Vec<File>) -> Result<(), Error> {
    let mut entries = fs::read_dir(folder)
        .and_then(Iterator::collect::<io::Result<Vec<_>>>)
        .map_err(|cause| Error::at(folder, cause))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let (path, name) = (entry.path(), prefix.join(entry.file_name()));
        let file_name = entry.file_name().to_string_lossy().into_owned();
        if file_name.starts_with('.') || file_name.ends_with(".md") || file_name.contains("NOTICE")
        {
            continue;
        }
        if let Some(&(_, mode, reader)) = KNOWN_FILES.iter().find(|known| known.0 == file_name) {
            let cases = read_cases(&path, mode, reader).map_err(|cause| Error::at(&path, cause))?;
            files.push(File {
                name,
                cases: Some(cases),
            });
        } else if path.is_dir() {
            read_below(&path, &name, files)?;
        } else {
            files.push(File { name, cases: None });
        }
    }
    Ok(())
}

fn read_cases(path: &Path, mode: Mode, reader: Reader) -> Result<Vec<Case>, String> {
    let text = fs::read_to_string(path).map_err(|error| error.to_string())?;
    let cases = reader(mode, &text)?;
    if cases.is_empty() {
        return Err("the file holds no cases".to_owned());
    }
    cases.iter().try_for_each(Case::validate)?;
    Ok(cases)
}
