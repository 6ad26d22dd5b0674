//! Code size, peak stack and instruction counts, each workload in a program of its own.

use std::time::Duration;

use bench::Workload;

use super::Platform;
use super::firmware::{self, Program};
use super::qemu::Job;
use crate::figures::Record;
use crate::script::Script;
use crate::{Fallible, setup};

const TIME_LIMIT: Duration = Duration::from_secs(120);

struct Figures {
    size: u64,
    stack: u64,
    instructions: u64,
}

pub fn bench(platform: &Platform, workloads: &[&Workload]) -> Fallible<Vec<Record>> {
    setup::require(platform.tools)?;
    let mut echo = Script::default();
    echo.push("the echo".into(), vec![7], vec![7]);
    let empty = measure(platform, Program::Empty, &echo)?;
    let record = |workload: &&Workload| {
        let (name, script) = (workload.name, Script::for_workload(workload));
        let figures = measure(platform, Program::Workload(name), &script)
            .map_err(|error| format!("{} {name}: {error}", platform.name))?;
        Ok(Record {
            instructions: Some(figures.instructions - empty.instructions),
            flash: Some(figures.size - empty.size),
            stack: Some(figures.stack),
            ..Record::new(platform.name, name)
        })
    };
    workloads.iter().map(record).collect()
}

fn measure(platform: &Platform, program: Program, script: &Script) -> Fallible<Figures> {
    let program = &program.build(platform.triple, platform.profile)?;
    let job = Job {
        platform,
        program,
        input: &script.input(),
        time_limit: TIME_LIMIT,
        count: true,
    };
    let run = job.run()?;
    run.end?;
    let (stack, answer) = run
        .output
        .split_first_chunk()
        .ok_or("nothing was measured")?;
    script.check(answer)?;
    let stack = match u32::from_le_bytes(*stack) {
        u32::MAX => return Err("the stack is deeper than the firmware can measure".into()),
        bytes => bytes.into(),
    };
    let [instructions] = run.counts[..] else {
        return Err(format!("QEMU's log holds {} calls, not one", run.counts.len()).into());
    };
    Ok(Figures {
        size: firmware::size(program)?,
        stack,
        instructions,
    })
}
