//! Hands input to Bevy at a pace at which none is lost.
//!
//! Picking knows one place for a pointer in each frame, and keys go to whatever had the focus when it began. So a frame
//! ends with the first click or key that does something, and the next meets the screen that this has left.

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

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<InputQueue>()
        .add_message::<WindowEvent>()
        .add_message::<Ime>()
        .add_systems(
            First,
            pass_on
                .after(MessageUpdateSystems)
                .before(PickingSystems::Input),
        )
        .add_systems(Update, wake_for_more);
}

#[derive(Resource, Default)]
pub(super) struct InputQueue {
    waiting: VecDeque<WindowEvent>,
    /// Whether the last frame typed. The view shows what follows from that only at the end of this one.
    was_typing: bool,
}

impl InputQueue {
    /// A held key does not pile up behind a slow frame.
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
    /// Bevy reads the modifiers as they stand at the end of a frame's input.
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

/// The window writes each event twice: in order among all others, and as a message of its own kind.
#[derive(SystemParam)]
struct InputMessages<'w, 's> {
    all: ResMut<'w, Messages<WindowEvent>>,
    cursor: Local<'s, MessageCursor<WindowEvent>>,
    keys: ResMut<'w, Messages<KeyboardInput>>,
    buttons: ResMut<'w, Messages<MouseButtonInput>>,
    touches: ResMut<'w, Messages<TouchInput>>,
    ime: ResMut<'w, Messages<Ime>>,
}

impl InputMessages<'_, '_> {
    fn move_into(&mut self, queue: &mut InputQueue) {
        self.cursor
            .read(&self.all)
            .for_each(|event| queue.push(event.clone()));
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

fn pass_on(
    mut queue: ResMut<InputQueue>,
    mut messages: InputMessages,
    focus: Res<InputFocus>,
    fields: Query<(), With<EditableText>>,
    held: Query<(), With<Pressed>>,
) {
    messages.move_into(&mut queue);
    let is_in_field = focus.get().is_some_and(|focused| fields.contains(focused));
    let mut is_typing = false;
    while let Some(event) = queue.waiting.pop_front() {
        let effect = Effect::of(&event, is_in_field, !held.is_empty());
        let must_wait = match effect {
            Effect::Acts => is_typing || queue.was_typing,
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

fn wake_for_more(queue: Res<InputQueue>, mut wake: ResMut<Wake>) {
    if !queue.waiting.is_empty() {
        wake.now();
    }
}
