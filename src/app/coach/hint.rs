//! What the strongest opponent would do in the player's place.

use std::time::Duration;

use bevy::prelude::*;
use lian_engine::{Computer, Level};
use lian_gomoku::{Action, Point};

use super::Coach;
use crate::{
    app::{
        background::{self, Errand},
        gomoku::words,
        table,
    },
    audio::{Play, Sound},
    gomoku::{GomokuBoard, Note},
    ui::{View, t, widgets::command},
};

const THINKING_TIME: Duration = Duration::from_secs(1);

pub(super) enum Hint {
    Coming { _work: Errand },
    Given(Action),
}

impl Hint {
    fn point(&self) -> Option<Point> {
        match *self {
            Self::Given(Action::Place(point) | Action::Offer(point) | Action::Pick(point)) => Some(point),
            _ => None,
        }
    }

    pub(super) fn note(&self) -> Option<(Point, Note)> {
        Some((self.point()?, Note::Rated { verdict: "★".into(), is_chosen: true }))
    }

    pub(super) fn words(&self, world: &World) -> String {
        match (self, self.point()) {
            (Self::Coming { .. }, _) => t!(world, "hint-coming"),
            (_, Some(point)) => t!(world, "hint-point", point = words::point(point)),
            (&Self::Given(Action::Declare(count)), _) => t!(world, "hint-declare", count = count),
            (Self::Given(action), _) => words::name(world, "hint", action),
        }
    }
}

pub(in crate::app) fn button(world: &World, is_enabled: bool) -> View {
    command(world, "hint", &["H"]).enabled(is_enabled).on(ask)
}

fn ask(world: &mut World) {
    let Some(game) = table::get::<GomokuBoard>(world).map(|board| board.game().clone()) else { return };
    let work = background::errand(world, move |courier| {
        let mut adviser = Computer::new(Level::MAX, 0).with_threads(background::spare_threads());
        let action = adviser.decide(&game, game.actor(), &courier.limits().with_time(THINKING_TIME));
        courier.send(move |world| {
            table::change(world, |coach: &mut Coach| coach.hint = action.map(Hint::Given));
            world.write_message(Play(Sound::Hint, 0));
        });
    });
    table::change(world, |coach: &mut Coach| coach.hint = Some(Hint::Coming { _work: work }));
}
