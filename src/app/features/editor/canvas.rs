//! The editor's board, which shows the draft and lets the player paint on it.

use bevy::{picking::pointer::PointerPress, prelude::*};
use lian_content::{Library, Look};
use lian_runtime::Wake;
use lian_tiles::{Draft, Face, Pos, Special};

use super::{
    EDITOR,
    painting::{self, Brush},
    work::{Tools, UndoHistory, Work},
};
use crate::{
    app::{
        play::layout,
        shell::{
            boards::ScreenBoard,
            mods::{ChosenTileSet, WantedLook},
        },
    },
    board::{BoardControl, BoardCursor, BoardSystems, BoardZoom, CellPressed},
    tiles::{DiagramCell, TileDiagram},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(EDITOR), spawn_canvas).add_systems(
        Update,
        (
            paint.in_set(BoardSystems::Referee),
            (draw, follow_look)
                .after(BoardSystems::Referee)
                .before(BoardSystems::Measure),
        )
            .run_if(any_with_component::<Canvas>),
    );
}

#[derive(Component)]
#[require(BoardZoom)]
struct Canvas;

fn spawn_canvas(faces: Res<ChosenTileSet>, work: Res<Work>, mut commands: Commands) {
    commands.spawn((
        ScreenBoard(EDITOR),
        Canvas,
        diagram(&work.draft),
        faces.0.clone(),
        WantedLook::default(),
    ));
}

/// A press starts a stroke, and dragging continues it. The whole stroke is one undo step. A right
/// click or a long touch erases.
///
/// `stroke` holds the number of undo steps before the current stroke, and the stroke's brush.
fn paint(
    mut presses: MessageReader<CellPressed>,
    canvas: Single<(Entity, Ref<BoardCursor>), With<Canvas>>,
    pointers: Query<&PointerPress>,
    tools: Res<Tools>,
    mut work: ResMut<Work>,
    mut history: ResMut<UndoHistory>,
    mut stroke: Local<Option<(usize, Brush)>>,
) {
    let (board, cursor) = canvas.into_inner();
    let eraser = match tools.brush {
        Brush::Cell(_) => Brush::Cell('.'),
        Brush::Special(_) => Brush::Special(None),
    };
    for press in presses.read().filter(|press| press.board == board) {
        let brush = if press.control == BoardControl::Inspect {
            eraser
        } else {
            tools.brush
        };
        *stroke = Some((history.undo.len(), brush));
        history.edit(&mut work, |draft| {
            painting::paint(draft, press.coordinates, brush, tools.mirror)
        });
    }
    if !pointers.iter().any(PointerPress::is_primary_pressed) {
        *stroke = None;
    }
    if let (Some((before, brush)), BoardCursor::Pointer(cell), true) =
        (*stroke, *cursor, cursor.is_changed())
    {
        history.edit(&mut work, |draft| {
            painting::paint(draft, cell, brush, tools.mirror)
        });
        history.undo.truncate(before + 1);
    }
}

/// Shows the level in its own look, or else in that of the campaign of the mod that it is saved in.
fn follow_look(
    mut look: Single<&mut WantedLook, With<Canvas>>,
    (work, library): (Res<Work>, Res<Library>),
    mut wake: ResMut<Wake>,
) {
    let owner = work.target.as_deref();
    let campaign = owner.and_then(|owner| library.campaigns.of_mod(owner).next());
    let wider = campaign
        .map(|(_, campaign)| campaign.own_look())
        .unwrap_or_default();
    if look.set_if_neq(WantedLook(
        Look::of_level(&work.draft).or(wider).within(owner),
    )) {
        wake.now();
    }
}

fn draw(mut shown: Single<&mut TileDiagram, With<Canvas>>, work: Res<Work>) {
    if work.is_changed() {
        shown.set_if_neq(diagram(&work.draft));
    }
}

fn diagram(draft: &Draft) -> TileDiagram {
    let mut diagram = TileDiagram::new(layout::size(draft));
    for (cell, symbol) in layout::cells(draft.layout.iter().map(String::as_str)) {
        let content = match symbol {
            '*' => DiagramCell::FaceDown,
            '#' => DiagramCell::Wall,
            '+' => DiagramCell::Crate,
            _ if symbol.is_alphabetic() => DiagramCell::Tile(face(symbol)),
            _ => DiagramCell::Empty,
        };
        diagram.set(Pos::new(cell.y, cell.x), content, None);
    }
    for (pos, mark) in draft.marks() {
        diagram.set(pos, diagram.get(pos).0, Special::from_mark(mark));
    }
    diagram
}

/// The tile face that the editor shows for a letter. It does not depend on which other letters the
/// draft uses.
pub(super) fn face(letter: char) -> Face {
    Face::from_index(match letter {
        'a'..='z' => letter as u16 - 'a' as u16,
        'A'..='Z' => letter as u16 - 'A' as u16 + 26,
        _ => 52 + (letter as u32 % 2000) as u16,
    })
}
