//! Runs one answer through every variant, and every mix of two. The conformance runner shares it.

use std::error::Error;

use rc4d::{Key, Precomputed, Rc4d, Stored};

type Outcome = Result<(), Box<dyn Error>>;

/// All that selects a permutation.
#[derive(Clone, Copy)]
pub struct Keys<'a> {
    pub first: &'a [u8],
    pub second: Option<&'a [u8]>,
    pub iv: u8,
}

/// Runs `$body` with each schedule that can hold `$bytes`. Their types differ, hence a macro.
macro_rules! for_each_schedule {
    ($bytes:expr, |$name:ident, $schedule:ident| $body:expr) => {{
        let key = Key::new($bytes)?;
        let table = *Precomputed::new(key).table();
        let stored = Stored::new(move |index| table[usize::from(index)])?;
        let ($name, $schedule) = ("Key", key);
        $body;
        let ($name, $schedule) = ("Precomputed", Precomputed::new(key));
        $body;
        let ($name, $schedule) = ("Stored", stored);
        $body;
        if let Ok(array) = <&[u8; 16]>::try_from($bytes) {
            let ($name, $schedule) = ("&[u8; 16]", array);
            $body;
            let ($name, $schedule) = ("[u8; 16]", *array);
            $body;
        }
    }};
}

/// Each direction starts from the given bytes, so that two faults cannot cancel.
macro_rules! both_ways {
    ($name:expr, $cipher:expr, $plain:expr, $sealed:expr) => {{
        let (mut cipher, mut message) = ($cipher, $plain.to_vec());
        cipher.encrypt(&mut message);
        if message != $sealed {
            return Err(format!("Encrypt through {}: wrong answer", $name).into());
        }
        cipher.decrypt(&mut message);
        if message != $plain {
            return Err(format!("Decrypt through {}: wrong answer", $name).into());
        }
    }};
}

/// Names the first variant under which `plain` and `sealed` do not turn into each other.
pub fn check(keys: Keys, plain: &[u8], sealed: &[u8]) -> Outcome {
    for_each_schedule!(keys.first, |name, first| {
        let cipher = Rc4d::new(first).with_iv(keys.iv);
        if keys.second.is_none() {
            both_ways!(name, cipher.clone(), plain, sealed);
        }
        // One key given twice must equal that key given once.
        for_each_schedule!(keys.second.unwrap_or(keys.first), |other, second| {
            let mixed = cipher.clone().with_second_key(second);
            both_ways!(format!("{name} and {other}"), mixed, plain, sealed);
        });
    });
    Ok(())
}
