//! Points as indices into a padded board, and sets of such indices.

use lian_gomoku::{Point, Size};

/// The length of a padded row, and the number of rows.
pub(crate) const STRIDE: usize = 32;
/// The length of an array that every [`Spot`] indexes.
pub(crate) const SPOTS: usize = STRIDE * STRIDE;
/// The padding around the board. No stone affects a spot further away, so stepping along a line
/// needs no bounds check.
pub(super) const MARGIN: usize = 5;
/// One step along each of the four lines through a spot.
pub(crate) const STEPS: [i16; 4] = [1, STRIDE as i16, STRIDE as i16 + 1, STRIDE as i16 - 1];

/// A point of the board, or of its padding. The default lies in the padding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot(u16);

impl Spot {
    pub(crate) const fn from_index(index: usize) -> Self {
        Self((index % SPOTS) as u16)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize % SPOTS
    }

    /// The spot `distance` steps along line number `direction`.
    pub(crate) const fn along(self, direction: usize, distance: i16) -> Self {
        Self(self.0.wrapping_add_signed(STEPS[direction] * distance))
    }

    /// The point on the board, or `None` for padding.
    pub(crate) fn point(self) -> Option<Point> {
        let unpadded = |place: usize| place as i32 - MARGIN as i32;
        Point::new(
            unpadded(self.index() % STRIDE),
            unpadded(self.index() / STRIDE),
        )
    }

    /// How far apart two spots lie, across and up.
    fn offsets(self, other: Self) -> (usize, usize) {
        (
            (self.index() % STRIDE).abs_diff(other.index() % STRIDE),
            (self.index() / STRIDE).abs_diff(other.index() / STRIDE),
        )
    }

    /// The number of straight or diagonal steps to `other`.
    pub(crate) fn distance(self, other: Self) -> usize {
        let (across, up) = self.offsets(other);
        across.max(up)
    }

    /// Whether one row of five can hold both spots.
    pub(crate) fn is_in_line_with(self, other: Self) -> bool {
        let (across, up) = self.offsets(other);
        self.distance(other) <= 4 && (across == 0 || up == 0 || across == up)
    }
}

impl From<Point> for Spot {
    fn from(point: Point) -> Self {
        Self::from_index((point.row() as usize + MARGIN) * STRIDE + point.col() as usize + MARGIN)
    }
}

/// A set of spots, with a bit for each spot and a word for each row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spots([u32; STRIDE]);

impl Spots {
    pub(crate) fn whole(size: Size) -> Self {
        size.points().map(Spot::from).collect()
    }

    pub(crate) fn contains(&self, spot: Spot) -> bool {
        self.0[spot.index() / STRIDE] >> (spot.index() % STRIDE) & 1 == 1
    }

    pub(crate) fn insert(&mut self, spot: Spot) {
        self.0[spot.index() / STRIDE] |= 1 << (spot.index() % STRIDE);
    }

    pub(crate) fn remove(&mut self, spot: Spot) {
        self.0[spot.index() / STRIDE] &= !(1 << (spot.index() % STRIDE));
    }

    pub(crate) fn with(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] | other.0[row]))
    }

    pub(crate) fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & !other.0[row]))
    }

    /// The spots of this set that are within two steps of a spot of `others`, or within three along
    /// a line.
    pub(crate) fn near(&self, others: &Self) -> Self {
        let wide = others
            .0
            .map(|row| row | row << 1 | row >> 1 | row << 2 | row >> 2);
        let far = others.0.map(|row| row | row << 3 | row >> 3);
        let mut near = Self::default();
        for row in MARGIN..STRIDE - MARGIN {
            let square = wide[row - 2] | wide[row - 1] | wide[row] | wide[row + 1] | wide[row + 2];
            near.0[row] = self.0[row] & (square | far[row - 3] | far[row] | far[row + 3]);
        }
        near
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Spot> + use<> {
        let (rows, mut row, mut bits) = (self.0, MARGIN - 1, 0_u32);
        std::iter::from_fn(move || {
            while bits == 0 {
                row += 1;
                bits = *rows[..STRIDE - MARGIN].get(row)?;
            }
            let column = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(Spot::from_index(row * STRIDE + column))
        })
    }
}

impl FromIterator<Spot> for Spots {
    fn from_iter<I: IntoIterator<Item = Spot>>(spots: I) -> Self {
        let mut set = Self::default();
        spots.into_iter().for_each(|spot| set.insert(spot));
        set
    }
}
