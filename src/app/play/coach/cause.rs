//! Explains in Gomoku terms why a move was wrong.

use lian_engine::{Danger, Flaw, Limits, dangers, win_by_fours};
use lian_gomoku::{Foul, Point, Position, Rule};

use crate::app::{play::gomoku::words, shell::prelude::*};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cause {
    Foul(Foul),
    MissedFive(Point),
    /// The player missed a win by continuous fours (VCF) that starts at this point.
    MissedVcf(Point),
    /// The opponent's four was not blocked, and becomes five at this point.
    Four(Point),
    /// The opponent's open three was not blocked, and becomes an open four at this point.
    OpenThree(Point),
    /// The move allows the opponent a win by continuous fours that starts at this point.
    AllowedVcf(Point),
}

impl Cause {
    /// Finds why `played` was wrong. Returns `None` if no single threat explains the flaw.
    pub(super) fn of(
        before: &Position,
        rule: Rule,
        played: Point,
        flaw: Flaw,
        limits: &Limits,
    ) -> Option<Self> {
        if let Some(foul) = before.foul(played, rule) {
            return Some(Self::Foul(foul));
        }
        let vcf = |position| win_by_fours(position, rule, limits).line();
        if flaw == Flaw::MissedWin {
            return match vcf(before)?[..] {
                [five] => Some(Self::MissedFive(five)),
                [first, ..] if first != played => Some(Self::MissedVcf(first)),
                _ => None,
            };
        }
        let after = with_stone(before, played)?;
        let line = vcf(&after)?;
        let &first = line.first()?;
        Some(match line.len() {
            1 => Self::Four(first),
            3 if makes_open_four(&after, rule, first) => Self::OpenThree(first),
            _ => Self::AllowedVcf(first),
        })
    }

    pub(super) fn words(self, locale: &Locale) -> String {
        let (key, point) = match self {
            Self::Foul(foul) => {
                return t!(locale, "cause-foul", foul = variant(locale, "foul", foul));
            }
            Self::MissedFive(point) => ("cause-missedfive", point),
            Self::MissedVcf(point) => ("cause-missedvcf", point),
            Self::Four(point) => ("cause-four", point),
            Self::OpenThree(point) => ("cause-openthree", point),
            Self::AllowedVcf(point) => ("cause-allowedvcf", point),
        };
        t!(locale, key, point = words::point(point))
    }
}

fn with_stone(position: &Position, point: Point) -> Option<Position> {
    let mut next = position.clone();
    next.play(point).ok().map(|()| next)
}

/// An open four can become five at both ends, which are five points apart. The distance tells an
/// open four from two separate fours, whose winning points can lie anywhere.
fn makes_open_four(position: &Position, rule: Rule, point: Point) -> bool {
    let threats = with_stone(position, point).and_then(|next| dangers(&next, rule));
    let Some((Danger::Five, fives)) = threats else {
        return false;
    };
    let distance = |a: Point, b: Point| ((a.col() - b.col()).abs(), (a.row() - b.row()).abs());
    fives.iter().any(|&a| {
        fives
            .iter()
            .any(|&b| matches!(distance(a, b), (5, 0) | (0, 5) | (5, 5)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cause_is_named_where_it_holds_and_nowhere_else() {
        use Flaw::*;
        use Rule::*;

        let at = |point: &str| point.parse::<Point>().unwrap();
        for (rule, moves, played, flaw, expected) in [
            (
                Renju,
                "f8 a1 g8 a3 h9 a15 h10 o1",
                "h8",
                Mistake,
                Some(Cause::Foul(Foul::DoubleThree)),
            ),
            (Freestyle, "f8 a1 g8 a3 h9 a15 h10 o1", "h8", Mistake, None),
            (
                Freestyle,
                "a1 h8 a2 m3 a3 c13 a4 o15",
                "g7",
                MissedWin,
                Some(Cause::MissedFive(at("a5"))),
            ),
            (
                Freestyle,
                "f8 a1 h8 a15 i8 o1",
                "o15",
                MissedWin,
                Some(Cause::MissedVcf(at("g8"))),
            ),
            (
                Freestyle,
                "h8 a1 i8 a15 h9 o1 i9 o15",
                "c3",
                MissedWin,
                None,
            ),
            (
                Freestyle,
                "h8 a1 m3 a2 c13 a3 o15 a4",
                "g7",
                Mistake,
                Some(Cause::Four(at("a5"))),
            ),
            (Freestyle, "h8 a1 m3 a2 c13 a3 o15 a4", "a5", Mistake, None),
            (
                Freestyle,
                "a1 f8 a15 h8 o1 i8",
                "o15",
                Mistake,
                Some(Cause::OpenThree(at("g8"))),
            ),
            (Freestyle, "a1 f8 a15 h8 o1 i8", "g8", Mistake, None),
            // Two closed threes that meet at h8 do not count as an open three.
            (
                Freestyle,
                "d8 e8 h4 f8 a1 g8 a15 h5 o1 h6 m13 h7",
                "o15",
                Mistake,
                Some(Cause::AllowedVcf(at("h8"))),
            ),
        ] {
            let mut position = Position::empty(lian_gomoku::Size::STANDARD);
            moves
                .split(' ')
                .for_each(|point| position.play(at(point)).unwrap());
            let found = Cause::of(&position, rule, at(played), flaw, &Limits::default());
            assert_eq!(found, expected, "{moves}, {played}");
        }
    }
}
