//! Small line drawings for buttons and counters.

use bevy::prelude::*;
use lian_gomoku::Color;
use lian_tiles::Shift;

use crate::{
    content::{Hue, Theme},
    gomoku::art,
    svg::Svg,
    ui::{
        View,
        widgets::{picture, row},
    },
};

#[derive(Clone, Copy)]
pub(crate) enum Icon {
    Heart,
    Bulb,
    Shuffle,
    Star,
    HollowStar,
    Lock,
}

impl Icon {
    pub(crate) fn view(self, theme: &Theme, hue: Hue) -> View {
        let (outline, is_filled) = match self {
            Self::Heart => ("M0 8C-14-1-6-12 0-4C6-12 14-1 0 8z", true),
            Self::Star | Self::HollowStar => (
                "M0-9L2.6-3L9-2.4L4.2 1.9L5.6 8.2L0 4.9L-5.6 8.2L-4.2 1.9L-9-2.4L-2.6-3z",
                matches!(self, Self::Star),
            ),
            Self::Lock => ("M-7-2H7V9H-7zM-4-2V-5A4 4 0 0 1 4-5V-2M0 2V5", false),
            Self::Bulb => ("M-3 5V3.5C-10-2-6-9 0-9S10-2 3 3.5V5zM-2 9H2", false),
            Self::Shuffle => (
                "M-9-5H-6C0-5-1 5 5 5H9M-9 5H-6C0 5-1-5 5-5H9M6-8L9-5L6-2M6 2L9 5L6 8",
                false,
            ),
        };
        let [color] = theme.hex([hue]);
        let fill = if is_filled { &color } else { "none" };
        let stroke = r#"stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round""#;
        picture(
            Svg::new(
                22.0,
                22.0,
                format!(r#"<path d="{outline}" fill="{fill}" stroke="{color}" {stroke}/>"#),
            ),
            22.0,
        )
    }
}

/// With a rim that sets the black one off from a dark theme.
pub(crate) fn stone(theme: &Theme, color: Color, width: f32) -> View {
    let rim = theme.get(Hue::Faint).to_hex();
    let stone = art::stone(color, theme);
    let body = format!(
        r#"{}<circle r="48" fill="none" stroke="{rim}" stroke-width="5"/>"#,
        stone.body
    );
    picture(
        Svg {
            body: body.into(),
            ..stone
        },
        width,
    )
}

/// Three stars, of which `earned` are filled.
pub(crate) fn stars(theme: &Theme, earned: u8) -> View {
    let star = |index| {
        if index < earned {
            Icon::Star.view(theme, Hue::Gold)
        } else {
            Icon::HollowStar.view(theme, Hue::Faint)
        }
    };
    row(0.0)
        .children((0..3).map(star))
        .described(format!("★ {earned} / 3"))
}

/// An arrow in each quarter of a square, for the way that tiles slide there.
pub(crate) fn shift_arrows(theme: &Theme, shift: Shift) -> View {
    let way = |quarter: Vec2| match shift {
        Shift::Down => Vec2::Y,
        Shift::Up => Vec2::NEG_Y,
        Shift::Left => Vec2::NEG_X,
        Shift::Right => Vec2::X,
        Shift::ApartVertically => quarter * Vec2::Y,
        Shift::ApartHorizontally => quarter * Vec2::X,
        Shift::TogetherVertically => -quarter * Vec2::Y,
        Shift::TogetherHorizontally => -quarter * Vec2::X,
        Shift::ShearHorizontally => Vec2::X * quarter.y,
        Shift::ShearVertically => Vec2::Y * -quarter.x,
        Shift::Inward => -quarter,
        Shift::Outward => quarter,
        _ => Vec2::ZERO,
    };
    let arrow = |quarter: Vec2| {
        let (Vec2 { x, y }, angle) = (quarter * 8.0, way(quarter).to_angle().to_degrees());
        let outline = if way(quarter) == Vec2::ZERO {
            "M0 0h.1"
        } else {
            "M-5 0H5M1-4L5 0L1 4"
        };
        format!(r#"<path d="{outline}" transform="translate({x} {y}) rotate({angle})"/>"#)
    };
    let arrows = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
        .map(|quarter| arrow(quarter.into()))
        .concat();
    let [color] = theme.hex([Hue::Jade]);
    let style = r#"fill="none" stroke-width="2" stroke-linecap="round" stroke-linejoin="round""#;
    picture(
        Svg::new(
            32.0,
            32.0,
            format!(r#"<g stroke="{color}" {style}>{arrows}</g>"#),
        ),
        32.0,
    )
}
