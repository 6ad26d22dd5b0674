//! The known answers on a Cortex-M3.

use std::path::Path;
use std::time::Duration;

use bench::interpreter::Route;

use super::CORTEX_M;
use super::firmware::Program;
use super::qemu::Job;
use crate::cases::Cases;
use crate::script::{Script, must_fail};
use crate::{Fallible, setup};

const TIME_LIMIT: Duration = Duration::from_secs(120);

pub fn test(cases: &Cases) -> Fallible<()> {
    setup::require(CORTEX_M.tools)?;
    let interpreter = Program::Interpreter.build(CORTEX_M.triple, CORTEX_M.profile)?;
    for &(route, name) in Route::ALL {
        let script = cases.script(route);
        play(&interpreter, &script.input(), &script, TIME_LIMIT)
            .map_err(|error| format!("cortex-m {name}: {error}"))?;
        println!("cortex-m {name:<16} {:>4} right", script.len());
    }
    check_the_checks(&interpreter, &cases.script(Route::Block))
}

fn check_the_checks(interpreter: &Path, script: &Script) -> Fallible<()> {
    let mut spoilt = script.input();
    *spoilt.last_mut().ok_or("there is no case to spoil")? ^= 1;
    must_fail(
        play(interpreter, &spoilt, script, TIME_LIMIT),
        "wrong answer",
    )?;

    let hang = Program::Hang.build(CORTEX_M.triple, CORTEX_M.profile)?;
    must_fail(play(&hang, &[], script, Duration::from_secs(1)), "hung")?;
    println!("cortex-m: a wrong answer and a hang each fail");
    Ok(())
}

fn play(program: &Path, input: &[u8], script: &Script, time_limit: Duration) -> Fallible<()> {
    let job = Job {
        platform: &CORTEX_M,
        program,
        input,
        time_limit,
        count: false,
    };
    let run = job.run()?;
    match (run.end, script.check(&run.output)) {
        (Ok(()), answers) => answers,
        (Err(end), Ok(())) => Err(end.into()),
        (Err(end), Err(answers)) => Err(format!("{end} ({answers})").into()),
    }
}
