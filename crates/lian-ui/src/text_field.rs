//! Text fields, built on Bevy's text editor, which provides selection, the clipboard and input
//! methods.

use std::time::Duration;

use bevy::{
    a11y::AccessibilityNode,
    input::mouse::MouseWheel,
    picking::hover::Hovered,
    prelude::*,
    text::{ComputedTextBlock, EditableText, EditableTextFilter, TextCursorStyle, TextEdit},
};
use lian_content::{Hue, Theme};
use lian_runtime::Wake;

use super::{Controls, Fonts, Role, Type, UiSystems, Wheel, fonts::ink, view::Field};
use crate::schedule::{Interface, Upkeep};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, scroll_hovered)
        .add_systems(Interface, set_font.in_set(UiSystems::Style))
        .add_systems(Upkeep, report_edits);
}

/// The text that was last reported to the field's owner.
#[derive(Component)]
struct Reported(String);

pub(super) fn editor(field: &Field) -> impl Bundle {
    let is_one_line = field.lines == 1;
    let mut text = EditableText {
        max_characters: field.max_characters,
        allow_newlines: !is_one_line,
        visible_lines: Some(field.lines.into()),
        // A blinking caret would keep the window awake.
        cursor_blink_period: Duration::from_secs(1 << 24),
        ..EditableText::new(&field.initial)
    };
    // A single line, such as a name, is usually replaced. A long text is read from the start.
    text.queue_edit(if is_one_line {
        TextEdit::SelectAll
    } else {
        TextEdit::TextStart(false)
    });
    (
        text,
        EditableTextFilter::new(move |c| !c.is_control() || c == '\n' && !is_one_line),
        TextLayout::linebreak(if is_one_line {
            LineBreak::NoWrap
        } else {
            LineBreak::WordOrCharacter
        }),
        Reported(field.initial.clone()),
        // `ink` draws dark text twice by adding a shadow, and Bevy draws a shadow only for text
        // with this component.
        ComputedTextBlock::default(),
    )
}

/// Empties the text fields on the screen, without moving the focus.
pub fn clear_fields(mut fields: Query<&mut EditableText>) {
    fields.iter_mut().for_each(|mut text| text.clear());
}

/// Scrolls the hovered multi-line field by moving its caret. Bevy's editor scrolls only to follow
/// the caret.
fn scroll_hovered(
    mut turns: MessageReader<MouseWheel>,
    mut wheel: Local<Wheel>,
    mut fields: Query<(&mut EditableText, &Hovered)>,
) {
    let lines = wheel.steps(turns.read()) * 3;
    for (mut text, _) in fields
        .iter_mut()
        .filter(|(text, hovered)| lines != 0 && text.allow_newlines && hovered.get())
    {
        (0..lines.abs()).for_each(|_| {
            text.queue_edit(if lines > 0 {
                TextEdit::Down(false)
            } else {
                TextEdit::Up(false)
            })
        });
    }
}

fn set_font(
    fields: Query<(Entity, Ref<EditableText>)>,
    fonts: Res<Fonts>,
    theme: Res<Theme>,
    mut commands: Commands,
) {
    for (field, _) in fields
        .iter()
        .filter(|(_, text)| text.is_added() || theme.is_changed())
    {
        let (color, selection_color) = (
            theme.get(Hue::Vermilion).into(),
            theme.get(Hue::Gold).with_alpha(0.3).into(),
        );
        let caret = TextCursorStyle {
            color,
            selection_color,
            unfocused_selection_color: Color::NONE,
            ..default()
        };
        commands
            .entity(field)
            .insert((fonts.get(Type::Body), ink(theme.get(Hue::Ink)), caret));
    }
}

fn report_edits(
    mut fields: Query<(&EditableText, &mut Reported, &mut AccessibilityNode)>,
    controls: Res<Controls>,
    mut wake: ResMut<Wake>,
    mut commands: Commands,
) {
    for (entity, control) in &controls.0 {
        let (Role::Field(field), Ok((text, mut reported, mut node))) =
            (&control.role, fields.get_mut(*entity))
        else {
            continue;
        };
        let value = text.value().to_string();
        if node.value() != Some(&value) {
            node.set_value(&*value);
        }
        if value != reported.0 {
            reported.0.clone_from(&value);
            commands.queue(field.on_edit.clone().call(value));
            wake.now();
        }
    }
}
