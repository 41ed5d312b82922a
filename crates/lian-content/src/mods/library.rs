//! Loads and parses all content except the sounds.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

use lian_text::phrase;
use lian_tiles::Level;

use super::{
    Campaign, Chapter, DoubtfulText, Look, Manifest, ModId,
    formats::{Book, Lesson, Preset},
    messages::Messages,
    shelf::Shelf,
    unused,
};
use crate::{
    Content, Format, Problem, Problems, Reader, Source, TEXT_LIMIT, Theme, TileSet,
    folders::mod_name, levels, sounds, split,
};

/// All parsed content, built in and from mods, except the sounds.
#[derive(Clone, Default)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::resource::Resource))]
pub struct Library {
    /// The Lianliankan levels.
    pub levels: Shelf<Level>,
    /// The Lianliankan campaigns.
    pub campaigns: Shelf<Campaign>,
    /// The tile sets.
    pub tile_sets: Shelf<TileSet>,
    /// The themes.
    pub themes: Shelf<Theme>,
    /// The presets of Gomoku rules.
    pub presets: Shelf<Preset>,
    /// The books of Gomoku puzzles.
    pub books: Shelf<Book>,
    /// The Gomoku lessons.
    pub lessons: Shelf<Lesson>,
    pub(super) messages: Shelf<Messages>,
    /// The ID of each mod that has an ID, by the name of the mod's folder.
    pub mod_ids: BTreeMap<String, ModId>,
    /// The names of the available music.
    pub music: Vec<String>,
    /// Mistakes that make a file unusable.
    pub problems: Problems,
    /// Things that work, but are probably not what the author meant.
    pub warnings: Problems,
    /// The text files that may have been decoded wrongly.
    pub doubtful_texts: Vec<DoubtfulText>,
}

impl Library {
    /// Loads the library for `content`. A file that is now invalid keeps its last valid version
    /// from `self`.
    pub fn reloaded(&self, content: &Content) -> Self {
        let library = self.reloaded_unless(content, || false);
        library.unwrap_or_default()
    }

    /// Like [`Self::reloaded`], but once `is_cancelled` returns true, decodes no more pictures and
    /// returns `None`.
    pub fn reloaded_unless(
        &self,
        content: &Content,
        is_cancelled: impl Fn() -> bool + Send + 'static,
    ) -> Option<Self> {
        let mut reader = Reader::with_cache(content.cache.clone());
        reader.cancellation = Some(Box::new(is_cancelled));
        let library = self.read(content, &mut reader);
        (!reader.is_cancelled()).then(|| {
            reader.cache.prune();
            library
        })
    }

    /// Loads everything except the pictures of mods, which may take seconds to decode.
    pub fn without_pictures(content: &Content) -> Self {
        static BUILT_IN: LazyLock<Library> =
            LazyLock::new(|| Library::default().read(&Content::default(), &mut Reader::default()));
        let mut reader = Reader::default();
        reader.skips_mod_pictures = true;
        BUILT_IN.read(content, &mut reader)
    }

    pub(super) fn read(&self, content: &Content, reader: &mut Reader) -> Self {
        let (mut problems, mut mod_ids) = (Problems::new(), BTreeMap::new());
        for layer in &content.layers {
            match Manifest::of(layer) {
                Ok(manifest) => {
                    mod_ids.extend(manifest.and_then(|it| Some((mod_name(layer), it.id?))))
                }
                Err(found) => problems.extend(found),
            }
        }
        let ron = |folder| content.sources(folder, &["ron"]);
        let level_files = ron("levels");
        let mut tile_sets = content.tile_sets();
        for sources in tile_sets.values_mut() {
            sources.retain(|source| !reader.skips(source));
        }
        let locales = content.sources("locales", &["ftl"]);
        let mut library = Self {
            campaigns: self
                .campaigns
                .reloaded(ron("campaigns"), &mut problems, |source| {
                    Campaign::parse(source, reader, |level| level_files.contains_key(level))
                }),
            levels: self
                .levels
                .reloaded(level_files, &mut problems, levels::parse),
            tile_sets: self.tile_sets.reloaded(tile_sets, &mut problems, |source| {
                match !source.is_built_in() && source.path().is_dir() {
                    true => TileSet::of_folder(source, reader),
                    false => TileSet::parse(source, reader),
                }
            }),
            themes: self
                .themes
                .reloaded(ron("themes"), &mut problems, |source| {
                    Theme::parse(source, reader)
                }),
            presets: self
                .presets
                .reloaded(ron("presets"), &mut problems, |source| {
                    source.ron(1).map(|(preset, _)| preset)
                }),
            books: self
                .books
                .reloaded(ron("puzzles"), &mut problems, |source| {
                    source.ron(Book::VERSION).map(|(book, _)| book)
                }),
            lessons: self
                .lessons
                .reloaded(ron("lessons"), &mut problems, |source| {
                    source.ron(1).map(|(lesson, _)| lesson)
                }),
            messages: self.messages.reloaded(locales, &mut problems, |source| {
                Messages::parse(source, reader)
            }),
            mod_ids,
            music: content.music_names(),
            problems,
            warnings: std::mem::take(&mut reader.warnings),
            doubtful_texts: content.doubtful_texts(),
        };
        let too_costly = library.messages.remove_rejected(Messages::cost_over);
        library.problems.extend(too_costly);
        if !reader.skips_mod_pictures && !content.layers.is_empty() {
            let more = [
                library.unknown_names(content),
                unused::files(content, &library.played_music()),
                content.replacements(),
                library.shared_ids(content),
            ];
            library.warnings.extend(more.concat());
        }
        library
    }

