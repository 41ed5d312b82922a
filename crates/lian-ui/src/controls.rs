//! Runs a control's callback when the player uses the control's Bevy widget.

use bevy::{
    prelude::*,
    ui_widgets::{Activate, ValueChange},
};
use lian_runtime::Modifiers;

use super::{Role, view::Control};

/// How far an arrow key moves a slider. A dragged slider is rounded to the same step.
pub(super) const SLIDER_STEP: f32 = 0.05;
/// The mouse buttons to ignore. Bevy's widgets treat them like the left button.
const OTHER_BUTTONS: [MouseButton; 2] = [MouseButton::Right, MouseButton::Middle];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Controls>()
        .add_message::<Activated>()
        .add_observer(press_button)
        .add_observer(move_slider)
        .add_observer(point_in_pad::<Press>)
        .add_observer(point_in_pad::<Drag>);
}

/// The controls on the screen, in reading order. Controls that a dialog covers are left out.
#[derive(Resource, Default)]
pub struct Controls(pub Vec<(Entity, Control)>);

/// Sent when the player presses a button, or presses Enter in a text field that acts on Enter.
#[derive(Message)]
pub struct Activated;

impl Controls {
    pub(super) fn get(&self, entity: Option<Entity>) -> Option<&Control> {
        self.0
            .iter()
            .find(|&&(known, _)| Some(known) == entity)
            .map(|(_, control)| control)
    }

    /// The role of a control, or `None` if the control is disabled or covered.
    pub(super) fn role(&self, entity: Option<Entity>) -> Option<&Role> {
        self.get(entity)
            .filter(|control| control.enabled)
            .map(|control| &control.role)
    }
}

/// Runs a button's callback. Ignores Ctrl+Space and Shift+Space, which switch the input method but
/// also activate Bevy's button.
fn press_button(
    activate: On<Activate>,
    controls: Res<Controls>,
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut commands: Commands,
) {
    let modifiers = Modifiers::among(&keys);
    // Shift+Enter counts as Enter: Shift may still be down from typing a capital letter.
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

/// Marks the entity of a [`Role::Pad`].
#[derive(Component)]
pub(crate) struct Pad;

fn point_in_pad<Action: std::fmt::Debug + Clone + Reflect>(
    event: On<Pointer<Action>>,
    pads: Query<
        (
            &ComputedNode,
            &UiGlobalTransform,
            &ComputedUiRenderTargetInfo,
        ),
        With<Pad>,
    >,
    controls: Res<Controls>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut commands: Commands,
) {
    if let Ok((node, &transform, window)) = pads.get(event.entity)
        && let Some(Role::Pad(callback)) = controls.role(Some(event.entity))
        && let Some(from_middle) = node.normalize_point(
            transform,
            event.pointer_location.position * window.scale_factor(),
        )
        && !mouse.any_pressed(OTHER_BUTTONS)
    {
        commands.queue(
            callback
                .clone()
                .call((from_middle + 0.5).clamp(Vec2::ZERO, Vec2::ONE)),
        );
    }
}
