//! A computer player, and analysis, for a Gomoku board.
//!
//! ```
//! # use lian_boards as lian;
//! use bevy::prelude::*;
//! use lian::{engine::Level, gomoku::rules::Player, prelude::*};
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, GomokuPlugin::default(), ComputerPlugin::default()));
//! let computer = ComputerPlayer::new(Level::try_from(3)?, Player::First);
//! let board = app.world_mut().spawn((GomokuBoard::default(), computer)).id();
//! while app.world().get::<GomokuBoard>(board).unwrap().game().moves().is_empty() {
//!     app.update();
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analyser;
mod analysis;
mod seat;
mod thinker;
mod threads;

use std::path::PathBuf;

pub use analysis::{Analyse, Analysis, AnalysisLine, Progress};
use bevy::prelude::*;
use lian_engine::{ExternalError, Level};
use lian_gomoku::Player;
use serde::Serialize;
pub use threads::{EngineThreads, Job, NodeLimit, Work, spare_threads};

use crate::board::requirement::{IsAdded, needs};

/// Lets every [`ComputerPlayer`] play, and answers every [`Analyse`]. Use this together with
/// [`GomokuPlugin`](crate::gomoku::GomokuPlugin).
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct ComputerPlugin;

impl Plugin for ComputerPlugin {
    fn build(&self, app: &mut App) {
        app.register_type::<ComputerPlayer>()
            .register_type::<ComputerFailure>()
            .register_type::<NodeLimit>()
            .register_type::<Analyse>()
            .register_type::<Analysis>()
            .init_resource::<IsAdded<Self>>()
            .add_plugins((threads::plugin, seat::plugin, analyser::plugin));
    }
}

/// Put this on a [`GomokuBoard`](crate::gomoku::GomokuBoard), or on a child of the board, to let
/// the computer play one seat until the component is removed.
///
/// The computer plays under every rule and opening, manages its clock, and answers draw offers. It
/// searches on its own thread, and sends requests like any other player. The board's devices play
/// for the other seat, unless the board already has a [`LocalSeat`](crate::gomoku::LocalSeat). With
/// a computer in each seat, the devices play for neither:
///
/// ```
/// # use lian_boards as lian;
/// # use bevy::prelude::*;
/// # use lian::{engine::Level, gomoku::rules::Player, prelude::*};
/// let first = ComputerPlayer::new(Level::MIN, Player::First);
/// let second = ComputerPlayer::new(Level::MAX, Player::Second);
/// let exhibition = (GomokuBoard::default(), children![first, second]);
/// ```
#[derive(Component, Clone, Debug, PartialEq, Eq, Reflect, Serialize)]
#[component(immutable, on_add = needs::<ComputerPlugin>)]
#[reflect(opaque, Component, Clone, Debug, Serialize)]
pub struct ComputerPlayer {
    level: Level,
    seat: Player,
    seed: u64,
    program: Option<PathBuf>,
}

impl ComputerPlayer {
    /// A player of this strength in `seat`.
    pub fn new(level: Level, seat: Player) -> Self {
        Self {
            level,
            seat,
            seed: rand::random(),
            program: None,
        }
    }

    /// Sets the seed for the computer's random choices among good moves.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Takes the moves from the Gomocup engine at this path. The level then only affects decisions
    /// that the Gomocup protocol does not cover, such as a swap.
    #[must_use]
    pub fn with_program(self, program: impl Into<PathBuf>) -> Self {
        let program = Some(program.into());
        Self { program, ..self }
    }

    /// The computer's strength.
    pub fn level(&self) -> Level {
        self.level
    }

    /// The seat that the computer plays.
    pub fn seat(&self) -> Player {
        self.seat
    }
}

/// Added to a computer player's entity when its [program](ComputerPlayer::with_program) fails to
/// give a move. Remove this component to ask the program again.
///
/// The component is removed automatically when the game changes.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(opaque, Component, Clone, Debug)]
pub struct ComputerFailure(std::sync::Arc<ExternalError>);

impl ComputerFailure {
    /// What went wrong.
    pub fn cause(&self) -> &ExternalError {
        &self.0
    }
}
