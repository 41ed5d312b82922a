//! Small line drawings for buttons and counters.

use bevy::prelude::*;
use lian_content::{
    Hue, Icon, Theme,
    art::{CELL, gomoku as art},
    graphic::{Graphic, Inset},
};
use lian_gomoku::Color;
use lian_tiles::Shift;
use lian_ui::{
    View,
    widgets::{picture, row},
};

use crate::app::{platform::players::Animal, shell::illustrations::illustration};

/// An icon at the size of a line of text.
pub(crate) fn icon(icon: Icon, theme: &Theme, hue: Hue) -> View {
    sized_icon(icon, theme, hue, 22.0)
}

/// An icon that is `side` pixels wide and high.
pub(crate) fn sized_icon(icon: Icon, theme: &Theme, hue: Hue, side: f32) -> View {
    picture(theme.icon(icon, side, theme.get(hue)).into(), side)
}

/// The two bars of a pause button.
pub(crate) fn pause_icon(theme: &Theme) -> View {
    let [ink] = theme.hex([Hue::Ink]);
    let bars = format!(
        r#"<path d="M-4-6V6M4-6V6" stroke="{ink}" stroke-width="4" stroke-linecap="round"/>"#
    );
    picture(Graphic::new(18.0, 18.0, bars), 18.0)
}

/// A player's picture in a circle.
pub(crate) fn player_picture(animal: Animal, side: f32) -> View {
    let artwork = illustration(&format!("players/{animal:?}").to_lowercase());
    let inset = Inset::new(&artwork, Vec2::splat(side));
    picture(inset.covering(side / 2.0).into(), side)
}

/// A stone, with a rim that keeps a black stone visible on a dark theme.
pub(crate) fn stone(theme: &Theme, color: Color, width: f32) -> View {
    let rim = theme.get(Hue::Faint).to_hex();
    let rim = format!(r#"<circle r="48" fill="none" stroke="{rim}" stroke-width="5"/>"#);
    picture(
        art::stone(color, theme) + Graphic::new(CELL, CELL, rim),
        width,
    )
}

/// Three stars, of which `earned` are filled.
pub(crate) fn stars(theme: &Theme, earned: u8) -> View {
    let star = |index| {
        if index < earned {
            icon(Icon::Star, theme, Hue::Gold)
        } else {
            icon(Icon::HollowStar, theme, Hue::Faint)
        }
    };
    row(0.0)
        .children((0..3).map(star))
        .described(format!("★ {earned} / 3"))
}

/// The quarters of a board, each as the direction from the middle to its corner.
pub(crate) const QUARTERS: [Vec2; 4] = [
    Vec2::new(-1.0, -1.0),
    Vec2::new(1.0, -1.0),
    Vec2::new(-1.0, 1.0),
    Vec2::new(1.0, 1.0),
];

/// The direction in which the tiles of one of the [`QUARTERS`] slide, with y pointing down.
pub(crate) fn slide_direction(shift: Shift, quarter: Vec2) -> Vec2 {
    match shift {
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
    }
}

/// A square with an arrow in each quarter, showing the direction in which tiles slide there.
pub(crate) fn shift_arrows(theme: &Theme, shift: Shift) -> View {
    let way = |quarter| slide_direction(shift, quarter);
    let arrow = |quarter: Vec2| {
        let (Vec2 { x, y }, angle) = (quarter * 8.0, way(quarter).to_angle().to_degrees());
        let outline = if way(quarter) == Vec2::ZERO {
            "M0 0h.1"
        } else {
            "M-5 0H5M1-4L5 0L1 4"
        };
        format!(r#"<path d="{outline}" transform="translate({x} {y}) rotate({angle})"/>"#)
    };
    let arrows = QUARTERS.map(arrow).concat();
    let [color] = theme.hex([Hue::Jade]);
    let style = r#"fill="none" stroke-width="2" stroke-linecap="round" stroke-linejoin="round""#;
    picture(
        Graphic::new(
            32.0,
            32.0,
            format!(r#"<g stroke="{color}" {style}>{arrows}</g>"#),
        ),
        32.0,
    )
}
