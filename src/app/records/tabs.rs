//! The lower part of the replay view's panel: the comment, the review or the analysis.

use bevy::prelude::*;
use lian_gomoku::{Color, Opening, Rule};

use super::study::{self, Study};
use crate::{
    app::{
        coach::{self, Coach, Coaching, Review, Turn},
        screen::Screen,
        table,
    },
    board::BoardSystems,
    ui::{Type, View, space::*, t, widgets::*},
};

/// No game is longer, though a record may be.
const MOST_TURNS: usize = 420;

pub(super) fn plugin(app: &mut App) {
    let is_due = resource_exists_and_changed::<Study>.and_then(in_state(Screen::Replay));
    app.add_systems(Update, brief_coach.after(BoardSystems::Referee).before(Coaching).run_if(is_due));
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tab {
    Comment,
    Review,
    Analysis,
}

/// A review that has begun is kept, with its marks on the moves, when another tab is opened.
pub(super) fn open(world: &mut World, tab: Tab) {
    world.resource_mut::<Study>().tab = tab;
    coach::set_analysis(world, tab == Tab::Analysis);
    if let Some(board) = table::board(world).filter(|_| tab == Tab::Review) {
        world.entity_mut(board).insert_if_new(Review::default());
    }
}

fn brief_coach(world: &mut World) {
    let study = world.resource::<Study>().clone();
    let (position, rule) = (study.position(), study.rule());
    let last = study.record.move_at(study.node()).and_then(|made| made.point);
    let is_over = last.is_some_and(|last| position.board.five(last, rule).is_some());
    table::change(world, |coach: &mut Coach| coach.turn_to((!is_over).then_some((position, rule))));
    table::lend(world, |world, review: &mut Review| {
        let turn = |index: usize| {
            let (mut position, next) = (study.record.position(&study.line[..index]), study.line.get(index));
            let made = next.and_then(|&node| study.record.move_at(node));
            position.to_move = made.map_or(position.to_move, |made| made.color);
            // Under an opening rule the first stones may not be free, or may be meant to be even.
            let is_free = index >= 5 || study.record.rules().is_none_or(|rules| rules.opening == Opening::Free);
            Turn { position, played: made.and_then(|made| made.point).filter(|_| is_free) }
        };
        let mut turns: Vec<_> = (0..=study.line.len().min(MOST_TURNS)).map(turn).collect();
        if rule == Rule::Renju && turns.iter().nth_back(1).is_some_and(is_foul) {
            turns.pop();
        }
        review.cover(world, turns, rule);
        review.at = if study.tab == Tab::Review { study.at } else { usize::MAX };
    });
}

/// A game that ends with a foul has no position after it to judge.
fn is_foul(Turn { position, played }: &Turn) -> bool {
    position.to_move == Color::Black && played.is_some_and(|point| position.board.foul(point).is_some())
}

pub(super) fn view(world: &World, study: &Study) -> View {
    let tab = |label: &str, keys, tab| {
        let button = button_with([text(Type::Small, t!(world, label)).unbroken()]).quiet().chosen(study.tab == tab);
        snug(button.keys(keys).on(move |world| open(world, tab)))
            .with(|node| (node.min_height, node.padding, node.column_gap) = (px(28), px(2).all(), px(3)))
    };
    let tabs = [
        tab("comment", &["T"], Tab::Comment),
        tab("review", &["V"], Tab::Review),
        tab("analysis", &["L"], Tab::Analysis),
    ];
    let body = match study.tab {
        Tab::Comment => Some(comment(study)),
        Tab::Review => table::get::<Review>(world)
            .map(|review| review.view(world, |world, at| world.resource_mut::<Study>().go_to(at))),
        Tab::Analysis => {
            coach::lines_view(world).map(|lines| lines.child(text(Type::Small, t!(world, "analysis-text")).padding(S)))
        }
    };
    column(S)
        .grow()
        .child(row(0.0).children(tabs.map(|tab| tab.with(|node| node.flex_grow = 1.0))))
        .child(body.map(View::grow))
}

fn comment(study: &Study) -> View {
    let node = study.node();
    let field = field(&study.record.comment(node), 4, None, move |world, comment| {
        study::edit(world, |study| study.record_mut().set_comment(node, &comment));
    });
    field.keyed(format!("{} {node:?}", study.serial))
}
