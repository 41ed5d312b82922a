//! The cell that the pointer or the keyboard is on, and presses on it.

use bevy::{
    camera::{RenderTarget, visibility::RenderLayers},
    ecs::system::SystemParam,
    input::keyboard::KeyboardInput,
    picking::pointer::{Location, PointerAction, PointerInput},
    prelude::*,
    window::{CursorLeft, PrimaryWindow},
};

use super::{BoardInput, BoardSystems, Lattice, Modifiers, ReadDevices, Shape, lattice::Cameras};
use crate::{palette, svg::Svg};

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Shape, Cursor>();
    app.add_message::<PointerInput>()
        .add_message::<KeyboardInput>()
        .add_message::<CursorLeft>()
        .add_message::<CellPressed>()
        .add_message::<CellQueried>()
        .configure_sets(Update, ReadDevices.in_set(BoardSystems::Input))
        .add_systems(
            Update,
            (follow_pointer, forget_pointer, follow_keyboard)
                .chain()
                .in_set(ReadDevices),
        );
}

/// The cell that a player is pointing at.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Cursor {
    #[default]
    Away,
    Pointer(IVec2),
    Keyboard(IVec2),
}

impl Cursor {
    pub(crate) fn cell(self) -> Option<IVec2> {
        match self {
            Self::Away => None,
            Self::Pointer(cell) | Self::Keyboard(cell) => Some(cell),
        }
    }
}

/// A player has clicked a cell, or pressed Space or Enter on it.
#[derive(Message, Clone, Copy, Debug)]
pub(crate) struct CellPressed {
    pub(crate) board: Entity,
    pub(crate) cell: IVec2,
}

/// A player has right-clicked a cell, or pressed F on it.
#[derive(Message, Clone, Copy, Debug, Deref)]
pub(crate) struct CellQueried(CellPressed);

