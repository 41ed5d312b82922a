//! Lianliankan's buttons on the main menu.

use bevy::prelude::*;

use super::{daily, run, save::SavedRun};
use crate::{
    app::{
        play::tiles::{Difficulty, Run, progress::Progress, start},
        shell::prelude::*,
    },
    content::Library,
};

const LONGEST_NAME: usize = 14;

pub(super) fn plugin(app: &mut App) {
    app.add_menu_entry(MenuSection::Lianliankan.at(1, 0), play_or_continue)
        .add_menu_entry(MenuSection::Lianliankan.at(3, 1), daily_button);
    for (difficulty, column) in Difficulty::CLASSIC.into_iter().zip(0..) {
        let entry = move |locale: Res<Locale>| {
            button(t!(locale, &difficulty.name())).on(classic(difficulty))
        };
        app.add_menu_entry(MenuSection::Lianliankan.at(2, column), entry);
    }
}

fn classic(difficulty: Difficulty) -> Callback {
    let deal = move |library: Res<Library>, mut commands: Commands| {
        commands.run_with(start, Run::classic(&library, difficulty, None))
    };
    deal.into_callback()
}

fn play_or_continue(saved: Res<SavedRun>, locale: Res<Locale>) -> View {
    let (label, action) = match &saved.run {
        Some(run) => {
            let level: String = local(&locale, run.level.name())
                .chars()
                .take(LONGEST_NAME)
                .collect();
            let label = t!(
                locale,
                "continue-tiles",
                level = level,
                score = run.game.score()
            );
            (label, Callback::new(run::begin).with(run.clone()))
        }
        None => (t!(locale, "play"), classic(Difficulty::Beginner)),
    };
    button(label).primary().keys(&["L"]).on(action).height(46.0)
}

fn daily_button(progress: Res<Progress>, locale: Res<Locale>) -> View {
    let today = || jiff::Zoned::now().date();
    let tick = if progress.days.contains_key(&today()) {
        "✓ "
    } else {
        ""
    };
    let play = move |mut commands: Commands| commands.run_with(start, daily::run(today()));
    snug(
        button(format!("{tick}{}", t!(locale, "daily")))
            .keys(&["D"])
            .on(play),
    )
}
