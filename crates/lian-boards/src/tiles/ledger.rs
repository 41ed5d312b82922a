//! Tracks the entity of each tile. The ledger is updated after every request, so that a report can
//! name the tiles' entities.

use std::collections::BTreeMap;

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use lian_tiles::{Face, Grid, Pos, Slide};

use super::{RemovedTile, TileBoard, TileEvent};
use crate::board::referee::Stamp;

#[derive(Component, Default)]
pub(super) struct Ledger {
    /// The game that the tiles were dealt for.
    deal: Option<Stamp>,
    /// The grid that the tiles were last checked against. A running clock changes the board, but
    /// not the grid.
    grid: Option<Grid>,
    pub(super) tiles: BTreeMap<Pos, (Entity, Face)>,
    /// What has happened to tiles since they were last shown.
    pub(super) changes: EntityHashMap<Change>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    Dealt,
    /// An edit added the tile.
    Added,
    Slid,
    /// A shuffle or an edit moved the tile to its cell.
    Flown,
    /// A match, a hammer or an edit removed the tile from this cell.
    Removed(Pos),
    /// The tile belonged to another game, or to another state of this game.
    Discarded,
}

impl Ledger {
    pub(super) fn is_dealt_for(&self, board: &TileBoard) -> bool {
        self.deal == Some(board.deal)
    }

    pub(super) fn is_up_to_date(&self, board: &TileBoard) -> bool {
        self.is_dealt_for(board) && self.grid.as_ref() == Some(board.game.grid())
    }

    pub(super) fn entity(&self, pos: Pos) -> Option<Entity> {
        self.tiles.get(&pos).map(|&(tile, _)| tile)
    }

    /// Forgets a tile that the host has despawned, so that a replacement is spawned.
    pub(super) fn forget(&mut self, pos: Pos, tile: Entity) {
        if self.entity(pos) == Some(tile) {
            self.tiles.remove(&pos);
            self.grid = None;
        }
    }

    /// Moves and removes the tiles that `event` names, and returns the removed tiles. Call
    /// [`Self::catch_up`] next.
    pub(super) fn follow(&mut self, event: &TileEvent) -> Vec<RemovedTile> {
        let pair = Vec::from_iter(event.pair().into_iter().flat_map(<[_; 2]>::from));
        let (gone, moved, how): (&[Pos], &[Slide], _) = match event {
            TileEvent::Matched(_, matched) => (&pair, &matched.slides, Change::Slid),
            TileEvent::Hammered(_, strike) => (&pair, &strike.slides, Change::Slid),
            TileEvent::Edited(edited) => (&edited.removed, &edited.moved, Change::Flown),
            _ => return Vec::new(),
        };
        let removed = gone.iter().filter_map(|&pos| self.remove(pos)).collect();
        let moved = moved
            .iter()
            .filter_map(|slide| Some((slide.to, self.tiles.remove(&slide.from)?)));
        for (to, (tile, face)) in Vec::from_iter(moved) {
            self.tiles.insert(to, (tile, face));
            self.changes.entry(tile).or_insert(how);
        }
        removed
    }

    fn remove(&mut self, pos: Pos) -> Option<RemovedTile> {
        let (tile, face) = self.tiles.remove(&pos)?;
        self.changes.insert(tile, Change::Removed(pos));
        let special = self.grid.as_ref().and_then(|grid| grid.special(pos));
        Some(RemovedTile::new(tile, pos, face, special))
    }

    /// Makes the tiles match the board's grid, and returns the entities that had to be spawned. A
    /// tile in the wrong cell flies to a cell with its face, unless the game is new.
    pub(super) fn catch_up(
        &mut self,
        board: &TileBoard,
        mut spawn: impl FnMut() -> Entity,
    ) -> Vec<Entity> {
        let (grid, is_same_game) = (board.game.grid(), self.is_dealt_for(board));
        let is_misplaced = |&pos: &Pos, &mut (_, face): &mut (Entity, Face)| {
            !is_same_game || grid.get(pos).face() != Some(face)
        };
        let mut spare: BTreeMap<Face, Vec<Entity>> = BTreeMap::new();
        for (_, (tile, face)) in self.tiles.extract_if(.., is_misplaced) {
            spare.entry(face).or_default().push(tile);
        }
        let vacant = Vec::from_iter(
            grid.tiles()
                .filter(|(pos, _)| !self.tiles.contains_key(pos)),
        );
        let mut added = Vec::new();
        let mut spawn = || *added.push_mut(spawn());
        for (pos, face) in vacant {
            let (tile, how) = match spare
                .get_mut(&face)
                .filter(|_| is_same_game)
                .and_then(Vec::pop)
            {
                Some(tile) => (tile, Change::Flown),
                None if is_same_game => (spawn(), Change::Added),
                None => (spawn(), Change::Dealt),
            };
            self.tiles.insert(pos, (tile, face));
            self.changes.insert(tile, how);
        }
        self.changes.extend(
            spare
                .into_values()
                .flatten()
                .map(|tile| (tile, Change::Discarded)),
        );
        (self.deal, self.grid) = (Some(board.deal), Some(grid.clone()));
        added
    }
}
