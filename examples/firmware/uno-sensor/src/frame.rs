//! The plaintext: a counter of 12 digits, then a reading of 4.
//!
//! FF1 is deterministic, so the counter is what makes equal readings look unrelated. It also
//! lifts a reading's 1,024 values over the million that FF1 needs.

const COUNTER_LEN: usize = 12;
const READING_LEN: usize = 4;
pub const LEN: usize = COUNTER_LEN + READING_LEN;

/// The number of frames since the last reset, kept in decimal to spare the chip a wide division.
pub struct Counter([u8; COUNTER_LEN]);

impl Counter {
    pub const ZERO: Self = Self([0; COUNTER_LEN]);

    pub fn advance(&mut self) {
        for digit in self.0.iter_mut().rev() {
            if *digit < 9 {
                *digit += 1;
                return;
            }
            *digit = 0;
        }
    }
}

/// The frame for a reading below 10,000, as numerals: seven is `7`, not `b'7'`.
pub fn compose(counter: &Counter, mut reading: u16) -> [u8; LEN] {
    let mut digits = [0; LEN];
    digits[..COUNTER_LEN].copy_from_slice(&counter.0);
    for digit in digits[COUNTER_LEN..].iter_mut().rev() {
        *digit = (reading % 10) as u8;
        reading /= 10;
    }
    digits
}
