//! Live analysis: the best moves of the position on the board, as the search finds them.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use lian_engine::{Analysis, Engine, Query, Variation};
use lian_gomoku::{Action, Color, Point, Step};

use super::{Coach, expected, hint::Hint, opening, rated, score_words};
use crate::{
    app::{
        platform::jobs::{Job, Jobs, spare_threads},
        play::gomoku::words,
        shell::{boards::set_on_board, prelude::*},
    },
    gomoku::Note,
};

const VARIATIONS: usize = 3;
/// A position is given up after this long, so that a window that is left open comes to rest.
const LONGEST: Duration = Duration::from_secs(30);
/// The first rounds of a search come faster than anyone can read.
const REPORT_GAP: Duration = Duration::from_millis(150);

#[derive(Default)]
pub(super) struct Live {
    job: Option<Job>,
    variations: Vec<Variation>,
    /// The first move of the variation that is drawn, if the player has picked one.
    picked: Option<Point>,
    /// The best colour or number, where an opening rule asks for one.
    choice: Option<Action>,
}

impl Live {
    fn shown(&self) -> Option<&Variation> {
        self.variations
            .iter()
            .find(|line| Some(line.moves[0]) == self.picked)
            .or(self.variations.first())
    }

    pub(super) fn choice_words(&self, locale: &Locale) -> Option<String> {
        self.choice.map(|choice| Hint::Given(choice).words(locale))
    }

    pub(super) fn notes(&self, to_move: Color) -> impl Iterator<Item = (Point, Note)> {
        let firsts = self
            .variations
            .iter()
            .map(|line| rated(line, Some(line) == self.shown()));
        firsts.chain(
            self.shown()
                .into_iter()
                .flat_map(move |line| expected(line, to_move)),
        )
    }
}

pub(super) fn keep_going(mut coach: Single<&mut Coach>, jobs: Jobs) {
    let Coach {
        subject: Some((position, rule)),
        live: Some(Live { job: None, .. }),
        opening,
        ..
    } = &**coach
    else {
        return;
    };
    let mut query = Query::new(position.clone(), *rule).with_variations(VARIATIONS);
    let (game, is_picking) = (opening.clone(), coach.is_picking());
    let job = jobs.start(move |worker| {
        let mut engine = Engine::default();
        engine.set_threads(spare_threads());
        if let Some(game) = &game {
            let advise = set_on_board(|coach: &mut Coach, choice| {
                coach.live.get_or_insert_default().choice = choice
            });
            worker.send(advise, opening::best_choice(game, &worker.limits()));
            query = opening::narrow(query, game, &mut engine, &worker.limits());
        }
        let update = set_on_board(|coach: &mut Coach, lines| {
            coach.live.get_or_insert_default().variations = lines
        });
        let show = |analysis: &Analysis| {
            let mut lines = analysis.variations.clone();
            // White picks, and wants Black's worst.
            if is_picking {
                lines.reverse();
            }
            worker.send(update.clone(), lines);
        };
        let mut shown_at = Instant::now();
        let last =
            engine.search_reporting(&query, &worker.limits().with_time(LONGEST), |analysis| {
                if shown_at.elapsed() >= REPORT_GAP {
                    shown_at = Instant::now();
                    show(analysis);
                }
            });
        show(&last);
    });
    coach.live.get_or_insert_default().job = Some(job);
}

impl Coach {
    fn is_picking(&self) -> bool {
        self.opening
            .as_ref()
            .is_some_and(|game| game.step() == Step::Pick)
    }

    pub(crate) fn set_analysis(&mut self, is_on: bool) {
        if self.live.is_some() != is_on {
            self.live = is_on.then(Live::default);
        }
    }

    pub(crate) fn analysis_button(&self, locale: &Locale) -> View {
        let is_on = self.live.is_some();
        command(locale, "analysis", &["L"])
            .chosen(is_on)
            .on(set_on_board(Self::set_analysis).with(!is_on))
    }

    /// A button for each variation, which puts its line on the board.
    pub(crate) fn lines_view(&self, locale: &Locale) -> Option<View> {
        let live = self.live.as_ref().filter(|_| self.subject.is_some())?;
        let pick = set_on_board(|coach: &mut Self, first| {
            coach.live.get_or_insert_default().picked = Some(first)
        });
        let line = |variation: &Variation| {
            let first = variation.moves[0];
            let rest: Vec<_> = variation
                .moves
                .iter()
                .skip(1)
                .take(3)
                .map(|&point| words::point(point))
                .collect();
            let face = [
                text(Type::Body, words::point(first)).width(32.0),
                text(Type::Small, score_words(locale, variation.score)).width(72.0),
                text(Type::Small, rest.join(" "))
                    .unbroken()
                    .clipped()
                    .grow(),
            ];
            let button = button_with(face)
                .quiet()
                .chosen(Some(variation) == live.shown())
                .on(pick.with(first));
            button.with(|node| (node.min_height, node.padding) = (px(24), px(S).horizontal()))
        };
        let waiting = live
            .variations
            .is_empty()
            .then(|| text(Type::Small, t!(locale, "thinking")));
        let advice = match live.variations.first() {
            Some(worst) if self.is_picking() => Some(opening::pick_words(locale, worst)),
            _ => live.choice_words(locale),
        };
        Some(
            column(0.0)
                .keyed("lines")
                .child(waiting)
                .child(advice.map(|advice| text(Type::Small, advice)))
                .children(live.variations.iter().take(VARIATIONS).map(line)),
        )
    }
}
