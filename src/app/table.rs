//! The layout of a game: a board that fills the window, and one panel beside it.

use bevy::{ecs::component::Mutable, input_focus::InputFocus, prelude::*, window::PrimaryWindow};

use super::screen::Screen;
use crate::{
    board::{BoardArea, BoardInput, BoardSystems, CellPressed, Lattice},
    gomoku::{GomokuReport, GomokuRequest},
    tiles::TileReport,
    ui::{BoardSlot, Controls, Fonts, Interface, Role, Type, UiStep, View, space::*, widgets::*},
};

pub(super) const PANEL_WIDTH: f32 = 288.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, fit_board.before(BoardSystems::Clock))
        .add_systems(Update, log_geometry.after(BoardSystems::Draw))
        .add_systems(Interface, route_input.after(UiStep::Dress));
}

/// The board on the screen.
#[derive(Resource, Clone, Copy)]
struct Table {
    board: Entity,
}

/// A board with this is only looked at.
#[derive(Component)]
pub(super) struct Inert;

/// Puts a board on the table in place of any other, for as long as `screen` is up.
pub(super) fn lay(world: &mut World, screen: Screen, board: impl Bundle) -> EntityWorldMut<'_> {
    if let Some(old) = self::board(world) {
        world.despawn(old);
    }
    // A listener that has not run for a while would take the last board's messages for this one's.
    world.resource_mut::<Messages<CellPressed>>().clear();
    world.resource_mut::<Messages<TileReport>>().clear();
    world.resource_mut::<Messages<GomokuReport>>().clear();
    world.resource_mut::<Messages<GomokuRequest>>().clear();
    let font = world.resource::<Fonts>().get(Type::Heading);
    let unfitted = (BoardArea(Vec2::ZERO), BoardInput::NONE, Visibility::Hidden);
    let board = world.spawn((board, font, unfitted, DespawnOnExit(screen))).id();
    world.insert_resource(Table { board });
    world.entity_mut(board)
}

pub(super) fn board(world: &World) -> Option<Entity> {
    world.get_resource::<Table>().map(|table| table.board).filter(|&board| world.get_entity(board).is_ok())
}

pub(super) fn get<C: Component>(world: &World) -> Option<&C> {
    world.get(board(world)?)
}

/// Changes a component of the board, if it has one.
pub(super) fn change<C: Component<Mutability = Mutable>>(world: &mut World, change: impl FnOnce(&mut C)) {
    if let Some(mut component) = board(world).and_then(|board| world.get_mut::<C>(board)) {
        change(&mut component);
    }
}

/// Like [`change`], for a change that has to look at the world.
pub(super) fn lend<C: Component>(world: &mut World, change: impl FnOnce(&World, &mut C)) {
    let Some(board) = board(world) else { return };
    if let Some(mut component) = world.entity_mut(board).take::<C>() {
        change(world, &mut component);
        world.entity_mut(board).insert(component);
    }
}

pub(super) fn view(slot: View, panel: impl IntoIterator<Item = View>) -> View {
    let panel = card(M)
        .width(PANEL_WIDTH)
        .with(|node| (node.height, node.max_height) = (percent(100), px(720)))
        .children(panel);
    overlay().child(
        row(S)
            .with(|node| (node.height, node.padding) = (percent(100), UiRect::new(px(S), px(L), px(M), px(M))))
            .child(slot)
            .child(panel),
    )
}

/// Follows the last frame's layout, on whole pixels.
fn fit_board(
    table: If<Res<Table>>,
    slots: Query<(&ComputedNode, &UiGlobalTransform), With<BoardSlot>>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut boards: Query<(&mut BoardArea, &mut Transform, &mut Visibility)>,
) {
    let (Ok((node, place)), Ok((mut area, mut transform, mut visibility))) =
        (slots.single(), boards.get_mut(table.board))
    else {
        return;
    };
    let centre = (place.translation.round() - window.physical_size().as_vec2() / 2.0) / window.scale_factor();
    area.set_if_neq(BoardArea(node.size / window.scale_factor()));
    transform.set_if_neq(Transform::from_xyz(centre.x, -centre.y, 0.0));
    visibility.set_if_neq(Visibility::Inherited);
}

/// The board takes the pointer unless a dialog covers it, and the keyboard while its slot has the focus.
fn route_input(
    table: If<Res<Table>>,
    controls: Res<Controls>,
    focus: Res<InputFocus>,
    mut boards: Query<(&mut BoardInput, Has<Inert>)>,
) {
    let slot = controls.0.iter().find(|(_, control)| matches!(control.role, Role::Board)).map(|&(slot, _)| slot);
    if let Ok((mut input, is_inert)) = boards.get_mut(table.board) {
        let slot = slot.filter(|_| !is_inert);
        input.set_if_neq(
            BoardInput::NONE.with_pointer(slot.is_some()).with_keyboard(slot.is_some() && slot == focus.get()),
        );
    }
}

/// With `RUST_LOG=lian=debug`, tells tools that click on the window where the cells are.
fn log_geometry(
    boards: Query<(&Lattice, &Transform, &Visibility), Or<(Changed<Lattice>, Changed<Transform>)>>,
    window: Single<&Window, With<PrimaryWindow>>,
) {
    for (lattice, transform, _) in boards.iter().filter(|&(.., visibility)| visibility != Visibility::Hidden) {
        let first = (transform.translation.truncate() + lattice.locate(Vec2::ZERO)) * Vec2::new(1.0, -1.0);
        let first = first * window.scale_factor() + window.physical_size().as_vec2() / 2.0;
        debug!(
            "first cell and pitch in pixels: {} {} {} {}",
            first.x, first.y, lattice.cell_pixels.x, lattice.cell_pixels.y
        );
    }
}
