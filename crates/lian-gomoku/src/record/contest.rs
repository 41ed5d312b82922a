//! The format of China's computer games contest: `{[C5][first][second][result][date place][event];B(H,8);W(I,9)}`.

use super::{
    Fault, Record, Verdict, builder::Builder, collection::Collector, error::Failure, header::sgf_date, reading::between,
};
use crate::{Color, Move, Point, Size};

const OPENING: &str = "{[C5]";

pub(super) fn recognises(text: &str) -> bool {
    text.contains(OPENING)
}

/// The contest prescribes it.
pub(super) fn charset(header: &[u8]) -> Option<&[u8]> {
    between(header, OPENING.as_bytes(), b"}").and(Some(b"gb2312"))
}

pub(super) fn read(text: &str, collector: &mut Collector) {
    for part in text.split(OPENING).skip(1) {
        collector.add(game(part));
        if collector.is_overfull() {
            break;
        }
    }
}

fn game(text: &str) -> Result<Record, Failure<'_>> {
    let (mut rest, mut fields) = (text.trim_start(), Vec::new());
    while let Some((field, after)) = rest.strip_prefix('[').and_then(|inside| inside.split_once(']')) {
        fields.push(field);
        rest = after.trim_start();
    }
    let (moves, _) = rest.split_once('}').ok_or((Fault::CutOff("a game, which has no `}`"), &rest[rest.len()..]))?;

    let field = |index: usize| fields.get(index).map_or("", |field| field.trim());
    let (date, time_and_place) = field(3).split_once(char::is_whitespace).unwrap_or((field(3), ""));
    let place = time_and_place.trim_start_matches(|c: char| c.is_ascii_digit() || c.is_whitespace() || c == ':');
    let mut builder = Builder::new(Size::STANDARD);
    builder.describe(&[
        ("PB", field(0)),
        ("PW", field(1)),
        ("RE", Verdict::named(field(2)).map_or("", Verdict::sgf)),
        ("DT", &sgf_date(date)),
        ("PC", place),
        ("EV", field(4)),
    ]);
    for step in moves.split(';').map(str::trim).filter(|step| !step.is_empty()) {
        let made = stone(step).ok_or((Fault::Expected("a move such as `B(H,8)`"), step))?;
        builder.push(Some(made)).map_err(|fault| (fault, step))?;
    }
    Ok(builder.record)
}

/// A move may have a rating after it, as in `B(H,8)MARK[1]`.
fn stone(step: &str) -> Option<Move> {
    let (color, rest) = step.split_once('(')?;
    let color = [("B", Color::Black), ("W", Color::White)].into_iter().find(|&(name, _)| name == color.trim())?.1;
    let (place, rating) = rest.split_once(')')?;
    let (column, row) = place.split_once(',')?;
    let point: Point = format!("{}{}", column.trim(), row.trim()).parse().ok()?;
    let is_whole = rating.is_empty() || rating.trim_start().starts_with("MARK[") && !rating.contains('(');
    is_whole.then_some(Move { color, point: Some(point) })
}
