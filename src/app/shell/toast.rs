//! A short message that disappears by itself.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*, state::state::StateTransitionSystems};
use lian_runtime::Wake;
use lian_ui::{UiSystems, prelude::*, schedule::Interface};

use super::{
    boards::BoardPlace,
    registry::{Layer, Registries},
    screens::{Screen, on_a_menu},
};

const LIFETIME: Duration = Duration::from_secs(4);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Toast>()
        .add_overlay(Layer::Toast, view)
        .add_systems(
            StateTransition,
            dismiss
                .run_if(state_changed::<Screen>.and_then(on_a_menu))
                .in_set(StateTransitionSystems::EnterSchedules),
        )
        .add_systems(Interface, expire.in_set(UiSystems::Prepare));
}

/// The toast's text, and the time at which the toast disappears.
#[derive(Resource, Default, PartialEq)]
struct Toast(Option<(String, Duration)>);

/// Shows a toast, replacing any toast that is already shown.
#[derive(SystemParam)]
pub(crate) struct Toasts<'w> {
    toast: ResMut<'w, Toast>,
    time: Res<'w, Time<Real>>,
    pub(crate) locale: Res<'w, Locale>,
}

impl Toasts<'_> {
    /// Shows the message with this key.
    pub(crate) fn show(&mut self, key: &str) {
        self.show_text(t!(self.locale, key));
    }

    pub(crate) fn show_text(&mut self, text: String) {
        self.toast.0 = Some((text, self.time.elapsed() + LIFETIME));
    }

    pub(crate) fn dismiss(&mut self) {
        self.toast.set_if_neq(Toast(None));
    }
}

pub(crate) fn dismiss(mut toasts: Toasts) {
    toasts.dismiss();
}

fn expire(mut toasts: Toasts, mut wake: ResMut<Wake>) {
    match toasts
        .toast
        .0
        .as_ref()
        .and_then(|(_, until)| until.checked_sub(toasts.time.elapsed()))
    {
        Some(left) => wake.after(left),
        None => toasts.dismiss(),
    }
}

/// The toast sits on the edge of a board, where it covers no tile or stone.
fn view(shown: Res<Toast>, board: Res<BoardPlace>, canvas: Res<Canvas>) -> Option<View> {
    let (message, _) = shown.0.as_ref()?;
    let place = board.overlay(*canvas, TOAST_WIDTH).with(|node| {
        node.justify_content = JustifyContent::End;
        node.padding.bottom = px(board.space_below(*canvas).max(S));
    });
    Some(place.child(toast(message)))
}
