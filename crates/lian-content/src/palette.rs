//! The colours of the marks on a board, which mean the same in every theme.

use bevy_color::Srgba;

const fn rgb(hex: u32) -> Srgba {
    let [_, red, green, blue] = hex.to_be_bytes();
    Srgba::rgb(
        red as f32 / 255.0,
        green as f32 / 255.0,
        blue as f32 / 255.0,
    )
}

pub const IVORY: Srgba = rgb(0xFFFDF6);
pub const INK: Srgba = rgb(0x2E2720);
pub const VERMILION: Srgba = rgb(0xC93A24);
pub const JADE: Srgba = rgb(0x24785F);
pub const GOLD: Srgba = rgb(0xF2B53A);
pub const ROSE: Srgba = rgb(0xFF7C8C);
pub const ICE: Srgba = rgb(0x6CBCEE);
pub const WOOD: Srgba = rgb(0xC98F4A);
