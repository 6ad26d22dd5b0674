//! Runs the one workload that `SNUG_IMAGE` names at compile time. With no name it is the empty
//! program, whose figures are subtracted from the others'.

#![no_std]
#![no_main]

mod meter;

use bench::{Harness, Meter, Workload};

use self::meter::Metered;

const RUN: fn(&mut Metered) = match option_env!("SNUG_IMAGE") {
    Some(name) => Workload::named(name).expect("no such workload").run,
    None => echo,
};

fn echo(qemu: &mut Metered) {
    let byte = qemu.read();
    qemu.measure(|| {});
    qemu.write(byte);
}

arm_bench::program!(|qemu| RUN(&mut Metered(qemu)));
