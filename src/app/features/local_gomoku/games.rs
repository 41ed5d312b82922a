//! Starts, resumes and suspends the series' games, and keeps the save up to date with the board.

use std::path::PathBuf;

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_engine::Level;
use lian_gomoku::{Action, ByPlayer, Game};
use lian_ui::schedule::{HandOver, Upkeep};

use super::{GOMOKU, InSeries, save::Series};
use crate::{
    app::{
        platform::store::{self, Saving},
        play::{
            coach::Coach,
            computer::{
                Opponent, OpponentKind, SeatedOpponent,
                messages::{ReplaceOpponent, StartGame},
            },
            gomoku::{game_changed, words},
            messages::SavedGame,
            records::{history::History, messages::OpenRecord},
            settings::PlaySettings,
            stats::Stats,
        },
        shell::prelude::*,
    },
    board::BoardSystems,
    gomoku::GomokuBoard,
};

pub(super) fn plugin(app: &mut App) {
    let is_unprotected = || resource_equals(SaveIsProtected(false));
    app.init_resource::<SaveIsProtected>()
        .add_systems(
            PreUpdate,
            (start_games, replace_opponent.run_if(in_state(GOMOKU))).in_set(HandOver),
        )
        .add_systems(
            OnEnter(GOMOKU),
            resume.run_if(not(any_with_component::<InSeries>)),
        )
        .add_systems(OnExit(GOMOKU), suspend.run_if(is_unprotected()))
        .add_systems(
            Update,
            save_changed_game
                .after(BoardSystems::Referee)
                .run_if(game_changed::<InSeries>)
                .in_set(WithBoard::Gomoku),
        )
        .add_systems(Upkeep, save_clock.before(Saving).run_if(is_unprotected()));
}

/// Whether the save holds an unfinished game other than the game on the board. The saved game is
/// kept until a move is made on the board.
#[derive(Resource, Default, PartialEq)]
pub(super) struct SaveIsProtected(pub(super) bool);

type SeriesBoard<'w, 's> =
    Single<'w, 's, (&'static GomokuBoard, Option<&'static SeatedOpponent>), With<InSeries>>;

/// What a system needs to start, save or abandon a game of the series.
#[derive(SystemParam)]
pub(super) struct Games<'w, 's> {
    series: ResMut<'w, Series>,
    protected: ResMut<'w, SaveIsProtected>,
    settings: Res<'w, PlaySettings>,
    history: History<'w>,
    toasts: Toasts<'w>,
    commands: Commands<'w, 's>,
}

impl Games<'_, '_> {
    fn names(&self) -> Option<ByPlayer<String>> {
        let opponent = self.series.opponent.as_ref()?;
        Some(opponent.names(&self.toasts.locale, &self.settings))
    }

    fn show(&mut self, game: Game, opponent: Option<Opponent>) {
        let mut board = self
            .commands
            .open_board(GOMOKU, (GomokuBoard::new(game), InSeries, Coach::default()));
        if let Some(opponent) = opponent {
            board.insert(SeatedOpponent::bundle(
                opponent,
                &self.toasts.locale,
                &self.settings,
            ));
        }
    }

    /// Shows a new game. An unfinished game stays saved until the new game has a move.
    fn begin(&mut self, game: Game, opponent: Option<Opponent>) {
        if self.series.unfinished().is_some() {
            self.protected.0 = true;
            self.toasts.show("gomoku-save-protected");
        } else {
            self.make_current(game.clone(), opponent.clone());
        }
        self.show(game, opponent);
    }

    /// Makes `game` the series' current game. An unfinished previous game is stored in the game
    /// history as it stands.
    fn make_current(&mut self, game: Game, opponent: Option<Opponent>) {
        self.protected.0 = false;
        let computers_moves = usize::from(self.series.opponent.is_some());
        if let Some(replaced) = self
            .series
            .unfinished()
            .filter(|game| game.moves().len() > computers_moves)
        {
            self.history
                .archive(replaced, self.names(), &self.series.started);
        }
        self.series.begin(game, opponent);
    }

    fn record(&mut self, game: Game) {
        self.archive_if_finished(&game);
        let was_open = self
            .series
            .game
            .as_ref()
            .is_some_and(|game| game.outcome().is_none());
        self.series.update(game);
        if was_open {
            self.commands
                .run_with(super::victory::update_rating, self.series.clone());
        }
        self.commands
            .run_with(super::victory::update_stats, self.series.clone());
    }

    fn abandon(&mut self, mut game: Game) {
        _ = game.act(
            self.series.person().unwrap_or(game.actor()),
            Action::Abandon,
        );
        self.record(game);
    }

    fn archive_if_finished(&self, game: &Game) -> Option<PathBuf> {
        game.outcome().map(|_| {
            self.history
                .archive(game, self.names(), &self.series.started)
        })
    }

