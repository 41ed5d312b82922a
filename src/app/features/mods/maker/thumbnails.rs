//! Small copies of the mod's pictures, for the panel to show.

use std::{collections::HashMap, path::PathBuf};

use bevy::prelude::*;
use lian_content::{
    FacePicture,
    artwork::{Artwork, Crop, Fit, Likeness},
    graphic::Inset,
    making::{Design, Face},
};
use lian_ui::schedule::Upkeep;

use super::{MAKER, state::Maker};
use crate::app::{
    platform::jobs::{Job, Jobs},
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    let has_changed = resource_exists_and_changed::<Maker>.or_else(resource_changed::<Thumbnails>);
    app.init_resource::<Thumbnails>()
        .add_systems(Update, crop_faces.run_if(has_changed))
        .add_systems(
            Upkeep,
            read_missing.run_if(resource_exists_and_changed::<Maker>),
        )
        .add_systems(OnExit(MAKER), |mut commands: Commands| {
            commands.insert_resource(Thumbnails::default())
        });
}

#[derive(Resource, Default)]
pub(super) struct Thumbnails {
    /// Each whole picture by its origin. `None` until it is read, or if it cannot be read.
    whole: HashMap<PathBuf, Option<Artwork>>,
    faces: HashMap<(PathBuf, Option<Crop>), (FacePicture, Likeness)>,
    jobs: Vec<Job>,
}

impl Thumbnails {
    pub(super) fn insert(&mut self, origin: PathBuf, thumbnail: Artwork) {
        self.whole.insert(origin, Some(thumbnail));
    }

    /// The whole of the picture that `design` has at `path`.
    pub(super) fn whole(&self, design: &Design, path: &str) -> Option<&Artwork> {
        self.whole.get(&design.origin(path))?.as_ref()
    }

    /// The picture as it is on its tile.
    pub(super) fn face(&self, design: &Design, face: &Face) -> Option<&(FacePicture, Likeness)> {
        self.faces.get(&key(design, face)?)
    }

    /// The picture at `path` cropped to `size`, or else an empty well of that size.
    pub(super) fn view(&self, design: &Design, path: Option<&str>, size: Vec2) -> View {
        match path.and_then(|path| self.whole(design, path)) {
            Some(whole) => picture(
                Inset::new(&whole.trimmed(size), size).covering(6.0).into(),
                size.x,
            ),
            None => well(0.0)
                .padding(0.0)
                .width(size.x)
                .height(size.y)
                .keyed("empty"),
        }
    }
}

fn key(design: &Design, face: &Face) -> Option<(PathBuf, Option<Crop>)> {
    match face {
        Face::Picture(path, crop) => Some((design.origin(path), *crop)),
        Face::Text(_) => None,
    }
}

fn read_missing(maker: Res<Maker>, mut thumbnails: ResMut<Thumbnails>, jobs: Jobs) {
    let (design, thumbnails) = (maker.design(), thumbnails.bypass_change_detection());
    let mut missing = Vec::new();
    for path in design.pictures() {
        thumbnails
            .whole
            .entry(design.origin(&path))
            .or_insert_with_key(|origin| {
                missing.push((origin.clone(), maker.folder.locate(design, &path)));
                None
            });
    }
    if missing.is_empty() {
        return;
    }
    let (intake, root) = (maker.intake.clone(), maker.folder.root().to_owned());
    let show = set(|all: &mut Thumbnails, (origin, thumbnail)| all.insert(origin, thumbnail));
    thumbnails.jobs.push(jobs.start(move |worker| {
        for (origin, file) in missing.into_iter().take_while(|_| !worker.is_cancelled()) {
            // Loading the mod reports a picture that cannot be read.
            if let Ok(thumbnail) = intake.thumbnail(&root, file) {
                worker.send(show.clone(), (origin, thumbnail));
            }
        }
    }));
}

/// Crops each face once, and not each time that the panel is built.
fn crop_faces(maker: If<Res<Maker>>, mut thumbnails: ResMut<Thumbnails>) {
    let (design, thumbnails) = (maker.design(), thumbnails.bypass_change_detection());
    let mut before = std::mem::take(&mut thumbnails.faces);
    for key in design.faces().iter().filter_map(|face| key(design, face)) {
        let face = before.remove(&key).or_else(|| {
            let whole = thumbnails.whole.get(&key.0)?.as_ref()?;
            let (artwork, fit) = key.1.map_or((whole.clone(), Fit::Contain), |crop| {
                (whole.cropped(crop), Fit::Cover)
            });
            let likeness = Likeness::of(&artwork, fit);
            Some((FacePicture { artwork, fit }, likeness))
        });
        thumbnails.faces.extend(face.map(|face| (key, face)));
    }
}
