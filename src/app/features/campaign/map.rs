//! The map: a chapter's landscape in the whole window, with its levels and the traveller.

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_content::{Hue, Icon, Library, Theme};
use lian_ui::schedule::HandOver;

use super::{MAP, OpenPage, SHELF, entrances, road::Road};
use crate::app::{
    play::{
        icons::{icon, sized_icon},
        tiles::{
            campaign::{MapLevel, Page, next_level, pages, star_count},
            continue_button,
            messages::UnfinishedLevel,
            progress::Progress,
        },
    },
    shell::{
        mods::{Scenery, WantedLook},
        prelude::*,
        rewards::Reward,
    },
};

const MEDAL: f32 = 60.0;
/// The width available for a level's medal, stars and name.
const STOP_WIDTH: f32 = 160.0;
const TRAVELLER: Vec2 = Vec2::new(48.0, 66.0);
const BAR_WIDTH: f32 = 860.0;

pub(super) fn plugin(app: &mut App) {
    let spawn = |mut commands: Commands| _ = commands.spawn(Landscape::default());
    app.add_screen(MAP, view)
        .add_systems(OnEnter(MAP), (spawn, show_landscape).chain())
        .add_systems(PreUpdate, show_landscape.after(HandOver));
}

#[derive(Component, Default)]
#[require(WantedLook, Scenery, DespawnOnExit::<Screen>(MAP))]
struct Landscape {
    aspect: f32,
}

/// Shows the map in the look of the open page's chapter.
fn show_landscape(
    (library, progress, locale): (Res<Library>, Res<Progress>, Res<Locale>),
    open: Res<OpenPage>,
    shown: Single<(&mut Landscape, &mut WantedLook, &mut Scenery)>,
) {
    let (mut landscape, mut look, mut scenery) = shown.into_inner();
    if landscape.is_added() || open.is_changed() || library.is_changed() {
        let pages = pages(&library, &progress, &locale);
        let page = open.index_in(&pages).map(|page| &pages[page]);
        look.0 = page.map(|page| page.look.clone()).unwrap_or_default();
        scenery.0 = page.and_then(Page::landscape).cloned();
        landscape.aspect = scenery.0.as_ref().map_or(1.0, |picture| picture.aspect());
    }
}

#[derive(SystemParam)]
struct Map<'w> {
    locale: Res<'w, Locale>,
    theme: Res<'w, Theme>,
    library: Res<'w, Library>,
    progress: Res<'w, Progress>,
    saved: Res<'w, UnfinishedLevel>,
}

fn view(
    map: Map,
    open: Res<OpenPage>,
    landscape: Single<&Landscape>,
    canvas: Res<Canvas>,
) -> Option<View> {
    let pages = pages(&map.library, &map.progress, &map.locale);
    let current = open.index_in(&pages)?;
    let page = &pages[current];
    let road = Road::of(page, landscape.aspect, **canvas);
    let upcoming = next_level(&pages[current..=current]);
    let next = page
        .stops
        .iter()
        .position(|stop| upcoming.is_some_and(|next| next.number == stop.number));
    let last = page
        .stops
        .iter()
        .position(|stop| Some(&stop.name) == open.level.as_ref());
    let here = next.or(last);
    let stops = page
        .stops
        .iter()
        .zip(&road.places)
        .enumerate()
        .map(|(index, (stop, &place))| {
            let marker = map.marker(stop, index, here == Some(index));
            marker.at(place - Vec2::new(STOP_WIDTH, MEDAL) / 2.0)
        });
    let traveller = here.map(|index| {
        let place = road.places[index];
        let from = last.map_or(Vec2::NEG_X * 110.0, |last| road.places[last] - place);
        drawing("traveller", TRAVELLER)
            .at(place - TRAVELLER * Vec2::new(0.5, 1.0) - Vec2::Y * (MEDAL / 2.0 - 8.0))
            .moving((from != Vec2::ZERO).then_some(Motion::Travel(from)))
    });
    let land = overlay()
        .keyed(current.to_string())
        .children(road.stones(page))
        .children(stops);
    let bars = overlay().padding(S).with(|node| {
        (node.justify_content, node.align_items) =
            (JustifyContent::SpaceBetween, AlignItems::Center)
    });
    let entrances = entrances(&pages);
    let mut others = entrances
        .iter()
        .filter(|&&index| index > current)
        .chain(&entrances);
    let next_campaign = others.find(|&&index| !pages[index].shares_campaign(page));
    let next_campaign = next_campaign.map(|&index| hotkey(&["N"], OpenPage::turn().with(index)));
    let bars = bars.children([map.heading(&pages, page), map.footer(&pages, current)]);
    Some(
        overlay()
            .child(land.child(traveller))
            .child(bars)
            .child(next_campaign),
    )
}

