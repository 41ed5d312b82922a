//! Builds the whole interface from the current screen and the overlays.

use bevy::prelude::*;
use lian_runtime::Wake;
use lian_ui::{Postponement, UiSystems, View, schedule::Interface};

use super::{
    registry::{self, Layer},
    screens::Screen,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Interface, show_interface.in_set(UiSystems::Show));
}

fn show_interface(world: &mut World) {
    if world.resource_mut::<Postponement>().decide() {
        return world.resource_mut::<Wake>().now();
    }
    let current = *world.resource::<State<Screen>>().get();
    let page = match registry::rebuild(world, |screen: Screen| screen == current).pop() {
        Some((_, page)) => page.map(|page| page.keyed(current.name())),
        None => Some(View::hidden()),
    };
    let overlays = registry::rebuild(world, |_: Layer| true)
        .into_iter()
        .map(|(_, overlay)| overlay);
    let layers: Vec<_> = [page].into_iter().chain(overlays).collect();
    if layers.iter().any(Option::is_some) {
        lian_ui::show(world, layers);
    }
}
