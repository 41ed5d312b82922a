//! How one feature hands over to another. A message that no feature reads does nothing.
//!
//! Messages that carry a run, an opponent or a record are in the `messages` of `tiles`, `computer` and `records`.

use std::sync::Arc;

use bevy::prelude::*;

use crate::app::shell::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ChooseRules>()
        .add_message::<RetryMistakes>()
        .add_message::<ReturnToRoom>();
}

/// What becomes of a saved game when another is started.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SavedGame {
    /// It is given up, if the player agrees.
    AskToReplace,
    /// It stays until the new one has a move, so that a look at that costs nothing.
    Protect,
}

/// Lets the player choose the rules of Gomoku that the settings hold.
#[derive(Message, Resource, Clone, Copy)]
pub(crate) struct ChooseRules {
    pub(crate) back_to: Screen,
    /// Whether the choice ends with a game for two, or with going back.
    pub(crate) starts_game: bool,
}

impl ChooseRules {
    pub(crate) fn button(self, locale: &Locale) -> View {
        command(locale, "gomoku-setup", &["U"]).on(send(self))
    }
}

/// Sets these positions as puzzles, one after another.
#[derive(Message, Clone)]
pub(crate) struct RetryMistakes {
    pub(crate) puzzles: Arc<[lian_engine::Puzzle]>,
    /// Goes back to the review.
    pub(crate) back: Callback,
}

/// Goes back to the room that the game was in when it was closed, if any.
#[derive(Message, Clone)]
pub(crate) struct ReturnToRoom;

/// There while the game is connected to a server, which nothing may lead away from.
#[derive(Resource)]
pub(crate) struct Online;
