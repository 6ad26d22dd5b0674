//! The known answers that firmware must give: built-in ones, and those of a folder of files.

use std::path::Path;

use bench::interpreter::{Direction, Route};

use crate::oracle::Cipher;
use crate::script::Script;
use crate::{Fallible, secrets};

/// A plaintext and its ciphertext, as numerals.
pub struct Case {
    pub label: String,
    pub cipher: Cipher,
    pub key: Vec<u8>,
    pub tweak: Vec<u8>,
    pub radix: u32,
    pub plaintext: Vec<u16>,
    pub ciphertext: Vec<u16>,
}

impl Case {
    /// What goes in, and what must come out.
    pub fn towards(&self, direction: Direction) -> (&[u16], &[u16]) {
        match direction {
            Direction::Encrypt => (&self.plaintext, &self.ciphertext),
            Direction::Decrypt => (&self.ciphertext, &self.plaintext),
        }
    }
}

pub struct Cases(Vec<Case>);

impl Cases {
    /// The built-in cases and those in `folder`. It prints how many of each file's fit a chip.
    pub fn load(folder: Option<&Path>) -> Fallible<Self> {
        let mut cases = published();
        cases.extend(secrets::cases());
        let Some(folder) = folder else {
            let count = cases.len();
            println!("No --vectors folder: firmware gets only the {count} built-in cases.");
            return Ok(Self(cases));
        };
        let built_in = cases.len();
        for file in vectors::read_folder(folder)? {
            let all = match file.contents {
                vectors::Contents::Fpe(all) if all[0].mode == vectors::Mode::Ff1 => all,
                _ => continue,
            };
            let (name, total, before) = (file.name.display(), all.len(), cases.len());
            let convert = |case: vectors::Case| Case {
                label: format!("{name} {}", case.label),
                cipher: Cipher::Ff1,
                key: case.key,
                tweak: case.tweak,
                radix: case.radix,
                plaintext: case.plaintext,
                ciphertext: case.ciphertext,
            };
            cases.extend(all.into_iter().map(convert).filter(fits));
            let fitting = cases.len() - before;
            println!("{name}: {fitting} of {total} cases fit the firmware");
        }
        if cases.len() == built_in {
            return Err(format!("{} holds no known answers for firmware", folder.display()).into());
        }
        Ok(Self(cases))
    }

    /// Every case that fits the route, in both directions.
    pub fn script(&self, route: Route) -> Script {
        let mut script = Script::default();
        for case in &self.0 {
            script.push_case(case, route, Direction::Encrypt);
            script.push_case(case, route, Direction::Decrypt);
        }
        script
    }
}

fn fits(case: &Case) -> bool {
    let mut script = Script::default();
    for &(route, _) in Route::ALL {
        script.push_case(case, route, Direction::Encrypt);
    }
    script.len() > 0
}

/// FIPS 197's Appendix C, and NIST's FF1 samples 2, 5 and 8: one of each for each key size.
fn published() -> Vec<Case> {
    const FF1_KEY: &str = "2b7e151628aed2a6abf7158809cf4f3cef4359d8d580aa4f7f036d6f04fc6a94";
    let samples = [
        (16, 0x69c4e0d86a7b0430d8cdb78070b4c55a_u128, b"6124200773"),
        (24, 0xdda97ca4864cdfe06eaf70a0ec0d7191, b"2496655549"),
        (32, 0x8ea2b7ca516745bfeafc49904b496089, b"1001623463"),
    ];
    let both = |(key_len, block, digits): (u8, u128, &[u8; 10])| {
        let aes = Case {
            label: format!("FIPS 197 with a {key_len}-byte key"),
            cipher: Cipher::Aes,
            key: (0..key_len).collect(),
            tweak: Vec::new(),
            radix: 256,
            plaintext: (0..16).map(|place| 0x11 * place).collect(),
            ciphertext: block.to_be_bytes().map(u16::from).into(),
        };
        let ff1 = Case {
            label: format!("NIST's sample with a {key_len}-byte key"),
            cipher: Cipher::Ff1,
            key: hex::decode(&FF1_KEY[..2 * usize::from(key_len)]).expect("it is hex"),
            tweak: b"9876543210".into(),
            radix: 10,
            plaintext: (0..10).collect(),
            ciphertext: digits.map(|digit| u16::from(digit - b'0')).into(),
        };
        [aes, ff1]
    };
    samples.into_iter().flat_map(both).collect()
}

#[cfg(test)]
mod tests {
    use std::vec;

    use bench::interpreter::{ALL_ROUTES, Route, serve};
    use bench::{Harness, Meter};

    use super::Cases;

    struct Pipe(vec::IntoIter<u8>, Vec<u8>);

    impl Meter for Pipe {
        fn measure(&mut self, mut call: impl FnMut()) {
            call();
        }
    }

    impl Harness for Pipe {
        fn read(&mut self) -> u8 {
            self.0.next().unwrap()
        }

        fn write(&mut self, byte: u8) {
            self.1.push(byte);
        }
    }

    /// On the host, our AES is the portable twin: it must answer as the assembly must on AVR.
    #[test]
    fn the_host_answers_the_built_in_cases_on_every_route() {
        let cases = Cases::load(None).unwrap();
        for &(route, _) in Route::ALL {
            let script = cases.script(route);
            let mut pipe = Pipe(script.input().into_iter(), Vec::new());
            (0..script.len()).for_each(|_| serve::<ALL_ROUTES>(&mut pipe));
            script.check(&pipe.1).unwrap();
        }
    }

    #[test]
    fn a_route_that_is_not_linked_fails() {
        let script = Cases::load(None).unwrap().script(Route::Bits);
        let mut pipe = Pipe(script.input().into_iter(), Vec::new());
        serve::<{ Route::Bytes.bit() }>(&mut pipe);
        let error = script.check(&pipe.1).unwrap_err().to_string();
        assert!(error.starts_with("wrong answer"), "{error}");
    }
}
