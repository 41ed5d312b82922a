//! Proves quickly that walls keep some tile from ever finding a partner.
//!
//! Two cells belong together if a tile could slide from one to the other, or if a line would join them on a board with
//! nothing but its walls. A pair always comes from one such group, so a group with an odd number of tiles is hopeless,
//! and a small one can be played out alone.

use std::collections::HashSet;

use crate::{Cell, Face, Grid, Pos, Shift};

/// A group of at most this many tiles is played out.
const SMALL_GROUP: usize = 24;
/// How many boards may be looked at for that, over all groups.
const MOST_BOARDS: usize = 2000;

impl Grid {
    /// Whether the board cannot be cleared, whatever the faces. `false` promises nothing.
    pub(crate) fn is_walled_in(&self, shift: Shift) -> bool {
        if !self.cells().any(|(_, cell)| cell == Cell::Wall) {
            return false;
        }
        let mut walls = self.clone();
        walls.clear_obstacles();
        let mut groups = walls.touching_groups(shift);
        self.tiles()
            .for_each(|(pos, _)| walls.set(pos, Cell::Empty));
        // Crates stop tiles where they would not stop in a group that is played out without them.
        let mut boards_left = self.crates().next().map_or(MOST_BOARDS, |_| 0);
        while let Some(mut group) = groups.pop() {
            let mut index = 0;
            while let Some(&from) = group.cells.get(index) {
                let is_joined =
                    |other: &mut Group| other.cells.iter().any(|&to| walls.connects(from, to));
                for other in groups.extract_if(.., is_joined) {
                    group.cells.extend(other.cells);
                    group.tiles.extend(other.tiles);
                }
                index += 1;
            }
            let count = group.tiles.len();
            if count % 2 == 1
                || count <= SMALL_GROUP && group.is_hopeless(&walls, shift, &mut boards_left)
            {
                return true;
            }
        }
        false
    }

    /// The groups that sliding and touching alone make.
    fn touching_groups(&self, shift: Shift) -> Vec<Group> {
        let (along_rows, along_columns) = shift.axes();
        let steps = [
            (0, -1, along_rows),
            (0, 1, along_rows),
            (-1, 0, along_columns),
            (1, 0, along_columns),
        ];
        // Each cell becomes a wall once it has its group.
        let (mut unvisited, mut groups) = (self.clone(), Vec::new());
        for (start, _) in self.tiles() {
            let (mut group, mut open) = (Group::default(), vec![start]);
            while let Some(pos) = open.pop() {
                if unvisited.get(pos) == Cell::Wall {
                    continue;
                }
                group
                    .tiles
                    .extend((self.get(pos) != Cell::Empty).then_some(pos));
                group.cells.push(pos);
                unvisited.set(pos, Cell::Wall);
                let neighbours = steps.map(|(down, right, slides)| {
                    (Pos::new(pos.row + down, pos.col + right), slides)
                });
                let is_reached = |&(next, slides): &(Pos, bool)| {
                    self.contains(next) && (slides || self.get(next) != Cell::Empty)
                };
                open.extend(
                    neighbours
                        .into_iter()
                        .filter(is_reached)
                        .map(|(next, _)| next),
                );
            }
            groups.extend((!group.tiles.is_empty()).then_some(group));
        }
        groups
    }
}

#[derive(Default)]
struct Group {
    /// Every cell that one of its tiles may come to stand on.
    cells: Vec<Pos>,
    tiles: Vec<Pos>,
}

impl Group {
    /// Whether its tiles cannot all leave, even if they are all alike and may slide at any time, as they do after a
    /// match elsewhere.
    fn is_hopeless(&self, walls: &Grid, shift: Shift, boards_left: &mut usize) -> bool {
        let with_tiles = |tiles: &[Pos]| {
            let mut board = walls.clone();
            tiles
                .iter()
                .for_each(|&pos| board.set(pos, Cell::Tile(Face::from_index(0))));
            board
        };
        let (mut open, mut seen) = (vec![self.tiles.clone()], HashSet::new());
        while let Some(tiles) = open.pop() {
            if *boards_left == 0 {
                return false;
            }
            *boards_left -= 1;
            let mut board = with_tiles(&tiles);
            // Every board but the first is one on which the tiles have yet to slide.
            if !seen.is_empty() {
                board.slide(shift, |_| {});
            }
            let tiles: Vec<_> = self
                .cells
                .iter()
                .copied()
                .filter(|&pos| board.get(pos) != Cell::Empty)
                .collect();
            if tiles.is_empty() {
                return false;
            }
            let pairs = tiles
                .iter()
                .enumerate()
                .flat_map(|(index, &a)| tiles[..index].iter().map(move |&b| [a, b]));
            let without = |pair: [Pos; 2]| {
                tiles
                    .iter()
                    .copied()
                    .filter(|pos| !pair.contains(pos))
                    .collect::<Vec<_>>()
            };
            let after_matches = pairs.filter(|&[a, b]| board.connects(a, b)).map(without);
            open.extend(
                [tiles.clone()]
                    .into_iter()
                    .chain(after_matches)
                    .filter(|next| seen.insert(next.clone())),
            );
        }
        true
    }
}
