//! Finds the line of at most two turns between two tiles.
//!
//! Every such line is two parallel legs, one from each tile, joined by a perpendicular segment that
//! is called the bridge. Either leg may have zero length. So it is enough to find how far each
//! tile's row is free, and to try a vertical bridge in each column that both tiles reach. The
//! search then does the same with rows and columns exchanged.

use crate::{Face, Grid, Pair, Pos};

/// A line between two tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path(Vec<Pos>);

impl Path {
    /// The first tile, the corners, and the second tile. There are at most two corners, which may
    /// lie in the ring around the board.
    pub fn points(&self) -> &[Pos] {
        &self.0
    }

    /// The number of steps from end to end.
    pub fn length(&self) -> u32 {
        self.0.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
    }

    pub(crate) fn through(points: [Pos; 4]) -> Self {
        let mut points = points.to_vec();
        points.dedup();
        Self(points)
    }
}

impl Grid {
    /// The shortest line between two tiles, whatever their faces. Among equally short lines, the
    /// line with the fewest turns is chosen.
    pub fn path(&self, a: Pos, b: Pos) -> Option<Path> {
        if a == b || self.get(a).face().is_none() || self.get(b).face().is_none() {
            return None;
        }
        let paths = self
            .corners(a, b)
            .map(|(first, second)| Path::through([a, first, second, b]));
        paths.min_by_key(|path| (path.length(), path.0.len()))
    }

    /// Every pair of equal tiles that a line joins, where neither tile is frozen or locked.
    pub fn moves(&self) -> Vec<Pair> {
        self.moves_among(&self.free_tiles_by_face()).collect()
    }

    /// Whether any pair can be taken. This is faster than [`Self::moves`].
    pub fn has_move(&self) -> bool {
        self.moves_among(&self.free_tiles_by_face())
            .next()
            .is_some()
    }

    fn moves_among(&self, by_face: &[(Pos, Face)]) -> impl Iterator<Item = Pair> {
        let pairs = by_face.iter().enumerate().flat_map(|(index, &(a, face))| {
            by_face[index + 1..]
                .iter()
                .take_while(move |&&(_, other)| other == face)
                .map(move |&(b, _)| (a, b))
        });
        pairs.filter(|&(a, b)| self.connects(a, b))
    }

    /// Whether a line joins two different tiles.
    pub(crate) fn connects(&self, a: Pos, b: Pos) -> bool {
        self.corners(a, b).next().is_some()
    }

    /// The ends of every bridge between two tiles.
    fn corners(&self, a: Pos, b: Pos) -> impl Iterator<Item = Pair> {
        let vertical = bridges(&self.row_masks, &self.col_masks, a, b);
        let horizontal = bridges(
            &self.col_masks,
            &self.row_masks,
            a.transposed(),
            b.transposed(),
        );
        let vertical = vertical.map(move |col| (Pos::new(a.row, col), Pos::new(b.row, col)));
        vertical.chain(horizontal.map(move |row| (Pos::new(row, a.col), Pos::new(row, b.col))))
    }
}

/// The columns that both tiles reach along their rows, and that are free between those rows.
fn bridges(rows: &[u128], cols: &[u128], a: Pos, b: Pos) -> impl Iterator<Item = i32> {
    let (from_a, to_a) = free_run(rows[a.row as usize + 1], a.col + 1, cols.len());
    let (from_b, to_b) = free_run(rows[b.row as usize + 1], b.col + 1, cols.len());
    // Tiles in one row need no vertical bridge, because the search for horizontal bridges finds
    // their straight line.
    let shared = if a.row == b.row {
        0..0
    } else {
        from_a.max(from_b)..to_a.min(to_b)
    };
    let between = bits_below(a.row.max(b.row) + 1) & !bits_below(a.row.min(b.row) + 2);
    shared
        .filter(move |&col| cols[col] & between == 0)
        .map(|col| col as i32 - 1)
}

/// The run of free cells around bit `at` of a row or a column, as its first bit and the bit after
/// its last.
fn free_run(line: u128, at: i32, length: usize) -> (usize, usize) {
    let from = u128::BITS - (line & bits_below(at)).leading_zeros();
    let to = (line & !bits_below(at + 1)).trailing_zeros();
    (from as usize, length.min(to as usize))
}

fn bits_below(bit: i32) -> u128 {
    (1 << bit) - 1
}
