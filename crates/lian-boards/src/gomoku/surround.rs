//! What surrounds the stones: the wood, the coordinates, the ghost stone and the cursor.

use bevy::prelude::*;
use lian_content::{Hue, Theme, art::CELL};

use super::{GomokuArt, GomokuDiagram, GomokuMark, WithGomoku, art, layers};
use crate::board::{
    BoardCursor, BoardGeometry, BoardSystems,
    draw::{Decor, HostPicture, Mark, Picture, cursor_brackets},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (draw_board, follow_cursor)
            .in_set(BoardSystems::Mirror)
            .in_set(WithGomoku),
    );
}

fn draw_board(
    boards: Query<
        (Entity, &GomokuDiagram, &BoardGeometry, &GomokuArt),
        Or<(Changed<BoardGeometry>, Changed<GomokuArt>)>,
    >,
    theme: Res<Theme>,
    mut decor: Decor,
) {
    for (entity, diagram, geometry, own_art) in &boards {
        let (size, middle) = (diagram.board.size(), geometry.middle());
        let grid = art::grid(
            size,
            CELL / geometry.cell_pixels.x,
            geometry.density,
            &theme,
        );
        let (wood, grid) = match &own_art.board {
            Some(own) => (
                HostPicture::over(own, art::slab(size)),
                Some(Mark::new(grid, middle)),
            ),
            None => ((art::wood(art::slab(size), &theme) + grid).into(), None),
        };
        decor.show(entity, layers::WOOD, [Mark::new(wood, middle)]);

        let (near, far) = (
            -art::LABEL_DISTANCE,
            f32::from(size.lines() - 1) + art::LABEL_DISTANCE,
        );
        let ink = theme.get(Hue::Lines);
        let label = |text: String, x: f32, y: f32| {
            Mark::new(Picture::Text(text, 31.0, ink), Vec2::new(x, y))
        };
        let lines = i32::from(size.lines());
        let labels = (0..lines).filter_map(|index| {
            let [start, end] =
                [0, lines - 1].map(|across| diagram.point(IVec2::new(index, across)));
            let [left, right] =
                [0, lines - 1].map(|across| diagram.point(IVec2::new(across, index)));
            let (column, row) = (art::line_name(start?, end?), art::line_name(left?, right?));
            let along = index as f32;
            Some([near, far].map(|edge| {
                [
                    label(column.clone(), along, edge),
                    label(row.clone(), edge, along),
                ]
            }))
        });
        let labels = labels.flatten().flatten();
        decor.show(entity, layers::GRID, labels.chain(grid));
    }
}

fn follow_cursor(
    boards: Query<
        (Entity, &GomokuDiagram, &BoardCursor, &GomokuArt),
        Or<(
            Changed<GomokuDiagram>,
            Changed<BoardCursor>,
            Changed<GomokuArt>,
            Changed<BoardGeometry>,
        )>,
    >,
    theme: Res<Theme>,
    mut decor: Decor,
) {
    for (entity, diagram, &cursor, own_art) in &boards {
        let size = diagram.board.size();
        let (mut ghost, mut brackets) = (None, None);
        if let Some(point) = cursor.coordinates().and_then(|cell| diagram.point(cell)) {
            let is_noted = diagram.marks.iter().any(|&(noted, _)| noted == point);
            let is_open = diagram.board.get(point).is_none()
                && diagram.zone.contains(point, size)
                && !is_noted;
            let is_candidate = diagram
                .marks
                .iter()
                .any(|(noted, note)| *noted == point && *note != GomokuMark::Forbidden);
            ghost = diagram
                .ghost
                .filter(|_| is_open)
                .map(|color| Mark::new(own_art.ghost(color, &theme), diagram.cell(point)));
            brackets = (is_candidate || matches!(cursor, BoardCursor::Keyboard(_))).then(|| {
                Mark::new(
                    cursor_brackets(Vec2::splat(CELL), lian_content::palette::INK),
                    diagram.cell(point),
                )
            });
        }
        decor.show(entity, layers::GHOST, ghost);
        decor.show(entity, layers::CURSOR, brackets);
    }
}
