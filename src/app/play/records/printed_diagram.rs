//! A numbered diagram in black and white, as printed in books.

use std::{fmt::Write as _, path::Path};

use lian_text::{Phrase, phrase};

use bevy::math::{IVec2, Vec2};
use lian_content::{
    art::{CELL, gomoku as art, gomoku::line_name, marks},
    artwork, extension,
    writing::{remove_unfinished, write_bytes},
};
use lian_gomoku::{
    Board, Color, Move, Point, Position, Symmetry,
    record::{Mark, NodeId, Record},
};

use crate::gomoku::GomokuMark;

/// The margin around the outer lines, in cells.
const MARGIN: f32 = 1.15;
/// The pixels from one line to the next. At 300 pixels to the inch, a board is 9 cm wide.
const PITCH: f32 = 64.0;

pub(crate) struct PrintedDiagram {
    board: Board,
    moves: Vec<Move>,
    orientation: Symmetry,
    marks: Vec<(Point, Mark)>,
}

impl PrintedDiagram {
    /// The position at the end of `line`.
    pub(crate) fn new(record: &Record, line: &[NodeId], orientation: Symmetry) -> Self {
        let moves = Vec::from_iter(line.iter().filter_map(|&node| record.move_at(node)));
        let mut marks = record.marks(line.last().copied().unwrap_or(NodeId::ROOT));
        // A label on the last move is that move's name as a variation. The diagram shows the move's
        // number instead.
        let last = moves.last().and_then(|made| made.point);
        marks.retain(|(point, mark)| Some(*point) != last || !matches!(mark, Mark::Label(_)));
        Self {
            board: record.position(line).board,
            moves,
            orientation,
            marks,
        }
    }

    /// A position, and then the moves of `line` with their numbers.
    pub(crate) fn of_position(position: &Position, line: &[Point]) -> Self {
        let (mut board, mut color, mut moves) =
            (position.board.clone(), position.to_move, Vec::new());
        for &point in line {
            moves.extend(board.place(point, color).ok().map(|_| Move {
                color,
                point: Some(point),
            }));
            color = !color;
        }
        Self {
            board,
            moves,
            orientation: Symmetry::default(),
            marks: Vec::new(),
        }
    }

    /// Where a point is drawn, from the top left.
    fn cell(&self, point: Point) -> Vec2 {
        let size = self.board.size();
        art::cell(self.orientation.apply(point, size), size)
    }

    fn point_at(&self, cell: IVec2) -> Option<Point> {
        let size = self.board.size();
        Some(
            self.orientation
                .inverse()
                .apply(size.point_from_top(cell.x, cell.y)?, size),
        )
    }

    /// Saves the diagram as PNG or SVG, depending on the extension of `path`.
    pub(crate) fn save(&self, path: &Path) -> Result<(), Phrase> {
        let bytes = match &*extension(path) {
            "svg" => self.svg().into_bytes(),
            "png" => artwork::png_of(&self.svg()).map_err(Phrase::verbatim)?,
            _ => {
                return Err(phrase!(
                    "diagram-name",
                    "a diagram's name has to end in .png or .svg"
                ));
            }
        };
        path.parent().into_iter().for_each(remove_unfinished);
        Ok(write_bytes(path, bytes)?)
    }

    pub(crate) fn svg(&self) -> String {
        let size = self.board.size();
        let (span, corner) = (f32::from(size.lines() - 1) * CELL, -MARGIN * CELL);
        let side = span - 2.0 * corner;
        let pixels = (side / CELL * PITCH).round();
        let lines: String = (0..size.lines())
            .map(|index| format!("M{0} 0V{span}M0 {0}H{span}", f32::from(index) * CELL))
            .collect();
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{pixels}" height="{pixels}" viewBox="{corner} {corner} {side} {side}" font-family="sans-serif" text-anchor="middle">
<rect x="{corner}" y="{corner}" width="{side}" height="{side}" fill="white"/>
<path d="{lines}" stroke="black" stroke-width="2.5"/>
<rect width="{span}" height="{span}" fill="none" stroke="black" stroke-width="6"/>
"#
        );
        let stars = art::star_points(size)
            .into_iter()
            .map(|(x, y)| Vec2::new(x.into(), y.into()));
        let stars = stars.map(|cell| (cell, r#"<circle r="9"/>"#.to_owned()));
        let points = size
            .points()
            .filter_map(|point| Some((self.cell(point), self.point(point)?)));
        for (cell, body) in stars.chain(self.coordinates()).chain(points) {
            let Vec2 { x, y } = cell * CELL;
            _ = writeln!(svg, r#"<g transform="translate({x} {y})">{body}</g>"#);
        }
        svg + "</svg>\n"
    }

    /// The coordinate labels along the bottom and left edges.
    fn coordinates(&self) -> impl Iterator<Item = (Vec2, String)> {
        const DISTANCE: f32 = 0.8;
        let lines = i32::from(self.board.size().lines());
        let name = |from: IVec2, way: IVec2| {
            Some(text(
                &line_name(self.point_at(from)?, self.point_at(from + way)?),
                36.0,
                "black",
            ))
        };
        (0..lines).flat_map(move |index| {
            let column = (
                Vec2::new(index as f32, (lines - 1) as f32 + DISTANCE),
                name(IVec2::X * index, IVec2::Y),
            );
            let row = (
                Vec2::new(-DISTANCE, index as f32),
                name(IVec2::Y * index, IVec2::X),
            );
            [column, row]
                .into_iter()
                .filter_map(|(cell, name)| Some((cell, name?)))
        })
    }

    /// The SVG for a point: any stone, with the point's mark or else the move number.
    fn point(&self, point: Point) -> Option<String> {
        let stone = self.board.get(point);
        let (fill, ink) = if stone == Some(Color::Black) {
            ("black", "white")
        } else {
            ("white", "black")
        };
        let mark = self.marks.iter().find(|&&(marked, _)| marked == point);
        let is_its_move = |made: &Move| made.point == Some(point) && Some(made.color) == stone;
        let face = match (mark, self.moves.iter().rposition(is_its_move)) {
            (Some((_, Mark::Label(label))), _) => text(label, 52.0, ink),
            (Some((_, shape)), _) if let GomokuMark::Shape(shape) = shape.clone().into() => {
                marks::outline(shape, ink, 7.0)
            }
            (_, Some(index)) => text(&(index + 1).to_string(), 48.0, ink),
            (_, None) => stone.map(|_| String::new())?,
        };
        let ground = match stone {
            Some(_) => {
                format!(r#"<circle r="46" fill="{fill}" stroke="black" stroke-width="3.5"/>"#)
            }
            None => r#"<circle r="36" fill="white"/>"#.into(),
        };
        Some(ground + &face)
    }
}

fn text(text: &str, most: f32, ink: &str) -> String {
    let (text, size) = marks::fit_label(text, most);
    let text = escaped(&text);
    format!(
        r#"<text y="{:.0}" font-size="{size}" fill="{ink}">{text}</text>"#,
        size * 0.36
    )
}

/// The text as it is written between the tags of SVG or HTML.
pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{FFFE}', '\u{FFFF}'], "")
}
