//! Reads the moves on one line, for as long as every character is understood.

use crate::{
    Color, Point, Size,
    record::{Fault, MAX_DEPTH, Verdict, error::Failure},
};

/// A stone or a pass, and the text from that move on, for error positions.
pub(in crate::record) type Stone<'a> = (Option<Point>, &'a str);

/// The characters other than whitespace that may separate moves.
const SEPARATORS: &str = ",;.-–—、。→⇒>|/\"'`“”‘’«»「」…·•_~!?*+\u{200B}";
/// A space and a comma, as a link writes them.
const LINK_SEPARATORS: [&str; 3] = ["%20", "%2C", "%2c"];
/// Opening brackets, which are allowed only before the first move or around a move number. Any
/// other bracket starts a variation or a remark.
const BRACKETS: &str = "([{【";
/// Closing brackets. A single bracketed point that more moves follow is a name or a tag, as in
/// `[c4] h8 i9`.
const CLOSING_BRACKETS: &str = ")]}】";

/// The moves that a line begins with.
#[derive(Default)]
pub(super) struct Scan<'a> {
    pub(super) stones: Vec<Stone<'a>>,
    /// The move number before the first move.
    pub(super) number: Option<usize>,
    /// Every move number, with the index of the following move and the text from the number on.
    pub(super) numbers: Vec<(usize, usize, &'a str)>,
    /// The stones that are on the board before the first move.
    pub(super) set_up: Vec<(Color, Stone<'a>)>,
    /// The board size that the line names.
    pub(super) size: Option<Size>,
    /// The result at the end of the line.
    pub(super) verdict: Option<Verdict>,
    /// The first part of the line that was not understood.
    pub(super) failure: Option<Failure<'a>>,
}

impl<'a> Scan<'a> {
    /// Scans `line`. If the line continues a game, `played` is the number of earlier moves.
    pub(super) fn of(line: &'a str, played: usize) -> Self {
        let (mut scan, mut rest) = (Self::default(), line);
        let after_last_letter =
            line.len() - line.trim_end_matches(|c: char| !c.is_alphabetic()).len();
        let full_stops = line.len() - line.trim_end_matches(['.', '"']).len();
        while let Some(character) = rest.chars().next().map(to_half_width) {
            let count = scan.stones.len();
            if let Some((point, after)) = stone(rest).filter(|_| count < MAX_DEPTH) {
                scan.stones.push((point, rest));
                rest = after;
            } else if let Some(after) = LINK_SEPARATORS.iter().find_map(|it| rest.strip_prefix(it))
            {
                rest = after;
            } else if character.is_whitespace()
                || SEPARATORS.contains(character)
                || BRACKETS.contains(character) && (count == 0 || is_bracketed_number(rest))
                || CLOSING_BRACKETS.contains(character)
                    && (count != 1 || rest.len() <= after_last_letter)
            {
                rest = skip_character(rest);
            } else if let Some(verdict) =
                Verdict::named(&rest[..rest.len().saturating_sub(full_stops)])
                    .filter(|_| rest != "0")
            {
                scan.verdict = Some(verdict);
                break;
            } else if let Some((number, after)) = move_number(rest, [count, played + count]) {
                scan.number = scan.number.or((count == 0).then_some(number));
                scan.numbers.pop_if(|&mut (_, index, _)| index == count);
                // `2... i9` repeats the number of its pair.
                scan.numbers
                    .extend((!after.starts_with(['.', '…'])).then_some((number, count, rest)));
                rest = after;
            } else {
                scan.failure = Some(if count == MAX_DEPTH {
                    (Fault::TooDeep, rest)
                } else {
                    Fault::not_a_move(rest)
                });
                break;
            }
        }
        scan
    }

    /// Reads the line as a board code, which is any moves followed by
    /// `{black stones}{white stones}`. Returns `None` for any other line.
    pub(super) fn of_code(line: &'a str) -> Option<Self> {
        let (rest, white) = line.strip_suffix('}')?.rsplit_once('{')?;
        let (moves, black) = rest.trim_end().strip_suffix('}')?.rsplit_once('{')?;
        let is_points =
            |part: &&str| part.trim().is_empty() || looks_like_a_point(part.trim_start());
        [moves, black, white]
            .iter()
            .all(is_points)
            .then(|| Self::with_set_up([moves, black, white]))
    }

    /// Scans the three parts of a board code.
    pub(super) fn with_set_up([moves, black, white]: [&'a str; 3]) -> Self {
        let mut scan = Self::of(moves, 0);
        for (color, stones) in [(Color::Black, black), (Color::White, white)] {
            let Self {
                stones, failure, ..
            } = Self::of(stones, 0);
            scan.set_up
                .extend(stones.into_iter().map(|stone| (color, stone)));
            scan.failure = scan.failure.or(failure);
        }
        scan
    }

    /// Whether the first move is on the centre of the standard board. Few names look like that
    /// point.
    pub(super) fn starts_on_centre(&self) -> bool {
        starts_on_centre(&self.stones)
    }

    /// The number of stones, not counting passes.
    pub(super) fn points(&self) -> usize {
        self.stones
            .iter()
            .filter(|(point, _)| point.is_some())
            .count()
    }
}

pub(super) fn starts_on_centre(stones: &[Stone]) -> bool {
    stones
        .first()
        .is_some_and(|stone| stone.0 == Some(Size::STANDARD.centre()))
}

/// Whether `text` starts like `(2)`.
fn is_bracketed_number(text: &str) -> bool {
    number(skip_character(text))
        .is_some_and(|(_, rest)| rest.starts_with(|c| to_half_width(c) == ')'))
}

/// Whether any word of `text` starts like a move.
pub(super) fn mentions_a_point(text: &str) -> bool {
    let mut previous = ' ';
    text.char_indices().any(|(at, character)| {
        let starts_word =
            !std::mem::replace(&mut previous, to_half_width(character)).is_ascii_alphabetic();
        starts_word && looks_like_a_point(&text[at..])
    })
}

/// Whether `text` starts with a letter and a digit, as even a mistyped move does.
pub(super) fn looks_like_a_point(text: &str) -> bool {
    let mut characters = text.chars().map(to_half_width);
    let mut next_is =
        |is_wanted: fn(&char) -> bool| characters.next().as_ref().is_some_and(is_wanted);
    next_is(char::is_ascii_alphabetic) && next_is(char::is_ascii_digit)
}

/// Converts a full-width character from an input method to ASCII. Other characters are unchanged.
pub(super) fn to_half_width(character: char) -> char {
    let is_wide = ('！'..='～').contains(&character);
    char::from_u32(u32::from(character) - if is_wide { 0xFEE0 } else { 0 }).unwrap_or(character)
}

fn skip_character(text: &str) -> &str {
    let mut characters = text.chars();
    characters.next();
    characters.as_str()
}

/// The number that `text` starts with, and the text after it.
pub(super) fn number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|c| to_half_width(c).is_ascii_digit());
    let mut digits = text[..text.len() - rest.len()]
        .chars()
        .filter_map(|c| to_half_width(c).to_digit(10));
    let value = digits.try_fold(0_usize, |value, digit| {
        value.checked_mul(10)?.checked_add(digit as usize)
    })?;
    (rest.len() < text.len()).then_some((value, rest))
}

