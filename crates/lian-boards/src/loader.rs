//! Lets Bevy's asset server load levels, tile sets and themes, with the same parsers that mods use.

use std::{collections::BTreeMap, marker::PhantomData};

use bevy::{
    asset::{AssetLoader, AssetPath, AsyncReadExt, LoadContext, io},
    prelude::*,
    reflect::GetTypeRegistration,
};
use lian_content::{Format, LookError, Reader, Source, TEXT_LIMIT};

/// Registers the asset type `F` and its loader. Does nothing if there is no asset server, or if `F`
/// is already registered.
pub(crate) fn register<F: Format + Asset + FromReflect + GetTypeRegistration>(app: &mut App) {
    let world = app.world();
    if world.contains_resource::<AssetServer>() && !world.contains_resource::<Assets<F>>() {
        app.init_asset::<F>()
            .register_asset_reflect::<F>()
            .register_asset_loader(Loader::<F>(PhantomData));
    }
}

#[derive(TypePath)]
struct Loader<F>(PhantomData<F>);

impl<F: Format + Asset> AssetLoader for Loader<F> {
    type Asset = F;
    type Settings = ();
    type Error = LookError;

    async fn load(
        &self,
        reader: &mut dyn io::Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<F, LookError> {
        let (own, mut bytes) = (context.path().clone(), Vec::new());
        let read = reader
            .take(TEXT_LIMIT as u64 + 1)
            .read_to_end(&mut bytes)
            .await;
        let read = read.map(|_| bytes).map_err(|error| error.to_string());
        let mut files = BTreeMap::from([(own.path().to_owned(), read)]);
        // Reading the files that this file refers to through `context` makes Bevy reload this file
        // when any of them changes.
        let neighbours = F::neighbours(&Source::held(own.path(), files.clone()));
        for neighbour in neighbours.unwrap_or_default() {
            let path = neighbour.path().to_owned();
            let asset = AssetPath::from_path_buf(path.clone()).with_source(own.source().clone());
            let read = context.read_asset_bytes(asset).await;
            files.insert(path, read.map_err(|error| error.to_string()));
        }
        let mut reader = Reader::default();
        let asset = F::parse(&Source::held(own.path(), files), &mut reader);
        reader
            .warnings
            .iter()
            .for_each(|warning| warn!("{warning}"));
        asset.map_err(LookError::from)
    }

    fn extensions(&self) -> &[&str] {
        F::EXTENSIONS
    }
}
