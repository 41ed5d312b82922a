//! Yixin-Board's `.sav`: the height, the width and the number of moves, and then `y x` for each
//! move, counted from 0.

use super::{
    Expected, Fault, Inside, Record, builder::Builder, collection::Collector, error::Failure,
    scan::lines,
};
use crate::Size;

pub(super) fn recognises(text: &str) -> bool {
    lines(text)
        .take(3)
        .filter(|line| line.parse::<u16>().is_ok())
        .count()
        == 3
}

pub(super) fn read(text: &str, collector: &mut Collector) {
    collector.add(game(text));
}

fn game(text: &str) -> Result<Record, Failure<'_>> {
    let (mut lines, end) = (lines(text), &text[text.len()..]);
    let [height, width, count] = [(); 3].map(|()| lines.next().unwrap_or(end));
    let size: Size = height
        .parse()
        .ok()
        .filter(|_| height == width)
        .ok_or((Fault::Size, height))?;
    let mut builder = Builder::new(size);
    for _ in 0..count.parse::<u16>().unwrap_or(0) {
        let line = lines.next().ok_or((Fault::CutOff(Inside::Moves), end))?;
        let numbers = line
            .split_once(char::is_whitespace)
            .and_then(|(y, x)| x.trim().parse().ok().zip(y.parse().ok()));
        let (x, y) = numbers.ok_or((Fault::Expected(Expected::Move("7 7")), line))?;
        builder.play_from_top(x, y).map_err(|fault| (fault, line))?;
    }
    match lines.next() {
        Some(extra) => Err((Fault::Expected(Expected::NoMoreMoves), extra)),
        None => Ok(builder.record),
    }
}
