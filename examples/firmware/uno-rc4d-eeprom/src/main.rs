//! Encrypts a greeting with RC4D, under a table in an Arduino Uno's EEPROM, and sends it as hex.
//! RC4D is not for protecting anything that matters: see the README.

#![no_std]
#![no_main]

mod board;

use core::panic::PanicInfo;

use rc4d::{Rc4d, Stored};

use crate::board::{Uart, read_eeprom};

// avr-libc's start-up code calls `main`.
#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let mut uart = Uart::start();
    let Ok(table) = Stored::new(read_eeprom) else {
        uart.send(b"the EEPROM is blank or damaged\n");
        halt();
    };

    let mut message = *b"Hello World!";
    Rc4d::new(table).encrypt(&mut message);

    for byte in message {
        uart.send(&[hex_digit(byte >> 4), hex_digit(byte & 0xF)]);
    }
    uart.send(b"\n");
    halt()
}

fn hex_digit(nibble: u8) -> u8 {
    b"0123456789abcdef"[usize::from(nibble)]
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
