//! Passes a newly dealt run to the feature that plays runs.

use bevy::prelude::*;
use lian_content::Problem;

use super::Run;
use crate::app::{
    play::{messages::SavedGame, tiles::messages::StartRun},
    shell::dialog::Dialogs,
};

/// Starts the run that the player has chosen, or tells the player why the board cannot be dealt.
pub(crate) fn start(
    In(run): In<Result<Run, Problem>>,
    mut starts: MessageWriter<StartRun>,
    mut dialogs: ResMut<Dialogs>,
) {
    match run {
        Ok(run) => {
            _ = starts.write(StartRun {
                run,
                saved: SavedGame::AskToReplace,
            })
        }
        Err(problem) => dialogs.notify("notice-record", problem),
    }
}
