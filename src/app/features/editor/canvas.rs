//! The editor's board: drawing the layout, and painting on it.

use bevy::{picking::pointer::PointerPress, prelude::*};
use lian_tiles::{Face, Special};

use super::{
    EDITOR,
    sketch::{self, Brush},
    work::{Steps, Tools, Work},
};
use crate::{
    app::{
        play::layout,
        shell::{
            boards::ScreenBoard,
            mods::{ChosenTileSet, WantedLook},
        },
    },
    board::{
        BoardCursor, BoardGeometry, BoardSystems, BoardZoom, Measure, Shape,
        draw::{Decor, Mark, Picture, cursor_brackets},
        input::{CellPressed, CellQueried, Inspectable},
    },
    content::{Look, Part, SpecialArt, Theme, TileSet},
    palette,
    tiles::{art, layers},
    wake::Wake,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(EDITOR), spawn_canvas).add_systems(
        Update,
        (
            paint.in_set(BoardSystems::Referee),
            (measure, follow_look).in_set(Measure),
            (draw, show_cursor).in_set(BoardSystems::Mirror),
        )
            .run_if(any_with_component::<Canvas>),
    );
}

#[derive(Component)]
#[require(Shape, Inspectable, BoardZoom)]
struct Canvas;

fn spawn_canvas(faces: Res<ChosenTileSet>, work: Res<Work>, mut commands: Commands) {
    commands.spawn((
        ScreenBoard(EDITOR),
        Canvas,
        faces.0.clone(),
        WantedLook(Look::of_level(&work.draft)),
    ));
}

/// A press starts a stroke, which is one step to undo, and dragging goes on with it. A right click or a held finger erases.
/// `stroke` has the number of steps before it, and its brush.
fn paint(
    (mut presses, mut erasures): (MessageReader<CellPressed>, MessageReader<CellQueried>),
    canvas: Single<(Entity, Ref<BoardCursor>), With<Canvas>>,
    pointers: Query<&PointerPress>,
    tools: Res<Tools>,
    mut work: ResMut<Work>,
    mut steps: ResMut<Steps>,
    mut stroke: Local<Option<(usize, Brush)>>,
) {
    let (board, cursor) = canvas.into_inner();
    let eraser = match tools.brush {
        Brush::Cell(_) => Brush::Cell('.'),
        Brush::Special(_) => Brush::Special(None),
    };
    let marks = presses
        .read()
        .map(|press| (*press, tools.brush))
        .chain(erasures.read().map(|query| (**query, eraser)));
    for (press, brush) in marks.filter(|(press, _)| press.board == board) {
        *stroke = Some((steps.undo.len(), brush));
        steps.edit(&mut work, |draft| {
            sketch::paint(draft, press.cell, brush, tools.mirror)
        });
    }
    if !pointers.iter().any(PointerPress::is_primary_pressed) {
        *stroke = None;
    }
    if let (Some((before, brush)), BoardCursor::Pointer(cell), true) =
        (*stroke, *cursor, cursor.is_changed())
    {
        steps.edit(&mut work, |draft| {
            sketch::paint(draft, cell, brush, tools.mirror)
        });
        steps.undo.truncate(before + 1);
    }
}

fn follow_look(
    mut look: Single<&mut WantedLook, With<Canvas>>,
    work: Res<Work>,
    mut wake: ResMut<Wake>,
) {
    if look.set_if_neq(WantedLook(Look::of_level(&work.draft))) {
        wake.now();
    }
}

fn measure(mut shape: Single<&mut Shape, With<Canvas>>, work: Res<Work>) {
    let cells = layout::size(&work.draft);
    shape.set_if_neq(Shape {
        cells,
        aspect: art::ASPECT,
        margin: art::margin(cells),
        header: 0.0,
        art_cell: None,
        can_zoom: true,
    });
}

fn draw(
    canvas: Single<(Entity, Ref<BoardGeometry>, Ref<TileSet>), With<Canvas>>,
    work: Res<Work>,
    theme: Res<Theme>,
    mut decor: Decor,
) {
    let (board, geometry, faces) = canvas.into_inner();
    if geometry.is_changed() {
        decor.show(
            board,
            layers::TRAY,
            [Mark::new(
                art::tray(art::tray_size(&geometry), &theme),
                geometry.middle(),
            )],
        );
    }
    if !geometry.is_changed() && !work.is_changed() && !faces.is_changed() {
        return;
    }

    let (back, wall) = (
        art::block(Part::TileBack, &theme),
        art::block(Part::Wall, &theme),
    );
    let wooden_crate = art::block(Part::Special(SpecialArt::Crate), &theme);
    let picture = |symbol: char| match symbol {
        '*' => back.clone().into(),
        '#' => wall.clone().into(),
        '+' => wooden_crate.clone().into(),
        _ if symbol.is_alphabetic() => art::tile(&faces, face(symbol), 0, &theme).into(),
        _ => Picture::Bar(Vec2::splat(8.0), palette::IVORY.with_alpha(0.3)),
    };
    let cells = layout::cells(work.draft.layout.iter().map(String::as_str));
    decor.show(
        board,
        layers::TILES,
        cells.map(|(cell, symbol)| Mark::new(picture(symbol), cell.as_vec2())),
    );
    let overlays = work.draft.marks().filter_map(|(pos, mark)| {
        let overlay = art::overlay(Special::from_mark(mark)?, &theme);
        Some(Mark::new(overlay, IVec2::new(pos.col, pos.row).as_vec2()))
    });
    decor.show(board, layers::FRAMES, overlays);
}

/// The face that the editor shows for a letter. It stays the same whichever other letters are used.
pub(super) fn face(letter: char) -> Face {
    Face::from_index(match letter {
        'a'..='z' => letter as u16 - 'a' as u16,
        'A'..='Z' => letter as u16 - 'A' as u16 + 26,
        _ => 52 + (letter as u32 % 2000) as u16,
    })
}

fn show_cursor(canvas: Single<(Entity, &BoardCursor), With<Canvas>>, mut decor: Decor) {
    let (board, cursor) = *canvas;
    decor.show(
        board,
        layers::CURSOR,
        cursor
            .coordinates()
            .map(|cell| Mark::new(cursor_brackets(art::PITCH), cell.as_vec2())),
    );
}
