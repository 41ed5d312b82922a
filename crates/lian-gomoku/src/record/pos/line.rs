//! Distinguishes a line of moves from text that only contains something like a point, such as a
//! nickname or a link.

use super::{
    link, portal,
    scan::{Scan, Stone, looks_like_a_point, mentions_a_point},
};
use crate::Size;
use crate::record::{Fault, Verdict, error::Failure, scan::board_size};

/// Labels that introduce moves, and so are not reported as omitted text.
const LABELS: [&str; 10] = [
    "moves", "move", "pos", "position", "game", "opening", "对局", "棋谱", "局面", "开局",
];
/// Labels after which a single point is a name rather than a move, because Renju's openings are
/// called D1 to D13 and I1 to I13.
const TITLES: [&str; 4] = ["game", "opening", "对局", "开局"];
/// Labels that introduce the board size. `Board` alone is not included, because `Board 12` may be
/// the number of a table in a match.
const SIZE_LABELS: [&str; 5] = ["board size", "boardsize", "size", "棋盘大小", "棋盘"];
/// Labels that introduce a player or a set of stones, never a game.
const COLORS: [&str; 4] = ["black", "white", "黑", "白"];
/// Next to unrecognised words, at least this many points are needed to count as moves.
const MIN_CERTAIN_MOVES: usize = 3;

/// How the moves of a line relate to the lines around it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// The moves may continue the previous game.
    Bare,
    /// The moves begin a game.
    Labelled,
    /// The moves are a whole game.
    Whole,
    /// The line holds set-up stones, which complete the previous game.
    SetUp,
}

pub(super) struct Moves<'a> {
    pub(super) kind: Kind,
    pub(super) scan: Scan<'a>,
    /// Any words before or after the moves.
    pub(super) remark: Option<&'a str>,
}

impl Moves<'_> {
    pub(super) fn is_only_result(&self) -> bool {
        self.scan.stones.is_empty()
            && self.kind != Kind::SetUp
            && self.scan.set_up.is_empty()
            && self.scan.failure.is_none()
    }
}

/// The moves on a line, or `None` if the line has only words. `played` is the number of moves
/// before the line.
pub(super) fn moves(line: &str, played: usize) -> Option<Moves<'_>> {
    let found = |kind, scan, remark| Some(Moves { kind, scan, remark });
    if let Some((scan, remark)) = portal::moves(line).or_else(|| link::moves(line)) {
        return found(Kind::Whole, scan, remark);
    }
    if let Some(scan) = Scan::of_code(line) {
        let kind = if scan.stones.is_empty() {
            Kind::SetUp
        } else {
            Kind::Whole
        };
        return found(kind, scan, None);
    }
    if let Some(scan) = after_result(line) {
        return found(Kind::Whole, scan, None);
    }
    // `Move 2: i9` continues a game, as `2: i9` does.
    let numbered = strip_label(line, "move")
        .filter(|rest| rest.trim_start().starts_with(|c: char| c.is_ascii_digit()));
    let mut scan = Scan::of(numbered.unwrap_or(line), played);
    let Some((Fault::NotAMove(_), rest)) = scan.failure else {
        // A row of dashes is a divider, not a run of passes.
        let is_pass = scan.stones.len() == 1 && played > 0 && !line.contains("---");
        let has_moves = scan.points() > 0 || scan.verdict.is_some() || is_pass;
        // In `c4 h8i9j7` the game is the unbroken string.
        let is_after_name = |string: &Moves| {
            string.scan.starts_on_centre() && string.scan.stones.len() + 1 == scan.stones.len()
        };
        if scan.numbers.is_empty()
            && let Some(string) = final_string(line).filter(is_after_name)
        {
            return Some(string);
        }
        return found(Kind::Bare, scan, None).filter(|_| has_moves);
    };
    let stops_at_word = rest.chars().take(2).all(char::is_alphabetic)
        && rest.chars().nth(1).is_some()
        || rest.starts_with(|c: char| c.is_alphabetic() && !c.is_ascii());
    match scan.points() {
        MIN_CERTAIN_MOVES.. if stops_at_word && !mentions_a_point(rest) => {
            scan.failure = None;
            // `c4ever` and `a1.com` are whole words, so their first characters are not a move.
            let starts_the_word = |&mut (_, from): &mut Stone| {
                let (before, start) = (
                    &line[..line.len() - from.len()],
                    &from[..from.len() - rest.len()],
                );
                before.ends_with(char::is_whitespace)
                    && !start.contains(char::is_whitespace)
                    && rest.starts_with(|c: char| c.is_ascii())
            };
            let remark = scan
                .stones
                .pop_if(starts_the_word)
                .map_or(rest, |(_, from)| from);
            found(Kind::Bare, scan, Some(remark))
        }
        0 | 1 if let Some(labelled) = after_label(line) => Some(labelled),
        0 if !looks_like_a_point(rest) => None,
        1 if stops_at_word || rest.starts_with([':', '：']) => None,
        // A name with a rating or a time.
        1 if played == 0 && !scan.starts_on_centre() && !mentions_a_point(rest) => None,
        _ => found(Kind::Bare, scan, None),
    }
}

