//! Sends ten readings a second from a Cortex-M3, each as six encrypted bytes in hex, with the
//! block cipher in a peripheral.

#![no_std]
#![no_main]

mod board;
mod hardware_aes;
mod stand_ins;

use core::panic::PanicInfo;

use cortex_m_rt::entry;
use fpe_core::{Bytes, Ff1, Mode};

use crate::board::Board;
use crate::hardware_aes::HardwareAes;
use crate::stand_ins::{AesPeripheral, Sensor};

/// The contents of `sensor.key`, by way of `build.rs`.
const KEY: &[u8; 16] = include_bytes!(concat!(env!("OUT_DIR"), "/key.bin"));

/// Public, and different on each device, so that two devices' frames never look related.
const TWEAK: &[u8] = b"cortex-m-1";

const FRAME_LEN: usize = 6;

const FRAMES: Bytes = match Bytes::new(FRAME_LEN) {
    Ok(domain) => domain,
    Err(_) => panic!("no domain has frames of this length"),
};

#[entry]
fn main() -> ! {
    let mut board = Board::start();
    let mut sensor = Sensor::default();
    let ff1 = Ff1::new(HardwareAes::new(AesPeripheral::with_key(KEY)));
    let mut counter: u32 = 0;

    loop {
        let mut frame = compose(counter, sensor.read());
        counter = counter.wrapping_add(1);

        if ff1.encrypt(&FRAMES, TWEAK, &mut frame).is_err() {
            // The buffer still holds the plaintext, so it must not be sent.
            halt();
        }

        board.wait_for_tick();
        for nibble in frame.into_iter().flat_map(|byte| [byte >> 4, byte & 0xF]) {
            board.send(b"0123456789abcdef"[usize::from(nibble)]);
        }
        board.send(b'\n');
    }
}

/// FF1 is deterministic, so the counter is what makes equal readings look unrelated.
fn compose(counter: u32, reading: u16) -> [u8; FRAME_LEN] {
    let mut frame = [0; FRAME_LEN];
    frame[..4].copy_from_slice(&counter.to_be_bytes());
    frame[4..].copy_from_slice(&reading.to_be_bytes());
    frame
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
