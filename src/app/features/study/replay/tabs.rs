//! The tabs in the lower part of the replay panel: the comment, the review and the analysis.

use bevy::prelude::*;
use lian_content::Theme;
use lian_gomoku::{Action, Color, Game, Opening};
use lian_ui::prelude::*;

use crate::{
    app::{
        features::study::{
            files::show::show_record,
            model::Field,
            settings::StudySettings,
            state::{Study, Tab},
        },
        platform::jobs::Jobs,
        play::{
            coach::{Coach, Coaching, Review, Turn},
            gomoku::words,
            messages::RetryMistakes,
        },
    },
    board::BoardSystems,
};

/// The most turns that are reviewed. No real game is longer, though a record may be.
const MOST_TURNS: usize = 420;

/// Every opening rule has finished once this many stones are placed and the colours are chosen.
const OPENING_STONES: usize = 5;

pub(crate) fn plugin(app: &mut App) {
    let work = (update_coach, update_review)
        .chain()
        .after(BoardSystems::Referee)
        .before(Coaching);
    let is_outdated =
        resource_exists_and_changed::<Study>.or_else(resource_changed::<StudySettings>);
    app.add_systems(
        Update,
        work.run_if(resource_exists::<Study>.and_then(is_outdated)),
    );
}

/// Gives the coach the current position and settings. A review that has started is kept, with its
/// marks on the moves, when another tab is opened.
fn update_coach(
    study: Res<Study>,
    settings: Res<StudySettings>,
    board: Single<(Entity, &mut Coach)>,
    mut commands: Commands,
) {
    let (board, mut coach) = board.into_inner();
    let (position, rule) = (study.position(), study.rule());
    let last = study
        .record
        .move_at(study.node())
        .and_then(|made| made.point);
    let is_over = last.is_some_and(|last| position.board.five(last, rule).is_some());
    coach.set_position((!is_over).then_some((position, rule)));
    coach.set_opening(opening_at(&study, study.at).as_ref());
    match study.is_in_room() {
        true => coach.configure_analysis(settings.analysis.clone(), study.left_out().to_vec()),
        false => coach.configure_analysis(default(), Vec::new()),
    }
    coach.set_analysis(study.tab == Tab::Analysis);
    if study.tab == Tab::Review {
        commands.entity(board).insert_if_new(Review::default());
    }
}

/// The recorded game after `nodes` nodes of the line. `Some` only during or just after an opening
/// procedure, and only if the record is judged by its own rule.
fn opening_at(study: &Study, nodes: usize) -> Option<Game> {
    let rules = study.record.rules().filter(|_| nodes <= OPENING_STONES)?;
    let applies = rules.opening != Opening::Free && rules.rule == study.rule();
    study
        .record
        .game(study.line.get(..nodes).filter(|_| applies)?)
}

fn update_review(study: Res<Study>, mut review: Single<&mut Review>, jobs: Jobs) {
    let choices = |game: &Game| {
        game.actions()
            .filter(|(_, action)| matches!(action, Action::Keep | Action::Swap))
            .count()
    };
    let openings: Vec<_> = (0..=OPENING_STONES)
        .map(|nodes| opening_at(&study, nodes))
        .collect();
    let over = openings
        .iter()
        .flatten()
        .find(|game| !game.is_in_opening() || !game.offers().is_empty());
    let turn = |index: usize| {
        let mut position = study.record.position(&study.line[..index]);
        let made = study
            .line
            .get(index)
            .and_then(|&node| study.record.move_at(node));
        position.to_move = made.map_or(position.to_move, |made| made.color);
        // An opening rule may restrict the first stones, or make a balanced position their aim.
        let opening = openings.get(index).cloned().flatten().map(|game| {
            let is_final = over.is_some_and(|over| choices(over) == choices(&game));
            (game, is_final)
        });
        let is_free = index >= OPENING_STONES
            || opening
                .as_ref()
                .is_some_and(|(game, _)| !game.offers().is_empty())
            || study
                .record
                .rules()
                .is_none_or(|rules| rules.opening == Opening::Free);
        Turn {
            position,
            played: made.and_then(|made| made.point).filter(|_| is_free),
            opening,
        }
    };
    let mut turns: Vec<_> = (0..=study.line.len().min(MOST_TURNS)).map(turn).collect();
    // If a game ends with a foul, the position after the foul is not judged.
    let is_foul = |turn: &Turn| {
        turn.played
            .is_some_and(|point| turn.position.foul(point, study.rule()).is_some())
    };
    if turns.iter().nth_back(1).is_some_and(is_foul) {
        turns.pop();
    }
    review.review_turns(&jobs, turns, study.rule(), study.level);
    review.at = if study.tab == Tab::Review {
        study.at
    } else {
        usize::MAX
    };
}

