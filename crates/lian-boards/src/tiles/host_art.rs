//! The host's own pictures for a tile board, and how they combine with Lian's.

use bevy::prelude::*;
use lian_content::{Part, SpecialArt, art::CELL, graphic::Graphic, palette};
use lian_tiles::{Face, Special};

use super::{TileSet, art};
use crate::board::{
    Theme,
    draw::{HostPicture, Picture},
};

/// The host's own pictures for a tile board. Can be changed at any time. Lian draws every part that
/// has no picture here.
///
/// Each picture is a `Handle<Image>`, or a `Sprite` if you need an atlas, a tint or slicing. The
/// image may still be loading.
///
/// ```
/// # use lian_boards as lian;
/// # use bevy::prelude::*;
/// # use lian::prelude::*;
/// fn spawn_board(assets: Res<AssetServer>, mut commands: Commands) {
///     let faces = ["key.png", "pin.png", "spring.png"].map(|file| assets.load(file));
///     let art = TileArt::default().with_faces(faces).with_body(assets.load("brass.png"));
///     commands.spawn((TileBoard::default(), art));
/// }
/// ```
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct TileArt {
    faces: Vec<Sprite>,
    body: Body,
    back: Option<Sprite>,
    wall: Option<Sprite>,
    wooden_crate: Option<Sprite>,
    /// The pictures of specials, each with its special's mark. The last picture for a mark is used.
    specials: Vec<(char, Sprite)>,
    board: Option<Sprite>,
    cell: Option<UVec2>,
    is_pixel_art: bool,
}

#[derive(Clone, Debug, Default, Reflect)]
enum Body {
    #[default]
    Lian,
    Host(Sprite),
    None,
}

impl TileArt {
    /// Sets the faces, in place of the [`TileSet`]'s. A level with more faces takes the rest from
    /// the tile set.
    #[must_use]
    pub fn with_faces(self, faces: impl IntoIterator<Item = impl Into<Sprite>>) -> Self {
        let faces = faces.into_iter().map(Into::into).collect();
        Self { faces, ..self }
    }

    /// Sets the faces to the parts of an atlas at `indices`.
    #[must_use]
    pub fn with_atlas_faces(
        self,
        image: &Handle<Image>,
        layout: &Handle<TextureAtlasLayout>,
        indices: impl IntoIterator<Item = usize>,
    ) -> Self {
        self.with_faces(indices.into_iter().map(|index| {
            let layout = layout.clone();
            Sprite::from_atlas_image(image.clone(), TextureAtlas { layout, index })
        }))
    }

    /// Sets the body: the blank tile under each face.
    #[must_use]
    pub fn with_body(self, body: impl Into<Sprite>) -> Self {
        let body = Body::Host(body.into());
        Self { body, ..self }
    }

    /// Draws no body under the faces, so that each face fills its cell.
    #[must_use]
    pub fn without_body(self) -> Self {
        let body = Body::None;
        Self { body, ..self }
    }

    /// Sets the picture of a face-down tile, as seen during a pause. The default is the host's body
    /// without a face, or else Lian's tile back.
    #[must_use]
    pub fn with_back(self, back: impl Into<Sprite>) -> Self {
        let back = Some(back.into());
        Self { back, ..self }
    }

    /// Sets the picture of a wall.
    #[must_use]
    pub fn with_wall(self, wall: impl Into<Sprite>) -> Self {
        let wall = Some(wall.into());
        Self { wall, ..self }
    }

    /// Sets the picture of a crate.
    #[must_use]
    pub fn with_crate(self, picture: impl Into<Sprite>) -> Self {
        let wooden_crate = Some(picture.into());
        Self {
            wooden_crate,
            ..self
        }
    }

    /// Sets the picture drawn over each tile with this kind of special. For a hidden tile, the
    /// picture is drawn over the tile's back.
    #[must_use]
    pub fn with_special(mut self, special: Special, picture: impl Into<Sprite>) -> Self {
        self.specials.push((special.mark(), picture.into()));
        self
    }

    /// Sets the picture of the tray. The picture is stretched to reach a little more than half a
    /// cell past the cells on each side.
    #[must_use]
    pub fn with_board(self, board: impl Into<Sprite>) -> Self {
        let board = Some(board.into());
        Self { board, ..self }
    }

    /// Gives cells the proportions of this width and height. Lian's own cells are a little taller
    /// than they are wide.
    #[must_use]
    pub fn with_cell_shape(self, cell: UVec2) -> Self {
        let cell = Some(cell.max(UVec2::ONE));
        Self { cell, ..self }
    }

    /// Treats the pictures as pixel art, drawn for cells of `cell` pixels. Cells, faces and bodies
    /// are then scaled by whole numbers, and images with the default sampler are switched to
    /// nearest-pixel sampling.
    #[must_use]
    pub fn pixel_art(self, cell: UVec2) -> Self {
        Self {
            is_pixel_art: true,
            ..self.with_cell_shape(cell)
        }
    }

    /// A cell's height over its width.
    pub(super) fn aspect(&self) -> f32 {
        self.cell
            .map_or(art::ASPECT, |cell| cell.y as f32 / cell.x as f32)
    }

