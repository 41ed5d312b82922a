//! Short eased animations, which follow the rules and never hold them up.

use std::{f32::consts::TAU, hash::BuildHasher, time::Duration};

use bevy::{platform::hash::FixedHasher, prelude::*};

use super::{Lattice, Placement};
use crate::wake::Wake;

/// With more cells than this, pieces lie in the order of their images, so that each image takes one draw call. They
/// are then too small for anyone to see whose shadow is on top.
const CROWDED: i32 = 1000;

/// Set this to `true`, and nothing on a board slides, swells, shakes or flies. Pieces only fade in and out.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Resource, Clone, Debug)]
pub struct ReducedMotion(pub bool);

/// What a piece does for a moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gesture {
    /// Grows into place.
    Appear,
    /// Comes down onto the board.
    Land,
    /// Arrives from this many cells away.
    Slide(Vec2),
    /// Says no.
    Shake,
    /// Swells, shrinks away and is despawned.
    Vanish,
    /// Flies this many cells, fades and is despawned.
    Drift(Vec2),
}

/// A gesture in progress.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Motion {
    gesture: Gesture,
    delay: f32,
    /// Set in the first frame. The window may have slept before it, and that time must not count.
    started: Option<Duration>,
}

struct Pose {
    offset: Vec2,
    scale: f32,
    alpha: f32,
}

const AT_REST: Pose = Pose {
    offset: Vec2::ZERO,
    scale: 1.0,
    alpha: 1.0,
};

impl Gesture {
    pub(crate) fn now(self) -> Motion {
        self.after(0.0)
    }

    /// The gesture, holding its first pose for `delay` seconds.
    pub(crate) fn after(self, delay: f32) -> Motion {
        Motion {
            gesture: self,
            delay,
            started: None,
        }
    }

    fn seconds(self) -> f32 {
        match self {
            Self::Land => 0.12,
            Self::Appear | Self::Slide(_) | Self::Vanish => 0.18,
            Self::Shake | Self::Drift(_) => 0.3,
        }
    }

    fn still_pose(self, progress: f32) -> Pose {
        let alpha = if self == Self::Vanish {
            1.0 - progress
        } else {
            self.pose(progress).alpha
        };
        Pose { alpha, ..AT_REST }
    }

    fn pose(self, progress: f32) -> Pose {
        let eased = EaseFunction::CubicOut.sample_clamped(progress);
        match self {
            Self::Appear => Pose {
                scale: 0.7.lerp(1.0, eased),
                alpha: eased,
                ..AT_REST
            },
            Self::Land => Pose {
                scale: 1.25.lerp(1.0, eased),
                alpha: 0.6.lerp(1.0, eased),
                ..AT_REST
            },
            Self::Slide(from) => Pose {
                offset: from * (1.0 - eased),
                ..AT_REST
            },
            Self::Shake => Pose {
                offset: Vec2::X * 0.12 * (progress * 2.5 * TAU).sin() * (1.0 - progress),
                ..AT_REST
            },
            Self::Vanish => Pose {
                scale: 1.0 - EaseFunction::BackIn.sample_clamped(progress),
                ..AT_REST
            },
            Self::Drift(by) => Pose {
                offset: by * eased,
                alpha: 1.0 - progress.powi(3),
                ..AT_REST
            },
        }
    }
}

type Piece<'a> = (
    Entity,
    Ref<'a, Placement>,
    Option<&'a mut Motion>,
    &'a mut Transform,
    Tint<'a>,
    &'a ChildOf,
);
type Tint<'a> = (Option<&'a mut Sprite>, Option<&'a mut TextColor>);

/// Puts each piece on its placement, in the pose of its motion.
pub(super) fn pose(
    boards: Query<(Entity, Ref<Lattice>)>,
    mut pieces: Query<Piece>,
    (time, reduced): (Res<Time<Real>>, Res<ReducedMotion>),
    mut wake: ResMut<Wake>,
    mut commands: Commands,
) {
    for (board, lattice) in &boards {
        for (entity, placement, motion, mut transform, tint, _) in
            pieces.iter_mut().filter(|(.., parent)| parent.0 == board)
        {
            let (mut pose, image) = (AT_REST, tint.0.as_ref().map(|sprite| sprite.image.id()));
            if let Some(mut motion) = motion {
                let age = time.elapsed() - *motion.started.get_or_insert(time.elapsed());
                let progress =
                    ((age.as_secs_f32() - motion.delay) / motion.gesture.seconds()).clamp(0.0, 1.0);
                pose = if reduced.0 {
                    motion.gesture.still_pose(progress)
                } else {
                    motion.gesture.pose(progress)
                };
                fade(tint, pose.alpha);
                match motion.gesture {
                    _ if progress < 1.0 => wake.now(),
                    Gesture::Vanish | Gesture::Drift(_) => commands.entity(entity).despawn(),
                    _ => _ = commands.entity(entity).remove::<Motion>(),
                }
            } else if !placement.is_changed() && !lattice.is_changed() {
                continue;
            }
            let depth = match image.filter(|_| lattice.cells.element_product() > CROWDED) {
                Some(image) => placement
                    .layer
                    .depth(Vec2::Y * (FixedHasher.hash_one(image) % 6400) as f32 / 100.0),
                None => placement.layer.depth(placement.at),
            };
            transform.translation = lattice.locate(placement.at + pose.offset).extend(depth);
            transform.scale = Vec3::new(pose.scale, pose.scale, 1.0);
        }
    }
}

fn fade((sprite, text): (Option<Mut<Sprite>>, Option<Mut<TextColor>>), alpha: f32) {
    if let Some(mut sprite) = sprite {
        sprite.color.set_alpha(alpha);
    }
    if let Some(mut text) = text {
        text.0.set_alpha(alpha);
    }
}
