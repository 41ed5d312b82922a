//! Changes the cover of a design's campaign, and the pictures that its levels hide.

use std::path::{Path, PathBuf};

use super::{Design, Face, design::path_in};

/// So many hidden pictures take about 100 MB of a mod's memory. Further levels repeat them.
const MOST_HIDDEN: usize = 20;

impl Design {
    /// The path of the campaign's cover.
    pub fn cover(&self) -> Option<String> {
        Some(path_in("campaigns", self.campaign()?.cover.as_ref()?))
    }

    /// Uses the picture in the file `origin` as the cover.
    pub fn set_cover(&mut self, origin: Option<&Path>) {
        self.campaign_mut().cover = origin.map(|origin| self.campaign_picture(origin));
    }

    /// The path of the picture that the level with this stem hides.
    pub fn hidden_picture(&self, stem: &str) -> Option<String> {
        Some(path_in(
            "campaigns",
            self.campaign()?.hidden_pictures.get(stem)?,
        ))
    }

    /// Hides the picture in the file `origin` under the tiles of the level with this stem.
    pub fn hide_picture(&mut self, stem: &str, origin: Option<&Path>) {
        let name = origin.map(|origin| self.campaign_picture(origin));
        let hidden = &mut self.campaign_mut().hidden_pictures;
        hidden.remove(stem);
        hidden.extend(name.map(|name| (stem.to_owned(), name)));
    }

    /// Hides the photo that is hidden least often under the level with this stem.
    pub fn hide_some_photo(&mut self, stem: &str) {
        let (photos, names) = (
            self.photos_to_hide(),
            self.campaign()
                .into_iter()
                .flat_map(|it| it.hidden_pictures.values()),
        );
        let hidden: Vec<_> = names
            .map(|name| self.origin(&path_in("campaigns", name)))
            .collect();
        let least_used = photos
            .iter()
            .min_by_key(|&photo| hidden.iter().filter(|&other| other == photo).count());
        self.hide_picture(stem, least_used.map(PathBuf::as_path));
    }

    /// The origins of the photos that fill their tiles.
    pub(super) fn photos_to_hide(&self) -> Vec<PathBuf> {
        let origin = |face| match face {
            Face::Picture(path, Some(_)) => Some(self.origin(&path)),
            _ => None,
        };
        self.faces()
            .into_iter()
            .filter_map(origin)
            .take(MOST_HIDDEN)
            .collect()
    }

    /// Puts another photo wherever the campaign shows the picture in the file `origin`.
    pub(super) fn replace_in_campaign(&mut self, origin: &Path) {
        let photos = self.photos_to_hide();
        if self
            .cover()
            .is_some_and(|cover| self.origin(&cover) == origin)
        {
            self.set_cover(photos.first().map(PathBuf::as_path));
        }
        let stems = Vec::from_iter(
            self.campaign()
                .into_iter()
                .flat_map(|it| it.hidden_pictures.keys().cloned()),
        );
        for stem in &stems {
            if self
                .hidden_picture(stem)
                .is_some_and(|path| self.origin(&path) == origin)
            {
                self.hide_some_photo(stem);
            }
        }
    }

    /// The name of a copy of `origin` beside the campaign. All uses of a picture share one copy.
    fn campaign_picture(&mut self, origin: &Path) -> String {
        let copy = self.origins.iter().filter(|&(_, other)| other == origin);
        let known = copy
            .filter_map(|(path, _)| path.strip_prefix("campaigns/"))
            .next();
        match known {
            Some(name) => name.to_owned(),
            None => self.adopt("campaigns", &self.stem.clone(), origin),
        }
    }
}
