//! One step of a lesson: its board and its panel.

use bevy::prelude::*;
use lian_content::{Library, Task};
use lian_engine::Level;
use lian_gomoku::{Game, Rule};

use super::{COURSE, LESSON, Progress};
use crate::{
    app::{
        play::{
            computer::{Opponent, OpponentKind, SeatedOpponent},
            exercise::Attempt,
            gomoku::{GamePanel, Prompt, book::Judgement, words},
            settings::PlaySettings,
        },
        shell::{boards::with_panel, language::sentences, prelude::*},
    },
    board::BoardSystems,
    gomoku::GomokuBoard,
};

/// An opponent of this level knows the opening book, by which the player's choices are judged.
const OPPONENT_LEVEL: u8 = 7;

pub(super) fn plugin(app: &mut App) {
    app.add_screen(LESSON, view).add_systems(
        Update,
        (record_progress, judge_opening)
            .after(BoardSystems::Referee)
            .in_set(WithBoard::Gomoku),
    );
}

/// The lesson's file stem, and the index of the step.
#[derive(Component)]
struct Step((String, usize));

/// What the book makes of the player's choices, once the opening of a step is over.
#[derive(Component)]
struct Judged(Judgement);

pub(super) fn open(stem: &str, step: usize) -> Callback {
    Callback::new(begin).with((stem.to_owned(), step))
}

/// Opens a step, or goes back to the list of lessons if there is no such step.
pub(super) fn begin(
    In(step): In<(String, usize)>,
    library: Res<Library>,
    locale: Res<Locale>,
    settings: Res<PlaySettings>,
    mut commands: Commands,
) {
    match library
        .lessons
        .get(&step.0)
        .and_then(|lesson| Some(&lesson.steps.get(step.1)?.task))
    {
        Some(Task::Solve(puzzle)) => {
            _ = commands.open_board(
                LESSON,
                (Attempt::bundle(*puzzle.clone(), true, &locale), Step(step)),
            )
        }
        Some(&Task::Open(rules, seat)) => {
            let kind = OpponentKind::Level(Level::try_from(OPPONENT_LEVEL).unwrap_or_default());
            let opponent = Opponent {
                kind,
                seat: !seat,
                is_practice: true,
                is_serious: false,
            };
            let computer = SeatedOpponent::bundle(opponent, &locale, &settings);
            commands.open_board(
                LESSON,
                (GomokuBoard::new(Game::new(rules)), computer, Step(step)),
            );
        }
        None => commands.set_state_if_neq(COURSE),
    }
}

fn is_done(game: &Game, attempt: Option<&Attempt>) -> bool {
    attempt.map_or(!game.is_in_opening(), Attempt::is_solved)
}

fn record_progress(
    board: Single<
        (&Step, &GomokuBoard, Option<&Attempt>),
        Or<(Changed<GomokuBoard>, Changed<Attempt>)>,
    >,
    mut progress: ResMut<Progress>,
) {
    let (Step(step), board, attempt) = *board;
    if is_done(board.game(), attempt) && !progress.done.contains(step) {
        progress.done.insert(step.clone());
    }
}

fn judge_opening(
    board: Single<(Entity, &GomokuBoard, &SeatedOpponent), (With<Step>, Without<Judged>)>,
    mut commands: Commands,
) {
    let (entity, board, computer) = *board;
    if !board.game().is_in_opening() {
        commands
            .entity(entity)
            .insert(Judged(Judgement::of(board.game(), !computer.opponent.seat)));
    }
}

fn view(
    panel: GamePanel,
    board: Single<(
        &Step,
        Option<&Attempt>,
        Option<&SeatedOpponent>,
        Option<&Judged>,
    )>,
    library: Res<Library>,
) -> View {
    let (Step((stem, index)), attempt, computer, judged) = *board;
    let (locale, game) = (&*panel.locale, panel.game());
    let back = link(locale, "back", &["Esc"], COURSE);
    // The step may be gone, if a mod has changed since the step was opened.
    let Some((lesson, step)) = library
        .lessons
        .get(stem)
        .and_then(|lesson| Some((lesson, lesson.steps.get(*index)?)))
    else {
        return with_panel(*panel.canvas, board_slot(locale), [], [back]);
    };
    let (count, is_done) = (lesson.steps.len(), is_done(game, attempt));
    let heading = column(XS).children([
        row(S).children([
            text(Type::Heading, local(locale, &lesson.name)).grow(),
            text(Type::Small, format!("{} / {count}", index + 1)).unbroken(),
        ]),
        gauge(
            (index + usize::from(is_done)) as f32 / count as f32,
            lian_content::Hue::Jade,
        ),
    ]);
    let [praise, correction] =
        [&step.done, &step.wrong].map(|words| words.as_ref().map(|words| local(locale, words)));
    let feedback = match (attempt, computer) {
        (Some(attempt), _) => attempt.news(locale, game, [praise, correction]),
        _ if is_done => {
            let name = words::pattern(locale, game.moves(), game.rules().size)
                .filter(|_| game.rules().rule == Rule::Renju);
            let parts = [
                name.map(|name| t!(locale, "book-pattern", name = name)),
                judged.map(|it| it.0.words(locale)),
                praise,
            ];
            Some(
                Prompt::new(
                    t!(locale, "opening-done"),
                    sentences(parts.into_iter().flatten()),
                )
                .into_result(),
            )
        }
        (None, computer) => computer.map(|computer| computer.prompt(&panel, None)),
    };
    let instructions = text(Type::Body, local(locale, &step.text));

    let (label, next) = match library
        .lessons
        .iter()
        .skip_while(|(other, _)| other != stem)
        .nth(1)
    {
        _ if index + 1 < count => ("next", open(stem, index + 1)),
        Some((next, _)) => ("next-lesson", open(next, 0)),
        None => ("lesson-finish", COURSE.open()),
    };
    let next_button = command(locale, label, &["N", "PgDn"]);
    let next = snug(
        if is_done {
            next_button.primary()
        } else {
            next_button
        }
        .on(next),
    );
    let help_buttons = match attempt {
        Some(attempt) => vec![
            attempt.undo_button(locale, game),
            attempt.hint_button(locale, game),
        ],
        None => vec![command(locale, "try-again", &["R"]).on(open(stem, *index))],
    };
    let task = attempt.map(|attempt| attempt.task(locale, &panel.theme));
    let parts = [
        heading,
        column(M)
            .scrolling()
            .filling(120.0)
            .child(instructions)
            .child(task)
            .child(feedback.map(|feedback| feedback.view().current(true))),
    ];
    let commands = button_grid([help_buttons, vec![back, next]]);
    with_panel(
        *panel.canvas,
        board_slot(locale).preferred(),
        parts,
        [commands],
    )
}
