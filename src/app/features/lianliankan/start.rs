//! The ways in which a run is asked for: by this feature's screens, by another feature, or by a
//! level file that is dropped on the window.

use std::path::PathBuf;

use bevy::prelude::*;
use lian_content::{Content, Library, Problem};
use lian_ui::schedule::HandOver;

use super::{
    deal,
    opening::Opening,
    run::{Mode, Run},
    saved_runs::SavedRuns,
};
use crate::app::{
    play::{
        messages::{Online, SavedGame},
        tiles::{campaign::CampaignLevel, messages::PlayLevel, progress::Progress},
    },
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<StartRun>()
        .add_file_handler(Dropped::File(&["ron"]), Callback::new(play_file))
        .add_systems(
            PreUpdate,
            (play_levels, deal::start_runs).chain().in_set(HandOver),
        );
}

/// Starts or resumes a run.
#[derive(Message, Clone)]
pub(crate) struct StartRun {
    pub(crate) run: Run,
    pub(crate) saved: SavedGame,
    pub(crate) opening: Opening,
}

impl StartRun {
    /// Starts a run that was asked for on the command line. Only a level with stars has enough to
    /// say for an opening card.
    pub(crate) fn directly(run: Run) -> Self {
        let opening = if run.mode.has_stars() {
            Opening::Card
        } else {
            Opening::FirstPress
        };
        Self {
            run,
            saved: SavedGame::Protect,
            opening,
        }
    }
}

/// Starts the run that the player has chosen, or tells the player why the board cannot be dealt.
pub(super) fn start(
    In(run): In<Result<Run, Problem>>,
    mut starts: MessageWriter<StartRun>,
    mut dialogs: ResMut<Dialogs>,
) {
    let saved = SavedGame::AskToReplace;
    match run {
        Ok(run) => {
            let opening = match run.mode {
                Mode::Relaxed | Mode::Trial => Opening::FirstPress,
                _ => Opening::Card,
            };
            starts.write(StartRun {
                run,
                saved,
                opening,
            });
        }
        Err(problem) => dialogs.notify("notice-record", problem),
    }
}

fn play_levels(
    mut requests: MessageReader<PlayLevel>,
    (library, progress, saved): (Res<Library>, Res<Progress>, Res<SavedRuns>),
    mut commands: Commands,
) {
    for request in requests.read().cloned() {
        match request {
            PlayLevel::ForStars(CampaignLevel { name, campaign }) => {
                let Some(level) = library.levels.get(&name) else {
                    continue;
                };
                let is_this = |run: &&Run| {
                    run.name.as_ref() == Some(&name)
                        && run.campaign == campaign
                        && run.level.draft().layout == level.draft().layout
                };
                if let Some(unfinished) = saved
                    .get(Mode::Level)
                    .filter(is_this)
                    .filter(|run| run.game.score() > 0)
                {
                    commands.run(unfinished.resume());
                    continue;
                }
                let run = Run::new(Mode::Level, Some(&name), level.clone(), None);
                let mod_id = library.mod_id_of(&name).cloned();
                commands.run_with(
                    start,
                    run.map(|run| {
                        Run {
                            campaign,
                            mod_id,
                            ..run
                        }
                        .for_player(&progress)
                    }),
                );
            }
            PlayLevel::Trial(level) => {
                commands.run_with(start, Run::new(Mode::Trial, None, level, None))
            }
            PlayLevel::Preview(level) => {
                if let Ok(run) = Run::new(Mode::Relaxed, None, level, None) {
                    commands.write_message(StartRun::directly(run));
                }
            }
        }
    }
}

fn play_file(
    In(path): In<PathBuf>,
    content: Res<Content>,
    online: Option<Res<Online>>,
    mut toasts: Toasts,
    mut commands: Commands,
) {
    match online {
        Some(_) => toasts.show("not-while-online"),
        None => commands.run_with(start, Run::of(&content, &path, None)),
    }
}
