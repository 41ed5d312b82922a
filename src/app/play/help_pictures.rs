//! Small pictures of positions, drawn with the boards' own art. The game's rules work out the paths
//! and lines shown.

use bevy::prelude::*;
use lian_content::{
    Frame, Hue, Part, SpecialArt, Theme, TileSet,
    art::{CELL, gomoku as stones, tiles},
    graphic::Graphic,
    palette,
};
use lian_gomoku::{Board, Color, Line, Point, Rule, Size};
use lian_tiles::{Cell, Face, Grid, Pos, Special};
use lian_ui::{Type, View, widgets::*};

use crate::app::play::layout;

/// A picture, and the characters to write on the picture.
pub(crate) struct HelpPicture {
    pub(crate) graphic: Graphic,
    labels: Vec<(Vec2, char, Hue)>,
}

impl HelpPicture {
    pub(crate) fn view(&self, width: f32) -> View {
        let scale = width / self.graphic.size.x;
        let label = |&(at, label, ink): &(Vec2, char, Hue)| {
            let corner = (at + self.graphic.size / 2.0 - CELL / 2.0) * scale;
            let cell = row(0.0)
                .centred()
                .width(CELL * scale)
                .height(CELL * scale)
                .child(text(Type::Small, label).ink(ink));
            cell.at(corner)
        };
        column(0.0)
            .child(picture(self.graphic.clone(), width))
            .children(self.labels.iter().map(label))
    }
}

/// Parses rows separated by spaces. Returns the number of columns and rows, and each character with
/// its cell.
fn cells(rows: &str) -> (Vec2, Vec<(IVec2, char)>) {
    let cells: Vec<_> = layout::cells(rows.split(' ')).collect();
    (
        cells
            .iter()
            .fold(IVec2::ZERO, |size, (cell, _)| size.max(cell + 1))
            .as_vec2(),
        cells,
    )
}

/// The message key for the special tile that `mark` stands for. Any other mark is a crate.
pub(crate) fn special_name(mark: char) -> &'static str {
    match Special::from_mark(mark) {
        Some(Special::Ice) => "special-ice",
        Some(Special::Lock) => "special-lock",
        Some(Special::Key) => "special-key",
        Some(Special::Fuse(_)) => "special-fuse",
        Some(Special::Hidden) => "special-hidden",
        Some(_) => "special-gift",
        None => "special-crate",
    }
}

/// A picture of the special tile that `mark` stands for. Any other mark is a crate.
pub(crate) fn special(mark: char, set: &TileSet, theme: &Theme) -> Graphic {
    match Special::from_mark(mark) {
        Some(Special::Hidden) => {
            tiles::block(Part::TileBack, theme) + tiles::overlay(Special::Hidden, theme)
        }
        Some(special) => {
            tiles::tile(set, Face::from_index(1), 0, theme) + tiles::overlay(special, theme)
        }
        None => tiles::block(Part::Special(SpecialArt::Crate), theme),
    }
}

