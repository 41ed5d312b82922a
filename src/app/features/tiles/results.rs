//! The dialogs after a level: on to the next, or the end of the run.

use bevy::prelude::*;
use lian_tiles::{Game, Status};

use super::{
    daily,
    ending::Ending,
    leaderboard,
    pause::way_out,
    run::{self, DifficultyState, RunBoard},
    scores::Scores,
};
use crate::{
    app::{
        platform::settings::Settings,
        play::{
            icons,
            tiles::{
                Difficulty, Mode, Run, campaign,
                progress::{Progress, stars},
            },
        },
        shell::prelude::*,
    },
    board::time::clock_face,
    content::{Hue, Library, Theme},
};

pub(super) fn plugin(app: &mut App) {
    app.add_overlay(Layer::Screen, level_cleared)
        .add_overlay(Layer::Screen, run_over);
}

fn totals(locale: &Locale, game: &Game) -> View {
    let figure = |label: &str, value: String| {
        well(0.0)
            .centred()
            .child(text(Type::Small, t!(locale, label)))
            .child(text(Type::Figure, value))
    };
    let bonus = (game.status() == Status::Cleared).then(|| match game.time_limit() {
        Some(_) => figure("time-bonus", format!("+{}", game.time_bonus())),
        None => figure("time-taken", clock_face(game.time_played())),
    });
    equal_row(
        M,
        bonus
            .into_iter()
            .chain([figure("score", game.score().to_string())]),
    )
}

fn level_cleared(
    board: RunBoard,
    run: If<Res<Run>>,
    ending: Option<Res<Ending>>,
    locale: Res<Locale>,
) -> Option<View> {
    let is_between_levels = ending.is_none() && board.game().status() == Status::Cleared;
    let next = run.difficulty.next().filter(|_| is_between_levels)?;
    let onward = button(t!(locale, "next-level", level = t!(locale, &next.name())))
        .primary()
        .keys(&["Enter"])
        .on(move |mut commands: Commands| commands.set_state(DifficultyState(next)));
    let buttons = row(M)
        .child(way_out(&locale, &run, &["M"]))
        .child(onward.grow());
    Some(dialog(
        "cleared",
        440.0,
        t!(locale, "cleared"),
        [totals(&locale, board.game()), buttons],
    ))
}

fn run_over(
    board: RunBoard,
    (run, ending): (If<Res<Run>>, If<Res<Ending>>),
    (library, progress): (Res<Library>, Res<Progress>),
    locale: Res<Locale>,
    theme: Res<Theme>,
    settings: Res<Settings>,
) -> View {
    let game = board.game();
    let message = match ending.status {
        Status::Cleared if run.difficulty == Difficulty::Custom => "cleared",
        Status::Cleared => "won",
        Status::OutOfTime => "out-of-time",
        Status::OutOfMoves if game.lives() > 0 => "walled-in",
        Status::OutOfMoves => "out-of-moves",
        Status::OutOfLives => "out-of-lives",
        _ => "stopped",
    };
    let mut body = vec![
        text(Type::Body, t!(locale, &format!("{message}-text"))).centred(),
        totals(&locale, game),
    ];
    body.extend(ending.rank.map(|rank| name_entry(&locale, &settings, rank)));
    body.extend(ending.is_best_time.then(|| {
        text(Type::Heading, t!(locale, "new-best-time"))
            .ink(Hue::Jade)
            .centred()
    }));
    let is_starred =
        ending.status == Status::Cleared && matches!(run.mode, Mode::Level | Mode::Daily(_));
    if is_starred {
        let earned = icons::stars(&theme, stars(&run.level, game));
        body.push(
            column(XS)
                .centred()
                .child(earned)
                .child(text(Type::Small, t!(locale, "stars-text")).centred()),
        );
    }
    if let (Mode::Daily(date), true) = (run.mode, is_starred) {
        let line = daily::result_line(&locale, &progress, date).unwrap_or_default();
        body.push(strip().children([
            text(Type::Small, line).grow(),
            daily::copy_button(&locale, &progress, date),
        ]));
    }
    let pages = is_starred.then(|| campaign::pages(&library, &progress, &locale));
    let next = pages.and_then(|pages| campaign::stop_after(&pages, &run));
    body.push(buttons(&locale, &run, next));
    dialog("ended", 520.0, t!(locale, message), body)
}

fn buttons(locale: &Locale, run: &Run, next_level: Option<campaign::Stop>) -> View {
    let main = |label| -> ButtonView { command(locale, label, &["Enter"]).primary() };
    let again = || button(t!(locale, "play-again")).on(run::play_again());
    let (other, main) = match next_level {
        Some(next) => (Some(again()), main("next-on-map").on(next.play())),
        None if run.mode.is_ranked() => (
            Some(again()),
            main("leaderboard").on(leaderboard::open_at_ending),
        ),
        None => (None, main("play-again").on(run::play_again())),
    };
    row(S)
        .child(way_out(locale, run, &["Esc"]))
        .child(other)
        .child(main.grow())
}

fn name_entry(locale: &Locale, settings: &Settings, rank: usize) -> View {
    let news = if rank == 0 {
        t!(locale, "new-record")
    } else {
        t!(locale, "ranked", rank = rank + 1)
    };
    let rename = move |In(name): In<String>,
                       run: Res<Run>,
                       mut scores: ResMut<Scores>,
                       mut settings: ResMut<Settings>| {
        scores.rename(&run, rank, name.trim());
        name.trim().clone_into(&mut settings.name);
    };
    let label = t!(locale, "your-name");
    let name = field(
        &settings.name,
        1,
        Some(lian_net::NAME_LENGTH),
        Callback::new(rename),
    )
    .named(&label);
    let line = row(M)
        .child(text(Type::Body, label))
        .child(name.preferred().grow());
    column(M)
        .child(text(Type::Heading, news).ink(Hue::Jade).centred())
        .child(line)
}
