use fpe_core::cipher::BlockCipherEncrypt;
use fpe_core::cipher::consts::U16;
use fpe_core::{Bits, Ff1, Mode, Tweak};

use crate::binding::{Binding, Computed, Field, Kind};
use crate::format::Step;
use crate::scratch::with_scratch;
use crate::{Checksum, Error, MAX_LEN, NoChecksum};

/// Binary frames of one length, encrypted in place. Each bit is one of three things:
///
/// - **Encrypted**, where the mask has a one.
/// - **Ignored**: left alone and free to change on the way, like a hop count. So is a [`Checksum`].
/// - **Kept**, as all others are: readable, and bound into the tweak, like an address.
///
/// ```
/// # use fpe_format::{Frame, ModbusCrc};
/// # let ff1 = fpe_core::Ff1::<aes::Aes128>::from_key(&[7; 16])?;
/// let requests = Frame::new(&[0, 0, 0xFF, 0xFF, 0xFF, 0xFF, 0, 0]).with_checksum(ModbusCrc);
/// let mut frame = [0x11, 0x03, 0x00, 0x6B, 0x00, 0x03, 0x76, 0x87];
/// requests.encrypt(&ff1, b"", &mut frame)?;
/// assert_eq!(frame[..2], [0x11, 0x03]);
/// # Ok::<(), fpe_format::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Frame<'a, K = NoChecksum> {
    mask: &'a [u8],
    ignored: Option<&'a [u8]>,
    checksum: K,
}

impl<'a> Frame<'a> {
    /// Frames as long as `mask`, with the bits that it has set encrypted, and the others kept.
    #[must_use]
    pub const fn new(mask: &'a [u8]) -> Self {
        Self {
            mask,
            ignored: None,
            checksum: NoChecksum,
        }
    }

    /// Verifies `checksum` before, and computes it again after. Only its place is bound, so the
    /// other bits come out as they would with that place [ignored](Self::ignoring).
    #[must_use]
    pub const fn with_checksum<K: Checksum>(self, checksum: K) -> Frame<'a, K> {
        Frame {
            mask: self.mask,
            ignored: self.ignored,
            checksum,
        }
    }
}

impl<'a, K: Checksum> Frame<'a, K> {
    /// Ignores the bits that `mask`, which is as long as the frame, has set, in place of any earlier
    /// such mask. A checksum still covers them.
    #[must_use]
    pub const fn ignoring(mut self, mask: &'a [u8]) -> Self {
        self.ignored = Some(mask);
        self
    }

    /// Checks the masks, as every call does, and returns the number of encrypted bits.
    ///
    /// # Errors
    /// [`Error::TooLong`] past [`MAX_LEN`] bytes, [`Error::FrameLength`] or [`Error::MaskOverlap`].
    pub fn encrypted_bits(&self) -> Result<usize, Error> {
        let expected = self.mask.len();
        if expected > MAX_LEN {
            return Err(Error::TooLong { max: MAX_LEN });
        }
        if self
            .ignored
            .is_some_and(|ignored| ignored.len() != expected)
        {
            return Err(Error::FrameLength { expected });
        }
        match self
            .masks()
            .position(|(encrypted, ignored)| encrypted & ignored != 0)
        {
            Some(position) => Err(Error::MaskOverlap { position }),
            None => Ok(self
                .mask
                .iter()
                .map(|byte| byte.count_ones() as usize)
                .sum()),
        }
    }

    /// Encrypts `frame` in place.
    ///
    /// # Errors
    /// If the masks, the frame's length or its checksum is wrong, or too few bits are encrypted
    /// for the mode's floor: 20, or 7 for the lower one. Then the frame is as it was.
    pub fn encrypt<C: BlockCipherEncrypt<BlockSize = U16>>(
        &self,
        ff1: &Ff1<C>,
        tweak: impl Tweak,
        frame: &mut [u8],
    ) -> Result<(), Error> {
        self.permute(&Step::encrypt(ff1), &tweak, frame)
    }

