//! A playable Gomoku or Renju board.
//!
//! Spawn a [`GomokuBoard`]. Whoever plays on it, by mouse or by program, sends [`GomokuRequest`]s that name a seat,
//! and it answers with [`GomokuReport`]s. Its stones are its children, each with a [`StonePoint`] and a [`StoneColor`].
//!
//! ```
//! use bevy::prelude::*;
//! use lian::{gomoku::rules::{Action, Player}, prelude::*};
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, GomokuPlugin::default()));
//! let board = app.world_mut().spawn(GomokuBoard::default()).id();
//! let place = GomokuAction::Act(Action::Place("h8".parse()?));
//! app.world_mut().write_message(GomokuRequest::new(board, Player::First, place));
//! app.update();
//! assert_eq!(app.world().get::<GomokuBoard>(board).unwrap().game().actor(), Player::Second);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod art;
mod clock;
mod diagram;
mod effects;
mod host_art;
mod layers;
mod marks;
mod messages;
mod offers;
mod referee;
mod seats;
mod stones;

use bevy::prelude::*;
pub(crate) use diagram::Diagram;
#[cfg(feature = "app")]
pub(crate) use diagram::{Advice, Note};
pub use host_art::GomokuArt;
/// The rules, which need no Bevy: the crate `lian-gomoku`.
pub use lian_gomoku as rules;
use lian_gomoku::{Game, Point, Rules, Size};
pub use marks::MoveNumbers;
#[cfg(feature = "app")]
pub(crate) use marks::line_name;
#[cfg(feature = "app")]
pub(crate) use messages::game_changed;
pub use messages::{GomokuAction, GomokuEvent, GomokuReport, GomokuRequest};
pub(crate) use offers::{MarkedOffers, offers_due};
#[cfg(feature = "app")]
pub(crate) use referee::RemoteReferee;
pub use seats::{LocalSeat, SeatInputs};
use serde::{Serialize, Serializer};
pub use stones::{StoneColor, StonePoint};

use crate::board::{BoardCell, BoardPlugin};

/// Makes every [`GomokuBoard`] playable.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct GomokuPlugin;

impl Plugin for GomokuPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<BoardPlugin>() {
            app.add_plugins(BoardPlugin);
        }
        app.register_type::<GomokuBoard>()
            .register_type::<GomokuArt>()
            .register_type::<LocalSeat>()
            .register_type::<SeatInputs>()
            .register_type::<MoveNumbers>()
            .register_type::<StonePoint>()
            .register_type::<StoneColor>();
        app.configure_sets(Update, WithGomoku.run_if(any_with_component::<Diagram>));
        app.add_message::<GomokuRequest>()
            .add_message::<GomokuReport>()
            .add_plugins((
                clock::plugin,
                seats::plugin,
                referee::plugin,
                diagram::plugin,
                stones::plugin,
                marks::plugin,
                effects::plugin,
            ));
    }
}

/// The systems of `Update` that rest while there is no such board.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WithGomoku;

/// A Gomoku or Renju board, and the only truth about its game. Change it with [`GomokuRequest`]s.
///
/// The default is freestyle on 15 lines.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(opaque, Component, Clone, Debug, Serialize)]
#[require(Diagram, Name = Name::new("Gomoku board"))]
pub struct GomokuBoard {
    game: Game,
    paused: bool,
}

impl GomokuBoard {
    /// A board for a new or a saved game.
    pub fn new(game: Game) -> Self {
        Self {
            game,
            paused: false,
        }
    }

    /// The stones, the turn, the clocks and the result.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether the clocks and play are stopped.
    pub fn is_paused(&self) -> bool {
        self.paused
    }
}

/// As its game, which is what an inspector shows.
impl Serialize for GomokuBoard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.game.serialize(serializer)
    }
}

impl Default for GomokuBoard {
    fn default() -> Self {
        Self::new(Game::new(Rules::default()))
    }
}

impl BoardCell for Point {
    fn coordinates(self, cells: IVec2) -> IVec2 {
        cell(self, board_size(cells).unwrap_or(Size::STANDARD)).as_ivec2()
    }

    fn from_coordinates(coordinates: IVec2, cells: IVec2) -> Option<Self> {
        point(coordinates, board_size(cells)?)
    }
}

fn board_size(cells: IVec2) -> Option<Size> {
    u8::try_from(cells.y).ok()?.try_into().ok()
}

/// A point's place in cell coordinates, whose rows count from the top.
pub(crate) fn cell(point: Point, size: Size) -> Vec2 {
    IVec2::new(point.col(), size.row_from_top(point)).as_vec2()
}

pub(crate) fn point(cell: IVec2, size: Size) -> Option<Point> {
    size.point_from_top(cell.x, cell.y)
}
