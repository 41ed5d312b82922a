//! Spawns the effects that both games use: bursts, ripples and fireworks. Each effect despawns
//! itself.

use std::{f32::consts::TAU, sync::LazyLock};

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_content::{
    Icon, Part, Theme,
    art::{CELL, dot},
    graphic::Graphic,
    palette,
};
use lian_runtime::Wake;

use super::{Gesture, Layer, Motion, Picture, Placement};
use crate::board::{BoardDrawing, BoardGeometry, BoardPart, ReducedMotion};

const EFFECTS: Layer = Layer(8, BoardPart::Effects);
/// The largest radius of a ripple, in cells. A larger ripple would look blurred.
const LARGEST_RIPPLE: f32 = 2.2;

#[derive(Component)]
pub(crate) struct Effect;

/// The effects that have yet to appear. Each is spawned only when it does, so that a move's frame need
/// not spawn and paint them all.
#[derive(Resource, Default)]
pub(super) struct Waiting(Vec<(ChildOf, Picture, Placement, Motion)>);

pub(super) fn spawn_due(
    mut waiting: ResMut<Waiting>,
    boards: Query<(), With<BoardGeometry>>,
    (time, mut wake): (Res<Time<Real>>, ResMut<Wake>),
    mut commands: Commands,
) {
    if waiting.0.is_empty() {
        return;
    }
    let due = waiting
        .0
        .extract_if(.., |(.., motion)| motion.progress(time.elapsed()) > 0.0);
    for (board, picture, placement, mut motion) in due {
        if boards.contains(board.0) && motion.progress(time.elapsed()) < 1.0 {
            commands.spawn((Effect, board, picture, placement, motion));
        }
    }
    wake.now();
}

#[derive(SystemParam)]
pub(crate) struct Stages<'w, 's> {
    boards: Query<'w, 's, (&'static BoardGeometry, &'static BoardDrawing)>,
    effects: Query<'w, 's, (Entity, &'static ChildOf), With<Effect>>,
    waiting: ResMut<'w, Waiting>,
    theme: Res<'w, Theme>,
    reduced: Res<'w, ReducedMotion>,
    commands: Commands<'w, 's>,
}

/// Spawns effects on one board.
pub(crate) struct Stage<'a> {
    board: Entity,
    pub(crate) geometry: &'a BoardGeometry,
    pub(crate) theme: &'a Theme,
    is_motion_reduced: bool,
    waiting: &'a mut Waiting,
    commands: Commands<'a, 'a>,
}

impl Stages<'_, '_> {
    /// Ends a board's effects early, so that they do not cover its next game.
    pub(crate) fn clear(&mut self, board: Entity) {
        self.waiting.0.retain(|(parent, ..)| parent.0 != board);
        for (effect, _) in self.effects.iter().filter(|(_, parent)| parent.0 == board) {
            self.commands.entity(effect).try_despawn();
        }
    }

    /// The stage of `board`, or `None` if the board is gone or the host has switched effects off.
    pub(crate) fn of(&mut self, board: Entity) -> Option<Stage<'_>> {
        let (geometry, drawing) = self.boards.get(board).ok()?;
        drawing.draws(BoardPart::Effects).then(|| Stage {
            board,
            geometry,
            theme: &self.theme,
            is_motion_reduced: self.reduced.0,
            waiting: &mut self.waiting,
            commands: self.commands.reborrow(),
        })
    }
}

