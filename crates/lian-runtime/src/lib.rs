//! What Lian's boards and its interface share in a running app: frame scheduling, the image cache,
//! gamepads, modifier keys and reduced motion.

mod gallery;
mod gamepad;
mod modifiers;
mod wake;

use bevy::prelude::*;
pub use gallery::{Gallery, image_of};
pub use gamepad::{GamepadPress, ReadGamepads};
pub use modifiers::Modifiers;
pub use wake::{Wake, Waker};

/// Adds this crate's resources and systems to `app`, unless it has them already.
pub fn install(app: &mut App) {
    if !app.world().contains_resource::<Gallery>() {
        app.register_type::<ReducedMotion>()
            .init_resource::<ReducedMotion>()
            .init_resource::<Gallery>()
            .add_plugins((wake::plugin, gamepad::plugin));
    }
}

/// When this is `true`, nothing on a board slides, grows, shakes or flies. Pieces only fade in and
/// out.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Resource, Clone, Debug)]
pub struct ReducedMotion(pub bool);
