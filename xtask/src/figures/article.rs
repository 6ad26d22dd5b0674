//! The RC4D article's comparison, with our figures for the ATmega328P beside its own.

use super::Record;
use super::table::grouped;

const ITERATIONS: u64 = 1024;
const CYCLES_PER_MS: u64 = 16_000;

const HEADING: &str = "\
| Cipher | ms | Flash | RAM | The article's row | Its ms | Its flash |
|---|--:|--:|--:|---|--:|--:|
";

/// Our cipher, and the article's `(opt)` row with its milliseconds and flash.
const ROWS: [(&str, &str); 7] = [
    ("aes128", "AES | 11,516 | 1,936"),
    ("rc4", "RC4 k | 1,700 | 234"),
    ("rc4d-any-key", "RC4D | 9,054 | 674"),
    ("rc4d", "RC4D ki | 3,482 | 492"),
    ("rc4d-precomputed", "RC4D kip | 1,135 | 466"),
    ("rc4d-eeprom", "RC4D kipe | 4,323 | 692"),
    ("ff1-aes128", "none | |"),
];

pub fn render(records: &[Record]) -> String {
    let row = |&(cipher, theirs): &(&str, &str)| {
        let subject = Record::new("avr", &format!("{cipher}/both/32-bytes"));
        let record = records.iter().find(|it| it.same_subject(&subject))?;
        let ms = (record.cycles? * ITERATIONS + CYCLES_PER_MS / 2) / CYCLES_PER_MS;
        let ours = [ms, record.flash?, record.ram?].map(grouped).join(" | ");
        Some(format!("| `{cipher}` | {ours} | {theirs} |\n"))
    };
    HEADING.to_owned() + &ROWS.iter().filter_map(row).collect::<String>()
}
