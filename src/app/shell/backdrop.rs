//! The paper behind everything, with hills in a pale ink wash.

use bevy::{prelude::*, window::PrimaryWindow};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use crate::{
    app::platform::jobs::{Job, Jobs},
    board::BoardSystems,
    callback::Callback,
    content::{Hue, Theme},
    svg::Svg,
};

const SIZE: Vec2 = Vec2::new(1400.0, 900.0);

pub(crate) fn plugin(app: &mut App) {
    app.world_mut().spawn((Backdrop, Sprite::default()));
    app.add_systems(
        Update,
        (
            paint_backdrop
                .after(BoardSystems::Clock)
                .run_if(resource_changed::<Theme>),
            cover_window,
        ),
    );
}

#[derive(Component)]
struct Backdrop;

/// The wash is soft, so it is drawn once and stretched. A thread does that, while the first frames are being prepared.
fn paint_backdrop(
    theme: Res<Theme>,
    jobs: Jobs,
    mut job: Local<Option<Job>>,
    mut commands: Commands,
) {
    commands.insert_resource(ClearColor(theme.get(Hue::Paper).into()));
    let theme = theme.clone();
    *job = Some(jobs.run(
        move || painting(&theme).rasterise(1.0),
        Callback::new(show_backdrop),
    ));
}

fn show_backdrop(
    In(image): In<Image>,
    mut images: ResMut<Assets<Image>>,
    mut backdrop: Single<&mut Sprite, With<Backdrop>>,
) {
    backdrop.image = images.add(image);
}

fn cover_window(
    window: Single<&Window, With<PrimaryWindow>>,
    mut backdrop: Single<&mut Transform, With<Backdrop>>,
) {
    let scale = (window.size() / SIZE).max_element();
    let standing_on_the_bottom_edge = (SIZE.y * scale - window.height()) / 2.0;
    backdrop.set_if_neq(
        Transform::from_xyz(0.0, standing_on_the_bottom_edge, -10.0)
            .with_scale(Vec3::new(scale, scale, 1.0)),
    );
}

fn painting(theme: &Theme) -> Svg {
    let mut rng = ChaCha8Rng::seed_from_u64(11);
    let ranges: String = [
        (250.0, 330.0, 0.13),
        (350.0, 250.0, 0.19),
        (455.0, 170.0, 0.28),
    ]
    .map(|(foot, height, opacity)| {
        format!(
            r#"<path d="{}" fill="url(#wash)" opacity="{opacity}"/>"#,
            hills(foot, height, &mut rng)
        )
    })
    .concat();
    let [sky, paper, hills, sun] = theme.hex([Hue::Card, Hue::Paper, Hue::Hills, Hue::Vermilion]);
    let body = format!(
        r#"<linearGradient id="sky" x2="0" y2="1"><stop stop-color="{sky}"/><stop offset="1" stop-color="{paper}"/></linearGradient>
        <linearGradient id="wash" x2="0" y2="1"><stop stop-color="{hills}"/><stop offset="1" stop-color="{hills}" stop-opacity="0"/></linearGradient>
        <rect x="-700" y="-450" width="1400" height="900" fill="url(#sky)"/>
        <circle cx="520" cy="-270" r="58" fill="{sun}" opacity=".13"/>{ranges}"#
    );
    Svg::new(SIZE.x, SIZE.y, body)
}

/// The outline of a range of rounded peaks, which are tallest towards the sides, where the screens leave them visible.
fn hills(foot: f32, height: f32, rng: &mut ChaCha8Rng) -> String {
    let mut peak = |index: i8| {
        let centre = f32::from(index) * 125.0 + rng.random_range(-45.0..45.0);
        (
            centre,
            height * rng.random_range(0.45..1.0) * (0.45 + centre.abs() / 1100.0),
            rng.random_range(55.0..105.0),
        )
    };
    let peaks: Vec<(f32, f32, f32)> = (-6..=6).map(&mut peak).collect();
    let ridge = (-140..=140_i16).map(|step| {
        let x = f32::from(step) * 5.0;
        let rise = peaks
            .iter()
            .map(|(centre, top, width)| top / (1.0 + ((x - centre) / width).powi(2)))
            .fold(0.0, f32::max);
        format!(
            "L{x} {:.1}",
            foot - rise + 2.5 * (x * 0.09).sin() + 1.5 * (x * 0.23).sin()
        )
    });
    format!(
        "M-700 {0}{1}L700 {0}z",
        foot + 40.0,
        ridge.collect::<String>()
    )
}
