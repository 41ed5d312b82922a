//! The game's own pictures that belong to no theme: modes, portraits, rewards, endings, the
//! traveller and the hand.

use std::{
    collections::HashMap,
    sync::{LazyLock, Mutex, PoisonError},
};

use bevy::math::Vec2;
use lian_content::{artwork::Artwork, graphic::Inset};
use lian_ui::{View, widgets::picture};

/// An illustration, shown whole in a box of this size.
pub(crate) fn drawing(name: &str, size: Vec2) -> View {
    picture(Inset::new(&illustration(name), size).into(), size.x)
}

/// The illustration at this path in `assets/illustrations`, without the extension.
///
/// # Panics
/// If there is no such illustration, which the tests rule out.
pub(crate) fn illustration(name: &str) -> Artwork {
    // Making an artwork copies and hashes its SVG, and a view asks for it every time that it is built.
    static MADE: LazyLock<Mutex<HashMap<String, Artwork>>> = LazyLock::new(Mutex::default);
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    let make = || Artwork::trusted(lian_assets::text(&format!("illustrations/{name}.svg")));
    made.entry(name.into()).or_insert_with(make).clone()
}