/// The four corners that show the keyboard's cell.
pub(crate) fn cursor_brackets(size: Vec2) -> Svg {
    let Vec2 { x, y } = size / 2.0;
    let corner = |(right, down): (f32, f32)| {
        format!(
            "M{} {}h{}v{}",
            right * (x - 24.0),
            down * y,
            right * 24.0,
            -down * 24.0
        )
    };
    let corners: String = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
        .map(corner)
        .concat();
    let stroke = |color: Srgba, width| {
        format!(
            r#"<path d="{corners}" stroke="{}" stroke-width="{width}"/>"#,
            color.to_hex()
        )
    };
    let strokes = stroke(palette::IVORY, 12) + &stroke(palette::INK, 7);
    let body =
        format!(r#"<g fill="none" stroke-linecap="round" stroke-linejoin="round">{strokes}</g>"#);
    Svg::new(size.x + 16.0, size.y + 16.0, body)
}

#[derive(SystemParam)]
struct CellPicker<'w, 's> {
    cameras: Cameras<'w, 's>,
    placements: Query<'w, 's, (&'static GlobalTransform, &'static RenderTarget)>,
    boards: Query<
        'w,
        's,
        (
            &'static GlobalTransform,
            &'static Lattice,
            Option<&'static RenderLayers>,
        ),
    >,
    primary_window: Query<'w, 's, Entity, With<PrimaryWindow>>,
}

impl CellPicker<'_, '_> {
    fn cell_under(&self, pointer: &Location, board: Entity) -> Option<IVec2> {
        let (placement, lattice, layers) = self.boards.get(board).ok()?;
        self.cameras.showing(layers).find_map(|(entity, camera)| {
            let (viewpoint, target) = self.placements.get(entity).ok()?;
            pointer
                .is_in_viewport(camera, target, &self.primary_window)
                .then_some(())?;
            let place = camera
                .viewport_to_world_2d(viewpoint, pointer.position)
                .ok()?;
            lattice.cell_at(
                placement
                    .affine()
                    .inverse()
                    .transform_point3(place.extend(0.0))
                    .truncate(),
            )
        })
    }
}

#[derive(SystemParam)]
struct Visibilities<'w, 's>(Query<'w, 's, (&'static Visibility, Option<&'static ChildOf>)>);

impl Visibilities<'_, '_> {
    /// `InheritedVisibility` would tell, but a program that renders nothing does not keep that up.
    fn is_hidden(&self, entity: Entity) -> bool {
        match self.0.get(entity) {
            Ok((Visibility::Inherited, Some(parent))) => self.is_hidden(parent.0),
            own => matches!(own, Ok((Visibility::Hidden, _))),
        }
    }
}

/// Reads the raw input rather than picking's events: those know one place a frame, and a fast player has more.
fn follow_pointer(
    mut inputs: MessageReader<PointerInput>,
    mut boards: Query<(Entity, &BoardInput, &mut Cursor)>,
    (mut presses, mut queries): (MessageWriter<CellPressed>, MessageWriter<CellQueried>),
    (picker, visibilities): (CellPicker, Visibilities),
) {
    for input in inputs.read() {
        for (board, devices, mut cursor) in &mut boards {
            if !devices.pointer || visibilities.is_hidden(board) {
                continue;
            }
            let cell = picker.cell_under(&input.location, board);
            cursor.set_if_neq(cell.map_or(Cursor::Away, Cursor::Pointer));
            match (cell.map(|cell| CellPressed { board, cell }), input.action) {
                (Some(press), PointerAction::Press(PointerButton::Primary)) => {
                    _ = presses.write(press)
                }
                (Some(press), PointerAction::Press(PointerButton::Secondary)) => {
                    _ = queries.write(CellQueried(press))
                }
                _ => {}
            }
        }
    }
}

fn forget_pointer(
    mut departures: MessageReader<CursorLeft>,
    mut boards: Query<(&BoardInput, &mut Cursor)>,
) {
    let has_left = departures.read().count() > 0;
    for (devices, mut cursor) in &mut boards {
        if matches!(*cursor, Cursor::Pointer(_)) && (has_left || !devices.pointer) {
            *cursor = Cursor::Away;
        }
    }
}

fn follow_keyboard(
    mut keys: MessageReader<KeyboardInput>,
    mut boards: Query<(Entity, &BoardInput, &Lattice, &mut Cursor)>,
    (mut presses, mut queries): (MessageWriter<CellPressed>, MessageWriter<CellQueried>),
    visibilities: Visibilities,
    mut modifiers: Local<Modifiers>,
) {
    let listens = |board, devices: &BoardInput| devices.keyboard && !visibilities.is_hidden(board);
    // With a modifier a key is meant for something else: Ctrl+Space and Shift+Space work a Chinese input method.
    for key in keys
        .read()
        .filter(|key| modifiers.follow(key) && !modifiers.any())
    {
        let step = match key.key_code {
            KeyCode::ArrowLeft => IVec2::NEG_X,
            KeyCode::ArrowRight => IVec2::X,
            KeyCode::ArrowUp => IVec2::NEG_Y,
            KeyCode::ArrowDown => IVec2::Y,
            KeyCode::Space | KeyCode::Enter | KeyCode::NumpadEnter if !key.repeat => IVec2::ZERO,
            KeyCode::KeyF if !key.repeat => {
                let pointed = boards
                    .iter()
                    .filter(|&(board, devices, ..)| listens(board, devices));
                queries.write_batch(pointed.filter_map(|(board, .., cursor)| {
                    Some(CellQueried(CellPressed {
                        board,
                        cell: cursor.cell()?,
                    }))
                }));
                continue;
            }
            _ => continue,
        };
        for (board, _, lattice, mut cursor) in boards
            .iter_mut()
            .filter(|&(board, devices, ..)| listens(board, devices))
        {
            // The first key only shows the cursor, so that nothing is played blind.
            let Some(from) = cursor.cell() else {
                *cursor = Cursor::Keyboard(lattice.middle().as_ivec2());
                continue;
            };
            let cell = (from + step).rem_euclid(lattice.cells.max(IVec2::ONE));
            *cursor = Cursor::Keyboard(cell);
            if step == IVec2::ZERO {
                presses.write(CellPressed { board, cell });
            }
        }
    }
}
