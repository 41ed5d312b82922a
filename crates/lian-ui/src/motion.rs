//! Animates views. A motion starts when its view appears, or when the view's motion changes.

use std::{f32::consts::PI, time::Duration};

use bevy::prelude::*;
use lian_runtime::{ReducedMotion, Wake};

use super::{UiSystems, fonts::Words};
use crate::schedule::Interface;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<SkipMotions>()
        .add_systems(Interface, (start, advance).chain().after(UiSystems::Style));
}

/// An animation that a view can play. See [`View::moving`](crate::View::moving).
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Progress)]
pub enum Motion {
    /// Grows to full size, overshooting a little.
    Pop,
    /// Hops to its place from this offset, in pixels.
    Travel(Vec2),
    /// Flies out by this offset, in pixels, while falling and shrinking to nothing.
    Confetti(Vec2),
    /// Floats slowly to its place from this offset, in pixels.
    Float(Vec2),
    /// Flies quickly to its place from this offset, in pixels, spinning once.
    Throw(Vec2),
    /// Drops from above, bounces, and shrinks to nothing, as the next three motions do too.
    Fall,
    /// Grows as it spins.
    Whirl,
    /// Drifts from left to right.
    Sweep,
    /// Turns over from left to right.
    Flip,
    /// Narrows to nothing over this many seconds. It shows time, so it also runs with reduced motion.
    Drain(f32),
    /// Rocks from side to side for as long as the view has this motion.
    Ponder,
    /// Counts up the number at the end of the view's text.
    Count {
        /// Where the first count starts. Later counts start at the number on the screen.
        from: u32,
        /// The number to end at.
        to: u32,
    },
}

/// Send this message to finish every motion at once.
#[derive(Message)]
pub struct SkipMotions;

#[derive(Component, Default)]
struct Progress {
    /// When the motion started, or `None` once the motion has ended.
    started: Option<Duration>,
    counted_from: u32,
    shown: Option<u32>,
}

fn start(
    mut started: Query<(&Motion, &mut Progress), Changed<Motion>>,
    mut stopped: RemovedComponents<Motion>,
    mut transforms: Query<&mut UiTransform>,
    time: Res<Time<Real>>,
) {
    for (motion, mut progress) in &mut started {
        progress.started = Some(time.elapsed());
        if let Motion::Count { from, to } = *motion {
            progress.counted_from = progress.shown.unwrap_or(from).min(to);
        }
    }
    let mut stopped_transforms = transforms.iter_many_mut(stopped.read());
    while let Some(mut transform) = stopped_transforms.fetch_next() {
        *transform = default();
    }
}

impl Motion {
    fn seconds(self) -> f32 {
        match self {
            Self::Pop => 0.35,
            Self::Count { .. } | Self::Throw(_) => 0.7,
            Self::Fall | Self::Whirl | Self::Sweep | Self::Flip => 0.9,
            Self::Drain(seconds) => seconds,
            Self::Travel(_) => 1.1,
            Self::Confetti(_) => 1.6,
            Self::Float(_) => 2.6,
            Self::Ponder => f32::INFINITY,
        }
    }

    fn transform(self, age: f32, done: f32) -> UiTransform {
        let ease = |function: EaseFunction| function.sample_clamped(done);
        let leaving = 1.0 - done.powi(6);
        let (offset, scale, turn) = match self {
            Self::Pop => (Vec2::ZERO, 0.2.lerp(1.0, ease(EaseFunction::BackOut)), 0.0),
            Self::Travel(from) => {
                let hop = Vec2::NEG_Y * 12.0 * (done * 4.0 * PI).sin().abs();
                (from * (1.0 - ease(EaseFunction::SineInOut)) + hop, 1.0, 0.0)
            }
            Self::Confetti(throw) => {
                let fall = Vec2::Y * 140.0 * done * done;
                (
                    throw * ease(EaseFunction::QuarticOut) + fall,
                    1.0 - done.powi(4),
                    throw.x * done / 30.0,
                )
            }
            Self::Float(from) => (from * (1.0 - ease(EaseFunction::CubicOut)), 1.0, 0.0),
            Self::Ponder => (Vec2::ZERO, 1.0, 0.07 * (age * 4.0).sin()),
            Self::Throw(from) => {
                let left = 1.0 - ease(EaseFunction::CubicInOut);
                let arch = (done * PI).sin();
                (
                    from * left + Vec2::Y * 70.0 * arch,
                    1.0 + 0.8 * arch,
                    2.0 * PI * left,
                )
            }
            Self::Fall => {
                let height = 1.0 - EaseFunction::BounceOut.sample_clamped(done * 1.5);
                (Vec2::NEG_Y * 260.0 * height, leaving, 0.0)
            }
            Self::Whirl => {
                let grown = ease(EaseFunction::QuarticOut);
                (Vec2::ZERO, grown * leaving, PI * (grown - 1.0))
            }
            Self::Sweep => (
                Vec2::X * 320.0 * (done - 0.5),
                (done * 6.0).min(leaving),
                0.0,
            ),
            Self::Flip => (Vec2::ZERO, leaving, 0.0),
            Self::Drain(_) | Self::Count { .. } => (Vec2::ZERO, 1.0, 0.0),
        };
        let width = match self {
            Self::Flip => (PI * EaseFunction::SineInOut.sample_clamped(done * 1.4)).cos(),
            Self::Drain(_) => 1.0 - done,
            _ => 1.0,
        };
        UiTransform {
            translation: Val2::px(offset.x, offset.y),
            scale: scale * Vec2::new(width, 1.0),
            rotation: Rot2::radians(turn),
        }
    }
}

fn advance(
    mut moving: Query<(
        &Motion,
        &mut Progress,
        &mut UiTransform,
        Option<(&Words, &mut Text)>,
    )>,
    mut skips: MessageReader<SkipMotions>,
    (time, reduced): (Res<Time<Real>>, Res<ReducedMotion>),
    mut wake: ResMut<Wake>,
) {
    let is_skipped = skips.read().count() > 0;
    for (&motion, mut progress, mut transform, words) in &mut moving {
        let Some(started) = progress.started else {
            continue;
        };
        let age = (time.elapsed() - started).as_secs_f32();
        let (age, done) = match motion {
            Motion::Count { to, .. } if to == progress.counted_from => (0.0, 1.0),
            _ if is_skipped || reduced.0 && !matches!(motion, Motion::Drain(_)) => (0.0, 1.0),
            _ => (age, (age / motion.seconds()).min(1.0)),
        };
        transform.set_if_neq(motion.transform(age, done));
        if let (Motion::Count { to, .. }, Some((words, mut text))) = (motion, words) {
            let left = f64::from(to - progress.counted_from) * f64::from(1.0 - done).powi(2);
            let shown = *progress.shown.insert(to - left as u32);
            text.set_if_neq(Text(format!(
                "{}{shown}",
                words.text.trim_end_matches(char::is_numeric)
            )));
        }
        match motion {
            _ if done == 1.0 => progress.started = None,
            // Redraws less often, to leave the processor to the computer player's search.
            Motion::Ponder | Motion::Drain(_) => wake.after(Duration::from_millis(60)),
            _ => wake.now(),
        }
    }
}
