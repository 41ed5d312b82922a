//! Loads and saves the settings. Each layer or feature has a [`Section`] of its own, and the fields
//! of all sections lie side by side in `settings.ron`.

mod file;

use bevy::prelude::*;
use lian_text::RonError;
use lian_ui::schedule::Upkeep;
use serde::{Serialize, de::DeserializeOwned};

use self::file::{SettingsFile, VERSION};
use super::store::{self, Corrections, Saving, Store};

/// A resource that holds some of the settings. Add it to the app with [`load_and_save`].
///
/// A section is a struct with `#[serde(default)]`. It must not deny unknown fields, because those
/// are the other sections' fields. No two sections may have a field of the same name.
pub(crate) trait Section: Resource + Default + Serialize + DeserializeOwned {
    /// Moves each number that is outside the range that the game allows into that range.
    fn correct(&mut self, _: &mut Corrections) {}
}

/// A plugin that loads `S` now, and saves it after every frame that changes it.
pub(crate) fn load_and_save<S: Section>(app: &mut App) {
    let section = app.world_mut().resource_mut::<Loading>().read::<S>();
    let save = |section: Res<S>, mut file: ResMut<SettingsFile>| file.set_section(&*section);
    app.insert_resource(section)
        .add_systems(Upkeep, save.run_if(resource_changed::<S>).before(Saving));
}

/// Reads a section without changing any file. Returns the default if reading fails.
pub(crate) fn peek<S: Section>(store: &Store) -> S {
    let bytes = store.read::<SettingsFile>().unwrap_or_default();
    lian_text::from_stored_ron(&bytes, VERSION).unwrap_or_default()
}

/// Reads the file before any section is added, and checks it when all have been added.
pub(super) struct SettingsPlugin;

impl Plugin for SettingsPlugin {
    fn build(&self, app: &mut App) {
        let stored_names = store::load::<SettingsFile>(app.world_mut()).names();
        let bytes = app.world().resource::<Store>().read::<SettingsFile>();
        app.insert_resource(Loading {
            bytes: bytes.ok().filter(|_| !stored_names.is_empty()),
            stored_names,
            ..default()
        });
    }

    fn finish(&self, app: &mut App) {
        let loaded = app.world_mut().remove_resource::<Loading>();
        let loaded = loaded.expect("`build` has run");
        let damage = loaded.damage.clone().or_else(|| loaded.unknown_field());
        let mut store = app.world_mut().resource_mut::<Store>();
        // After damage, the sections that could be read are written to a new file.
        let (report, on_disk) = match damage {
            Some(damage) => (Some(store.set_aside::<SettingsFile>(damage)), default()),
            None => (
                store.report::<SettingsFile>(loaded.corrections),
                loaded.fields.clone(),
            ),
        };
        app.world_mut().write_message_batch(report);
        store::save_changes(app, &on_disk);
        app.insert_resource(loaded.fields);
    }
}

/// Exists while the plugins are being added.
#[derive(Resource, Default)]
struct Loading {
    /// The file's content, if the file holds any setting and is valid RON.
    bytes: Option<Vec<u8>>,
    /// The names of the fields in the file.
    stored_names: Vec<&'static str>,
    /// The fields of the sections that have been added.
    fields: SettingsFile,
    corrections: Corrections,
    /// The first value that a section could not read.
    damage: Option<RonError>,
}

impl Loading {
    fn read<S: Section>(&mut self) -> S {
        let parse = |bytes| lian_text::from_stored_ron(bytes, VERSION);
        let mut section = match self.bytes.as_deref().map(parse) {
            Some(Ok(section)) => section,
            Some(Err(damage)) => {
                self.damage.get_or_insert(damage);
                S::default()
            }
            None => S::default(),
        };
        section.correct(&mut self.corrections);
        self.fields.set_section(&section);
        section
    }

    /// The error for the first field in the file that belongs to no section.
    fn unknown_field(&self) -> Option<RonError> {
        let known = self.fields.names();
        let mut stored = self.stored_names.iter();
        let unknown = stored.find(|name| !known.contains(name))?;
        let text = lian_text::decode(self.bytes.as_ref()?);
        Some(RonError::unknown_field(&text, unknown, &known))
    }
}
