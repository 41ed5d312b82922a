//! Moves that each name their colour, such as `黑1 H8 白2 G9` or `1. Black H8`, on one line or on
//! many.

use super::{
    Draft, line,
    scan::{Stone, mentions_a_point, number, starts_on_centre, stone, to_half_width},
};
use crate::{
    Color,
    record::{Expected, Fault, MAX_DEPTH, Part, Verdict, collection::Collector, scan::lines},
};

/// The words for each colour. A word must come before any shorter word that is its prefix.
const COLORS: [(Color, &[&str]); 2] = [
    (
        Color::Black,
        &[
            "black", "b", "黑棋", "黑方", "黑子", "黑", "黒", "흑", "●", "⚫",
        ],
    ),
    (
        Color::White,
        &["white", "w", "白棋", "白方", "白子", "白", "백", "○", "⚪"],
    ),
];
/// This many alternating moves cannot be a list of the players' names.
const MIN_CERTAIN_MOVES: usize = 3;

struct Step<'a> {
    color: Color,
    number: Option<usize>,
    stone: Stone<'a>,
    /// The text from the start of this move on, for error positions.
    place: &'a str,
}

/// Whether the text's first moves name their colours. `Black: c4` and `White: d5` with nothing else
/// are read as players' names.
pub(in crate::record) fn recognises(text: &str) -> bool {
    let mut game = Draft::default();
    for line in lines(text) {
        let (steps, rest) = steps(line);
        let has_plain_moves = match steps.len() {
            0 => line::moves(line, 0).is_some_and(|moves| moves.scan.points() > 0),
            1 => mentions_a_point(rest),
            _ => false,
        };
        if has_plain_moves {
            return false;
        }
        for step in steps {
            game.add_step(step);
        }
        if game.stones.len() >= MIN_CERTAIN_MOVES {
            break;
        }
    }
    let has_both = game.stones.len() > 1 && !game.is_player_names();
    has_both
        && (game.failure.is_none()
            || game.stones.len() >= MIN_CERTAIN_MOVES && starts_on_centre(&game.stones))
}

pub(in crate::record) fn read(text: &str, collector: &mut Collector) {
    let (mut game, mut size) = (Draft::default(), None);
    for line in lines(text) {
        if let Some(named) = line::size(line) {
            size = Some(named);
            continue;
        }
        let (steps, rest) = steps(line);
        for step in steps {
            if game.ends_before_step(&step) {
                std::mem::take(&mut game).finish_into(collector);
            }
            game.size = game.size.or_else(|| size.clone());
            game.add_step(step);
        }
        if collector.is_overfull() {
            return;
        }
        let is_under_way = !game.stones.is_empty() && game.verdict.is_none();
        if let Some(verdict) =
            Verdict::named(rest.trim_end_matches(['.', '。'])).filter(|_| is_under_way)
        {
            game.verdict = Some(verdict);
        } else if is_under_way && !game.is_player_names() && mentions_a_point(rest) {
            game.failure.get_or_insert(Fault::not_a_move(rest));
        } else if rest.contains(char::is_alphanumeric) {
            collector.omit(Part::Text, Fault::not_a_move(rest));
        }
    }
    game.finish_into(collector);
}

impl<'a> Draft<'a> {
    fn is_player_names(&self) -> bool {
        self.stones.len() < MIN_CERTAIN_MOVES
            && self.numbers.is_empty()
            && !starts_on_centre(&self.stones)
    }

    fn ends_before_step(&self, step: &Step) -> bool {
        let Some(&(first, _)) = self.stones.first() else {
            return false;
        };
        let starts_again = step
            .number
            .map_or(step.stone.0 == first, |number| number == 1);
        self.verdict.is_some() || step.color == Color::Black && starts_again
    }

    fn add_step(&mut self, step: Step<'a>) {
        let index = self.stones.len();
        if index > MAX_DEPTH {
            return;
        }
        if index.is_multiple_of(2) != (step.color == Color::Black) {
            self.failure
                .get_or_insert((Fault::Expected(Expected::OtherColor), step.place));
        }
        // If the numbers count pairs, White's move may repeat the number of Black's move.
        let latest = self.numbers.last().map(|&(number, ..)| number);
        let number = step
            .number
            .filter(|_| step.color == Color::Black || step.number != latest);
        self.numbers
            .extend(number.map(|number| (number, index, step.place)));
        self.stones.push(step.stone);
    }

    fn finish_into(self, collector: &mut Collector) {
        if self.is_player_names() {
            self.omit_as_names(collector);
        } else {
            collector.add(self.finish());
        }
    }
}

/// The moves that `line` starts with, and the text after them.
fn steps(line: &str) -> (Vec<Step<'_>>, &str) {
    let (mut steps, mut rest) = (Vec::new(), skip_punctuation(line));
    while let Some((step, after)) = step(rest).filter(|_| steps.len() <= MAX_DEPTH) {
        steps.push(step);
        rest = skip_punctuation(after);
    }
    (steps, rest)
}

/// Parses one move. The move number may come before or after the colour.
fn step(place: &str) -> Option<(Step<'_>, &str)> {
    let (before, rest) = numbered(place);
    let (color, rest) = COLORS.iter().find_map(|&(color, words)| {
        let rest = words
            .iter()
            .find_map(|word| line::strip_label(rest, word))?;
        Some((color, rest))
    })?;
    let (after, from) = numbered(skip_punctuation(rest));
    let (point, rest) = stone(from)?;
    let step = Step {
        color,
        number: before.or(after),
        stone: (point, from),
        place,
    };
    Some((step, rest))
}

/// The move number at the start of `text`, such as `3.`, `Move 3:` or `第3手`, and the remaining
/// text.
fn numbered(text: &str) -> (Option<usize>, &str) {
    let label = ["move", "第"]
        .iter()
        .find_map(|label| line::strip_label(text, label));
    match number(skip_punctuation(label.unwrap_or(text))) {
        Some((number, rest)) => (
            Some(number),
            skip_punctuation(rest.trim_start_matches(['手', '步'])),
        ),
        None => (None, text),
    }
}

fn skip_punctuation(text: &str) -> &str {
    text.trim_start_matches(|c: char| {
        c.is_whitespace() || ",;.:()[]=、。→\u{FE0F}".contains(to_half_width(c))
    })
}
