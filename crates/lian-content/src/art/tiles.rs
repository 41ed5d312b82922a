//! Pictures of the tiles and their tray, built from a theme. A cell measures [`PITCH`] units.

use bevy_color::Srgba;
use bevy_math::{IVec2, Vec2};
use lian_tiles::{Face, Item, Special};

use super::{CELL, dot, slab::slab};
use crate::{
    FacePicture, Frame, Hue, Icon, Part, SpecialArt, Theme, TileSet,
    artwork::{Crop, Fit},
    graphic::{Graphic, Inset, centred, shadow},
    palette,
};

/// A cell's height divided by its width.
pub const ASPECT: f32 = 1.14;
/// The width and height of a cell, in units.
pub const PITCH: Vec2 = Vec2::new(CELL, CELL * ASPECT);
/// The distance, in cells, from the centres of the outermost tiles to a path that runs around the
/// outside of the board.
pub const RING: f32 = 0.7;
/// How far the tray extends past the outermost cells, in cells.
pub const RIM: f32 = 0.55;

/// How far a tile's top sits above the middle of its cell, so that its side shows below it.
pub const RAISED: f32 = 4.0;
/// The size that an opaque picture, such as a photo, is cropped to when it is used as a tile.
const OPAQUE_TILE_SIZE: Vec2 = Vec2::new(93.0, 107.0);
const RADIUS: f32 = 12.0;
/// The side of the square that a face supplied by a host program must fit in.
pub const FACE_SIDE: f32 = 68.0;
/// The space for a face that is shown whole.
const CONTAINED: Vec2 = Vec2::new(FACE_SIDE, 84.0);
/// The space for a face that is cropped to cover its tile.
const COVERED: Vec2 = Crop::ROOM;

/// The space around the cells that the tray and its shadow need, in cells.
pub fn margin(cells: IVec2) -> f32 {
    RIM + cells.min_element() as f32 * 0.015
}

/// The tray that holds the tiles, lined with the theme's table cloth.
pub fn tray(size: Vec2, theme: &Theme) -> Graphic {
    const RADIUS: f32 = 8.0;
    let inside = size - 36.0;
    let seam = format!(
        r##"<rect {} fill="none" stroke="#1D1208" stroke-opacity=".55" stroke-width="4"/>"##,
        centred(inside, RADIUS)
    );
    slab(size, Part::Tray, Hue::TrayGrain, theme)
        + theme.picture(Part::Table, inside).covering(RADIUS)
        + Graphic::new(size.x, size.y, seam)
}

/// A blank tile, a tile's back or a wall. An opaque picture is cropped to the shape of a tile.
pub fn block(part: Part, theme: &Theme) -> Graphic {
    if !theme.artwork(part).is_opaque() {
        return theme.picture(part, PITCH).into();
    }
    Graphic::new(
        PITCH.x + 12.0,
        PITCH.y + 16.0,
        shadow(OPAQUE_TILE_SIZE, RADIUS, 7.0),
    ) + theme.picture(part, OPAQUE_TILE_SIZE).covering(RADIUS)
}

/// A tile with its face. `variant` chooses among the face's pictures, and wraps around.
pub fn tile(set: &TileSet, face: Face, variant: usize, theme: &Theme) -> Graphic {
    let mut tile = with_front(face_alone(set, face, variant), theme);
    tile.extend(repeat_frame(set.pictures_and_repeats(face.index()).1));
    tile
}

/// The picture of `face` without a tile. `variant` chooses among its pictures, and wraps around.
pub fn face_alone(set: &TileSet, face: Face, variant: usize) -> Graphic {
    let pictures = set.pictures(face);
    front(&pictures[variant % pictures.len()])
}

/// A tile with `picture` as its face.
pub fn tile_with(picture: &FacePicture, theme: &Theme) -> Graphic {
    with_front(front(picture), theme)
}

fn with_front(front: Graphic, theme: &Theme) -> Graphic {
    block(Part::Tile, theme) + front.at(Vec2::NEG_Y * RAISED)
}

fn front(FacePicture { artwork, fit }: &FacePicture) -> Graphic {
    match fit {
        Fit::Contain => Inset::new(artwork, CONTAINED).into(),
        Fit::Cover => Inset::new(artwork, COVERED).covering(8.0).into(),
    }
}

