//! The raised rectangle that boards and trays are drawn as.

use bevy_math::Vec2;

use crate::{
    Hue, Part, Theme,
    graphic::{Graphic, centred, shadow},
};

/// A slab centred on the origin, with space for its shadow. The picture `top` covers the slab, and
/// its lower edge has the colour `side`.
pub fn slab(size: Vec2, top: Part, side: Hue, theme: &Theme) -> Graphic {
    let unit = size.min_element() / 100.0;
    let (radius, thickness) = (unit * 1.4, unit * 0.7);
    let (outline, side) = (centred(size, radius), theme.get(side).to_hex());
    let shadow = shadow(size + Vec2::Y * thickness, radius, unit * 2.4);
    let below =
        format!(r#"{shadow}<rect {outline} transform="translate(0 {thickness})" fill="{side}"/>"#);
    let bevel = format!(
        r##"<rect {} fill="none" stroke="#FFF" stroke-opacity=".25" stroke-width="{}"/>"##,
        centred(size - unit * 0.4, radius),
        unit * 0.3
    );
    let room = size + unit * 8.0;
    Graphic::new(room.x, room.y, below)
        + theme.picture(top, size).covering(radius)
        + Graphic::new(size.x, size.y, bevel)
}
