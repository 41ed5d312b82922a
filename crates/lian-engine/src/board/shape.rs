//! What a stone would make along one line.

use lian_gomoku::{Color, Rule};

use super::line::{FAR, NEAR, NEIGHBOURS, side_points};

/// What a stone makes along one line. One more stone turns an open shape into the next open shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    /// No five can pass through the stone.
    Dead,
    One,
    OpenOne,
    Two,
    OpenTwo,
    Three,
    OpenThree,
    Four,
    /// Two fours in one line, such as `X.XXX.X`.
    TwoFours,
    OpenFour,
    Five,
    /// More than five in a row. Only a colour for which that is a foul gets this shape.
    Overline,
}

impl Shape {
    pub(crate) const COUNT: usize = 12;

    /// The shape whose number is in the low four bits.
    pub(crate) const fn from_bits(bits: u32) -> Self {
        use Shape::*;
        #[rustfmt::skip]
        const ALL: [Shape; 16] = [
            Dead, One, OpenOne, Two, OpenTwo, Three, OpenThree, Four, TwoFours, OpenFour, Five, Overline,
            Dead, Dead, Dead, Dead,
        ];
        ALL[bits as usize % ALL.len()]
    }
}

/// How one colour is treated for a row of more than five.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overlines {
    Win,
    DoNothing,
    /// Double-threes and double-fours are then fouls too.
    AreFouls,
}

impl Overlines {
    pub(crate) fn of(rule: Rule, color: Color) -> Self {
        match (rule, color) {
            (Rule::Renju, Color::Black) => Self::AreFouls,
            (Rule::Standard, _) => Self::DoNothing,
            _ => Self::Win,
        }
    }
}

/// The line around a stone, from the view of the stone's owner. Bit [`FAR`] is the stone itself.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    own: u16,
    vacant: u16,
}

impl Window {
    /// The stone and one of its sides, which lies `ahead` or behind.
    pub(crate) fn of_side(side: usize, color: Color, ahead: bool) -> Self {
        let mut window = Self {
            own: 1 << FAR,
            vacant: 0,
        };
        for (distance, stone) in (1..).zip(side_points(side)) {
            let bit = 1
                << if ahead {
                    FAR + distance
                } else {
                    FAR - distance
                };
            match stone {
                None => window.vacant |= bit,
                Some(stone) if stone == color => window.own |= bit,
                Some(_) => return window,
            }
        }
        window
    }

    pub(crate) fn join(self, other: Self) -> Self {
        Self {
            own: self.own | other.own,
            vacant: self.vacant | other.vacant,
        }
    }

    /// The number of stones in a row through the middle.
    fn run_length(self) -> u32 {
        (self.own >> FAR).trailing_ones() + (self.own << (u16::BITS as usize - FAR)).leading_ones()
    }

    /// Each vacant neighbour that a five through the middle could use, and the window with a stone
    /// there.
    fn with_one_more_stone(self) -> impl Iterator<Item = (usize, Self)> {
        (0..2 * NEAR).filter_map(move |neighbour| {
            let bit = 1 << (FAR as i16 + NEIGHBOURS[neighbour]);
            (self.vacant & bit != 0).then_some((
                neighbour,
                Self {
                    own: self.own | bit,
                    vacant: self.vacant & !bit,
                },
            ))
        })
    }

    /// A number for each different window.
    fn index(self) -> usize {
        let bits = (0..=2 * FAR)
            .map(|bit| usize::from((self.own >> bit & 1) * 2 + (self.vacant >> bit & 1)));
        bits.fold(0, |index, digit| index * 3 + digit)
    }
}

/// Finds the shape of each window, and caches the results.
pub(crate) struct Classifier {
    overlines: Overlines,
    known: Vec<Option<(Shape, u8)>>,
}

impl Classifier {
    pub(crate) fn new(overlines: Overlines) -> Self {
        Self {
            overlines,
            known: vec![None; 3_usize.pow(2 * FAR as u32 + 1)],
        }
    }

    /// The window's shape and, for a four, a bit for each neighbour that completes the five.
    pub(crate) fn classify(&mut self, window: Window) -> (Shape, u8) {
        let index = window.index();
        let found = self.known[index].unwrap_or_else(|| self.classify_uncached(window));
        self.known[index] = Some(found);
        found
    }

    fn classify_uncached(&mut self, window: Window) -> (Shape, u8) {
        match (window.run_length(), self.overlines) {
            (5, _) | (6.., Overlines::Win) => return (Shape::Five, 0),
            (6.., Overlines::DoNothing) => return (Shape::Dead, 0),
            (6.., Overlines::AreFouls) => return (Shape::Overline, 0),
            _ => {}
        }
        let (mut best, mut fives) = (Shape::Dead, 0_u8);
        for (neighbour, longer) in window.with_one_more_stone() {
            best = best.max(match self.classify(longer).0 {
                Shape::Five => {
                    fives |= 1 << neighbour;
                    Shape::Four
                }
                Shape::TwoFours if self.overlines == Overlines::AreFouls => Shape::Dead,
                Shape::OpenFour | Shape::TwoFours => Shape::OpenThree,
                Shape::Four => Shape::Three,
                Shape::OpenThree => Shape::OpenTwo,
                Shape::Three => Shape::Two,
                Shape::OpenTwo => Shape::OpenOne,
                Shape::Two => Shape::One,
                Shape::Dead | Shape::One | Shape::OpenOne | Shape::Overline => Shape::Dead,
            });
        }
        let shape = match (fives.count_ones(), window.run_length()) {
            (2.., 4) => Shape::OpenFour,
            (2.., _) => Shape::TwoFours,
            _ => best,
        };
        (shape, fives)
    }
}
