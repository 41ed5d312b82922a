//! A lock-picking minigame inside a game that has its own camera, states and UI:
//! `cargo run --example minigame`.

use bevy::{
    camera::visibility::RenderLayers, input::common_conditions::input_just_pressed, prelude::*,
};
use lian::{
    prelude::*,
    tiles::rules::{Game, Level, Status},
};

const LOCK: &str = r#"(name: "Lock", layout: ["****", "****", "****"], kinds: 3, seconds: 30)"#;
/// The world's camera does not see this layer, so the board stays still when that camera moves.
const BOARD_LAYER: RenderLayers = RenderLayers::layer(1);

#[derive(States, Clone, Debug, Default, PartialEq, Eq, Hash)]
enum Scene {
    #[default]
    Vault,
    Picking,
}

#[derive(Component)]
struct WorldCamera;

#[derive(Resource, Default)]
struct Coins(u32);

fn main() -> AppExit {
    let enter = |scene: Scene| {
        move |mut next: ResMut<NextState<Scene>>| next.as_mut().set_if_neq(scene.clone())
    };
    App::new()
        .add_plugins((DefaultPlugins, TilesPlugin::default()))
        .init_state::<Scene>()
        .init_resource::<Coins>()
        .add_systems(Startup, spawn_vault)
        .add_systems(OnEnter(Scene::Picking), spawn_lock)
        .add_systems(
            Update,
            enter(Scene::Picking).run_if(input_just_pressed(KeyCode::KeyE)),
        )
        .add_systems(
            Update,
            enter(Scene::Vault).run_if(input_just_pressed(KeyCode::Escape)),
        )
        .add_systems(
            Update,
            (
                sway_camera,
                collect_reward.after(BoardSystems::Referee),
                show_coins,
            ),
        )
        .run()
}

fn spawn_vault(mut commands: Commands) {
    commands.spawn((Camera2d, WorldCamera));
    commands.spawn(Sprite::from_color(
        Color::srgb(0.45, 0.3, 0.15),
        Vec2::new(900.0, 420.0),
    ));
    commands.spawn((
        Text::default(),
        Node {
            margin: px(16).all(),
            ..default()
        },
    ));
}

fn spawn_lock(mut commands: Commands, coins: Res<Coins>) -> Result {
    let board = TileBoard::new(Game::new(
        &Level::from_ron(LOCK.as_bytes())?,
        coins.0.into(),
    )?);
    let overlay = Camera {
        order: 1,
        clear_color: ClearColorConfig::None,
        ..default()
    };
    commands.spawn((
        Camera2d,
        overlay,
        BOARD_LAYER,
        DespawnOnExit(Scene::Picking),
    ));
    commands.spawn((board, BOARD_LAYER, DespawnOnExit(Scene::Picking)));
    Ok(())
}

fn sway_camera(mut camera: Single<&mut Transform, With<WorldCamera>>, time: Res<Time>) {
    camera.translation.x = 40.0 * time.elapsed_secs().sin();
}

fn collect_reward(
    mut reports: MessageReader<TileReport>,
    mut coins: ResMut<Coins>,
    mut next: ResMut<NextState<Scene>>,
) {
    for report in reports.read() {
        if let TileEvent::Ended(status) = report.event {
            coins.0 += if status == Status::Cleared { 100 } else { 0 };
            next.set(Scene::Vault);
        }
    }
}

fn show_coins(coins: Res<Coins>, mut text: Single<&mut Text>) {
    text.set_if_neq(Text(format!(
        "{} coins. E picks a lock, and Esc gives up.",
        coins.0
    )));
}
