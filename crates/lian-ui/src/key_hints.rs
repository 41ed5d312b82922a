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

fn show_or_hide(
    (skins, new): (
        Query<(Entity, &Skin)>,
        Query<(Entity, &Skin), Changed<Skin>>,
    ),
    mut visibilities: Query<&mut Visibility>,
    in_use: Res<IsKeyboardInUse>,
) {
    let wanted = if in_use.0 {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    };
    let update = |(entity, &skin)| {
        if skin == Skin::KeyHint
            && let Ok(mut visibility) = visibilities.get_mut(entity)
        {
            visibility.set_if_neq(wanted);
        }
    };
    match in_use.is_changed() {
        true => skins.iter().for_each(update),
        false => new.iter().for_each(update),
    }
}
