//! The Achievements screen, with three tabs: the achievements, the match effects that stars unlock
//! (each a [`Charm`]), and the player's statistics.
//!
//! Other features register their achievements in [`StatGroups`], and count the statistics in
//! [`Stats`]. This file draws the screen, and `awards.rs` awards and announces the achievements.

mod awards;
mod medal;

use bevy::prelude::*;
use lian_content::{Hue, Icon, Theme, graphic::Inset};

use crate::app::{
    play::{
        achievements::{Achievement, StatGroups},
        icons::icon,
        stats::{Stat, Stats},
    },
    shell::{charm::Charm, prelude::*, settings::Settings},
};

const ACHIEVEMENTS: Screen = Screen::new("Achievements");
const COLUMNS: usize = 3;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Tab>()
        .add_plugins(awards::plugin)
        .add_screen(ACHIEVEMENTS, view)
        .add_menu_entry(
            MenuSection::Home.at(1, 0),
            link_to("achievements", &["T"], ACHIEVEMENTS),
        );
}

#[derive(Resource, Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Achievements,
    Rewards,
    Statistics,
}

fn view(
    tab: Res<Tab>,
    (stats, groups): (Res<Stats>, Res<StatGroups>),
    settings: Res<Settings>,
    locale: Res<Locale>,
    theme: Res<Theme>,
) -> View {
    let earned = groups
        .achievements()
        .filter(|it| stats.achievements.contains_key(it.name))
        .count();
    let tabs = [
        (
            format!(
                "{} {earned} / {}",
                t!(locale, "achievements"),
                groups.achievements().count()
            ),
            Tab::Achievements,
        ),
        (t!(locale, "rewards"), Tab::Rewards),
        (t!(locale, "figures"), Tab::Statistics),
    ];
    let tabs = tabs.into_iter().zip(DIGITS).map(|((label, other), keys)| {
        button(label)
            .keys(keys)
            .chosen(other == *tab)
            .on(insert(other))
    });
    let body = match *tab {
        Tab::Achievements => achievements(&locale, &theme, &stats, &groups),
        Tab::Rewards => rewards(&locale, &theme, &stats, settings.charm),
        Tab::Statistics => statistics(&locale, &stats, &groups),
    };
    page(
        &locale,
        "achievements",
        860.0,
        [equal_row(S, tabs), body.height(412.0)],
    )
}

/// Lists all achievements, with the earned ones first.
fn achievements(locale: &Locale, theme: &Theme, stats: &Stats, groups: &StatGroups) -> View {
    let entry = |achievement: &Achievement| {
        let &Achievement {
            name, stat, goal, ..
        } = achievement;
        let day = stats.achievements.get(name);
        let progress = match day {
            Some(day) => text(Type::Small, format!("✓ {day}")).ink(Hue::Jade),
            None => gauge(stats.get(stat) as f32 / goal as f32, Hue::Jade),
        };
        let words = column(2.0).grow().children([
            text(Type::Heading, achievement.title(locale))
                .unbroken()
                .clipped(),
            text(Type::Small, achievement.task(locale)),
            progress,
        ]);
        strip()
            .padding(S)
            .with(|node| node.min_height = px(84))
            .children([achievement.medal(theme, day.is_some()), words])
    };
    let mut all = Vec::from_iter(groups.achievements());
    all.sort_by_key(|it| !stats.achievements.contains_key(it.name));
    grid(S, COLUMNS, all.into_iter().map(entry)).scrolling()
}

fn rewards(locale: &Locale, theme: &Theme, stats: &Stats, chosen: Option<Charm>) -> View {
    let stars = stats.get(Stat::STARS);
    let choose = set(|settings: &mut Settings, charm| settings.charm = charm);
    let option = |charm: Charm| {
        let sample = Inset::new(&illustration(&charm.illustration()), Vec2::splat(64.0));
        let price = row(XS).children([
            icon(Icon::Star, theme, Hue::Gold),
            text(Type::Body, charm.stars().to_string()),
        ]);
        let name = text(Type::Heading, variant(locale, "charm", charm)).unbroken();
        let face = column(XS)
            .centred()
            .children([picture(sample.into(), 64.0), name, price]);
        button_with([face])
            .enabled(stars >= charm.stars())
            .chosen(chosen == Some(charm))
            .on(choose.with(Some(charm)))
            .height(150.0)
    };
    let plain = button(t!(locale, "no-charm"))
        .chosen(chosen.is_none())
        .on(choose.with(None));
    column(M).keyed("rewards").children([
        text(Type::Body, t!(locale, "rewards-text", stars = stars)),
        grid(S, COLUMNS, Charm::ALL.map(option)),
        plain,
    ])
}

fn statistics(locale: &Locale, stats: &Stats, groups: &StatGroups) -> View {
    let stat_box = |stat: Stat| {
        well(0.0)
            .centred()
            .child(text(Type::Figure, stats.get(stat).to_string()))
            .child(text(Type::Small, variant(locale, "figure", stat.name())).unbroken())
    };
    let boxes = |game| grid(S, 4, groups.shown(game).map(stat_box));
    column(M).keyed("figures").children([
        text(Type::Heading, t!(locale, "tiles")),
        boxes(GameKind::Lianliankan),
        text(Type::Heading, t!(locale, "gomoku")),
        boxes(GameKind::Gomoku),
        text(Type::Small, t!(locale, "figures-text")),
    ])
}
