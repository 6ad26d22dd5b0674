//! From options to a format, and from that to a converter.
//!
//! `fpe_format` borrows its alphabets, patterns and masks. They last as long as the run, so they
//! are leaked.

mod options;
mod parameters;

use fpe_format::{Luhn, MAX_LEN};

use crate::batch::Batches;
use crate::bound::{Bound, BoundFormat, Kind, TextKind};
use crate::cipher::{Cipher, Settings};
use crate::converter::Converter;
use crate::failure::Failure;
use crate::format::{AlphabetName, AnyText, AsciiText, HexBytes, custom_alphabet};
pub use options::FormatOptions;

/// A format whose options are valid.
pub enum Choice {
    Text(AnyText),
    Bytes,
    Bound(BoundFormat),
}

impl Choice {
    pub fn new(options: &FormatOptions) -> Result<Self, Failure> {
        Self::choose(options).map_err(Failure::Usage)
    }

    /// Refuses a cipher, tweak or floor with which no value could be converted.
    pub fn converter(self, settings: Settings) -> Result<Box<dyn Converter>, Failure> {
        Ok(match self {
            Self::Text(text) => match AsciiText::new(text) {
                Ok(ascii) => Box::new(Batches::new(Cipher::new(settings), ascii)?),
                Err(text) => Box::new(Batches::new(Cipher::new(settings), text)?),
            },
            Self::Bytes => Box::new(Batches::new(Cipher::new(settings), HexBytes)?),
            Self::Bound(format) => Box::new(Bound::new(format, settings)?),
        })
    }

    fn choose(options: &FormatOptions) -> Result<Self, String> {
        options.check()?;
        if let Some(mask) = &options.mask {
            parameters::frame(mask, options.ignore.as_deref(), options.checksum).map(Self::Bound)
        } else if let Some(pattern) = &options.pattern {
            parameters::pattern(pattern).map(Self::Bound)
        } else if let Some(range) = &options.range {
            parameters::integers(range).map(Self::Bound)
        } else if let Some(range) = &options.date {
            parameters::dates(range).map(Self::Bound)
        } else if options.hex || options.raw {
            Ok(Self::Bytes)
        } else {
            Self::over_an_alphabet(options)
        }
    }

    fn over_an_alphabet(options: &FormatOptions) -> Result<Self, String> {
        let alphabet = match &options.chars {
            Some(chars) => custom_alphabet(chars)
                .map_err(|cause| format!("the alphabet in --chars {cause}"))?,
            None => options.alphabet.unwrap_or(AlphabetName::Digits).alphabet(),
        };
        let plain = AnyText::new(alphabet, options.strict);
        let [prefix, suffix] = [options.keep_prefix, options.keep_suffix].map(|n| n.unwrap_or(0));
        if prefix.saturating_add(suffix) >= MAX_LEN {
            return Err(format!(
                "nothing is left to encrypt: a value with a kept part has at most {MAX_LEN} characters"
            ));
        }

        let partial = |format| TextKind::Partial(format, alphabet);
        let (option, kind) = if options.luhn {
            let luhn = Luhn::new().keep(prefix, suffix);
            let luhn = if options.strict { luhn.strict() } else { luhn };
            ("--luhn", TextKind::Luhn(luhn))
        } else if let Some(marker) = options.keep_from {
            ("--keep-from", partial(plain.text.keep_from(marker)))
        } else if options.keep_prefix.is_some() {
            ("--keep-prefix", partial(plain.text.keep(prefix, suffix)))
        } else if options.keep_suffix.is_some() {
            ("--keep-suffix", partial(plain.text.keep(prefix, suffix)))
        } else {
            return Ok(Self::Text(plain));
        };
        Ok(Self::Bound(BoundFormat {
            option,
            kind: Kind::Text(kind),
            sample: None,
        }))
    }
}
