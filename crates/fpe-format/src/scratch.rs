//! Working space on the stack, of which a short value takes little.

use fpe_core::Radix;

use crate::Error;

/// The most characters in a value of [`Text`](crate::Text), [`Partial`](crate::Partial) or
/// [`Luhn`](crate::Luhn), not counting separators or a kept tail, and the most bytes in a
/// [`Frame`](crate::Frame): 1,536, or 128 on an 8- or 16-bit chip.
pub const MAX_LEN: usize = Radix::MAX_LEN;

const SMALL: usize = 32;

/// Calls `work` once, with at least `len` zeros, or [`MAX_LEN`] if that is fewer.
#[inline(always)]
pub fn with_scratch<T: Copy + Default, R>(
    len: usize,
    work: impl FnOnce(&mut [T]) -> Result<R, Error>,
) -> Result<R, Error> {
    /// Not inlined, so that both sizes share one copy of the work.
    #[inline(never)]
    fn run<T, R>(work: impl FnOnce(&mut [T]) -> R, scratch: &mut [T]) -> R {
        work(scratch)
    }

    /// Not inlined, so that short values do not pay for its frame.
    #[inline(never)]
    fn large<T: Copy + Default, R>(work: impl FnOnce(&mut [T]) -> R) -> R {
        run(work, &mut [T::default(); MAX_LEN])
    }

    // With an operating system the time of a call matters more than a second copy of the code.
    if len <= SMALL && cfg!(any(unix, windows)) {
        work(&mut [T::default(); SMALL])
    } else if len <= SMALL {
        run(work, &mut [T::default(); SMALL])
    } else {
        large(work)
    }
}
