//! Gomoku's buttons on the main menu.

use bevy::prelude::*;
use lian_gomoku::Size;

use super::{
    series::{self, Series},
    setup, words,
};
use crate::{
    app::{
        page::link,
        records,
        screen::{RulesFor, Screen},
        settings::Settings,
    },
    ui::{View, space::*, t, widgets::*},
};

pub(in crate::app) fn menu_choices(world: &World) -> View {
    let rules = world.resource::<Settings>().gomoku;
    let main = match world.resource::<Series>().unfinished() {
        Some(game) => {
            let label = t!(
                world,
                "continue-gomoku",
                rule = words::name(world, "rule", game.rules().rule),
                number = game.moves().len() + 1
            );
            button(label).primary().keys(&["G"]).on(series::resume)
        }
        None => {
            button(t!(world, "play-gomoku", rules = words::rules(world, rules))).primary().keys(&["G"]).on(setup::start)
        }
    };
    let sized = |size: Size| {
        button(t!(world, "new-sized", size = size.lines())).on(move |world| {
            world.resource_mut::<Settings>().gomoku.size = size;
            setup::start(world);
        })
    };
    let setup = link(world, "gomoku-setup", &["U"], Screen::Rules(RulesFor::TwoPlayers));
    let history = command(world, "records", &["R"]).on(records::browse_history);
    let computer = link(world, "play-computer", &["V"], Screen::Opponents);
    let puzzles = link(world, "puzzles", &["Z"], Screen::Puzzles);
    let rows = [[computer, puzzles], [Size::STANDARD, Size::GO].map(sized), [setup, history]];
    column(S)
        .child(main.height(46.0))
        .children(rows.map(|buttons| equal_row(S, buttons.map(snug))))
        .children(records::hotkeys())
}
