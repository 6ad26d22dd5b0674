//! FF1: Algorithms 7 and 8 of NIST SP 800-38G. Comments give the standard's step numbers.

use core::fmt;

use cipher::consts::U16;
use cipher::typenum::Unsigned;
use cipher::{
    Array, BlockCipherEncBackend, BlockCipherEncClosure, BlockCipherEncrypt, BlockSizeUser, KeyInit,
};

use crate::arithmetic::{Half, Modulus};
use crate::block::{BLOCK_LEN, Block, ZERO, xor_byte, xor_bytes};
use crate::feistel::{self, MAX_LANES, RoundFunction};
use crate::mode::{Group, Scheme};
use crate::shape::Shape;
use crate::tweak::tweak_len;
use crate::{Error, Floor, Mode, Tweak};

const ROUNDS: u8 = 10;

/// FF1, the NIST standard, and the mode to choose. Its calls are those of [`Mode`].
///
/// It takes any radix from 2 to 65,536, and a tweak of any length below 2^32 bytes. `C` is a
/// 128-bit block cipher, which for the standard means AES with any of its key sizes. It is only
/// ever run forwards, so an encrypt-only type such as `aes::Aes128Enc` will do, as will `&C`.
#[derive(Clone)]
pub struct Ff1<C> {
    cipher: C,
    floor: Floor,
}

impl<C: BlockCipherEncrypt<BlockSize = U16>> Ff1<C> {
    /// FF1 over a block cipher that already has its key.
    #[inline]
    pub const fn new(cipher: C) -> Self {
        Self {
            cipher,
            floor: Floor::Million,
        }
    }

    /// FF1 under `key`.
    ///
    /// # Errors
    /// [`Error::KeySize`] if `C` takes no key of this size.
    #[inline]
    pub fn from_key(key: &[u8]) -> Result<Self, Error>
    where
        C: KeyInit,
    {
        C::new_from_slice(key)
            .map(Self::new)
            .map_err(|_| Error::KeySize {
                expected: C::key_size(),
            })
    }

    /// Sets the smallest domain accepted. The default is [`Floor::Million`].
    #[must_use]
    #[inline]
    pub const fn with_floor(mut self, floor: Floor) -> Self {
        self.floor = floor;
        self
    }
}

impl<C> fmt::Debug for Ff1<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Ff1").field("floor", &self.floor)).finish_non_exhaustive()
    }
}

impl<C: BlockCipherEncrypt<BlockSize = U16>> Mode for Ff1<C> {
    #[inline]
    fn floor(&self) -> Floor {
        self.floor
    }
}

impl<C: BlockCipherEncrypt<BlockSize = U16>> Scheme for Ff1<C> {
    #[inline]
    fn admit(&self, _: &Shape) -> Result<(), Error> {
        Ok(())
    }

    #[inline]
    fn admit_tweak(&self, _: &Shape, len: usize) -> Result<(), Error> {
        // A length of `usize::MAX` is a sum of parts that overflowed.
        if len == usize::MAX || u32::try_from(len).is_err() {
            return Err(Error::TweakTooLong);
        }
        Ok(())
    }

    fn lanes(&self, _: &Shape) -> usize {
        let mut width = 1;
        self.cipher.encrypt_with_backend(ParallelWidth(&mut width));
        MAX_LANES - MAX_LANES % width.clamp(1, MAX_LANES)
    }

    #[inline(always)]
    fn run<T: Tweak, H: Half, M: Modulus<H>, const LANES: usize>(
        &self,
        group: &mut Group<'_, T, H, M>,
    ) {
        (self.cipher).encrypt_with_backend(Rounds::<T, H, M, LANES>(group));
    }
}

struct ParallelWidth<'a>(&'a mut usize);

impl BlockSizeUser for ParallelWidth<'_> {
    type BlockSize = U16;
}

impl BlockCipherEncClosure for ParallelWidth<'_> {
    fn call<B: BlockCipherEncBackend<BlockSize = U16>>(self, _: &B) {
        *self.0 = B::ParBlocksSize::USIZE;
    }
}

struct Rounds<'a, 'g, T, H, M, const LANES: usize>(&'a mut Group<'g, T, H, M>);

impl<T, H, M, const LANES: usize> BlockSizeUser for Rounds<'_, '_, T, H, M, LANES> {
    type BlockSize = U16;
}

impl<T: Tweak, H: Half, M: Modulus<H>, const LANES: usize> BlockCipherEncClosure
    for Rounds<'_, '_, T, H, M, LANES>
{
    #[inline(always)]
    fn call<B: BlockCipherEncBackend<BlockSize = U16>>(self, backend: &B) {
        let group = self.0;
        let mut prf = Prf::<B, LANES> {
            backend,
            b: group.shape.half_bytes,
            prefixes: &mut [ZERO; LANES],
        };
        prf.absorb_tweaks(group.shape, group.tweaks);
        feistel::run::<_, H, M, LANES>(&prf, group.direction, group.moduli, group.lanes);
    }
}

