//! Lets the mouse and the keyboard work the controls of the topmost layer.

use std::collections::VecDeque;

use bevy::{
    ecs::system::SystemParam,
    input::{keyboard::KeyboardInput, mouse::MouseButtonInput},
    input_focus::{FocusCause, InputFocus, InputFocusVisible},
    picking::hover::Hovered,
    prelude::*,
    text::EditableText,
    window::PrimaryWindow,
};

use super::{
    Intake, Interface, Role, UiStep,
    shortcut::{self, arrow},
    view::{Control, Field, Handler},
};
use crate::{board::Modifiers, wake::Wake};

/// What an arrow key adds to a slider, and what dragging rounds it to.
const SLIDER_STEP: f32 = 0.05;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Controls>()
        .init_resource::<Held>()
        .init_resource::<Inbox>()
        .init_resource::<InputFocusVisible>()
        .add_message::<MouseButtonInput>()
        .add_message::<Activated>()
        .add_systems(PreUpdate, (collect_clicks, collect_keys, handle_next, drag_slider).chain().in_set(Intake))
        .add_systems(Interface, keep_focus.in_set(UiStep::Dress));
}

/// The controls that can be used now, in reading order. A dialog leaves out those below it.
#[derive(Resource, Default)]
pub(crate) struct Controls(pub(crate) Vec<(Entity, Control)>);

/// A button was used.
#[derive(Message)]
pub(crate) struct Activated;

/// The control that the mouse button went down on.
#[derive(Resource, Default)]
pub(super) struct Held(pub(super) Option<Entity>);

/// Input that waits its turn. One is handled a frame, so that each meets the screen that the one before it left.
#[derive(Resource, Default)]
struct Inbox {
    waiting: VecDeque<Input>,
    /// How many of them came in earlier frames.
    left_over: usize,
}

enum Input {
    Click(Entity),
    Key(String),
}

impl Controls {
    fn enabled(&self) -> impl Iterator<Item = (Entity, &Control)> {
        self.0.iter().filter(|(_, control)| control.enabled).map(|(entity, control)| (*entity, control))
    }

    fn focusable(&self) -> impl Iterator<Item = (Entity, &Control)> {
        self.enabled().filter(|(_, control)| control.focusable)
    }

    fn role(&self, entity: Option<Entity>) -> Option<&Role> {
        self.enabled().find(|&(known, _)| Some(known) == entity).map(|(_, control)| &control.role)
    }
}

fn collect_clicks(
    mut buttons: MessageReader<MouseButtonInput>,
    (controls, hovered): (Res<Controls>, Query<&Hovered>),
    (mut held, mut inbox, mut ring): (ResMut<Held>, ResMut<Inbox>, ResMut<InputFocusVisible>),
) {
    for input in buttons.read().filter(|input| input.button == MouseButton::Left) {
        let under =
            controls.enabled().map(|(entity, _)| entity).find(|&entity| hovered.get(entity).is_ok_and(Hovered::get));
        if input.state.is_pressed() {
            (held.0, ring.0) = (under, false);
        } else if let Some(entity) = held.0.take().filter(|&entity| Some(entity) == under) {
            inbox.waiting.push_back(Input::Click(entity));
        }
    }
}

fn collect_keys(
    mut keys: MessageReader<KeyboardInput>,
    mut modifiers: Local<Modifiers>,
    mut inbox: ResMut<Inbox>,
    fields: Query<&EditableText>,
) {
    let is_composing = fields.iter().any(EditableText::is_composing);
    for key in keys.read() {
        let Some(name) = shortcut::name(key, &mut modifiers) else { continue };
        // A held key goes on stepping, but does not run through one dialog after another, or pile up.
        let may_repeat =
            (arrow(&name).is_some() || name.ends_with(['Z', 'Y']) || name.ends_with("Tab")) && inbox.waiting.is_empty();
        if !is_composing && (!key.repeat || may_repeat) {
            inbox.waiting.push_back(Input::Key(name));
        }
    }
}

#[derive(SystemParam)]
struct Hands<'w, 's> {
    controls: Res<'w, Controls>,
    focus: ResMut<'w, InputFocus>,
    ring: ResMut<'w, InputFocusVisible>,
    boxes: Query<'w, 's, (&'static UiGlobalTransform, &'static ComputedNode)>,
    window: Query<'w, 's, &'static Window, With<PrimaryWindow>>,
    commands: Commands<'w, 's>,
}

fn handle_next(mut inbox: ResMut<Inbox>, mut hands: Hands, fields: Query<&EditableText>, mut wake: ResMut<Wake>) {
    // What was typed in this frame reaches its field only at the frame's end, so input that came with it has to wait.
    let is_typing = fields.iter().any(|field| !field.pending_edits.is_empty());
    let held_back = if is_typing { inbox.waiting.len() - inbox.left_over } else { 0 };
    if !inbox.waiting.is_empty() {
        wake.now();
    }
    // Keys that mean nothing here, as typed letters do, take no turn.
    while inbox.waiting.len() > held_back
        && let Some(input) = inbox.waiting.pop_front()
    {
        let was_used = match input {
            Input::Click(entity) => hands.click(entity),
            Input::Key(name) => hands.press(&name),
        };
        if was_used {
            break;
        }
    }
    inbox.left_over = inbox.waiting.len();
}

fn drag_slider(held: Res<Held>, mut hands: Hands) {
    held.0.and_then(|entity| hands.slide_to_pointer(entity));
}

