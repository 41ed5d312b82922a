//! The host's own pictures for a Gomoku board.

use bevy::prelude::*;
use lian_content::{
    art::{CELL, dot},
    graphic::Graphic,
    palette,
};
use lian_gomoku::Color;

use super::art;
use crate::board::{
    Theme,
    draw::{HostPicture, Picture},
};

/// The host's own pictures for a Gomoku board. Can be changed at any time. Lian draws every part
/// that has no picture here.
///
/// Each picture is a `Handle<Image>`, or a `Sprite` if you need an atlas, a tint or slicing. The
/// image may still be loading.
///
/// ```
/// # use lian_boards as lian;
/// # use bevy::prelude::*;
/// # use lian::prelude::*;
/// fn spawn_board(assets: Res<AssetServer>, mut commands: Commands) {
///     let [black, white] = ["crow.png", "egret.png"].map(|file| assets.load(file));
///     commands.spawn((GomokuBoard::default(), GomokuArt::default().with_stones(black, white)));
/// }
/// ```
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct GomokuArt {
    black: Option<Sprite>,
    white: Option<Sprite>,
    pub(super) board: Option<Sprite>,
    pub(super) art_cell: Option<UVec2>,
}

impl GomokuArt {
    /// Sets the pictures of the stones. Each stone fills the square around its point.
    #[must_use]
    pub fn with_stones(self, black: impl Into<Sprite>, white: impl Into<Sprite>) -> Self {
        Self {
            black: Some(black.into()),
            white: Some(white.into()),
            ..self
        }
    }

    /// Sets the picture of the wooden board. The picture is stretched to reach 1.15 cells past the
    /// outer lines. Lian draws the lines on top, in the theme's colour.
    #[must_use]
    pub fn with_board(self, board: impl Into<Sprite>) -> Self {
        let board = Some(board.into());
        Self { board, ..self }
    }

    /// Treats the pictures as pixel art, drawn for lines `cell` pixels apart. Cells and stones are
    /// then scaled by whole numbers, and images with the default sampler are switched to
    /// nearest-pixel sampling.
    #[must_use]
    pub fn pixel_art(self, cell: u32) -> Self {
        let art_cell = Some(UVec2::splat(cell.max(1)));
        Self { art_cell, ..self }
    }

    fn sprite(&self, color: Color) -> Option<&Sprite> {
        match color {
            Color::Black => self.black.as_ref(),
            Color::White => self.white.as_ref(),
        }
    }

    pub(super) fn stone(&self, color: Color, theme: &Theme) -> Picture {
        match self.sprite(color) {
            Some(sprite) => HostPicture::inside(sprite, Vec2::splat(CELL)),
            None => art::stone(color, theme).into(),
        }
    }

    pub(super) fn has_stones(&self) -> bool {
        self.black.is_some()
    }

    /// The host's stone at half its opacity, and `scale` times its size.
    fn faint(&self, color: Color, scale: f32) -> Option<Picture> {
        let mut faint = self.sprite(color)?.clone();
        faint.color.set_alpha(faint.color.alpha() / 2.0);
        Some(HostPicture::inside(&faint, Vec2::splat(CELL * scale)))
    }

    pub(super) fn ghost(&self, color: Color, theme: &Theme) -> Picture {
        self.faint(color, 1.0)
            .unwrap_or_else(|| art::ghost(color, theme).into())
    }

    pub(super) fn candidate(&self, color: Color, theme: &Theme) -> Picture {
        match self.faint(color, 0.8) {
            Some(stone) => stone.under(
                [art::candidate_ring(), small_patch()].map(|over| (over.into(), Vec2::ZERO)),
            ),
            None => art::candidate(color, theme).into(),
        }
    }

    pub(super) fn expected(&self, color: Color, theme: &Theme) -> Picture {
        match self.faint(color, 0.85) {
            Some(stone) => stone.under([(small_patch().into(), Vec2::ZERO)]),
            None => art::expected(color, theme).into(),
        }
    }
}

/// A light background for a number on a stone whose colours are unknown.
fn small_patch() -> Graphic {
    dot(24.0, palette::IVORY)
}
