//! Writes and reads the message about a search. Clients know the layout from the Rapfi engine:
//! `MESSAGE depth 5-8 multipv 2 ev 12 n 5000 n/ms 900 tm 5 pv I9 H7`.

use lian_gomoku::{Point, Size};

use crate::{
    Analysis, Score, Variation,
    score::{CHANCE_UNIT, PROVED, WIN},
};

/// The `ev` that multiplies the odds by e. With this scale, the pygomo client shows the same
/// chances as Lian.
const EV_UNIT: f32 = 400.0;

/// How a program names the point that the protocol writes as `x,y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Naming {
    /// `8,6` is I7, as in pygomo, c-gomoku-cli and Gomocup's judge.
    #[default]
    FromTop,
    /// `8,6` is I9, as on Lian's own board.
    FromBottom,
    /// `8,6` is G7 on 15 lines. Yixin-Board sends the row first, and numbers the rows from the
    /// bottom.
    RowFirst,
}

impl Naming {
    const ALL: [Self; 3] = [Self::FromTop, Self::FromBottom, Self::RowFirst];

    /// Converts Lian's `point` to the point whose name is the other program's name for it, or back.
    pub(super) fn convert(self, point: Point, size: Size) -> Point {
        let (x, y) = (point.col(), size.row_from_top(point));
        let converted = match self {
            Self::FromTop => Point::new(x, y),
            Self::FromBottom => Some(point),
            Self::RowFirst => size.point_from_top(y, x),
        };
        converted.unwrap_or(point)
    }
}

/// A line for each variation, the best first.
pub(super) fn write(analysis: &Analysis, naming: Naming, size: Size) -> String {
    let (depth, nodes, millis) = (analysis.depth, analysis.nodes, analysis.time.as_millis());
    let speed = u128::from(nodes) / millis.max(1);
    let message = |(Variation { score, moves }, rank): (&Variation, usize)| {
        let (reach, ev) = (moves.len().max(depth as usize), ev(*score));
        let name = |&point: &Point| naming.convert(point, size).to_string().to_uppercase();
        let line = Vec::from_iter(moves.iter().map(name)).join(" ");
        format!(
            "MESSAGE depth {depth}-{reach} multipv {rank} ev {ev} n {nodes} n/ms {speed} tm {millis} pv {line}\n"
        )
    };
    analysis.variations.iter().zip(1..).map(message).collect()
}

/// A number, or `+M5` or `-M4` for a win or a loss after that many moves of both sides.
fn ev(score: Score) -> String {
    match score.0 {
        value if value >= PROVED => format!("+M{}", WIN - value),
        value if value <= -PROVED => format!("-M{}", WIN + value),
        value => ((value as f32 * EV_UNIT / CHANCE_UNIT).round() as i32).to_string(),
    }
}

/// What another engine has said about its move.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Remark {
    /// The message without its line of moves, since the engine may name points differently from
    /// Lian.
    pub(super) text: String,
    /// The line that the engine expects, starting with its move. Empty if the engine gave no line,
    /// or the line is ambiguous.
    pub(super) line: Vec<Point>,
}

/// Reads another engine's messages, and infers from the engine's moves how it names points.
#[derive(Debug)]
pub(super) struct Reader {
    /// The namings that fit all the messages so far.
    namings: Vec<Naming>,
    /// The last message about the best line, since the last move.
    report: Option<Remark>,
    /// The last message in any other layout.
    other: String,
}

impl Default for Reader {
    fn default() -> Self {
        Self {
            namings: Naming::ALL.into(),
            report: None,
            other: String::new(),
        }
    }
}

impl Reader {
    /// Reads a line of the engine's output.
    pub(super) fn read_line(&mut self, output: &str) {
        let Some(message) = output.strip_prefix("MESSAGE ") else {
            return;
        };
        match message
            .split_once(" pv ")
            .filter(|_| message.starts_with("depth "))
        {
            Some((text, line)) => {
                let rank = text
                    .split_whitespace()
                    .skip_while(|&word| word != "multipv")
                    .nth(1);
                if rank.is_none_or(|rank| rank == "1") {
                    let line = line.split_whitespace().map_while(|name| name.parse().ok());
                    self.report = Some(Remark {
                        text: text.into(),
                        line: line.collect(),
                    });
                }
            }
            // These messages draw marks in Yixin-Board, and are not meant for people.
            None if message.starts_with("REALTIME ") => {}
            None => self.other = message.into(),
        }
    }

    /// What the engine has said about the move that it has just `played`, which is `None` for a
    /// pass.
    pub(super) fn finish(&mut self, played: Option<Point>, size: Size) -> Remark {
        let other = std::mem::take(&mut self.other);
        let Some(Remark { text, line }) = self.report.take() else {
            return Remark {
                text: other,
                line: Vec::new(),
            };
        };
        let read = |naming: &Naming| {
            let names = line.iter().take_while(|&&name| size.contains(name));
            Vec::from_iter(names.map(|&name| naming.convert(name, size)))
        };
        let fits = |naming: &Naming| played.is_some() && read(naming).first() == played.as_ref();
        // An engine may play a different move from the move in its last message. That message then
        // says nothing about the naming.
        if !self.namings.iter().any(fits) {
            return Remark {
                text,
                line: Vec::new(),
            };
        }
        self.namings.retain(fits);
        let mut readings = Vec::from_iter(self.namings.iter().map(read));
        readings.dedup();
        let line = <[_; 1]>::try_from(readings)
            .map(|[line]| line)
            .unwrap_or_default();
        Remark { text, line }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line_read(reader: &mut Reader, names: &str, played: &str) -> String {
        reader.read_line(&format!(
            "MESSAGE depth 5-8 ev 12 n 50 n/ms 9 tm 5 pv {names}"
        ));
        let remark = reader.finish(played.parse().ok(), Size::STANDARD);
        assert_eq!(remark.text, "depth 5-8 ev 12 n 50 n/ms 9 tm 5");
        format!("{:?}", remark.line)
    }

    #[test]
    fn a_line_is_read_in_the_naming_that_fits_the_move() {
        for names in ["J7 C12", "J9 C4", "G6 L13 T20 A1", "J9 C4 pass A1"] {
            assert_eq!(line_read(&mut Reader::default(), names, "j9"), "[j9, c4]");
        }
        assert_eq!(line_read(&mut Reader::default(), "A1 C4", "j9"), "[]");
    }

    #[test]
    fn a_line_that_starts_on_the_middle_row_is_read_only_once_the_naming_is_known() {
        let reader = &mut Reader::default();
        assert_eq!(line_read(reader, "J8 C12", "j8"), "[]");
        assert_eq!(line_read(reader, "J7", "j9"), "[j9]");
        assert_eq!(line_read(reader, "J8 C12", "j8"), "[j8, c4]");
    }

    #[test]
    fn the_remark_is_the_message_about_the_best_line_or_else_the_last_message() {
        let mut reader = Reader::default();
        let mut remark = |output: &str| {
            output.lines().for_each(|line| reader.read_line(line));
            reader.finish("j9".parse().ok(), Size::STANDARD).text
        };
        let ranked =
            "MESSAGE depth 2-2 multipv 1 pv J7\nMESSAGE depth 2-2 multipv 2 pv A1\nMESSAGE bye";
        assert_eq!(remark(ranked), "depth 2-2 multipv 1");
        assert_eq!(
            remark("MESSAGE hm\nMESSAGE 3 plies\nMESSAGE REALTIME BEST 9,6\nDEBUG x"),
            "3 plies"
        );
    }
}
