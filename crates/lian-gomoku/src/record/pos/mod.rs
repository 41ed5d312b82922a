//! Pos strings such as `h8i9j10`: a letter and a number for each move, with row 1 at the bottom and
//! `--` for a pass.
//!
//! People paste these strings among other text, so moves are taken only from lines that are
//! understood. Every other line is reported as an omission.

pub(super) mod colored;
mod line;
mod link;
mod portal;
mod scan;

use self::{
    line::{Kind, Moves},
    scan::{Scan, Stone, mentions_a_point, starts_on_centre},
};
use super::{
    Expected, Fault, MAX_DEPTH, Part, Record, Verdict, builder::Builder, collection::Collector,
    error::Failure, properties::letters, scan::lines,
};
use crate::{Color, Move, Point, Position, Size};

/// A game that further lines may add to.
#[derive(Default)]
struct Draft<'a> {
    stones: Vec<Stone<'a>>,
    set_up: Vec<(Color, Stone<'a>)>,
    /// The board size, if the text names a size.
    size: Option<Result<Size, Failure<'a>>>,
    /// The move numbers as in [`Scan`], but with indices counted from the start of the game.
    numbers: Vec<(usize, usize, &'a str)>,
    verdict: Option<Verdict>,
    failure: Option<Failure<'a>>,
    /// Whether the game is one unbroken string of moves, as each line of a list is.
    is_unbroken: bool,
    /// Whether every line so far is a single unnumbered point, so that the lines could also be
    /// names.
    is_one_point_per_line: bool,
    is_closed: bool,
    /// Whether a divider line such as `---` has come since the last move.
    has_divider: bool,
    /// The first line of words since the last move.
    interruption: Option<&'a str>,
}

pub(super) fn read(text: &str, collector: &mut Collector) {
    let (mut game, mut possible_moves, mut size) = (None::<Draft>, None, None);
    for text in lines(text) {
        if let Some(named) = line::size(text) {
            size = Some(named);
            continue;
        }
        let moves = line::moves(text, game.as_ref().map_or(0, |game| game.stones.len()));
        let has_result = game.as_ref().is_some_and(|game| game.verdict.is_some());
        let Some(moves) = moves.filter(|moves| !(has_result && moves.is_only_result())) else {
            if text.contains(char::is_alphanumeric) {
                collector.omit(Part::Text, Fault::not_a_move(text));
                possible_moves = possible_moves.or(mentions_a_point(text).then_some(text));
                game.iter_mut()
                    .for_each(|game| game.interruption = game.interruption.or(Some(text)));
            } else if let Some(game) = game.as_mut().filter(|_| is_divider(text)) {
                game.has_divider = true;
            }
            continue;
        };
        if let Some(names) = game.take_if(|game| game.is_names_before(&moves)) {
            names.omit_as_names(collector);
        } else if let Some(ended) = game.take_if(|game| game.ends_before(&moves, text)) {
            collector.add(ended.finish());
        }
        if collector.is_overfull() {
            return;
        }
        if let Some(remark) = moves.remark {
            collector.omit(Part::Text, Fault::not_a_move(remark));
        }
        let Scan {
            stones,
            set_up,
            failure,
            ..
        } = &moves.scan;
        if game.is_some() || !stones.is_empty() || !set_up.is_empty() || failure.is_some() {
            let size = moves.scan.size.map(Ok).or_else(|| size.clone());
            game.get_or_insert_with(|| Draft {
                size,
                ..Draft::default()
            })
            .add(moves, text);
        }
    }
    match (game, possible_moves) {
        (Some(mut game), _) => {
            // If the text has only one game, the size may also come after the moves.
            game.size = game.size.or(size.filter(|_| collector.number() == 1));
            collector.add(game.finish());
        }
        (None, Some(possible_moves)) => collector.add(Err(Fault::not_a_move(possible_moves))),
        (None, None) => {}
    }
}

/// The moves of a text that holds nothing else.
pub(super) fn moves(text: &str) -> Result<Vec<Stone<'_>>, Failure<'_>> {
    let scan = Scan::of(text, 0);
    scan.failure.map_or(Ok(scan.stones), Err)
}

fn is_divider(line: &str) -> bool {
    ["---", "===", "***", "___", "——"]
        .iter()
        .any(|rule| line.starts_with(rule))
}

fn is_unbroken(line: &str) -> bool {
    line.bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

impl<'a> Draft<'a> {
    /// Whether the points so far were really players' names, such as `c4` and `b12`, and the game
    /// only starts with `next`.
    fn is_names_before(&self, next: &Moves) -> bool {
        let is_game = next.scan.points() > 1 || next.scan.number == Some(1);
        // Two points on one line, as in `c4 - b12`, are names only if they are followed by what is
        // clearly the start of a game.
        let is_start =
            next.scan.starts_on_centre() && (next.scan.points() > 2 || next.scan.number == Some(1));
        let is_pairing =
            is_start && !self.is_unbroken && !self.is_closed && self.numbers.is_empty();
        let could_be_names =
            self.failure.is_none() && self.stones.len() <= 2 && !starts_on_centre(&self.stones);
        could_be_names && (self.is_one_point_per_line && is_game || is_pairing)
    }

    fn omit_as_names(self, collector: &mut Collector) {
        for (_, name) in self.stones {
            collector.omit(Part::Text, Fault::not_a_move(name));
        }
    }

    fn ends_before(&self, next: &Moves, line: &str) -> bool {
        if next.kind == Kind::SetUp {
            return self.is_closed || self.has_divider || self.interruption.is_some();
        }
        let (first, own_first) = (next.scan.stones.first(), self.stones.first());
        let starts_again = next.scan.points() > 1
            && first
                .zip(own_first)
                .is_some_and(|(a, b)| a.0.is_some() && a.0 == b.0);
        let is_next_in_list = (self.is_unbroken
            || self.interruption.is_some() && next.scan.points() > 1)
            && is_unbroken(line);
        let is_after_divider = self.has_divider && next.scan.number.is_none();
        let is_new = next.kind != Kind::Bare
            || next.scan.number == Some(1)
            || starts_again
            || is_next_in_list;
        !next.is_only_result() && (self.is_closed || is_after_divider || is_new)
    }

    fn add(&mut self, Moves { kind, scan, .. }: Moves<'a>, line: &'a str) {
        let is_first = self.stones.is_empty() && self.failure.is_none();
        // Words within a game may describe a move or be the heading of another game. Only a move
        // number shows that the same game continues.
        let interruption = self.interruption.take().filter(|_| !scan.stones.is_empty());
        let interruption =
            interruption.filter(|words| scan.number.is_none() || mentions_a_point(words));
        self.is_unbroken =
            is_first && is_unbroken(line) && (scan.points() > 1 || line.len() > "t20".len());
        self.is_one_point_per_line = (is_first || self.is_one_point_per_line)
            && scan.stones.len() == 1
            && scan.number.is_none();
        self.is_closed = matches!(kind, Kind::Whole | Kind::SetUp) || scan.verdict.is_some();
        self.has_divider = false;
        self.verdict = scan.verdict;
        self.set_up.extend(scan.set_up);
        let (played, added) = (self.stones.len(), scan.stones.len());
        let numbers = scan
            .numbers
            .into_iter()
            .filter(|&(_, index, _)| index < added && played + index < MAX_DEPTH);
        self.numbers
            .extend(numbers.map(|(number, index, place)| (number, played + index, place)));
        self.failure = self
            .failure
            .take()
            .or(interruption.map(Fault::not_a_move))
            .or(scan.failure);
        // One move over the depth limit is enough for the builder to refuse the game.
        self.stones.extend(
            scan.stones
                .into_iter()
                .take((MAX_DEPTH + 1).saturating_sub(self.stones.len())),
        );
    }

    /// Checks that the numbers count either the moves or the pairs. Otherwise a move is missing, or
    /// the moves are laid out in columns.
    fn ensure_in_order(&self) -> Result<(), Failure<'a>> {
        let Some(&(first, start, _)) = self.numbers.first() else {
            return Ok(());
        };
        let in_order = |step: usize| {
            let is_expected = |&&(number, index, _): &&(usize, usize, &str)| {
                (index - start).is_multiple_of(step)
                    && number.checked_sub(first) == Some((index - start) / step)
            };
            self.numbers.iter().take_while(is_expected).count()
        };
        let stray = self.numbers.get(in_order(1).max(in_order(2)));
        stray.map_or(Ok(()), |&(.., place)| {
            Err((Fault::Expected(Expected::MoveNumber), place))
        })
    }

    fn finish(self) -> Result<Record, Failure<'a>> {
        self.failure
            .clone()
            .map_or_else(|| self.ensure_in_order(), Err)?;
        let stones = self
            .stones
            .iter()
            .chain(self.set_up.iter().map(|(_, stone)| stone));
        let size = self
            .size
            .unwrap_or_else(|| Ok(size_for(stones.filter_map(|stone| stone.0))));
        let mut builder = Builder::new(size?);
        if !self.set_up.is_empty() {
            set_up(&mut builder, &self.set_up, !self.stones.is_empty())?;
        }
        builder.describe(&[("RE", self.verdict.map_or("", Verdict::sgf))]);
        for (point, place) in self.stones {
            builder.play(point).map_err(|fault| (fault, place))?;
        }
        Ok(builder.record)
    }
}

