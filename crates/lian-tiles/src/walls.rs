//! Proves quickly that walls keep some tile from ever finding a partner.
//!
//! Two cells belong together if a tile could slide from one to the other, or if a line would join them on a board with
//! nothing but its walls. A pair always comes from one such group, so a group with an odd number of tiles is hopeless.

use crate::{Cell, Grid, Pos, Shift};

impl Grid {
    /// Whether the board cannot be cleared, whatever the faces. `false` promises nothing.
    pub(crate) fn is_walled_in(&self, shift: Shift) -> bool {
        if !self.cells().any(|(_, cell)| cell == Cell::Wall) {
            return false;
        }
        let mut walls = self.clone();
        self.tiles().for_each(|(pos, _)| walls.set(pos, Cell::Empty));
        // Every cell that a tile may come to stand on, in the groups that sliding and touching alone make.
        let mut groups = self.touching_groups(shift);
        while let Some(index) = groups.iter().position(|group| group.tiles % 2 == 1) {
            let odd = groups.swap_remove(index);
            let is_joined =
                |other: &&mut Group| odd.cells.iter().any(|&a| other.cells.iter().any(|&b| walls.connects(a, b)));
            let Some(other) = groups.iter_mut().find(is_joined) else { return true };
            other.tiles += odd.tiles;
            other.cells.extend(odd.cells);
        }
        false
    }

    fn touching_groups(&self, shift: Shift) -> Vec<Group> {
        let (along_rows, along_columns) = shift.axes();
        let steps = [(0, -1, along_rows), (0, 1, along_rows), (-1, 0, along_columns), (1, 0, along_columns)];
        // Each cell becomes a wall once it has its group.
        let (mut unvisited, mut groups) = (self.clone(), Vec::new());
        for (start, _) in self.tiles() {
            let (mut group, mut open) = (Group::default(), vec![start]);
            while let Some(pos) = open.pop() {
                if unvisited.get(pos) == Cell::Wall {
                    continue;
                }
                group.tiles += usize::from(self.get(pos) != Cell::Empty);
                group.cells.push(pos);
                unvisited.set(pos, Cell::Wall);
                let neighbours = steps.map(|(down, right, slides)| (Pos::new(pos.row + down, pos.col + right), slides));
                let is_reached =
                    |&(next, slides): &(Pos, bool)| self.contains(next) && (slides || self.get(next) != Cell::Empty);
                open.extend(neighbours.into_iter().filter(is_reached).map(|(next, _)| next));
            }
            groups.extend((group.tiles > 0).then_some(group));
        }
        groups
    }
}

#[derive(Default)]
struct Group {
    cells: Vec<Pos>,
    tiles: usize,
}
