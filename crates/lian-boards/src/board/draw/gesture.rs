//! The short animations of pieces and effects.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

/// A short animation of a piece or an effect. Distances are in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    not(all(feature = "tiles", feature = "gomoku")),
    expect(dead_code, reason = "each game has gestures of its own")
)]
pub(crate) enum Gesture {
    /// Grows into place.
    Appear,
    /// Grows into place, overshooting a little.
    Deal,
    /// Shrinks onto the board, as if landing from above.
    Land,
    /// Falls onto the board, and squashes a little on impact.
    Drop,
    /// Starts large, and springs back to normal size.
    Pop,
    /// Moves smoothly into place from this offset.
    Glide(Vec2),
    /// Falls into place from this offset, and bounces.
    Slide(Vec2),
    /// Flies into place from this offset, in an arc.
    Fly(Vec2),
    /// Shakes from side to side, to show a refusal.
    Shake,
    /// Swells, then shrinks to nothing. The entity is despawned after this gesture, and after each
    /// gesture below.
    Vanish,
    /// Floats this far, and fades.
    Drift(Vec2),
    /// Is thrown this far, tumbling and falling.
    Burst(Vec2),
    /// Hops up, then accelerates to this offset.
    Home(Vec2),
    /// Grows to full size while fading, over this many seconds.
    Ripple(f32),
    /// Lights up and fades, over this many seconds.
    Glow(f32),
    /// Narrows to nothing, over this many seconds.
    Drain(f32),
}

pub(super) struct Pose {
    pub(super) offset: Vec2,
    pub(super) scale: Vec2,
    pub(super) turn: f32,
    pub(super) alpha: f32,
}

pub(super) const AT_REST: Pose = Pose {
    offset: Vec2::ZERO,
    scale: Vec2::ONE,
    turn: 0.0,
    alpha: 1.0,
};

impl Gesture {
    pub(super) fn seconds(self) -> f32 {
        match self {
            Self::Land | Self::Glide(_) => 0.12,
            Self::Appear | Self::Vanish => 0.18,
            Self::Drop => 0.22,
            Self::Deal | Self::Pop | Self::Slide(_) | Self::Shake | Self::Drift(_) => 0.3,
            Self::Fly(_) => 0.42,
            Self::Burst(_) => 0.6,
            Self::Home(_) => 0.75,
            Self::Ripple(seconds) | Self::Glow(seconds) | Self::Drain(seconds) => seconds.max(0.01),
        }
    }

    pub(super) fn is_exit(self) -> bool {
        use Gesture::*;
        matches!(
            self,
            Vanish | Drift(_) | Burst(_) | Home(_) | Ripple(_) | Glow(_) | Drain(_)
        )
    }

    /// The pose with reduced motion, which keeps only fades and the shrinking of a gauge.
    pub(super) fn still_pose(self, progress: f32) -> Pose {
        let alpha = match self {
            Self::Drain(_) => return self.pose(progress),
            Self::Vanish => 1.0 - progress,
            Self::Fly(_) => progress,
            _ => self.pose(progress).alpha,
        };
        Pose { alpha, ..AT_REST }
    }

    pub(super) fn pose(self, progress: f32) -> Pose {
        let ease = |function: EaseFunction| function.sample_clamped(progress);
        let (eased, arch) = (ease(EaseFunction::CubicOut), (progress * PI).sin());
        // An effect is invisible until its delay has passed.
        let fading = f32::from(progress > 0.0) * (1.0 - progress.powi(3));
        // The fall takes the first `part` of the time, and the rebound takes the rest.
        let fall = |part: f32| 1.0 - (progress / part).min(1.0).powi(2);
        let rebound = |part: f32| {
            ((progress - part).max(0.0) / (1.0 - part) * PI)
                .sin()
                .max(0.0)
        };
        let (offset, scale, alpha) = match self {
            Self::Appear => (Vec2::ZERO, 0.7.lerp(1.0, eased), eased),
            Self::Deal => (
                Vec2::ZERO,
                0.2.lerp(1.0, ease(EaseFunction::BackOut)),
                eased,
            ),
            Self::Land => (Vec2::ZERO, 1.25.lerp(1.0, eased), 0.6.lerp(1.0, eased)),
            Self::Drop => (
                Vec2::ZERO,
                1.0 + 0.4 * fall(0.4) - 0.07 * rebound(0.4),
                1.0 - 0.4 * fall(0.4),
            ),
            Self::Pop => (Vec2::ZERO, 1.45.lerp(1.0, ease(EaseFunction::BackOut)), 1.0),
            Self::Glide(from) => (from * (1.0 - eased), 1.0, 1.0),
            Self::Slide(from) => (
                from * fall(0.55) + from.normalize_or_zero() * 0.09 * rebound(0.55),
                1.0,
                1.0,
            ),
            Self::Fly(from) => (
                from * (1.0 - ease(EaseFunction::CubicInOut)) + from.perp() * 0.2 * arch,
                1.0 + 0.15 * arch,
                1.0,
            ),
            Self::Shake => (
                Vec2::X * 0.12 * (progress * 2.5 * TAU).sin() * (1.0 - progress),
                1.0,
                1.0,
            ),
            Self::Vanish => (
                Vec2::ZERO,
                (1.0 + 0.5 * arch) * (1.0 - progress.powi(3)),
                1.0,
            ),
            Self::Drift(by) => (by * eased, 1.0, 1.0 - progress.powi(3)),
            Self::Burst(by) => (
                by * eased + Vec2::Y * 0.6 * progress.powi(2),
                1.2.lerp(0.5, progress),
                fading,
            ),
            Self::Home(to) => (
                Vec2::NEG_Y * 0.4 * arch + to * progress.powi(4),
                1.0,
                f32::from(progress > 0.0) * (1.0 - progress.powi(12)),
            ),
            Self::Ripple(_) => (Vec2::ZERO, 0.3.lerp(1.0, eased), fading * (1.0 - progress)),
            Self::Glow(_) => (Vec2::ZERO, 1.0, (progress.sqrt() * PI).sin().max(0.0)),
            Self::Drain(_) => {
                return Pose {
                    scale: Vec2::new(1.0 - progress, 1.0),
                    ..AT_REST
                };
            }
        };
        let turn = match self {
            Self::Burst(by) => by.x * 5.0 * progress,
            _ => 0.0,
        };
        Pose {
            offset,
            scale: Vec2::splat(scale),
            turn,
            alpha,
        }
    }
}
