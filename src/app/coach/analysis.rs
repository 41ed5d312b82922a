//! Live analysis: the best moves of the position on the board, as the search finds them.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use lian_engine::{Analysis, Engine, Query, Variation};
use lian_gomoku::{Color, Point};

use super::{Coach, expected, rated, score_words};
use crate::{
    app::{
        background::{self, Errand},
        gomoku::words,
        table,
    },
    gomoku::Note,
    ui::{Type, View, space::*, t, widgets::*},
};

const VARIATIONS: usize = 3;
/// A position is given up after this long, so that a window that is left open comes to rest.
const LONGEST: Duration = Duration::from_secs(30);
/// The first rounds of a search come faster than anyone can read.
const REPORT_GAP: Duration = Duration::from_millis(150);

#[derive(Default)]
pub(super) struct Live {
    work: Option<Errand>,
    variations: Vec<Variation>,
    /// The first move of the variation that is drawn, if the player has picked one.
    picked: Option<Point>,
}

impl Live {
    fn shown(&self) -> Option<&Variation> {
        self.variations.iter().find(|line| Some(line.moves[0]) == self.picked).or(self.variations.first())
    }

    pub(super) fn notes(&self, to_move: Color) -> impl Iterator<Item = (Point, Note)> {
        let firsts = self.variations.iter().map(|line| rated(line, Some(line) == self.shown()));
        firsts.chain(self.shown().into_iter().flat_map(move |line| expected(line, to_move)))
    }
}

pub(in crate::app) fn set_on(world: &mut World, is_on: bool) {
    table::change(world, |coach: &mut Coach| coach.live = is_on.then(Live::default));
}

pub(in crate::app) fn button(world: &World) -> View {
    let is_on = table::get::<Coach>(world).is_some_and(|coach| coach.live.is_some());
    command(world, "analysis", &["L"]).chosen(is_on).on(move |world| set_on(world, !is_on))
}

fn change(world: &mut World, change: impl FnOnce(&mut Live)) {
    table::change(world, |coach: &mut Coach| coach.live.as_mut().map(change).unwrap_or_default());
}

pub(super) fn keep_going(world: &mut World) {
    let Some(Coach { subject: Some((position, rule)), live: Some(Live { work: None, .. }), zone, .. }) =
        table::get(world)
    else {
        return;
    };
    let (mut query, size) = (Query::new(position.clone(), *rule).with_variations(VARIATIONS), position.board.size());
    if let Some(zone) = zone {
        query = query.among(size.points().filter(|&point| zone.contains(point, size)));
    }
    let work = background::errand(world, move |courier| {
        let show = |analysis: &Analysis| {
            let variations = analysis.variations.clone();
            courier.send(|world| change(world, |live| live.variations = variations));
        };
        let (mut engine, mut shown_at) = (Engine::default(), Instant::now());
        engine.set_threads(background::spare_threads());
        let last = engine.search_reporting(&query, &courier.limits().with_time(LONGEST), |analysis| {
            if shown_at.elapsed() >= REPORT_GAP {
                shown_at = Instant::now();
                show(analysis);
            }
        });
        show(&last);
    });
    change(world, |live| live.work = Some(work));
}

/// A button for each variation, which puts its line on the board.
pub(in crate::app) fn lines_view(world: &World) -> Option<View> {
    let coach = table::get::<Coach>(world)?;
    let live = coach.live.as_ref().filter(|_| coach.subject.is_some())?;
    let line = |variation: &Variation| {
        let first = variation.moves[0];
        let rest: Vec<_> = variation.moves.iter().skip(1).take(3).map(|&point| words::point(point)).collect();
        let face = [
            text(Type::Body, words::point(first)).width(32.0),
            text(Type::Small, score_words(world, variation.score)).width(72.0),
            text(Type::Small, rest.join(" ")).unbroken().clipped().grow(),
        ];
        let button = button_with(face).quiet().chosen(Some(variation) == live.shown());
        let button = button.on(move |world| change(world, |live| live.picked = Some(first)));
        button.with(|node| (node.min_height, node.padding) = (px(24), px(S).horizontal()))
    };
    let waiting = live.variations.is_empty().then(|| text(Type::Small, t!(world, "thinking")));
    Some(column(0.0).keyed("lines").child(waiting).children(live.variations.iter().map(line)))
}
