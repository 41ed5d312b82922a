//! Two people on one board.

use bevy::prelude::*;

use crate::app::shell::{devices::Device, prelude::*, screens::on_a_menu};

pub(super) fn plugin(app: &mut App) {
    let part = |mut commands: Commands| commands.remove_resource::<Together>();
    app.add_systems(
        Update,
        part.run_if(state_changed::<Screen>.and_then(on_a_menu)),
    );
}

/// While this resource exists, two people play each level together, with these devices. It lasts until
/// they go back to the menu.
#[derive(Resource, Clone, Copy)]
pub(crate) struct Together(pub(crate) [Device; 2]);
