//! The visual effects for a tile board's reports: bursts, points, crosses, shards, the warning in
//! the last seconds, and the end of the game.

use bevy::prelude::*;
use lian_content::palette;
use lian_tiles::{Edited, Effect, Match, Pair, Special, Status};

use super::{
    TileBoard, TileEvent, TileReport, WithTiles, art, cell, combo, path_line::GROW_SECONDS,
    timer_bar::LAST_SECONDS,
};
use crate::board::{
    BoardSystems, Theme,
    draw::{
        Gesture, Picture,
        stage::{Stage, Stages, halo, ring, spark},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<ScorePlace>().add_systems(
        Update,
        spawn_effects.in_set(BoardSystems::Mirror).in_set(WithTiles),
    );
}

/// Where the host shows the score, in the board's local space. A match's points fly there. Without
/// this component, the points float upwards.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct ScorePlace(pub Vec2);

/// The pictures of a match and of melting ice.
pub(super) fn usual_pictures(theme: &Theme) -> impl Iterator<Item = Picture> {
    let shards = [palette::IVORY, palette::ICE].map(|color| art::shard(color).into());
    [ring(1.0, palette::IVORY), spark(theme, 1.0)]
        .into_iter()
        .chain(shards)
}

fn spawn_effects(
    mut reports: MessageReader<TileReport>,
    boards: Query<Option<&ScorePlace>, With<TileBoard>>,
    mut stages: Stages,
    mut lost: Local<Option<Entity>>,
) {
    let mut origin = Vec2::ZERO;
    for TileReport { board, event, .. } in reports.read() {
        // The tint of a lost game must not stay on a board that a server has reshuffled.
        match event {
            TileEvent::Ended(Status::OutOfMoves) => *lost = Some(*board),
            TileEvent::Updated if lost.take_if(|lost| lost == board).is_some() => {
                stages.clear(*board)
            }
            TileEvent::Loaded => stages.clear(*board),
            _ => {}
        }
        let (Ok(score), Some(mut stage)) = (boards.get(*board), stages.of(*board)) else {
            continue;
        };
        if let Some(pair) = event.pair() {
            origin = cell(pair.0);
            let tier = match event {
                TileEvent::Matched(_, matched) => combo::tier(matched.combo),
                _ => 0,
            };
            burst_pair(&mut stage, pair, tier);
        }
        match *event {
            TileEvent::Matched((_, b), ref matched) => {
                award_points(&mut stage, cell(b), matched, score)
            }
            TileEvent::Edited(ref edited) => {
                origin = stage.geometry.middle();
                show_edit(&mut stage, edited);
            }
            TileEvent::Affected(effect) => show(&mut stage, effect, &mut origin),
            TileEvent::Hammered(pos, _) => stage.ripple(cell(pos), 1.2, palette::IVORY, 0.0),
            TileEvent::Missed((a, b), _) => {
                for pos in [a, b] {
                    stage.spawn(
                        art::cross(stage.theme),
                        cell(pos),
                        Gesture::Drift(Vec2::ZERO).now(),
                    );
                }
            }
            TileEvent::ClockStopped => tint(&mut stage, palette::ICE.with_alpha(0.3), 0.9),
            TileEvent::TimeLow(..=LAST_SECONDS) => glow_rim(&mut stage, palette::VERMILION, 0.7),
            TileEvent::Ended(Status::Cleared) => {
                glow_rim(&mut stage, palette::GOLD, 2.0);
                stage.fireworks(0.2);
            }
            TileEvent::Ended(_) => tint(&mut stage, palette::INK.with_alpha(0.6), 1.6),
            _ => {}
        }
    }
}

/// Highlights tiles that are new or have become special, if there are only a few. A larger change
/// is noticeable anyway.
fn show_edit(stage: &mut Stage, edited: &Edited) {
    const FEW: usize = 12;
    let added = edited
        .added
        .iter()
        .filter(|_| edited.added.len() <= FEW)
        .map(|&pos| (pos, palette::IVORY));
    let specials = edited
        .specials
        .iter()
        .filter(|_| edited.specials.len() <= FEW)
        .map(|&(pos, special)| match special {
            Special::Ice => (pos, palette::ICE),
            Special::Fuse(_) => (pos, palette::VERMILION),
            _ => (pos, palette::GOLD),
        });
    for (pos, color) in added.filter(|_| !edited.is_reshuffled).chain(specials) {
        stage.spawn(halo(80.0, color), cell(pos), Gesture::Glow(0.7).now());
        stage.ripple(cell(pos), 1.0, color, 0.1);
    }
}

fn glow_rim(stage: &mut Stage, color: Srgba, seconds: f32) {
    stage.outline(color, art::RIM - 0.1, Gesture::Glow(seconds).now());
}

fn tint(stage: &mut Stage, color: Srgba, seconds: f32) {
    stage.wash(color, art::RIM - 0.18, Gesture::Glow(seconds).now());
}

/// Bursts both tiles of a pair. A higher combo tier throws more sparks, and further.
fn burst_pair(stage: &mut Stage, (a, b): Pair, tier: u8) {
    let grown = f32::from(tier);
    let (spark, chip) = (stage.spark(34.0 + 5.0 * grown), art::shard(palette::IVORY));
    for at in [a, b].map(cell) {
        stage.ripple(at, 0.8 + 0.2 * grown, combo::color(tier), GROW_SECONDS);
        stage.burst(
            &spark,
            at,
            (3 + tier, 0.9 + 0.25 * grown),
            GROW_SECONDS * 1.5,
        );
        // At higher tiers the sparks would hide the chips.
        if tier < 3 {
            stage.burst(&chip, at, (3, 0.7), GROW_SECONDS * 1.8);
        }
    }
}

fn award_points(stage: &mut Stage, at: Vec2, matched: &Match, score: Option<&ScorePlace>) {
    let tier = combo::tier(matched.combo);
    let points = |color| {
        Picture::Text(
            format!("+{}", matched.points),
            38.0 + 12.0 * f32::from(tier / 3),
            color,
        )
    };
    let way = score.map_or(Vec2::NEG_Y * 0.5, |place| {
        stage.geometry.coordinates_at(place.0) - at
    });
    let picture = points(palette::INK).under([(points(combo::color(tier)), Vec2::splat(-2.5))]);
    stage.spawn(picture, at, Gesture::Home(way).after(GROW_SECONDS * 2.0));
}

/// Shows an effect. An earned item rises from `origin`, which then moves aside for the next item.
fn show(stage: &mut Stage, effect: Effect, origin: &mut Vec2) {
    let mut shatter = |pos, color, spread| stage.burst(&art::shard(color), cell(pos), spread, 0.0);
    match effect {
        Effect::Melted(pos) => {
            shatter(pos, palette::ICE, (6, 0.7));
            stage.spawn(
                halo(70.0, palette::ICE),
                cell(pos),
                Gesture::Glow(0.5).now(),
            );
        }
        Effect::Broken(pos) => shatter(pos, palette::WOOD, (8, 1.1)),
        Effect::Unlocked(pos) => {
            let falling = Gesture::Drift(Vec2::Y * 0.7).after(0.15);
            stage.spawn(art::overlay(Special::Lock, stage.theme), cell(pos), falling);
            stage.ripple(cell(pos), 0.8, palette::GOLD, 0.15);
        }
        Effect::Exploded(pos) => {
            shatter(pos, palette::VERMILION, (14, 2.4));
            shatter(pos, palette::GOLD, (9, 1.4));
            stage.spawn(
                halo(160.0, palette::GOLD),
                cell(pos),
                Gesture::Glow(0.5).now(),
            );
            glow_rim(stage, palette::VERMILION, 0.7);
        }
        Effect::Unwrapped(pos) => shatter(pos, palette::ROSE, (8, 1.3)),
        Effect::Earned(item) => {
            let rise = Gesture::Drift(Vec2::NEG_Y * 0.8).after(0.5);
            stage.spawn(art::token(item, stage.theme), *origin, rise);
            origin.x += 0.5;
        }
        _ => {}
    }
}
