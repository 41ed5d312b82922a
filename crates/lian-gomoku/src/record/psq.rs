//! PSQ, the format of Piskvork and Gomocup: a header, a line for each move, and perhaps the players' names.

use std::fmt::Write;

use super::{Fault, NodeId, ReadError, Record, builder::Builder};
use crate::{Color, Size};

const MAGIC: &str = "piskvorky";

/// The main line has a pass, or stones that were set up out of turn, and PSQ cannot say that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("PSQ cannot hold a pass, or stones set up out of turn; use SGF or pos")]
#[non_exhaustive]
pub struct HasPass;

/// `None` if the text has no PSQ header.
pub(super) fn read(text: &str) -> Option<Result<Vec<Record>, ReadError>> {
    let mut lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let header = lines.find_map(|line| {
        let (magic, header) = line.split_at_checked(MAGIC.len())?;
        Some(header.trim_start())
            .filter(|header| magic.eq_ignore_ascii_case(MAGIC) && header.starts_with(|c: char| c.is_ascii_digit()))
    })?;
    Some(game(header, lines).map(|record| vec![record]).map_err(|(fault, place)| fault.at(text, place)))
}

fn game<'a>(header: &'a str, lines: impl Iterator<Item = &'a str>) -> Result<Record, (Fault, &'a str)> {
    let sides = header.split(',').next().and_then(|sides| sides.split_once(['x', 'X']));
    let side =
        sides.filter(|(width, height)| width.trim() == height.trim()).and_then(|(width, _)| width.trim().parse().ok());
    let size: Size = side.ok_or((Fault::Size, header))?;

    let mut builder = Builder::new(size);
    let mut lines = lines.peekable();
    while let Some((line, (x, y))) = lines.peek().and_then(|&line| Some((line, coordinates(line)?))) {
        let point =
            size.point_from_top(x.saturating_sub(1), y.saturating_sub(1)).ok_or((Fault::OffBoard(size), line))?;
        builder.push(Some(builder.next_move(Some(point)))).map_err(|fault| (fault, line))?;
        lines.next();
    }

    let trailer: Vec<&str> = lines.take(8).collect();
    // A damaged move must not pass for the end of the game.
    let is_cut_move = |line: &&str| {
        line.split_once(',').is_some_and(|(x, rest)| x.parse::<u8>().is_ok() && !rest.starts_with(char::is_alphabetic))
    };
    if trailer.iter().take(2).any(is_cut_move) {
        return Err((Fault::Expected("a move such as `8,8,0`"), trailer[0]));
    }
    let mut record = builder.record;
    if let [first, second, ..] = trailer[..]
        && first.parse::<i64>().is_err()
    {
        // The names are by seat, and the header's last number says which seat began.
        let begins =
            if header.rsplit(',').next().is_some_and(|seat| seat.trim() == "1") { Color::White } else { Color::Black };
        record.set_player(begins, first);
        record.set_player(!begins, second);
    }
    let league =
        trailer.iter().filter_map(|line| line.split_once(',')).find(|(result, _)| result.parse::<u8>().is_ok());
    record.set(NodeId::ROOT, "RU", league.map(|(_, league)| league));
    Ok(record)
}

/// The column and the row of a line of two or three integers.
fn coordinates(line: &str) -> Option<(i32, i32)> {
    let numbers = line.splitn(4, ',').map(|number| number.trim().parse::<i64>().ok()).collect::<Option<Vec<_>>>()?;
    let (&[x, y] | &[x, y, _]) = numbers.as_slice() else { return None };
    Some((x.try_into().ok()?, y.try_into().ok()?))
}

impl Record {
    /// The main line and the players' names as PSQ. Passes at the very end are left out.
    ///
    /// # Errors
    /// If a stone follows a pass.
    pub fn to_psq(&self) -> Result<String, HasPass> {
        let mut moves = self.alternating_moves();
        while moves.pop_if(|last| last.is_none()).is_some() {}
        let mut text = format!("Piskvorky {0}x{0}, 11:11, 0\n", self.size);
        for point in moves {
            let point = point.ok_or(HasPass)?;
            _ = writeln!(text, "{},{},0", point.col() + 1, self.size.row_from_top(point) + 1);
        }
        // A name that starts with a digit could be read as a move or a result.
        let name = |color| {
            self.player(color).filter(|name| !name.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+'))
        };
        if let (Some(black), Some(white)) = (name(Color::Black), name(Color::White)) {
            _ = writeln!(text, "{black}\n{white}");
        }
        Ok(text + "-1\n")
    }
}
