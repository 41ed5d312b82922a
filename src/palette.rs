//! The colours of the marks on a board, which mean the same in every theme.

use bevy::color::Srgba;

const fn rgb(hex: u32) -> Srgba {
    let [_, red, green, blue] = hex.to_be_bytes();
    Srgba::rgb(
        red as f32 / 255.0,
        green as f32 / 255.0,
        blue as f32 / 255.0,
    )
}

pub(crate) const IVORY: Srgba = rgb(0xFFFDF6);
pub(crate) const INK: Srgba = rgb(0x2E2720);
pub(crate) const VERMILION: Srgba = rgb(0xC93A24);
pub(crate) const JADE: Srgba = rgb(0x24785F);
#[cfg(feature = "tiles")]
pub(crate) const GOLD: Srgba = rgb(0xF2B53A);
pub(crate) const ROSE: Srgba = rgb(0xFF7C8C);
pub(crate) const ICE: Srgba = rgb(0x6CBCEE);
#[cfg(feature = "tiles")]
pub(crate) const WOOD: Srgba = rgb(0xC98F4A);
