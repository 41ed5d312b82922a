//! What a stone would make along its four lines together.

use std::ops::BitOr;

use super::shape::{Overlines, Shape};

/// The set of threats that one stone makes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Threats(pub(super) u8);

impl Threats {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const FIVE: Self = Self(1);
    /// Two ways to a five at once: an open four, or two fours.
    pub(crate) const OPEN_FOUR: Self = Self(1 << 1);
    pub(crate) const FOUR_THREE: Self = Self(1 << 2);
    /// A four that also prepares another four on a second line.
    pub(crate) const FOUR_AND_MORE: Self = Self(1 << 3);
    /// Any four.
    pub(crate) const FOUR: Self = Self(1 << 4);
    pub(crate) const DOUBLE_THREE: Self = Self(1 << 5);
    /// Any open three.
    pub(crate) const THREE: Self = Self(1 << 6);
    /// With no other threat, a certain foul. With other threats, a double-three, which is a foul
    /// only if both threes can become open fours.
    pub(crate) const FOUL: Self = Self(1 << 7);

    /// Whether this set contains any of `others`.
    pub(crate) const fn has(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    pub(super) fn of(shapes: [Shape; 4], overlines: Overlines) -> Self {
        let count = |wanted: Shape| shapes.iter().filter(|&&shape| shape == wanted).count();
        let has_fouls = overlines == Overlines::AreFouls;
        let fours = count(Shape::Four) + count(Shape::OpenFour) + 2 * count(Shape::TwoFours);
        let threes = count(Shape::OpenThree);
        if count(Shape::Five) > 0 {
            return Self::FIVE;
        }
        if has_fouls && (count(Shape::Overline) > 0 || fours >= 2) {
            return Self::FOUL;
        }
        let is_open = fours >= 2 || count(Shape::OpenFour) > 0;
        let found = [
            (Self::OPEN_FOUR, is_open),
            (Self::FOUR_THREE, fours > 0 && threes > 0),
            (
                Self::FOUR_AND_MORE,
                fours > 0 && (is_open || threes + count(Shape::Three) > 0),
            ),
            (Self::FOUR, fours > 0),
            (Self::DOUBLE_THREE, threes >= 2 && !has_fouls),
            (Self::THREE, threes > 0),
            (Self::FOUL, threes >= 2 && has_fouls),
        ];
        found
            .into_iter()
            .filter(|&(_, holds)| holds)
            .fold(Self::NONE, |all, (threat, _)| all | threat)
    }
}

impl BitOr for Threats {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