/// The move that `text` starts with, and the text after it.
pub(super) fn stone(text: &str) -> Option<(Option<Point>, &str)> {
    if let Some(rest) = text
        .strip_prefix("--")
        .filter(|rest| !rest.starts_with('>'))
    {
        return Some((None, rest));
    }
    if let Some((_, rest)) = text
        .split_at_checked(4)
        .filter(|(word, _)| word.eq_ignore_ascii_case("pass"))
    {
        return Some((None, rest));
    }
    let letter = text
        .chars()
        .next()
        .map(to_half_width)
        .filter(char::is_ascii_alphabetic)?
        .to_ascii_lowercase();
    let (row, rest) = number(skip_character(text))?;
    Some((
        Some(Point::new(
            letter as i32 - 'a' as i32,
            i32::try_from(row).ok()? - 1,
        )?),
        rest,
    ))
}

/// Reads a move number: a number followed by punctuation, or the expected count of moves or pairs.
/// Any other number may be part of a mistyped move.
fn move_number(text: &str, counts: [usize; 2]) -> Option<(usize, &str)> {
    let (number, rest) = number(text)?;
    let after_mark = rest
        .strip_prefix(|c| ".):、".contains(to_half_width(c)))
        .filter(|after| self::number(after).is_none());
    let is_count = counts
        .iter()
        .any(|&count| number == count + 1 || count % 2 == 0 && number == count / 2 + 1);
    after_mark
        .or(is_count.then_some(rest))
        .map(|rest| (number, rest))
}
