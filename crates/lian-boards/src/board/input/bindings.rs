//! What each key and button does on a board.

use bevy::prelude::*;

/// What a key or a button can do on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[non_exhaustive]
pub enum BoardControl {
    /// Moves the cursor left.
    Left,
    /// Moves the cursor right.
    Right,
    /// Moves the cursor up.
    Up,
    /// Moves the cursor down.
    Down,
    /// Selects the tile, or places a stone.
    Choose,
    /// Highlights the tiles that have the same face as the tile under the cursor.
    Inspect,
    /// Shows fewer and larger cells, on a board with a [`BoardZoom`](crate::board::BoardZoom).
    ZoomIn,
    /// Shows more and smaller cells.
    ZoomOut,
}

impl BoardControl {
    pub(super) fn zoom_steps(self) -> Option<f32> {
        match self {
            Self::ZoomIn => Some(1.0),
            Self::ZoomOut => Some(-1.0),
            _ => None,
        }
    }
}

/// A key or a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[non_exhaustive]
pub enum BoardButton {
    /// A key, by its physical position on the keyboard.
    Key(KeyCode),
    /// A button of the mouse.
    Mouse(PointerButton),
    /// A button of a gamepad. The left stick counts as the D-pad.
    Gamepad(GamepadButton),
}

impl From<KeyCode> for BoardButton {
    fn from(key: KeyCode) -> Self {
        Self::Key(key)
    }
}

impl From<PointerButton> for BoardButton {
    fn from(button: PointerButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<GamepadButton> for BoardButton {
    fn from(button: GamepadButton) -> Self {
        Self::Gamepad(button)
    }
}

/// What each key and button does on a board.
///
/// | By default | Keyboard | Mouse | Gamepad |
/// |---|---|---|---|
/// | Move | The arrows | | The D-pad, the left stick |
/// | Choose | Space, Enter | Primary | South |
/// | Inspect | F | Secondary | West |
/// | Zoom in, zoom out | + and -, Page Down and Page Up | | The lower triggers |
///
/// ```
/// # use lian_boards as lian;
/// # use bevy::prelude::*;
/// # use lian::board::{BoardBindings, BoardControl};
/// let bindings = BoardBindings::default()
///     .without(KeyCode::Space)
///     .with(KeyCode::KeyX, BoardControl::Choose);
/// assert_eq!(bindings.control(KeyCode::KeyX), Some(BoardControl::Choose));
/// ```
#[derive(Component, Clone, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct BoardBindings(Vec<(BoardButton, BoardControl)>);

impl BoardBindings {
    /// Nothing is bound.
    pub const NONE: Self = Self(Vec::new());

    /// The default bindings with different keys: W, A, S and D to move, E to choose and Q to
    /// inspect. No other key is bound.
    pub fn wasd() -> Self {
        use KeyCode::*;
        Self::without_keys().with_each([KeyA, KeyD, KeyW, KeyS, KeyE, KeyQ])
    }

    /// Binds `button` to `control`, replacing the button's previous binding.
    #[must_use]
    pub fn with(self, button: impl Into<BoardButton>, control: BoardControl) -> Self {
        let button = button.into();
        let mut bindings = self.without(button);
        bindings.0.push((button, control));
        bindings
    }

    /// Removes the binding of `button`.
    #[must_use]
    pub fn without(mut self, button: impl Into<BoardButton>) -> Self {
        let button = button.into();
        self.0.retain(|&(bound, _)| bound != button);
        self
    }

    /// What `button` does.
    pub fn control(&self, button: impl Into<BoardButton>) -> Option<BoardControl> {
        let button = button.into();
        self.iter()
            .find_map(|(bound, control)| (bound == button).then_some(control))
    }

    /// Every binding, for example to list on a help or settings page.
    pub fn iter(&self) -> impl Iterator<Item = (BoardButton, BoardControl)> {
        self.0.iter().copied()
    }

    fn with_each(self, buttons: [impl Into<BoardButton>; 6]) -> Self {
        use BoardControl::*;
        let pairs = buttons
            .into_iter()
            .zip([Left, Right, Up, Down, Choose, Inspect]);
        pairs.fold(self, |all, (button, control)| all.with(button, control))
    }

    fn without_keys() -> Self {
        use GamepadButton::*;
        Self::NONE
            .with_each([DPadLeft, DPadRight, DPadUp, DPadDown, South, West])
            .with(RightTrigger2, BoardControl::ZoomIn)
            .with(LeftTrigger2, BoardControl::ZoomOut)
            .with(PointerButton::Primary, BoardControl::Choose)
            .with(PointerButton::Secondary, BoardControl::Inspect)
    }
}

impl Default for BoardBindings {
    fn default() -> Self {
        use KeyCode::*;
        Self::without_keys()
            .with_each([ArrowLeft, ArrowRight, ArrowUp, ArrowDown, Space, KeyF])
            .with(Enter, BoardControl::Choose)
            .with(NumpadEnter, BoardControl::Choose)
            .with(Equal, BoardControl::ZoomIn)
            .with(NumpadAdd, BoardControl::ZoomIn)
            .with(PageDown, BoardControl::ZoomIn)
            .with(Minus, BoardControl::ZoomOut)
            .with(NumpadSubtract, BoardControl::ZoomOut)
            .with(PageUp, BoardControl::ZoomOut)
    }
}
