//! The panel beside the tiles.

use bevy::prelude::*;
use lian_tiles::{Game, Shift};

use super::{
    TILES,
    pause::{Pause, restart_button, stop_button, way_out},
    run::RunBoard,
    scores::Scores,
    seed::seed_button,
    undo::{UndoStack, undo_button},
};
use crate::{
    app::{
        play::{
            icons::{Icon, shift_arrows},
            tiles::{Difficulty, Mode, Run, progress::Progress, request},
        },
        shell::{boards::beside_board, prelude::*},
    },
    content::{Hue, Theme},
    tiles::TileAction,
};

/// More lives than this are shown as a number.
const MOST_HEARTS: u32 = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_screen(TILES, view);
}

fn view(
    board: RunBoard,
    run: If<Res<Run>>,
    undo: Res<UndoStack>,
    scores: Res<Scores>,
    progress: Res<Progress>,
    locale: Res<Locale>,
    theme: Res<Theme>,
) -> View {
    let game = board.game();
    let best = if run.mode.is_ranked() {
        scores.best(&run)
    } else {
        progress.best(&run).map(|best| best.score)
    };
    let aids = column(S)
        .child(
            aid(&theme, t!(locale, "hint"), Icon::Bulb, game.hints())
                .keys(&["H"])
                .on(request(TileAction::Hint))
                .height(42.0),
        )
        .child(
            aid(
                &theme,
                t!(locale, "shuffle"),
                Icon::Shuffle,
                game.shuffles(),
            )
            .keys(&["S"])
            .on(request(TileAction::Shuffle))
            .height(42.0),
        )
        .child((run.mode == Mode::Relaxed).then(|| low(undo_button(&locale, &undo))));
    let footer = column(XS)
        .grow()
        .with(|node| node.justify_content = JustifyContent::End)
        .child(seed_button(&locale, &run));
    let pause = command(&locale, "pause", &["P", "Esc"]).on(Pause::Paused.enter());
    let commands = column(S).children([
        equal_row(S, [pause, restart_button(&locale)]),
        equal_row(
            S,
            [stop_button(&locale, &run), way_out(&locale, &run, &["M"])],
        ),
    ]);
    let parts = [
        heading(&locale, &run),
        score(&locale, game),
        figures(&locale, &theme, game, best),
        divider(),
        aids,
        footer,
        commands,
    ];
    beside_board(board_slot(&locale).preferred(), parts)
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
        (None, Mode::Level) => t!(locale, "for-stars"),
        (None, Mode::Daily(_)) => t!(locale, "daily"),
        (None, Mode::Relaxed) => t!(locale, "clock-none"),
        (None, _) => t!(locale, "custom"),
    };
    let name = text(Type::Title, local(locale, run.level.name()))
        .unbroken()
        .clipped();
    column(0.0).child(text(Type::Small, stage)).child(name)
}

fn score(locale: &Locale, game: &Game) -> View {
    let combo = (game.combo() > 1).then(|| {
        text(Type::Heading, t!(locale, "combo", count = game.combo())).ink(Hue::Vermilion)
    });
    let caption = row(S)
        .height(24.0)
        .child(text(Type::Small, t!(locale, "score")).grow())
        .child(combo);
    well(0.0)
        .child(caption)
        .child(text(Type::Display, game.score().to_string()).unbroken())
}

fn figures(locale: &Locale, theme: &Theme, game: &Game, best: Option<u32>) -> View {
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
            "best",
            text(
                Type::Heading,
                best.map_or("–".into(), |best| best.to_string()),
            ),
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
        .map(|_| Icon::Heart.view(theme, color).described("♥"));
    row(XS)
        .children(hearts)
        .children(is_counted.then(|| text(Type::Heading, lives.to_string())))
}

/// It stays enabled when none is left, so that pressing it can say so.
fn aid(theme: &Theme, label: String, icon: Icon, left: u32) -> ButtonView {
    let (ink, accent) = if left == 0 {
        (Hue::InkSoft, Hue::Edge)
    } else {
        (Hue::Ink, Hue::Jade)
    };
    button_with([
        icon.view(theme, accent),
        text(Type::Body, label).ink(ink).grow(),
        text(Type::Heading, format!("× {left}")).ink(ink),
    ])
}
