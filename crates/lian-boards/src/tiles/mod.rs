//! A playable Lianliankan board.
//!
//! Spawn a [`TileBoard`]. Every player, whether a device or a program, sends [`TileRequest`]s, and
//! the board answers with [`TileReport`]s. The tiles are children of the board. Each has a
//! [`TilePos`] and a [`TileFace`], and some have a [`TileSpecial`].
//!
//! ```
//! # use lian_boards as lian;
//! use bevy::prelude::*;
//! use lian::{prelude::*, tiles::rules::Game};
//!
//! let level = lian::tiles::built_in_level("beginner").unwrap();
//! let game = Game::new(&level, 7)?;
//! let (a, b) = game.grid().moves()[0];
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, TilesPlugin::default()));
//! let board = app.world_mut().spawn(TileBoard::new(game)).id();
//! app.world_mut().write_message(TileRequest::new(board, TileAction::Take(a, b)));
//! app.update();
//! assert_eq!(app.world().get::<TileBoard>(board).unwrap().game().score(), 10);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clock;
pub(crate) mod combo;
mod connect;
mod diagram;
mod edit;
mod effects;
mod hidden_picture;
mod hint;
mod host_art;
mod items;
mod layers;
mod ledger;
mod level;
mod marks;
mod messages;
mod path_line;
mod pieces;
mod referee;
mod rehearsal;
mod scroll_bars;
mod select;
mod specials;
mod surround;
pub(crate) mod timer_bar;

use std::time::Duration;

use bevy::prelude::*;
pub use combo::ComboPraise;
pub use diagram::{DiagramCell, TileDiagram};
pub use effects::ScorePlace;
pub use hidden_picture::HiddenPicture;
pub use host_art::TileArt;
pub use level::{TileLevel, TileSetHandle};
use lian_content::{Content, art::tiles as art};
/// The rules, which need no Bevy: the crate `lian-tiles`.
pub use lian_tiles as rules;
use lian_tiles::{Face, Game, Level, Pos, Special, Status};
pub use marks::{TileMark, TileMarks};
pub use messages::{RemovedTile, TileAction, TileEvent, TileReport, TileRequest};
pub use pieces::{TileFace, TilePos};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
pub use specials::{TileFaceDown, TileSpecial};

use crate::{
    board::{
        BoardCell, BoardPlugin, Hand, Shape,
        input::Inspectable,
        referee::Stamp,
        requirement::{IsAdded, needs},
    },
    loader,
};
pub use lian_content::{LevelAsset, TileSet, artwork::Artwork};

/// Makes every [`TileBoard`] playable, and lets the asset server load levels, tile sets and themes.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct TilesPlugin;

impl Plugin for TilesPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<BoardPlugin>() {
            app.add_plugins(BoardPlugin);
        }
        app.register_type::<TileBoard>()
            .register_type::<TileArt>()
            .register_type::<TileDiagram>()
            .register_type::<TileMarks>()
            .register_type::<TileRequest>()
            .register_type::<TileReport>()
            .register_type::<Pos>()
            .register_type::<TileLevel>()
            .register_type::<TileSet>()
            .register_type::<TileSetHandle>()
            .register_type::<TilePos>()
            .register_type::<TileFace>()
            .register_type::<TileSpecial>()
            .register_type::<TileFaceDown>();
        app.configure_sets(Update, WithTiles.run_if(any_with_component::<TileArt>));
        app.init_resource::<IsAdded<Self>>()
            .add_message::<TileRequest>()
            .add_message::<TileReport>()
            .add_plugins((
                level::plugin,
                clock::plugin,
                select::plugin,
                referee::plugin,
                pieces::plugin,
                surround::plugin,
                diagram::plugin,
                marks::plugin,
                path_line::plugin,
                effects::plugin,
                combo::plugin,
                timer_bar::plugin,
                scroll_bars::plugin,
                hidden_picture::plugin,
                rehearsal::plugin,
            ));
        self.finish(app);
    }

    /// Registers the asset loaders. Also called from `build`, so that Bevy's `AssetPlugin` may be
    /// added before or after this plugin.
    fn finish(&self, app: &mut App) {
        loader::register::<LevelAsset>(app);
        loader::register::<TileSet>(app);
    }
}

