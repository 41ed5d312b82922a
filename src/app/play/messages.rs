//! How one feature hands over to another. A message that no feature reads does nothing.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use lian_content::ModId;
use lian_gomoku::{
    Game,
    record::{Collection, Record},
};

use super::{computer::Opponent, records::Source, tiles::Run};
use crate::app::{platform::settings::Mind, shell::prelude::*};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<StartRun>()
        .add_message::<ModGotId>()
        .add_message::<OpenCampaign>()
        .add_message::<ShowEnding>()
        .add_message::<OpenEditor>()
        .add_message::<StartGame>()
        .add_message::<ReplaceOpponent>()
        .add_message::<ChooseRules>()
        .add_message::<OpenRecord>()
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

/// A mod that the player has played with no ID has this one now, and its stars have moved to it.
#[derive(Message)]
pub(crate) struct ModGotId(pub(crate) ModId);

/// Plays Lianliankan.
#[derive(Message, Clone)]
pub(crate) struct StartRun {
    pub(crate) run: Run,
    pub(crate) saved: SavedGame,
}

#[derive(Message, Clone)]
pub(crate) struct OpenCampaign;

/// Marks the end of the chapter whose last page on the map has this index.
#[derive(Message, Resource, Clone, Copy)]
pub(crate) struct ShowEnding(pub(crate) usize);

#[derive(Message, Clone)]
pub(crate) struct OpenEditor;

/// Plays Gomoku at this computer.
#[derive(Message, Clone)]
pub(crate) struct StartGame {
    pub(crate) game: Game,
    pub(crate) opponent: Option<Opponent>,
    pub(crate) saved: SavedGame,
}

/// Lets another computer player go on with the game.
#[derive(Message, Clone)]
pub(crate) struct ReplaceOpponent(pub(crate) Mind);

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

/// Shows a record, or a list of them.
#[derive(Message, Clone)]
pub(crate) enum OpenRecord {
    /// One that the player is to pick.
    ChooseFile,
    Clipboard,
    /// A file that has been read.
    Collection(Arc<Collection>, Source),
    /// The review of a game that has just been played, its file in the history, which may have notes by now, and the
    /// level of its player.
    Review(Box<Record>, Option<PathBuf>, lian_engine::Level),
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