    /// Undoes [`encrypt`](Self::encrypt). A checksum is no defence against forgery: anyone can
    /// make one, and a forged frame decrypts without error.
    ///
    /// # Errors
    /// As for [`encrypt`](Self::encrypt).
    pub fn decrypt<C: BlockCipherEncrypt<BlockSize = U16>>(
        &self,
        ff1: &Ff1<C>,
        tweak: impl Tweak,
        frame: &mut [u8],
    ) -> Result<(), Error> {
        self.permute(&Step::decrypt(ff1), &tweak, frame)
    }

    /// Each byte's encrypted bits, and its ignored ones.
    fn masks(&self) -> impl ExactSizeIterator<Item = (u8, u8)> + Clone {
        self.mask.iter().enumerate().map(|(index, &encrypted)| {
            let chosen = self
                .ignored
                .and_then(|mask| mask.get(index))
                .copied()
                .unwrap_or(0);
            (
                encrypted,
                chosen | self.checksum.bits(index, self.mask.len()),
            )
        })
    }

    fn permute<M: Mode, const ENCRYPT: bool>(
        &self,
        step: &Step<'_, M, ENCRYPT>,
        tweak: &impl Tweak,
        frame: &mut [u8],
    ) -> Result<(), Error> {
        let bits = self.encrypted_bits()?;
        if frame.len() != self.mask.len() {
            return Err(Error::FrameLength {
                expected: self.mask.len(),
            });
        }
        if !self.checksum.is_valid(frame) {
            return Err(Error::Checksum);
        }
        let domain = Bits::new(bits)?;
        with_scratch(bits.div_ceil(8), |scratch| {
            let packed = scratch.get_mut(..bits.div_ceil(8)).unwrap_or_default();
            gather(frame, self.mask, packed);
            {
                let ignored = Computed(self.masks().map(|(_, ignored)| [ignored]));
                let kept = self
                    .masks()
                    .zip(&*frame)
                    .map(|((encrypted, ignored), byte)| [byte & !(encrypted | ignored)]);
                let fields: [&dyn Field; 3] = [&self.mask, &ignored, &Computed(kept)];
                step.apply(
                    &domain,
                    Binding {
                        kind: Kind::Frame,
                        fields: &fields,
                        tweak,
                    },
                    packed,
                )?;
            }
            scatter(packed, self.mask, frame);
            self.checksum.update(frame);
            Ok(())
        })
    }
}

/// Packs the masked bits of `frame` into `packed`. It shifts by one place at a time, as any other
/// shift is a loop on a small chip.
fn gather(frame: &[u8], mask: &[u8], packed: &mut [u8]) {
    let mut count = 0_usize;
    for (&(mut byte), &(mut wanted)) in frame.iter().zip(mask) {
        while wanted != 0 {
            if let (0x80.., Some(slot)) = (wanted, packed.get_mut(count / 8)) {
                (*slot, count) = (*slot << 1 | byte >> 7, count + 1);
            }
            (byte, wanted) = (byte << 1, wanted << 1);
        }
    }
    if let Some(last) = packed.last_mut() {
        *last <<= count.wrapping_neg() % 8;
    }
}

/// Undoes [`gather`], and uses `packed` up.
fn scatter(packed: &mut [u8], mask: &[u8], frame: &mut [u8]) {
    let mut count = 0;
    for (byte, &mask) in frame.iter_mut().zip(mask).filter(|&(_, &mask)| mask != 0) {
        let (mut wanted, mut bits) = (mask, 0);
        for _ in 0..8 {
            bits <<= 1;
            if let (0x80.., Some(slot)) = (wanted, packed.get_mut(count / 8)) {
                (bits, *slot, count) = (bits | *slot >> 7, *slot << 1, count + 1);
            }
            wanted <<= 1;
        }
        *byte = *byte & !mask | bits;
    }
}
