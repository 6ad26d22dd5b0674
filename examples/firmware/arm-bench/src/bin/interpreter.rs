//! Answers known-answer cases until its input ends.

#![no_std]
#![no_main]

use bench::interpreter::{ALL_ROUTES, serve};

arm_bench::program!(|mut qemu| loop {
    serve::<ALL_ROUTES>(&mut qemu);
});
