//! Reading a pattern, a range or a frame's masks from its option.

use fpe_format::{Checksum, Dates, Error, Frame, Integers, Pattern};

use crate::bound::{BoundFormat, ChecksumName, FrameChecksum, Kind, TextKind};
use crate::format::unfit_for_lines;
use crate::hex;

pub fn pattern(source: &str) -> Result<BoundFormat, String> {
    let pattern = Pattern::new(String::from(source).leak()).map_err(|error| match error {
        Error::BadPattern { position, .. } => {
            // A tab or a line end would move the caret from its place.
            let shown = source.replace(char::is_control, "\u{FFFD}");
            format!("--pattern: {error}\n  {shown}\n  {:position$}^", "")
        }
        other => format!("--pattern: {other}"),
    })?;
    if let Some((character, name)) = unfit_for_lines().find(|&(c, _)| pattern.admits(c)) {
        let code = u32::from(character);
        return Err(format!("--pattern could write {name}, U+{code:04X}"));
    }
    Ok(BoundFormat {
        option: "--pattern",
        kind: Kind::Text(TextKind::Pattern(pattern)),
        sample: Some(pattern.first_value().collect()),
    })
}

pub fn integers(range: &str) -> Result<BoundFormat, String> {
    let (low, high) = bounds(range).ok_or("--range: write LOW..=HIGH, such as 0..=999999")?;
    let (kind, sample) = if let (Ok(low), Ok(high)) = (low.parse::<i128>(), high.parse()) {
        (
            Integers::new(low..=high).map(TextKind::Signed),
            low.to_string(),
        )
    } else if let (Ok(low), Ok(high)) = (low.parse::<u128>(), high.parse()) {
        (
            Integers::new(low..=high).map(TextKind::Unsigned),
            low.to_string(),
        )
    } else {
        return Err("--range: the bounds must be whole numbers in decimal, \
                    both from -2^127 to 2^127 - 1 or both from 0 to 2^128 - 1"
            .into());
    };
    Ok(BoundFormat {
        option: "--range",
        kind: Kind::Text(kind.map_err(|error| format!("--range: {error}"))?),
        sample: Some(sample),
    })
}

pub fn dates(range: &str) -> Result<BoundFormat, String> {
    let (first, last) =
        bounds(range).ok_or("--date: write FIRST..=LAST, such as 1900-01-01..=1999-12-31")?;
    // The library's error does not say which day it is about.
    for (name, day) in [("FIRST", first), ("LAST", last)] {
        Dates::new(day, day).map_err(|error| format!("--date: {name}, {error}"))?;
    }
    let dates = Dates::new(first, last).map_err(|error| format!("--date: {error}"))?;
    Ok(BoundFormat {
        option: "--date",
        kind: Kind::Text(TextKind::Dates(dates)),
        sample: Some(first.into()),
    })
}

fn bounds(range: &str) -> Option<(&str, &str)> {
    let (low, high) = range.split_once("..=")?;
    Some((low.trim(), high.trim()))
}

pub fn frame(
    mask: &str,
    ignored: Option<&str>,
    checksum: Option<ChecksumName>,
) -> Result<BoundFormat, String> {
    let mask = bytes("--mask", mask)?;
    if mask.iter().all(|&byte| byte == 0) {
        return Err("--mask has no bit set, so it would encrypt nothing".into());
    }
    let mut frame = Frame::new(mask).with_checksum(FrameChecksum::new(checksum));
    if let Some(ignored) = ignored {
        frame = frame.ignoring(bytes("--ignore", ignored)?);
    }
    frame.encrypted_bits().map_err(|error| match error {
        Error::TooLong { max } => format!("--mask: a frame has at most {max} bytes"),
        Error::FrameLength { .. } => format!("--ignore: {error}"),
        other => format!("--mask: {other}"),
    })?;

    let (mut zeros, mut sample) = (vec![0; mask.len()], Vec::new());
    FrameChecksum::new(checksum).update(&mut zeros);
    hex::encode(&zeros, &mut sample);
    Ok(BoundFormat {
        option: "--mask",
        kind: Kind::Frame(frame),
        sample: Some(sample.into_iter().map(char::from).collect()),
    })
}

fn bytes(option: &str, digits: &str) -> Result<&'static [u8], String> {
    let mut bytes = Vec::new();
    hex::decode(digits.as_bytes(), &mut bytes).map_err(|cause| format!("{option}: {cause}"))?;
    Ok(bytes.leak())
}
