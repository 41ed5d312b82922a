//! Sets the window's icon on X11 and Windows. Other desktops take the icon from the installed
//! package.

use bevy::{ecs::system::NonSendMarker, prelude::*, window::WindowCreated, winit::WINIT_WINDOWS};
use lian_content::{
    artwork::Artwork,
    graphic::{Graphic, Inset},
};
use winit::window::Icon;

const SIDE: u32 = 128;
const ART: &str = include_str!("../../../packaging/lian.svg");

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
}

/// `NonSendMarker` makes this system run on the thread that owns the windows.
fn set_icon(_: NonSendMarker) {
    let icon = Inset::new(&Artwork::trusted(ART), Vec2::splat(SIDE as f32));
    let pixels = Graphic::from(icon).rasterise(1.0);
    let icon = pixels.and_then(|pixels| Icon::from_rgba(pixels, SIDE, SIDE).ok());
    WINIT_WINDOWS.with_borrow(|open| {
        open.windows
            .values()
            .for_each(|window| window.set_window_icon(icon.clone()))
    });
}
