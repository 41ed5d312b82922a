//! RenjuPortal's links, which give each move as a hex digit for the column and one for the row from the top.

use super::scan::Stone;
use crate::{
    Size,
    record::{Fault, error::Failure},
};

const SIZE: Size = Size::STANDARD;

/// `None` if the line has no such link.
pub(super) fn moves(line: &str) -> Option<Result<Vec<Stone<'_>>, Failure<'_>>> {
    let (_, query) = line.split_once("/board?").or_else(|| line.split_once("/board/?"))?;
    let digits = query.split('&').find_map(|pair| pair.strip_prefix("mvs=").or(pair.strip_prefix("mv=")))?;
    let end = digits.find(|c: char| !c.is_ascii_alphanumeric() && !"%-_".contains(c)).unwrap_or(digits.len());
    let stone = |at: usize| {
        let place = &digits[at..end];
        let byte = place.get(..2).and_then(|pair| u8::from_str_radix(pair, 16).ok());
        let byte = byte.ok_or((Fault::Expected("two hex digits for each move of the link"), place))?;
        let point = SIZE.point_from_top((byte >> 4).into(), (byte & 15).into());
        Ok((Some(point.ok_or((Fault::OffBoard(SIZE), place))?), place))
    };
    Some((0..end).step_by(2).map(stone).collect())
}
