//! Seeded input.

/// A seeded generator that gives the same numbers on every target.
pub struct Random(pub u64);

impl Random {
    fn word(&mut self) -> u32 {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.0 >> 32) as u32
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.word()) * bound as u64) >> 32) as usize
    }

    pub fn wide(&mut self) -> u128 {
        (0..4).fold(0, |wide, _| wide << 32 | u128::from(self.word()))
    }

    pub fn bytes(&mut self, len: usize) -> Vec<u8> {
        (0..len).map(|_| self.below(256) as u8).collect()
    }

    pub fn tweak(&mut self) -> Vec<u8> {
        let len = self.below(40);
        self.bytes(len)
    }

    pub fn character(&mut self, class: &str) -> char {
        class
            .chars()
            .nth(self.below(class.chars().count()))
            .unwrap()
    }

    pub fn string(&mut self, class: &str, len: usize) -> String {
        (0..len).map(|_| self.character(class)).collect()
    }

    /// `len` characters of `class`, with some of `separators` among them.
    pub fn spaced(&mut self, class: &str, len: usize, separators: &str) -> String {
        let mut value = String::new();
        for _ in 0..len {
            let gap = self.below(6).saturating_sub(3);
            value += &self.string(separators, gap);
            value.push(self.character(class));
        }
        value
    }
}
