//! Finds the line of at most two turns between two tiles.
//!
//! Every such line is two parallel legs, either of which may have no length, joined by a bridge. So it is enough to
//! see how far each tile can look along its row, and try a vertical bridge in each column that both can see; and
//! then the same with rows and columns exchanged.

use crate::{Face, Grid, Pair, Pos};

/// A line between two tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path(Vec<Pos>);

impl Path {
    /// The first tile, the corners (at most two, possibly in the ring), and the second tile.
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
    /// The shortest line between two tiles, whatever their faces. Of equally short ones, it has the fewest turns.
    pub fn path(&self, a: Pos, b: Pos) -> Option<Path> {
        if a == b || self.get(a).face().is_none() || self.get(b).face().is_none() {
            return None;
        }
        let paths = self
            .corners(a, b)
            .map(|(first, second)| Path::through([a, first, second, b]));
        paths.min_by_key(|path| (path.length(), path.0.len()))
    }

    /// Every pair of equal tiles that a line joins, and of which neither is frozen or locked.
    pub fn moves(&self) -> Vec<Pair> {
        self.moves_among(&self.free_tiles_by_face()).collect()
    }

    /// Whether any pair can be taken. This is quicker than listing them.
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
        let upright = bridges(&self.row_masks, &self.col_masks, a, b);
        let level = bridges(
            &self.col_masks,
            &self.row_masks,
            a.transposed(),
            b.transposed(),
        );
        let upright = upright.map(move |col| (Pos::new(a.row, col), Pos::new(b.row, col)));
        upright.chain(level.map(move |row| (Pos::new(row, a.col), Pos::new(row, b.col))))
    }
}

/// The columns that both tiles see along their rows, and that are free between those rows.
fn bridges(rows: &[u128], cols: &[u128], a: Pos, b: Pos) -> impl Iterator<Item = i32> {
    let (from_a, to_a) = sight(rows[a.row as usize + 1], a.col + 1, cols.len());
    let (from_b, to_b) = sight(rows[b.row as usize + 1], b.col + 1, cols.len());
    // Tiles in one row need no upright bridge: their straight line is a level one.
    let shared = if a.row == b.row {
        0..0
    } else {
        from_a.max(from_b)..to_a.min(to_b)
    };
    let between = below(a.row.max(b.row) + 1) & !below(a.row.min(b.row) + 2);
    shared
        .filter(move |&col| cols[col] & between == 0)
        .map(|col| col as i32 - 1)
}

/// The free stretch of a line around bit `at`, as its first bit and the one past its last.
fn sight(line: u128, at: i32, length: usize) -> (usize, usize) {
    let from = u128::BITS - (line & below(at)).leading_zeros();
    let to = (line & !below(at + 1)).trailing_zeros();
    (from as usize, length.min(to as usize))
}

fn below(bit: i32) -> u128 {
    (1 << bit) - 1
}