/// The smallest common board size that holds `points`, because a pos string does not state a size.
pub(super) fn size_for(points: impl Iterator<Item = Point>) -> Size {
    let smallest = |point| {
        [Size::STANDARD, Size::GO]
            .into_iter()
            .find(|size| size.contains(point))
    };
    points
        .map(|point| smallest(point).unwrap_or(Size::MAX))
        .max()
        .unwrap_or(Size::STANDARD)
}

/// Puts `stones` on the board. If moves follow, Black plays first. Otherwise White is to move if
/// Black has exactly one stone more.
fn set_up<'a>(
    builder: &mut Builder,
    stones: &[(Color, Stone<'a>)],
    has_moves: bool,
) -> Result<(), Failure<'a>> {
    let mut lead = 0;
    for &(color, (point, place)) in stones {
        let point = point.ok_or_else(|| Fault::not_a_move(place))?;
        builder
            .ensure_vacant(point)
            .map_err(|fault| (fault, place))?;
        builder.put(point, Some(color));
        let (name, count) = if color == Color::Black {
            ("AB", 1)
        } else {
            ("AW", -1)
        };
        builder.describe(&[(name, &letters(point, builder.record.size))]);
        lead += count;
    }
    builder.describe(&[("PL", if lead == 1 && !has_moves { "W" } else { "B" })]);
    Ok(())
}

