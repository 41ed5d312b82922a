//! The colours of the tea-house table: paper and ink, vermilion for selection and jade for success.

use bevy::color::Srgba;

const fn rgb(hex: u32) -> Srgba {
    let [_, red, green, blue] = hex.to_be_bytes();
    Srgba::rgb(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
}

pub(crate) const PAPER: Srgba = rgb(0xEFE4CE);
pub(crate) const PAPER_DEEP: Srgba = rgb(0xE6D8BC);
pub(crate) const CARD: Srgba = rgb(0xFAF4E6);
pub(crate) const IVORY: Srgba = rgb(0xFFFDF6);
pub(crate) const EDGE: Srgba = rgb(0xD3C2A0);
pub(crate) const INK: Srgba = rgb(0x2E2720);
pub(crate) const INK_SOFT: Srgba = rgb(0x6B5D4B);
pub(crate) const VERMILION: Srgba = rgb(0xC93A24);
pub(crate) const JADE: Srgba = rgb(0x24785F);
pub(crate) const GOLD: Srgba = rgb(0xF2B53A);
