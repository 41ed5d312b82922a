//! The lower part of the replay view's panel: the comment, the review or the analysis.

use bevy::prelude::*;
use lian_gomoku::{Color, Opening, Rule};

use super::record::{self, Study, Tab};
use crate::{
    app::{
        platform::jobs::Jobs,
        play::coach::{Coach, Coaching, Review, Turn},
    },
    board::BoardSystems,
    content::Theme,
    ui::prelude::*,
};

/// No game is longer, though a record may be.
const MOST_TURNS: usize = 420;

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
    coach.set_analysis(study.tab == Tab::Analysis);
    if study.tab == Tab::Review {
        commands.entity(board).insert_if_new(Review::default());
    }
}

fn brief_review(study: Res<Study>, mut review: Single<&mut Review>, jobs: Jobs) {
    let turn = |index: usize| {
        let mut position = study.record.position(&study.line[..index]);
        let made = study
            .line
            .get(index)
            .and_then(|&node| study.record.move_at(node));
        position.to_move = made.map_or(position.to_move, |made| made.color);
        // Under an opening rule the first stones may not be free, or may be meant to be even.
        let is_free = index >= 5
            || study
                .record
                .rules()
                .is_none_or(|rules| rules.opening == Opening::Free);
        Turn {
            position,
            played: made.and_then(|made| made.point).filter(|_| is_free),
        }
    };
    let mut turns: Vec<_> = (0..=study.line.len().min(MOST_TURNS)).map(turn).collect();
    if study.rule() == Rule::Renju && turns.iter().nth_back(1).is_some_and(is_foul) {
        turns.pop();
    }
    review.cover(&jobs, turns, study.rule());
    review.at = if study.tab == Tab::Review {
        study.at
    } else {
        usize::MAX
    };
}

/// A game that ends with a foul has no position after it to judge.
fn is_foul(Turn { position, played }: &Turn) -> bool {
    position.to_move == Color::Black
        && played.is_some_and(|point| position.board.foul(point).is_some())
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
