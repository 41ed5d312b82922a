//! What surrounds the stones: the wood, coordinates, numbers, forbidden points, lines and the ghost stone.

use bevy::prelude::*;
use lian_gomoku::{Color, Line, Point, Zone, record};

use super::{
    Diagram, GomokuArt, WithGomoku, art,
    diagram::{Advice, Note},
    effects, layers,
};
use crate::{
    board::{
        BoardCursor, BoardGeometry, BoardSystems,
        draw::{CELL, Decor, Gesture, HostPicture, Mark, Picture, cursor_brackets},
    },
    content::{Hue, Theme},
    graphic::Graphic,
    palette,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (lay_board, mark_points, follow_cursor)
            .in_set(BoardSystems::Mirror)
            .in_set(WithGomoku),
    );
}

/// Put this on a board to write each stone's move number on it.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug)]
pub struct MoveNumbers;

fn lay_board(
    boards: Query<
        (Entity, &Diagram, &BoardGeometry, &GomokuArt),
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
            let (column, row) = (line_name(start?, end?), line_name(left?, right?));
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

/// The letter of the column, or the number of the row, that both points lie on.
pub(crate) fn line_name(a: Point, b: Point) -> String {
    match a.col() == b.col() {
        true => char::from(b'A' + a.col() as u8).into(),
        false => (a.row() + 1).to_string(),
    }
}

fn mark_points(
    boards: Query<(Entity, Ref<Diagram>, Ref<Advice>, Option<Ref<MoveNumbers>>)>,
    games: Query<(), With<super::GomokuBoard>>,
    mut unnumbered: RemovedComponents<MoveNumbers>,
    theme: Res<Theme>,
    mut decor: Decor,
) {
    let unnumbered: Vec<Entity> = unnumbered.read().collect();
    for (entity, diagram, advice, numbers) in &boards {
        if !diagram.is_changed()
            && !advice.is_changed()
            && !theme.is_changed()
            && !numbers.as_ref().is_some_and(Ref::is_added)
            && !unnumbered.contains(&entity)
        {
            continue;
        }
        let size = diagram.board.size();
        let shade = (diagram.zone != Zone::Anywhere).then(|| art::zone(diagram.zone, size));
        decor.show(
            entity,
            layers::ZONE,
            shade.map(|shade| Mark::new(shade, Vec2::splat(f32::from(size.lines() - 1) / 2.0))),
        );

        let (mut under, mut over) = (Vec::new(), stone_marks(&diagram, numbers.is_some(), &theme));
        // Two notes on one point cannot be read, so advice replaces the other.
        let is_free =
            |(point, _): &&(Point, Note)| advice.0.iter().all(|(taken, _)| taken != point);
        for (point, note) in diagram.notes.iter().filter(is_free).chain(&advice.0) {
            let (stone, at) = (diagram.board.get(*point), diagram.cell(*point));
            let (picture, face) = note_pictures(note, stone, &theme);
            under.extend(
                picture.map(|picture| Mark::new(picture, at).entering(Gesture::Land.now())),
            );
            over.extend(face.map(|face| Mark::new(face, at)));
        }
        let band = |line: Line, kind| {
            let (from, to) = (diagram.cell(line.from), diagram.cell(line.to));
            let delay = if matches!(kind, art::Band::Five) && games.contains(entity) {
                effects::FIVE_SECONDS
            } else {
                0.0
            };
            Mark::new(art::band(to - from, kind), from.midpoint(to))
                .entering(Gesture::Appear.after(delay))
        };
        let fouls = diagram
            .foul_lines
            .iter()
            .map(|&line| band(line, art::Band::Foul));
        decor.show(
            entity,
            layers::BANDS,
            fouls.chain(diagram.five.map(|five| band(five, art::Band::Five))),
        );
        decor.show(entity, layers::NOTES, under);
        decor.show(entity, layers::LABELS, over);
    }
}

/// A note's drawing, and what is written on that or on the point's `stone`.
fn note_pictures(
    note: &Note,
    stone: Option<Color>,
    theme: &Theme,
) -> (Option<Graphic>, Option<Picture>) {
    let ink_on = |color| theme.get(art::ink_on(color));
    let (ground, face) = match note {
        Note::Forbidden => (art::forbidden(theme), None),
        Note::Danger => (art::danger(theme), None),
        Note::Candidate(color, name) => (
            art::candidate(*color, theme),
            Some(fitted(name, 40.0, ink_on(*color))),
        ),
        Note::Expected(color, number) => (
            art::expected(*color, theme),
            Some(fitted(&number.to_string(), 38.0, ink_on(*color))),
        ),
        Note::Rated { verdict, is_chosen } => {
            let [fill, ink] = if *is_chosen {
                [palette::JADE, palette::IVORY]
            } else {
                [palette::IVORY, palette::JADE]
            };
            (art::badge(fill, ink), Some(fitted(verdict, 38.0, ink)))
        }
        Note::Flaw => (
            art::badge(palette::VERMILION, palette::IVORY),
            Some(fitted("?", 52.0, palette::IVORY)),
        ),
        Note::Marked(mark) => {
            let ink = stone.map_or(palette::INK, ink_on);
            let face = match mark {
                record::Mark::Label(text) => fitted(text, 50.0, ink),
                shape => Graphic::new(CELL, CELL, art::shape(shape, &ink.to_hex())).into(),
            };
            (art::patch(), Some(face))
        }
    };
    (Some(ground).filter(|_| stone.is_none()), face)
}

/// Text of at most `size` that fits a point.
fn fitted(text: &str, size: f32, ink: Srgba) -> Picture {
    let (text, size) = art::fit_label(text, size);
    Picture::Text(text, size, ink)
}

/// The mark on the last stone, and the numbers if they are wanted.
fn stone_marks(diagram: &Diagram, numbered: bool, theme: &Theme) -> Vec<Mark> {
    let at = |point| diagram.cell(point);
    let is_bare = |&&(point, ..): &&(Point, Color, u32)| {
        diagram.notes.iter().all(|&(noted, _)| noted != point)
    };
    let stones = diagram
        .moves
        .iter()
        .zip(1..)
        .filter_map(|(made, number)| Some((made.point?, made.color, number)));
    let stones: Vec<(Point, Color, u32)> = stones
        .filter(|&(point, color, _)| diagram.board.get(point) == Some(color))
        .collect();
    let last = stones.last().map(|last| {
        Mark::new(
            art::last_move(numbered || !is_bare(&last), theme),
            at(last.0),
        )
    });
    let number = |&(point, color, number): &(Point, Color, u32)| {
        let size = if number < 100 { 42.0 } else { 34.0 };
        Mark::new(
            Picture::Text(number.to_string(), size, theme.get(art::ink_on(color))),
            at(point),
        )
    };
    stones
        .iter()
        .filter(|stone| numbered && is_bare(stone))
        .map(number)
        .chain(last)
        .collect()
}

fn follow_cursor(
    boards: Query<
        (Entity, &Diagram, &BoardCursor, &GomokuArt),
        Or<(
            Changed<Diagram>,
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
            let is_noted = diagram.notes.iter().any(|&(noted, _)| noted == point);
            let is_open = diagram.board.get(point).is_none()
                && diagram.zone.contains(point, size)
                && !is_noted;
            let is_candidate = diagram
                .notes
                .iter()
                .any(|(noted, note)| *noted == point && *note != Note::Forbidden);
            ghost = diagram
                .ghost
                .filter(|_| is_open)
                .map(|color| Mark::new(own_art.ghost(color, &theme), diagram.cell(point)));
            brackets = (is_candidate || matches!(cursor, BoardCursor::Keyboard(_)))
                .then(|| Mark::new(cursor_brackets(Vec2::splat(CELL)), diagram.cell(point)));
        }
        decor.show(entity, layers::GHOST, ghost);
        decor.show(entity, layers::CURSOR, brackets);
    }
}