    pub(super) fn art_cell(&self) -> Option<UVec2> {
        self.cell.filter(|_| self.is_pixel_art)
    }

    /// Stretches Lian's art for one cell to the shape of this board's cells.
    pub(super) fn reshaped(&self, graphic: Graphic) -> Graphic {
        match self.cell {
            Some(_) => graphic.scaled(Vec2::new(1.0, self.aspect() / art::ASPECT)),
            None => graphic,
        }
    }

    pub(super) fn tile(&self, set: &TileSet, face: Face, variant: usize, theme: &Theme) -> Picture {
        if self.faces.is_empty() && matches!(self.body, Body::Lian) {
            return self.reshaped(art::tile(set, face, variant, theme)).into();
        }
        let (front, repeats) = self.face(set, face, variant);
        let frame =
            art::repeat_frame(repeats).map(|frame| (self.reshaped(frame).into(), Vec2::ZERO));
        let (base, front) = match &self.body {
            Body::Lian => {
                let blank = self.reshaped(art::block(Part::Tile, theme)).into();
                (blank, Some((front, Vec2::NEG_Y * art::RAISED)))
            }
            Body::Host(body) => (self.filling(body), Some((front, Vec2::ZERO))),
            Body::None => (front, None),
        };
        base.under(front.into_iter().chain(frame))
    }

    /// A face's picture, and how many earlier faces use the same picture.
    fn face(&self, set: &TileSet, face: Face, variant: usize) -> (Picture, usize) {
        let Some(own) = self.faces.get(face.index()) else {
            let scale = Vec2::splat((self.aspect() / art::ASPECT).min(1.0));
            let picture = art::face_alone(set, face, variant).scaled(scale);
            return (picture.into(), set.pictures_and_repeats(face.index()).1);
        };
        let room = match self.body {
            Body::None => self.pitch(),
            Body::Host(_) if self.is_pixel_art => self.pitch(),
            _ => Vec2::splat(art::FACE_SIDE * self.aspect().min(1.0)),
        };
        (HostPicture::inside(own, room), 0)
    }

    pub(super) fn back(&self, theme: &Theme) -> Picture {
        match (&self.back, &self.body) {
            (Some(back), _) | (None, Body::Host(back)) => self.filling(back),
            _ => self.reshaped(art::block(Part::TileBack, theme)).into(),
        }
    }

    pub(super) fn wall(&self, theme: &Theme) -> Picture {
        match &self.wall {
            Some(wall) => self.filling(wall),
            None => self.reshaped(art::block(Part::Wall, theme)).into(),
        }
    }

    pub(super) fn wooden_crate(&self, theme: &Theme) -> Picture {
        match &self.wooden_crate {
            Some(picture) => self.filling(picture),
            None => self
                .reshaped(art::block(Part::Special(SpecialArt::Crate), theme))
                .into(),
        }
    }

    /// The pictures drawn over a special tile. A fuse's length is shown in the lower left corner.
    pub(super) fn overlays(&self, special: Special, theme: &Theme) -> Vec<(Picture, Vec2)> {
        let own = self
            .specials
            .iter()
            .rfind(|(mark, _)| *mark == special.mark());
        let picture = match own {
            Some((_, sprite)) => self.filling(sprite),
            None => self.reshaped(art::overlay(special, theme)).into(),
        };
        let mut overlays = vec![(picture, Vec2::ZERO)];
        if let Special::Fuse(matches) = special
            && special != Special::UNLIT
        {
            let corner = (self.pitch() / 2.0 - BADGE_RADIUS) * Vec2::new(-1.0, 1.0);
            overlays.extend(fuse_badge(matches).map(|picture| (picture, corner)));
        }
        overlays
    }

    pub(super) fn tray(&self, size: Vec2, theme: &Theme) -> Picture {
        match &self.board {
            Some(board) => HostPicture::over(board, size),
            None => art::tray(size, theme).into(),
        }
    }

    fn pitch(&self) -> Vec2 {
        Vec2::new(CELL, CELL * self.aspect())
    }

    fn filling(&self, sprite: &Sprite) -> Picture {
        HostPicture::inside(sprite, self.pitch())
    }
}

const BADGE_RADIUS: f32 = 23.0;

/// A disc that shows how many matches a fuse has left. The last three have a warning colour.
fn fuse_badge(matches: u32) -> [Picture; 2] {
    let (fill, ink) = match matches {
        ..=3 => (palette::GOLD, palette::INK),
        _ => (palette::INK, palette::IVORY),
    };
    let (fill, rim, radius) = (fill.to_hex(), ink.to_hex(), BADGE_RADIUS - 1.5);
    let disc = format!(r#"<circle r="{radius}" fill="{fill}" stroke="{rim}" stroke-width="3"/>"#);
    let size = if matches < 100 { 30.0 } else { 21.0 };
    [
        Graphic::new(2.0 * BADGE_RADIUS, 2.0 * BADGE_RADIUS, disc).into(),
        Picture::Text(matches.to_string(), size, ink),
    ]
}
