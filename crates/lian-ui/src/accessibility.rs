//! Tells screen readers each node's role and name, and carries out their requests.

use std::time::Duration;

use accesskit::{Action, Live, Role as Kind};
use bevy::{
    a11y::{AccessibilityNode, AccessibilityRequested, ActionRequest},
    input_focus::{FocusCause, InputFocus},
    prelude::*,
    ui_widgets::{Activate, ValueChange},
};
use lian_runtime::Wake;

use super::{Controls, Role, Skin, View, controls::SLIDER_STEP, view::Content};
use crate::schedule::Intake;

/// How often to check for a screen reader's requests while a reader is connected. The requests do
/// not wake the window.
const POLL: Duration = Duration::from_millis(200);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ActionRequest>().add_systems(
        PreUpdate,
        (handle_requests, poll_for_requests).in_set(Intake),
    );
}

/// What a screen reader is told about a view. Even a plain box gets a description, because
/// otherwise the accessibility tree is not in reading order.
#[derive(PartialEq)]
pub(super) struct Description<'a> {
    kind: Kind,
    name: Option<&'a str>,
    is_on: Option<bool>,
    shortcut: Option<&'static str>,
    is_hidden: bool,
}

impl<'a> Description<'a> {
    pub(super) fn of(view: &'a View) -> Self {
        let control = view.control.as_deref();
        let is_on = control.and_then(|control| control.is_on);
        let (kind, name) = match (control.map(|control| &control.role), &view.content) {
            (Some(Role::Button(_)), _) if control.is_some_and(|control| control.is_switch) => {
                (Kind::Switch, &view.name)
            }
            (Some(Role::Button(_)), _) => (Kind::Button, &view.name),
            (Some(Role::Slider(..)), _) => (Kind::Slider, &view.name),
            (Some(Role::Field(field)), _) if field.lines > 1 => {
                (Kind::MultilineTextInput, &view.name)
            }
            (Some(Role::Field(_)), _) => (Kind::TextInput, &view.name),
            (Some(Role::Board | Role::Pad(_)), _) => (Kind::Canvas, &view.name),
            (Some(Role::ScrollBar), _) => (Kind::ScrollBar, &view.name),
            (None, Content::Text(words)) => (Kind::Label, &words.text),
            (None, Content::Picture(_)) => (Kind::Image, &view.name),
            (None, Content::None) if view.skin == Skin::Scrim => (Kind::Dialog, &view.name),
            (None, Content::None) if view.skin == Skin::Toast => (Kind::Status, &view.name),
            (None, Content::None) => (Kind::GenericContainer, &view.name),
        };
        let shortcut = control.and_then(|control| control.shortcuts.first().copied());
        Self {
            kind,
            name: Some(name.as_str()).filter(|name| !name.is_empty()),
            is_on,
            shortcut,
            is_hidden: view.node.display == Display::None,
        }
    }

    /// Writes the description to `node`. Bevy's widgets maintain the rest of the node: its
    /// position, a slider's value, and whether the control is disabled.
    pub(super) fn write(&self, node: &mut AccessibilityNode) {
        node.set_role(self.kind);
        match (self.kind, self.name) {
            (Kind::Label, text) => node.set_value(text.unwrap_or_default()),
            (_, Some(name)) => node.set_label(name),
            (_, None) => node.clear_label(),
        }
        let actions: &[Action] = match self.kind {
            Kind::Button | Kind::Switch => &[Action::Focus, Action::Click],
            Kind::Slider => &[Action::Focus, Action::Increment, Action::Decrement],
            Kind::TextInput | Kind::MultilineTextInput | Kind::Canvas | Kind::ScrollBar => {
                &[Action::Focus]
            }
            _ => &[],
        };
        actions.iter().for_each(|&action| node.add_action(action));
        match self.is_on {
            Some(is_on) => node.set_toggled(is_on.into()),
            None => node.clear_toggled(),
        }
        match self.shortcut {
            Some(keys) => node.set_keyboard_shortcut(keys),
            None => node.clear_keyboard_shortcut(),
        }
        if self.is_hidden {
            node.set_hidden();
        } else {
            node.clear_hidden();
        }
        if self.kind == Kind::Dialog {
            node.set_modal();
        }
        if self.kind == Kind::Status {
            node.set_live(Live::Polite);
        }
    }
}

fn handle_requests(
    mut requests: MessageReader<ActionRequest>,
    controls: Res<Controls>,
    mut focus: ResMut<InputFocus>,
    mut commands: Commands,
) {
    for request in requests.read() {
        let Some(entity) = Entity::try_from_bits(request.target_node.0) else {
            continue;
        };
        let slide = |value| ValueChange {
            source: entity,
            value,
            is_final: true,
        };
        match (request.action, controls.role(Some(entity))) {
            (Action::Focus, Some(_)) => focus.set(entity, FocusCause::Navigated),
            (Action::Click, Some(_)) => commands.trigger(Activate { entity }),
            (Action::Increment, Some(Role::Slider(value, _))) => {
                commands.trigger(slide(value + SLIDER_STEP))
            }
            (Action::Decrement, Some(Role::Slider(value, _))) => {
                commands.trigger(slide(value - SLIDER_STEP))
            }
            _ => {}
        }
    }
}

fn poll_for_requests(requested: If<Res<AccessibilityRequested>>, mut wake: ResMut<Wake>) {
    if requested.get() {
        wake.after(POLL);
    }
}
