//! The panel beside a puzzle.

use bevy::prelude::*;
use lian_gomoku::Game;

use super::{
    PUZZLES, Progress,
    attempt::{self, Attempt},
};
use crate::{
    app::{
        play::{
            coach::{Coach, hint_button},
            gomoku::{GamePanel, Prompt, request, words},
            icons,
        },
        shell::{boards::beside_board, prelude::*},
    },
    content::Library,
    gomoku::GomokuAction,
};

pub(super) fn view(
    panel: GamePanel,
    board: Single<(&Attempt, &Coach)>,
    library: Res<Library>,
    progress: Res<Progress>,
) -> View {
    let (attempt, coach) = *board;
    let (locale, game) = (&*panel.locale, panel.game());
    let is_solved = progress.has_solved(&attempt.puzzle);
    let title = row(S)
        .child(
            text(
                Type::Title,
                t!(locale, "puzzle-number", number = attempt.index + 1),
            )
            .unbroken()
            .grow(),
        )
        .child(is_solved.then(|| text(Type::Small, t!(locale, "puzzle-is-solved")).unbroken()));
    let book = library
        .books
        .get(&attempt.book)
        .map(|book| local(locale, &book.name));
    let details: Vec<_> = book
        .into_iter()
        .chain([words::rules(locale, game.rules())])
        .collect();
    let heading = column(0.0)
        .child(title)
        .child(text(Type::Small, details.join(" · ")));

    let color = game.color_of(attempt.solver);
    let task = t!(locale, "puzzle-task", who = words::color(locale, color));
    let task = row(S)
        .child(icons::stone(&panel.theme, color, 30.0))
        .child(text(Type::Heading, task).unbroken());
    let prompt = prompt(locale, attempt, game).after(coach.remark(locale));
    let parts = [
        heading,
        task,
        prompt.view().grow(),
        commands(locale, attempt, game),
    ];
    beside_board(board_slot(locale).preferred(), parts)
}

fn commands(locale: &Locale, attempt: &Attempt, game: &Game) -> View {
    let &Attempt { index, solver, .. } = attempt;
    let go_to = |index| attempt::open(&attempt.book, index);
    let moves = game.moves().len();
    let undo = command(locale, "undo", &["Z", "Ctrl+Z", "Backspace"]).enabled(moves > 0);
    let restart = command(locale, "restart", &["R"]).enabled(moves > 0);
    let hint = hint_button(locale, game.outcome().is_none() && game.actor() == solver);
    let previous = command(locale, "puzzle-before", &["B", "PgUp"]).enabled(index > 0);
    let next = command(locale, "puzzle-after", &["N", "PgDn"]);
    let next = if attempt.is_won(game) {
        next.primary()
    } else {
        next
    };
    let rows = [
        [
            undo.on(request(solver, GomokuAction::Undo, 2 - moves % 2)),
            restart.on(go_to(index)),
        ],
        [hint, link(locale, "back", &["Esc"], PUZZLES)],
        [
            previous.on(go_to(index.saturating_sub(1))),
            next.on(go_to(index + 1)),
        ],
    ];
    column(XS).children(rows.map(|buttons| equal_row(XS, buttons)))
}

fn prompt(locale: &Locale, attempt: &Attempt, game: &Game) -> Prompt {
    /// With better chances than this, a win may well be there, though the search has not seen its end.
    const PROMISING: f32 = 0.9;
    let told =
        |message: &str| Prompt::new(t!(locale, message), t!(locale, &format!("{message}-text")));
    let counted = |message: &str, stones: u32| {
        Prompt::new(
            t!(locale, message),
            t!(locale, "puzzle-stones", stones = stones),
        )
    };
    match attempt.scores.last() {
        _ if attempt.is_won(game) => told("puzzle-solved").into_result(),
        _ if game.outcome().is_some() => told("puzzle-slipped"),
        _ if game.actor() != attempt.solver => Prompt::new(t!(locale, "thinking"), String::new()),
        None => match attempt.puzzle.wins_in {
            Some(stones) => counted("puzzle-find", stones),
            None => told("puzzle-find"),
        },
        Some(score) => match score.wins_in() {
            Some(stones) => counted("puzzle-on-track", stones),
            None if score.chance() > PROMISING => told("puzzle-unclear"),
            None => told("puzzle-slipped"),
        },
    }
}
