//! Runs a control's callback when Bevy's widget for it is used.

use bevy::{
    prelude::*,
    ui_widgets::{Activate, ValueChange},
};
use lian_runtime::Modifiers;

use super::{Role, view::Control};

/// What an arrow key adds to a slider, and what dragging rounds it to.
pub(super) const SLIDER_STEP: f32 = 0.05;
/// Bevy's widgets answer to these as to the left one.
const OTHER_BUTTONS: [MouseButton; 2] = [MouseButton::Right, MouseButton::Middle];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Controls>()
        .add_message::<Activated>()
        .add_observer(press_button)
        .add_observer(move_slider);
}

/// The controls that can be used now, in reading order. A dialog leaves out those below it.
#[derive(Resource, Default)]
pub struct Controls(pub Vec<(Entity, Control)>);

/// A button was used.
#[derive(Message)]
pub struct Activated;

impl Controls {
    pub(super) fn get(&self, entity: Option<Entity>) -> Option<&Control> {
        self.0
            .iter()
            .find(|&&(known, _)| Some(known) == entity)
            .map(|(_, control)| control)
    }

    /// `None` for a control that is disabled or covered.
    pub(super) fn role(&self, entity: Option<Entity>) -> Option<&Role> {
        self.get(entity)
            .filter(|control| control.enabled)
            .map(|control| &control.role)
    }
}

/// Bevy's button also answers to Ctrl+Space and Shift+Space, which switch an input method.
fn press_button(
    activate: On<Activate>,
    controls: Res<Controls>,
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut commands: Commands,
) {
    let modifiers = Modifiers::among(&keys);
    // Shift may still be down from a capital that was typed before Enter.
    let is_chord = keys.just_pressed(KeyCode::Space) && modifiers.any()
        || keys.just_pressed(KeyCode::Enter) && (modifiers.ctrl() || modifiers.alt());
    if is_chord || mouse.any_just_released(OTHER_BUTTONS) {
        return;
    }
    if let Some(Role::Button(callback)) = controls.role(Some(activate.entity)) {
        commands.write_message(Activated);
        commands.queue(callback.clone().call(()));
    }
}

fn move_slider(
    change: On<ValueChange<f32>>,
    controls: Res<Controls>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut commands: Commands,
) {
    if mouse.any_pressed(OTHER_BUTTONS) || mouse.any_just_released(OTHER_BUTTONS) {
        return;
    }
    if let Some(Role::Slider(_, callback)) = controls.role(Some(change.source)) {
        let value = (change.value / SLIDER_STEP).round() * SLIDER_STEP;
        commands.queue(callback.clone().call(value.clamp(0.0, 1.0)));
    }
}