pub(crate) fn view(
    locale: &Locale,
    theme: &Theme,
    study: &Study,
    coach: &Coach,
    review: Option<&Review>,
) -> View {
    let body = match study.tab {
        Tab::Review => review.map(|review| review_view(locale, theme, review)),
        Tab::Analysis => {
            let about = text(Type::Small, t!(locale, "analysis-text")).padding(S);
            coach
                .lines_view(locale, None)
                .map(|lines| lines.child(about))
        }
        _ => Some(comment(locale, study, 4)),
    };
    column(S)
        .grow()
        .child(bar(
            locale,
            study,
            &[Tab::Comment, Tab::Review, Tab::Analysis],
        ))
        .child(body.map(View::grow))
}

/// The row of tab buttons. With more than three tabs there is no room to show their shortcuts.
pub(crate) fn bar(locale: &Locale, study: &Study, tabs: &[Tab]) -> View {
    let button = |&tab: &Tab| {
        let (label, keys): (_, &'static [_]) = match tab {
            Tab::Comment => ("comment", &["T"]),
            Tab::Review => ("review", &["V"]),
            Tab::Analysis => ("analysis", &["L"]),
            Tab::Explorer => ("explorer", &["O"]),
            Tab::Solver => ("solver", &["W"]),
        };
        let button = button_with([text(Type::Small, t!(locale, label)).unbroken()])
            .quiet()
            .chosen(study.tab == tab);
        let button = if tabs.len() > 3 {
            button.unshown_keys(keys)
        } else {
            button.keys(keys)
        };
        button
            .on(edit(move |study: &mut Study| study.tab = tab))
            .with(|node| {
                node.min_height = px(28);
                node.padding = px(2).all();
                node.column_gap = px(3);
                node.flex_grow = 1.0;
            })
    };
    row(0.0).children(tabs.iter().map(button))
}

pub(crate) fn comment(locale: &Locale, study: &Study, lines: u8) -> View {
    let node = study.node();
    let write = set(move |study: &mut Study, comment: String| {
        study.type_in(Field::Comment(node), &comment)
    });
    field(&study.record.comment(node), lines, None, write)
        .keyed(format!("{} {node:?}", study.text_field_key))
        .named(&t!(locale, "comment"))
}

/// The review, with buttons to retry each side's mistakes as puzzles.
pub(crate) fn review_view(locale: &Locale, theme: &Theme, review: &Review) -> View {
    let retry = |color| {
        let label = t!(locale, "retry-as", who = words::color(locale, color));
        let has_any = !review.mistakes(color).is_empty();
        tool(label)
            .enabled(has_any)
            .on(Callback::new(retry).with(color))
    };
    let review = review.view(locale, theme, set(|study: &mut Study, to| study.go_to(to)));
    review.child(tool_bar([Color::Black, Color::White].map(retry)))
}

fn retry(
    In(color): In<Color>,
    study: Res<Study>,
    review: Single<&Review>,
    mut retries: MessageWriter<RetryMistakes>,
) {
    retries.write(RetryMistakes {
        puzzles: review.mistakes(color).into(),
        back: Callback::new(show_record).with(study.clone()),
    });
}