    /// The ID of the mod that contains the level with the key `level`.
    pub fn mod_id_of(&self, level: &str) -> Option<&ModId> {
        self.mod_ids.get(self.levels.owner(level)?)
    }

    /// A warning for each mod with the same ID as a lower mod. This happens when an author copies a
    /// mod's folder to start a new mod.
    fn shared_ids(&self, content: &Content) -> Problems {
        let mut owners = BTreeMap::new();
        let warning = |layer: &std::path::PathBuf| {
            let name = mod_name(layer);
            let other = owners.insert(self.mod_ids.get(&name)?, name)?;
            let cause = phrase!(
                "shared-id",
                "the mod {other} has the same `id`, so the two share their stars; change one",
                other = other
            );
            Some(Problem::new(crate::child(layer, crate::MANIFEST), cause))
        };
        content.layers.iter().filter_map(warning).collect()
    }

    /// The look that a level asks for, falling back to its chapter's and then its campaign's. The
    /// campaign is the one with the stem `campaign`, or if that is `None`, the first that lists the
    /// level.
    pub fn look_of(&self, level: &Level, key: Option<&str>, campaign: Option<&str>) -> Look {
        let own = Look::of_level(level.draft()).within(key.and_then(|key| split(key).0));
        let place = key.and_then(|key| self.place_of(key, campaign));
        own.or(place
            .map(|(campaign, chapter, _)| campaign.look_of(chapter))
            .unwrap_or_default())
    }

    /// The campaign and the chapter that list the level with this key, and the stem that they list
    /// it by. `campaign` is as for [`Self::look_of`].
    pub fn place_of(
        &self,
        key: &str,
        campaign: Option<&str>,
    ) -> Option<(&Campaign, &Chapter, &str)> {
        let wanted = self
            .campaigns
            .iter()
            .filter(|&(stem, _)| campaign.is_none_or(|wanted| wanted == stem));
        let chapters =
            wanted.flat_map(|(_, it)| it.chapters.iter().map(move |chapter| (it, chapter)));
        let mut places = chapters.flat_map(|(it, chapter)| {
            chapter
                .levels
                .iter()
                .map(move |stem| (it, chapter, stem.as_str()))
        });
        places.find(|(it, _, stem)| self.levels.key(&it.level_name(stem)).as_deref() == Some(key))
    }

    /// Whether the mod in the folder called `owner` has anything that is loaded here.
    pub(super) fn has_anything_of(&self, owner: &str) -> bool {
        let counts = [
            self.levels.of_mod(owner).count(),
            self.campaigns.of_mod(owner).count(),
            self.tile_sets.of_mod(owner).count(),
            self.themes.of_mod(owner).count(),
            self.presets.of_mod(owner).count(),
            self.books.of_mod(owner).count(),
            self.lessons.of_mod(owner).count(),
            self.messages.of_mod(owner).count(),
        ];
        counts != [0; _]
    }

    /// Every look that a level, a chapter or a theme asks for, with the file that asks for it.
    fn looks(&self) -> impl Iterator<Item = (&Source, Look)> {
        let levels = self.levels.all().map(|(_, source, level)| {
            (source, Look::of_level(level.draft()).within(source.owner()))
        });
        let chapters = self.campaigns.all().flat_map(|(_, source, campaign)| {
            let chapters = campaign.chapters.iter();
            chapters.map(move |chapter| (source, campaign.look_of(chapter)))
        });
        let themes = self
            .themes
            .all()
            .map(|(_, source, theme)| (source, Look::new([&None, &None, &theme.music])));
        levels.chain(chapters).chain(themes)
    }

    /// The names of the default music and of all music that some file asks for.
    pub(super) fn played_music(&self) -> BTreeSet<String> {
        let named = self.looks().filter_map(|(_, look)| look.music);
        named.chain([sounds::MUSIC.into()]).collect()
    }

    /// A warning for each theme, tile set or music that is named but missing. The name may belong
    /// to another mod, so this is not an error: the level plays with the player's own look.
    fn unknown_names(&self, content: &Content) -> Problems {
        let [themes, tile_sets] = [content.sources("themes", &["ron"]), content.tile_sets()]
            .map(|sources| Vec::from_iter(sources.into_keys()));
        let mut warnings = Problems::new();
        for (source, look) in self.looks().filter(|(source, _)| !source.is_built_in()) {
            let silent = look.music.filter(|name| content.playlist(name).is_empty());
            for (kind, name, known) in [
                (phrase!("kind-theme", "theme"), look.theme, &themes),
                (
                    phrase!("kind-tile-set", "tile set"),
                    look.tileset,
                    &tile_sets,
                ),
                (phrase!("kind-music", "music"), silent, &self.music),
            ] {
                let Some((_, stem)) = name.as_deref().map(split) else {
                    continue;
                };
                if known.iter().any(|known| known == stem) {
                    continue;
                }
                let cause = match unused::nearest(&sounds::stem(stem.as_ref()), known) {
                    Some(near) => {
                        phrase!(
                            "unknown-look-near",
                            "there is no {kind} {stem}; the nearest is {near}",
                            stem = format!("{stem:?}"),
                            near = format!("{near:?}");
                            kind = kind
                        )
                    }
                    None => {
                        phrase!(
                            "unknown-look",
                            "there is no {kind} {stem}; there are {known}",
                            stem = format!("{stem:?}"),
                            known = known.join(", ");
                            kind = kind
                        )
                    }
                };
                let warning = source
                    .read(TEXT_LIMIT)
                    .map(|file| file.problem_with(stem, cause));
                warnings.extend(warning.ok().filter(|warning| !warnings.contains(warning)));
            }
        }
        warnings
    }
}