impl Hands<'_, '_> {
    fn click(&mut self, entity: Entity) -> bool {
        // A button leaves the focus where it is, so that the board keeps the keyboard.
        if matches!(self.controls.role(Some(entity)), Some(Role::Field(_) | Role::Slider(..))) {
            self.focus.set(entity, FocusCause::Pressed);
        } else if matches!(self.controls.role(self.focus.get()), Some(Role::Field(_))) {
            self.focus.clear();
        }
        self.slide_to_pointer(entity).is_some() || self.activate(entity)
    }

    fn press(&mut self, name: &str) -> bool {
        let focused = self.focus.get();
        let is_side_field =
            self.controls.0.iter().any(|(entity, control)| Some(*entity) == focused && !control.shortcuts.is_empty());
        let is_confirming = matches!(name, "Enter" | "Space");
        let shortcut =
            self.controls.0.iter().find(|(_, control)| control.shortcuts.contains(&name)).map(|&(entity, _)| entity);
        match (self.controls.role(focused).cloned(), arrow(name), shortcut) {
            _ if name.ends_with("Tab") => self.cycle_focus(name == "Tab"),
            (Some(Role::Field(Field { on_enter: Some(action), .. })), ..) if name == "Enter" => self.run(action),
            (Some(Role::Field(field)), _, Some(button))
                if field.lines == 1 && !is_side_field && matches!(name, "Esc" | "Enter") =>
            {
                self.activate(button)
            }
            (Some(Role::Field(_)), ..) if name == "Esc" => {
                self.focus.clear();
                true
            }
            (Some(Role::Field(_)), ..) | (Some(Role::Board), Some(_), _) => false,
            (Some(Role::Board), ..) if is_confirming => false,
            (Some(Role::Button(_)), ..) if is_confirming => focused.is_some_and(|button| self.activate(button)),
            (Some(Role::Slider(value, set)), Some(way), _) if way.x != 0.0 => {
                self.slide(set, value + way.x * SLIDER_STEP)
            }
            (.., Some(button)) => self.activate(button),
            (_, Some(way), None) => self.move_focus(way),
            _ => false,
        }
    }

    fn activate(&mut self, entity: Entity) -> bool {
        match self.controls.role(Some(entity)).cloned() {
            Some(Role::Button(action)) => self.run(action),
            Some(Role::Field(_)) => {
                debug!("a text field has the keyboard");
                self.focus.set(entity, FocusCause::Pressed);
                true
            }
            _ => false,
        }
    }

    fn run(&mut self, action: Handler<()>) -> bool {
        self.commands.write_message(Activated);
        self.commands.queue(move |world: &mut World| action(world, ()));
        true
    }

    fn slide_to_pointer(&mut self, entity: Entity) -> Option<bool> {
        let Role::Slider(_, set) = self.controls.role(Some(entity))?.clone() else { return None };
        let (transform, node) = self.boxes.get(entity).ok()?;
        let pointer = self.window.single().ok()?.physical_cursor_position()?;
        Some(self.slide(set, (pointer.x - transform.translation.x) / node.size.x + 0.5))
    }

    fn slide(&mut self, set: Handler<f32>, value: f32) -> bool {
        let value = ((value / SLIDER_STEP).round() * SLIDER_STEP).clamp(0.0, 1.0);
        self.commands.queue(move |world: &mut World| set(world, value));
        true
    }

    fn cycle_focus(&mut self, forward: bool) -> bool {
        let mut order: Vec<_> = self.controls.0.iter().collect();
        if !forward {
            order.reverse();
        }
        let current = order.iter().position(|(entity, _)| Some(*entity) == self.focus.get());
        order.rotate_left(current.map_or(0, |index| index + 1));
        let next =
            order.into_iter().find(|(_, control)| control.enabled && control.focusable).map(|(entity, _)| *entity);
        self.focus_visibly(next)
    }

    /// Moves to the nearest control that lies that way, preferring those straight ahead.
    fn move_focus(&mut self, way: Vec2) -> bool {
        let bounds = |entity| {
            self.boxes
                .get(entity)
                .ok()
                .map(|(transform, node)| Rect::from_center_size(transform.translation, node.size))
        };
        let Some(from) = self.focus.get().and_then(bounds) else { return false };
        let cost = |(entity, _): (Entity, &Control)| {
            let to = bounds(entity)?;
            let offset = to.center() - from.center();
            let gap = offset.abs() - from.half_size() - to.half_size();
            let (ahead, aside) = (gap.dot(way.abs()), gap.dot(way.perp().abs()).max(0.0));
            (offset.dot(way) > 0.0 && ahead > -2.0).then_some((entity, ahead + aside * 4.0 + offset.length() * 0.01))
        };
        let nearest = self.controls.focusable().filter_map(cost).min_by(|a, b| a.1.total_cmp(&b.1));
        self.focus_visibly(nearest.map(|(entity, _)| entity))
    }

    fn focus_visibly(&mut self, entity: Option<Entity>) -> bool {
        self.ring.0 = true;
        entity.inspect(|&entity| self.focus.set(entity, FocusCause::Navigated)).is_some()
    }
}

/// Some control always has the focus, so the keyboard is never lost.
pub(super) fn keep_focus(controls: Res<Controls>, mut focus: ResMut<InputFocus>) {
    if controls.0.iter().all(|&(entity, _)| Some(entity) != focus.get()) {
        // Even if it is disabled for now, since the keys that work from there would not from elsewhere.
        let preferred =
            controls.0.iter().find(|(_, control)| control.preferred).map(|(entity, control)| (*entity, control));
        if let Some((entity, _)) = preferred.or_else(|| controls.focusable().next()) {
            focus.set(entity, FocusCause::Navigated);
        }
    }
}
