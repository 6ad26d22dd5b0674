//! The list's known answers are right, and checking them can fail.

use bench::{Answer, Workload, WrongAnswer};
use fpe::ff1::{FF1, FlexibleNumeralString};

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
fn the_ff1_answers_are_the_fpe_crates() {
    let widen = |numerals: &[u8]| -> Vec<u16> { numerals.iter().map(|&n| n.into()).collect() };
    let workloads = ALL.iter().filter(|w| w.name.starts_with("ff1-aes128/"));
    assert_ne!(workloads.clone().count(), 0);
    for Workload { name, answer, .. } in workloads {
        let ff1 = FF1::<aes::Aes128>::new(answer.key, answer.radix.into()).unwrap();
        let input = FlexibleNumeralString::from(widen(answer.input));
        let output = if name.contains("/encrypt/") {
            ff1.encrypt(answer.tweak, &input)
        } else {
            ff1.decrypt(answer.tweak, &input)
        };
        assert_eq!(Vec::from(output.unwrap()), widen(answer.output), "{name}");
    }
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