/// The CBC-MAC of P || Q, and its expansion into S.
struct Prf<'a, B, const LANES: usize> {
    backend: &'a B,
    /// Step 3.
    b: usize,
    /// Each lane's chain, taken up to the round number. No round changes what comes before that.
    prefixes: &'a mut [Block; LANES],
}

impl<B: BlockCipherEncBackend<BlockSize = U16>, const LANES: usize> Prf<'_, B, LANES> {
    #[inline(always)]
    fn encrypt_one(&self, block: &mut Block) {
        self.backend.encrypt_block(block.into());
    }

    #[inline(always)]
    fn absorb_tweaks(&mut self, shape: &Shape, tweaks: &[impl Tweak]) {
        let mut last: Option<(usize, Block)> = None;
        for (lane, tweak) in tweaks.iter().take(LANES).enumerate() {
            let t = tweak_len(tweak);
            let chain = &mut self.prefixes[lane];
            match last {
                Some((same, after_p)) if LANES > 1 && same == t => *chain = after_p,
                _ => {
                    write_p(chain, shape, t);
                    self.backend.encrypt_block(chain.into());
                }
            }
            last = Some((t, *chain));
            self.absorb_tweak(lane, tweak);
        }
        if LANES > 1 && tweaks.len() == 1 {
            *self.prefixes = [self.prefixes[0]; LANES];
        }
    }

    /// Step 6.i as far as the round number: T || 0^((−t−b−1) mod 16).
    #[inline(always)]
    fn absorb_tweak(&mut self, lane: usize, tweak: &impl Tweak) {
        let (backend, chain) = (self.backend, &mut self.prefixes[lane]);
        let mut free = BLOCK_LEN;
        tweak.for_each_part(
            #[inline(always)]
            |mut part: &[u8]| {
                while !part.is_empty() {
                    let piece;
                    (piece, part) = part.split_at(part.len().min(free));
                    free -= piece.len();
                    xor_bytes(chain, free, piece);
                    if free == 0 {
                        backend.encrypt_block(chain.into());
                        free = BLOCK_LEN;
                    }
                }
            },
        );
        // The zeros run into a new block if this one has no room for i and the top of NUM(B).
        if free <= self.b % BLOCK_LEN {
            backend.encrypt_block(chain.into());
        }
    }
}

/// Step 5: P = [1]^1 || [2]^1 || [1]^1 || [radix]^3 || [10]^1 || [u mod 256]^1 || [n]^4 || [t]^4.
#[inline(always)]
fn write_p(p: &mut Block, shape: &Shape, t: usize) {
    let u = shape.halves()[0] as u8;
    let front: u64 = 0x0102_0100_0000_0A00 | u64::from(shape.radix) << 16 | u64::from(u);
    let back = (shape.len as u64) << 32 | t as u64;
    p[..8].copy_from_slice(&front.to_be_bytes());
    p[8..].copy_from_slice(&back.to_be_bytes());
}

impl<B: BlockCipherEncBackend<BlockSize = U16>, const LANES: usize> RoundFunction
    for Prf<'_, B, LANES>
{
    #[inline(always)]
    fn rounds(&self) -> u8 {
        ROUNDS
    }

    #[inline(always)]
    fn trailing_blocks(&self) -> usize {
        self.b / BLOCK_LEN
    }

    /// Step 6.i: Q ends with [i]^1 || [NUM(B)]^b.
    #[inline(always)]
    fn lead(&self, lane: usize, i: u8, block: &mut Block) {
        *block = self.prefixes[lane % LANES];
        xor_byte(block, self.b % BLOCK_LEN, i);
    }

    #[inline(always)]
    fn encrypt(&self, blocks: &mut [Block]) {
        let mut rest = blocks;
        if LANES > 1 && B::ParBlocksSize::USIZE > 1 {
            let groups;
            (groups, rest) = Array::<Block, B::ParBlocksSize>::slice_as_chunks_mut(rest);
            for group in groups {
                self.backend.encrypt_par_blocks(group.into());
            }
        }
        for block in rest {
            self.encrypt_one(block);
        }
    }

    /// Step 4: d = 4⌈b/4⌉ + 4.
    #[inline(always)]
    fn y_len(&self) -> usize {
        4 * self.b.div_ceil(4) + 4
    }

    /// Step 6.iii: S = R || CIPH(R ⊕ [1]^16) || CIPH(R ⊕ [2]^16) || …
    #[inline(always)]
    fn expand(&self, block: &mut Block, j: usize) {
        xor_bytes(block, 0, &j.to_be_bytes());
        self.encrypt_one(block);
    }
}
