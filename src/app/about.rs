//! The About screen, with the credits.

use bevy::prelude::*;

use super::{menu, page::page};
use crate::ui::{Type, View, space::*, t, widgets::*};

pub(super) fn view(world: &World) -> View {
    let credit = |name: &str| {
        column(XS)
            .child(text(Type::Heading, t!(world, name)))
            .child(text(Type::Body, t!(world, &format!("{name}-text"))))
    };
    let version = text(Type::Small, t!(world, "about-version", version = env!("CARGO_PKG_VERSION")));
    let header = row(M).child(menu::title(world).grow()).child(version);
    page(world, "about", 640.0, [header, credit("about-licence"), credit("about-faces"), credit("about-built")])
}
