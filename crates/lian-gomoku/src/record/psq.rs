//! Piskvork's and Gomocup's formats. PSQ has a header, a line for each move, and perhaps the
//! players' names. The older `.rec` has the names first, and counts coordinates from 0.

use std::{fmt::Write, iter::Peekable};

use lian_text::{impl_phrase, phrase};

use super::{
    Expected, Fault, NodeId, Record, Verdict,
    builder::Builder,
    collection::Collector,
    error::Failure,
    scan::{board_size, lines},
};
use crate::{Color, Size};

const MAGIC: &str = "piskvorky";
/// The prefix of Piskvork's names for human players. Piskvork treats any other name as a program to
/// run.
const HUMAN_PREFIX: &str = "homo-";

/// The main line has a pass, or stones that were set up out of turn, which PSQ cannot store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct HasPass;

impl_phrase!(HasPass, |_error| phrase!(
    "record-psq-pass",
    "PSQ cannot hold a pass, or stones set up out of turn; use SGF or pos"
));

pub(super) fn recognises(text: &str) -> bool {
    lines(text).any(|line| header(line).is_some())
}

/// Reads one game for each header, because several files may have been concatenated.
pub(super) fn read(text: &str, collector: &mut Collector) {
    let mut lines = lines(text).peekable();
    while let Some(first) = lines.find_map(header).filter(|_| !collector.is_overfull()) {
        let body = std::iter::from_fn(|| lines.next_if(|line| header(line).is_none()));
        collector.add(game(first, body.peekable()));
    }
}

pub(super) fn recognises_rec(text: &str) -> bool {
    rec_names(text).is_some()
}

/// The two lines before the first move. A player with no name leaves a blank line.
fn rec_names(text: &str) -> Option<[&str; 2]> {
    let filled: Vec<_> = lines(text).take(3).collect();
    let all: Vec<_> = text.lines().take(3).map(str::trim).collect();
    let has_names =
        |top: &[&str]| top.iter().position(|line| coordinates(line).is_some()) == Some(2);
    // Without names, only the time after the coordinates distinguishes the format from any other
    // list of coordinates.
    let has_time = all
        .last()
        .is_some_and(|line| line.matches(',').count() == 2);
    if has_names(&filled) {
        &filled
    } else {
        Some(&all).filter(|all| has_time && has_names(all))?
    }
    .first_chunk()
    .copied()
}

pub(super) fn read_rec(text: &str, collector: &mut Collector) {
    let mut lines = lines(text)
        .skip_while(|line| coordinates(line).is_none())
        .peekable();
    let [black, white] = rec_names(text).unwrap_or_default().map(name);
    let mut builder = Builder::new(Size::MAX);
    builder.describe(&[("PB", black), ("PW", white)]);
    let played = play(&mut builder, &mut lines, 0).and_then(|()| {
        lines.next_if(|end_code| end_code.parse::<i64>().is_ok());
        lines.next().map_or(Ok(()), |line| {
            Err((Fault::Expected(Expected::Move("7,7,0")), line))
        })
    });
    collector.add(played.map(|()| builder.record));
}

/// What follows the format's name, if the line is a header.
fn header(line: &str) -> Option<&str> {
    let (magic, header) = line.split_at_checked(MAGIC.len())?;
    Some(header.trim_start()).filter(|header| {
        magic.eq_ignore_ascii_case(MAGIC) && header.starts_with(|c: char| c.is_ascii_digit())
    })
}

fn name(line: &str) -> &str {
    if line.starts_with(HUMAN_PREFIX) {
        ""
    } else {
        line
    }
}

/// Plays lines until one is not a move. The coordinates count from `origin`.
fn play<'a>(
    builder: &mut Builder,
    lines: &mut Peekable<impl Iterator<Item = &'a str>>,
    origin: i32,
) -> Result<(), Failure<'a>> {
    while let Some((line, (x, y))) = lines
        .peek()
        .and_then(|&line| Some((line, coordinates(line)?)))
    {
        builder
            .play_from_top(x.saturating_sub(origin), y.saturating_sub(origin))
            .map_err(|fault| (fault, line))?;
        lines.next();
    }
    Ok(())
}

fn game<'a>(
    header: &'a str,
    mut lines: Peekable<impl Iterator<Item = &'a str>>,
) -> Result<Record, Failure<'a>> {
    let side = header.split(',').next().and_then(board_size);
    let mut builder = Builder::new(side.ok_or((Fault::Size, header))?);
    play(&mut builder, &mut lines, 1)?;

    let trailer: Vec<&str> = lines.take(8).collect();
    // A damaged move must not be mistaken for the end of the game.
    let is_cut_move = |line: &&str| {
        line.split_once(',').is_some_and(|(x, rest)| {
            x.parse::<u8>().is_ok() && !rest.starts_with(char::is_alphabetic)
        })
    };
    if trailer.iter().any(is_cut_move) {
        return Err((Fault::Expected(Expected::Move("8,8,0")), trailer[0]));
    }
    if let [first, second, ..] = trailer[..]
        && first.parse::<i64>().is_err()
    {
        // The names are listed by seat, and the header's last number says which seat began.
        let second_began = header
            .rsplit(',')
            .next()
            .is_some_and(|seat| seat.trim() == "1");
        let [black, white] = if second_began {
            [second, first]
        } else {
            [first, second]
        };
        builder.describe(&[("PB", name(black)), ("PW", name(white))]);
    }
    let result_line = trailer
        .iter()
        .filter_map(|line| line.split_once(','))
        .find(|(result, _)| result.parse::<u8>().is_ok());
    if let Some((result, league)) = result_line {
        builder.describe(&[("RU", league)]);
        // The tournament manager's other result codes refer to a program by its index in a list
        // that is not in the file.
        let verdict = if result == "0" {
            Some(Verdict::Draw)
        } else {
            winner_by_five(&builder.record).map(Verdict::Win)
        };
        builder.describe(&[("RE", verdict.map_or("", Verdict::sgf))]);
    }
    Ok(builder.record)
}

/// The colour of the last move, if that move made five.
fn winner_by_five(record: &Record) -> Option<Color> {
    let line: Vec<_> = record.continuation(NodeId::ROOT).collect();
    let last = record.move_at(*line.last()?)?;
    record
        .position(&line)
        .board
        .five(last.point?, record.rules()?.rule)
        .map(|_| last.color)
}

/// The column and the row of a line of two or three integers.
fn coordinates(line: &str) -> Option<(i32, i32)> {
    let numbers = line
        .splitn(4, ',')
        .map(|number| number.trim().parse::<i64>().ok())
        .collect::<Option<Vec<_>>>()?;
    let (&[x, y] | &[x, y, _]) = numbers.as_slice() else {
        return None;
    };
    Some((x.try_into().ok()?, y.try_into().ok()?))
}

impl Record {
    /// The main line as PSQ, between two unnamed human players. Passes at the very end are left
    /// out.
    ///
    /// # Errors
    /// If a stone follows a pass.
    pub fn to_psq(&self) -> Result<String, HasPass> {
        let mut moves = self.alternating_moves();
        while moves.pop_if(|last| last.is_none()).is_some() {}
        let mut text = format!("Piskvorky {0}x{0}, 0:0, 0\n", self.size);
        for point in moves {
            let point = point.ok_or(HasPass)?;
            _ = writeln!(
                text,
                "{},{},0",
                point.col() + 1,
                self.size.row_from_top(point) + 1
            );
        }
        Ok(format!("{text}{HUMAN_PREFIX}1\n{HUMAN_PREFIX}2\n0\n"))
    }
}
