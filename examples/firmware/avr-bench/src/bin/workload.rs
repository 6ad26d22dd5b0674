//! One workload, named by `SNUG_IMAGE` at build time, run until the input ends.

#![no_std]
#![no_main]

use avr_bench::Simulator;
use bench::Workload;

const RUN: fn(&mut Simulator) = match option_env!("SNUG_IMAGE") {
    Some(name) => Workload::named(name).expect("no such workload").run,
    None => Workload::ALL[0].run,
};

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    loop {
        RUN(&mut Simulator);
    }
}
