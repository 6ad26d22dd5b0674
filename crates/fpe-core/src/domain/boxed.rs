use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::plan::{Plan, check_and_run, run_long, run_packed, run_short_numerals};
use super::tree::PowerTree;
use super::{Domain, Numeral, Prepared, Process};
use crate::Error;
use crate::arithmetic::chunk::Chunk;
use crate::arithmetic::convert::Converter;
use crate::arithmetic::long::{Head, LongModulus, SPARE_LIMBS};
use crate::arithmetic::short::{MAX_LIMBS, Short};
use crate::feistel::Network;
use crate::limb::Limb;
use crate::shape::Shape;

/// Messages of one radix and one length up to [`MAX_LEN`](crate::MAX_LEN), prepared once on the heap.
///
/// Short messages allocate nothing, and are as fast as with [`Numerals`](crate::Numerals).
///
/// Past 16,385 numerals, unless the radix is a power of two, conversion divides and conquers over
/// `num-bigint`. That takes less than quadratic time, but **its time depends on the message**.
#[derive(Clone)]
pub struct BoxedNumerals {
    shape: Shape,
    plan: Plan,
    moduli: [Vec<Limb>; 2],
    tree: PowerTree,
}

impl BoxedNumerals {
    /// Prepares for messages of `len` numerals.
    ///
    /// # Errors
    /// [`Error::RadixOutOfRange`], [`Error::TooShort`] or [`Error::TooLong`].
    pub fn new(radix: u32, len: usize) -> Result<Self, Error> {
        let mut shape = Shape::new(radix, len)?;
        let (mut tree, mut moduli) = Default::default();
        let plan = match Short::new(radix, shape.halves()) {
            Some(short) => Plan::Short(short),
            None if radix.is_power_of_two() => Plan::Packed,
            None => {
                (tree, moduli) = PowerTree::new(radix, shape.halves());
                let heads = moduli.each_ref().map(|modulus| Head::new(modulus));
                Plan::Long(Converter::new(Chunk::new(radix as Limb)), heads)
            }
        };
        shape.half_bytes = plan.half_bytes(&shape);
        Ok(Self {
            shape,
            plan,
            moduli,
            tree,
        })
    }
}

impl<T: Numeral> Process<T> for BoxedNumerals {
    fn process<W: Network>(&self, network: &W, messages: &mut [T]) -> Result<(), Error> {
        let shape = &self.shape;
        check_and_run(
            network,
            shape,
            messages,
            #[inline(always)]
            |messages| match &self.plan {
                Plan::Short(short) => {
                    run_short_numerals::<T, W, MAX_LIMBS>(network, shape, short, messages);
                }
                Plan::Packed => {
                    let mut scratch = vec![0; 2 * shape.half_bytes];
                    run_packed(network, shape, super::halve(&mut scratch), messages);
                }
                Plan::Long(converter, heads) => {
                    let moduli =
                        [0, 1].map(|side| LongModulus::new(&heads[side], &self.moduli[side]));
                    let mut scratch = vec![0; 2 * (self.moduli[1].len() + SPARE_LIMBS)];
                    let (converter, scratch) =
                        (self.tree.over(converter), super::halve(&mut scratch));
                    run_long(network, shape, converter, &moduli, scratch, messages);
                }
            },
        )
    }
}

impl<T: Numeral> Domain<T> for BoxedNumerals {
    #[inline]
    fn radix(&self) -> u32 {
        self.shape.radix
    }
}

impl<T: Numeral> Prepared<T> for BoxedNumerals {}

impl fmt::Debug for BoxedNumerals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shape.describe("BoxedNumerals", f)
    }
}
