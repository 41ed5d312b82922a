//! RenjuPortal's links, which give each move as a hex digit for the column and a hex digit for the
//! row from the top.

use super::scan::Scan;
use crate::{
    Size,
    record::{Expected, Fault, sgf::scan::rest_from},
};

const SIZE: Size = Size::STANDARD;

/// The moves, and any other words on the line. `None` if the line has no such link.
pub(super) fn moves(line: &str) -> Option<(Scan<'_>, Option<&str>)> {
    let (start, query) = line
        .split_once("/board?")
        .or_else(|| line.split_once("/board/?"))?;
    let digits = query
        .split('&')
        .find_map(|pair| pair.strip_prefix("mvs=").or(pair.strip_prefix("mv=")))?;
    let end = digits
        .find(|c: char| !c.is_ascii_alphanumeric() && !"%-_".contains(c))
        .unwrap_or(digits.len());
    let stone = |at: usize| {
        let place = &digits[at..end];
        let byte = place
            .get(..2)
            .and_then(|pair| u8::from_str_radix(pair, 16).ok());
        let byte = byte.ok_or((Fault::Expected(Expected::HexDigits), place))?;
        let point = SIZE.point_from_top((byte >> 4).into(), (byte & 15).into());
        Ok((Some(point.ok_or((Fault::OffBoard(SIZE), place))?), place))
    };
    let before = start.trim_end_matches(|c: char| c.is_ascii_graphic());
    let after = match rest_from(line, &digits[end..]) {
        more if more.starts_with(['&', '#']) => {
            more.trim_start_matches(|c: char| c.is_ascii_graphic())
        }
        after => after,
    };
    let remark = [after.trim_start(), before]
        .into_iter()
        .find(|words| words.contains(char::is_alphanumeric));
    let scan = match (0..end).step_by(2).map(stone).collect() {
        Ok(stones) => Scan {
            stones,
            ..Scan::default()
        },
        Err(failure) => Scan {
            failure: Some(failure),
            ..Scan::default()
        },
    };
    Some((scan, remark))
}
