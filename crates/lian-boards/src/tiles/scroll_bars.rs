//! Shows on the tray's rim which part of a zoomed board is in view, and pans a hint into view.

use bevy::prelude::*;
use lian_content::{art::CELL, palette};

use super::{TileEvent, TileReport, art, cell, layers};
use crate::board::{
    BoardGeometry, BoardSystems, BoardZoom,
    draw::{Decor, Mark, Picture},
};

const THICKNESS: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    let systems = (
        reveal_hints.in_set(BoardSystems::Measure),
        draw.in_set(BoardSystems::Mirror),
    );
    app.add_systems(Update, systems.run_if(any_with_component::<BoardZoom>));
}

fn reveal_hints(
    mut reports: MessageReader<TileReport>,
    mut boards: Query<(&mut BoardZoom, &BoardGeometry)>,
) {
    for report in reports.read() {
        if let TileEvent::Hinted((a, b), _) = report.event
            && let Ok((mut zoom, geometry)) = boards.get_mut(report.board)
        {
            zoom.reveal([a, b].map(|pos| cell(pos).as_ivec2()), geometry.view);
        }
    }
}

fn draw(
    boards: Query<(Entity, &BoardGeometry), (With<BoardZoom>, Changed<BoardGeometry>)>,
    mut decor: Decor,
) {
    for (board, geometry) in &boards {
        let [all, first, shown] =
            [geometry.cells, geometry.view.first, geometry.view.cells].map(|it| it.as_vec2());
        let (share, rim) = (shown / all, first + shown - 0.5 + art::RIM * 0.8);
        let thumb = first - 0.5 + (first + shown / 2.0) * share;
        let size = shown * share * geometry.cell_pixels / geometry.cell_pixels.x * CELL;
        let bars = [
            (share.x, size.with_y(THICKNESS), thumb.with_y(rim.y)),
            (share.y, size.with_x(THICKNESS), thumb.with_x(rim.x)),
        ];
        let needed = bars.into_iter().filter(|&(share, ..)| share < 1.0);
        let marks = needed.map(|(_, size, at)| Mark::new(Picture::Bar(size, palette::GOLD), at));
        decor.show(board, layers::SCROLL_BARS, marks);
    }
}
