//! The line between matched tiles. The line grows along its path, stays for a moment, then shrinks
//! towards its end.

use std::time::Duration;

use bevy::prelude::*;
use lian_content::{art::CELL, palette};
use lian_runtime::Wake;

use super::{TileEvent, TileReport, WithTiles, art, cell, layers};
use crate::board::{
    BoardGeometry, BoardSystems, ReducedMotion,
    draw::{
        Decor, Mark, Picture,
        stage::{disc, halo},
    },
};

pub(super) const GROW_SECONDS: f32 = 0.1;
const HOLD_SECONDS: f32 = 0.14;
const SHRINK_SECONDS: f32 = 0.1;
const WIDTH: f32 = 9.0;
const GLOW_WIDTH: f32 = 24.0;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<super::TileBoard, PathLines>()
        .add_systems(
            Update,
            (start_lines, animate_lines)
                .chain()
                .in_set(BoardSystems::Mirror)
                .in_set(WithTiles),
        );
}

/// The lines on a board, each with the time when it started. A fast player has several at once.
#[derive(Component, Default)]
struct PathLines(Vec<(Vec<Vec2>, Duration)>);

/// The pictures that every line has.
pub(super) fn usual_pictures() -> [Picture; 2] {
    [halo(1.0, palette::GOLD), disc(1.0, palette::IVORY)]
}

fn start_lines(
    mut reports: MessageReader<TileReport>,
    mut boards: Query<(&mut PathLines, &BoardGeometry)>,
    time: Res<Time<Real>>,
) {
    for TileReport { board, event, .. } in reports.read() {
        if let (TileEvent::Matched(_, matched), Ok((mut lines, geometry))) =
            (event, boards.get_mut(*board))
        {
            let view = geometry.view;
            let points =
                matched.path.points().iter().map(|&pos| {
                    art::onto_ring(cell(pos), view.first.as_vec2(), view.cells.as_vec2())
                });
            lines.0.push((points.collect(), time.elapsed()));
        }
    }
}

fn animate_lines(
    mut boards: Query<(Entity, &mut PathLines, &BoardGeometry)>,
    (time, reduced): (Res<Time<Real>>, Res<ReducedMotion>),
    mut wake: ResMut<Wake>,
    mut decor: Decor,
) {
    for (board, mut lines, geometry) in boards
        .iter_mut()
        .filter(|(_, lines, _)| !lines.0.is_empty())
    {
        let (mut marks, mut glows) = (Vec::new(), Vec::new());
        lines.0.retain(|(points, started)| {
            let age = (time.elapsed() - *started).as_secs_f32();
            let head = EaseFunction::QuadraticOut.sample_clamped(age / GROW_SECONDS);
            let tail = EaseFunction::QuadraticIn
                .sample_clamped((age - GROW_SECONDS - HOLD_SECONDS) / SHRINK_SECONDS);
            let shown = if reduced.0 {
                stretch(points, tail.floor(), 1.0)
            } else {
                stretch(points, tail, head)
            };
            let ends = shown
                .first()
                .map(|leg| leg.0)
                .into_iter()
                .chain(shown.last().map(|leg| leg.1));
            glows.extend(ends.map(|end| Mark::new(halo(55.0, palette::GOLD), end)));
            for (from, to) in shown {
                let size = (to - from).abs() * geometry.cell_pixels / geometry.cell_pixels.x * CELL;
                let bar = |width, color| {
                    Mark::new(
                        Picture::Bar(size.max(Vec2::splat(width)), color),
                        from.midpoint(to),
                    )
                };
                glows.push(bar(GLOW_WIDTH, palette::GOLD.with_alpha(0.55)));
                glows.push(Mark::new(halo(GLOW_WIDTH, palette::GOLD), to));
                marks.extend([
                    bar(WIDTH, palette::IVORY),
                    Mark::new(disc(WIDTH / 2.0, palette::IVORY), to),
                ]);
            }
            tail < 1.0
        });
        decor.show(board, layers::PATH_GLOW, glows);
        decor.show(board, layers::PATH, marks);
        wake.now();
    }
}

/// The straight segments of a path between two fractions of its length.
fn stretch(points: &[Vec2], from: f32, to: f32) -> Vec<(Vec2, Vec2)> {
    let legs = || {
        points
            .windows(2)
            .map(|leg| (leg[0], leg[1], leg[0].distance(leg[1])))
    };
    let total: f32 = legs().map(|(.., length)| length).sum();
    let mut passed = 0.0;
    let piece = |(start, end, length): (Vec2, Vec2, f32)| {
        let [near, far] =
            [from, to].map(|fraction| ((fraction * total - passed) / length).clamp(0.0, 1.0));
        passed += length;
        (near < far).then(|| (start.lerp(end, near), start.lerp(end, far)))
    };
    legs().filter_map(piece).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_growing_line_follows_its_corners() {
        let path = [(0.0, 0.0), (0.0, -1.0), (2.0, -1.0), (2.0, 0.0)].map(Vec2::from);
        assert_eq!(
            stretch(&path, 0.0, 0.5),
            [(path[0], path[1]), (path[1], Vec2::new(1.0, -1.0))]
        );
        assert_eq!(stretch(&path, 0.75, 1.0), [(path[2], path[3])]);
        assert_eq!(stretch(&path, 1.0, 1.0), []);
    }
}
