//! Lianliankan's buttons on the main menu.

use bevy::prelude::*;

use super::{Run, begin, run::Difficulty, save::SavedRun, scores};
use crate::{
    app::{dialog::confirm, screen::Screen},
    ui::{View, space::*, t, widgets::*},
};

pub(in crate::app) fn menu_choices(world: &World) -> View {
    let main = match &world.resource::<SavedRun>().run {
        Some(run) => {
            let level: String = run.level_name(world).chars().take(14).collect();
            button(t!(world, "continue-tiles", level = level, score = run.game.score()))
                .primary()
                .keys(&["L"])
                .on(resume)
        }
        None => button(t!(world, "play")).primary().keys(&["L"]).on(|world| start(world, Difficulty::Beginner)),
    };
    let level =
        |difficulty: Difficulty| button(t!(world, &difficulty.name())).on(move |world| start(world, difficulty));
    let leaderboard = button(t!(world, "leaderboard")).keys(&["B"]).on(Screen::Leaderboard.opener());
    column(S).children([main.height(46.0), equal_row(S, Difficulty::CLASSIC.map(level)), leaderboard])
}

fn resume(world: &mut World) {
    if let Some(run) = world.resource::<SavedRun>().run.clone() {
        begin(world, run);
    }
}

fn start(world: &mut World, difficulty: Difficulty) {
    let start = move |world: &mut World| {
        let replaced = world.resource_mut::<SavedRun>().run.take();
        replaced.iter().for_each(|run| _ = scores::rank(world, run));
        let run = Run::classic(world, difficulty, None, 0);
        begin(world, run);
    };
    if world.resource::<SavedRun>().run.as_ref().is_some_and(|run| run.game.score() > 0) {
        confirm(world, "ask-new-run", t!(world, "ask-new-run-text"), start);
    } else {
        start(world);
    }
}
