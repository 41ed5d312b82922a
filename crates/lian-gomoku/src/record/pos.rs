//! Pos strings such as `h8i9j10`: a letter and a number for each move, with row 1 at the bottom and `--` for a pass.

use super::{Fault, MAX_DEPTH, MAX_GAMES, ReadError, Record, builder::Builder};
use crate::{Color, Move, Point, Position, Size};

/// A stone or a pass, and the text from it on.
type Token<'a> = (Option<Point>, &'a str);
type Failure<'a> = (Fault, &'a str);

/// `None` if no line of the text has a move.
pub(super) fn read(text: &str) -> Option<Result<Vec<Record>, ReadError>> {
    if text.contains('\0') {
        return None;
    }
    let mut lines = text.split(['\n', '\r']);
    let mut doubt = None;
    // Prose may come first, and may mention a point. But a line that breaks off after two moves is a broken record.
    let first = lines.find_map(|line| {
        let (moves, mut found) = (first_move(line)?, Vec::new());
        match scan(moves, &mut found) {
            Err(failure) if found.len() < 2 && failure.1.chars().take(2).all(char::is_alphabetic) => {
                doubt.get_or_insert(failure);
                None
            }
            _ => Some(moves),
        }
    });
    let games = first.map(|first| games([first].into_iter().chain(lines))).or(doubt.map(Err))?;
    Some(games.map_err(|(fault, place)| fault.at(text, place)))
}

/// The line from its first move on. Words before that are a label, unless one looks like a mistyped move.
fn first_move(line: &str) -> Option<&str> {
    let (mut previous, mut is_suspect) = (' ', false);
    for (at, character) in line.char_indices() {
        let starts_move = character.is_alphabetic() && token(&line[at..]).is_some();
        if starts_move && !previous.is_ascii_alphabetic() {
            let is_labelled = line[..at].contains(char::is_alphabetic) && !is_suspect;
            return Some(if is_labelled { &line[at..] } else { line });
        }
        is_suspect = !matches!(character, ':' | '：')
            && (is_suspect || previous.is_ascii_alphabetic() && character.is_ascii_digit());
        previous = character;
    }
    None
}

/// What an input method's full-width character stands for.
fn narrow(character: char) -> char {
    let is_wide = ('！'..='～').contains(&character);
    char::from_u32(u32::from(character) - if is_wide { 0xFEE0 } else { 0 }).unwrap_or(character)
}

/// The move that `text` starts with, and the text after it.
fn token(text: &str) -> Option<(Option<Point>, &str)> {
    if let Some((_, rest)) = text.split_at_checked(4).filter(|(word, _)| word.eq_ignore_ascii_case("pass")) {
        return Some((None, rest));
    }
    if let Some(rest) = text.strip_prefix("--") {
        return Some((None, rest));
    }
    let mut characters = text.chars();
    let letter = characters.next().map(narrow).filter(char::is_ascii_alphabetic)?;
    let rest = characters.as_str().trim_start_matches(|c| narrow(c).is_ascii_digit());
    let name: String =
        [letter].into_iter().chain(characters.map(narrow).take_while(char::is_ascii_digit).take(3)).collect();
    Some((Some(name.parse().ok()?), rest))
}

/// Collects a line's moves. Numbers, spaces and punctuation between them mean nothing.
fn scan<'a>(mut line: &'a str, found: &mut Vec<Token<'a>>) -> Result<(), Failure<'a>> {
    while let Some(character) = line.chars().next() {
        line = match token(line) {
            Some(_) if found.len() == MAX_DEPTH => return Err((Fault::TooDeep, line)),
            Some((point, rest)) => {
                found.push((point, line));
                rest
            }
            None if character.is_alphabetic() => return Err((Fault::Expected("a move from a1 to t20"), line)),
            None => &line[character.len_utf8()..],
        };
    }
    Ok(())
}

/// A line goes on with the game before it, unless both are unbroken strings of moves, or it starts the same way.
fn games<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Vec<Record>, Failure<'a>> {
    let (mut games, mut current, mut was_unbroken) = (Vec::new(), Vec::<Token>::new(), false);
    for line in lines {
        let before = current.len();
        scan(line, &mut current)?;
        let Some(&(first, place)) = current.get(before) else { continue };
        let is_unbroken = line.trim().bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        let is_list = is_unbroken && current.len() - before > 1;
        let starts_again = first.is_some() && first == current[0].0 && current.len() - before > 1;
        if before > 0 && (starts_again || was_unbroken && is_unbroken) {
            games.push(game(&current[..before])?);
            current.drain(..before);
        } else {
            was_unbroken = is_list && before == 0;
        }
        if games.len() == MAX_GAMES {
            return Err((Fault::TooManyGames, place));
        }
    }
    games.push(game(&current)?);
    Ok(games)
}

/// A pos string has no size, so it gets the smallest usual one that holds it.
fn game<'a>(moves: &[Token<'a>]) -> Result<Record, Failure<'a>> {
    let holds_all = |size: &Size| moves.iter().filter_map(|&(point, _)| point).all(|point| size.contains(point));
    let mut builder = Builder::new([Size::STANDARD, Size::GO].into_iter().find(holds_all).unwrap_or(Size::MAX));
    for &(point, place) in moves {
        builder.push(Some(builder.next_move(point))).map_err(|fault| (fault, place))?;
    }
    Ok(builder.record)
}

/// The stones of `start` and then `moves`, in alternating colours from Black, with passes wherever that needs them.
pub(super) fn alternate(start: &Position, moves: impl Iterator<Item = Move>) -> Vec<Option<Point>> {
    let (mut black, mut white) =
        (start.board.points_of(Color::Black).peekable(), start.board.points_of(Color::White).peekable());
    let mut points = Vec::new();
    while black.peek().is_some() || white.peek().is_some() {
        points.push(if points.len() % 2 == 0 { black.next() } else { white.next() });
    }
    let give_turn_to = |color: Color, points: &mut Vec<_>| {
        if points.len().is_multiple_of(2) != (color == Color::Black) {
            points.push(None);
        }
    };
    let mut moves = moves.peekable();
    give_turn_to(moves.peek().map_or(start.to_move, |first| first.color), &mut points);
    for Move { color, point } in moves {
        give_turn_to(color, &mut points);
        points.push(point);
    }
    points
}

impl Record {
    /// The main line as a pos string. Set-up stones come first, and passes keep the colours alternating.
    pub fn to_pos(&self) -> String {
        self.alternating_moves()
            .into_iter()
            .map(|point| point.map_or("--".to_owned(), |point| point.to_string()))
            .collect()
    }
}