    /// The unfinished game, if abandoning that game would count as a loss.
    fn game_at_stake(&self) -> Option<Game> {
        let person = self.series.person();
        let has_played = |game: &&Game| {
            self.series.is_serious()
                || game
                    .actions()
                    .any(|(who, _)| person.is_none_or(|person| person == who))
        };
        self.series
            .unfinished()
            .filter(has_played)
            .filter(|_| !self.series.is_practice())
            .cloned()
    }
}

fn start_games(
    mut starts: MessageReader<StartGame>,
    screen: Res<State<Screen>>,
    mut games: Games,
    mut dialogs: ResMut<Dialogs>,
) {
    for StartGame {
        game,
        opponent,
        saved,
    } in starts.read().cloned()
    {
        let is_protected = games.protected.0 && *screen == GOMOKU;
        // Always ask about an unfinished serious game. If it merely stayed saved, the first move of
        // the new game would discard it.
        let is_serious = games.series.is_serious() && games.game_at_stake().is_some();
        let saved = if is_serious {
            SavedGame::AskToReplace
        } else {
            saved
        };
        match (saved, games.game_at_stake()) {
            (SavedGame::AskToReplace, None) => {
                games.make_current(game.clone(), opponent.clone());
                games.show(game, opponent);
            }
            (SavedGame::AskToReplace, Some(at_stake)) if !is_protected => {
                let locale = &games.toasts.locale;
                let question = match &games.series.opponent {
                    Some(opponent) => t!(
                        locale,
                        "ask-abandon-against",
                        name = opponent.kind.name(locale)
                    ),
                    None => t!(
                        locale,
                        "ask-abandon-text",
                        who = words::default_player_name(locale, &at_stake, at_stake.actor())
                    ),
                };
                dialogs.confirm(
                    "ask-abandon",
                    question,
                    Callback::new(abandon_and_begin).with((at_stake, game, opponent)),
                );
            }
            _ => games.begin(game, opponent),
        }
    }
}

fn abandon_and_begin(
    In((abandoned, game, opponent)): In<(Game, Game, Option<Opponent>)>,
    mut games: Games,
) {
    // The computer may have finished the game while the dialog was open.
    if games.series.unfinished().is_some() {
        games.abandon(abandoned);
    }
    games.begin(game, opponent);
}

fn resume(mut games: Games) {
    let Some(game) = games.series.game.clone() else {
        return games.commands.set_state_if_neq(Screen::HOME);
    };
    games.protected.0 = false;
    games.show(game, games.series.opponent.clone());
}

fn replace_opponent(
    mut requests: MessageReader<ReplaceOpponent>,
    board: SeriesBoard,
    mut games: Games,
) {
    let (board, computer) = *board;
    let Some((ReplaceOpponent(kind), computer)) = requests.read().last().zip(computer) else {
        return;
    };
    let opponent = Some(Opponent {
        kind: kind.clone(),
        // A game whose opponent changed midway cannot be rated against either opponent.
        is_serious: false,
        ..computer.opponent.clone()
    });
    if !games.protected.0 {
        games.series.opponent.clone_from(&opponent);
    }
    games.show(board.game().clone(), opponent);
}

/// Saves the game with the current times on its clocks.
fn suspend(board: SeriesBoard, mut series: ResMut<Series>) {
    series.game = Some(board.0.game().clone());
}

/// Asks the study feature to open a review of the board's game.
pub(super) fn review(board: SeriesBoard, stats: Res<Stats>, mut games: Games) {
    let (game, against_computer) = (board.0.game(), board.1.is_some());
    let level = players_level(&stats, board.1);
    let record = games.history.record_of(game, games.names());
    let request = OpenRecord::Review(Box::new(record), games.archive_if_finished(game), level);
    games.commands.write_message(request);
    games.commands.run(edit(move |settings: &mut PlaySettings| {
        settings.continues_against_computer = against_computer
    }));
}

/// The player's strength: the level nearest to their rating. Before any rated game, the level of
/// the chosen opponent, or else of the strongest opponent beaten.
fn players_level(stats: &Stats, computer: Option<&SeatedOpponent>) -> Level {
    let distance = |&level: &Level| {
        OpponentKind::Level(level)
            .rating()
            .map(|rating| rating.abs_diff(stats.rating.points))
    };
    let rated = Level::all().min_by_key(distance).unwrap_or_default();
    let chosen = computer.map(|computer| computer.opponent.kind.level());
    match stats.rating.results {
        0 => chosen
            .or(stats.beaten.iter().copied().max())
            .unwrap_or(rated),
        _ => rated,
    }
}

fn save_changed_game(board: SeriesBoard, mut games: Games) {
    let (board, computer) = *board;
    if games.protected.0 {
        games.make_current(
            board.game().clone(),
            computer.map(|computer| computer.opponent.clone()),
        );
    }
    games.record(board.game().clone());
    games.toasts.dismiss();
}

fn save_clock(board: SeriesBoard, exits: MessageReader<AppExit>, mut series: ResMut<Series>) {
    let game = board.0.game();
    let period = |game: &Game| store::clock_save_interval(game.time_left(game.actor()));
    if !exits.is_empty() || series.game.as_ref().map(period) != Some(period(game)) {
        series.game = Some(game.clone());
    }
}
