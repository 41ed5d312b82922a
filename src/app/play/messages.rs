//! Messages with which one feature passes control to another. A message that no feature reads does
//! nothing.
//!
//! Messages that carry a run, an opponent or a record are in the `messages` of `tiles`, `computer`
//! and `records`.

use std::sync::Arc;

use bevy::prelude::*;

use crate::app::shell::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ChooseRules>()
        .add_message::<OpenSettings>()
        .add_message::<OpenHelp>()
        .add_message::<OpenBook>()
        .add_message::<RetryMistakes>()
        .add_message::<ReturnToRoom>();
}

/// What happens to a saved game when another game is started.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SavedGame {
    /// The saved game is given up, if the player agrees.
    AskToReplace,
    /// The saved game is kept until the first move of the new game, so that only looking at the new
    /// game loses nothing.
    Protect,
}

/// Opens the screen for choosing the Gomoku rules, which are stored in the settings.
#[derive(Message, Resource, Clone, Copy)]
pub(crate) struct ChooseRules {
    pub(crate) back_to: Screen,
    /// Whether choosing starts a game for two players. Otherwise the player returns to `back_to`.
    pub(crate) starts_game: bool,
}

impl ChooseRules {
    pub(crate) fn button(self, locale: &Locale) -> View {
        command(locale, "gomoku-setup", &["U"]).on(send(self))
    }
}

#[derive(Message, Clone)]
pub(crate) struct OpenSettings;

#[derive(Message, Clone)]
pub(crate) struct OpenHelp;

/// Shows the book of puzzles with this file stem.
#[derive(Message, Clone)]
pub(crate) struct OpenBook(pub(crate) String);

/// Presents a game's mistakes as puzzles, one after another.
#[derive(Message, Clone)]
pub(crate) struct RetryMistakes {
    pub(crate) puzzles: Arc<[lian_engine::Puzzle]>,
    /// Goes back to the review.
    pub(crate) back: Callback,
}

/// Rejoins the online room, if any, that the player was in when the program was closed.
#[derive(Message, Clone)]
pub(crate) struct ReturnToRoom;

/// Exists while an online room is on the screen. Other features check for this resource, so that
/// a dropped file, for example, does not take the player out of a room.
#[derive(Resource)]
pub(crate) struct Online;
