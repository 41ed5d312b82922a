//! What the strongest opponent would do in the player's place.

use std::time::Duration;

use bevy::prelude::*;
use lian_engine::{Computer, Engine, Level, Limits, Query};
use lian_gomoku::{Action, Game, Point};

use super::state::{Coach, Hint};
use crate::{
    app::{
        platform::jobs::{Jobs, spare_threads},
        shell::{boards::set_on_board, prelude::*},
    },
    audio::{PlaySound, Sound},
    gomoku::{GomokuBoard, MarkedOffers},
};

const THINKING_TIME: Duration = Duration::from_secs(1);
/// The node limit of the search that checks whether the game is lost.
const LOSS_NODES: u64 = 150_000;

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
        let hint = longest_defence(&game, &limits)
            .map(Hint::Hopeless)
            .or_else(|| {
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

/// The move that delays defeat longest, if the game is lost and the only decision left is where to
/// move.
fn longest_defence(game: &Game, limits: &Limits) -> Option<Point> {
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
