//! Gives the window its icon, on X11 and Windows. Other desktops take theirs from the installed package.

use bevy::{ecs::system::NonSendMarker, prelude::*, window::WindowCreated, winit::WINIT_WINDOWS};
use winit::window::Icon;

use crate::svg::Svg;

const SIDE: u32 = 128;
const ART: &str = include_str!("../../../packaging/lian.svg");

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
}

/// The marker keeps it on the thread that owns the windows.
fn set_icon(_: NonSendMarker) {
    let (side, corner) = (SIDE as f32, SIDE as f32 / -2.0);
    let body =
        format!(r#"<svg x="{corner}" y="{corner}" width="{side}" height="{side}">{ART}</svg>"#);
    let pixels = Svg::new(side, side, body).rasterise(1.0).data;
    let icon = pixels.and_then(|pixels| Icon::from_rgba(pixels, SIDE, SIDE).ok());
    WINIT_WINDOWS.with_borrow(|open| {
        open.windows
            .values()
            .for_each(|window| window.set_window_icon(icon.clone()))
    });
}
