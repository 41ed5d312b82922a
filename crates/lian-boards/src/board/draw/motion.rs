//! Animates pieces. Animations only show what the rules have done, and never delay the game.

use std::{hash::BuildHasher, time::Duration};

use bevy::{ecs::system::SystemParam, platform::hash::FixedHasher, prelude::*};
use lian_runtime::Wake;

use super::{Gesture, Placement, gesture::AT_REST, paint::Painted};
use crate::board::{BoardDrawing, BoardGeometry, BoardPart, ReducedMotion};

/// On a board with more cells than this, pieces are sorted by image, so that each image takes one
/// draw call. The pieces are then too small for anyone to see whose shadow is on top.
const MANY_CELLS: i32 = 1000;

/// A gesture in progress.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Motion {
    gesture: Gesture,
    delay: f32,
    /// Set in the motion's first frame, so that time which the window slept before then does not
    /// count.
    started: Option<Duration>,
}

/// The scale that a piece returns to after a gesture. The host may have set this scale.
#[derive(Component, Default)]
pub(crate) struct RestingScale(Option<Vec3>);

/// Marks a piece that is hidden because the board is zoomed in elsewhere.
#[derive(Component)]
pub(super) struct OutOfView;

impl Gesture {
    pub(crate) fn now(self) -> Motion {
        self.after(0.0)
    }

    /// Starts the gesture after holding its first pose for `delay` seconds.
    pub(crate) fn after(self, delay: f32) -> Motion {
        Motion {
            gesture: self,
            delay,
            started: None,
        }
    }
}

impl Motion {
    /// Simplifies the motion, for a board whose effects are switched off.
    fn simplify(&mut self) {
        const LONGEST_DELAY: f32 = 0.12;
        self.delay = self.delay.min(LONGEST_DELAY);
        self.gesture = match self.gesture {
            Gesture::Deal | Gesture::Fly(_) => Gesture::Appear,
            Gesture::Drop => Gesture::Land,
            Gesture::Slide(from) => Gesture::Glide(from),
            other => other,
        };
    }

    /// Whether the motion begins with a delay, in which nothing of the piece can be seen.
    pub(super) fn begins_unseen(&self) -> bool {
        self.delay > 0.0 && self.gesture.pose(0.0).alpha == 0.0
    }

    /// From 0 to 1. The first call starts the motion.
    pub(super) fn progress(&mut self, now: Duration) -> f32 {
        let age = now - *self.started.get_or_insert(now);
        ((age.as_secs_f32() - self.delay) / self.gesture.seconds()).clamp(0.0, 1.0)
    }
}

type Piece<'a> = (
    Entity,
    Ref<'a, Placement>,
    Option<&'a mut Motion>,
    (&'a mut Transform, &'a mut RestingScale, Has<OutOfView>),
    &'a ChildOf,
);

/// Sets each piece's transform from its placement and its motion. A piece that the host draws is
/// moved, but not scaled.
pub(super) fn pose(
    boards: Query<(Entity, Ref<BoardGeometry>, &BoardDrawing)>,
    mut pieces: Query<Piece>,
    mut paints: Paints,
    (time, reduced): (Res<Time<Real>>, Res<ReducedMotion>),
    mut wake: ResMut<Wake>,
    mut commands: Commands,
) {
    let refitted = boards
        .iter()
        .filter(|(_, geometry, _)| geometry.is_changed());
    let refitted = Vec::from_iter(refitted.map(|(board, ..)| board));
    let moving = pieces
        .iter_mut()
        .filter(|(_, placement, motion, _, parent)| {
            motion.is_some() || placement.is_changed() || refitted.contains(&parent.0)
        });
    for (entity, placement, motion, (mut transform, mut resting, was_out), parent) in moving {
        let Ok((_, geometry, drawing)) = boards.get(parent.0) else {
            continue;
        };
        let is_drawn = placement.layer.is_drawn(drawing, &geometry);
        let mut pose = AT_REST;
        if let Some(mut motion) = motion {
            if !drawing.draws(BoardPart::Effects) {
                motion.simplify();
            }
            let (progress, gesture) = (motion.progress(time.elapsed()), motion.gesture);
            pose = if reduced.0 {
                gesture.still_pose(progress)
            } else {
                gesture.pose(progress)
            };
            paints.fade(entity, pose.alpha);
            if gesture.is_exit() && (progress == 1.0 || !is_drawn) {
                commands.entity(entity).try_despawn();
            } else if progress == 1.0 {
                commands.entity(entity).try_remove::<Motion>();
            } else {
                wake.now();
            }
        }
        let is_out = match placement.layer.1 {
            _ if geometry.view.cells == geometry.cells => false,
            BoardPart::TimerBar => false,
            BoardPart::Effects => !geometry.view.shows(placement.at),
            _ => !geometry.view.shows(placement.at + pose.offset),
        };
        if pose.turn != 0.0 {
            transform.rotation = Quat::from_rotation_z(pose.turn);
        }
        if is_out && !was_out {
            commands
                .entity(entity)
                .try_insert((OutOfView, Visibility::Hidden));
        } else if was_out && !is_out {
            commands
                .entity(entity)
                .try_remove::<OutOfView>()
                .try_insert(Visibility::Inherited);
        }
        let depth = depth(&placement, &geometry, paints.image(entity));
        transform.translation = geometry.locate(placement.at + pose.offset).extend(depth);
        if is_drawn && pose.scale != Vec2::ONE {
            let scale = *resting.0.get_or_insert(transform.scale);
            transform.scale = scale * pose.scale.extend(1.0);
        } else if let Some(scale) = resting.0.take() {
            transform.scale = scale;
        }
    }
}

fn depth(placement: &Placement, geometry: &BoardGeometry, image: Option<AssetId<Image>>) -> f32 {
    match image.filter(|_| geometry.cells.element_product() > MANY_CELLS) {
        _ if geometry.is_in_3d => 0.0,
        Some(image) => {
            let row = (FixedHasher.hash_one(image) % 6400) as f32 / 100.0;
            placement.layer.depth(Vec2::Y * row)
        }
        None => placement.layer.depth(placement.at),
    }
}

/// The sprites and text that Lian has painted.
#[derive(SystemParam)]
pub(super) struct Paints<'w, 's> {
    painted: Query<
        'w,
        's,
        (
            &'static Painted,
            Option<&'static mut Sprite>,
            Option<&'static mut TextColor>,
        ),
    >,
    children: Query<'w, 's, &'static Children>,
}

impl Paints<'_, '_> {
    fn image(&self, piece: Entity) -> Option<AssetId<Image>> {
        Some(self.painted.get(piece).ok()?.1?.image.id())
    }

    fn fade(&mut self, piece: Entity, alpha: f32) {
        let stacked = self.children.get(piece).into_iter().flatten();
        let mut all = self.painted.iter_many_mut(stacked.chain([&piece]));
        while let Some((painted, sprite, text)) = all.fetch_next() {
            let alpha = alpha * painted.color.alpha();
            if let Some(mut sprite) = sprite {
                sprite.color.set_alpha(alpha);
            }
            if let Some(mut text) = text {
                text.0.set_alpha(alpha);
            }
        }
    }
}
