//! A line of news that goes away by itself.

use std::time::Duration;

use bevy::prelude::*;

use super::{screen::Screen, table::PANEL_WIDTH};
use crate::{
    ui::{Interface, UiStep, View, space::*, widgets},
    wake::Wake,
};

const LIFETIME: Duration = Duration::from_secs(4);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Toast>().add_systems(Interface, expire.before(UiStep::Show));
}

/// The message, and when it goes.
#[derive(Resource, Default)]
struct Toast(Option<(String, Duration)>);

pub(super) fn show(world: &mut World, message: String) {
    let until = world.resource::<Time<Real>>().elapsed() + LIFETIME;
    world.insert_resource(Toast(Some((message, until))));
}

pub(super) fn dismiss(world: &mut World) {
    world.insert_resource(Toast(None));
}

fn expire(mut toast: ResMut<Toast>, time: Res<Time<Real>>, mut wake: ResMut<Wake>) {
    match toast.0.as_ref().and_then(|(_, until)| until.checked_sub(time.elapsed())) {
        Some(left) => wake.after(left),
        None => toast.0 = None,
    }
}

/// It sits on the rim of a board, where it covers no tile or stone.
pub(super) fn view(world: &World) -> Option<View> {
    let (message, _) = world.resource::<Toast>().0.as_ref()?;
    let panel = if Screen::current(world).has_board() { PANEL_WIDTH + L } else { 0.0 };
    let place = widgets::overlay().centred().with(|node| {
        (node.justify_content, node.padding) = (JustifyContent::End, UiRect::new(px(L), px(L + panel), px(0), px(S)));
    });
    Some(place.child(widgets::toast(message)))
}
