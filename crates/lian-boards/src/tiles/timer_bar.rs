//! The timer bar above the tray. The bar moves once a second, so that the window can sleep in
//! between.

use std::time::Duration;

use bevy::prelude::*;
use lian_content::{
    Hue, Theme,
    art::{CELL, dot},
    palette,
};
use lian_tiles::Game;

use super::{TileBoard, WithTiles, art, layers, surround::tray_size};
use crate::board::{
    BoardGeometry, BoardSystems, clock_face,
    draw::{Decor, Gesture, Mark, Picture},
    whole_seconds,
};

/// How many of the last seconds get extra warnings: a tick, a glowing rim and pulsing digits.
pub(crate) const LAST_SECONDS: u64 = 10;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<TileBoard, Shown>()
        .add_systems(
            Update,
            draw_timer_bar
                .in_set(BoardSystems::Mirror)
                .in_set(WithTiles),
        );
}

/// What a board's bar was last drawn for: the seconds left, the seconds left of a clock stop, and
/// the time limit.
#[derive(Component, Default, PartialEq)]
struct Shown(Option<(u64, Option<u64>, Duration)>);

/// The height of the bar, in rows. Grows with the board, so that the bar is about the same size on
/// the screen for any board.
pub(super) fn room(cells: IVec2) -> f32 {
    (cells.y as f32).max(cells.x as f32 * 0.7).max(9.0) * 0.07
}

fn draw_timer_bar(
    mut boards: Query<(Entity, &TileBoard, Ref<BoardGeometry>, &mut Shown)>,
    theme: Res<Theme>,
    mut decor: Decor,
) {
    for (entity, board, geometry, mut shown) in &mut boards {
        let times = board.game.time_left().zip(board.game.time_limit());
        let stop = board.game.stop_left().map(whole_seconds);
        if !shown.set_if_neq(Shown(
            times.map(|(left, limit)| (whole_seconds(left), stop, limit)),
        )) && !geometry.is_changed()
        {
            continue;
        }
        let Some((left, limit)) = times else {
            for layer in [layers::GAUGE, layers::TIME_LEFT, layers::FROST] {
                decor.show(entity, layer, []);
            }
            continue;
        };
        let (room, tray) = (
            room(geometry.cells) / geometry.view.zoom,
            tray_size(&geometry),
        );
        let unit = room * CELL;
        let plate = Vec2::new(tray.x.max(unit * 6.0), unit * 0.76);
        let top = geometry.view.first.y as f32 - 0.5 - art::RIM;
        let at = |x: f32| Vec2::new(geometry.middle().x + x / CELL, top - room * 0.6);
        let (color, warning) = if board.is_low_on_time() {
            (theme.get(Hue::Vermilion), "! ")
        } else {
            (theme.get(Hue::Jade), "")
        };
        let digits = Picture::Text(format!("{warning}{}", clock_face(left)), unit * 0.52, color);
        let room_for_digits = unit * (0.95 + 0.3 * clock_face(limit).len() as f32);

        let (start, end, thickness) = (
            (plate.y - plate.x) / 2.0,
            plate.x / 2.0 - room_for_digits,
            unit * 0.28,
        );
        let length = (end - start) * whole_seconds(left) as f32 / limit.as_secs_f32();
        let digits = Mark::new(digits, at(end + room_for_digits * 0.5));
        let mut fill = vec![
            match whole_seconds(left) <= LAST_SECONDS && board.is_low_on_time() {
                true => digits.entering(Gesture::Pop.now()),
                false => digits,
            },
        ];
        if length > 0.0 {
            fill.push(Mark::new(
                Picture::Bar(Vec2::new(length, thickness), color),
                at(start + length / 2.0),
            ));
            fill.extend(
                [start, start + length].map(|end| Mark::new(dot(thickness / 2.0, color), at(end))),
            );
        }
        // Frost covers the track while the clock is stopped, and shrinks as the stop runs out.
        let frost = stop.map(|seconds| {
            let length = (end - start) * (seconds as f32 / Game::CLOCK_STOP.as_secs_f32()).min(1.0);
            let bar = Picture::Bar(Vec2::new(length + thickness, thickness * 1.5), palette::ICE);
            Mark::new(bar, at(start + length / 2.0))
        });
        decor.show(entity, layers::FROST, frost);
        decor.show(
            entity,
            layers::GAUGE,
            [Mark::new(
                art::timer_plate(plate, [start, end], thickness, &theme),
                at(0.0),
            )],
        );
        decor.show(entity, layers::TIME_LEFT, fill);
    }
}
