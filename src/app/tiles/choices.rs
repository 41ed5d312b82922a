//! Lianliankan's buttons on the main menu, and starting a run from any screen.

use bevy::prelude::*;

use super::{
    Run, begin, daily,
    progress::Progress,
    run::Difficulty,
    save::{SavedRun, retire},
};
use crate::{
    app::{
        dialog::{Dialogs, confirm},
        editor,
        page::link,
        screen::Screen,
    },
    content::Problem,
    ui::{View, space::*, t, widgets::*},
};

pub(in crate::app) fn menu_choices(world: &World) -> View {
    let classic = |difficulty| {
        move |world: &mut World| {
            let run = Run::classic(world, difficulty, None);
            start(world, run);
        }
    };
    let main = match &world.resource::<SavedRun>().run {
        Some(run) => {
            let level: String = run.level_name(world).chars().take(14).collect();
            button(t!(world, "continue-tiles", level = level, score = run.game.score()))
                .primary()
                .keys(&["L"])
                .on(resume)
        }
        None => command(world, "play", &["L"]).primary().on(classic(Difficulty::Beginner)),
    };
    let today = jiff::Zoned::now().date();
    let tick = if world.resource::<Progress>().days.contains_key(&today) { "✓ " } else { "" };
    let daily = button(format!("{tick}{}", t!(world, "daily"))).keys(&["D"]);

    column(S).children([
        main.height(46.0),
        equal_row(
            S,
            Difficulty::CLASSIC.map(|difficulty| button(t!(world, &difficulty.name())).on(classic(difficulty))),
        ),
        equal_row(
            S,
            [
                link(world, "campaign", &["C"], Screen::Map),
                daily.on(move |world| start(world, daily::run(today))),
                link(world, "relaxed", &["X"], Screen::Relaxed),
            ]
            .map(snug),
        ),
        equal_row(
            S,
            [
                link(world, "leaderboard", &["B"], Screen::Leaderboard),
                command(world, "editor", &["E"]).on(editor::open),
            ],
        ),
    ])
}

fn resume(world: &mut World) {
    if let Some(run) = world.resource::<SavedRun>().run.clone() {
        begin(world, run);
    }
}

/// Starts a run in place of the saved one, and asks first if that has any points.
pub(super) fn start(world: &mut World, run: Result<Run, Problem>) {
    let run = match run {
        Ok(run) => run,
        Err(problem) => return world.resource_mut::<Dialogs>().notify("notice-record", problem),
    };
    let start = move |world: &mut World| {
        retire(world.resource_mut::<SavedRun>().run.take())(world);
        begin(world, run.clone());
    };
    match world
        .resource::<SavedRun>()
        .run
        .as_ref()
        .filter(|saved| saved.game.score() > 0)
        .map(|saved| saved.mode.is_ranked())
    {
        Some(is_ranked) => confirm(
            world,
            "ask-new-run",
            t!(world, if is_ranked { "ask-new-run-text" } else { "ask-new-run-unranked" }),
            start,
        ),
        None => start(world),
    }
}
