//! The campaign's map: a page for each chapter, and pages for the levels that are in none.

mod pictures;

use bevy::prelude::*;
use lian_tiles::Level;
use pictures::{SIZE, place, thumbnail, trail};

use crate::{
    app::{
        play::{
            icons::{Icon, stars},
            messages::{OpenCampaign, StartRun},
            tiles::{
                Mode, SavedRuns,
                campaign::{Page, Stop, pages},
                progress::Progress,
            },
        },
        shell::{mods::WantedLook, prelude::*},
    },
    content::{Hue, Library, Theme},
    schedule::HandOver,
};

const MAP: Screen = Screen::new("Map");
const LONGEST_TITLE: usize = 24;
const STOP: Vec2 = Vec2::new(136.0, 132.0);

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<OpenPage>()
        .add_screen(MAP, view)
        .add_systems(
            OnEnter(MAP),
            (
                |mut commands: Commands| _ = commands.spawn(MapLook),
                follow_page,
            )
                .chain(),
        )
        .add_systems(PreUpdate, follow_page.after(HandOver))
        .add_menu_entry(
            MenuSection::Lianliankan.at(3, 0),
            snug_link_to("campaign", &["C"], MAP),
        )
        .add_systems(
            PreUpdate,
            (open.run_if(on_message::<OpenCampaign>), follow_runs).in_set(HandOver),
        );
}

/// `None` for the page with the next level to play.
#[derive(Resource, Clone, Default)]
struct OpenPage(Option<usize>);

impl OpenPage {
    fn among(&self, pages: &[Page]) -> Option<usize> {
        let wanted = self
            .0
            .or_else(|| pages.iter().position(Page::is_unfinished));
        Some(wanted.unwrap_or(0).min(pages.len().checked_sub(1)?))
    }
}

/// The map is shown in the look of its chapter.
fn follow_page(
    (library, progress, locale): (Res<Library>, Res<Progress>, Res<Locale>),
    open: Res<OpenPage>,
    mut look: Single<&mut WantedLook, With<MapLook>>,
) {
    if look.is_added() || open.is_changed() || library.is_changed() {
        let pages = pages(&library, &progress, &locale);
        look.0 = open
            .among(&pages)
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

/// The map stays at the level that was played last.
fn follow_runs(
    mut starts: MessageReader<StartRun>,
    library: Res<Library>,
    progress: Res<Progress>,
    locale: Res<Locale>,
    mut open: ResMut<OpenPage>,
) {
    for StartRun { run, .. } in starts.read().filter(|start| start.run.mode == Mode::Level) {
        let has_level = |page: &Page| page.stops.iter().any(|stop| stop.is_played_in(run));
        open.0 = pages(&library, &progress, &locale)
            .iter()
            .position(has_level);
    }
}

fn view(
    locale: Res<Locale>,
    theme: Res<Theme>,
    library: Res<Library>,
    progress: Res<Progress>,
    saved: Res<SavedRuns>,
    open: Res<OpenPage>,
) -> Option<View> {
    let pages = pages(&library, &progress, &locale);
    let current = open.among(&pages)?;
    let page = &pages[current];

    let next = page
        .stops
        .iter()
        .position(|stop| stop.is_open && stop.stars.is_none());
    let signposts = page.stops.iter().enumerate().filter_map(|(index, stop)| {
        let post = signpost(
            &locale,
            &theme,
            library.levels.get(&stop.name)?,
            stop,
            DIGITS[index],
        );
        Some(stand_at(
            place(index, page.stops.len()),
            if next == Some(index) {
                post.preferred()
            } else {
                post
            },
        ))
    });
    let map = column(0.0)
        .child(picture(trail(&theme, page.stops.len(), current), SIZE.x))
        .children(signposts);
    let map = well(0.0)
        .padding(0.0)
        .keyed(current.to_string())
        .centred()
        .child(map);
    let turn = set(|open: &mut OpenPage, page| open.0 = Some(page));
    let other = next_campaign(&pages, current).map(|other| {
        let title: String = pages[other].title.chars().take(LONGEST_TITLE).collect();
        button(format!("{title} ›"))
            .keys(&["N"])
            .on(turn.with(other))
    });
    let unfinished = saved
        .get(Mode::Level)
        .map(|run| run.continue_button(&locale));
    let footer = row(M)
        .child(text(Type::Small, t!(locale, "stars-text")).grow())
        .child(unfinished);
    let body = column(M)
        .children([heading(&locale, &theme, &library, &pages, page), map])
        .child(pager(&locale, current, pages.len(), turn))
        .child(footer);
    let back = link(&locale, "back", &["Esc"], Screen::HOME);
    Some(framed(
        page.title.clone(),
        row(S).child(other).child(back),
        850.0,
        [body],
    ))
}

/// The page to go on with in the campaign after that of page `current`.
fn next_campaign(pages: &[Page], current: usize) -> Option<usize> {
    let mut onward = (0..pages.len()).cycle().skip(current).take(pages.len());
    let first = onward.find(|&index| pages[index].title != pages[current].title)?;
    let mut own =
        (first..pages.len()).take_while(|&index| pages[index].title == pages[first].title);
    Some(
        own.find(|&index| pages[index].is_unfinished())
            .unwrap_or(first),
    )
}

/// The chapter's name and idea, and the stars of its whole campaign.
fn heading(locale: &Locale, theme: &Theme, library: &Library, pages: &[Page], page: &Page) -> View {
    let stops = || {
        pages
            .iter()
            .filter(|other| other.title == page.title)
            .flat_map(|page| &page.stops)
    };
    let earned: usize = stops().filter_map(|stop| stop.stars).map(usize::from).sum();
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
        .child(Icon::Star.view(theme, Hue::Gold))
        .child(text(Type::Body, format!("{earned} / {}", stops().count() * 3)).unbroken());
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

fn signpost(
    locale: &Locale,
    theme: &Theme,
    level: &Level,
    stop: &Stop,
    keys: &'static [&'static str],
) -> View {
    let (picture, ink) = if stop.is_open {
        (thumbnail(theme, level.draft()), Hue::Ink)
    } else {
        (Icon::Lock.view(theme, Hue::Faint), Hue::Faint)
    };
    let name = text(
        Type::Small,
        format!("{}. {}", stop.number, local(locale, level.name())),
    );
    let face = column(XS).centred().grow().children([
        row(0.0).height(56.0).centred().child(picture),
        name.ink(ink)
            .unbroken()
            .clipped()
            .with(|node| node.max_width = px(STOP.x - S)),
        stars(theme, stop.stars.unwrap_or(0)),
    ]);
    snug(
        button_with([face])
            .unshown_keys(keys)
            .enabled(stop.is_open)
            .on(stop.play()),
    )
}

fn stand_at(centre: Vec2, post: View) -> View {
    let corner = centre - STOP / 2.0;
    card(0.0)
        .padding(0.0)
        .width(STOP.x)
        .height(STOP.y)
        .child(post.grow())
        .with(|node| {
            node.position_type = PositionType::Absolute;
            node.left = px(corner.x);
            node.top = px(corner.y);
            node.border = UiRect::ZERO;
        })
}
