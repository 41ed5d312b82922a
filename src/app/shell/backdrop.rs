//! The theme's picture behind everything.

use std::time::Duration;

use bevy::{prelude::*, window::PrimaryWindow};
use lian_content::{Hue, Part, Theme, graphic::Graphic};
use lian_runtime::{Wake, image_of};
use lian_ui::callback::Callback;

use crate::{
    app::platform::jobs::{Job, Jobs},
    board::BoardSystems,
};

/// The backdrop is stretched until a side of the window has grown or shrunk by this factor, and is
/// then drawn again.
const MOST_STRETCH: f32 = 1.15;
/// Drawing also waits this long for a resize to end. Drawing during a resize would raise the game's
/// peak memory use.
const RESIZE_DELAY: Duration = Duration::from_millis(400);

pub(crate) fn plugin(app: &mut App) {
    app.world_mut()
        .spawn((Backdrop::default(), Sprite::default()));
    app.add_systems(
        Update,
        (paint_backdrop.after(BoardSystems::Clock), cover_window),
    );
}

#[derive(Component, Default)]
struct Backdrop {
    /// The size of the image that is shown.
    shown: Vec2,
    /// The size that was last requested, and the job that draws the image at that size.
    drawing: Option<(Vec2, Job)>,
    /// The window's size, and the time at which the window got that size.
    window: (Vec2, Duration),
}

fn paint_backdrop(
    theme: Res<Theme>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut backdrop: Single<&mut Backdrop>,
    (time, mut wake): (Res<Time<Real>>, ResMut<Wake>),
    jobs: Jobs,
    mut commands: Commands,
) {
    let whole = window.physical_size().as_vec2().max(Vec2::ONE);
    let shrinking = (Part::Backdrop.pixels() as f32 / whole.element_product()).sqrt();
    let size = (whole * shrinking.min(1.0) / 2.0).ceil() * 2.0;
    let is_close_enough = |(drawn, _): &(Vec2, Job)| {
        let stretch = (size / drawn).max(drawn / size);
        // With other proportions, the campaign's levels would not stand on the picture's road.
        let has_same_shape = (size.x / drawn.x - size.y / drawn.y).abs() < 0.01;
        stretch.max_element() < MOST_STRETCH && has_same_shape
    };
    if backdrop.window.0 != whole {
        backdrop.window = (whole, time.elapsed());
    }
    let waiting = (backdrop.window.1 + RESIZE_DELAY).checked_sub(time.elapsed());
    match (
        backdrop.drawing.as_ref().filter(|_| !theme.is_changed()),
        waiting,
    ) {
        (Some(drawing), _) if is_close_enough(drawing) => return,
        (Some(_), Some(left)) => return wake.after(left),
        _ => {}
    }
    commands.insert_resource(ClearColor(theme.get(Hue::Paper).into()));
    let picture = Graphic::from(theme.picture(Part::Backdrop, size).covering(0.0));
    let job = jobs.run(
        move || image_of(&picture, 1.0),
        Callback::new(show_backdrop),
    );
    backdrop.drawing = Some((size, job));
}

fn show_backdrop(
    In(image): In<Image>,
    mut images: ResMut<Assets<Image>>,
    backdrop: Single<(&mut Backdrop, &mut Sprite)>,
) {
    let (mut backdrop, mut sprite) = backdrop.into_inner();
    backdrop.shown = image.size_f32();
    sprite.image = images.add(image);
}

fn cover_window(
    window: Single<&Window, With<PrimaryWindow>>,
    backdrop: Single<(&Backdrop, &mut Transform)>,
) {
    let (backdrop, mut transform) = backdrop.into_inner();
    let scale = match backdrop.shown {
        Vec2::ZERO => 0.0,
        shown => (window.size() / shown).max_element(),
    };
    transform
        .set_if_neq(Transform::from_xyz(0.0, 0.0, -10.0).with_scale(Vec3::new(scale, scale, 1.0)));
}
