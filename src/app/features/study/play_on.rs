//! Starts a game from a record's position, or from a position that the player has set up.

use lian_gomoku::{Action, Game, Rule, Rules, record::NodeId};

use super::state::Study;
use crate::app::{
    play::{
        computer::{Opponent, messages::StartGame},
        messages::SavedGame,
        settings::PlaySettings,
    },
    shell::prelude::*,
};

/// The dialog that asks for the opponent, and for the rule, which a position alone does not tell.
pub(crate) fn view(
    locale: &Locale,
    settings: &PlaySettings,
    usual: Rule,
    game: impl Fn(Rule) -> Game,
    close: Callback,
) -> View {
    let option = |rule: Rule| {
        let game = game(rule);
        let computer = Opponent {
            kind: settings.opponent.clone(),
            seat: !game.actor(),
            is_practice: true,
            is_serious: false,
        };
        let opponent = settings.continues_against_computer.then_some(computer);
        let option = button(variant(locale, "rule", rule));
        let option = if rule == usual {
            option.primary().keys(&["Enter"])
        } else {
            option
        };
        option.on(close.clone().then(send(StartGame {
            game,
            opponent,
            saved: SavedGame::AskToReplace,
        })))
    };
    let opponent_options = [
        (t!(locale, "two-players"), false),
        (
            t!(locale, "against", name = settings.opponent.name(locale)),
            true,
        ),
    ];
    let choose = set(|settings: &mut PlaySettings, against_computer| {
        settings.continues_against_computer = against_computer
    });
    let body = [
        choice(
            opponent_options,
            settings.continues_against_computer,
            choose,
        ),
        text(Type::Body, t!(locale, "play-on-text")).centred(),
        equal_row(S, Rule::ALL.iter().copied().map(option)),
        command(locale, "cancel", &["Esc"]).on(close),
    ];
    dialog("play-on", 520.0, t!(locale, "play-on"), body)
}

/// The recorded game if it can be continued, which keeps its swaps and lets its moves be undone.
/// Otherwise a new game from the current position.
pub(crate) fn game_from_here(study: &Study, rule: Rule) -> Game {
    let mut line = study.record.excerpt([study.played()]);
    line.set_rule(rule);
    let mut recorded = line.game(&line.continuation(NodeId::ROOT).collect::<Vec<_>>());
    let has_ended_off_the_board = |game: &&mut Game| {
        game.outcome().is_some()
            && !matches!(game.actions().next_back(), Some((_, Action::Place(_))))
    };
    recorded
        .as_mut()
        .filter(has_ended_off_the_board)
        .map(Game::undo);
    let can_continue =
        |game: &Game| game.outcome().is_none() && game.to_move() == study.position().to_move;
    recorded
        .filter(can_continue)
        .unwrap_or_else(|| Game::from_position(Rules::new(rule), study.position()))
}
