//! What the strongest opponent would do in the player's place.

use std::time::Duration;

use bevy::prelude::*;
use lian_engine::{Computer, Level};
use lian_gomoku::{Action, Point};

use super::Coach;
use crate::{
    app::{
        platform::jobs::{Job, Jobs, spare_threads},
        play::gomoku::words,
        shell::{boards::set_on_board, prelude::*},
    },
    audio::{PlaySound, Sound},
    gomoku::{GomokuBoard, Note},
};

const THINKING_TIME: Duration = Duration::from_secs(1);

pub(super) enum Hint {
    Coming { _job: Job },
    Given(Action),
}

impl Hint {
    fn point(&self) -> Option<Point> {
        match *self {
            Self::Given(Action::Place(point) | Action::Offer(point) | Action::Pick(point)) => {
                Some(point)
            }
            _ => None,
        }
    }

    pub(super) fn note(&self) -> Option<(Point, Note)> {
        Some((
            self.point()?,
            Note::Rated {
                verdict: "★".into(),
                is_chosen: true,
            },
        ))
    }

    pub(super) fn words(&self, locale: &Locale) -> String {
        match (self, self.point()) {
            (Self::Coming { .. }, _) => t!(locale, "hint-coming"),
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

fn search(board: Single<(&GomokuBoard, &mut Coach)>, jobs: Jobs) {
    let (board, mut coach) = board.into_inner();
    let game = board.game().clone();
    let job = jobs.start(move |worker| {
        let mut adviser = Computer::new(Level::MAX, 0).with_threads(spare_threads());
        let action = adviser.decide(
            &game,
            game.actor(),
            &worker.limits().with_time(THINKING_TIME),
        );
        let give = set_on_board(|coach: &mut Coach, hint| coach.hint = hint);
        worker.send(
            give.then(send(PlaySound::new(Sound::Hint))),
            action.map(Hint::Given),
        );
    });
    coach.hint = Some(Hint::Coming { _job: job });
}
