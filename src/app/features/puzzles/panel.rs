//! The panel beside a puzzle.

use bevy::prelude::*;
use lian_content::Library;
use lian_engine::{Goal, Puzzle};
use lian_gomoku::Game;

use super::{
    Progress,
    attempt::{self, PuzzleSource, RatingChanged},
};
use crate::app::{
    play::{
        exercise::{Attempt, show_solution},
        gomoku::{GamePanel, Prompt, words},
    },
    shell::{boards::with_panel, prelude::*},
};

pub(super) fn view(
    panel: GamePanel,
    board: Single<(&Attempt, &PuzzleSource, Option<&RatingChanged>)>,
    library: Res<Library>,
    progress: Res<Progress>,
) -> View {
    let (attempt, origin, rating_changed) = *board;
    let (locale, game, puzzle) = (&*panel.locale, panel.game(), &attempt.puzzle);
    let (title, source) = match origin {
        PuzzleSource::Book(book, index) => {
            let book = library
                .books
                .get(book)
                .map(|book| local(locale, &book.name));
            (t!(locale, "puzzle-number", number = index + 1), book)
        }
        PuzzleSource::Rated => (t!(locale, "rated-puzzle"), None),
        PuzzleSource::Daily(day) => (t!(locale, "daily-puzzle"), Some(day_words(locale, *day))),
        PuzzleSource::Mistakes(all, index, _) => (
            t!(
                locale,
                "mistake-number",
                number = index + 1,
                count = all.len()
            ),
            None,
        ),
    };
    let title = row(S)
        .child(text(Type::Title, title).unbroken().grow())
        .child(
            progress
                .has_solved(puzzle)
                .then(|| text(Type::Small, t!(locale, "puzzle-is-solved")).unbroken()),
        );
    let details = Vec::from_iter(
        source
            .into_iter()
            .chain([words::rules(locale, game.rules())]),
    );
    let heading = column(0.0)
        .child(title)
        .child(text(Type::Small, details.join(" · ")));

    let prompt = attempt
        .news(locale, game, [None, None])
        .unwrap_or_else(|| instructions(locale, puzzle));
    // The motifs are hidden until the puzzle is solved, because they would reveal the solution.
    let motifs = puzzle
        .motifs
        .iter()
        .filter(|_| attempt.is_solved())
        .map(|motif| variant(locale, "motif", motif));
    let own = if rating_changed.is_some() {
        progress.rating.with_change()
    } else {
        progress.rating.points.to_string()
    };
    let ratings = puzzle.rating.map(|rating| {
        t!(
            locale,
            "puzzle-ratings",
            puzzle = rating.to_string(),
            own = own
        )
    });
    let footnotes = column(0.0)
        .child(text(Type::Small, Vec::from_iter(motifs).join(" · ")))
        .child(ratings.map(|ratings| text(Type::Small, ratings)));
    let state = [
        heading,
        attempt.task(locale, &panel.theme),
        prompt.view().grow(),
        footnotes,
    ];
    let neighbours = [-1, 1].map(|steps| origin.neighbour(steps, &library, &progress));
    let commands = commands(locale, attempt, origin, neighbours, game);
    with_panel(
        *panel.canvas,
        board_slot(locale).preferred(),
        state,
        [commands],
    )
}

fn instructions(locale: &Locale, puzzle: &Puzzle) -> Prompt {
    let (headline, detail) = match (puzzle.goal, puzzle.wins_in) {
        (Goal::Win, Some(stones)) => ("puzzle-find", t!(locale, "puzzle-stones", stones = stones)),
        (Goal::Win, None) => ("puzzle-find", t!(locale, "puzzle-find-text")),
        (Goal::Defend, _) => ("puzzle-defend", t!(locale, "puzzle-defend-text")),
        _ => ("puzzle-move", t!(locale, "puzzle-move-text")),
    };
    Prompt::new(t!(locale, headline), detail)
}

fn commands(
    locale: &Locale,
    attempt: &Attempt,
    origin: &PuzzleSource,
    [before, after]: [Option<PuzzleSource>; 2],
    game: &Game,
) -> View {
    let step = |button: ButtonView, to: Option<PuzzleSource>| match to {
        Some(other) => button.on(other.open()),
        None => button.enabled(false).on(|| {}),
    };
    let restart = command(locale, "restart", &["R"]).enabled(!game.moves().is_empty());
    let next = command(locale, "puzzle-after", &["N", "PgDn"]);
    let next = if attempt.is_solved() {
        next.primary()
    } else {
        next
    };
    let rows = [
        [
            attempt.undo_button(locale, game),
            restart.on(attempt::restart),
        ],
        [
            attempt.hint_button(locale, game),
            command(locale, "show-solution", &["S"]).on(show_solution),
        ],
        [
            step(command(locale, "puzzle-before", &["B", "PgUp"]), before),
            step(next, after),
        ],
    ];
    let rows = rows.map(|buttons| equal_row(XS, buttons.map(snug)));
    let analyse = command(locale, "analyse", &["L"]).on(attempt::analyse);
    let back = command(locale, "back", &["Esc"]).on(origin.back());
    column(XS)
        .children(rows)
        .child(equal_row(XS, [analyse, back]))
}