/// The board size that a line such as `Size: 19`, `19x19` or `19路` names.
pub(super) fn size(line: &str) -> Option<Result<Size, Failure<'_>>> {
    let labelled = SIZE_LABELS
        .iter()
        .find_map(|label| strip_label(line, label));
    let value = labelled
        .unwrap_or(line)
        .trim_start_matches([' ', '\t', ':', '：', '=']);
    let number = value.strip_suffix('路').unwrap_or(value);
    let is_size = number.starts_with(|c: char| c.is_ascii_digit())
        && number
            .chars()
            .all(|c| c.is_ascii_digit() || "xX× ".contains(c))
        && (labelled.is_some()
            || value.contains(['x', 'X', '×', '路']) && board_size(number).is_some());
    is_size.then(|| board_size(number).ok_or((Fault::Size, value)))
}

/// Reads a line that has a result followed by moves, such as `black h8 i9 j7`.
fn after_result(line: &str) -> Option<Scan<'_>> {
    let (word, rest) = line.split_once(|c: char| c.is_whitespace() || ",;，".contains(c))?;
    let word = word.trim_matches('"');
    let verdict = Verdict::named(word).filter(|_| word != "0");
    let scan =
        (verdict.is_some() || word.eq_ignore_ascii_case("unknown")).then(|| Scan::of(rest, 0))?;
    // `Black c4` names a player.
    let is_game = scan.points() > 1 || scan.starts_on_centre();
    is_game.then_some(Scan { verdict, ..scan })
}

/// What follows `label`, ignoring case, at the start of the line.
pub(super) fn strip_label<'a>(line: &'a str, label: &str) -> Option<&'a str> {
    line.split_at_checked(label.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(label))
        .map(|(_, rest)| rest)
}

/// The moves after a colon or a known label, or an unbroken string of moves after other words.
fn after_label(line: &str) -> Option<Moves<'_>> {
    let labelled = |scan, remark| {
        Some(Moves {
            kind: Kind::Labelled,
            scan,
            remark,
        })
    };
    if let Some((label, rest)) = line.split_once([':', '：']) {
        let name = label
            .trim_end_matches(|c: char| !c.is_alphabetic())
            .to_lowercase();
        let scan = Scan::of(rest, 0);
        match scan.points() {
            _ if COLORS.iter().any(|color| name.starts_with(color)) => return None,
            1 if TITLES.contains(&&*name) && !scan.starts_on_centre() => return None,
            1.. if LABELS.contains(&&*name) => return labelled(scan, None),
            MIN_CERTAIN_MOVES.. => return labelled(scan, Some(label)),
            _ => {}
        }
    }
    let announced = LABELS
        .iter()
        .filter_map(|label| strip_label(line, label)?.strip_prefix([' ', '\t', '=']));
    let scan = announced
        .map(|rest| Scan::of(rest, 0))
        .find(|scan| scan.failure.is_none() && scan.starts_on_centre());
    scan.map_or_else(|| final_string(line), |scan| labelled(scan, None))
}

/// An unbroken string of moves at the end of other words.
fn final_string(line: &str) -> Option<Moves<'_>> {
    let words = line.trim_end_matches(|c: char| c.is_ascii_alphanumeric());
    // After ASCII punctuation, the string is the end of a link or a file name.
    let stands_alone = words.ends_with(|c: char| c.is_whitespace() || !c.is_ascii());
    let scan = stands_alone.then(|| Scan::of(&line[words.len()..], 0))?;
    let is_string = scan.failure.is_none() && scan.points() >= MIN_CERTAIN_MOVES;
    is_string.then_some(Moves {
        kind: Kind::Labelled,
        scan,
        remark: Some(words),
    })
}
