//! Tells a line of moves from words that merely hold something like a point, such as a nickname or a link.

use super::{
    link,
    scan::{Scan, looks_like_a_point, mentions_a_point},
};
use crate::{
    Size,
    record::{Fault, Verdict},
};

/// Labels that announce moves, and so need no remark.
const LABELS: [&str; 10] = ["moves", "move", "pos", "position", "game", "opening", "对局", "棋谱", "局面", "开局"];
/// These label a player or a set of stones, never a game.
const COLORS: [&str; 4] = ["black", "white", "黑", "白"];
/// Next to words that mean nothing to Lian, fewer points than this are not taken for moves.
const SURELY_MOVES: usize = 3;

/// How the moves of a line stand to the lines around it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// They may go on with the game before.
    Bare,
    /// They begin a game.
    Labelled,
    /// They are a whole game.
    Whole,
}

pub(super) struct Moves<'a> {
    pub(super) kind: Kind,
    pub(super) scan: Scan<'a>,
    /// Words before or after them.
    pub(super) remark: Option<&'a str>,
}

/// The moves on a line, or `None` if it is only words. `played` moves have come before it.
pub(super) fn moves(line: &str, played: usize) -> Option<Moves<'_>> {
    let found = |kind, scan, remark| Some(Moves { kind, scan, remark });
    if let Some(stones) = link::moves(line) {
        let (stones, failure) = stones.map_or_else(|failure| (Vec::new(), Some(failure)), |stones| (stones, None));
        return found(Kind::Whole, Scan { stones, failure, ..Scan::default() }, None);
    }
    if let Some(scan) = after_result(line) {
        return found(Kind::Whole, scan, None);
    }
    let mut scan = Scan::of(line, played);
    let Some((Fault::NotAMove(_), rest)) = scan.failure else {
        // A row of dashes is a rule, not a run of passes.
        let has_moves = scan.points() > 0 || scan.verdict.is_some() || scan.stones.len() == 1 && played > 0;
        return found(Kind::Bare, scan, None).filter(|_| has_moves);
    };
    let stops_at_word = rest.chars().take(2).all(char::is_alphabetic) && rest.chars().nth(1).is_some()
        || rest.starts_with(|c: char| c.is_alphabetic() && !c.is_ascii());
    match scan.points() {
        SURELY_MOVES.. if stops_at_word && !mentions_a_point(rest) => {
            scan.failure = None;
            found(Kind::Bare, scan, Some(rest))
        }
        0 | 1 if let Some(labelled) = after_label(line) => Some(labelled),
        0 if !looks_like_a_point(rest) => None,
        1 if stops_at_word || rest.starts_with([':', '：']) => None,
        _ => found(Kind::Bare, scan, None),
    }
}

/// A line of a list such as `black h8 i9 j7`.
fn after_result(line: &str) -> Option<Scan<'_>> {
    let (word, rest) = line.split_once([' ', '\t', ',', ';'])?;
    let verdict = Verdict::named(word).filter(|_| word != "0");
    let scan = (verdict.is_some() || word.eq_ignore_ascii_case("unknown")).then(|| Scan::of(rest, 0))?;
    // `Black c4` names a player.
    let is_game =
        scan.points() > 1 || scan.stones.first().is_some_and(|stone| stone.0 == Some(Size::STANDARD.centre()));
    is_game.then_some(Scan { verdict, ..scan })
}

/// The moves after a colon, or an unbroken string of them after other words.
fn after_label(line: &str) -> Option<Moves<'_>> {
    let labelled = |scan, remark| Some(Moves { kind: Kind::Labelled, scan, remark });
    if let Some((label, rest)) = line.split_once([':', '：']) {
        let name = label.trim_end_matches(|c: char| !c.is_alphabetic()).to_lowercase();
        let scan = Scan::of(rest, 0);
        match scan.points() {
            _ if COLORS.iter().any(|color| name.starts_with(color)) => return None,
            1.. if LABELS.contains(&&*name) => return labelled(scan, None),
            SURELY_MOVES.. => return labelled(scan, Some(label)),
            _ => {}
        }
    }
    let words = line.trim_end_matches(|c: char| c.is_ascii_alphanumeric());
    let scan = Scan::of(&line[words.len()..], 0);
    // After any other mark it is the end of a link or a file's name.
    let stands_alone = words.ends_with(|c: char| c.is_whitespace() || !c.is_ascii());
    let is_string = stands_alone && scan.failure.is_none() && scan.points() >= SURELY_MOVES;
    labelled(scan, Some(words)).filter(|_| is_string)
}
