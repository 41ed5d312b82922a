//! Shows a board in a node of Bevy's UI. The board gets its own camera, which draws to an image
//! that the node shows.

use bevy::{
    camera::{ImageRenderTarget, RenderTarget, visibility::RenderLayers},
    math::Affine2,
    prelude::*,
    render::{
        RenderPlugin,
        render_resource::{Extent3d, TextureFormat},
        sync_world::SyncWorldPlugin,
    },
    ui::UiSystems,
};

use super::{
    BoardArea, BoardCamera, BoardSystems, Wake,
    camera::{Opening, Portal},
    geometry::MAX_PIXELS,
};

/// The first render layer for boards in nodes. Each such board takes one layer.
const FIRST_LAYER: usize = 40;

pub(super) fn plugin(app: &mut App) {
    // With rendering switched off, Bevy omits this plugin, and then panics when a camera is
    // despawned.
    if app.is_plugin_added::<RenderPlugin>() && !app.is_plugin_added::<SyncWorldPlugin>() {
        app.add_plugins(SyncWorldPlugin);
    }
    let systems = (
        (close_views, open_views, follow_nodes)
            .chain()
            .before(BoardSystems::Clock)
            .run_if(resource_exists::<Assets<Image>>),
        share_layers.after(BoardSystems::Draw),
    );
    app.register_type::<BoardNode>()
        .add_systems(
            Update,
            systems.run_if(
                any_with_component::<BoardNode>
                    .or_else(any_with_component::<View>)
                    .or_else(any_with_component::<ShowsView>),
            ),
        )
        .add_systems(PostUpdate, wake_for_layout.after(UiSystems::PostLayout));
}

/// Put this on a board to show the board in a node of Bevy's UI instead of in the world.
///
/// The board fills the node's content box, and is covered, clipped, scrolled and hidden with the
/// node. If the node is despawned, the game continues unseen and takes no input. Lian sets the
/// node's `ImageNode` and `Pickable`, and the board's [`BoardArea`], [`BoardCamera`] and
/// `RenderLayers`, using layers from 40 up. The camera is a child of the board.
///
/// ```
/// # use lian_boards as lian;
/// # use bevy::prelude::*;
/// # use lian::prelude::*;
/// # #[cfg(feature = "tiles")]
/// fn spawn_board(mut commands: Commands) {
///     let node = Node { width: percent(60), height: percent(100), ..default() };
///     let node = commands.spawn((node, BackgroundColor(Color::BLACK))).id();
///     commands.spawn((TileBoard::default(), BoardNode(node)));
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug)]
pub struct BoardNode(#[entities] pub Entity);

/// Marks a camera that draws its parent board for a node.
#[derive(Component)]
struct View {
    board: Entity,
    node: Entity,
    image: Handle<Image>,
    layer: usize,
}

/// The camera whose image this node shows.
#[derive(Component)]
struct ShowsView(Entity);

fn close_views(
    views: Query<(Entity, &View)>,
    boards: Query<&BoardNode>,
    nodes: Query<(Entity, &ShowsView)>,
    (children, layers): (Query<&Children>, Query<(Entity, &RenderLayers)>),
    mut commands: Commands,
) {
    let is_wanted = |view: &View| boards.get(view.board) == Ok(&BoardNode(view.node));
    for (node, shows) in &nodes {
        if !views.get(shows.0).is_ok_and(|(_, view)| is_wanted(view)) {
            commands.entity(node).try_remove::<(ShowsView, ImageNode)>();
        }
    }
    for (camera, view) in views.iter().filter(|(_, view)| !is_wanted(view)) {
        let family = children.iter_descendants(view.board).chain([view.board]);
        let own = RenderLayers::none().with(view.layer);
        for (entity, _) in layers
            .iter_many(family)
            .filter(|(_, theirs)| **theirs == own)
        {
            commands.entity(entity).try_remove::<RenderLayers>();
        }
        commands
            .entity(view.board)
            .try_remove::<(BoardCamera, Portal)>();
        commands.entity(camera).try_despawn();
    }
}

fn open_views(
    boards: Query<(Entity, &BoardNode), Without<Portal>>,
    views: Query<&View>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    let free = (FIRST_LAYER..).filter(|&layer| views.iter().all(|view| view.layer != layer));
    for ((board, &BoardNode(node)), layer) in boards.iter().zip(free) {
        let mut image = Image::new_target_texture(1, 1, TextureFormat::Rgba8UnormSrgb, None);
        (image.data, image.copy_on_resize) = (None, false);
        let (image, layers) = (images.add(image), RenderLayers::none().with(layer));
        let settings = Camera {
            // Renders before the camera that draws the UI.
            order: -(layer as isize),
            is_active: false,
            clear_color: Color::NONE.into(),
            ..default()
        };
        let target = RenderTarget::from(image.clone());
        let shown = ImageNode {
            visual_box: VisualBox::ContentBox,
            ..ImageNode::new(image.clone()).with_mode(NodeImageMode::Stretch)
        };
        let view = View {
            board,
            node,
            image,
            layer,
        };
        let name = Name::new("Board camera");
        let camera = commands
            .spawn((
                Camera2d,
                settings,
                Msaa::Off,
                target,
                layers.clone(),
                view,
                name,
                ChildOf(board),
            ))
            .id();
        commands
            .entity(board)
            .try_insert((layers, BoardCamera(camera), Portal(None)));
        if let Ok(mut node) = commands.get_entity(node) {
            node.try_insert((shown, ShowsView(camera), Pickable::default()));
        }
    }
}

type Layout<'a> = (
    &'a ComputedNode,
    &'a UiGlobalTransform,
    &'a ComputedUiTargetCamera,
    Option<&'a CalculatedClip>,
);

