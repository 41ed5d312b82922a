//! Ends a run, and gives it its stars and its place on the leaderboard.

use bevy::prelude::*;
use lian_tiles::{Game, Status};

use super::{
    TILES, bag,
    run::{Mode, Run},
    scores::Scores,
    stats::BEST_SCORE,
};
use crate::{
    app::{
        play::{
            finale::Finale,
            settings::PlaySettings,
            stats::StatsWriter,
            tiles::progress::{Progress, stars},
        },
        shell::{prelude::*, rewards::Reward, toast},
    },
    audio::{PlaySound, Sound},
    board::BoardSystems,
    tiles::{TileBoard, TileEvent, TileReport},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        notice_end
            .after(BoardSystems::Referee)
            .run_if(in_state(TILES)),
    );
}

/// Exists once the run on the board is over.
#[derive(Resource, Clone)]
pub(super) struct Ending {
    /// `Playing` if the player stopped the run.
    pub(super) status: Status,
    /// The run's place on the leaderboard, counted from 0.
    pub(super) rank: Option<usize>,
    pub(super) is_best_time: bool,
    /// The rewards that this run's stars have earned.
    pub(super) rewards: Vec<Reward>,
    /// Whether this run has completed a month of daily boards.
    pub(super) has_trophy: bool,
}

fn notice_end(
    board: Single<(Entity, &TileBoard)>,
    mut reports: MessageReader<TileReport>,
    run: Res<Run>,
    mut commands: Commands,
) {
    for report in reports.read().filter(|report| report.board == board.0) {
        if let TileEvent::Ended(status) = report.event {
            commands.run(toast::dismiss);
            let has_next = run.mode == Mode::Endless || run.difficulty.next().is_some();
            let goes_on = match status {
                Status::Cleared => has_next,
                _ => bag::second_chance(&run, board.1.game()).is_some(),
            };
            if !goes_on {
                commands.run(end_run);
            }
            if status != Status::Cleared || run.mode != Mode::Endless {
                commands.insert_resource(finale(&run, board.1.game()));
            }
        }
    }
}

/// Times the end of a game. The board first plays its celebration or shows the remaining tiles,
/// then the results dialog appears, and then any stars appear one by one.
fn finale(run: &Run, game: &Game) -> Finale {
    let is_cleared = game.status() == Status::Cleared;
    let earned = (is_cleared && run.mode.has_stars()).then(|| stars(&run.level, game));
    let star = |(is_earned, step): (bool, u8)| {
        let mut sound = PlaySound::new(Sound::Star);
        sound.semitones = step * 2;
        (2.4 + 0.45 * f32::from(step), is_earned.then_some(sound))
    };
    let stars = earned.into_iter().flatten().zip(0..).map(star);
    Finale::new(
        [(if is_cleared { 1.7 } else { 1.4 }, None)]
            .into_iter()
            .chain(stars),
    )
}

/// Ends the run. The score is stored immediately, under the name that the player last used, so that
/// closing the window before typing a name loses nothing.
pub(super) fn end_run(
    board: Single<&TileBoard>,
    run: Res<Run>,
    settings: Res<PlaySettings>,
    mut progress: ResMut<Progress>,
    (mut scores, mut tally): (ResMut<Scores>, StatsWriter),
    mut commands: Commands,
) {
    let (run, status) = (run.at(board.game()), board.game().status());
    let best_time = run.best_time(&progress);
    let (stars, trophies) = (progress.star_total(), progress.full_months().count());
    if status == Status::Cleared {
        run.record(&mut progress);
    }
    if run.mode.is_ranked() {
        tally.raise(BEST_SCORE, run.game.score());
    }
    let is_new = |reward: &Reward| (stars + 1..=progress.star_total()).contains(&reward.stars());
    commands.insert_resource(Ending {
        status,
        rewards: Reward::all().filter(is_new).collect(),
        has_trophy: progress.full_months().count() > trophies,
        is_best_time: run.best_time(&progress) != best_time,
        rank: scores.rank(&run, &settings.name),
    });
}
