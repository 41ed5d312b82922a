//! Which devices play on which board, and when.

use lian_ui::prelude::*;

use super::language::variant;
use bevy::{input_focus::InputFocus, prelude::*};
use lian_ui::{ClaimedDevices, Controls, Role, UiSystems, schedule::Interface};

use super::boards::ScreenBoard;
use crate::board::{BoardBindings, BoardButton, BoardControl, BoardInput, Gamepads, Partner};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Interface, route_input.after(UiSystems::Style));
}

/// A board with this component takes no input.
#[derive(Component)]
pub(crate) struct ViewOnly;

/// What one of two people at this computer plays with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Device {
    Mouse,
    Touch,
    /// W, A, S and D, with Space.
    LeftKeys,
    /// The arrows, with Enter.
    RightKeys,
    Gamepad(Entity),
}

/// Gives a board to one device, or shares it between two. A screen's board without this component
/// takes every device.
#[derive(Component, Clone, Copy)]
pub(crate) struct PlayedWith(Device, Option<Device>);

impl Device {
    /// The components that give a board to this device alone.
    pub(crate) fn alone(self) -> impl Bundle {
        (PlayedWith(self, None), self.bindings())
    }

    /// The components that share a tile board between this device and `partner`.
    pub(crate) fn beside(self, partner: Self) -> impl Bundle {
        let second = Partner::new(BoardInput::NONE, partner.bindings());
        (PlayedWith(self, Some(partner)), self.bindings(), second)
    }

    /// Such as "The arrows move, and Enter chooses."
    pub(crate) fn how_to_play(self, locale: &Locale) -> String {
        match self {
            Self::Gamepad(_) => t!(locale, "device-text-gamepad"),
            other => variant(locale, "device-text", other),
        }
    }

    fn bindings(self) -> BoardBindings {
        match self {
            Self::LeftKeys => BoardBindings::wasd().with(KeyCode::Space, BoardControl::Choose),
            _ => BoardBindings::default()
                .without(KeyCode::Space)
                .without(KeyCode::KeyF),
        }
    }

    /// The device's input, if the pointer can reach the boards and if they have the focus.
    fn input(self, has_pointer: bool, has_focus: bool) -> BoardInput {
        let none = BoardInput::NONE.with_gamepad(Gamepads::None);
        match self {
            Self::Mouse => none.with_mouse(has_pointer),
            Self::Touch => none.with_touch(has_pointer),
            Self::LeftKeys | Self::RightKeys => none.with_keyboard(has_focus),
            Self::Gamepad(gamepad) if has_focus => none.with_gamepad(Gamepads::One(gamepad)),
            Self::Gamepad(_) => none,
        }
    }

    fn claim(self, claimed: &mut ClaimedDevices) {
        match self {
            Self::Mouse | Self::Touch => {}
            Self::Gamepad(gamepad) => claimed.gamepads.push(gamepad),
            Self::LeftKeys | Self::RightKeys => {
                for (button, _) in self.bindings().iter() {
                    if let BoardButton::Key(key) = button {
                        claimed.keys.push(key);
                    }
                }
            }
        }
    }
}

type Board<'a> = (
    &'a mut BoardInput,
    Option<&'a PlayedWith>,
    Option<&'a mut Partner>,
    Has<ViewOnly>,
);

/// A board takes the pointer unless a dialog covers it, and keys while the board's slot has the focus.
/// A gamepad's input arrives as keys, as for every other control, unless the gamepad is one person's.
fn route_input(
    mut boards: Query<Board, Or<(With<ScreenBoard>, With<PlayedWith>)>>,
    (controls, focus): (Res<Controls>, Res<InputFocus>),
    mut claimed: ResMut<ClaimedDevices>,
) {
    let is_slot = |(_, control): &&(Entity, lian_ui::Control)| matches!(control.role, Role::Board);
    let slot = controls.0.iter().find(is_slot).map(|&(slot, _)| slot);
    let mut claims = ClaimedDevices::default();
    for (mut input, played_with, partner, is_view_only) in &mut boards {
        let has_pointer = slot.is_some() && !is_view_only;
        let has_focus = has_pointer && slot == focus.get();
        let Some(&PlayedWith(first, second)) = played_with else {
            let all = BoardInput::NONE
                .with_pointer(has_pointer)
                .with_keyboard(has_focus);
            input.set_if_neq(all.with_gamepad(Gamepads::None));
            continue;
        };
        input.set_if_neq(first.input(has_pointer, has_focus));
        if let Some((mut partner, second)) = partner.zip(second) {
            partner.input = second.input(has_pointer, has_focus);
        }
        for device in [first].into_iter().chain(second).filter(|_| has_focus) {
            device.claim(&mut claims);
        }
    }
    claimed.set_if_neq(claims);
}
