//! Shows the keys of the buttons only while the player uses the keyboard.

use bevy::prelude::*;

use super::{Skin, UiSystems};
use crate::schedule::Interface;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<IsKeyboardInUse>()
        .add_systems(Interface, show_or_hide.in_set(UiSystems::Style));
}

/// Whether the last press was of a key, outside a text field.
#[derive(Resource, Default, PartialEq)]
pub(super) struct IsKeyboardInUse(pub(super) bool);

fn show_or_hide(mut boxes: Query<(Ref<Skin>, &mut Visibility)>, in_use: Res<IsKeyboardInUse>) {
    for (skin, mut visibility) in &mut boxes {
        if *skin == Skin::KeyHint && (in_use.is_changed() || skin.is_changed()) {
            visibility.set_if_neq(match in_use.0 {
                true => Visibility::Inherited,
                false => Visibility::Hidden,
            });
        }
    }
}