/// The bold frame that distinguishes a face from the `repeats` earlier faces with the same picture,
/// or `None` if there are no such faces. The frames differ in colour, and have one bar for each
/// repeat, so that colour-blind players can tell them apart too.
pub fn repeat_frame(repeats: usize) -> Option<Graphic> {
    // Red and gold come last, because the selection and the hint use those colours.
    const COLORS: [Srgba; 4] = [
        palette::INK,
        palette::JADE,
        palette::VERMILION,
        palette::GOLD,
    ];
    let color = COLORS[repeats.checked_sub(1)? % COLORS.len()].to_hex();
    let dashes = match repeats {
        1 => "none".into(),
        _ => format!("{} {}", 240.0 / repeats as f32, 80.0 / repeats as f32),
    };
    let outline = centred(COVERED - 4.0, 8.0);
    let body = format!(
        r#"<rect {outline} fill="none" stroke="{color}" stroke-width="11" stroke-dasharray="{dashes}"/>"#
    );
    Some(Graphic::new(PITCH.x, PITCH.y, body).at(Vec2::NEG_Y * RAISED))
}

/// The picture that is drawn over a special tile.
pub fn overlay(special: Special, theme: &Theme) -> Graphic {
    let art = match special {
        Special::Ice => SpecialArt::Ice,
        Special::Lock => SpecialArt::Lock,
        Special::Key => SpecialArt::Key,
        Special::Fuse(_) => SpecialArt::Fuse,
        Special::Hidden => SpecialArt::Hidden,
        _ => SpecialArt::Gift,
    };
    theme.picture(Part::Special(art), PITCH).into()
}

/// The icon that represents `item`.
pub fn icon_of(item: Item) -> Icon {
    match item {
        Item::Hint => Icon::Bulb,
        Item::Shuffle => Icon::Shuffle,
        Item::Clock => Icon::Clock,
        _ => Icon::Hammer,
    }
}

/// An item's icon on a gold disc, which makes the icon visible on any tile.
pub fn token(item: Item, theme: &Theme) -> Graphic {
    dot(38.0, palette::INK)
        + dot(34.0, palette::GOLD)
        + theme.icon(icon_of(item), 48.0, palette::INK)
}

/// A fragment for the animation of something breaking.
pub fn shard(color: Srgba) -> Graphic {
    let style = format!(
        r#"fill="{}" stroke="{}" stroke-opacity=".5" stroke-width="2""#,
        color.to_hex(),
        palette::INK.to_hex()
    );
    Graphic::new(
        36.0,
        36.0,
        format!(r#"<path d="M-15-7L4-15L15 3L-3 14z" {style}/>"#),
    )
}

/// The theme's picture of `frame`, sized to surround a tile.
pub fn frame(frame: Frame, theme: &Theme) -> Graphic {
    theme.picture(Part::Frame(frame), PITCH + 24.0).into()
}

/// The frame of the tile that a second person has selected. It is dashed, so that it differs from the
/// first person's in more than colour.
pub fn partner_frame() -> Graphic {
    let (outline, [ivory, blue]) = (
        centred(PITCH, RADIUS + 4.0),
        [palette::IVORY, palette::BLUE].map(|it| it.to_hex()),
    );
    let body = format!(
        r#"<g fill="none"><rect {outline} stroke="{ivory}" stroke-width="15"/><rect {outline} stroke="{blue}" stroke-width="11" stroke-dasharray="34 7"/></g>"#
    );
    Graphic::new(PITCH.x + 24.0, PITCH.y + 24.0, body)
}

/// The cross that is drawn over a tile to show a mistake.
pub fn cross(theme: &Theme) -> Graphic {
    let cross = Graphic::from(theme.picture(Part::Icon(Icon::Cross), Vec2::splat(70.0)));
    Graphic::empty(cross.size + 2.0 * RAISED) + cross.at(Vec2::NEG_Y * RAISED)
}

/// The background of the timer, which keeps the timer readable on any backdrop. It includes the
/// track of the timer bar, which runs from x = `start` to x = `end`.
pub fn timer_plate(size: Vec2, [start, end]: [f32; 2], thickness: f32, theme: &Theme) -> Graphic {
    let (outline, [fill, edge, track]) = (
        centred(size, size.y / 2.0),
        theme.hex([Hue::Card, Hue::Edge, Hue::PaperDeep]),
    );
    let body = format!(
        r#"<rect {outline} fill="{fill}" stroke="{edge}" stroke-width="{}"/>
        <path d="M{start} 0H{end}" stroke="{track}" stroke-width="{thickness}" stroke-linecap="round"/>"#,
        size.y * 0.04
    );
    Graphic::new(size.x + size.y, size.y * 1.5, body)
}

/// Returns where to draw a path's corner at `cell`, on a board of `cells` whose top left is
/// `first`. A corner outside the board moves in to [`RING`], which leaves more space for the tiles.
pub fn onto_ring(cell: Vec2, first: Vec2, cells: Vec2) -> Vec2 {
    cell.clamp(first - RING, first + cells - 1.0 + RING)
}
