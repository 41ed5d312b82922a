//! Lianliankan's buttons on the main menu.

use bevy::prelude::*;

use crate::{
    app::{
        play::tiles::{Difficulty, Run, SavedRuns, start},
        shell::prelude::*,
    },
    content::Library,
};

pub(super) fn plugin(app: &mut App) {
    app.add_menu_entry(MenuSection::Lianliankan.at(1, 0), play_or_continue);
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

fn play_or_continue(saved: Res<SavedRuns>, locale: Res<Locale>) -> View {
    let (label, action) = match saved.latest() {
        Some(run) => {
            let label = t!(
                locale,
                "continue-tiles",
                level = run.short_name(&locale),
                score = run.game.score()
            );
            (label, run.resume())
        }
        None => (t!(locale, "play"), classic(Difficulty::Beginner)),
    };
    button(label).primary().keys(&["L"]).on(action).height(46.0)
}
