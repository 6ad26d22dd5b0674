//! Converts all the values in a piece of text together.
//!
//! The cipher is several times faster on a batch than on single messages, but a batch has one
//! length. So the values are sorted into groups by length, and put back in order afterwards.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;

use fpe_core::{Error, MAX_LEN};

use crate::cipher::Cipher;
use crate::converter::{BadValue, Converter};
use crate::failure::Failure;
use crate::format::{BadText, Format};

/// A cipher and a format: text in, text out.
pub struct Batches<F: Format> {
    cipher: Cipher,
    format: F,
    domains: Domains<F>,
    /// Kept between calls only for its allocation.
    values: Vec<Value>,
}

/// Where a value is in the text, and where its numerals wait.
struct Value {
    span: Range<usize>,
    group: usize,
    offset: usize,
}

/// The values of one length, end to end.
struct Group<T> {
    len: usize,
    numerals: Vec<T>,
    /// The first value's index and start: the one to blame if the length is refused.
    first: (usize, usize),
}

impl<F: Format> Converter for Batches<F> {
    fn convert(
        &mut self,
        text: &[u8],
        spans: &[Range<usize>],
        output: &mut Vec<u8>,
    ) -> Result<(), BadValue> {
        let mut groups = Vec::new();
        let read = self.read(text, spans, &mut groups);
        // Reading stopped at its error, so a value that the cipher refuses is an earlier one.
        let outcome = self.apply(&mut groups).and(read);
        let end = outcome
            .as_ref()
            .map_or_else(|bad| bad.start, |()| text.len());
        self.write(&text[..end], &groups, output);
        outcome
    }

    fn may_write(&self, character: char) -> bool {
        self.format.uses(character)
    }

    fn too_long(&self) -> String {
        self.explain(Error::TooLong { max: MAX_LEN })
    }
}

impl<F: Format> Batches<F> {
    /// Refuses a cipher that could convert no value of `format`.
    pub fn new(cipher: Cipher, format: F) -> Result<Self, Failure> {
        cipher.check(format.radix())?;
        Ok(Self {
            cipher,
            format,
            domains: Domains::new(),
            values: Vec::new(),
        })
    }

    /// Says why the cipher refuses a value in this format.
    fn explain(&self, error: Error) -> String {
        self.cipher.explain(error, self.format.radix(), F::UNIT)
    }

    /// Sorts the values into `groups`, up to the first that is not in the format.
    fn read(
        &mut self,
        text: &[u8],
        spans: &[Range<usize>],
        groups: &mut Vec<Group<F::Numeral>>,
    ) -> Result<(), BadValue> {
        self.values.clear();
        let mut group_by_len = BTreeMap::new();
        let mut numerals = Vec::new();
        for (index, span) in spans
            .iter()
            .enumerate()
            .filter(|(_, span)| !span.is_empty())
        {
            let (value, start) = (&text[span.clone()], span.start);
            numerals.clear();
            self.format.read(value, &mut numerals).map_err(|bad| {
                let cause = match bad {
                    BadText::TooLong => self.too_long(),
                    other => other.to_string(),
                };
                BadValue {
                    index,
                    start,
                    cause,
                }
            })?;
            let len = numerals.len();
            let group = *group_by_len.entry(len).or_insert_with(|| {
                groups.push(Group {
                    len,
                    numerals: Vec::new(),
                    first: (index, start),
                });
                groups.len() - 1
            });
            let offset = groups[group].numerals.len();
            groups[group].numerals.extend_from_slice(&numerals);
            self.values.push(Value {
                span: span.clone(),
                group,
                offset,
            });
        }
        Ok(())
    }

    /// Runs the cipher on each group. They are in order of first appearance, so when one is
    /// refused, every value before its first has been converted.
    fn apply(&mut self, groups: &mut [Group<F::Numeral>]) -> Result<(), BadValue> {
        for group in groups {
            let domain = self.domains.get(&self.format, group.len);
            let outcome = domain.and_then(|domain| self.cipher.apply(domain, &mut group.numerals));
            let (index, start) = group.first;
            outcome.map_err(|error| BadValue {
                index,
                start,
                cause: self.explain(error),
            })?;
        }
        Ok(())
    }

    /// Copies `text`, with the values that lie within it taken from `groups`.
    fn write(&self, text: &[u8], groups: &[Group<F::Numeral>], output: &mut Vec<u8>) {
        let mut copied = 0;
        for value in self.values.iter().take_while(|v| v.span.end <= text.len()) {
            let group = &groups[value.group];
            output.extend_from_slice(&text[copied..value.span.start]);
            let numerals = &group.numerals[value.offset..][..group.len];
            self.format
                .write(&text[value.span.clone()], numerals, output);
            copied = value.span.end;
        }
        output.extend_from_slice(&text[copied..]);
    }
}

/// The prepared domains, by length.
struct Domains<F: Format> {
    by_len: BTreeMap<usize, F::Domain>,
    total_len: usize,
}

impl<F: Format> Domains<F> {
    /// A domain's size grows with its length, so this bounds the cache's memory as well as its
    /// entries. It holds every length up to 1,000 at once, or a single longer one of any size.
    const MAX_TOTAL_LEN: usize = 1 << 19;

    fn new() -> Self {
        Self {
            by_len: BTreeMap::new(),
            total_len: 0,
        }
    }

    fn get(&mut self, format: &F, len: usize) -> Result<&F::Domain, Error> {
        if self.total_len + len > Self::MAX_TOTAL_LEN && !self.by_len.contains_key(&len) {
            *self = Self::new();
        }
        Ok(match self.by_len.entry(len) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                self.total_len += len;
                entry.insert(format.domain(len)?)
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::HexBytes;

    #[test]
    fn ever_new_lengths_do_not_pile_up() {
        let mut domains = Domains::new();
        for len in 2..5_000 {
            domains.get(&HexBytes, len).unwrap();
            let held: usize = domains.by_len.keys().sum();
            assert!(held <= Domains::<HexBytes>::MAX_TOTAL_LEN);
            if len == 1_000 {
                assert_eq!(domains.by_len.len(), 999);
            }
        }
    }
}
