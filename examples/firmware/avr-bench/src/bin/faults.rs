//! Misbehaves on request, to show that the checks can fail. A request is a letter and a 16-bit
//! argument, and the right reply is the letter.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

use core::arch::asm;
use core::hint::{black_box, spin_loop};

use avr_bench::Simulator;
use bench::{Harness, Meter};

/// Something for the stack to run into.
static STATICS: [u8; 100] = [1; 100];

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    black_box(&STATICS);
    loop {
        let mut letter = Simulator.read();
        let argument = u16::from_be_bytes([Simulator.read(), Simulator.read()]);
        match letter {
            b'w' => letter ^= 1,
            b'h' => loop {
                spin_loop();
            },
            b'p' => panic!(),
            b's' => use_stack(argument),
            b't' => Simulator.measure(|| (0..argument).for_each(|turn| _ = black_box(turn))),
            // SAFETY: it does nothing.
            _ => Simulator.measure(|| unsafe { asm!(".rept 10", "nop", ".endr") }),
        }
        Simulator.write(letter);
    }
}

/// Pushes `bytes` bytes, at least one, and pops them.
#[inline(never)]
fn use_stack(bytes: u16) {
    // SAFETY: it restores the stack, and the simulator stops it before it overwrites a static.
    unsafe {
        asm!(
            "1: push r1", "sbiw r24, 1", "brne 1b",
            "2: pop r0", "sbiw r30, 1", "brne 2b",
            inout("r25r24") bytes => _,
            inout("Z") bytes => _,
        );
    }
}
