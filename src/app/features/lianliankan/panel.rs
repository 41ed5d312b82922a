//! The playing screen: the panel beside the board, and the tip above the board.

use bevy::prelude::*;
use lian_content::{Hue, Icon, Theme};
use lian_tiles::{Game, Shift, Status};

use super::{
    TILES,
    deal::RunBoard,
    guide::Guide,
    item_buttons,
    pause::{Pause, leave_button, restart_button, stop_button},
    run::{Mode, Run},
    scores::Scores,
    seed::seed_button,
    undo::{UndoStack, undo_button},
};
use crate::{
    app::{
        play::{
            finale::Finale,
            icons::{icon, shift_arrows},
            tiles::{Difficulty, progress::Progress},
        },
        shell::{boards::beside_board, prelude::*},
    },
    board::clock_face,
};

/// More lives than this are shown as a number.
const MOST_HEARTS: u32 = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_screen(TILES, view);
}

fn view(
    board: RunBoard,
    run: If<Res<Run>>,
    (undo, guide): (Res<UndoStack>, Res<Guide>),
    (scores, finale): (Res<Scores>, Option<Res<Finale>>),
    progress: Res<Progress>,
    locale: Res<Locale>,
    theme: Res<Theme>,
) -> View {
    let game = board.game();
    let best = match run.mode {
        Mode::Relaxed => ("best-time", run.best_time(&progress).map(clock_face)),
        mode if mode.is_ranked() => ("best", scores.best(&run).map(|score| score.to_string())),
        _ => (
            "best",
            run.best(&progress).map(|best| best.score.to_string()),
        ),
    };
    let undo = (run.mode == Mode::Relaxed).then(|| undo_button(&locale, &undo));
    let item_buttons = item_buttons::view(&locale, &theme, &board, undo);
    let footer = column(XS)
        .grow()
        .with(|node| node.justify_content = JustifyContent::End)
        .child(seed_button(&locale, &run));
    let pause = command(&locale, "pause", &["P", "Esc"]).on(Pause::Paused.enter());
    let commands = column(S).children([
        equal_row(S, [pause, restart_button(&locale, &run)]),
        equal_row(
            S,
            [
                stop_button(&locale, &run),
                leave_button(&locale, &run, &["M"]),
            ],
        ),
    ]);
    let parts = [
        heading(&locale, &run),
        score(&locale, game, Finale::has_reached(finale.as_deref(), 0)),
        status_rows(&locale, &theme, game, best),
        divider(),
        item_buttons,
        footer,
        commands,
    ];
    let own_tip = run
        .level
        .draft()
        .tip
        .as_ref()
        .map(|tip| abridged(&local(&locale, tip)));
    let tip = own_tip.or_else(|| guide.message().map(|key| t!(locale, &key)));
    let tip = tip.map(|tip| {
        card(0.0)
            .padding(M)
            .child(text(Type::Heading, tip).centred())
            .scrolling()
            .at_most(116.0)
    });
    let slot = column(S)
        .grow()
        .with(|node| node.align_self = AlignSelf::Stretch);
    beside_board(
        slot.child(tip).child(board_slot(&locale).preferred()),
        parts,
    )
}

fn heading(locale: &Locale, run: &Run) -> View {
    let place = Difficulty::CLASSIC
        .iter()
        .position(|&difficulty| difficulty == run.difficulty);
    let stage = match (place, run.mode) {
        (Some(index), _) => t!(
            locale,
            "level-of",
            number = index + 1,
            count = Difficulty::CLASSIC.len()
        ),
        (None, Mode::Level) if run.level.time_limit().is_none() => t!(locale, "for-stars-untimed"),
        (None, Mode::Level) => t!(locale, "for-stars"),
        (None, Mode::Daily(_)) => t!(locale, "daily"),
        (None, Mode::Relaxed) => t!(locale, "clock-none"),
        (None, Mode::Endless) => t!(locale, "endless"),
        (None, _) => t!(locale, "custom"),
    };
    let stage = match run.level.draft().seconds_per_match {
        0 => stage,
        seconds if run.mode == Mode::Endless => {
            format!("{stage} · {}", t!(locale, "time-back", seconds = seconds))
        }
        seconds => t!(locale, "time-back", seconds = seconds),
    };
    let name = text(Type::Title, local(locale, run.level.name()))
        .unbroken()
        .clipped();
    column(0.0).child(text(Type::Small, stage)).child(name)
}

/// The score leaves out the time bonus until the results dialog, which explains the bonus, appears.
fn score(locale: &Locale, game: &Game, are_results_shown: bool) -> View {
    let withheld = if game.status() == Status::Cleared && !are_results_shown {
        game.time_bonus()
    } else {
        0
    };
    let score = game.score().saturating_sub(withheld);
    let points = counter(Type::Display, "", score, score);
    let combo = (game.combo() > 1 && game.status() == Status::Playing)
        .then(|| text(Type::Small, t!(locale, "combo", count = game.combo())).ink(Hue::Vermilion));
    well(0.0)
        .child(
            row(S)
                .child(text(Type::Small, t!(locale, "score")).grow())
                .child(combo),
        )
        .child(row(0.0).child(points))
}

fn status_rows(
    locale: &Locale,
    theme: &Theme,
    game: &Game,
    (best_label, best): (&str, Option<String>),
) -> View {
    let line = |label: &str, value: View| {
        row(M)
            .height(26.0)
            .child(text(Type::Body, t!(locale, label)).ink(Hue::InkSoft).grow())
            .child(value)
    };
    let shift = (game.shift() != Shift::None).then(|| {
        row(M)
            .child(text(Type::Small, variant(locale, "shift", game.shift())).grow())
            .child(shift_arrows(theme, game.shift()))
    });
    column(S)
        .child(line("lives", hearts(theme, game.lives())))
        .child(line(
            "pairs-left",
            text(Type::Heading, game.grid().pairs().to_string()),
        ))
        .child(line(
            best_label,
            text(Type::Heading, best.unwrap_or("–".into())),
        ))
        .child(shift)
}

fn hearts(theme: &Theme, lives: u32) -> View {
    let is_counted = !(1..=MOST_HEARTS).contains(&lives);
    let color = if lives == 0 {
        Hue::Edge
    } else {
        Hue::Vermilion
    };
    let hearts = (0..if is_counted { 1 } else { lives })
        .map(|_| icon(Icon::Heart, theme, color).described("♥"));
    row(XS)
        .children(hearts)
        .children(is_counted.then(|| text(Type::Heading, lives.to_string())))
}
