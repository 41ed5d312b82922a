//! The editor's board: drawing the layout, and painting on it.

use bevy::prelude::*;
use lian_tiles::Face;

use super::{Tools, Work, edit, sketch};
use crate::{
    app::layout,
    board::{
        BoardSystems, CellPressed, CellQueried, Cursor, Decor, Lattice, Layer, Mark, Measure, Picture, Shape,
        cursor_brackets,
    },
    content::{Theme, TileSet},
    palette,
    tiles::art,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            paint.in_set(BoardSystems::Referee),
            measure.in_set(Measure),
            (draw, show_cursor).in_set(BoardSystems::Mirror),
        )
            .run_if(any_with_component::<Canvas>),
    );
}

#[derive(Component)]
#[require(Shape)]
pub(super) struct Canvas;

/// A press starts a stroke, which is one step to undo, and dragging goes on with it. A right click erases.
fn paint(
    (mut presses, mut erasures): (MessageReader<CellPressed>, MessageReader<CellQueried>),
    (canvas, mouse, tools): (Single<(Entity, Ref<Cursor>), With<Canvas>>, Res<ButtonInput<MouseButton>>, Res<Tools>),
    mut stroke: Local<Option<usize>>,
    mut commands: Commands,
) {
    let ((board, cursor), mirror, brush) = (&*canvas, tools.mirror, tools.brush);
    let marks = presses.read().map(|press| (*press, brush)).chain(erasures.read().map(|query| (**query, '.')));
    for (press, brush) in marks.filter(|(press, _)| press.board == *board) {
        *stroke = Some(tools.undo.len());
        commands.queue(move |world: &mut World| edit(world, |draft| sketch::paint(draft, press.cell, brush, mirror)));
    }
    stroke.take_if(|_| !mouse.pressed(MouseButton::Left));
    if let (Some(steps_before), Cursor::Pointer(cell), true) = (*stroke, **cursor, cursor.is_changed()) {
        commands.queue(move |world: &mut World| {
            edit(world, |draft| sketch::paint(draft, cell, brush, mirror));
            super::tools(world).undo.truncate(steps_before + 1);
        });
    }
}

fn measure(mut shape: Single<&mut Shape, With<Canvas>>, work: Res<Work>) {
    let cells = layout::size(&work.draft);
    shape.set_if_neq(Shape { cells, aspect: art::ASPECT, margin: art::margin(cells), header: 0.0 });
}

fn draw(
    canvas: Single<(Entity, Ref<Lattice>, Ref<TileSet>), With<Canvas>>,
    work: Res<Work>,
    theme: Res<Theme>,
    mut decor: Decor,
) {
    let (board, lattice, faces) = canvas.into_inner();
    if lattice.is_changed() {
        decor.show(board, Layer::Table, [Mark::new(art::tray(art::tray_size(&lattice), &theme), lattice.middle())]);
    }
    if !lattice.is_changed() && !work.is_changed() && !faces.is_changed() {
        return;
    }

    let (back, wall) = (art::back(), art::wall());
    let picture = |symbol: char| match symbol {
        '*' => back.clone().into(),
        '#' => wall.clone().into(),
        _ if symbol.is_alphabetic() => art::tile(&faces, face(symbol), &theme).into(),
        _ => Picture::Bar(Vec2::splat(8.0), palette::IVORY.with_alpha(0.3)),
    };
    let cells = layout::cells(work.draft.layout.iter().map(String::as_str));
    decor.show(board, Layer::Pieces, cells.map(|(cell, symbol)| Mark::new(picture(symbol), cell.as_vec2())));
}

/// The face that the editor shows for a letter. It stays the same whichever other letters are used.
pub(super) fn face(letter: char) -> Face {
    Face::from_index(match letter {
        'a'..='z' => letter as u16 - 'a' as u16,
        'A'..='Z' => letter as u16 - 'A' as u16 + 26,
        _ => 52 + (letter as u32 % 2000) as u16,
    })
}

fn show_cursor(canvas: Single<(Entity, &Cursor), With<Canvas>>, mut decor: Decor) {
    let (board, cursor) = *canvas;
    decor.show(board, Layer::Cursor, cursor.cell().map(|cell| Mark::new(cursor_brackets(art::PITCH), cell.as_vec2())));
}
