//! Lianliankan's menu entries: Play or Continue, and a card for each of the three classic levels.

use bevy::prelude::*;
use lian_content::{Library, Theme};

use super::{run::Run, saved_runs::SavedRuns, start::start};
use crate::{
    app::{
        play::{
            previews,
            tiles::{Difficulty, campaign, progress::Progress},
        },
        shell::prelude::*,
    },
    board::clock_face,
};

pub(super) fn plugin(app: &mut App) {
    app.add_menu_entry(
        MenuSection::Continue(GameKind::Lianliankan).at(0, 0),
        continue_on_home,
    )
    .add_menu_entry(MenuSection::LIANLIANKAN.at(0, 0), play_or_continue)
    .add_menu_entry(MenuSection::LIANLIANKAN.at(3, 0), |locale: Res<Locale>| {
        text(Type::Small, t!(locale, "classic-heading"))
    });
    for (difficulty, column) in Difficulty::CLASSIC.into_iter().zip(0..) {
        app.add_menu_entry(
            MenuSection::LIANLIANKAN.at(4, column),
            classic_card(difficulty),
        );
    }
}

fn classic(difficulty: Difficulty) -> Callback {
    let deal = move |library: Res<Library>, mut commands: Commands| {
        commands.run_with(start, Run::classic(&library, difficulty, None))
    };
    deal.into_callback()
}

fn classic_card(
    difficulty: Difficulty,
) -> impl Fn(Res<Locale>, Res<Library>, Res<Theme>) -> Option<View> {
    move |locale, library, theme| {
        let level = library.levels.get(&difficulty.name())?;
        let time = level
            .time_limit()
            .map_or_else(|| t!(locale, "clock-none"), clock_face);
        let words = column(0.0).grow().children([
            text(Type::Heading, t!(locale, &difficulty.name())).unbroken(),
            text(Type::Small, t!(locale, "classic-note", time = time)),
        ]);
        let shape = row(0.0).width(72.0).centred().child(previews::shape(
            &theme,
            level.draft(),
            Vec2::new(68.0, 54.0),
            5.4,
        ));
        let keys = DIGITS[difficulty as usize];
        Some(
            button_with([shape, words])
                .keys(keys)
                .on(classic(difficulty))
                .height(70.0),
        )
    }
}

fn continue_button(locale: &Locale, run: &Run, keys: &'static [&'static str]) -> View {
    let (level, score) = (run.short_name(locale), run.game.score());
    let label = match score {
        0 => t!(locale, "continue-level", level = level),
        _ => t!(locale, "continue-tiles", level = level, score = score),
    };
    button(label)
        .primary()
        .keys(keys)
        .on(run.resume())
        .height(46.0)
}

fn continue_on_home(saved: Res<SavedRuns>, locale: Res<Locale>) -> Option<View> {
    Some(continue_button(&locale, saved.latest()?, &["K"]))
}

/// The button that continues the latest saved run. With no saved run, it plays the next level on
/// the map.
fn play_or_continue(
    saved: Res<SavedRuns>,
    (library, progress): (Res<Library>, Res<Progress>),
    locale: Res<Locale>,
) -> View {
    if let Some(run) = saved.latest() {
        return continue_button(&locale, run, &["L"]);
    }
    let pages = campaign::pages(&library, &progress, &locale);
    let next =
        campaign::next_level(&pages).and_then(|stop| Some((stop, library.levels.get(&stop.name)?)));
    let (label, action) = match next {
        Some((stop, level)) => (
            t!(
                locale,
                "play-level",
                number = stop.number,
                level = local(&locale, level.name())
            ),
            stop.play(),
        ),
        None => (t!(locale, "play"), classic(Difficulty::Beginner)),
    };
    button(label).primary().keys(&["L"]).on(action).height(46.0)
}
