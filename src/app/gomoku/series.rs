//! The series of games at this computer: the present game, its number and the scoreboard, saved as they change.

use std::path::PathBuf;

use bevy::prelude::*;
use lian_gomoku::{Action, Game};
use lian_text::Version;
use serde::{Deserialize, Serialize};

use super::{scoreboard::Scoreboard, words};
use crate::{
    app::{
        dialog::confirm,
        records,
        screen::Screen,
        store::{self, Document, Saving},
        table, toast,
    },
    board::BoardSystems,
    gomoku::{GomokuBoard, GomokuEvent, GomokuReport, RemoteReferee},
    ui::t,
};

const VERSION: u32 = 1;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(store::keep::<Series>)
        .add_systems(Update, follow_game.after(BoardSystems::Referee))
        .add_systems(Last, save_clock.before(Saving).run_if(not(resource_exists::<SaveIsProtected>)));
}

#[derive(Resource, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Series {
    version: Version<VERSION>,
    /// The games before the present one.
    earlier_games: u32,
    pub(super) scoreboard: Scoreboard,
    game: Option<Game>,
    /// When it began, which names its file in the history.
    started: String,
}

impl Document for Series {
    const FILE: &str = "gomoku.ron";
    const VERSION: u32 = VERSION;
}

/// The series holds an unfinished game other than the one on the table, and keeps it until a move is made.
#[derive(Resource)]
struct SaveIsProtected;

impl Series {
    /// The game that Continue goes on with.
    pub(super) fn unfinished(&self) -> Option<&Game> {
        self.game.as_ref().filter(|game| game.outcome().is_none() && (game.actions().len() > 0 || game.can_redo()))
    }
}

/// The number of the game on the table.
pub(super) fn game_number(world: &World) -> u32 {
    world.resource::<Series>().earlier_games.saturating_add(1 + u32::from(world.contains_resource::<SaveIsProtected>()))
}

/// Clears the scoreboard, and counts games from 1 again.
pub(super) fn reset_scoreboard(world: &mut World) {
    let mut series = world.resource_mut::<Series>();
    (series.earlier_games, series.scoreboard) = (0, Scoreboard::default());
}

/// Puts a new game on the table without asking. An unfinished one stays saved until this one has a move.
pub(in crate::app) fn begin(world: &mut World, game: Game) {
    if world.resource::<Series>().unfinished().is_some() {
        world.insert_resource(SaveIsProtected);
        toast::show(world, t!(world, "gomoku-save-protected"));
    } else {
        adopt(world, game.clone());
    }
    lay(world, game);
}

/// Starts a new game. Leaving an unfinished one for it is a loss, so that is asked first.
pub(in crate::app) fn ask_to_begin(world: &mut World, game: Game) {
    let is_protected = world.contains_resource::<SaveIsProtected>() && Screen::current(world) == Screen::Gomoku;
    let unfinished = world.resource::<Series>().unfinished().filter(|game| game.actions().len() > 0).cloned();
    let Some(mut abandoned) = unfinished.clone().filter(|_| !is_protected) else {
        if unfinished.is_none() {
            adopt(world, game.clone());
        }
        return begin(world, game);
    };
    let question = t!(world, "ask-abandon-text", who = words::player(world, &abandoned, abandoned.actor()));
    _ = abandoned.act(abandoned.actor(), Action::Abandon);
    confirm(world, "ask-abandon", question, move |world| {
        record(world, &abandoned);
        begin(world, game.clone());
    });
}

pub(in crate::app) fn resume(world: &mut World) {
    if let Some(game) = world.resource::<Series>().game.clone() {
        world.remove_resource::<SaveIsProtected>();
        lay(world, game);
    }
}

/// Keeps the clocks as they stand, when the game's screen is left.
pub(in crate::app) fn suspend(world: &mut World) {
    let game = table::get::<GomokuBoard>(world).map(|board| board.game().clone());
    if !world.contains_resource::<SaveIsProtected>() {
        world.resource_mut::<Series>().game = game;
    }
}

fn lay(world: &mut World, game: Game) {
    Screen::Gomoku.open(world);
    table::lay(world, Screen::Gomoku, GomokuBoard::new(game));
}

/// Makes `game` the present game of the series. If the one before is unfinished, it goes into the history as it is.
fn adopt(world: &mut World, game: Game) {
    world.remove_resource::<SaveIsProtected>();
    let series = world.resource::<Series>();
    if let Some(overtaken) = series.unfinished().filter(|game| !game.moves().is_empty()) {
        records::archive(world, overtaken, &series.started);
    }
    let mut series = world.resource_mut::<Series>();
    series.started = records::timestamp();
    if series.game.replace(game).is_some_and(|earlier| earlier.actions().len() > 0) {
        series.earlier_games = series.earlier_games.saturating_add(1);
    }
    series.scoreboard.close_game();
}

/// Takes note of how the present game stands.
fn record(world: &mut World, game: &Game) {
    let mut series = world.resource_mut::<Series>();
    series.scoreboard.recount(game);
    series.game = Some(game.clone());
    archive_if_finished(world, game);
}

fn archive_if_finished(world: &World, game: &Game) -> Option<PathBuf> {
    game.outcome().map(|_| records::archive(world, game, &world.resource::<Series>().started))
}

/// Opens the game on the table in the replay view.
pub(super) fn review(world: &mut World) {
    if let Some(game) = table::get::<GomokuBoard>(world).map(|board| board.game().clone()) {
        records::review(world, &game, archive_if_finished(world, &game));
    }
}

fn follow_game(
    mut reports: MessageReader<GomokuReport>,
    board: Single<&GomokuBoard, Without<RemoteReferee>>,
    mut commands: Commands,
) {
    let is_progress =
        |report: &&GomokuReport| !matches!(report.event, GomokuEvent::Refused(..) | GomokuEvent::TimeLow(_));
    if reports.read().filter(is_progress).count() > 0 {
        let game = board.game().clone();
        commands.queue(move |world: &mut World| {
            if world.contains_resource::<SaveIsProtected>() {
                adopt(world, game.clone());
            }
            record(world, &game);
            toast::dismiss(world);
        });
    }
}

fn save_clock(
    board: Single<&GomokuBoard, Without<RemoteReferee>>,
    exits: MessageReader<AppExit>,
    mut series: ResMut<Series>,
) {
    let period = |game: &Game| store::clock_period(game.time_left(game.actor()));
    if !exits.is_empty() || series.game.as_ref().map(period) != Some(period(board.game())) {
        series.game = Some(board.game().clone());
    }
}
