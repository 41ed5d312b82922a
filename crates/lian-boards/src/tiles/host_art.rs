//! The host's own pictures for a tile board, and how they combine with Lian's.

use bevy::prelude::*;
use lian_content::{Part, SpecialArt, art::CELL, graphic::Graphic, palette};
use lian_tiles::{Face, Special};

use super::{TileSet, art};
use crate::board::{
    Theme,
    draw::{HostPicture, Picture},
};

/// The host's own pictures for a tile board, at any time. What it leaves out, Lian draws.
///
/// Each is a `Handle<Image>`, or a `Sprite` for a part of an atlas, a tint or slicing. It may still be loading.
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
    /// Each with the mark of its special. The last one holds.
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
    /// The faces, in place of the [`TileSet`]'s. A level with more takes the rest from that set.
    #[must_use]
    pub fn with_faces(self, faces: impl IntoIterator<Item = impl Into<Sprite>>) -> Self {
        let faces = faces.into_iter().map(Into::into).collect();
        Self { faces, ..self }
    }

    /// The faces, as these parts of an atlas.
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

    /// The tile that lies under each face.
    #[must_use]
    pub fn with_body(self, body: impl Into<Sprite>) -> Self {
        let body = Body::Host(body.into());
        Self { body, ..self }
    }

    /// Nothing lies under the faces, and each fills its cell.
    #[must_use]
    pub fn without_body(self) -> Self {
        let body = Body::None;
        Self { body, ..self }
    }

    /// A tile that lies face down, in a pause. Without it, that is the host's body with no face, or else Lian's.
    #[must_use]
    pub fn with_back(self, back: impl Into<Sprite>) -> Self {
        let back = Some(back.into());
        Self { back, ..self }
    }

    /// A wall.
    #[must_use]
    pub fn with_wall(self, wall: impl Into<Sprite>) -> Self {
        let wall = Some(wall.into());
        Self { wall, ..self }
    }

    /// A crate.
    #[must_use]
    pub fn with_crate(self, picture: impl Into<Sprite>) -> Self {
        let wooden_crate = Some(picture.into());
        Self {
            wooden_crate,
            ..self
        }
    }

    /// What lies over each tile with this kind of special, or for a hidden tile over its back.
    #[must_use]
    pub fn with_special(mut self, special: Special, picture: impl Into<Sprite>) -> Self {
        self.specials.push((special.mark(), picture.into()));
        self
    }

    /// The tray. It is stretched to reach a little more than half a cell past the cells on each side.
    #[must_use]
    pub fn with_board(self, board: impl Into<Sprite>) -> Self {
        let board = Some(board.into());
        Self { board, ..self }
    }

    /// Gives cells the proportions of this width and height. Lian's own are a little higher than wide.
    #[must_use]
    pub fn with_cell_shape(self, cell: UVec2) -> Self {
        let cell = Some(cell.max(UVec2::ONE));
        Self { cell, ..self }
    }

    /// The pictures are pixel art, for cells of this many pixels. Cells, faces and bodies are then a whole multiple of
    /// their size, and an image that has the default sampler gets the nearest-pixel one.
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

    /// Lian's art for one cell, in the shape of this board's.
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

    /// A face's picture, and how many earlier faces have it too.
    fn face(&self, set: &TileSet, face: Face, variant: usize) -> (Picture, usize) {
        let Some(own) = self.faces.get(face.index()) else {
            let scale = Vec2::splat((self.aspect() / art::ASPECT).min(1.0));
            let picture = art::face_alone(set, face, variant).scaled(scale);
            return (picture.into(), set.look(face.index()).1);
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

    /// What lies over a special tile. A fuse's length is in its lower left corner.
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

/// A disc, and on it the matches that a fuse has left. The last few are a warning.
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
