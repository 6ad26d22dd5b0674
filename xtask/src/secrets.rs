//! Sets of calls that differ only in key and message, and so must take equally long.

use bench::Workload;
use bench::interpreter::{Direction, Route};

use crate::cases::Case;
use crate::oracle::{Call, Cipher};
use crate::script::Script;

const DIRECTIONS: [Direction; 2] = [Direction::Encrypt, Direction::Decrypt];

/// All that is public about a call.
#[derive(Clone, Copy)]
struct Shape {
    cipher: Cipher,
    key_len: usize,
    tweak: &'static [u8],
    radix: u32,
    len: usize,
    /// How many keys and messages to try, extremes included.
    count: usize,
}

const fn aes(key_len: usize) -> Shape {
    Shape {
        cipher: Cipher::Aes,
        key_len,
        tweak: &[],
        radix: 256,
        len: 16,
        count: 200,
    }
}

const fn ff1(radix: u32, len: usize) -> Shape {
    Shape {
        cipher: Cipher::Ff1,
        key_len: 16,
        tweak: b"snug",
        radix,
        len,
        count: 16,
    }
}

/// Each width of the arithmetic, for powers of two and for other radixes.
const SHAPES: &[Shape] = &[
    aes(16),
    aes(24),
    aes(32),
    ff1(10, 6),
    ff1(10, 16),
    ff1(10, 19),
    ff1(10, 30),
    ff1(10, 60),
    ff1(36, 9),
    ff1(16, 15),
    ff1(16, 61),
    ff1(256, 5),
    ff1(256, 33),
    ff1(1000, 5),
    ff1(65_535, 11),
    ff1(2, 21),
    ff1(2, 203),
];

/// One script for each shape that fits the route, and each direction.
pub fn for_route(route: Route) -> Vec<Script> {
    let script = |shape: &Shape, direction| {
        let mut script = Script::default();
        for case in shape.cases(direction) {
            script.push_case(&case, route, direction);
        }
        script
    };
    let all = SHAPES
        .iter()
        .flat_map(|it| DIRECTIONS.map(|way| script(it, way)));
    all.filter(|script| script.len() > 0).collect()
}

pub fn for_workload(workload: &Workload) -> Script {
    let (cipher, direction) = Cipher::of_workload(workload.name);
    let answer = workload.answer;
    let shape = Shape {
        cipher,
        key_len: answer.key.len(),
        tweak: answer.tweak,
        radix: answer.radix.into(),
        len: answer.input.len(),
        count: 200,
    };
    let narrow = |numerals: &[u16]| numerals.iter().map(|&it| it as u8).collect::<Vec<_>>();
    let mut script = Script::default();
    for case in shape.cases(direction) {
        let (message, expected) = case.towards(direction);
        let input = [&case.key[..], shape.tweak, &narrow(message)].concat();
        script.push(case.label.clone(), input, narrow(expected));
    }
    script
}

/// Random cases of each shape, for targets on which only the answers count.
pub fn cases() -> impl Iterator<Item = Case> {
    let random = |shape: &Shape| {
        shape
            .cases(Direction::Encrypt)
            .split_off(shape.count * 7 / 8)
    };
    SHAPES.iter().flat_map(random)
}

#[derive(Clone, Copy, Debug)]
enum Fill {
    Zero,
    Maximum,
    Random,
}

impl Fill {
    const ALL: [Self; 3] = [Self::Zero, Self::Maximum, Self::Random];

    fn numerals(self, radix: u32, len: usize, random: &mut fastrand::Rng) -> Vec<u16> {
        let numeral = |_| match self {
            Self::Zero => 0,
            Self::Maximum => radix - 1,
            Self::Random => random.u32(..radix),
        };
        (0..len).map(numeral).map(|it| it as u16).collect()
    }
}

impl Shape {
    /// Every pairing of a zero, maximum or random key with such an input; then a zero and a
    /// maximum output; then random keys and inputs.
    fn cases(&self, direction: Direction) -> Vec<Case> {
        let backwards = DIRECTIONS[1 - direction as usize];
        let mut random = fastrand::Rng::with_seed(u64::from(self.radix) << 16 | self.len as u64);
        let case = |number| {
            let (key_fill, fill, way) = match number {
                0..9 => (Fill::ALL[number / 3], Fill::ALL[number % 3], direction),
                9..11 => (Fill::Random, Fill::ALL[number - 9], backwards),
                _ => (Fill::Random, Fill::Random, direction),
            };
            let key = key_fill.numerals(256, self.key_len, &mut random);
            let key: Vec<u8> = key.into_iter().map(|byte| byte as u8).collect();
            let chosen = fill.numerals(self.radix, self.len, &mut random);
            let Self {
                tweak, radix, len, ..
            } = *self;
            let call = Call {
                tweak,
                radix,
                message: &chosen,
            };
            let other = self.cipher.apply(way, &key, call);
            let (side, plaintext, ciphertext) = match way {
                Direction::Encrypt => ("plaintext", chosen, other),
                Direction::Decrypt => ("ciphertext", other, chosen),
            };
            Case {
                label: format!(
                    "case {number} of radix {radix}, length {len} ({key_fill:?} key, {fill:?} {side})"
                ),
                cipher: self.cipher,
                key,
                tweak: tweak.into(),
                radix,
                plaintext,
                ciphertext,
            }
        };
        (0..self.count).map(case).collect()
    }
}
