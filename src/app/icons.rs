//! Small line drawings for buttons and counters.

use bevy::color::Srgba;

use crate::{
    svg::Svg,
    ui::{View, widgets::picture},
};

#[derive(Clone, Copy)]
pub(super) enum Icon {
    Heart,
    Bulb,
    Shuffle,
}

impl Icon {
    pub(super) fn view(self, color: Srgba) -> View {
        let (outline, is_filled) = match self {
            Self::Heart => ("M0 8C-14-1-6-12 0-4C6-12 14-1 0 8z", true),
            Self::Bulb => ("M-3 5V3.5C-10-2-6-9 0-9S10-2 3 3.5V5zM-2 9H2", false),
            Self::Shuffle => ("M-9-5H-6C0-5-1 5 5 5H9M-9 5H-6C0 5-1-5 5-5H9M6-8L9-5L6-2M6 2L9 5L6 8", false),
        };
        let color = color.to_hex();
        let fill = if is_filled { &color } else { "none" };
        let stroke = r#"stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round""#;
        picture(Svg::new(22.0, 22.0, format!(r#"<path d="{outline}" fill="{fill}" stroke="{color}" {stroke}/>"#)), 22.0)
    }
}
