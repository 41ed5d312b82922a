//! The campaigns: a shelf of covers, and for each chapter a map on which the player picks a level.
//!
//! `shelf.rs` and `map.rs` are the two screens, `road.rs` places the levels in the landscape, and
//! `ending.rs` is the card after a chapter. The pages come from `play/tiles/campaign.rs`.

mod ending;
mod map;
mod road;
mod shelf;

use bevy::prelude::*;
use lian_content::{
    Library, Part, Theme,
    artwork::Artwork,
    graphic::{Graphic, Inset},
};
use lian_ui::schedule::HandOver;

use crate::app::{
    platform::store::on_player_change,
    play::tiles::{
        campaign::{Page, next_level, pages, star_count},
        messages::{LevelStarted, OpenCampaign},
        progress::Progress,
    },
    shell::prelude::*,
};

const SHELF: Screen = Screen::new("Shelf");
const MAP: Screen = Screen::new("Map");

pub(crate) fn plugin(app: &mut App) {
    on_player_change(app, |world| world.insert_resource(OpenPage::default()));
    let settings_row =
        |locale: Res<Locale>, progress: Res<Progress>| no_clock_switch(&locale, &progress);
    app.init_resource::<OpenPage>()
        .add_plugins((ending::plugin, map::plugin))
        .add_screen(SHELF, shelf::view)
        .open_on::<OpenCampaign>(MAP)
        .add_menu_entry(MenuSection::LIANLIANKAN.at(2, 0), menu_entry)
        .add_settings_row(SettingsRow::WindowSwitch(3), settings_row)
        .add_systems(PreUpdate, turn_to_started_level.in_set(HandOver));
}

#[derive(Resource, Clone, Default)]
struct OpenPage {
    /// `None` for the page with the next level to play.
    page: Option<usize>,
    /// The key of the level that was started last.
    level: Option<String>,
}

impl OpenPage {
    /// The index of the open page, or `None` if there are no pages.
    fn index_in(&self, pages: &[Page]) -> Option<usize> {
        let wanted = self.page.or_else(|| page_of_next_level(pages));
        Some(wanted.unwrap_or(0).min(pages.len().checked_sub(1)?))
    }

    fn turn() -> Callback<usize> {
        set(|open: &mut Self, page| open.page = Some(page))
    }
}

/// The index of the page at which each campaign opens: the page of its next level, or else its first.
fn entrances(pages: &[Page]) -> Vec<usize> {
    let mut first = 0;
    let entrance = |own: &[Page]| {
        first += own.len();
        first - own.len() + page_of_next_level(own).unwrap_or(0)
    };
    pages
        .chunk_by(Page::shares_campaign)
        .map(entrance)
        .collect()
}

fn page_of_next_level(pages: &[Page]) -> Option<usize> {
    let next = next_level(pages)?;
    pages
        .iter()
        .position(|page| page.stops.iter().any(|stop| std::ptr::eq(stop, next)))
}

/// A picture cropped to `size`, or else the theme's backdrop.
fn scenery(theme: &Theme, own: Option<&Artwork>, size: Vec2, radius: f32) -> Graphic {
    let picture = own.map_or_else(
        || theme.picture(Part::Backdrop, size),
        |own| Inset::new(own, size),
    );
    picture.covering(radius).into()
}

fn no_clock_switch(locale: &Locale, progress: &Progress) -> View {
    let turn = set(|progress: &mut Progress, is_on| progress.no_clock = is_on);
    labelled_switch(t!(locale, "no-clock"), progress.no_clock, turn)
}

fn menu_entry(
    (library, progress): (Res<Library>, Res<Progress>),
    open: Res<OpenPage>,
    locale: Res<Locale>,
    theme: Res<Theme>,
) -> Option<View> {
    let pages = pages(&library, &progress, &locale);
    let page = &pages[open.index_in(&pages)?];
    let note = match star_count(pages.iter().filter(|other| other.shares_campaign(page))) {
        (0, all) => t!(locale, "campaign-note", count = all / 3),
        (earned, all) => format!("{}\n★ {earned} / {all}", page.title),
    };
    let picture = scenery(&theme, page.landscape(), MODE_PICTURE, 7.0);
    Some(snug(
        mode_card(picture, t!(locale, "campaign"), note, &["C"]).on(SHELF.open()),
    ))
}

/// Turns to the page of each level that is started, so that the map reopens there.
fn turn_to_started_level(
    mut starts: MessageReader<LevelStarted>,
    library: Res<Library>,
    progress: Res<Progress>,
    locale: Res<Locale>,
    mut open: ResMut<OpenPage>,
) {
    for LevelStarted(level) in starts.read() {
        let has_level = |page: &Page| page.stops.iter().any(|stop| stop.is(level));
        open.level = Some(level.name.clone());
        open.page = pages(&library, &progress, &locale)
            .iter()
            .position(has_level);
    }
}
