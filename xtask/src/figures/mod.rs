//! Measurements: their record, the committed figures, and what the docs show of them.

mod article;
mod gate;
mod table;

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

pub use self::gate::complaints;
pub use self::table::render;
use crate::{Fallible, root};

/// Raise it when a field changes its meaning.
const FORMAT: u32 = 1;
const FIGURES: &str = "xtask/figures.jsonl";
const DOCS: &str = "docs/measurements.md";

/// One workload on one target. Sizes are in bytes, and the rest is for one call.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub format: u32,
    pub target: String,
    pub workload: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ns: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cycles: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instructions: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flash: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ram: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stack: Option<u64>,
}

impl Record {
    /// A record with nothing measured yet.
    pub fn new(target: &str, workload: &str) -> Self {
        Self {
            format: FORMAT,
            target: target.to_owned(),
            workload: workload.to_owned(),
            ..Self::default()
        }
    }

    pub fn parse_lines(text: &str) -> Fallible<Vec<Self>> {
        let parse = |(line, number): (&str, usize)| match serde_json::from_str::<Self>(line) {
            Ok(record) if record.format == FORMAT => Ok(record),
            Ok(Self { format, .. }) => {
                Err(format!("line {number} has format {format}, not {FORMAT}").into())
            }
            Err(error) => Err(format!("line {number}: {error}").into()),
        };
        text.lines().zip(1..).map(parse).collect()
    }

    pub fn to_lines(records: &[Self]) -> String {
        let line = |record| serde_json::to_string(record).expect("a record is plain data") + "\n";
        records.iter().map(line).collect()
    }

    fn same_subject(&self, other: &Self) -> bool {
        self.target == other.target && self.workload == other.workload
    }

    /// Times differ from run to run, so they are neither committed nor gated.
    fn is_exact(&self) -> bool {
        self.ns.is_none()
    }
}

pub fn committed() -> Fallible<Vec<Record>> {
    Record::parse_lines(&read(FIGURES)?).map_err(|error| format!("{FIGURES}: {error}").into())
}

/// Puts these measurements in the committed figures and the docs, and keeps the others.
pub fn update(measured: &[Record]) -> Fallible<()> {
    let mut records = committed()?;
    records.retain(|old| !measured.iter().any(|new| new.same_subject(old)));
    records.extend(measured.iter().filter(|it| it.is_exact()).cloned());
    let place = |it: &Record| (<bench::Workload>::ALL.iter()).position(|w| w.name == it.workload);
    records.retain(|record| place(record).is_some());
    records.sort_by_key(|record| (record.target.clone(), place(record)));

    let docs = table::fill_in(&read(DOCS)?, &records)?;
    write(&root().join(FIGURES), &Record::to_lines(&records))?;
    write(&root().join(DOCS), &docs)
}

fn read(name: &str) -> Fallible<String> {
    fs::read_to_string(root().join(name)).map_err(|error| format!("{name}: {error}").into())
}

pub fn write(path: &Path, text: &str) -> Fallible<()> {
    fs::write(path, text).map_err(|error| format!("{}: {error}", path.display()).into())
}

#[cfg(test)]
mod tests {
    use super::{DOCS, Record, committed, read, table};

    #[test]
    fn the_docs_show_the_committed_figures() {
        let docs = read(DOCS).unwrap();
        assert_eq!(table::fill_in(&docs, &committed().unwrap()).unwrap(), docs);
    }

    #[test]
    fn a_line_holds_only_what_was_measured() {
        let records = [Record {
            cycles: Some(7),
            ..Record::new("avr", "a/b")
        }];
        let line = "{\"format\":1,\"target\":\"avr\",\"workload\":\"a/b\",\"cycles\":7}\n";
        assert_eq!(Record::to_lines(&records), line);
        assert_eq!(Record::parse_lines(line).unwrap(), records);
        let error = Record::parse_lines(&line.replace(":1", ":2")).unwrap_err();
        assert_eq!(error.to_string(), "line 1 has format 2, not 1");
    }
}
