//! Ends a line of text with an ellipsis where its box would cut it off.

use bevy::{
    prelude::*,
    text::TextLayoutInfo,
    ui::{CalculatedClip, UiSystems as BevyUi},
    window::WindowResized,
};
use lian_runtime::Wake;

use super::fonts::Words;

pub(super) fn plugin(app: &mut App) {
    let restore = restore_lines.run_if(on_message::<WindowResized>);
    app.add_message::<WindowResized>().add_systems(
        PostUpdate,
        (
            restore.before(BevyUi::Prepare),
            shorten_lines.after(BevyUi::PostLayout),
        ),
    );
}

/// Restores the full text of shortened lines, which may fit now that the window is resized.
fn restore_lines(mut lines: Query<(&Words, &mut Text)>) {
    for (words, mut text) in &mut lines {
        if text.0 != words.text {
            text.0.clone_from(&words.text);
        }
    }
}

/// Shortens each line that overflows its box. The new length is an estimate, so if the first
/// letters are wide, the line is shortened again after the next frame's layout.
fn shorten_lines(
    mut lines: Query<
        (
            &Words,
            &mut Text,
            &TextLayoutInfo,
            &ComputedNode,
            &UiGlobalTransform,
            &CalculatedClip,
        ),
        Or<(Changed<TextLayoutInfo>, Changed<CalculatedClip>)>,
    >,
    mut wake: ResMut<Wake>,
) {
    for (words, mut text, laid_out, node, place, clip) in &mut lines {
        let left = place.translation.x - node.size.x / 2.0;
        let room = clip.clip.max.x - left.max(clip.clip.min.x);
        // A line may be wider than its own node, because the parent box stretches or shrinks the
        // node.
        let (width, length) = (
            laid_out.size.x * laid_out.scale_factor,
            text.chars().count(),
        );
        if words.linebreak == LineBreak::NoWrap && width > room + 1.0 && room > 0.0 && length > 1 {
            let fitting = (length as f32 * room / width) as usize;
            let kept = fitting.min(length - 1).saturating_sub(1);
            text.0 = String::from_iter(text.chars().take(kept).chain(['…']));
            wake.now();
        }
    }
}
