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

/// A warm white, for the edges and backgrounds of marks.
pub const IVORY: Srgba = rgb(0xFFFDF6);
/// A brownish black, for text and outlines.
pub const INK: Srgba = rgb(0x2E2720);
/// A bright red, for arrows and fouls.
pub const VERMILION: Srgba = rgb(0xC93A24);
/// A dark green, for winning rows and candidate moves.
pub const JADE: Srgba = rgb(0x24785F);
/// A golden yellow, for hints and items.
pub const GOLD: Srgba = rgb(0xF2B53A);
/// A pink, for gifts and long combos.
pub const ROSE: Srgba = rgb(0xFF7C8C);
/// A light blue, for ice and the stopped clock.
pub const ICE: Srgba = rgb(0x6CBCEE);
/// A deep blue, for variations.
pub const BLUE: Srgba = rgb(0x1F5FB0);
/// A light brown, for the fragments of crates.
pub const WOOD: Srgba = rgb(0xC98F4A);
