//! The empty firmware, whose size is taken from each workload's.

#![no_std]
#![no_main]

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    avr_bench::halt()
}
