//! The lower part of the replay view's panel: the comment, the review or the analysis.

use bevy::prelude::*;
use lian_gomoku::{Action, Game, Opening};

use super::record::{self, Study, Tab};
use crate::{
    app::{
        platform::jobs::Jobs,
        play::coach::{Coach, Coaching, Review, Turn, foul},
    },
    board::BoardSystems,
    content::Theme,
    ui::prelude::*,
};

/// No game is longer, though a record may be.
const MOST_TURNS: usize = 420;

/// No opening rule asks anything once this many stones are down and the colours are chosen.
const OPENING_STONES: usize = 5;

pub(super) fn plugin(app: &mut App) {
    let work = (brief_coach, brief_review)
        .chain()
        .after(BoardSystems::Referee)
        .before(Coaching);
    app.add_systems(Update, work.run_if(resource_exists_and_changed::<Study>));
}

/// A review that has begun is kept, with its marks on the moves, when another tab is opened.
fn brief_coach(study: Res<Study>, board: Single<(Entity, &mut Coach)>, mut commands: Commands) {
    let (board, mut coach) = board.into_inner();
    let (position, rule) = (study.position(), study.rule());
    let last = study
        .record
        .move_at(study.node())
        .and_then(|made| made.point);
    let is_over = last.is_some_and(|last| position.board.five(last, rule).is_some());
    coach.turn_to((!is_over).then_some((position, rule)));
    coach.heed_opening(opening_at(&study, study.at).as_ref());
    coach.set_analysis(study.tab == Tab::Analysis);
    if study.tab == Tab::Review {
        commands.entity(board).insert_if_new(Review::default());
    }
}

/// The recorded game after `nodes` nodes of the line, if that is in or just after an opening under its own rule.
fn opening_at(study: &Study, nodes: usize) -> Option<Game> {
    let rules = study.record.rules().filter(|_| nodes <= OPENING_STONES)?;
    let applies = rules.opening != Opening::Free && rules.rule == study.rule();
    study
        .record
        .game(study.line.get(..nodes).filter(|_| applies)?)
}

fn brief_review(study: Res<Study>, mut review: Single<&mut Review>, jobs: Jobs) {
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
        // Under an opening rule the first stones may not be free, or may be meant to be even.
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
    // A game that ends with a foul has no position after it to judge.
    let is_foul = |turn: &Turn| {
        turn.played
            .is_some_and(|point| foul(&turn.position, study.rule(), point).is_some())
    };
    if turns.iter().nth_back(1).is_some_and(is_foul) {
        turns.pop();
    }
    review.cover(&jobs, turns, study.rule());
    review.at = if study.tab == Tab::Review {
        study.at
    } else {
        usize::MAX
    };
}

pub(super) fn view(
    locale: &Locale,
    theme: &Theme,
    study: &Study,
    coach: &Coach,
    review: Option<&Review>,
) -> View {
    let tab = |label: &str, keys, tab| {
        button_with([text(Type::Small, t!(locale, label)).unbroken()])
            .quiet()
            .chosen(study.tab == tab)
            .keys(keys)
            .on(edit(move |study: &mut Study| study.tab = tab))
            .with(|node| {
                node.min_height = px(28);
                node.padding = px(2).all();
                node.column_gap = px(3);
                node.flex_grow = 1.0;
            })
    };
    let tabs = [
        tab("comment", &["T"], Tab::Comment),
        tab("review", &["V"], Tab::Review),
        tab("analysis", &["L"], Tab::Analysis),
    ];
    let body = match study.tab {
        Tab::Comment => Some(comment(study).named(&t!(locale, "comment"))),
        Tab::Review => review.map(|review| review.view(locale, theme, set(Study::go_to))),
        Tab::Analysis => {
            let about = text(Type::Small, t!(locale, "analysis-text")).padding(S);
            coach.lines_view(locale).map(|lines| lines.child(about))
        }
    };
    column(S)
        .grow()
        .child(row(0.0).children(tabs))
        .child(body.map(View::grow))
}

fn comment(study: &Study) -> View {
    let node = study.node();
    let write = set(move |study: &mut Study, comment: String| {
        study.record_mut().set_comment(node, &comment)
    });
    field(
        &study.record.comment(node),
        4,
        None,
        write.then(record::keep),
    )
    .keyed(format!("{} {node:?}", study.serial))
}
