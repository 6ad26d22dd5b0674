//! Never ends, to show that the time limit works.

#![no_std]
#![no_main]

arm_bench::program!(|_| loop {
    core::hint::spin_loop();
});
