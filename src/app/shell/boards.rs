//! A screen's board: its lifetime, and its place beside the panel.

use bevy::{
    ecs::component::Mutable, prelude::*, state::state::StateTransitionSystems,
    window::PrimaryWindow,
};
use lian_runtime::Wake;
use lian_ui::{
    BoardSlot, Fonts, UiSystems,
    prelude::*,
    schedule::{Interface, Upkeep},
};

use super::screens::Screen;
use crate::{
    board::{BoardArea, BoardGeometry, BoardInput, BoardSystems},
    gomoku::GomokuDiagram,
    tiles::TileBoard,
};

pub(crate) const PANEL_WIDTH: f32 = 288.0;
/// The height of the panel below the board in an upright window.
const PANEL_HEIGHT: f32 = 440.0;

/// Systems in `Update` that need a board of one kind. One check skips them all.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum WithBoard {
    Gomoku,
    Tiles,
}

pub(super) fn plugin(app: &mut App) {
    let with_board = (
        WithBoard::Gomoku.run_if(any_with_component::<GomokuDiagram>),
        WithBoard::Tiles.run_if(any_with_component::<TileBoard>),
    );
    app.configure_sets(Update, with_board);
    app.init_resource::<BoardPlace>()
        .init_resource::<BoardInset>()
        .add_observer(replace_board)
        .add_systems(
            StateTransition,
            despawn_left_boards.in_set(StateTransitionSystems::TransitionSchedules),
        )
        .add_systems(
            Update,
            (
                (fit_board, note_board_place).before(BoardSystems::Clock),
                log_geometry.after(BoardSystems::Draw),
            ),
        )
        .add_systems(
            Interface,
            follow_fonts
                .run_if(resource_changed::<Fonts>)
                .in_set(UiSystems::Style),
        )
        .add_systems(Upkeep, wake_for_layout);
}

/// Marks the board of a screen. A new board replaces any other board of that screen, and still
/// exists during the screen's `OnExit`.
#[derive(Component)]
pub(crate) struct ScreenBoard(pub(crate) Screen);

pub(crate) trait BoardCommands {
    /// Switches to `screen`, and spawns `board` as that screen's board.
    fn open_board(&mut self, screen: Screen, board: impl Bundle) -> EntityCommands<'_>;
}

impl BoardCommands for Commands<'_, '_> {
    fn open_board(&mut self, screen: Screen, board: impl Bundle) -> EntityCommands<'_> {
        self.set_state_if_neq(screen);
        self.spawn((ScreenBoard(screen), board))
    }
}

/// A callback that applies `change` to the component `C` of the screen's board. Does nothing if the
/// board has no such component.
pub(crate) fn set_on_board<C: Component<Mutability = Mutable>, T: Send + 'static>(
    change: fn(&mut C, T),
) -> Callback<T> {
    Callback::new(
        move |In(value): In<T>, mut component: Single<&mut C, With<ScreenBoard>>| {
            change(&mut component, value)
        },
    )
}

/// A board that fills the window, and a panel with `state` above `controls`. In an upright window
/// the panel lies below the board, with the two side by side.
pub(crate) fn with_panel(
    canvas: Canvas,
    slot: View,
    state: impl IntoIterator<Item = View>,
    controls: impl IntoIterator<Item = View>,
) -> View {
    with_panel_of(canvas, sheet(M, PANEL_WIDTH), slot, state, controls)
}

/// About how much of the window [`with_panel`] leaves for the board.
pub(crate) fn room_beside_panel(canvas: Canvas) -> Vec2 {
    match canvas.is_upright() {
        true => *canvas - Vec2::Y * PANEL_HEIGHT,
        false => *canvas - Vec2::X * PANEL_WIDTH,
    }
}

/// Like [`with_panel`], in the caller's own empty `sheet`.
pub(crate) fn with_panel_of(
    canvas: Canvas,
    sheet: View,
    slot: View,
    state: impl IntoIterator<Item = View>,
    controls: impl IntoIterator<Item = View>,
) -> View {
    let (both, panel) = if canvas.is_upright() {
        let halves = [column(M).children(state), column(M).children(controls)];
        let panel = sheet.child(equal_row(XL, halves).filling(0.0));
        let panel = panel.with(|node| (node.width, node.height) = (percent(100), px(PANEL_HEIGHT)));
        (column(S).padding(M), panel)
    } else {
        let panel = sheet.children(state).children(controls);
        let padding = UiRect::new(px(S), px(L), px(M), px(M));
        (
            row(S).with(|node| node.padding = padding),
            panel.with(|node| (node.height, node.max_height) = (percent(100), px(720))),
        )
    };
    let both = both.with(|node| node.height = percent(100));
    overlay().child(both.child(slot).child(panel))
}

/// The part of the window that the screen's board has, in layout units, or `None` with no board.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) struct BoardPlace(Option<Rect>);

/// How much of the top of the board's place is kept free for a bar, in layout units.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct BoardInset(pub(crate) f32);

impl BoardPlace {
    pub(crate) fn rect(self) -> Option<Rect> {
        self.0
    }

