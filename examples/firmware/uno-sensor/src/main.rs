//! Reads pin A0 of an Arduino Uno ten times a second, and sends each reading as a line of 16
//! encrypted digits.

#![no_std]
#![no_main]

mod board;
mod frame;

use core::panic::PanicInfo;

use fpe_core::cipher::KeyInit;
use fpe_core::{Ff1, Mode, numerals};
use snug_primitives::aes::Aes128Enc;

use crate::board::Board;
use crate::frame::Counter;

/// The contents of `sensor.key`, by way of `build.rs`.
const KEY: &[u8; 16] = include_bytes!(concat!(env!("OUT_DIR"), "/key.bin"));

/// Public, and different on each device, so that two devices' frames never look related.
const TWEAK: &[u8] = b"uno-1";

// avr-libc's start-up code calls `main`.
#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let mut board = Board::start();
    let ff1 = Ff1::new(Aes128Enc::new(KEY.into()));
    let mut counter = Counter::ZERO;

    loop {
        let mut digits = frame::compose(&counter, board.read_a0());
        counter.advance();

        let outcome = ff1.encrypt(&numerals!(10, frame::LEN), TWEAK, &mut digits);
        if outcome.is_err() {
            // The buffer still holds the plaintext, so it must not be sent.
            halt();
        }

        board.wait_for_tick();
        for digit in digits {
            board.send(b'0' + digit);
        }
        board.send(b'\n');
    }
}

fn halt() -> ! {
    loop {
        core::hint::spin_loop();
    }
}

#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    halt()
}