fn bar() -> View {
    card(0.0).padding(S).with(|node| {
        (node.flex_direction, node.align_items) = (FlexDirection::Row, AlignItems::Center);
        node.column_gap = px(M);
    })
}

impl Map<'_> {
    /// The chapter's name and description, and the stars earned in the whole campaign.
    fn heading(&self, pages: &[Page], page: &Page) -> View {
        let locale = &*self.locale;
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
        let note = match page
            .waits_for
            .as_ref()
            .and_then(|key| self.library.levels.get(key))
        {
            Some(level) => text(
                Type::Small,
                t!(locale, "opens-after", level = local(locale, level.name())),
            )
            .ink(Hue::Vermilion),
            None => text(Type::Small, idea.unwrap_or_default()),
        };
        let words = column(0.0)
            .clipped()
            .grow()
            .children([text(Type::Heading, name).unbroken(), note.unbroken()]);
        let stars = row(XS).padding(XS).children([
            icon(Icon::Star, &self.theme, Hue::Gold),
            text(Type::Heading, format!("{earned} / {all}")).unbroken(),
        ]);
        bar()
            .width(BAR_WIDTH)
            .children([link(locale, "back", &["Esc"], SHELF), words, stars])
    }

    /// The buttons that turn the page, around the next reward and the unfinished level.
    fn footer(&self, pages: &[Page], current: usize) -> View {
        let (locale, page) = (&*self.locale, &pages[current]);
        let turn = |label, keys, to: Option<usize>| {
            let to = to.filter(|&to| {
                pages
                    .get(to)
                    .is_some_and(|other| other.shares_campaign(page))
            });
            command(locale, label, keys).on_some(to, &OpenPage::turn())
        };
        let unfinished = self.saved.0.as_ref();
        let unfinished = unfinished
            .map(|(name, resume)| continue_button(locale, &local(locale, name), resume.clone()));
        let reward = Reward::next(locale, self.progress.star_total());
        bar()
            .child(turn("previous-chapter", &["PgUp"], current.checked_sub(1)))
            .child(reward)
            .child(unfinished)
            .child(turn("next-chapter", &["PgDn"], Some(current + 1)))
    }

    /// A level on the map: a round button with its number, above its stars. The level at which the
    /// traveller stands also shows its name.
    fn marker(&self, stop: &MapLevel, index: usize, is_here: bool) -> View {
        let level = self.library.levels.get(&stop.name);
        let name = level
            .map(|level| local(&self.locale, level.name()))
            .unwrap_or_default();
        let face = match stop.is_open {
            true => text(Type::Figure, stop.number.to_string()).unbroken(),
            false => sized_icon(Icon::Lock, &self.theme, Hue::Card, 28.0),
        };
        let round = |view: View| view.with(|node| node.border_radius = BorderRadius::MAX);
        let button = button_with([face])
            .keys(DIGITS[index])
            .enabled(stop.is_open);
        let button = match stop.stars {
            None if is_here => button.primary(),
            None => button,
            Some(_) => button.chosen(true),
        };
        let button = round(button.on(stop.play()).padding(0.0).grow())
            .described(format!("{}. {name}", stop.number));
        let rim = if stop.is_open {
            Hue::Gold
        } else {
            Hue::InkSoft
        };
        let medal = round(
            column(0.0)
                .skin(Skin::Fill(rim))
                .padding(4.0)
                .width(MEDAL)
                .height(MEDAL),
        );
        let medal = round(card(0.0).padding(0.0)).child(medal.child(if is_here {
            button.preferred()
        } else {
            button
        }));
        let plate = || {
            round(card(0.0)).with(|node| {
                (node.padding, node.max_width) = (UiRect::axes(px(S), px(1)), px(STOP_WIDTH))
            })
        };
        let stars = stop.stars.map(|earned| {
            let star = |index| {
                sized_icon(
                    Icon::Star,
                    &self.theme,
                    if index < earned {
                        Hue::Gold
                    } else {
                        Hue::PaperDeep
                    },
                    18.0,
                )
            };
            plate()
                .child(row(0.0).children((0..3).map(star)))
                .described(format!("★ {earned} / 3"))
        });
        let name = is_here.then(|| plate().child(text(Type::Body, name).unbroken().clipped()));
        column(0.0)
            .width(STOP_WIDTH)
            .with(|node| node.align_items = AlignItems::Center)
            .child(medal)
            .child(stars.or(name))
    }
}
