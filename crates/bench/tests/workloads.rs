//! The workloads give their known answers, and checking them can fail.

use bench::{Answer, Workload, WrongAnswer};

const ALL: &[Workload] = Workload::ALL;

#[test]
fn every_workload_gives_its_answer() {
    for workload in ALL {
        assert_eq!(workload.check(()), Ok(()), "{}", workload.name);
    }
}

#[test]
fn each_name_finds_its_own_workload() {
    for workload in ALL {
        let found: &Workload = Workload::named(workload.name).unwrap();
        assert_eq!(found.answer.output, workload.answer.output);
    }
    assert!(<Workload>::named("aes128").is_none());
}

#[test]
fn a_wrong_short_or_long_answer_fails() {
    let right = ALL[0].answer;
    let long = [right.output, &[0]].concat().leak();
    for output in [right.input, &right.output[..15], long] {
        let answer = Answer { output, ..right };
        assert_eq!(Workload { answer, ..ALL[0] }.check(()), Err(WrongAnswer));
    }
}
