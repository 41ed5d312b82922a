//! Sparks and points where tiles match, and crosses where they do not.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    TileBoard, TileEvent, TileReport, WithTiles, art, cell, layers, path_line::GROW_SECONDS,
};
use crate::{
    board::{
        BoardSystems, Theme,
        draw::{Gesture, Layer, Motion, Picture, Placement},
    },
    palette,
};

const SPARKS: u8 = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        spawn_effects.in_set(BoardSystems::Mirror).in_set(WithTiles),
    );
}

fn spawn_effects(
    mut reports: MessageReader<TileReport>,
    boards: Query<(), With<TileBoard>>,
    theme: Res<Theme>,
    mut commands: Commands,
) {
    for TileReport { board, event } in reports
        .read()
        .filter(|report| boards.contains(report.board))
    {
        let mut spawn = |picture: Picture, at: Vec2, layer: Layer, motion: Motion| {
            commands.spawn((picture, Placement { at, layer }, motion, ChildOf(*board)));
        };
        match *event {
            TileEvent::Matched((a, b), ref matched) => {
                let spark = art::spark(&theme);
                for (at, index) in [a, b]
                    .into_iter()
                    .flat_map(|pos| (0..SPARKS).map(move |index| (cell(pos), index)))
                {
                    let way =
                        Vec2::from_angle(TAU * f32::from(index) / f32::from(SPARKS) + at.x + at.y);
                    spawn(
                        spark.clone().into(),
                        at,
                        layers::SPARKS,
                        Gesture::Drift(way * 0.75).after(GROW_SECONDS * 1.5),
                    );
                }
                let points = Picture::Text(format!("+{}", matched.points), 36.0, palette::IVORY);
                spawn(
                    points,
                    cell(b),
                    layers::SPARKS,
                    Gesture::Drift(Vec2::NEG_Y * 0.25).after(GROW_SECONDS * 3.5),
                );
            }
            TileEvent::Missed((a, b), _) => {
                for pos in [a, b] {
                    spawn(
                        art::cross(&theme).into(),
                        cell(pos),
                        layers::CROSSES,
                        Gesture::Drift(Vec2::ZERO).now(),
                    );
                }
            }
            _ => {}
        }
    }
}