/// Fits each board and its image to the node, using the last frame's layout.
fn follow_nodes(
    mut views: Query<(
        &View,
        &mut Camera,
        &mut RenderTarget,
        &mut Projection,
        &mut Transform,
    )>,
    mut boards: Query<(&mut BoardArea, &mut Portal)>,
    nodes: Query<(Layout, &InheritedVisibility)>,
    mut images: ResMut<Assets<Image>>,
) {
    for (view, mut camera, mut target, mut projection, mut transform) in &mut views {
        let Ok((mut area, mut portal)) = boards.get_mut(view.board) else {
            continue;
        };
        let shown = nodes
            .get(view.node)
            .ok()
            .filter(|((node, ..), visibility)| {
                visibility.get() && node.content_box().size().min_element() >= 1.0
            });
        camera
            .reborrow()
            .map_unchanged(|camera| &mut camera.is_active)
            .set_if_neq(shown.is_some());
        let Some(((node, place, ui_camera, clip), _)) = shown else {
            portal.0 = None;
            continue;
        };
        let room = node.content_box();
        let shrinking = (MAX_PIXELS / room.size().max_element()).min(1.0);
        let pixels = (room.size() * shrinking).round().max(Vec2::ONE);
        let scale_factor = shrinking / node.inverse_scale_factor;
        let is_resized = images
            .get(&view.image)
            .is_some_and(|image| image.size_f32() != pixels);
        let is_rescaled =
            !matches!(&*target, RenderTarget::Image(old) if old.scale_factor == scale_factor);
        if (is_resized || is_rescaled)
            && let Some(mut image) = images.get_mut(&view.image)
        {
            image.resize(Extent3d {
                width: pixels.x as u32,
                height: pixels.y as u32,
                ..default()
            });
            *target = RenderTarget::Image(ImageRenderTarget {
                handle: view.image.clone(),
                scale_factor,
            });
            // Otherwise Bevy would notice the new size a frame late.
            projection.set_changed();
        }
        // The board is sharpest with its centre on a pixel corner.
        let offset = pixels % 2.0 / 2.0 / scale_factor;
        transform.set_if_neq(Transform::from_translation(offset.extend(0.0)));
        area.set_if_neq(BoardArea(pixels / scale_factor));
        let to_board = Affine2::from_translation(offset)
            * Affine2::from_scale(Vec2::new(1.0, -1.0) * node.inverse_scale_factor)
            * Affine2::from_translation(-room.center());
        portal.0 = ui_camera
            .get()
            .zip(place.try_inverse())
            .map(|(camera, to_node)| Opening {
                node: view.node,
                camera,
                to_board: to_board * to_node,
                clip: clip.map(|clip| clip.clip),
            });
    }
}

/// Puts sprites that the host adds to the board or its pieces on the board's layer, so that the
/// node shows them too.
fn share_layers(
    views: Query<(&View, &RenderLayers)>,
    children: Query<&Children>,
    unlayered: Query<Entity, (With<Visibility>, Without<RenderLayers>)>,
    mut commands: Commands,
) {
    for (view, layers) in &views {
        for child in unlayered.iter_many(children.iter_descendants(view.board)) {
            commands.entity(child).try_insert(layers.clone());
        }
    }
}

/// Asks for more frames after a layout change: the camera gets its new size in one frame, and the
/// board is fitted to that size in the next.
fn wake_for_layout(
    nodes: Query<
        (),
        (
            With<ShowsView>,
            Or<(
                Changed<ComputedNode>,
                Changed<UiGlobalTransform>,
                Changed<InheritedVisibility>,
            )>,
        ),
    >,
    cameras: Query<(), (With<View>, Changed<RenderTarget>)>,
    mut wake: ResMut<Wake>,
) {
    if !nodes.is_empty() || !cameras.is_empty() {
        wake.now();
    }
}