impl Stage<'_> {
    pub(crate) fn spawn(&mut self, picture: impl Into<Picture>, at: Vec2, motion: Motion) {
        self.spawn_on(EFFECTS, picture, at, motion);
    }

    pub(crate) fn spawn_on(
        &mut self,
        layer: Layer,
        picture: impl Into<Picture>,
        at: Vec2,
        motion: Motion,
    ) {
        let placement = Placement { at, layer };
        let effect = (ChildOf(self.board), picture.into(), placement, motion);
        match motion.begins_unseen() {
            true => self.waiting.0.push(effect),
            false => _ = self.commands.spawn((Effect, effect)),
        }
    }

    pub(crate) fn spark(&self, side: f32) -> Picture {
        spark(self.theme, side)
    }

    /// Throws `count` particles up to `reach` cells in all directions. Does nothing with reduced
    /// motion.
    pub(crate) fn burst(
        &mut self,
        piece: &(impl Into<Picture> + Clone),
        at: Vec2,
        (count, reach): (u8, f32),
        delay: f32,
    ) {
        if self.is_motion_reduced {
            return;
        }
        for index in 0..count {
            let angle = TAU * f32::from(index) / f32::from(count) + at.x * 2.0 + at.y + reach * 7.0;
            let way = Vec2::from_angle(angle) * reach * [1.0, 0.7][usize::from(index % 2)];
            self.spawn(piece.clone(), at, Gesture::Burst(way).after(delay));
        }
    }

    /// A ring that spreads to `radius` cells.
    pub(crate) fn ripple(&mut self, at: Vec2, radius: f32, color: Srgba, delay: f32) {
        let radius = radius.min(LARGEST_RIPPLE);
        let ring = ring(radius * CELL, color);
        self.spawn(ring, at, Gesture::Ripple(0.25 + radius * 0.2).after(delay));
    }

    /// A cell's size in the units of vector art.
    fn pitch(&self) -> Vec2 {
        self.geometry.cell_pixels / self.geometry.cell_pixels.x * CELL
    }

    /// Tints all the cells in view, and a border of `rim` cells around them.
    pub(crate) fn wash(&mut self, color: Srgba, rim: f32, motion: Motion) {
        let pitch = self.pitch();
        let size = (self.geometry.view.cells.as_vec2() + 2.0 * rim) * pitch;
        self.spawn(Picture::Bar(size, color), self.geometry.middle(), motion);
    }

    /// A band of colour around the cells in view, `rim` cells outside them.
    #[cfg(feature = "tiles")]
    pub(crate) fn outline(&mut self, color: Srgba, rim: f32, motion: Motion) {
        const THICKNESS: f32 = 26.0;
        const RIM: Layer = Layer(3, BoardPart::Effects);
        const BEND: f32 = 34.0;
        let pitch = self.pitch();
        let (middle, half) = (
            self.geometry.middle(),
            self.geometry.view.cells.as_vec2() / 2.0 + rim,
        );
        let straight = 2.0 * (half * pitch - BEND);
        for side in [-1.0, 1.0] {
            let (level, upright) = (straight.with_y(THICKNESS), straight.with_x(THICKNESS));
            self.spawn_on(
                RIM,
                Picture::Bar(level, color),
                middle + half * Vec2::Y * side,
                motion,
            );
            self.spawn_on(
                RIM,
                Picture::Bar(upright, color),
                middle + half * Vec2::X * side,
                motion,
            );
            for corner in [Vec2::new(side, -1.0), Vec2::new(side, 1.0)] {
                let arc = format!(
                    r#"<path transform="scale({} {})" d="M{BEND} 0A{BEND} {BEND} 0 0 1 0 {BEND}" fill="none" stroke="{}" stroke-width="{THICKNESS}"/>"#,
                    corner.x,
                    corner.y,
                    color.to_hex()
                );
                let side = 2.0 * BEND + THICKNESS;
                self.spawn_on(
                    RIM,
                    Graphic::new(side, side, arc),
                    middle + (half - BEND / pitch) * corner,
                    motion,
                );
            }
        }
    }

    /// Four fireworks over the board. They are a third of a second apart, to avoid a flashing
    /// effect.
    pub(crate) fn fireworks(&mut self, delay: f32) {
        const ROCKETS: [(f32, f32, Srgba); 4] = [
            (0.0, -0.05, palette::VERMILION),
            (-0.28, -0.2, palette::ROSE),
            (0.28, -0.15, palette::ICE),
            (0.05, 0.2, palette::IVORY),
        ];
        let cells = self.geometry.view.cells.as_vec2().max(Vec2::splat(5.0));
        let size = cells.max_element() / 7.0;
        let spark = self.spark(60.0 * size.min(3.0));
        for ((x, y, color), turn) in ROCKETS.into_iter().zip(0_u8..) {
            let (at, delay) = (
                self.geometry.middle() + cells * Vec2::new(x, y),
                delay + f32::from(turn) * 0.34,
            );
            self.ripple(at, 2.2 * size, color, delay);
            self.spawn(halo(200.0, color), at, Gesture::Ripple(0.7).after(delay));
            self.burst(&spark, at, (12, 2.0 * size), delay);
            self.burst(
                &dot(11.0 * size.min(3.0), color),
                at,
                (22, 3.4 * size),
                delay,
            );
        }
    }
}

/// A soft glow with a radius of `radius` units.
pub(crate) fn halo(radius: f32, color: Srgba) -> Picture {
    const LIGHT: &str = r#"<radialGradient id="halo"><stop offset=".2" stop-color="white" stop-opacity=".85"/><stop offset="1" stop-color="white" stop-opacity="0"/></radialGradient><circle r="60" fill="url(#halo)"/>"#;
    static HALO: LazyLock<Graphic> = LazyLock::new(|| Graphic::new(120.0, 120.0, LIGHT));
    stamp(&HALO, radius, color)
}

/// A small filled circle with a radius of `radius` units.
#[cfg(feature = "tiles")]
pub(crate) fn disc(radius: f32, color: Srgba) -> Picture {
    static DISC: LazyLock<Graphic> = LazyLock::new(|| dot(5.0, Srgba::WHITE));
    stamp(&DISC, radius, color)
}

fn stamp(white: &Graphic, radius: f32, color: Srgba) -> Picture {
    Picture::Stamp(white.clone(), 2.0 * radius / white.size.x, color)
}

/// The theme's spark.
pub(crate) fn spark(theme: &Theme, side: f32) -> Picture {
    const SIDE: f32 = 70.0;
    let spark = theme.picture(Part::Icon(Icon::Spark), Vec2::splat(SIDE));
    Picture::Stamp(spark.into(), side / SIDE, Srgba::WHITE)
}

/// A thin circle with a radius of `radius` units.
pub(crate) fn ring(radius: f32, color: Srgba) -> Picture {
    static RING: LazyLock<Graphic> = LazyLock::new(|| {
        Graphic::new(
            260.0,
            260.0,
            r#"<circle r="124" fill="none" stroke="white" stroke-width="11"/>"#,
        )
    });
    stamp(&RING, radius, color)
}
