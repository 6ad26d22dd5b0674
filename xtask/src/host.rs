//! A quick timing of the workloads on this machine. `cargo bench` is the careful one.

use std::hint::black_box;
use std::time::{Duration, Instant};

use bench::{Meter, Replay, Workload};

use crate::figures::Record;
use crate::{Fallible, cargo, process, root};

const SAMPLES: usize = 25;
const SAMPLE_TIME: Duration = Duration::from_millis(4);

/// Times the workloads in an optimised build of this program, which `cargo xtask` is not.
pub fn bench(workloads: &[&Workload]) -> Fallible<Vec<Record>> {
    let lines = process::stdout_of(
        cargo()
            .current_dir(root())
            .args(["run", "--quiet", "--locked", "--release"])
            .args(["--package", "xtask", "--", "time"])
            .args(workloads.iter().map(|workload| workload.name)),
    )?;
    Record::parse_lines(&lines)
}

/// Prints a record for each name.
pub fn time(names: &[String]) -> Fallible<()> {
    for name in names {
        let unknown = || format!("there is no workload {name}");
        let checked = <Workload>::named(name).ok_or_else(unknown)?.check(());
        checked.map_err(|error| format!("{name}: {error}"))?;
        let workload = Workload::<Replay<Clock>>::named(name).ok_or_else(unknown)?;
        let Clock(ns) = workload.repeat(Clock(f64::INFINITY));
        let record = Record {
            ns: Some((ns * 10.0).round() / 10.0),
            ..Record::new("host", name)
        };
        print!("{}", Record::to_lines(&[record]));
    }
    Ok(())
}

/// Nanoseconds a call, in the best sample.
struct Clock(f64);

impl Meter for Clock {
    fn measure(&mut self, mut call: impl FnMut()) {
        let mut sample = |calls: u32| {
            let start = Instant::now();
            (0..calls).for_each(|_| black_box(&mut call)());
            start.elapsed()
        };
        let mut calls = 1;
        while sample(calls) < SAMPLE_TIME {
            calls *= 2;
        }
        for _ in 0..SAMPLES {
            let ns = sample(calls).as_secs_f64() * 1e9 / f64::from(calls);
            self.0 = self.0.min(ns);
        }
    }
}
