//! A small, plain picture of a board, of which the wall shows many.

use bevy::prelude::*;
use lian_content::{Hue, Theme, graphic::Graphic};
use lian_gomoku::{Board, Color, Point};
use lian_tiles::{Cell, Grid};

pub(super) fn stones(theme: &Theme, board: &Board, last: Option<Point>) -> Graphic {
    let lines = f32::from(board.size().lines());
    let (half, edge) = (lines / 2.0 + 0.2, (lines - 1.0) / 2.0);
    let [wood, ink, black, white, red] = theme.hex([
        Hue::WoodLight,
        Hue::Lines,
        Hue::Black,
        Hue::White,
        Hue::Vermilion,
    ]);
    let mut body = format!(
        r#"<rect x="-{half}" y="-{half}" width="{0}" height="{0}" rx=".4" fill="{wood}"/>"#,
        2.0 * half
    );
    let grid = String::from_iter((0..board.size().lines()).map(|line| {
        format!(
            "M{0} -{edge}V{edge}M-{edge} {0}H{edge}",
            f32::from(line) - edge
        )
    }));
    body += &format!(r#"<path d="{grid}" stroke="{ink}" stroke-width=".05"/>"#);
    for (point, color) in board.stones() {
        let (x, y) = (point.col() as f32 - edge, edge - point.row() as f32);
        let fill = if color == Color::Black {
            &black
        } else {
            &white
        };
        body += &format!(
            r#"<circle cx="{x}" cy="{y}" r=".45" fill="{fill}" stroke="{black}" stroke-width=".06"/>"#
        );
        if Some(point) == last {
            body += &format!(r#"<circle cx="{x}" cy="{y}" r=".2" fill="{red}"/>"#);
        }
    }
    Graphic::new(2.0 * half, 2.0 * half, body)
}

/// The two boards of a battle, one above the other, in a square.
pub(super) fn tiles(theme: &Theme, grids: &[Grid]) -> Graphic {
    let size = grids.first().map_or(Vec2::ONE, |grid| {
        IVec2::new(grid.width(), grid.height()).as_vec2()
    });
    let side = size.x.max(2.0 * size.y + 1.0);
    let [tile, wall, ground] = theme.hex([Hue::Jade, Hue::InkSoft, Hue::PaperDeep]);
    let mut body = String::new();
    for (grid, top) in grids.iter().zip([-size.y - 0.5, 0.5]) {
        for (pos, cell) in grid.cells() {
            let fill = match cell {
                Cell::Empty => &ground,
                Cell::Tile(_) => &tile,
                _ => &wall,
            };
            let (x, y) = (pos.col as f32 - size.x / 2.0, pos.row as f32 + top);
            body += &format!(
                r#"<rect x="{x}" y="{y}" width=".88" height=".88" rx=".2" fill="{fill}"/>"#
            );
        }
    }
    Graphic::new(side, side, body)
}
