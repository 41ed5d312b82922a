//! Puts text on the clipboard.

use bevy::{clipboard::Clipboard, prelude::*};

use super::toast::Toasts;

/// Takes the text, and the message that says that it is there.
pub(crate) fn copy(
    In((text, message)): In<(String, &'static str)>,
    clipboard: Option<ResMut<Clipboard>>,
    mut toasts: Toasts,
) {
    let is_copied = clipboard.is_some_and(|mut clipboard| clipboard.set_text(text).is_ok());
    toasts.show(if is_copied { message } else { "not-copied" });
}
