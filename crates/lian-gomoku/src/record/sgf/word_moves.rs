//! Words that servers such as Little Golem write in place of a move: `W[swap]` and `B[resign]`.
//!
//! After a swap, `B` and `W` may still refer to the players by their starting colours. The stones
//! alternate in any case.

use crate::{
    Color,
    record::{NodeId, Record, Verdict, builder::Builder},
};

/// The words for a loss, each with its suffix in `RE`.
const DEFEATS: [(&str, &str); 4] = [
    ("resign", "R"),
    ("resigned", "R"),
    ("timeout", "T"),
    ("forfeit", "F"),
];

/// The swap and the loss that such words have recorded so far in a game.
#[derive(Default)]
pub(super) struct WordMoves {
    has_swap: bool,
    /// Whether `B` now plays the white stones.
    are_letters_swapped: bool,
    /// The loser, as the colour of the letter `B` or `W`, and the suffix for `RE`.
    defeat: Option<(Color, &'static str)>,
}

impl WordMoves {
    /// Handles a move property with this `letter` if its `value` is one of these words, and returns
    /// whether it was.
    pub(super) fn take(&mut self, letter: Color, value: &str, builder: &Builder) -> bool {
        let is = |word: &str| value.trim().eq_ignore_ascii_case(word);
        if is("swap") || is("swap-sides") {
            self.has_swap = true;
        } else if let Some(&(_, how)) = DEFEATS.iter().find(|(word, _)| is(word)) {
            self.defeat = self
                .defeat
                .or(builder.is_on_main_line().then_some((letter, how)));
        } else {
            return false;
        }
        true
    }

    /// The colour of the next stone, which is written with this `letter`.
    pub(super) fn color(&mut self, letter: Color, builder: &Builder) -> Color {
        if !self.has_swap {
            return letter;
        }
        let color = builder.next_move(None).color;
        if builder.is_on_main_line() {
            self.are_letters_swapped = color != letter;
        }
        color
    }

    /// Sets the record's result, and names the players by the colours that they ended with.
    pub(super) fn finish(self, mut record: Record) -> Record {
        let win = |color, how: &str| [Verdict::Win(color).sgf(), how].concat();
        if let Some((loser, how)) = self.defeat.filter(|_| record.verdict().is_none()) {
            record.set(NodeId::ROOT, "RE", [win(!loser, how)]);
        }
        if !self.are_letters_swapped {
            return record;
        }
        for [black, white] in [["PB", "PW"], ["BR", "WR"]] {
            let [first, second] = [black, white].map(|name| record.fact(name));
            record.set(NodeId::ROOT, black, second);
            record.set(NodeId::ROOT, white, first);
        }
        if let Some((Verdict::Win(letter), result)) = record.verdict().zip(record.fact("RE")) {
            let how = result.split_once('+').map_or("", |(_, how)| how);
            record.set(NodeId::ROOT, "RE", [win(!letter, how)]);
        }
        record
    }
}
