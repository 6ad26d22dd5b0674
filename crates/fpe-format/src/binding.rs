//! The tweak that ties a ciphertext to its format:
//! `"snug" || kind || (length of field in 4 bytes || field)* || the caller's tweak`.
//!
//! Each kind has a fixed number of fields and each field its length, so no two formats, and no two
//! kept parts, give the same bytes.

use fpe_core::Tweak;

/// These bytes are in stored ciphertexts. Never change or reuse one.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Kind {
    Affixes = b'A',
    Tail = b'T',
    Luhn = b'L',
    Pattern = b'P',
    Integers = b'I',
    Dates = b'D',
    Frame = b'F',
}

/// Takes a tweak's parts.
type Sink<'a> = &'a mut dyn FnMut(&[u8]);

/// A [`Tweak`] that can be a trait object.
pub trait Field {
    fn len(&self) -> usize;

    fn write(&self, sink: Sink<'_>);
}

impl<T: Tweak> Field for T {
    fn len(&self) -> usize {
        self.byte_len()
    }

    fn write(&self, sink: Sink<'_>) {
        self.for_each_part(sink);
    }
}

/// It has no type parameters, so that all formats share one copy of FF1.
pub struct Binding<'a> {
    pub kind: Kind,
    pub fields: &'a [&'a dyn Field],
    pub tweak: &'a dyn Field,
}

const MAGIC: [u8; 4] = *b"snug";

impl Tweak for Binding<'_> {
    #[inline]
    fn for_each_part(&self, mut visit: impl FnMut(&[u8])) {
        let sink: Sink<'_> = &mut visit;
        (MAGIC, [self.kind as u8]).write(sink);
        for field in self.fields {
            // A length of 2^32 would wrap, but FF1 refuses a tweak that long.
            sink(&(field.len() as u32).to_be_bytes());
            field.write(sink);
        }
        self.tweak.write(sink);
    }

    #[inline(never)]
    fn byte_len(&self) -> usize {
        let lengths = self
            .fields
            .iter()
            .map(|field| field.len().saturating_add(4));
        lengths
            .fold(MAGIC.len() + 1, usize::saturating_add)
            .saturating_add(self.tweak.len())
    }
}

/// A field that is worked out as it is needed, from pieces of `N` bytes.
pub struct Computed<I>(pub I);

impl<I: ExactSizeIterator<Item = [u8; N]> + Clone, const N: usize> Tweak for Computed<I> {
    fn for_each_part(&self, mut visit: impl FnMut(&[u8])) {
        let (mut pieces, mut part) = (self.0.clone(), [[0; N]; 8]);
        while pieces.len() > 0 {
            let filled = part
                .iter_mut()
                .zip(&mut pieces)
                .map(|(slot, piece)| *slot = piece)
                .count();
            visit(part[..filled].as_flattened());
        }
    }

    fn byte_len(&self) -> usize {
        self.0.len().saturating_mul(N)
    }
}
