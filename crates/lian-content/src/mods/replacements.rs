//! Finds the files of one mod that override the files of another mod.

use crate::{Content, Problem, Problems, file_name, folders::Sources, sounds};
use lian_text::phrase;

impl Content {
    /// A warning for each file that overrides another mod's file. A level can be overridden only if
    /// it replaces a built-in level.
    pub(crate) fn replacements(&self) -> Problems {
        let written = ["campaigns", "themes", "presets", "puzzles", "lessons"]
            .map(|folder| self.sources(folder, &["ron"]));
        let mut stacks: Vec<_> = written
            .into_iter()
            .chain([self.tile_sets()])
            .flat_map(Sources::into_values)
            .collect();
        let levels = self.sources("levels", &["ron"]).into_values();
        stacks.extend(levels.filter(|layers| layers[0].is_built_in()));
        let alone: Vec<_> = self
            .layers
            .iter()
            .map(|layer| Self::of(vec![layer.clone()]))
            .collect();
        stacks.extend(
            sounds::EFFECTS.map(|name| alone.iter().filter_map(|one| one.effect(name)).collect()),
        );
        let first_piece = |one: &Self| one.playlist(sounds::MUSIC).into_iter().next();
        stacks.push(alone.iter().filter_map(first_piece).collect());

        let mut warnings = Problems::new();
        for stack in stacks {
            let modded: Vec<_> = stack
                .iter()
                .filter(|source| !source.is_built_in())
                .collect();
            for [lower, upper] in modded.array_windows() {
                let (file, owner) = (file_name(lower.path()), lower.owner().unwrap_or_default());
                let cause = phrase!(
                    "replaces",
                    "this replaces {file} of the mod {owner}",
                    file = file,
                    owner = owner
                );
                warnings.push(Problem::new(upper.path(), cause));
            }
        }
        warnings
    }
}