    /// A box that covers the window, and centres its children on the board's middle from left to
    /// right. They move towards the window's middle as far as they need to have `width`.
    pub(crate) fn overlay(self, canvas: Canvas, width: f32) -> View {
        let spare = (canvas.x - width).max(0.0);
        let offset = self
            .0
            .map_or(0.0, |place| 2.0 * place.center().x - canvas.x);
        let offset = offset.clamp(-spare, spare);
        let sides = UiRect::new(px(offset.max(0.0)), px(-offset.min(0.0)), px(0), px(0));
        overlay().centred().with(|node| node.padding = sides)
    }

    /// How far the board's lower edge is from the window's.
    pub(crate) fn space_below(self, canvas: Canvas) -> f32 {
        self.0.map_or(0.0, |place| canvas.y - place.max.y)
    }
}

fn note_board_place(
    slot: Option<Single<(&ComputedNode, &UiGlobalTransform), With<BoardSlot>>>,
    mut place: ResMut<BoardPlace>,
) {
    place.set_if_neq(BoardPlace(slot.filter(|slot| !slot.0.is_empty()).map(
        |slot| {
            let (node, transform) = *slot;
            let scale = node.inverse_scale_factor;
            Rect::from_center_size(transform.translation * scale, node.size * scale)
        },
    )));
}

fn replace_board(
    added: On<Add, ScreenBoard>,
    boards: Query<(Entity, &ScreenBoard)>,
    fonts: Res<Fonts>,
    mut commands: Commands,
) {
    let Ok((_, &ScreenBoard(screen))) = boards.get(added.entity) else {
        return;
    };
    for (old, _) in boards
        .iter()
        .filter(|&(old, board)| board.0 == screen && old != added.entity)
    {
        commands.entity(old).despawn();
    }
    let unfitted = (BoardArea(Vec2::ZERO), BoardInput::NONE, Visibility::Hidden);
    commands
        .entity(added.entity)
        .insert((fonts.get(Type::Heading), unfitted));
}

fn follow_fonts(fonts: Res<Fonts>, mut boards: Query<&mut TextFont, With<ScreenBoard>>) {
    boards
        .iter_mut()
        .for_each(|mut font| *font = fonts.get(Type::Heading));
}

/// Used in place of `DespawnOnExit`, which may run before `OnExit`, where a screen saves its game.
fn despawn_left_boards(
    boards: Query<(Entity, &ScreenBoard)>,
    screen: Res<State<Screen>>,
    mut commands: Commands,
) {
    for (board, _) in boards.iter().filter(|(_, board)| *screen != board.0) {
        commands.entity(board).despawn();
    }
}

/// The centre of an interface node in world coordinates, rounded to a whole pixel.
pub(crate) fn in_world(node: &UiGlobalTransform, window: &Window) -> Vec2 {
    let from_middle = node.translation.round() - window.physical_size().as_vec2() / 2.0;
    from_middle * Vec2::new(1.0, -1.0) / window.scale_factor()
}

/// Fits the board to its slot in the previous frame's layout, on whole pixels.
fn fit_board(
    board: Single<(&mut BoardArea, &mut Transform, &mut Visibility), With<ScreenBoard>>,
    slot: Single<(&ComputedNode, &UiGlobalTransform), With<BoardSlot>>,
    window: Single<&Window, With<PrimaryWindow>>,
    inset: Res<BoardInset>,
) {
    let (mut node, place) = (*slot.0, slot.1);
    let inset = (inset.0 / node.inverse_scale_factor).min(node.size.y);
    node.size.y -= inset;
    let lowered = bevy::math::Affine2::from_translation(place.translation + Vec2::Y * inset / 2.0);
    fit_to((&node, &lowered.into()), &window, board.into_inner());
}

/// Puts a board in the place of an interface node, and shows it.
pub(crate) fn fit_to(
    (node, place): (&ComputedNode, &UiGlobalTransform),
    window: &Window,
    (mut area, mut transform, mut visibility): (Mut<BoardArea>, Mut<Transform>, Mut<Visibility>),
) {
    let centre = in_world(place, window);
    area.set_if_neq(BoardArea(node.size / window.scale_factor()));
    transform.set_if_neq(Transform::from_translation(centre.extend(0.0)));
    visibility.set_if_neq(Visibility::Inherited);
}

fn wake_for_layout(
    moved_slots: Query<
        (),
        (
            With<BoardSlot>,
            Or<(Changed<ComputedNode>, Changed<UiGlobalTransform>)>,
        ),
    >,
    new_boards: Query<(), Added<ScreenBoard>>,
    mut wake: ResMut<Wake>,
) {
    if !moved_slots.is_empty() || !new_boards.is_empty() {
        wake.now();
    }
}

/// With `RUST_LOG=lian=debug`, tells tools that click on the window where the cells are.
fn log_geometry(
    boards: Query<
        (&BoardGeometry, &Transform, &Visibility),
        (
            With<ScreenBoard>,
            Or<(Changed<BoardGeometry>, Changed<Transform>)>,
        ),
    >,
    window: Single<&Window, With<PrimaryWindow>>,
) {
    for (geometry, transform, _) in boards
        .iter()
        .filter(|&(.., visibility)| visibility != Visibility::Hidden)
    {
        let first = (transform.translation.truncate() + geometry.position(IVec2::ZERO))
            * Vec2::new(1.0, -1.0);
        let first = first * window.scale_factor() + window.physical_size().as_vec2() / 2.0;
        let pitch = geometry.cell_size() * window.scale_factor();
        debug!(
            "first cell and pitch in pixels: {} {} {} {}",
            first.x, first.y, pitch.x, pitch.y
        );
    }
}
