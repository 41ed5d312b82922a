//! Starts a game from a position of a record, or from one that was set up.

use bevy::prelude::*;
use lian_gomoku::{Action, Game, Rule, Rules, record::NodeId};

use super::study::Study;
use crate::{
    app::{
        gomoku::{self, words},
        opponent::Opponent,
        settings::Settings,
    },
    ui::{
        Type, View,
        space::*,
        t,
        widgets::{self, *},
    },
};

/// Asks which rule to play on under, since a position alone does not say, and against whom.
pub(super) fn dialog(
    world: &World,
    usual: Rule,
    game: fn(&World, Rule) -> Game,
    close: impl Fn(&mut World) + Copy + Send + Sync + 'static,
) -> View {
    let settings = world.resource::<Settings>();
    let option = |rule: Rule| {
        let option = button(words::name(world, "rule", rule));
        if rule == usual { option.primary().keys(&["Enter"]) } else { option }.on(move |world| {
            let (game, settings) = (game(world, rule), world.resource::<Settings>());
            let opponent = settings.plays_on_alone.then(|| Opponent {
                mind: settings.opponent.clone(),
                seat: !game.actor(),
                is_practice: true,
            });
            close(world);
            gomoku::ask_to_begin(world, game, opponent);
        })
    };
    let company =
        [(t!(world, "two-players"), false), (t!(world, "against", name = settings.opponent.name(world)), true)];
    let body = [
        choice(company, settings.plays_on_alone, |world, is_alone| {
            world.resource_mut::<Settings>().plays_on_alone = is_alone
        }),
        text(Type::Body, t!(world, "play-on-text")).centred(),
        equal_row(S, [Rule::Freestyle, Rule::Standard, Rule::Renju].map(option)),
        command(world, "cancel", &["Esc"]).on(close),
    ];
    widgets::dialog("play-on", 520.0, t!(world, "play-on"), body)
}

/// The recorded game itself if it can go on, with its swaps and its moves to undo; otherwise its position.
pub(super) fn game_from_here(study: &Study, rule: Rule) -> Game {
    let mut line = study.record.excerpt([study.played()]);
    line.set_rule(rule);
    let mut recorded = line.game(&line.continuation(NodeId::ROOT).collect::<Vec<_>>());
    let has_ended_off_the_board = |game: &&mut Game| {
        game.outcome().is_some() && !matches!(game.actions().next_back(), Some((_, Action::Place(_))))
    };
    recorded.as_mut().filter(has_ended_off_the_board).map(Game::undo);
    let is_faithful = |game: &Game| game.outcome().is_none() && game.to_move() == study.position().to_move;
    recorded.filter(is_faithful).unwrap_or_else(|| Game::from_position(Rules::new(rule), study.position()))
}
