//! The panel beside the board: the game's number, the players with their clocks and wins, and the commands.

use bevy::prelude::*;
use lian_engine::Computer;
use lian_gomoku::{Action, Game, Player, record::Record};

use super::{
    games::{self, InSeries, SaveIsProtected},
    save::Series,
};
use crate::{
    app::{
        platform::settings::Settings,
        play::{
            coach::{Coach, hint_button},
            computer::{Opponent, SeatedOpponent},
            gomoku::{GamePanel, Prompt, act, numbers_button, request, words},
            messages::{SavedGame, StartGame},
            records,
        },
        shell::{boards::beside_board, prelude::*},
    },
    computer::ComputerFailure,
    gomoku::{GomokuAction, GomokuBoard},
};

pub(super) fn view(
    panel: GamePanel,
    board: Single<(&Coach, Option<&SeatedOpponent>, Option<&ComputerFailure>), With<InSeries>>,
    series: Res<Series>,
    protected: Res<SaveIsProtected>,
    settings: Res<Settings>,
) -> View {
    let (coach, computer, failure) = *board;
    let (locale, opponent) = (&*panel.locale, computer.map(|computer| &computer.opponent));
    let number = series
        .earlier_games
        .saturating_add(1 + u32::from(protected.0));
    let seats =
        [Player::First, Player::Second].map(|player| panel.seat(player, panel.name(player), None));
    let prompt = computer.map_or_else(
        || panel.prompt(),
        |computer| computer.prompt(&panel, failure),
    );
    let prompt = coach
        .remark(locale)
        .into_iter()
        .fold(prompt, Prompt::with_detail);
    let prompt = prompt.or_else(|| {
        coach
            .lines_view(locale)
            .unwrap_or_else(|| panel.latest_moves())
    });
    let next_opponent =
        opponent.map(|opponent| series.next_opponent(opponent.mind.clone(), settings.opener));

    let player = opponent.map_or(panel.game().actor(), |opponent| !opponent.seat);
    let [pass, draw] = panel.pass_and_draw_buttons(player);
    let commands = button_grid([
        undo_and_redo(&panel, opponent).into(),
        vec![
            hint_or_review(&panel, player),
            coach.analysis_button(locale),
        ],
        [pass, draw, resign_button(&panel, player)].map(snug).into(),
        vec![
            records::copy_button(locale, main_line),
            numbers_button(locale, &settings),
        ],
        vec![
            new_game_button(&panel, next_opponent),
            link(locale, "menu", &["Esc", "M"], Screen::HOME),
        ],
    ]);
    let parts = [
        heading(locale, panel.game(), number),
        column(XS).children(seats),
        prompt.view().grow(),
        scoreboard(&panel, &series, opponent),
        commands,
    ];
    beside_board(board_slot(locale).preferred(), parts).children(records::hotkeys())
}

fn heading(locale: &Locale, game: &Game, number: u32) -> View {
    let began_empty = game.start().board.stones().next().is_none();
    let pattern = words::pattern(locale, game.moves(), game.rules().size).filter(|_| began_empty);
    let title = row(S)
        .child(
            text(Type::Title, t!(locale, "game-number", number = number))
                .unbroken()
                .grow(),
        )
        .child(pattern.map(|name| text(Type::Small, name).unbroken()));
    column(0.0)
        .child(title)
        .child(text(Type::Small, words::rules(locale, game.rules())))
}

fn scoreboard(panel: &GamePanel, series: &Series, opponent: Option<&Opponent>) -> View {
    let locale = &*panel.locale;
    let scoreboard = series.scoreboard(opponent.map(|opponent| &opponent.mind));
    let first = opponent.map_or(Player::First, |opponent| !opponent.seat);
    let count = |label: String, count: u32| {
        column(0.0)
            .centred()
            .child(text(Type::Heading, count.to_string()))
            .child(text(Type::Small, label).unbroken())
    };
    let wins = |seat, counted_as| count(panel.name(seat), scoreboard.wins(counted_as)).clipped();
    let counts = [
        wins(first, Player::First),
        count(t!(locale, "draws"), scoreboard.draws()),
        wins(!first, Player::Second),
    ];
    let reset = button_with([text(Type::Small, t!(locale, "reset"))])
        .enabled(!scoreboard.is_blank())
        .on(ask(
            locale,
            "ask-reset",
            set(Series::reset).with(opponent.cloned()),
        ));
    row(S).child(equal_row(0.0, counts).grow()).child(reset)
}

/// Against the computer, they pass over its answer.
fn undo_and_redo(panel: &GamePanel, opponent: Option<&Opponent>) -> [View; 2] {
    let game = panel.game();
    let (player, back, forward) = match opponent.map(|opponent| !opponent.seat) {
        Some(person) => {
            let back = game.actions_to_undo(person).unwrap_or(game.actions().len());
            (person, back, actions_until_turn(game.clone(), person))
        }
        None => (game.actor(), 1, 1),
    };
    let undo = command(&panel.locale, "undo", &["Z", "Ctrl+Z", "Backspace"])
        .enabled(game.actions().len() > 0);
    let redo =
        command(&panel.locale, "redo", &["Y", "Ctrl+Y", "Ctrl+Shift+Z"]).enabled(game.can_redo());
    [
        undo.on(request(player, GomokuAction::Undo, back)),
        redo.on(request(player, GomokuAction::Redo, forward)),
    ]
}

/// What to redo for the computer's answer to come back too.
fn actions_until_turn(mut game: Game, person: Player) -> usize {
    let mut count = 0;
    while (count == 0 || Computer::is_asked(&game, !person)) && game.redo() {
        count += 1;
    }
    count
}

fn hint_or_review(panel: &GamePanel, player: Player) -> View {
    match panel.game().outcome() {
        Some(_) => command(&panel.locale, "review", &["V"]).on(games::review),
        None => hint_button(&panel.locale, panel.game().actor() == player),
    }
}

fn resign_button(panel: &GamePanel, player: Player) -> View {
    let question = t!(panel.locale, "ask-resign-text", who = panel.name(player));
    panel
        .allowed("resign", &["G"], player, Action::Resign)
        .on(confirm("ask-resign", question, act(player, Action::Resign)))
}

fn new_game_button(panel: &GamePanel, opponent: Option<Opponent>) -> View {
    let button = command(&panel.locale, "new-game", &["R"]);
    let button = if panel.game().outcome().is_some() {
        button.primary()
    } else {
        button
    };
    button.on(send(StartGame {
        game: Game::new(panel.game().rules()),
        opponent,
        saved: SavedGame::AskToReplace,
    }))
}

fn main_line(board: Single<&GomokuBoard>) -> String {
    Record::of_game(board.game()).to_pos()
}
