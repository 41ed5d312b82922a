//! Encodes the points around a spot, along one line, as a key that a new stone changes by one
//! addition.
//!
//! Each side of the spot is a number in base 3, with a digit for each point before the edge.
//! Shorter sides have the lower numbers, so the distance to the edge needs no digit of its own.

use lian_gomoku::{Color, Size};

use super::{SPOTS, Spot, Spots};

/// How many points to each side decide a shape: four for a five, and one more for an overline.
pub(crate) const FAR: usize = 5;
/// How many points to each side the network takes as input.
pub(crate) const NEAR: usize = 4;
const NEAR_BITS: u32 = 14;
/// The length of a table that [`Key::far`] indexes.
pub(crate) const FAR_KEYS: usize = 1 << (u32::BITS - NEAR_BITS);
/// The length of a table that [`Key::near`] indexes.
pub(crate) const NEAR_KEYS: usize = 1 << NEAR_BITS;

/// The number of different sides with fewer than `points` points.
const fn sides_shorter_than(points: usize) -> usize {
    (3_usize.pow(points as u32) - 1) / 2
}

/// The number of different sides with at most `reach` points.
pub(crate) const fn sides(reach: usize) -> usize {
    sides_shorter_than(reach + 1)
}

/// The points of side number `side`, from the nearest point out to the edge or the end of the side.
pub(crate) fn side_points(side: usize) -> impl Iterator<Item = Option<Color>> {
    let length = (0..).take_while(|&points| sides(points) <= side).count();
    let digits = side - sides_shorter_than(length);
    (0..length as u32).map(move |place| {
        [None, Some(Color::Black), Some(Color::White)][digits / 3_usize.pow(place) % 3]
    })
}

/// The numbers of a spot's two sides along one line, once within [`FAR`] and once within [`NEAR`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Key(u32);

impl Key {
    /// Packs the numbers of the sides behind and ahead of the spot.
    const fn new(far: [usize; 2], near: [usize; 2]) -> Self {
        Self(
            ((far[0] * sides(FAR) + far[1]) << NEAR_BITS | (near[0] * sides(NEAR) + near[1]))
                as u32,
        )
    }

    pub(crate) const fn far(self) -> usize {
        (self.0 >> NEAR_BITS) as usize
    }

    pub(crate) const fn near(self) -> usize {
        self.0 as usize % NEAR_KEYS
    }

    /// What a black stone adds to the key of the spot that lies `distance` ahead of the stone. A
    /// white stone adds twice as much.
    const fn of_stone(distance: i16) -> u32 {
        let far = 3_usize.pow(distance.unsigned_abs() as u32 - 1);
        let near = if distance.unsigned_abs() as usize <= NEAR {
            far
        } else {
            0
        };
        if distance > 0 {
            Self::new([far, 0], [near, 0]).0
        } else {
            Self::new([0, far], [0, near]).0
        }
    }

    #[inline(always)]
    pub(crate) const fn with(self, color: Color, neighbour: usize) -> Self {
        Self(self.0.wrapping_add(ADDENDS[neighbour] << color as u32))
    }

    #[inline(always)]
    pub(crate) const fn without(self, color: Color, neighbour: usize) -> Self {
        Self(self.0.wrapping_sub(ADDENDS[neighbour] << color as u32))
    }
}

/// The distance of each numbered neighbour along a line. The first `2 * NEAR` neighbours lie within
/// [`NEAR`].
pub(crate) const NEIGHBOURS: [i16; 2 * FAR] = [-1, 1, -2, 2, -3, 3, -4, 4, -5, 5];

const ADDENDS: [u32; 2 * FAR] = {
    let (mut addends, mut neighbour) = ([0; 2 * FAR], 0);
    while neighbour < addends.len() {
        addends[neighbour] = Key::of_stone(NEIGHBOURS[neighbour]);
        neighbour += 1;
    }
    addends
};

/// The four keys of every spot.
pub(crate) type Keys = [[Key; 4]; SPOTS];

/// The keys of a board with no stones.
pub(crate) fn empty_keys(size: Size) -> Keys {
    let (board, mut keys) = (Spots::whole(size), [[Key::default(); 4]; SPOTS]);
    for spot in board.iter() {
        keys[spot.index()] = std::array::from_fn(|direction| {
            let side = |reach: usize, sign: i16| {
                let points =
                    (1..=reach as i16).map(|distance| spot.along(direction, sign * distance));
                sides_shorter_than(
                    points
                        .take_while(|&next: &Spot| board.contains(next))
                        .count(),
                )
            };
            Key::new(
                [side(FAR, -1), side(FAR, 1)],
                [side(NEAR, -1), side(NEAR, 1)],
            )
        });
    }
    keys
}
