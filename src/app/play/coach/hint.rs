//! What the strongest opponent would do in the player's place.

use std::time::Duration;

use bevy::prelude::*;
use lian_engine::{Computer, Engine, Level, Limits, Query};
use lian_gomoku::{Action, Game, Point};

use super::Coach;
use crate::{
    app::{
        platform::jobs::{Job, Jobs, spare_threads},
        play::gomoku::words,
        shell::{boards::set_on_board, prelude::*},
    },
    audio::{PlaySound, Sound},
    gomoku::{GomokuBoard, GomokuMark, MarkedOffers},
};

const THINKING_TIME: Duration = Duration::from_secs(1);
/// For seeing whether the game is lost.
const LOSS_NODES: u64 = 150_000;

pub(super) enum Hint {
    Coming {
        _job: Job,
    },
    Given(Action),
    /// Every move loses, and this one last.
    Hopeless(Point),
}

impl Hint {
    fn point(&self) -> Option<Point> {
        match *self {
            Self::Given(Action::Place(point) | Action::Offer(point) | Action::Pick(point))
            | Self::Hopeless(point) => Some(point),
            _ => None,
        }
    }

    pub(super) fn note(&self) -> Option<(Point, GomokuMark)> {
        Some((
            self.point()?,
            GomokuMark::Badge {
                text: "★".into(),
                is_chosen: true,
            },
        ))
    }

    pub(super) fn words(&self, locale: &Locale) -> String {
        match (self, self.point()) {
            (Self::Coming { .. }, _) => t!(locale, "hint-coming"),
            (&Self::Hopeless(point), _) => t!(locale, "hint-lost", point = words::point(point)),
            (_, Some(point)) => t!(locale, "hint-point", point = words::point(point)),
            (&Self::Given(Action::Declare(count)), _) => t!(locale, "hint-declare", count = count),
            (Self::Given(action), _) => variant(locale, "hint", action),
        }
    }
}

pub(crate) fn hint_button(locale: &Locale, is_enabled: bool) -> View {
    command(locale, "hint", &["H"])
        .enabled(is_enabled)
        .on(search)
}

fn search(board: Single<(&GomokuBoard, &MarkedOffers, &mut Coach)>, jobs: Jobs) {
    let (board, marked, mut coach) = board.into_inner();
    let game = marked.supposed_in(board.game());
    let job = jobs.start(move |worker| {
        let limits = worker.limits().with_time(THINKING_TIME);
        let hint = last_resort(&game, &limits).map(Hint::Hopeless).or_else(|| {
            let mut adviser = Computer::new(Level::MAX, 0).with_threads(spare_threads());
            adviser
                .decide(&game, game.actor(), &limits)
                .map(Hint::Given)
        });
        let give = set_on_board(|coach: &mut Coach, hint| coach.hint = hint);
        worker.send(give.then(send(PlaySound::new(Sound::Hint))), hint);
    });
    coach.hint = Some(Hint::Coming { _job: job });
}

/// The move that holds out longest, if the game is lost and there is nothing to decide but a move.
fn last_resort(game: &Game, limits: &Limits) -> Option<Point> {
    if game.is_in_opening()
        || game.draw_offer().is_some()
        || game.check(game.actor(), Action::Claim).is_ok()
    {
        return None;
    }
    let query = Query::new(game.position(), game.rules().rule);
    let analysis = Engine::default().search(&query, &limits.clone().with_nodes(LOSS_NODES));
    analysis.score().loses_in().and(analysis.best())
}
