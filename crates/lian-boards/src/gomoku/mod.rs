//! A playable Gomoku or Renju board.
//!
//! Spawn a [`GomokuBoard`]. Every player, whether a device or a program, sends [`GomokuRequest`]s
//! that name a seat, and the board answers with [`GomokuReport`]s. The stones are children of the
//! board, each with a [`StonePoint`] and a [`StoneColor`].
//!
//! ```
//! # use lian_boards as lian;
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
mod surround;

use bevy::prelude::*;
pub use diagram::GomokuDiagram;
pub use host_art::GomokuArt;
use lian_content::art::gomoku::{self as art, cell};
/// The rules, which need no Bevy: the crate `lian-gomoku`.
pub use lian_gomoku as rules;
use lian_gomoku::{Game, Point, Rules, Size};
pub use marks::{GomokuMark, GomokuMarks, MoveNumbers};
pub use messages::{GomokuAction, GomokuEvent, GomokuReport, GomokuRequest};
pub use offers::MarkedOffers;
#[cfg(feature = "engine")]
pub(crate) use seats::NoLocalSeat;
pub use seats::{LocalSeat, SeatInputs};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
pub use stones::{StoneColor, StonePoint};

use crate::board::{BoardCell, BoardPlugin, referee::Stamp, requirement::IsAdded};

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
            .register_type::<GomokuDiagram>()
            .register_type::<GomokuMarks>()
            .register_type::<GomokuRequest>()
            .register_type::<GomokuReport>()
            .register_type::<MarkedOffers>()
            .register_type::<Point>()
            .register_type::<LocalSeat>()
            .register_type::<SeatInputs>()
            .register_type::<MoveNumbers>()
            .register_type::<StonePoint>()
            .register_type::<StoneColor>();
        app.configure_sets(
            Update,
            WithGomoku.run_if(any_with_component::<GomokuDiagram>),
        );
        app.init_resource::<IsAdded<Self>>()
            .add_message::<GomokuRequest>()
            .add_message::<GomokuReport>()
            .add_plugins((
                clock::plugin,
                seats::plugin,
                referee::plugin,
                diagram::plugin,
                stones::plugin,
                surround::plugin,
                marks::plugin,
                effects::plugin,
            ));
    }
}

/// The systems in `Update` that run only while there is a Gomoku board or diagram.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct WithGomoku;

/// A Gomoku or Renju board, which owns the state of its game. Change the game with
/// [`GomokuRequest`]s.
///
/// The default is freestyle on 15 lines. Serialising a board writes only its game.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(opaque, Component, Clone, Debug, Serialize, Deserialize)]
#[require(GomokuDiagram, Name = Name::new("Gomoku board"))]
pub struct GomokuBoard {
    game: Game,
    /// Changes with each new game, so that the stones get new entities.
    deal: Stamp,
    /// Changes with each move, which makes earlier proposals outdated.
    position: Stamp,
    paused: bool,
}

impl GomokuBoard {
    /// A board for a new or a saved game.
    pub fn new(game: Game) -> Self {
        Self {
            game,
            deal: Stamp::new(),
            position: Stamp::new(),
            paused: false,
        }
    }

    /// The stones, the turn, the clocks and the result.
    pub fn game(&self) -> &Game {
        &self.game
    }

    #[cfg(feature = "engine")]
    pub(crate) fn position(&self) -> Stamp {
        self.position
    }

    /// Whether the clocks and play are stopped.
    pub fn is_paused(&self) -> bool {
        self.paused
    }
}

impl Serialize for GomokuBoard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.game.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for GomokuBoard {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Game::deserialize(deserializer).map(Self::new)
    }
}

impl Default for GomokuBoard {
    fn default() -> Self {
        Self::new(Game::new(Rules::default()))
    }
}

impl BoardCell for Point {
    const TURNS_WITH_BOARD: bool = true;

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

fn point(cell: IVec2, size: Size) -> Option<Point> {
    size.point_from_top(cell.x, cell.y)
}