/// The systems in `Update` that run only while there is a tile board or diagram.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct WithTiles;

/// A Lianliankan board, which owns the state of its game. Change the game with
/// [`TileRequest`]s.
///
/// The default is a random deal of the level `beginner`. Serialising a board writes only its game.
#[derive(Component, Clone, Debug, Reflect)]
#[component(on_add = needs::<TilesPlugin>)]
#[reflect(opaque, Component, Clone, Debug, Serialize, Deserialize)]
#[require(Shape, TileSet, TileArt, TileMarks, Inspectable, Name = name())]
pub struct TileBoard {
    game: Game,
    /// Changes with each new game, so that the tiles get new entities.
    deal: Stamp,
    /// The selected tile of each [`Hand`].
    selected: [Option<Pos>; 2],
    lit: Option<Face>,
    paused: bool,
    is_hammer_raised: bool,
}

impl TileBoard {
    /// A board for a new or a saved game, with the clock running.
    pub fn new(game: Game) -> Self {
        Self {
            game,
            deal: Stamp::new(),
            selected: [None; 2],
            lit: None,
            paused: false,
            is_hammer_raised: false,
        }
    }

    /// The tiles, the score and the clock.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The cell of the selected tile, which has a red frame.
    pub fn selected(&self) -> Option<Pos> {
        self.selected_by(Hand::First)
    }

    /// The cell of one person's selected tile. A [`Partner`](crate::board::Partner)'s has a blue frame.
    pub fn selected_by(&self, hand: Hand) -> Option<Pos> {
        self.selected[hand as usize]
    }

    /// The face whose tiles are highlighted.
    pub fn lit(&self) -> Option<Face> {
        self.lit
    }

    /// Whether the clock is stopped and the faces are hidden.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether time is low: at most a sixth of the time limit is left, and at most 30 seconds.
    pub fn is_low_on_time(&self) -> bool {
        let times = self.game.time_left().zip(self.game.time_limit());
        times.is_some_and(|(left, limit)| left <= (limit / 6).min(Duration::from_secs(30)))
    }

    /// Whether the hammer will strike the next cell that is chosen.
    pub fn is_hammer_raised(&self) -> bool {
        self.is_hammer_raised
    }

    /// The face at `pos`, unless the tile is hidden and not selected.
    fn open_face(&self, pos: Pos) -> Option<Face> {
        let grid = self.game.grid();
        let is_open =
            grid.special(pos) != Some(Special::Hidden) || self.selected.contains(&Some(pos));
        grid.get(pos).face().filter(|_| is_open)
    }

    fn is_in_play(&self) -> bool {
        !self.paused && self.game.status() == Status::Playing
    }
}

impl Serialize for TileBoard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.game.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TileBoard {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Game::deserialize(deserializer).map(Self::new)
    }
}

fn name() -> Name {
    Name::new("Tile board")
}

impl Default for TileBoard {
    fn default() -> Self {
        let game =
            built_in_level("beginner").and_then(|level| Game::new(&level, rand::random()).ok());
        Self::new(game.expect("a built-in level can always be dealt"))
    }
}

/// The built-in level with this name: `beginner`, `intermediate`, `advanced`, or a campaign level.
pub fn built_in_level(name: &str) -> Option<Level> {
    Level::from_ron(
        &Content::default()
            .find("levels", name, &["ron"])?
            .read(Level::MAX_BYTES)
            .ok()?
            .bytes,
    )
    .ok()
}

impl BoardCell for Pos {
    fn coordinates(self, _: IVec2) -> IVec2 {
        cell(self).as_ivec2()
    }

    fn from_coordinates(coordinates: IVec2, _: IVec2) -> Option<Self> {
        Some(pos(coordinates))
    }
}

/// Converts a grid position to cell coordinates.
fn cell(pos: Pos) -> Vec2 {
    IVec2::new(pos.col, pos.row).as_vec2()
}

fn pos(cell: IVec2) -> Pos {
    Pos::new(cell.y, cell.x)
}