/// A Lianliankan board with a tile for each letter. The two `A` tiles are joined by their path, or
/// crossed out if there is no path.
pub(crate) fn tray(rows: &str, set: &TileSet, theme: &Theme) -> HelpPicture {
    let (count, cells) = cells(rows);
    let at = |cell: Vec2| (cell - (count - 1.0) / 2.0) * tiles::PITCH;
    // In the default set `A` is the fish, on which red marks stand out.
    let face =
        |letter: char| Face::from_index((letter.to_ascii_lowercase() as u16 - 'a' as u16 + 4) % 8);
    let size = (count + 1.1) * tiles::PITCH;
    let mut body = Graphic::empty(size + Vec2::new(14.0, 24.0)) + tiles::tray(size, theme);
    for &(cell, letter) in cells.iter().filter(|(_, letter)| letter.is_alphabetic()) {
        body += tiles::tile(set, face(letter), 0, theme).at(at(cell.as_vec2()));
    }

    let obstacle = |symbol| match symbol {
        '.' => Cell::Empty,
        'A' => Cell::Tile(Face::from_index(0)),
        _ => Cell::Wall,
    };
    let grid = Grid::try_from(
        rows.split(' ')
            .map(|row| row.chars().map(obstacle).collect())
            .collect::<Vec<Vec<Cell>>>(),
    );
    let path = grid
        .ok()
        .and_then(|grid| grid.moves().first().and_then(|&(a, b)| grid.path(a, b)));
    let mark = if path.is_some() {
        tiles::frame(Frame::Selection, theme)
    } else {
        tiles::cross(theme)
    };
    if let Some(path) = path {
        let corner = |&Pos { row, col }: &Pos| {
            at(tiles::onto_ring(
                IVec2::new(col, row).as_vec2(),
                Vec2::ZERO,
                count,
            ))
        };
        let points: String = path
            .points()
            .iter()
            .map(corner)
            .map(|point| format!("{},{} ", point.x, point.y))
            .collect();
        let style =
            r#"fill="none" stroke-width="10" stroke-linecap="round" stroke-linejoin="round""#;
        let gold = palette::GOLD.to_hex();
        let line = format!(r#"<polyline points="{points}" stroke="{gold}" {style}/>"#);
        body += Graphic::new(size.x, size.y, line);
    }
    for (cell, _) in cells.iter().filter(|(_, letter)| *letter == 'A') {
        body += (tiles::tile(set, face('A'), 0, theme) + mark.clone()).at(at(cell.as_vec2()));
    }
    HelpPicture {
        graphic: body,
        labels: Vec::new(),
    }
}

/// A Gomoku board. `x` and `o` are stones, and digits are the first moves. `?` is a point for Black
/// to try, and a capital letter is an offered move.
pub(crate) fn gomoku_board(rows: &str, rule: Rule, theme: &Theme) -> HelpPicture {
    /// Keeps the stones away from the edges of the board on which fives and fouls are checked.
    const INSET: i32 = 4;
    let (count, cells) = cells(rows);
    let at = |cell: IVec2| (cell.as_vec2() - (count - 1.0) / 2.0) * CELL;
    let size = (count + 0.4) * CELL;
    let Vec2 {
        x: right,
        y: bottom,
    } = count * CELL / 2.0;
    let lines: String = cells
        .iter()
        .map(|&(cell, _)| at(cell))
        .map(|Vec2 { x, y }| format!("M{x} -{bottom}V{bottom}M-{right} {y}H{right}"))
        .collect();
    let ink = theme.get(Hue::Lines).to_hex();
    let lines =
        format!(r#"<path d="{lines}" stroke="{ink}" stroke-opacity=".7" stroke-width="3.5"/>"#);
    let mut body = Graphic::empty(size + Vec2::new(14.0, 34.0))
        + stones::wood(size, theme)
        + Graphic::new(size.x, size.y, lines);

    let (mut board, mut labels, mut tried) = (Board::new(Size::MAX), Vec::new(), None);
    for (cell, point, symbol) in cells.iter().filter_map(|&(cell, symbol)| {
        Some((cell, Point::new(cell.x + INSET, cell.y + INSET)?, symbol))
    }) {
        let color = if matches!(symbol, 'o' | '2' | '4') {
            Color::White
        } else {
            Color::Black
        };
        match symbol {
            '.' => continue,
            '?' => tried = Some((cell, point)),
            'A'..='Z' => body += stones::candidate(color, theme).at(at(cell)),
            _ => {
                body += stones::stone(color, theme).at(at(cell));
                _ = board.place(point, color);
            }
        }
        if symbol.is_ascii_digit() || symbol.is_ascii_uppercase() {
            labels.push((at(cell), symbol, stones::ink_on(color)));
        }
    }

    let band = |Line { from, to }: Line, kind| {
        let [from, to] = [from, to].map(|point| at(IVec2::new(point.col(), point.row()) - INSET));
        stones::band((to - from) / CELL, kind).at(from.midpoint(to))
    };
    body.extend(
        board
            .stones()
            .find_map(|(point, _)| board.five(point, rule))
            .map(|five| band(five, stones::Band::Five)),
    );
    match tried.map(|(cell, point)| (at(cell), board.explain_foul(point))) {
        Some((at, Some((_, lines)))) => body.extend(
            lines
                .into_iter()
                .map(|line| band(line, stones::Band::Foul))
                .chain([stones::forbidden(theme).at(at)]),
        ),
        Some((at, None)) => body.extend([
            stones::stone(Color::Black, theme).at(at),
            stones::last_move(false, theme).at(at),
        ]),
        None => {}
    }
    HelpPicture {
        graphic: body,
        labels,
    }
}
