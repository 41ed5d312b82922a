//! The format of China's computer games contest:
//! `{[C5][first][second][result][date place][event];B(H,8);W(I,9)}`.

use super::{
    Expected, Fault, Inside, Part, Record, Verdict, builder::Builder, collection::Collector,
    error::Failure, header::sgf_date,
};
use crate::{Color, Move, Point, Size};

const GAME_START: &str = "{[C5]";

pub(super) fn recognises(text: &str) -> bool {
    text.contains(GAME_START)
}

pub(super) fn read(text: &str, collector: &mut Collector) {
    for part in text.split(GAME_START).skip(1) {
        let game = game(part);
        let remark = game
            .as_ref()
            .ok()
            .map(|(_, after)| after.trim())
            .filter(|after| after.contains(char::is_alphanumeric));
        collector.add(game.map(|(record, _)| record));
        if let Some(remark) = remark {
            collector.omit(Part::Text, Fault::not_a_move(remark));
        }
        if collector.is_overfull() {
            break;
        }
    }
}

/// Reads one game, and returns the game and the remaining text.
fn game(text: &str) -> Result<(Record, &str), Failure<'_>> {
    let (mut rest, mut fields) = (text.trim_start(), Vec::new());
    while let Some((field, after)) = rest.strip_prefix('[').and_then(split_field) {
        fields.push(field);
        rest = after.trim_start();
    }
    let (moves, after) = rest
        .split_once('}')
        .ok_or((Fault::CutOff(Inside::ContestGame), &rest[rest.len()..]))?;

    let field = |index: usize| fields.get(index).map_or("", |field| field.trim());
    let (date, time_and_place) = field(3)
        .split_once(char::is_whitespace)
        .unwrap_or((field(3), ""));
    let place = time_and_place
        .trim_start_matches(|c: char| c.is_ascii_digit() || c.is_whitespace() || c == ':');
    let mut builder = Builder::new(Size::STANDARD);
    builder.describe(&[
        ("PB", field(0)),
        ("PW", field(1)),
        ("RE", Verdict::stated(field(2)).map_or("", Verdict::sgf)),
        ("DT", &sgf_date(date)),
        ("PC", place),
        ("EV", field(4)),
    ]);
    for step in moves
        .split([';', '；'])
        .map(str::trim)
        .filter(|step| !step.is_empty())
    {
        let made = stone(step).ok_or((Fault::Expected(Expected::Move("B(H,8)")), step))?;
        builder.push(Some(made)).map_err(|fault| (fault, step))?;
    }
    Ok((builder.record, after))
}

/// The text before and after the `]` that ends a field. A name may hold brackets, as in
/// `[Ann[2d]]`.
fn split_field(inside: &str) -> Option<(&str, &str)> {
    let mut splits = inside
        .match_indices(']')
        .map(|(at, _)| (&inside[..at], &inside[at + 1..]));
    let first = splits.next()?;
    if first.0.contains('[') {
        splits.next()
    } else {
        Some(first)
    }
}

/// Parses a move, which may be followed by a rating, as in `B(H,8)MARK[1]`.
fn stone(step: &str) -> Option<Move> {
    let (color, rest) = step.split_once('(')?;
    let color = [("B", Color::Black), ("W", Color::White)]
        .into_iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(color.trim()))?
        .1;
    let (place, rating) = rest.split_once(')')?;
    let (column, row) = place.split_once(',')?;
    let point: Point = format!("{}{}", column.trim(), row.trim()).parse().ok()?;
    let is_whole =
        rating.is_empty() || rating.trim_start().starts_with("MARK[") && !rating.contains('(');
    is_whole.then_some(Move {
        color,
        point: Some(point),
    })
}
