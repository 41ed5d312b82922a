//! Which devices play on a board, and how their input becomes presses on cells.

mod bindings;
mod buttons;
mod cursor;

mod gestures;
mod listeners;
mod partner;

mod pointer;
mod touch;

use bevy::{
    input::keyboard::KeyboardInput,
    picking::{PickingSystems, backend::PointerHits, pointer::PointerInput},
    prelude::*,
    window::CursorLeft,
};
pub use bindings::{BoardBindings, BoardButton, BoardControl};
pub use cursor::{BoardCursor, CellPressed};
#[cfg(feature = "gomoku")]
pub(crate) use listeners::Turn;
pub use partner::{Hand, Partner, PartnerCursor};

#[cfg(feature = "tiles")]
pub(crate) use touch::Inspectable;

use super::{BoardSystems, BoardZoom};

pub(super) fn plugin(app: &mut App) {
    let systems = (
        gestures::zoom_and_pan.run_if(any_with_component::<BoardZoom>),
        pointer::follow_mouse,
        touch::follow_fingers,
        pointer::forget_pointer,
        buttons::follow_buttons,
        super::reports::trigger_reports::<CellPressed>,
    );
    // Runs before a click's observers, which may despawn the clicked node.
    let find_ui = pointer::find_ui
        .after(PickingSystems::Backend)
        .before(PickingSystems::Hover);
    app.add_message::<PointerInput>()
        .add_message::<PointerHits>()
        .add_message::<KeyboardInput>()
        .add_message::<CursorLeft>()
        .add_message::<CellPressed>()
        .init_resource::<pointer::OverUi>()
        .add_systems(PreUpdate, find_ui)
        .configure_sets(
            Update,
            (ReadDevices, TakePresses)
                .chain()
                .in_set(BoardSystems::Input),
        )
        .add_systems(Update, systems.chain().in_set(ReadDevices));
    #[cfg(feature = "gestures")]
    app.add_message::<bevy::input::gestures::PinchGesture>()
        .add_systems(Update, gestures::pinch_touchpad.in_set(ReadDevices));
}

/// The systems that turn pressed cells into requests.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TakePresses;

/// The systems that turn device input into pressed cells.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ReadDevices;

/// Which devices play on a board. By default all devices do, unless the board is hidden. Requests
/// work whatever this component says.
///
/// ```
/// # use lian_boards as lian;
/// # use lian::board::{BoardInput, Gamepads};
/// let left_racer = BoardInput::NONE.with_keyboard(true);
/// let right_racer = BoardInput::NONE.with_gamepad(Gamepads::Any);
/// let under_a_menu = BoardInput::default().blocked_by_ui(true);
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct BoardInput {
    mouse: bool,
    touch: bool,
    keyboard: bool,
    /// With `None`, gamepads that no board has been given play here if the keyboard does.
    gamepads: Option<Gamepads>,
    is_blocked_by_ui: bool,
}

/// Which gamepads play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[non_exhaustive]
pub enum Gamepads {
    /// No gamepad.
    None,
    /// Every gamepad.
    Any,
    /// Only the gamepad whose `Gamepad` component is on this entity.
    One(Entity),
}

impl Gamepads {
    fn contains(self, gamepad: Entity) -> bool {
        self == Self::Any || self == Self::One(gamepad)
    }
}

impl BoardInput {
    /// No device.
    pub const NONE: Self = Self {
        mouse: false,
        touch: false,
        keyboard: false,
        gamepads: None,
        is_blocked_by_ui: false,
    };

    /// Sets whether the mouse and touches play.
    #[must_use]
    pub const fn with_pointer(self, pointer: bool) -> Self {
        self.with_mouse(pointer).with_touch(pointer)
    }

    /// Sets whether the mouse plays.
    #[must_use]
    pub const fn with_mouse(self, mouse: bool) -> Self {
        Self { mouse, ..self }
    }

    /// Sets whether touches play. Holding a finger on a tile does the same as a right click.
    #[must_use]
    pub const fn with_touch(self, touch: bool) -> Self {
        Self { touch, ..self }
    }

    /// Sets whether the keys in the board's [`BoardBindings`] play. Apart from zooming, keys are
    /// ignored while Ctrl, Alt, Shift or Command is held, unless a board has bound that modifier.
    #[must_use]
    pub const fn with_keyboard(self, keyboard: bool) -> Self {
        Self { keyboard, ..self }
    }

    /// Sets which gamepads play. By default, a board that takes the keyboard also takes the
    /// gamepads that no other board has been given.
    #[must_use]
    pub const fn with_gamepad(self, gamepads: Gamepads) -> Self {
        Self {
            gamepads: Some(gamepads),
            ..self
        }
    }

    /// Sets whether Bevy's UI nodes block the pointer from the board below them. By default they do
    /// not.
    ///
    /// This needs Bevy's `ui_picking` feature. Give `Pickable::IGNORE` to a node that should let
    /// clicks through, such as a root that covers the window.
    #[must_use]
    pub const fn blocked_by_ui(self, is_blocked_by_ui: bool) -> Self {
        Self {
            is_blocked_by_ui,
            ..self
        }
    }

    fn has_a_device(self) -> bool {
        let has_gamepads = self.gamepads.is_some_and(|some| some != Gamepads::None);
        self.mouse || self.touch || self.keyboard || has_gamepads
    }
}

impl Default for BoardInput {
    fn default() -> Self {
        Self::NONE.with_pointer(true).with_keyboard(true)
    }
}
