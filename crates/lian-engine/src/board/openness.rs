//! Every line of the board as a bitboard, to find quickly the spots whose threats a new stone can
//! change.

use lian_gomoku::Color;

use super::{
    STEPS, Spot, Spots,
    line::{FAR, NEAR, NEIGHBOURS},
    spot::STRIDE,
};

/// The bits for each line in a [`Neighbours`].
const LANE: usize = 16;

/// Repeats `bits` for each of the four lines.
const fn in_each_lane(bits: u64) -> u64 {
    bits * 0x0001_0001_0001_0001
}

const WITHIN_FAR: u64 = in_each_lane((1 << (2 * FAR + 1)) - 1);
const WITHIN_NEAR: u64 = in_each_lane(((1 << (2 * NEAR + 1)) - 1) << (FAR - NEAR));
const MIDDLE: u64 = in_each_lane(1 << FAR);
/// The first points of the rows of five that contain the middle spot.
const THROUGH: u64 = in_each_lane(0b011_1110);
/// The first points of the two rows of five that end beside the middle spot.
const BESIDE: u64 = in_each_lane(0b100_0001);

/// A set of spots along the four lines through a middle spot. Each line has a lane of bits, in
/// which bit [`FAR`] is the middle spot.
pub(crate) struct Neighbours {
    middle: Spot,
    bits: u64,
}

/// A spot on line number `direction`.
pub(crate) struct Neighbour {
    pub(crate) spot: Spot,
    pub(crate) direction: usize,
}

impl Iterator for Neighbours {
    type Item = Neighbour;

    /// One loop runs over all four lines, since the processor mispredicts the end of each loop.
    #[inline(always)]
    fn next(&mut self) -> Option<Neighbour> {
        const BY_BIT: [i16; 4 * LANE] = {
            let (mut table, mut index) = ([0; 4 * LANE], 0);
            while index < 4 * NEIGHBOURS.len() {
                let (direction, number) = (index % 4, index / 4);
                let bit = direction * LANE + (FAR as i16 + NEIGHBOURS[number]) as usize;
                table[bit] = STEPS[direction] * NEIGHBOURS[number];
                index += 1;
            }
            table
        };
        let bit = self.bits.trailing_zeros() as usize;
        let &step = BY_BIT.get(bit)?;
        self.bits &= self.bits - 1;
        Some(Neighbour {
            spot: self.middle.along(0, step),
            direction: bit / LANE,
        })
    }
}

/// By direction, line and colour: a bit for each point that is vacant or holds that colour's stone.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Openness([[[u32; 2]; 2 * STRIDE]; 4]);

/// The line through `spot` in each direction, and the spot's bit in it.
#[inline(always)]
fn lines_and_bits(spot: Spot) -> [(usize, usize); 4] {
    let (col, row) = (spot.index() % STRIDE, spot.index() / STRIDE);
    [
        (row, col),
        (col, row),
        (STRIDE + col - row, row),
        (col + row, row),
    ]
}

impl Openness {
    pub(super) fn new(board: &Spots) -> Self {
        let mut openness = Self([[[0; 2]; 2 * STRIDE]; 4]);
        for spot in board.iter() {
            openness.toggle(spot, Color::Black);
            openness.toggle(spot, Color::White);
        }
        openness
    }

    /// Places or removes a stone.
    #[inline(always)]
    pub(super) fn toggle(&mut self, spot: Spot, color: Color) {
        for (lines, (line, bit)) in self.0.iter_mut().zip(lines_and_bits(spot)) {
            lines[line][!color as usize] ^= 1 << bit;
        }
    }

    /// Whether `spot` is vacant or holds a stone of `color`.
    pub(super) fn is_open(&self, spot: Spot, color: Color) -> bool {
        let [(line, bit), ..] = lines_and_bits(spot);
        self.0[0][line][color as usize] >> bit & 1 == 1
    }

    #[inline(always)]
    fn around(&self, spot: Spot, color: Color) -> u64 {
        let mut lanes = 0;
        for (direction, (line, bit)) in lines_and_bits(spot).into_iter().enumerate() {
            let points = self.0[direction][line][color as usize].rotate_left(FAR as u32);
            lanes |= u64::from(points.rotate_right(bit as u32) as u16) << (LANE * direction);
        }
        lanes & WITHIN_FAR
    }

    /// The vacant spots within [`NEAR`] of the stone on `spot`.
    #[inline(always)]
    pub(super) fn vacant_near(&self, spot: Spot) -> Neighbours {
        let vacant = self.around(spot, Color::Black) & self.around(spot, Color::White);
        Neighbours {
            middle: spot,
            bits: vacant & WITHIN_NEAR,
        }
    }

    /// The vacant spots whose threats may change when `color` plays on `spot`.
    ///
    /// A threat needs a row of five with no stone of the opponent's, and with two friendly stones
    /// besides the stone that makes the threat. The new stone adds to such rows of its colour and
    /// blocks the opponent's rows. Where overlines count, the stone also spoils the rows of its
    /// colour that end beside it.
    #[inline(always)]
    pub(super) fn affected(&self, spot: Spot, color: Color, overlines_count: bool) -> Neighbours {
        let (own, theirs) = (self.around(spot, color), self.around(spot, !color));
        let vacant = own & theirs & !MIDDLE;
        let beside = if overlines_count { BESIDE } else { 0 };
        let rows = rows_with_two_stones(own, vacant) & (THROUGH | beside)
            | rows_with_two_stones(theirs, vacant | MIDDLE) & THROUGH;
        Neighbours {
            middle: spot,
            bits: (0..5).fold(0, |points, step| points | rows << step) & vacant,
        }
    }
}

/// The first points of the rows of five that are all `open`, and that hold two stones or more.
#[inline(always)]
fn rows_with_two_stones(open: u64, vacant: u64) -> u64 {
    let (stones, mut all_open, mut one, mut two) = (open & !vacant, u64::MAX, 0, 0);
    for step in 0..5 {
        all_open &= open >> step;
        two |= one & stones >> step;
        one |= stones >> step;
    }
    all_open & two
}
