//! A playable Lianliankan board.
//!
//! Spawn a [`TileBoard`]. Whoever plays on it, by mouse or by program, sends [`TileRequest`]s, and it answers with
//! [`TileReport`]s. Its tiles are its children, each with a [`TilePos`] and a [`TileFace`].
//!
//! ```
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

pub(crate) mod art;
mod connect;
mod effects;
mod hint;
mod marks;
mod messages;
mod path_line;
mod pieces;
mod referee;
mod select;
mod timer_bar;

use bevy::prelude::*;
/// The rules, which need no Bevy: the crate `lian-tiles`.
pub use lian_tiles as rules;
use lian_tiles::{Face, Game, Level, Pos};
pub use messages::{TileAction, TileEvent, TileReport, TileRequest};
pub use pieces::{TileFace, TilePos};

pub use crate::content::TileSet;
use crate::{
    board::{self, Shape},
    content::Content,
};

/// Makes every [`TileBoard`] playable.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct TilesPlugin;

impl Plugin for TilesPlugin {
    fn build(&self, app: &mut App) {
        board::add_once(app);
        app.register_type::<TileBoard>()
            .register_type::<TileSet>()
            .register_type::<TilePos>()
            .register_type::<TileFace>();
        app.configure_sets(Update, WithTiles.run_if(any_with_component::<TileBoard>));
        app.add_message::<TileRequest>()
            .add_message::<TileReport>()
            .add_plugins((
                select::plugin,
                referee::plugin,
                pieces::plugin,
                marks::plugin,
                path_line::plugin,
                effects::plugin,
                timer_bar::plugin,
            ));
    }
}

/// The systems of `Update` that rest while there is no such board.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WithTiles;

/// A Lianliankan board for one player, and the only truth about its game. Change it with [`TileRequest`]s.
///
/// The default is a random deal of the level `beginner`.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(opaque, Component, Clone, Debug)]
#[require(Shape, TileSet)]
pub struct TileBoard {
    game: Game,
    selected: Option<Pos>,
    /// The face whose tiles are lit up.
    lit: Option<Face>,
    paused: bool,
}

impl TileBoard {
    /// A board for a new or a saved game, with the clock running.
    pub fn new(game: Game) -> Self {
        Self {
            game,
            selected: None,
            lit: None,
            paused: false,
        }
    }

    /// The tiles, the score and the clock.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The tile in the red frame.
    pub fn selected(&self) -> Option<Pos> {
        self.selected
    }

    /// Whether the clock is stopped and the faces are hidden.
    pub fn is_paused(&self) -> bool {
        self.paused
    }
}

impl Default for TileBoard {
    fn default() -> Self {
        let game =
            built_in_level("beginner").and_then(|level| Game::new(&level, rand::random()).ok());
        Self::new(game.expect("a built-in level can always be dealt"))
    }
}

/// The built-in level with this name: `beginner`, `intermediate`, `advanced`, or one of the campaign's.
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

/// A grid's place in the lattice's cell coordinates.
fn cell(pos: Pos) -> Vec2 {
    IVec2::new(pos.col, pos.row).as_vec2()
}

fn pos(cell: IVec2) -> Pos {
    Pos::new(cell.y, cell.x)
}
