//! Puts text on the clipboard.

use bevy::{clipboard::Clipboard, prelude::*};

use super::toast::Toasts;

/// Copies `text`, and confirms with a toast. `message` is the toast's message key.
pub(crate) fn copy(
    In((text, message)): In<(String, &'static str)>,
    clipboard: Option<ResMut<Clipboard>>,
    mut toasts: Toasts,
) {
    let is_copied = clipboard.is_some_and(|mut clipboard| clipboard.set_text(text).is_ok());
    toasts.show(if is_copied { message } else { "not-copied" });
}
