//! The two calls that every format of text shares.

use fpe_core::{Domain, Mode, Tweak};

use crate::Error;

/// A format whose values are text, under the mode `M`. Only this crate's formats implement it.
///
/// The result goes into `output`, since it can be longer or shorter than the value: characters
/// differ in width, and integers in length. Four bytes for each of the value's characters are
/// always enough, or 40 for an integer. With an ASCII alphabet or pattern the length is the same.
pub trait Format<M>: Transform<M> {
    /// Encrypts `value` into the start of `output`, and returns that part.
    ///
    /// # Errors
    /// If the value is not of this format, the mode refuses, or `output` is too small. Then
    /// `output` is as it was.
    #[inline]
    fn encrypt<'a>(
        &self,
        mode: &M,
        tweak: impl Tweak,
        value: &str,
        output: &'a mut [u8],
    ) -> Result<&'a str, Error> {
        self.transform(Step::encrypt(mode), &tweak, value, output)
    }

    /// Undoes [`encrypt`](Self::encrypt). A wrong key or tweak gives a wrong value, not an error.
    ///
    /// # Errors
    /// As for [`encrypt`](Self::encrypt).
    #[inline]
    fn decrypt<'a>(
        &self,
        mode: &M,
        tweak: impl Tweak,
        value: &str,
        output: &'a mut [u8],
    ) -> Result<&'a str, Error> {
        self.transform(Step::decrypt(mode), &tweak, value, output)
    }
}

pub trait Transform<M> {
    fn transform<'a, const ENCRYPT: bool>(
        &self,
        step: Step<'_, M, ENCRYPT>,
        tweak: &impl Tweak,
        value: &str,
        output: &'a mut [u8],
    ) -> Result<&'a str, Error>;
}

/// A mode and a direction. The direction is in the type, so firmware links only the one it uses.
#[derive(Debug)]
pub struct Step<'a, M, const ENCRYPT: bool>(pub &'a M);

impl<'a, M> Step<'a, M, true> {
    pub const fn encrypt(mode: &'a M) -> Self {
        Self(mode)
    }
}

impl<'a, M> Step<'a, M, false> {
    pub const fn decrypt(mode: &'a M) -> Self {
        Self(mode)
    }
}

impl<M: Mode, const ENCRYPT: bool> Step<'_, M, ENCRYPT> {
    #[inline]
    pub fn apply<T>(
        &self,
        domain: &impl Domain<T>,
        tweak: impl Tweak,
        message: &mut [T],
    ) -> Result<(), Error> {
        Ok(if ENCRYPT {
            self.0.encrypt(domain, tweak, message)
        } else {
            self.0.decrypt(domain, tweak, message)
        }?)
    }
}

/// Writes `characters`, if there is room for them all.
#[inline]
pub fn render(
    characters: impl Iterator<Item = char> + Clone,
    output: &mut [u8],
) -> Result<&str, Error> {
    let needed = characters.clone().map(char::len_utf8).sum();
    let too_small = Error::OutputTooSmall { needed };
    let output = output.get_mut(..needed).ok_or(too_small)?;
    let mut rest = &mut *output;
    for character in characters {
        let room = rest
            .split_off_mut(..character.len_utf8())
            .ok_or(too_small)?;
        character.encode_utf8(room);
    }
    str::from_utf8(output).map_err(|_| too_small)
}