/// The stones of `start` and then `moves`, in alternating colours from Black, with passes wherever
/// the colours would not alternate.
pub(super) fn alternate(start: &Position, moves: impl Iterator<Item = Move>) -> Vec<Option<Point>> {
    let (mut black, mut white) = (
        start.board.points_of(Color::Black).peekable(),
        start.board.points_of(Color::White).peekable(),
    );
    let mut points = Vec::new();
    while black.peek().is_some() || white.peek().is_some() {
        points.push(if points.len() % 2 == 0 {
            black.next()
        } else {
            white.next()
        });
    }
    let give_turn_to = |color: Color, points: &mut Vec<_>| {
        if points.len().is_multiple_of(2) != (color == Color::Black) {
            points.push(None);
        }
    };
    let mut moves = moves.peekable();
    give_turn_to(
        moves.peek().map_or(start.to_move, |first| first.color),
        &mut points,
    );
    for Move { color, point } in moves {
        give_turn_to(color, &mut points);
        points.push(point);
    }
    points
}

impl Record {
    /// The main line as a pos string. Set-up stones come first, and passes keep the colours
    /// alternating.
    pub fn to_pos(&self) -> String {
        self.alternating_moves()
            .into_iter()
            .map(|point| point.map_or("--".to_owned(), |point| point.to_string()))
            .collect()
    }
}
