//! The cameras that a board is seen through.

use bevy::{
    camera::{RenderTarget, visibility::RenderLayers},
    ecs::system::SystemParam,
    math::Affine2,
    picking::pointer::Location,
    prelude::*,
    window::PrimaryWindow,
};

/// The camera that shows a board and turns pointer positions into cells. Without this component,
/// the board uses any 2D camera that sees its render layers.
///
/// With a 3D camera Lian draws nothing. The board lies in its local XY plane and faces +Z, with its
/// pieces at z = 0.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug)]
pub struct BoardCamera(#[entities] pub Entity);

/// Where a board that is shown in a UI node is on the screen. `None` while the node is not visible.
#[derive(Component)]
pub(super) struct Portal(pub(super) Option<Opening>);

/// The area of a board's UI node. Positions are in physical pixels, in the viewport of the UI's
/// `camera`.
pub(super) struct Opening {
    pub(super) node: Entity,
    pub(super) camera: Entity,
    pub(super) to_board: Affine2,
    pub(super) clip: Option<Rect>,
}

#[derive(SystemParam)]
pub(super) struct Cameras<'w, 's> {
    all: Query<
        'w,
        's,
        (
            Entity,
            &'static Camera,
            Option<&'static RenderLayers>,
            Has<Camera2d>,
        ),
    >,
    placements: Query<'w, 's, (&'static GlobalTransform, &'static RenderTarget)>,
    choices: Query<'w, 's, (Option<&'static BoardCamera>, Option<&'static RenderLayers>)>,
    primary_window: Query<'w, 's, Entity, With<PrimaryWindow>>,
}

impl Cameras<'_, '_> {
    fn showing(&self, board: Entity) -> impl Iterator<Item = (Entity, &Camera)> {
        let (chosen, layers) = self.choices.get(board).unwrap_or_default();
        self.all
            .iter()
            .filter(move |&(entity, camera, theirs, is_2d)| {
                let shares_a_layer = theirs
                    .unwrap_or_default()
                    .intersects(layers.unwrap_or_default());
                camera.is_active
                    && chosen.map_or(is_2d && shares_a_layer, |chosen| chosen.0 == entity)
            })
            .map(|(entity, camera, ..)| (entity, camera))
    }

    pub(super) fn is_in_3d(&self, board: Entity) -> bool {
        let (chosen, _) = self.choices.get(board).unwrap_or_default();
        chosen.is_some_and(|chosen| matches!(self.all.get(chosen.0), Ok((.., false))))
    }

    /// The number of pixels in a world unit, for a board in 2D.
    pub(super) fn density(&self, board: Entity) -> Option<f32> {
        self.showing(board).find_map(|(_, camera)| {
            let width = camera.physical_viewport_size()?.x as f32;
            let exact = width * camera.clip_from_view().x_axis.x / 2.0;
            // Rounding errors vary with the window's width, and each change would redraw
            // everything.
            let rounded = (exact * 4096.0).round() / 4096.0;
            (rounded.is_normal() && rounded > 0.0).then_some(rounded)
        })
    }

    /// The position of `pointer` in the local space of a board that is shown in a UI node.
    pub(super) fn place_through(&self, pointer: &Location, opening: &Opening) -> Option<Vec2> {
        let (_, camera, ..) = self.all.get(opening.camera).ok()?;
        let (_, target) = self.placements.get(opening.camera).ok()?;
        let corner = camera.physical_viewport_rect()?.min.as_vec2();
        let place = pointer.position * camera.target_scaling_factor()? - corner;
        let is_inside = pointer.is_in_viewport(camera, target, &self.primary_window)
            && opening.clip.is_none_or(|clip| clip.contains(place));
        is_inside.then(|| opening.to_board.transform_point2(place))
    }

    /// The world positions where `pointer` meets the plane of `board`: one for each camera whose
    /// viewport contains the pointer.
    pub(super) fn places_under(
        &self,
        pointer: &Location,
        board: Entity,
        placement: &GlobalTransform,
    ) -> impl Iterator<Item = Vec3> {
        self.showing(board).filter_map(move |(entity, camera)| {
            let (viewpoint, target) = self.placements.get(entity).ok()?;
            if !pointer.is_in_viewport(camera, target, &self.primary_window) {
                return None;
            }
            let ray = camera.viewport_to_world(viewpoint, pointer.position).ok()?;
            let normal = Dir3::new(placement.affine().matrix3.z_axis.into()).unwrap_or(Dir3::Z);
            let distance =
                ray.intersect_plane(placement.translation(), InfinitePlane3d { normal })?;
            Some(ray.get_point(distance))
        })
    }
}
