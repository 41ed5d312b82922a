//! A Gomoku board that your app draws in 3D: `cargo run --example stones_3d --features pbr`.

use std::f32::consts::FRAC_PI_2;

use bevy::{core_pipeline::tonemapping::Tonemapping, prelude::*};
use lian::{
    gomoku::{StoneColor, rules},
    prelude::*,
};

const SIDE: f32 = 8.0;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, GomokuPlugin::default()))
        .add_systems(Startup, spawn_table)
        .add_systems(Update, (rule_lines, mark_cursor).after(BoardSystems::Draw))
        .add_observer(dress_stone)
        .run()
}

#[derive(Component)]
struct Marker;

/// A mesh in one colour, at a place on the board.
fn solid(assets: &AssetServer, mesh: impl Into<Mesh>, color: Color, at: Vec3) -> impl Bundle {
    let material = MeshMaterial3d(assets.add(StandardMaterial::from(color)));
    let mesh = Mesh3d(assets.add(mesh.into()));
    (mesh, material, Transform::from_translation(at))
}

fn spawn_table(assets: Res<AssetServer>, mut commands: Commands) {
    let facing_board = |x, y, z| Transform::from_xyz(x, y, z).looking_at(Vec3::ZERO, Vec3::Y);
    let camera = (Camera3d::default(), Tonemapping::None);
    let camera = commands.spawn((camera, facing_board(0.0, 8.0, 8.0))).id();
    let light = DirectionalLight {
        illuminance: 3000.0,
        ..default()
    };
    commands.spawn((light, facing_board(-3.0, 4.0, 2.0)));
    let (slab, wood) = (Cuboid::new(SIDE, SIDE, 0.4), Color::srgb(0.7, 0.5, 0.25));
    commands.spawn((
        GomokuBoard::default(),
        BoardCamera(camera),
        BoardArea(Vec2::splat(SIDE)),
        // The board is in its own XY plane, so this rotation lays it flat.
        Transform::from_rotation(Quat::from_rotation_x(-FRAC_PI_2)),
        children![
            solid(&assets, slab, wood, Vec3::NEG_Z * 0.2),
            (
                solid(
                    &assets,
                    Sphere::new(0.08),
                    Color::srgb(0.9, 0.1, 0.1),
                    Vec3::ZERO
                ),
                Marker
            ),
        ],
    ));
}

fn rule_lines(
    board: Single<(Entity, &BoardGeometry), Added<GomokuBoard>>,
    assets: Res<AssetServer>,
    mut commands: Commands,
) {
    let (board, geometry) = *board;
    let last = geometry.cells().x - 1;
    for index in 0..=last {
        let (across, down) = (IVec2::new(0, index), IVec2::new(index, 0));
        for (from, way) in [(across, IVec2::X), (down, IVec2::Y)] {
            let [a, b] = [from, from + way * last].map(|cell| geometry.position(cell));
            let line = Cuboid::from_size(((a - b).abs() + 0.02).extend(0.01));
            let line = solid(&assets, line, Color::BLACK, a.midpoint(b).extend(0.0));
            commands.spawn((line, ChildOf(board)));
        }
    }
}

/// Gives each new stone a mesh. Lian positions the stone's entity, and despawns the entity when the
/// stone is removed.
fn dress_stone(
    added: On<Add, StoneColor>,
    stones: Query<&StoneColor>,
    geometry: Single<&BoardGeometry>,
    assets: Res<AssetServer>,
    mut commands: Commands,
) -> Result {
    let color = match **stones.get(added.entity)? {
        rules::Color::Black => Color::srgb(0.05, 0.05, 0.06),
        rules::Color::White => Color::WHITE,
    };
    let radius = geometry.cell_size().x * 0.47;
    let lens = Mesh::from(Sphere::new(radius)).scaled_by(Vec3::new(1.0, 1.0, 0.5));
    let lens = solid(&assets, lens, color, Vec3::Z * radius / 2.0);
    commands.entity(added.entity).with_child(lens);
    Ok(())
}

fn mark_cursor(
    board: Single<(&BoardCursor, &BoardGeometry)>,
    marker: Single<(&mut Transform, &mut Visibility), With<Marker>>,
) {
    let ((cursor, geometry), (mut place, mut visibility)) = (*board, marker.into_inner());
    *visibility = Visibility::Hidden;
    if let Some(point) = cursor.cell::<rules::Point>(geometry) {
        place.translation = geometry.position(point).extend(0.0);
        *visibility = Visibility::Inherited;
    }
}
