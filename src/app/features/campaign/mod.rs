//! The map on which the player picks a Lianliankan level. It has a page for each chapter of each
//! campaign, and more pages for the levels that belong to no chapter.
//!
//! Start with [`view`], which lays out the screen. `map.rs` draws the landscape and its levels, and
//! `ending.rs` the dialog after a chapter. The pages come from `play/tiles/campaign.rs`.

mod ending;
mod map;

use bevy::prelude::*;
use lian_content::{Hue, Icon, Library, Theme};
use lian_ui::schedule::HandOver;

use crate::app::{
    play::{
        icons::icon,
        stats::{Stat, Stats},
        tiles::{
            campaign::{Page, pages, star_count},
            continue_button,
            messages::{LevelStarted, OpenCampaign, UnfinishedLevel},
            progress::Progress,
        },
    },
    shell::{charm::Charm, mods::WantedLook, prelude::*},
};

const MAP: Screen = Screen::new("Map");
const LONGEST_TITLE: usize = 24;

pub(crate) fn plugin(app: &mut App) {
    let spawn_look = |mut commands: Commands| _ = commands.spawn(MapLook);
    app.init_resource::<OpenPage>()
        .add_plugins(ending::plugin)
        .add_screen(MAP, view)
        .add_systems(OnEnter(MAP), (spawn_look, use_chapter_look).chain())
        .add_systems(PreUpdate, use_chapter_look.after(HandOver))
        .add_menu_entry(MenuSection::LIANLIANKAN.at(2, 0), menu_entry)
        .add_systems(
            PreUpdate,
            (
                open.run_if(on_message::<OpenCampaign>),
                turn_to_started_level,
            )
                .in_set(HandOver),
        );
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
        let wanted = self
            .page
            .or_else(|| pages.iter().position(Page::is_unfinished));
        Some(wanted.unwrap_or(0).min(pages.len().checked_sub(1)?))
    }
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
    let picture = map::landscape(&theme, page, MODE_PICTURE);
    Some(snug(
        mode_card(picture, t!(locale, "campaign"), note, &["C"]).on(MAP.open()),
    ))
}

/// Shows the map in the look of the open page's chapter.
fn use_chapter_look(
    (library, progress, locale): (Res<Library>, Res<Progress>, Res<Locale>),
    open: Res<OpenPage>,
    mut look: Single<&mut WantedLook, With<MapLook>>,
) {
    if look.is_added() || open.is_changed() || library.is_changed() {
        let pages = pages(&library, &progress, &locale);
        look.0 = open
            .index_in(&pages)
            .map(|page| pages[page].look.clone())
            .unwrap_or_default();
    }
}

#[derive(Component)]
#[require(WantedLook, DespawnOnExit::<Screen>(MAP))]
struct MapLook;

fn open(mut commands: Commands) {
    commands.set_state_if_neq(MAP);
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

fn view(
    locale: Res<Locale>,
    theme: Res<Theme>,
    library: Res<Library>,
    progress: Res<Progress>,
    (saved, stats): (Res<UnfinishedLevel>, Res<Stats>),
    open: Res<OpenPage>,
) -> Option<View> {
    let pages = pages(&library, &progress, &locale);
    let current = open.index_in(&pages)?;
    let page = &pages[current];

    let next = page
        .stops
        .iter()
        .position(|stop| stop.is_open && stop.stars.is_none());
    let last = page
        .stops
        .iter()
        .position(|stop| Some(&stop.name) == open.level.as_ref());
    let map = map::view(
        (&locale, &theme, &library),
        (page, current),
        next.or(last),
        last,
    );
    let turn = set(|open: &mut OpenPage, page| open.page = Some(page));
    let other = next_campaign(&pages, current).map(|other| {
        let title: String = pages[other].title.chars().take(LONGEST_TITLE).collect();
        button(format!("{title} ›"))
            .keys(&["N"])
            .on(turn.with(other))
    });
    let unfinished = saved
        .0
        .as_ref()
        .map(|(name, resume)| continue_button(&locale, name, resume.clone()));
    let reward = Charm::ALL
        .into_iter()
        .find(|charm| charm.stars() > stats.get(Stat::STARS));
    let reward = reward.map(|charm| {
        let missing = charm.stars() - stats.get(Stat::STARS);
        text(
            Type::Small,
            t!(
                locale,
                "next-reward",
                count = missing,
                name = variant(&locale, "charm", charm)
            ),
        )
    });
    let footer = row(M).children([
        command(&locale, "previous", &["PgUp"]).on_some(current.checked_sub(1), &turn),
        row(0.0).centred().grow().child(unfinished.or(reward)),
        command(&locale, "next", &["PgDn"])
            .on_some(Some(current + 1).filter(|&next| next < pages.len()), &turn),
    ]);
    let body = column(M).children([
        heading(&locale, &theme, &library, &pages, page),
        map,
        footer,
    ]);
    let back = link(&locale, "back", &["Esc"], Screen::LAST_MENU);
    Some(page_with_back_button(
        page.title.clone(),
        row(S).child(other).child(back),
        856.0,
        [body],
    ))
}

/// The first unfinished page of the campaign that follows the campaign of page `current`, or its
/// first page if all are finished.
fn next_campaign(pages: &[Page], current: usize) -> Option<usize> {
    let mut onward = (0..pages.len()).cycle().skip(current).take(pages.len());
    let first = onward.find(|&index| !pages[index].shares_campaign(&pages[current]))?;
    let mut own =
        (first..pages.len()).take_while(|&index| pages[index].shares_campaign(&pages[first]));
    Some(
        own.find(|&index| pages[index].is_unfinished())
            .unwrap_or(first),
    )
}

/// The chapter's name and description, and the stars earned in the whole campaign.
fn heading(locale: &Locale, theme: &Theme, library: &Library, pages: &[Page], page: &Page) -> View {
    let (earned, all) = star_count(pages.iter().filter(|other| other.shares_campaign(page)));
    let (name, idea) = match page.chapter {
        Some(chapter) => (
            local(locale, &chapter.name),
            chapter.idea.as_ref().map(|idea| local(locale, idea)),
        ),
        None => (
            t!(locale, "loose-levels"),
            Some(t!(locale, "loose-levels-text")),
        ),
    };
    let title = row(S)
        .child(text(Type::Heading, name).unbroken().clipped().grow())
        .child(icon(Icon::Star, theme, Hue::Gold))
        .child(text(Type::Body, format!("{earned} / {all}")).unbroken());
    let note = match page
        .waits_for
        .as_ref()
        .and_then(|key| library.levels.get(key))
    {
        Some(level) => text(
            Type::Small,
            t!(locale, "opens-after", level = local(locale, level.name())),
        )
        .ink(Hue::Vermilion),
        None => text(Type::Small, idea.unwrap_or_default()),
    };
    column(XS).child(title).child(note.unbroken().clipped())
}
