//! Spreads input events over frames, so that Bevy loses none of them.
//!
//! Picking knows only one position per pointer in a frame, and keys go to the control that had the
//! focus when the frame began. So a frame's input stops after the first click or key that does
//! something, and the next event reaches the updated screen.

use std::collections::VecDeque;

use bevy::{
    ecs::{
        message::{MessageCursor, MessageUpdateSystems},
        system::SystemParam,
    },
    input::{
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
        touch::TouchPhase,
    },
    input_focus::InputFocus,
    picking::PickingSystems,
    prelude::*,
    text::EditableText,
    ui::Pressed,
    window::WindowEvent,
};
use lian_runtime::Wake;

use super::{Postponement, key_hints::IsKeyboardInUse};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<InputQueue>()
        .add_message::<WindowEvent>()
        .add_message::<Ime>()
        .add_systems(
            First,
            forward_input
                .after(MessageUpdateSystems)
                .before(PickingSystems::Input),
        )
        .add_systems(Update, wake_while_input_waits);
}

#[derive(Resource, Default)]
pub(super) struct InputQueue {
    waiting: VecDeque<WindowEvent>,
    /// Whether text was typed in the last frame. The view shows the result of that typing only at
    /// the end of the current frame.
    was_typing: bool,
}

impl InputQueue {
    /// Queues an event. Drops a key repeat while other keys are waiting, so that repeats do not
    /// pile up during a slow frame.
    pub(super) fn push(&mut self, event: WindowEvent) {
        let is_repeat = matches!(&event, WindowEvent::KeyboardInput(key) if key.repeat);
        let is_behind = || {
            self.waiting
                .iter()
                .any(|event| matches!(event, WindowEvent::KeyboardInput(_)))
        };
        if !(is_repeat && is_behind()) {
            self.waiting.push_back(event);
        }
    }
}

#[derive(PartialEq)]
enum Effect {
    None,
    Types,
    /// A modifier key. Bevy reads the modifiers' state only at the end of a frame's input.
    Modifies,
    Acts,
}

impl Effect {
    fn of(event: &WindowEvent, is_in_field: bool, is_control_held: bool) -> Self {
        match event {
            WindowEvent::KeyboardInput(key) => match key.logical_key {
                Key::Shift | Key::Control | Key::Alt | Key::Super => Self::Modifies,
                _ if !key.state.is_pressed() => Self::None,
                Key::Character(_) | Key::Space | Key::Backspace | Key::Delete if is_in_field => {
                    Self::Types
                }
                _ => Self::Acts,
            },
            WindowEvent::Ime(Ime::Commit { .. }) => Self::Types,
            WindowEvent::MouseButtonInput(button)
                if button.state.is_pressed() || is_control_held =>
            {
                Self::Acts
            }
            WindowEvent::TouchInput(touch) if touch.phase != TouchPhase::Moved => Self::Acts,
            _ => Self::None,
        }
    }
}

/// The window's input messages. The window writes each event twice: as a `WindowEvent`, in order
/// with all other events, and as a message of the event's own type.
#[derive(SystemParam)]
struct InputMessages<'w, 's> {
    all: ResMut<'w, Messages<WindowEvent>>,
    cursor: Local<'s, MessageCursor<WindowEvent>>,
    keys: ResMut<'w, Messages<KeyboardInput>>,
    buttons: ResMut<'w, Messages<MouseButtonInput>>,
    touches: ResMut<'w, Messages<TouchInput>>,
    ime: ResMut<'w, Messages<Ime>>,
    is_keyboard_in_use: ResMut<'w, IsKeyboardInUse>,
}

impl InputMessages<'_, '_> {
    fn move_into(&mut self, queue: &mut InputQueue, is_in_field: bool) {
        for event in self.cursor.read(&self.all) {
            if Effect::of(event, is_in_field, false) == Effect::Acts {
                let is_key = matches!(event, WindowEvent::KeyboardInput(_));
                self.is_keyboard_in_use.set_if_neq(IsKeyboardInUse(is_key));
            }
            queue.push(event.clone());
        }
        self.all.clear();
        self.keys.clear();
        self.buttons.clear();
        self.touches.clear();
        self.ime.clear();
    }

    fn write(&mut self, event: WindowEvent) {
        match event.clone() {
            WindowEvent::KeyboardInput(key) => _ = self.keys.write(key),
            WindowEvent::MouseButtonInput(button) => _ = self.buttons.write(button),
            WindowEvent::TouchInput(touch) => _ = self.touches.write(touch),
            WindowEvent::Ime(ime) => _ = self.ime.write(ime),
            _ => {}
        }
        self.all.write(event);
        self.cursor.clear(&self.all);
    }
}

fn forward_input(
    mut queue: ResMut<InputQueue>,
    mut messages: InputMessages,
    (focus, mut postponement): (Res<InputFocus>, ResMut<Postponement>),
    fields: Query<(), With<EditableText>>,
    held: Query<(), With<Pressed>>,
) {
    let is_in_field = focus.get().is_some_and(|focused| fields.contains(focused));
    messages.move_into(&mut queue, is_in_field);
    let mut is_typing = false;
    while let Some(event) = queue.waiting.pop_front() {
        let effect = Effect::of(&event, is_in_field, !held.is_empty());
        let must_wait = match effect {
            Effect::Acts => is_typing || queue.was_typing || postponement.holds_input(),
            Effect::Modifies => is_typing,
            Effect::None | Effect::Types => false,
        };
        if must_wait {
            queue.waiting.push_front(event);
            break;
        }
        messages.write(event);
        is_typing |= effect == Effect::Types;
        if effect == Effect::Acts {
            break;
        }
    }
    queue.was_typing = is_typing;
}

fn wake_while_input_waits(queue: Res<InputQueue>, mut wake: ResMut<Wake>) {
    if !queue.waiting.is_empty() {
        wake.now();
    }
}
