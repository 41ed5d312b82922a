//! The binary `.pos` of RenLib and Yixin-Board: the number of moves, then a byte for each move, on
//! a board of 15 lines.

use lian_text::{impl_phrase, phrase};

use super::{
    Collection, Fault, Location, ReadError, Record, builder::Builder, collection::Collector,
};
use crate::{Point, Size};

const SIZE: Size = Size::STANDARD;
const PASS: u8 = 0xF0;

/// A binary `.pos` file cannot hold the record, because the board does not have 15 lines or the
/// game is too long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct TooLarge;

impl_phrase!(TooLarge, |_error| phrase!(
    "record-pos-too-large",
    "a .pos file holds up to 255 moves on a board of 15 lines; use SGF"
));

/// Returns `None` if the first byte is not the number of remaining bytes, or if the bytes are text
/// that is not a valid game.
pub(super) fn read(bytes: &[u8]) -> Option<Result<Collection, ReadError>> {
    let (_, moves) = bytes
        .split_first()
        .filter(|&(&count, moves)| usize::from(count) == moves.len())?;
    let game = game(moves);
    let is_text = str::from_utf8(bytes)
        .is_ok_and(|text| !text.contains(|c: char| c.is_control() && !c.is_whitespace()));
    (game.is_ok() || !is_text).then(|| {
        let mut collector = Collector::new("");
        collector.add(Ok(game?));
        collector.finish()
    })
}

fn game(moves: &[u8]) -> Result<Record, ReadError> {
    let mut builder = Builder::new(SIZE);
    for (&byte, offset) in moves.iter().zip(1..) {
        let point = SIZE.point_from_top((byte % SIZE.lines()).into(), (byte / SIZE.lines()).into());
        let played = if point.is_some() || byte == PASS {
            builder.play(point)
        } else {
            Err(Fault::OffBoard(SIZE))
        };
        played.map_err(|fault| ReadError {
            location: Location::Byte(offset),
            fault,
        })?;
    }
    Ok(builder.record)
}

impl Record {
    /// The main line as a binary `.pos` file. Set-up stones come first, and passes keep the colours
    /// alternating.
    ///
    /// # Errors
    /// If the board does not have 15 lines, or there are more than 255 moves.
    pub fn to_binary_pos(&self) -> Result<Vec<u8>, TooLarge> {
        let moves = self.alternating_moves();
        let count = u8::try_from(moves.len())
            .ok()
            .filter(|_| self.size == SIZE)
            .ok_or(TooLarge)?;
        let byte =
            |point: Point| (SIZE.row_from_top(point) * i32::from(SIZE.lines()) + point.col()) as u8;
        Ok([count]
            .into_iter()
            .chain(moves.into_iter().map(|point| point.map_or(PASS, byte)))
            .collect())
    }
}
