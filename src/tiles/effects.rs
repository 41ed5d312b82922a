//! Sparks and points where tiles match, crosses where they do not, and shards where something breaks.

use std::f32::consts::TAU;

use bevy::prelude::*;
use lian_tiles::{Effect, Pos};

use super::{
    TileBoard, TileEvent, TileReport, WithTiles, art, cell, layers, path_line::GROW_SECONDS,
};
use crate::{
    board::{
        BoardSystems, Theme,
        draw::{Gesture, Layer, Motion, Picture, Placement},
    },
    graphic::Graphic,
    palette,
};

const SPARKS: u8 = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        spawn_effects.in_set(BoardSystems::Mirror).in_set(WithTiles),
    );
}

/// Where one board's effects are spawned.
struct Stage<'a, 'w, 's> {
    board: Entity,
    theme: &'a Theme,
    commands: &'a mut Commands<'w, 's>,
}

impl Stage<'_, '_, '_> {
    fn spawn(&mut self, picture: impl Into<Picture>, at: Vec2, layer: Layer, motion: Motion) {
        self.commands.spawn((
            picture.into(),
            Placement { at, layer },
            motion,
            ChildOf(self.board),
        ));
    }

    /// Pieces that fly `reach` cells in all directions.
    fn burst(&mut self, piece: &Graphic, pos: Pos, (layer, delay): (Layer, f32), reach: f32) {
        let at = cell(pos);
        for index in 0..SPARKS {
            let way =
                Vec2::from_angle(TAU * f32::from(index) / f32::from(SPARKS) + at.x + at.y + reach);
            self.spawn(
                piece.clone(),
                at,
                layer,
                Gesture::Drift(way * reach).after(delay),
            );
        }
    }

    fn sparkle(&mut self, pos: Pos) {
        self.burst(
            &art::spark(self.theme),
            pos,
            (layers::SPARKS, GROW_SECONDS * 1.5),
            0.75,
        );
    }

    fn shatter(&mut self, pos: Pos, color: Srgba, reach: f32) {
        self.burst(&art::shard(color), pos, (layers::DEBRIS, 0.0), reach);
    }

    /// An item rises from `origin`, which then moves on for the next.
    fn show(&mut self, effect: Effect, origin: &mut Vec2) {
        match effect {
            Effect::Melted(pos) => self.shatter(pos, palette::ICE, 0.7),
            Effect::Broken(pos) => self.shatter(pos, palette::WOOD, 0.9),
            Effect::Unlocked(pos) => self.shatter(pos, palette::GOLD, 0.6),
            Effect::Exploded(pos) => {
                self.shatter(pos, palette::VERMILION, 1.8);
                self.shatter(pos, palette::GOLD, 1.2);
                self.shatter(pos, palette::VERMILION, 0.6);
            }
            Effect::Earned(item) => {
                let rise = Gesture::Drift(Vec2::NEG_Y * 0.8).after(0.5);
                self.spawn(art::token(item, self.theme), *origin, layers::DEBRIS, rise);
                origin.x += 0.5;
            }
            _ => {}
        }
    }
}

fn spawn_effects(
    mut reports: MessageReader<TileReport>,
    boards: Query<(), With<TileBoard>>,
    theme: Res<Theme>,
    mut commands: Commands,
) {
    let mut origin = Vec2::ZERO;
    for TileReport { board, event } in reports
        .read()
        .filter(|report| boards.contains(report.board))
    {
        let mut stage = Stage {
            board: *board,
            theme: &theme,
            commands: &mut commands,
        };
        if let Some((Some((a, b)), _)) = event.removal() {
            stage.sparkle(a);
            stage.sparkle(b);
            origin = cell(a);
        }
        match event {
            TileEvent::Matched((_, b), matched) => {
                let points = Picture::Text(format!("+{}", matched.points), 36.0, palette::IVORY);
                let rise = Gesture::Drift(Vec2::NEG_Y * 0.25).after(GROW_SECONDS * 3.5);
                stage.spawn(points, cell(*b), layers::SPARKS, rise);
            }
            TileEvent::Affected(effect) => stage.show(*effect, &mut origin),
            &TileEvent::Missed((a, b), _) => {
                for pos in [a, b] {
                    let fade = Gesture::Drift(Vec2::ZERO).now();
                    stage.spawn(art::cross(&theme), cell(pos), layers::CROSSES, fade);
                }
            }
            _ => {}
        }
    }
}
