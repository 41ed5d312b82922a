//! Proves quickly that walls keep some tile from ever finding a partner.
//!
//! Two cells are in the same group if a tile could slide from one cell to the other, or if a line
//! would join them on a board with only its walls. Both tiles of a pair always come from one group.
//! A group with an odd number of tiles therefore cannot be cleared, and a small group can be
//! searched on its own.

use std::collections::HashSet;

use crate::{Cell, Face, Grid, Pos, Shift};

/// A group of at most this many tiles is searched exhaustively.
const SMALL_GROUP: usize = 24;
/// The most boards that these searches may examine, over all groups.
const MOST_BOARDS: usize = 2000;

impl Grid {
    /// Whether walls are proved to make the board impossible to clear, whatever the faces. `false`
    /// does not mean that the board can be cleared.
    pub(crate) fn is_walled_in(&self, shift: Shift) -> bool {
        if !self.cells().any(|(_, cell)| cell == Cell::Wall) {
            return false;
        }
        let mut walls = self.clone();
        walls.clear_obstacles();
        let mut groups = walls.touching_groups(shift);
        self.tiles()
            .for_each(|(pos, _)| walls.set(pos, Cell::Empty));
        // Skip the search if there are crates. The search ignores crates, so tiles would slide
        // further in it than in the game.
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

    /// Groups the cells by sliding and by adjacent tiles alone, without considering lines.
    fn touching_groups(&self, shift: Shift) -> Vec<Group> {
        let (along_rows, along_columns) = shift.axes();
        let steps = [
            (0, -1, along_rows),
            (0, 1, along_rows),
            (-1, 0, along_columns),
            (1, 0, along_columns),
        ];
        // A cell that has been put in a group is marked as a wall in `unvisited`.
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
    /// Every cell that a tile of the group can ever occupy.
    cells: Vec<Pos>,
    tiles: Vec<Pos>,
}

impl Group {
    /// Whether the group cannot be cleared, even if all its tiles have the same face and may slide
    /// at any time, as they do after a match elsewhere on the board.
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
            // Every board but the first follows a match, so its tiles have yet to slide.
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
