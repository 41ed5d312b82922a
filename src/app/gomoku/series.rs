//! The series of games at this computer: the present game, its number and the scoreboard, saved as they change.

use std::{collections::BTreeMap, path::PathBuf};

use bevy::prelude::*;
use lian_gomoku::{Action, Game, Player};
use lian_text::Version;
use serde::{Deserialize, Serialize};

use super::{scoreboard::Scoreboard, words};
use crate::{
    app::{
        coach::Coach,
        dialog::confirm,
        opponent::{Mind, Opponent, Seat},
        records,
        screen::Screen,
        settings::Settings,
        store::{self, Document, Saving},
        table, toast,
    },
    board::BoardSystems,
    gomoku::{GomokuBoard, game_progressed},
    ui::{Upkeep, t},
};

const VERSION: u32 = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(store::keep::<Series>)
        .add_systems(Update, follow_game.after(BoardSystems::Referee).run_if(game_progressed))
        .add_systems(Upkeep, save_clock.before(Saving).run_if(not(resource_exists::<SaveIsProtected>)));
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Series {
    version: Version<VERSION>,
    /// The games before the present one.
    earlier_games: u32,
    /// Of the games between two people.
    scoreboard: Scoreboard,
    /// Of the games against each computer opponent, with the player as the first.
    against: BTreeMap<Mind, Scoreboard>,
    game: Option<Game>,
    opponent: Option<Opponent>,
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

/// The board holds the series' game, or one that becomes that with its first move.
#[derive(Component)]
struct InSeries;

impl Series {
    pub(super) fn scoreboard(&self, mind: Option<&Mind>) -> Scoreboard {
        mind.map_or(self.scoreboard, |mind| self.against.get(mind).copied().unwrap_or_default())
    }

    fn scoreboard_mut(&mut self, opponent: Option<Opponent>) -> &mut Scoreboard {
        match opponent {
            Some(opponent) => self.against.entry(opponent.mind).or_default(),
            None => &mut self.scoreboard,
        }
    }

    fn is_practice(&self) -> bool {
        self.opponent.as_ref().is_some_and(|opponent| opponent.is_practice)
    }

    fn names(&self, world: &World) -> Option<[String; 2]> {
        self.opponent.as_ref().map(|opponent| opponent.names(world))
    }

    /// The game that Continue goes on with.
    pub(super) fn unfinished(&self) -> Option<&Game> {
        self.game.as_ref().filter(|game| game.outcome().is_none() && (game.actions().len() > 0 || game.can_redo()))
    }
}

/// The number of the game on the table.
pub(super) fn game_number(world: &World) -> u32 {
    world.resource::<Series>().earlier_games.saturating_add(1 + u32::from(world.contains_resource::<SaveIsProtected>()))
}

/// The computer at the table.
pub(super) fn opponent(world: &World) -> Option<Opponent> {
    table::get::<Seat>(world).map(|seat| seat.opponent.clone())
}

/// `mind` in the seat that is due to it in a new game.
pub(in crate::app) fn next_opponent(world: &World, mind: Mind) -> Opponent {
    let before = world.resource::<Series>().opponent.as_ref().map(|opponent| opponent.seat);
    Opponent { mind, seat: world.resource::<Settings>().opener.seat(before), is_practice: false }
}

/// The games that the player has won, drawn and lost.
pub(in crate::app) fn results_against(world: &World, mind: &Mind) -> [u32; 3] {
    let scoreboard = world.resource::<Series>().scoreboard(Some(mind));
    [scoreboard.wins(Player::First), scoreboard.draws(), scoreboard.wins(Player::Second)]
}

/// Clears the scoreboard that is shown, and counts games from 1 again.
pub(super) fn reset_scoreboard(world: &mut World) {
    let opponent = opponent(world);
    let mut series = world.resource_mut::<Series>();
    series.earlier_games = 0;
    *series.scoreboard_mut(opponent) = Scoreboard::default();
}

/// Puts a new game on the table without asking. An unfinished one stays saved until this one has a move.
pub(in crate::app) fn begin(world: &mut World, game: Game, opponent: Option<Opponent>) {
    if world.resource::<Series>().unfinished().is_some() {
        world.insert_resource(SaveIsProtected);
        toast::show(world, t!(world, "gomoku-save-protected"));
    } else {
        adopt(world, game.clone(), opponent.clone());
    }
    lay(world, game, opponent);
}

/// Starts a new game. Leaving an unfinished one for it is a loss, so that is asked first.
pub(in crate::app) fn ask_to_begin(world: &mut World, game: Game, opponent: Option<Opponent>) {
    let is_protected = world.contains_resource::<SaveIsProtected>() && Screen::current(world) == Screen::Gomoku;
    let series = world.resource::<Series>();
    let person = series.opponent.as_ref().map(|opponent| !opponent.seat);
    let has_played = |game: &&Game| game.actions().any(|(who, _)| person.is_none_or(|person| person == who));
    let unfinished = series.unfinished().filter(has_played).filter(|_| !series.is_practice()).cloned();
    let Some(mut abandoned) = unfinished.clone().filter(|_| !is_protected) else {
        if unfinished.is_none() {
            adopt(world, game.clone(), opponent.clone());
            return lay(world, game, opponent);
        }
        return begin(world, game, opponent);
    };
    let question = match &series.opponent {
        Some(opponent) => t!(world, "ask-abandon-against", name = opponent.mind.name(world)),
        None => t!(world, "ask-abandon-text", who = words::nameless(world, &abandoned, abandoned.actor())),
    };
    _ = abandoned.act(person.unwrap_or(abandoned.actor()), Action::Abandon);
    confirm(world, "ask-abandon", question, move |world| {
        // The computer may have finished the game while the question was up.
        if world.resource::<Series>().unfinished().is_some() {
            record(world, abandoned.clone());
        }
        begin(world, game.clone(), opponent.clone());
    });
}

pub(in crate::app) fn resume(world: &mut World) {
    let Series { game, opponent, .. } = world.resource();
    if let (Some(game), opponent) = (game.clone(), opponent.clone()) {
        world.remove_resource::<SaveIsProtected>();
        lay(world, game, opponent);
    }
}

/// Lets `mind` play on in the computer's seat.
pub(in crate::app) fn replace_opponent(world: &mut World, mind: Mind) {
    let (Some(board), Some(opponent)) = (table::get::<GomokuBoard>(world), opponent(world)) else { return };
    let (game, opponent) = (board.game().clone(), Some(Opponent { mind, ..opponent }));
    if !world.contains_resource::<SaveIsProtected>() {
        world.resource_mut::<Series>().opponent.clone_from(&opponent);
    }
    lay(world, game, opponent);
}

/// Keeps the clocks as they stand, when the game's screen is left.
pub(in crate::app) fn suspend(world: &mut World) {
    let game = table::get::<GomokuBoard>(world).map(|board| board.game().clone());
    if !world.contains_resource::<SaveIsProtected>() {
        world.resource_mut::<Series>().game = game;
    }
}

fn lay(world: &mut World, game: Game, opponent: Option<Opponent>) {
    Screen::Gomoku.open(world);
    let seat = opponent.map(|opponent| Seat::of(world, opponent));
    let mut board = table::lay(world, Screen::Gomoku, (GomokuBoard::new(game), InSeries, Coach::default()));
    if let Some(seat) = seat {
        board.insert(seat);
    }
}

/// Makes `game` the present game of the series. If the one before is unfinished, it goes into the history as it is.
fn adopt(world: &mut World, game: Game, opponent: Option<Opponent>) {
    world.remove_resource::<SaveIsProtected>();
    let series = world.resource::<Series>();
    if let Some(overtaken) =
        series.unfinished().filter(|game| game.moves().len() > usize::from(series.opponent.is_some()))
    {
        records::archive(world, overtaken, series.names(world), &series.started);
    }
    let mut series = world.resource_mut::<Series>();
    series.started = records::timestamp();
    if series.game.replace(game).is_some_and(|earlier| earlier.actions().len() > 0) {
        series.earlier_games = series.earlier_games.saturating_add(1);
    }
    let earlier = std::mem::replace(&mut series.opponent, opponent);
    series.scoreboard_mut(earlier).close_game();
}

/// Takes note of how the present game stands.
fn record(world: &mut World, game: Game) {
    archive_if_finished(world, &game);
    let mut series = world.resource_mut::<Series>();
    let opponent = series.opponent.clone();
    let first = opponent.as_ref().map_or(Player::First, |opponent| !opponent.seat);
    if !series.is_practice() {
        series.scoreboard_mut(opponent).recount(&game, first);
    }
    series.game = Some(game);
}

fn archive_if_finished(world: &World, game: &Game) -> Option<PathBuf> {
    let series = world.resource::<Series>();
    game.outcome().map(|_| records::archive(world, game, series.names(world), &series.started))
}

/// Opens the game on the table in the replay view.
pub(super) fn review(world: &mut World) {
    if let Some(game) = table::get::<GomokuBoard>(world).map(|board| board.game().clone()) {
        world.resource_mut::<Settings>().plays_on_alone = opponent(world).is_some();
        records::review(world, &game, world.resource::<Series>().names(world), archive_if_finished(world, &game));
    }
}

fn follow_game(board: Single<&GomokuBoard, With<InSeries>>, mut commands: Commands) {
    let game = board.game().clone();
    commands.queue(move |world: &mut World| {
        if world.contains_resource::<SaveIsProtected>() {
            adopt(world, game.clone(), opponent(world));
        }
        record(world, game);
        toast::dismiss(world);
    });
}

fn save_clock(board: Single<&GomokuBoard, With<InSeries>>, exits: MessageReader<AppExit>, mut series: ResMut<Series>) {
    let period = |game: &Game| store::clock_period(game.time_left(game.actor()));
    if !exits.is_empty() || series.game.as_ref().map(period) != Some(period(board.game())) {
        series.game = Some(board.game().clone());
    }
}
