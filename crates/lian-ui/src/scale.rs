//! Scales the interface with the window.

use bevy::{prelude::*, window::PrimaryWindow};

use super::AllViews;

/// The smallest area that screens are designed for, in layout units. A larger window scales the
/// screens up.
pub const CANVAS: Vec2 = Vec2::new(900.0, 680.0);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<UiScale>()
        .init_resource::<LargestScale>()
        .insert_resource(Density(1.0))
        .insert_resource(Canvas(CANVAS))
        .add_systems(Update, scale_to_window);
}

/// An optional limit on how far the interface is scaled up with the window.
#[derive(Resource, Default, PartialEq)]
pub struct LargestScale(pub Option<f32>);

/// The size of the window in layout units.
#[derive(Resource, Clone, Copy, PartialEq, Deref)]
pub struct Canvas(Vec2);

impl Canvas {
    /// Whether the window is so tall that a board is larger with its controls below it than beside
    /// it.
    pub fn is_upright(self) -> bool {
        self.y > 1.12 * self.x
    }
}

/// The number of physical pixels in one layout unit.
#[derive(Resource, PartialEq)]
pub(super) struct Density(pub(super) f32);

fn scale_to_window(
    window: Single<&Window, With<PrimaryWindow>>,
    largest: Res<LargestScale>,
    mut scale: ResMut<UiScale>,
    mut density: ResMut<Density>,
    mut canvas: ResMut<Canvas>,
    mut views: ResMut<AllViews>,
) {
    let fitting = fitting_scale(window.physical_size(), window.scale_factor());
    let fitting = fitting.min(largest.0.unwrap_or(f32::MAX));
    if scale.0 != fitting {
        scale.0 = fitting;
    }
    canvas.set_if_neq(Canvas(window.size() / fitting));
    if density.set_if_neq(Density(fitting * window.scale_factor())) {
        views.set_changed();
    }
}

/// The scale at which [`CANVAS`] fits the window. Changes in steps of an eighth of a pixel per
/// layout unit, because every font size needs its own glyph atlas.
fn fitting_scale(pixels: UVec2, scale_factor: f32) -> f32 {
    let density = ((pixels.as_vec2() / CANVAS).min_element() * 8.0).floor() / 8.0;
    (density.max(0.625) / scale_factor).min(2.5)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_canvas_fits_a_small_window_at_any_scale_factor() {
        for scale_factor in [1.0, 1.25, 2.0] {
            assert_eq!(
                fitting_scale(UVec2::new(800, 600), scale_factor) * scale_factor,
                0.875
            );
        }
    }
}
