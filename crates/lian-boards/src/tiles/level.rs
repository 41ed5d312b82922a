//! Boards whose level and tile set are assets.

use bevy::{
    asset::{AssetLoadError, AssetLoadFailedEvent, LoadState},
    prelude::*,
};
use lian_content::{LevelAsset, LookError};
use lian_runtime::Wake;
use lian_tiles::{Game, Level};

use super::{
    TileAction, TileBoard, TileEvent, TileReport, TileRequest, TileSet, TilesPlugin, WithTiles,
};
use crate::board::{BoardSystems, requirement::needs};

pub(super) fn plugin(app: &mut App) {
    let systems = (
        follow_tile_sets.run_if(any_with_component::<TileSetHandle>),
        (report_failures, deal_levels).run_if(any_with_component::<TileLevel>),
    );
    app.add_systems(
        Update,
        systems
            .in_set(BoardSystems::Clock)
            .before(WithTiles)
            .run_if(resource_exists::<Assets<LevelAsset>>),
    );
}

/// Spawn this in place of a [`TileBoard`]. The entity becomes a board when the level has loaded,
/// and reports [`Loaded`](TileEvent::Loaded) or [`LoadFailed`](TileEvent::LoadFailed).
///
/// The board is dealt again when the level is reloaded, and when this component is replaced.
///
/// ```
/// # use lian_boards as lian;
/// # use bevy::prelude::*;
/// # use lian::prelude::*;
/// fn spawn_lock(assets: Res<AssetServer>, mut commands: Commands) {
///     commands.spawn(TileLevel::new(assets.load("lock.level.ron")).with_seed(7));
/// }
/// ```
#[derive(Component, Clone, Debug, Reflect)]
#[component(on_add = needs::<TilesPlugin>)]
#[reflect(Component, Clone, Debug)]
#[require(Dealt, Transform, Visibility, Name = super::name())]
pub struct TileLevel {
    level: Handle<LevelAsset>,
    seed: u64,
}

impl TileLevel {
    /// A random deal of `level`.
    pub fn new(level: Handle<LevelAsset>) -> Self {
        Self {
            level,
            seed: rand::random(),
        }
    }

    /// Sets the seed. A seed gives the same deal on every computer.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The handle of the level asset.
    pub fn handle(&self) -> &Handle<LevelAsset> {
        &self.level
    }
}

/// Takes a board's [`TileSet`] from an asset, once the asset has loaded and whenever it is
/// reloaded.
///
/// A [`TileLevel`] waits for the tile set to load. A [`TileBoard`] shows the default faces until
/// then.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component, Clone, Debug)]
#[require(TileSet)]
pub struct TileSetHandle(pub Handle<TileSet>);

/// The version of the level that the board was last dealt from.
#[derive(Component, Default)]
struct Dealt(Option<LevelAsset>);

fn follow_tile_sets(mut boards: Query<(&TileSetHandle, &mut TileSet)>, sets: Res<Assets<TileSet>>) {
    for (handle, mut shown) in &mut boards {
        if let Some(loaded) = sets.get(&handle.0).filter(|&loaded| *loaded != *shown) {
            *shown = loaded.clone();
        }
    }
}

fn report_failures(
    boards: Query<(Entity, Ref<TileLevel>)>,
    mut failures: MessageReader<AssetLoadFailedEvent<LevelAsset>>,
    server: Res<AssetServer>,
    mut reports: MessageWriter<TileReport>,
) {
    let failures: Vec<_> = failures.read().collect();
    for (board, level) in &boards {
        let id = level.level.id();
        let failure = failures.iter().rfind(|failure| failure.id == id);
        let cause = match (failure, level.is_changed().then(|| server.load_state(id))) {
            (Some(failure), _) => cause(&failure.error),
            (None, Some(LoadState::Failed(earlier))) => cause(&earlier),
            _ => continue,
        };
        reports.write(TileReport::new(board, TileEvent::LoadFailed(cause)));
    }
}

/// The parser's own error message, without the loader's name and the backtrace that Bevy would add.
fn cause(error: &AssetLoadError) -> String {
    let own = match error {
        AssetLoadError::AssetLoaderError(failure) => failure.error().downcast_ref(),
        _ => None,
    };
    own.map_or_else(|| error.to_string(), LookError::to_string)
}

fn deal_levels(
    mut boards: Query<(
        Entity,
        Ref<TileLevel>,
        &mut Dealt,
        Option<&TileSetHandle>,
        Has<TileBoard>,
    )>,
    (levels, server): (Res<Assets<LevelAsset>>, Res<AssetServer>),
    mut requests: MessageWriter<TileRequest>,
    mut reports: MessageWriter<TileReport>,
    mut wake: ResMut<Wake>,
    mut commands: Commands,
) {
    for (board, wanted, mut dealt, faces, is_board) in &mut boards {
        if wanted.is_changed() {
            dealt.0 = None;
        }
        let ids = [
            Some(wanted.level.id().untyped()),
            faces.map(|faces| faces.0.id().untyped()),
        ];
        if ids
            .into_iter()
            .flatten()
            .any(|id| server.load_state(id).is_loading())
        {
            wake.now();
            continue;
        }
        let Some(level) = levels.get(&wanted.level) else {
            continue;
        };
        if dealt
            .0
            .as_ref()
            .is_some_and(|old| std::ptr::eq::<Level>(&**old, &**level))
        {
            continue;
        }
        dealt.0 = Some(level.clone());
        match Game::new(level, wanted.seed) {
            Ok(game) if is_board => {
                requests.write(TileRequest::new(board, TileAction::Load(Box::new(game))));
            }
            Ok(game) => {
                commands.entity(board).try_insert(TileBoard::new(game));
                reports.write(TileReport::new(board, TileEvent::Loaded));
            }
            Err(cause) => {
                let file = wanted.level.path().map(|path| format!("{path}: "));
                let cause = format!("{}{cause}", file.unwrap_or_default());
                reports.write(TileReport::new(board, TileEvent::LoadFailed(cause)));
            }
        }
    }
}
